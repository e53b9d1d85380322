//! `review`, and starting from a game in a file.

use std::fs;

use serde_json::{Value, json};

use crate::support::{assert_has, finish, rokade, run, text};

const MATED: &str =
    "[White \"Åse \u{1b}[2J\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 {Oops} 4. Qxf7# 1-0\n\n";
const ILLEGAL: &str = "[White \"B\"]\n\n1. e4 e5 2. Ke3 *\n\n";
const QUICK: [&str; 4] = ["review", "-", "--nodes", "3000"];

fn quick(flags: &[&str]) -> std::process::Command {
    rokade(&[&QUICK, flags].concat())
}

#[test]
fn a_review_has_a_chart_the_accuracy_and_each_fault_with_its_reason() {
    let finished = finish(&mut quick(&["--notation", "norwegian"]), MATED);
    for part in [
        "Game 1: Åse",
        "even  ---",
        "% accuracy; ",
        "3...Sf6??",
        "for Black).",
        "A blunder: it allows mate in one (4.Dxf7#).",
    ] {
        assert_has(&finished.stdout, part);
    }
    assert!(finished.status == 0 && !finished.stdout.contains('\x1b'));
}

#[test]
fn json_has_a_line_for_each_game_that_can_be_read() {
    let finished = finish(&mut quick(&["--json"]), [MATED, ILLEGAL, "[Event \"C\"] *"].concat());
    assert_eq!(finished.status, 1);
    assert_has(
        &finished.stderr,
        "game 2, line 7: White's move 2: 'Ke3' is illegal: the king on e1",
    );
    let games: Vec<Value> =
        finished.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let empty = json!({ "game": 3, "tags": { "Event": "C" }, "accuracy": { "white": null, "black": null }, "moves": [] });
    assert_eq!(games[1..], [empty]);
    let (blunder, mate) = (&games[0]["moves"][5], &games[0]["moves"][6]);
    let fields =
        ["san", "uci", "centipawns", "mate", "judgement", "reason"].map(|name| &blunder[name]);
    assert_eq!(json!(fields), json!(["Nf6", "g8f6", null, 1, "blunder", "allows mate in one"]));
    assert_eq!(
        json!([mate["best_move"], mate["judgement"]]),
        json!([{ "uci": "h5f7", "san": "Qxf7#" }, null])
    );
    assert!(games[0]["accuracy"]["white"].as_f64() > games[0]["accuracy"]["black"].as_f64());
}

#[test]
fn the_status_tells_a_bad_game_from_wrong_usage() {
    for (flags, input, status) in [
        (&["--game", "2"][..], [ILLEGAL, MATED].concat(), 0),
        (&["--game", "1"], [ILLEGAL, MATED].concat(), 1),
        (&[], String::new(), 1),
        (&["--game", "2"], MATED.to_owned(), 2),
        (&["--game", "2-9"], [ILLEGAL, MATED].concat(), 0),
        (&["--game", "3-2"], MATED.to_owned(), 2),
        (&["--game", "0"], String::new(), 2),
    ] {
        assert_eq!(finish(&mut quick(flags), input).status, status, "{flags:?}");
    }
    assert_eq!(run(&["review", "nowhere.pgn"]).status, 2);
}

#[test]
fn json_has_the_motifs_and_escapes_what_a_terminal_would_obey() {
    let pgn = "[Site \"a\u{9b}b\u{7f}\"] [FEN \"r3k3/7p/8/3N4/8/8/6PP/6K1 b - -\"] h6 Nc7+ Kd7";
    let output = finish(&mut quick(&["--json"]), pgn).stdout;
    assert_has(&output, r"a\u009bb\u007f");
    let moves = &serde_json::from_str::<Value>(&output).unwrap()["moves"];
    assert_eq!(json!([0, 1, 2].map(|ply| &moves[ply]["motifs"])), json!([["fork"], ["fork"], []]));
    assert_eq!(json!([moves[0]["refutation"][2], moves[1]["merit"]]), json!(["Nxa8", "punishes"]));
}

#[test]
fn a_decided_game_gets_words_that_make_sense() {
    let pgn = "[FEN \"1r4k1/r4ppp/8/8/8/8/5PPP/6K1 b - -\"] Kf8 Kh1 Rb1#";
    let output =
        finish(&mut quick(&[]), pgn).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in ["Black is still winning.", "(Black mates in one).", "White was losing already."] {
        assert_has(&output, part);
    }
}

#[test]
fn the_page_is_always_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("review.html");
    let write = |input| finish(&mut quick(&["--html", text(&path)]), input).status;
    assert_eq!((write(ILLEGAL), path.exists(), write(MATED)), (1, false, 0));
    let written = fs::read_to_string(&path).unwrap();
    assert_eq!((write("1. e4 *"), fs::read_to_string(&path).unwrap()), (2, written));
}

#[test]
fn the_annotated_file_is_always_a_new_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("annotated.pgn");
    let annotate = |input| finish(&mut quick(&["--output", text(&path)]), input).status;
    assert_eq!((annotate(ILLEGAL), path.exists()), (1, false));
    assert_eq!(annotate(MATED), 0);
    let written = fs::read_to_string(&path).unwrap();
    assert_has(&written.replace('\n', " "), "Nf6 $4 {Oops [%eval #1] ");
    assert_eq!((annotate(""), fs::read_to_string(&path).unwrap()), (2, written));
}

#[test]
fn other_subcommands_start_from_any_move_of_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.pgn");
    fs::write(&path, [ILLEGAL, MATED].concat()).unwrap();
    let at = |command: &[&str], place| {
        run(&[command, &["--from", text(&path), "--game", "2", "--at", place]].concat())
    };
    assert_eq!(at(&["explain", "g6"], "3...").stdout, "g6 (g7g6) is legal\n");
    assert_has(&at(&["analyse", "--depth", "2"], "4").stdout, "Best move: Qxf7#");
    assert_has(&at(&["play"], "2b").stdout, "You are Black");
    assert_has(&at(&["play"], "5").stderr, "--at goes from 1 to 4b, not 5");
    assert_has(&run(&["explain", "--pgn", text(&path), "e4"]).stderr, "game 1, line 3");
}

#[test]
fn no_game_is_saved_in_a_file_named_dash() {
    let folder = tempfile::tempdir().unwrap();
    for mut command in [quick(&["-o", "-"]), rokade(&["play", "--pgn", "-"])] {
        let finished = finish(command.current_dir(&folder), MATED);
        assert_has(&finished.stderr, "name a file");
        assert_eq!((finished.status, fs::read_dir(&folder).unwrap().count()), (2, 0));
    }
}
