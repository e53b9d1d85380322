//! Forsyth-Edwards Notation, with X-FEN and Shredder-FEN castling rights.

use std::fmt;

use crate::{
    chess::{
        board::{Board, DroppedRight, Setup, SetupError},
        types::{CastlingStyle, Colour, Piece, Role, Square, Wing},
    },
    io::text::Quoted,
};

pub const START_FEN: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Why a FEN gives no board.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum FenError {
    FieldCount(usize),
    RankCount(usize),
    RankLength(u8, usize),
    Piece(Quoted),
    Turn(Quoted),
    Castling(Quoted),
    EnPassant(Quoted),
    HalfmoveClock(Quoted),
    MoveNumber(Quoted),
    Unplayable(SetupError),
}

impl Setup {
    /// Reads a FEN. The two counters may be missing.
    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        let fields: Vec<&str> = fen.split_whitespace().take(7).collect();
        let &[pieces, turn, castling, en_passant, ref counters @ ..] = fields.as_slice() else {
            return Err(FenError::FieldCount(fields.len()));
        };
        if counters.len() > 2 {
            return Err(FenError::FieldCount(fen.split_whitespace().count()));
        }
        let mut setup = Self::empty();
        setup.read_pieces(pieces)?;
        setup.turn = match turn {
            "w" => Colour::White,
            "b" => Colour::Black,
            _ => return Err(FenError::Turn(turn.into())),
        };
        setup.read_castling(castling).ok_or_else(|| FenError::Castling(castling.into()))?;
        if en_passant != "-" {
            let square = Square::parse(en_passant);
            setup.en_passant = Some(square.ok_or_else(|| FenError::EnPassant(en_passant.into()))?);
        }
        let counter =
            |index: usize, error: fn(Quoted) -> FenError, default| match counters.get(index) {
                Some(&text) => text.parse().map_err(|_| error(text.into())),
                None => Ok(default),
            };
        setup.halfmove_clock = counter(0, FenError::HalfmoveClock, 0)?;
        setup.move_number = counter(1, FenError::MoveNumber, 1)?;
        Ok(setup)
    }

    fn read_pieces(&mut self, field: &str) -> Result<(), FenError> {
        let rank_count = field.split('/').count();
        if rank_count != 8 {
            return Err(FenError::RankCount(rank_count));
        }
        for (rank, text) in (0..8).rev().zip(field.split('/')) {
            let mut file = 0;
            for letter in text.chars() {
                if let Some(gap @ 1..=8) = letter.to_digit(10) {
                    file += gap as usize;
                    continue;
                }
                let piece = Piece::from_letter(letter)
                    .ok_or_else(|| FenError::Piece(letter.to_string().as_str().into()))?;
                if file < 8 {
                    self.pieces[Square::new(file as u8, rank).ordinal()] = Some(piece);
                }
                file += 1;
            }
            if file != 8 {
                return Err(FenError::RankLength(rank + 1, file));
            }
        }
        Ok(())
    }

    fn read_castling(&mut self, field: &str) -> Option<()> {
        if field == "-" {
            return Some(());
        }
        for letter in field.chars() {
            let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
            let rook = match letter.to_ascii_lowercase() {
                'k' => self.outermost_rook(colour, Wing::King),
                'q' => self.outermost_rook(colour, Wing::Queen),
                file @ 'a'..='h' => Square::new(file as u8 - b'a', colour.back_rank()),
                _ => return None,
            };
            self.castling_rooks.push(rook);
        }
        (self.castling_rooks.len() <= 4).then_some(())
    }

    /// The rook that `K` or `Q` means, or the corner if there is none on that side of the king.
    fn outermost_rook(&self, colour: Colour, wing: Wing) -> Square {
        let inward = |distance: u8| {
            let file = if wing == Wing::King { 7 - distance } else { distance };
            Square::new(file, colour.back_rank())
        };
        let holds = |square, role| self.piece_at(square) == Some(Piece::new(colour, role));
        (0..8)
            .map(inward)
            .take_while(|&square| !holds(square, Role::King))
            .find(|&square| holds(square, Role::Rook))
            .unwrap_or(inward(0))
    }

    fn castling_letter(&self, rook: Square, style: CastlingStyle) -> char {
        let colour = if rook.rank() == 0 { Colour::White } else { Colour::Black };
        let wing = Wing::ALL.into_iter().find(|&wing| self.outermost_rook(colour, wing) == rook);
        let letter = match (style, wing) {
            (CastlingStyle::Standard, Some(Wing::King)) => 'k',
            (CastlingStyle::Standard, Some(Wing::Queen)) => 'q',
            _ => rook.file_letter(),
        };
        if colour == Colour::White { letter.to_ascii_uppercase() } else { letter }
    }

    fn rank_text(&self, rank: u8) -> String {
        let squares: [_; 8] =
            std::array::from_fn(|file| self.piece_at(Square::new(file as u8, rank)));
        squares
            .chunk_by(|left, right| left.is_none() && right.is_none())
            .map(|run| run[0].map_or(char::from(b'0' + run.len() as u8), Piece::letter))
            .collect()
    }
}

impl Board {
    pub fn start() -> Self {
        Self::from_fen(START_FEN).expect("the starting position is playable")
    }

    pub fn from_fen(fen: &str) -> Result<Self, FenError> {
        Setup::from_fen(fen)?.validate().map_err(FenError::Unplayable)
    }

    /// The same, with each right in the FEN that had to be dropped.
    pub fn from_fen_with_dropped_rights(fen: &str) -> Result<(Self, Vec<DroppedRight>), FenError> {
        let setup = Setup::from_fen(fen)?;
        let board = setup.validate().map_err(FenError::Unplayable)?;
        Ok((board, setup.dropped_rights(&board)))
    }

    /// The six-field FEN. It names an en passant square only if a capture there is legal.
    pub fn fen(&self, style: CastlingStyle) -> String {
        let setup = self.setup();
        let ranks: Vec<_> = (0..8).rev().map(|rank| setup.rank_text(rank)).collect();
        let castling: String =
            setup.castling_rooks.iter().map(|&rook| setup.castling_letter(rook, style)).collect();
        format!(
            "{} {} {} {} {} {}",
            ranks.join("/"),
            ['w', 'b'][self.turn.index()],
            if castling.is_empty() { "-" } else { &castling },
            self.en_passant.map_or("-".to_owned(), |square| square.to_string()),
            self.halfmove_clock,
            self.move_number,
        )
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.fen(CastlingStyle::Chess960))
    }
}
