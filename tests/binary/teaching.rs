//! The coach, hints, `rules`, and Norwegian.

use std::fs;

use crate::support::{assert_has, finish, rokade, run};

/// What `play` says, on one line.
fn play(flags: &[&str], input: &str) -> String {
    let output = finish(&mut rokade(&[&["play"], flags].concat()), input).stdout;
    output.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_coach_warns_of_a_hung_piece_or_a_missed_mate_however_the_game_stands() {
    let far_ahead = "e4 e5 Nf3 Qh4 Nxh4 Nf6 d4 Bb4+ c3 Nxe4 cxb4 Nxf2 Kxf2 exd4 Bc4 Nc6";
    assert_has(
        &play(&["--coach", "--moves", far_ahead], "Qd4\n"),
        "it loses a queen for a pawn after 9...Nxd4.",
    );
    for (fen, typed, warning) in [
        ("rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/4K3 w kq -", "Ne5", None),
        ("rnb1kbnr/pppppppp/8/8/7N/8/PPPPPPPP/4K3 w kq -", "Ng6", Some("the knight on g6")),
        ("n7/1R1b4/2pNpk2/8/2BP2r1/2P5/PP3PPP/R5K1 w - -", "Ne4+", Some("the knight on e4")),
        ("N2k1b1r/pp1bpppp/B6n/8/8/8/PPPP1PPP/R1BQK1NR b KQ -", "Bh3", Some("the bishop on h3")),
        (
            "r1b2rk1/pppp1ppp/2n5/2b3B1/2Bpq3/8/PPP2P1P/RN3Kn1 w - -",
            "Ba6",
            Some("the bishop on a6"),
        ),
        ("4k3/8/8/8/8/8/3Q4/RR2K3 w - -", "Qd8+", Some("the queen on d8")),
        ("6k1/5ppp/8/8/8/8/Q7/RR4K1 w - -", "Qa7", Some("misses a back-rank mate in one")),
        ("r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/3P1N2/PPP2PPP/RNBQK2R w KQkq -", "O-O", None),
        ("r5k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - -", "Qe8+", None),
    ] {
        let output = play(&["--coach", "--fen", fen], &format!("{typed}\n"));
        assert_eq!(output.contains("Coach: "), warning.is_some(), "{output}");
        assert_has(&output, warning.unwrap_or_default());
    }
}

#[test]
fn a_hint_says_why() {
    for (fen, why) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Try Ra8# (rook a1 to a8). It gives mate."),
        (
            "r3k3/7p/8/3N4/8/8/6PP/6K1 w - -",
            "It wins material by a fork: a knight on c7 attacks both",
        ),
        (
            "rnb1kbnr/pppp1ppp/8/4p1q1/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -",
            "It takes a free queen on g5.",
        ),
        (
            "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq -",
            "It stops a threat of mate.",
        ),
    ] {
        assert_has(&play(&["--fen", fen], "hint\n"), why);
    }
}

#[test]
fn why_gives_the_idea_or_the_threat_of_the_last_move() {
    for (moves, why) in [
        ("e4 e5 Bc4 Nc6 Qh5", "Rokade played Qh5. It threatens mate in one (Qxf7#)."),
        ("Nf3", "It brings a knight into play."),
        ("e4 d5 exd5 Qxd5", "It takes back, and removes the pawn on d5."),
        ("e4 e5 Nf3 Qg5", "But it is a blunder"),
    ] {
        assert_has(&play(&["--moves", moves], "why\n"), why);
    }
    assert_has(&play(&[], "why\n"), "Rokade has not moved yet.");
}

#[test]
fn a_draw_is_accepted_only_if_rokade_has_nothing_to_play_for() {
    assert_has(&play(&[], "draw\n"), "at least 20 moves");
    assert_has(&play(&["--fen", "r3k3/pp6/8/8/8/8/PP6/4K3 w - -"], "draw\n"), "it stands better");
    assert_has(&play(&["--fen", "4k3/pp6/8/8/8/8/PP6/4K3 w - -"], "draw\n"), "Draw by agreement.");
}

