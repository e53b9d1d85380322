//! The principal variation (PV): the best line found from each ply.

use crate::{chess::Move, search::MAX_PLY};

pub struct PvTable(Vec<Vec<Move>>);

impl Default for PvTable {
    fn default() -> Self {
        Self(vec![Vec::new(); MAX_PLY + 2])
    }
}

impl PvTable {
    pub fn root_line(&self) -> &[Move] {
        &self.0[0]
    }

    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes a ply's line `best_move` followed by the next ply's.
    pub fn update(&mut self, ply: usize, best_move: Move) {
        if let [own, rest, ..] = &mut self.0[ply..] {
            own.clear();
            own.push(best_move);
            own.extend_from_slice(rest);
        }
    }
}
