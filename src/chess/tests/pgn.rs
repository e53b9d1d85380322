//! Reading and writing PGN.

use std::time::SystemTime;

use proptest::prelude::*;

use super::{game, games, seeded};
use crate::chess::{
    Colour, START_FEN,
    notation::pgn::{GameResult, Reader, Record},
};
use crate::words::Words;

/// Each game as we write it again, on one line, or else its error.
fn reread(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let on_one_line =
        |record: Record| record.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    Reader::new(bytes.as_ref())
        .map(|game| {
            game.unwrap().map_or_else(|bad| Words::english().bad_game(&bad, None), on_one_line)
        })
        .collect()
}

#[test]
fn comments_glyphs_and_variations_are_kept() {
    let text = "{Before} 1.e4! {[%clk 0:03:00]} e5 ; to the end\n\
        (1...c5 $14 2.Nf3 (2.c3 {Alapin}) -- 3.d4) ({Or} 1...e6) 2.Nf3 +- 1-0 {Resigns}";
    let expected = "{Before} 1. e4 $1 {[%clk 0:03:00]} 1... e5 { to the end} \
        (1... c5 $14 2. Nf3 (2. c3 {Alapin}) 2... -- 3. d4) ({Or} 1... e6) 2. Nf3 $18 1-0 {Resigns}";
    assert_eq!(reread(text), [expected]);
    assert_eq!(reread(expected), [expected]);
    assert_eq!(reread("1. e4 ; a } brace\n e5 *"), ["1. e4 { a ) brace} 1... e5 *"]);
}

