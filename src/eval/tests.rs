use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use proptest::prelude::*;

use super::{
    Evaluation, Evaluator, MAX_OUTPUT_WEIGHT, Network, PieceValues, Shape, VectorPath, chances,
};
use crate::chess::{
    Board, Colour,
    tests::{games, mirrored, seeded},
};

const SHAPE: Shape = Shape { width: 64, king_buckets: 4, output_buckets: 8 };

/// Random weights up to `size`. Large ones make the sums wrap, where kernels could differ.
fn random_network(size: i16) -> Arc<Network> {
    let mut random = Rng::with_seed(1);
    let weight = |index| {
        let size = if index < SHAPE.output_row(0) * SHAPE.width { size } else { MAX_OUTPUT_WEIGHT };
        random.i16(-size..=size)
    };
    let weights: Vec<_> = (0..SHAPE.weight_count()).map(weight).collect();
    Arc::new(Network::new(SHAPE, &weights, (0..8).map(|bucket| 1000 * bucket).collect()))
}

static EVALUATIONS: LazyLock<[Evaluation; 3]> = LazyLock::new(|| {
    [Network::embedded(), random_network(60), random_network(i16::MAX)]
        .map(|network| Evaluation::with_network(Some(network)))
});

fn state(evaluator: &mut Evaluator, board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let score = evaluator.score(board);
    let accumulators = evaluator.accumulators.as_ref().unwrap();
    (score, Colour::ALL.map(|side| accumulators.current(side).to_vec()))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_incremental_accumulator_equals_a_fresh_one_after_any_moves_and_undos(game in games(), seed: u64) {
        for evaluation in &*EVALUATIONS {
            let (mut random, mut line) = (Rng::with_seed(seed), vec![*game.board()]);
            let [mut incremental, mut fresh] = [(); 2].map(|()| Evaluator::new(evaluation));
            incremental.reset(game.board());
            for _ in 0..100 {
                let mut board = line[line.len() - 1];
                // Skipping some leaves the lazy updates several moves to catch up on.
                if random.bool() {
                    fresh.reset(&board);
                    prop_assert_eq!(state(&mut incremental, &board), state(&mut fresh, &board));
                }
                match random.choice(board.legal_moves().iter()) {
                    Some(&chess_move) if random.u8(..3) > 0 => {
                        incremental.push(board.play(chess_move));
                        line.push(board);
                    }
                    _ if line.len() > 1 => {
                        incremental.pop();
                        line.pop();
                    }
                    _ => {}
                }
            }
        }
    }

    #[test]
    fn swapping_the_colours_leaves_the_evaluation_unchanged(game in games()) {
        for evaluation in &*EVALUATIONS {
            let (material, positional) = evaluation.terms(game.board());
            prop_assert_eq!(evaluation.terms(&mirrored(game.board())), (-material, -positional));
        }
    }

    #[test]
    fn every_vector_path_agrees_exactly_with_the_plain_one(game in games()) {
        for evaluation in &*EVALUATIONS {
            let scores = |vector_path| {
                let mut evaluator = Evaluator::new(&Evaluation { vector_path, ..evaluation.clone() });
                evaluator.reset(game.start());
                let play = |(mut board, chess_move): (Board, _)| {
                    evaluator.push(board.play(chess_move));
                    evaluator.score(&board)
                };
                game.history().map(play).collect::<Vec<_>>()
            };
            let plain = scores(VectorPath::Plain);
            for (name, path) in VectorPath::available() {
                prop_assert_eq!(&scores(path), &plain, "{}", name);
            }
        }
    }

    #[test]
    fn chances_are_symmetric_and_grow_with_the_score(game in games(), score in -2000..2000_i32) {
        let [won, drawn, lost] = chances(score, game.board());
        prop_assert_eq!(won + drawn + lost, 1000);
        prop_assert_eq!(chances(-score, game.board()), [lost, drawn, won]);
        prop_assert!(chances(score + 50, game.board())[0] >= won);
        prop_assert_eq!(chances(30_000, game.board()), [1000, 0, 0]);
    }
}

#[test]
fn a_network_file_reads_back_and_any_damage_is_named() {
    let network = random_network(60);
    let good = network.to_bytes();
    assert!(Network::from_bytes(&good).unwrap() == *network);

    let changed = |index: usize, byte: u8| {
        let mut bytes = good.clone();
        bytes[index] = byte;
        bytes
    };
    let too_heavy = Network::new(SHAPE, &vec![i16::MIN; SHAPE.weight_count()], vec![0; 8]);
    for (bytes, cause) in [
        (Vec::new(), "not a Rokade network"),
        (changed(0, b'X'), "not a Rokade network"),
        (changed(8, 2), "format version 2"),
        (changed(12, 65), "the width is 65"),
        (changed(16, 3), "3 king buckets"),
        (changed(23, 1), "output buckets"),
        (good[..good.len() - 1].to_vec(), "its shape needs"),
        (changed(100, !good[100]), "checksum"),
        (too_heavy.to_bytes(), "output weight"),
    ] {
        let message = Network::from_bytes(&bytes).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// The bytes are spelled out here, so that a change of layout cannot pass unnoticed.
#[test]
fn a_version_1_file_keeps_its_meaning() {
    let mut weights = vec![0_i16; (768 + 3) * 32];
    // Neuron 0 sees an own pawn on d2 with the king on the left; it counts for the mover.
    (weights[11 * 32], weights[769 * 32]) = (255, 64);
    let mut bytes = b"ROKADENN\x01\0\0\0\x20\0\0\0\x01\0\0\0\x01\0\0\0".to_vec();
    bytes.extend(weights.into_iter().flat_map(i16::to_le_bytes));
    bytes.extend((255 * 64 / 10_i32).to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let evaluation = Evaluation::with_network(Some(Arc::new(Network::from_bytes(&bytes).unwrap())));
    let terms = |fen| evaluation.terms(&Board::from_fen(fen).unwrap());
    assert_eq!(terms("k7/8/8/8/8/8/3P4/K7 w - -"), (100, 330));
    assert_eq!(terms("k7/8/8/8/8/8/4P3/7K w - -"), (100, 330));
    assert_eq!(terms("k7/8/8/8/8/8/4P3/K7 w - -"), (100, 30));
}

#[test]
fn pieces_are_worth_one_three_three_five_and_nine_unless_set_otherwise() {
    for (letter, pawns) in [('P', 1), ('N', 3), ('B', 3), ('R', 5), ('Q', 9)] {
        let board = Board::from_fen(&format!("7k/8/8/8/8/8/1K{letter}5/8 w - -")).unwrap();
        for board in [board, mirrored(&board)] {
            assert_eq!(PieceValues::SCHOOLBOOK.balance(&board), 100 * pawns);
        }
    }
    let queen = Board::from_fen("7k/8/8/8/8/8/1KQ5/8 b - -").unwrap();
    assert_eq!(PieceValues([100, 300, 300, 500, 1000]).balance(&queen), -1000);
}
