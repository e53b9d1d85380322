//! What the learning loop tells its caller. It prints nothing itself.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::history::Milestone;
use crate::train::workers::WorkError;

pub enum Event<'a> {
    /// Something was wrong with a file, and the run goes on without it.
    Warning(String),
    /// A step has ended.
    Done(String),
    /// How far a step has come, from 0 to 1.
    Progress { step: &'a str, share: f32 },
    /// The best network's strength after each generation so far.
    Strength(&'a [Milestone]),
}

pub type Listener<'a> = &'a (dyn Fn(Event) + Sync);

#[derive(Debug)]
pub enum LearnError {
    Unusable(PathBuf, String),
    Unwritable(PathBuf, io::Error),
    /// The system has no room for that many threads.
    Start(io::Error),
    Failed(String),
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
            WorkError::Search => Self::Failed("a game's search failed".to_owned()),
        }
    }
}
