//! The endings of three and four pieces, and where each position lies in its ending's table.
//!
//! White is the side with the dearest piece. The board is mirrored until the first piece, the
//! anchor, stands on the queen's side. With no pawns that is White's king, and is brought into the
//! triangle a1-d1-d4.

use arrayvec::ArrayVec;

use crate::chess::{Board, Colour, Piece, Role, Square};

pub const MAX_PIECES: usize = 4;
/// Bits of an index for each piece after the anchor.
pub const SQUARE_BITS: usize = 6;

const PAWN_ANCHORS: usize = 24;
/// The triangle's squares, file by file.
const KING_ANCHORS: [u8; 10] = [0, 1, 9, 2, 10, 18, 3, 11, 19, 27];
/// What mirrors the ordinal of a square.
const MIRROR_FILE: u8 = 0o07;
const MIRROR_RANK: u8 = 0o70;

/// The ordinals of the pieces' squares, in the order of [`Ending::pieces`].
pub type Squares = [u8; MAX_PIECES];

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Ending {
    pub pieces: ArrayVec<Piece, MAX_PIECES>,
    /// Below [`Self::NUMBERS`].
    pub number: usize,
}

impl Ending {
    pub const NUMBERS: usize = Role::ALL.len() * (Piece::COUNT + 1);

    fn new(dearest: Role, other: Option<Piece>) -> Self {
        let kings = Colour::ALL.map(|side| Piece::new(side, Role::King));
        let mut pieces: ArrayVec<_, _> =
            kings.into_iter().chain([Piece::new(Colour::White, dearest)]).chain(other).collect();
        if let Some(pawn) = pieces.iter().position(|piece| piece.role() == Role::Pawn) {
            pieces.swap(0, pawn);
        }
        let other = other.map_or(Piece::COUNT, Piece::index);
        Self { pieces, number: dearest.index() * (Piece::COUNT + 1) + other }
    }

    /// Each comes after those that a capture or promotion turns it into.
    pub fn all() -> Vec<Self> {
        let roles = || Role::ALL.into_iter().filter(|&role| role != Role::King);
        let mut endings = Vec::new();
        for dearest in roles() {
            endings.push(Self::new(dearest, None));
            for other in roles().filter(|&other| other <= dearest) {
                endings.extend(
                    Colour::ALL.map(|side| Self::new(dearest, Some(Piece::new(side, other)))),
                );
            }
        }
        endings.sort_by_key(|ending| (ending.pieces.len(), ending.pawns()));
        endings
    }

    /// The ending and the index of a position of three or four pieces. None for bare kings.
    pub fn locate(board: &Board) -> Option<(Self, usize)> {
        let mut others: ArrayVec<_, MAX_PIECES> =
            board.pieces().map(|(_, piece)| piece).filter(|it| it.role() != Role::King).collect();
        others.sort_by_key(|piece| piece.role());
        let dearest = others.pop()?;
        let seen = |side: Colour| if dearest.colour() == Colour::White { side } else { !side };
        let recoloured = |piece: Piece| Piece::new(seen(piece.colour()), piece.role());
        let ending = Self::new(dearest.role(), others.pop().map(recoloured));

        let flip = if dearest.colour() == Colour::White { 0 } else { MIRROR_RANK };
        let mut squares = Squares::default();
        for (slot, &piece) in ending.pieces.iter().enumerate() {
            let twins_before = ending.pieces[..slot].iter().filter(|&&each| each == piece).count();
            squares[slot] =
                board.squares_of(recoloured(piece)).nth(twins_before)?.ordinal() as u8 ^ flip;
        }
        let index = ending.index(squares, seen(board.turn()));
        Some((ending, index))
    }

    fn pawns(&self) -> usize {
        self.pieces.iter().filter(|piece| piece.role() == Role::Pawn).count()
    }

    fn has_pawn(&self) -> bool {
        self.pieces[0].role() == Role::Pawn
    }

    /// The table has a block for each square of the anchor and each side to move.
    pub fn blocks(&self) -> usize {
        2 * if self.has_pawn() { PAWN_ANCHORS } else { KING_ANCHORS.len() }
    }

    /// The bits of an index within its block.
    pub fn block_bits(&self) -> usize {
        SQUARE_BITS * (self.pieces.len() - 1)
    }

    /// The same for all mirror images of a position.
    pub fn index(&self, mut squares: Squares, turn: Colour) -> usize {
        let is_past_middle = |line: u8| u8::from(line >= 4);
        let mirror = MIRROR_FILE * is_past_middle(squares[0] % 8)
            + MIRROR_RANK * is_past_middle(squares[0] / 8) * u8::from(!self.has_pawn());
        squares = squares.map(|square| square ^ mirror);
        let count = self.pieces.len();
        if !self.has_pawn() {
            let transposed = squares.map(|square| square % 8 * 8 + square / 8);
            if transposed[..count] < squares[..count] {
                squares = transposed;
            }
        }
        let (file, rank) = (usize::from(squares[0] % 8), usize::from(squares[0] / 8));
        let anchor =
            if self.has_pawn() { 4 * (rank - 1) + file } else { file * (file + 1) / 2 + rank };
        let append = |index: usize, &square: &u8| index << SQUARE_BITS | usize::from(square);
        squares[1..count].iter().fold(2 * anchor + turn.index(), append)
    }

    /// Undoes [`Self::index`].
    pub fn position(&self, mut index: usize) -> (Squares, Colour) {
        let mut squares = Squares::default();
        for square in squares[1..self.pieces.len()].iter_mut().rev() {
            *square = (index % 64) as u8;
            index >>= SQUARE_BITS;
        }
        let anchor = index / 2;
        squares[0] = if self.has_pawn() {
            (8 * (1 + anchor / 4) + anchor % 4) as u8
        } else {
            KING_ANCHORS[anchor]
        };
        (squares, Colour::ALL[index % 2])
    }

    /// None if the position is not legal.
    pub fn board(&self, squares: Squares, turn: Colour) -> Option<Board> {
        Board::with_pieces(self.pieces.iter().copied().zip(squares.map(Square::from_ordinal)), turn)
    }
}
