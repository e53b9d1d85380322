//! One game with its scores, and its bytes in the viriformat layout of `docs/formats.md`.

use crate::{
    arena::Adjudication,
    chess::{Board, Colour, Move, Piece, Role, Setup, Square},
};

const MOVE_BYTES: usize = 4;
pub const END_OF_GAME: [u8; MOVE_BYTES] = [0; MOVE_BYTES];

const CASTLING_ROOK: u8 = 6;
const BLACK_PIECE: u8 = 8;
const BLACK_TO_MOVE: u8 = 0x80;
const NO_SQUARE: u8 = 64;

const EN_PASSANT: u16 = 1;
const CASTLING: u16 = 2;
const PROMOTION: u16 = 3;

#[derive(Clone, Debug)]
pub struct Record {
    pub start: Board,
    /// Each move, with the score for White of the position in which it was played.
    pub moves: Vec<(Move, i16)>,
    pub winner: Option<Colour>,
}

impl Record {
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

    /// The winner's last lead in centipawns, if the win was declared before it was certain.
    pub fn early_lead(&self) -> Option<i32> {
        let lead = self.winner?.sign() * i32::from(self.moves.last()?.1);
        Adjudication::is_early_win(lead).then_some(lead)
    }

    /// The game at the start of `bytes`, which [`Self::to_bytes`] wrote. Nothing is checked.
    pub(super) fn unpack(bytes: &[u8]) -> Self {
        let (header, moves) = bytes.split_first_chunk().expect("a game has a header");
        let mut record = Self::from_header(header).expect("a board wrote the header");
        let moves = moves.as_chunks().0.iter().take_while(|&&bytes| bytes != END_OF_GAME);
        record.moves.extend(moves.copied().map(decode_move));
        record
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
        bytes.extend([0, 0, result, 0]);
        bytes
    }

    /// A game with no moves yet, or what is wrong with the header.
    pub fn from_header(header: &[u8; Self::HEADER_BYTES]) -> Result<Self, String> {
        let [ref placement @ .., state, halfmove_clock, move_low, move_high, _, _, result, _] =
            *header;
        let mut setup = decode_placement(placement)?;
        setup.turn = Colour::ALL[usize::from(state / BLACK_TO_MOVE)];
        setup.en_passant = match state % BLACK_TO_MOVE {
            NO_SQUARE => None,
            ordinal @ ..NO_SQUARE => Some(Square::from_ordinal(ordinal)),
            other => return Err(format!("{other} is no en passant square")),
        };
        setup.halfmove_clock = halfmove_clock.into();
        setup.move_number = u16::from_le_bytes([move_low, move_high]).into();
        let winner = match result {
            0 => Some(Colour::Black),
            1 => None,
            2 => Some(Colour::White),
            other => return Err(format!("{other} is no result")),
        };
        let start = setup.validate().map_err(|error| error.to_string())?;
        Ok(Self { start, moves: Vec::new(), winner })
    }
}

fn decode_placement(bytes: &[u8; 24]) -> Result<Setup, String> {
    let (occupancy, pieces) = bytes.split_at(size_of::<u64>());
    let is_occupied =
        |square: &Square| occupancy[usize::from(square.rank())] >> square.file() & 1 != 0;
    let mut codes = pieces.iter().flat_map(|pair| [pair & 15, pair >> 4]);
    let mut setup = Setup::empty();
    for square in Square::all().filter(is_occupied) {
        let code = codes.next().ok_or("it has more than 32 pieces")?;
        let role = match code % BLACK_PIECE {
            CASTLING_ROOK => {
                setup.castling_rooks.push(square);
                Role::Rook
            }
            role => {
                *Role::ALL.get(usize::from(role)).ok_or_else(|| format!("{code} is no piece"))?
            }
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
