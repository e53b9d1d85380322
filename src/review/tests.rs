use super::{
    Analysts, Judgement, Review, Standing, annotate, assessment::Assessment, judgement::accuracy,
    reason::Reason,
};
use crate::{
    chess::{
        Board, Colour, Game, START_FEN,
        notation::pgn::{Reader, Record},
    },
    engine::Settings,
    search::Limits,
};

/// The reason for two given lines. One that ends in `#` claims to mate.
fn reason(fen: &str, played: &str, better: &str) -> Option<String> {
    let board = Board::from_fen(fen).unwrap();
    let assess = |line: &str| {
        let mut game = Game::new(&board);
        game.play_typed(line).unwrap();
        let (winner, moves) = (!game.board().turn(), game.moves().len().div_ceil(2) as u32);
        let standing =
            if line.ends_with('#') { Standing::Mate { winner, moves } } else { Standing::LEVEL };
        Assessment { standing, moves: game.moves().to_vec() }
    };
    Reason::find(&board, &assess(played), &assess(better)).map(|reason| reason.to_string())
}

#[track_caller]
fn holds(fen: &str, played: &str, better: &str, expected: &str) {
    assert_eq!(reason(fen, played, better).as_deref(), Some(expected));
}

#[track_caller]
fn fails(fen: &str, played: &str, better: &str) {
    assert_eq!(reason(fen, played, better), None);
}

#[test]
fn a_mate_is_allowed_only_if_it_is_shown_and_could_be_avoided() {
    let fen = "r5k1/8/8/8/8/8/5PPP/6K1 w - -";
    holds(fen, "Kh1 Ra1#", "h3", "allows mate in one");
    fails(fen, "Kh1 Ra2#", "h3");
    holds(fen, "Kh1 Ra1#", "Kf1 Kf8 Kg1 Ra1#", "allows mate in one");
    fails(fen, "Kh1 Kf8 Kg1 Ra1#", "Kf1 Kf8 Kg1 Ra1#");
}

#[test]
fn a_mate_is_missed_only_if_the_move_gives_it_up() {
    let fen = "k7/8/2K5/8/8/8/8/7R w - -";
    holds(fen, "Rh2", "Kb6 Kb8 Rh8#", "misses mate in two");
    fails(fen, "Kc7 Ka7 Ra1#", "Kb6 Kb8 Rh8#");
}

#[test]
fn stalemate_needs_a_king_that_is_not_in_check() {
    let fen = "k7/8/1K6/8/8/8/8/2Q5 w - -";
    holds(fen, "Qc7", "Qc8#", "gives stalemate, which is a draw");
    fails(fen, "Qc8#", "Qc2");
}

#[test]
fn a_piece_is_undefended_only_if_nothing_takes_back_and_it_was_not_traded() {
    let fen = "6k1/6p1/5n2/8/8/8/8/5RK1 b - -";
    holds(fen, "g6 Rxf6", "Kh7", "leaves the knight on f6 undefended");
    fails(fen, "Kh8 Rxf6 gxf6", "Kh7");
    fails("6k1/8/5n2/3N4/8/8/8/3R2K1 b - -", "Nxd5 Rxd5", "Kf7");
    // The better move loses it too.
    fails(fen, "g6 Rxf6", "g5 Rxf6");
    // Taking it costs White the queen.
    fails("3r2k1/6p1/5n2/8/8/8/3Q4/5RK1 b - -", "g6 Rxf6 Rxd2", "Kh7");
}

#[test]
fn a_defended_piece_is_lost_only_to_a_capture_that_gains() {
    holds(
        "6k1/6p1/5n2/4P3/8/8/8/6K1 b - -",
        "Kh8 exf6 gxf6",
        "Nd5",
        "lets the pawn on e5 take the knight on f6",
    );
    fails("6k1/6p1/5n2/4B3/8/8/8/6K1 b - -", "Kh8 Bxf6 gxf6", "Nd5");
}

#[test]
fn a_free_piece_is_missed_only_if_it_is_free_and_not_taken() {
    let fen = "6k1/8/8/3r4/8/1B2N3/8/6K1 w - -";
    holds(fen, "Kf2 Kf8", "Nxd5 Kf8", "misses a free rook on d5");
    fails(fen, "Bxd5 Kf8", "Nxd5 Kf8");
    let defended = "6k1/8/2p5/3r4/8/4N3/8/6K1 w - -";
    holds(
        defended,
        "Kf2 Rd8",
        "Nxd5 cxd5",
        "misses a winning capture: the knight on e3 takes the rook on d5",
    );
    fails("6k1/8/2p5/3n4/8/4N3/8/6K1 w - -", "Kf2 Kf8", "Nxd5 cxd5");
}

