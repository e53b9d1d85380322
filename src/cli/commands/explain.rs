//! `rokade explain`.

use std::io::{self, Write};

use crate::{
    chess::{CastlingStyle, MoveError, start_of_last_move},
    cli::{
        failure::{CliResult, Failure},
        page::Notation,
        position::PositionArguments,
    },
};

/// Say whether a move is legal, and if not, why not
///
/// Exits with 0 for a legal move, 1 for an illegal or ambiguous one, and 2 if the move or the
/// position cannot be read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  rokade explain --moves e4 e5 Nf3 Nc6 O-O", mut_arg("from", |from| from.visible_alias("pgn")))]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// The move in question [default: the last of --moves]
    #[arg(value_name = "MOVE", required_unless_present = "moves")]
    words: Vec<String>,
    #[command(flatten)]
    notation: Notation,
}

pub fn run(arguments: &Arguments) -> CliResult {
    let (mut earlier, mut question) =
        (arguments.position.moves.join(" "), arguments.words.join(" "));
    // `--moves` takes all the words after it, the question among them.
    if arguments.words.is_empty() {
        question = earlier.split_off(start_of_last_move(&earlier));
    }
    let mut game = arguments.position.game_with(&earlier)?;
    match game.read_typed(&question, &earlier) {
        Ok(chess_move) => {
            let (san, uci) = (
                arguments.notation.san(game.board(), chess_move),
                chess_move.uci(CastlingStyle::Standard),
            );
            game.play(chess_move);
            let ending = game.outcome().map(|outcome| format!(". {outcome}")).unwrap_or_default();
            Ok(writeln!(io::stdout(), "{san} ({uci}) is legal{ending}")?)
        }
        Err(illegal @ MoveError::Illegal { .. }) => {
            writeln!(io::stdout(), "{illegal}")?;
            Err(Failure::Negative)
        }
        Err(unreadable) => Err(Failure::bad_input(unreadable)),
    }
}
