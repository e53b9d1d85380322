//! Choosing a move: from the book, at a limited level, or by a full search.

use std::{
    io,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::Duration,
};

use fastrand::Rng;

use super::{Settings, resources::Resources};
use crate::{
    chess::{Game, Move},
    search::{Limits, Line, Probing, Progress, Report, Request, Score, Signals, Skill},
};

/// A book move is searched this deep, for the sake of a score and a line.
const BOOK_MOVE_DEPTH: i32 = 4;

/// A position to find a move in.
pub struct Search {
    pub game: Game,
    pub limits: Limits,
    /// Legal moves to choose among; if empty, all of them.
    pub moves: Vec<Move>,
    /// Whether the user wants the truth about the position, and not just a move to play.
    pub is_analysis: bool,
    pub signals: Arc<Signals>,
}

impl Search {
    /// A search of all moves at full strength, whose time starts now.
    pub fn analysis(game: Game, limits: Limits) -> Self {
        Self { is_analysis: true, ..Self::turn(game, limits) }
    }

    /// The same for a move in a game, where the book and the level count.
    pub fn turn(game: Game, limits: Limits) -> Self {
        Self {
            game,
            limits,
            moves: Vec::new(),
            is_analysis: false,
            signals: Arc::new(Signals::start()),
        }
    }
}

pub struct Player {
    pub resources: Resources,
    random: Rng,
}

impl Player {
    pub fn new(settings: &Settings) -> io::Result<Self> {
        Ok(Self { resources: Resources::new(settings)?, random: Rng::new() })
    }

    /// Always gives a legal move if there is one, even if the search panics.
    pub fn search(&mut self, search: &Search, mut listener: impl FnMut(Progress)) -> Report {
        let mut latest = None;
        let attempt = panic::catch_unwind(AssertUnwindSafe(|| {
            self.search_unguarded(search, |progress| {
                if let Progress::Report(report) = &progress {
                    latest = Some(report.clone());
                }
                listener(progress);
            })
        }));
        attempt.unwrap_or_else(|payload| {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let cause = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("unknown cause");
            log::error!("the search failed: {cause}");
            self.resources
                .notices
                .push(format!("the search failed, which is a bug in Rokade: {cause}"));
            latest.unwrap_or_else(|| any_legal_move(search))
        })
    }

    fn search_unguarded(&mut self, search: &Search, listener: impl FnMut(Progress)) -> Report {
        let book_move = self.book_move(search);
        let settings = &self.resources.settings;
        let mut request = Request {
            search_moves: &search.moves,
            line_count: settings.multi_pv as usize,
            probing: self.resources.tablebases.as_ref().map(|tablebases| Probing {
                tablebases,
                max_pieces: tablebases.max_pieces().min(settings.syzygy_probe_limit as usize),
                min_depth: settings.syzygy_probe_depth as i32,
                fifty_move_rule: settings.syzygy_fifty_move_rule,
            }),
            ..Request::new(&search.game, search.limits.clone())
        };
        request.limits.move_overhead = Duration::from_millis(settings.move_overhead_ms.into());
        if book_move.is_some() {
            request.search_moves = book_move.as_slice();
            request.limits.depth = Some(
                request.limits.depth.map_or(BOOK_MOVE_DEPTH, |depth| depth.min(BOOK_MOVE_DEPTH)),
            );
        } else if settings.limit_strength && !search.is_analysis && !settings.analyse_mode {
            let skill = Skill::new(settings.elo, search.game.board(), self.random.u64(..));
            request.limits = request.limits.with_soft_nodes(skill.soft_nodes);
            (request.skill, request.probing) = (Some(skill), None);
        }
        self.resources.searcher.search(&request, &search.signals, listener)
    }

    fn book_move(&mut self, search: &Search) -> Option<Move> {
        let settings = &self.resources.settings;
        let is_analysis = search.is_analysis || settings.analyse_mode || settings.multi_pv > 1;
        let may_use_book = settings.own_book && !is_analysis && search.moves.is_empty();
        self.resources
            .book
            .as_ref()
            .filter(|_| may_use_book)?
            .choose(&search.game, &mut self.random)
    }
}

fn any_legal_move(search: &Search) -> Report {
    let chosen =
        search.moves.first().copied().or(search.game.board().legal_moves().first().copied());
    let line = Line::unsearched(chosen, Score::DRAW);
    Report {
        lines: vec![line],
        nodes: 0,
        elapsed: search.signals.elapsed(),
        hash_permille: 0,
        tablebase_hits: 0,
    }
}
