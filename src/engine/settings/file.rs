//! `engine.toml`: finding it and reading it.

use std::{
    env, io,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use serde::{
    Deserialize,
    de::{DeserializeOwned, IntoDeserializer},
};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    Field, Setting, Settings,
    advice::{unknown_key, wrong_syntax, wrong_value},
    option::split_folders,
};
use crate::io::files;

const FILE_NAME: &str = "engine.toml";
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{}: {cause}", path.display())]
    Unreadable { path: PathBuf, cause: io::Error },
    #[error("{}, line {line}: {advice}", path.display())]
    Invalid { path: PathBuf, line: usize, advice: String },
}

/// `syzygy.path` takes both forms.
#[derive(Deserialize)]
#[serde(untagged)]
enum FolderList {
    Joined(String),
    Array(Vec<String>),
}

/// A settings file's text and place.
pub struct Config<'a> {
    text: &'a str,
    path: &'a Path,
}

impl<'a> Config<'a> {
    /// The file in the working directory, or else the one beside the executable. Nobody has asked
    /// for it, so a pipe of that name is not waited for.
    pub fn find() -> Option<PathBuf> {
        let beside = env::current_exe().ok().map(|executable| executable.with_file_name(FILE_NAME));
        std::iter::once(PathBuf::from(FILE_NAME))
            .chain(beside)
            .find(|path| path.exists() && !files::is_stream(path))
    }

    pub fn load(path: &Path) -> Result<Settings, ConfigError> {
        let text = files::read_text(path, MAX_FILE_BYTES);
        let text =
            text.map_err(|cause| ConfigError::Unreadable { path: path.to_owned(), cause })?;
        Config::parse(&text, path)
    }

    /// The defaults with the text's settings on top. Relative paths count from `path`'s folder.
    pub fn parse(text: &'a str, path: &'a Path) -> Result<Settings, ConfigError> {
        let config = Self { text, path };
        let document = DeTable::parse(text).map_err(|error| config.syntax_error(&error))?;
        let mut settings = Settings::default();
        for (section, content) in document.get_ref() {
            let Some(table) = content.get_ref().as_table() else {
                return Err(config.error_at(section.span().start, unknown_key(section.get_ref())));
            };
            for (name, value) in table {
                let key = format!("{}.{}", section.get_ref(), name.get_ref());
                let setting = Setting::with_key(&key)
                    .ok_or_else(|| config.error_at(name.span().start, unknown_key(&key)))?;
                config.assign((setting.field)(&mut settings), value).ok_or_else(|| {
                    config.error_at(value.span().start, wrong_value(setting, &text[value.span()]))
                })?;
            }
        }
        Ok(settings)
    }

    /// None if the field does not take the value.
    fn assign(&self, field: Field, value: &Spanned<DeValue>) -> Option<()> {
        match field {
            Field::Switch(switch) => *switch = read(value)?,
            Field::Number(number, range) => {
                // To much of the world, 1.000 is a thousand.
                let is_ambiguous = self.text[value.span()].ends_with(".000");
                let whole =
                    read(value).filter(|number: &f64| number.fract() == 0.0 && !is_ambiguous);
                *number = within(whole?, &range)?;
            }
            Field::Centipawns(centipawns, range) => {
                *centipawns = within((read::<f64>(value)? * 100.0).round(), &range)?;
            }
            Field::File(path) => {
                let name = read(value).filter(|name: &String| is_path(name))?;
                *path = (!name.is_empty()).then(|| self.resolve(&name));
            }
            Field::Folders(paths) => {
                let list = read(value)?;
                let folders = match &list {
                    FolderList::Joined(text) if is_path(text) => split_folders(text),
                    FolderList::Array(names) if names.iter().all(|name| is_path(name)) => {
                        names.iter().map(String::as_str).collect()
                    }
                    _ => return None,
                };
                let named = folders.into_iter().filter(|folder| !folder.trim().is_empty());
                *paths = named.map(|folder| self.resolve(folder)).collect();
            }
        }
        Some(())
    }

    fn resolve(&self, path: &str) -> PathBuf {
        let folder =
            if files::is_stream(self.path) { Path::new(".") } else { files::folder_of(self.path) };
        folder.join(path)
    }

    /// The number and text of the line that holds a byte.
    fn line_at(&self, offset: usize) -> (usize, &str) {
        let index = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        (index + 1, self.text.lines().nth(index).unwrap_or_default())
    }

    fn error_at(&self, offset: usize, advice: String) -> ConfigError {
        ConfigError::Invalid { path: self.path.to_owned(), line: self.line_at(offset).0, advice }
    }

    fn syntax_error(&self, error: &toml::de::Error) -> ConfigError {
        let offset = error.span().unwrap_or_default().start;
        let (setting, line) = (self.setting_assigned_at(offset), self.line_at(offset).1);
        self.error_at(offset, wrong_syntax(setting, line, error.message()))
    }

    /// The setting in whose value a byte lies. The parser says so, if the value is one that it takes.
    fn setting_assigned_at(&self, offset: usize) -> Option<&'static Setting> {
        let before = self.text.get(..offset)?;
        let value_start =
            before.rfind(['=', '\n']).filter(|&at| before[at..].starts_with('='))? + 1;
        let mended = format!("{}0", &before[..value_start]);
        let document = DeTable::parse(&mended).ok()?;
        document.get_ref().iter().find_map(|(section, content)| {
            let mut entries = content.get_ref().as_table()?.iter();
            let (name, _) = entries.find(|(_, value)| value.span().start == value_start)?;
            Setting::with_key(&format!("{}.{}", section.get_ref(), name.get_ref()))
        })
    }
}

/// Each value is deserialised by itself, so that a wrong one gets advice for its own setting.
fn read<T: DeserializeOwned>(value: &Spanned<DeValue>) -> Option<T> {
    T::deserialize(value.clone().into_deserializer()).ok()
}

fn within(number: f64, range: &RangeInclusive<u32>) -> Option<u32> {
    (f64::from(*range.start())..=f64::from(*range.end())).contains(&number).then_some(number as u32)
}

/// `"C:\tables\new"` is valid TOML, with a tab and a line break in it.
fn is_path(text: &str) -> bool {
    !text.contains(char::is_control)
}
