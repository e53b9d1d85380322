use super::{Skill, habits};
use crate::{
    chess::{Colour, Game, Move, START_FEN, tests::game},
    eval::{Evaluation, Network},
    search::{Limits, Request, Searcher},
};

const SEEDS: u64 = 40;

fn searcher() -> Searcher {
    Searcher::new(1, Evaluation::with_network(Some(Network::embedded()))).unwrap()
}

fn choose(searcher: &mut Searcher, game: &Game, elo: u32, seed: u64) -> Move {
    let skill = Skill::new(elo, game.board(), fastrand::Rng::with_seed(seed).u64(..));
    let limits = Limits::default().with_soft_nodes(skill.soft_nodes);
    searcher.best_line(&Request { skill: Some(skill), ..Request::new(game, limits) }).moves[0]
}

/// The per cent of seeds with which a level chooses one of these moves.
fn share(game: &Game, elo: u32, wanted: &[&str]) -> u64 {
    let mut searcher = searcher();
    let chosen = (0..SEEDS).map(|seed| game.board().san(choose(&mut searcher, game, elo, seed)));
    100 * chosen.filter(|san| wanted.contains(&san.as_str())).count() as u64 / SEEDS
}

#[test]
fn weak_levels_open_as_people_do_and_not_always_alike() {
    let start = game(START_FEN, "");
    for elo in [800, 1200] {
        assert!(share(&start, elo, &["e4", "d4", "c4", "Nf3"]) >= 80, "{elo}");
        assert!(share(&start, elo, &["e4"]) < 90 && share(&start, elo, &["d4"]) < 90, "{elo}");
    }
}

#[test]
fn weak_levels_castle_in_most_games() {
    let mut searcher = searcher();
    for elo in [800, 1200] {
        let mut castlings = 0;
        for seed in 0..SEEDS {
            let mut played = game(START_FEN, "");
            for ply in 0..40 {
                if played.outcome().is_none() {
                    played.play(choose(&mut searcher, &played, elo, 100 * seed + ply));
                }
            }
            castlings += played.moves().iter().filter(|each| each.is_castling()).count() as u64;
        }
        assert!(100 * castlings / (2 * SEEDS) >= 60, "{elo}: {castlings}");
    }
}

#[test]
fn the_weakest_level_takes_a_free_piece_before_it_castles() {
    let hanging_bishop = game(START_FEN, "e2e4 e7e5 g1f3 g8f6 f1c4 b8c6 d2d3 f8a3");
    assert!(share(&hanging_bishop, 500, &["Nxa3", "bxa3"]) >= 80);
}

#[test]
fn castling_is_a_habit_and_walking_the_king_to_the_same_square_is_not() {
    let worth = |fen: &str| habits::worth(game(fen, "").board(), Colour::White);
    let [castled, at_home, walked, wandering] =
        ["8/5RK1 w -", "8/4K2R w K", "8/6KR w -", "4K3/7R w -"]
            .map(|rest| worth(&format!("4k3/8/8/8/8/8/{rest} -")));
    assert!(castled > at_home && at_home > walked && walked > wandering);
}
