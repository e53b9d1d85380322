//! Opening books in the Polyglot format.

use std::{io, path::Path};

use fastrand::Rng;
use shakmaty::{EnPassantMode, Position, zobrist::Zobrist64};

use super::adapter;
use crate::{
    chess::{CastlingStyle, Game, Move, Role},
    io::files,
};

/// A key, a move, a weight and four unused bytes, all big-endian.
type Entry = [u8; 16];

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
        if bytes.is_empty() || !bytes.len().is_multiple_of(size_of::<Entry>()) {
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
            .collect();
        let total: u64 = weighted.iter().map(|(_, weight)| weight).sum();
        let mut ticket = random.u64(..total.max(1));
        weighted.into_iter().find_map(|(chess_move, weight)| {
            let wins = ticket < weight;
            ticket = ticket.saturating_sub(weight);
            wins.then_some(chess_move)
        })
    }

    fn entries(&self) -> &[Entry] {
        self.bytes.as_chunks().0
    }
}

fn key_of(entry: &Entry) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

/// The format writes castling as the king taking its rook, as we do.
fn encode(chess_move: Move) -> u16 {
    let promotion = chess_move.promotion().map_or(0, Role::index);
    (chess_move.to().ordinal() | chess_move.from().ordinal() << 6 | promotion << 12) as u16
}

/// Polyglot counts an en passant square even when the capture is illegal, where our board forgets
/// it. So the library replays the last move.
pub(super) fn polyglot_key(game: &Game) -> Option<u64> {
    let replayed = game.history().last().and_then(|(before, last)| {
        let before = adapter::to_library(&before)?;
        let uci: shakmaty::uci::UciMove = last.uci(CastlingStyle::Chess960).parse().ok()?;
        let last = uci.to_move(&before).ok()?;
        before.play(last).ok()
    });
    let position = replayed.or_else(|| adapter::to_library(game.board()))?;
    Some(position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0)
}
