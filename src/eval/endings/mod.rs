//! What the evaluation knows of endings besides the network: the exact result with up to four
//! pieces, the way to two hard mates, and a few fortresses.

mod bitbases;
mod layout;
mod retrograde;
#[cfg(test)]
mod tests;

pub use retrograde::work_out_bitbases;

use super::PieceValues;
use crate::chess::{
    Board, Colour, FIFTY_MOVE_PLIES, LAST_RANK, PAWN_START_RANK, Piece, Role, Square, Verdict,
};

/// Unless a king is bare, no rule here has more pieces.
const MAX_RULED_PIECES: usize = 5;
/// A fortress or known draw leaves this part of a lead, so that the search still sets problems.
const DRAWN_DIVISOR: i32 = 16;
const MAX_DRAWN_LEAD: i32 = 50;
/// Centipawns for a known win in which the network sees no lead.
const KNOWN_WIN_LEAD: i32 = 400;
/// The least that a search may make of one.
const LEAST_WON_LEAD: i32 = 320;
/// No win of four pieces takes more plies to its next capture, pawn move or mate.
const LONGEST_WIN_PLIES: u32 = 66;

/// Centipawns for bishop and knight against a king that is as well placed as can be.
const BISHOP_AND_KNIGHT_LEAD: i32 = 600;
/// For each diagonal by which that king is nearer a corner where it can be mated.
const CORNER_STEP: i32 = 60;
/// For each square by which the other king is nearer to it.
const ESCORT_STEP: i32 = 10;

/// Centipawns for a queen against a rook, on top of half the learned score.
const QUEEN_AGAINST_ROOK_LEAD: i32 = 275;
/// For each file and each rank between the rook's king and the centre.
const EDGE_STEP: i32 = 35;
/// Less this for each file and each rank from one king to the other.
const KING_GAP_STEP: i32 = 20;

/// Whether the bitbases have an ending with so few pieces.
#[inline(always)]
pub fn is_solved(board: &Board) -> bool {
    board.piece_count() <= layout::MAX_PIECES
}

/// Whether the fifty-move rule leaves room for the longest win of a solved ending.
#[inline(always)]
pub fn has_room_to_win(board: &Board) -> bool {
    board.halfmove_clock() + LONGEST_WIN_PLIES <= FIFTY_MOVE_PLIES
}

/// A search may prune the one move that draws or wins, and so contradict the bitbases. Its `score` is
/// kept to their verdict, unless a repetition or the fifty-move rule may have the last word.
#[inline(always)]
pub fn within_known_result(score: i32, board: &Board) -> i32 {
    if !is_solved(board) || score == 0 {
        return score;
    }
    let has_room = has_room_to_win(board);
    match bitbases::probe(board) {
        Some(Verdict::Draw) => score.clamp(-MAX_DRAWN_LEAD, MAX_DRAWN_LEAD),
        Some(Verdict::Win) if has_room => score.max(LEAST_WON_LEAD),
        Some(Verdict::Loss) if has_room => score.min(-LEAST_WON_LEAD),
        _ => score,
    }
}

/// Corrects `score`, which is the mover's.
#[inline(always)]
pub fn corrected(score: i32, board: &Board) -> i32 {
    if board.piece_count() <= MAX_RULED_PIECES || board.has_bare_king() {
        corrected_ending(score, board)
    } else if board.is_dead_blockade() {
        0
    } else {
        score
    }
}

#[inline(never)]
fn corrected_ending(score: i32, board: &Board) -> i32 {
    let (mover, verdict) = (board.turn(), bitbases::probe(board));
    let lead = verdict.map_or_else(|| PieceValues::SCHOOLBOOK.balance(board), Verdict::sign);
    let attacker = if lead > 0 { mover } else { !mover };
    let sign = mover.sign() * attacker.sign();
    let ending = Attack { board, attacker };
    let counts = |side| std::array::from_fn(|role| board.count(side, Role::ALL[role]));
    let drawn = (score / DRAWN_DIVISOR).clamp(-MAX_DRAWN_LEAD, MAX_DRAWN_LEAD);
    // Pawns, knights, bishops, rooks and queens.
    match (counts(attacker), counts(!attacker)) {
        _ if verdict == Some(Verdict::Draw) => drawn,
        ([0, 1, 1, 0, 0], [0, 0, 0, 0, 0]) => sign * ending.bishop_and_knight(),
        ([0, 0, 0, 0, 1], [0, 0, 0, 1, 0]) => {
            sign * ((sign * score).max(0) / 2 + ending.queen_against_rook())
        }
        _ if verdict.is_some() => sign * known_win(sign * score, board),
        ([_, 0, 0 | 1, 0, 0], [0, 0, 0, 0, 0]) if ending.holds_corner() => drawn,
        ([0, 0, 0, 0, 1], [1, 0, 0, 1, 0]) if ending.holds_third_rank() => drawn,
        _ => score,
    }
}

