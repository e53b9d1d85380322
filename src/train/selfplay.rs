//! The engine against itself.
//!
//! Cheap searches teach most for their time, but soon reach positions that no real game would. So
//! games come in families: a trunk, played well enough to be realistic, and many short, cheap
//! branches off it.

use std::{
    collections::{BTreeMap, HashSet},
    convert::Infallible,
    io,
    sync::{Mutex, PoisonError},
};

use fastrand::Rng;
use rayon::ThreadPool;

use super::{
    data::{GameKind, GameRecord, GameWriter, Totals, expected_points},
    workers::{WorkError, fixed_nodes, on_each},
};
use crate::{
    arena::{
        self, Adjudication, Answer, FixedNodes, OnePly, OpeningKind, Player, Termination,
        random_branches, random_ending, random_opening,
    },
    chess::{Board, Colour, Game},
    eval::EvalConfig,
    search::Searcher,
};

/// A trunk has at least so many nodes a move where branches may start, and fewer elsewhere.
pub const LEAST_TRUNK_NODES: u64 = 300;
const LEAST_TAIL_NODES: u64 = 25;
/// A position of the trunk gets branches for this many nodes a move together, which then take most of
/// the time. [`OnePly`] costs as much as the least number of nodes.
const BRANCH_NODES: f32 = 120.0;
const LEAST_NODE_COST: u64 = 15;
/// Branches start only where the trunk is this level, has not come to a standstill, and is no small
/// ending. The trunks themselves have enough of those.
const MAX_BRANCH_SCORE: i32 = 250;
const MAX_BRANCH_CLOCK: u32 = 16;
const LEAST_BRANCH_PIECES: usize = 8;
/// One branch in this many is played to its end, which ties the scores of large leads to results.
const WHOLE_BRANCH_INTERVAL: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Openings {
    /// Chess960, endings and branches too, and some wins are played out: all that a network must know.
    Varied,
    /// As in a match.
    Standard,
}

pub struct SelfPlay {
    pub evaluation: EvalConfig,
    /// With one, [`OnePly`] plays the branches.
    pub soft_nodes: u64,
    pub openings: Openings,
    pub seed: u64,
    /// Play stops once the file holds this many positions.
    pub target_positions: u64,
}

/// Writes the families in the order of their numbers, whichever thread is done first. So a seed
/// gives the same file on any number of threads.
struct Sequencer<'a> {
    writer: &'a mut GameWriter,
    target_positions: u64,
    begun: u64,
    written: u64,
    waiting: BTreeMap<u64, Vec<GameRecord>>,
}

impl Sequencer<'_> {
    fn missing_positions(&self) -> u64 {
        self.target_positions.saturating_sub(self.writer.totals.positions)
    }

    /// The next family's number, and the most positions that can be wanted of it.
    fn begin(&mut self) -> Option<(u64, u64)> {
        self.begun += 1;
        Some((self.begun - 1, self.missing_positions())).filter(|&(_, missing)| missing > 0)
    }

    fn finish(&mut self, number: u64, family: Vec<GameRecord>) -> io::Result<()> {
        self.waiting.insert(number, family);
        while let Some(family) = self.waiting.remove(&self.written) {
            for record in &family {
                if self.missing_positions() > 0 {
                    // After a failure, the other threads must stop too.
                    self.writer.append(record).inspect_err(|_| self.target_positions = 0)?;
                }
            }
            self.written += 1;
        }
        Ok(())
    }
}

impl SelfPlay {
    /// Appends games until the target is met, calling `progress` after each family.
    pub fn run(
        &self,
        workers: &ThreadPool,
        writer: &mut GameWriter,
        progress: impl Fn(Totals) + Sync,
    ) -> Result<(), WorkError> {
        // The file's length starts a series of seeds that no earlier run on it had.
        let series =
            Rng::with_seed(self.seed).u64(..) ^ Rng::with_seed(!writer.totals.bytes).u64(..);
        let (target_positions, waiting) = (self.target_positions, BTreeMap::new());
        let sequencer =
            Mutex::new(Sequencer { writer, target_positions, begun: 0, written: 0, waiting });
        let lock = || sequencer.lock().unwrap_or_else(PoisonError::into_inner);
        let begin = || lock().begin();
        on_each(workers, || {
            let mut searching = fixed_nodes(&self.evaluation, self.soft_nodes)?;
            let mut one_ply = OnePly::new(&self.evaluation);
            while let Some((number, missing)) = begin() {
                let random = &mut Rng::with_seed(series.wrapping_add(number));
                let family = self.play_family(&mut searching, &mut one_ply, missing, random);
                let mut sequencer = lock();
                sequencer.finish(number, family).map_err(WorkError::Write)?;
                progress(sequencer.writer.totals);
            }
            Ok(())
        })
    }

    /// A trunk and its branches, as far as they are needed to reach `wanted` positions.
    fn play_family(
        &self,
        searching: &mut FixedNodes,
        one_ply: &mut OnePly,
        wanted: u64,
        random: &mut Rng,
    ) -> Vec<GameRecord> {
        searching.searcher.clear();
        let (start, adjudication) = self.opening(&mut searching.searcher, random);
        if self.openings == Openings::Standard {
            return vec![play_game(searching, &start, adjudication, random)];
        }
        let mut player = TrunkPlayer { searching, soft_nodes: self.soft_nodes, last_score: 0 };
        let trunk = play_game(&mut player, &start, adjudication, random);
        searching.soft_nodes = self.soft_nodes;
        one_ply.clear();

        let starts = self.branch_starts(&trunk, random);
        let mut positions = trunk.moves.len() as u64;
        let mut family = vec![GameRecord { kind: GameKind::Trunk, ..trunk }];
        for start in &starts {
            if positions >= wanted {
                break;
            }
            let is_whole = random.u32(..WHOLE_BRANCH_INTERVAL) == 0;
            let adjudication =
                if is_whole { Adjudication::WinsAndDraws } else { Adjudication::CutOff };
            let branch = match self.soft_nodes {
                1 => play_game(one_ply, start, adjudication, random),
                _ => play_game(searching, start, adjudication, random),
            };
            positions += branch.moves.len() as u64;
            family.push(branch);
        }
        family
    }

