//! The settings, and all that they allocate and load.

use std::{collections::HashSet, io, sync::Arc};

use super::{Field, Setting, SettingId, Settings};
use crate::{
    cpu::VectorPath,
    eval::{Evaluation, Network},
    io::files,
    lookup::{Book, Tablebases},
    search::Searcher,
};

pub struct Resources {
    pub settings: Settings,
    pub searcher: Searcher,
    network: Arc<Network>,
    pub(super) tablebases: Option<Tablebases>,
    pub(super) book: Option<Book>,
    /// Things that the user should be told.
    pub(super) notices: Vec<String>,
    /// Match runners send all options again for each game, but a trouble is told only once.
    told_troubles: HashSet<String>,
    book_trouble: Option<String>,
}

impl Resources {
    /// A setting that cannot be had leaves a notice, and its default.
    pub fn new(settings: &Settings) -> io::Result<Self> {
        let defaults = Settings::default();
        let network = Network::embedded();
        let evaluation = Evaluation::with_network(Some(Arc::clone(&network)));
        let mut resources = Self {
            searcher: Searcher::new(defaults.hash_mb as usize, evaluation)?,
            settings: defaults,
            network,
            tablebases: None,
            book: None,
            notices: Vec::new(),
            told_troubles: HashSet::new(),
            book_trouble: None,
        };
        resources.set_all(settings);
        Ok(resources)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.collect_tablebase_troubles();
        std::mem::take(&mut self.notices)
    }

    /// A value that is wrong or cannot be had leaves a notice, and the previous value.
    pub fn set(&mut self, setting: &Setting, value: &str) {
        let mut wanted = self.settings.clone();
        match setting.set(&mut wanted, value) {
            // The client waits for the engine, which must not wait for a pipe, least of all its own.
            Ok(()) if wanted != self.settings && names_stream(setting, &mut wanted) => {
                self.notices
                    .push(format!("{} must be a file, not a pipe or a device", setting.option));
            }
            Ok(()) => self.adopt(&wanted, Some(setting.id)),
            Err(refusal) => self.notices.push(refusal),
        }
    }

    /// Takes on all of `wanted` that can be had.
    pub fn set_all(&mut self, wanted: &Settings) {
        self.adopt(wanted, None);
    }

    pub fn use_vector_path(&mut self, vector_path: VectorPath) {
        self.searcher
            .set_evaluation(Evaluation { vector_path, ..self.searcher.evaluation().clone() });
    }

    /// Acts on whatever differs from the present settings. If the option that was `named` is for a
    /// file, that is read anew even under the same name.
    fn adopt(&mut self, wanted: &Settings, named: Option<SettingId>) {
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
        let judges_alike = old.piece_values() == wanted.piece_values()
            && old.positional == wanted.positional
            && old.syzygy_path == wanted.syzygy_path
            && old.syzygy_fifty_move_rule == wanted.syzygy_fifty_move_rule;
        // This also clears the hash table, whose scores were judged the old way.
        if is_new_network || !judges_alike {
            self.searcher.set_evaluation(Evaluation {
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
            if self.told_troubles.insert(trouble.clone()) {
                self.notices.push(trouble);
            }
        }
    }

    fn load_book(&mut self) {
        self.book = None;
        let trouble = match self.settings.book_file.as_ref().map(|path| (path, Book::load(path))) {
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
        if trouble != self.book_trouble {
            self.notices.extend(trouble.clone());
            self.book_trouble = trouble;
        }
    }
}

fn names_stream(setting: &Setting, settings: &mut Settings) -> bool {
    matches!((setting.field)(settings), Field::File(Some(path)) if files::is_stream(path))
}
