//! `rokade rules`.

use crate::{
    cli::{
        failure::{CliResult, Failure},
        rules_view,
        wording::Wording,
    },
    engine::Settings,
};

/// Learn the rules of chess, one topic at a time
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade rules castling")]
pub struct Arguments {
    /// Such as setup, knight or en-passant [default: list the topics]
    topic: Vec<String>,
    #[command(flatten)]
    wording: Wording,
}

pub fn run(arguments: &Arguments, settings: &Settings) -> CliResult {
    let words = arguments.wording.words();
    if arguments.topic.is_empty() {
        return Ok(rules_view::contents(words)?);
    }
    let topic =
        rules_view::topic_named(&arguments.topic.join(" "), words).map_err(Failure::BadInput)?;
    Ok(rules_view::teach(topic, settings.piece_values(), words)?)
}
