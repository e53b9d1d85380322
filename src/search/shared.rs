//! What all threads of one search share.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Line, Probing, Report, Request,
    monitor::SharedLimits,
    tablebases::{RootMove, probing_below_root},
    transposition_table::TranspositionTable,
};
use crate::{chess::Move, eval::WdlModel};

pub struct SharedSearch<'a> {
    pub request: &'a Request<'a>,
    pub table: &'a TranspositionTable,
    pub shared_limits: SharedLimits<'a>,
    /// Highest rank first.
    pub root_moves: Vec<RootMove>,
    pub probing: Option<Probing<'a>>,
    wdl_model: Option<WdlModel>,
}

impl<'a> SharedSearch<'a> {
    pub fn new(
        request: &'a Request,
        table: &'a TranspositionTable,
        wdl_model: Option<WdlModel>,
    ) -> Self {
        let signals = &*request.signals;
        let shared_limits =
            SharedLimits::new(&request.limits, request.game.board().move_number(), signals);
        let root_moves = RootMove::all(request, || shared_limits.is_out_of_time());
        let root_hits = root_moves.iter().filter(|root| root.known.is_some()).count();
        shared_limits.tablebase_hits.store(root_hits as u64, Relaxed);
        let probing = probing_below_root(request, &root_moves);
        Self { request, table, shared_limits, root_moves, probing, wdl_model }
    }

    /// A move's place among [`Self::root_moves`].
    pub fn index_of(&self, chess_move: Move) -> Option<usize> {
        self.root_moves.iter().position(|root| root.chess_move == chess_move)
    }

    pub fn root_move(&self, line: &Line) -> Option<RootMove> {
        Some(self.root_moves[self.index_of(*line.moves.first()?)?])
    }

    pub fn report(&self, mut lines: Vec<Line>) -> Report {
        for line in &mut lines {
            if let Some(root) = self.root_move(line) {
                root.apply_verdict(line);
            }
            line.end_with_game(&self.request.game);
            line.wdl_model = self.wdl_model;
        }
        Report {
            lines,
            nodes: self.shared_limits.nodes(),
            elapsed: self.shared_limits.signals.elapsed(),
            hash_permille: self.table.permille_full(),
            tablebase_hits: self.shared_limits.tablebase_hits.load(Relaxed),
        }
    }
}
