//! `learn`: its folder, resuming, and what it adopts.

use std::{
    fs,
    path::Path,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::support::{
    Finished, PATIENCE, assert_has, field, fixture, number, pipe, released, rokade, run, text,
};

const EMBEDDED: &[u8] = include_bytes!("../../src/eval/nnue/default.nnue");
const SMALL: [&str; 5] =
    ["--from-scratch", "--threads=1", "--nodes=1", "--scale=0.001", "--match-games=2"];

fn learn(folder: &Path, limit: &str) -> Finished {
    let finished = run(&[&["learn", text(folder), limit], &SMALL[..]].concat());
    assert_eq!(finished.status, 0, "{finished:?}");
    finished
}

fn read(folder: &Path, name: &str) -> Vec<u8> {
    fs::read(folder.join(name)).unwrap()
}

fn log(folder: &Path) -> Vec<Value> {
    serde_json::from_slice(&read(folder, "results.json")).unwrap()
}

fn wait_until_written(path: &Path) {
    let deadline = Instant::now() + PATIENCE;
    while !path.exists() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_run_stops_at_its_limit_and_the_same_command_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let folder = &folder.path().join("new/run");
    let output = learn(folder, "--positions=800").stdout;
    for part in ["positions/s", "loss", "Elo in 2 games; dropped", "Elo over the first network"] {
        assert_has(&output, part);
    }
    let (first, games) = (log(folder), read(folder, "g1.vf"));
    assert!(first.len() == 1 && first[0]["positions"].as_u64() >= Some(800), "{first:?}");
    assert!(!learn(folder, "--positions=800").stdout.contains("played"));

    learn(folder, "--generations=2");
    assert_eq!((&log(folder)[..1], read(folder, "g1.vf")), (&first[..], games));
    let load = format!("setoption name EvalFile value {}", text(&folder.join("best.nnue")));
    assert!(!pipe(&load).contains("info string"));
}

#[test]
fn a_kill_after_any_step_is_made_good_without_doing_the_step_again() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    learn(folder, "--generations=1");
    let network = read(folder, "n1.nnue");
    for unwritten in [&["results.json"][..], &["results.json", "n1.nnue"]] {
        for name in unwritten {
            fs::remove_file(folder.join(name)).unwrap();
        }
        fs::write(folder.join("n1.nnue.draft-x"), "half").unwrap();
        let output = learn(folder, "--generations=1").stdout;
        assert!(!output.contains("played") && !output.contains("trained"), "{output}");
        assert!(read(folder, "n1.nnue") == network && !folder.join("n1.nnue.draft-x").exists());
    }
    // The log has the promotion, and `best.nnue` does not yet.
    fs::write(folder.join("results.json"), r#"[{"generation": 1, "kept": true}]"#).unwrap();
    learn(folder, "--generations=1");
    assert!(read(folder, "best.nnue") == network);
}

#[test]
fn a_kill_within_a_generation_loses_no_game_and_no_finished_step() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut command = rokade(&["learn", text(folder), "--from-scratch", "--positions=200000"]);
    let mut first = command.stdout(Stdio::null()).spawn().unwrap();
    wait_until_written(&folder.join("checkpoint"));
    first.kill().unwrap();
    first.wait().unwrap();
    let games = read(folder, "g1.vf");
    let stored = run(&["selfplay", text(&folder.join("g1.vf")), "--positions=0"]).stdout;

    let so_far = number(&learn(folder, "--generations=0").stdout, "place");
    assert!(so_far >= 10_000, "{so_far}");
    let limit = format!("--positions={}", number(&stored, "games,") + 500);
    let second = run(&["learn", text(folder), &limit, "--match-games=2"]);
    assert!(number(&second.stdout, "played") < 1000, "{second:?}");
    assert!(read(folder, "g1.vf").starts_with(&games));
}

