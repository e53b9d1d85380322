//! Reading moves: strictly from UCI clients, and as people type them.

use super::spelling::{Spelling, castling_wing, minds_case, move_words, single_word};
use crate::{
    chess::{
        Game,
        explain::{Illegal, illegal::Placed},
        types::{CastlingStyle, Move, Piece, Role, Square},
    },
    io::text::Quoted,
};

/// Far beyond the longest game that the rules allow, which has under 18,000 plies.
pub const MAX_GAME_PLIES: usize = 100_000;

#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
pub enum MoveError {
    #[error("{text} is not a move; write it like {examples}")]
    Unreadable { text: Quoted, examples: &'static str },
    #[error("{text} is {}: {reason}", if matches!(.reason, Illegal::Ambiguous(_)) { "ambiguous" } else { "illegal" })]
    Illegal { text: Quoted, reason: Illegal },
    #[error("a game may have at most {MAX_GAME_PLIES} plies")]
    GameTooLong,
}

/// A move that was refused, and its place in a list.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("move {number} of the list: {cause}")]
pub struct ListError {
    pub number: usize,
    pub cause: MoveError,
}

impl Game {
    /// Reads `e2e4` or `e7e8q`. Castling may be `e1g1`, `e1h1` or `O-O`.
    pub fn read_uci(&self, text: &str) -> Result<Move, MoveError> {
        let verdict = castling_wing(text).map(|wing| self.judge_castling(wing)).or_else(|| {
            let text = text.to_ascii_lowercase();
            let promotion = match text.get(4..)?.as_bytes() {
                [] => None,
                &[letter] => Some(Role::from_letter(letter.into())?),
                _ => return None,
            };
            Some(self.judge(
                Square::parse(text.get(..2)?)?,
                Square::parse(text.get(2..4)?)?,
                promotion,
            ))
        });
        conclude(text, verdict, "e2e4 or e7e8q")
    }

    /// Reads one move in any common spelling, such as `E2-E4`, `knight to f3` or `12. exd6 e.p.+`.
    /// `earlier` is what the same person has typed before, which shows how they use capitals.
    pub fn read_typed(&self, text: &str, earlier: &str) -> Result<Move, MoveError> {
        let verdict =
            single_word(text).and_then(|word| self.judge_word(&word, minds_case(earlier)));
        conclude(text.trim(), verdict, TYPED_EXAMPLES)
    }

    /// Plays a list of moves in UCI's spelling, up to the first that is refused.
    pub fn play_uci(&mut self, list: &str) -> Result<(), ListError> {
        self.play_list(list.split_whitespace(), Self::read_uci)
    }

    /// The same for moves as people type them.
    pub fn play_typed(&mut self, list: &str) -> Result<(), ListError> {
        let minds_case = minds_case(list);
        self.play_list(move_words(list), |game, word| {
            conclude(word, game.judge_word(word, minds_case), TYPED_EXAMPLES)
        })
    }

    fn play_list<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        read: impl Fn(&Self, &str) -> Result<Move, MoveError>,
    ) -> Result<(), ListError> {
        for (word, number) in words.zip(1..) {
            let chess_move = if number > MAX_GAME_PLIES {
                Err(MoveError::GameTooLong)
            } else {
                read(self, word)
            };
            self.play(chess_move.map_err(|cause| ListError { number, cause })?);
        }
        Ok(())
    }

    /// None if the word is no move at all.
    fn judge_word(&self, word: &str, minds_case: bool) -> Option<Result<Move, Illegal>> {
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
        let legal: Vec<Move> = verdicts.iter().flatten().flatten().copied().collect();
        Some(match legal[..] {
            [] => Err(verdicts.into_iter().filter_map(Result::err).min_by_key(remoteness)?),
            [only] => Ok(only),
            _ => Err(Illegal::Ambiguous(legal.iter().map(|&each| self.spell_out(each)).collect())),
        })
    }

    /// A move with a spelling that cannot be mistaken.
    fn spell_out(&self, chess_move: Move) -> String {
        let piece = Placed(self.board().mover(chess_move).role(), chess_move.from());
        format!("{piece} (type {})", chess_move.uci(CastlingStyle::Standard))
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
        let judge = |&from: &Square| match self.judge(from, to, spelling.promotion)? {
            castling if castling.is_castling() && spelling.role.is_some() => Err(Illegal::KingLeap),
            quiet if spelling.captures && !quiet.is_castling() && board.victim(quiet).is_none() => {
                Err(Illegal::NothingToTake(to))
            }
            chess_move => Ok(chess_move),
        };
        let verdicts: Vec<_> = origins.iter().map(judge).collect();
        let legal: Vec<_> = verdicts.iter().flatten().copied().collect();
        if !legal.is_empty() {
            return Ok(legal);
        }
        let role = spelling.role.unwrap_or(Role::Pawn);
        Err(match verdicts.into_iter().filter_map(Result::err).min_by_key(remoteness) {
            None => Illegal::NoSuchPiece { turn, role, place: spelling.place() },
            Some(Illegal::NotItsMove { .. }) if origins.len() > 1 => {
                Illegal::NoneReaches { turn, role, to }
            }
            Some(reason) => reason,
        })
    }
}

const TYPED_EXAMPLES: &str = "e2e4, Nf3, exd5, e8=Q or O-O";

fn conclude(
    text: &str,
    verdict: Option<Result<Move, Illegal>>,
    examples: &'static str,
) -> Result<Move, MoveError> {
    let verdict = verdict.ok_or_else(|| MoveError::Unreadable { text: text.into(), examples })?;
    verdict.map_err(|reason| MoveError::Illegal { text: text.into(), reason })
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
