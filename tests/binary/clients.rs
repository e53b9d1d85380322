//! What particular clients, shells and scripts send, and what they need back.

use std::fs;

use crate::support::{
    Engine, START, assert_answers, assert_has, field, finish, number, pipe, rokade, text,
};

const BACK_RANK: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";

/// The output of piped commands, in a folder with this `engine.toml`.
fn with_file(settings: &str, arguments: &[&str], commands: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("engine.toml"), settings).unwrap();
    finish(rokade(arguments).current_dir(&folder), commands.replace("; ", "\n")).stdout
}

#[test]
fn a_line_of_epd_is_a_position() {
    for (rest, fen) in [
        (r#"bm Ra8#; id "back rank";"#, format!("{BACK_RANK} 0 1")),
        (r#"c0 "two moves; or so"; hmvc 97; fmvn 60;"#, format!("{BACK_RANK} 97 60")),
        ("4 9 bm Ra8#", format!("{BACK_RANK} 4 9")),
        ("ce 30; moves a1a2", "6k1/5ppp/8/8/8/8/R7/4K3 b - - 1 1".to_owned()),
    ] {
        let output = finish(&mut rokade(&[]), format!("position fen {BACK_RANK} {rest}\nd")).stdout;
        assert_has(&output, &format!("Fen: {fen}\n"));
        assert!(!output.contains("info string"), "{output}");
    }
}

#[test]
fn what_is_not_epd_after_a_fen_is_never_skipped() {
    for rest in ["move a1a2", "Moves a1a2;", "0 1 a1a9", "0 1 2", "id \"x; moves a1a2"] {
        let input = format!("position fen {BACK_RANK} {rest}\ngo depth 1");
        assert_has(&finish(&mut rokade(&[]), input).stdout, "bestmove 0000");
    }
}

#[test]
fn scids_move_after_the_fen_is_played() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    for played in ["g4", "g2g4"] {
        let output = pipe(&format!("position fen {fen} {played}; go depth 4"));
        assert_eq!(field(&output, "bestmove"), "d8h4");
    }
    let castled = pipe("position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 O-O; d");
    assert_eq!(field(&castled, "Fen:"), "4k3/8/8/8/8/8/8/5RK1");
}

#[test]
fn a_move_that_scid_has_played_already_is_not_played_again() {
    for (fen, played, could_be_either) in [
        ("rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2", "g4", false),
        ("Q3k3/8/8/8/8/8/8/4K3 b - - 0 9", "a8=Q+", false),
        ("4k3/8/8/8/8/5N2/8/4K3 b - - 7 9", "Ngf3", false),
        ("4k3/8/2n5/8/3N4/8/8/4K3 b - - 0 9", "Nxd4", true),
        ("4k2r/5p2/8/8/8/8/8/5RK1 b k - 1 9", "O-O", true),
    ] {
        let output = pipe(&format!("position fen {fen} {played}; d"));
        assert_has(&output, &format!("Fen: {fen}\n"));
        assert_eq!(output.contains("info string"), could_be_either, "{output}");
    }
    for (clock, played) in [(3, "Nxd4"), (0, "c6d4")] {
        let output =
            pipe(&format!("position fen 4k3/8/2n5/8/3N4/8/8/4K3 b - - {clock} 9 {played}; d"));
        assert_eq!(field(&output, "Fen:"), "4k3/8/8/8/3n4/8/8/4K3");
    }
}

#[test]
fn a_client_that_asked_for_no_other_lines_hears_the_best_one_last() {
    let last_line =
        |commands| number(&with_file("analysis.multi_pv = 3", &[], commands), "multipv");
    assert_eq!(last_line("uci; go depth 3"), 1);
    // python-chess goes back to the default after an analysis.
    assert_eq!(
        last_line("setoption name MultiPV value 2; setoption name MultiPV value 3; go depth 3"),
        1
    );
    assert_eq!(last_line("setoption name MultiPV value 2; go depth 3"), 2);
    assert_has(&with_file("analysis.multi_pv = 3", &[], "uci; go depth 3"), " multipv 3 ");
}

#[test]
fn the_client_and_not_the_file_says_which_variant_is_on() {
    let castling = |arguments: &[&str], greeting: &str| {
        let go = "position fen 4k3/8/8/8/8/8/8/4K2R w K -; go depth 1 searchmoves O-O";
        let output = with_file("engine.chess960 = true", arguments, &format!("{greeting}; {go}"));
        field(&output, "bestmove").to_owned()
    };
    assert_eq!(castling(&[], "uci"), "e1g1");
    assert_eq!(castling(&[], "isready; uci"), "e1g1");
    assert_eq!(castling(&[], "uci; setoption name UCI_Chess960 value true; uci"), "e1h1");
    assert_eq!(castling(&["--option", "UCI_Chess960=true"], "uci"), "e1h1");
    assert_eq!(castling(&[], ""), "e1h1");
    let introduction = with_file("engine.chess960 = true", &[], "uci");
    assert_has(&introduction, "UCI_Chess960 type check default false");
}

/// What is said while the settings are taken on shows when that happens.
#[test]
fn uci_is_answered_before_anything_is_allocated_or_loaded() {
    for greeting in ["uci", "xboard; uci; isready"] {
        let output = with_file("syzygy.path = 'nowhere'", &["--hash", "64"], greeting);
        let (introduction, rest) = output.split_once("uciok").unwrap();
        assert_has(introduction, "Hash type spin default 64 ");
        assert!(!introduction.contains("tablebase"), "{output}");
        assert_has(rest, "cannot use the tablebase folder");
    }
    assert_has(&with_file("syzygy.path = 'nowhere'", &[], ""), "cannot use the tablebase folder");
}

#[cfg(unix)]
#[test]
fn a_silent_search_ends_when_the_client_dies() {
    use std::{
        io::{BufRead, BufReader, Write},
        process::Stdio,
    };
    let mut child = rokade(&[]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    // The first line of this count is years away.
    child.stdin.take().unwrap().write_all(b"go perft 14\nisready\n").unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), "readyok");
    assert_eq!(crate::support::exit_status(&mut child), 0);
}

