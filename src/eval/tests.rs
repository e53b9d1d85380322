use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use proptest::prelude::*;

use super::{EvalConfig, Evaluator, MAX_OUTPUT_WEIGHT, Network, PieceValues, Shape, WdlModel};
use crate::{
    chess::{
        Board, Colour, Game, START_FEN,
        tests::{game, games, mirrored, seeded},
    },
    cpu::{Cpu, CpuTask, Plain, VectorPath},
};

const SHAPE: Shape = Shape::new(96, 4, 8).with_attack_inputs();

/// Random weights up to `size`. Large ones make the sums wrap, where kernels could differ.
fn random_network(size: i16) -> Arc<Network> {
    let mut random = Rng::with_seed(1);
    let weight = |(row, _)| {
        let is_output = (SHAPE.output_row(0)..SHAPE.wide_rows()).contains(&row);
        let size = if is_output { MAX_OUTPUT_WEIGHT } else { size };
        random.i16(-size..=size)
    };
    let weights: Vec<_> = SHAPE.places().map(weight).collect();
    Arc::new(Network::new(
        SHAPE,
        weights.into_iter(),
        (0..8).map(|bucket| 1000 * bucket).collect(),
        WdlModel::DEFAULT,
    ))
}

static EVALUATIONS: LazyLock<[EvalConfig; 3]> = LazyLock::new(|| {
    [Network::embedded(), random_network(60), random_network(i16::MAX)]
        .map(|network| EvalConfig::with_network(Some(network)))
});

fn state(evaluator: &mut Evaluator, board: &Board) -> impl PartialEq + std::fmt::Debug + use<> {
    let score = evaluator.score(Plain, board);
    let accumulators = evaluator.accumulators.as_ref().unwrap();
    (score, Colour::ALL.map(|side| accumulators.current(side).to_vec()))
}

/// The score after each move of a game.
struct Scores<'a>(&'a EvalConfig, &'a Game);

impl CpuTask for Scores<'_> {
    type Output = Vec<i32>;

    fn run_on(self, cpu: impl Cpu) -> Vec<i32> {
        let (mut evaluator, mut board) = (Evaluator::new(self.0), *self.1.start());
        evaluator.reset(cpu, &board);
        let play = |&chess_move| {
            let change = board.change(chess_move);
            board.play(chess_move);
            evaluator.push(cpu, change, &board);
            evaluator.score(cpu, &board)
        };
        self.1.moves().iter().map(play).collect()
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_incremental_accumulator_equals_a_fresh_one_after_any_moves_and_undos(game in games(), seed: u64) {
        for evaluation in &*EVALUATIONS {
            let (mut random, mut line) = (Rng::with_seed(seed), vec![*game.board()]);
            let [mut incremental, mut fresh] = [(); 2].map(|()| Evaluator::new(evaluation));
            incremental.reset(Plain, game.board());
            for _ in 0..100 {
                let mut board = line[line.len() - 1];
                fresh.reset(Plain, &board);
                prop_assert_eq!(state(&mut incremental, &board), state(&mut fresh, &board));
                match random.choice(board.legal_moves().iter()) {
                    Some(&chess_move) if random.u8(..3) > 0 => {
                        let change = board.change(chess_move);
                        board.play(chess_move);
                        incremental.push(Plain, change, &board);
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
            let scores = |path: VectorPath| path.run(Scores(evaluation, &game));
            let plain = scores(VectorPath::Plain);
            for (name, path) in VectorPath::available() {
                prop_assert_eq!(&scores(path), &plain, "{}", name);
            }
        }
    }

    #[test]
    fn chances_are_symmetric_and_grow_with_the_score(game in games(), score in -2000..2000_i32) {
        let chances = |score, board| Network::embedded().chances().permille(score, board);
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
    let too_heavy = Network::new(
        SHAPE,
        std::iter::repeat_n(i16::MIN, SHAPE.weight_count()),
        vec![0; 8],
        WdlModel::DEFAULT,
    );
    for (bytes, cause) in [
        (Vec::new(), "not a Rokade network"),
        (changed(0, b'X'), "not a Rokade network"),
        (changed(8, 4), "format version 4"),
        (changed(12, 65), "the width is 65"),
        (changed(16, 3), "3 king buckets"),
        (changed(23, 1), "output buckets"),
        (changed(25, 0), "inputs"),
        (changed(31, 1), "win/draw/loss model"),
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
    let evaluation = EvalConfig::with_network(Some(Arc::new(Network::from_bytes(&bytes).unwrap())));
    let terms = |fen| evaluation.terms(&Board::from_fen(fen).unwrap());
    assert_eq!(terms("k7/p7/8/8/8/8/P2P4/K7 w - -"), (100, 330));
    assert_eq!(terms("k7/p7/8/8/8/8/P3P3/7K w - -"), (100, 330));
    assert_eq!(terms("k7/p7/8/8/8/8/P3P3/K7 w - -"), (100, 30));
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

/// The network is to add to the material count, and not to replace it.
#[test]
fn removing_a_piece_moves_the_score_mainly_through_material() {
    let evaluation = EvalConfig::with_network(Some(Network::embedded()));
    let ordinary = [
        "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 d2d3 f8e7",
        "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6 c4d5 e6d5 c1g5 c7c6 e2e3 f8e7",
        "e2e4 c7c5 g1f3 d7d6 d2d4 c5d4 f3d4 g8f6 b1c3 a7a6 c1e3",
        "d2d4 d7d6 e2e4 e7e5 d4e5 d6e5 d1d8 e8d8 g1f3 f7f6",
    ];
    let endings = [
        "4r1k1/pp3ppp/2p2n2/8/3P4/4B2P/PP3PP1/4R1K1 w - -",
        "8/p4kpp/1p3n2/8/8/1P2B1P1/P4PKP/8 b - -",
    ];
    let games = ordinary
        .map(|moves| game(START_FEN, moves))
        .into_iter()
        .chain(endings.map(|fen| game(fen, "")));
    // By role: the sizes of the changes in the material term, and in the positional one.
    let mut changes = [(0, 0); 5];
    for board in games.map(|game| *game.board()) {
        for (square, piece) in board.pieces() {
            let mut setup = board.setup();
            setup.pieces[square.ordinal()] = None;
            let Ok(without) = setup.validate() else { continue };
            let (before, after) = (evaluation.terms(&board), evaluation.terms(&without));
            let (material, positional) = &mut changes[piece.role().index()];
            *material += (after.0 - before.0).abs();
            *positional += (after.1 - before.1).abs();
        }
    }
    assert!(changes.iter().all(|(material, positional)| positional < material), "{changes:?}");
}

#[test]
fn a_shown_pawn_is_an_even_chance_to_win() {
    let model = Network::embedded().chances();
    for fen in [START_FEN, "8/p4kpp/1p3n2/8/8/1P2B1P1/P4PKP/8 b - -"] {
        let board = Board::from_fen(fen).unwrap();
        let searched = model.searched_score(100, &board);
        assert!(model.permille(searched, &board)[0].abs_diff(500) <= 5);
        assert!(model.shown_score(searched, &board).abs_diff(100) <= 1);
    }
}
