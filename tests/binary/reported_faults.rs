//! Inputs that have broken other engines. "At once" is tested by nodes, not by the clock.

use std::{fs, thread, time::Duration};

use crate::support::{
    Engine, START, assert_answers, assert_has, field, finish, number, pipe, rokade,
};

/// A search that is told to move now may still finish a first, tiny iteration.
const FEW_NODES: i64 = 5000;

#[test]
fn en_passant_is_not_played_in_discovered_check() {
    let output = pipe("position fen 8/8/8/8/2p5/8/k2P3R/7K w - - 0 1 moves d2d4; go depth 6");
    assert!(["a2a1", "a2a3", "a2b1", "a2b3"].contains(&field(&output, "bestmove")));
}

#[test]
fn go_without_a_legal_move_answers_and_lives() {
    let mut engine = Engine::start();
    for (fen, score) in
        [("R5k1/5ppp/8/8/8/8/8/6K1 b - - 1 1", "mate 0"), ("k7/2Q5/8/8/8/8/8/7K b - - 0 1", "cp 0")]
    {
        let output = engine.go(&format!("position fen {fen}; go depth 5"));
        assert_eq!(output, format!("info depth 0 score {score}\nbestmove 0000\n"));
        assert_eq!(engine.sync(), "readyok\n");
    }
}

#[test]
fn mate_on_the_hundredth_half_move_stands() {
    let output = pipe("position fen 6k1/8/6K1/8/8/8/8/R7 w - - 99 120; go depth 5");
    assert_eq!((field(&output, "mate"), field(&output, "bestmove")), ("1", "a1a8"));
}

#[test]
fn a_second_occurrence_is_no_draw() {
    let output = pipe(
        "position fen 6k1/8/8/8/8/8/8/R3K3 w - - 0 1 moves a1a2 g8h8 a2a1 h8g8; go depth 8 searchmoves a1a2",
    );
    assert!(number(&output, "cp") > 150, "{output}");
}

#[test]
fn a_negative_clock_matters_only_to_its_owner() {
    let output = pipe("position startpos; go wtime 30000 btime -45000 winc 100 binc 100 depth 9");
    assert_answers(&output, START, "");
    assert_eq!(number(&output, "depth"), 9);
    let output = pipe("position startpos moves e2e4; go wtime 3000 btime -20");
    assert_answers(&output, START, "e2e4");
    assert!(number(&output, "nodes") < FEW_NODES);
}

#[test]
fn no_time_means_move_now_with_a_scored_legal_move() {
    let fen = "r1bqk2r/ppp2ppp/2n2n2/2bpp3/2BPP3/2N2N2/PPP2PPP/R1BQK2R w KQkq - 0 6";
    let mut engine = Engine::start();
    for limit in [
        "wtime 0 btime 0",
        "movetime 0",
        "wtime 1 btime 1",
        "wtime 1 winc 5000",
        "nodes 1",
        "nodes 0",
        "depth 0",
    ] {
        let output = engine.go(&format!("position fen {fen}; go {limit}"));
        assert_answers(&output, fen, "");
        assert!(number(&output, "nodes") < FEW_NODES, "{limit}");
    }
}

#[test]
fn stop_and_ponderhit_cannot_overtake_go_ponder() {
    let mut engine = Engine::start();
    for (signal, rounds) in [("stop", 1000), ("ponderhit", 40)] {
        for _ in 0..rounds {
            let output = engine.go(&format!(
                "position startpos moves d2d4 d7d5; go ponder wtime 500 btime 500; {signal}"
            ));
            assert_answers(&output, START, "d2d4 d7d5");
        }
        assert_eq!(engine.sync(), "readyok\n");
    }
}

#[test]
fn a_ponder_or_infinite_search_never_ends_by_itself() {
    let mut engine = Engine::start();
    for (go, release) in [("ponder wtime 1000 btime 1000", "ponderhit"), ("infinite", "stop")] {
        engine
            .send(&format!("position startpos moves f2f3 e7e5 g2g4; go {go}"))
            .until("info depth 199");
        thread::sleep(Duration::from_millis(200));
        assert!(!engine.sync().contains("bestmove"));
        assert!(engine.go(release).ends_with("bestmove d8h4\n"));
    }
}

#[test]
fn a_ponder_hit_is_followed_by_a_score_even_if_the_search_is_over() {
    let mut engine = Engine::start();
    engine.send("position startpos; go ponder depth 3").until("info depth 3");
    let output = engine.go("ponderhit");
    assert!(output.starts_with("info depth 3 "), "{output}");
    assert_answers(&output, START, "");
}

#[test]
fn isready_is_answered_during_a_search_which_goes_on() {
    let mut engine = Engine::start();
    let before = engine.send("position startpos; go infinite").sync();
    assert!(!(before + &engine.until("info depth 13")).contains("bestmove"));
    assert_answers(&engine.go("stop"), START, "");
}

