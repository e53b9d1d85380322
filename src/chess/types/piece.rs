//! Colours, roles and the pieces they make.

use std::{fmt, num::NonZeroU8, ops::Not};

use bytemuck::Contiguous;

#[derive(Clone, Copy, PartialEq, Eq, Debug, Contiguous)]
#[repr(u8)]
pub enum Colour {
    White,
    Black,
}

impl Colour {
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// A `match` would at times be compiled to a branch.
    #[inline(always)]
    pub(in crate::chess) fn from_low_bit(bits: u8) -> Self {
        Self::from_integer(bits & 1).expect("there are two colours")
    }

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn back_rank(self) -> u8 {
        7 * self as u8
    }

    /// 1 for White and -1 for Black: turns a score for this side into one for White, and back.
    pub const fn sign(self) -> i32 {
        1 - 2 * self as i32
    }
}

impl Not for Colour {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_low_bit(!(self as u8))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["White", "Black"][self.index()])
    }
}

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Role {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];
    pub const MINORS_AND_MAJORS: [Self; 4] = [Self::Knight, Self::Bishop, Self::Rook, Self::Queen];
    pub const PROMOTIONS: [Self; 4] = Self::MINORS_AND_MAJORS;

    pub const fn index(self) -> usize {
        self as usize
    }

    /// The lower-case letter of FEN and UCI.
    pub const fn letter(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// Reads a letter of either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }

    pub const fn slides(self) -> bool {
        matches!(self, Self::Bishop | Self::Rook | Self::Queen)
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// A role and a colour in four bits, never zero, so that zero can mean an empty square.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Piece(NonZeroU8);

impl Piece {
    pub const COUNT: usize = 12;

    pub const fn new(colour: Colour, role: Role) -> Self {
        Self(NonZeroU8::new(2 + 2 * role as u8 + colour as u8).expect("at least two"))
    }

    pub(in crate::chess) fn from_code(code: u8) -> Option<Self> {
        NonZeroU8::new(code).map(Self)
    }

    /// What [`crate::chess::Board::code_at`] gives for this piece.
    pub const fn code(self) -> u8 {
        self.0.get()
    }

    /// A number below [`Self::COUNT`].
    pub const fn index(self) -> usize {
        self.code() as usize - 2
    }

    pub const fn colour(self) -> Colour {
        if self.code() & 1 == 0 { Colour::White } else { Colour::Black }
    }

    pub const fn role(self) -> Role {
        // A `match` would at times be compiled to a jump.
        Role::ALL[self.index() / 2]
    }

    /// The FEN letter: upper case for White.
    pub const fn letter(self) -> char {
        match self.colour() {
            Colour::White => self.role().letter().to_ascii_uppercase(),
            Colour::Black => self.role().letter(),
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        let colour = if letter.is_ascii_uppercase() { Colour::White } else { Colour::Black };
        Role::from_letter(letter).map(|role| Self::new(colour, role))
    }
}
