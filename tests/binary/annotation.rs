//! `review --output`.

use std::fs;

use crate::support::{Finished, assert_has, finish, released, rokade, text};

const MATED: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n";

fn annotate(pgn: &str, flags: &[&str]) -> (Finished, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.pgn");
    let arguments = [&["review", "-", "--nodes", "3000", "--output", text(&path)], flags].concat();
    (finish(&mut rokade(&arguments), pgn), fs::read_to_string(&path).unwrap_or_default())
}

/// On one line, and with any version as 1.2.3.
fn annotated(pgn: &str) -> String {
    annotate(pgn, &[]).1.replace('\n', " ").replace(env!("CARGO_PKG_VERSION"), "1.2.3")
}

#[test]
fn a_move_has_one_comment_and_one_verdict() {
    let written = annotated(&MATED.replace("e4", "e4 {My note} ; and more\n"));
    assert_has(&written, "1. e4 {My note and more [%eval ");
    assert_has(
        &written,
        "Nf6 $4 {[%eval #1] [Rokade 1.2.3 ??: A blunder: it allows mate in one (4.Qxf7#).",
    );
    assert!(!written.contains("} {"), "{written}");

    let theirs = annotated(&MATED.replace("Nf6", "Nf6? {[%eval 9.99]} (3... a6)"));
    assert_has(&theirs, "Nf6 $2 {[%eval 9.99] [Rokade 1.2.3: A blunder: ");
    assert_has(&theirs, "} (3... a6) (3... ");
    assert!(annotated(&theirs) == theirs && !theirs.contains("Evaluator"));
}

#[test]
fn an_earlier_review_is_replaced_and_the_users_words_are_kept() {
    let (fresh, norwegian) = (annotated(MATED), annotate(MATED, &["--language", "nb"]).1);
    assert_has(&norwegian, "En tabbe: trekket tillater matt i ett trekk (4.Dxf7#).");
    assert_has(&norwegian, "4. Qxf7#");
    assert_eq!(annotated(&norwegian.replace("[%eval #1]", "[%eval 0.00]")), fresh);
    let stale = fresh.replace("1. e4 {", "1. e4 $2 {Mine [Rokade 1.2.3 ?: A mistake.] too ");
    assert_has(&annotated(&stale), "1. e4 {Mine too [%eval ");

    let added_to = fresh.replace("{[Rokade 1.2.3]}", "$1 {[Rokade 1.2.3]}");
    assert_eq!(annotated(&added_to).matches(" $1 {[Rokade 1.2.3]}").count(), 1);
    assert_has(
        &annotated("1. e4 {[Rokade: Kort eller lang.]}"),
        "{[Rokade: Kort eller lang.] [%eval",
    );
    assert_has(&annotated(&MATED.replace("Nf6", "Nf6!")), "Nf6 $1 {");
}

#[test]
fn a_review_that_a_release_wrote_is_replaced_too() {
    let written = annotated(&fs::read_to_string(released("f1c3bd3", "review.pgn")).unwrap());
    assert_has(&written, "Nf6 $2 {Oops [%eval #1] [Rokade 1.2.3: A blunder: ");
    assert!(!written.contains("This is") && written.matches("(3... ").count() == 1, "{written}");
}

#[test]
fn comments_stay_where_they_were() {
    let written =
        annotated("[Round \"1\"] 1. e4 (1. d4) {After} e5 * {End}\n\n{Before}\n[Round \"2\"] *");
    assert_has(&written, "(1. d4) {After} 1... e5 ");
    assert_has(&written, "* {End}  ;Before [Event ");
}

#[test]
fn two_results_become_one_and_are_named() {
    let (finished, written) = annotate("[Result \"0-1\"] 1. e4 1-0", &[]);
    assert_has(&finished.stderr, "game 1: it has two results, 1-0 and 0-1; using 1-0");
    assert!(written.contains("[Result \"1-0\"]") && written.ends_with("1-0\n\n"), "{written}");
    let mated = annotate("[Result \"0-1\"] 1. f3 e5 2. g4 Qh4# 1-0", &[]).0;
    assert_has(&mated.stderr, "using 0-1");
}

#[test]
fn a_game_that_may_be_truncated_does_not_pass_for_whole() {
    let (finished, written) = annotate("[Result \"1-0\"] 1. e4 e5 2. Nf3", &[]);
    assert_has(&finished.stderr, "game 1: its moves stop without a result");
    assert_has(&written, "so some may be missing.}");
}

#[test]
fn a_bad_variation_is_named_and_kept_as_a_comment() {
    let (finished, written) =
        annotate("1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 (5... Bxd1)", &[]);
    assert_has(&finished.stderr, "game 1, line 1: a variation is kept only as a comment: ");
    assert_has(&written, "{(5... Bxd1) ");
    assert_eq!(finished.status, 0);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_whole_games_or_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let whole = annotate(MATED, &[]).1;
    for blocks in [0, 2] {
        let (prelude, name) =
            (format!("trap '' XFSZ; ulimit -f {blocks}"), format!("{blocks}.pgn"));
        let arguments = ["review", "-", "--nodes", "3000", "--output", &name];
        let mut command = crate::support::rokade_after(&prelude, &arguments);
        assert_eq!(finish(command.current_dir(&folder), MATED.repeat(9)).status, 1);
    }
    let written = fs::read_to_string(folder.path().join("2.pgn")).unwrap();
    assert_eq!(written, whole.repeat((written.len() / whole.len()).max(1)));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
