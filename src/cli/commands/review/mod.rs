//! `rokade review`.

mod annotate;
mod json;
mod output;
mod selection;

use std::{
    io::{self, IsTerminal},
    ops::ControlFlow::{self, Break, Continue},
    path::{self, PathBuf},
    process,
    sync::Arc,
};

use indicatif::ProgressBar;

use self::{
    json::{GameJson, SummaryJson},
    output::AnnotatedFile,
    selection::{Entry, Selected, Selection},
};
use crate::{
    chess::Colour,
    cli::{
        configuration::warn,
        effort::{self, Effort},
        failure::{CliResult, Failure, INTERRUPTED_STATUS},
        json::print,
        page::Page,
        pgn_file, progress, review_view,
        terminal::{harmless, on_ctrl_c, say},
        wording::Wording,
    },
    engine::Settings,
    io::files,
    review::{Analysts, PlayerSummary, Review},
    search::Limits,
    words::{Words, capitalised, text},
};

/// A 40-move game then takes about ten seconds.
const DEFAULT_NODES: u64 = 200_000;

/// Find the mistakes in the games of PGN files, and say why they are mistakes
///
/// Each position gets 200,000 nodes unless --nodes or --time is given. Exits with 1 if a game
/// could not be read; the others are still reviewed. Ctrl-C keeps the games that are finished.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade review games.pgn --player Kari --html review.html")]
pub struct Arguments {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    effort: Effort,
    /// Write the games with annotations to this new PGN file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Write the review to this new file, as a page with a board and puzzles
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print one line of JSON for each game, and with --player one for the summary
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    wording: Wording,
}

pub fn run(arguments: &Arguments, settings: &Settings, threads: usize) -> CliResult {
    let words = arguments.wording.words();
    arguments.selection.check(words)?;
    [&arguments.output, &arguments.html]
        .into_iter()
        .flatten()
        .try_for_each(|it| pgn_file::check_new(it, words))?;
    let [html, output] =
        [&arguments.html, &arguments.output].map(|it| path::absolute(it.as_ref()?).ok());
    if let Some(path) = arguments.html.as_ref().filter(|_| html == output) {
        return Err(pgn_file::unusable(path, &text!(words, "file-named-twice"), words));
    }
    let analysts = Analysts::new(settings, threads)
        .map_err(|error| Failure::too_many_threads(threads, error))?;
    let total =
        io::stderr().is_terminal().then(|| arguments.selection.count_positions(words)).flatten();
    stop_at_ctrl_c(&analysts)?;
    let mut work = ReviewRun {
        arguments,
        words,
        limits: arguments.effort.limits().unwrap_or(effort::nodes(DEFAULT_NODES)),
        analysts,
        bar: progress::worded_bar(total.unwrap_or(0), words),
        knows_total: total.is_some(),
        output: arguments.output.as_deref().map(AnnotatedFile::new),
        page: arguments.html.is_some().then(|| Page::new(words)),
        summary: PlayerSummary::default(),
        reviewed: 0,
        copies: 0,
        has_bad_game: false,
    };
    let result = arguments.selection.for_each(words, |entry| work.take(entry));
    work.bar.finish_and_clear();
    // Whatever has gone wrong, the games that were reviewed are still wanted.
    let finished = work.finish();
    result.and(finished)
}

/// A second Ctrl-C ends the program at once, in case it is waiting for input.
fn stop_at_ctrl_c(analysts: &Analysts) -> CliResult {
    let interrupt = Arc::clone(&analysts.interrupt);
    on_ctrl_c(move || {
        if interrupt.is_raised() {
            process::exit(INTERRUPTED_STATUS.into());
        }
        interrupt.raise();
    })
}

struct ReviewRun<'a> {
    arguments: &'a Arguments,
    words: Words,
    limits: Limits,
    analysts: Analysts,
    bar: ProgressBar,
    /// A pipe's games cannot be counted beforehand, so the bar is then for one game at a time.
    knows_total: bool,
    output: Option<AnnotatedFile<'a>>,
    page: Option<Page>,
    summary: PlayerSummary,
    reviewed: usize,
    copies: usize,
    has_bad_game: bool,
}

