//! The progress bar of the long-running subcommands.

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};

use crate::words::{Words, text};

const SHARE_STEPS: u64 = 1000;

/// A bar on stderr that counts positions. It stays hidden unless stderr is a terminal.
pub fn position_bar(done: u64, total: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} positions, {per_sec:0}, {eta} left {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}

/// The same in the user's language.
pub fn worded_bar(total: u64, words: Words) -> ProgressBar {
    let style = ProgressStyle::with_template(&text!(words, "review-progress"));
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// The same for work in named steps, each of which goes from 0 to 1.
pub fn share_bar() -> ProgressBar {
    let template = "{wide_bar} {percent}%, {eta} left: {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(SHARE_STEPS).with_style(style)
}

pub fn set_share(bar: &ProgressBar, step: &str, share: f32) {
    let position = (share * SHARE_STEPS as f32) as u64;
    if position < bar.position() {
        bar.reset();
    }
    bar.set_message(step.to_owned());
    bar.set_position(position);
}

/// For work whose product is a file, and which goes on even if nobody reads these lines.
pub fn say(line: &str) {
    writeln!(io::stdout(), "{line}").ok();
}
