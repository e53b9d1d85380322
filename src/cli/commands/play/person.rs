//! Talking with the player on their turn.

use std::{
    io::{self, Write},
    path::Path,
};

use super::{coach::Coach, command::PlayCommand, prompt::Prompt, scoresheet::Scoresheet};
use crate::{
    arena::Answer,
    chess::{Board, CastlingStyle, Colour, Game, Illegal, Move, MoveError, Square},
    cli::{
        board_view::{self, Diagram},
        failure::Failure,
        rules_view,
        terminal::say,
    },
    eval::PieceValues,
    io::text::nearest,
    words::{Words, capitalised, text},
};

/// The player's move and Rokade's reply.
const UNDONE_PLIES: usize = 2;

pub struct Person {
    pub sheet: Scoresheet,
    pub coach: Coach,
    pub words: Words,
    /// The side at the bottom of the board.
    viewer: Colour,
    prompt: Prompt,
    piece_values: PieceValues,
}

impl Person {
    pub fn new(
        sheet: Scoresheet,
        coach: Coach,
        piece_values: PieceValues,
        words: Words,
    ) -> io::Result<Self> {
        Ok(Self { viewer: sheet.human, sheet, coach, words, prompt: Prompt::new()?, piece_values })
    }

    /// Talks until the player does something that changes or ends the game.
    pub fn take_turn(&mut self, game: &Game) -> io::Result<Answer> {
        self.show(game)?;
        let question = if game.board().in_check() { "play-prompt-in-check" } else { "play-prompt" };
        while let Some(line) = self.ask(question)? {
            let answer = match PlayCommand::split(&line) {
                Some((command, rest)) => self.obey(game, command, rest, &line)?,
                None if line.trim().is_empty() => None,
                None => self.try_move(game, &line)?,
            };
            if let Some(answer) = answer {
                return Ok(answer);
            }
        }
        Ok(Answer::Quit)
    }

    fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        self.prompt.ask(&format!("{} ", self.words.text(question, &[])))
    }

    fn tell(&self, id: &str) -> io::Result<()> {
        say(&self.words.text(id, &[]))
    }

    fn obey(
        &mut self,
        game: &Game,
        command: PlayCommand,
        rest: &str,
        line: &str,
    ) -> io::Result<Option<Answer>> {
        let (board, words) = (game.board(), self.words);
        match (command, rest) {
            (PlayCommand::Quit, "") => return Ok(Some(Answer::Quit)),
            (PlayCommand::Resign, "") => return Ok(Some(Answer::Resign)),
            (PlayCommand::Draw, "") => match self.coach.refusal_of_draw(game) {
                Some(refusal) => say(&refusal)?,
                None => return Ok(Some(Answer::AgreeDraw)),
            },
            (PlayCommand::Undo, "") if game.moves().len() < UNDONE_PLIES => {
                self.tell("play-nothing-to-undo")?;
            }
            (PlayCommand::Undo, "") => return Ok(Some(Answer::TakeBack(UNDONE_PLIES))),
            (PlayCommand::Help, "") => writeln!(io::stdout(), "{}", text!(words, "play-help"))?,
            (PlayCommand::Board, "") => self.show(game)?,
            (PlayCommand::Flip, "") => {
                self.viewer = !self.viewer;
                self.show(game)?;
            }
            (PlayCommand::Fen, "") => {
                writeln!(io::stdout(), "{}", board.fen(CastlingStyle::Standard))?;
            }
            (PlayCommand::History, "") if game.moves().is_empty() => {
                self.tell("play-no-history")?;
            }
            (PlayCommand::History, "") => say(&words.line(game.start(), game.moves()))?,
            (PlayCommand::Coach, "") => self.switch_coach(!self.sheet.is_coached())?,
            (PlayCommand::Coach, _) if PlayCommand::alone(rest) == Some(PlayCommand::On) => {
                self.switch_coach(true)?;
            }
            (PlayCommand::Coach, _) if PlayCommand::alone(rest) == Some(PlayCommand::Off) => {
                self.switch_coach(false)?;
            }
            (PlayCommand::Hint, "") => say(&self.coach.hint(game).unwrap_or_default())?,
            (PlayCommand::Why, "") => say(&self.coach.why(game))?,
            (PlayCommand::Moves, "") => say(&self.list_moves(board, None))?,
            (PlayCommand::Moves, _) => match Square::parse(&rest.to_lowercase()) {
                Some(square) => say(&self.list_moves(board, Some(square)))?,
                None => self.tell("play-name-square")?,
            },
            (PlayCommand::Rules, "") => rules_view::contents(words)?,
            (PlayCommand::Rules, _) => match rules_view::topic_named(rest, words) {
                Ok(topic) => rules_view::teach(topic, self.piece_values, words)?,
                Err(refusal) => say(&format!("{}.", capitalised(&refusal)))?,
            },
            (PlayCommand::Save, _) => self.save(rest)?,
            // Such as `N f3`, which begins with a word for no.
            _ => return self.try_move(game, line),
        }
        Ok(None)
    }

    fn try_move(&mut self, game: &Game, line: &str) -> io::Result<Option<Answer>> {
        let (words, refusal) = match game.read_typed(line, "") {
            Ok(chess_move) => return self.confirm(game, chess_move),
            Err(refusal) => (self.words, refusal),
        };
        let (error, commands) = (words.move_error(&refusal), PlayCommand::suggestions(words));
        say(&match refusal {
            MoveError::Illegal { reason: Illegal::Ambiguous(_), .. } | MoveError::GameTooLong => {
                format!("{error}.")
            }
            MoveError::Illegal { reason, .. } => {
                text!(words, "play-topic", error, topic = words.topic_name(reason.topic()))
            }
            MoveError::Unreadable { .. } => {
                match nearest(line.trim(), commands.iter().map(String::as_str)) {
                    Some(word) => text!(words, "play-did-you-mean", error, word),
                    None => text!(words, "play-or-help", error),
                }
            }
        })?;
        Ok(None)
    }

    fn switch_coach(&mut self, is_on: bool) -> io::Result<()> {
        self.sheet.set_coached(is_on);
        self.sheet.save(self.words);
        self.tell(if is_on { "play-coach-on" } else { "play-coach-off" })
    }

    fn save(&mut self, name: &str) -> io::Result<()> {
        let is_new = !name.is_empty() && self.sheet.path.as_deref() != Some(unquoted(name));
        if is_new && !self.save_as(name)? {
            return Ok(());
        }
        match &self.sheet.path {
            None => self.tell("play-name-file"),
            Some(_) if !self.sheet.save(self.words) => Ok(()),
            Some(path) => say(&text!(self.words, "play-saved", file = path.display().to_string())),
        }
    }

    /// Whether the game is now in that file. If not, the player is told why.
    fn save_as(&mut self, name: &str) -> io::Result<bool> {
        match self.sheet.move_to(unquoted(name), self.words) {
            Ok(()) => Ok(true),
            Err(Failure::BadInput(why) | Failure::Failed(why)) => {
                say(&format!("{}.", capitalised(&why))).map(|()| false)
            }
            Err(_) => Ok(false),
        }
    }

    /// Asks for a file for a finished game, which may have ended before the player thought of one.
    /// Gives whether it was saved.
    pub fn offer_to_save(&mut self) -> io::Result<bool> {
        while let Some(line) = self.ask("play-save-as")? {
            let name = match PlayCommand::split(&line) {
                Some((PlayCommand::No | PlayCommand::Quit, _)) => break,
                Some((_, "")) => {
                    self.tell("play-name-file")?;
                    continue;
                }
                Some((PlayCommand::Save, name)) => name,
                _ if line.trim().is_empty() => break,
                _ => line.trim(),
            };
            if self.save_as(name)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// None if the coach warns of the move and the player takes it back.
    fn confirm(&mut self, game: &Game, chess_move: Move) -> io::Result<Option<Answer>> {
        let Some(verdict) =
            self.sheet.is_coached().then(|| self.coach.warning(game, chess_move)).flatten()
        else {
            return Ok(Some(Answer::Move(chess_move)));
        };
        say(
            &text!(self.words, "play-warning", move = self.words.san(game.board(), chess_move), verdict),
        )?;
        while let Some(line) = self.ask("play-take-back")? {
            match PlayCommand::alone(&line) {
                None if line.trim().is_empty() => return Ok(None),
                Some(PlayCommand::Yes | PlayCommand::Undo) => return Ok(None),
                Some(PlayCommand::No) => return Ok(Some(Answer::Move(chess_move))),
                Some(PlayCommand::Hint) => say(&self.coach.hint(game).unwrap_or_default())?,
                Some(PlayCommand::Quit) => break,
                _ => self.tell("play-yes-or-no")?,
            }
        }
        Ok(Some(Answer::Quit))
    }

    fn list_moves(&self, board: &Board, from: Option<Square>) -> String {
        let legal = board.legal_moves();
        let wanted = legal.iter().filter(|each| from.is_none_or(|from| each.from() == from));
        let mut names: Vec<_> = wanted.map(|&each| self.words.san(board, each)).collect();
        names.sort();
        let Some(square) = from.filter(|_| names.is_empty()) else { return names.join(" ") };
        let is_own = board.piece_at(square).is_some_and(|piece| piece.colour() == self.sheet.human);
        match board.placed(square).filter(|_| is_own) {
            Some(piece) => capitalised(&text!(self.words, "play-piece-stuck", piece)),
            None => text!(self.words, "play-no-piece", square),
        }
    }

    pub fn show(&self, game: &Game) -> io::Result<()> {
        writeln!(io::stdout())?;
        Diagram { game, viewer: self.viewer, targets: &[], words: self.words }.draw()?;
        say(&board_view::material(game, self.piece_values, self.words))
    }
}

/// A file's name, which may be typed in quotes as in a shell.
fn unquoted(name: &str) -> &Path {
    Path::new(name.trim_matches(['"', '\'']))
}
