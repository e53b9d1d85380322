//! What a line changes for the worse on the board: the king's safety, a passed pawn, a piece shut in.

use super::{
    playout::{Playout, can_win_on, takings},
    weakness::{Difference, Weakness},
};
use crate::chess::{Board, Colour, LAST_RANK, PAWN_START_RANK, Piece, Role, Square};

/// The lines are compared once they have settled after so many plies. A weakness must have come by
/// the next number.
pub const HORIZON: usize = 5;
const MAX_PLIES: usize = 6;
/// Rough centipawns, which only say which of several changes is the main one.
const PASSED_PAWN_BY_RANK: [i32; 7] = [0, 30, 30, 50, 90, 160, 260];
const KING_IN_THE_OPEN: i32 = 250;
const PER_ATTACKER: i32 = 70;
const KING_HUNTED: i32 = 130;
const PER_SHELTER_PAWN: i32 = 90;
const NO_CASTLING: i32 = 100;
const SHUT_IN: i32 = 110;
const ROOK_ON_SEVENTH: i32 = 75;
const BISHOP_PAIR: i32 = 55;
const QUEENS_OFF: i32 = 63;
const LEAST_WEIGHT: i32 = 45;
const F_FILE: u8 = 5;
/// A king's attackers matter only with a queen among the enemy's pieces, and from this many on.
/// A queen that is close counts for three.
const LEAST_ATTACKERS: i32 = 3;
/// So many checks in a row are a king hunt.
const HUNTING_CHECKS: usize = 3;

type Measure = fn(&Board, Colour) -> Option<(Weakness, i32)>;

const MEASURES: [Measure; 9] = [
    king_in_the_open,
    king_attacked,
    shelter,
    no_castling,
    no_bishop_pair,
    queens_off,
    shut_in,
    passed_pawn,
    rook_on_seventh,
];

/// What `line` does to `side`, beyond what `other` does. Both start from one position.
pub fn differences(line: &Playout, other: &Playout, side: Colour) -> Vec<Difference> {
    let is_checked =
        line.boards.iter().take(MAX_PLIES + 2).any(|it| it.turn() == side && it.in_check());
    let compare = |measure: Measure| {
        let weigh = |board: &Board| measure(board, side).map_or(0, |(_, weight)| weight);
        let (end, other_end) = (line.settled(HORIZON), other.settled(HORIZON));
        let (reached, elsewhere) = (weigh(&line.boards[end]), weigh(&other.boards[other_end]));
        let before = (0..end).rfind(|&ply| weigh(&line.boards[ply]) < reached)?;
        let (weakness, _) = measure(&line.boards[before + 1], side)?;
        let weight = Some(reached - elsewhere).filter(|&weight| weight >= LEAST_WEIGHT)?;
        let (start, then) = (&line.boards[0], &line.boards[before + 1]);
        let is_new = match weakness {
            Weakness::NoCastling(_) => may_castle(start, side),
            // A king that walks away from its pawns has not lost them. A castled one is often safe without.
            Weakness::Shelter(_) => {
                start.king(side) == then.king(side) && (may_castle(start, side) || is_checked)
            }
            Weakness::PassedPawn(_, square) => start.role_at(square) != Some(Role::Pawn),
            Weakness::KingAttacked(_) => is_checked,
            // Any piece may be short of squares for a while, but one that has just gone there is astray.
            Weakness::ShutIn(piece) => start.placed(piece.1) != Some(piece),
            _ => true,
        };
        // What a side does to itself later, of its own free will, is not down to the first move.
        let is_brought_about = before == 0
            || line.boards[before].turn() != side
            || line.retakes(before)
            || line.boards[before].in_check();
        // The queens may come off in the middle of a longer exchange.
        let plies = if matches!(weakness, Weakness::TradedOff(_)) {
            line.settled(before + 1)
        } else {
            before + 1
        };
        (is_new && is_brought_about && reached > weigh(start) && before < MAX_PLIES)
            .then_some(Difference { weakness, weight, plies })
    };
    let measured = MEASURES.into_iter().filter_map(compare);
    let hunt = king_hunt(line, side).filter(|_| king_hunt(other, side).is_none());
    measured.chain(hunt).collect()
}

/// From 0 for the four centre squares to 3 for the edge.
pub fn off_centre(square: Square) -> u8 {
    (2 * square.file()).abs_diff(LAST_RANK).max((2 * square.rank()).abs_diff(LAST_RANK)) / 2
}

fn king_hunt(line: &Playout, side: Colour) -> Option<Difference> {
    let is_check =
        |ply: usize| line.boards.get(ply).is_some_and(|it| it.turn() == side && it.in_check());
    let first =
        (1..=MAX_PLIES).find(|ply| (0..HUNTING_CHECKS).all(|nth| is_check(ply + 2 * nth)))?;
    let plies = first + 2 * (HUNTING_CHECKS - 1);
    Some(Difference { weakness: Weakness::KingHunted(side), weight: KING_HUNTED, plies })
}

