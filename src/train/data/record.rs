//! One game with its scores, and its bytes in the viriformat layout of `docs/formats.md`.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::Range,
};

use crate::chess::{Board, Colour, Move, Piece, Role, Setup, Square};

const MOVE_BYTES: usize = 4;
pub const END_OF_GAME: [u8; MOVE_BYTES] = [0; MOVE_BYTES];

const CASTLING_ROOK: u8 = 6;
const BLACK_PIECE: u8 = 8;
const BLACK_TO_MOVE: u8 = 0x80;
const NO_SQUARE: u8 = 64;

/// A win at such a lead was declared early, by a match or by a version that did not mark it.
pub(super) const EARLY_WIN_LEADS: Range<i32> = 350..800;

const EN_PASSANT: u16 = 1;
const CASTLING: u16 = 2;
const PROMOTION: u16 = 3;

#[derive(Clone, Debug)]
pub struct GameRecord {
    pub start: Board,
    /// Each move, with the score for White of the position in which it was played.
    pub moves: Vec<(Move, i16)>,
    pub winner: Option<Colour>,
    pub kind: GameKind,
}

/// The header's last byte.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum GameKind {
    Plain = 0,
    /// Play stopped before there was a result, so the winner was drawn by lot.
    CutOff = 1,
    /// A game of self-play that branches may start from.
    Trunk = 2,
}

impl GameKind {
    /// Other programs may use the byte in other ways.
    fn from_byte(byte: u8) -> Self {
        let marked = [Self::CutOff, Self::Trunk];
        marked.into_iter().find(|&kind| kind as u8 == byte).unwrap_or(Self::Plain)
    }
}

/// What is wrong with a game's header.
#[derive(Debug, thiserror::Error)]
pub enum HeaderError {
    #[error("it has more than 32 pieces")]
    TooManyPieces,
    #[error("{0} is no piece")]
    Piece(u8),
    #[error("{0} is no en passant square")]
    EnPassant(u8),
    #[error("{0} is no result")]
    Result(u8),
    #[error("{0}")]
    Position(Box<dyn std::error::Error + Send + Sync>),
}

/// The bytes of a game that has been checked.
#[derive(Clone, Copy)]
pub struct PackedGame<'a>(pub(super) &'a [u8]);

impl PackedGame<'_> {
    pub fn positions(&self) -> usize {
        (self.0.len() - GameRecord::HEADER_BYTES - END_OF_GAME.len()) / MOVE_BYTES
    }

    pub fn unpack(self) -> GameRecord {
        let (header, moves) = self.0.split_first_chunk().expect("a game has a header");
        let mut record = GameRecord::from_header(header).expect("a board wrote the header");
        record
            .moves
            .extend(moves.as_chunks().0[..self.positions()].iter().copied().map(decode_move));
        record
    }
}

impl GameRecord {
    pub const HEADER_BYTES: usize = 32;

    pub fn byte_length(&self) -> usize {
        Self::HEADER_BYTES + MOVE_BYTES * self.moves.len() + END_OF_GAME.len()
    }

    /// Each position, with the move that was played in it and its score for White.
    pub fn plies(&self) -> impl Iterator<Item = (Board, Move, i16)> {
        let mut board = self.start;
        self.moves.iter().map(move |&(chess_move, score)| {
            let before = board;
            board.play(chess_move);
            (before, chess_move, score)
        })
    }

    /// False if the last score says more than the result does.
    pub fn has_real_result(&self) -> bool {
        let lead =
            self.winner.zip(self.moves.last()).map(|(side, last)| side.sign() * i32::from(last.1));
        self.kind != GameKind::CutOff && !lead.is_some_and(|lead| EARLY_WIN_LEADS.contains(&lead))
    }

    /// The same for all copies of a game, however its scores were scaled.
    pub fn identity(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.start.key().hash(&mut hasher);
        self.moves.iter().for_each(|(chess_move, _)| chess_move.bits().hash(&mut hasher));
        hasher.finish()
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.header();
        for &(chess_move, score) in &self.moves {
            bytes.extend(encode_move(chess_move).to_le_bytes());
            bytes.extend(score.to_le_bytes());
        }
        bytes.extend(END_OF_GAME);
        bytes
    }

