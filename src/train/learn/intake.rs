//! Taking in the games of a run's folder, each once: its own, and any that have been put there.
//!
//! A file is known by its content and not by its name. So it may be moved, copied or added to, and
//! nothing that has been learned from needs to be read again.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    fmt::Display,
    io::{self, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
    time::SystemTime,
};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{
    copies::Copies,
    events::LearnError,
    folder::{Folder, OwnGames},
};
use crate::{
    eval::WdlModel,
    io::files,
    train::data::{
        DataSet, GameFileError, GameFormat, GameKind, GameReader, GameRecord, Totals, read_games,
    },
};

/// A game's header and first move, which few files share.
const HEAD_BYTES: u64 = 36;
/// So many bytes at each end tell two runs of bytes apart.
const SAMPLED_BYTES: u64 = 4096;
/// Games may well arrive packed in these ways, which are not read.
const OTHER_PACKINGS: [&str; 6] = ["7z", "gz", "tgz", "xz", "zip", "zst"];

/// What has been taken in so far.
#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    /// For each step, oldest first.
    steps: Vec<Vec<Span>>,
    /// The PGN files whose games have been copied.
    imported: Vec<Fingerprint>,
}

/// Stands for the first `length` bytes of a file.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Fingerprint {
    length: u64,
    head: u32,
    ends: u32,
}

/// Neighbouring games of the file that begins with `prefix`. They end where that does.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Span {
    prefix: Fingerprint,
    start: Totals,
    end: Totals,
}

/// The games of one step.
#[derive(Default)]
pub struct Portion {
    pub games: DataSet,
    /// Copies of those among them that are trunks.
    pub trunks: Vec<GameRecord>,
    pub positions: u64,
    spans: Vec<Span>,
}

impl Ledger {
    pub fn add(&mut self, portion: &Portion) {
        self.steps.push(portion.spans.clone());
    }

    /// How many of the last steps have no more than `positions` together.
    pub fn last_steps_within(&self, positions: u64) -> usize {
        let mut total = 0;
        let fits = |spans: &&Vec<Span>| {
            total += spans.iter().map(Span::positions).sum::<u64>();
            total <= positions
        };
        self.steps.iter().rev().take_while(fits).count()
    }
}

impl Span {
    fn positions(&self) -> u64 {
        self.end.positions.saturating_sub(self.start.positions)
    }
}

struct GameFile {
    path: PathBuf,
    format: GameFormat,
    changed: SystemTime,
    whole: Fingerprint,
}

impl GameFile {
    fn begins_with(&self, prefix: Fingerprint) -> bool {
        prefix.head == self.whole.head
            && prefix.length <= self.whole.length
            && (prefix == self.whole
                || fingerprint(&self.path, prefix.length).is_ok_and(|own| own == prefix))
    }
}

fn fingerprint(path: &Path, length: u64) -> io::Result<Fingerprint> {
    let mut file = files::open_regular(path)?;
    let sampled = length.min(SAMPLED_BYTES);
    let mut ends = vec![0; 2 * sampled as usize];
    let (first, last) = ends.split_at_mut(sampled as usize);
    file.read_exact(first)?;
    file.seek(SeekFrom::Start(length - sampled))?;
    file.read_exact(last)?;
    let head = crc32fast::hash(&ends[..length.min(HEAD_BYTES) as usize]);
    Ok(Fingerprint { length, head, ends: crc32fast::hash(&ends) })
}

pub struct Intake<'a> {
    folder: &'a Folder<'a>,
    /// The folder is searched at every step, and each fault is named only once.
    warnings: HashSet<String>,
    unreadable_pgn: HashSet<Fingerprint>,
}

