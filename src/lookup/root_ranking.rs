//! What the tablebases say of each move at the root, where the game's history counts too.
//!
//! The tables know neither the fifty-move count nor the positions that have been. So a result is
//! claimed only if neither can take it away, and otherwise the search's own score stands.

use super::tablebases::{Distance, Tablebases};
use crate::chess::{FIFTY_MOVE_PLIES, Game, Move, Outcome, Verdict};

/// A win with more than this many plies to spare need not be played the fastest way.
const SPARE_PLIES: u32 = 1;
/// Ranks of wins start here and fall with their distance; those of losses mirror them.
const BEST_RANK: i32 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct RootVerdict {
    /// None if the tables cannot tell whether a draw by rule comes first.
    pub verdict: Option<Verdict>,
    /// A move is to be played only if none ranks higher.
    pub rank: i32,
    /// Whether the rank alone ensures progress, which needs the distance tables.
    pub knows_distance: bool,
}

impl RootVerdict {
    const DRAWN: Self = Self { verdict: Some(Verdict::Draw), rank: 0, knows_distance: true };
    const MATE: Self = Self { verdict: Some(Verdict::Win), rank: BEST_RANK, knows_distance: true };
}

pub struct RootRanking<'a> {
    tables: &'a Tablebases,
    game: &'a Game,
    fifty_move_rule: bool,
    has_repeated: bool,
}

impl<'a> RootRanking<'a> {
    pub fn new(tables: &'a Tablebases, game: &'a Game, fifty_move_rule: bool) -> Self {
        Self { tables, game, fifty_move_rule, has_repeated: game.has_repeated() }
    }

    /// A verdict on each of `moves`, if the tables have one for all of them. Distances are
    /// slow to look up, so once `is_out_of_time` the results alone have to do.
    pub fn judge(
        &self,
        moves: &[Move],
        is_out_of_time: impl Fn() -> bool,
    ) -> Option<Vec<RootVerdict>> {
        let by_distance = self.nearest_repetition(&is_out_of_time).and_then(|repetition| {
            self.judge_each(moves, |after| {
                (!is_out_of_time()).then(|| self.by_distance(after, repetition))?
            })
        });
        by_distance.or_else(|| self.judge_each(moves, |after| self.by_result(after)))
    }

    fn judge_each(
        &self,
        moves: &[Move],
        look_up: impl Fn(&Game) -> Option<RootVerdict>,
    ) -> Option<Vec<RootVerdict>> {
        let judge = |&chess_move: &Move| {
            let after = self.game.recent_after(chess_move);
            match after.outcome() {
                Some(Outcome::Checkmate { .. }) => Some(RootVerdict::MATE),
                Some(Outcome::FiftyMoves) if !self.fifty_move_rule => look_up(&after),
                Some(_) => Some(RootVerdict::DRAWN),
                None => look_up(&after),
            }
            .map(|known| {
                let is_spoilt = known.rank > 0 && self.has_repeated && reply_repeats(&after);
                if is_spoilt { RootVerdict::DRAWN } else { known }
            })
        };
        moves.iter().map(judge).collect()
    }

    /// The least distance of a won or lost position that would end the game by occurring again.
    fn nearest_repetition(&self, is_out_of_time: impl Fn() -> bool) -> Option<u32> {
        let mut nearest = u32::MAX;
        if !self.has_repeated {
            return Some(nearest);
        }
        let keys = [self.game.repeatable_keys(), &[self.game.board().key()]].concat();
        let window = self.game.history().skip(self.game.moves().len().saturating_sub(keys.len()));
        for (board, _) in window {
            if keys.iter().filter(|&&key| key == board.key()).count() > 1 {
                let distance = (!is_out_of_time()).then(|| self.tables.distance(&board))??;
                if distance.verdict != Verdict::Draw {
                    nearest = nearest.min(distance.least_plies);
                }
            }
        }
        Some(nearest)
    }

    fn by_distance(&self, after: &Game, nearest_repetition: u32) -> Option<RootVerdict> {
        let Distance { verdict, least_plies, most_plies } = self.tables.distance(after.board())?;
        let (verdict, clock) = (!verdict, after.board().halfmove_clock().min(FIFTY_MOVE_PLIES));
        let is_late = |plies: u32| self.fifty_move_rule && clock + plies > FIFTY_MOVE_PLIES;
        let claim = match verdict {
            Verdict::Draw => return Some(RootVerdict::DRAWN),
            // From a fresh count the result tables are exact, however the distance was rounded.
            _ if clock == 0 => Some(!self.tables.probe(after.board(), self.fifty_move_rule)?),
            _ if is_late(least_plies) => Some(Verdict::Draw),
            // The fastest way passes only through positions that are nearer than this one.
            _ if is_late(most_plies) || most_plies > nearest_repetition => None,
            _ => Some(verdict),
        };
        // With room to spare all wins rank alike, and the search picks one that people understand.
        // After a repetition, it has shown that it cannot be left to find the way.
        let has_room = clock + least_plies + SPARE_PLIES < FIFTY_MOVE_PLIES && !self.has_repeated;
        // A move that resets the count is the progress that the distance counts down to.
        let is_progress = clock == 0 && claim == Some(verdict) && least_plies <= FIFTY_MOVE_PLIES;
        let urgency = if is_progress || verdict == Verdict::Win && has_room {
            0
        } else {
            (2 * clock + least_plies + most_plies) as i32
        };
        let rank = verdict.sign() * (BEST_RANK - urgency);
        Some(RootVerdict { verdict: claim, rank, knows_distance: true })
    }

    /// The result tables hold for a fresh fifty-move count: after this move, or else before it.
    fn by_result(&self, after: &Game) -> Option<RootVerdict> {
        let probe = |game: &Game| self.tables.probe(game.board(), self.fifty_move_rule);
        let is_fresh = |game: &Game| game.board().halfmove_clock() == 0;
        let verdict = !probe(after)?;
        let holds = verdict == Verdict::Draw
            || is_fresh(after)
            || !self.fifty_move_rule && !self.has_repeated
            || is_fresh(self.game) && probe(self.game) == Some(verdict);
        let rank = verdict.sign() * BEST_RANK;
        Some(RootVerdict { verdict: holds.then_some(verdict), rank, knows_distance: false })
    }
}

fn reply_repeats(game: &Game) -> bool {
    let repeats = |&reply: &Move| game.recent_after(reply).outcome() == Some(Outcome::Repetition);
    game.board().legal_moves().iter().any(repeats)
}
