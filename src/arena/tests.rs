use super::{Adjudication, Answer, MatchScore, OnePly, Player, Termination, play, random_ending};
use crate::{
    chess::{Colour, Game, Outcome, START_FEN, tests::game},
    eval::EvalConfig,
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
) -> (Result<Termination, &'static str>, usize) {
    let mut game = game(START_FEN, "");
    let [mut white, mut black] = words.map(|words| Script(words.split(' ').collect()));
    let played = play(&mut game, &mut (&mut white, &mut black), adjudication);
    (played.map(|played| played.termination), game.moves().len())
}

#[test]
fn players_move_take_back_resign_quit_and_fail() {
    let winner = Colour::Black;
    for (words, ending, plies) in [
        (
            ["e2e4 undo f2f3 g2g4", "a7a6 e7e5 d8h4"],
            Ok(Termination::ByRule(Outcome::Checkmate { winner })),
            4,
        ),
        (["e2e4 resign", "e7e5"], Ok(Termination::Resignation { winner }), 2),
        (["e2e4", "quit"], Ok(Termination::Unfinished), 1),
        (["e2e4", "e7e5"], Err("no more words"), 2),
    ] {
        assert_eq!(ending_and_plies(words, Adjudication::Never), (ending, plies));
    }
}

#[test]
fn a_win_is_adjudicated_only_if_allowed_and_both_sides_see_it() {
    let white = "e2e4:800 d2d4:800 quit";
    let won = Termination::Adjudicated { winner: Some(Colour::White) };
    for (black, adjudication, ending) in [
        ("a7a6:-800 b7b6:-800", Adjudication::WinsAndDraws, won),
        ("a7a6:-800 b7b6:-799", Adjudication::WinsAndDraws, Termination::Unfinished),
        ("a7a6:-400 b7b6:-400", Adjudication::CutOff, Termination::CutOff),
        ("a7a6:-400 b7b6:-399", Adjudication::CutOff, Termination::Unfinished),
        ("a7a6:-800 b7b6:-800", Adjudication::Draws, Termination::Unfinished),
    ] {
        assert_eq!(ending_and_plies([white, black], adjudication), (Ok(ending), 4));
    }
}

#[test]
fn a_match_score_gives_elo_with_an_error_bar() {
    let tally = |counts: [usize; 5]| {
        let mut tally = MatchScore::default();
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

fn one_ply_answer(game: &Game) -> (String, Score) {
    let mut player = OnePly::new(&EvalConfig::with_network(None));
    let Ok(Answer::Scored(chess_move, score)) = player.answer(game) else { panic!("no score") };
    (format!("{}{}", chess_move.from(), chess_move.to()), score)
}

#[test]
fn the_cheapest_player_sees_mates_exchanges_and_draws() {
    for (fen, moves, best, score) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "", "a1a8", Score::mate_at(1)),
        // The rook is defended, and the knight is not.
        ("7k/2p4p/3r4/8/n7/8/8/3Q3K w - -", "", "d1a4", Score(200)),
        (
            "7k/8/8/8/8/8/q7/6K1 w - -",
            "g1h1 a2b2 h1g1 b2a2 g1h1 a2b2 h1g1 b2a2 g1h1 a2b2",
            "h1g1",
            Score::DRAW,
        ),
    ] {
        assert_eq!(one_ply_answer(&game(fen, moves)), (best.to_owned(), score), "{fen}");
    }
    // Taking the last piece would be stalemate.
    assert_ne!(one_ply_answer(&game("k7/2n5/8/8/8/8/2Q5/7K w - -", "")).0, "c2c7");
}

#[test]
fn a_long_branch_is_cut_off_only_after_progress() {
    let scores = [0; 40];
    let [after_pawn_move, after_shuffle] = ["e2e4", "g1f3"]
        .map(|moves| Adjudication::CutOff.is_cut_off(&scores, game(START_FEN, moves).board()));
    assert!(after_pawn_move && !after_shuffle);
}

#[test]
fn other_trainers_do_not_take_a_scattered_ending_for_an_opening() {
    let ending = random_ending(&mut fastrand::Rng::with_seed(1));
    let filter = viriformat::dataformat::Filter::default();
    assert!(2 * (ending.move_number() - 1) >= filter.min_ply);
}
