use std::collections::{BTreeMap, BTreeSet};

use super::{Language, Words, language::FILES, text};
use crate::chess::{Board, Colour, Game, Placed, Role, Square, Topic};

/// Each message and attribute of a language's file, with the arguments that it uses.
fn messages(source: &str) -> BTreeMap<String, BTreeSet<&str>> {
    let (mut found, mut message, mut id) = (BTreeMap::<_, BTreeSet<_>>::new(), "", String::new());
    for line in source.lines().filter(|line| !line.starts_with('#')) {
        match line.split_once(" =").map(|(name, _)| name) {
            Some(name) if !name.starts_with(' ') => (message, id) = (name, name.to_owned()),
            Some(name) if name.starts_with("    .") => id = format!("{message}{}", name.trim()),
            _ if id.is_empty() => continue,
            _ => {}
        }
        let arguments = line.split(['$', '<']).skip(1).filter_map(|it| it.split([' ', '>']).next());
        found.entry(id.clone()).or_default().extend(arguments);
    }
    found
}

fn english_messages() -> BTreeMap<String, BTreeSet<&'static str>> {
    messages(FILES.get_file("en.ftl").unwrap().contents_utf8().unwrap())
}

#[test]
fn every_language_has_every_sentence_with_the_same_arguments() {
    let english = english_messages();
    assert!(english.len() > 400 && Language::all().len() >= 2);
    for file in FILES.files() {
        let other = messages(file.contents_utf8().unwrap());
        let ids: BTreeSet<_> = english.keys().chain(other.keys()).collect();
        let differing: Vec<_> =
            ids.into_iter().filter(|id| english.get(*id) != other.get(*id)).collect();
        assert!(differing.is_empty(), "{}: {differing:?}", file.path().display());
    }
}

#[test]
fn the_code_asks_for_every_sentence_and_for_no_other() {
    let english = english_messages();
    let names: BTreeSet<_> = english.keys().filter_map(|id| id.split('.').next()).collect();
    let groups: BTreeSet<_> =
        names.iter().filter_map(|name| Some(name.split_once('-')?.0)).collect();
    let mut asked: BTreeSet<_> =
        Role::ALL.iter().flat_map(|it| [it.to_string(), format!("rules-{it}")]).collect();
    for folder in ["src/words", "src/cli"] {
        let files = walkdir::WalkDir::new(format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
        for file in
            files.into_iter().flatten().filter(|it| it.path().extension() == Some("rs".as_ref()))
        {
            let source = std::fs::read_to_string(file.path()).unwrap();
            asked
                .extend(source.split('"').filter_map(|it| it.split('.').next()).map(str::to_owned));
        }
    }
    let is_id = |word: &&String| {
        word.split_once('-').is_some_and(|(group, _)| groups.contains(group))
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
            && !word.ends_with('-')
    };
    let missing: Vec<_> =
        asked.iter().filter(is_id).filter(|id| !names.contains(id.as_str())).collect();
    let unused: Vec<_> = names.iter().filter(|name| !asked.contains(**name)).collect();
    assert!(missing.is_empty() && unused.is_empty(), "missing {missing:?}, unused {unused:?}");
}

#[test]
fn a_locale_finds_its_language() {
    for (locale, code) in [
        ("nb_NO.UTF-8", Some("nb")),
        ("no", Some("nb")),
        ("en-GB", Some("en")),
        ("de", None),
        ("C", None),
    ] {
        assert_eq!(Language::named(locale).map(|language| language.code), code);
    }
}

#[test]
fn norwegian_has_its_genders_letters_and_decimal_comma() {
    let words = Words::new(Language::named("nb").unwrap(), None);
    let on_f6 = |role, form| words.piece_on(Placed(role, Square::new(5, 5)), form);
    assert_eq!(
        [on_f6(Role::Rook, "the"), on_f6(Role::Knight, "the")],
        ["tårnet på f6", "springeren på f6"]
    );
    assert_eq!(on_f6(Role::Rook, "free"), "et udekket tårn på f6");
    let white = |role| {
        text!(words, "page-piece", side = Colour::White, role, piece = words.role_name(role))
    };
    assert_eq!([white(Role::Rook), white(Role::Queen)], ["hvitt tårn", "hvit dronning"]);
    let game = Game::new(&Board::start());
    assert_eq!(
        words.described(game.board(), game.read_uci("g1f3").unwrap()),
        "Sf3 (springer g1 til f3)"
    );
    assert_eq!(words.pawns(-125), "-1,25");
}

#[test]
fn every_topic_is_found_by_its_name_in_each_language() {
    for (language, topic) in
        Language::all().iter().flat_map(|it| Topic::ALL.map(|topic| (it, topic)))
    {
        assert_eq!(Words::topic_named(&Words::new(language, None).topic_name(topic)), Some(topic));
    }
}
