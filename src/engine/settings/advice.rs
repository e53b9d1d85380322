//! What to type where `engine.toml` is wrong.

use super::{Field, SETTINGS, Setting, Settings, option::whole_number_in};
use crate::io::text::{self, Quoted};

const BACKSLASH_ADVICE: &str = r"in double quotes a backslash starts an escape, so put the path in single quotes, as in 'C:\tables'";

/// For a value that `setting` does not take.
pub fn wrong_value(setting: &Setting, written: &str) -> String {
    let with_point = written.replacen(',', ".", 1);
    let expected = match (setting.field)(&mut Settings::default()) {
        Field::Switch(_) => "true or false, without quotes".to_owned(),
        Field::Number(_, range) => whole_number_in(&range) + ", in digits alone and without quotes",
        Field::Centipawns(..) if with_point != written && with_point.parse::<f64>().is_ok() => {
            return format!("write a decimal point, not a comma: {with_point}");
        }
        Field::Centipawns(_, range) => {
            let (least, most) = (range.start() / 100, range.end() / 100);
            format!("a number of pawns from {least} to {most}, such as 3 or 3.25")
        }
        _ if has_escapes(written) => format!("a path; {BACKSLASH_ADVICE}"),
        _ => "a path in single quotes".to_owned(),
    };
    let key = setting.key.unwrap_or(setting.option);
    format!("{key} is {}, but must be {expected}", Quoted::from(written))
}

/// For a `line` that is not TOML. The fault may lie in the value of a `setting`.
pub fn wrong_syntax(setting: Option<&Setting>, line: &str, complaint: &str) -> String {
    let value = line.split_once('=').map_or(line, |(_, value)| value);
    if line.contains('\0') {
        "it is not text, or is UTF-16 without a byte order mark; save it as UTF-8".to_owned()
    } else if has_escapes(value) {
        BACKSLASH_ADVICE.to_owned()
    } else if line.contains(['\u{a0}', '‘', '’', '“', '”']) {
        "the line has a no-break space or curly quotes; type a plain space or plain quotes"
            .to_owned()
    } else if let Some(setting) = setting {
        wrong_value(setting, value.split('#').next().unwrap_or_default().trim())
    } else {
        format!("{} in {}", complaint.trim_end(), Quoted::from(line.trim()))
    }
}

pub fn unknown_key(key: &str) -> String {
    let (typed_section, typed_name) = key.rsplit_once('.').unwrap_or(("", key));
    let keys = || SETTINGS.iter().filter_map(|setting| setting.key?.split_once('.'));
    let likeness = |&(section, name): &(&str, &str)| {
        text::likeness(typed_name, name) + text::likeness(key, &format!("{section}.{name}"))
    };
    let (section, name) = keys().max_by_key(likeness).unwrap_or_default();
    let advice =
        format!("there is no key {}; the nearest is {name} under [{section}]", Quoted::from(key));
    let neighbours: Vec<_> =
        keys().filter(|&(known, _)| known == typed_section).map(|(_, name)| name).collect();
    if section == typed_section || neighbours.is_empty() {
        return advice;
    }
    format!("{advice}, and [{typed_section}] has {}", neighbours.join(", "))
}

fn has_escapes(value: &str) -> bool {
    value.contains('"') && value.contains('\\')
}
