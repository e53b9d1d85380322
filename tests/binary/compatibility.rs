//! What each release offered keeps working, and what was stored with it opens whole.
//! A release wrote everything in its folder of `tests/fixtures`, so none of it is ever written anew.

use std::fs;

use crate::support::{assert_has, finish, fixture, number, pipe, released, rokade, run, text};

const RELEASES: [&str; 2] = ["0.1.0", "f1c3bd3"];

fn read_all(name: &str) -> String {
    RELEASES.map(|release| fs::read_to_string(released(release, name)).unwrap()).concat()
}

fn read(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

#[test]
fn every_option_keeps_its_name_and_type_and_at_least_its_range() {
    let introduction = pipe("uci");
    for released in read_all("options.txt").lines() {
        let (name_and_type, _) = released.split_once(" default ").unwrap_or((released, ""));
        let current = introduction.lines().find(|line| line.starts_with(name_and_type));
        let current = current.unwrap_or_else(|| panic!("{released} is gone"));
        if released.contains(" type spin ") {
            assert!(number(current, "min") <= number(released, "min"), "{current}");
            assert!(number(current, "max") >= number(released, "max"), "{current}");
        }
    }
}

#[test]
fn every_subcommand_keeps_its_flags() {
    for line in read_all("flags.txt").lines() {
        let (command, flags) = line.split_once(':').unwrap();
        let subcommand: Vec<_> = command.split(' ').skip(1).collect();
        assert_eq!(run(&[&subcommand[..], &["--help"]].concat()).status, 0, "{command}");
        // A flag that the help no longer lists may still be taken, so the parser is asked.
        for flag in flags.split_whitespace() {
            let refusal = run(&[&subcommand[..], &[flag, "--no-such-flag"]].concat()).stderr;
            assert!(!refusal.contains(&format!("unexpected argument '{flag}'")), "{refusal}");
        }
        let refusal = run(&[&subcommand[..], &["--gone", "--no-such-flag"]].concat()).stderr;
        assert_has(&refusal, "unexpected argument '--gone'");
    }
}

#[test]
fn a_settings_file_with_every_key_gives_the_same_settings() {
    for release in RELEASES {
        let mut command = rokade(&["--config", "engine.toml"]);
        command.current_dir(released(release, ""));
        let output = finish(&mut command, "position fen 4k3/8/8/8/8/8/8/4K2R w K -\nd\nuci").stdout;
        let defaults: Vec<_> =
            output.lines().filter_map(|line| line.split(" min ").next()).collect();
        for shown in fs::read_to_string(released(release, "engine.toml.txt")).unwrap().lines() {
            assert!(defaults.contains(&shown), "no {shown:?} in:\n{output}");
        }
    }
}

#[test]
fn a_saved_game_is_resumed_with_all_its_moves() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.pgn");
    let saved = fs::read_to_string(released("f1c3bd3", "play.pgn")).unwrap();
    fs::write(&path, &saved).unwrap();
    let output = finish(&mut rokade(&["play", "--resume", text(&path)]), "quit\n").stdout;
    assert_has(&output, "You are Black, against Rokade at level 900.");
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn a_network_gives_the_same_evaluations() {
    let load = format!("setoption name EvalFile value {}", text(&fixture("network.nnue")));
    for line in read("network.nnue.txt").lines() {
        let (fen, positional) = line.split_once("; ").unwrap();
        let output = pipe(&format!("{load}; position fen {fen}; eval"));
        assert!(!output.contains("info string"), "{output}");
        assert_has(&output, &format!("\n{positional}\n"));
    }
}

#[test]
fn a_games_file_is_read_whole_added_to_and_trained_on() {
    let folder = tempfile::tempdir().unwrap();
    let (games, network) = (folder.path().join("games.vf"), folder.path().join("new.nnue"));
    let released = fs::read(fixture("generations/g1.vf")).unwrap();
    fs::write(&games, &released).unwrap();
    let play = |positions| {
        let finished = run(&["selfplay", text(&games), "--nodes=20", "--threads=1", positions]);
        assert_eq!(finished.status, 0, "{finished:?}");
        finished.stdout + &finished.stderr
    };
    assert_has(&play("--positions=1"), "14 games, 1800 positions");
    play("--positions=2000");
    let grown = fs::read(&games).unwrap();
    assert!(grown.len() > released.len() && grown.starts_with(&released));

    let start = format!("--start={}", text(&fixture("network.nnue")));
    let trained = run(&["train", text(&games), &start, "--epochs=1", "--output", text(&network)]);
    assert_eq!(trained.status, 0, "{trained:?}");
    assert!(!pipe(&format!("setoption name EvalFile value {}", text(&network))).contains("cannot"));
}
