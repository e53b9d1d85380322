//! Who attacks each square, kept up to date move by move.
//!
//! Checks, captures, exchanges and threats all become look-ups in this map.

use super::{
    mailbox::{Cell, Mailbox},
    piece_set::{PieceSet, Slot},
};
use crate::chess::types::{
    Colour, Piece, Role, Square, Step,
    geometry::{self, EAST, KING_STEPS, KNIGHT_STEPS, NORTH, ZERO_DIFFERENCE},
};

/// For each piece code and square difference: a full set if the piece leaps that way.
static LEAPS: [[PieceSet; 256]; 16] = {
    const fn leaps(steps: &[Step]) -> [PieceSet; 256] {
        let mut table = [PieceSet::EMPTY; 256];
        let mut index = 0;
        while index < steps.len() {
            table[ZERO_DIFFERENCE.wrapping_add_signed(steps[index]) as usize] = PieceSet::FULL;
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

/// A full set if the piece in `cell` would leap from one square to the other, or else an empty one.
#[inline(always)]
pub fn leaps_to(cell: Cell, from: Square, to: Square) -> PieceSet {
    LEAPS[usize::from(cell.code())][geometry::difference(from, to)]
}

/// A 0x88 mailbox of attacker sets: White's on the board, Black's in the unused half beside it.
#[derive(Clone, Copy)]
#[repr(align(32))]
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
        &self.0[16 * usize::from(rank % 8) + Self::half(colour)..][..8]
    }

    /// The pieces that attack any square of a rank.
    #[inline]
    pub fn on_rank(&self, rank: u8, colour: Colour) -> PieceSet {
        self.rank(rank, colour).iter().fold(PieceSet::EMPTY, |all, &attackers| all | attackers)
    }

    /// Forgets everything that one piece attacks.
    #[inline(always)]
    pub fn erase(&mut self, colour: Colour, slot: Slot) {
        for rank in 0..8 {
            for attackers in &mut self.0[16 * rank + Self::half(colour)..][..8] {
                *attackers &= !PieceSet::of(slot);
            }
        }
    }

    /// Replaces all that a piece attacks by its leaps from `square`, of which a slider has none.
    /// This lays the difference table over the board, a rank to a vector operation.
    #[inline(always)]
    pub fn redraw_leaps(&mut self, piece: Piece, slot: Slot, square: Square) {
        let leaps = &LEAPS[usize::from(piece.code() & 15)];
        let window = &leaps[usize::from(ZERO_DIFFERENCE) - square.index()..][..128];
        for rank in 0..8 {
            let attackers = &mut self.0[16 * rank + Self::half(piece.colour())..][..8];
            for (attackers, &reached) in attackers.iter_mut().zip(&window[16 * rank..][..8]) {
                *attackers = *attackers & !PieceSet::of(slot) | reached & PieceSet::of(slot);
            }
        }
    }

    /// Adds the rays of a slider that has none yet.
    #[inline(always)]
    pub fn draw_rays(&mut self, cells: &Mailbox, piece: Piece, slot: Slot, square: Square) {
        let role = piece.role();
        if !role.slides() {
            return;
        }
        if role != Role::Rook {
            for step in geometry::DIAGONAL_STEPS {
                self.toggle_ray(cells, piece.colour(), slot, square, step);
            }
        }
        if role != Role::Bishop {
            for step in geometry::STRAIGHT_STEPS {
                self.toggle_ray(cells, piece.colour(), slot, square, step);
            }
        }
    }

    /// Adds or removes one slider's attacks beyond `start`, up to and including the first piece.
    #[inline]
    pub fn toggle_ray(
        &mut self,
        cells: &Mailbox,
        colour: Colour,
        slot: Slot,
        start: Square,
        step: Step,
    ) {
        for square in start.ray(step) {
            self.0[square.index() + Self::half(colour)] ^= PieceSet::of(slot);
            if !cells.get(square).is_empty() {
                break;
            }
        }
    }
}