#[test]
fn a_fork_must_have_two_targets_and_win_one() {
    let fork = "a fork: a knight on c7 attacks both the king on e8 and the rook on a8";
    let fen = "r3k3/7p/8/3N4/8/8/8/6K1 b - -";
    holds(fen, "h6 Nc7+ Kd7 Nxa8", "Kd7", &format!("allows {fork}"));
    holds(&fen.replace(" b ", " w "), "Kf2", "Nc7+ Kd7 Nxa8", &format!("misses {fork}"));
    fails(fen, "h6 Nb6 h5 Nxa8", "Kd7");
    fails("r2bk3/7p/8/3N4/8/8/8/6K1 b - -", "h6 Nc7+ Bxc7 Kf2", "Kd7");
}

#[test]
fn a_pin_needs_a_dearer_piece_behind() {
    let fen = "4k3/7p/8/4q3/8/8/5K2/3R4 b - -";
    let pin = "allows a pin: a rook on e1 pins the queen on e5 to the king on e8";
    holds(fen, "h6 Re1 h5 Rxe5+", "Kf7", pin);
    holds(fen, "h6 Re1 Qxe1+ Kxe1", "Kf7", pin);
    fails("6k1/7p/8/4q3/8/8/5K2/3R4 b - -", "h6 Re1 h5 Rxe5", "Kf7");
}

#[test]
fn a_piece_that_can_trade_itself_off_is_not_pinned() {
    fails("4k3/7p/8/4r3/8/8/5K2/3R4 b - -", "h6 Re1 h5 Rxe5+", "Kf7");
}

#[test]
fn a_piece_that_is_pinned_to_its_king_may_be_taken_late_but_must_be_won() {
    let fen = "rnb1kbnr/ppp1pppp/8/3q4/8/2N5/PPPP1PPP/R1BQKBNR b KQkq -";
    let pin = "allows a pin: a bishop on b5 pins the queen on c6 to the king on e8";
    holds(fen, "Qc6 Bb5 Bf5 d4 e6 Bxc6+ Nxc6", "Qd8 Nf3", pin);
    holds(fen, "Qc6 Bb5 a6 d4 Qxb5 Nxb5 axb5", "Qd8 Nf3", pin);
    // The king steps out of the pin, and the queen is lost only by staying.
    fails(fen, "Qc6 Bb5 Kd8 d4 e6 Bxc6 Nxc6", "Qd8 Nf3");
    // The pinned knight is only traded, and the queen is lost to something else.
    fails(fen, "Nc6 Bb5 a6 a3 h6 Bxc6+ bxc6 Nxd5 cxd5", "Qd8 Nf3");
}

#[test]
fn a_discovered_check_must_give_check_and_win_something() {
    let fen = "rnbqkb1r/pppp1ppp/8/4N3/4n3/8/PPPPQPPP/RNB1KB1R b KQkq -";
    let check = "allows a discovered check: a knight on c6 uncovers the queen on e2, and wins";
    holds(fen, "Nf6 Nc6+ Be7 Nxd8 Kxd8", "Qe7", &format!("{check} the queen on d8"));
    holds(fen, "Nf6 Nc6+ Qe7 Nxe7 Bxe7", "Qe7", &format!("{check} the queen on e7"));
    fails(fen, "Nf6 Nc6+ Be7 Nxb8 Rxb8", "Qe7");
    fails(&fen.replace("PPPPQPPP/RNB1", "PPPP1PPP/RNBQ"), "Nf6 Nc6 a6 Nxd8 Kxd8", "Qe7");
}

#[test]
fn a_skewer_must_win_the_piece_behind() {
    let fen = "4r3/7p/8/4k3/8/8/5K2/3R4 b - -";
    let skewer =
        "allows a skewer: a rook on e1 attacks the king on e5, and wins the rook on e8 behind it";
    holds(fen, "h6 Re1+ Kf5 Rxe8", "Kf6", skewer);
    fails("4r3/5b1p/8/4k3/8/8/5K2/3R4 b - -", "h6 Re1+ Kf5 Rxe8 Bxe8", "Kf6");
}

#[test]
fn a_quiet_difference_has_no_reason() {
    fails(START_FEN, "g4 d5 h3 e5", "e4 e5 Nf3");
}

