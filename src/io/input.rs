//! Lines of input, read as bytes and in bounded memory.

use std::io::{self, BufRead, Read};

use super::text;

/// Room for the longest game that we take.
pub const MAX_LINE_BYTES: usize = 1 << 20;

pub struct InputLine {
    pub text: String,
    /// Whether `text` is only the start of a line that was too long to keep.
    pub is_cut: bool,
}

/// The next line, or none at the end of input.
pub fn read_line(source: &mut impl BufRead) -> io::Result<Option<InputLine>> {
    let mut bytes = Vec::new();
    if source.take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_cut = bytes.len() > MAX_LINE_BYTES && !bytes.ends_with(b"\n");
    if is_cut {
        source.skip_until(b'\n')?;
    }
    Ok(Some(InputLine { text: text::decode_line(&bytes).trim().to_owned(), is_cut }))
}
