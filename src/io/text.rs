//! Text from outside: decoding it, and quoting it safely in messages.

use std::{
    borrow::Cow,
    fmt,
    io::{self, BufRead, BufReader, Read},
};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// Characters of the user's text that a message repeats.
const QUOTED_LENGTH: usize = 60;
const SUGGESTION_LIKENESS: u32 = 80;

/// A piece of input for an error message: in quotes, on one line and of bounded length.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Quoted(String);

impl From<&str> for Quoted {
    fn from(text: &str) -> Self {
        let mut short: String = text.chars().take(QUOTED_LENGTH).collect();
        if short.len() < text.len() {
            short.push_str("...");
        }
        Self(short.replace(char::is_control, "?"))
    }
}

impl fmt::Display for Quoted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "'{}'", self.0)
    }
}

/// Bytes in which a line feed is one byte, so that they can be cut into lines.
pub type ByteLines<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Drops a byte order mark, and if it says UTF-16, turns that into UTF-8.
pub fn follow_byte_order_mark<R: Read>(source: R) -> ByteLines<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// Reads UTF-8, or else the Western Windows code page, which includes Latin-1. A line may start
/// with a byte order mark, as it does where files have been joined.
pub fn decode_line(bytes: &[u8]) -> Cow<'_, str> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    str::from_utf8(bytes)
        .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

/// Decodes line by line, so that a comment in a code page does not spoil a path in UTF-8, and
/// ends each line with LF.
pub fn decode_lines(bytes: &[u8]) -> String {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n' || byte == b'\r');
    lines.map(decode_line).collect::<String>().replace("\r\n", "\n").replace('\r', "\n")
}

/// The lines of a stream, decoded, and each ended with LF whether it had LF, CR LF or CR.
pub struct Lines<R> {
    source: BufReader<ByteLines<R>>,
    max_bytes: usize,
    is_after_carriage_return: bool,
}

/// A line of more than `max_bytes` is an error.
pub fn lines<R: Read>(source: R, max_bytes: usize) -> Lines<R> {
    let source = BufReader::new(follow_byte_order_mark(source));
    Lines { source, max_bytes, is_after_carriage_return: false }
}

impl<R: Read> Lines<R> {
    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        while line.len() <= self.max_bytes {
            let buffer = self.source.fill_buf()?;
            if std::mem::take(&mut self.is_after_carriage_return) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| b"\r\n".contains(byte));
            line.extend(&buffer[..end.unwrap_or(buffer.len())]);
            self.is_after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.source.consume(used);
            if end.is_some() || used == 0 {
                let is_line = used > 0 || !line.is_empty();
                return Ok(is_line.then(|| decode_line(&line).into_owned() + "\n"));
            }
        }
        Err(io::Error::other(format!("it has a line of over {} MB", self.max_bytes >> 20)))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

/// Reads a whole text file as any common editor or shell saves it.
pub fn decode_file(bytes: &[u8]) -> String {
    let mut lines = Vec::new();
    follow_byte_order_mark(bytes).read_to_end(&mut lines).expect("reading a slice cannot fail");
    decode_lines(&lines)
}

/// One line of printable ASCII, with everything else escaped.
pub fn to_plain_ascii(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            ' '..='~' => plain.push(letter),
            _ => plain.extend(letter.escape_default()),
        }
    }
    plain
}

/// How alike two names are, from 0 to 100.
pub fn likeness(typed: &str, known: &str) -> u32 {
    let typed: String = typed.chars().take(QUOTED_LENGTH).collect();
    (100.0 * strsim::jaro_winkler(&typed.to_lowercase(), &known.to_lowercase())) as u32
}

/// The known word nearest to `typed`, if one is near.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let nearest = known.into_iter().max_by_key(|word| likeness(typed, word));
    nearest.filter(|word| likeness(typed, word) >= SUGGESTION_LIKENESS)
}

/// The end of a sentence that names that word.
pub fn suggestion<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map(|word| format!("; did you mean '{word}'?")).unwrap_or_default()
}
