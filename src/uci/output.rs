//! Standard output, on which the client listens.

use std::{
    collections::HashSet,
    fmt::Display,
    io::{self, BufWriter, Stdout, Write},
};

use crate::io::text;

pub struct Output {
    stdout: BufWriter<Stdout>,
    said_once: HashSet<String>,
}

impl Output {
    pub fn new() -> Self {
        Self { stdout: BufWriter::new(io::stdout()), said_once: HashSet::new() }
    }

    pub fn say(&mut self, line: &str) -> io::Result<()> {
        log::debug!("-> {line}");
        writeln!(self.stdout, "{line}")
    }

    pub fn say_all(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.say(line))
    }

    /// Something for the user, and not for the client.
    pub fn notice(&mut self, notice: impl Display) -> io::Result<()> {
        self.say(&format!("info string {}", text::to_plain_ascii(&notice.to_string())))
    }

    pub fn notice_all(&mut self, notices: &[impl Display]) -> io::Result<()> {
        notices.iter().try_for_each(|notice| self.notice(notice))
    }

    /// For what a client may bring about on every move.
    pub fn notice_once(&mut self, notice: &str) -> io::Result<()> {
        if self.said_once.insert(notice.to_owned()) { self.notice(notice) } else { Ok(()) }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()
    }
}