fn faces_queen(board: &Board, side: Colour) -> bool {
    board.count(!side, Role::Queen) > 0
        && board.count(!side, Role::Rook) + minors(board, !side).count() > 0
}

fn minors(board: &Board, side: Colour) -> impl Iterator<Item = Square> {
    [Role::Knight, Role::Bishop]
        .into_iter()
        .flat_map(move |it| board.squares_of(Piece::new(side, it)))
}

fn king_in_the_open(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let is_out = faces_queen(board, side) && board.king(side).relative_rank(side) >= 2;
    is_out.then_some((Weakness::KingInTheOpen(side), KING_IN_THE_OPEN))
}

fn king_attacked(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let ring = || Square::all().filter(|square| square.distance(board.king(side)) <= 1);
    let attackers = board.pieces().filter(|&(from, piece)| {
        piece.colour() != side
            && piece.role() != Role::King
            && ring().any(|to| board.reaches(from, to))
    });
    let count = attackers.count() as i32;
    let mut queens = board.squares_of(Piece::new(!side, Role::Queen));
    let is_queen_near = queens.any(|queen| queen.distance(board.king(side)) <= 2);
    let strength = count + 2 * i32::from(is_queen_near);
    (faces_queen(board, side) && count >= 2 && strength >= LEAST_ATTACKERS)
        .then_some((Weakness::KingAttacked(side), PER_ATTACKER * strength))
}

/// Counts the king's file and those beside it that have no pawn of its own just ahead.
fn shelter(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let king = board.king(side);
    let is_covered = |file: u8| {
        board.squares_of(Piece::new(side, Role::Pawn)).any(|pawn| {
            let lead = pawn.relative_rank(side).checked_sub(king.relative_rank(side));
            pawn.file() == file && lead.is_some_and(|lead| lead <= 2)
        })
    };
    let files = (0..8_u8).filter(|file| file.abs_diff(king.file()) <= 1);
    let open = files.filter(|&file| !is_covered(file)).count() as i32;
    // A king that may still castle has its shelter yet to choose. Until then, the f-pawn is all of it.
    let f_pawn = Square::new(F_FILE, PAWN_START_RANK ^ side.back_rank());
    let has_f_pawn = board.piece_at(f_pawn) == Some(Piece::new(side, Role::Pawn));
    let open = if may_castle(board, side) { i32::from(!has_f_pawn) } else { open };
    faces_queen(board, side).then_some((Weakness::Shelter(side), PER_SHELTER_PAWN * open))
}

fn no_bishop_pair(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let has_pair = |side| board.count(side, Role::Bishop) >= 2;
    let is_even = minors(board, side).count() == minors(board, !side).count();
    (is_even && !has_pair(side) && has_pair(!side))
        .then_some((Weakness::NoBishopPair(side), BISHOP_PAIR))
}

fn queens_off(board: &Board, _: Colour) -> Option<(Weakness, i32)> {
    let are_off = Colour::ALL.iter().all(|&side| board.count(side, Role::Queen) == 0);
    are_off.then_some((Weakness::TradedOff(Role::Queen), QUEENS_OFF))
}

fn rook_on_seventh(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let mut rooks = board.squares_of(Piece::new(!side, Role::Rook));
    let rook = rooks.find(|rook| rook.relative_rank(side) == PAWN_START_RANK)?;
    Some((Weakness::RookOnSeventh(rook), ROOK_ON_SEVENTH))
}

pub fn may_castle(board: &Board, side: Colour) -> bool {
    board.castling_rooks().any(|rook| rook.rank() == side.back_rank())
}

fn no_castling(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let is_in_middle = (3..=5).contains(&board.king(side).file());
    (faces_queen(board, side) && is_in_middle && !may_castle(board, side))
        .then_some((Weakness::NoCastling(side), NO_CASTLING + PER_SHELTER_PAWN))
}

/// A knight, bishop or queen that has left home, and has no square on which it would not be lost.
fn shut_in(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let board = if board.turn() == side { Some(*board) } else { board.passed() }?;
    let moves = Some(board.legal_moves()).filter(|_| !board.in_check())?;
    let is_stuck = |&square: &Square| {
        let mut own = moves.iter().filter(|each| each.from() == square);
        square.rank() != side.back_rank()
            && own.clone().next().is_some()
            && board.pin_on(square).is_none()
            && own.all(|&each| can_win_on(&board.after(each), each.to(), takings(&board, each)))
    };
    let mut pieces = minors(&board, side).chain(board.squares_of(Piece::new(side, Role::Queen)));
    Some((Weakness::ShutIn(board.placed(pieces.find(is_stuck)?)?), SHUT_IN))
}

fn passed_pawn(board: &Board, side: Colour) -> Option<(Weakness, i32)> {
    let pawns = board.squares_of(Piece::new(!side, Role::Pawn));
    let passed = pawns.filter(|&pawn| board.has_passed_pawn(pawn));
    let furthest = passed.max_by_key(|pawn| pawn.relative_rank(!side))?;
    let weight = PASSED_PAWN_BY_RANK[usize::from(furthest.relative_rank(!side))];
    Some((Weakness::PassedPawn(!side, furthest), weight))
}