#[test]
fn a_tag_does_not_reach_past_the_end_of_a_comment() {
    let text = "1. e4 {See\n\n[Note \"a} e5 {b\"]} *";
    assert_eq!(reread(text), ["1. e4 {See [Note \"a} 1... e5 {b\"]} *"]);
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
fn lines_for_other_programs_are_not_read_but_are_written_again() {
    let rewritten = |text: &str| -> String {
        Reader::new(text.as_bytes()).map(|game| game.unwrap().unwrap().to_string()).collect()
    };
    let text =
        "%a {\r\n[Event \"A\"]\n% b\n\n1. e4\n% 1... c5\ne5 *\n\n%c\n[Event \"B\"]\n\n1. d4 *\n%d";
    let expected = "%a {\n% b\n[Event \"A\"]\n\n1. e4 e5 *\n% 1... c5\n%c\n\n\
        [Event \"B\"]\n\n1. d4 *\n%d\n\n";
    assert_eq!(rewritten(text), expected);
    assert_eq!(rewritten(expected), expected);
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
fn text_between_games_is_a_comment_and_no_game() {
    let text =
        "My games\n[Round \"1\"] 1. e4 1-0 Black resigns\n-----\n1. d4 0-1 (time)\n1. c4 * (1. a3)";
    let expected = [
        ";My games [Round \"1\"] 1. e4 1-0 {Black resigns} {-----}",
        "1. d4 0-1 {(time)}",
        "1. c4 (1. a3) *",
    ];
    assert_eq!(reread(text), expected);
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
        ("1. e4 {good e5 2. Nf3 {also} Nc6 3. Bb5 *", "jump to 3. where 2. is due"),
        ("1. e4 {good e5 2. Nf3 {also} Nc6 *", "'{' is never closed"),
        ("1. e4 e5 2. Sf3 {bra Sc6 3. Lb5 {fint} Sf6 1-0", "'{' is never closed"),
        ("1. e4 e5 2. Nf3 {good Nc6 3. Bb5 +- {fine} a6 1-0", "'{' is never closed"),
        ("1. e4 e5 2. Nf3 {good Nc6 3. Bb5 a6 4. {fine} Nc6 1-0", "'{' is never closed"),
        ("1. e4 e5 2. Pf3 Pc6 3. Lb5 *", "'Pf3' could be a pawn's move"),
        ("1. e4 e5 2. Nf3 Nc6 3. a3 a6 3. a4 a5 *", "move numbers go back to 3"),
        ("1. e4 e5 3. Bc4 *", "jump to 3. where 2. is due"),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 4... O-O *", "jump to 4... where 4. is due"),
        ("1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. d3 5. O-O *", "jump to 5. where 4... is due"),
        ("12. Nf3 *", "jump to 12. where 1. is due"),
        ("1. e4 N f6 *", "'N f6' could be one move"),
        ("1. c4 {likes\nthis {+0.21/18} } e5 *", "closes no comment"),
        ("[Result \"0-0\"] 1. e4 0-0 e5 *", "'0-0' is illegal"),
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
fn a_game_with_no_event_tag_is_not_fused_with_the_one_before() {
    for second in ["[White \"B\"]\n\n1. d4 {x} d5 *", "\n1. d4 {x} d5 *"] {
        let read = reread(format!("1. e4 {{no end e5 *\n{second}"));
        assert!(
            read[0].contains("never closed") && read[1].ends_with("1. d4 {x} 1... d5 *"),
            "{read:?}"
        );
    }
    let fen = "[FEN \"k7/8/8/8/8/8/8/KR6 w - - 0 1\"]";
    assert_eq!(
        reread(format!("{fen}\n\n[White \"B\"]\n\ne4")),
        [&format!("{fen} *"), "[White \"B\"] 1. e4 *"]
    );
    let broken = reread("[White \"A\"]\n\n[Site S]\n[White \"B\"]\n\ne4");
    assert!(broken[0] == "[White \"A\"] *" && broken[1].contains("is not a tag"), "{broken:?}");
    assert!(reread("[Result \"1-0\u{1}\"] e4")[0].ends_with("1. e4 1-0"));
    let repeated = reread("[White \"A\"]\n\n[Site \"S\"]\n[White \"B\"]\n\ne4");
    assert_eq!(repeated, ["[White \"A\"] *", "[Site \"S\"] [White \"B\"] 1. e4 *"]);
    assert_eq!(reread(format!("[Site \"S\"]\n\n{fen}\n\n[White \"B\"]\n\nRb2")).len(), 1);
}

#[test]
fn a_forfeit_is_a_result_and_no_move() {
    let read = |tag, end| {
        let text = format!("[Result \"{tag}\"] 1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 {end}");
        let record = Reader::new(text.as_bytes()).next().unwrap().unwrap().unwrap();
        let last = record.main_line.plies.last().unwrap();
        assert!(last.nags.is_empty() && record.flaws.is_empty(), "{text}");
        (record.main_line.plies.len(), record.result)
    };
    for forfeit in ["0-0", "1/2-0", "0-1/2", "+--", "-/+"] {
        assert_eq!(read(forfeit, forfeit), (6, GameResult::parse(forfeit).unwrap()));
    }
    for (tag, end, plies) in [("0-0", "4. 0-0", 7), ("0-0", "0-0 Nf6 0-0", 8), ("*", "0-0", 7)] {
        assert_eq!(read(tag, end).0, plies);
    }
}

#[test]
fn signs_and_names_of_other_programs_are_read() {
    for (written, read) in [
        (
            "1. d4 d5 2. Bf4 Nf6 3. e3 h5 N 4. Nf3 D",
            "1. d4 d5 2. Bf4 Nf6 3. e3 h5 $146 4. Nf3 $201 *",
        ),
        (
            "1. e4= f6± 2. Qh5++- g6N 3. d4!?+/=",
            "1. e4 $10 f6 $16 2. Qh5+ $18 g6 $146 3. d4 $5 $14 *",
        ),
        ("1. c4 {likes this {+0.21/18} } e5", "1. c4 {likes this (+0.21/18) } 1... e5 *"),
        ("1. Pe4 (0:03) e5~ {:-{} 1 - 0", "1. e4 {0:03} 1... e5 $13 {:-(} 1-0"),
        ("1. e4 0.5-0.5", "1. e4 1/2-1/2"),
        ("1. e4 1/2", "1. e4 1/2-1/2"),
        ("1. e4 1. ... e5 2. d4 2. d5", "1. e4 e5 2. d4 d5 *"),
        ("[Variant \"Regular\"] e4", "[Variant \"Regular\"] 1. e4 *"),
        ("[Variant \"wild/0\"] e4", "[Variant \"wild/0\"] 1. e4 *"),
        (
            "1. e4 (1. d4 (1. Zf3 {x} (1. a3)) d5) e5",
            "1. e4 (1. d4 {(1. Zf3 x ( 1. a3 ))} 1... d5) 1... e5 *",
        ),
    ] {
        assert_eq!(reread(written), [read]);
    }
}

#[test]
fn long_files_are_streamed_whatever_their_lines() {
    let endless = |text: &'static str| Reader::new(Cycle(text.bytes().cycle()));
    let padded = format!("1. e4 {{{}}} *\r", " ".repeat(100_000)).leak();
    assert!(endless(padded).take(200).all(|game| game.unwrap().is_ok()));
    assert!(endless("1. e4 * ").next().unwrap().unwrap_err().to_string().contains("over 16 MB"));
    let one_line = "e4 * ".repeat(3_000_000);
    assert!(Reader::new(one_line.as_bytes()).take(100).all(|game| game.unwrap().is_ok()));
    assert!(reread(format!("e4 {}", "{}".repeat(1_000_000)))[0].contains("limit of 1000000 moves"));
}

struct Cycle<I>(I);

impl<I: Iterator<Item = u8>> std::io::Read for Cycle<I> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(place, byte)| *place = byte).count())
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
    record.end(Some(Colour::Black), "Why".to_owned());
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
    [|]|[Event \"|\"]|[A \"b\"]|[FEN \"k7/8/8/8/8/8/8/K7 b - -\"]|kort|rokade|0-0|[Result \"0-0\"]|+--|N|♘|(Q)|e.p.| | | | ";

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
