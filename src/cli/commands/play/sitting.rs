//! A game between a person and the engine, from the first move to the parting words.

use std::{
    io::{self, Write},
    process,
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{person::Person, prompt::Prompt};
use crate::{
    arena::{self, Adjudication, Answer, Termination},
    chess::Game,
    cli::{
        configuration::warn,
        failure::{CliResult, Failure, INTERRUPTED_STATUS},
        pgn_file,
        terminal::{on_ctrl_c, say},
        wording::language_flag,
    },
    engine::Engine,
    search::{Limits, Request},
    words::{capitalised, text},
};

/// What must be printed before the program ends, or the game would be lost.
static UNSAVED_GAME: Mutex<String> = Mutex::new(String::new());

fn unsaved_game() -> MutexGuard<'static, String> {
    UNSAVED_GAME.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Sitting {
    pub person: Person,
    pub opponent: Engine,
}

impl Sitting {
    pub fn play(&mut self) -> CliResult {
        // At the prompt of a terminal, Ctrl-C is a key and no signal.
        on_ctrl_c(|| {
            write!(io::stdout(), "\n{}", unsaved_game()).ok();
            process::exit(INTERRUPTED_STATUS.into());
        })?;
        warn(&self.opponent.take_notices());
        let mut game = self.person.sheet.record.game_after(usize::MAX);
        let ending = arena::play(&mut game, self, Adjudication::Never)?.termination;
        let (words, person) = (self.person.words, &mut self.person);
        let reason = match ending {
            Termination::ByRule(outcome) => Some(words.outcome(outcome)),
            Termination::Resignation { winner } => {
                Some(capitalised(&text!(words, "end-resignation", side = winner)))
            }
            Termination::Agreement => Some(text!(words, "end-agreement")),
            Termination::Adjudicated { .. } | Termination::CutOff | Termination::Unfinished => None,
        };
        if let Some(reason) = reason.clone() {
            person.sheet.record.end(ending.winner(), reason);
        }
        let mut is_saved = save(person);
        if let Some(reason) = &reason {
            if game.outcome().is_some() {
                person.show(&game)?;
            }
            say(&format!("{reason}."))?;
            person.coach.look_back(&game, person.sheet.human)?;
            if !is_saved && !game.moves().is_empty() && Prompt::is_interactive() {
                is_saved = person.offer_to_save()?;
            }
        }
        match person.sheet.path.as_deref().map(pgn_file::name) {
            Some(file) if is_saved => {
                let (purpose, command) = if reason.is_some() {
                    ("play-to-review", "review")
                } else {
                    ("play-to-resume", "play --resume")
                };
                say(&format!("{} {}", text!(words, "play-saved", file), text!(words, purpose)))?;
                // Not wrapped, so that it can be copied.
                Ok(writeln!(
                    io::stdout(),
                    "  rokade {command} {}{}",
                    shell_word(&file),
                    language_flag(words)
                )?)
            }
            _ => {
                let unsaved = std::mem::take(&mut *unsaved_game());
                Ok(write!(io::stdout(), "{unsaved}")?)
            }
        }
    }

    fn reply(&mut self, game: &Game) -> CliResult<Answer> {
        let report = self.opponent.play(Request::new(game, Limits::default()), drop);
        warn(&self.opponent.take_notices());
        let reply = report
            .best_move()
            .ok_or_else(|| Failure::Failed("the engine found no move".to_owned()))?;
        let words = self.person.words;
        say(&text!(words, "play-reply", move = words.described(game.board(), reply)))?;
        Ok(Answer::Move(reply))
    }
}

impl arena::Player for Sitting {
    type Error = Failure;

    fn answer(&mut self, game: &Game) -> CliResult<Answer> {
        if game.board().turn() == self.person.sheet.human {
            Ok(self.person.take_turn(game)?)
        } else {
            self.reply(game)
        }
    }

    fn watch(&mut self, game: &Game) -> CliResult {
        self.person.sheet.follow(game);
        save(&self.person);
        Ok(())
    }
}

/// Whether the game is in its file. If not, it is kept ready to be printed.
fn save(Person { sheet, words, .. }: &Person) -> bool {
    let is_saved = sheet.save(*words) && sheet.path.is_some();
    *unsaved_game() = if is_saved || sheet.record.main_line.plies.is_empty() {
        String::new()
    } else {
        format!("\n{}\n{}", text!(words, "play-unsaved"), sheet.record)
    };
    is_saved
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