impl ReviewRun<'_> {
    fn take(&mut self, entry: Entry) -> CliResult<ControlFlow<()>> {
        match entry {
            Entry::Game(game) => self.review_game(*game)?,
            Entry::Copy => self.copies += 1,
            Entry::Passed => {}
            Entry::Unreadable(message) => self.complain(message),
            Entry::Bad(message) if self.output.is_none() => self.complain(message),
            Entry::Bad(message) => self.complain(text!(self.words, "pgn-left-out", message)),
        }
        Ok(if self.analysts.interrupt.is_raised() { Break(()) } else { Continue(()) })
    }

    fn complain(&mut self, message: String) {
        self.bar.suspend(|| warn(&[message]));
        self.has_bad_game = true;
    }

    fn review_game(&mut self, mut game: Selected) -> CliResult {
        let (words, bar, plies) = (self.words, &self.bar, &game.record.main_line.plies);
        bar.set_message(words.game_name(&game.name));
        if !self.knows_total {
            bar.reset();
            bar.set_length(plies.len() as u64 + 1);
        }
        let start = game.record.game_after(0);
        let review = Review::of(&start, plies, &mut self.analysts, &self.limits, &|| bar.inc(1));
        let puzzles = self
            .page
            .as_mut()
            .map(|page| page.puzzles(&review, game.side, &mut self.analysts, &self.limits));
        if self.analysts.interrupt.is_raised() {
            return Ok(());
        }
        let mut notices = self.analysts.take_notices();
        notices.extend(game.record.flaws.iter().map(|flaw| words.flaw(flaw, &game.name)));
        let shown = bar.suspend(|| {
            warn(&notices);
            match game.side {
                _ if self.arguments.json => print(&GameJson::new(&game, &review)),
                None => self.show(&game, &review),
                Some(_) => Ok(()),
            }
        });
        if let Some(side) = game.side {
            self.summary.add(&game.name, &game.record, &review, side);
        }
        if let Some((page, puzzles)) = self.page.as_mut().zip(puzzles) {
            page.add(&game.name, &game.record, &review, game.side, puzzles);
        }
        self.reviewed += 1;
        if let Some(output) = &mut self.output {
            annotate::annotate(&mut game.record, &review, words);
            output.append(&game.record, words)?;
        }
        self.unless_only_unread(shown)
    }

    /// The files are still wanted whole, even if nobody reads along.
    fn unless_only_unread(&self, shown: io::Result<()>) -> CliResult {
        match shown.map_err(Failure::from) {
            Err(Failure::OutputClosed) if self.output.is_some() || self.page.is_some() => Ok(()),
            other => other,
        }
    }

    fn show(&self, Selected { name, record, .. }: &Selected, review: &Review) -> io::Result<()> {
        let words = self.words;
        let [white, black] = Colour::ALL.map(|side| record.player(side));
        let (gap, game) = (if self.reviewed > 0 { "\n" } else { "" }, words.game_heading(name));
        let title = text!(words, "review-title", game, white, black, result = record.result);
        say(&format!("{gap}{}\n", harmless(&title)))?;
        if review.moves.is_empty() {
            return say(&text!(words, "review-no-moves"));
        }
        review_view::chart(review, words)?;
        say("")?;
        for side in Colour::ALL {
            say(&format!(
                "{}: {}",
                capitalised(&words.side(side)),
                words.side_summary(review, side)
            ))?;
        }
        for reviewed in review.moves.iter().filter(|each| each.fault.is_some()) {
            say("")?;
            review_view::fault(reviewed, words)?;
        }
        review_view::best_moments(review, &Colour::ALL, words)
    }

    fn finish(self) -> CliResult {
        let (words, summary) = (self.words, &self.summary);
        let worded =
            (summary.results.games > 0).then(|| words.player_summary(summary, self.copies));
        let shown = match &worded {
            Some(_) if self.arguments.json => print(&SummaryJson::new(summary, self.copies)),
            Some(worded) => review_view::summary(worded),
            None => Ok(()),
        };
        if let Some((page, path)) = self.page.as_ref().zip(self.arguments.html.as_ref())
            && self.reviewed > 0
        {
            let html = page.html(worded.as_ref().map(|worded| (worded, summary)));
            files::create(path, html.as_bytes())
                .map_err(|error| Failure::Failed(pgn_file::unwritable(path, &error, words)))?;
            if !self.arguments.json {
                progress::say(&format!(
                    "\n{}",
                    text!(words, "review-page-written", file = pgn_file::name(path))
                ));
            }
        }
        self.unless_only_unread(shown)?;
        if self.analysts.interrupt.is_raised() {
            return Err(Failure::Interrupted(text!(words, "review-interrupted")));
        }
        if self.has_bad_game { Err(Failure::Negative) } else { Ok(()) }
    }
}
