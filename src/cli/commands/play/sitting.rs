//! A game between a person and the engine, from the first move to the parting words.

use std::io::{self, Write};

use super::{person::Person, scoresheet::Scoresheet};
use crate::{
    arena::{self, Adjudication, Answer, Termination},
    chess::{Game, notation::pgn},
    cli::{
        configuration::warn,
        failure::{CliResult, Failure},
        page::say,
    },
    engine::Engine,
    search::{Limits, Request},
};

pub struct Sitting {
    pub person: Person,
    pub opponent: Engine,
    pub sheet: Scoresheet,
}

impl Sitting {
    pub fn play(&mut self) -> CliResult {
        warn(&self.opponent.take_notices());
        let mut game = self.sheet.record.game_after(usize::MAX);
        let ending = arena::play(&mut game, self, Adjudication::Never)?.termination;
        let reason = match ending {
            Termination::ByRule(outcome) => Some(outcome.to_string()),
            Termination::Resignation { winner } => Some(format!("{winner} wins by resignation")),
            Termination::Adjudicated { .. } | Termination::CutOff | Termination::Unfinished => None,
        };
        if let Some(reason) = reason.clone() {
            self.sheet.record.end(&pgn::Termination { winner: ending.winner(), reason });
        }
        let is_saved = self.sheet.save();
        if let Some(reason) = &reason {
            if game.outcome().is_some() {
                self.person.show(&game)?;
            }
            say(&format!("{reason}."))?;
            self.person.coach.look_back(&game, self.sheet.human)?;
        }
        let Some(path) = self.sheet.path.as_ref().map(|path| path.display()) else { return Ok(()) };
        if !is_saved {
            return Ok(write!(io::stdout(), "{}", self.sheet.record)?);
        }
        let (purpose, command) = match reason {
            Some(_) => ("look deeper", "review"),
            None => ("go on with it", "play --resume"),
        };
        say(&format!("The game is saved in {path}. To {purpose}:"))?;
        // Not wrapped, so that it can be copied.
        Ok(writeln!(io::stdout(), "  rokade {command} {}", shell_word(&path.to_string()))?)
    }

    fn reply(&mut self, game: &Game) -> CliResult<Answer> {
        let report = self.opponent.play(Request::new(game, Limits::default()), drop);
        warn(&self.opponent.take_notices());
        let reply = report
            .best_move()
            .ok_or_else(|| Failure::Failed("the engine found no move".to_owned()))?;
        say(&format!("Rokade plays {}.", self.person.describe(game.board(), reply)))?;
        Ok(Answer::Move(reply))
    }
}

impl arena::Player for Sitting {
    type Error = Failure;

    fn answer(&mut self, game: &Game) -> CliResult<Answer> {
        if game.board().turn() == self.sheet.human {
            Ok(self.person.take_turn(game)?)
        } else {
            self.reply(game)
        }
    }

    fn watch(&mut self, game: &Game) -> CliResult {
        self.sheet.follow(game);
        self.sheet.save();
        Ok(())
    }
}

/// A file's name as it must be typed in a shell.
fn shell_word(name: &str) -> String {
    if name.chars().all(|letter| letter.is_alphanumeric() || "./_-".contains(letter)) {
        name.to_owned()
    } else if cfg!(windows) {
        format!("\"{name}\"")
    } else {
        format!("'{}'", name.replace('\'', r"'\''"))
    }
}
