//! Reading and writing PGN.

use std::time::SystemTime;

use proptest::prelude::*;

use super::{game, games, seeded};
use crate::chess::{
    Colour, START_FEN,
    notation::pgn::{Reader, Record, Termination},
};

/// Each game as we write it again, on one line, or else its error.
fn reread(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let on_one_line =
        |record: Record| record.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    Reader::new(bytes.as_ref())
        .map(|game| game.unwrap().map_or_else(|bad| bad.to_string(), on_one_line))
        .collect()
}

#[test]
fn comments_glyphs_and_variations_are_kept() {
    let text = "{Before} 1.e4! {[%clk 0:03:00]} e5 ; to the end\n\
        (1...c5 $14 2.Nf3 (2.c3 {Alapin}) -- 3.d4) ({Or} 1...e6) 2.Nf3 +- 1-0 {Resigns}";
    let expected = "{Before} 1. e4 $1 {[%clk 0:03:00]} 1... e5 { to the end} \
        (1... c5 $14 2. Nf3 (2. c3 {Alapin}) 2... -- 3. d4) ({Or} 1... e6) 2. Nf3 $18 {Resigns} 1-0";
    assert_eq!(reread(text), [expected]);
    assert_eq!(reread(expected), [expected]);
    assert_eq!(reread("1. e4 ; a } brace\n e5 *"), ["1. e4 ; a } brace 1... e5 *"]);
}

