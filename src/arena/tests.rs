use super::{Adjudication, Answer, Ending, Player, Tally, play};
use crate::{
    chess::{Colour, Game, Outcome, START_FEN, tests::game},
    search::Score,
};

/// Says its words in turn, and fails when it has none left.
struct Script(Vec<&'static str>);

impl Player for Script {
    type Error = &'static str;

    fn answer(&mut self, game: &Game) -> Result<Answer, Self::Error> {
        let word = (!self.0.is_empty()).then(|| self.0.remove(0)).ok_or("no more words")?;
        let named = |name| {
            let legal = game.board().legal_moves();
            *legal.iter().find(|each| format!("{}{}", each.from(), each.to()) == name).unwrap()
        };
        Ok(match (word, word.split_once(':')) {
            ("undo", _) => Answer::TakeBack(2),
            ("resign", _) => Answer::Resign,
            ("quit", _) => Answer::Quit,
            (_, Some((name, score))) => Answer::Scored(named(name), Score(score.parse().unwrap())),
            (name, None) => Answer::Move(named(name)),
        })
    }
}

fn ending_and_plies(
    words: [&'static str; 2],
    adjudication: Adjudication,
) -> (Result<Ending, &'static str>, usize) {
    let mut game = game(START_FEN, "");
    let [mut white, mut black] = words.map(|words| Script(words.split(' ').collect()));
    let played = play(&mut game, &mut (&mut white, &mut black), adjudication);
    (played.map(|played| played.ending), game.moves().len())
}

#[test]
fn players_move_take_back_resign_quit_and_fail() {
    let winner = Colour::Black;
    for (words, ending, plies) in [
        (
            ["e2e4 undo f2f3 g2g4", "a7a6 e7e5 d8h4"],
            Ok(Ending::ByRule(Outcome::Checkmate { winner })),
            4,
        ),
        (["e2e4 resign", "e7e5"], Ok(Ending::Resignation { winner }), 2),
        (["e2e4", "quit"], Ok(Ending::Unfinished), 1),
        (["e2e4", "e7e5"], Err("no more words"), 2),
    ] {
        assert_eq!(ending_and_plies(words, Adjudication::Never), (ending, plies));
    }
}

#[test]
fn a_win_is_adjudicated_only_if_allowed_and_both_sides_see_it() {
    let white = "e2e4:800 d2d4:800 quit";
    let won = Ending::Adjudicated { winner: Some(Colour::White) };
    for (black, adjudication, ending) in [
        ("a7a6:-800 b7b6:-800", Adjudication::WinsAndDraws, won),
        ("a7a6:-800 b7b6:-799", Adjudication::WinsAndDraws, Ending::Unfinished),
        ("a7a6:-350 b7b6:-350", Adjudication::EarlyWinsAndDraws, won),
        ("a7a6:-350 b7b6:-349", Adjudication::EarlyWinsAndDraws, Ending::Unfinished),
        ("a7a6:-800 b7b6:-800", Adjudication::Draws, Ending::Unfinished),
    ] {
        assert_eq!(ending_and_plies([white, black], adjudication), (Ok(ending), 4));
    }
}

#[test]
fn a_tally_gives_elo_with_an_error_bar() {
    let tally = |counts: [usize; 5]| {
        let mut tally = Tally::default();
        for (half_points, count) in counts.into_iter().enumerate() {
            (0..count).for_each(|_| tally.add_pair(half_points));
        }
        tally
    };
    // A share of 0.575, and a pair's variance of 0.075625.
    assert_eq!(tally([50, 200, 300, 300, 150]).to_string(), "+52 +/- 12 Elo in 2000 games");
    let one_pair = tally([0, 0, 0, 0, 1]);
    assert!(one_pair.elo() > 0.0 && one_pair.lead() < 1.0);
    assert!(tally([0, 0, 0, 0, 6]).lead() > 1.0);
}
