//! Syzygy endgame tablebases.

use std::{
    collections::{BTreeSet, HashSet},
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock},
};

use shakmaty::Chess;
use shakmaty_syzygy::{Material, MaybeRounded, Metric, ProbeError, SyzygyError, Tablebase, Wdl};

use super::{adapter, table_files::TableFiles};
use crate::chess::{Board, Verdict};

/// How far it is to a mate, or to the capture or pawn move that keeps the result (DTZ).
pub struct Distance {
    /// The result if there were no fifty-move rule.
    pub verdict: Verdict,
    pub least_plies: u32,
    /// One more, where a table has rounded.
    pub most_plies: u32,
}

pub struct Tablebases {
    tables: Tablebase<Chess>,
    /// Without any, nobody needs to be told that one is missing.
    has_distances: bool,
    /// The tables that have been found missing or unreadable, which a search meets again and again.
    failed: RwLock<HashSet<(Metric, Material)>>,
    /// The troubles met since they were last taken.
    troubles: Mutex<BTreeSet<String>>,
}

impl Tablebases {
    /// Finds the tables in `folders`, and says how many. They are opened when first probed.
    pub fn open(folders: &[PathBuf]) -> (Self, String) {
        let mut tablebases = Self {
            tables: Tablebase::with_filesystem(Arc::new(TableFiles::default())),
            has_distances: false,
            failed: RwLock::default(),
            troubles: Mutex::default(),
        };
        let mut counts = [0; 2];
        for folder in folders {
            if let Err(error) = tablebases.add_folder(folder, &mut counts) {
                tablebases
                    .note(format!("cannot use the tablebase folder {}: {error}", folder.display()));
            }
        }
        let ([results, distances], pieces) = (counts, tablebases.max_pieces());
        tablebases.has_distances = distances > 0;
        let summary = format!(
            "found {results} WDL and {distances} DTZ tablebase files, for up to {pieces} pieces"
        );
        (tablebases, summary)
    }

    fn add_folder(&mut self, folder: &Path, counts: &mut [usize; 2]) -> io::Result<()> {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            let is_kind = |extension: &&str| path.extension() == Some(OsStr::new(extension));
            let Some(kind) = ["rtbw", "rtbz"].iter().position(is_kind) else { continue };
            match self.tables.add_file(&path) {
                Ok(()) => counts[kind] += 1,
                Err(error) => {
                    self.note(format!("cannot use the tablebase {}: {error}", path.display()));
                }
            }
        }
        Ok(())
    }

    /// The most pieces that any table has, kings included.
    pub fn max_pieces(&self) -> usize {
        self.tables.max_pieces()
    }

    pub fn take_troubles(&self) -> BTreeSet<String> {
        std::mem::take(&mut self.troubles())
    }

    /// The verdict on a position just after a capture or pawn move.
    pub fn probe(&self, board: &Board, fifty_move_rule: bool) -> Option<Verdict> {
        Some(
            match self.checked(self.tables.probe_wdl_after_zeroing(&adapter::to_library(board)?))? {
                Wdl::Win => Verdict::Win,
                Wdl::Loss => Verdict::Loss,
                Wdl::CursedWin if !fifty_move_rule => Verdict::Win,
                Wdl::BlessedLoss if !fifty_move_rule => Verdict::Loss,
                Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => Verdict::Draw,
            },
        )
    }

    pub fn distance(&self, board: &Board) -> Option<Distance> {
        let found = self.checked(self.tables.probe_dtz(&adapter::to_library(board)?))?;
        let plies = found.ignore_rounding().0;
        let verdict = [Verdict::Loss, Verdict::Draw, Verdict::Win][(plies.signum() + 1) as usize];
        let rounding = u32::from(matches!(found, MaybeRounded::Rounded(_)));
        let least_plies = plies.unsigned_abs();
        Some(Distance { verdict, least_plies, most_plies: least_plies + rounding })
    }

    fn checked<T>(&self, probed: Result<T, SyzygyError>) -> Option<T> {
        match &probed {
            Err(SyzygyError::MissingTable { metric, material })
                if (*metric == Metric::Wdl || self.has_distances)
                    && self.is_news(*metric, material) =>
            {
                let extension = if *metric == Metric::Wdl { "rtbw" } else { "rtbz" };
                self.note(format!("the tablebase {material}.{extension} is missing"));
            }
            Err(SyzygyError::ProbeFailed { metric, material, error })
                if self.is_news(*metric, material) =>
            {
                let cause = match &**error {
                    // The library's own text for this holds a backtrace.
                    ProbeError::CorruptedTable { .. } => "it is damaged".to_owned(),
                    other => other.to_string(),
                };
                self.note(format!("cannot read the {metric} tablebase {material}: {cause}"));
            }
            _ => {}
        }
        probed.ok()
    }

    fn is_news(&self, metric: Metric, material: &Material) -> bool {
        let table = (metric, material.clone());
        self.failed.read().is_ok_and(|failed| !failed.contains(&table))
            && self.failed.write().is_ok_and(|mut failed| failed.insert(table))
    }

    fn note(&self, trouble: String) {
        self.troubles().insert(trouble);
    }

    fn troubles(&self) -> MutexGuard<'_, BTreeSet<String>> {
        self.troubles.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
