//! Opening books in the Polyglot format.

use std::{io, path::Path};

use fastrand::Rng;
use shakmaty::{EnPassantMode, Position, zobrist::Zobrist64};

use super::adapter;
use crate::{
    chess::{Game, Move, Outcome, Role},
    io::files,
};

/// A key, a move, a weight and four unused bytes, all big-endian.
type BookEntry = [u8; 16];

const MAX_FILE_BYTES: u64 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum BookError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("its {0} bytes are not a run of 16-byte entries, so it is cut off or no Polyglot book")]
    Length(usize),
    #[error("its keys are out of order, so it is damaged or no Polyglot book")]
    Unsorted,
}

pub struct Book {
    bytes: Vec<u8>,
}

impl Book {
    pub fn load(path: &Path) -> Result<Self, BookError> {
        Self::from_bytes(files::read_limited(path, MAX_FILE_BYTES)?)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        if bytes.is_empty() || !bytes.len().is_multiple_of(size_of::<BookEntry>()) {
            return Err(BookError::Length(bytes.len()));
        }
        let book = Self { bytes };
        if book.entries().is_sorted_by_key(key_of) { Ok(book) } else { Err(BookError::Unsorted) }
    }

    /// One of the book's legal moves, each as likely as its weight.
    pub fn choose(&self, game: &Game, random: &mut Rng) -> Option<Move> {
        let (board, entries) = (game.board(), self.entries());
        let key = polyglot_key(game)?;
        let legal = board.legal_moves();
        let weighted: Vec<_> = entries[entries.partition_point(|entry| key_of(entry) < key)..]
            .iter()
            .take_while(|entry| key_of(entry) == key)
            .filter_map(|entry| {
                let [bits, weight] =
                    [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
                Some((*legal.iter().find(|&&each| encode(each) == bits)?, u64::from(weight)))
            })
            .filter(|&(chess_move, _)| !allows_draw(game, chess_move))
            .collect();
        let total: u64 = weighted.iter().map(|(_, weight)| weight).sum();
        let mut ticket = random.u64(..total.max(1));
        weighted.into_iter().find_map(|(chess_move, weight)| {
            let wins = ticket < weight;
            ticket = ticket.saturating_sub(weight);
            wins.then_some(chess_move)
        })
    }

    fn entries(&self) -> &[BookEntry] {
        self.bytes.as_chunks().0
    }
}

fn key_of(entry: &BookEntry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

/// The format writes castling as the king taking its rook, as we do.
fn encode(chess_move: Move) -> u16 {
    let promotion = chess_move.promotion().map_or(0, Role::index);
    (chess_move.to().ordinal() | chess_move.from().ordinal() << 6 | promotion << 12) as u16
}

/// Polyglot counts en passant if a pawn stands ready to take, even one that is pinned.
pub(super) fn polyglot_key(game: &Game) -> Option<u64> {
    let board = game.board();
    let position = adapter::with_en_passant(board, game.skipped_square())
        .or_else(|| adapter::to_library(board))?;
    Some(position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0)
}

/// A book knows positions but not how they came about, so it cannot tell that a move gives away a
/// draw by repetition or the fifty-move rule, at once or with the reply.
fn allows_draw(game: &Game, chess_move: Move) -> bool {
    let after = game.recent_after(chess_move);
    let is_drawn =
        |game: &Game| matches!(game.outcome(), Some(Outcome::Repetition | Outcome::FiftyMoves));
    is_drawn(&after)
        || after.board().legal_moves().iter().any(|&reply| is_drawn(&after.recent_after(reply)))
}
