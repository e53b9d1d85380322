//! The few endings that the network cannot see. Each turns on how several pieces stand to each other,
//! in positions too rare in games for one hidden layer to spend neurons on.

use super::PieceValues;
use crate::chess::{Board, Colour, LAST_RANK, PAWN_START_RANK, Piece, Role, Square};

/// Unless a king is bare, no rule here has more pieces.
const MAX_RULED_PIECES: usize = 5;
/// A fortress leaves this part of a lead, so that the search still tries whatever might break it.
const FORTRESS_DIVISOR: i32 = 16;

/// A king so many squares from a pawn on its seventh rank comes too late to help the queen. One
/// less will do if the pawn is a bishop's, and its own king is on the side of the corner.
const TOO_FAR_TO_HELP: u8 = 5;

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

/// Corrects `score`, which is the mover's.
#[inline(always)]
pub fn corrected(score: i32, board: &Board) -> i32 {
    if board.piece_count() <= MAX_RULED_PIECES || board.has_bare_king() {
        corrected_ending(score, board)
    } else {
        score
    }
}

#[inline(never)]
fn corrected_ending(score: i32, board: &Board) -> i32 {
    let mover = board.turn();
    let attacker = if PieceValues::SCHOOLBOOK.balance(board) > 0 { mover } else { !mover };
    let sign = mover.sign() * attacker.sign();
    let ending = Ending { board, attacker };
    let counts = |side| std::array::from_fn(|role| board.count(side, Role::ALL[role]));
    // Pawns, knights, bishops, rooks and queens.
    let is_fortress = match (counts(attacker), counts(!attacker)) {
        ([0, 1, 1, 0, 0], [0, 0, 0, 0, 0]) => return sign * ending.bishop_and_knight(),
        ([0, 0, 0, 0, 1], [0, 0, 0, 1, 0]) => {
            return score / 2 + sign * ending.queen_against_rook();
        }
        ([_, 0, 0 | 1, 0, 0], [0, 0, 0, 0, 0]) => ending.holds_corner(),
        ([0, 0, 0, 0, 1], [1, 0, 0, 0, 0]) => ending.holds_by_stalemate(),
        ([0, 0, 0, 0, 1], [1, 0, 0, 1, 0]) => ending.holds_third_rank(),
        _ => false,
    };
    if is_fortress { score / FORTRESS_DIVISOR } else { score }
}

/// The corner of `side`'s back rank on the same wing as `square`.
fn corner_near(square: Square, side: Colour) -> Square {
    Square::new(if square.file() < 4 { 0 } else { 7 }, side.back_rank())
}

struct Ending<'a> {
    board: &'a Board,
    attacker: Colour,
}

impl Ending<'_> {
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

    /// A queen cannot gain the time to bring her king from afar against a rook's or bishop's pawn
    /// that is about to promote, once its king is beside or before it.
    fn holds_by_stalemate(&self) -> bool {
        let (defender, king) = (!self.attacker, self.defending_king());
        self.squares(defender, Role::Pawn).any(|pawn| {
            let promotion = Square::new(pawn.file(), self.attacker.back_rank());
            let corner = corner_near(pawn, self.attacker);
            let is_sheltered = pawn.file() != corner.file() && king.distance(corner) <= 1;
            let too_far = TOO_FAR_TO_HELP - u8::from(is_sheltered);
            pawn.relative_rank(defender) == LAST_RANK - 1
                && matches!(pawn.file(), 0 | 2 | 5 | 7)
                && (king.distance(pawn) == 1 || king == corner)
                && king.relative_rank(defender) >= pawn.relative_rank(defender)
                && self.board.king(self.attacker).distance(pawn) >= too_far
                && self.board.piece_at(promotion).is_none_or(|piece| piece.colour() == defender)
        })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::tests::mirrored;

    /// What becomes of a lead of 800 for the mover, which must not depend on the colours.
    fn corrected_lead(position: &str) -> i32 {
        let board = Board::from_fen(&format!("{position} - -")).unwrap();
        assert_eq!(corrected(800, &board), corrected(800, &mirrored(&board)), "{position}");
        corrected(800, &board)
    }

    #[test]
    fn a_fortress_is_told_from_its_neighbours() {
        for (position, holds) in [
            ("7k/8/7P/7P/8/3B4/4K3/8 w", true),
            ("7k/8/7P/7P/8/8/4K3/8 w", true),
            ("7k/8/7P/7P/8/4B3/4K3/8 w", false),
            ("7k/8/7P/6P1/8/3B4/4K3/8 w", false),
            ("8/8/7P/2k4P/8/3B4/4K3/8 w", false),
            ("3Q3K/8/8/8/8/8/p7/k7 w", true),
            ("8/8/1K6/8/4Q3/8/5p2/6k1 w", true),
            ("8/8/4K3/8/6Q1/8/p7/k7 w", false),
            ("4Q3/8/8/8/8/1k6/p7/7K w", false),
            ("8/8/4Q3/8/6K1/2k5/2p5/8 w", false),
            ("8/8/1K6/8/4Q3/8/6p1/5k2 w", false),
            ("8/8/1K6/8/8/6k1/5p2/5Q2 w", false),
            ("6k1/6p1/5r2/8/3K4/8/8/4Q3 w", true),
            ("6k1/3K2p1/5r2/8/8/8/8/4Q3 w", false),
            ("6k1/8/6p1/5r2/3K4/8/8/4Q3 w", false),
        ] {
            assert_eq!(corrected_lead(position), if holds { 50 } else { 800 }, "{position}");
        }
    }

    #[test]
    fn bishop_and_knight_drive_the_king_to_the_corner_of_the_bishop() {
        let [wrong, edge, right] =
            ["k7", "4k3", "7k"].map(|rank| corrected_lead(&format!("{rank}/8/8/8/8/8/3B4/3KN3 w")));
        assert!(0 < wrong && wrong < edge && edge < right, "{wrong} {edge} {right}");
        assert_eq!(corrected_lead("7k/8/8/8/8/8/3B4/3KN3 b"), -right);
    }

    #[test]
    fn a_queen_against_a_rook_presses_the_king_to_the_edge_with_her_own() {
        let [far, centre, edge, corner] = [
            "8/8/8/3rk3/8/8/8/KQ6 w",
            "8/8/8/3rk3/8/4K3/8/1Q6 w",
            "3rk3/8/4K3/8/8/8/8/1Q6 w",
            "6rk/8/7K/8/8/8/8/1Q6 w",
        ]
        .map(corrected_lead);
        assert!(400 < far && far < centre && centre < edge && edge < corner);
        let defending = Board::from_fen("6rk/8/7K/8/8/8/8/1Q6 b - -").unwrap();
        assert_eq!(corrected(-800, &defending), -corner);
    }
}
