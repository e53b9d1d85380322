//! The position: a 0x88 mailbox, piece lists, and what can be read from them.

use std::num::NonZeroU64;

use fearless_simd::Simd;

use super::{
    attack_map::AttackMap,
    keys::Keys,
    mailbox::{Cell, Mailbox},
    piece_set::{PieceSet, SLOTS, Slot},
};
use crate::chess::types::{
    Colour, Move, Piece, Role, Square, Step, Wing,
    geometry::{self, Alignment},
};

/// One side's piece list.
#[derive(Clone, Copy, Default)]
pub(in crate::chess) struct Army {
    pub squares: [Square; SLOTS],
    pub roles: [PieceSet; 6],
    pub all: PieceSet,
    pub sliders: PieceSet,
    /// The rooks that may still castle.
    pub castling_rooks: PieceSet,
    /// By [`Alignment`].
    sliding: [PieceSet; 3],
}

impl Army {
    pub fn square(&self, slot: Slot) -> Square {
        self.squares[slot.index()]
    }

    pub fn with_role(&self, role: Role) -> PieceSet {
        self.roles[role.index()]
    }

    /// The pieces that slide along that kind of line.
    pub fn sliding_along(&self, line: Alignment) -> PieceSet {
        self.sliding[line as usize]
    }

    /// The least valuable of some pieces. All roles are tested at once, as the parts of one word.
    #[inline(always)]
    pub fn cheapest(&self, among: PieceSet) -> Option<(Role, Slot)> {
        const EACH_ROLE: u128 = 0x0001_0001_0001_0001_0001_0001;
        let mut roles = 0;
        for role in Role::ALL {
            roles |= u128::from(self.with_role(role).bits()) << (SLOTS * role.index());
        }
        let candidates = roles & (u128::from(among.bits()) * EACH_ROLE);
        let first = candidates.trailing_zeros() as usize;
        Some((*Role::ALL.get(first / SLOTS)?, Slot::from_bits(first as u8)))
    }

    #[inline(always)]
    pub fn toggle(&mut self, role: Role, slot: Slot) {
        self.roles[role.index()] ^= PieceSet::of(slot);
        self.all ^= PieceSet::of(slot);
        for (line, other) in
            [(Alignment::Diagonal, Role::Bishop), (Alignment::Straight, Role::Rook)]
        {
            self.sliding[line as usize] = self.with_role(Role::Queen) | self.with_role(other);
        }
        self.sliders = self.sliding_along(Alignment::Diagonal) | self.with_role(Role::Rook);
    }
}

/// A playable position. Only [`super::Setup::validate`] and legal moves make one, so it is always
/// safe to search. A move is undone by keeping the board from before it.
#[derive(Clone, Copy)]
pub struct Board {
    pub(in crate::chess) attacks: AttackMap,
    pub(in crate::chess) cells: Mailbox,
    pub(in crate::chess) armies: [Army; 2],
    pub(in crate::chess) keys: Keys,
    /// How many more pieces White has than Black, from pawns to queens.
    pub(in crate::chess) surpluses: [i8; 5],
    /// Set only while a legal en passant capture exists, as the repetition rule requires.
    pub(in crate::chess) en_passant: Option<Square>,
    pub(in crate::chess) turn: Colour,
    pub(in crate::chess) halfmove_clock: u32,
    pub(in crate::chess) move_number: u32,
}

// Every move copies a board, so a byte more would cost a whole cache line.
const _: () = assert!(size_of::<Board>() == 640);