    fn header(&self) -> Vec<u8> {
        let setup = self.start.setup();
        let (mut occupancy, mut pieces) = (0_u64, 0_u128);
        for (index, (square, piece)) in setup.occupied().enumerate() {
            let may_castle = setup.castling_rooks.contains(&square);
            let role = if may_castle { CASTLING_ROOK } else { piece.role().index() as u8 };
            occupancy |= 1 << square.ordinal();
            pieces |= u128::from(role + BLACK_PIECE * piece.colour().index() as u8) << (4 * index);
        }
        let en_passant = setup.en_passant.map_or(NO_SQUARE, |square| square.ordinal() as u8);
        let result = self.winner.map_or(1, |winner| 1 + winner.sign()) as u8;

        let mut bytes = occupancy.to_le_bytes().to_vec();
        bytes.extend(pieces.to_le_bytes());
        bytes.push(en_passant + BLACK_TO_MOVE * setup.turn.index() as u8);
        bytes.push(u8::try_from(setup.halfmove_clock).unwrap_or(u8::MAX));
        bytes.extend(u16::try_from(setup.move_number).unwrap_or(u16::MAX).to_le_bytes());
        bytes.extend([0, 0, result, self.kind as u8]);
        bytes
    }

    /// A game with no moves yet.
    pub fn from_header(header: &[u8; Self::HEADER_BYTES]) -> Result<Self, HeaderError> {
        let [ref placement @ .., state, halfmove_clock, move_low, move_high, _, _, result, kind] =
            *header;
        let mut setup = decode_placement(placement)?;
        setup.turn = Colour::ALL[usize::from(state / BLACK_TO_MOVE)];
        setup.en_passant = match state % BLACK_TO_MOVE {
            NO_SQUARE => None,
            ordinal @ ..NO_SQUARE => Some(Square::from_ordinal(ordinal)),
            other => return Err(HeaderError::EnPassant(other)),
        };
        setup.halfmove_clock = halfmove_clock.into();
        setup.move_number = u16::from_le_bytes([move_low, move_high]).into();
        let winner = match result {
            0 => Some(Colour::Black),
            1 => None,
            2 => Some(Colour::White),
            other => return Err(HeaderError::Result(other)),
        };
        let start = setup.validate().map_err(|error| HeaderError::Position(error.into()))?;
        Ok(Self { start, moves: Vec::new(), winner, kind: GameKind::from_byte(kind) })
    }
}

fn decode_placement(bytes: &[u8; 24]) -> Result<Setup, HeaderError> {
    let (occupancy, pieces) = bytes.split_at(size_of::<u64>());
    let is_occupied =
        |square: &Square| occupancy[usize::from(square.rank())] >> square.file() & 1 != 0;
    let mut codes = pieces.iter().flat_map(|pair| [pair & 15, pair >> 4]);
    let mut setup = Setup::empty();
    for square in Square::all().filter(is_occupied) {
        let code = codes.next().ok_or(HeaderError::TooManyPieces)?;
        let role = match code % BLACK_PIECE {
            CASTLING_ROOK => {
                setup.castling_rooks.push(square);
                Role::Rook
            }
            role => *Role::ALL.get(usize::from(role)).ok_or(HeaderError::Piece(code))?,
        };
        let colour = Colour::ALL[usize::from(code / BLACK_PIECE)];
        setup.pieces[square.ordinal()] = Some(Piece::new(colour, role));
    }
    Ok(setup)
}

fn encode_move(chess_move: Move) -> u16 {
    let (kind, role) = match chess_move.promotion() {
        Some(role) => (PROMOTION, role.index() - Role::Knight.index()),
        None if chess_move.is_castling() => (CASTLING, 0),
        None if chess_move.is_en_passant() => (EN_PASSANT, 0),
        None => (0, 0),
    };
    (chess_move.from().ordinal() | chess_move.to().ordinal() << 6 | role << 12) as u16 | kind << 14
}

/// A move, which may not be legal, and its score.
pub fn decode_move([move_low, move_high, score @ ..]: [u8; MOVE_BYTES]) -> (Move, i16) {
    let bits = u16::from_le_bytes([move_low, move_high]);
    let [from, to] = [bits, bits >> 6].map(|bits| Square::from_ordinal(bits as u8 & 63));
    let chess_move = match bits >> 14 {
        EN_PASSANT => Move::en_passant(from, to),
        CASTLING => Move::castling(from, to),
        PROMOTION => Move::promoting(from, to, Role::PROMOTIONS[usize::from(bits >> 12 & 3)]),
        _ => Move::new(from, to),
    };
    (chess_move, i16::from_le_bytes(score))
}
