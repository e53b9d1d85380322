//! A move in sixteen bits.

use std::{fmt, num::NonZeroU16};

use super::{CastlingStyle, Role, Square, Step, Wing};

/// Two 0x88 squares leave four bits unused. These say what kind of move it is.
const KIND: u16 = 0x8888;
const EN_PASSANT: u16 = 0x0800;
const CASTLING: u16 = 0x0080;
const PROMOTION: u16 = 0x8000;
const PROMOTION_KINDS: [u16; 4] = [0x8000, 0x8080, 0x8800, 0x8880];

/// A move. Castling is stored as the king taking its own rook, so Chess960 is no special case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Move(NonZeroU16);

const _: () = assert!(size_of::<Option<Move>>() == 2);

impl Move {
    /// Set in every move, which keeps zero free for "no move" at no cost to the generator.
    const PRESENT: NonZeroU16 = NonZeroU16::new(0x0008).unwrap();

    fn with_kind(from: Square, to: Square, kind: u16) -> Self {
        Self(Self::PRESENT | u16::from(from.bits()) | u16::from(to.bits()) << 8 | kind)
    }

    /// A plain move or capture.
    pub fn new(from: Square, to: Square) -> Self {
        Self::with_kind(from, to, 0)
    }

    /// Not yet a move, but the start from which [`Self::further`] makes one.
    #[inline(always)]
    pub(in crate::chess) fn lifting(square: Square) -> Self {
        Self::new(square, square)
    }

    /// A plain move that goes one `step` further than this one.
    #[inline(always)]
    pub(in crate::chess) fn further(self, step: Step) -> Self {
        self.offset_by(i16::from(step) << 8)
    }

    #[inline(always)]
    pub(in crate::chess) fn offset_by(self, offset: i16) -> Self {
        Self(Self::PRESENT | self.bits().wrapping_add_signed(offset))
    }

    pub fn en_passant(from: Square, to: Square) -> Self {
        Self::with_kind(from, to, EN_PASSANT)
    }

    pub fn castling(king: Square, rook: Square) -> Self {
        Self::with_kind(king, rook, CASTLING)
    }

    /// `role` is one of [`Role::PROMOTIONS`].
    pub fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self::with_kind(from, to, PROMOTION_KINDS[role.index() - Role::Knight.index()])
    }

    /// Undoes [`Self::bits`]. Any other bits give a move that is never legal, or none.
    pub fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(|bits| Self(Self::PRESENT | bits))
    }

    pub const fn bits(self) -> u16 {
        self.0.get()
    }

    const fn kind(self) -> u16 {
        self.bits() & KIND & !Self::PRESENT.get()
    }

    pub const fn from(self) -> Square {
        Square::from_bits(self.bits() as u8)
    }

    /// The destination; for castling, the rook's square.
    pub const fn to(self) -> Square {
        Square::from_bits((self.bits() >> 8) as u8)
    }

    /// Neither castling, en passant nor a promotion.
    pub const fn is_plain(self) -> bool {
        self.kind() == 0
    }

    pub const fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    pub const fn is_castling(self) -> bool {
        self.kind() == CASTLING
    }

    pub const fn promotion(self) -> Option<Role> {
        if self.bits() & PROMOTION == 0 {
            return None;
        }
        Some(Role::PROMOTIONS[(self.bits() >> 7 & 1 | self.bits() >> 10 & 2) as usize])
    }

    /// The square on which the moving piece ends; for castling, the king's.
    pub fn landing(self) -> Square {
        if self.is_castling() {
            Wing::of(self.from(), self.to()).king_destination(self.from().rank())
        } else {
            self.to()
        }
    }

    /// The square of the pawn that this move takes, if it is en passant.
    pub const fn en_passant_victim(self) -> Square {
        Square::new(self.to().file(), self.from().rank())
    }

    /// The move as UCI writes it.
    pub fn uci(self, style: CastlingStyle) -> String {
        // Where the king does not go two squares, its destination could name a plain move.
        let orthodox = style == CastlingStyle::Standard
            && self.from().file().abs_diff(self.landing().file()) == 2;
        let to = if orthodox { self.landing() } else { self.to() };
        let mut text = format!("{}{to}", self.from());
        text.extend(self.promotion().map(Role::letter));
        text
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.uci(CastlingStyle::Chess960))
    }
}