impl Board {
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// Plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    pub fn key(&self) -> u64 {
        self.keys.whole()
    }

    pub fn keys(&self) -> &Keys {
        &self.keys
    }

    pub fn castling_rook(&self, colour: Colour, wing: Wing) -> Option<Square> {
        let army = self.army(colour);
        let mut rooks = army.castling_rooks.into_iter().map(|slot| army.square(slot));
        rooks.find(|&rook| Wing::of(self.king(colour), rook) == wing)
    }

    /// All rooks that may still castle, in the order of a FEN.
    pub fn castling_rooks(&self) -> impl Iterator<Item = Square> {
        Colour::ALL
            .map(|colour| Wing::ALL.map(|wing| self.castling_rook(colour, wing)))
            .into_iter()
            .flatten()
            .flatten()
    }

    pub fn has_castling_rights(&self) -> bool {
        self.armies.iter().any(|army| !army.castling_rooks.is_empty())
    }

    /// The square on which a pawn can legally take en passant.
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.cell(square).piece()
    }

    /// A number below 16 for what stands on a square, zero if nothing: a table index.
    pub fn code_at(&self, square: Square) -> usize {
        self.cell(square).code().into()
    }

    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.piece_at(square).map(Piece::role)
    }

    pub fn king(&self, colour: Colour) -> Square {
        self.army(colour).square(Slot::KING)
    }

    /// Every piece with its square, in no particular order.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.armies
            .iter()
            .flat_map(|army| army.all.into_iter().map(|slot| army.square(slot)))
            .filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> {
        let army = self.army(piece.colour());
        army.with_role(piece.role()).into_iter().map(|slot| army.square(slot))
    }

    #[inline(always)]
    pub fn piece_count(&self) -> usize {
        self.armies[0].all.len() + self.armies[1].all.len()
    }

    pub fn count(&self, colour: Colour, role: Role) -> usize {
        self.army(colour).with_role(role).len()
    }

    /// How many more pieces White has than Black, from pawns to queens.
    pub fn surpluses(&self) -> [i8; 5] {
        self.surpluses
    }

    /// Whether `colour` has more than a king and pawns.
    pub fn has_non_pawn_material(&self, colour: Colour) -> bool {
        let army = self.army(colour);
        !(army.sliders | army.with_role(Role::Knight)).is_empty()
    }

    /// Whether the mover's only piece is a knight or bishop, and its king has at most one square to
    /// go to. If that piece is tied to a defence, zugzwang is near.
    #[inline(always)]
    pub fn is_boxed_in_with_a_minor(&self) -> bool {
        let (army, king) = (self.army(self.turn), self.king(self.turn));
        let minors = army.with_role(Role::Knight) | army.with_role(Role::Bishop);
        let is_free = |&square: &Square| {
            self.piece_at(square).is_none() && !self.is_attacked(square, !self.turn)
        };
        let neighbours = geometry::KING_STEPS.iter().filter_map(|&step| king.step(step));
        (minors | army.sliders).len() == 1
            && !minors.is_empty()
            && neighbours.filter(is_free).count() <= 1
    }

    /// Whether either side has nothing but its king.
    pub fn has_bare_king(&self) -> bool {
        Colour::ALL.into_iter().any(|colour| self.is_bare(colour))
    }

    /// Whether the side has only its king.
    #[inline(always)]
    pub fn is_bare(&self, colour: Colour) -> bool {
        !self.army(colour).all.has_several()
    }

    pub fn is_attacked(&self, square: Square, by: Colour) -> bool {
        !self.attackers(square, by).is_empty()
    }

    pub fn in_check(&self) -> bool {
        self.is_attacked(self.king(self.turn), !self.turn)
    }

    /// The piece that makes a move.
    ///
    /// # Panics
    /// If the move starts on an empty square, which no legal move does.
    pub fn mover(&self, chess_move: Move) -> Piece {
        self.piece_at(chess_move.from()).expect("a legal move starts on a piece")
    }

    /// What a legal move captures.
    pub fn victim(&self, chess_move: Move) -> Option<Role> {
        if chess_move.is_en_passant() {
            Some(Role::Pawn)
        } else if chess_move.is_castling() {
            None
        } else {
            self.role_at(chess_move.to())
        }
    }

    /// A number below 8 for the kind of piece on a square, zero if none: a table index.
    #[inline(always)]
    pub fn kind_at(&self, square: Square) -> usize {
        self.code_at(square) / 2
    }

    /// Whether a legal move neither captures nor promotes.
    #[inline(always)]
    pub fn is_quiet(&self, chess_move: Move) -> bool {
        // Without a branch, which the processor would often guess wrong.
        chess_move.is_plain() & self.cell(chess_move.to()).is_empty() | chess_move.is_castling()
    }

    /// Whether no sequence of legal moves can end in mate, going by the material alone.
    #[inline]
    pub fn has_insufficient_material(&self) -> bool {
        let [white, black] = &self.armies;
        let on_board = |role| !(white.with_role(role) | black.with_role(role)).is_empty();
        if on_board(Role::Pawn) || on_board(Role::Rook) || on_board(Role::Queen) {
            return false;
        }
        if on_board(Role::Knight) {
            return self.piece_count() == 3;
        }
        let bishop_on = |dark| {
            self.pieces()
                .any(|(square, piece)| piece.role() == Role::Bishop && square.is_dark() == dark)
        };
        !(bishop_on(true) && bishop_on(false))
    }

    pub(in crate::chess) fn cell(&self, square: Square) -> Cell {
        self.cells.get(square)
    }

    pub(in crate::chess) fn army(&self, colour: Colour) -> &Army {
        &self.armies[colour.index()]
    }

    pub(in crate::chess) fn attackers(&self, square: Square, by: Colour) -> PieceSet {
        self.attacks.get(square, by)
    }

    /// The squares of those pieces of `colour` that the other side attacks.
    #[inline(always)]
    pub(in crate::chess) fn attacked_pieces(
        &self,
        simd: impl Simd,
        colour: Colour,
    ) -> impl Iterator<Item = Square> {
        let found = self.cells.occupied(simd, colour) & self.attacks.attacked(simd, !colour);
        // The upper four ranks fit into the gaps between the lower ones.
        let mut folded = found as u64 | ((found >> 64) as u64) << 8;
        std::iter::from_fn(move || {
            let bit = NonZeroU64::new(folded)?.trailing_zeros() as u8;
            folded &= folded - 1;
            Some(Square::from_bits(bit | (bit & 8) << 3))
        })
    }

    /// Zero if one `step` from `square` lies an empty square that the side to move may stand on.
    #[inline(always)]
    pub(in crate::chess) fn obstacles_and_attackers(&self, square: Square, step: Step) -> u16 {
        let attackers = self.attackers(square.wrapping_step(step), !self.turn);
        attackers.bits() | u16::from(self.cells.beside(square, step).bits())
    }

    /// The first occupied square in one direction.
    pub(in crate::chess) fn first_piece(&self, start: Square, step: Step) -> Option<Square> {
        start.ray(step).find(|&square| !self.cell(square).is_empty())
    }
}