#[test]
fn a_game_is_read_however_it_was_saved() {
    let clean = "[Event \"Blåbær\"]\n[Result \"1/2-1/2\"]\n\n1. e4 e5\n2. Nf3 1/2-1/2\n";
    let utf16 = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes);
    let latin1 = clean.chars().map(|letter| letter as u8);
    let mut forms: Vec<Vec<u8>> = vec![utf16.collect(), latin1.collect()];
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n\n"),
        ("\n", " "),
        ("[Event", "\u{feff}[Event"),
        ("\n2.", "\n% for another program\n2."),
        ("e4 e5\n2. Nf3", "e2e4 e7-e5 2 g1f3"),
        ("Nf3", "Sf3"),
        ("Nf3 1/2-1/2", "♘f3 ½–½\u{1a}"),
        ("Nf3 1/2-1/2", "Nf3"),
    ] {
        forms.push(clean.replace(from, to).into());
    }
    let expected = reread(clean);
    assert_eq!(expected, [r#"[Event "Blåbær"] [Result "1/2-1/2"] 1. e4 e5 2. Nf3 1/2-1/2"#]);
    for form in forms {
        assert_eq!(reread(&form), expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn tag_values_keep_their_quotes_and_backslashes() {
    for (written, value) in [
        (r#"a \"b\"] \\\\ c\\"#, r#"a "b"] \\ c\"#),
        (r#"Jon "Doc" Lie"#, r#"Jon "Doc" Lie"#),
        (r"C:\games\", r"C:\games\"),
    ] {
        let first = |text: &str| Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap();
        let record = first(&format!("[Site \"{written}\"]\n*"));
        assert_eq!(record.tag("Site"), Some(value));
        assert_eq!(first(&record.to_string()).tags, record.tags);
    }
}

#[test]
fn games_part_at_a_result_or_at_new_tags() {
    assert_eq!(reread("e4 1-0 d4 *"), ["1. e4 1-0", "1. d4 *"]);
    assert_eq!(reread("e4\n[Round \"2\"] d4"), ["1. e4 *", "[Round \"2\"] 1. d4 *"]);
    assert_eq!(reread("[Event \"A\"]\n[Event \"B\"]"), ["[Event \"A\"] *", "[Event \"B\"] *"]);
    assert!(reread(" \n; only a remark\n").is_empty());
}

#[test]
fn a_move_number_that_restarts_begins_a_new_game() {
    for first in ["1. e4 e5 2. Nf3 Nc6", "1 e4 e5 2 Nf3 Nc6", "e4 e5 Nf3 Nc6"] {
        for second in ["1. d4 d5 *", "1 d4 d5"] {
            let read = reread(format!("{first}\n\n{second}\n"));
            assert_eq!(read, ["1. e4 e5 2. Nf3 Nc6 *", "1. d4 d5 *"], "{first}, {second}");
        }
    }
    assert_eq!(reread("1. e4 e5 1. d4"), ["1. e4 e5 *", "1. d4 *"]);
    assert_eq!(reread("1. e4 1... e5 (1... c5 2. c3) (1... e6) 2. d4").len(), 1);
    let counted_anew = reread("[FEN \"k7/8/8/8/8/8/8/KR6 w - - 0 60\"] 1. Rb2 Ka7 2. Rb1");
    assert!(counted_anew[0].ends_with("60. Rb2 Ka7 61. Rb1 *"), "{counted_anew:?}");
}

#[test]
fn a_bad_game_is_named_with_its_fault_and_the_next_is_still_read() {
    let nested = format!("e4 {}", "(d4 ".repeat(1000));
    for (bad, fault) in [
        ("1. e4 e5 2. Bb5 d6 3. a3 *", "Black's move 2: 'd6' is illegal: the pawn on d7 is pinned"),
        ("1. e4 (1. Zf3) *", "White's move 1 in a variation: 'Zf3' is not a move"),
        ("[Variant \"Crazyhouse\"] 1. e4 *", "it is a game of 'Crazyhouse'"),
        ("[FEN \"8/8 w - -\"] *", "its FEN tag cannot be used"),
        ("[White Carlsen]\n1. e4 *", "'[White Carlsen]' is not a tag"),
        ("1. e4 {no end e5 *", "'{' is never closed"),
        ("1. e4 (1. d4 *", "'(' is never closed"),
        ("1. e4 ) e5 *", "has no '(' before it"),
        ("1. e4 e5 2. Nf3 Nc6 3. a3 a6 2. d4 *", "move numbers go back to 2"),
        ("(1. e4) *", "no move before it"),
        ("1. e4 f6 2. Qh5+ -- *", "null move cannot answer a check"),
        (&nested, "nested more than"),
    ] {
        let read = reread(format!("1. c4 *\n[Event \"B\"]\n{bad}\n[Event \"C\"]\n1. d4 *"));
        assert!(read[1].starts_with("game 2, line ") && read[1].contains(fault), "{read:?}");
        assert_eq!(read[2..], ["[Event \"C\"] 1. d4 *"]);
    }
}

#[test]
fn a_file_that_is_no_text_ends_the_reading() {
    let mut reader = Reader::new(&b"PK\x03\x04\0\0\n1. e4 *"[..]);
    assert!(reader.next().unwrap().unwrap_err().to_string().contains("not PGN text"));
    assert!(reader.next().is_none());
}

#[test]
fn our_own_games_are_in_export_format() {
    let mut record = Record::new(&game(START_FEN, "e2e4 e7e5"), ["A", "B"], SystemTime::now());
    record.end(&Termination { winner: Some(Colour::Black), reason: "Why".to_owned() });
    let text = record.to_string();
    assert!(text.ends_with("[Result \"0-1\"]\n\n1. e4 e5 {Why} 0-1\n\n"), "{text}");
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_written_game_reads_back(game in games()) {
        let text = Record::new(&game, ["A", "B"], SystemTime::now()).to_string();
        prop_assert!(text.lines().all(|line| line.len() < 80 || line.starts_with('[')));
        let read = Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap();
        let replayed = read.game_after(usize::MAX);
        prop_assert_eq!(replayed.moves(), game.moves());
    }
}

/// Pieces of PGN, sound and broken, that are jumbled into files.
const SCRAPS: &str = "e4|e5|Nf3|Sc6|d4|d5|--|1.|2...|{a}|{|}|;|(|)|!|?|$3|$|+-|*|1-0|½|%|\n|\r|\\|\"|\
    [|]|[Event \"|\"]|[A \"b\"]|[FEN \"k7/8/8/8/8/8/8/K7 b - -\"]|kort|rokade|♘|(Q)|e.p.| | | | ";

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn whatever_is_read_from_a_jumble_survives_being_written(
        scraps in prop::collection::vec(prop::sample::select(SCRAPS.split('|').collect::<Vec<_>>()), 0..12)
    ) {
        for record in Reader::new(scraps.concat().as_bytes()).flatten().flatten() {
            let text = record.to_string();
            let again = Reader::new(text.as_bytes()).flatten().map(|game| game.map(|read| read.to_string()));
            prop_assert_eq!(again.collect::<Vec<_>>(), [Ok(text)]);
        }
    }
}
