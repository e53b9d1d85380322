//! Commands that wait for the one before them, and the signals that overtake them.

use std::{collections::VecDeque, time::Instant};

use super::command::Command;

/// What a waiting command is reckoned to take beyond its text, and the most that all may take.
const BYTES_PER_COMMAND: usize = 512;
const MAX_BYTES: usize = 8 << 20;

pub struct Waiting {
    pub command: Command,
    pub received: Instant,
    /// Its place among all commands.
    pub number: u64,
    bytes: usize,
}

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Waiting>,
    bytes: usize,
    received: u64,
    /// `stop` and `ponderhit` apply to every `go` up to these numbers, started or not.
    stopped_through: u64,
    hit_through: u64,
}

impl Queue {
    pub fn push(&mut self, command: Command, text_bytes: usize) {
        let bytes = text_bytes + BYTES_PER_COMMAND;
        self.received += 1;
        self.bytes += bytes;
        self.waiting.push_back(Waiting {
            command,
            received: Instant::now(),
            number: self.received,
            bytes,
        });
    }

    pub fn pop(&mut self) -> Option<Waiting> {
        let waiting = self.waiting.pop_front()?;
        self.bytes -= waiting.bytes;
        Some(waiting)
    }

    /// Takes out the `isready` commands, and gives their number. Those behind a waiting `go` stay,
    /// unless `overtake`.
    pub fn take_pings(&mut self, overtake: bool) -> usize {
        let is_search = |waiting: &Waiting| matches!(waiting.command, Command::Go(_));
        let first_search = self.waiting.iter().position(is_search).filter(|_| !overtake);
        let mut taken = 0;
        for index in (0..first_search.unwrap_or(self.waiting.len())).rev() {
            if matches!(self.waiting[index].command, Command::IsReady) {
                self.bytes -= self.waiting.remove(index).map_or(0, |ping| ping.bytes);
                taken += 1;
            }
        }
        taken
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    pub fn stop_all(&mut self) {
        self.stopped_through = self.received;
    }

    pub fn ponder_hit_all(&mut self) {
        self.hit_through = self.received;
    }

    pub fn is_stopped(&self, number: u64) -> bool {
        number <= self.stopped_through
    }

    pub fn is_hit(&self, number: u64) -> bool {
        number <= self.hit_through
    }
}
