//! Correction history: how far the static evaluation has been off in similar positions, which share
//! the pawns, one side's pieces, or two recent moves.

use bytemuck::{Pod, Zeroable};

use super::{Depth, history_entry::HistoryEntry, history_keys::RecentMoves, parameters};
use crate::{
    chess::{Board, Colour},
    cpu,
    eval::is_solved,
};

const SLOTS: usize = 1 << 14;
const LIMIT: i32 = 1024;
/// The last move is paired with the one so many plies ago: the mover's own, and the one before.
const PAIRED_PLIES: [u32; 2] = [2, 3];
/// Odd, so that pairs of moves spread over all slots.
const MOVE_PAIR_STRIDE: usize = 897;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corrections {
    by_key: [[[HistoryEntry<LIMIT>; 2]; SLOTS]; 3],
    by_moves: [[HistoryEntry<LIMIT>; 2 * SLOTS]; PAIRED_PLIES.len()],
}

#[inline(always)]
fn key_slots(board: &Board) -> [usize; 3] {
    let (keys, slot) = (board.keys(), |key| key as usize % SLOTS);
    [slot(keys.pawns()), slot(keys.non_pawns(Colour::White)), slot(keys.non_pawns(Colour::Black))]
}

#[inline(always)]
fn move_slots(recent_moves: RecentMoves) -> [usize; 2] {
    let last = recent_moves.ago(1).index() * MOVE_PAIR_STRIDE;
    let slot = |plies| (last + recent_moves.ago(plies).index()) % (2 * SLOTS);
    [slot(PAIRED_PLIES[0]), slot(PAIRED_PLIES[1])]
}

impl Corrections {
    #[inline(always)]
    pub fn prefetch(&self, board: &Board, recent_moves: RecentMoves) {
        for (table, slot) in self.by_key.iter().zip(key_slots(board)) {
            cpu::prefetch(&table[slot]);
        }
        for (table, slot) in self.by_moves.iter().zip(move_slots(recent_moves)) {
            cpu::prefetch(&table[slot]);
        }
    }

    /// Centipawns to add to the static evaluation.
    #[inline(always)]
    pub fn get(&self, board: &Board, recent_moves: RecentMoves) -> i32 {
        // Against a bare king the errors are mostly mates that came into view, and would swamp the
        // small differences in evaluation that lead towards one. A solved ending has no error.
        if board.has_bare_king() || is_solved(board) {
            return 0;
        }
        let (keys, moves) = (key_slots(board), move_slots(recent_moves));
        let by_key = |kind: usize| self.by_key[kind][keys[kind]][board.turn().index()].get();
        let by_moves = |pair: usize| self.by_moves[pair][moves[pair]].get();
        let weighted = by_key(0) * parameters::pawn_correction_weight()
            + (by_key(1) + by_key(2)) * parameters::piece_correction_weight()
            + by_moves(0) * parameters::move_correction_weight()
            + by_moves(1) * parameters::earlier_move_correction_weight();
        weighted / LIMIT
    }

    /// Notes that a search of `depth` came out `error` centipawns above the corrected evaluation.
    #[inline(always)]
    pub fn update(&mut self, board: &Board, recent_moves: RecentMoves, error: i32, depth: Depth) {
        let bonus = (error * depth * parameters::correction_rate_percent() / 100)
            .clamp(-LIMIT / 4, LIMIT / 4);
        for (table, slot) in self.by_key.iter_mut().zip(key_slots(board)) {
            table[slot][board.turn().index()].add(bonus);
        }
        for (table, slot) in self.by_moves.iter_mut().zip(move_slots(recent_moves)) {
            table[slot].add(bonus);
        }
    }
}
