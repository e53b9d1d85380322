//! Retrograde analysis: working an ending out backwards from its mates, and from the smaller
//! endings that its captures and promotions lead to.

use arrayvec::ArrayVec;

use super::{
    bitbases::{Allowed, pack_block, with_captures},
    layout::{Ending, Squares},
};
use crate::chess::{Board, Colour, Move, Role, Square, Verdict};

/// More than a king and two queens have, forwards or backwards.
const MAX_MOVES: usize = 64;

/// The file of all bitbases. `progress` hears of the share of the endings that is done.
pub fn work_out_bitbases(progress: impl Fn(f32)) -> Vec<u8> {
    let (mut solver, mut file, endings) = (Retrograde::new(), Vec::new(), Ending::all());
    for (done, ending) in endings.iter().enumerate() {
        progress(done as f32 / endings.len() as f32);
        file.extend(solver.solve(ending));
    }
    file
}

pub(super) struct Retrograde {
    /// By [`Ending::number`] and index. En passant is not known to them.
    solved: Vec<Vec<Verdict>>,
}

/// What is known of a position while its ending is being solved.
#[derive(Clone, Copy)]
struct State {
    /// A draw until it is shown to be something else.
    verdict: Verdict,
    /// The moves that are not yet known to lose.
    hopes: u8,
    best_capture: Option<Verdict>,
}

impl Retrograde {
    pub fn new() -> Self {
        Self { solved: vec![Vec::new(); Ending::NUMBERS] }
    }

    /// The ending's part of the file. Those that it turns into must have been solved.
    pub fn solve(&mut self, ending: &Ending) -> Vec<u8> {
        let size = ending.blocks() << ending.block_bits();
        let mut states: Vec<_> = (0..size).map(|index| self.first_state(ending, index)).collect();
        let is_decided = |state: Option<State>| state.is_some_and(|it| it.verdict != Verdict::Draw);
        let mut decided: Vec<_> = (0..size).filter(|&index| is_decided(states[index])).collect();
        while let Some(index) = decided.pop() {
            let is_lost = states[index].is_some_and(|state| state.verdict == Verdict::Loss);
            for parent in self.parents(ending, index, is_lost) {
                let open = states[parent].as_mut().filter(|it| it.verdict == Verdict::Draw);
                let Some(state) = open else { continue };
                state.hopes -= 1;
                if is_lost || state.hopes == 0 {
                    state.verdict = if is_lost { Verdict::Win } else { Verdict::Loss };
                    decided.push(parent);
                }
            }
        }
        let verdict = |state: &Option<State>| state.map_or(Verdict::Draw, |state| state.verdict);
        self.solved[ending.number] = states.iter().map(verdict).collect();
        let allowed = |state: &Option<State>| match *state {
            None => Allowed::AtMost(Verdict::Win),
            Some(State { verdict, best_capture, .. }) if best_capture == Some(verdict) => {
                Allowed::AtMost(verdict)
            }
            Some(State { verdict, .. }) => Allowed::Only(verdict),
        };
        let pack = |block: &[_]| pack_block(&block.iter().map(allowed).collect::<Vec<_>>());
        states.chunks(1 << ending.block_bits()).flat_map(pack).collect()
    }

    fn verdict(&self, board: &Board) -> Verdict {
        let stored = |ending: &Ending, index: usize| self.solved[ending.number][index];
        with_captures(board, &stored)
    }

    /// Judges by mate and by the moves that leave the ending, and counts the others. None for an
    /// index that no legal position has.
    fn first_state(&self, ending: &Ending, index: usize) -> Option<State> {
        let (squares, turn) = ending.position(index);
        let board = ending.board(squares, turn).filter(|_| ending.index(squares, turn) == index)?;
        let (moves, mut children) = (board.legal_moves(), ArrayVec::<_, MAX_MOVES>::new());
        let (mut best_exit, mut best_capture) = (None, None);
        for &chess_move in moves.iter() {
            if !board.is_quiet(chess_move) {
                let verdict = Some(!self.verdict(&board.after(chess_move)));
                best_exit = best_exit.max(verdict);
                best_capture = best_capture.max(board.victim(chess_move).and(verdict));
            } else if self.en_passant_reply(&board, chess_move) != Some(Verdict::Win) {
                add_once(&mut children, moved(ending, squares, chess_move, !turn));
            }
        }
        let is_stalemate = moves.is_empty() && !board.in_check();
        let hopes =
            children.len() as u8 + u8::from(best_exit > Some(Verdict::Loss) || is_stalemate);
        let verdict = match best_exit {
            Some(Verdict::Win) => Verdict::Win,
            _ if hopes == 0 => Verdict::Loss,
            _ => Verdict::Draw,
        };
        Some(State { verdict, hopes, best_capture })
    }

    /// The positions with a quiet move to this one, for which its verdict decides that move's.
    fn parents(&self, ending: &Ending, index: usize, is_lost: bool) -> ArrayVec<usize, MAX_MOVES> {
        let ((squares, turn), mut parents) = (ending.position(index), ArrayVec::new());
        let board = ending.board(squares, turn).expect("a decided position is legal");
        for (square, piece) in board.pieces().filter(|(_, piece)| piece.colour() != turn) {
            board.for_each_origin(square, |origin| {
                let parent = moved(ending, squares, Move::new(square, origin), !turn);
                if piece.role() == Role::Pawn && origin.distance(square) == 2 {
                    let before = with_moved(squares, Move::new(square, origin));
                    let step = Move::new(origin, square);
                    let reply =
                        ending.board(before, !turn).filter(|it| it.legal_moves().contains(&step));
                    let reply = reply.and_then(|before| self.en_passant_reply(&before, step));
                    if reply == Some(Verdict::Win) || is_lost && reply == Some(Verdict::Draw) {
                        return;
                    }
                }
                add_once(&mut parents, parent);
            });
        }
        parents
    }

    /// What the opponent gets by taking en passant after a quiet move, if that is legal.
    fn en_passant_reply(&self, board: &Board, quiet: Move) -> Option<Verdict> {
        if board.mover(quiet).role() != Role::Pawn || board.count(!board.turn(), Role::Pawn) == 0 {
            return None;
        }
        let after = board.after(quiet);
        let capture = *after.legal_moves().iter().find(|reply| reply.is_en_passant())?;
        Some(!self.verdict(&after.after(capture)))
    }
}

fn with_moved(mut squares: Squares, quiet: Move) -> Squares {
    let is_mover = |square: &&mut u8| Square::from_ordinal(**square) == quiet.from();
    *squares.iter_mut().find(is_mover).expect("a move has a piece") = quiet.to().ordinal() as u8;
    squares
}

fn moved(ending: &Ending, squares: Squares, quiet: Move, turn: Colour) -> usize {
    ending.index(with_moved(squares, quiet), turn)
}

/// Two moves may lead to mirror images, which share an index. They count once in both directions.
fn add_once(indices: &mut ArrayVec<usize, MAX_MOVES>, index: usize) {
    if !indices.contains(&index) {
        indices.push(index);
    }
}
