//! Asking the player for a line: with editing and history in a terminal, and plainly in a pipe.

use std::io::{self, IsTerminal, Write};

use rustyline::{Config, DefaultEditor, error::ReadlineError};

use crate::{cli::terminal::harmless, io::input};

pub struct Prompt {
    editor: Option<DefaultEditor>,
}

impl Prompt {
    pub fn new() -> io::Result<Self> {
        let config = Config::builder().auto_add_history(true).build();
        let editor = Self::is_interactive().then(|| DefaultEditor::with_config(config)).transpose();
        Ok(Self { editor: editor.map_err(io::Error::other)? })
    }

    /// Whether a person is there to answer a question that no script could expect.
    pub fn is_interactive() -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// None if the player has left, by Ctrl-C or by ending the input.
    pub fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        match self.editor.as_mut().map(|editor| editor.readline(question)) {
            None => ask_plainly(question),
            Some(Ok(line)) => Ok(Some(line)),
            Some(Err(ReadlineError::Eof | ReadlineError::Interrupted)) => Ok(None),
            // A terminal that does not send UTF-8 is beyond the editor, but not beyond us.
            Some(Err(ReadlineError::Io(error))) if error.kind() == io::ErrorKind::InvalidData => {
                self.editor = None;
                ask_plainly(question)
            }
            Some(Err(error)) => Err(io::Error::other(error)),
        }
    }
}

fn ask_plainly(question: &str) -> io::Result<Option<String>> {
    write!(io::stdout(), "{question}")?;
    io::stdout().flush()?;
    let line = input::read_line(&mut io::stdin().lock())?.map(|line| line.text);
    // A terminal has echoed the line and its end; a pipe has not.
    if line.is_none() || !io::stdin().is_terminal() {
        writeln!(io::stdout(), "{:.60}", harmless(line.as_deref().unwrap_or_default()))?;
    }
    Ok(line)
}
