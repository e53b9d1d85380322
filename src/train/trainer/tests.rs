use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;

use super::{
    Anchor, Hyperparameters, Model, Optimiser, Trainer, cosine_decay,
    gradient::{Gradient, Pass, SLICE_SAMPLES},
};
use crate::{
    chess::{
        Game,
        tests::{game, games, seeded},
    },
    cpu::baseline_simd,
    eval::{CENTIPAWNS_PER_UNIT, EvalConfig, Shape, WdlModel},
    train::{
        data::{
            DataSet, GameKind, GameRecord, LOG_ODDS_PER_UNIT, Label, Labelling, Samples, Stretch,
        },
        start_workers,
    },
};

const SHAPE: Shape = Shape::new(96, 4, 2).with_attack_inputs();

/// Weights large enough to clip some neurons at each end.
fn lively_model(shape: Shape) -> Model {
    let (mut model, mut random) = (Model::zeroed(shape), Rng::with_seed(1));
    model
        .columns
        .iter_mut()
        .flatten()
        .for_each(|tile| tile.0.fill_with(|| 0.4 * (random.f32() - 0.5)));
    model
}

fn positional(model: &Model, game: &Game) -> i32 {
    let network = Arc::new(model.quantise(WdlModel::DEFAULT));
    game.board().turn().sign() * EvalConfig::with_network(Some(network)).terms(game.board()).1
}

fn one_sample(shape: Shape, game: &Game, target: f32, huber_delta: f32) -> Samples {
    let mut samples = Samples::new(shape);
    samples.push(baseline_simd(), game.board(), None, Label { material: 0, target, huber_delta });
    samples
}

fn loss(model: &Model, samples: &Samples, gradient: Option<&mut Gradient>) -> f64 {
    Pass::new(model.shape).loss(model, samples, &samples.runs, gradient)
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn gradients_match_finite_differences(game in games(), huber_delta in 0.02..0.3_f32, seed: u64) {
        const STEP: f32 = 0.002;
        let (mut model, mut gradient) = (lively_model(SHAPE), Gradient::new(SHAPE));
        let (samples, mut random) = (one_sample(SHAPE, &game, 0.6, huber_delta), Rng::with_seed(seed));
        loss(&model, &samples, Some(&mut gradient));
        let bucket = usize::from(samples.list[0].output_bucket);
        let inputs = samples.inputs_of(&samples.list[0]);
        let [white, black] = random.choice(inputs.on).unwrap().map(usize::from);
        let attack = usize::from(*random.choice(inputs.attacks).unwrap());
        let rows = [white, black, attack, attack + 1, SHAPE.features(), SHAPE.output_row(bucket), SHAPE.output_row(bucket) + 1];
        let places = SHAPE.places().filter(|(row, _)| rows.contains(row));
        let mut mismatches = 0;
        for (row, neuron) in places.chain([(SHAPE.rows(), bucket)]) {
            let weight = model.at(row, neuron);
            let [above, below, _] = [STEP, -STEP, 0.0].map(|change| {
                *model.at_mut(row, neuron) = weight + change;
                loss(&model, &samples, None)
            });
            let measured = (above - below) / f64::from(2.0 * STEP);
            let error = (measured - f64::from(gradient.values.at(row, neuron))).abs();
            mismatches += usize::from(error > 0.01 * measured.abs() + 2e-5);
        }
        // A step across a clipping point has no single derivative, and touches four of these weights.
        prop_assert!(mismatches <= 8, "{mismatches} derivatives differ");
        Optimiser::new(SHAPE).step(&mut model, &mut [&mut gradient], 0.01, 0.0);
        prop_assert!(gradient.values.columns().flatten().all(|&bits| f32::from_bits(bits) == 0.0));
    }

    #[test]
    fn runs_of_any_length_give_the_loss_and_gradient_of_single_samples(game in games(), length in 2..20_usize) {
        let moves = game.moves().iter().map(|&chess_move| (chess_move, 50)).collect();
        let record = GameRecord { start: *game.start(), moves, winner: None, kind: GameKind::Plain };
        let labelling = Labelling { wdl_weight: 0.1, lambda: 0.5, huber_delta: 1.0, tables: None };
        let [single, in_runs] = [1, length].map(|length| {
            let (mut samples, mut gradient) = (Samples::new(SHAPE), Gradient::new(SHAPE));
            labelling.replay(&record, &mut samples, |_| Stretch::Take(length));
            (loss(&lively_model(SHAPE), &samples, Some(&mut gradient)), gradient.values.columns.concat())
        });
        prop_assert!((single.0 - in_runs.0).abs() < 1e-4);
        let [single, in_runs] = [single.1, in_runs.1].map(|tiles| tiles.into_iter().flat_map(|tile| tile.0));
        let worst = single.zip(in_runs).map(|(one, other)| (one - other).abs()).fold(0.0, f32::max);
        prop_assert!(worst < 1e-4, "{worst}");
    }

    #[test]
    fn the_engine_scores_as_the_trainer_does(game in games(), attack_views in 0..=2_usize) {
        let rounded = lively_model(Shape { attack_views, ..SHAPE }).quantise(WdlModel::DEFAULT);
        let model = Model::from(&rounded);
        let expected = loss(&model, &one_sample(model.shape, &game, 0.0, 1.0), None).sqrt();
        let exact = (expected / (1.0 - expected)).ln() * f64::from(CENTIPAWNS_PER_UNIT) / f64::from(LOG_ODDS_PER_UNIT);
        prop_assert!((f64::from(positional(&model, &game)) - exact).abs() < 1.5);
    }

    #[test]
    fn a_grown_network_starts_out_judging_as_before(game in games(), attack_views in 0..=2_usize) {
        let small = lively_model(Shape { attack_views, king_buckets: 1, ..SHAPE });
        let grown = small.grown(Shape::new(128, 4, 8).with_attack_inputs(), &mut Rng::with_seed(2)).unwrap();
        prop_assert_eq!(positional(&grown, &game), positional(&small, &game));
    }
}

