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

#[test]
fn every_operation_counts_or_the_line_is_refused() {
    for (operations, answer) in [
        ("am Kd2; am Ra8#;", "wanted not Kd2 or Ra8#"),
        ("BM Kd2; dm 1;", "wanted Kd2, mate in 1"),
        ("id \"x\" bm Kd2; am Kd1;", "wanted Kd2, not Kd1"),
        ("bm Ra8# am Ra8#", "wanted Ra8#, not Ra8#"),
        ("bm Ra8#; bm #1; dm 1; c0 \"am Ra8#\"", "solved 1 of 1"),
        ("bm Ra8#; bm Kd2;", "bm is given more than once"),
        ("dm 2; bm #1;", "the length of the mate is given more than once"),
        ("bm Ra8#; hmvc 0; hmvc 99;", "hmvc is given more than once"),
        ("bm; am Kd1;", "bm needs a value"),
        ("am Kd1; id \"x; bm Kd2;", "a quote is not closed"),
    ] {
        let finished = solve(&[format!("{BACK_RANK} {operations}")]);
        assert_has(&(finished.stdout + &finished.stderr), answer);
    }
}

#[test]
fn solve_and_perft_take_an_epd_file_up_to_the_same_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("suite.epd");
    fs::write(&path, format!("{BACK_RANK} bm Ra8#;\n#")).unwrap();
    // The added zeros lie in the comment, and take no room on the disk.
    let grow = |megabytes: u64| {
        fs::File::options().write(true).open(&path).unwrap().set_len(megabytes << 20).unwrap();
    };
    grow(100);
    assert_has(&run(&["solve", text(&path), "--nodes=100"]).stdout, "solved 1 of 1");
    grow(257);
    for command in [&["solve"][..], &["perft", "--suite"]] {
        assert_has(&run(&[command, &[text(&path)]].concat()).stderr, "the limit of 256 MB");
    }
}