impl<'a> Intake<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        Self { folder, warnings: HashSet::new(), unreadable_pgn: HashSet::new() }
    }

    /// Stands in for a ledger that is lost or was never kept: it has the files that have not changed
    /// `since` the log was written.
    pub fn ledger_up_to(&mut self, since: SystemTime) -> Ledger {
        let (mut spans, mut imported) = (Vec::new(), Vec::new());
        for file in self.find_files().into_iter().filter(|file| file.changed <= since) {
            let end = Totals { bytes: file.whole.length, ..Totals::default() };
            if file.format != GameFormat::Viriformat {
                imported.push(file.whole);
            } else if GameReader::ends_with_game(&file.path).unwrap_or(false) {
                spans.push(Span { prefix: file.whole, start: end, end });
            }
        }
        Ledger { steps: vec![spans], imported }
    }

    /// The games of the last `count` steps, newest first, as far as they are still there.
    pub fn recall(&mut self, ledger: &Ledger, count: usize) -> Result<Vec<DataSet>, LearnError> {
        let files = self.find_files();
        let recall_step = |spans: &Vec<Span>| {
            let mut portion = Portion::default();
            for span in spans {
                if let Some(file) = files.iter().find(|file| file.begins_with(span.prefix)) {
                    let wanted = portion.positions + span.positions();
                    self.read(file, span.start, wanted, &mut portion)?;
                }
            }
            Ok(portion.games)
        };
        ledger.steps.iter().rev().take(count).map(recall_step).collect()
    }

    /// Adds games that are not in `ledger` to `portion`, oldest file first, until it has `wanted`
    /// positions. The scores of PGN are taken to have been scaled by `model`.
    pub fn fill(
        &mut self,
        portion: &mut Portion,
        wanted: u64,
        ledger: &mut Ledger,
        model: WdlModel,
    ) -> Result<(), LearnError> {
        let mut files = self.find_files();
        if self.import(&files, ledger, model)? {
            files = self.find_files();
        }
        let mut known = HashMap::<u32, Vec<Span>>::new();
        for &span in ledger.steps.iter().flatten().chain(&portion.spans) {
            known.entry(span.prefix.head).or_default().push(span);
        }
        for file in files.iter().filter(|file| file.format == GameFormat::Viriformat) {
            let mut spans = known.get(&file.whole.head).into_iter().flatten().rev();
            let last = spans.find(|span| file.begins_with(span.prefix));
            let start = last.map_or_else(Totals::default, |span| span.end);
            if start.bytes < file.whole.length {
                self.read(file, start, wanted, portion)?;
            }
        }
        Ok(())
    }

    fn read(
        &mut self,
        file: &GameFile,
        start: Totals,
        wanted: u64,
        portion: &mut Portion,
    ) -> Result<(), LearnError> {
        let mut end = start;
        let mut read_games = || {
            let mut reader = GameReader::open_after(&file.path, start)?;
            while portion.positions < wanted {
                let Some(record) = reader.next_game()? else {
                    return Ok(end.bytes < file.whole.length);
                };
                portion.games.add(&record)?;
                portion.positions += record.moves.len() as u64;
                portion.trunks.extend((record.kind == GameKind::Trunk).then_some(record));
                end = reader.totals;
            }
            Ok(false)
        };
        match read_games() {
            Ok(false) => {}
            Ok(true) => self.warn(format!("{}: its last game is unfinished", file.path.display())),
            Err(cause) => self.skip_rest(&file.path, end.games, &cause)?,
        }
        if end != start {
            let prefix = fingerprint(&file.path, end.bytes);
            portion.spans.extend(prefix.map(|prefix| Span { prefix, start, end }));
        }
        Ok(())
    }

    /// Copies the games of PGN files that are new or have changed. Says whether there were any.
    fn import(
        &mut self,
        files: &[GameFile],
        ledger: &mut Ledger,
        model: WdlModel,
    ) -> Result<bool, LearnError> {
        let is_new = |file: &&GameFile| {
            file.format != GameFormat::Viriformat
                && !ledger.imported.contains(&file.whole)
                && !self.unreadable_pgn.contains(&file.whole)
        };
        let new: Vec<_> = files.iter().filter(is_new).collect();
        if new.is_empty() {
            return Ok(false);
        }
        let mut copies = Copies::open(self.folder, OwnGames::Imported)?;
        for file in new {
            let (mut games, mut written) = (0, Ok(()));
            let mut copy = |record: &GameRecord| {
                games += 1;
                if written.is_ok() {
                    written = copies.add(record);
                }
                Ok(())
            };
            let read = read_games(&file.path, model, &mut copy);
            written?;
            match read {
                Ok(None) => ledger.imported.push(file.whole),
                Ok(Some(left_out)) => {
                    ledger.imported.push(file.whole);
                    self.warn(format!("{}: {left_out}", file.path.display()));
                }
                Err(cause) => {
                    self.unreadable_pgn.insert(file.whole);
                    self.skip_rest(&file.path, games, &cause)?;
                }
            }
        }
        Ok(true)
    }

    /// Oldest first, and without any file that another one begins with. Links to folders are not
    /// followed, since they may lead in a circle.
    fn find_files(&mut self) -> Vec<GameFile> {
        let mut found = Vec::new();
        for entry in WalkDir::new(self.folder.root) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => found.extend(self.identify(entry.into_path())),
                Err(cause) => self.skip(cause.path().unwrap_or(self.folder.root), &cause),
            }
        }
        found.sort_by_key(|file| (Reverse(file.whole.length), file.changed, file.path.clone()));
        let mut originals: Vec<GameFile> = Vec::new();
        for file in found {
            match originals.iter().find(|original| original.begins_with(file.whole)) {
                Some(original) => {
                    self.skip(&file.path, format!("its games are in {}", original.path.display()));
                }
                None => originals.push(file),
            }
        }
        originals.sort_by_key(|file| file.changed);
        originals
    }

    /// None for a file that is empty, or that holds no games by its name.
    fn identify(&mut self, path: PathBuf) -> Option<GameFile> {
        let extension = path.extension().unwrap_or_default();
        if OTHER_PACKINGS.iter().any(|packing| extension.eq_ignore_ascii_case(packing)) {
            self.skip(&path, "unpack it, if it has games");
        }
        let format = GameFormat::of(&path)?;
        let facts = path
            .metadata()
            .and_then(|file| Ok((file.modified()?, fingerprint(&path, file.len())?)));
        let (changed, whole) = facts.map_err(|cause| self.skip(&path, cause)).ok()?;
        (whole.length > 0).then_some(GameFile { path, format, changed, whole })
    }

    /// Only a lack of memory ends the run.
    fn skip_rest(
        &mut self,
        path: &Path,
        games: u64,
        cause: &GameFileError,
    ) -> Result<(), LearnError> {
        let name = path.display();
        match cause {
            GameFileError::Io(cause) if cause.kind() == io::ErrorKind::OutOfMemory => {
                return Err(LearnError::OutOfMemory);
            }
            _ if games == 0 => self.skip(path, cause),
            _ => self.warn(format!("skipping {name} after its first {games} games: {cause}")),
        }
        Ok(())
    }

    fn skip(&mut self, path: &Path, cause: impl Display) {
        self.warn(format!("skipping {}: {cause}", path.display()));
    }

    fn warn(&mut self, text: String) {
        if self.warnings.insert(text.clone()) {
            self.folder.warn(text);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, ops::Range, sync::Mutex};

    use super::*;
    use crate::{
        chess::{START_FEN, tests::game},
        train::learn::LearnEvent,
    };

    /// Games of one position each, which differ in their scores.
    fn games(scores: Range<i16>) -> Vec<u8> {
        let game = game(START_FEN, "e2e4");
        let (start, first) = (*game.start(), game.moves()[0]);
        let record = |score| GameRecord {
            start,
            moves: vec![(first, score)],
            winner: None,
            kind: GameKind::CutOff,
        };
        scores.flat_map(|score| record(score).to_bytes()).collect()
    }

    #[test]
    fn each_game_is_taken_once_however_its_file_is_moved_copied_or_added_to() {
        let root = tempfile::tempdir().unwrap();
        let warnings = Mutex::new(Vec::new());
        let listener = |event: LearnEvent| {
            if let LearnEvent::Warning(text) = event {
                warnings.lock().unwrap().push(text);
            }
        };
        let folder = Folder::open(root.path(), &listener).unwrap();
        let (mut intake, mut ledger) = (Intake::new(&folder), Ledger::default());
        let mut step = |wanted| {
            let mut portion = Portion::default();
            intake.fill(&mut portion, wanted, &mut ledger, WdlModel::DEFAULT).unwrap();
            ledger.add(&portion);
            portion.positions
        };
        let path = |name: &str| root.path().join(name);
        let write = |name, bytes: &[u8]| fs::write(path(name), bytes).unwrap();

        write("a.vf", &games(0..300));
        write("half.vf", &games(0..150));
        assert_eq!(step(200), 200);
        fs::rename(path("a.vf"), path("moved.vf")).unwrap();
        assert_eq!([step(200), step(200)], [100, 0]);
        write("grown.vf", &games(0..310));
        assert_eq!(step(200), 10);
        write("moved.vf", &games(500..505));
        assert_eq!(step(200), 5);

        let first = "f3 {-0.40/5} e5 {+0.50/7} g4 {-M2/6} Qh4# {+M1/3} 0-1\n";
        write("1.pgn", first.as_bytes());
        assert_eq!(step(200), 4);
        write("all.pgn", format!("d4 {{+0.10/5}} 1/2-1/2\n{first}").as_bytes());
        assert_eq!([step(200), step(200)], [1, 0]);

        let sizes = |window: Vec<DataSet>| -> Vec<_> {
            window
                .iter()
                .map(|set| set.training.games().chain(set.validation.games()).count())
                .collect()
        };
        assert_eq!(sizes(intake.recall(&ledger, 7).unwrap()), [0, 1, 1, 5, 10, 0, 100]);
        assert_eq!([4, 5, 19, 20].map(|most| ledger.last_steps_within(most)), [2, 3, 4, 6]);
        let warnings = warnings.lock().unwrap();
        assert!(warnings[0].contains("half.vf: its games are in") && warnings[0].ends_with("a.vf"));
    }
}
