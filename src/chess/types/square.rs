//! Squares in 0x88 coordinates.

use std::fmt;

use super::Colour;

/// The difference between two neighbouring squares of a piece's path.
pub type Step = i8;

/// Ranks as a pawn's owner counts them.
pub const PAWN_START_RANK: u8 = 1;
pub const LAST_RANK: u8 = 7;

/// A coordinate with either of these bits set lies off the board.
const OFF_BOARD: u8 = 0x88;

/// A square on the board, stored as `16 * rank + file`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct Square(u8);

impl Square {
    /// The square on `file` and `rank`, both counted from zero.
    pub const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank << 4 | file)
    }

    /// The square numbered `ordinal`, where a1 is 0, b1 is 1 and h8 is 63.
    pub const fn from_ordinal(ordinal: u8) -> Self {
        Self::new(ordinal & 7, ordinal >> 3)
    }

    /// Reads the file and rank bits of a 0x88 coordinate.
    pub(in crate::chess) const fn from_bits(bits: u8) -> Self {
        Self(bits & !OFF_BOARD)
    }

    /// Reads a lower-case name such as `e4`.
    pub fn parse(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::new(file - b'a', rank - b'1')),
            _ => None,
        }
    }

    /// All squares from a1 to h8, rank by rank.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self::from_ordinal)
    }

    pub(in crate::chess) const fn bits(self) -> u8 {
        self.0
    }

    /// The place in a 128-entry mailbox. The mask lets the compiler drop the bounds check.
    pub(in crate::chess) const fn index(self) -> usize {
        (self.0 & !OFF_BOARD) as usize
    }

    /// The place in a 64-entry table.
    pub const fn ordinal(self) -> usize {
        ((self.0 as usize + (self.0 as usize & 7)) >> 1) & 63
    }

    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    pub const fn rank(self) -> u8 {
        self.0 >> 4 & 7
    }

    /// The rank counted from `colour`'s own back rank.
    pub const fn relative_rank(self, colour: Colour) -> u8 {
        self.rank() ^ colour.back_rank()
    }

    /// The moves that a king needs to `other`.
    pub const fn distance(self, other: Self) -> u8 {
        let (files, ranks) =
            (self.file().abs_diff(other.file()), self.rank().abs_diff(other.rank()));
        if files > ranks { files } else { ranks }
    }

    pub const fn is_on_back_rank(self) -> bool {
        self.rank() == 0 || self.rank() == 7
    }

    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    pub const fn is_dark(self) -> bool {
        (self.file() + self.rank()).is_multiple_of(2)
    }

    /// The square one `step` away, if that is on the board.
    pub(in crate::chess) const fn step(self, step: Step) -> Option<Self> {
        let bits = self.0.wrapping_add_signed(step);
        if bits & OFF_BOARD == 0 { Some(Self(bits)) } else { None }
    }

    /// The square one `step` away, for a caller who knows it is on the board or ignores it if not.
    pub(in crate::chess) const fn wrapping_step(self, step: Step) -> Self {
        Self(self.0.wrapping_add_signed(step))
    }

    /// The squares in one direction, up to the edge and without this one.
    pub(in crate::chess) fn ray(self, step: Step) -> impl Iterator<Item = Self> {
        let mut square = self;
        std::iter::from_fn(move || {
            square = square.step(step)?;
            Some(square)
        })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
