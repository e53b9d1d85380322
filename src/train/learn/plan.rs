//! What a generation plays and how it trains, which depends on how much has been learned.

use crate::{
    eval::{ATTACK_WIDTH, Shape},
    lookup::Tablebases,
    train::{data::Labelling, trainer::Recipe},
};

/// A generation adds at least one position for this many that there are, so that it has something
/// to show, and training on all games takes a steady share of the time.
const POSITIONS_PER_NEW_ONE: u64 = 8;
/// A match may have a game for this many new positions, within these limits.
const POSITIONS_PER_MATCH_GAME: u64 = 4000;
const MATCH_GAMES: [u64; 2] = [200, 10_000];
/// Games for the win/draw/loss model have this many nodes a move.
pub const DEEP_NODES: u64 = 25_000;
/// They take about an eighth of the time, which in the last stage is enough for a fit.
const POSITIONS_PER_DEEP_ONE: u64 = 3000;
/// With fewer, a young network would be outgrown long before it had a fit.
const LEAST_DEEP_POSITIONS: u64 = 1000;

/// What the user chooses.
pub struct Options {
    /// Whether a new folder begins with bare material, and not with the embedded network.
    pub from_scratch: bool,
    pub last_generation: Option<u32>,
    pub total_positions: Option<u64>,
    /// Multiplies each generation's positions.
    pub scale: f64,
    pub soft_nodes: Option<u64>,
    pub match_games: Option<u64>,
    pub width: Option<usize>,
    pub king_buckets: Option<usize>,
    pub attack_inputs: bool,
    pub tables: Option<Tablebases>,
    pub seed: u64,
    pub threads: usize,
}

#[derive(Clone, Copy)]
struct Stage {
    from_positions: u64,
    least_new_positions: u64,
    /// A position teaches about as much at 50 nodes as at 250, and costs a quarter.
    soft_nodes: u64,
    width: usize,
    output_buckets: usize,
    match_nodes: u64,
    result_weight: f32,
    lookahead: f32,
    outlier: f32,
    learning_rate: f32,
    epochs: usize,
    batch_size: usize,
    weight_decay: f32,
    oldest_share: f32,
}

/// A young network's scores are poor, so it leans on results, and on its newest games. A grown one
/// gains only from so many new positions that the noise of their labels cancels.
#[rustfmt::skip]
const STAGES: [Stage; 5] = {
    const FIRST: Stage = Stage {
        from_positions: 0, least_new_positions: 300_000, soft_nodes: 50, width: 32, output_buckets: 1,
        match_nodes: 500, result_weight: 0.2, lookahead: 0.7, outlier: 1.0,
        learning_rate: 0.004, epochs: 6, batch_size: 8192, weight_decay: 0.05, oldest_share: 0.05,
    };
    const GROWN: Stage = Stage {
        from_positions: 50_000_000, least_new_positions: 40_000_000, width: 256, output_buckets: 8,
        match_nodes: 2000, result_weight: 0.03, lookahead: 0.8, outlier: 0.1,
        learning_rate: 0.0006, epochs: 3, oldest_share: 0.3, ..FIRST
    };
    [
        FIRST,
        Stage {
            from_positions: 3_000_000, least_new_positions: 1_000_000, width: 64,
            result_weight: 0.15, ..FIRST
        },
        Stage {
            from_positions: 12_000_000, least_new_positions: 3_000_000, width: 128, output_buckets: 4,
            match_nodes: 1000, result_weight: 0.1, learning_rate: 0.003, ..FIRST
        },
        GROWN,
        Stage {
            from_positions: 300_000_000, least_new_positions: 120_000_000, soft_nodes: 25,
            lookahead: 0.85, epochs: 2, batch_size: 32_768, weight_decay: 0.02, ..GROWN
        },
    ]
};

pub struct Plan<'a> {
    /// The folder is to hold this many before training starts.
    pub positions: u64,
    pub soft_nodes: u64,
    pub deep_positions: u64,
    pub recipe: Recipe<'a>,
    pub match_games: u64,
    pub match_nodes: u64,
    stage: Stage,
    options: &'a Options,
}

impl<'a> Plan<'a> {
    /// For a folder where `learned` positions have been trained on. A run that began with a network
    /// of `first_width` takes it to have passed the stages of narrower ones.
    pub fn new(options: &'a Options, first_width: usize, learned: u64) -> Self {
        let is_reached =
            |stage: &Stage| stage.from_positions <= learned || stage.width <= first_width;
        let stage = STAGES.into_iter().rfind(is_reached).unwrap_or(STAGES[0]);
        let usual = stage.least_new_positions.max(learned / POSITIONS_PER_NEW_ONE);
        let room = options.total_positions.unwrap_or(u64::MAX).saturating_sub(learned);
        let new = ((usual as f64 * options.scale).ceil() as u64).min(room);
        let deep_positions = new / POSITIONS_PER_DEEP_ONE;
        let usual_games = (new / POSITIONS_PER_MATCH_GAME).clamp(MATCH_GAMES[0], MATCH_GAMES[1]);
        let Stage { result_weight, lookahead, outlier, .. } = stage;
        Self {
            positions: learned + new,
            soft_nodes: options.soft_nodes.unwrap_or(stage.soft_nodes),
            deep_positions: if deep_positions < LEAST_DEEP_POSITIONS { 0 } else { deep_positions },
            recipe: Recipe {
                epochs: stage.epochs,
                batch_size: stage.batch_size,
                learning_rate: stage.learning_rate,
                weight_decay: stage.weight_decay,
                labelling: Labelling {
                    result_weight,
                    lookahead,
                    outlier,
                    tables: options.tables.as_ref(),
                },
                oldest_share: stage.oldest_share,
            },
            match_games: options.match_games.unwrap_or(usual_games),
            match_nodes: stage.match_nodes,
            stage,
            options,
        }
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
