//! Which games of the files are reviewed.

use std::{
    collections::{BTreeMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    ops::{
        ControlFlow::{self, Continue},
        RangeInclusive,
    },
    path::{Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use crate::{
    chess::{Colour, Move, notation::pgn::Record},
    cli::{
        failure::{CliResult, Failure},
        pgn_file,
    },
    io::{files, text::Quoted},
    review::GameName,
    words::{Words, text},
};

const SHOWN_NAMES: usize = 20;
/// With the players, the date and the moves, these tell a game from one that went the same way.
const TELLING_TAGS: [&str; 3] = ["Round", "UTCTime", "EndTime"];

#[derive(clap::Args)]
pub struct Selection {
    /// The PGN files, or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Review only this game of each file, counting from 1, or a range such as 3-7 or 3-
    #[arg(long, value_name = "N", value_parser = range)]
    game: Option<RangeInclusive<usize>>,
    /// Review only this player's games, and sum them up
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

pub struct Selected {
    pub name: GameName,
    pub record: Record,
    /// That of the `--player`.
    pub side: Option<Colour>,
}

pub enum Entry {
    Game(Box<Selected>),
    /// One of the player's games once more.
    Copy,
    /// A game that is not asked for.
    Passed,
    /// What is wrong with a game, or with the rest of a file.
    Bad(String),
    Unreadable(String),
}

/// What the games so far have shown.
#[derive(Default)]
struct Seen {
    fingerprints: HashSet<u64>,
    /// The games of each of the other players.
    names: BTreeMap<String, usize>,
}

impl Selection {
    pub fn check(&self, words: Words) -> CliResult {
        self.files.iter().try_for_each(|path| pgn_file::check_readable(path, words))
    }

    /// None if a file can be read only once.
    pub fn count_positions(&self, words: Words) -> Option<u64> {
        if self.files.iter().any(|path| pgn_file::is_dash(path) || files::is_stream(path)) {
            return None;
        }
        let mut count = 0;
        let counted = self.for_each(words, |entry| {
            if let Entry::Game(game) = entry {
                count += game.record.main_line.plies.len() as u64 + 1;
            }
            Ok(Continue(()))
        });
        counted.ok().map(|()| count)
    }

    /// Fails at the end if the flags have asked for games that are not there.
    pub fn for_each(
        &self,
        words: Words,
        mut visit: impl FnMut(Entry) -> CliResult<ControlFlow<()>>,
    ) -> CliResult {
        let wanted = self.game.clone().unwrap_or(1..=usize::MAX);
        let (mut seen, mut longest) = (Seen::default(), (0, &self.files[0]));
        for path in &self.files {
            let file = (self.files.len() > 1).then(|| pgn_file::name(path));
            let mut games = pgn_file::open(path, words)?.peekable();
            if games.peek().is_none()
                && visit(unreadable(path, &text!(words, "file-no-game"), words))?.is_break()
            {
                return Ok(());
            }
            for (number, game) in (1..=*wanted.end()).zip(games) {
                longest = longest.max((number - usize::from(game.is_err()), path));
                let entry = match game {
                    Err(error) => unreadable(path, &words.file_error(&error), words),
                    Ok(_) if !wanted.contains(&number) => Entry::Passed,
                    Ok(Err(bad)) => Entry::Bad(words.bad_game(&bad, file.clone())),
                    Ok(Ok(record)) => {
                        self.judge(record, GameName { file: file.clone(), number }, &mut seen)
                    }
                };
                if visit(entry)?.is_break() {
                    return Ok(());
                }
            }
        }
        match &self.player {
            _ if (1..*wanted.start()).contains(&longest.0) => {
                Err(pgn_file::no_such_game(longest.1, longest.0, words))
            }
            Some(name) if seen.fingerprints.is_empty() && !seen.names.is_empty() => {
                Err(no_such_player(name, seen.names, words))
            }
            _ => Ok(()),
        }
    }

    fn judge(&self, record: Record, name: GameName, seen: &mut Seen) -> Entry {
        let Some(player) = self.player.as_deref().map(folded) else {
            return Entry::Game(Box::new(Selected { name, record, side: None }));
        };
        match Colour::ALL.into_iter().find(|&side| folded(record.player(side)) == player) {
            Some(_) if !seen.fingerprints.insert(fingerprint(&record)) => Entry::Copy,
            side @ Some(_) => Entry::Game(Box::new(Selected { name, record, side })),
            None => {
                for side in Colour::ALL {
                    *seen.names.entry(record.player(side).to_owned()).or_default() += 1;
                }
                Entry::Passed
            }
        }
    }
}

/// A name without regard to case or to its spaces.
fn folded(name: &str) -> String {
    name.to_lowercase().nfc().filter(|letter| !letter.is_whitespace()).collect()
}

/// The same for two copies of a game, whatever comments they have.
fn fingerprint(record: &Record) -> u64 {
    let mut hasher = DefaultHasher::new();
    let known = |name| record.known_tag(name);
    (Colour::ALL.map(|side| folded(record.player(side))), record.date(), TELLING_TAGS.map(known))
        .hash(&mut hasher);
    let link = ["Site", "Link"].into_iter().filter_map(known).find(|it| it.starts_with("http"));
    (record.start.key(), link).hash(&mut hasher);
    record.main_line.plies.iter().for_each(|ply| ply.chess_move.map(Move::bits).hash(&mut hasher));
    hasher.finish()
}

fn unreadable(path: &Path, cause: &str, words: Words) -> Entry {
    Entry::Unreadable(text!(words, "file-unreadable", file = pgn_file::name(path), cause))
}

/// Names those with the most games first.
fn no_such_player(name: &str, names: BTreeMap<String, usize>, words: Words) -> Failure {
    let mut all: Vec<_> = names.into_iter().collect();
    all.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    let shown =
        all.iter().take(SHOWN_NAMES).map(|(name, _)| Quoted::from(name.as_str()).to_string());
    let mut names = shown.collect::<Vec<_>>().join(", ");
    if all.len() > SHOWN_NAMES {
        names = text!(words, "review-more-names", names, count = all.len() - SHOWN_NAMES);
    }
    Failure::BadInput(text!(words, "review-no-such-player", name = Quoted::from(name), names))
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) =
        text.split_once("..").or(text.split_once(['-', '–'])).unwrap_or((text, text));
    let last = if last.is_empty() { Ok(usize::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("expected a number from 1, or a range such as 3-7"),
    }
}