/// Raises the winner's `lead`, and keeps the network's slope, which shows the way. The bitbases do
/// not know how long a win takes, so they count for less once the longest would come too late.
fn known_win(lead: i32, board: &Board) -> i32 {
    let raise = (KNOWN_WIN_LEAD + lead.max(0) / 2 - lead).max(0);
    let room = FIFTY_MOVE_PLIES.saturating_sub(board.halfmove_clock()).min(LONGEST_WIN_PLIES);
    lead + raise * room as i32 / LONGEST_WIN_PLIES as i32
}

/// The corner of `side`'s back rank on the same wing as `square`.
fn corner_near(square: Square, side: Colour) -> Square {
    Square::new(if square.file() < 4 { 0 } else { 7 }, side.back_rank())
}

/// An ending as the side that plays for a win sees it.
struct Attack<'a> {
    board: &'a Board,
    attacker: Colour,
}

impl Attack<'_> {
    fn squares(&self, side: Colour, role: Role) -> impl Iterator<Item = Square> {
        self.board.squares_of(Piece::new(side, role))
    }

    fn defending_king(&self) -> Square {
        self.board.king(!self.attacker)
    }

    /// They mate only in a corner of the bishop's colour.
    fn bishop_and_knight(&self) -> i32 {
        let king = self.defending_king();
        let is_dark = self.squares(self.attacker, Role::Bishop).any(Square::is_dark);
        let file = if is_dark { LAST_RANK - king.file() } else { king.file() };
        let escort = LAST_RANK - king.distance(self.board.king(self.attacker));
        BISHOP_AND_KNIGHT_LEAD
            + CORNER_STEP * i32::from(file.abs_diff(king.rank()))
            + ESCORT_STEP * i32::from(escort)
    }

    /// The rook falls once its king is pressed to the edge. The network knows the patterns there,
    /// but its slope towards them is too rough to follow within fifty moves.
    fn queen_against_rook(&self) -> i32 {
        let (king, other) = (self.defending_king(), self.board.king(self.attacker));
        let from_centre = |line: u8| (2 * line).abs_diff(LAST_RANK) / 2;
        let edge = from_centre(king.file()) + from_centre(king.rank());
        let gap = king.file().abs_diff(other.file()) + king.rank().abs_diff(other.rank());
        QUEEN_AGAINST_ROOK_LEAD + EDGE_STEP * i32::from(edge) - KING_GAP_STEP * i32::from(gap)
    }

    /// Rook's pawns cannot drive a king from their corner, nor can a bishop of the other colour.
    fn holds_corner(&self) -> bool {
        let king = self.defending_king();
        let corner = corner_near(king, !self.attacker);
        king.distance(corner) <= 1
            && self.squares(self.attacker, Role::Pawn).all(|pawn| pawn.file() == corner.file())
            && self
                .squares(self.attacker, Role::Bishop)
                .all(|bishop| bishop.is_dark() != corner.is_dark())
    }

    /// A rook beside an unmoved pawn's path shuts out the attacking king, and the pawn guards it.
    fn holds_third_rank(&self) -> bool {
        let (defender, king) = (!self.attacker, self.defending_king());
        let rank = |square: Square| square.relative_rank(defender);
        let mut pair = self.squares(defender, Role::Pawn).zip(self.squares(defender, Role::Rook));
        pair.any(|(pawn, rook)| {
            rank(pawn) == PAWN_START_RANK
                && (1..7).contains(&pawn.file())
                && rank(rook) == PAWN_START_RANK + 1
                && rook.file().abs_diff(pawn.file()) == 1
                && rank(king) < rank(rook)
                && king.distance(pawn) == 1
                && rank(self.board.king(self.attacker)) > rank(rook)
        })
    }
}
