//! The text of the lines that the engine writes.

use std::fmt::Write;

use crate::{
    chess::{Board, CastlingStyle, Move, Piece, Square},
    engine::{CLEAR_HASH, ENGINE_NAME, Field, OPPONENT, SETTINGS, Settings},
    search::{Bound, Depth, Line, Report},
};

pub const HELP: &str = "\
Rokade is a chess engine that speaks UCI, the protocol of chess GUIs.
To play or analyse by hand, see 'rokade --help'. The commands here are:
uci                                 name the engine and list its options
setoption name NAME value VALUE     set an option
ucinewgame                          forget earlier searches
position startpos [moves e2e4 ...]  set up the starting position
position fen FEN [moves e2e4 ...]   set up any position
go depth N | nodes N | movetime MS  search, and answer with bestmove
go wtime MS btime MS winc MS binc MS [movestogo N] [ponder]
go infinite | mate N                any go may end with: searchmoves e2e4 ...
go perft N                          count the move sequences of N plies
stop, ponderhit                     end a search, or put it on the clock
isready                             answer readyok
d                                   show the board, its FEN and its key
eval                                show the evaluation from White's side
debug on | off                      say how each search is set up
quit                                leave";

pub fn castling_style(settings: &Settings) -> CastlingStyle {
    if settings.chess960 { CastlingStyle::Chess960 } else { CastlingStyle::Standard }
}

/// The answer to `uci`. Each default is the present value, so that a GUI keeps `engine.toml`'s.
pub fn introduction(settings: &Settings) -> Vec<String> {
    let mut lines =
        vec![format!("id name {ENGINE_NAME}"), "id author the Rokade developers".to_owned()];
    for setting in SETTINGS {
        let (kind, range) = match (setting.field)(&mut settings.clone()) {
            Field::Switch(_) => ("check", String::new()),
            Field::Number(_, range) | Field::Centipawns(_, range) => {
                ("spin", format!(" min {} max {}", range.start(), range.end()))
            }
            Field::File(_) | Field::Folders(_) => ("string", String::new()),
        };
        lines.push(format!(
            "option name {} type {kind} default {}{range}",
            setting.option,
            setting.show(settings)
        ));
    }
    lines.push(format!("option name {OPPONENT} type string default <empty>"));
    lines.push(format!("option name {CLEAR_HASH} type button"));
    #[cfg(feature = "tune")]
    lines.extend(super::tuning::options());
    lines.push("uciok".to_owned());
    lines
}

/// An `info` line for each line of a report on `board`.
pub fn info(report: &Report, board: &Board, settings: &Settings) -> Vec<String> {
    let totals = format!(
        "nodes {} nps {} hashfull {} tbhits {} time {}",
        report.nodes,
        report.nodes_per_second(),
        report.hash_permille,
        report.tablebase_hits,
        report.elapsed.as_millis(),
    );
    let describe = |(line, number): (&Line, usize)| {
        let score = score(line, board, settings.show_wdl);
        if line.moves.is_empty() {
            return format!("info depth 0 score {score}");
        }
        let moves: Vec<_> =
            line.moves.iter().map(|each| each.uci(castling_style(settings))).collect();
        format!(
            "info depth {} seldepth {} multipv {number} score {score} {totals} pv {}",
            line.depth,
            line.selective_depth,
            moves.join(" "),
        )
    };
    report.lines.iter().zip(1..).map(describe).collect()
}

fn score(line: &Line, board: &Board, show_wdl: bool) -> String {
    let mut text = match line.score.mate_moves() {
        Some(moves) => format!("mate {moves}"),
        None => format!("cp {}", line.shown_centipawns(board)),
    };
    text.push_str(match line.bound {
        Bound::Lower => " lowerbound",
        Bound::Upper => " upperbound",
        Bound::Exact | Bound::None => "",
    });
    if show_wdl {
        let [won, drawn, lost] = line.chances(board);
        write!(text, " wdl {won} {drawn} {lost}").expect("a string takes any text");
    }
    text
}

pub fn best_move(line: &[Move], settings: &Settings) -> String {
    let style = castling_style(settings);
    match line {
        [] => "bestmove 0000".to_owned(),
        [best] => format!("bestmove {}", best.uci(style)),
        [best, reply, ..] => format!("bestmove {} ponder {}", best.uci(style), reply.uci(style)),
    }
}

pub fn current_move(depth: Depth, chess_move: Move, number: usize, settings: &Settings) -> String {
    let chess_move = chess_move.uci(castling_style(settings));
    format!("info depth {depth} currmove {chess_move} currmovenumber {number}")
}

pub fn perft_branch(chess_move: Move, leaves: u64, settings: &Settings) -> String {
    format!("{}: {leaves}", chess_move.uci(castling_style(settings)))
}

/// The answer to `eval`.
pub fn evaluation(material: i32, positional: i32) -> String {
    format!("material {material}\npositional {positional}\ntotal {}", material + positional)
}

/// The answer to `d`.
pub fn diagram(board: &Board, settings: &Settings) -> Vec<String> {
    let rank_line = |rank: u8| {
        let letters =
            (0..8).map(|file| board.piece_at(Square::new(file, rank)).map_or('.', Piece::letter));
        format!("{} {}", rank + 1, letters.flat_map(|letter| [' ', letter]).collect::<String>())
    };
    let footer = [
        "+  a b c d e f g h".to_owned(),
        format!("Fen: {}", board.fen(castling_style(settings))),
        format!("Key: {:016X}", board.key()),
    ];
    (0..8).rev().map(rank_line).chain(footer).collect()
}
