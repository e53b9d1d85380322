//! Reading moves as people type them, and finding the reason that helps most when one is illegal.

use super::{
    error::{ListError, MoveError, MoveSyntax, conclude, play_list},
    movetext::{is_bare_number, move_words},
    spelling::{Spelling, castling_wing, minds_case, single_word},
};
use crate::chess::{
    explain::{Illegal, illegal::Placed},
    game::Game,
    types::{Move, Piece, Role, Square, Wing},
};

impl Game {
    /// Reads one move in any common spelling, such as `E2-E4`, `knight to f3` or `12. exd6 e.p.+`.
    /// `earlier` is what the same person has typed before, which shows how they use capitals.
    pub fn read_typed(&self, text: &str, earlier: &str) -> Result<Move, MoveError> {
        let verdict =
            single_word(text).and_then(|word| self.judge_word(&word, minds_case(earlier)));
        conclude(text.trim(), verdict, MoveSyntax::Typed)
    }

    /// Plays a list of such moves, or the main line of pasted PGN movetext, up to the first move
    /// that is refused.
    pub fn play_typed(&mut self, list: &str) -> Result<(), ListError> {
        let minds_case = minds_case(list);
        let words = move_words(list).filter(|word| !is_bare_number(word));
        play_list(self, words, |game, word| game.read_word(word, minds_case))
    }

    pub(super) fn read_word(&self, word: &str, minds_case: bool) -> Result<Move, MoveError> {
        conclude(word, self.judge_word(word, minds_case), MoveSyntax::Typed)
    }

    /// None if the word is no move at all.
    fn judge_word(&self, word: &str, minds_case: bool) -> Option<Result<Move, Illegal>> {
        // Exact SAN has one meaning, whatever a looser reading might also fit.
        if let Some(exact) = self.board().read_san(word)
            && self.board().san(exact).trim_end_matches(['+', '#']) == word
        {
            return Some(Ok(exact));
        }
        let verdict = match castling_wing(word) {
            Some(wing) => self.judge_castling(wing),
            None => self.judge_readings(word, minds_case)?,
        };
        let has_no_move = || self.outcome().filter(|_| self.board().legal_moves().is_empty());
        Some(verdict.map_err(|reason| has_no_move().map_or(reason, Illegal::GameOver)))
    }

    fn judge_readings(&self, word: &str, minds_case: bool) -> Option<Result<Move, Illegal>> {
        let verdicts: Vec<_> = Spelling::readings(word, minds_case)
            .iter()
            .map(|&spelling| self.candidates(spelling))
            .collect();
        let mut legal: Vec<Move> = verdicts.iter().flatten().flatten().copied().collect();
        legal.dedup();
        // The piece that was meant may be the one that cannot move, so no other goes in its place.
        let mut faults = verdicts.iter().filter_map(|verdict| verdict.as_ref().err());
        if let Some(fault) = faults.find(|fault| stands_placed(fault)) {
            return Some(Err(fault.clone()));
        }
        Some(match legal[..] {
            [] => Err(verdicts.into_iter().filter_map(Result::err).min_by_key(remoteness)?),
            [only] => Ok(only),
            _ => Err(Illegal::Ambiguous(
                legal.iter().map(|&each| (self.board().mover(each).role(), each)).collect(),
            )),
        })
    }

    /// The legal moves that fit a spelling, or the most telling reason why none does.
    fn candidates(&self, spelling: Spelling) -> Result<Vec<Move>, Illegal> {
        let (board, to) = (self.board(), spelling.to);
        let turn = board.turn();
        let mut origins: Vec<_> = Square::all()
            .filter(|&square| spelling.may_start_on(square))
            .filter(|&square| {
                spelling
                    .role
                    .is_none_or(|role| board.piece_at(square) == Some(Piece::new(turn, role)))
            })
            .collect();
        origins.sort_by_key(|from| from.rank().abs_diff(to.rank()));
        // A move that names the king is no castling, though it may have been meant as one.
        let names_piece = spelling.role.is_some();
        let judge = |&from: &Square| match self.judge(from, to, spelling.promotion) {
            Ok(castling) if castling.is_castling() && names_piece => Err(Illegal::KingLeap),
            Err(Illegal::Castling(_)) if names_piece => {
                Err(match board.castling_rook(turn, Wing::of(from, to)) {
                    Some(_) => Illegal::KingLeap,
                    None => Illegal::NotItsMove { piece: Placed(Role::King, from), to },
                })
            }
            Ok(quiet)
                if spelling.captures && !quiet.is_castling() && board.victim(quiet).is_none() =>
            {
                Err(Illegal::NothingToTake(to))
            }
            verdict => verdict,
        };
        let verdicts: Vec<_> = origins.iter().map(judge).collect();
        let legal: Vec<_> = verdicts.iter().flatten().copied().collect();
        if !legal.is_empty() {
            return Ok(legal);
        }
        let role = spelling.role.unwrap_or(Role::Pawn);
        Err(match verdicts.into_iter().filter_map(Result::err).min_by_key(remoteness) {
            None => Illegal::NoSuchPiece { turn, role, file: spelling.file, rank: spelling.rank },
            Some(Illegal::NotItsMove { .. }) if origins.len() > 1 => {
                Illegal::NoneReaches { turn, role, to }
            }
            Some(reason) => reason,
        })
    }
}

/// Whether the piece has its way to the square, and only a further rule stops it.
fn stands_placed(reason: &Illegal) -> bool {
    matches!(
        reason,
        Illegal::Pinned { .. }
            | Illegal::UnansweredCheck { .. }
            | Illegal::EnPassantExposes { .. }
            | Illegal::EnPassantLapsed(_)
            | Illegal::MissingPromotion(_)
            | Illegal::WrongPromotion(_)
    )
}

/// How unlikely it is that the piece which this reason is about was the one meant.
fn remoteness(reason: &Illegal) -> u8 {
    match reason {
        Illegal::NoSuchPiece { .. } => 4,
        Illegal::NotItsMove { .. } | Illegal::NoneReaches { .. } => 3,
        Illegal::PawnBackward { .. } | Illegal::NoMovement(_) => 2,
        Illegal::Blocked { .. } => 1,
        _ => 0,
    }
}
