//! The training schedule: what is played and how it is trained on, at each place in a run.
//!
//! A place is a number of positions since the schedule's start. Deep games that end the schedule are a
//! phase of their own, and all before them is another.

use std::ops::Range;

use super::correction::Correction;
use crate::{
    eval::{ATTACK_WIDTH, Network, Shape},
    lookup::Tablebases,
    train::{
        data::Labelling,
        selfplay::LEAST_TRUNK_NODES,
        trainer::{Anchor, Hyperparameters, cosine_decay},
    },
};

/// The positions of a schedule, unless the run has a limit.
const DEFAULT_BUDGET: u64 = 6_030_000_000;
/// Each game is trained on in so many steps, spread evenly over its time in the window.
const USES_PER_GAME: usize = 2;
/// A short schedule has smaller steps, so that the averaged weights keep up with it.
const LEAST_STEPS: u64 = 64;
const LEAST_STEP_POSITIONS: u64 = 10_000;
/// A mature network's schedule ends with one position in so many from deep games, which correct the
/// cheap ones' bias. They take about a third of its time.
const POSITIONS_PER_DEEP_ONE: u64 = 201;

/// The best network's share of the targets from cheap games, in a run that began with a mature one.
/// That knows from deep games what a weak player cannot bear out, and would otherwise unlearn it.
const ANCHOR_WEIGHT: f32 = 1.0 / 3.0;

/// The trunks that a correction reads, as a share of a generation's positions. With more, it would take
/// over a twentieth of the time.
const CORRECTION_SHARE: f64 = 0.2;

/// What a position of the cheapest games costs, with its training, in nodes of a search.
const LEAST_POSITION_COST: u64 = 20;
/// A match may have a game for so many times the nodes of one of its moves. That is under a
/// twentieth of the time.
const WORK_PER_MATCH_GAME: u64 = 6000;
const MATCH_GAMES: [u64; 2] = [20, 10_000];
/// Games for the win/draw/loss model have this many nodes a move.
pub const WDL_NODES: u64 = 25_000;
/// They have one position for so many of the deep games', if that makes some whole games.
const DEEP_POSITIONS_PER_WDL_ONE: u64 = 500;
const LEAST_WDL_POSITIONS: u64 = 1000;

/// What the user chooses.
pub struct LearnOptions {
    /// Whether a new folder begins with bare material, and not with the embedded network.
    pub from_scratch: bool,
    pub last_generation: Option<u32>,
    /// The place at which the schedule and the run end.
    pub last_place: Option<u64>,
    /// The place of the folder's first position.
    pub first_place: Option<u64>,
    /// The network that a new folder's stream goes on from, if that is not the best one.
    pub latest: Option<Network>,
    /// Multiplies each generation's positions.
    pub scale: f64,
    pub soft_nodes: Option<u64>,
    pub match_games: Option<u64>,
    pub width: Option<usize>,
    pub king_buckets: Option<usize>,
    pub attack_inputs: bool,
    pub tables: Option<Tablebases>,
    pub seed: u64,
}

#[derive(Clone, Copy)]
struct Stage {
    first_place: u64,
    generation_positions: u64,
    step_positions: u64,
    /// The steps from one use of a game to the next.
    reuse_interval: usize,
    /// The steps that the weights are averaged over.
    averaged_steps: f32,
    soft_nodes: u64,
    match_nodes: u64,
    width: usize,
    output_buckets: usize,
    wdl_weight: f32,
    lambda: f32,
    huber_delta: f32,
    /// As it would be at the start of the schedule's phase.
    learning_rate: f32,
    batch_size: usize,
    weight_decay: f32,
}

/// A young network's scores are poor, so it leans on results and on its newest games.
#[rustfmt::skip]
const NEWBORN: Stage = Stage {
    first_place: 0, generation_positions: 1_000_000, step_positions: 50_000, reuse_interval: 2,
    averaged_steps: 2.0, soft_nodes: 1, match_nodes: 50, width: 32, output_buckets: 1,
    wdl_weight: 0.2, lambda: 0.8, huber_delta: 1.0,
    learning_rate: 0.004, batch_size: 2048, weight_decay: 0.05,
};

/// A mature one gains only where the noise of its labels cancels.
#[rustfmt::skip]
const MATURE: Stage = Stage {
    first_place: 50_000_000, generation_positions: 100_000_000, step_positions: 2_000_000,
    reuse_interval: 8, averaged_steps: 12.0, soft_nodes: 1, match_nodes: 500, width: 256,
    output_buckets: 8, wdl_weight: 0.04, lambda: 0.55, huber_delta: 0.07,
    learning_rate: 0.0003, batch_size: 32_768, weight_decay: 0.01,
};

#[rustfmt::skip]
const STAGES: [Stage; 4] = [
    NEWBORN,
    Stage {
        first_place: 3_000_000, generation_positions: 3_000_000, step_positions: 200_000,
        reuse_interval: 3, averaged_steps: 3.0, width: 64, wdl_weight: 0.15, batch_size: 4096,
        ..NEWBORN
    },
    Stage {
        first_place: 12_000_000, generation_positions: 10_000_000, step_positions: 500_000,
        reuse_interval: 5, averaged_steps: 4.0, match_nodes: 200, width: 128, output_buckets: 4,
        wdl_weight: 0.1, lambda: 0.7, huber_delta: 0.15, learning_rate: 0.002, batch_size: 8192,
        ..NEWBORN
    },
    MATURE,
];

