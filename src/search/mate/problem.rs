//! Sharing the work of `go mate` between the ordinary search, which is quick to find most mates,
//! and the solver, which finds the others and proves that there is none.

use std::time::{Duration, Instant};

use super::{
    MatePolicy,
    solver::{Knowledge, Solver},
};
use crate::{
    cpu::Cpu,
    search::{Depth, Progress, Score, root::RootSearch},
};

/// Where there is no mate, the ordinary search still goes this much deeper, for a move to play.
const EXTRA_PLIES: Depth = 8;
/// The solver's nodes are cheaper, so it gets this many for each of the ordinary search's.
const SOLVER_NODES_PER_NODE: u64 = 3;
const MIN_TURN_NODES: u64 = 2000;
/// The solver looks up from its work after this many nodes.
const MAX_SLICE_NODES: u64 = 1 << 21;
/// One part in so many of a slice goes to the shortest mate that is not yet ruled out.
const SHORTER_MATE_DIVISOR: u64 = 4;
const REPORT_INTERVAL: Duration = Duration::from_secs(1);
const MAX_TABLE_MEGABYTES: usize = 1024;

const fn plies_of(moves: u32) -> u8 {
    (2 * moves - 1) as u8
}

/// Searches until a mate in at most `moves` is found or ruled out, or a limit is met.
pub fn solve<C: Cpu>(search: &mut RootSearch<C>, moves: u32) {
    let shared = search.shared;
    let moves = moves.clamp(1, (shared.request.limits.last_depth() as u32).div_ceil(2));
    let root_moves = shared.root_moves.iter().map(|root| root.chess_move).collect();
    let solver = Solver::new(
        &shared.request.game,
        root_moves,
        shared.request.game.board().turn(),
        shared.table.megabytes().min(MAX_TABLE_MEGABYTES),
    );
    let mut problem = MateProblem { solver, moves, ruled_out: 0, reported: Instant::now() };
    search.tree.mate_policy = MatePolicy::MateInSight;
    loop {
        let nodes_before = search.tree.monitor.nodes();
        let has_deepened = search.deepen();
        if problem.is_solved(search)
            || search.tree.is_aborted()
            || has_deepened && search.has_searched_enough()
        {
            return;
        }
        let spent = search.tree.monitor.nodes() - nodes_before;
        let nodes = if has_deepened { SOLVER_NODES_PER_NODE * spent } else { u64::MAX };
        problem.take_turn(search, nodes.max(MIN_TURN_NODES));
        let is_deep =
            !has_deepened || search.tree.root_depth >= Depth::from(plies_of(moves)) + EXTRA_PLIES;
        if problem.is_solved(search) || problem.ruled_out == moves && is_deep {
            return;
        }
    }
}

struct MateProblem<'a> {
    solver: Solver<'a>,
    moves: u32,
    /// There is no mate in this many moves.
    ruled_out: u32,
    reported: Instant,
}

impl MateProblem<'_> {
    fn is_solved<C>(&self, search: &RootSearch<C>) -> bool {
        let wanted = Score::mate_at(plies_of(self.moves).into());
        search.lines.best_score().is_some_and(|score| score >= wanted)
    }

    fn take_turn<C: Cpu>(&mut self, search: &mut RootSearch<C>, mut nodes: u64) {
        while nodes > 0 && self.ruled_out < self.moves && !search.tree.is_aborted() {
            let slice = nodes.min(MAX_SLICE_NODES);
            nodes -= slice;
            if self.attempt(search, self.ruled_out + 1, slice / SHORTER_MATE_DIVISOR)
                || self.ruled_out < self.moves && self.attempt(search, self.moves, slice)
            {
                return;
            }
            if self.reported.elapsed() >= REPORT_INTERVAL {
                search.report(None);
                self.reported = Instant::now();
            }
        }
    }

    /// Whether a mate in at most `moves` has been found.
    fn attempt<C: Cpu>(&mut self, search: &mut RootSearch<C>, moves: u32, nodes: u64) -> bool {
        let knowledge = self.solver.work_for(search, plies_of(moves), nodes);
        if knowledge == Knowledge::NoMate {
            self.ruled_out = moves;
            let shared = search.shared;
            let is_of_all_moves =
                shared.root_moves.len() == shared.request.game.board().count_legal_moves();
            search.tell(Progress::NoMate { moves, is_of_all_moves });
        }
        matches!(knowledge, Knowledge::Mate { .. })
    }
}
