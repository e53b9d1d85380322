//! `explain`, `analyse` and `play`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Engine, assert_has, finish, rokade, run, text};

const MATE_IN_ONE: &str = "r7/8/8/8/8/6k1/8/6K1 b - - 0 1";

#[test]
fn explain_gives_its_verdict_on_stdout_and_in_its_status() {
    for (arguments, status, verdict) in [
        (&["nf3"][..], 0, "Nf3 (g1f3) is legal\n"),
        (&["--moves", "e4", "a6", "e5", "d5", "exd6", "e.p."], 0, "exd6 (e5d6) is legal\n"),
        (
            &["Qh4", "--moves", "1. f3 e5 2. g4"],
            0,
            "Qh4# (d8h4) is legal. Black wins by checkmate\n",
        ),
        (
            &["--fen", "4k3/8/b7/8/8/8/8/4K2R w K - 0 1", "0-0"],
            1,
            "'0-0' is illegal: cannot castle: the king would cross f1, which the bishop on a6 attacks\nFor the rule, run: rokade rules castling\n",
        ),
        (&["banana"], 2, ""),
        (&["--moves", "e5", "e4"], 2, ""),
        (&["--fen", "nonsense", "e4"], 2, ""),
    ] {
        let finished = run(&[&["explain"], arguments].concat());
        assert_eq!((finished.status, finished.stdout.as_str()), (status, verdict));
        assert_eq!(finished.stderr.is_empty(), status != 2);
    }
}

#[test]
fn analyse_shows_the_board_a_table_the_best_move_and_the_two_terms() {
    let output = run(&["analyse", "--fen", MATE_IN_ONE, "--depth", "4", "--lines", "2"]).stdout;
    for part in [
        "h  g  f",
        "#-1    0%   0% 100%   1...Ra1#",
        "Best move: Ra1# (#-1)",
        "material -5.00, positional ",
    ] {
        assert_has(&output, part);
    }
    assert!(output.is_ascii() && !output.contains('\x1b'));
    assert_has(&run(&["analyse", "--moves", "f3 e5 g4 Qh4"]).stdout, "Black wins by checkmate");
}

#[test]
fn analyse_serves_scripts_with_json() {
    let output =
        run(&["analyse", "--fen", MATE_IN_ONE, "--depth", "4", "--lines", "2", "--json"]).stdout;
    let result: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(result["best_move"], json!({ "uci": "a8a1", "san": "Ra1#" }));
    assert_eq!(
        (&result["lines"][0]["mate"], &result["lines"][0]["wdl"]),
        (&json!(-1), &json!([0, 0, 1000]))
    );
    assert_eq!((result["lines"].as_array().unwrap().len(), &result["material"]), (2, &json!(-500)));
}

#[cfg(unix)]
#[test]
fn an_interrupted_analysis_gives_the_best_so_far() {
    let mut analysis = Engine::spawn(&mut rokade(&["analyse", "--time", "1000"]));
    analysis.until("depth");
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", analysis.child.id())])
        .status()
        .unwrap();
    analysis.until("Best move: ");
    assert_eq!(analysis.status(), 0);
}

#[test]
fn a_game_has_its_commands_and_explains_mistakes() {
    let output = finish(
        &mut rokade(&["play"]),
        "undo\nmoves g1\nmoves e1\ne5\nhnt\nhint\nhelp\ne4\nundo\nresign\n",
    )
    .stdout;
    for part in [
        "no move to take back",
        "Nf3 Nh3",
        "The king on e1 has no legal move.",
        "'e5' is illegal",
        "'hint'?",
        "Try ",
        "take back your last move",
        "Rokade plays ",
        "Material: White 39, Black 39 (level)",
        "Black wins by resignation.",
    ] {
        assert_has(&output, part);
    }
    assert_eq!(output.matches("2  P  P  P  P  P  P  P  P ").count(), 2);
}

