//! Reading and writing whole files without hanging, ballooning or leaving half of one behind.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs::{self, File},
    io::{self, Read, Write},
    iter,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use tempfile::NamedTempFile;

use super::text;

/// Where a system lists the files that a process was handed, such as its standard input.
const DESCRIPTOR_FOLDERS: [&str; 3] = ["/dev", "/dev/fd", "/proc/self/fd"];

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// What each pipe held, since a pipe can be read only once and a file any number of times.
static STREAMS: Mutex<BTreeMap<PathBuf, Vec<u8>>> = Mutex::new(BTreeMap::new());

/// Opens a regular file, for reading that comes back to it. A folder gives poor errors later.
pub fn open_regular(path: &Path) -> io::Result<File> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    File::open(path)
}

/// Whether this is a pipe, a device or a descriptor: it can be read, but lies in no real folder.
pub fn is_stream(path: &Path) -> bool {
    let is_descriptor = DESCRIPTOR_FOLDERS.map(Path::new).contains(&folder_of(path));
    fs::metadata(path).is_ok_and(|found| !found.is_dir() && (is_descriptor || !found.is_file()))
}

/// The contents of a file, a pipe or a device, if they are at most `limit` bytes.
pub fn read_limited(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    if !is_stream(path) {
        return read_to_limit(open_regular(path)?, limit);
    }
    let mut streams = STREAMS.lock().unwrap_or_else(PoisonError::into_inner);
    if !streams.contains_key(path) {
        streams.insert(path.to_owned(), read_to_limit(File::open(path)?, limit)?);
    }
    Ok(streams[path].clone())
}

fn read_to_limit(file: File, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if file.metadata()?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit
    {
        return Err(io::Error::other(format!("it is larger than the limit of {} MB", limit >> 20)));
    }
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
/// A symbolic link is followed, and the file keeps its permissions.
pub fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = link_target(path)?;
    let mut file = draft_for(&path)?;
    file.write_all(contents)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Makes a new file in one step, so that it is whole or not there. Never touches one that is there.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<File> {
    let mut file = draft_for(path)?;
    file.write_all(contents)?;
    Ok(file.persist_noclobber(path)?)
}

/// Finds out early whether [`create`] can work.
pub fn check_creatable(path: &Path) -> io::Result<()> {
    if path.symlink_metadata().is_ok() {
        let advice = "it exists already; choose a new name";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, advice));
    }
    draft_for(path).map(drop)
}

/// `NAME.kept-1`, or the first such name that no file has, for keeping what `path` holds now.
pub fn free_name_beside(path: &Path) -> PathBuf {
    let mut names = (1..u32::MAX).map(|number| path.with_added_extension(format!("kept-{number}")));
    names.find(|name| !name.exists()).unwrap_or_default()
}

/// Finds out early whether [`replace`] can work.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    draft_for(&link_target(path)?).map(drop)
}

/// Where a chain of symbolic links ends. Unlike with `fs::canonicalize`, nothing need be there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    if is_stream(path) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let mut chain = iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS);
    chain.find(|path| !path.is_symlink()).ok_or_else(|| io::Error::other("its links form a loop"))
}

/// It lies beside `path` and is named after it, so that one left by a kill can be told for what it
/// is.
fn draft_for(path: &Path) -> io::Result<NamedTempFile> {
    // `file_name` overlooks a final `/` or `/.`, which renaming does not.
    let ends_path =
        |name: &&OsStr| path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes());
    let name = path.file_name().filter(ends_path).filter(|_| !path.is_dir());
    let mut prefix =
        name.ok_or_else(|| io::Error::other("it names a folder, not a file"))?.to_owned();
    prefix.push(".draft-");
    // Made by `File`, it gets the permissions of an ordinary file, not those of a temporary one.
    let draft = tempfile::Builder::new()
        .prefix(&prefix)
        .make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        // Some users may not give a file away, and some file systems have neither owners nor modes.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            fchown(draft.as_file(), Some(old.uid()), Some(old.gid())).ok();
        }
        if draft.as_file().metadata()?.permissions() != old.permissions() {
            draft.as_file().set_permissions(old.permissions())?;
        }
    }
    Ok(draft)
}
