//! All eight rays of a square in one vector, with no loop and no branch to mispredict.
//!
//! One shuffle gathers the cells, with each direction in the bytes of a word, nearest first. Another
//! puts what is learnt of them back in the order of the board.

use fearless_simd::{Simd, mask8x64, prelude::*, u8x64, u16x32, u64x8};

use crate::chess::{
    board::mailbox::{Cell, Mailbox},
    types::{Role, Square, Step, geometry::KING_STEPS},
};

/// Straight steps come first, and opposite steps are neighbours.
const STEPS: [Step; 8] = {
    let [north, south, east, west, north_east, north_west, south_east, south_west] = KING_STEPS;
    [north, south, east, west, north_east, south_west, north_west, south_east]
};
/// No ray is long enough to use the last byte of its word.
const SPARE_LANE: u8 = 7;
/// A coordinate off the board, and so that of a guard.
const BEYOND_EDGE: u8 = 8;

/// The note for a square that lies behind a piece.
const HIDDEN: u8 = 1;
/// Set, above a slider's colour and slot, in the note for a square that it reaches.
const REACHED: u8 = 2 * Cell::COLOUR_BIT;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Shuffles {
    /// The 0x88 coordinate that each lane looks at.
    to_rays: [u8; 64],
    /// The lane that each square looks at: the spare one if it is on no ray.
    to_board: [u8; 64],
}

static SHUFFLES: [Shuffles; 64] = {
    let mut table = [Shuffles { to_rays: [BEYOND_EDGE; _], to_board: [SPARE_LANE; _] }; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (origin, lane) = (index / 64, index % 64);
        let (mut square, mut steps) = (Some(Square::from_ordinal(origin as u8)), lane % 8 + 1);
        while let (Some(last), 1..) = (square, steps) {
            (square, steps) = (last.step(STEPS[lane / 8]), steps - 1);
        }
        if let Some(square) = square {
            table[origin].to_rays[lane] = square.bits();
            table[origin].to_board[square.ordinal()] = lane as u8;
        }
        index += 1;
    }
    table
};

/// For each byte of the attack map, its square's ordinal.
static SPREADS: [u8; 256] = {
    let (mut table, mut byte) = ([0; _], 0);
    while byte < table.len() {
        table[byte] = (byte / 32 * 8 + byte / 2 % 8) as u8;
        byte += 1;
    }
    table
};

/// Whether these instructions shuffle a whole board at once. With narrower ones, it is quicker to
/// walk along each ray.
pub const fn are_quick<S: Simd>() -> bool {
    <S::u8s as SimdBase<S>>::LEN == 64
}

/// A constant vector.
#[inline(always)]
fn lanes<S: Simd>(simd: S, byte: impl Fn(u8) -> u8) -> u8x64<S> {
    u8x64::from_fn(
        simd,
        #[inline(always)]
        |lane| byte(lane as u8),
    )
}

/// A note for each square from a1 to h8, on how it lies to one other.
#[derive(Clone, Copy)]
pub struct Rays<S: Simd>(u8x64<S>);

impl<S: Simd> Rays<S> {
    /// Those of `square` once the piece on `left` has gone. Sliders reach through the square only
    /// if it `is_open`.
    #[inline(always)]
    pub fn of(simd: S, cells: &Mailbox, square: Square, left: Square, is_open: bool) -> Self {
        let (shuffles, none) = (&SHUFFLES[square.ordinal()], u8x64::splat(simd, 0));
        let squares = u8x64::from_slice(simd, &shuffles.to_rays);
        let cells = squares.simd_eq(left.bits()).select(none, cells.gather(squares));
        // Subtracting one from a word changes its bytes up to the first that holds a piece.
        let borrowed = cells.bitcast::<u64x8<S>>() - 1;
        let is_seen = cells.simd_ne(borrowed.bitcast::<u8x64<S>>());

        let roles = cells & Cell::ROLE_BITS;
        let role_on = |lane| Cell::role_bits(if lane < 4 * 8 { Role::Rook } else { Role::Bishop });
        let moves_that_way =
            roles.simd_eq(lanes(simd, role_on)) | roles.simd_eq(Cell::role_bits(Role::Queen));
        let notes = (cells & !Cell::ROLE_BITS | REACHED) & (u8::MAX * u8::from(is_open));
        // Each word's one slider goes to its last byte, for the opposite ray to take.
        let mut sliders = (is_seen & moves_that_way).select(notes, none).bitcast::<u64x8<S>>();
        for bytes in [1, 2, 4] {
            sliders |= sliders << (8 * bytes);
        }
        let passing = sliders.bitcast::<u8x64<S>>().swizzle_dyn(lanes(simd, |lane| lane ^ 8 | 7));

        let notes = is_seen.select(passing, u8x64::splat(simd, HIDDEN))
            & lanes(simd, |lane| if lane == SPARE_LANE { 0 } else { u8::MAX });
        Self(notes.swizzle_dyn(u8x64::from_slice(simd, &shuffles.to_board)))
    }

    /// The squares that lie behind a piece.
    #[inline(always)]
    pub fn hidden(self) -> mask8x64<S> {
        self.0.simd_eq(HIDDEN)
    }

    /// The sliders that reach each square through this one, laid out as two ranks of the attack map.
    #[inline(always)]
    pub fn passing(self, first_rank: u8) -> u16x32<S> {
        let simd = self.0.simd;
        // Each byte of the map is for one colour and eight slots, which this turns into the first eight.
        let owners = lanes(simd, |byte| byte & Cell::COLOUR_BIT | (byte % 2 * 8));
        let bits = lanes(simd, |note| if note / 8 == REACHED / 8 { 1 << (note % 8) } else { 0 });
        bits.swizzle_dyn(self.spread(first_rank) ^ owners).bitcast()
    }

    /// What is left of `attacks`, in two ranks of the attack map, without the squares behind a piece.
    #[inline(always)]
    pub fn unhidden(self, first_rank: u8, attacks: u16x32<S>) -> u16x32<S> {
        let is_hidden: mask8x64<S> = self.spread(first_rank).simd_eq(HIDDEN);
        is_hidden.select(u8x64::splat(self.0.simd, 0), attacks.bitcast::<u8x64<S>>()).bitcast()
    }

    /// For each byte of two ranks of the attack map, its square's note.
    #[inline(always)]
    fn spread(self, first_rank: u8) -> u8x64<S> {
        self.0.swizzle_dyn(u8x64::from_slice(
            self.0.simd,
            &SPREADS[32 * usize::from(first_rank)..][..64],
        ))
    }
}
