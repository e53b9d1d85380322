//! One line of input as a command.

use super::{
    error::UciError,
    go::Go,
    position::Position,
    words::{split_at_keyword, split_word},
};
use crate::io::{input::InputLine, text};

const KEYWORDS: [&str; 14] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
    "eval",
    "help",
];

pub enum Command {
    Uci,
    Debug(bool),
    IsReady,
    SetOption {
        name: String,
        value: String,
    },
    NewGame,
    /// A position that cannot be read must still replace the previous one.
    Position(Result<Position, UciError>),
    Go(Box<Go>),
    Stop,
    PonderHit,
    Quit,
    Display,
    Evaluate,
    Help,
    /// What was wrong with a line, to be said in its turn.
    Error(UciError),
}

/// The commands of a line: none for a blank one, and two if an error comes before the command.
pub fn parse(line: &InputLine) -> Vec<Command> {
    // As the specification asks, unknown words before a command are skipped.
    let (skipped, keyword, arguments) =
        split_at_keyword(&line.text, |word| KEYWORDS.contains(&word));
    if line.is_cut {
        return vec![match keyword {
            Some("position") => Command::Position(Err(UciError::LineTooLong)),
            Some("go") => Command::Go(Box::new(Go::unreadable(UciError::LineTooLong))),
            _ => Command::Error(UciError::LineSkipped(line.text.as_str().into())),
        }];
    }
    let mut commands = Vec::new();
    if !skipped.is_empty() {
        let first = split_word(skipped).0;
        let hint = text::suggestion(first, KEYWORDS);
        let hint = if hint.is_empty() { "; 'help' lists the commands" } else { &hint };
        let error = UciError::UnknownCommand { text: skipped.into(), hint: hint.to_owned() };
        // The position that was meant has not been set up, so the old one must not be searched.
        // The command `d` is also a FEN's right to castle with the rook on that file.
        if matches!(keyword, None | Some("d")) && text::nearest(first, KEYWORDS) == Some("position")
        {
            return vec![Command::Position(Err(error))];
        }
        commands.push(Command::Error(error));
    }
    let command = match keyword {
        Some("debug") => parse_debug(arguments),
        Some("setoption") => parse_option(arguments),
        Some("position") => Command::Position(Position::parse(arguments)),
        Some("go") => Command::Go(Box::new(Go::parse(arguments))),
        Some("register") | None => return commands,
        Some(keyword) => {
            if !arguments.is_empty() {
                commands.push(Command::Error(UciError::ExtraWords {
                    text: arguments.into(),
                    command: keyword.to_owned(),
                }));
            }
            bare_command(keyword)
        }
    };
    commands.push(command);
    commands
}

fn bare_command(keyword: &str) -> Command {
    match keyword {
        "uci" => Command::Uci,
        "isready" => Command::IsReady,
        "ucinewgame" => Command::NewGame,
        "stop" => Command::Stop,
        "ponderhit" => Command::PonderHit,
        "quit" => Command::Quit,
        "d" => Command::Display,
        "eval" => Command::Evaluate,
        _ => Command::Help,
    }
}

fn parse_debug(arguments: &str) -> Command {
    match arguments {
        "on" => Command::Debug(true),
        "off" => Command::Debug(false),
        _ => Command::Error(UciError::DebugValue(arguments.into())),
    }
}

fn parse_option(arguments: &str) -> Command {
    let (first, rest) = split_word(arguments);
    let (name, _, value) = split_at_keyword(rest, |word| word == "value");
    if first != "name" || name.is_empty() {
        return Command::Error(UciError::OptionSyntax);
    }
    Command::SetOption {
        name: name.split_whitespace().collect::<Vec<_>>().join(" "),
        value: value.to_owned(),
    }
}
