//! The file of annotated games, which holds whole games or is not there.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use crate::{
    chess::notation::pgn::Record,
    cli::{
        failure::{CliResult, Failure},
        pgn_file,
    },
    io::files,
    words::Words,
};

pub struct AnnotatedFile<'a> {
    path: &'a Path,
    /// None until there is a first game.
    file: Option<File>,
}

impl<'a> AnnotatedFile<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, file: None }
    }

    pub fn append(&mut self, record: &Record, words: Words) -> CliResult {
        self.write(record.to_string().as_bytes())
            .map_err(|error| Failure::Failed(pgn_file::unwritable(self.path, &error, words)))
    }

    fn write(&mut self, game: &[u8]) -> io::Result<()> {
        let Some(file) = &mut self.file else {
            self.file = Some(files::create(self.path, game)?);
            return Ok(());
        };
        let length = file.metadata()?.len();
        file.write_all(game).inspect_err(|_| drop(file.set_len(length)))
    }
}
