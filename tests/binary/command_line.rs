//! `perft`, `bench`, `genfens` and the help.

use std::fs;

use crate::support::{START, assert_has, field, position, run, text};

#[test]
fn every_help_has_an_example() {
    for subcommand in [
        "rules", "bitbases", "play", "analyse", "review", "solve", "explain", "perft", "bench",
        "selfplay", "train", "genfens",
    ] {
        let help = run(&[subcommand, "--help"]).stdout;
        assert!(!help.starts_with("Usage"), "{subcommand} does not say what it does");
        assert_has(&help, &format!("\n  rokade {subcommand} "));
    }
    assert_has(&run(&["--help"]).stdout, "Example:");
}

#[test]
fn bad_arguments_exit_with_2_and_the_cause() {
    for (arguments, cause) in [
        (&["perft", "3", "8/8 w - -"][..], "8 ranks"),
        (&["perft", "--suite", "nowhere.epd"], "nowhere.epd"),
        (&["perft", "--suite", "."], "not a regular file"),
        (&["--threads", "2", "perft", "1"], "takes no --threads"),
        (&["--hash", "2", "selfplay", "none.vf"], "takes no --config, --hash"),
        (&["--hash", "0"], "Hash must be a whole number"),
        (&["--option", "Hash"], "NAME=VALUE"),
        (&["--config", "nowhere.toml"], "nowhere.toml"),
        (&["bench", "--vectors", "mmx"], "this processor has plain"),
        (&["analyse", "--time", "nan"], "a number of seconds"),
        (&["genfens", "3", "sed", "1"], "cannot read its 'sed'"),
    ] {
        let finished = run(arguments);
        assert_eq!(finished.status, 2, "{finished:?}");
        assert_has(&finished.stderr, cause);
    }
}

#[test]
fn perft_counts_one_position() {
    assert!(run(&["perft", "4"]).stdout.ends_with("Nodes searched: 197281\n"));
    assert!(
        run(&["perft", "3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -"]).stdout.ends_with(": 2812\n")
    );
}

#[test]
fn a_perft_suite_passes_fails_or_is_refused_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("suite.epd");
    let check = |bytes: &[u8]| {
        fs::write(&path, bytes).unwrap();
        run(&["perft", "2", "--suite", text(&path)])
    };
    let suite = format!("\u{feff}# Eröffnung\r\n\r\n{START} ;D1 20 ;D2 400 ;D9 1\r\n");
    let utf16: Vec<_> = suite.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [suite.as_bytes(), &utf16, &encoding_rs::WINDOWS_1252.encode(&suite[3..]).0] {
        assert_eq!(check(bytes).stdout, "2 of 2 counts match, in 1 positions\n");
    }
    let joined = format!("{suite}\u{feff}{START} ;D1 20.0 # the start; again");
    assert_eq!(check(joined.as_bytes()).stdout, "3 of 3 counts match, in 2 positions\n");
    let wrong = check(suite.replace("400", "401").as_bytes());
    assert_eq!(wrong.status, 1);
    assert_has(&wrong.stdout, "line 3, depth 2: counted 400, expected 401");
    let hidden = check(suite.replace(";D1", "id \"x\" D1").as_bytes());
    assert_has(&hidden.stderr, "line 3: expected ';' before 'D1'");
    let garbled = check(suite.replace("400", "4OO").as_bytes());
    assert_eq!(garbled.status, 2);
    assert_has(&garbled.stderr, "line 3: 'D2 4OO' is not a count");
    let unseparated = check(suite.replace(";D1", "D1").as_bytes());
    assert_has(&unseparated.stderr, "line 3: expected ';' after the position, not 'D1'");
    assert_has(&check(b"4k3/8/8/8/8/8/8/4K3 w K - ;D1 5").stderr, "line 1: ");
}

#[test]
fn bench_ends_in_a_count_that_is_the_same_on_every_path() {
    let count = |extra: &[&str]| {
        let output = run(&[&["bench", "--depth", "5"], extra].concat()).stdout;
        let last: Vec<_> = output.lines().last().unwrap().split(' ').collect();
        assert!(matches!(last[..], [_, "nodes", speed, "nps"] if speed.parse::<u64>().is_ok()));
        last[0].parse::<u64>().unwrap()
    };
    assert_eq!(count(&[]), count(&["--vectors", "plain"]));
    assert_ne!(count(&[]), count(&["--option", "Positional=false"]));
}

#[test]
fn genfens_gives_seeded_playable_openings_from_the_start_or_a_book() {
    let openings = |command: &str| -> Vec<String> {
        let output = run(&[command, "quit"]).stdout;
        output
            .lines()
            .map(|line| line.strip_prefix("info string genfens ").unwrap().to_owned())
            .collect()
    };
    let first = openings("genfens 5 seed 1 book None ");
    assert_eq!((first.len(), &first), (5, &openings("genfens 5 seed 1 book None")));
    assert_ne!(first, openings("genfens 5 seed 2 book None"));
    for fen in first.iter().chain(&openings("genfens 3 seed 1 book None chess960")) {
        assert_eq!(fen.split(' ').count(), 6);
        position(fen, "");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.epd");
    fs::write(&path, "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - id \"pawns\";\n").unwrap();
    let from_book = openings(&format!("genfens 1 seed 1 book {}", text(&path)));
    assert!(!from_book[0].contains(['r', 'R']));
}

#[test]
fn a_network_that_cannot_be_used_ends_a_subcommand() {
    for subcommand in ["bench", "analyse", "play"] {
        let finished = run(&[subcommand, "--option", "EvalFile=nowhere.nnue"]);
        assert_eq!((finished.status, finished.stdout.as_str()), (2, ""));
        assert_has(&finished.stderr, "nowhere.nnue");
    }
}

#[test]
fn help_lists_a_settings_flag_exactly_where_it_is_taken() {
    for (arguments, takes_hash) in [
        (&["perft", "1"][..], false),
        (&["train", "none.vf", "--output", "none.nnue"], false),
        (&["bench", "--depth", "1"], true),
    ] {
        assert_eq!(run(&[arguments[0], "--help"]).stdout.contains("--hash"), takes_hash);
        let stderr = run(&[arguments, &["--hash", "1"]].concat()).stderr;
        assert_eq!(stderr.contains("unexpected argument '--hash'"), !takes_hash);
    }
}

#[test]
fn settings_flags_stand_before_or_after_a_subcommand_and_the_later_wins() {
    let material = |before: &[&str], after: &[&str]| {
        let analyse = ["analyse", "--depth=1", "--fen", "k7/8/8/8/8/8/PP6/KN6 w - -"];
        let output = run(&[before, &analyse, after].concat()).stdout;
        field(&output, "material").to_owned()
    };
    let [pawn, knight, later] =
        ["PawnValue=200", "KnightValue=400", "PawnValue=0"].map(|option| ["--option", option]);
    assert_eq!(material(&pawn, &knight), "+8.00,");
    assert_eq!(material(&pawn, &later), "+3.00,");
}
