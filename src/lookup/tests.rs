use fastrand::Rng;

use super::{Book, book::polyglot_key};
use crate::chess::{START_FEN, notation::epd::Epd, tests::game};

const START_KEY: u64 = 0x463b_9618_1691_fc9c;

/// The nine test positions of the Polyglot format's description.
#[test]
fn polyglot_keys_match_the_specification() {
    for (moves, key) in [
        ("", START_KEY),
        ("e2e4", 0x823c_9b50_fd11_4196),
        ("e2e4 d7d5", 0x0756_b944_61c5_0fb0),
        ("e2e4 d7d5 e4e5", 0x662f_afb9_65db_29d4),
        ("e2e4 d7d5 e4e5 f7f5", 0x22a4_8b5a_8e47_ff78),
        ("e2e4 d7d5 e4e5 f7f5 e1e2", 0x652a_607c_a3f2_42c1),
        ("e2e4 d7d5 e4e5 f7f5 e1e2 e8f7", 0x00fd_d303_c946_bdd9),
        ("a2a4 b7b5 h2h4 b5b4 c2c4", 0x3c81_23ea_7b06_7637),
        ("a2a4 b7b5 h2h4 b5b4 c2c4 b4c3 a1a3", 0x5c3f_9b82_9b27_9560),
    ] {
        assert_eq!(polyglot_key(&game(START_FEN, moves)), Some(key), "{moves}");
    }
}

/// In octal, a move reads as from rank, from file, to rank, to file.
fn entries(entries: &[(u64, u16, u16)]) -> Vec<u8> {
    let bytes = |&(key, bits, weight): &(u64, u16, u16)| {
        (u128::from(key) << 64 | u128::from(bits) << 48 | u128::from(weight) << 32).to_be_bytes()
    };
    entries.iter().flat_map(bytes).collect()
}

#[test]
fn book_moves_follow_their_weights_and_are_legal() {
    let (e4, d4, a3, illegal) = (0o1434, 0o1333, 0o1020, 0o1444);
    let weighted = [(e4, 3), (illegal, 1000), (d4, 1), (a3, 0)]
        .map(|(bits, weight)| (START_KEY, bits, weight));
    let book = Book::from_bytes(entries(&weighted)).unwrap();
    let (start, mut random) = (game(START_FEN, ""), Rng::with_seed(1));
    let chosen: Vec<_> =
        (0..1000).map(|_| format!("{:?}", book.choose(&start, &mut random).unwrap())).collect();
    let count = |text| chosen.iter().filter(|&each| each == text).count();
    assert_eq!(count("e2e4") + count("d2d4"), 1000);
    assert!((700..800).contains(&count("e2e4")));
    assert_eq!(book.choose(&game(START_FEN, "a2a3"), &mut random), None);
}

#[test]
fn a_book_can_castle_and_promote() {
    let position = game("k7/7P/8/8/8/8/8/4K2R w K -", "");
    for (bits, text) in [(0o0407, "e1h1"), (0o16777, "h7h8n")] {
        let book =
            Book::from_bytes(entries(&[(polyglot_key(&position).unwrap(), bits, 1)])).unwrap();
        assert_eq!(book.choose(&position, &mut Rng::with_seed(1)), position.read_uci(text).ok());
    }
}

#[test]
fn a_damaged_book_is_refused() {
    let refusal = |bytes| Book::from_bytes(bytes).err().unwrap().to_string();
    assert!(refusal(vec![0; 17]).contains("cut off"));
    assert!(refusal(entries(&[(2, 0, 0), (1, 0, 0)])).contains("out of order"));
}

/// The key is python-chess's. The pawn on e4 is pinned, and cannot take on f3.
#[test]
fn the_key_counts_en_passant_for_a_pinned_pawn_after_a_fen_and_after_a_move() {
    const KEY: u64 = 0xe801_afbf_2efe_fc15;
    let before = "r1b1kb1r/ppp3pp/2N2n2/1B4q1/4p3/8/PPPPQPPP/R1B1K2R w KQkq - 0 1";
    assert_eq!(polyglot_key(&game(before, "f2f4")), Some(KEY));
    let key_with = |skipped: &str| {
        let fen = format!("r1b1kb1r/ppp3pp/2N2n2/1B4q1/4pP2/8/PPPPQ1PP/R1B1K2R b KQkq {skipped}");
        polyglot_key(&Epd::split(&fen).game().unwrap().0).unwrap()
    };
    assert_eq!(key_with("f3"), KEY);
    assert_ne!(key_with("-"), KEY);
    assert_eq!(key_with("a3"), key_with("-"));
}

#[test]
fn a_book_move_that_gives_away_a_draw_is_left_out() {
    let plays = |fen: &str, moves: &str, bits| {
        let position = game(fen, moves);
        let book = Book::from_bytes(entries(&[(polyglot_key(&position).unwrap(), bits, 1)]));
        book.unwrap().choose(&position, &mut Rng::with_seed(1)).is_some()
    };
    let (f3h4, h4f3) = (0o2537, 0o3725);
    let queen_up = "e2e4 e7e5 g1f3 d8h4 f3h4 g8f6 h4f3 f6g8";
    assert!(plays(START_FEN, queen_up, f3h4));
    assert!(!plays(START_FEN, &format!("{queen_up} f3h4 g8f6 h4f3 f6g8"), f3h4));
    // Here the third occurrence comes with the reply.
    let shuffle = "f3h4 g8f6 h4f3 f6g8 f3h4 g8f6";
    assert!(!plays(START_FEN, &format!("{queen_up} {shuffle}"), h4f3));
    assert!(plays("4k3/8/8/8/8/5N2/8/Q3K3 w - - 97 90", "", f3h4));
    assert!(!plays("4k3/8/8/8/8/5N2/8/Q3K3 w - - 98 90", "", f3h4));
}
