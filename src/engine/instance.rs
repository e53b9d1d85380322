//! One engine: its settings, all that they allocate and load, and how it chooses a move.

use std::{
    collections::HashSet,
    io,
    panic::{self, AssertUnwindSafe},
    sync::Arc,
    time::Duration,
};

use fastrand::Rng;

use super::{Field, Setting, SettingId, Settings};
use crate::{
    chess::Move,
    cpu::VectorPath,
    eval::{EvalConfig, Network},
    io::files,
    lookup::{Book, Tablebases},
    search::{Limits, Line, Probing, Progress, Report, Request, Score, Searcher, Skill},
};

/// A book move is searched this deep, for the sake of a score and a line.
const BOOK_MOVE_DEPTH: i32 = 4;

/// The one owner of the settings in force. Others may read them, and ask for a change.
pub struct Engine {
    settings: Settings,
    searcher: Searcher,
    network: Arc<Network>,
    tablebases: Option<Tablebases>,
    book: Option<Book>,
    /// Things that the user should be told.
    notices: Vec<String>,
    /// Match runners send all options again for each game, but an error is reported only once.
    reported_errors: HashSet<String>,
    book_error: Option<String>,
    random: Rng,
}

impl Engine {
    /// A setting that cannot be had leaves a notice, and its default.
    pub fn new(settings: &Settings) -> io::Result<Self> {
        let defaults = Settings::default();
        let network = Network::embedded();
        let evaluation = EvalConfig::with_network(Some(Arc::clone(&network)));
        let mut engine = Self {
            searcher: Searcher::new(defaults.hash_mb as usize, evaluation)?,
            settings: defaults,
            network,
            tablebases: None,
            book: None,
            notices: Vec::new(),
            reported_errors: HashSet::new(),
            book_error: None,
            random: Rng::new(),
        };
        engine.set_all(settings);
        Ok(engine)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.collect_tablebase_troubles();
        std::mem::take(&mut self.notices)
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn evaluation(&self) -> &EvalConfig {
        self.searcher.evaluation()
    }

    /// Clears the hash table and the histories, so that the next search is repeatable.
    pub fn clear(&mut self) {
        self.searcher.clear();
    }

    /// Chooses a move in a game, where the book and the skill level count.
    pub fn play(&mut self, mut request: Request, listener: impl FnMut(Progress)) -> Report {
        if let Some(book_move) = self.book_move(&request) {
            request.search_moves = vec![book_move];
            request.limits.depth = Some(request.limits.last_depth().min(BOOK_MOVE_DEPTH));
        } else if self.settings.limit_strength && !self.settings.analyse_mode {
            let skill = Skill::new(self.settings.elo, request.game.board(), self.random.u64(..));
            request.limits = request.limits.with_soft_nodes(skill.soft_nodes);
            request.skill = Some(skill);
        }
        self.search(request, listener)
    }

    /// Searches with the settings' `MultiPV`, tablebases and move overhead. It always gives a legal
    /// move if there is one, even if the search panics.
    pub fn search(&mut self, request: Request, mut listener: impl FnMut(Progress)) -> Report {
        let settings = &self.settings;
        let tablebases = self.tablebases.as_ref().filter(|_| request.skill.is_none());
        let move_overhead = Duration::from_millis(settings.move_overhead_ms.into());
        let request = Request {
            limits: Limits { move_overhead, ..request.limits },
            line_count: settings.multi_pv as usize,
            probing: tablebases.map(|tablebases| Probing {
                tablebases,
                max_pieces: tablebases.max_pieces().min(settings.syzygy_probe_limit as usize),
                min_depth: settings.syzygy_probe_depth as i32,
                fifty_move_rule: settings.syzygy_fifty_move_rule,
            }),
            ..request
        };
        let mut latest = None;
        let attempt = panic::catch_unwind(AssertUnwindSafe(|| {
            self.searcher.search(&request, |progress| {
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
            latest.unwrap_or_else(|| any_legal_move(&request))
        })
    }

    fn book_move(&mut self, request: &Request) -> Option<Move> {
        let Settings { own_book, analyse_mode, multi_pv, .. } = self.settings;
        let may_use_book =
            own_book && !analyse_mode && multi_pv == 1 && request.search_moves.is_empty();
        self.book.as_ref().filter(|_| may_use_book)?.choose(&request.game, &mut self.random)
    }
}

/// Changing the settings.
impl Engine {
    /// A value that is wrong or cannot be had leaves a notice, and the previous value.
    pub fn set(&mut self, setting: &Setting, value: &str) {
        let mut wanted = self.settings.clone();
        match setting.set(&mut wanted, value) {
            // The client waits for the engine, which must not wait for a pipe, least of all its own.
            Ok(()) if wanted != self.settings && names_stream(setting, &mut wanted) => {
                self.notices
                    .push(format!("{} must be a file, not a pipe or a device", setting.option));
            }
            Ok(()) => self.apply(&wanted, Some(setting.id)),
            Err(refusal) => self.notices.push(refusal.to_string()),
        }
    }

    /// Takes on all of `wanted` that can be had.
    pub fn set_all(&mut self, wanted: &Settings) {
        self.apply(wanted, None);
    }

    pub fn use_vector_path(&mut self, vector_path: VectorPath) {
        self.searcher
            .set_evaluation(EvalConfig { vector_path, ..self.searcher.evaluation().clone() });
    }

    /// Acts on whatever differs from the present settings. If the option that was `named` is for a
    /// file, that is read anew even under the same name.
    fn apply(&mut self, wanted: &Settings, named: Option<SettingId>) {
        let old = std::mem::replace(&mut self.settings, wanted.clone());
        self.allocate(&old);
        let is_new_network = (old.eval_file != wanted.eval_file
            || named == Some(SettingId::EvalFile))
            && self.load_network(&old);
        if old.syzygy_path != wanted.syzygy_path || named == Some(SettingId::SyzygyPath) {
            self.open_tablebases();
        }
        if (&old.book_file, old.own_book) != (&wanted.book_file, wanted.own_book)
            || named == Some(SettingId::BookFile)
        {
            self.load_book();
        }
        let evaluates_alike = old.piece_values() == wanted.piece_values()
            && old.positional == wanted.positional
            && old.syzygy_path == wanted.syzygy_path
            && old.syzygy_fifty_move_rule == wanted.syzygy_fifty_move_rule;
        // This also clears the hash table, whose scores come from the old evaluation.
        if is_new_network || !evaluates_alike {
            self.searcher.set_evaluation(EvalConfig {
                piece_values: wanted.piece_values(),
                network: wanted.positional.then(|| Arc::clone(&self.network)),
                vector_path: self.searcher.evaluation().vector_path,
            });
        }
    }

    fn allocate(&mut self, old: &Settings) {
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

    /// Whether the network has been replaced.
    fn load_network(&mut self, old: &Settings) -> bool {
        let Some(path) = &self.settings.eval_file else {
            self.network = Network::embedded();
            return old.eval_file.is_some();
        };
        match Network::load(path) {
            Ok(network) => {
                self.network = Arc::new(network);
                true
            }
            Err(error) => {
                self.notices.push(format!(
                    "cannot use the network {}: {error}; keeping the current one",
                    path.display()
                ));
                self.settings.eval_file.clone_from(&old.eval_file);
                false
            }
        }
    }

    fn open_tablebases(&mut self) {
        self.tablebases = None;
        if !self.settings.syzygy_path.is_empty() {
            let (tablebases, summary) = Tablebases::open(&self.settings.syzygy_path);
            self.tablebases = Some(tablebases);
            self.collect_tablebase_troubles();
            self.notices.push(summary);
        }
    }

    fn collect_tablebase_troubles(&mut self) {
        for trouble in self.tablebases.as_ref().map(Tablebases::take_troubles).unwrap_or_default() {
            if self.reported_errors.insert(trouble.clone()) {
                self.notices.push(trouble);
            }
        }
    }

    fn load_book(&mut self) {
        self.book = None;
        let error = match self.settings.book_file.as_ref().map(|path| (path, Book::load(path))) {
            Some((_, Ok(book))) => {
                self.book = Some(book);
                None
            }
            Some((path, Err(error))) => {
                Some(format!("cannot use the book {}: {error}; searching instead", path.display()))
            }
            None => {
                self.settings.own_book.then(|| "OwnBook is on, but no BookFile is set".to_owned())
            }
        };
        if error != self.book_error {
            self.notices.extend(error.clone());
            self.book_error = error;
        }
    }
}

fn names_stream(setting: &Setting, settings: &mut Settings) -> bool {
    matches!((setting.field)(settings), Field::File(Some(path)) if files::is_stream(path))
}

fn any_legal_move(request: &Request) -> Report {
    let legal = request.game.board().legal_moves();
    let chosen = request.search_moves.first().or(legal.first()).copied();
    Report {
        lines: vec![Line::unsearched(chosen, Score::DRAW)],
        nodes: 0,
        elapsed: request.signals.elapsed(),
        hash_permille: 0,
        tablebase_hits: 0,
    }
}
