//! `engine.toml`: finding it and reading it.

use std::{
    env, fmt,
    ops::{Range, RangeInclusive},
    path::{Path, PathBuf},
};

use toml::de::{DeTable, DeValue};

use super::{
    Field, Setting, Settings,
    advice::{unknown_key, wrong_syntax, wrong_value},
    option::split_folders,
};
use crate::io::files;

const FILE_NAME: &str = "engine.toml";
const MAX_FILE_BYTES: u64 = 1 << 20;

#[derive(Debug)]
pub struct ConfigError {
    path: PathBuf,
    line: Option<usize>,
    cause: String,
}

impl fmt::Display for ConfigError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        write!(formatter, "{}{line}: {}", self.path.display(), self.cause)
    }
}

/// What is wrong, and where in the text.
type Fault = (Range<usize>, String);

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
        let text = text.map_err(|error| ConfigError {
            path: path.to_owned(),
            line: None,
            cause: error.to_string(),
        })?;
        Config::parse(&text, path)
    }

    /// The defaults with the text's settings on top. Relative paths count from `path`'s folder.
    pub fn parse(text: &'a str, path: &'a Path) -> Result<Settings, ConfigError> {
        let config = Self { text, path };
        config.settings().map_err(|(span, cause)| ConfigError {
            path: path.to_owned(),
            line: Some(config.line_at(span.start).0),
            cause,
        })
    }

    fn settings(&self) -> Result<Settings, Fault> {
        let document = DeTable::parse(self.text).map_err(|error| self.syntax_fault(&error))?;
        let mut settings = Settings::default();
        for (section, content) in document.get_ref() {
            let Some(table) = content.get_ref().as_table() else {
                return Err((section.span(), unknown_key(section.get_ref())));
            };
            for (name, value) in table {
                let key = format!("{}.{}", section.get_ref(), name.get_ref());
                let setting =
                    Setting::with_key(&key).ok_or_else(|| (name.span(), unknown_key(&key)))?;
                self.assign((setting.field)(&mut settings), value.get_ref()).ok_or_else(|| {
                    (value.span(), wrong_value(setting, &self.text[value.span()]))
                })?;
            }
        }
        Ok(settings)
    }

    /// None if the field does not take the value.
    fn assign(&self, field: Field, value: &DeValue) -> Option<()> {
        match field {
            Field::Switch(switch) => *switch = value.as_bool()?,
            Field::Number(number, range) => *number = within(whole_number(value)?, &range)?,
            Field::Centipawns(centipawns, range) => {
                *centipawns = within((number_in(value)? * 100.0).round(), &range)?;
            }
            Field::File(path) => {
                *path = Some(path_text(value)?)
                    .filter(|text| !text.is_empty())
                    .map(|text| self.resolve(text));
            }
            Field::Folders(paths) => {
                let folders = match value.as_array() {
                    Some(list) => {
                        list.iter().map(|each| path_text(each.get_ref())).collect::<Option<_>>()?
                    }
                    None => split_folders(path_text(value)?),
                };
                *paths = folders
                    .into_iter()
                    .filter(|folder| !folder.trim().is_empty())
                    .map(|folder| self.resolve(folder))
                    .collect();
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

    fn syntax_fault(&self, error: &toml::de::Error) -> Fault {
        let span = error.span().unwrap_or_default();
        let (setting, line) = (self.setting_assigned_at(span.start), self.line_at(span.start).1);
        (span, wrong_syntax(setting, line, error.message()))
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

fn number_in(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(integer) => {
            Some(i64::from_str_radix(integer.as_str(), integer.radix()).ok()? as f64)
        }
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

fn whole_number(value: &DeValue) -> Option<f64> {
    // To much of the world, 1.000 is a thousand.
    let is_ambiguous = value.as_float().is_some_and(|float| float.as_str().ends_with(".000"));
    number_in(value).filter(|number| number.fract() == 0.0 && !is_ambiguous)
}

fn within(number: f64, range: &RangeInclusive<u32>) -> Option<u32> {
    (f64::from(*range.start())..=f64::from(*range.end())).contains(&number).then_some(number as u32)
}

fn path_text<'a>(value: &'a DeValue) -> Option<&'a str> {
    // "C:\tables\new" is valid TOML, with a tab and a line break in it.
    value.as_str().filter(|text| !text.contains(char::is_control))
}
