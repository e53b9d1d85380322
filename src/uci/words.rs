//! Cutting a line of input at its words.

/// The first word of a text, and the rest without the blanks around it.
pub fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before the first word that `is_keyword`, that word, and the text after it.
pub fn split_at_keyword(
    text: &str,
    mut is_keyword: impl FnMut(&str) -> bool,
) -> (&str, Option<&str>, &str) {
    let text = text.trim();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = split_word(rest);
        if is_keyword(word) {
            return (text[..text.len() - rest.len()].trim_end(), Some(word), after);
        }
        rest = after;
    }
    (text, None, "")
}
