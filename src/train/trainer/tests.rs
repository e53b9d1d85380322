use std::sync::Arc;

use fastrand::Rng;
use proptest::prelude::*;

use super::{
    Checkpoint, Model, Recipe, Trainer,
    gradient::{Gradient, Pass},
};
use crate::{
    chess::{
        Game,
        tests::{game, games, seeded},
    },
    cpu::baseline_simd,
    eval::{CENTIPAWNS_PER_UNIT, ChanceModel, Evaluation, Shape},
    train::data::{Label, Labelling, Library, Record, Samples, Stretch},
};

const SHAPE: Shape = Shape::new(64, 4, 2).with_attack_inputs();

/// Weights large enough to clip some neurons at each end.
fn lively_model(shape: Shape) -> Model {
    let (mut model, mut random) = (Model::zeroed(shape), Rng::with_seed(1));
    model.tiles.iter_mut().for_each(|tile| tile.0.fill_with(|| 0.4 * (random.f32() - 0.5)));
    model
}

fn positional(model: &Model, game: &Game) -> i32 {
    let network = Arc::new(model.quantise(ChanceModel::DEFAULT));
    game.board().turn().sign() * Evaluation::with_network(Some(network)).terms(game.board()).1
}

fn one_sample(shape: Shape, game: &Game, target: f32, outlier: f32) -> Samples {
    let mut samples = Samples::new(shape);
    samples.push(baseline_simd(), game.board(), None, Label { material: 0, target, outlier });
    samples
}

fn loss(model: &Model, samples: &Samples, gradient: Option<&mut Gradient>) -> f64 {
    Pass::new(model.shape).loss(model, samples, &samples.runs, gradient)
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn gradients_match_finite_differences(game in games(), outlier in 0.02..0.3_f32, seed: u64) {
        const STEP: f32 = 0.002;
        let (mut model, mut gradient) = (lively_model(SHAPE), Gradient::new(SHAPE));
        let (samples, mut random) = (one_sample(SHAPE, &game, 0.6, outlier), Rng::with_seed(seed));
        loss(&model, &samples, Some(&mut gradient));
        let bucket = usize::from(samples.list[0].output_bucket);
        let [own, enemy] = [(); 2].map(|()| usize::from(*random.choice(samples.all_inputs()).unwrap()));
        let rows = [own, enemy, SHAPE.features(), SHAPE.output_row(bucket), SHAPE.output_row(bucket) + 1];
        let places = rows.into_iter().flat_map(|row| (0..SHAPE.width).map(move |neuron| (row, neuron)));
        let mut mismatches = 0;
        for (row, neuron) in places.chain([(model.rows() - 1, bucket)]) {
            let weight = model.at(row, neuron);
            let [above, below, _] = [STEP, -STEP, 0.0].map(|change| {
                *model.at_mut(row, neuron) = weight + change;
                loss(&model, &samples, None)
            });
            let measured = (above - below) / f64::from(2.0 * STEP);
            let error = (measured - f64::from(gradient.slopes.at(row, neuron))).abs();
            mismatches += usize::from(error > 0.01 * measured.abs() + 2e-5);
        }
        // A step across a clipping point has no single slope, and touches three of these weights.
        prop_assert!(mismatches <= 6, "{mismatches} slopes differ");
        gradient.clear();
        prop_assert!(gradient.slopes.tiles.iter().flat_map(|tile| tile.0).all(|slope| slope == 0.0));
    }

    #[test]
    fn runs_of_any_length_give_the_loss_and_gradient_of_single_samples(game in games(), length in 2..20_usize) {
        let moves = game.moves().iter().map(|&chess_move| (chess_move, 50)).collect();
        let record = Record { start: *game.start(), moves, winner: None };
        let labelling = Labelling { result_weight: 0.1, lookahead: 0.5, outlier: 1.0, tables: None };
        let [single, in_runs] = [1, length].map(|length| {
            let (mut samples, mut gradient) = (Samples::new(SHAPE), Gradient::new(SHAPE));
            labelling.replay(&record, &mut samples, |_| Stretch::Take(length));
            (loss(&lively_model(SHAPE), &samples, Some(&mut gradient)), gradient.slopes.tiles)
        });
        prop_assert!((single.0 - in_runs.0).abs() < 1e-4);
        let [single, in_runs] = [single.1, in_runs.1].map(|tiles| tiles.into_iter().flat_map(|tile| tile.0));
        let worst = single.zip(in_runs).map(|(one, other)| (one - other).abs()).fold(0.0, f32::max);
        prop_assert!(worst < 1e-4, "{worst}");
    }

    #[test]
    fn the_engine_scores_as_the_trainer_does(game in games()) {
        // Wide enough for a whole group of blocks and a rest.
        let rounded = lively_model(Shape::new(288, 1, 2).with_attack_inputs()).quantise(ChanceModel::DEFAULT);
        let model = Model::from(&rounded);
        let expected = loss(&model, &one_sample(model.shape, &game, 0.0, 1.0), None).sqrt();
        let exact = (expected / (1.0 - expected)).ln() * f64::from(CENTIPAWNS_PER_UNIT);
        prop_assert!((f64::from(positional(&model, &game)) - exact).abs() < 1.5);
    }

    #[test]
    fn a_grown_network_starts_out_judging_as_before(game in games()) {
        let small = lively_model(Shape { attack_inputs: 0, king_buckets: 1, ..SHAPE });
        let grown = small.grown(Shape::new(96, 4, 8).with_attack_inputs(), &mut Rng::with_seed(2)).unwrap();
        prop_assert_eq!(positional(&grown, &game), positional(&small, &game));
    }
}

