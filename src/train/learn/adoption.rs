//! Finding the games in a run's folder: its own, and any that have been put there.

use std::{
    collections::HashMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::events::{Event, LearnError, Listener};
use crate::{
    eval::ChanceModel,
    io::files,
    train::data::{GameFileError, Library, Source},
};

/// So many bytes tell a file that has grown from another that has taken its name.
const HEAD_BYTES: u64 = 4096;
/// Games may well arrive packed in these ways, which are not read.
const OTHER_PACKINGS: [&str; 6] = ["7z", "gz", "tgz", "xz", "zip", "zst"];

#[derive(Default)]
pub struct Adoption {
    pub library: Library,
    known: HashMap<PathBuf, KnownFile>,
}

/// A file as it was when it was last read.
struct KnownFile {
    source: Source,
    length: u64,
    head: Vec<u8>,
}

impl Adoption {
    /// Takes in the games of files that are new or have grown, oldest first.
    pub fn scan(
        &mut self,
        root: &Path,
        model: ChanceModel,
        listener: Listener,
    ) -> Result<(), LearnError> {
        // The library cannot give games back, so it starts again if a file has moved or been replaced.
        if self.known.iter().any(|(path, known)| !head(path).starts_with(&known.head)) {
            *self = Self::default();
        }
        let mut found = Vec::new();
        find_game_files(root, &mut found, listener);
        found.sort();
        for (index, (_, path, length)) in found.iter().enumerate() {
            let unread = || KnownFile { source: Source::new(path), length: 0, head: Vec::new() };
            let known = self.known.entry(path.clone()).or_insert_with(unread);
            if known.length == *length {
                continue;
            }
            (known.length, known.head) = (*length, head(path));
            listener(Event::Progress { step: "reading", share: index as f32 / found.len() as f32 });
            let name = path.display();
            if is_packed_otherwise(path) {
                listener(Event::Warning(format!("skipping {name}: unpack it, if it has games")));
                continue;
            }
            match known.source.read(model, &mut |record| self.library.add(record)) {
                Ok(None) => {}
                Ok(Some(remark)) => listener(Event::Warning(format!("{name}: {remark}"))),
                Err(GameFileError::Io(cause)) if cause.kind() == io::ErrorKind::OutOfMemory => {
                    return Err(LearnError::Failed(format!("no memory is left for {name}")));
                }
                Err(cause) => listener(Event::Warning(match known.source.taken.games {
                    0 => format!("skipping {name}: {cause}"),
                    games => format!("skipping {name} after its first {games} games: {cause}"),
                })),
            }
        }
        Ok(())
    }
}

fn is_packed_otherwise(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    OTHER_PACKINGS.iter().any(|packing| extension.eq_ignore_ascii_case(packing))
}

/// The first bytes of a file, as far as they can be read.
fn head(path: &Path) -> Vec<u8> {
    let mut bytes = Vec::new();
    files::open_regular(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut bytes)).ok();
    bytes
}

/// Adds each file's time of change, path and length. Links to folders are not followed, since they
/// may lead in a circle.
fn find_game_files(folder: &Path, found: &mut Vec<(SystemTime, PathBuf, u64)>, listener: Listener) {
    let skip = |path: &Path, cause: io::Error| {
        listener(Event::Warning(format!("skipping {}: {cause}", path.display())));
    };
    for entry in
        fs::read_dir(folder).map_err(|cause| skip(folder, cause)).into_iter().flatten().flatten()
    {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            find_game_files(&path, found, listener);
        } else if Source::is_named_so(&path) || is_packed_otherwise(&path) {
            match path.metadata().and_then(|file| Ok((file.modified()?, file.len()))) {
                Ok((changed, length)) => found.push((changed, path, length)),
                Err(cause) => skip(&path, cause),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_is_moved_or_replaced_counts_as_after_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let (first, moved) = (folder.path().join("a.pgn"), folder.path().join("b.pgn"));
        let mut adoption = Adoption::default();
        let mut positions = || {
            adoption.scan(folder.path(), ChanceModel::DEFAULT, &|_| ()).unwrap();
            adoption.library.positions
        };
        fs::write(&first, "e4 {+0.10/5} 1-0").unwrap();
        assert_eq!(positions(), 1);
        fs::rename(&first, &moved).unwrap();
        assert_eq!(positions(), 1);
        fs::write(&moved, "d4 {+0.10/5} d5 {0.00/5} 1-0").unwrap();
        assert_eq!(positions(), 2);
    }
}
