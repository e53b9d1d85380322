//! Input at and beyond the stated limits.

use crate::support::{Engine, START, assert_answers, assert_has, pipe};

#[test]
fn a_huge_line_is_skipped_in_bounded_memory() {
    let mut engine = Engine::start();
    engine.send_bytes(b"position startpos moves ");
    for _ in 0..200 {
        engine.send_bytes(&b"e2e4 ".repeat(200_000));
    }
    let output = engine.go("; go depth 1");
    assert_has(&output, "the line is longer than 1 MB");
    assert_has(&output, "bestmove 0000");
    #[cfg(target_os = "linux")]
    assert!(engine.megabytes("VmHWM") < 70);
}

#[test]
fn the_longest_game_is_taken_and_a_longer_one_refused() {
    let moves = "g1f3 g8f6 f3g1 f6g8 ".repeat(25_000);
    assert_answers(&pipe(&format!("position startpos moves {moves}; go depth 3")), START, "");
    assert_has(&pipe(&format!("position startpos moves {moves} e2e4")), "at most 100000 plies");
}

#[test]
fn huge_numbers_in_go_are_harmless() {
    let huge = "99999999999999999999999";
    let output = pipe(&format!(
        "go wtime {huge} winc {huge} movestogo {huge} movetime {huge} depth {huge} mate {huge} nodes 500"
    ));
    assert_answers(&output, START, "");
}

#[test]
fn a_board_full_of_queens_is_searched_within_its_limit() {
    let fen = "kn1qqqqq/nn1qqqqq/3qq3/8/8/3QQ3/NN1QQQQQ/KN1QQQQQ w - - 0 1";
    assert_answers(&pipe(&format!("position fen {fen}; go nodes 1")), fen, "");
}

#[test]
fn a_flood_behind_an_endless_search_stops_it_and_loses_no_command() {
    let mut engine = Engine::start();
    // Far more commands than any client sends still leave the search alone: 7 MB in all.
    let padded = format!("debug{}off; ", " ".repeat(91));
    engine.send(&format!("go infinite; {}", padded.repeat(70_000)));
    assert!(!engine.sync().contains("bestmove"));
    assert_answers(&engine.go(&padded.repeat(20_000)), START, "");
    assert_eq!(engine.sync(), "readyok\n");
}

#[cfg(target_os = "linux")]
#[test]
fn resources_that_cannot_be_had_are_reported_and_the_previous_kept() {
    let mut engine = Engine::spawn(&mut crate::support::rokade_after("ulimit -v 600000", &[]));
    let output = engine.go(
        "setoption name Hash value 32; setoption name Hash value 4096; \
         setoption name Threads value 2; setoption name Threads value 100; setoption name Threads value 1000; uci; go depth 6",
    );
    for part in [
        "Hash of 4096 MB",
        "have 100 Threads",
        "have 1000 Threads",
        "Hash type spin default 32 ",
        "Threads type spin default 2 ",
    ] {
        assert_has(&output, part);
    }
    assert_answers(&output, START, "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_hash_table_that_only_just_fits_leaves_room_to_play() {
    let mut refusals = 0;
    for megabytes in (40..180).step_by(4) {
        let flags = ["--hash", &megabytes.to_string()];
        let mut engine =
            Engine::spawn(&mut crate::support::rokade_after("ulimit -v 200000", &flags));
        let output = engine.go("setoption name Threads value 2; go depth 2");
        assert_answers(&output, START, "");
        refusals += usize::from(output.contains("cannot have a Hash"));
    }
    assert!((1..30).contains(&refusals), "{refusals}");
}

#[cfg(target_os = "linux")]
#[test]
fn resizing_the_hash_table_never_holds_two() {
    let mut engine = Engine::start();
    engine.send("setoption name Hash value 128; setoption name Hash value 129").sync();
    assert!((129..200).contains(&engine.megabytes("VmHWM")));
}

/// Starting threads for each search took longer than a short clock has.
#[cfg(target_os = "linux")]
#[test]
fn helper_threads_are_started_once_and_not_for_each_search() {
    let mut engine = Engine::start();
    let tasks = format!("/proc/{}/task", engine.child.id());
    let threads = || {
        let tasks = std::fs::read_dir(&tasks).unwrap();
        tasks.map(|task| task.unwrap().file_name()).collect::<std::collections::BTreeSet<_>>()
    };
    engine.send("setoption name Threads value 256").sync();
    let before = threads();
    assert!(before.len() > 256);
    assert_answers(&engine.go("go wtime 100 btime 100"), START, "");
    assert_eq!(threads(), before);
}
