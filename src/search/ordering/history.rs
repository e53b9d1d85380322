//! The histories: how well moves have done so far, which orders and reduces them elsewhere in the tree.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, prelude::*};

use super::Tally;
use crate::{
    chess::{Board, Colour, Move, Piece, SURVEY_LANES, Survey},
    search::parameters,
};

/// History points that excuse a capture for losing one centipawn.
pub const HISTORY_PER_CENTIPAWN: i32 = 64;

const BUTTERFLY_PLACES: usize = 2 * 4 * 64 * 64;

type MoveTally = Tally<12_000>;

/// A piece arriving on a square: how one move is known when it is paired with another.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Arrival(u16);

impl Arrival {
    /// Room for each piece code and for the default, which stands for no move.
    pub const COUNT: usize = 64 * (Piece::COUNT + 2);

    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        Self((board.code_at(chess_move.from()) * 64 + chess_move.to().ordinal()) as u16)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// The arrivals of the last two plies, the latest in the low bits.
#[derive(Clone, Copy, Default)]
pub struct Context(u32);

impl Context {
    #[inline(always)]
    pub fn after(self, arrival: Arrival) -> Self {
        Self(self.0 << u16::BITS | u32::from(arrival.0))
    }

    /// The latest first.
    #[inline(always)]
    pub fn arrivals(self) -> [Arrival; 2] {
        [Arrival(self.0 as u16), Arrival((self.0 >> u16::BITS) as u16)]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct History {
    /// Butterfly history: by side, by whether the two squares are attacked, and by the two squares.
    quiet: [MoveTally; BUTTERFLY_PLACES],
    /// Capture history: by arrival and victim.
    noisy: [[MoveTally; 8]; Arrival::COUNT],
    /// Continuation history: by an earlier arrival and this one.
    continuation: [[MoveTally; Arrival::COUNT]; Arrival::COUNT],
}

/// Where a quiet move's tallies are, so that it can be judged after its board has gone.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct QuietMove {
    butterfly: u16,
    arrival: Arrival,
}

impl QuietMove {
    #[inline(always)]
    pub fn of(board: &Board, chess_move: Move) -> Self {
        let (from, to) = (chess_move.from(), chess_move.to());
        let attacked = |square| usize::from(board.is_attacked(square, !board.turn()));
        let group = 4 * board.turn().index() + 2 * attacked(from) + attacked(to);
        let butterfly = (group * 64 + from.ordinal()) * 64 + to.ordinal();
        Self { butterfly: butterfly as u16, arrival: Arrival::of(board, chess_move) }
    }
}

/// [`QuietMove::of`] for all moves of a survey at once.
pub struct QuietMoves {
    butterflies: [u16; SURVEY_LANES],
    arrivals: [u16; SURVEY_LANES],
}

impl QuietMoves {
    #[inline(always)]
    pub fn of<S: Simd>(turn: Colour, survey: &Survey<S>) -> Self {
        let mut places = (survey.from + 4 * 64 * turn.index() as u16) * 64 + survey.to;
        places = survey.is_from_attacked.select(places + 2 * 64 * 64, places);
        places = survey.is_to_attacked.select(places + 64 * 64, places);
        Self { butterflies: places.into(), arrivals: (survey.codes * 64 + survey.to).into() }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> QuietMove {
        QuietMove { butterfly: self.butterflies[lane], arrival: Arrival(self.arrivals[lane]) }
    }
}

/// The parts of the history that speak of one node's quiet moves.
#[derive(Clone, Copy)]
pub struct QuietHistory<'a> {
    butterfly: &'a [MoveTally; BUTTERFLY_PLACES],
    continuations: [&'a [MoveTally; Arrival::COUNT]; 2],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn of(&self, QuietMove { butterfly, arrival }: QuietMove) -> i32 {
        let [last, two_back] = self.continuations;
        self.butterfly[usize::from(butterfly)].get()
            + last[arrival.index()].get()
            + two_back[arrival.index()].get()
    }
}

impl History {
    #[inline(always)]
    pub fn quiet(&self, context: Context) -> QuietHistory<'_> {
        let [last, two_back] = context.arrivals();
        let row = |earlier: Arrival| &self.continuation[earlier.index()];
        QuietHistory { butterfly: &self.quiet, continuations: [row(last), row(two_back)] }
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
        self.quiet[usize::from(quiet.butterfly)]
            .add((bonus * parameters::butterfly_bonus_sixteenths()) >> 4);
        self.reward_continuations(quiet, context, bonus);
    }

    #[inline(always)]
    pub fn reward_continuations(&mut self, quiet: QuietMove, context: Context, bonus: i32) {
        for earlier in context.arrivals() {
            if earlier != Arrival::default() {
                self.continuation[earlier.index()][quiet.arrival.index()].add(bonus);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;

    use super::*;
    use crate::chess::tests::{games, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_survey_finds_the_same_tallies_as_one_move_at_a_time(game in games()) {
            let board = game.board();
            for moves in board.legal_moves().chunks(SURVEY_LANES) {
                let all = dispatch!(Level::new(), simd => QuietMoves::of(board.turn(), &board.survey(simd, moves)));
                for (lane, &each) in moves.iter().enumerate() {
                    prop_assert_eq!(all.get(lane), QuietMove::of(board, each));
                }
            }
        }
    }
}
