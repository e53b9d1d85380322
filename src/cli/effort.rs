//! The flags that say how long a position is searched.

use std::time::Duration;

use clap::value_parser;

use crate::search::Limits;

const MAX_SECONDS: f64 = 1e9;

#[derive(clap::Args)]
pub struct Effort {
    /// Seconds to think about a position
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Nodes to search from a position, which gives the same result on every machine
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl Effort {
    /// None if neither flag is given.
    pub fn limits(&self) -> Option<Limits> {
        let limits = Limits { move_time: self.time, nodes: self.nodes, ..Limits::default() };
        (limits != Limits::default()).then_some(limits)
    }
}

pub fn nodes(count: u64) -> Limits {
    Limits { nodes: Some(count), ..Limits::default() }
}

pub fn time(duration: Duration) -> Limits {
    Limits { move_time: Some(duration), ..Limits::default() }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected a number of seconds, such as 10 or 0.5")
}
