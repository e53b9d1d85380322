//! A position as someone described it, and the proof that it can be played.

use super::{
    Board,
    attack_map::AttackMap,
    keys::Keys,
    mailbox::Mailbox,
    piece_set::{PieceSet, SLOTS, Slot},
};
use crate::chess::types::{Colour, PAWN_START_RANK, Piece, Role, Square, Wing, geometry::forward};

/// A description of a position, not yet checked.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Setup {
    /// By [`Square::ordinal`].
    pub pieces: [Option<Piece>; 64],
    pub turn: Colour,
    /// The squares of the rooks that are said to have the right to castle.
    pub castling_rooks: Vec<Square>,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u32,
    pub move_number: u32,
}

/// Why a position cannot be played.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum SetupError {
    NoKing(Colour),
    SeveralKings(Colour),
    TooManyPieces { side: Colour, count: usize, limit: usize },
    PawnOnBackRank(Square),
    KingCanBeTaken(Colour),
}

/// A right that a set-up claims, and its pieces rule out.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum DroppedRight {
    Castling { rook: Square },
    EnPassant(Square),
}

impl Setup {
    pub fn empty() -> Self {
        Self {
            pieces: [None; 64],
            turn: Colour::White,
            castling_rooks: Vec::new(),
            en_passant: None,
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.pieces[square.ordinal()]
    }

    pub fn occupied(&self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The board, without any castling or en passant right that the pieces rule out. A position
    /// that no game reaches, such as a triple check, passes as long as play can go on from it.
    pub fn validate(&self) -> Result<Board, SetupError> {
        let mut board = Board::empty();
        (board.halfmove_clock, board.move_number) = (self.halfmove_clock, self.move_number.max(1));
        for colour in Colour::ALL {
            for (slot, (square, piece)) in self.army(colour)?.into_iter().enumerate() {
                board.place(piece, Slot::from_bits(slot as u8), square);
            }
        }
        if self.turn != board.turn {
            board.pass_turn();
        }
        if board.is_attacked(board.king(!self.turn), self.turn) {
            return Err(SetupError::KingCanBeTaken(!self.turn));
        }
        for &rook in &self.castling_rooks {
            grant_castling(&mut board, rook);
        }
        if let Some(skipped) = self.en_passant.filter(|&square| self.was_skipped(square)) {
            board.offer_en_passant(skipped);
        }
        Ok(board)
    }

    /// The claimed rights that `board`, made from this set-up, had to drop.
    pub fn dropped_rights(&self, board: &Board) -> Vec<DroppedRight> {
        let kept = board.setup().castling_rooks;
        let rooks = self.castling_rooks.iter().filter(|rook| !kept.contains(rook));
        let skipped = self.en_passant.filter(|&square| !self.was_skipped(square));
        let castling = rooks.map(|&rook| DroppedRight::Castling { rook });
        castling.chain(skipped.map(DroppedRight::EnPassant)).collect()
    }

    /// One side's pieces in slot order, the king first.
    fn army(&self, colour: Colour) -> Result<Vec<(Square, Piece)>, SetupError> {
        let mut army: Vec<_> =
            self.occupied().filter(|(_, piece)| piece.colour() == colour).collect();
        army.sort_by_key(|(_, piece)| std::cmp::Reverse(piece.role()));
        let misplaced_pawn = army
            .iter()
            .find(|(square, piece)| piece.role() == Role::Pawn && square.is_on_back_rank());
        match army.iter().filter(|(_, piece)| piece.role() == Role::King).count() {
            0 => Err(SetupError::NoKing(colour)),
            2.. => Err(SetupError::SeveralKings(colour)),
            1 if army.len() > SLOTS => {
                Err(SetupError::TooManyPieces { side: colour, count: army.len(), limit: SLOTS })
            }
            1 => match misplaced_pawn {
                Some(&(square, _)) => Err(SetupError::PawnOnBackRank(square)),
                None => Ok(army),
            },
        }
    }

    /// Whether the last move can have been a pawn's double step over `square`.
    fn was_skipped(&self, square: Square) -> bool {
        let (mover, step) = (!self.turn, forward(!self.turn));
        square.relative_rank(mover) == PAWN_START_RANK + 1
            && self.piece_at(square).is_none()
            && self.piece_at(square.wrapping_step(-step)).is_none()
            && self.piece_at(square.wrapping_step(step)) == Some(Piece::new(mover, Role::Pawn))
    }
}

fn grant_castling(board: &mut Board, rook: Square) {
    let Some(piece) = board.piece_at(rook).filter(|piece| piece.role() == Role::Rook) else {
        return;
    };
    let colour = piece.colour();
    let (king, back_rank) = (board.king(colour), colour.back_rank());
    let rival = board.castling_rook(colour, Wing::of(king, rook));
    if rook.rank() == back_rank && king.rank() == back_rank && rival.is_none() {
        board.armies[colour.index()].castling_rooks |= PieceSet::of(board.cells.get(rook).slot());
        board.keys.toggle_castling(rook);
    }
}

impl Board {
    fn empty() -> Self {
        Self {
            attacks: AttackMap::EMPTY,
            cells: Mailbox::empty(),
            armies: Default::default(),
            keys: Keys::default(),
            surpluses: [0; _],
            en_passant: None,
            turn: Colour::White,
            halfmove_clock: 0,
            move_number: 1,
        }
    }

    /// A quick [`Setup::validate`] for a few pieces, among which each side has one king.
    pub fn with_pieces(
        pieces: impl Iterator<Item = (Piece, Square)>,
        turn: Colour,
    ) -> Option<Self> {
        let (mut board, mut others) = (Self::empty(), 0);
        for (piece, square) in pieces {
            let is_misplaced = piece.role() == Role::Pawn && square.is_on_back_rank();
            if is_misplaced || board.piece_at(square).is_some() {
                return None;
            }
            others += u8::from(piece.role() != Role::King);
            let slot =
                if piece.role() == Role::King { Slot::KING } else { Slot::from_bits(others) };
            board.place(piece, slot, square);
        }
        if turn != board.turn {
            board.pass_turn();
        }
        (!board.is_attacked(board.king(!turn), turn)).then_some(board)
    }

    /// The description of this position.
    pub fn setup(&self) -> Setup {
        Setup {
            pieces: std::array::from_fn(|index| self.piece_at(Square::from_ordinal(index as u8))),
            turn: self.turn,
            castling_rooks: self.castling_rooks().collect(),
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
            move_number: self.move_number,
        }
    }
}
