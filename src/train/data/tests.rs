use std::{
    fs,
    io::{Cursor, Write},
};

use proptest::prelude::*;

use super::{
    DataSet, GameKind, GameReader, GameRecord, GameWriter, Labelling, PackedGame, Samples, Stretch,
    expected_points, read_games,
};
use crate::{
    chess::{
        Board, CastlingStyle, Colour, Game, START_FEN,
        tests::{game, games, seeded},
    },
    eval::{Shape, WdlModel},
};

const PLAIN_SCORES: Labelling =
    Labelling { wdl_weight: 0.0, lambda: 0.0, huber_delta: 1.0, tables: None };

fn record(game: &Game, winner: Option<Colour>) -> GameRecord {
    GameRecord {
        start: *game.start(),
        moves: game.moves().iter().copied().zip(-50..).collect(),
        winner,
        kind: GameKind::Plain,
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn games_read_back_here_and_in_the_viriformat_library(game in games(), cut in 0..20_usize) {
        // A later start brings en passant squares and lost rights into the header.
        let mut later = Game::new(game.rewound(cut).board());
        game.moves().iter().skip(cut).for_each(|&chess_move| later.play(chess_move));
        let kind = [GameKind::Plain, GameKind::CutOff, GameKind::Trunk][cut % 3];
        let written = GameRecord { kind, ..record(&later, Some(Colour::Black)) };
        let bytes = written.to_bytes();

        let read = GameReader::new(&bytes[..]).next_game().unwrap().unwrap();
        prop_assert_eq!((read.start.setup(), &read.moves, read.winner, read.kind), (written.start.setup(), &written.moves, written.winner, written.kind));

        prop_assert_eq!(PackedGame(&bytes).unpack().to_bytes(), &bytes[..]);

        let theirs = viriformat::dataformat::Game::deserialise_from(&mut Cursor::new(&bytes), Vec::new()).unwrap();
        let mut seen = Vec::new();
        theirs.visit_positions(|board, score| seen.push((board.to_string().split(' ').next().map(str::to_owned), score)));
        let placement = |board: Board| board.fen(CastlingStyle::Standard).split(' ').next().map(str::to_owned);
        prop_assert_eq!(seen, later.history().map(|(board, _)| placement(board)).zip(-50..).collect::<Vec<_>>());
        prop_assert_eq!(theirs.outcome(), viriformat::dataformat::WDL::Loss);
    }
}

fn all_samples(labelling: Labelling, record: &GameRecord) -> Samples {
    let mut samples = Samples::new(Shape::new(32, 1, 1));
    labelling.replay(record, &mut samples, |_| Stretch::Take(3));
    samples
}

/// Each for its mover.
fn targets(labelling: Labelling, record: &GameRecord) -> Vec<f32> {
    all_samples(labelling, record).list.iter().map(|sample| sample.target).collect()
}

#[test]
fn whole_games_are_held_out_and_only_quiet_positions_kept() {
    // Of six positions, one has a capture to play and one is in check.
    let mut record = record(&game(START_FEN, "e2e4 d7d5 e4d5 e7e6 f1b5 c7c6"), None);
    let mut data = DataSet::default();
    for score in 0..2000 {
        record.moves[0].1 = score;
        data.add(&record).unwrap();
    }
    let held_out = data.validation.games().count() as u64;
    assert!((10..40).contains(&held_out), "{held_out}");
    assert_eq!(data.validation.quiet_positions.total(), 4 * held_out);
    assert_eq!(data.training.quiet_positions.total(), 4 * (2000 - held_out));

    let samples = all_samples(PLAIN_SCORES, &data.training.games().next().unwrap().unpack());
    let materials: Vec<_> =
        samples.list.iter().map(|sample| (170.0 * sample.material).round() as i32).collect();
    assert_eq!(materials, [0, 0, -100, 100]);
}

#[test]
fn a_common_ending_is_sampled_more_thinly() {
    let mut data = DataSet::default();
    data.add(&record(&game(START_FEN, "g1f3"), None)).unwrap();
    let shuffling = "h1h2 a8b8 h2h3 b8a8 h3h4 a8b8 h4h5";
    data.add(&record(&game("k7/8/8/8/8/8/8/K6R w - -", shuffling), None)).unwrap();
    let share = |pieces| data.training.quiet_positions.sampled_share(pieces);
    assert_eq!([share(32), 7.0 * share(3)].map(|positions| positions.round() as u32), [1, 5]);
}

#[test]
fn a_target_blends_its_score_with_what_came_after() {
    let mut won = record(&game(START_FEN, "e2e4 e7e5"), Some(Colour::White));
    won.moves.iter_mut().for_each(|(_, score)| *score = 0);
    for (wdl_weight, lambda, targets) in [
        (0.0, 0.0, [0.5, 0.5]),
        (0.0, 0.5, [0.625, 0.25]),
        (0.0, 1.0, [1.0, 0.0]),
        (0.5, 0.0, [0.75, 0.25]),
    ] {
        assert_eq!(
            self::targets(Labelling { wdl_weight, lambda, huber_delta: 1.0, tables: None }, &won),
            targets
        );
    }
}

#[test]
fn a_game_that_was_cut_off_or_won_early_counts_as_its_last_score() {
    let results = Labelling { wdl_weight: 1.0, ..PLAIN_SCORES };
    let mut won = record(&game(START_FEN, "e2e4 e7e5"), Some(Colour::Black));
    for (score, kind, points) in [
        (-400, GameKind::Plain, expected_points(400)),
        (-800, GameKind::Plain, 1.0),
        (400, GameKind::Plain, 1.0),
        (-30, GameKind::CutOff, expected_points(30)),
    ] {
        (won.moves[1].1, won.kind) = (score, kind);
        assert!((targets(results, &won)[1] - points).abs() < 1e-6, "{score}");
    }
}

#[test]
fn a_target_is_free_of_the_fifty_move_fade_unless_its_move_resets_the_clock() {
    for (chess_move, unfaded) in [("h1h2", 400), ("b2b3", 300)] {
        let mut late = record(&game("k7/8/8/8/8/8/1P6/K6R w - - 54 90", chess_move), None);
        late.moves[0].1 = 300;
        assert_eq!(targets(PLAIN_SCORES, &late), [expected_points(unfaded)]);
    }
}

/// As `OpenBench` writes it, with a game that has no scores, one lost on time and one unfinished.
const DATAGEN_PGN: &str = r#"[Event "Fastchess Tournament"]
[Result "0-1"]
[ScaleFactor "1.0"]

f3 {book} e5 {+0.50/7} g4 {-1.00/6 0.004s, n=5000, sd=9} Qh4# {+M1/3} 0-1

[Event "Casual"]

1. e4 e5 1-0

[Termination "time forfeit"]

e4 {+0.20/5} 1-0

[Event "Cut off"]

e4 {+0.20/5}
"#;

fn compressed(text: &str) -> Vec<u8> {
    let mut encoder = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn archive(members: &[&[u8]]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (number, &member) in members.iter().enumerate() {
        let mut header = tar::Header::new_gnu();
        header.set_size(member.len() as u64);
        archive.append_data(&mut header, format!("7.{number}.0.pgn.bz2"), member).unwrap();
    }
    archive.into_inner().unwrap()
}

#[test]
fn datagen_games_are_read_in_each_wrapping() {
    let folder = tempfile::tempdir().unwrap();
    let model = WdlModel::from_numbers([200, 200, 50, 50]).unwrap();
    let packed = &compressed(DATAGEN_PGN)[..];
    for (name, contents) in [
        ("7.PGN", DATAGEN_PGN.as_bytes().repeat(2)),
        ("7.pgn.bz2", packed.repeat(2)),
        ("7.pgn.tar", archive(&[packed, b"damaged", packed])),
    ] {
        let (path, mut games) = (folder.path().join(name), Vec::new());
        fs::write(&path, contents).unwrap();
        let left_out = read_games(&path, model, &mut |record| {
            let scores: Vec<_> = record.moves.iter().map(|&(_, score)| score).collect();
            games.push((record.start.turn(), scores, record.winner));
            Ok(())
        });
        assert!(
            left_out.unwrap().unwrap().to_string().contains("game 2: its moves have no scores")
        );
        assert_eq!(games, vec![(Colour::Black, vec![-100, -200, -10_000], Some(Colour::Black)); 2]);
    }
}

#[test]
fn a_result_that_the_game_does_not_bear_out_is_left_out_and_counted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("7.pgn");
    for (text, is_used) in [
        ("e4 {+9.00/5} e5 {-9.00/5} 1-0", true),
        ("e4 {+9.00/5} e5 {-9.00/5} 0-1", false),
        ("e4 {+9.00/5} e5 {-9.00/5} 1/2-1/2", false),
        ("e4 {+0.05/5} e5 {0.00/5} 1/2-1/2", true),
        ("e4 {+0.05/5} e5 {0.00/5} 1-0", false),
        ("f3 {0.00/1} e5 {0.00/1} g4 {0.00/1} Qh4# 0-1", true),
        ("f3 {0.00/1} e5 {0.00/1} g4 {0.00/1} Qh4# 1/2-1/2", false),
        ("[Result \"1-0\"]\n\ne4 {+9.00/5} e5 {-9.00/5}", false),
        ("[Result \"1/2-1/2\"]\n\ne4 {+0.05/5} e5 {0.00/5}", false),
    ] {
        fs::write(&path, text).unwrap();
        let mut games = 0;
        let left_out = read_games(&path, WdlModel::DEFAULT, &mut |_| {
            games += 1;
            Ok(())
        });
        assert_eq!((games == 1, left_out.unwrap().is_none()), (is_used, is_used), "{text}");
    }
}

#[test]
fn a_game_file_in_an_archive_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut archive) = (folder.path().join("games.tar"), tar::Builder::new(Vec::new()));
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    archive.append_data(&mut header, "g1.vf", &[][..]).unwrap();
    fs::write(&path, archive.into_inner().unwrap()).unwrap();
    let remark = read_games(&path, WdlModel::DEFAULT, &mut |_| Ok(()));
    assert!(remark.unwrap().unwrap().to_string().contains("g1.vf cannot be read: only PGN"));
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
