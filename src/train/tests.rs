use std::{fs, io::Cursor, sync::Arc};

use fastrand::Rng;
use proptest::prelude::*;

use super::{
    GameReader, GameWriter, Model, Recipe, Samples, Trainer,
    data::{
        record::Record,
        samples::{Sample, expected_points, outlooks},
    },
    trainer::gradient::{Pass, loss},
};
use crate::{
    chess::{
        Board, CastlingStyle, Colour, Game, START_FEN,
        tests::{game, games, seeded},
    },
    eval::{CENTIPAWNS_PER_UNIT, Evaluation, Network, Shape},
};

const SHAPE: Shape = Shape { width: 64, king_buckets: 4, output_buckets: 2 };

fn record(game: &Game, winner: Option<Colour>) -> Record {
    Record {
        start: *game.start(),
        moves: game.moves().iter().copied().zip(-50..).collect(),
        winner,
    }
}

/// Weights large enough to clip some neurons at each end.
fn lively_model() -> Model {
    let (mut model, mut random) = (Model::zeroed(SHAPE), Rng::with_seed(1));
    model.values_mut().fill_with(|| 0.4 * (random.f32() - 0.5));
    model
}

fn positional(network: Network, game: &Game) -> i32 {
    game.board().turn().sign()
        * Evaluation::with_network(Some(Arc::new(network))).terms(game.board()).1
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn games_read_back_here_and_in_the_viriformat_library(game in games(), cut in 0..20_usize) {
        // A later start brings en passant squares and lost rights into the header.
        let mut later = Game::new(game.rewound(cut).board());
        game.moves().iter().skip(cut).for_each(|&chess_move| later.play(chess_move));
        let written = record(&later, Some(Colour::Black));
        let bytes = written.to_bytes();

        let read = GameReader::new(&bytes[..]).next_game().unwrap().unwrap();
        prop_assert_eq!((read.start.setup(), &read.moves, read.winner), (written.start.setup(), &written.moves, written.winner));

        let theirs = viriformat::dataformat::Game::deserialise_from(&mut Cursor::new(&bytes), Vec::new()).unwrap();
        let mut seen = Vec::new();
        theirs.visit_positions(|board, score| seen.push((board.to_string().split(' ').next().map(str::to_owned), score)));
        let placement = |board: Board| board.fen(CastlingStyle::Standard).split(' ').next().map(str::to_owned);
        prop_assert_eq!(seen, later.history().map(|(board, _)| placement(board)).zip(-50..).collect::<Vec<_>>());
        prop_assert_eq!(theirs.outcome(), viriformat::dataformat::WDL::Loss);
    }

    #[test]
    fn gradients_match_finite_differences(game in games(), seed: u64) {
        const STEP: f32 = 0.002;
        let (mut model, mut gradient) = (lively_model(), Model::zeroed(SHAPE));
        let samples = [Sample::new(game.board(), expected_points(80), None)];
        loss(&model, &samples, 0.3, Some(&mut gradient));
        let mut random = Rng::with_seed(seed);
        let features = samples[0].features(SHAPE.king_buckets);
        let bucket = SHAPE.output_bucket(features.len());
        let [own, enemy] = features[random.usize(..features.len())];
        let rows = [own, enemy, SHAPE.features(), SHAPE.output_row(bucket), SHAPE.output_row(bucket) + 1];
        let indices = rows.into_iter().flat_map(|row| row * SHAPE.width..(row + 1) * SHAPE.width);
        let mut mismatches = 0;
        for index in indices.chain([SHAPE.weight_count() + bucket]) {
            let weight = model.values()[index];
            let [above, below, _] = [STEP, -STEP, 0.0].map(|change| {
                model.values_mut()[index] = weight + change;
                loss(&model, &samples, 0.3, None)
            });
            let measured = (above - below) / f64::from(2.0 * STEP);
            let error = (measured - f64::from(gradient.values()[index])).abs();
            mismatches += usize::from(error > 0.01 * measured.abs() + 2e-5);
        }
        // A step across a clipping point has no single slope, and touches three of these weights.
        prop_assert!(mismatches <= 6, "{mismatches} slopes differ");
    }

    #[test]
    fn the_quantised_network_follows_the_float_one(game in games()) {
        let model = lively_model();
        let features = Sample::new(game.board(), expected_points(0), None).features(SHAPE.king_buckets);
        let exact = Pass::new(&model).forward(&features) * CENTIPAWNS_PER_UNIT as f32;
        prop_assert!((positional(model.quantise(), &game) as f32 - exact).abs() < 15.0);
    }

    #[test]
    fn a_grown_network_starts_out_judging_as_before(game in games()) {
        let small = lively_model().quantise();
        let shape = Shape { width: 96, king_buckets: 4, output_buckets: 8 };
        let grown = Model::grown_from(&small, shape, &mut Rng::with_seed(2)).unwrap();
        prop_assert_eq!(positional(grown.quantise(), &game), positional(small, &game));
    }
}

