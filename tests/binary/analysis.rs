//! `MultiPV`, chances and mate searches.

use std::collections::HashSet;

use crate::support::{START, assert_answers, assert_has, field, number, pipe};

/// The last group of `count` lines.
fn last_lines(output: &str, count: usize) -> Vec<&str> {
    let lines: Vec<_> = output.lines().filter(|line| line.contains(" multipv ")).collect();
    lines[lines.len() - count..].to_vec()
}

#[test]
fn several_lines_are_numbered_distinct_and_sorted() {
    for threads in [1, 3] {
        let output = pipe(&format!(
            "setoption name Threads value {threads}; setoption name MultiPV value 4; go depth 7"
        ));
        let lines = last_lines(&output, 4);
        assert_eq!(
            lines.iter().map(|line| number(line, "multipv")).collect::<Vec<_>>(),
            [1, 2, 3, 4]
        );
        assert_eq!(lines.iter().map(|line| field(line, "pv")).collect::<HashSet<_>>().len(), 4);
        assert!(lines.is_sorted_by_key(|line| -number(line, "cp")));
        assert_answers(&output, START, "");
    }
}

#[test]
fn there_are_no_more_lines_than_moves_to_search() {
    let output = pipe("setoption name MultiPV value 500; go depth 4 searchmoves a2a3 h2h4");
    assert_eq!(
        last_lines(&output, 2).iter().map(|line| field(line, "pv")).collect::<HashSet<_>>(),
        ["a2a3", "h2h4"].into()
    );
    assert_eq!(number(&pipe("setoption name MultiPV value 500; go depth 2"), "multipv"), 20);
}

#[test]
fn chances_come_before_the_line_and_fit_the_score() {
    let chances = |fen: &str| {
        pipe(&format!("setoption name UCI_ShowWDL value true; position fen {fen}; go depth 4"))
    };
    assert_has(&chances("6k1/8/6K1/8/8/8/8/R7 w - -"), "score mate 1 wdl 1000 0 0 nodes");
    assert_has(&chances("6k1/8/6K1/8/8/8/8/B7 w - -"), "score cp 0 wdl 0 1000 0 nodes");
    assert_has(&chances("6k1/8/8/8/8/8/8/R3K3 w - - 99 120"), "score cp 0 wdl 0 1000 0 nodes");
    assert!((1..600).contains(&number(&chances(START), "wdl")));
}

#[test]
fn a_mate_search_stops_on_a_mate_that_short() {
    let output = pipe("position fen r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1; go mate 5");
    assert_eq!((field(&output, "mate"), field(&output, "bestmove")), ("2", "e2e8"));
    assert!(number(&output, "depth") < 8);
}

#[test]
fn a_mate_search_says_when_there_is_none_and_what_it_has_ruled_out_so_far() {
    let output = pipe("go mate 2");
    assert_has(&output, "info string proved: there is no mate in 2\n");
    assert_answers(&output, START, "");
    let output =
        pipe("position fen 3q2k1/5ppp/8/8/8/8/5PPP/2Q3K1 w - - 0 1; go mate 12 nodes 500000");
    assert_has(&output, "no mate in 2\n");
    assert!(!output.contains("no mate in 12"));
    let output = pipe("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1; go mate 1 searchmoves e1e2");
    assert_has(&output, "no mate in 1 with the given first moves\n");
}

#[test]
fn a_mate_search_keeps_its_own_limits_and_ignores_the_other_sides_clock() {
    assert_eq!(number(&pipe("go mate 5 nodes 100"), "nodes"), 100);
    assert!(number(&pipe("position startpos moves e2e4; go mate 1 wtime 0"), "depth") > 8);
}

#[test]
fn bishops_on_one_colour_score_nothing_however_many() {
    assert_eq!(number(&pipe("position fen 4k3/8/8/8/8/8/1B6/B1B1K3 w - -; go depth 5"), "cp"), 0);
}

#[test]
fn a_lone_bishop_is_put_in_zugzwang() {
    let output = pipe("position fen k7/1pK5/p1p5/P1P5/8/3b4/8/7N w - - 0 1; go nodes 1000000");
    assert!(number(&output, "cp") > 100, "{output}");
}

#[test]
fn known_endings_get_the_right_verdict_without_tables() {
    let score = |fen| number(&pipe(&format!("position fen {fen} w - -; go nodes 300000")), "cp");
    for fortress in [
        "4k3/8/p3b3/8/8/8/8/K7",
        "7k/8/7P/7P/8/3B4/4K3/8",
        "k7/8/P7/P7/8/4B3/3K4/8",
        "7Q/8/8/6K1/8/8/2p5/2k5",
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/2B5/4K3",
        "8/6kB/6P1/8/3K4/8/8/8",
        "3Q3K/8/8/8/8/8/p7/k7",
        "8/8/1K6/8/4Q3/8/5p2/6k1",
        "6k1/6p1/5r2/8/3K4/8/8/4Q3",
    ] {
        let score = score(fortress);
        assert!(score.abs() < 100, "{fortress}: {score}");
    }
    assert!(score("8/8/4k3/8/8/2BNK3/8/8") > 200);
    let won = pipe("position fen 8/8/8/8/Q7/8/2p5/3k3K w - -; go nodes 5000");
    assert!(number(&won, "cp") > 200, "{won}");
    // So shallow a search prunes the one move that saves the knight.
    let drawn = pipe("position fen 8/8/1R6/8/2n5/8/4K3/k7 w - -; go depth 2");
    assert!(number(&drawn, "cp") < 100, "{drawn}");
    let lost =
        pipe("position fen 8/3k4/8/8/3K4/3P4/8/8 b - -; go nodes 2000 searchmoves d7e6 d7c7 d7d8");
    assert!(number(&lost, "cp") < -100, "{lost}");
}
