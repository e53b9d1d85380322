//! Making moves.

use fearless_simd::Simd;

use super::{
    Board,
    mailbox::Cell,
    piece_set::{PieceSet, Slot, both_sides},
};
use crate::chess::types::{
    Change, Colour, Move, Piece, Role, Square, Wing,
    geometry::{self, forward},
};
use crate::io::processor::baseline_simd;

impl Board {
    /// The position after a legal move.
    #[must_use]
    #[inline]
    pub fn after(&self, chess_move: Move) -> Self {
        let mut board = *self;
        board.play(chess_move);
        board
    }

    /// Makes a legal move, and says what it has changed.
    pub fn play(&mut self, chess_move: Move) -> Change {
        self.play_on(baseline_simd(), chess_move)
    }

    /// The same for a caller that has chosen its instruction set.
    #[inline(always)]
    pub fn play_on(&mut self, simd: impl Simd, chess_move: Move) -> Change {
        let (from, to) = (chess_move.from(), chess_move.to());
        let mover = self.mover(chess_move);
        self.halfmove_clock = self.halfmove_clock.saturating_add(1);
        self.forget_en_passant();

        let change = if chess_move.is_castling() {
            self.castle(from, to)
        } else if chess_move.is_en_passant() {
            self.take_en_passant(chess_move)
        } else {
            self.relocate(simd, mover, from, to, chess_move.promotion())
        };
        // A right is lost only by a move from or to a back rank.
        if from.is_on_back_rank() || to.is_on_back_rank() {
            self.revoke_castling(mover, from, to);
        }

        self.move_number = self.move_number.saturating_add(self.turn.index() as u32);
        self.pass_turn();
        if mover.role() == Role::Pawn {
            self.halfmove_clock = 0;
            if from.rank().abs_diff(to.rank()) == 2 {
                self.offer_en_passant(to.wrapping_step(forward(self.turn)));
            }
        }
        change
    }

    /// The key after a move, unless the move is special, illegal or changes a right. It is known long
    /// before the move has been made, which is what a prefetch needs.
    #[inline(always)]
    pub fn likely_key_after(&self, chess_move: Move) -> u64 {
        let (from, to) = (chess_move.from(), chess_move.to());
        self.keys.whole_after(self.cell(from).code(), from, to, self.cell(to).code())
    }

    /// The same for a null move.
    #[inline(always)]
    pub fn likely_key_after_null_move(&self) -> u64 {
        let mut keys = self.keys;
        keys.toggle_turn();
        keys.whole()
    }

    /// The position if the side to move, not being in check, could pass.
    #[must_use]
    pub fn after_null_move(&self) -> Self {
        let mut board = *self;
        board.forget_en_passant();
        board.pass_turn();
        board
    }

    pub(in crate::chess) fn pass_turn(&mut self) {
        self.turn = !self.turn;
        self.keys.toggle_turn();
    }

    /// Puts a piece on an empty square.
    pub(in crate::chess) fn place(&mut self, piece: Piece, slot: Slot, square: Square) {
        self.armies[piece.colour().index()].toggle(piece.role(), slot);
        self.attacks.redraw_leaps(baseline_simd(), piece, slot, square, PieceSet::EMPTY);
        self.toggle_rays_through(square);
        self.settle(piece, slot, square);
    }

    /// Takes the piece off an occupied square.
    #[inline(never)]
    fn lift(&mut self, square: Square) -> Slot {
        let slot = self.cell(square).slot();
        self.dismiss(square);
        if let Some(piece) = self.piece_at(square) {
            self.attacks.erase(piece.colour(), slot);
        }
        self.cells.set(square, Cell::EMPTY);
        self.toggle_rays_through(square);
        slot
    }

