//! What the search thread owns: the searcher, and everything that the settings have loaded.

use std::{
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::Duration,
};

use fastrand::Rng;

use super::{Setting, Settings};
use crate::{
    chess::{Game, Move},
    eval::{Evaluation, Network, VectorPath},
    lookup::{Book, Tablebases},
    search::{
        Bound, Handicap, Limits, Line, Probing, Progress, Report, Request, Score, Searcher, Signals,
    },
};

/// A book move is searched this deep, for the sake of a score and a line.
const BOOK_MOVE_DEPTH: i32 = 4;
/// A handicapped iteration is cut short at this many times its soft node limit.
const HANDICAP_HARD_FACTOR: u64 = 8;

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
    /// A search of all moves, whose time starts now.
    pub fn analysis(game: Game, limits: Limits) -> Self {
        Self {
            game,
            limits,
            moves: Vec::new(),
            is_analysis: true,
            signals: Arc::new(Signals::start()),
        }
    }
}

pub struct Player {
    settings: Settings,
    searcher: Searcher,
    network: Arc<Network>,
    tablebases: Option<Tablebases>,
    book: Option<Book>,
    random: Rng,
    /// Things that the user should be told.
    notices: Vec<String>,
}

impl Player {
    /// A setting that cannot be had leaves a notice, and its default.
    pub fn new(settings: Settings) -> std::io::Result<Self> {
        let defaults = Settings::default();
        let network = Network::embedded();
        let evaluation = Evaluation::with_network(Some(Arc::clone(&network)));
        let mut player = Self {
            searcher: Searcher::new(defaults.hash_mb as usize, evaluation)?,
            settings: defaults,
            network,
            tablebases: None,
            book: None,
            random: Rng::new(),
            notices: Vec::new(),
        };
        player.adopt(settings, "");
        Ok(player)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn evaluation(&self) -> &Evaluation {
        self.searcher.evaluation()
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.notices.extend(self.tablebases.iter().flat_map(Tablebases::new_troubles));
        std::mem::take(&mut self.notices)
    }

    /// A value that is wrong or cannot be had leaves a notice, and the previous value.
    pub fn set(&mut self, setting: &Setting, value: &str) {
        let mut wanted = self.settings.clone();
        match setting.set(&mut wanted, value) {
            Ok(()) => self.adopt(wanted, setting.option),
            Err(refusal) => self.notices.push(refusal),
        }
    }

    pub fn use_vector_path(&mut self, vector_path: VectorPath) {
        self.searcher.set_evaluation(Evaluation { vector_path, ..self.evaluation().clone() });
    }

    pub fn forget(&mut self) {
        self.searcher.forget();
    }

    /// Acts on what has changed. Files are also read anew if theirs is the `named` option.
    fn adopt(&mut self, wanted: Settings, named: &str) {
        let old = std::mem::replace(&mut self.settings, wanted);
        self.adopt_resources(&old);
        let reloads_network = self.settings.eval_file != old.eval_file || named == "EvalFile";
        if reloads_network {
            self.load_network(&old);
        }
        if self.settings.syzygy_path != old.syzygy_path || named == "SyzygyPath" {
            self.open_tablebases();
        }
        if (&self.settings.book_file, self.settings.own_book) != (&old.book_file, old.own_book)
            || named == "BookFile"
        {
            self.load_book();
        }
        let judging = |settings: &Settings| {
            (
                settings.piece_values(),
                settings.positional,
                settings.syzygy_path.clone(),
                settings.syzygy_fifty_move_rule,
            )
        };
        // This also clears the hash table, whose scores were judged the old way.
        if reloads_network || judging(&self.settings) != judging(&old) {
            self.searcher.set_evaluation(Evaluation {
                piece_values: self.settings.piece_values(),
                network: self.settings.positional.then(|| Arc::clone(&self.network)),
                vector_path: self.evaluation().vector_path,
            });
        }
    }

    fn adopt_resources(&mut self, old: &Settings) {
        let Settings { hash_mb, threads, .. } = &mut self.settings;
        if *hash_mb != old.hash_mb
            && let Err(error) = self.searcher.set_hash(*hash_mb as usize)
        {
            self.notices.push(format!(
                "cannot have a Hash of {hash_mb} MB: {error}; keeping {}",
                old.hash_mb
            ));
            *hash_mb = old.hash_mb;
        }
        if *threads != old.threads
            && let Err(error) = self.searcher.set_threads(*threads as usize)
        {
            self.notices
                .push(format!("cannot have {threads} Threads: {error}; keeping {}", old.threads));
            *threads = old.threads;
        }
    }

    fn load_network(&mut self, old: &Settings) {
        let Some(path) = &self.settings.eval_file else {
            self.network = Network::embedded();
            return;
        };
        match Network::load(path) {
            Ok(network) => self.network = Arc::new(network),
            Err(error) => {
                self.notices.push(format!(
                    "cannot use the network {}: {error}; keeping the current one",
                    path.display()
                ));
                self.settings.eval_file.clone_from(&old.eval_file);
            }
        }
    }

    fn open_tablebases(&mut self) {
        self.tablebases = None;
        if !self.settings.syzygy_path.is_empty() {
            let (tablebases, summary) = Tablebases::open(&self.settings.syzygy_path);
            self.notices.extend(tablebases.new_troubles());
            self.notices.push(summary);
            self.tablebases = Some(tablebases);
        }
    }

    fn load_book(&mut self) {
        self.book = None;
        match self.settings.book_file.as_ref().map(|path| (path, Book::load(path))) {
            Some((_, Ok(book))) => self.book = Some(book),
            Some((path, Err(error))) => {
                self.notices.push(format!(
                    "cannot use the book {}: {error}; searching instead",
                    path.display()
                ));
            }
            None if self.settings.own_book => {
                self.notices.push("OwnBook is on, but no BookFile is set".to_owned());
            }
            None => {}
        }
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
            self.notices.push(format!("the search failed, which is a bug in Rokade: {cause}"));
            latest.unwrap_or_else(|| any_legal_move(search))
        })
    }

    fn search_unguarded(&mut self, search: &Search, listener: impl FnMut(Progress)) -> Report {
        let book_move = self.book_move(search);
        let settings = &self.settings;
        let mut request = Request {
            search_moves: &search.moves,
            line_count: settings.multi_pv as usize,
            probing: self.tablebases.as_ref().map(|tablebases| Probing {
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
            let handicap = Handicap::new(settings.elo, search.game.board(), self.random.u64(..));
            let hard_nodes = handicap.soft_nodes * HANDICAP_HARD_FACTOR;
            request.limits.soft_nodes = Some(handicap.soft_nodes);
            request.limits.nodes =
                Some(request.limits.nodes.map_or(hard_nodes, |nodes| nodes.min(hard_nodes)));
            (request.handicap, request.probing) = (Some(handicap), None);
        }
        self.searcher.search(&request, &search.signals, listener)
    }

    fn book_move(&mut self, search: &Search) -> Option<Move> {
        let settings = &self.settings;
        let is_analysis = search.is_analysis || settings.analyse_mode || settings.multi_pv > 1;
        let may_use_book = settings.own_book && !is_analysis && search.moves.is_empty();
        self.book.as_ref().filter(|_| may_use_book)?.choose(&search.game, &mut self.random)
    }
}

fn any_legal_move(search: &Search) -> Report {
    let chosen =
        search.moves.first().copied().or(search.game.board().legal_moves().first().copied());
    let line = Line {
        moves: Vec::from_iter(chosen),
        score: Score::DRAW,
        bound: Bound::Exact,
        depth: 0,
        selective_depth: 0,
    };
    Report {
        lines: vec![line],
        nodes: 0,
        elapsed: search.signals.elapsed(),
        hash_permille: 0,
        tablebase_hits: 0,
    }
}