#[test]
fn the_board_is_seen_from_the_players_side_with_the_last_move_and_a_check_marked() {
    let arguments = ["play", "--fen", MATE_IN_ONE, "--colour", "black"];
    let plain = finish(&mut rokade(&arguments), "Ra1\n").stdout;
    assert_has(&plain, "1  . !K! .  .  .  .  . [r]\n");
    assert_has(&plain, "Black wins by checkmate.");
    assert_has(
        &finish(rokade(&arguments).env("CLICOLOR_FORCE", "1"), "Ra1\n").stdout,
        "\x1b[48;5;160m",
    );
    assert_eq!(
        finish(rokade(&arguments).env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1"), "Ra1\n").stdout,
        plain
    );
}

#[test]
fn the_pgn_is_saved_after_each_move_and_never_over_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let mut game = Engine::spawn(&mut rokade(&["play", "--pgn", text(&path)]));
    game.send("e4").until("Rokade plays");
    game.until("Material");
    drop(game);
    let saved = fs::read_to_string(&path).unwrap();
    assert!(
        saved.contains("[White \"Player\"]")
            && saved.contains("\n\n1. e4 ")
            && saved.ends_with(" *\n\n"),
        "{saved}"
    );

    let again = run(&["play", "--pgn", text(&path)]);
    assert_eq!((again.status, fs::read_to_string(&path).unwrap()), (2, saved));
    assert_has(&again.stderr, "exists already");
}

#[test]
fn a_saved_game_is_resumed_with_its_side_level_and_remarks() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let resume = |input| finish(&mut rokade(&["play", "--resume", text(&path)]), input);
    let saved = "[White \"Rokade 0.1.0 (level 900)\"]\n[Black \"Kari\"]\n[Result \"*\"]\n\n1.e4 {Again!} *\n";
    fs::write(&path, saved).unwrap();
    assert_has(&resume("c5\nresign\n").stdout, "You are Black, against Rokade at level 900.");
    assert_has(
        &fs::read_to_string(&path).unwrap(),
        "\"Kari\"]\n[Result \"1-0\"]\n\n1. e4 {Again!} 1... c5 2. ",
    );
    assert_has(&resume("").stderr, "the game is finished");

    for (other, why) in [(saved.repeat(2), "several games"), ("1. e4 *".to_owned(), "not saved by")]
    {
        fs::write(&path, &other).unwrap();
        assert_has(&resume("").stderr, why);
        assert_eq!(fs::read_to_string(&path).unwrap(), other);
    }
}

#[cfg(unix)]
#[test]
fn a_resumed_game_keeps_its_permissions_and_the_link_to_it() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [path, link] = ["game.pgn", "link.pgn"].map(|name| folder.path().join(name));
    finish(&mut rokade(&["play", "--pgn", text(&path)]), "e4\n");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    symlink("game.pgn", &link).unwrap();
    finish(&mut rokade(&["play", "--resume", text(&link)]), "resign\n");
    assert!(link.is_symlink());
    assert_has(&fs::read_to_string(&path).unwrap(), "[Result \"0-1\"]");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn the_coach_offers_a_blunder_back_and_the_game_ends_with_a_review() {
    let arguments = ["play", "--moves", "f3 e5", "--elo", "2300", "--notation", "figurine"];
    let input = "coach on\ng4\n\nfen\nhistory\ng4\nwhat\nno\n";
    let output = finish(&mut rokade(&arguments), input).stdout;
    assert_eq!(
        output.matches("Coach: g4? A blunder: it allows mate in one (2...♕h4#).").count(),
        2
    );
    for part in [
        "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2\n",
        "\n1.f3 e5\n",
        "Answer yes or no.",
        "Black wins by checkmate.",
        "Your play: ",
        "\n2.g4?? ",
    ] {
        assert_has(&output, part);
    }
    assert!(!finish(&mut rokade(&arguments), "g4\n").stdout.contains("Coach"));
}

#[test]
fn analyse_keeps_to_its_moves_and_nodes_and_wraps_its_lines() {
    let output = run(&["analyse", "--nodes", "2000", "--searchmoves", "Sh3", "--json"]).stdout;
    let result: Value = serde_json::from_str(&output).unwrap();
    assert!(result["best_move"]["san"] == "Nh3" && result["nodes"].as_u64().unwrap() < 3000);
    assert_has(&run(&["analyse", "--searchmoves", "e5"]).stderr, "--searchmoves: 'e5' is illegal");

    let table = run(&["analyse", "--depth", "16"]).stdout;
    assert!(table.lines().all(|line| line.len() < 80));
    assert_has(&table, &format!("\n{}", " ".repeat(30)));
}

#[cfg(unix)]
#[test]
fn the_parting_hint_is_a_whole_command() {
    let folder = tempfile::tempdir().unwrap();
    for (name, input, command) in [
        ("game.pgn", "quit\n", "rokade play --resume game.pgn\n"),
        ("Kari's game.pgn", "resign\n", "rokade review 'Kari'\\''s game.pgn'\n"),
    ] {
        let finished = finish(rokade(&["play", "--pgn", name]).current_dir(&folder), input);
        assert_has(&finished.stdout, command);
    }
}
