//! The flags that subcommands share, and the settings that come of them.

use std::{
    fs::File,
    io::{self, Write},
    panic,
    path::{Path, PathBuf},
    thread,
};

use clap::value_parser;
use env_logger::{Env, Target};

use super::failure::{CliResult, Failure};
use crate::{
    engine::{Config, MAX_THREADS, Setting, SettingId, Settings, UciOption},
    eval::Network,
};

// The flags that come before a subcommand, or stand alone for UCI. These three types have no doc
// comments, since clap would make those the help of each command that has the flags.
#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct Configuration {
    #[command(flatten)]
    flags: SettingFlags,
    /// Append the log to this file, with every UCI line unless `RUST_LOG` says otherwise
    #[arg(long, global = true, value_name = "FILE")]
    log_file: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct SettingFlags {
    /// Read settings from this file instead of looking for engine.toml
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The size of the hash table
    #[arg(long, value_name = "MB")]
    hash: Option<String>,
    /// Set any UCI option; may be given several times
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
    #[command(flatten)]
    threads: ThreadsFlag,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Settings")]
pub struct ThreadsFlag {
    /// Threads to work on [default: 1; for review, learn, selfplay and train, one for each core]
    #[arg(id = "threads", long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    count: Option<u16>,
}

impl Configuration {
    pub fn start_logging(&self) -> CliResult {
        let default_level = if self.log_file.is_some() { "debug" } else { "error" };
        let mut logger =
            env_logger::Builder::from_env(Env::default().default_filter_or(default_level));
        if let Some(path) = &self.log_file {
            let file = File::options().append(true).create(true).open(path);
            let file = file.map_err(|error| Failure::unusable(path, error))?;
            logger.target(Target::Pipe(Box::new(LogFile { file, path: Some(path.clone()) })));
            let report_on_stderr = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                log::error!("{panic}");
                report_on_stderr(panic);
            }));
        }
        logger.format_timestamp_millis().init();
        Ok(())
    }

    /// The defaults, then the file, then the flags; and what was said on stderr along the way.
    /// A broken file that nobody asked for must not keep a GUI from loading the engine.
    pub fn settings(&self) -> CliResult<(Settings, Vec<String>)> {
        let Some(found) = Config::find().filter(|_| self.flags.config.is_none()) else {
            return Ok((self.explicit_settings()?, Vec::new()));
        };
        log::info!("reading {}", found.display());
        let mut notices = Vec::new();
        let settings = Config::load(&found).unwrap_or_else(|error| {
            notices.push(format!("{error}; using the default settings"));
            Settings::default()
        });
        warn(&notices);
        Ok((self.with_flags(settings)?, notices))
    }

    /// The same for a subcommand, which ends if the network cannot be used.
    pub fn usable_settings(&self) -> CliResult<Settings> {
        with_usable_network(self.settings()?.0)
    }

    /// The settings without looking for a file, for results that must not depend on the folder.
    pub fn explicit_settings(&self) -> CliResult<Settings> {
        let loaded = self.flags.config.as_deref().map(Config::load).transpose();
        self.with_flags(loaded.map_err(Failure::bad_input)?.unwrap_or_default())
    }

    /// Adds the flags that follow a subcommand, which win over those before it.
    pub fn with(mut self, later: SettingFlags) -> Self {
        let flags = &mut self.flags;
        flags.config = later.config.or(flags.config.take());
        flags.hash = later.hash.or(flags.hash.take());
        flags.options.extend(later.options);
        flags.threads.count = later.threads.count.or(flags.threads.count);
        self
    }

    /// For a subcommand that has no use for settings, and would otherwise ignore those before it.
    pub fn refuse_settings(&self) -> CliResult {
        match self.flags.threads.count {
            Some(_) => Err(Failure::bad_input(
                "this subcommand runs on one thread, so it takes no --threads",
            )),
            None => self.worker_threads(&self.flags.threads).map(drop),
        }
    }

    /// For a subcommand that takes only a number of threads.
    pub fn worker_threads(&self, later: &ThreadsFlag) -> CliResult<usize> {
        let SettingFlags { config, hash, options, .. } = &self.flags;
        if config.is_some() || hash.is_some() || !options.is_empty() {
            return Err(Failure::bad_input(
                "this subcommand takes no --config, --hash or --option",
            ));
        }
        Ok(later.count.map_or_else(|| self.cores(), usize::from))
    }

    /// The threads for work that can be shared out: one for each core, unless a flag says otherwise.
    pub fn cores(&self) -> usize {
        self.flags
            .threads
            .count
            .map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    fn with_flags(&self, mut settings: Settings) -> CliResult<Settings> {
        for (setting, value) in self.assignments()? {
            setting.set(&mut settings, value.trim()).map_err(Failure::bad_input)?;
        }
        Ok(settings)
    }

    /// Whether a flag gives this setting its value.
    pub fn sets(&self, id: SettingId) -> bool {
        self.assignments().is_ok_and(|all| all.iter().any(|(setting, _)| setting.id == id))
    }

    fn assignments(&self) -> CliResult<Vec<(&'static Setting, String)>> {
        let hash = self.flags.hash.clone().map(|megabytes| (SettingId::Hash.setting(), megabytes));
        let threads =
            self.flags.threads.count.map(|count| (SettingId::Threads.setting(), count.to_string()));
        let mut assignments: Vec<_> = hash.into_iter().chain(threads).collect();
        for option in &self.flags.options {
            let (name, value) = option.split_once('=').ok_or_else(|| {
                Failure::bad_input(format!("write --option as NAME=VALUE, not '{option}'"))
            })?;
            if let UciOption::Setting(setting) =
                UciOption::named(name.trim()).map_err(Failure::bad_input)?
            {
                assignments.push((setting, value.to_owned()));
            }
        }
        Ok(assignments)
    }
}

/// The logger drops what it cannot write, so the file itself says that, once.
struct LogFile {
    file: File,
    /// Until it has been complained of.
    path: Option<PathBuf>,
}

impl Write for LogFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect_err(|error| {
            if let Some(path) = self.path.take() {
                warn(&[format!("cannot write the log {}: {error}", path.display())]);
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub fn load_network(path: &Path) -> CliResult<Network> {
    Network::load(path).map_err(|error| Failure::unusable(path, error))
}

/// A GUI can go on with the embedded network, but here its result would pass for the other one's.
pub fn with_usable_network(settings: Settings) -> CliResult<Settings> {
    if let Some(path) = &settings.eval_file {
        load_network(path)?;
    }
    Ok(settings)
}

/// Says things on stderr, if anyone is there to hear.
pub fn warn(notices: &[impl std::fmt::Display]) {
    for notice in notices {
        writeln!(io::stderr(), "rokade: {notice}").ok();
    }
}
