//! Our board as the `shakmaty` library wants it, for Polyglot keys and Syzygy probes.

use shakmaty::{CastlingMode, Chess, Color, PositionError};

use crate::chess::{Board, Colour, Square};

fn square(square: Square) -> shakmaty::Square {
    shakmaty::Square::new(square.ordinal() as u32)
}

fn colour(colour: Colour) -> Color {
    Color::from_white(colour == Colour::White)
}

/// None for the few impossible positions that we play from and the library does not.
pub fn to_library(board: &Board) -> Option<Chess> {
    with_en_passant(board, board.en_passant())
}

/// The same with an en passant square on which no capture need be legal.
pub fn with_en_passant(board: &Board, skipped: Option<Square>) -> Option<Chess> {
    let mut setup = shakmaty::Setup::empty();
    for (at, piece) in board.pieces() {
        let role = shakmaty::Role::ALL[piece.role().index()];
        setup.board.set_piece_at(square(at), role.of(colour(piece.colour())));
    }
    setup.turn = colour(board.turn());
    setup.castling_rights = board.castling_rooks().map(square).collect();
    setup.ep_square = skipped.map(square);
    setup.position(CastlingMode::Chess960).or_else(PositionError::ignore_impossible_check).ok()
}