#[test]
fn quit_skips_the_work_that_nothing_needs_and_gives_the_answers_that_are_owed() {
    // Carried out, these would clear thousands of gigabytes, far beyond the test's patience.
    let chores = "ucinewgame; setoption name Hash value 255; setoption name Hash value 256; ";
    let mut engine = Engine::start();
    engine
        .send(&format!("go infinite; go depth 50; eval; {} isready; quit", chores.repeat(20_000)));
    assert_answers(&engine.until("bestmove"), START, "");
    assert_answers(&engine.until("bestmove"), START, "");
    engine.until("total");
    assert_eq!(engine.status(), 0);
}

#[test]
fn a_book_that_openbench_takes_for_chess960_gives_chess960_openings() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("my_frc.epd");
    fs::write(&book, "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - hmvc 0; fmvn 30;")
        .unwrap();
    let command = format!("genfens 8 seed 1 book {} ", text(&book));
    let output = finish(&mut rokade(&[&command, "quit"]), "").stdout;
    let column = |index| output.lines().map(move |line| line.split(' ').nth(index).unwrap());
    assert_eq!(output.lines().count(), 8);
    assert!(
        column(5).all(|rights| rights.chars().all(|right| "GBgb-".contains(right))),
        "{output}"
    );
    assert!(column(5).any(|rights| rights != "-"));
    assert!(column(8).all(|move_number| move_number.parse::<u32>().unwrap() > 30));
}

#[test]
fn a_limit_beyond_reach_is_named_once() {
    let output = pipe("go depth 1000 nodes 9; go depth 999 mate 200 nodes 9; go mate 101 nodes 9");
    for notice in ["go depth is at most 199", "go mate is at most 100"] {
        assert_eq!(output.matches(notice).count(), 1, "{output}");
    }
    assert!(!pipe("go depth 199 mate 100 nodes 9").contains("is at most"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_cannot_be_written_is_named_once() {
    let finished = finish(&mut rokade(&["--log-file", "/dev/full"]), "isready\nisready");
    assert_eq!((finished.status, finished.stdout.as_str()), (0, "readyok\nreadyok\n"));
    assert_eq!(finished.stderr.matches("cannot write the log /dev/full").count(), 1);
}

#[cfg(unix)]
#[test]
fn pipes_and_devices_are_read_like_files() {
    let run = |arguments: &[&str], input: &[u8]| finish(&mut rokade(arguments), input);
    let nodes = |arguments: &[&str], input: &[u8]| {
        let finished = run(&[&["bench", "--depth", "2"], arguments].concat(), input);
        assert_eq!((finished.status, finished.stderr.as_str()), (0, ""));
        finished.stdout.lines().last().unwrap().split(' ').next().unwrap().to_owned()
    };
    let piped = nodes(&["--config", "/dev/stdin"], b"[piece_values]\nqueen = 2\n");
    assert_eq!(piped, nodes(&["--option", "QueenValue=200"], b""));
    assert_ne!(piped, nodes(&["--config", "/dev/null"], b""));

    let network = crate::support::fixture("network.nnue");
    assert_eq!(
        nodes(&["--option", "EvalFile=/dev/stdin"], &fs::read(&network).unwrap()),
        nodes(&["--option", &format!("EvalFile={}", text(&network))], b"")
    );
    let suite = run(&["perft", "--suite", "/dev/stdin"], format!("{START} ;D1 20").as_bytes());
    assert_has(&suite.stdout, "1 of 1 counts match");
    assert_has(&run(&["--config", "/dev/zero"], b"").stderr, "larger than the limit of 1 MB");
    // A pipe has no folder, so its relative paths count from the working directory.
    let relative = run(&["--config", "/dev/stdin"], b"book.file = 'none.bin'");
    assert_has(&relative.stdout, "cannot use the book ./none.bin");
}

#[cfg(unix)]
#[test]
fn an_option_cannot_make_the_engine_wait_for_its_own_input() {
    let output = Engine::start().send("setoption name BookFile value /dev/stdin").sync();
    assert_has(&output, "BookFile must be a file, not a pipe or a device");
}

#[cfg(unix)]
#[test]
fn quit_does_not_wait_for_a_start_up_that_nothing_needs() {
    // Nobody writes to this pipe, so the start-up never ends.
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    assert!(std::process::Command::new("mkfifo").arg(&book).status().unwrap().success());
    fs::write(folder.path().join("engine.toml"), "[book]\nfile = 'book'").unwrap();
    for commands in ["uci; quit", "uci; setoption name Hash value 2; ucinewgame; quit"] {
        let mut engine = Engine::spawn(rokade(&[]).current_dir(&folder));
        engine.send(commands).until("uciok");
        assert_eq!(engine.status(), 0);
    }
}
