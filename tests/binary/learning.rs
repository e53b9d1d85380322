//! `selfplay` and `train`.

use std::{fs, path::Path};

use crate::support::{Finished, assert_has, field, pipe, run, text};

fn selfplay(path: &Path, extra: &[&str]) -> Finished {
    run(&[&["selfplay", text(path), "--nodes", "20"], extra].concat())
}

#[test]
fn selfplay_is_seeded_on_any_number_of_threads_and_resumes_without_repeating_itself() {
    let folder = tempfile::tempdir().unwrap();
    let play = |name: &str, seed, positions| {
        let path = folder.path().join(name);
        assert_eq!(
            selfplay(&path, &["--threads", "1", "--seed", seed, "--positions", positions]).status,
            0
        );
        fs::read(path).unwrap()
    };
    let first = play("a", "1", "300");
    assert_eq!(first, play("b", "1", "300"));
    assert_ne!(first, play("c", "2", "300"));
    assert_eq!(first, play("a", "1", "300"));
    let [one, three] = ["1", "3"].map(|threads| {
        let path = folder.path().join(threads);
        run(&["selfplay", text(&path), "--nodes=1", "--positions=25000", "--threads", threads]);
        fs::read(path).unwrap()
    });
    assert!(one.len() > 100_000 && one == three);
    let resumed = play("a", "1", "1200");
    assert!(resumed.starts_with(&first));
    assert_ne!(resumed[first.len()..][..32], first[..32]);
}

#[test]
fn a_network_trained_from_bare_material_loads_in_the_engine() {
    let folder = tempfile::tempdir().unwrap();
    let [games, network] = ["games.vf", "new.nnue"].map(|name| folder.path().join(name));
    assert_has(
        &selfplay(&games, &["--material-only", "--positions", "2000"]).stdout,
        "positions/s",
    );
    let train = |extra: &[&str]| {
        run(&[&["train", text(&games), "--epochs", "2", "--output"], extra].concat())
    };
    assert_has(&train(&[text(&network), "--width", "96"]).stdout, "epoch 2: loss ");

    // Two networks may well agree on a level position, but only a mature one knows this pawn's worth.
    let eval = "position fen 6k1/pP3ppp/8/8/8/8/r4PPP/1R4K1 w - -; eval";
    let output = pipe(&format!("setoption name EvalFile value {}; {eval}", text(&network)));
    assert!(!output.contains("info string"));
    assert_ne!(field(&output, "positional"), field(&pipe(eval), "positional"));

    let inputs = |extra: &[&str]| {
        train(&[&[text(&network), "--start", text(&network)], extra].concat());
        u32::from_le_bytes(*fs::read(&network).unwrap()[24..].first_chunk().unwrap())
    };
    assert_eq!([inputs(&[]), inputs(&["--attack-inputs"]), inputs(&[])], [768, 9688, 9688]);

    assert_has(&train(&[text(&games)]).stderr, "will not overwrite");
    let misplaced = train(&[&format!("{}/missing/", text(folder.path()))]);
    assert!(misplaced.stdout.is_empty() && misplaced.stderr.contains("a folder"), "{misplaced:?}");
    assert_has(&train(&[text(&network), "--width", "33"]).stderr, "multiple of 32");
    let narrowed = |width| train(&[text(&network), "--start", text(&network), "--width", width]);
    assert_has(&narrowed("64").stderr, "as wide");
    assert_has(&narrowed("32").stderr, "attack inputs need 64");
}

#[test]
fn train_counts_copies_once_loses_no_network_and_refuses_to_learn_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [games, copy, network, kept] =
        ["a.vf", "b.vf", "my.nnue", "my.nnue.kept-1"].map(|name| folder.path().join(name));
    selfplay(&games, &["--positions=500"]);
    selfplay(&copy, &["--positions=300"]);
    let train = |extra: &[&str]| {
        run(&[
            &["train", text(&games), "--epochs=1", "--width=32", "--output", text(&network)],
            extra,
        ]
        .concat())
    };
    let alone = train(&[]).stdout;
    let first_network = fs::read(&network).unwrap();

    let with_copy = train(&[text(&copy), "--seed=1"]).stdout;
    assert_has(&with_copy, &format!("{}: leaving out ", text(&copy)));
    assert_has(&with_copy, &format!("\n{}\n", alone.lines().next().unwrap()));
    assert!(
        fs::read(&kept).unwrap() == first_network && fs::read(&network).unwrap() != first_network
    );

    for flag in ["--outlier=0", "--rate=0"] {
        assert_has(&train(&[flag]).stderr, "above 0");
    }
}

/// A limit on file size stands in for the full disk.
#[cfg(unix)]
#[test]
fn a_full_disk_costs_only_the_game_in_progress_and_never_the_old_network() {
    let folder = tempfile::tempdir().unwrap();
    let [games, network] = ["games.vf", "new.nnue"].map(|name| folder.path().join(name));
    let cramped = |arguments: &[&str]| {
        crate::support::finish(
            &mut crate::support::rokade_after("trap '' XFSZ; ulimit -f 16", arguments),
            "",
        )
    };
    let full = cramped(&["selfplay", text(&games), "--nodes", "20"]);
    assert_eq!(full.status, 1);
    assert_has(&full.stderr, "cannot write");

    let train =
        ["train", text(&games), "--epochs", "1", "--width", "32", "--output", text(&network)];
    let trained = run(&train);
    assert!(trained.status == 0 && !trained.stdout.contains("unfinished"), "{trained:?}");
    let old = fs::read(&network).unwrap();
    assert_eq!(cramped(&[&train[..], &["--seed", "5"]].concat()).status, 1);
    assert_eq!((fs::read(&network).unwrap(), fs::read_dir(&folder).unwrap().count()), (old, 2));
}

#[cfg(target_os = "linux")]
#[test]
fn too_many_threads_for_the_memory_are_named_as_the_cause() {
    use crate::support::{finish, rokade_after};

    let folder = tempfile::tempdir().unwrap();
    let [games, network] = ["games.vf", "new.nnue"].map(|name| folder.path().join(name));
    assert_eq!(selfplay(&games, &["--positions", "500"]).status, 0);
    let train = ["train", text(&games), "--width", "2048", "--output", text(&network)];
    for command in [&["selfplay", text(&games)][..], &train] {
        let arguments = [command, &["--threads", "64"]].concat();
        let cramped = finish(&mut rokade_after("ulimit -v 300000", &arguments), "");
        assert_eq!(cramped.status, 1);
        assert_has(&cramped.stderr, "try fewer --threads");
    }
}
