//! Moves as people and programs spell them.

use super::game;
use crate::chess::{MoveError, START_FEN, notation::Letters};

const BUSY: &str = "r3k3/1P6/8/3pP3/8/2n5/1P1B4/R3K1NR w KQ d6 0 1";
/// The pawn on d4 and the queen, in Norwegian `D`, can both take on e5.
const TWO_TAKERS: &str = "rnbqkbnr/1ppp1ppp/8/p3p2Q/3PP3/8/PPP2PPP/RNB1KBNR w KQkq - 0 4";

fn read(fen: &str, text: &str) -> Result<String, String> {
    game(fen, "")
        .read_typed(text, "")
        .map(|found| format!("{found:?}"))
        .map_err(|error| error.to_string())
}

#[test]
fn moves_are_taken_as_people_type_them() {
    for (fen, spellings, expected) in [
        (START_FEN, "e2e4|e2-e4|e2 e4|pawn e2 to e4|E2E4|e4|E4|1.e4|1. e4|Pe4| e4! |e4?!", "e2e4"),
        (START_FEN, "Nf3|nf3|knight to f3|NF3|Ng1f3|Ng1-f3|Ngf3|g1f3|1... Nf3+", "g1f3"),
        (START_FEN, "b4|B4|b2b4|B2B4", "b2b4"),
        (BUSY, "exd6|exd6 e.p.|exd6e.p.|ed6|e5xd6|e5:d6 ep+", "e5d6"),
        (BUSY, "b8=Q|b8Q|b8q|b7b8q|b8(Q)|B8=Q+|b8=Q#", "b7b8q"),
        (BUSY, "bxa8=N|ba8n|b7xa8=n", "b7a8n"),
        (BUSY, "b8=B|b8b", "b7b8b"),
        (BUSY, "Bxc3|Bc3|Bd2c3|d2c3", "d2c3"),
        (BUSY, "bxc3", "b2c3"),
        (START_FEN, "Sf3|sf3|Sg1-f3|♘f3|♞f3|♘\u{fe0e}f3|springer til f3", "g1f3"),
        (START_FEN, "d4|D4|D2d4|♙d4", "d2d4"),
        (BUSY, "Lxc3|lc3|♗xc3|løper slår c3", "d2c3"),
        (BUSY, "Td1|♖d1", "a1d1"),
        (BUSY, "b8D|b8=D|b8=♕", "b7b8q"),
        (TWO_TAKERS, "Dxe5|De5|♕xe5", "h5e5"),
        (TWO_TAKERS, "dxe5|de5", "d4e5"),
        (BUSY, "be3|Be3|BE3", "d2e3"),
        (
            "4k3/8/8/8/8/8/8/R3K2R w KQ -",
            "O-O|0-0|OO|O–O|o-o|e1g1|e1h1|5. 0-0+|kort rokade",
            "e1h1",
        ),
        ("4k3/8/8/8/8/8/8/R3K2R w KQ -", "O-O-O|0-0-0|e1c1|lang rokade|Lang  Rokade!", "e1a1"),
    ] {
        for text in spellings.split('|') {
            assert_eq!(read(fen, text).as_deref(), Ok(expected), "{text}");
        }
    }
}

#[test]
fn notation_that_fits_no_move_or_several_is_explained() {
    for (fen, text, reason) in [
        (
            BUSY,
            "bc3",
            "is ambiguous: it could mean the pawn on b2 (type b2c3) or the bishop on d2 (type d2c3)",
        ),
        (
            "4k3/8/8/8/8/8/8/1N2KN2 w - -",
            "Nd2",
            "the knight on b1 (type b1d2) or the knight on f1 (type f1d2)",
        ),
        (TWO_TAKERS, "DXE5", "the pawn on d4 (type d4e5) or the queen on h5 (type h5e5)"),
        ("4k3/8/8/4p3/3P4/8/8/3QK3 w - -", "Dxe5", "the queen on d1 cannot reach e5"),
        ("k7/8/8/4p2Q/8/8/8/4K3 w - -", "dxe5", "White has no pawn on the d file"),
        (BUSY, "Qd1", "White has no queen"),
        (BUSY, "Nbc3", "White has no knight on the b file"),
        (BUSY, "h4", "White has no pawn on the h file"),
        (BUSY, "b8", "must become a queen, rook, bishop or knight"),
        (START_FEN, "Ne5", "no knight of White's can reach e5"),
        (START_FEN, "Nxf3", "there is nothing to take on f3"),
        (START_FEN, "Bc4", "the bishop on f1 cannot reach c4: the pawn on e2 is in the way"),
        (START_FEN, "e7e5", "the pawn on e7 is Black's, and it is White's turn"),
        ("4k3/8/8/8/8/8/8/4K2R w K -", "Kg1", "to castle, type O-O"),
        ("4k3/8/8/8/8/8/8/4KB1R w K -", "Kg1", "to castle, type O-O"),
        ("4k3/8/8/8/8/8/8/R3K3 w - -", "Ka1", "cannot reach a1: a king steps one square"),
        ("4k3/8/8/8/8/8/8/R3K3 w - -", "Kg1", "cannot reach g1: a king steps one square"),
        ("4k3/8/8/8/8/8/8/5RK1 w - -", "Kf1", "cannot take the rook on f1"),
        ("k7/2Q5/8/8/8/8/8/7K b - -", "Kb8", "the game is over. Draw by stalemate"),
        (START_FEN, "Ng1", "the knight on g1 has to go to another square"),
    ] {
        let message = read(fen, text).unwrap_err();
        assert!(message.contains(reason), "{text}: {message}");
    }
}

