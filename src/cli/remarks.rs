//! What stands in square brackets within a PGN comment: commands for programs, such as
//! `[%clk 0:03:00]`, and the remarks of a review, such as `[Rokade 0.2.0 ??: words]`.

use crate::engine::ENGINE_NAME;

/// The sign is there if the review also gave the move its glyph.
pub fn remark(sign: Option<&str>, words: &str) -> String {
    format!("[{ENGINE_NAME}{}: {words}]", sign.map(|sign| format!(" {sign}")).unwrap_or_default())
}

/// The last comment of a variation that a review has added.
pub fn variation_mark() -> String {
    format!("[{ENGINE_NAME}]")
}

/// What follows the engine's name and version, if `text` begins with those of any release. Only the
/// version tells it from the Norwegian word for castling.
pub fn after_signature(text: &str) -> Option<&str> {
    let version = text.strip_prefix("Rokade ")?;
    let rest = version.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
    (version[..version.len() - rest.len()].split('.').count() == 3).then_some(rest)
}

/// The comment without the brackets whose insides are `unwanted`, and those insides.
pub fn cut_out(comment: &str, unwanted: impl Fn(&str) -> bool) -> (String, Vec<&str>) {
    let (mut parts, mut cut) = (comment.split('['), Vec::new());
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        if let Some((inside, after)) = part.split_once(']').filter(|(inside, _)| unwanted(inside)) {
            kept.truncate(kept.strip_suffix(' ').unwrap_or(&kept).len());
            kept.push_str(after);
            cut.push(inside);
        } else {
            kept.extend(["[", part]);
        }
    }
    (kept, cut)
}