/// A pawn is worth 400 centipawns in the first game and 100 in the second.
fn pawn_games() -> [Game; 2] {
    ["k7/p7/7P/8/8/8/P7/K7 w - -", "k7/p7/8/8/8/8/P6P/K7 w - -"].map(|fen| game(fen, "a1b1"))
}

fn train_on_pawn_games(model: &mut Model, epochs: u8, anchor: Option<&Anchor>) -> Vec<f64> {
    let mut data = DataSet::default();
    for (game, score) in pawn_games().iter().zip([400, 100]).cycle().take(400) {
        let moves = vec![(game.moves()[0], score)];
        data.add(&GameRecord { start: *game.start(), moves, winner: None, kind: GameKind::CutOff })
            .unwrap();
    }
    let labelling = Labelling { wdl_weight: 0.0, lambda: 0.0, huber_delta: 1.0, tables: None };
    let hyperparameters = Hyperparameters { batch_size: 16, weight_decay: 0.01, labelling, anchor };
    let workers = start_workers(2).unwrap();
    let mut trainer = Trainer::new(SHAPE, &workers).unwrap();
    let (mut optimiser, mut random) = (Optimiser::new(SHAPE), Rng::with_seed(1));
    let train_epoch = |epoch| {
        let games = (data.training.games().collect(), data.training.quiet_positions);
        let rate = |done| 0.01 * cosine_decay((f32::from(epoch) + done) / f32::from(epochs));
        let loss =
            trainer.train((model, &mut optimiser), games, hyperparameters, &mut random, rate);
        loss.unwrap().mean().unwrap()
    };
    (0..epochs).map(train_epoch).collect()
}

#[test]
fn training_learns_what_material_leaves_unexplained_and_leaves_unused_rows_alone() {
    let first = Model::random(SHAPE, &mut Rng::with_seed(1));
    let mut model = first.clone();
    let losses = train_on_pawn_games(&mut model, 8, None);
    assert!(losses[7] < losses[0] / 100.0, "{losses:?}");
    let [advanced, home] = pawn_games().map(|game| positional(&model, &game.rewound(0)));
    assert!((advanced - 300).abs() < 25 && home.abs() < 25, "{advanced} {home}");
    let queen_on_a1 = 8 * 64;
    assert_eq!(model.at(queen_on_a1, 0).to_bits(), first.at(queen_on_a1, 0).to_bits());
}

#[test]
fn an_anchor_holds_back_its_share_of_what_is_learned() {
    let mut model = Model::random(SHAPE, &mut Rng::with_seed(1));
    let material = Model::zeroed(Shape::new(32, 1, 1)).quantise(WdlModel::DEFAULT);
    train_on_pawn_games(&mut model, 8, Some(&Anchor::new(&material, SHAPE, 0.25).unwrap()));
    // A quarter of the points that 100 centipawns promise and three quarters of those of 400 make 289.
    let advanced = positional(&model, &pawn_games()[0].rewound(0));
    assert!((advanced - 189).abs() < 25, "{advanced}");
}

#[test]
fn targets_move_towards_the_prediction_for_their_own_position() {
    let game = game("k7/p7/7P/8/8/8/P7/K7 w - -", "a1b1 a8b8 a2a4 a7a6 h6h7");
    let moves = game.moves().iter().map(|&chess_move| (chess_move, 300)).collect();
    let record = GameRecord { start: *game.start(), moves, winner: None, kind: GameKind::CutOff };
    let labelling = Labelling { wdl_weight: 0.0, lambda: 0.0, huber_delta: 1.0, tables: None };
    let (model, mut samples) = (lively_model(SHAPE), Samples::new(SHAPE));
    while samples.list.len() < 2 * SLICE_SAMPLES {
        labelling.replay(&record, &mut samples, |_| Stretch::Take(3));
    }
    let before = loss(&model, &samples, None);
    Pass::new(SHAPE).move_targets_towards(&model, 0.75, &mut samples);
    let ratio = before / loss(&model, &samples, None);
    assert!((ratio - 16.0).abs() < 0.01, "{ratio}");
}

#[test]
fn an_average_moves_its_share_of_the_way() {
    let (mut average, model) = (Model::zeroed(SHAPE), lively_model(SHAPE));
    average.move_towards(&model, 0.25);
    for (row, neuron) in SHAPE.places().chain([(SHAPE.rows(), 1)]) {
        assert!((4.0 * average.at(row, neuron) - model.at(row, neuron)).abs() < 1e-6);
    }
}
