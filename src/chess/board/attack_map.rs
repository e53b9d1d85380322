//! Who attacks each square, kept up to date move by move.
//!
//! Checks, captures, exchanges and threats all become look-ups in this map.

use fearless_simd::{Simd, prelude::*, u16x8, u16x32};

use super::{
    mailbox::Mailbox,
    piece_set::{PieceSet, Slot},
};
use crate::chess::types::{
    Colour, Piece, Role, Square, Step,
    geometry::{EAST, KING_STEPS, KNIGHT_STEPS, NORTH, ZERO_DIFFERENCE},
};

/// A rank of the map holds eight squares for each colour.
const RANK_LENGTH: usize = 16;
/// Entries before a row of [`LEAPS`], so that it can be laid over Black's half of the map too.
const LEAP_MARGIN: usize = RANK_LENGTH / 2;

/// For each piece code and square difference: a full set if the piece leaps that way.
static LEAPS: [[PieceSet; LEAP_MARGIN + 256]; 16] = {
    const fn leaps(steps: &[Step]) -> [PieceSet; LEAP_MARGIN + 256] {
        let mut table = [PieceSet::EMPTY; _];
        let mut index = 0;
        while index < steps.len() {
            table[LEAP_MARGIN + ZERO_DIFFERENCE.wrapping_add_signed(steps[index]) as usize] =
                PieceSet::FULL;
            index += 1;
        }
        table
    }
    const fn code(colour: Colour, role: Role) -> usize {
        Piece::new(colour, role).code() as usize
    }
    let mut table = [leaps(&[]); 16];
    table[code(Colour::White, Role::Pawn)] = leaps(&[NORTH + EAST, NORTH - EAST]);
    table[code(Colour::Black, Role::Pawn)] = leaps(&[-NORTH + EAST, -NORTH - EAST]);
    table[code(Colour::White, Role::Knight)] = leaps(&KNIGHT_STEPS);
    table[code(Colour::Black, Role::Knight)] = leaps(&KNIGHT_STEPS);
    table[code(Colour::White, Role::King)] = leaps(&KING_STEPS);
    table[code(Colour::Black, Role::King)] = leaps(&KING_STEPS);
    table
};

/// For each colour, all bits set in its halves of two ranks.
static HALVES: [[u16; 2 * RANK_LENGTH]; 2] = {
    let mut halves = [[0; _]; 2];
    let mut lane = 0;
    while lane < 2 * RANK_LENGTH {
        halves[lane / 8 % 2][lane] = u16::MAX;
        lane += 1;
    }
    halves
};

/// A 0x88 mailbox of attacker sets: White's on the board, Black's in the unused half beside it.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct AttackMap([PieceSet; 128]);

impl AttackMap {
    pub const EMPTY: Self = Self([PieceSet::EMPTY; 128]);

    const fn half(colour: Colour) -> usize {
        8 * colour.index()
    }

    pub fn get(&self, square: Square, colour: Colour) -> PieceSet {
        self.0[square.index() + Self::half(colour)]
    }

    /// The attackers of each square of a rank.
    #[inline(always)]
    pub fn rank(&self, rank: u8, colour: Colour) -> &[PieceSet] {
        &self.0[RANK_LENGTH * usize::from(rank % 8) + Self::half(colour)..][..8]
    }

    /// The attackers of each square of four ranks.
    #[inline(always)]
    pub fn packed<S: Simd>(&self, simd: S, first_rank: u8, colour: Colour) -> u16x32<S> {
        let rank = |offset| {
            u16x8::from_slice(simd, bytemuck::cast_slice(self.rank(first_rank + offset, colour)))
        };
        rank(0).combine(rank(1)).combine(rank(2).combine(rank(3)))
    }

    /// The pieces that attack any square of a rank.
    #[inline(always)]
    pub fn on_rank(&self, rank: u8, colour: Colour) -> PieceSet {
        self.rank(rank, colour).iter().fold(PieceSet::EMPTY, |all, &attackers| all | attackers)
    }

    /// A bit for each 0x88 coordinate that `colour` attacks. Those off the board mean nothing.
    #[inline(always)]
    pub fn attacked(&self, simd: impl Simd, colour: Colour) -> u128 {
        let map: &[u16] = bytemuck::cast_slice(&self.0);
        let mut empty = 0;
        for first in (0..128).step_by(2 * RANK_LENGTH) {
            let ranks = u16x32::from_slice(simd, &map[first..first + 2 * RANK_LENGTH]);
            empty |= u128::from(ranks.simd_eq(0).to_bitmask()) << first;
        }
        !empty >> Self::half(colour)
    }

    /// Forgets everything that one piece attacks.
    pub fn erase(&mut self, colour: Colour, slot: Slot) {
        for rank in self.0.as_chunks_mut::<RANK_LENGTH>().0 {
            for attackers in &mut rank[Self::half(colour)..][..8] {
                *attackers &= !PieceSet::of(slot);
            }
        }
    }

    /// Replaces all that a piece attacks by its leaps from `square`, of which a slider has none,
    /// and forgets all that `victims` attack. This lays the difference table over the whole map, in
    /// a few vector operations.
    #[inline(always)]
    pub fn redraw_leaps<S: Simd>(
        &mut self,
        simd: S,
        piece: Piece,
        slot: Slot,
        square: Square,
        victims: PieceSet,
    ) {
        let own_half = u16x32::from_slice(simd, &HALVES[piece.colour().index()]);
        let drawn = own_half & PieceSet::of(slot).bits();
        let kept = !(drawn | !own_half & victims.bits());
        let start = LEAP_MARGIN + usize::from(ZERO_DIFFERENCE)
            - square.index()
            - Self::half(piece.colour());
        let window: &[u16] =
            bytemuck::cast_slice(&LEAPS[usize::from(piece.code() & 15)][start..][..128]);
        let map: &mut [u16] = bytemuck::cast_slice_mut(&mut self.0);
        for first in (0..128).step_by(2 * RANK_LENGTH) {
            let lanes = first..first + 2 * RANK_LENGTH;
            let (ranks, reached) =
                (&mut map[lanes.clone()], u16x32::from_slice(simd, &window[lanes]));
            (u16x32::from_slice(simd, ranks) & kept | reached & drawn).store_slice(ranks);
        }
    }

    /// Adds four rays that a slider does not have yet.
    #[inline(always)]
    pub fn draw_rays(
        &mut self,
        cells: &Mailbox,
        colour: Colour,
        slot: Slot,
        square: Square,
        steps: [Step; 4],
    ) {
        for step in steps {
            self.toggle_ray(cells, colour, slot, square, step);
        }
    }

    /// Adds or removes one slider's attacks beyond `start`, up to and including the first piece.
    #[inline(always)]
    pub fn toggle_ray(
        &mut self,
        cells: &Mailbox,
        colour: Colour,
        slot: Slot,
        start: Square,
        step: Step,
    ) {
        let mut square = start.wrapping_step(step);
        while cells.get(square).is_empty() {
            self.0[square.index() + Self::half(colour)] ^= PieceSet::of(slot);
            square = square.wrapping_step(step);
        }
        let is_on_board = cells.get(square).code() != 0;
        self.0[square.index() + Self::half(colour)] ^= PieceSet::of_if(is_on_board, slot);
    }
}