#[test]
fn a_run_begins_from_any_network_at_any_place() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::copy(fixture("network.nnue"), folder.join("best.nnue")).unwrap();
    let begin = ["learn", text(folder), "--begin-at=2000000", "--positions=2000900"];
    assert_eq!(run(&[&begin[..], &SMALL].concat()).status, 0);
    let [place, positions] =
        ["place", "positions"].map(|key| log(folder)[0][key].as_i64().unwrap());
    assert!(place - positions == 2_000_000 && (900..2000).contains(&positions), "{place}");
    // The place outlives the flag and the checkpoint, and what was learned is not taken for new.
    fs::remove_file(folder.join("checkpoint")).unwrap();
    let output = learn(folder, "--generations=2").stdout;
    assert!(number(&output, "place") == place && number(&output, "played") >= 1000, "{output}");
}

#[test]
fn a_lost_run_goes_on_from_its_latest_network_and_keeps_its_best() {
    let parent = tempfile::tempdir().unwrap();
    let [lost, again, wrong] = ["lost", "again", "wrong"].map(|name| parent.path().join(name));
    let grown = ["learn", text(&lost), "--generations=1", "--width=64"];
    assert_eq!(run(&[&grown[..], &SMALL].concat()).status, 0);
    fs::create_dir(&again).unwrap();
    fs::copy(lost.join("best.nnue"), again.join("best.nnue")).unwrap();
    let latest = lost.join("n1.nnue");
    let go_on = ["--begin-at=1000", "--latest", text(&latest), "--generations=1"];
    assert_eq!(run(&[&["learn", text(&again)], &go_on[..], &SMALL].concat()).status, 0);
    assert!(read(&again, "n0.nnue") == read(&lost, "n0.nnue"));
    assert_eq!(log(&again)[0]["width"], 64);

    // The embedded network cannot have been that run's best.
    let refused = run(&[&["learn", text(&wrong)], &go_on[..]].concat());
    assert_eq!(refused.status, 2);
    assert_has(&refused.stderr, "larger than that of --latest");

    // The refusal has left no network that would outrank the right one.
    fs::copy(lost.join("best.nnue"), wrong.join("best.nnue")).unwrap();
    let mended = run(&[&["learn", text(&wrong)], &go_on[..], &SMALL].concat());
    assert_eq!((mended.status, mended.stderr.as_str()), (0, ""));
    assert!(read(&wrong, "n0.nnue") == read(&lost, "n0.nnue"));
}

#[test]
fn a_mature_network_is_corrected_on_trunks_that_are_not_taken_in_twice() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let command = ["learn", text(folder), "--seed=1", "--scale=0.0002", "--match-games=2"];
    let learn_to = |limit| run(&[&command[..], &[limit]].concat());
    assert_has(&learn_to("--generations=1").stdout, "corrected on");
    let (first, games) = (read(folder, "n1.nnue"), read(folder, "g1.vf"));
    assert!((1..games.len() / 5).contains(&read(folder, "g1.trunks").len()));

    // It takes many more trunks than those to move a weight by a whole step of the file's.
    fs::write(folder.join("g1.trunks"), games.repeat(20)).unwrap();
    let remade = [(); 2].map(|()| {
        for name in ["results.json", "n1.nnue"] {
            fs::remove_file(folder.join(name)).unwrap();
        }
        assert_eq!(learn_to("--generations=1").stderr, "");
        read(folder, "n1.nnue")
    });
    assert!(remade[0] != first && remade[0] == remade[1]);

    let second = learn_to("--generations=2");
    assert!(number(&second.stdout, "played") >= 20_000 && second.stderr.is_empty(), "{second:?}");
}

