//! `rokade bitbases`.

use std::path::PathBuf;

use crate::{
    cli::{
        failure::{CliResult, Failure},
        progress,
    },
    eval::work_out_bitbases,
    io::files,
};

/// Work out all endings of three and four pieces, and write the file that Rokade embeds
///
/// It takes some minutes, and gives the same bytes on every machine.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade bitbases bitbases.bin")]
pub struct Arguments {
    /// The new file
    file: PathBuf,
}

pub fn run(Arguments { file }: &Arguments) -> CliResult {
    files::check_creatable(file).map_err(|error| Failure::unusable(file, error))?;
    let bar = progress::share_bar();
    let bytes = work_out_bitbases(|share| progress::set_share(&bar, "solving endings", share));
    bar.finish_and_clear();
    files::create(file, &bytes).map(drop).map_err(|error| Failure::unwritable(file, error))
}
