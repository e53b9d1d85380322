//! `solve`.

use std::fs;

use crate::support::{Finished, assert_has, run, text};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
const MATE_IN_TWO: &str = "k7/8/2K5/8/8/8/8/7R w - -";

fn solve(lines: &[String]) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("suite.epd");
    fs::write(&path, lines.join("\r\n")).unwrap();
    run(&["solve", text(&path), "--nodes", "20000"])
}

#[test]
fn each_condition_can_be_met_and_missed() {
    let finished = solve(&[
        format!("{BACK_RANK} bm Ra7 Ra8#; id \"back rank\";"),
        format!("{BACK_RANK} bm Ra7;"),
        "# a comment".to_owned(),
        format!("{BACK_RANK} am Ra7;"),
        format!("{BACK_RANK} am a1a8;"),
        format!("{MATE_IN_TWO} dm 2;"),
        format!("{MATE_IN_TWO} bm #1;"),
    ]);
    let verdicts: Vec<_> =
        finished.stdout.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(verdicts, ["ok", "failed", "ok", "failed", "ok", "failed", "solved"]);
    assert_has(&finished.stdout, "ok      back rank: Ra8#, mate in 1\n");
    assert_has(&finished.stdout, "failed  line 5: Ra8#, mate in 1; wanted not Ra8#\n");
    assert!(finished.status == 0 && finished.stdout.ends_with("\nsolved 3 of 6\n"));
}

#[test]
fn a_bad_line_is_named_and_the_others_are_tried() {
    let finished = solve(
        &["bm Rb8", "id \"x\"", "dm two", "bm Ta8"].map(|rest| format!("{BACK_RANK} {rest};")),
    );
    for part in
        ["line 1: 'Rb8' is illegal", "line 2: it has no bm", "line 3: 'two' is not a number"]
    {
        assert_has(&finished.stderr, part);
    }
    assert!(finished.status == 1 && finished.stdout.ends_with("solved 1 of 1\n"));
    assert_eq!(solve(&[]).status, 2);
}