#[test]
fn a_folder_of_the_last_release_goes_on_with_every_file_kept() {
    let parent = tempfile::tempdir().unwrap();
    let packed = fs::File::open(released("f1c3bd3", "learn.tar.bz2")).unwrap();
    tar::Archive::new(bzip2::read::BzDecoder::new(packed)).unpack(&parent).unwrap();
    let folder = &parent.path().join("learn");
    let names = ["g1.vf", "g2.vf", "n0.nnue", "n1.nnue", "n2.nnue"];
    let (files, entries) = (names.map(|name| read(folder, name)), log(folder));

    let finished = learn(folder, "--generations=3");
    assert_eq!(finished.stderr, "");
    assert_eq!(entries[1]["positions"], number(&finished.stdout, "place"));
    assert!(number(&finished.stdout, "played") >= 1000);
    assert!(names.map(|name| read(folder, name)) == files);
    assert_eq!((&log(folder)[..2], &log(folder)[2]["width"]), (&entries[..], &96.into()));
    let new_entry = &log(folder)[2];
    assert!(entries[0].as_object().unwrap().keys().all(|key| new_entry.get(key).is_some()));

    let load = format!("setoption name EvalFile value {}", text(&folder.join("n2.nnue")));
    for line in fs::read_to_string(released("f1c3bd3", "n2.nnue.txt")).unwrap().lines() {
        let (fen, positional) = line.split_once("; ").unwrap();
        assert_has(
            &pipe(&format!("{load}; position fen {fen}; eval")),
            &format!("\n{positional}\n"),
        );
    }
}

#[test]
fn a_folder_of_generations_py_goes_on_with_every_file_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let names = ["g1.vf", "g2.vf", "n1.nnue", "n2.nnue", "best.nnue", "results.json"];
    for name in names {
        fs::copy(fixture("generations").join(name), folder.join(name)).unwrap();
    }
    let entries = log(folder);
    assert_eq!(learn(folder, "--generations=3").stderr, "");
    assert_eq!((&log(folder)[..2], log(folder).len()), (&entries[..], 3));
    assert!(
        names[..5].iter().all(|name| read(folder, name) == read(&fixture("generations"), name))
    );
}

#[test]
fn a_promotion_outlives_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    learn(folder, "--generations=2");
    let promoted = read(folder, "n2.nnue");
    fs::write(folder.join("best.nnue"), &promoted).unwrap();
    fs::write(folder.join("results.json"), "damaged").unwrap();
    assert_has(&learn(folder, "--generations=2").stderr, "lacks generation 2");
    assert!(read(folder, "best.nnue") == promoted);
    assert_eq!(log(folder).iter().map(|entry| &entry["kept"]).collect::<Vec<_>>(), [false, true]);
}

#[test]
fn a_young_network_keeps_to_its_stage_however_wide_it_is_grown() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    learn(folder, "--generations=0");
    fs::write(folder.join("n1.nnue"), EMBEDDED).unwrap();
    fs::write(folder.join("results.json"), r#"[{"generation": 1, "kept": true}]"#).unwrap();
    assert_has(&learn(folder, "--generations=2").stdout, "learning from 1000 positions");
}

#[test]
fn a_width_below_that_of_the_network_is_said_to_be_ignored() {
    let folder = tempfile::tempdir().unwrap();
    let warnings = |width| run(&["learn", text(folder.path()), "--generations=0", width]).stderr;
    assert_has(&warnings("--width=64"), "ignoring --width");
    assert_eq!(warnings("--width=1024"), "");
}

#[test]
fn a_chance_model_from_too_few_games_or_from_branches_is_not_stored() {
    let folder = tempfile::tempdir().unwrap();
    let network = folder.path().join("my.nnue");
    fs::write(&network, EMBEDDED).unwrap();
    for (flag, cause) in [("--as-in-matches", "needs 100 games"), ("--seed=1", "won early")] {
        let games = folder.path().join(format!("games{flag}.vf"));
        run(&["selfplay", text(&games), "--nodes=1", "--positions=2000", "--threads=1", flag]);
        let refused = run(&["fit-wdl", text(&games), "--network", text(&network), "--write"]);
        assert_eq!(refused.status, 2);
        assert_has(&refused.stderr, cause);
        assert!(fs::read(&network).unwrap() == EMBEDDED);
    }
}

