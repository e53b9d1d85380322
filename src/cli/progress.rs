//! The progress bar of the long-running subcommands.

use indicatif::{ProgressBar, ProgressStyle};

/// A bar on stderr that counts positions. It stays hidden unless stderr is a terminal.
pub fn position_bar(done: u64, total: u64) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} positions, {per_sec:0}, {eta} left {msg}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::new(total).with_style(style).with_position(done);
    bar.reset_eta();
    bar
}