/// Games of so many nodes a move are deep ones, wherever in the schedule they are asked for.
const LEAST_DEEP_NODES: u64 = 1000;

/// Deep games blunder less, so more of what follows a position is worth hearing. They are few, and
/// at the rate that the cheap games end with they would undo only half of those games' bias.
#[rustfmt::skip]
const DEEP: Stage = Stage {
    generation_positions: 5_000_000, step_positions: 100_000, reuse_interval: 4,
    averaged_steps: 8.0, soft_nodes: 2000, match_nodes: 2000,
    wdl_weight: 0.1, lambda: 0.9, huber_delta: 0.2, learning_rate: 0.000_15, batch_size: 8192,
    ..MATURE
};

/// One generation's part of the schedule.
pub struct Schedule<'a> {
    /// The place at which the generation ends.
    pub end: u64,
    pub step_positions: u64,
    pub soft_nodes: u64,
    /// Of games for the win/draw/loss model.
    pub wdl_positions: u64,
    pub match_games: u64,
    pub match_nodes: u64,
    /// The places that the learning rate falls over, and whose games may share a window.
    phase: Range<u64>,
    stage: Stage,
    /// Whether the games are weaker than what the network knows, so that their bias must be held off.
    is_biased: bool,
    options: &'a LearnOptions,
}

impl<'a> Schedule<'a> {
    /// For the generation that begins at `start`. A run that began with a network of `first_width`
    /// takes it to have passed the stages of narrower ones.
    pub fn new(options: &'a LearnOptions, first_width: usize, start: u64) -> Self {
        let budget = options.last_place.unwrap_or(DEFAULT_BUDGET);
        let is_reached = |stage: &Stage| stage.first_place <= start || stage.width <= first_width;
        let stage = STAGES.into_iter().rfind(is_reached).unwrap_or(NEWBORN);
        let is_mature = stage.width == MATURE.width;
        let ends_deep = is_mature && options.soft_nodes.is_none();
        let deep_start = ends_deep.then_some(budget - budget / POSITIONS_PER_DEEP_ONE);
        let deep_phase_start = deep_start.filter(|&deep_start| start >= deep_start);
        let is_deep = deep_phase_start.is_some()
            || is_mature && options.soft_nodes.is_some_and(|nodes| nodes >= LEAST_DEEP_NODES);
        let stage = if is_deep { DEEP } else { stage };

        let limit = deep_start.filter(|_| !is_deep).or(options.last_place).unwrap_or(u64::MAX);
        let usual = (stage.generation_positions as f64 * options.scale).ceil() as u64;
        let positions = usual.min(limit.saturating_sub(start));
        let soft_nodes = options.soft_nodes.unwrap_or(stage.soft_nodes);
        let work = positions.saturating_mul(soft_nodes.max(LEAST_POSITION_COST));
        let match_games = work / (WORK_PER_MATCH_GAME * stage.match_nodes);
        let wdl_positions = Some(positions / DEEP_POSITIONS_PER_WDL_ONE)
            .filter(|&count| is_deep && count >= LEAST_WDL_POSITIONS);
        Self {
            end: start + positions,
            step_positions: (budget / LEAST_STEPS)
                .clamp(LEAST_STEP_POSITIONS, stage.step_positions),
            soft_nodes,
            wdl_positions: wdl_positions.unwrap_or(0),
            match_games: (options.match_games)
                .unwrap_or(match_games.clamp(MATCH_GAMES[0], MATCH_GAMES[1])),
            match_nodes: stage.match_nodes,
            phase: deep_phase_start.unwrap_or(0)..budget,
            stage,
            is_biased: first_width >= MATURE.width && !is_deep,
            options,
        }
    }

    /// For a model of `shape`, if this generation's games need one.
    pub fn anchor(&self, best: &Network, shape: Shape) -> Option<Anchor> {
        self.is_biased.then(|| Anchor::new(best, shape, ANCHOR_WEIGHT))?
    }

