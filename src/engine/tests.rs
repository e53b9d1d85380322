use std::path::{Path, PathBuf};

use super::{Config, Engine, SETTINGS, SettingId, Settings, settings::option::split_folders};
use crate::{
    chess::{START_FEN, tests::game},
    io::text,
    search::{Limits, Request},
};

const SHIPPED: &str = include_str!("../../engine.toml");

fn parse(text: &str) -> Result<Settings, String> {
    Config::parse(text, Path::new("folder/engine.toml")).map_err(|error| error.to_string())
}

#[test]
fn the_shipped_file_has_every_key_at_its_default() {
    assert_eq!(parse(SHIPPED), Ok(Settings::default()));
    let table: toml::Table = SHIPPED.parse().unwrap();
    for (section, name) in SETTINGS.iter().filter_map(|setting| setting.key?.split_once('.')) {
        assert!(table[section].get(name).is_some(), "{section}.{name}");
    }
}

#[test]
fn the_manual_lists_every_option_and_key() {
    let manual = include_str!("../../docs/settings.md");
    for name in SETTINGS.iter().flat_map(|setting| setting.key.into_iter().chain([setting.option]))
    {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "# Schöne Werte\n\n[piece_values]\nqueen = 10\n\n[engine]\nhash_mb = 32\n";
    let windows = text.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let variants: [Vec<u8>; 7] = [
        windows.clone().into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{windows}").into(),
        utf16(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
        text.replace("10", "10.0").replace("32", "32.0").trim_end().into(),
    ];
    for bytes in variants {
        assert_eq!(
            parse(&text::decode_file(&bytes)),
            Ok(Settings { queen: 1000, hash_mb: 32, ..Settings::default() })
        );
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_what_to_type() {
    for (text, advice) in [
        ("[engine]\nhash = 64", "the nearest is hash_mb under [engine]"),
        ("[engine]\nqueen = 9", "the nearest is queen under [piece_values]"),
        ("[engin]\nthreads = 2", "the nearest is threads under [engine]"),
        ("\nthreads = 2", "the nearest is threads under [engine]"),
        (
            "[engine]\nthreads = 0",
            "engine.threads is '0', but must be a whole number from 1 to 1024",
        ),
        ("[engine]\nthreads = 1.5", "a whole number"),
        ("[engine]\nthreads = '2'", "without quotes"),
        ("[engine]\nthreads = 99999999999999999999999", "a whole number"),
        ("[piece_values]\nbishop = 3,25", "write a decimal point, not a comma: 3.25"),
        ("[piece_values]\nbishop = 325", "a number of pawns from 0 to 50"),
        ("[piece_values]\nbishop = nan", "a number of pawns"),
        ("[evaluation]\npositional = 'no'", "true or false"),
        ("[syzygy]\npath = \"C:\\Users\\me\"", "put the path in single quotes"),
        ("[syzygy]\npath = \"C:\\tables\\new\"", "put the path in single quotes"),
        ("[engine]\nthreads =\u{a0}2", "no-break space"),
        ("syzygy.path = [\n\"C:\\Users\\me\",\n]", "put the path in single quotes"),
        ("[syzygy]\npath = C:\\tables", "must be a path in single quotes"),
        ("[engine]\nhash_mb = 1,024", "in digits alone"),
        ("[engine]\nhash_mb = 1.000", "in digits alone"),
        ("\nengine.hash_mb = 64MB", "in digits alone"),
        ("[evaluation]\npositional = yes # on", "is 'yes', but must be true or false"),
        ("[ 'engine' ] # [book]\n\"hash_mb\" = 64MB", "engine.hash_mb is '64MB'"),
        ("[piece_values]\nknight = .5", "such as 3 or 3.25"),
        ("[book]\npath = 'a.bin'", "and [book] has "),
        ("engine.threads = 1\nengine.threads = 2", "duplicate key"),
        ("\n[\0e\0", "save it as UTF-8"),
        ("[engine]\nthreads", "in 'threads'"),
    ] {
        let message = parse(text).unwrap_err();
        assert!(message.contains("engine.toml, line 2: ") && message.contains(advice), "{message}");
    }
}

#[test]
fn relative_paths_count_from_the_folder_of_the_file() {
    let settings =
        parse("book.file = 'a.bin'\nsyzygy.path = ['one', '', '/two']\npiece_values.rook = 4.75")
            .unwrap();
    assert_eq!(settings.book_file, Some(PathBuf::from("folder/a.bin")));
    assert_eq!(settings.syzygy_path, ["folder/one", "/two"].map(PathBuf::from));
    assert_eq!(settings.rook, 475);
}

#[test]
fn folder_lists_split_at_separators_but_not_at_drive_letters() {
    assert_eq!(split_folders(r"C:\my tables;D:/more; "), [r"C:\my tables", "D:/more"]);
    assert_eq!(split_folders("/three:/four five;six"), ["/three", "/four five", "six"]);
}

#[test]
fn an_accented_path_survives_being_shown_to_a_gui_and_sent_back() {
    let (setting, mut settings) = (SettingId::BookFile.setting(), Settings::default());
    setting.set(&mut settings, "Eröffnung.bin").unwrap();
    let shown = setting.show(&settings);
    setting.set(&mut settings, &shown).unwrap();
    assert!(shown.is_ascii());
    assert_eq!(settings.book_file, Some("Eröffnung.bin".into()));
}

#[test]
fn a_search_that_panics_still_gives_a_legal_move_and_the_cause() {
    let mut engine = Engine::new(&Settings { threads: 2, ..Settings::default() }).unwrap();
    let game = game(START_FEN, "");
    let request = Request::new(&game, Limits { depth: Some(3), ..Limits::default() });
    let report = engine.search(request.clone(), |_| panic!("on purpose"));
    assert!(game.board().legal_moves().contains(&report.best_move().unwrap()));
    assert!(engine.take_notices()[0].ends_with("on purpose"));
    assert!(engine.search(request, drop).best().depth >= 3);
}