/// A pawn is worth 400 centipawns in the first game and 100 in the second.
fn pawn_games() -> [Game; 2] {
    ["k7/8/7P/8/8/8/8/K7 w - -", "k7/8/8/8/8/8/7P/K7 w - -"].map(|fen| game(fen, "a1b1"))
}

fn train_on_pawn_games(state: &mut Checkpoint, epochs: usize, threads: usize) -> Vec<f64> {
    let mut library = Library::default();
    for (game, score) in pawn_games().iter().zip([400, 100]).cycle().take(400) {
        let moves = vec![(game.moves()[0], score)];
        library.add(&Record { start: *game.start(), moves, winner: None }).unwrap();
    }
    let recipe = Recipe {
        epochs,
        batch_size: 16,
        learning_rate: 0.01,
        weight_decay: 0.01,
        labelling: Labelling { result_weight: 0.0, lookahead: 0.0, outlier: 1.0, tables: None },
        oldest_share: 1.0,
    };
    let mut trainer = Trainer::new(state, &library, recipe, threads, Rng::with_seed(1)).unwrap();
    (0..epochs).map(|_| trainer.run_epoch(drop).loss()).collect()
}

#[test]
fn training_learns_what_material_leaves_unexplained_and_leaves_unused_rows_alone() {
    let first = Model::random(SHAPE, &mut Rng::with_seed(1));
    let mut state = Checkpoint::new(first.clone());
    let losses = train_on_pawn_games(&mut state, 8, 2);
    assert!(losses[7] < losses[0] / 100.0, "{losses:?}");
    let [advanced, home] = pawn_games().map(|game| positional(&state.model, &game.rewound(0)));
    assert!((advanced - 300).abs() < 25 && home.abs() < 25, "{advanced} {home}");
    let queen_on_a1 = 8 * 64;
    assert_eq!(state.model.at(queen_on_a1, 0).to_bits(), first.at(queen_on_a1, 0).to_bits());
}

#[test]
fn training_goes_on_from_a_checkpoint_as_if_it_had_not_stopped() {
    let mut state = Checkpoint::new(Model::random(SHAPE, &mut Rng::with_seed(1)));
    train_on_pawn_games(&mut state, 1, 1);
    let mut bytes = state.to_bytes();
    let mut loaded = Checkpoint::from_bytes(&bytes).unwrap();
    assert_eq!(train_on_pawn_games(&mut loaded, 1, 1), train_on_pawn_games(&mut state, 1, 1));
    assert!(loaded.to_bytes() == state.to_bytes());

    assert!(Checkpoint::from_bytes(&bytes[..bytes.len() - 4]).is_none());
    bytes[100] ^= 1;
    assert!(Checkpoint::from_bytes(&bytes).is_none());
}