#[test]
fn games_are_adopted_and_damaged_files_are_named_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("friend")).unwrap();
    fs::copy(fixture("generations/g1.vf"), folder.join("friend/games.vf")).unwrap();
    fs::write(folder.join("7.pgn"), "f3 {-0.40/5} e5 {+0.50/7} g4 {-M2/6} Qh4# {+M1/3} 0-1")
        .unwrap();
    let notes = "my notes\n".repeat(9);
    let damaged = ["g1.vf", "bad.pgn.bz2", "bad.tar", "unread.pgn.GZ"];
    let needed = ["best.nnue", "n1.nnue", "checkpoint", "results.json"];
    damaged.iter().chain(&needed).for_each(|name| fs::write(folder.join(name), &notes).unwrap());

    let finished =
        run(&["learn", text(folder), "--from-scratch", "--positions=2000", "--match-games=2"]);
    let learned = log(folder)[0]["positions"].as_i64().unwrap();
    assert!(learned >= 2000);
    assert_eq!(learned - number(&finished.stdout, "played"), 1804);
    for name in damaged.iter().chain(&needed) {
        assert_has(&finished.stderr, &format!("skipping {}", text(&folder.join(name))));
        let kept = if needed.contains(name) { &format!("{name}.kept-1") } else { *name };
        assert_eq!(read(folder, kept), notes.as_bytes());
    }
}

#[test]
fn a_better_network_is_promoted_and_gets_a_fitted_chance_model() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    learn(folder, "--generations=0");
    // The deep games lie where the run puts them when its first file is damaged.
    fs::write(folder.join("d1.vf"), [0xff; 100]).unwrap();
    let deep = folder.join("d1-2.vf");
    run(&["selfplay", text(&deep), "--nodes=1", "--positions=5000", "--threads=1"]);
    assert_has(&learn(folder, "--generations=1").stdout, "fitted the chances");
    let fitted = run(&["fit-wdl", text(&deep)]).stdout;
    assert_has(&fitted, &format!("Midpoint: {} centipawns", log(folder)[0]["chance_model"][0]));

    fs::write(folder.join("n2.nnue"), EMBEDDED).unwrap();
    let output = run(&[
        "learn",
        text(folder),
        "--generations=2",
        "--match-games=12",
        "--seed=1",
        "--threads=1",
    ]);
    assert_has(&output.stdout, "Elo in 12 games; kept");
    let load = format!("setoption name EvalFile value {}; eval", text(&folder.join("best.nnue")));
    assert_eq!(field(&pipe(&load), "positional"), field(&pipe("eval"), "positional"));
}

#[test]
fn a_second_run_in_the_same_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let command = ["learn", text(folder.path()), "--threads=1"];
    let mut first = rokade(&command).stdout(Stdio::null()).spawn().unwrap();
    wait_until_written(&folder.path().join("best.nnue"));
    let second = run(&[&command[..], &["--generations=0"]].concat());
    first.kill().unwrap();
    first.wait().unwrap();
    assert_eq!(second.status, 2);
    assert_has(&second.stderr, "another run");
    learn(folder.path(), "--generations=0");
}

/// A limit on file size stands in for the full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_games_and_the_best_network() {
    use crate::support::{finish, rokade_after};

    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    learn(folder, "--generations=0");
    let best = read(folder, "best.nnue");
    let arguments = [&["learn", text(folder), "--generations=1"], &SMALL[..]].concat();
    let full = finish(&mut rokade_after("trap '' XFSZ; ulimit -f 64", &arguments), "");
    assert!(full.status == 1 && full.stderr.contains("cannot write"), "{full:?}");
    assert!(read(folder, "best.nnue") == best);
    assert!(!learn(folder, "--generations=1").stdout.contains("played"));
}
