//! A file of games in any form that is learned from.

use std::{
    ffi::OsStr,
    io::{self, Read},
    path::Path,
};

use bzip2::read::MultiBzDecoder;

use super::{
    datagen::scored_part,
    game_file::{GameFileError, GameReader, Totals},
    record::GameRecord,
};
use crate::{chess::notation::pgn, eval::WdlModel, io::files, words::Words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameFormat {
    Viriformat,
    Pgn,
    /// As an `OpenBench` worker sends it.
    CompressedPgn,
    /// A tar archive of those, as an `OpenBench` server gives it.
    Archive,
}

impl GameFormat {
    /// None if the name is not that of a file of games.
    pub fn of(path: &Path) -> Option<Self> {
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

/// What was left out of a file that is sound otherwise.
#[derive(Debug, thiserror::Error)]
pub enum LeftOut {
    #[error("leaving out an unfinished last game of {0} bytes")]
    UnfinishedGame(u64),
    #[error("leaving out {count} of its games; {first_cause}")]
    Games { count: u64, first_cause: String },
}

/// Gives `take` each sound game of a file, which is in the viriformat layout unless its name says
/// otherwise. Scores in PGN are taken to have been scaled by `model`.
pub fn read_games(
    path: &Path,
    model: WdlModel,
    take: &mut dyn FnMut(&GameRecord) -> io::Result<()>,
) -> Result<Option<LeftOut>, GameFileError> {
    let format = GameFormat::of(path).unwrap_or(GameFormat::Viriformat);
    if format != GameFormat::Viriformat {
        let mut scan = PgnScan { model, take, left_out: None };
        scan.read(format, &mut files::open_regular(path)?)?;
        return Ok(scan.left_out.map(|(count, first_cause)| LeftOut::Games { count, first_cause }));
    }
    let mut reader = GameReader::open_after(path, Totals::default())?;
    while let Some(record) = reader.next_game()? {
        take(&record)?;
    }
    let unread = path.metadata()?.len().saturating_sub(reader.totals.bytes);
    Ok((unread > 0).then_some(LeftOut::UnfinishedGame(unread)))
}

/// One reading of a PGN file.
struct PgnScan<'a> {
    model: WdlModel,
    take: &'a mut dyn FnMut(&GameRecord) -> io::Result<()>,
    /// How many games were of no use, and why the first was not.
    left_out: Option<(u64, String)>,
}

impl PgnScan<'_> {
    fn read(&mut self, format: GameFormat, bytes: &mut dyn Read) -> io::Result<()> {
        match format {
            GameFormat::CompressedPgn => self.read_text(&mut MultiBzDecoder::new(bytes)),
            GameFormat::Archive => tar::Archive::new(bytes).entries()?.try_for_each(|entry| {
                let mut entry = entry?;
                let name = entry.path()?.into_owned();
                let read = match GameFormat::of(&name) {
                    Some(format @ (GameFormat::Pgn | GameFormat::CompressedPgn)) => {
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
            GameFormat::Pgn | GameFormat::Viriformat => self.read_text(bytes),
        }
    }

    fn read_text(&mut self, text: &mut dyn Read) -> io::Result<()> {
        for (game, number) in pgn::Reader::new(text).zip(1..) {
            match game?.map(|game| scored_part(&game, self.model)) {
                Ok(Ok(record)) => (self.take)(&record)?,
                Ok(Err(cause)) => self.note(format!("game {number}: {cause}")),
                Err(cause) => self.note(Words::english().bad_game(&cause, None)),
            }
        }
        Ok(())
    }

    fn note(&mut self, cause: String) {
        self.left_out.get_or_insert((0, cause)).0 += 1;
    }
}
