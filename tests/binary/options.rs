//! Settings from the file, the flags and `setoption`.

use std::{fs, process::Command};

use crate::support::{
    BINARY, START, assert_answers, assert_has, field, finish, number, pipe, rokade, run, text,
};

const QUEEN_UP: &str = "position fen 4k3/8/8/8/8/8/8/Q3K3 w - - 0 1\neval\n";

#[test]
fn later_sources_of_a_setting_win() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("engine.toml"), "piece_values.queen = 10").unwrap();
    fs::write(folder.path().join("other.toml"), "piece_values.queen = 9.5").unwrap();
    let queen = |arguments: &[&str], input: &str| {
        number(
            &finish(rokade(arguments).current_dir(&folder), format!("{input}{QUEEN_UP}")).stdout,
            "material",
        )
    };
    assert_eq!(queen(&[], ""), 1000);
    assert_eq!(queen(&["--config", "other.toml"], ""), 950);
    assert_eq!(queen(&["--option", "QueenValue=1100"], ""), 1100);
    assert_eq!(
        queen(&["--option", "QueenValue=1100"], "setoption name queenvalue value 1200\n"),
        1200
    );
    assert_has(
        &finish(rokade(&["--hash=4"]).current_dir(&folder), "uci").stdout,
        "Hash type spin default 4 ",
    );
}

#[test]
fn a_file_beside_the_executable_is_found() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let link = folder.path().join("rokade.exe");
    fs::hard_link(BINARY, &link).unwrap();
    fs::write(folder.path().join("engine.toml"), "piece_values.queen = 10").unwrap();
    let finished = finish(Command::new(link).current_dir(env!("CARGO_TARGET_TMPDIR")), QUEEN_UP);
    assert_eq!(number(&finished.stdout, "material"), 1000);
}

#[test]
fn a_broken_file_is_fatal_only_if_it_was_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("engine.toml");
    fs::write(&path, "[piece_values]\nqueen = 10\nrok = 5").unwrap();
    let complaint = "engine.toml, line 3: there is no key 'piece_values.rok'; the nearest is rook";

    let asked = run(&["--config", text(&path)]);
    assert_eq!((asked.status, asked.stdout.as_str()), (2, ""));
    assert_has(&asked.stderr, complaint);

    let found = finish(rokade(&[]).current_dir(&folder), QUEEN_UP);
    assert_eq!((found.status, number(&found.stdout, "material")), (0, 900));
    assert_has(&found.stderr, complaint);
    assert_has(&found.stdout, &format!("info string {complaint}"));
}

#[test]
fn the_log_goes_to_a_file_or_stderr_and_never_to_stdout() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log.txt");
    let to_file = finish(&mut rokade(&["--log-file", text(&path)]), "isready");
    assert_eq!((to_file.stdout.as_str(), to_file.stderr.as_str()), ("readyok\n", ""));
    assert_has(&fs::read_to_string(path).unwrap(), "<- isready");
    let to_stderr = finish(rokade(&[]).env("RUST_LOG", "debug"), "isready");
    assert_eq!(to_stderr.stdout, "readyok\n");
    assert_has(&to_stderr.stderr, "-> readyok");
}

#[test]
fn a_wrong_network_is_refused_by_name_and_the_current_one_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.nnue");
    fs::write(&path, "not a network").unwrap();
    let output = pipe(&format!("setoption name EvalFile value {}; eval", text(&path)));
    assert_has(&output, "notes.nnue: it is not a Rokade network file; keeping the current one");
    assert!(output.ends_with(&pipe("eval")));
}

#[test]
fn the_book_is_used_only_when_switched_on_and_never_in_analysis() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.bin");
    // The starting position, g2g4, with weight 1.
    fs::write(&path, 0x463b_9618_1691_fc9c_039e_0001_0000_0000_u128.to_be_bytes()).unwrap();
    let plays_book = |commands: &str| {
        let output = pipe(&format!("setoption name BookFile value {}; {commands}", text(&path)));
        assert_answers(&output, START, "");
        field(&output, "bestmove") == "g2g4"
    };
    assert!(!plays_book("go depth 6"));
    let on = "setoption name OwnBook value true";
    assert!(plays_book(&format!("{on}; go wtime 60000 btime 60000")));
    for analysis in [
        "go infinite",
        "setoption name UCI_AnalyseMode value true; go depth 6",
        "setoption name MultiPV value 2; go depth 6",
        "go depth 6 searchmoves e2e4 g2g4",
    ] {
        assert!(!plays_book(&format!("{on}; {analysis}")), "{analysis}");
    }
    let [good, bad] =
        [text(&path), "nowhere.bin"].map(|name| format!("setoption name BookFile value {name}"));
    let output = pipe(&format!("{bad}; {bad}; {good}; {bad}"));
    assert_eq!(output.matches("cannot use the book").count(), 2);
}

#[test]
fn a_missing_book_is_reported_and_the_engine_searches() {
    let output = pipe(
        "setoption name BookFile value nowhere.bin; setoption name OwnBook value true; go depth 3",
    );
    assert_has(&output, "info string cannot use the book nowhere.bin");
    assert_answers(&output, START, "");
}

#[test]
fn a_limited_level_counts_nodes_whatever_the_clock_and_threads() {
    let nodes = |elo: u32| {
        let options = format!(
            "setoption name Threads value 2; setoption name UCI_LimitStrength value true; setoption name UCI_Elo value {elo}"
        );
        let output = pipe(&format!(
            "{options}; setoption name UCI_Opponent value GM 2800 human A Player; go wtime 9000000"
        ));
        assert_answers(&output, START, "");
        number(&output, "nodes")
    };
    assert!(nodes(500) < 1000);
    assert!((1000..200_000).contains(&nodes(2300)));
}

#[test]
fn several_lines_mean_analysis_at_full_strength() {
    let last_line = |limit: &str| {
        let output = pipe(&format!("{limit}setoption name MultiPV value 2; go nodes 20000"));
        let line = output.lines().rfind(|line| line.contains(" multipv 1 ")).unwrap();
        (number(line, "depth"), number(line, "cp"), line.split_once(" pv ").unwrap().1.to_owned())
    };
    assert_eq!(last_line("setoption name UCI_LimitStrength value true; "), last_line(""));

    // The client of a game knows nothing of what the settings file says.
    let flags =
        ["--option", "MultiPV=2", "--option", "UCI_LimitStrength=true", "--option", "UCI_Elo=500"];
    let game = finish(&mut rokade(&flags), "go nodes 20000\n").stdout;
    assert!(number(&game, "nodes") < 5000, "{game}");
}
