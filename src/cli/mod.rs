//! The command line: `rokade` alone speaks UCI, and subcommands do everything else.

mod board_view;
mod chart;
mod commands;
mod configuration;
mod effort;
mod epd;
mod failure;
mod json;
mod page;
mod pgn_file;
mod position;
mod progress;
mod remarks;
mod review_view;
mod rules_view;
mod terminal;
mod wording;

use std::{env, ffi::OsString, process::ExitCode, thread};

use clap::{Args, Parser, Subcommand};

use self::{
    commands::{
        analyse, bench, bitbases, explain, fit_wdl, genfens, learn, perft, play, review, rules,
        selfplay, solve, train,
    },
    configuration::{Configuration, SettingFlags, ThreadsFlag, with_usable_network},
    failure::{CliResult, Failure},
};
use crate::{engine::SettingId, io::address_space, search::THREAD_STACK_BYTES, uci};

/// A chess engine that learns by playing itself
///
/// With no subcommand it speaks UCI on stdin and stdout, as chess GUIs and match runners expect.
#[derive(Parser)]
#[command(
    name = "rokade",
    version,
    after_help = "Example:\n  printf 'position startpos\\ngo depth 10\\n' | rokade"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    configuration: Configuration,
}

#[derive(Subcommand)]
enum CliCommand {
    Play(With<play::Arguments, SettingFlags>),
    #[command(alias = "analyze")]
    Analyse(With<analyse::Arguments, SettingFlags>),
    Review(With<review::Arguments, SettingFlags>),
    Explain(explain::Arguments),
    Rules(With<rules::Arguments, SettingFlags>),
    Solve(With<solve::Arguments, SettingFlags>),
    Perft(perft::Arguments),
    Bench(With<bench::Arguments, SettingFlags>),
    Learn(With<learn::Arguments, ThreadsFlag>),
    Selfplay(With<selfplay::Arguments, ThreadsFlag>),
    Train(With<train::Arguments, ThreadsFlag>),
    FitWdl(fit_wdl::Arguments),
    Genfens(genfens::Arguments),
    Bitbases(bitbases::Arguments),
    /// Print the search parameters as SPSA input
    #[cfg(feature = "tune")]
    #[command(after_help = "Example:\n  rokade spsa > parameters.txt")]
    Spsa,
}

// A subcommand's own arguments, and the shared flags that it takes.
#[derive(Args)]
struct With<A: Args, F: Args> {
    #[command(flatten)]
    arguments: A,
    #[command(flatten)]
    flags: F,
}

/// Runs the command line that the process was given.
#[must_use]
pub fn run() -> ExitCode {
    address_space::keep_allocator_frugal();
    let words = genfens::split_single_argument(env::args_os().collect::<Vec<OsString>>());
    let arguments = Arguments::parse_from(words);
    // The main thread's stack is only 1 MB on Windows, and subcommands search.
    let worker =
        thread::Builder::new().stack_size(THREAD_STACK_BYTES).spawn(|| dispatch(arguments));
    match worker.map(thread::JoinHandle::join) {
        Ok(Ok(Ok(()))) => ExitCode::SUCCESS,
        Ok(Ok(Err(failure))) => failure.report(),
        Ok(Err(_panic)) => ExitCode::FAILURE,
        Err(error) => Failure::Failed(format!("cannot start a thread: {error}")).report(),
    }
}

fn dispatch(Arguments { command, configuration }: Arguments) -> CliResult {
    configuration.start_logging()?;
    match command {
        None => speak_uci(&configuration),
        Some(CliCommand::Play(With { arguments, flags })) => {
            let configuration = configuration.with(flags);
            play::run(&arguments, configuration.usable_settings()?, configuration.cores())
        }
        Some(CliCommand::Review(With { arguments, flags })) => {
            let configuration = configuration.with(flags);
            review::run(&arguments, &configuration.usable_settings()?, configuration.cores())
        }
        Some(CliCommand::Analyse(With { arguments, flags })) => {
            analyse::run(&arguments, configuration.with(flags).usable_settings()?)
        }
        Some(CliCommand::Rules(With { arguments, flags })) => {
            rules::run(&arguments, &configuration.with(flags).settings()?.0)
        }
        Some(CliCommand::Solve(With { arguments, flags })) => {
            solve::run(&arguments, configuration.with(flags).usable_settings()?)
        }
        Some(CliCommand::Bench(With { arguments, flags })) => bench::run(
            &arguments,
            &with_usable_network(configuration.with(flags).explicit_settings()?)?,
        ),
        Some(CliCommand::Explain(arguments)) => {
            configuration.refuse_settings().and_then(|()| explain::run(&arguments))
        }
        Some(CliCommand::Perft(arguments)) => {
            configuration.refuse_settings().and_then(|()| perft::run(&arguments))
        }
        Some(CliCommand::Genfens(arguments)) => {
            configuration.refuse_settings().and_then(|()| genfens::run(&arguments))
        }
        Some(CliCommand::Bitbases(arguments)) => {
            configuration.refuse_settings().and_then(|()| bitbases::run(&arguments))
        }
        Some(CliCommand::FitWdl(arguments)) => {
            configuration.refuse_settings().and_then(|()| fit_wdl::run(&arguments))
        }
        Some(CliCommand::Learn(With { arguments, flags })) => {
            learn::run(&arguments, configuration.worker_threads(&flags)?)
        }
        Some(CliCommand::Selfplay(With { arguments, flags })) => {
            selfplay::run(&arguments, configuration.worker_threads(&flags)?)
        }
        Some(CliCommand::Train(With { arguments, flags })) => {
            train::run(&arguments, configuration.worker_threads(&flags)?)
        }
        #[cfg(feature = "tune")]
        Some(CliCommand::Spsa) => {
            use std::io::{self, Write};
            Ok(uci::tuning::spsa_input().try_for_each(|line| writeln!(io::stdout(), "{line}"))?)
        }
    }
}

fn speak_uci(configuration: &Configuration) -> CliResult {
    let (settings, notices) = configuration.settings()?;
    Ok(uci::run(settings, configuration.sets(SettingId::Chess960), &notices)?)
}