#[test]
fn no_other_piece_moves_in_place_of_one_that_stands_placed_but_may_not() {
    let pinned_on_rank = "4k3/8/8/8/8/2n5/rP5K/4B3 w - -";
    let pinned_on_file = "k2r4/8/8/4p2Q/3P4/8/8/3K4 w - -";
    let pinned_bishop = "4k3/8/8/8/8/2n5/1P6/r3B2K w - -";
    let promotion = "2r1k3/1P6/8/8/8/7B/8/7K w - -";
    for (fen, spellings, reason) in [
        (pinned_on_rank, "bxc3|bxc3+|bc3|BXC3|b2c3", "the pawn on b2 is pinned"),
        (pinned_on_file, "dxe5|de5|DXE5|DE5", "the pawn on d4 is pinned"),
        (pinned_bishop, "Bxc3|Lxc3|bc3|BXC3", "the bishop on e1 is pinned"),
        ("4k3/8/8/4p3/3P4/8/r3Q2K/8 w - -", "Dxe5|DXE5", "the queen on e2 is pinned"),
        (promotion, "bxc8|bc8", "must become a queen"),
    ] {
        for text in spellings.split('|') {
            let message = read(fen, text).unwrap_err();
            assert!(message.contains(reason), "{text}: {message}");
        }
    }
    for (fen, text, expected) in [
        (pinned_on_rank, "Bxc3", "e1c3"),
        (pinned_on_file, "Dxe5", "h5e5"),
        (pinned_bishop, "bxc3", "b2c3"),
        ("4k3/8/8/8/8/2n5/7K/4B3 w - -", "bxc3", "e1c3"),
        ("4k3/8/8/8/8/8/rP5K/4B3 w - -", "bc3", "e1c3"),
    ] {
        assert_eq!(read(fen, text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn text_that_is_no_move_is_unreadable_and_not_illegal() {
    let game = game(START_FEN, "");
    for text in
        ["", "hello", "e9", "e2e4e5", "e4 e5 Nf3", "Zf3", "é4", "e4é", "1.", "0000", "O-O-O-O"]
    {
        assert!(matches!(game.read_typed(text, ""), Err(MoveError::Unreadable { .. })), "{text}");
        assert!(matches!(game.read_uci(text), Err(MoveError::Unreadable { .. })), "{text}");
    }
}

#[test]
fn a_list_that_minds_case_means_the_pawn_by_a_small_b() {
    let mut careful = game(BUSY, "");
    careful.play_typed("1. bc3 Kd7").unwrap();
    assert_eq!(format!("{:?}", careful.moves()), "[b2c3, e8d7]");
    let error = game(BUSY, "").play_typed("bc3 kd7").unwrap_err();
    assert!(error.to_string().starts_with("move 1 of the list: 'bc3' is ambiguous"));
}

#[test]
fn pasted_movetext_gives_its_main_line() {
    for list in [
        "1. e4 {best by test} e5 (1... c5 2. Nc3 (2. c3)) 2. Nf3 $1 1-0",
        "1 e4!? ; the king's pawn\n1...e5 2 Sf3 +- ½–½",
    ] {
        let mut pasted = game(START_FEN, "");
        pasted.play_typed(list).unwrap();
        assert_eq!(format!("{:?}", pasted.moves()), "[e2e4, e7e5, g1f3]", "{list}");
    }
    for list in ["e4 {no end e5", "e4 (d4 d5", "e4 ) e5", "1. e4 e5 1. d4", "[FEN \"8/8\"] e4"] {
        assert!(game(START_FEN, "").play_typed(list).is_err(), "{list}");
    }
    game(BUSY, "").play_typed("Sf3 Kd7 kort rokade").unwrap();
}

#[test]
fn strict_san_takes_english_letters_and_one_meaning_only() {
    let board = *game(BUSY, "").board();
    let read = |text| board.read_san(text).map(|found| format!("{found:?}"));
    assert_eq!(read("bxc3").as_deref(), Some("b2c3"));
    assert_eq!(read("Bxc3").as_deref(), Some("d2c3"));
    for text in ["Sf3", "c3", "Nxf3", "b8", "O-O", "O-O-O", "Kc1", "Ka1"] {
        assert_eq!(read(text), None, "{text}");
    }
}

#[test]
fn moves_are_printed_in_the_chosen_letters() {
    assert_eq!(Letters::Norwegian.spell("1.Bb5 bxa8=Q+ O-O Nbd7"), "1.Lb5 bxa8=D+ O-O Sbd7");
    assert_eq!(Letters::Figurine.spell("Rxb8#"), "♖xb8#");
}