#[test]
fn training_learns_what_material_leaves_unexplained() {
    let (advanced, home) =
        (game("k7/8/7P/8/8/8/8/K7 w - -", ""), game("k7/8/8/8/8/8/7P/K7 w - -", ""));
    let training = [
        Sample::new(advanced.board(), expected_points(400), None),
        Sample::new(home.board(), expected_points(100), None),
    ]
    .repeat(200);
    let samples = Samples { validation: training[..2].to_vec(), training };
    let recipe = Recipe {
        epochs: 8,
        batch_size: 16,
        learning_rate: 0.01,
        weight_decay: 0.0,
        result_weight: 0.0,
    };
    let mut trainer = Trainer::new(
        Model::random(SHAPE, &mut Rng::with_seed(1)),
        samples,
        recipe,
        Rng::with_seed(1),
    );
    let before = trainer.validation_loss().unwrap();
    for _ in 0..recipe.epochs {
        trainer.run_epoch(drop);
    }
    assert!(trainer.validation_loss().unwrap() < before / 100.0);
    assert!((positional(trainer.model.quantise(), &advanced) - 300).abs() < 25);
    assert!(positional(trainer.model.quantise(), &home).abs() < 25);
}

#[test]
fn whole_games_are_held_out_and_only_quiet_positions_kept() {
    // Of six positions, one has a capture to play and one is in check.
    let bytes =
        record(&game(START_FEN, "e2e4 d7d5 e4d5 e7e6 f1b5 c7c6"), None).to_bytes().repeat(200);
    let mut samples = Samples::default();
    samples.read(&mut GameReader::new(&bytes[..]), 0.0).unwrap();
    assert_eq!((samples.training.len(), samples.validation.len()), (198 * 4, 2 * 4));
}

#[test]
fn the_outlook_blends_each_score_with_what_came_after() {
    let mut won = record(&game(START_FEN, "e2e4 e7e5"), Some(Colour::White));
    won.moves.iter_mut().for_each(|(_, score)| *score = 0);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|share| outlooks(&won, share)),
        [[0.5, 0.5], [0.625, 0.75], [1.0, 1.0]]
    );
}

#[test]
fn resuming_drops_only_a_game_that_was_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let (path, record) =
        (folder.path().join("games.vf"), record(&game(START_FEN, "e2e4 e7e5"), None));
    let whole = record.to_bytes();
    for cut in 0..whole.len() {
        fs::write(&path, [&whole, &whole[..cut]].concat()).unwrap();
        let mut writer = GameWriter::resume(&path).unwrap();
        writer.append(&record).unwrap();
        assert!(GameWriter::resume(&path).err().unwrap().to_string().contains("another process"));
        drop(writer);
        assert_eq!(fs::read(&path).unwrap(), whole.repeat(2));
    }
}

#[test]
fn a_file_that_is_damaged_or_foreign_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.vf");
    let mut illegal = record(&game(START_FEN, "e2e4"), None).to_bytes().repeat(2);
    let zero_tail = [&illegal[..], &[0; 64]].concat();
    illegal[40 + 33] ^= 1;
    for (bytes, cause) in [
        (illegal, "game 2, at byte 40"),
        (zero_tail, "to keep the games before it, cut the file off at that byte"),
        (b"notes".to_vec(), "if self-play left it so, delete it"),
        (b"my notes\n".repeat(9), "game 1"),
    ] {
        fs::write(&path, &bytes).unwrap();
        let message = GameWriter::resume(&path).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
