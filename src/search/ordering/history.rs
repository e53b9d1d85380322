//! The histories: how well moves have done so far, which orders and reduces them elsewhere in the tree.

use bytemuck::Zeroable;

use super::Tally;
use crate::{
    chess::{Board, Colour, Move, Piece, Role},
    io::processor,
};

/// History points that excuse a capture for losing one centipawn.
pub const HISTORY_PER_CENTIPAWN: i32 = 64;

type MoveTally = Tally<12_000>;

/// A piece arriving on a square: how one move is known when it is paired with another.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub struct Arrival(u16);

impl Arrival {
    /// Room for all arrivals and the default, which stands for no move.
    pub const COUNT: usize = 1024;

    pub fn of(board: &Board, chess_move: Move) -> Self {
        Self((board.code_at(chess_move.from()) * 64 + chess_move.to().ordinal()) as u16)
    }

    /// The index of a piece's arrival on a1, which its 63 others follow.
    fn first_of(piece: Piece) -> usize {
        usize::from(piece.code()) * 64
    }

    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// The moves made one, two and four plies earlier.
pub type Context = [Arrival; 3];

#[derive(Zeroable)]
#[repr(align(64))]
pub struct History {
    /// Butterfly history: by side, by whether the two squares are attacked, and by the two squares.
    quiet: [[[[MoveTally; 64]; 64]; 4]; 2],
    /// Capture history: by arrival and victim.
    noisy: [[MoveTally; 8]; Arrival::COUNT],
    /// Continuation history: by an earlier arrival and this one.
    continuation: [[MoveTally; Arrival::COUNT]; Arrival::COUNT],
}

#[inline(always)]
fn threats(board: &Board, chess_move: Move) -> usize {
    let attacked = |square| usize::from(board.is_attacked(square, !board.turn()));
    2 * attacked(chess_move.from()) + attacked(chess_move.to())
}

/// Where a quiet move's tallies are, so that it can be judged after its board has gone.
#[derive(Clone, Copy)]
pub struct QuietMove {
    chess_move: Move,
    side: Colour,
    threats: u8,
    arrival: Arrival,
}

impl QuietMove {
    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        let (threats, arrival) = (threats(board, chess_move) as u8, Arrival::of(board, chess_move));
        Self { chess_move, side: board.turn(), threats, arrival }
    }
}

/// The parts of the history that speak of one node's quiet moves.
#[derive(Clone, Copy)]
pub struct QuietHistory<'a> {
    board: &'a Board,
    by_squares: &'a [[[MoveTally; 64]; 64]; 4],
    continuations: [&'a [MoveTally; Arrival::COUNT]; 3],
}

impl QuietHistory<'_> {
    /// Starts loading the mover's part of each continuation history.
    #[inline(always)]
    pub fn prefetch(&self) {
        for row in self.continuations {
            for role in Role::ALL {
                let first = Arrival::first_of(Piece::new(self.board.turn(), role));
                processor::prefetch(&row[first]);
                processor::prefetch(&row[first + 32]);
            }
        }
    }

    #[inline(always)]
    pub fn of(&self, chess_move: Move) -> i32 {
        let (from, to) = (chess_move.from().ordinal(), chess_move.to().ordinal());
        let arrival = Arrival::of(self.board, chess_move).index();
        let [last, own_last, own_earlier] = self.continuations;
        self.by_squares[threats(self.board, chess_move)][from][to].get()
            + last[arrival].get()
            + own_last[arrival].get()
            + (own_earlier[arrival].get() >> 1)
    }
}

impl History {
    #[inline(always)]
    pub fn quiet<'a>(&'a self, board: &'a Board, context: Context) -> QuietHistory<'a> {
        QuietHistory {
            board,
            by_squares: &self.quiet[board.turn().index()],
            continuations: [
                &self.continuation[context[0].index()],
                &self.continuation[context[1].index()],
                &self.continuation[context[2].index()],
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

    /// With an empty context, only the tally by squares changes.
    #[inline(always)]
    pub fn reward_quiet(&mut self, quiet: QuietMove, context: Context, bonus: i32) {
        let (from, to) = (quiet.chess_move.from().ordinal(), quiet.chess_move.to().ordinal());
        self.quiet[quiet.side.index()][usize::from(quiet.threats)][from][to].add(bonus);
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
