//! The histories: how well moves have done so far, which orders and reduces them elsewhere in the tree.

use bytemuck::{Pod, Zeroable};

use super::Tally;
use crate::{
    chess::{Board, Colour, Move, Piece, Role},
    io::processor,
};

/// History points that excuse a capture for losing one centipawn.
pub const HISTORY_PER_CENTIPAWN: i32 = 64;

/// Pawn structures are told apart by one byte of their key.
const PAWN_STRUCTURES: usize = 1 << u8::BITS;

type MoveTally = Tally<12_000>;

/// A piece arriving on a square: how one move is known when it is paired with another.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Arrival(u16);

impl Arrival {
    /// Room for each piece code and for the default, which stands for no move.
    pub const COUNT: usize = 64 * (Piece::COUNT + 2);

    pub fn of(board: &Board, chess_move: Move) -> Self {
        Self((board.code_at(chess_move.from()) * 64 + chess_move.to().ordinal()) as u16)
    }

    /// The index of a piece's arrival on a1, which its 63 others follow.
    fn first_of(piece: Piece) -> usize {
        usize::from(piece.code()) * 64
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The moves made one, two, four and six plies earlier.
pub type Context = [Arrival; 4];

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct History {
    /// Butterfly history: by side, by whether the two squares are attacked, and by the two squares.
    quiet: [[[[MoveTally; 64]; 64]; 4]; 2],
    /// Pawn history: by the pawn structure and the arrival.
    pawn: [[MoveTally; Arrival::COUNT]; PAWN_STRUCTURES],
    /// Capture history: by arrival and victim.
    noisy: [[MoveTally; 8]; Arrival::COUNT],
    /// Continuation history: by an earlier arrival and this one.
    continuation: [[MoveTally; Arrival::COUNT]; Arrival::COUNT],
}

#[inline(always)]
fn threats(board: &Board, enemy: Colour, chess_move: Move) -> usize {
    let attacked = |square| usize::from(board.is_attacked(square, enemy));
    2 * attacked(chess_move.from()) + attacked(chess_move.to())
}

#[inline(always)]
fn pawn_structure(board: &Board) -> u8 {
    board.keys().pawns() as u8
}

/// Where a quiet move's tallies are, so that it can be judged after its board has gone.
#[derive(Clone, Copy)]
pub struct QuietMove {
    chess_move: Move,
    side: Colour,
    threats: u8,
    pawn_structure: u8,
    arrival: Arrival,
}

impl QuietMove {
    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        let (threats, arrival) =
            (threats(board, !board.turn(), chess_move) as u8, Arrival::of(board, chess_move));
        Self {
            chess_move,
            side: board.turn(),
            threats,
            pawn_structure: pawn_structure(board),
            arrival,
        }
    }
}

/// The parts of the history that speak of one node's quiet moves.
#[derive(Clone, Copy)]
pub struct QuietHistory<'a> {
    board: &'a Board,
    enemy: Colour,
    by_squares: &'a [[[MoveTally; 64]; 64]; 4],
    /// The continuation histories in the order of a [`Context`], then the pawn history.
    by_arrival: [&'a [MoveTally; Arrival::COUNT]; 5],
}

impl QuietHistory<'_> {
    /// Starts loading the mover's part of each history by arrival.
    #[inline(always)]
    pub fn prefetch(&self) {
        for row in self.by_arrival {
            for role in Role::ALL {
                let first = Arrival::first_of(Piece::new(!self.enemy, role));
                processor::prefetch(&row[first]);
                processor::prefetch(&row[first + 32]);
            }
        }
    }

    #[inline(always)]
    pub fn of(&self, chess_move: Move) -> i32 {
        let (from, to) = (chess_move.from().ordinal(), chess_move.to().ordinal());
        let arrival = Arrival::of(self.board, chess_move).index();
        let [last, two_back, four_back, six_back, pawn] = self.by_arrival;
        self.by_squares[threats(self.board, self.enemy, chess_move)][from][to].get()
            + last[arrival].get()
            + two_back[arrival].get()
            + ((four_back[arrival].get() + pawn[arrival].get()) >> 1)
            + (six_back[arrival].get() >> 2)
    }
}

impl History {
    #[inline(always)]
    pub fn quiet<'a>(&'a self, board: &'a Board, context: Context) -> QuietHistory<'a> {
        QuietHistory {
            board,
            enemy: !board.turn(),
            by_squares: &self.quiet[board.turn().index()],
            by_arrival: [
                &self.continuation[context[0].index()],
                &self.continuation[context[1].index()],
                &self.continuation[context[2].index()],
                &self.continuation[context[3].index()],
                &self.pawn[usize::from(pawn_structure(board))],
            ],
        }
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, chess_move: Move) -> i32 {
        self.noisy[Arrival::of(board, chess_move).index()][board.kind_at(chess_move.to())].get()
    }

    /// Rewards a move, or blames it if `bonus` is negative.
    #[inline(always)]
    pub fn reward(&mut self, board: &Board, context: Context, chess_move: Move, bonus: i32) {
        if board.is_quiet(chess_move) {
            self.reward_quiet(QuietMove::of(board, chess_move), context, bonus);
        } else {
            self.noisy[Arrival::of(board, chess_move).index()][board.kind_at(chess_move.to())]
                .add(bonus);
        }
    }

    /// With an empty context, no continuation history changes.
    #[inline(always)]
    pub fn reward_quiet(&mut self, quiet: QuietMove, context: Context, bonus: i32) {
        let (from, to) = (quiet.chess_move.from().ordinal(), quiet.chess_move.to().ordinal());
        self.quiet[quiet.side.index()][usize::from(quiet.threats)][from][to].add(bonus);
        self.pawn[usize::from(quiet.pawn_structure)][quiet.arrival.index()].add(bonus);
        self.reward_continuations(quiet, context, bonus);
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, quiet: QuietMove, context: Context, bonus: i32) {
        for earlier in context {
            if earlier != Arrival::default() {
                self.continuation[earlier.index()][quiet.arrival.index()].add(bonus);
            }
        }
    }
}
