//! The folder of a run, which one process has at a time. Files in it are replaced in one step or
//! appended to, and nothing that may be of value is deleted.

use std::{
    fmt::Display,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use super::events::{FolderError, LearnError, LearnEvent, Listener};
use crate::{
    eval::Network,
    io::files,
    train::data::{GameFileError, GameReader, GameRecord, GameWriter, Totals, open_exclusive},
};

pub const BEST: &str = "best.nnue";
pub const CHECKPOINT: &str = "checkpoint";
pub const LOG: &str = "results.json";
const LOCK: &str = "lock";

/// The network that a generation trained; that of generation 0 is the one the run began with.
pub fn network_name(generation: u32) -> String {
    format!("n{generation}.nnue")
}

/// Undoes [`network_name`], for any generation that a run can reach.
fn generation_of(name: &str) -> Option<u32> {
    let generation = name.strip_prefix('n')?.strip_suffix(".nnue")?.parse::<u16>().ok()?.into();
    (network_name(generation) == name).then_some(generation)
}

/// The files of games that a run appends to, most of them for one generation.
#[derive(Clone, Copy)]
pub enum OwnGames {
    Stream(u32),
    /// For the win/draw/loss model.
    Wdl(u32),
    /// Copies of the trunks that were taken in, since finding them among the branches would mean
    /// reading billions of positions. Their extension keeps them from being taken in again.
    Trunks(u32),
    /// Copies of the games from PGN, so that those are parsed only once.
    Imported,
}

impl OwnGames {
    /// Files from the second on stand in for one that is damaged or in use.
    fn file_name(self, number: u32) -> String {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        match self {
            Self::Stream(generation) => format!("g{generation}{suffix}.vf"),
            Self::Wdl(generation) => format!("d{generation}{suffix}.vf"),
            Self::Trunks(generation) => format!("g{generation}{suffix}.trunks"),
            Self::Imported => format!("imported{suffix}.vf"),
        }
    }
}

pub struct Folder<'a> {
    pub root: &'a Path,
    listener: Listener<'a>,
    _lock: File,
}

impl<'a> Folder<'a> {
    pub fn open(root: &'a Path, listener: Listener<'a>) -> Result<Self, LearnError> {
        let lock = lock(root).map_err(|cause| LearnError::Unusable(root.to_owned(), cause))?;
        remove_drafts(root);
        Ok(Self { root, listener, _lock: lock })
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), LearnError> {
        let path = self.root.join(name);
        files::replace(&path, contents).map_err(LearnError::unwritable(&path))
    }

    /// None if there is no such file. One that cannot be used is set aside.
    pub fn load<T, E: Display>(
        &self,
        name: &str,
        load: impl FnOnce(&Path) -> Result<T, E>,
    ) -> Result<Option<T>, LearnError> {
        let path = self.root.join(name);
        match path.exists().then(|| load(&path)).transpose() {
            Ok(loaded) => Ok(loaded),
            Err(cause) => self.keep(name, cause, |from, to| fs::rename(from, to)).map(|()| None),
        }
    }

    /// Moves or copies a file whose name the run needs to a name that is free.
    pub fn keep(
        &self,
        name: &str,
        cause: impl Display,
        transfer: fn(&Path, &Path) -> io::Result<()>,
    ) -> Result<(), LearnError> {
        let path = self.root.join(name);
        let kept = files::free_name_beside(&path);
        transfer(&path, &kept).map_err(LearnError::unwritable(&kept))?;
        let (path, kept) = (path.display(), kept.display());
        self.warn(format!("skipping {path}: {cause}; it is kept as {kept}"));
        Ok(())
    }

    /// A generation's network, if it can be read. One that cannot is left as it is.
    pub fn network(&self, generation: u32) -> Option<Network> {
        Network::load(&self.root.join(network_name(generation))).ok()
    }

    pub fn warn(&self, text: String) {
        (self.listener)(LearnEvent::Warning(text));
    }

    /// Those that have a network here, in any order.
    pub fn trained_generations(&self) -> impl Iterator<Item = u32> {
        let entries = fs::read_dir(self.root).into_iter().flatten().flatten();
        entries.filter_map(|entry| generation_of(entry.file_name().to_str()?))
    }

    /// The games that [`Self::game_writer`] has written, as far as they are sound.
    pub fn read_own_games(&self, games: OwnGames, mut take: impl FnMut(&GameRecord)) {
        let mut read = |path: &Path| -> Result<(), GameFileError> {
            let mut reader = GameReader::open_after(path, Totals::default())?;
            while let Some(record) = reader.next_game()? {
                take(&record);
            }
            Ok(())
        };
        let path = |number| self.root.join(games.file_name(number));
        // The first may have been deleted for its damage.
        let first = Some(path(1)).filter(|path| path.exists());
        for path in first.into_iter().chain((2..).map(path).take_while(|path| path.exists())) {
            // Damage to the other files is named when they are taken in.
            if let (Err(cause), OwnGames::Trunks(_)) = (read(&path), games) {
                self.warn(format!("skipping the rest of {}: {cause}", path.display()));
            }
        }
    }

    /// The file to append to, or a new one beside it if that is damaged or in use.
    pub fn game_writer(&self, games: OwnGames) -> Result<(PathBuf, GameWriter), LearnError> {
        let mut number = 1;
        loop {
            let path = self.root.join(games.file_name(number));
            match GameWriter::resume(&path) {
                Ok(writer) => return Ok((path, writer)),
                Err(GameFileError::Io(cause)) if !path.exists() => {
                    return Err(LearnError::Unwritable(path, cause));
                }
                Err(_) => number += 1,
            }
        }
    }
}

fn lock(root: &Path) -> Result<File, FolderError> {
    if root.exists() && !root.is_dir() {
        return Err(FolderError::NotAFolder);
    }
    fs::create_dir_all(root)?;
    open_exclusive(&root.join(LOCK))?.ok_or(FolderError::Busy)
}

/// A kill in the midst of [`Folder::write`] leaves a draft, and the old file whole.
fn remove_drafts(root: &Path) {
    let is_written_here =
        |name: &str| [BEST, CHECKPOINT, LOG].contains(&name) || generation_of(name).is_some();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name
            .to_string_lossy()
            .split_once(".draft-")
            .is_some_and(|(name, _)| is_written_here(name))
        {
            // One that stays does no harm.
            fs::remove_file(entry.path()).ok();
        }
    }
}
