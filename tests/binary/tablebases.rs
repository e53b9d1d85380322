//! Syzygy tables. The ignored tests need the three- and four-piece tables in `ROKADE_SYZYGY`.

use std::{env, fs};

use crate::support::{assert_answers, assert_has, field, number, pipe, run, text};

fn folder() -> String {
    env::var("ROKADE_SYZYGY").expect("ROKADE_SYZYGY names a folder of tables")
}

fn with_tables(commands: &str) -> String {
    pipe(&format!("setoption name SyzygyPath value nowhere:{}; {commands}", folder()))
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
    assert_eq!(scores, [20_000, 20_000, 0, 0, 0, 0]);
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
