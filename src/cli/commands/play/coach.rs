//! Rokade at full strength on the player's side: hints, warnings, and a look back at the end.

use std::io;

use crate::{
    chess::{Colour, Game, Move, notation::pgn::Variation},
    cli::{effort, progress, review_view, terminal::say},
    engine::Settings,
    review::{self, Analysts, Idea, Question, Review},
    words::{Words, text},
};

/// About a fifth of a second.
const HINT_NODES: u64 = 300_000;
const WARNING_NODES: u64 = 100_000;
/// For each position of the game, which takes a few seconds in all.
const REVIEW_NODES: u64 = 40_000;
const REVIEWED_FAULTS: usize = 3;
/// Rokade takes a draw from this move on if its winning chance is at most the first of these, and
/// before that if it is at most the second.
const DRAW_MOVE_NUMBER: u32 = 20;
const DRAW_CHANCES: [f64; 2] = [55.0, 35.0];
/// With no more pieces than this it is never too early.
const ENDGAME_PIECES: usize = 16;

pub struct Coach {
    analysts: Analysts,
    words: Words,
}

impl Coach {
    /// The large hash table, if the settings ask for one, is the opponent's alone.
    pub fn new(settings: &Settings, cores: usize, words: Words) -> io::Result<Self> {
        let hash_mb = settings.hash_mb.min(Settings::default().hash_mb);
        Ok(Self {
            analysts: Analysts::new(&Settings { hash_mb, ..settings.clone() }, cores)?,
            words,
        })
    }

    /// The best move, and what it is for.
    pub fn hint(&mut self, game: &Game) -> Option<String> {
        let found =
            self.analysts.assess(&[Question::best(game)], &effort::nodes(HINT_NODES), &|| ());
        let best = *found[0].moves.first()?;
        let hint = text!(self.words, "play-hint", move = self.words.described(game.board(), best));
        Some(format!("{hint} {}", self.idea(game, best)))
    }

    /// What the last move was for. At a low level, it may be for little.
    pub fn why(&mut self, game: &Game) -> String {
        let Some(&last) = game.moves().last() else {
            return text!(self.words, "play-why-too-early");
        };
        let before = game.rewound(game.moves().len() - 1);
        let mut sentences =
            vec![text!(self.words, "play-why", move = self.words.san(before.board(), last))];
        sentences.push(self.idea(&before, last));
        sentences
            .extend(self.warning(&before, last).map(|_| text!(self.words, "play-why-blunder")));
        sentences.join(" ")
    }

    fn idea(&mut self, game: &Game, chess_move: Move) -> String {
        let idea = Idea::of(game, chess_move, &mut self.analysts, &effort::nodes(WARNING_NODES));
        self.words.idea(game.board(), &idea)
    }

    /// What is wrong with a move that should be offered back.
    pub fn warning(&mut self, game: &Game, chess_move: Move) -> Option<String> {
        let fault =
            review::warning(game, chess_move, &mut self.analysts, &effort::nodes(WARNING_NODES))?;
        Some(self.words.verdict(game.board(), chess_move, &fault))
    }

    /// Why Rokade declines the draw that the side to move offers, if it does.
    pub fn refusal_of_draw(&mut self, game: &Game) -> Option<String> {
        let found =
            self.analysts.assess(&[Question::best(game)], &effort::nodes(WARNING_NODES), &|| ());
        let chance = found[0].standing.chance(!game.board().turn());
        if chance > DRAW_CHANCES[0] {
            return Some(text!(self.words, "play-draw-declined"));
        }
        let is_too_early = game.board().move_number() <= DRAW_MOVE_NUMBER
            && game.board().piece_count() > ENDGAME_PIECES;
        (is_too_early && chance > DRAW_CHANCES[1])
            .then(|| text!(self.words, "play-draw-too-early", moves = DRAW_MOVE_NUMBER))
    }

    /// Says how well `side` has played, which of its moves cost most, and which were its best.
    pub fn look_back(&mut self, game: &Game, side: Colour) -> io::Result<()> {
        if game.history().all(|(board, _)| board.turn() != side) {
            return Ok(());
        }
        let (plies, limits, words) =
            (Variation::of(game.moves()).plies, effort::nodes(REVIEW_NODES), self.words);
        let bar = progress::worded_bar(plies.len() as u64 + 1, words)
            .with_message(text!(words, "page.title"));
        let review =
            Review::of(&game.rewound(0), &plies, &mut self.analysts, &limits, &|| bar.inc(1));
        bar.finish_and_clear();
        say(&format!(
            "\n{}",
            text!(words, "play-look-back", summary = words.side_summary(&review, side))
        ))?;
        let mut faults: Vec<_> =
            review.moves_of(side).filter(|each| each.fault.is_some()).collect();
        faults.sort_by(|left, right| right.loss().total_cmp(&left.loss()));
        faults.truncate(REVIEWED_FAULTS);
        faults.sort_by_key(|each| each.board().move_number());
        faults.into_iter().try_for_each(|each| review_view::fault(each, words))?;
        review_view::best_moments(&review, &[side], words)
    }
}
