//! Settings as UCI options: finding one by the name that a user gave, and its value as text.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use super::declarations::{Field, SETTINGS, Setting, Settings};
use crate::io::text::{self, Quoted};

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

pub const CLEAR_HASH: &str = "Clear Hash";
pub const OPPONENT: &str = "UCI_Opponent";

#[derive(Debug, thiserror::Error)]
pub enum SettingError {
    #[error("there is no option {name}{hint}")]
    UnknownOption { name: Quoted, hint: String },
    #[error("{option} must be true or false, not {value}")]
    NotASwitch { option: &'static str, value: Quoted },
    #[error("{option} must be {}, not {value}", whole_number_in(.range))]
    OutOfRange { option: &'static str, range: RangeInclusive<u32>, value: Quoted },
}

/// What an option's name stands for.
pub enum UciOption {
    Setting(&'static Setting),
    ClearHash,
    /// Clients say whom we play, and nothing depends on it.
    Opponent,
}

impl UciOption {
    /// Finds an option by its name, in any case.
    pub fn named(name: &str) -> Result<Self, SettingError> {
        let all = || {
            let settings = SETTINGS.iter().map(|setting| (setting.option, Self::Setting(setting)));
            settings.chain([(CLEAR_HASH, Self::ClearHash), (OPPONENT, Self::Opponent)])
        };
        let found = all().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, option)| option).ok_or_else(|| {
            let hint = text::suggestion(name, all().map(|(known, _)| known));
            SettingError::UnknownOption { name: name.into(), hint }
        })
    }
}

impl Setting {
    pub(in crate::engine) fn with_key(key: &str) -> Option<&'static Self> {
        SETTINGS.iter().find(|setting| setting.key == Some(key))
    }

    /// The value as a UCI option shows it.
    pub fn show(&self, settings: &Settings) -> String {
        let shown = match (self.field)(&mut settings.clone()) {
            Field::Switch(value) => value.to_string(),
            Field::Number(value, _) | Field::Centipawns(value, _) => value.to_string(),
            Field::File(path) => path.iter().map(|path| path.display().to_string()).collect(),
            Field::Folders(paths) => {
                paths.iter().map(|path| path.display().to_string()).collect::<Vec<_>>().join(";")
            }
        };
        if shown.is_empty() { EMPTY.to_owned() } else { text::to_plain_ascii(&shown) }
    }

    /// Sets the value from a UCI option's text, or leaves it and says what was expected.
    pub fn set(&self, settings: &mut Settings, text: &str) -> Result<(), SettingError> {
        // A GUI sends back the default that it was shown, in which accents are escaped.
        if text == self.show(settings) {
            return Ok(());
        }
        let option = self.option;
        let unquoted =
            text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
        let content = if unquoted.eq_ignore_ascii_case(EMPTY) { "" } else { unquoted };
        match (self.field)(settings) {
            Field::Switch(value) => {
                *value = text
                    .to_ascii_lowercase()
                    .parse()
                    .map_err(|_| SettingError::NotASwitch { option, value: text.into() })?;
            }
            Field::Number(value, range) | Field::Centipawns(value, range) => {
                let number = text.parse().ok().filter(|number| range.contains(number));
                *value = number.ok_or_else(|| SettingError::OutOfRange {
                    option,
                    range,
                    value: text.into(),
                })?;
            }
            Field::File(path) => *path = (!content.is_empty()).then(|| path_on_disk(content)),
            Field::Folders(paths) => {
                *paths = split_folders(content).into_iter().map(path_on_disk).collect();
            }
        }
        Ok(())
    }
}

pub(in crate::engine) fn whole_number_in(range: &RangeInclusive<u32>) -> String {
    format!("a whole number from {} to {}", range.start(), range.end())
}

/// Splits at `;`, and at any `:` that is not a drive letter's.
pub(in crate::engine) fn split_folders(list: &str) -> Vec<&str> {
    let mut folders = Vec::new();
    let mut start = 0;
    for (index, separator) in list.match_indices([';', ':']) {
        let before = list[start..index].trim().trim_start_matches(r"\\?\");
        let is_drive = separator == ":"
            && matches!(before.as_bytes(), [letter] if letter.is_ascii_alphabetic())
            && (cfg!(windows)
                || list[index + 1..].starts_with(['\\', '/']) && !Path::new(before).is_dir());
        if !is_drive {
            folders.push(&list[start..index]);
            start = index + 1;
        }
    }
    folders.push(&list[start..]);
    folders.into_iter().map(str::trim).filter(|folder| !folder.is_empty()).collect()
}

/// The path with this name. On Unix a name is bytes, which may be Latin-1 on disk as well.
fn path_on_disk(name: &str) -> PathBuf {
    #[cfg(unix)]
    if !Path::new(name).exists() {
        use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
        let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(name);
        let latin = Path::new(OsStr::from_bytes(&bytes));
        if latin.exists() {
            return latin.to_owned();
        }
    }
    name.into()
}
