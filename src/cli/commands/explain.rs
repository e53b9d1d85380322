//! `rokade explain`.

use std::io::{self, Write};

use crate::{
    chess::{CastlingStyle, Illegal, MoveError, start_of_last_move},
    cli::{
        failure::{CliResult, Failure},
        position::PositionArguments,
        wording::{Wording, language_flag},
    },
    words::text,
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
    wording: Wording,
}

pub fn run(arguments: &Arguments) -> CliResult {
    let (mut earlier, mut question) =
        (arguments.position.moves.join(" "), arguments.words.join(" "));
    // `--moves` takes all the words after it, the question among them.
    if arguments.words.is_empty() {
        question = earlier.split_off(start_of_last_move(&earlier));
    }
    let words = arguments.wording.words();
    let mut game = arguments.position.game_with(&earlier, words)?;
    let error = match game.read_typed(&question, &earlier) {
        Ok(chess_move) => {
            let uci = chess_move.uci(CastlingStyle::Standard);
            let verdict =
                text!(words, "explain-legal", move = words.san(game.board(), chess_move), uci);
            game.play(chess_move);
            let ending =
                game.outcome().map(|it| format!(". {}", words.outcome(it))).unwrap_or_default();
            return Ok(writeln!(io::stdout(), "{verdict}{ending}")?);
        }
        Err(error) => error,
    };
    let MoveError::Illegal { reason, .. } = &error else {
        return Err(Failure::BadInput(words.move_error(&error)));
    };
    writeln!(io::stdout(), "{}", words.move_error(&error))?;
    if !matches!(reason, Illegal::Ambiguous(_)) {
        writeln!(
            io::stdout(),
            "{}",
            text!(
                words,
                "explain-topic",
                topic = words.topic_name(reason.topic()) + &language_flag(words)
            )
        )?;
    }
    Err(Failure::Negative)
}
