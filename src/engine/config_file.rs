//! `engine.toml`: finding it, reading it, and saying what to type where it is wrong.

use std::{
    env, fmt,
    ops::{Range, RangeInclusive},
    path::{Path, PathBuf},
};

use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{
    Field, SETTINGS, Settings,
    setting::{split_folders, whole_number_in},
};
use crate::{
    files,
    text::{self, Quoted},
};

const FILE_NAME: &str = "engine.toml";
const MAX_FILE_BYTES: u64 = 1 << 20;
const BACKSLASH_ADVICE: &str = r"in double quotes a backslash starts an escape, so put the path in single quotes, as in 'C:\tables'";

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
    /// The file in the working directory, or else the one beside the executable.
    pub fn find() -> Option<PathBuf> {
        let beside = env::current_exe().ok().map(|executable| executable.with_file_name(FILE_NAME));
        std::iter::once(PathBuf::from(FILE_NAME)).chain(beside).find(|path| path.exists())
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
                let setting = SETTINGS.iter().find(|setting| setting.key == Some(&key));
                let setting = setting.ok_or_else(|| (name.span(), unknown_key(&key)))?;
                self.assign((setting.field)(&mut settings), value).map_err(|expected| {
                    let written = Quoted::from(&self.text[value.span()]);
                    (value.span(), format!("{key} is {written}, but must be {expected}"))
                })?;
            }
        }
        Ok(settings)
    }

    /// On failure, says what was expected.
    fn assign(&self, field: Field, value: &Spanned<DeValue>) -> Result<(), String> {
        let value = value.get_ref();
        match field {
            Field::Switch(switch) => {
                *switch = value.as_bool().ok_or("true or false, without quotes")?;
            }
            Field::Number(number, range) => {
                let whole = number_in(value).filter(|number| number.fract() == 0.0);
                *number = within(whole, &range)
                    .ok_or_else(|| whole_number_in(&range) + ", without quotes")?;
            }
            Field::Centipawns(centipawns, range) => {
                let (least, most) = (range.start() / 100, range.end() / 100);
                *centipawns = within(number_in(value).map(|pawns| (pawns * 100.0).round()), &range)
                    .ok_or_else(|| {
                        format!("a number of pawns from {least} to {most}, such as 3 or 3.25")
                    })?;
            }
            Field::Text(text) => path_text(value)?.clone_into(text),
            Field::File(path) => {
                *path = Some(path_text(value)?)
                    .filter(|text| !text.is_empty())
                    .map(|text| self.resolve(text));
            }
            Field::Folders(paths) => {
                let folders = match value.as_array() {
                    Some(list) => list
                        .iter()
                        .map(|each| path_text(each.get_ref()))
                        .collect::<Result<_, _>>()?,
                    None => split_folders(path_text(value)?),
                };
                *paths = folders
                    .into_iter()
                    .filter(|folder| !folder.trim().is_empty())
                    .map(|folder| self.resolve(folder))
                    .collect();
            }
        }
        Ok(())
    }

    fn resolve(&self, path: &str) -> PathBuf {
        files::folder_of(self.path).join(path)
    }

    /// The number and text of the line that holds a byte.
    fn line_at(&self, offset: usize) -> (usize, &str) {
        let index = self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        (index + 1, self.text.lines().nth(index).unwrap_or_default())
    }

    /// The parser's complaint, or better advice for the mistakes that people most often make.
    fn syntax_fault(&self, error: &toml::de::Error) -> Fault {
        let span = error.span().unwrap_or_default();
        let line = self.line_at(span.start).1;
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        let bare = value.split('#').next().unwrap_or_default().trim();
        let cause = if value.contains('"') && value.contains('\\') {
            BACKSLASH_ADVICE.to_owned()
        } else if line.contains(['\u{a0}', '‘', '’', '“', '”']) {
            "the line has a no-break space or curly quotes; type a plain space or plain quotes"
                .to_owned()
        } else if bare.contains(',') && bare.replacen(',', ".", 1).parse::<f64>().is_ok() {
            format!("write a decimal point, not a comma: {}", bare.replacen(',', ".", 1))
        } else {
            format!("{} in {}", error.message().trim_end(), Quoted::from(line.trim()))
        };
        (span, cause)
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

fn within(number: Option<f64>, range: &RangeInclusive<u32>) -> Option<u32> {
    number
        .filter(|number| (f64::from(*range.start())..=f64::from(*range.end())).contains(number))
        .map(|number| number as u32)
}

fn path_text<'a>(value: &'a DeValue) -> Result<&'a str, String> {
    let text = value.as_str().ok_or("a path in single quotes")?;
    // "C:\tables\new" is valid TOML, with a tab and a line break in it.
    if text.contains(char::is_control) {
        Err(format!("a path; {BACKSLASH_ADVICE}"))
    } else {
        Ok(text)
    }
}

fn unknown_key(key: &str) -> String {
    let name = key.rsplit('.').next().unwrap_or(key);
    let likeness = |known: &&str| {
        let (_, known_name) = known.split_once('.').unwrap_or_default();
        text::likeness(name, known_name) + text::likeness(key, known)
    };
    let nearest =
        SETTINGS.iter().filter_map(|setting| setting.key).max_by_key(likeness).unwrap_or_default();
    let (section, known_name) = nearest.split_once('.').unwrap_or_default();
    format!("there is no key {}; the nearest is {known_name} under [{section}]", Quoted::from(key))
}
