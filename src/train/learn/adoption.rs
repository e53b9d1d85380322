//! Finding the games in a run's folder: its own, and any that have been put there.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::events::{Event, LearnError, Listener};
use crate::{
    eval::ChanceModel,
    train::data::{GameFileError, Library, Source},
};

#[derive(Default)]
pub struct Adoption {
    pub library: Library,
    /// Each file, and its length when it was last read.
    known: HashMap<PathBuf, (Source, u64)>,
}

impl Adoption {
    /// Takes in the games of files that are new or have grown, oldest first.
    pub fn scan(
        &mut self,
        root: &Path,
        model: ChanceModel,
        listener: Listener,
    ) -> Result<(), LearnError> {
        let mut found = Vec::new();
        find_game_files(root, &mut found, listener);
        found.sort();
        for (index, (_, path, length)) in found.iter().enumerate() {
            let entry = self.known.entry(path.clone());
            let (source, known_length) = entry.or_insert_with(|| (Source::new(path), 0));
            if std::mem::replace(known_length, *length) == *length {
                continue;
            }
            listener(Event::Progress { step: "reading", share: index as f32 / found.len() as f32 });
            let name = path.display();
            match source.read(model, &mut |record| self.library.add(record)) {
                Ok(None) => {}
                Ok(Some(remark)) => listener(Event::Warning(format!("{name}: {remark}"))),
                Err(GameFileError::Io(cause)) if cause.kind() == io::ErrorKind::OutOfMemory => {
                    return Err(LearnError::Failed(format!("no memory is left for {name}")));
                }
                Err(cause) => listener(Event::Warning(match source.taken.games {
                    0 => format!("skipping {name}: {cause}"),
                    games => format!("skipping {name} after its first {games} games: {cause}"),
                })),
            }
        }
        Ok(())
    }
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
        } else if Source::is_named_so(&path) {
            match path.metadata().and_then(|file| Ok((file.modified()?, file.len()))) {
                Ok((changed, length)) => found.push((changed, path, length)),
                Err(cause) => skip(&path, cause),
            }
        }
    }
}
