//! Syzygy tables. The ignored tests need the three- and four-piece tables in `ROKADE_SYZYGY`.

use std::{env, fs, path::Path};

use crate::support::{Engine, assert_answers, assert_has, field, number, pipe, run, text};

fn folder() -> String {
    env::var("ROKADE_SYZYGY").expect("ROKADE_SYZYGY names a folder of tables")
}

fn with_tables(commands: &str) -> String {
    pipe(&format!("setoption name SyzygyPath value nowhere:{}; {commands}", folder()))
}

/// A folder with copies of the tables that are `wanted`.
fn some_tables(wanted: impl Fn(&str) -> bool) -> tempfile::TempDir {
    let copies = tempfile::tempdir().unwrap();
    for name in fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name()) {
        if wanted(name.to_str().unwrap()) {
            let content = fs::read(Path::new(&folder()).join(&name)).unwrap();
            fs::write(copies.path().join(name), content).unwrap();
        }
    }
    copies
}

/// Whether any line claims a win or a loss.
fn claims_result(output: &str) -> bool {
    let mut scored = output.lines().filter(|line| line.contains(" score "));
    scored.any(|line| line.contains(" mate ") || number(line, "cp").abs() > 19_000)
}

#[test]
fn a_table_that_the_folder_lacks_is_named_once() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    let set = format!("setoption name SyzygyPath value {}", text(folder.path()));
    let go = "position fen 8/8/8/4k3/8/8/1r6/KR6 w - - 0 1; go depth 4";
    let output = pipe(&format!("{set}; {go}; {go}; {set}; {go}"));
    assert_eq!(output.matches("the tablebase KRvK.rtbw is missing").count(), 1, "{output}");
    assert!(!output.contains("rtbz is missing"));
}

