//! What the board says of the squares of many moves at once, for ordering them.

use fearless_simd::{Simd, mask16x32, prelude::*, u8x64, u16x32};

use crate::chess::{
    board::Board,
    types::{Move, Role},
};

pub const FEATURE_LANES: usize = 32;

/// A square's threats take the place of the slot in its cell: a bit if it is attacked at all, and
/// one for each role that a cheaper piece would attack there.
const ATTACKED: u16 = 1;
const THREATS: [(Role, u16); 4] =
    [(Role::Knight, 2), (Role::Bishop, 2), (Role::Rook, 4), (Role::Queen, 8)];

/// A lane for each move.
pub struct MoveFeatures<S: Simd> {
    /// [`Move::bits`].
    pub moves: u16x32<S>,
    /// The ordinals of the two squares.
    pub from: u16x32<S>,
    pub to: u16x32<S>,
    /// [`Board::code_at`] for the piece that moves.
    pub codes: u16x32<S>,
    pub is_from_attacked: mask16x32<S>,
    pub is_to_attacked: mask16x32<S>,
    /// Whether a cheaper piece attacks the square that it leaves, and the one that it goes to.
    pub leaves_danger: mask16x32<S>,
    pub enters_danger: mask16x32<S>,
    /// [`Board::checks_directly`].
    pub checks: mask16x32<S>,
}

impl Board {
    /// The features of the first [`FEATURE_LANES`] moves. One shuffle looks up both squares of them all.
    #[inline(always)]
    pub fn move_features<S: Simd>(&self, simd: S, moves: &[Move]) -> MoveFeatures<S> {
        let mut bits = [0; FEATURE_LANES];
        for (bits, chess_move) in bits.iter_mut().zip(moves) {
            *bits = chess_move.bits();
        }
        // In each of these, the low byte is for the square left and the high one for that reached.
        let squares = u16x32::from_slice(simd, &bits);
        let ordinals = squares & 0x0707 | squares >> 1 & 0x3838;
        let threats = self.threats(simd, 0).narrow(self.threats(simd, 4));
        let cells = self.cells.packed(simd) & 0xF0 | threats;
        let found: u16x32<S> = cells.swizzle_dyn(ordinals.bitcast::<u8x64<S>>()).bitcast();

        let checking: u16x32<S> = self
            .checking_roles(simd, self.turn())
            .swizzle_dyn(ordinals.bitcast::<u8x64<S>>())
            .bitcast();

        let codes = found >> 4 & 0xF;
        let mut feared = u16x32::splat(simd, 0);
        for (role, threat) in THREATS {
            let has_role = (codes >> 1).simd_eq(1 + role.index() as u16);
            feared = has_role.select(u16x32::splat(simd, threat), feared);
        }
        MoveFeatures {
            moves: squares,
            from: ordinals & 0xFF,
            to: ordinals >> 8,
            codes,
            is_from_attacked: (found & ATTACKED).simd_ne(0),
            is_to_attacked: (found >> 8 & ATTACKED).simd_ne(0),
            leaves_danger: (found & feared).simd_ne(0),
            enters_danger: (found >> 8 & feared).simd_ne(0),
            checks: ((checking >> 8) << 1 >> (codes >> 1) & 1).simd_ne(0),
        }
    }

    /// The threats to the side to move on each square of four ranks.
    #[inline(always)]
    fn threats<S: Simd>(&self, simd: S, first_rank: u8) -> u16x32<S> {
        let attackers = self.attacks.packed(simd, first_rank, !self.turn);
        let mut threats = attackers.min(ATTACKED);
        for (role, threat) in THREATS {
            let cheaper = attackers & self.dangers().cheaper_than(role).bits();
            threats = cheaper.simd_eq(0).select(threats, threats | threat);
        }
        threats
    }
}
