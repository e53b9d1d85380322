//! `review --player`.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Finished, assert_has, finish, rokade};

/// Kåre allows the same mate twice, once with seconds left, and misses a queen.
const GAMES: [&str; 3] = [
    "[White \"Ola\"] [Black \"Kåre\"] [Date \"2026.02.01\"] [Opening \"Bishop's Opening: Early Queen\"] \
     [TimeControl \"600\"] 1. e4 e5 {[%clk 0:09:50]} 2. Bc4 Nc6 {[%clk 0:00:20]} 3. Qh5 Nf6 {[%clk 0:00:10]} \
     4. Qxf7# 1-0\n",
    "[White \"Per\"] [Black \"KÅRE\"] [Date \"2026.01.01\"] \
     [ECOUrl \"https://www.chess.com/openings/Bishops-Opening-2...Nc6\"] \
     1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n",
    "[White \"Kåre\"] [Black \"Ola\"] 1. e4 e5 2. Nf3 Qg5 3. d4 Qg6 4. Nxe5 Qxe4+ 5. Be2 d6 6. Nxf7 Kxf7 1/2-1/2\n",
];

fn review(flags: &[&str]) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), GAMES.concat()).unwrap();
    let copy = GAMES[0].replace("{[%clk 0:09:50]}", "{Again}");
    fs::write(folder.path().join("b.pgn"), copy + "[White \"Ola\"] [Black \"Per\"] 1. d4 *")
        .unwrap();
    let arguments = [&["review", "a.pgn", "b.pgn", "--nodes", "5000"], flags].concat();
    finish(rokade(&arguments).current_dir(&folder), "")
}

#[test]
fn the_summary_has_the_counts_of_its_games_and_each_game_once() {
    let output = review(&["--player", "kåre", "--json"]).stdout;
    let lines: Vec<Value> =
        output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (summary, games) = lines.split_last().unwrap();
    let summary = &summary["summary"];
    let figures = ["games", "copies", "won", "drawn", "lost", "moves"].map(|name| &summary[name]);
    assert_eq!(json!(figures), json!([3, 1, 0, 1, 2, 12]));

    let own = games
        .iter()
        .zip([1, 1, 0])
        .flat_map(|(game, first)| game["moves"].as_array().unwrap()[first..].iter().step_by(2));
    let blunders = own.filter(|each| each["judgement"] == "blunder").count();
    assert!(blunders >= 3 && summary["blunders"] == blunders);
    assert_eq!(summary["accuracy"]["white"], games[2]["accuracy"]["white"]);
    assert_eq!(
        json!([summary["repeated"][0]["san"], summary["repeated"][0]["count"]]),
        json!(["Nf6", 2])
    );
    assert_eq!(summary["missed"][0]["motif"], "hangingPiece");
    assert_eq!(
        summary["clock"],
        json!({ "moves": 2, "hurried_moves": 1, "blunders": 1, "hurried_blunders": 1 })
    );
}

#[test]
fn the_summary_is_all_that_is_printed() {
    let output = review(&["--player", "Kåre"]).stdout;
    for part in [
        "Kåre: 3 games (0 won, 1 drawn, 2 lost)",
        "As Black",
        "Bishop's Opening, as Black",
        "Bishops Opening, as Black",
        "1.e4 e5 2.Nf3 Qg5, as White",
        "a.pgn, game 3: 3.d4?? misses a free queen on g5.",
        "3...Nf6??  2 times",
        "1 of 1",
    ] {
        assert_has(&output, part);
    }
    assert!(output.lines().count() < 50, "{output}");
    assert_has(&review(&["--player", "Kåre", "--game", "2-"]).stdout, "KÅRE: 2 games");
}

#[test]
fn a_name_that_is_in_no_game_gets_the_names_that_are() {
    let finished = review(&["--player", "Kari"]);
    assert_has(
        &finished.stderr,
        "that were read has a player called 'Kari'. The names are: 'Ola', 'Kåre', 'Per', ",
    );
    assert_eq!((finished.status, finished.stdout.as_str()), (2, ""));
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_summary_so_far_and_leaves_only_whole_games() {
    use crate::support::Engine;
    let folder = tempfile::tempdir().unwrap();
    let long = format!("[White \"Kåre\"] {}*", "Nf3 Nf6 Ng1 Ng8 ".repeat(2000));
    for (games, written) in
        [(["[White \"Kåre\"] 1. e4 *", &long].concat(), true), (format!("1. e5 * {long}"), false)]
    {
        fs::write(folder.path().join("in.pgn"), games).unwrap();
        let arguments = ["review", "in.pgn", "--player=Kåre", "--json", "--output=out.pgn"];
        let mut review = Engine::spawn(
            crate::support::rokade_after("exec 2>&1", &arguments).current_dir(&folder),
        );
        review.until(if written { "{\"game\":1" } else { "rokade: game 1" });
        std::process::Command::new("kill")
            .args(["-INT", &review.child.id().to_string()])
            .status()
            .unwrap();
        let output = review.until("rokade: interrupted");
        assert_eq!((review.status(), output.contains("\"games\":1,")), (130, written));
        let file = fs::read_to_string(folder.path().join("out.pgn"));
        assert_eq!(file.ok().map(|text| text.matches("[Event").count()), written.then_some(1));
        fs::remove_file(folder.path().join("out.pgn")).ok();
    }
}
