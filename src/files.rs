//! Reading and writing whole files without hanging, ballooning or leaving half of one behind.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use crate::text;

/// Opens a regular file. A folder gives poor errors later, and a pipe or device may never end.
pub fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

/// The contents of a regular file of at most `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = open_regular(path)?;
    if file.metadata()?.len() > limit {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", limit >> 20)));
    }
    let mut bytes = Vec::new();
    file.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The same for text, in whatever common encoding it was saved.
pub fn read_text(path: &Path, limit: u64) -> io::Result<String> {
    read_limited(path, limit).map(|bytes| text::decode_file(&bytes))
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces `path` with `contents` in one step, so that a crash or a full disk leaves the old file.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    // Made by `File`, it gets the permissions of an ordinary file, not those of a temporary one.
    let mut file =
        tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