    fn opening(&self, searcher: &mut Searcher, random: &mut Rng) -> (Board, Adjudication) {
        let standard = Board::start();
        let in_sixteen = (self.openings == Openings::Varied).then(|| random.u32(..16));
        let (kind, adjudication) = match in_sixteen {
            Some(0..3) => return (random_ending(random), Adjudication::Draws),
            Some(3..5) => (OpeningKind::Chess960, Adjudication::WinsAndDraws),
            Some(5..8) => (OpeningKind::From(&standard), Adjudication::Draws),
            _ => (OpeningKind::From(&standard), Adjudication::WinsAndDraws),
        };
        (random_opening(kind, random, searcher).unwrap_or(standard), adjudication)
    }

    fn branch_starts(&self, trunk: &GameRecord, random: &mut Rng) -> Vec<Board> {
        let mean_count = BRANCH_NODES / self.soft_nodes.max(LEAST_NODE_COST) as f32;
        let is_suitable = |(board, _, score): &(Board, _, i16)| may_branch(board, (*score).into());
        let branches = trunk.plies().filter(is_suitable).flat_map(|(board, _, _)| {
            random_branches(&board, (mean_count + random.f32()) as usize, random)
        });
        let mut seen = HashSet::new();
        branches.filter(|start| seen.insert(start.key())).collect()
    }
}

fn may_branch(board: &Board, score: i32) -> bool {
    score.abs() <= MAX_BRANCH_SCORE
        && board.halfmove_clock() <= MAX_BRANCH_CLOCK
        && board.piece_count() >= LEAST_BRANCH_PIECES
}

/// Spends its nodes where the trunk has to be realistic.
struct TrunkPlayer<'a> {
    searching: &'a mut FixedNodes,
    soft_nodes: u64,
    last_score: i32,
}

impl Player for TrunkPlayer<'_> {
    type Error = Infallible;

    fn answer(&mut self, game: &Game) -> Result<Answer, Infallible> {
        let is_tail = !may_branch(game.board(), self.last_score);
        let least_nodes = if is_tail { LEAST_TAIL_NODES } else { LEAST_TRUNK_NODES };
        self.searching.soft_nodes = self.soft_nodes.max(least_nodes);
        let answer = self.searching.answer(game)?;
        if let Answer::Scored(_, score) = answer {
            self.last_score = score.0;
        }
        Ok(answer)
    }
}

fn play_game(
    player: &mut impl Player<Error = Infallible>,
    start: &Board,
    adjudication: Adjudication,
    random: &mut Rng,
) -> GameRecord {
    let mut game = Game::new(start);
    let Ok(finished) = arena::play(&mut game, player, adjudication);
    let is_cut_off = finished.termination == Termination::CutOff;
    let winner = match finished.scores.last() {
        Some(&score) if is_cut_off => drawn_by_lot(score, random),
        _ => finished.termination.winner(),
    };
    let scores = finished.scores.iter().map(|&score| score as i16);
    let moves = game.moves().iter().copied().zip(scores).collect();
    let kind = if is_cut_off { GameKind::CutOff } else { GameKind::Plain };
    GameRecord { start: *start, moves, winner, kind }
}

/// A winner, or none, so that White's mean points are those that its score promises. Trainers that
/// know nothing of games being cut off then still get results with no bias.
fn drawn_by_lot(white_score: i32, random: &mut Rng) -> Option<Colour> {
    let leader = if white_score > 0 { Colour::White } else { Colour::Black };
    (random.f32() < 2.0 * expected_points(white_score.abs()) - 1.0).then_some(leader)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_game_of_a_family_is_marked_as_a_trunk() {
        let selfplay = SelfPlay {
            evaluation: EvalConfig::with_network(None),
            soft_nodes: 1,
            openings: Openings::Varied,
            seed: 0,
            target_positions: 0,
        };
        let mut searching = fixed_nodes(&selfplay.evaluation, 1).unwrap();
        let (mut one_ply, mut branches) = (OnePly::new(&selfplay.evaluation), 0);
        for seed in 0..5 {
            let random = &mut Rng::with_seed(seed);
            let family = selfplay.play_family(&mut searching, &mut one_ply, 1000, random);
            assert_eq!(family.iter().rposition(|game| game.kind == GameKind::Trunk), Some(0));
            branches += family.len() - 1;
        }
        assert!(branches > 0);
    }

    #[test]
    fn the_result_of_a_game_that_was_cut_off_is_right_on_average() {
        let mut random = Rng::with_seed(1);
        for score in [-400, 0, 150] {
            let half_points =
                |_| drawn_by_lot(score, &mut random).map_or(1, |side| 1 + side.sign());
            let mean = (0..20_000).map(half_points).sum::<i32>() as f32 / 40_000.0;
            assert!((mean - expected_points(score)).abs() < 0.01, "{score}: {mean}");
        }
    }
}
