//! The match that a new network must win to be published as the best one.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use fastrand::Rng;
use rayon::ThreadPool;

use super::workers::{WorkError, fixed_nodes, on_each};
use crate::{
    arena::{self, Adjudication, FixedNodes, MatchScore, OpeningKind, random_opening},
    chess::{Board, Colour, Game},
    eval::EvalConfig,
};

/// A match that is looked at after every pair has many chances to seem won. So it ends early only
/// after this many games, and with a lead of this many error bars, which is 3.3 standard errors.
const LEAST_GAMES: u64 = 40;
const EARLY_LEAD: f64 = 1.7;

pub struct Gate {
    pub max_games: u64,
    pub soft_nodes: u64,
    pub seed: u64,
}

impl Gate {
    /// Whether a finished match shows a gain. An equal network passes less than one time in twenty.
    pub fn is_passed(score: &MatchScore) -> bool {
        score.lead() > 1.0
    }

    /// The challenger's results. `progress` hears of them after each pair of games.
    pub fn play(
        &self,
        workers: &ThreadPool,
        challenger: &EvalConfig,
        holder: &EvalConfig,
        progress: impl Fn(&MatchScore) + Sync,
    ) -> Result<MatchScore, WorkError> {
        let (score, next_pair) = (Mutex::new(MatchScore::default()), AtomicU64::new(0));
        let lock = || score.lock().unwrap_or_else(PoisonError::into_inner);
        on_each(workers, || {
            let nodes = self.soft_nodes;
            let mut players = [fixed_nodes(challenger, nodes)?, fixed_nodes(holder, nodes)?];
            while !self.is_over(&lock()) {
                let seed = self.seed.wrapping_add(next_pair.fetch_add(1, Relaxed));
                let half_points = play_pair(&mut players, &mut Rng::with_seed(seed));
                let mut score = lock();
                if !self.is_over(&score) {
                    score.add_pair(half_points);
                    progress(&score);
                }
            }
            Ok(())
        })?;
        Ok(*lock())
    }

    fn is_over(&self, score: &MatchScore) -> bool {
        let is_clear = !(-1.0..=EARLY_LEAD).contains(&score.lead());
        score.games() >= self.max_games || score.games() >= LEAST_GAMES && is_clear
    }
}

/// The challenger's half points from both sides of one opening.
fn play_pair([challenger, holder]: &mut [FixedNodes; 2], random: &mut Rng) -> usize {
    let standard = Board::start();
    let opening = random_opening(OpeningKind::From(&standard), random, &mut holder.searcher);
    let play_as = |side: Colour| {
        challenger.searcher.clear();
        holder.searcher.clear();
        let mut players = match side {
            Colour::White => (&mut *challenger, &mut *holder),
            Colour::Black => (&mut *holder, &mut *challenger),
        };
        let mut game = Game::new(&opening.unwrap_or(standard));
        let Ok(finished) = arena::play(&mut game, &mut players, Adjudication::WinsAndDraws);
        finished.termination.winner().map_or(1, |winner| 2 * usize::from(winner == side))
    };
    Colour::ALL.into_iter().map(play_as).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 400 matches are passed by a side that wins so many games in a hundred, and
    /// draws 40.
    fn passes(wins: u32) -> usize {
        let gate = Gate { max_games: 2000, soft_nodes: 1, seed: 0 };
        let mut random = Rng::with_seed(1);
        let mut half_points = || {
            let roll = random.u32(..100);
            usize::from(roll < wins) + usize::from(roll < wins + 40)
        };
        let is_passed = |_: &u32| {
            let mut score = MatchScore::default();
            while !gate.is_over(&score) {
                score.add_pair(half_points() + half_points());
            }
            Gate::is_passed(&score)
        };
        (0..400).filter(is_passed).count()
    }

    #[test]
    fn the_gate_tells_a_gain_of_28_elo_from_noise() {
        assert!(passes(30) <= 20, "{}", passes(30));
        assert!(passes(34) >= 370, "{}", passes(34));
    }
}
