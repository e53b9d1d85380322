//! The settings, and all that they allocate and load.

use std::{collections::HashSet, io, sync::Arc};

use super::{Field, Setting, Settings};
use crate::{
    eval::{Evaluation, Network, VectorPath},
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
}

impl Resources {
    /// A setting that cannot be had leaves a notice, and its default.
    pub fn new(settings: &Settings) -> io::Result<Self> {
        let defaults = Settings::default();
        let network = Network::embedded();
        let evaluation = Evaluation::with_network(Some(Arc::clone(&network)));
        let mut resources = Self {
            searcher: Searcher::new(defaults.hash_mb as usize, evaluation)?,
            settings: defaults.clone(),
            network,
            tablebases: None,
            book: None,
            notices: Vec::new(),
            told_troubles: HashSet::new(),
        };
        resources.adopt(settings, &defaults);
        Ok(resources)
    }

    pub fn take_notices(&mut self) -> Vec<String> {
        self.collect_tablebase_troubles();
        std::mem::take(&mut self.notices)
    }

    /// A value that is wrong or cannot be had leaves a notice, and the previous value.
    pub fn set(&mut self, setting: &Setting, value: &str) {
        // Naming a file reads it anew, even if the name is the same.
        let mut loaded = self.settings.clone();
        match (setting.field)(&mut loaded) {
            Field::File(path) => *path = None,
            Field::Folders(paths) => paths.clear(),
            _ => {}
        }
        let mut wanted = self.settings.clone();
        match setting.set(&mut wanted, value) {
            Ok(()) => self.adopt(&wanted, &loaded),
            Err(refusal) => self.notices.push(refusal),
        }
    }

    pub fn use_vector_path(&mut self, vector_path: VectorPath) {
        self.searcher
            .set_evaluation(Evaluation { vector_path, ..self.searcher.evaluation().clone() });
    }

    /// Acts on whatever differs from the present settings, or from what counts as `loaded`.
    fn adopt(&mut self, wanted: &Settings, loaded: &Settings) {
        let old = std::mem::replace(&mut self.settings, wanted.clone());
        self.allocate(&old);
        let is_new = |same: &dyn Fn(&Settings) -> bool| !same(&old) || !same(loaded);
        let is_new_network = is_new(&|other| other.eval_file == wanted.eval_file);
        if is_new_network {
            self.load_network(&old);
        }
        if is_new(&|other| other.syzygy_path == wanted.syzygy_path) {
            self.open_tablebases();
        }
        if is_new(&|other| {
            (&other.book_file, other.own_book) == (&wanted.book_file, wanted.own_book)
        }) {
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
            self.tablebases = Some(tablebases);
            self.collect_tablebase_troubles();
            self.notices.push(summary);
        }
    }

    fn collect_tablebase_troubles(&mut self) {
        for trouble in self.tablebases.as_ref().map(Tablebases::take_troubles).unwrap_or_default() {
            self.tell_once(trouble);
        }
    }

    fn load_book(&mut self) {
        self.book = None;
        match self.settings.book_file.as_ref().map(|path| (path, Book::load(path))) {
            Some((_, Ok(book))) => self.book = Some(book),
            Some((path, Err(error))) => {
                self.tell_once(format!(
                    "cannot use the book {}: {error}; searching instead",
                    path.display()
                ));
            }
            None if self.settings.own_book => {
                self.tell_once("OwnBook is on, but no BookFile is set".to_owned());
            }
            None => {}
        }
    }

    fn tell_once(&mut self, trouble: String) {
        if self.told_troubles.insert(trouble.clone()) {
            self.notices.push(trouble);
        }
    }
}
