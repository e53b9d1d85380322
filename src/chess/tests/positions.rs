//! FEN, validation, exchanges and well-known perft counts.

use std::collections::HashSet;

use shakmaty::{CastlingMode, Chess, fen::Fen};

use super::game;
use crate::chess::{
    Board, CastlingStyle, START_FEN, Setup,
    notation::epd::{self, Epd},
    perft,
};

#[test]
fn well_known_perft_counts() {
    for (fen, depth, leaves) in [
        (START_FEN, 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
        ("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -", 1, 218),
    ] {
        assert_eq!(perft(&Board::from_fen(fen).unwrap(), depth), leaves, "{fen}");
    }
}

#[test]
fn the_perft_suite_has_our_counts_and_those_of_shakmaty() {
    let suite = include_str!("../../../tests/perft.epd");
    let lines: Vec<_> = suite.lines().filter(|line| !line.starts_with('#')).collect();
    assert!(lines.len() > 100);
    for line in lines {
        let (board, dropped_rights) = Epd::split(line).board().unwrap();
        assert!(dropped_rights.is_empty(), "{line}");
        let fen: Fen = line.split(" ;").next().unwrap().parse().unwrap();
        let oracle: Chess = fen.into_position(CastlingMode::Chess960).unwrap();
        for (depth, leaves) in epd::perft_counts(line).unwrap() {
            let counts = [perft(&board, depth), shakmaty::perft(&oracle, depth.into())];
            assert_eq!(counts, [leaves; 2], "depth {depth} of {line}");
        }
    }
}

#[test]
fn a_bad_fen_is_refused_by_its_cause() {
    for (fen, cause) in [
        ("", "4 to 6 fields"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 1 extra", "not 7"),
        ("k7/8/8/8/8/8/K7 w - -", "8 ranks separated by '/', not 7"),
        ("k7/8/8/8/8/8/8/K8 w - -", "rank 1 of the FEN has 9 squares"),
        ("k7/8/8/8/8/8/8/K6é w - -", "'é' in the FEN is neither"),
        ("k7/8/8/8/8/8/8/K7 white - -", "side to move is 'white'"),
        ("k7/8/8/8/8/8/8/K7 w KX -", "castling field is 'KX'"),
        ("k7/8/8/8/8/8/8/K7 w - e9", "en passant field is 'e9'"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "half-move clock is '-1'"),
        ("k7/8/8/8/8/8/8/K7 w - - 0 99999999999", "move number is '99999999999'"),
        ("k7/8/8/8/8/8/8/8 w - -", "White has no king"),
        ("kk6/8/8/8/8/8/8/K7 w - -", "Black has more than one king"),
        ("k7/8/8/8/8/1NNNNNNN/NNNNNNNN/KN6 w - -", "White has 17 pieces"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "a pawn stands on h8"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "Black is in check but it is not Black's turn"),
    ] {
        let message = Board::from_fen(fen).unwrap_err().to_string();
        assert!(message.contains(cause), "{fen}: {message}");
    }
}

#[test]
fn rights_that_the_pieces_rule_out_are_dropped_and_named() {
    let setup = Setup::from_fen("4k3/8/8/8/8/8/4P3/4K2R w KQkq d6 0 1").unwrap();
    let board = setup.validate().unwrap();
    assert_eq!(board.fen(CastlingStyle::Standard), "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1");
    assert_eq!(setup.dropped_rights(&board).len(), 4);
}

#[test]
fn the_largest_counters_do_not_wrap() {
    let game = game("k7/8/8/8/8/8/8/KR6 b - - 4294967295 4294967295", "a8a7");
    assert_eq!((game.board().halfmove_clock(), game.board().move_number()), (u32::MAX, u32::MAX));
}

#[test]
fn x_fen_and_shredder_fen_name_the_same_rooks() {
    let board = Board::from_fen("rk2r2r/4p3/8/8/8/8/1P6/1R2K1R1 w KQeq - 0 1").unwrap();
    assert_eq!(board.fen(CastlingStyle::Chess960), "rk2r2r/4p3/8/8/8/8/1P6/1R2K1R1 w GBea - 0 1");
    assert_eq!(board.fen(CastlingStyle::Standard), "rk2r2r/4p3/8/8/8/8/1P6/1R2K1R1 w KQeq - 0 1");
    assert_eq!(
        Board::from_fen("rk2r2r/4p3/8/8/8/8/1P6/1R2K1R1 w BGae -").unwrap().key(),
        board.key()
    );
}

#[test]
fn there_are_960_different_arrays_each_with_all_castling_rights() {
    let boards = (0..Board::CHESS960_ARRAYS).map(|number| Board::chess960([number, 0]));
    let keys: HashSet<_> = boards
        .filter(|board| board.castling_rooks().count() == 4)
        .map(|board| board.key())
        .collect();
    assert_eq!(keys.len(), 960);
}

#[test]
fn exchanges_have_their_exact_values() {
    for (fen, text, value) in [
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - -", "e4d5", 100),
        ("4k3/8/2p5/3p4/8/8/8/3QK3 w - -", "d1d5", -800),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
        ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - -", "d2d5", -400),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "d2d5", 100),
        ("8/8/4k3/3p4/8/8/3R4/4K3 w - -", "d2d5", -400),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b7b8q", -100),
        ("4k3/8/4p3/8/8/2N5/8/4K3 w - -", "c3d5", -300),
        // Pinned pieces: a pawn, a knight, the mover's own, and one that takes the pinner.
        ("4k3/8/4p3/3p4/8/2N5/8/4RK2 w - -", "c3d5", 100),
        ("4k3/4n3/8/3p4/8/8/8/3QRK2 w - -", "d1d5", 100),
        ("3rk3/8/8/b2p4/8/2N5/8/3RK3 w - -", "d1d5", -400),
        ("4k3/4r3/8/8/8/8/8/4RK2 w - -", "e1e4", -500),
    ] {
        let game = game(fen, "");
        let reaches = |threshold| game.board().see(game.read_uci(text).unwrap(), threshold);
        assert!(reaches(value) && !reaches(value + 1), "{fen} {text}");
    }
}
