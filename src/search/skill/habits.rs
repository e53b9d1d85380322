//! What every beginner is told: take the centre, bring out the minor pieces, and castle.
//!
//! Only limited skill levels have these habits. A search too shallow to find such moves for their
//! own sake would otherwise open like nobody does.

use crate::chess::{Board, Colour, Role, Square};

/// In centipawns, before a level weighs them. Castling is worth far less than a piece, so a free
/// one is still taken first.
const CASTLED: i32 = 110;
const KING_STRANDED: i32 = -90;
const KING_OFF_BACK_RANK: i32 = -100;
const MINOR_AT_HOME: i32 = -50;
const IN_THE_WAY_OF_CASTLING: i32 = -25;
const KNIGHT_ON_THE_RIM: i32 = -60;
/// By the pawn's rank, counted from its own side.
const CENTRE_PAWN: [i32; 8] = [0, -70, -35, 0, 0, 0, 0, 0];
const SHIELD_PAWN_PUSHED: i32 = -30;
const QUEEN_OUT_EARLY: i32 = -40;

const C_FILE: u8 = 2;
const G_FILE: u8 = 6;

/// How well `side` has followed the advice.
pub fn worth(board: &Board, side: Colour) -> i32 {
    let own = || {
        let pieces = board.pieces().filter(move |(_, piece)| piece.colour() == side);
        pieces.map(|(square, piece)| (square, piece.role()))
    };
    let is_home = |square: Square| square.rank() == side.back_rank();
    let is_developed =
        !own().any(|(square, role)| matches!(role, Role::Knight | Role::Bishop) && is_home(square));
    let placement = |(square, role): (Square, Role)| match (role, square.file()) {
        (Role::Knight | Role::Bishop, file) if is_home(square) => {
            MINOR_AT_HOME + if file > board.king(side).file() { IN_THE_WAY_OF_CASTLING } else { 0 }
        }
        (Role::Knight, 0 | 7) => KNIGHT_ON_THE_RIM,
        (Role::Pawn, 3 | 4) => CENTRE_PAWN[usize::from(square.relative_rank(side))],
        (Role::Pawn, 5 | 6) if square.relative_rank(side) > 1 => SHIELD_PAWN_PUSHED,
        (Role::Queen, _) if !is_home(square) && !is_developed => QUEEN_OUT_EARLY,
        (Role::King, _) => king_worth(board, side),
        _ => 0,
    };
    own().map(placement).sum()
}

fn king_worth(board: &Board, side: Colour) -> i32 {
    let king = board.king(side);
    if king.rank() != side.back_rank() {
        return KING_STRANDED + KING_OFF_BACK_RANK;
    }
    if board.castling_rooks().any(|rook| rook.rank() == king.rank()) {
        return 0;
    }
    let corner = Square::new(if king.file() >= G_FILE { 7 } else { 0 }, king.rank());
    let is_tucked_away = king.file() >= G_FILE || king.file() <= C_FILE;
    // A king that has walked there has shut its rook in.
    if is_tucked_away && board.role_at(corner) != Some(Role::Rook) {
        CASTLED
    } else {
        KING_STRANDED
    }
}
