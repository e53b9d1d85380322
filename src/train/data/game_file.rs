//! Files of whole games, one after another.

use std::{
    fs::{File, OpenOptions},
    io::{self, BufReader, Read, Seek, SeekFrom, Write},
    path::Path,
};

use serde::{Deserialize, Serialize};

use super::record::{END_OF_GAME, GameRecord, decode_move};
use crate::{chess::MoveGenerator, io::files};

/// Longer than the fifty-move rule lets any game be.
const MAX_RECORD_PLIES: usize = 20_000;
/// Nothing tells a file this short from one of another kind, which must not be written over.
const TOO_SHORT: &str = "it is shorter than a header; if self-play left it so, delete it";

#[derive(Debug, thiserror::Error)]
pub enum GameFileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("game {game}, at byte {offset}, is damaged or not in the viriformat layout: {cause}")]
    Damaged { game: u64, offset: u64, cause: String },
    #[error("another process is writing to it")]
    Busy,
}

/// The whole games that have been read or written.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
pub struct Totals {
    pub games: u64,
    pub positions: u64,
    pub bytes: u64,
}

impl Totals {
    fn add(&mut self, record: &GameRecord) {
        self.games += 1;
        self.positions += record.moves.len() as u64;
        self.bytes += record.byte_length() as u64;
    }
}

/// Reads games and checks every move. A last game that was cut off is left out.
pub struct GameReader<R> {
    source: BufReader<R>,
    pub totals: Totals,
}

impl GameReader<File> {
    /// Goes on after the games that an earlier reader has counted in `totals`.
    pub fn open_after(path: &Path, totals: Totals) -> io::Result<Self> {
        let mut file = files::open_regular(path)?;
        file.seek(SeekFrom::Start(totals.bytes))?;
        Ok(Self { totals, ..Self::new(file) })
    }

    /// Whether a file ends as a game does, going by its last bytes alone.
    pub fn ends_with_game(path: &Path) -> io::Result<bool> {
        let (mut file, mut last) = (files::open_regular(path)?, END_OF_GAME);
        file.seek(SeekFrom::End(-(last.len() as i64)))?;
        file.read_exact(&mut last)?;
        Ok(last == END_OF_GAME)
    }
}

impl<R: Read> GameReader<R> {
    pub fn new(source: R) -> Self {
        Self { source: BufReader::new(source), totals: Totals::default() }
    }

    pub fn next_game(&mut self) -> Result<Option<GameRecord>, GameFileError> {
        let Some(header) = self.next_bytes()? else { return Ok(None) };
        let mut record =
            GameRecord::from_header(&header).map_err(|cause| self.damaged(cause.to_string()))?;
        let mut board = record.start;
        while let Some(bytes) = self.next_bytes()? {
            if bytes == END_OF_GAME {
                self.totals.add(&record);
                return Ok(Some(record));
            }
            let (chess_move, score) = decode_move(bytes);
            if !MoveGenerator::new(&board).is_legal(chess_move) {
                return Err(self.damaged(format!("the move {chess_move:?} is illegal")));
            }
            if record.moves.len() == MAX_RECORD_PLIES {
                return Err(self.damaged(format!("it is longer than {MAX_RECORD_PLIES} plies")));
            }
            board.play(chess_move);
            record.moves.push((chess_move, score));
        }
        Ok(None)
    }

    fn next_bytes<const COUNT: usize>(&mut self) -> io::Result<Option<[u8; COUNT]>> {
        let mut bytes = [0; COUNT];
        match self.source.read_exact(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            result => result.map(|()| Some(bytes)),
        }
    }

    fn damaged(&self, mut cause: String) -> GameFileError {
        if self.totals.games > 0 {
            cause.push_str("; to keep the games before it, cut the file off at that byte");
        }
        GameFileError::Damaged { game: self.totals.games + 1, offset: self.totals.bytes, cause }
    }
}

/// Opens or creates a file that others can then read, but not open in this way. None if another
/// process has it. The system lets go of it when the process ends, in whatever way.
pub fn open_exclusive(path: &Path) -> io::Result<Option<File>> {
    if path.exists() {
        files::open_regular(path)?;
    }
    let mut options = File::options();
    options.read(true).write(true).create(true).truncate(false);
    open_locked(&mut options, path)
}

/// Some network file systems have no locks, which is no reason to refuse all work there.
#[cfg(not(windows))]
fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    Ok((!matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock))).then_some(file))
}

/// A lock would keep readers out too.
#[cfg(windows)]
fn open_locked(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Appends games, each in one write, to a file that no other writer has.
pub struct GameWriter {
    file: File,
    pub totals: Totals,
}

impl GameWriter {
    /// Opens or creates the file, and drops a last game that was cut off. A file with any other
    /// damage is refused and left as it is.
    pub fn resume(path: &Path) -> Result<Self, GameFileError> {
        let file = open_exclusive(path)?.ok_or(GameFileError::Busy)?;
        let mut reader = GameReader::new(&file);
        while reader.next_game()?.is_some() {}
        if (1..GameRecord::HEADER_BYTES as u64).contains(&file.metadata()?.len()) {
            return Err(reader.damaged(TOO_SHORT.to_owned()));
        }
        let totals = reader.totals;
        let mut writer = Self { file, totals };
        writer.cut_after_last_game()?;
        Ok(writer)
    }

    pub fn append(&mut self, record: &GameRecord) -> io::Result<()> {
        if let Err(error) = self.file.write_all(&record.to_bytes()) {
            // If this fails too, `resume` drops the piece.
            self.cut_after_last_game().ok();
            return Err(error);
        }
        self.totals.add(record);
        Ok(())
    }

    fn cut_after_last_game(&mut self) -> io::Result<()> {
        self.file.set_len(self.totals.bytes)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }
}