    pub fn correction(&self) -> Option<Correction<'a>> {
        let positions = self.stage.generation_positions as f64 * self.options.scale;
        (self.is_biased && self.soft_nodes < LEAST_TRUNK_NODES).then_some(Correction {
            enough_positions: (positions * CORRECTION_SHARE) as u64,
            tables: self.options.tables.as_ref(),
        })
    }

    pub fn hyperparameters(&self, anchor: Option<&'a Anchor>) -> Hyperparameters<'a> {
        let Stage { wdl_weight, lambda, huber_delta, batch_size, weight_decay, .. } = self.stage;
        let tables = self.options.tables.as_ref();
        let labelling = Labelling { wdl_weight, lambda, huber_delta, tables };
        Hyperparameters { batch_size, weight_decay, labelling, anchor }
    }

    pub fn learning_rate(&self, place: u64) -> f32 {
        let length = (self.phase.end - self.phase.start).max(1);
        let done = self.positions_in_phase(place) as f64 / length as f64;
        self.stage.learning_rate * cosine_decay(done as f32)
    }

    /// Those before `place`.
    pub fn positions_in_phase(&self, place: u64) -> u64 {
        place.saturating_sub(self.phase.start)
    }

    /// How far the averaged weights move towards the trained ones after a step.
    pub fn averaging_share(&self) -> f32 {
        self.stage.averaged_steps.recip()
    }

    /// The steps that a game stays in the window.
    pub fn window_steps(&self) -> usize {
        USES_PER_GAME * self.stage.reuse_interval
    }

    /// Whether a step trains on the game that has this `index` among those of `age` steps ago.
    pub fn uses(&self, index: usize, age: usize) -> bool {
        (index + age).is_multiple_of(self.stage.reuse_interval)
    }

    /// What a model of shape `old` grows to. It never shrinks.
    pub fn shape(&self, old: Shape) -> Shape {
        let can_split = self.stage.output_buckets.is_multiple_of(old.output_buckets);
        let width = self.options.width.unwrap_or(self.stage.width).max(old.width);
        let has_room = width >= ATTACK_WIDTH;
        Shape {
            width,
            king_buckets: self.options.king_buckets.unwrap_or(1).max(old.king_buckets),
            output_buckets: if can_split { self.stage.output_buckets } else { old.output_buckets },
            ..if self.options.attack_inputs && has_room { old.with_attack_inputs() } else { old }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(last_place: Option<u64>) -> LearnOptions {
        LearnOptions {
            from_scratch: false,
            last_generation: None,
            last_place,
            first_place: None,
            latest: None,
            scale: 1.0,
            soft_nodes: None,
            match_games: None,
            width: None,
            king_buckets: None,
            attack_inputs: false,
            tables: None,
            seed: 0,
        }
    }

    #[test]
    fn the_rate_falls_over_the_cheap_games_and_again_over_the_deep_ones() {
        let options = options(Some(DEFAULT_BUDGET));
        let (mut place, mut rate, mut deep_positions) = (0, f32::MAX, 0);
        let mut restarts = Vec::new();
        while place < DEFAULT_BUDGET {
            let schedule = Schedule::new(&options, 32, place);
            if schedule.learning_rate(place) > rate {
                assert!(schedule.learning_rate(place) > 40.0 * rate);
                restarts.push((place, schedule.positions_in_phase(place)));
            }
            assert_eq!(schedule.soft_nodes > 1, place >= 6_000_000_000);
            deep_positions += (schedule.end - place) * u64::from(schedule.soft_nodes > 1);
            (place, rate) = (schedule.end, schedule.learning_rate(schedule.end));
        }
        assert_eq!(restarts, [(6_000_000_000, 0)]);
        assert_eq!((place, deep_positions), (DEFAULT_BUDGET, 30_000_000));
        assert!(rate < DEEP.learning_rate / 50.0);
    }

    #[test]
    fn deep_games_that_are_asked_for_are_labelled_as_deep_ones() {
        let lambdas = [(300, 256), (2000, 256), (2000, 32)].map(|(nodes, width)| {
            let options = LearnOptions { soft_nodes: Some(nodes), ..options(None) };
            Schedule::new(&options, width, 0).hyperparameters(None).labelling.lambda.to_bits()
        });
        assert_eq!(lambdas, [MATURE, DEEP, NEWBORN].map(|stage| stage.lambda.to_bits()));
    }

    #[test]
    fn only_the_cheap_games_of_a_run_that_began_mature_have_an_anchor() {
        let (options, best) = (options(None), Network::embedded());
        let anchors =
            [(256, 0), (256, DEFAULT_BUDGET), (32, MATURE.first_place)].map(|(width, place)| {
                Schedule::new(&options, width, place).anchor(&best, best.shape())
            });
        let weights = anchors.map(|anchor| anchor.map(|it| it.weight));
        assert_eq!(weights, [Some(ANCHOR_WEIGHT), None, None]);
    }

    #[test]
    fn a_mature_run_is_corrected_where_its_trunks_are_deeper_than_its_branches() {
        let cases =
            [(None, 256, 0), (Some(300), 256, 0), (None, 256, DEFAULT_BUDGET), (None, 32, 0)];
        let positions = cases.map(|(soft_nodes, width, place)| {
            let options = LearnOptions { soft_nodes, ..options(None) };
            Schedule::new(&options, width, place).correction().map(|it| it.enough_positions)
        });
        assert_eq!(positions, [Some(20_000_000), None, None, None]);
    }

    #[test]
    fn every_game_is_trained_on_equally_often() {
        let options = options(None);
        for place in STAGES.map(|stage| stage.first_place) {
            let schedule = Schedule::new(&options, 32, place);
            for index in 0..20 {
                let uses = (0..schedule.window_steps()).filter(|&age| schedule.uses(index, age));
                assert_eq!(uses.count(), USES_PER_GAME);
            }
        }
    }
}
