//! `rokade play`.

mod coach;
mod command;
mod person;
mod prompt;
mod scoresheet;
mod sitting;

use std::path::PathBuf;

use clap::{ValueEnum, value_parser};

use self::{coach::Coach, person::Person, scoresheet::Scoresheet, sitting::Sitting};
use crate::{
    chess::Colour,
    cli::{failure::CliResult, position::PositionArguments, terminal::say, wording::Wording},
    engine::{Engine, Settings},
    search::ELO_RANGE,
    words::{Words, text},
};

const BEGINNER_ELO: u32 = 600;

/// Play a game against Rokade in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade play --colour black --elo 1200 --coach --pgn game.pgn")]
pub struct Arguments {
    /// Your side [default: the side to move]
    #[arg(long, alias = "color", ignore_case = true)]
    colour: Option<ColourChoice>,
    #[arg(long, help = level_help(), value_parser = value_parser!(u32).range(i64::from(*ELO_RANGE.start())..=i64::from(*ELO_RANGE.end())))]
    elo: Option<u32>,
    /// Be warned of a blunder, and offered the move back
    #[arg(long)]
    coach: bool,
    /// Save the game to this new file after each move
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Go on with a game that --pgn saved, and keep saving it there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["pgn", "colour", "fen", "from", "moves"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    wording: Wording,
}

fn level_help() -> String {
    let (least, most) = ELO_RANGE.into_inner();
    format!("Rokade's level, from {least} to {most} [default: {BEGINNER_ELO}, for a beginner]")
}

#[derive(Clone, Copy, ValueEnum)]
enum ColourChoice {
    White,
    Black,
    Random,
}

/// `cores` is for the coach; the opponent has the threads of the settings.
pub fn run(arguments: &Arguments, settings: Settings, cores: usize) -> CliResult {
    let words = arguments.wording.words();
    let mut sheet = match &arguments.resume {
        Some(path) => Scoresheet::resume(path, arguments.elo, words)?,
        None => new_sheet(arguments, &settings, words)?,
    };
    sheet.set_coached(arguments.coach || sheet.is_coached());
    let words = Words::new(words.language, sheet.keep_letters(arguments.wording.notation.letters));
    let (side, elo, is_coached) = (sheet.human, sheet.elo, sheet.is_coached());
    let coach = Coach::new(&settings, cores, words)?;
    let person = Person::new(sheet, coach, settings.piece_values(), words)?;
    let level =
        Settings { limit_strength: true, elo, analyse_mode: false, multi_pv: 1, ..settings };
    let opponent = Engine::new(&level)?;
    say(&text!(words, "play-welcome", side, elo))?;
    if is_coached {
        say(&text!(words, "play-coach-on"))?;
    }
    Sitting { person, opponent }.play()
}

fn new_sheet(arguments: &Arguments, settings: &Settings, words: Words) -> CliResult<Scoresheet> {
    let game = arguments.position.game(words)?;
    let human = match arguments.colour {
        Some(ColourChoice::White) => Colour::White,
        Some(ColourChoice::Black) => Colour::Black,
        Some(ColourChoice::Random) => Colour::ALL[fastrand::usize(..2)],
        None => game.board().turn(),
    };
    let elo = arguments.elo.or(settings.limit_strength.then_some(settings.elo));
    let mut sheet = Scoresheet::new(&game, human, elo.unwrap_or(BEGINNER_ELO));
    arguments.pgn.iter().try_for_each(|path| sheet.move_to(path, words))?;
    Ok(sheet)
}
