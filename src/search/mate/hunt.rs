//! Hunting for a mate beside an ordinary search.
//!
//! Pruning hides mates that start with a sacrifice or end in zugzwang, and the solver is good at
//! just those. It gets a small share of the nodes, and a large share only while a mate looks likely.

use super::{
    MatePolicy,
    solver::{Knowledge, Solver},
};
use crate::{
    chess::Colour,
    cpu::Cpu,
    search::{Depth, MAX_PLY, Score, root::RootSearch},
};

/// Shorter searches have better uses for their nodes.
const MIN_SEARCH_NODES: u64 = 20_000;
const TABLE_MEGABYTES: usize = 8;
/// While nothing points to a mate, a hunt gets one node for so many of the search's.
const IDLE_SHARE_DIVISOR: u64 = 128;
/// Otherwise it gets as many as the search, and for each slice of them this share more goes to the
/// shortest mate that is not ruled out.
const SHORTEST_MATE_PERCENT: u64 = 75;
/// A mate looks likely with a lead of this many centipawns, or under the [`proof_limit`].
const MATING_LEAD: i32 = 390;
/// In a game, a mate matters only with this lead, and sharp positions need every node.
const WON_GAME_LEAD: i32 = 520;
/// A score this near a draw may hide a mate behind a perpetual check or a stalemate.
const DRAWN_LEAD: i32 = 10;
/// The hunt looks this many plies further ahead than the search.
const EXTRA_PLIES: Depth = 2;

/// The proof number stays below this where the defender has few moves. In an ordinary position it
/// grows about twice as fast with the nodes `spent`.
fn proof_limit(spent: u64, lead: Score) -> u64 {
    const AT_FIRST: u64 = 16;
    const NODES_PER_SQUARE: u64 = 8;
    let limit = (AT_FIRST.pow(2) + spent / NODES_PER_SQUARE).isqrt();
    if lead.0.abs() <= DRAWN_LEAD { 2 * limit } else { limit }
}

/// The hunts for both sides.
pub struct Hunts<'a> {
    hunts: Vec<Hunt<'a>>,
    /// The thread's nodes when the solver last gave way.
    nodes_after_turn: u64,
}

impl<'a> Hunts<'a> {
    pub fn new() -> Self {
        Self { hunts: Vec::new(), nodes_after_turn: 0 }
    }

    /// To be called between two iterations.
    pub fn take_turn<C: Cpu>(&mut self, search: &mut RootSearch<'a, C>) {
        let (request, nodes) = (search.shared.request, search.tree.monitor.nodes());
        let is_plain = request.line_count == 1
            && search.tree.skill.is_full_strength()
            && search.lines.are_all_searchable();
        if nodes < MIN_SEARCH_NODES || !is_plain {
            return;
        }
        if self.hunts.is_empty() {
            let moves = request.game.board().legal_moves();
            self.hunts.extend(Colour::ALL.map(|attacker| Hunt {
                solver: Solver::new(&request.game, moves.to_vec(), attacker, TABLE_MEGABYTES),
                is_for_mover: attacker == request.game.board().turn(),
                ruled_out: 0,
                spent: 0,
            }));
        }
        search.tree.mate_policy = MatePolicy::Normal;
        for hunt in &mut self.hunts {
            hunt.pursue(search, nodes - self.nodes_after_turn);
        }
        self.nodes_after_turn = search.tree.monitor.nodes();
    }
}

/// One side's hunt.
struct Hunt<'a> {
    solver: Solver<'a>,
    is_for_mover: bool,
    /// There is no mate within this many plies.
    ruled_out: u8,
    spent: u64,
}

impl Hunt<'_> {
    fn pursue<C: Cpu>(&mut self, search: &mut RootSearch<C>, search_nodes: u64) {
        let slice = search_nodes / IDLE_SHARE_DIVISOR;
        let end = self.spent + search_nodes;
        while let Some((lead, plies)) = self.target(search) {
            let Knowledge::Open(numbers) = self.attempt(search, plies, slice) else { continue };
            let is_likely =
                lead.0 >= MATING_LEAD || u64::from(numbers.proof) <= proof_limit(self.spent, lead);
            if is_likely {
                search.tree.mate_policy = MatePolicy::MateInSight;
            }
            if !is_likely || self.spent >= end {
                return;
            }
            // With plies to spare the solver can lose itself in long checking lines.
            self.attempt(search, self.shortest_open(), slice * SHORTEST_MATE_PERCENT / 100);
        }
    }

    /// The attacker's score, and the plies within which to look for a mate; none if it is no use.
    fn target<C: Cpu>(&self, search: &RootSearch<C>) -> Option<(Score, u8)> {
        let score = search.lines.best_score()?;
        let lead = if self.is_for_mover { score } else { -score };
        let limits = &search.shared.request.limits;
        let is_game = limits.clock.is_some() || limits.soft_nodes.is_some();
        if search.tree.is_aborted() || is_game && lead.0 < WON_GAME_LEAD {
            return None;
        }
        Some((lead, self.plies_to_beat(lead, search.tree.root_depth)?))
    }

    /// Works on a mate within `plies`.
    fn attempt<C: Cpu>(&mut self, search: &mut RootSearch<C>, plies: u8, nodes: u64) -> Knowledge {
        let nodes_before = search.tree.monitor.nodes();
        let knowledge = self.solver.work_for(search, plies, nodes);
        self.spent += search.tree.monitor.nodes() - nodes_before;
        match knowledge {
            Knowledge::NoMate => self.ruled_out = plies,
            Knowledge::Mate { .. } => search.report(None),
            Knowledge::Open(_) => {}
        }
        knowledge
    }

    /// The plies of the shortest mate that is not ruled out.
    fn shortest_open(&self) -> u8 {
        if self.ruled_out == 0 && self.is_for_mover { 1 } else { self.ruled_out + 2 }
    }

    /// The longest mate that would be news, given the attacker's score; none if there is no such.
    fn plies_to_beat(&self, score: Score, depth: Depth) -> Option<u8> {
        let horizon =
            ((depth + EXTRA_PLIES) as usize | 1).min(MAX_PLY - 1) + usize::from(!self.is_for_mover);
        let plies =
            score.mate_plies().map_or(horizon, |plies| plies.saturating_sub(2).min(horizon)) as u8;
        (!score.is_loss() && plies > self.ruled_out).then_some(plies)
    }
}
