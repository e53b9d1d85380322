//! What the player may type besides moves. The words of every language are understood.

use crate::words::{Language, Words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayCommand {
    Moves,
    Hint,
    Why,
    Undo,
    Board,
    Flip,
    History,
    Fen,
    Coach,
    Rules,
    Save,
    Draw,
    Resign,
    Quit,
    Help,
    On,
    Off,
    Yes,
    No,
}

/// With their names in a language's file. The answers to questions come last.
const COMMANDS: [(PlayCommand, &str); 19] = [
    (PlayCommand::Moves, "command.moves"),
    (PlayCommand::Hint, "command.hint"),
    (PlayCommand::Why, "command.why"),
    (PlayCommand::Undo, "command.undo"),
    (PlayCommand::Board, "command.board"),
    (PlayCommand::Flip, "command.flip"),
    (PlayCommand::History, "command.history"),
    (PlayCommand::Fen, "command.fen"),
    (PlayCommand::Coach, "command.coach"),
    (PlayCommand::Rules, "command.rules"),
    (PlayCommand::Save, "command.save"),
    (PlayCommand::Draw, "command.draw"),
    (PlayCommand::Resign, "command.resign"),
    (PlayCommand::Quit, "command.quit"),
    (PlayCommand::Help, "command.help"),
    (PlayCommand::On, "command.on"),
    (PlayCommand::Off, "command.off"),
    (PlayCommand::Yes, "command.yes"),
    (PlayCommand::No, "command.no"),
];

impl PlayCommand {
    /// The command that a line begins with, and the rest of the line as it was typed.
    pub fn split(line: &str) -> Option<(Self, &str)> {
        let line = line.trim();
        let ends = line.match_indices(char::is_whitespace).map(|(end, _)| end).chain([line.len()]);
        // A command has one word or two.
        ends.take(2)
            .find_map(|end| Some((Self::named(&line[..end].to_lowercase())?, line[end..].trim())))
    }

    /// A line that is one command and no more.
    pub fn alone(line: &str) -> Option<Self> {
        Self::split(line).filter(|(_, rest)| rest.is_empty()).map(|(command, _)| command)
    }

    fn named(name: &str) -> Option<Self> {
        let is_named =
            |id| Language::all().iter().any(|it| it.list(id).iter().any(|known| known == name));
        COMMANDS.into_iter().find(|(_, id)| is_named(id)).map(|(command, _)| command)
    }

    /// The words to suggest for a line that is not understood.
    pub fn suggestions(words: Words) -> Vec<String> {
        let commands = COMMANDS.into_iter().take_while(|(command, _)| *command != Self::On);
        commands.map(|(_, id)| words.language.list(id).swap_remove(0)).collect()
    }
}