#[test]
fn quit_ends_a_search_and_the_process() {
    for go in ["infinite", "depth 100", "ponder", "perft 20"] {
        assert_eq!(
            Engine::start()
                .send(&format!("setoption name Threads value 2; position startpos; go {go}; quit"))
                .status(),
            0
        );
    }
}

#[test]
fn a_piped_search_is_not_cut_short() {
    let output = pipe("position startpos moves c2c4; go depth 10");
    assert_answers(&output, START, "c2c4");
    assert_eq!(number(&output, "depth"), 10);
}

#[test]
fn the_end_of_input_ends_the_process() {
    for (input, last) in [
        ("", ""),
        ("uci", "uciok"),
        ("go infinite\n", "bestmove"),
        ("go\n", "bestmove"),
        ("go ponder wtime 9000\n", "bestmove"),
    ] {
        let finished = finish(&mut rokade(&[]), input);
        assert_eq!(finished.status, 0);
        assert!(finished.stdout.lines().last().unwrap_or("").starts_with(last), "{finished:?}");
    }
}

#[test]
fn a_castling_right_without_a_rook_is_dropped() {
    let output = pipe("position fen 4k3/8/8/8/8/8/4P3/4K2R w KQkq - 0 1; go perft 1; go depth 8");
    for part in ["ignoring the right to castle with a1", "e1g1: 1", "Nodes searched: 16"] {
        assert_has(&output, part);
    }
    assert_answers(&output, "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1", "");
}

#[test]
fn an_unplayable_position_is_refused_with_its_reason() {
    let mut engine = Engine::start();
    for (fen, reason) in [
        ("8/8/8/3k4/8/8/4P3/8 w - - 0 1", "White has no king"),
        ("4k3/8/8/8/8/8/4R3/4K3 w - - 0 1", "the king could be taken"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "a pawn stands on a8"),
    ] {
        let output = engine.send(&format!("position fen {fen}; go depth 3")).sync();
        assert!(
            output.starts_with("info string") && output.ends_with("bestmove 0000\nreadyok\n"),
            "{output}"
        );
        assert_has(&output, reason);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_hash_size_outlasts_a_new_game_and_is_given_back() {
    let mut engine = Engine::start();
    engine.go("setoption name Hash value 128; ucinewgame; position startpos; go depth 8");
    assert!((128..170).contains(&engine.megabytes("VmRSS")));
    engine.send("setoption name Hash value 8").sync();
    assert!(engine.megabytes("VmRSS") < 50);
}

#[test]
fn an_accented_tablebase_path_is_found_in_utf8_and_latin1() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("my tables/Schöne Endspiele");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("KQvK.rtbw"), [0; 80]).unwrap();
    let mut engine = Engine::spawn(rokade(&[]).current_dir(root.path()));
    for accent in ["ö".as_bytes(), b"\xF6"] {
        engine.send_bytes(
            &[b"setoption name SyzygyPath value my tables/Sch", accent, b"ne Endspiele\n"].concat(),
        );
        assert_has(&engine.sync(), "info string found 1 WDL and 0 DTZ");
    }
}

#[test]
fn illegal_search_moves_are_named_and_left_out() {
    let output = pipe("position startpos; go depth 5 searchmoves a2a5 h2h3");
    assert_has(&output, "'a2a5' is illegal");
    assert_eq!(field(&output, "bestmove"), "h2h3");
    assert_answers(&pipe("position startpos; go depth 5 searchmoves e1g1"), START, "");
}

#[test]
fn chess960_castling_is_the_king_taking_its_rook() {
    let output = pipe(
        "setoption name UCI_Chess960 value true; \
         position fen 1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBgb - 0 1 moves f1g1; d; go depth 5 searchmoves f8b8",
    );
    assert_has(&output, "/1R3RK1 b gb - 1 1");
    assert_eq!(field(&output, "bestmove"), "f8b8");
}

#[test]
fn a_long_position_line_overflows_nothing() {
    let output = pipe(&format!(
        "position startpos moves {}; d; go depth 6",
        "g1f3 g8f6 f3g1 f6g8 ".repeat(1500)
    ));
    assert_has(&output, "KQkq - 6000 3001");
    assert_answers(&output, START, "");
}

#[cfg(unix)]
#[test]
fn a_deep_search_fits_a_small_main_stack() {
    let fen = "8/8/k7/p1p1p1p1/P1P1P1P1/8/K7/8 w - - 0 1";
    let mut engine = Engine::spawn(&mut crate::support::rokade_after("ulimit -s 1024", &[]));
    let output = engine.go(&format!(
        "setoption name Threads value 2; position fen {fen}; go depth 1000 nodes 2000000"
    ));
    assert_answers(&output, fen, "");
    assert!(number(&output, "depth") > 20);
}
