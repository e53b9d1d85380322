use fastrand::Rng;

use super::{Book, book::polyglot_key};
use crate::chess::{START_FEN, tests::game};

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
