//! Correction history: how far the static evaluation has been off in similar positions.

use bytemuck::{Pod, Zeroable};

use crate::{
    chess::{Board, Colour},
    cpu,
    search::{
        Depth,
        ordering::{Context, Tally},
        parameters,
    },
};

const PLACES: usize = 1 << 14;
const LIMIT: i32 = 1024;
/// Odd, so that pairs of moves spread over all places.
const MOVE_PAIR_STRIDE: usize = 897;

/// Positions count as similar if they share the pawns, one side's pieces, or the last two moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corrections {
    by_key: [[[Tally<LIMIT>; 2]; PLACES]; 3],
    by_moves: [Tally<LIMIT>; 2 * PLACES],
}

#[inline(always)]
fn key_places(board: &Board) -> [usize; 3] {
    let (keys, place) = (board.keys(), |key| key as usize % PLACES);
    [
        place(keys.pawns()),
        place(keys.non_pawns(Colour::White)),
        place(keys.non_pawns(Colour::Black)),
    ]
}

#[inline(always)]
fn moves_place(context: Context) -> usize {
    let [last, two_back] = context.arrivals();
    (last.index() * MOVE_PAIR_STRIDE + two_back.index()) % (2 * PLACES)
}

impl Corrections {
    #[inline(always)]
    pub fn prefetch(&self, board: &Board, context: Context) {
        for (table, place) in self.by_key.iter().zip(key_places(board)) {
            cpu::prefetch(&table[place]);
        }
        cpu::prefetch(&self.by_moves[moves_place(context)]);
    }

    /// Centipawns to add to the static evaluation.
    #[inline(always)]
    pub fn get(&self, board: &Board, context: Context) -> i32 {
        // In a king hunt the errors are mostly mates that came into sight, and would drown the
        // faint slope that leads to one.
        if board.has_bare_king() {
            return 0;
        }
        let places = key_places(board);
        let error = |kind: usize| self.by_key[kind][places[kind]][board.turn().index()].get();
        let weighted = error(0) * parameters::pawn_correction_weight()
            + (error(1) + error(2)) * parameters::piece_correction_weight()
            + self.by_moves[moves_place(context)].get() * parameters::move_correction_weight();
        weighted / LIMIT
    }

    /// Notes that a search of `depth` came out `error` centipawns above the corrected evaluation.
    #[inline(always)]
    pub fn update(&mut self, board: &Board, context: Context, error: i32, depth: Depth) {
        let bonus = (error * depth * parameters::correction_rate_percent() / 100)
            .clamp(-LIMIT / 4, LIMIT / 4);
        for (table, place) in self.by_key.iter_mut().zip(key_places(board)) {
            table[place][board.turn().index()].add(bonus);
        }
        self.by_moves[moves_place(context)].add(bonus);
    }
}