#[test]
fn a_game_without_a_file_is_not_lost_and_is_resumed_with_its_coach_and_letters() {
    assert_has(&play(&[], "e4\nflip\nquit\n"), "h g f e d c b a");
    assert_has(&play(&[], "e4\nsave\nquit\n"), "[Result \"*\"] 1. e4 ");

    let folder = tempfile::tempdir().unwrap();
    let play = |flags: &[&str], input| finish(rokade(flags).current_dir(&folder), input).stdout;
    fs::write(folder.path().join("old.pgn"), "Mine").unwrap();
    let first = play(
        &["play", "--coach", "--notation", "norwegian"],
        "e4\nsave old.pgn\nsave My Game.pgn\n",
    );
    assert_has(&first, "it exists already");
    assert_eq!(fs::read_to_string(folder.path().join("old.pgn")).unwrap(), "Mine");
    let second = play(&["play", "--resume", "My Game.pgn"], "moves g1\ncoach off\n");
    assert!(second.contains("The coach is on") && second.contains("Sf3"), "{second}");
    assert!(!play(&["play", "--resume", "My Game.pgn"], "").contains("coach"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_a_game_that_is_not_saved() {
    let mut game = crate::support::Engine::spawn(&mut rokade(&["play", "--moves", "e4 e5"]));
    game.until("Material");
    let pid = game.child.id().to_string();
    std::process::Command::new("kill").args(["-INT", &pid]).status().unwrap();
    game.until("1. e4 e5 *");
    assert_eq!(game.status(), 130);
}

#[test]
fn every_topic_has_a_diagram_from_the_move_generator() {
    for language in ["en", "nb"] {
        let contents = run(&["rules", "--language", language]).stdout;
        let topics: Vec<_> =
            contents.lines().filter_map(|it| it.strip_prefix("  ")?.split(' ').next()).collect();
        let marks = topics.iter().map(|topic| {
            let lesson = run(&["rules", topic, "--language", language]).stdout;
            assert_has(&lesson, "a  b  c");
            let ranks = lesson
                .lines()
                .filter(|line| line.len() == 26 && line.starts_with(char::is_numeric));
            ranks.map(|rank| rank.matches(['*', '(']).count()).sum::<usize>()
        });
        assert_eq!(marks.collect::<Vec<_>>(), [0, 5, 11, 10, 24, 8, 3, 6, 0, 0, 2, 1, 1, 2]);
    }
    assert_has(&run(&["rules", "Rook"]).stdout.replace('\n', " "), "worth about 5 pawns");
    assert_has(&run(&["rules", "castling"]).stdout, "\n6. The square that the king lands on");
    assert_has(&run(&["rules", "poker"]).stderr, "the topics are setup, king, ");
}

#[test]
fn a_refused_move_names_the_topic_to_read() {
    let output = play(&[], "O-O\nrules en passant\n");
    assert_has(&output, "For the rule, type 'rules castling'.");
    assert_has(&output, "French for \"in passing\"");
}

#[test]
fn play_speaks_and_understands_norwegian() {
    let output = play(
        &["--language", "nb"],
        "Ta3\ntisp\ntips\nSf3\nangre\nremis\ntrener på\nregler tårn\ngi opp\n",
    );
    for part in [
        "Du spiller hvit mot Rokade",
        "1 T S L D K L S T",
        "tårnet på a1 kan ikke nå a3: bonden på a2 står i veien. Skriv «regler tårn»",
        "Mente du «tips»?",
        "Prøv ",
        "Rokade avslår remis",
        "Treneren er på",
        "Brikken er verdt omtrent 5 bønder.",
        "Svart vinner fordi motstanderen gir opp.",
    ] {
        assert_has(&output, part);
    }
}

#[test]
fn positions_and_suggested_commands_keep_to_the_language() {
    let explain = |fen, typed| run(&["explain", "--language=nb", "--fen", fen, typed]);
    assert_has(&explain("tull", "e4").stderr, "en FEN har 4 til 6 deler");
    assert_has(&explain("8/8/8/8/8/8/8/4K3 w - -", "e4").stderr, "svart har ingen konge");
    let refused = explain("4k3/8/8/8/8/8/8/4K1N1 w K -", "hesten til g3");
    assert_has(&refused.stderr, "ser bort fra retten til å rokere");
    assert_has(&refused.stdout, "rokade rules springer --language nb\n");
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_is_the_systems_but_never_that_of_uci_or_json() {
    let in_norway = |arguments: &[&str], input| {
        finish(rokade(arguments).env_remove("LANGUAGE").env("LC_ALL", "nb_NO.UTF-8"), input).stdout
    };
    assert_eq!(in_norway(&["explain", "Nf3"], ""), "Sf3 (g1f3) er lovlig\n");
    assert_eq!(in_norway(&["explain", "Nf3", "--language=en"], ""), "Nf3 (g1f3) is legal\n");
    assert_has(&in_norway(&["analyse", "--depth=2"], ""), "Beste trekk: ");
    assert_has(&in_norway(&[], "position startpos moves e2e5\n"), "'e2e5' is illegal");
    assert_has(
        &in_norway(&["analyse", "--moves=f3 e5 g4 Qh4", "--json"], ""),
        "Black wins by checkmate",
    );
    let review = in_norway(&["review", "-", "--nodes=999", "--json"], "1. f3 e5 2. g4 Qh4#");
    assert!(review.contains("\"allows mate in one\"") && review.contains("Qh4#"), "{review}");
}
