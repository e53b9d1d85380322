//! What the learning loop tells its caller. It prints nothing itself.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::train::workers::WorkError;

pub enum LearnEvent<'a> {
    /// Something was wrong with a file, and the run goes on without it.
    Warning(String),
    /// A part of a generation has ended.
    Done(String),
    /// How far a part has come, from 0 to 1.
    Progress { step: &'a str, share: f32 },
    /// The best network's strength after each generation so far.
    Strength(&'a [Milestone]),
}

/// The best network after a generation.
#[derive(Clone, Copy, Default)]
pub struct Milestone {
    /// Of work, since the run began.
    pub seconds: f64,
    /// The sum of the gains that the matches measured.
    pub elo: f64,
}

pub type Listener<'a> = &'a (dyn Fn(LearnEvent) + Sync);

#[derive(Debug, thiserror::Error)]
pub enum LearnError {
    #[error("cannot use {0}: {1}")]
    Unusable(PathBuf, FolderError),
    #[error("cannot write {0}: {1}")]
    Unwritable(PathBuf, io::Error),
    /// The system has no room for that many threads.
    #[error(transparent)]
    Start(io::Error),
    #[error("no memory is left for the games")]
    OutOfMemory,
    #[error("the games just played into {0} cannot be read, or are copies; try another --seed")]
    NoNewGames(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a folder")]
    NotAFolder,
    #[error("another run is learning in it")]
    Busy,
    #[error("its best network is lost; put it back as {0} or best.nnue")]
    BestIsLost(String),
    #[error("its best network is larger than that of --latest, so they are not of one run")]
    LatestIsSmaller,
}

impl LearnError {
    pub(super) fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Unwritable(path.to_owned(), cause)
    }

    /// The failure of threads whose games went to `path`.
    pub fn of_work(error: WorkError, path: &Path) -> Self {
        match error {
            WorkError::Start(cause) => Self::Start(cause),
            WorkError::Write(cause) => Self::Unwritable(path.to_owned(), cause),
        }
    }
}
