//! Random starting positions, which keep self-play games from repeating each other.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{
    chess::{Board, Colour, Game, Piece, Role, Setup},
    search::{Limits, Request, Searcher},
};

const RANDOM_PLIES: RangeInclusive<usize> = 8..=9;
/// An opening is dropped if a search of so many nodes finds one side so many centipawns ahead.
const CHECK_NODES: u64 = 300;
const MAX_LEAD: i32 = 300;
/// The same for a fork, which is one or two random plies from a position of a game. Forks are
/// many and their games short, so one iteration must do.
const FORK_PLIES: RangeInclusive<usize> = 1..=2;
const FORK_CHECK_NODES: u64 = 1;
const MAX_FORK_LEAD: i32 = 200;
const FORK_ATTEMPTS: usize = 8;
/// With a network that calls everything won, the search for a fair opening must still end.
const MAX_ATTEMPTS: usize = 100;

/// What a few random moves are played from.
#[derive(Clone, Copy)]
pub enum OpeningKind<'a> {
    From(&'a Board),
    /// A random array for each side.
    Chess960,
}

/// An unfinished position after a few random moves, in which neither side is far ahead.
pub fn random_opening(
    kind: OpeningKind,
    random: &mut Rng,
    searcher: &mut Searcher,
) -> Option<Board> {
    let mut fallback = None;
    for _ in 0..MAX_ATTEMPTS {
        let start = match kind {
            OpeningKind::From(board) => *board,
            OpeningKind::Chess960 => {
                Board::chess960([(); 2].map(|()| random.usize(..Board::CHESS960_ARRAYS)))
            }
        };
        let Some(game) = wander(start, RANDOM_PLIES, random) else { continue };
        fallback = Some(*game.board());
        if lead(&game, CHECK_NODES, searcher) <= MAX_LEAD {
            break;
        }
    }
    fallback
}

/// A nearly level position a random move or two from `board`, if one is soon found.
pub fn random_fork(board: &Board, random: &mut Rng, searcher: &mut Searcher) -> Option<Board> {
    let mut games = (0..FORK_ATTEMPTS).filter_map(|_| wander(*board, FORK_PLIES, random));
    let level = games.find(|game| lead(game, FORK_CHECK_NODES, searcher) <= MAX_FORK_LEAD);
    level.map(|game| *game.board())
}

/// The centipawns by which either side is ahead.
fn lead(game: &Game, nodes: u64, searcher: &mut Searcher) -> i32 {
    let limits = Limits::default().with_soft_nodes(nodes);
    searcher.best_line(&Request::new(game, limits)).score.0.abs()
}

fn wander(mut board: Board, plies: RangeInclusive<usize>, random: &mut Rng) -> Option<Game> {
    for _ in 0..random.usize(plies) {
        board.play(*random.choice(board.legal_moves().iter())?);
    }
    Some(Game::new(&board)).filter(|game| game.outcome().is_none())
}

/// Two kings and a few pieces, scattered. Games from here teach what adjudicated ones never
/// reach: how to finish, and which endings cannot be won.
pub fn random_ending(random: &mut Rng) -> Board {
    loop {
        let mut setup = Setup::empty();
        let stronger = Colour::ALL[random.usize(..2)];
        let extra_count = random.usize(1..=3);
        for (colour, count) in [(stronger, extra_count), (!stronger, random.usize(..=extra_count))]
        {
            setup.pieces[random.usize(..64)] = Some(Piece::new(colour, Role::King));
            for _ in 0..count {
                let role = Role::ALL[random.usize(..Role::King.index())];
                setup.pieces[random.usize(..64)] = Some(Piece::new(colour, role));
            }
        }
        setup.turn = Colour::ALL[random.usize(..2)];
        if let Ok(board) = setup.validate()
            && Game::new(&board).outcome().is_none()
        {
            return board;
        }
    }
}
