//! Proving a mate by trying everything, for `go mate`.

use super::{
    Depth, Limits, Line, MAX_PLY, Score,
    node::{Root, Window},
    worker::Worker,
};

/// The ordinary search gets this many plies beyond the mate's length to find it, as it reduces.
const SELECTIVE_EXTRA_PLIES: Depth = 8;
const EXHAUSTIVE_SALT: u64 = u64::MAX;

impl Limits {
    fn mate_plies(&self) -> Option<usize> {
        self.mate.map(|moves| (2 * moves.clamp(1, MAX_PLY as u32 / 2) - 1) as usize)
    }

    /// The depth at which the ordinary search hands over to [`Worker::prove_mate`].
    pub(super) fn selective_mate_depth(&self) -> Option<Depth> {
        self.mate_plies().map(|plies| plies as Depth + SELECTIVE_EXTRA_PLIES)
    }

    pub(super) fn is_wanted_mate(&self, score: Score) -> bool {
        self.mate_plies().is_some_and(|plies| score >= Score::mate_at(plies))
    }
}

impl Worker<'_> {
    /// The shortest mate within the limits. Composed problems turn on the very moves that pruning
    /// passes over, so nothing is pruned but by the window, which admits only mates.
    pub fn prove_mate(&mut self) -> Option<Line> {
        let request = self.shared.request;
        let depth_limit = request.limits.depth.map_or(MAX_PLY, |depth| depth.max(1) as usize);
        (self.is_exhaustive, self.key_salt) = (true, EXHAUSTIVE_SALT);
        for plies in (1..=request.limits.mate_plies()?.min(depth_limit)).step_by(2) {
            self.root.depth = plies as Depth;
            let window = Window { alpha: Score::mate_at(plies) - 1, beta: Score::INFINITE };
            self.search::<Root>(request.game.board(), window, self.root.depth, false);
            if self.root.candidate.is_some() || self.aborted {
                break;
            }
        }
        self.root.candidate.take()
    }
}