#[test]
fn a_move_is_judged_by_the_chance_that_it_lost() {
    let judge = |best, played| Judgement::of(best, played, Colour::Black);
    let lead = |centipawns: i32| Standing::Centipawns { searched: -centipawns, shown: 0 };
    assert_eq!(judge(lead(20), lead(-20)), None);
    assert_eq!(judge(lead(0), lead(-80)), Some(Judgement::Inaccuracy));
    assert_eq!(judge(lead(0), lead(-150)), Some(Judgement::Mistake));
    assert_eq!(judge(lead(0), lead(-300)), Some(Judgement::Blunder));
    assert_eq!(judge(lead(1500), lead(1000)), None);
    let mate = |moves| Standing::Mate { winner: Colour::Black, moves };
    assert_eq!(judge(mate(1), lead(1500)), Some(Judgement::Inaccuracy));
    let mated = |moves| Standing::Mate { winner: Colour::White, moves };
    for (best, played) in [(mate(1), mate(2)), (mate(2), mate(4)), (mated(5), mated(1))] {
        assert_eq!(judge(best, played), Some(Judgement::Inaccuracy));
    }
    for (best, played) in [(mate(2), mate(2)), (mate(3), mate(6)), (mated(1), mated(1))] {
        assert_eq!(judge(best, played), None);
    }
    assert_eq!(
        [accuracy(&[]), accuracy(&[0.0]), accuracy(&[0.0, 20.0])],
        [None, Some(100.0), Some(50.0)]
    );
}

fn reviewed(pgn: &str, threads: usize) -> (Record, Review) {
    let record = Reader::new(pgn.as_bytes()).next().unwrap().unwrap().unwrap();
    let mut analysts =
        Analysts::new(&Settings { hash_mb: 1, ..Settings::default() }, threads).unwrap();
    let limits = Limits { nodes: Some(5000), ..Limits::default() };
    let review =
        Review::of(&record.game_after(0), &record.main_line.plies, &mut analysts, &limits, &|| ());
    (record, review)
}

const SCHOLARS_MATE: &str = "[Annotator \"Me\"] 1. e4 {[%eval 9.99]} e5 2. Bc4 Nc6 3. Qh5 Nf6 $5 {Mine} (3... a6) 4. Qxf7# 1-0";

#[test]
fn annotations_are_added_once_and_replace_nothing() {
    let (mut record, review) = reviewed(SCHOLARS_MATE, 1);
    annotate(&mut record, &review);
    let once = record.to_string();
    let text = once.replace('\n', " ");
    for part in [
        "[Annotator \"Me\"]  1. e4 {[%eval 9.99]} 1... e5 {[%eval ",
        "Nf6 $5 $4 {Mine} {[%eval #1]} {This is a blunder: it allows mate in one. Better is ",
        "} (3... a6) (3... ",
        "4. Qxf7# 1-0",
    ] {
        assert!(text.contains(part), "{text}");
    }
    annotate(&mut record, &review);
    assert_eq!(record.to_string(), once);
}

#[test]
fn a_review_is_the_same_on_any_number_of_threads() {
    let standings = |threads| -> Vec<_> {
        reviewed(SCHOLARS_MATE, threads)
            .1
            .moves
            .iter()
            .map(|each| (each.before, each.after, each.best))
            .collect()
    };
    assert_eq!(standings(1), standings(3));
}

#[test]
fn a_repetition_that_ends_a_won_game_is_a_blunder_and_a_null_move_is_none() {
    let fen = "[FEN \"7k/8/8/8/8/8/8/KQ6 b - -\"]";
    let (_, review) = reviewed(&format!("{fen} Kg8 Qc1 Kh8 Qb1 Kg8 Qc1 Kh8 Qb1"), 1);
    assert_eq!(review.moves[7].judgement(), Some(Judgement::Blunder));
    let (_, review) = reviewed("1. e4 e5 2. Qh5 Nf6 3. -- Nxh5", 1);
    assert_eq!((review.moves[4].judgement(), review.moves_of(Colour::White).count()), (None, 2));
}

#[test]
fn a_mate_in_one_is_missed_even_if_a_slower_mate_remains() {
    let (_, review) = reviewed("[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 60\"] 60. Qg2 Kh7 61. Qg1", 1);
    let faults = review.moves.iter().map(|each| each.fault.as_ref());
    let found: Vec<_> = faults.map(|fault| fault.map(|it| (it.judgement, it.reason))).collect();
    let missed = Some((Judgement::Inaccuracy, Some(Reason::MissesMate(1))));
    assert_eq!(found, [missed, None, missed]);
}

#[test]
fn an_annotated_game_has_the_tags_that_the_standard_requires() {
    let fen = "[FEN \"k7/8/8/8/8/8/8/KR6 w - - 0 1\"]";
    let (mut record, review) = reviewed(&format!("{fen} [White \"Åse\"] 1. Rb2 1-0"), 1);
    annotate(&mut record, &review);
    let text = record.to_string().replace('\n', " ");
    let roster = r#"[Event "?"] [Site "?"] [Date "????.??.??"] [Round "?"] [White "Åse"] [Black "?"] [Result "1-0"]"#;
    assert!(text.starts_with(&format!("{roster} [SetUp \"1\"] {fen} [Annotator ")), "{text}");
}
