//! How a subcommand ends when it does not succeed.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

/// What a shell reports for a program that Ctrl-C has ended.
pub const INTERRUPTED_STATUS: u8 = 130;

#[derive(Debug)]
pub enum Failure {
    /// The arguments or an input file cannot be used. Exit status 2.
    BadInput(String),
    /// The work went wrong. Exit status 1.
    Failed(String),
    /// Ctrl-C has cut the work short.
    Interrupted(String),
    /// The answer, which has been printed, is no. Exit status 1.
    Negative,
    /// Whoever read the output has gone, as `head` does. Exit status 0.
    OutputClosed,
}

pub type CliResult<T = ()> = Result<T, Failure>;

impl Failure {
    pub fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub fn unusable(path: &Path, cause: impl Display) -> Self {
        Self::BadInput(format!("cannot use {}: {cause}", path.display()))
    }

    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("cannot write {}: {cause}", path.display()))
    }

    pub fn too_many_threads(threads: usize, cause: impl Display) -> Self {
        Self::Failed(format!("cannot have {threads} threads: {cause}; try fewer --threads"))
    }

    pub fn report(self) -> ExitCode {
        if let Self::BadInput(message) | Self::Failed(message) | Self::Interrupted(message) = &self
        {
            // With stderr gone too, the exit status is all that can be said.
            writeln!(io::stderr(), "rokade: {message}").ok();
        }
        match self {
            Self::OutputClosed => ExitCode::SUCCESS,
            Self::Failed(_) | Self::Negative => ExitCode::FAILURE,
            Self::BadInput(_) => ExitCode::from(2),
            Self::Interrupted(_) => ExitCode::from(INTERRUPTED_STATUS),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::Failed(error.to_string()),
        }
    }
}