    /// Moves one piece, capturing whatever it lands on. The attack map's vector updates come before
    /// its single-square ones, because a vector load has to wait for a narrower store.
    #[inline(always)]
    fn relocate(
        &mut self,
        simd: impl Simd,
        mover: Piece,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Change {
        let (slot, victim) = (self.cell(from).slot(), self.piece_at(to));
        let mut arriving = mover;
        if let Some(role) = promotion {
            let army = &mut self.armies[mover.colour().index()];
            army.toggle(Role::Pawn, slot);
            army.toggle(role, slot);
            arriving = Piece::new(mover.colour(), role);
        }
        let victims = victim.map_or(PieceSet::EMPTY, |_| PieceSet::of(self.cell(to).slot()));
        self.attacks.redraw_leaps(simd, arriving, slot, to, victims);
        if victim.is_some() {
            self.dismiss(to);
            self.halfmove_clock = 0;
        }

        self.keys.toggle_piece(mover, from);
        self.cells.set(from, Cell::EMPTY);
        self.toggle_rays_through(from);
        // A square that stays occupied changes no other piece's ray.
        if victim.is_none() {
            self.toggle_rays_through(to);
        }
        self.settle(arriving, slot, to);
        match victim {
            Some(victim) => {
                Change::Capture { from: (mover, from), to: (arriving, to), victim: (victim, to) }
            }
            None => Change::Step { from: (mover, from), to: (arriving, to) },
        }
    }

    #[cold]
    fn take_en_passant(&mut self, capture: Move) -> Change {
        let [pawn, victim] = [self.turn, !self.turn].map(|side| Piece::new(side, Role::Pawn));
        let (from, to, taken) = (capture.from(), capture.to(), capture.en_passant_victim());
        self.lift(taken);
        self.relocate(baseline_simd(), pawn, from, to, None);
        Change::Capture { from: (pawn, from), to: (pawn, to), victim: (victim, taken) }
    }

    /// Records a piece as standing on `square` and sliding from there.
    #[inline(always)]
    fn settle(&mut self, piece: Piece, slot: Slot, square: Square) {
        self.cells.set(square, Cell::new(piece, slot));
        self.armies[piece.colour().index()].squares[slot.index()] = square;
        self.keys.toggle_piece(piece, square);
        self.attacks.draw_rays(&self.cells, piece, slot, square);
    }

    /// Strikes the piece on `square` from the lists and the key.
    #[inline(always)]
    fn dismiss(&mut self, square: Square) {
        let cell = self.cell(square);
        if let Some(piece) = cell.piece() {
            self.armies[piece.colour().index()].toggle(piece.role(), cell.slot());
            self.keys.toggle_piece(piece, square);
        }
    }

    /// Lengthens the rays that end on a square just emptied, or cuts those that cross a square
    /// about to be filled. Both flip the same bits.
    #[inline(always)]
    fn toggle_rays_through(&mut self, square: Square) {
        let sliders =
            Colour::ALL.map(|colour| self.attackers(square, colour) & self.army(colour).sliders);
        for (colour, slot) in both_sides(sliders) {
            let step = geometry::step_towards(self.army(colour).square(slot), square);
            self.attacks.toggle_ray(&self.cells, colour, slot, square, step);
        }
    }

    /// Both pieces leave before either lands: in Chess960 one may land where the other stood.
    #[cold]
    fn castle(&mut self, king: Square, rook: Square) -> Change {
        let (wing, rank) = (Wing::of(king, rook), king.rank());
        let pieces = [Role::King, Role::Rook].map(|role| Piece::new(self.turn, role));
        let from = [(pieces[0], king), (pieces[1], rook)];
        let to =
            [(pieces[0], wing.king_destination(rank)), (pieces[1], wing.rook_destination(rank))];
        let slots = [king, rook].map(|square| self.lift(square));
        for ((piece, square), slot) in to.into_iter().zip(slots) {
            self.place(piece, slot, square);
        }
        Change::Castling { from, to }
    }

    #[inline]
    fn revoke_castling(&mut self, mover: Piece, from: Square, to: Square) {
        for colour in Colour::ALL {
            let king_moved = mover == Piece::new(colour, Role::King);
            for right in &mut self.castling_rooks[colour.index()] {
                if let Some(rook) = right.take_if(|rook| king_moved || [from, to].contains(rook)) {
                    self.keys.toggle_castling(rook);
                }
            }
        }
    }

    fn forget_en_passant(&mut self) {
        if let Some(square) = self.en_passant.take() {
            self.keys.toggle_en_passant(square);
        }
    }

    /// Notes the square that a pawn has just skipped, if the side to move can legally take there.
    pub(in crate::chess) fn offer_en_passant(&mut self, skipped: Square) {
        let pawns = self.army(self.turn).with_role(Role::Pawn);
        if !(self.attackers(skipped, self.turn) & pawns).is_empty()
            && self.can_take_en_passant(skipped)
        {
            self.en_passant = Some(skipped);
            self.keys.toggle_en_passant(skipped);
        }
    }

    #[inline(never)]
    fn can_take_en_passant(&self, skipped: Square) -> bool {
        self.en_passant_captures(skipped).next().is_some()
    }

    /// The legal captures onto a skipped square. They empty two squares at once, which no pin
    /// test covers, and they are rare, so each is simply tried.
    pub(in crate::chess) fn en_passant_captures(
        &self,
        skipped: Square,
    ) -> impl Iterator<Item = Move> {
        let army = self.army(self.turn);
        (self.attackers(skipped, self.turn) & army.with_role(Role::Pawn))
            .into_iter()
            .map(move |slot| Move::en_passant(army.square(slot), skipped))
            .filter(|&capture| {
                let after = self.after(capture);
                !after.is_attacked(after.king(self.turn), after.turn)
            })
    }
}
