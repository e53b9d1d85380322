//! Rokade at full strength on the player's side: hints, warnings, and a look back at the end.

use std::io;

use crate::{
    chess::{Colour, Game, Move, notation::pgn::Variation},
    cli::{
        effort,
        page::{Notation, say},
        progress, review_view,
    },
    engine::Settings,
    review::{Analysts, Judgement, Review},
};

/// About a fifth of a second.
const HINT_NODES: u64 = 300_000;
const WARNING_NODES: u64 = 100_000;
/// For each position of the game, which takes a few seconds in all.
const REVIEW_NODES: u64 = 40_000;
const REVIEWED_FAULTS: usize = 3;

pub struct Coach {
    analysts: Analysts,
    notation: Notation,
    pub warns: bool,
}

impl Coach {
    /// The large hash table, if the settings ask for one, is the opponent's alone.
    pub fn new(
        settings: &Settings,
        cores: usize,
        warns: bool,
        notation: Notation,
    ) -> io::Result<Self> {
        let hash_mb = settings.hash_mb.min(Settings::default().hash_mb);
        Ok(Self {
            analysts: Analysts::new(&Settings { hash_mb, ..settings.clone() }, cores)?,
            notation,
            warns,
        })
    }

    pub fn hint(&mut self, game: &Game) -> Option<Move> {
        let assessments =
            self.analysts.assess(&[game.recent()], &effort::nodes(HINT_NODES), &|| ());
        assessments[0].moves.first().copied()
    }

    /// What is wrong with a move, if the coach is on and it is a blunder.
    pub fn warning(&mut self, game: &Game, chess_move: Move) -> Option<String> {
        if !self.warns {
            return None;
        }
        let (plies, limits) = (Variation::of(&[chess_move]).plies, effort::nodes(WARNING_NODES));
        let reviewed = &Review::of(game, &plies, &mut self.analysts, &limits, &|| ()).moves[0];
        let blunder = reviewed.fault.as_ref().filter(|fault| fault.judgement == Judgement::Blunder);
        blunder.map(|fault| review_view::verdict(reviewed, fault, self.notation))
    }

    /// Says how well `side` has played, and which of its moves cost most.
    pub fn look_back(&mut self, game: &Game, side: Colour) -> io::Result<()> {
        if game.history().all(|(board, _)| board.turn() != side) {
            return Ok(());
        }
        let (plies, limits) = (Variation::of(game.moves()).plies, effort::nodes(REVIEW_NODES));
        let bar = progress::position_bar(0, plies.len() as u64 + 1);
        let review =
            Review::of(&game.rewound(0), &plies, &mut self.analysts, &limits, &|| bar.inc(1));
        bar.finish_and_clear();
        say(&format!("\nYour play: {}.", review_view::summary(&review, side)))?;
        let mut faults: Vec<_> =
            review.moves_of(side).filter(|each| each.fault.is_some()).collect();
        faults.sort_by(|left, right| right.loss().total_cmp(&left.loss()));
        faults.truncate(REVIEWED_FAULTS);
        faults.sort_by_key(|each| each.board.move_number());
        faults.into_iter().try_for_each(|each| review_view::fault(each, self.notation))
    }
}
