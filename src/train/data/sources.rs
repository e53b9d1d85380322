//! A file of games in any form that is learned from, read as far as it goes and again when it grows.

use std::{
    ffi::OsStr,
    io::{self, Read},
    path::{Path, PathBuf},
};

use bzip2::read::MultiBzDecoder;

use super::{
    datagen::scored_part,
    game_file::{GameFileError, GameReader, Totals},
    record::Record,
};
use crate::{chess::notation::pgn, eval::ChanceModel, io::files};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Viriformat,
    Pgn,
    /// As an `OpenBench` worker sends it.
    CompressedPgn,
    /// A tar archive of those, as an `OpenBench` server gives it.
    Archive,
}

impl Format {
    fn of(path: &Path) -> Option<Self> {
        let name = path.file_name().map(OsStr::to_string_lossy)?.to_lowercase();
        match name.rsplit('.').collect::<Vec<_>>()[..] {
            ["vf", _, ..] => Some(Self::Viriformat),
            ["pgn", _, ..] => Some(Self::Pgn),
            ["bz2", _, ..] => Some(Self::CompressedPgn),
            ["tar", _, ..] => Some(Self::Archive),
            _ => None,
        }
    }
}

pub struct Source {
    path: PathBuf,
    /// The games taken so far, and their bytes if they are in the viriformat layout.
    pub taken: Totals,
}

impl Source {
    /// Whether the name is that of a file of games.
    pub fn is_named_so(path: &Path) -> bool {
        Format::of(path).is_some()
    }

    /// A file of any other name is taken to be in the viriformat layout.
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), taken: Totals::default() }
    }

    /// Gives `take` each sound game that it has not had yet. A remark says what was left out of a
    /// file that is sound otherwise. Scores in PGN are taken to have been scaled by `model`.
    pub fn read(
        &mut self,
        model: ChanceModel,
        take: &mut dyn FnMut(&Record) -> io::Result<()>,
    ) -> Result<Option<String>, GameFileError> {
        let format = Format::of(&self.path).unwrap_or(Format::Viriformat);
        if format == Format::Viriformat {
            return self.read_viriformat(take);
        }
        let mut file = files::open_regular(&self.path)?;
        let mut scan = PgnScan { model, take, taken: &mut self.taken, sound: 0, faults: None };
        scan.read(format, &mut file)?;
        Ok(scan.faults.map(|(count, first)| format!("leaving out {count} of its games; {first}")))
    }

    fn read_viriformat(
        &mut self,
        take: &mut dyn FnMut(&Record) -> io::Result<()>,
    ) -> Result<Option<String>, GameFileError> {
        let mut reader = GameReader::open_after(&self.path, self.taken)?;
        while let Some(record) = reader.next_game()? {
            take(&record)?;
            self.taken = reader.totals;
        }
        let unread = self.path.metadata()?.len().saturating_sub(self.taken.bytes);
        Ok((unread > 0).then(|| format!("leaving out an unfinished last game of {unread} bytes")))
    }
}

/// One reading of a PGN file, from its start.
struct PgnScan<'a> {
    model: ChanceModel,
    take: &'a mut dyn FnMut(&Record) -> io::Result<()>,
    taken: &'a mut Totals,
    sound: u64,
    /// How many games were of no use, and why the first was not.
    faults: Option<(u64, String)>,
}

impl PgnScan<'_> {
    fn read(&mut self, format: Format, bytes: &mut dyn Read) -> io::Result<()> {
        match format {
            Format::CompressedPgn => self.read_text(&mut MultiBzDecoder::new(bytes)),
            Format::Archive => tar::Archive::new(bytes).entries()?.try_for_each(|entry| {
                let mut entry = entry?;
                let name = entry.path()?.into_owned();
                let read = match Format::of(&name) {
                    Some(format @ (Format::Pgn | Format::CompressedPgn)) => {
                        self.read(format, &mut entry)
                    }
                    Some(_) => {
                        Err(io::Error::other("only PGN is read in an archive, so unpack it"))
                    }
                    None => Ok(()),
                };
                match read {
                    Err(error) if error.kind() == io::ErrorKind::OutOfMemory => return Err(error),
                    Err(error) => self.note(format!("{} cannot be read: {error}", name.display())),
                    Ok(()) => {}
                }
                Ok(())
            }),
            Format::Pgn | Format::Viriformat => self.read_text(bytes),
        }
    }

    fn read_text(&mut self, text: &mut dyn Read) -> io::Result<()> {
        for (game, number) in pgn::Reader::new(text).zip(1..) {
            match game?.map(|game| scored_part(&game, self.model)) {
                Ok(Ok(record)) => self.add(&record)?,
                Ok(Err(cause)) => self.note(format!("game {number}: {cause}")),
                Err(fault) => self.note(fault.to_string()),
            }
        }
        Ok(())
    }

    fn add(&mut self, record: &Record) -> io::Result<()> {
        self.sound += 1;
        if self.sound > self.taken.games {
            (self.take)(record)?;
            self.taken.games += 1;
            self.taken.positions += record.moves.len() as u64;
        }
        Ok(())
    }

    fn note(&mut self, fault: String) {
        self.faults.get_or_insert((0, fault)).0 += 1;
    }
}
