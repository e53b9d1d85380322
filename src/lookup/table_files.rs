//! Reading tablebase files. They are not mapped: a mapped file that is cut short, or whose drive
//! goes away, kills the process, where a read only fails.

use std::{
    collections::HashSet,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use shakmaty_syzygy::filesystem::{Filesystem, OsFilesystem, RandomAccessFile, ReadHint};

/// A probe reads a few bytes from a table's head again and again, and little from the rest. So the
/// head is kept in memory, and a small table with it.
const HEAD_BYTES: u64 = 128 << 10;
/// macOS lets a process have 256 files open. Further tables are opened for each read.
const MAX_OPEN_FILES: usize = 200;

#[derive(Default)]
pub struct TableFiles {
    large_tables: AtomicUsize,
    tried: Mutex<HashSet<PathBuf>>,
}

impl Filesystem for TableFiles {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        OsFilesystem::new().regular_file_size(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        OsFilesystem::new().read_dir(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        // The library keeps a table that it could open, and asks again at each probe for any other.
        if !self.tried.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned()) {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let mut head = Vec::new();
        File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let stays_open = head.len() as u64 == HEAD_BYTES
            && self.large_tables.fetch_add(1, Relaxed) < MAX_OPEN_FILES;
        let file = stays_open.then(|| open(path)).transpose()?;
        Ok(Box::new(TableFile { head, file, path: path.to_owned() }))
    }
}

fn open(path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
    OsFilesystem::new().with_advise_random(true).open(path)
}

struct TableFile {
    head: Vec<u8>,
    file: Option<Box<dyn RandomAccessFile>>,
    path: PathBuf,
}

impl RandomAccessFile for TableFile {
    fn read_at(&self, buffer: &mut [u8], offset: u64, hint: ReadHint) -> io::Result<usize> {
        match &self.file {
            _ if offset < HEAD_BYTES => {
                self.head.get(offset as usize..).unwrap_or_default().read(buffer)
            }
            Some(file) => file.read_at(buffer, offset, hint),
            None => open(&self.path)?.read_at(buffer, offset, hint),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_that_has_failed_is_not_opened_again() {
        let (folder, files) = (tempfile::tempdir().unwrap(), TableFiles::default());
        let path = folder.path().join("KQvK.rtbw");
        assert_eq!(files.open(&path).err().unwrap().kind(), io::ErrorKind::NotFound);
        std::fs::write(&path, "table").unwrap();
        assert!(files.open(&path).is_err() && TableFiles::default().open(&path).is_ok());
    }

    #[test]
    fn a_table_reads_alike_everywhere_and_fails_once_it_is_cut_short() {
        let content: Vec<u8> = (0..2 * HEAD_BYTES).map(|index| (index % 251) as u8).collect();
        let table = tempfile::NamedTempFile::new().unwrap();
        for already_open in [0, MAX_OPEN_FILES] {
            std::fs::write(&table, &content).unwrap();
            let file = TableFiles { large_tables: already_open.into(), ..TableFiles::default() }
                .open(table.path())
                .unwrap();
            let read = |offset: u64| {
                let mut bytes = [0; 8];
                file.read_exact_at(&mut bytes, offset, ReadHint::Data).map(|()| bytes)
            };
            for offset in [0, HEAD_BYTES - 3, HEAD_BYTES, 2 * HEAD_BYTES - 8] {
                assert_eq!(read(offset).unwrap(), content[offset as usize..][..8]);
            }
            table.as_file().set_len(0).unwrap();
            assert_eq!(read(HEAD_BYTES).unwrap_err().kind(), io::ErrorKind::UnexpectedEof);
        }
    }
}
