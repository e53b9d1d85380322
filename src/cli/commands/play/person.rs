//! Talking with the player on their turn.

use std::io::{self, Write};

use super::{coach::Coach, prompt::Prompt};
use crate::{
    arena::Answer,
    chess::{Board, CastlingStyle, Colour, Game, Move, MoveError, Square},
    cli::{
        board_view,
        page::{Notation, say},
    },
    eval::PieceValues,
    io::text,
};

/// The player's move and Rokade's reply.
const UNDONE_PLIES: usize = 2;
const COMMANDS: [&str; 10] =
    ["moves", "hint", "undo", "board", "history", "fen", "coach", "resign", "quit", "help"];
const HELP: &str = "\
Type a move, such as e4, Nf3, Sf3, e2e4 or O-O. To promote, add the piece: e8=Q.
  moves      list your legal moves; 'moves g1' lists those of one piece
  hint       suggest a move
  undo       take back your last move
  board      show the board again
  history    list the moves so far
  fen        give the position as FEN
  coach      switch warnings of blunders on or off
  resign     give up
  quit       leave the game unfinished";

pub struct Person {
    side: Colour,
    pub coach: Coach,
    prompt: Prompt,
    piece_values: PieceValues,
    notation: Notation,
}

impl Person {
    pub fn new(
        side: Colour,
        coach: Coach,
        piece_values: PieceValues,
        notation: Notation,
    ) -> io::Result<Self> {
        Ok(Self { side, coach, prompt: Prompt::new()?, piece_values, notation })
    }

    /// Talks until the player does something that changes or ends the game.
    pub fn take_turn(&mut self, game: &Game) -> io::Result<Answer> {
        self.show(game)?;
        let check = if game.board().in_check() { " (you are in check)" } else { "" };
        while let Some(line) = self.prompt.ask(&format!("Your move{check}: "))? {
            if let Some(answer) = self.obey(game, &line)? {
                return Ok(answer);
            }
        }
        Ok(Answer::Quit)
    }

    fn obey(&mut self, game: &Game, line: &str) -> io::Result<Option<Answer>> {
        let (board, lower) = (game.board(), line.to_lowercase());
        match lower.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["quit" | "exit"] => return Ok(Some(Answer::Quit)),
            ["resign"] => return Ok(Some(Answer::Resign)),
            ["undo"] if game.moves().len() < UNDONE_PLIES => say("You have no move to take back.")?,
            ["undo"] => return Ok(Some(Answer::TakeBack(UNDONE_PLIES))),
            ["help" | "?"] => writeln!(io::stdout(), "{HELP}")?,
            ["board"] => self.show(game)?,
            ["fen"] => writeln!(io::stdout(), "{}", board.fen(CastlingStyle::Standard))?,
            ["history" | "list"] if game.moves().is_empty() => say("No move has been played.")?,
            ["history" | "list"] => say(&self.notation.line(game.start(), game.moves()))?,
            ["coach"] => self.switch_coach(!self.coach.warns)?,
            ["coach", state @ ("on" | "off")] => self.switch_coach(state == "on")?,
            ["hint"] => {
                if let Some(hint) = self.coach.hint(game) {
                    say(&format!("Try {}.", self.describe(board, hint)))?;
                }
            }
            ["moves"] => say(&self.list_moves(board, None))?,
            ["moves", square] => match Square::parse(square) {
                Some(square) => say(&self.list_moves(board, Some(square)))?,
                None => say("Name a square, as in 'moves g1'.")?,
            },
            _ => match game.read_typed(line, "") {
                Ok(chess_move) => return self.confirm(game, chess_move),
                Err(error @ MoveError::Unreadable { .. }) => {
                    let hint = text::suggestion(&lower, COMMANDS);
                    say(&format!(
                        "{error}{}",
                        if hint.is_empty() { ", or type 'help'." } else { &hint }
                    ))?;
                }
                Err(error) => say(&format!("{error}."))?,
            },
        }
        Ok(None)
    }

    fn switch_coach(&mut self, warns: bool) -> io::Result<()> {
        self.coach.warns = warns;
        say(if warns {
            "The coach is on, and will warn you of blunders."
        } else {
            "The coach is off."
        })
    }

    /// None if the coach warns of the move and the player takes it back.
    fn confirm(&mut self, game: &Game, chess_move: Move) -> io::Result<Option<Answer>> {
        let Some(warning) = self.coach.warning(game, chess_move) else {
            return Ok(Some(Answer::Move(chess_move)));
        };
        say(&format!("Coach: {}? {warning}", self.notation.san(game.board(), chess_move)))?;
        while let Some(line) = self.prompt.ask("Take it back? [Y/n] ")? {
            match line.trim().to_lowercase().as_str() {
                "" | "y" | "yes" | "j" | "ja" | "undo" => return Ok(None),
                "n" | "no" | "nei" => return Ok(Some(Answer::Move(chess_move))),
                "quit" | "exit" => break,
                _ => say("Answer yes or no.")?,
            }
        }
        Ok(Some(Answer::Quit))
    }

    /// A move in notation, and in words for whoever is still learning that.
    pub fn describe(&self, board: &Board, chess_move: Move) -> String {
        let (role, from, to) =
            (board.mover(chess_move).role(), chess_move.from(), chess_move.landing());
        let words = match board.victim(chess_move) {
            _ if chess_move.is_castling() => "castles".to_owned(),
            _ if chess_move.is_en_passant() => format!("pawn {from} takes en passant on {to}"),
            Some(victim) => format!("{role} {from} takes the {victim} on {to}"),
            None => format!("{role} {from} to {to}"),
        };
        let promotion = chess_move.promotion().map(|role| format!(", becoming a {role}"));
        format!(
            "{} ({words}{})",
            self.notation.san(board, chess_move),
            promotion.unwrap_or_default()
        )
    }

    fn list_moves(&self, board: &Board, from: Option<Square>) -> String {
        let legal = board.legal_moves();
        let wanted = legal.iter().filter(|each| from.is_none_or(|from| each.from() == from));
        let mut names: Vec<_> = wanted.map(|&each| self.notation.san(board, each)).collect();
        names.sort();
        match from.filter(|_| names.is_empty()).map(|square| (square, board.piece_at(square))) {
            None => names.join(" "),
            Some((square, Some(piece))) if piece.colour() == self.side => {
                format!("The {} on {square} has no legal move.", piece.role())
            }
            Some((square, _)) => format!("You have no piece on {square}."),
        }
    }

    pub fn show(&self, game: &Game) -> io::Result<()> {
        let mut output = anstream::stdout();
        writeln!(output)?;
        board_view::draw(&mut output, game, self.side, board_view::is_colourful())?;
        say(&board_view::material(game, self.piece_values))
    }
}
