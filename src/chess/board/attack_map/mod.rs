//! Who attacks each square, kept up to date move by move.
//!
//! Checks, captures, exchanges and threats all become look-ups in this map.

pub mod rays;

use fearless_simd::{Simd, prelude::*, u16x8, u16x32};

use self::rays::Rays;
use super::{
    mailbox::Mailbox,
    piece_set::{PieceSet, Slot},
};
use crate::chess::types::{
    Colour, Piece, Role, Square, Step,
    geometry::{
        DIAGONAL_STEPS, EAST, KING_STEPS, KNIGHT_STEPS, STRAIGHT_STEPS, ZERO_DIFFERENCE, forward,
    },
};
use crate::cpu::lane_bits;

/// A rank of the map holds eight squares for each colour.
const RANK_LENGTH: usize = 16;
/// Entries before a [`Pattern`], so that it can be laid over Black's half of the map too.
const PATTERN_MARGIN: usize = RANK_LENGTH / 2;

/// For each square difference, a full set if a piece attacks that way.
type Pattern = [PieceSet; PATTERN_MARGIN + 256];

/// By piece code, what is attacked however full the board is, and what on an empty one.
static LEAPS: [Pattern; 16] = patterns(0);
static REACHES: [Pattern; 16] = patterns(7);

/// Sliders go up to `slide` steps.
const fn patterns(slide: usize) -> [Pattern; 16] {
    const fn pattern(steps: &[Step], length: usize) -> Pattern {
        let (mut table, mut index) = ([PieceSet::EMPTY; _], 0);
        while index < steps.len() * length {
            let difference = steps[index / length] * (1 + index % length) as Step;
            table[PATTERN_MARGIN + ZERO_DIFFERENCE.wrapping_add_signed(difference) as usize] =
                PieceSet::FULL;
            index += 1;
        }
        table
    }
    let (mut table, mut index) = ([pattern(&[], 0); 16], 0);
    while index < Piece::COUNT {
        let (colour, role) = (Colour::ALL[index % 2], Role::ALL[index / 2]);
        table[Piece::new(colour, role).code() as usize] = match role {
            Role::Pawn => pattern(&[forward(colour) + EAST, forward(colour) - EAST], 1),
            Role::Knight => pattern(&KNIGHT_STEPS, 1),
            Role::Bishop => pattern(&DIAGONAL_STEPS, slide),
            Role::Rook => pattern(&STRAIGHT_STEPS, slide),
            Role::Queen => pattern(&KING_STEPS, slide),
            Role::King => pattern(&KING_STEPS, 1),
        };
        index += 1;
    }
    table
}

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

/// A piece's pattern, laid over the map so that its centre is on the piece's square.
struct Stamp<S: Simd> {
    window: &'static [u16],
    /// In each lane of two ranks: the piece's own bit, and the bits of all but it and its victims.
    own: u16x32<S>,
    kept: u16x32<S>,
}

impl<S: Simd> Stamp<S> {
    #[inline(always)]
    fn new(
        simd: S,
        patterns: &'static [Pattern; 16],
        piece: Piece,
        slot: Slot,
        square: Square,
        victims: PieceSet,
    ) -> Self {
        let own_half = u16x32::from_slice(simd, &HALVES[piece.colour().index()]);
        let own = own_half & PieceSet::of(slot).bits();
        let start = PATTERN_MARGIN + usize::from(ZERO_DIFFERENCE)
            - square.index()
            - AttackMap::half(piece.colour());
        let window =
            bytemuck::cast_slice(&patterns[usize::from(piece.code() & 15)][start..][..128]);
        Self { window, own, kept: !(own | !own_half & victims.bits()) }
    }

    /// The piece's attacks on one pair of ranks.
    #[inline(always)]
    fn drawn(&self, pair: usize) -> u16x32<S> {
        let lanes = &self.window[2 * RANK_LENGTH * pair..][..2 * RANK_LENGTH];
        u16x32::from_slice(self.own.simd, lanes) & self.own
    }
}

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
            empty |= u128::from(lane_bits(ranks.simd_eq(0))) << first;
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
    /// and forgets all that `victims` attack.
    #[inline(always)]
    pub fn redraw_leaps<S: Simd>(
        &mut self,
        simd: S,
        piece: Piece,
        slot: Slot,
        square: Square,
        victims: PieceSet,
    ) {
        let stamp = Stamp::new(simd, &LEAPS, piece, slot, square, victims);
        for (pair, ranks) in self.rank_pairs().iter_mut().enumerate() {
            (u16x32::from_slice(simd, ranks) & stamp.kept | stamp.drawn(pair)).store_slice(ranks);
        }
    }

    /// The map after one piece's move, in vectors alone. `cells` are from before the move.
    #[inline(always)]
    pub fn after<S: Simd>(
        &self,
        simd: S,
        cells: &Mailbox,
        mover: Piece,
        from: Square,
        to: Square,
    ) -> Self {
        let (slot, target) = (cells.get(from).slot(), cells.get(to));
        let stamp = Stamp::new(simd, &REACHES, mover, slot, to, target.as_set());
        let left = Rays::of(simd, cells, from, from, true);
        let entered = Rays::of(simd, cells, to, from, target.is_empty());
        let mut map = *self;
        for (pair, ranks) in map.rank_pairs().iter_mut().enumerate() {
            let rank = 2 * pair as u8;
            let others =
                u16x32::from_slice(simd, ranks) ^ left.passing(rank) ^ entered.passing(rank);
            (others & stamp.kept | entered.unhidden(rank, stamp.drawn(pair))).store_slice(ranks);
        }
        map
    }

    #[inline(always)]
    fn rank_pairs(&mut self) -> &mut [[u16; 2 * RANK_LENGTH]; 4] {
        bytemuck::cast_mut(&mut self.0)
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

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;

    use crate::chess::tests::{games, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn vectors_alone_give_the_same_map_as_walking_the_rays(game in games()) {
            let board = game.board();
            for &each in board.legal_moves().iter().filter(|each| each.is_plain()) {
                let (mover, from, to) = (board.mover(each), each.from(), each.to());
                let map = dispatch!(Level::new(), simd => board.attacks.after(simd, &board.cells, mover, from, to));
                prop_assert!(map.0 == board.after(each).attacks.0, "{each:?}");
            }
        }
    }
}