#[test]
fn a_missing_folder_and_unreadable_tables_are_reported_once_and_play_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("KQvK.rtbw"), [7; 80]).unwrap();
    fs::write(folder.path().join("KRvK.rtbw"), [7; 5]).unwrap();
    let fen = "8/8/8/4k3/8/8/8/KQ6 w - - 0 1";
    let output = pipe(&format!(
        "setoption name SyzygyPath value nowhere;{}; position fen {fen}; go depth 5; go depth 5",
        text(folder.path()),
    ));
    for trouble in ["tablebase folder nowhere", "KRvK.rtbw", "tablebase KQvK"] {
        assert_eq!(output.matches(trouble).count(), 1, "{trouble} in:\n{output}");
    }
    assert_answers(&output, fen, "");
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn the_search_sees_a_won_ending_beyond_a_capture() {
    let go = "position fen 8/8/4k3/8/8/8/1r6/KBN5 w - - 0 1; go depth 4";
    let output = with_tables(go);
    assert_eq!((number(&output, "cp"), field(&output, "bestmove")), (19_999, "a1b2"));
    assert!(number(&output, "tbhits") > 0);
    assert_eq!(
        number(&with_tables(&format!("setoption name SyzygyProbeLimit value 3; {go}")), "tbhits"),
        0
    );
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn lines_at_the_root_are_ranked_by_the_tables() {
    let output = with_tables(
        "setoption name MultiPV value 9; position fen 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1; go depth 1",
    );
    let scores: Vec<_> = output
        .lines()
        .filter(|line| line.contains(" pv "))
        .map(|line| number(line, "cp"))
        .collect();
    // Once for the iteration, and again with the lines lengthened.
    assert_eq!(scores, [20_000, 20_000, 0, 0, 0, 0].repeat(2));
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn a_win_that_comes_too_late_is_a_draw_only_under_the_fifty_move_rule() {
    let go = "position fen 8/8/8/4k3/8/8/8/KBN5 w - - 90 100; go depth 3";
    assert_has(&with_tables(go), "score cp 0 ");
    assert_has(
        &with_tables(&format!("setoption name Syzygy50MoveRule value false; {go}")),
        "score cp 20000 ",
    );
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn analysis_says_that_a_draw_comes_from_the_tables() {
    let option = format!("SyzygyPath={}", folder());
    let fen = "8/8/4k3/4p3/8/8/8/KN6 w - -";
    let output =
        run(&["analyse", "--fen", fen, "--depth", "3", "--json", "--option", &option]).stdout;
    assert_has(&output, r#""tablebase":true"#);
    assert_has(&output, r#""wdl":[0,1000,0]"#);
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn a_rounded_distance_is_not_taken_as_exact() {
    let go = |clock| format!("position fen 8/8/8/1K6/8/8/kpQ5/8 w - - {clock} 90; go nodes 200000");
    assert_eq!(number(&with_tables(&go(97)), "cp"), 0);
    assert!(claims_result(&with_tables(&go(96))));
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn without_distances_a_result_is_claimed_only_from_a_fresh_count() {
    let results_only = some_tables(|name| name.contains("rtbw"));
    let set = format!("setoption name SyzygyPath value {}", text(results_only.path()));
    for turn in ["w", "b"] {
        let position = |clock| format!("position fen 8/8/8/4k3/8/8/8/KBN5 {turn} - - {clock} 100");
        assert!(!claims_result(&pipe(&format!("{set}; {}; go depth 6", position(90)))));
        assert!(claims_result(&pipe(&format!("{set}; {}; go depth 6", position(0)))));
        // With no time, the distances are there but are not looked up.
        assert!(!claims_result(&with_tables(&format!("{}; go wtime 0 btime 0", position(90)))));
    }
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn a_win_is_not_claimed_through_a_third_occurrence() {
    // After Rc2 the king's only move, back to a8, gives the first position for the third time.
    let position =
        "position fen k7/8/1K6/8/8/8/2R5/8 w - - 0 1 moves c2c3 a8b8 c3c2 b8a8 c2c1 a8b8";
    let score = |position: &str| with_tables(&format!("{position}; go depth 1 searchmoves c1c2"));
    assert_has(&score(position), "score cp 0 ");
    assert!(claims_result(&score("position fen 1k6/8/1K6/8/8/8/8/2R5 w - - 6 4")));
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn a_table_that_a_promotion_needs_is_named() {
    let tables = some_tables(|name| !name.starts_with("KRvK."));
    let set = format!("setoption name SyzygyPath value {}", text(tables.path()));
    let output = pipe(&format!("{set}; position fen 8/4P1k1/8/8/8/8/8/K7 w - -; go depth 5"));
    assert_eq!(output.matches("KRvK.rtbw is missing").count(), 1, "{output}");
    assert_eq!(field(&output, "bestmove"), "e7e8q");
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn a_table_that_is_cut_short_while_in_use_is_reported_and_play_goes_on() {
    let (tables, mut engine) = (some_tables(|_| true), Engine::start());
    let fen = "8/8/8/4k3/8/8/8/KBN5 w - - 1 1";
    let go = format!("position fen {fen}; go depth 3");
    engine.go(&format!("setoption name SyzygyPath value {}; {go}", text(tables.path())));
    fs::write(tables.path().join("KBNvK.rtbz"), "").unwrap();
    let mut output = String::new();
    for fen in [fen, "8/8/3k4/8/8/2BNK3/8/8 w - - 1 1", "7K/8/N7/8/2k5/8/8/7B b - - 1 1"] {
        output += &engine.go(&format!("position fen {fen}; go depth 3"));
        assert_answers(&output, fen, "");
    }
    assert_eq!(output.matches("cannot read the dtz tablebase KBNvK").count(), 1, "{output}");
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn no_distance_table_is_opened_once_the_time_is_up() {
    let (tables, mut engine) = (some_tables(|_| true), Engine::start());
    engine.send(&format!("setoption name SyzygyPath value {}", text(tables.path()))).sync();
    fs::write(tables.path().join("KRvKP.rtbz"), "").unwrap();
    engine.send("position fen 8/8/8/3k4/8/2r5/4P3/4K3 b - -");
    let mut complains = |go| (engine.go(go) + &engine.sync()).contains("cannot read the dtz");
    assert_eq!(["go movetime 0", "go depth 1"].map(&mut complains), [false, true]);
}

#[test]
#[ignore = "needs ROKADE_SYZYGY"]
fn a_mate_search_is_not_led_away_by_the_tables() {
    let output = with_tables("position fen k7/8/2K5/8/8/8/7P/7R w - - 96 80; go mate 2");
    assert_eq!((field(&output, "mate"), field(&output, "bestmove")), ("2", "c6c7"));
}
