//! The terminal: lines of text that fit it, and Ctrl-C.

use std::io::{self, IsTerminal, Write};

use textwrap::{Options, WordSplitter};

use super::failure::{CliResult, Failure};

/// Piped output is the same whatever the size of the window.
const PIPED_WIDTH: usize = 80;
const LEAST_WIDTH: usize = 40;

/// The columns that a line may fill. The last is left free, since some terminals wrap on it.
pub fn width() -> usize {
    let columns = if io::stdout().is_terminal() { textwrap::termwidth() } else { PIPED_WIDTH };
    columns.max(LEAST_WIDTH) - 1
}

/// `text` broken at its spaces, in a column that stands to the right of `label`.
pub fn beside(label: &str, text: &str) -> String {
    let indent = " ".repeat(textwrap::core::display_width(label));
    let options = Options::new(width())
        .initial_indent(label)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}

pub fn say(text: &str) -> io::Result<()> {
    writeln!(io::stdout(), "{}", beside("", text))
}

/// Text from a file, such as a player's name, made unable to steer the terminal.
pub fn harmless(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A program can set only one handler.
pub fn on_ctrl_c(handler: impl FnMut() + Send + 'static) -> CliResult {
    ctrlc::set_handler(handler).map_err(|error| Failure::Failed(error.to_string()))
}
