//! Random starting positions, which keep self-play games from repeating each other.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{
    chess::{Board, Colour, Game, Move, Piece, Role, Setup},
    search::{Limits, Request, Searcher},
};

const RANDOM_PLIES: RangeInclusive<usize> = 8..=9;
/// An opening is dropped if a search of so many nodes finds one side so many centipawns ahead.
const CHECK_NODES: u64 = 300;
const MAX_LEAD: i32 = 300;
/// One branch in this many starts after two random plies, and the others after one.
const TWO_PLY_BRANCH_INTERVAL: u32 = 2;
/// A scattered ending is given this move number, since other trainers skip a game's first plies.
const ENDING_MOVE_NUMBER: u32 = 50;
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
        let Some(game) = wander(start, random) else { continue };
        fallback = Some(*game.board());
        if lead(&game, searcher) <= MAX_LEAD {
            break;
        }
    }
    fallback
}

/// Up to `count` unfinished positions a random ply or two from `board`, each after another first
/// move. No such move simply gives material away.
pub fn random_branches(board: &Board, count: usize, random: &mut Rng) -> Vec<Board> {
    let safe_moves = |board: &Board| -> Vec<Move> {
        board.legal_moves().iter().copied().filter(|&each| board.see(each, 0)).collect()
    };
    let mut first_moves = safe_moves(board);
    random.shuffle(&mut first_moves);
    let branch = |first: Move| {
        let mut start = board.after(first);
        if random.u32(..TWO_PLY_BRANCH_INTERVAL) == 0 {
            start.play(random.choice(safe_moves(&start))?);
        }
        Game::new(&start).outcome().is_none().then_some(start)
    };
    first_moves.into_iter().filter_map(branch).take(count).collect()
}

/// The centipawns by which either side is ahead.
fn lead(game: &Game, searcher: &mut Searcher) -> i32 {
    let limits = Limits::default().with_soft_nodes(CHECK_NODES);
    searcher.best_line(&Request::new(game, limits)).score.0.abs()
}

fn wander(mut board: Board, random: &mut Rng) -> Option<Game> {
    for _ in 0..random.usize(RANDOM_PLIES) {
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
        setup.move_number = ENDING_MOVE_NUMBER;
        if let Ok(board) = setup.validate()
            && Game::new(&board).outcome().is_none()
        {
            return board;
        }
    }
}
