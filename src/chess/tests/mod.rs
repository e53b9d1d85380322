//! Tests of the rules, and helpers that other layers' tests share.

mod notation;
mod pgn;
mod positions;
mod properties;
mod rules;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::{Board, CastlingStyle, Game};

/// Seeded, so that a failure comes back on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(0x88), failure_persistence: None, ..Config::default() }
}

pub fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(&Board::from_fen(fen).unwrap());
    game.play_uci(moves).unwrap();
    game
}

/// The same position with the colours swapped and the board upside down.
pub fn mirrored(board: &Board) -> Board {
    let fen = board.fen(CastlingStyle::Chess960);
    let fields: Vec<_> = fen.split(' ').collect();
    let swap_case = |text: &str| -> String {
        let swap = |letter: char| {
            if letter.is_ascii_uppercase() {
                letter.to_ascii_lowercase()
            } else {
                letter.to_ascii_uppercase()
            }
        };
        text.chars().map(swap).collect()
    };
    let ranks: Vec<_> = fields[0].rsplit('/').map(swap_case).collect();
    let turn = if fields[1] == "w" { "b" } else { "w" };
    let (castling, en_passant) = (swap_case(fields[2]), mirrored_ranks(fields[3]));
    Board::from_fen(
        &[&ranks.join("/"), turn, &castling, &en_passant, fields[4], fields[5]].join(" "),
    )
    .unwrap()
}

fn mirrored_ranks(text: &str) -> String {
    let flip = |byte: u8| if (b'1'..=b'8').contains(&byte) { b'1' + b'8' - byte } else { byte };
    text.bytes().map(flip).map(char::from).collect()
}

/// Starts that soon lead to castling, en passant, promotions and pins.
const LIVELY_FENS: [&str; 4] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "qr2k1r1/1p1p1p1p/8/P1P1P1P1/p1p1p1p1/8/1P1P1P1P/QR2K1R1 w GBgb - 0 1",
];

/// Random games, from Chess960 arrays and from lively positions.
pub fn games() -> impl Strategy<Value = Game> {
    let start = prop_oneof![
        prop::array::uniform2(0..Board::CHESS960_ARRAYS).prop_map(Board::chess960),
        prop::sample::select(&LIVELY_FENS[..]).prop_map(|fen| Board::from_fen(fen).unwrap()),
    ];
    (start, prop::collection::vec(any::<prop::sample::Index>(), 0..100)).prop_map(
        |(start, picks)| {
            let mut game = Game::new(&start);
            for pick in picks {
                let moves = game.board().legal_moves();
                if !moves.is_empty() {
                    game.play(*pick.get(&moves));
                }
            }
            game
        },
    )
}
