//! What the search tells its caller.

use std::time::Duration;

use super::{Bound, Depth, Score};
use crate::{
    chess::{Board, Game, Move, Outcome},
    eval::{WdlModel, has_room_to_win, is_solved},
};

/// A win that the fifty-move rule may take away is shown as this part of its score, and as at most
/// so many centipawns, which is less than an even chance.
const DOUBTFUL_WIN_DIVISOR: i32 = 4;
const MAX_DOUBTFUL_WIN: i32 = 75;

/// A principal variation and its score.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Line {
    /// Empty only if the position has no legal move.
    pub moves: Vec<Move>,
    pub score: Score,
    pub bound: Bound,
    pub depth: Depth,
    pub selective_depth: usize,
    /// Whether the rules or the tablebases say that this is a draw, and not just the search.
    pub is_known_draw: bool,
    /// Whether the score is the tablebases' verdict on this very move.
    pub is_from_tablebases: bool,
    /// That of the network behind the score; none for plain material.
    pub wdl_model: Option<WdlModel>,
}

impl Line {
    pub fn unsearched(first: Option<Move>, score: Score) -> Self {
        Self::new(Vec::from_iter(first), score)
    }

    pub(super) fn new(moves: Vec<Move>, score: Score) -> Self {
        let is_known_draw = moves.is_empty() && score == Score::DRAW;
        Self {
            moves,
            score,
            bound: Bound::Exact,
            depth: 0,
            selective_depth: 0,
            is_known_draw,
            is_from_tablebases: false,
            wdl_model: None,
        }
    }

    /// Wins, draws and losses in a thousand games from `board`, where the line starts.
    pub fn chances(&self, board: &Board) -> [u32; 3] {
        if self.is_known_draw {
            return [0, 1000, 0];
        }
        self.wdl_model.unwrap_or(WdlModel::DEFAULT).permille(self.claimed_score(board), board)
    }

    /// The centipawns that people are shown: scaled so that 100 is an even chance to win from
    /// `board`. Plain material and proven results stay as they are.
    pub fn shown_centipawns(&self, board: &Board) -> i32 {
        match self.wdl_model.filter(|_| !self.score.is_decisive()) {
            Some(model) => {
                Score::clamped_eval(model.shown_score(self.claimed_score(board), board)).0
            }
            None => self.score.0,
        }
    }

    /// The bitbases do not know how long a win takes. So late in the fifty moves one is claimed only
    /// with a mate, or with a line that starts the count anew. The search keeps its own score, whose
    /// slope it needs to find those.
    pub fn claimed_score(&self, board: &Board) -> i32 {
        let mut later = *board;
        let restarts_count = |&chess_move: &Move| {
            later.play(chess_move);
            later.halfmove_clock() == 0
        };
        let is_doubtful = is_solved(board)
            && !has_room_to_win(board)
            && !self.score.is_decisive()
            && !self.moves.iter().any(restarts_count);
        self.wdl_model.filter(|_| is_doubtful).map_or(self.score.0, |model| {
            let most = model.searched_score(MAX_DOUBTFUL_WIN, board);
            (self.score.0 / DOUBTFUL_WIN_DIVISOR).clamp(-most, most)
        })
    }

    /// Ends the line where the rules end the game. A mate that the line does not show in full
    /// is not claimed: its score becomes a bound in centipawns.
    pub(super) fn end_with_game(&mut self, game: &Game) {
        let mut game = game.recent();
        let mut outcome = None;
        let last = self.moves.iter().position(|&chess_move| {
            game.play(chess_move);
            outcome = game.outcome();
            outcome.is_some()
        });
        self.moves.truncate(last.map_or(usize::MAX, |index| index + 1));
        self.is_known_draw |= last == Some(0) && outcome.and_then(Outcome::winner).is_none();
        let shows_mate = outcome.and_then(Outcome::winner).is_some()
            && self.score.mate_plies() == Some(self.moves.len());
        let claims_mate = self.score.mate_plies().is_some_and(|plies| plies > 0);
        if claims_mate && !shows_mate {
            self.bound = if self.score.is_win() { Bound::Lower } else { Bound::Upper };
            self.score = Score::clamped_eval(self.score.0);
        }
    }
}

/// The state of a search.
#[derive(Clone, Debug)]
pub struct Report {
    /// Best first, and never empty.
    pub lines: Vec<Line>,
    pub nodes: u64,
    pub elapsed: Duration,
    pub hash_permille: usize,
    pub tablebase_hits: u64,
}

impl Report {
    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    pub fn best_move(&self) -> Option<Move> {
        self.best().moves.first().copied()
    }

    pub fn nodes_per_second(&self) -> u64 {
        (self.nodes as f64 / self.elapsed.as_secs_f64().max(1e-6)) as u64
    }
}

#[derive(Clone, Debug)]
pub enum Progress {
    Report(Report),
    /// The result, told before the helpers are waited for. A search with none only returns it.
    Finished(Report),
    /// The mate solver has proved that there is no mate in so many moves or fewer.
    NoMate {
        moves: u32,
        /// Whether it was allowed every first move.
        is_of_all_moves: bool,
    },
    /// A long search has turned to the `number`th move at the root.
    RootMove {
        depth: Depth,
        chess_move: Move,
        number: usize,
    },
}
