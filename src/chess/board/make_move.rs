//! Making moves.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::{
    Board,
    attack_map::rays,
    mailbox::Cell,
    piece_set::{PieceSet, Slot, both_sides},
};
use crate::chess::types::{
    Change, Colour, Move, Piece, Role, Square, Wing,
    geometry::{self, Alignment, DIAGONAL_STEPS, STRAIGHT_STEPS, forward},
};
use crate::cpu::baseline_simd;

impl Board {
    /// The position after a legal move.
    #[must_use]
    // This is large and has many callers, each of which would slow a debug build down.
    #[cfg_attr(not(debug_assertions), inline)]
    pub fn after(&self, chess_move: Move) -> Self {
        let mut board = *self;
        self.play_on_copy(baseline_simd(), chess_move, &mut board);
        board
    }

    /// Makes a legal move.
    pub fn play(&mut self, chess_move: Move) {
        let before = *self;
        before.play_on_copy(baseline_simd(), chess_move, self);
    }

    /// What a legal move would do to the pieces.
    #[inline(always)]
    pub fn change(&self, chess_move: Move) -> Change {
        let (from, to, mover) = (chess_move.from(), chess_move.to(), self.mover(chess_move));
        let (mut arriving, mut taken) = (mover, to);
        if !chess_move.is_plain() {
            std::hint::cold_path();
            if chess_move.is_castling() {
                let (wing, rank) = (Wing::of(from, to), from.rank());
                let rook = Piece::new(self.turn, Role::Rook);
                return Change::Castling {
                    from: [(mover, from), (rook, to)],
                    to: [(mover, wing.king_destination(rank)), (rook, wing.rook_destination(rank))],
                };
            }
            match chess_move.promotion() {
                Some(role) => arriving = Piece::new(self.turn, role),
                None => taken = chess_move.en_passant_victim(),
            }
        }
        let (from, to) = ((mover, from), (arriving, to));
        match self.piece_at(taken) {
            Some(victim) => Change::Capture { from, to, victim: (victim, taken) },
            None => Change::Step { from, to },
        }
    }

    /// Makes any board a `copy` of this one after a legal move. What can be is read from this one,
    /// since reading what has only just been written makes the processor wait.
    #[inline(always)]
    pub fn play_on_copy(&self, simd: impl Simd, chess_move: Move, copy: &mut Self) {
        let (from, to) = (chess_move.from(), chess_move.to());
        let (mover, turn) = (self.mover(chess_move), self.turn);
        // Each part takes a few vector moves, where the whole would take a call to `memcpy`.
        copy.cells = self.cells;
        copy.armies = self.armies;
        (copy.keys, copy.surpluses) = (self.keys, self.surpluses);
        (copy.en_passant, copy.turn) = (self.en_passant, turn);
        copy.forget_en_passant();
        if self.may_lose_castling_rights(from, to) {
            copy.revoke_castling(from, to);
        }

        if chess_move.is_plain() {
            copy.relocate(simd, self, mover, from, to);
        } else {
            copy.attacks = self.attacks;
            copy.play_special(chess_move);
        }

        copy.move_number = self.move_number.saturating_add(turn.index() as u32);
        copy.pass_turn();
        let is_pawn = mover.role() == Role::Pawn;
        let is_reversible = !is_pawn & self.is_quiet(chess_move);
        copy.halfmove_clock = u32::from(is_reversible) * self.halfmove_clock.saturating_add(1);
        // One test, which is seldom true, is easier to guess than one for each condition.
        let skipped = to.wrapping_step(forward(!turn));
        let takers = self.attackers(skipped, !turn) & self.army(!turn).with_role(Role::Pawn);
        let has_skipped = is_pawn & (from.rank().abs_diff(to.rank()) == 2);
        if takers.bits() * u16::from(has_skipped) != 0 {
            copy.offer_en_passant(skipped);
        }
    }

    /// The key after a move, unless the move is special, illegal or changes a right. It is known long
    /// before the move has been made, which is what a prefetch needs. Upcoming repetition relies on it too: no
    /// move for which it is wrong can repeat a position.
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
    #[inline(always)]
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
        self.enlist(piece, slot, square, 1);
        self.attacks.redraw_leaps(baseline_simd(), piece, slot, square, PieceSet::EMPTY);
        self.toggle_rays_through(square);
        self.cast_rays(piece, slot, square);
        self.settle(piece, slot, square);
    }

    /// Takes a piece off its square, and gives the slot that it had.
    fn lift(&mut self, piece: Piece, square: Square) -> Slot {
        let slot = self.cell(square).slot();
        self.enlist(piece, slot, square, -1);
        self.attacks.erase(piece.colour(), slot);
        self.cells.set(square, Cell::EMPTY);
        self.toggle_rays_through(square);
        slot
    }

    /// Moves one piece, capturing whatever it lands on. The pieces stand as they do `before`.
    #[inline(always)]
    fn relocate<S: Simd>(
        &mut self,
        simd: S,
        before: &Self,
        mover: Piece,
        from: Square,
        to: Square,
    ) {
        let (slot, target) = (before.cell(from).slot(), before.cell(to));
        if rays::are_quick::<S>() {
            self.attacks = before.attacks.after(simd, &before.cells, mover, from, to);
            self.cells.set(from, Cell::EMPTY);
        } else {
            self.attacks = before.attacks;
            // The vector update comes first, because a vector load has to wait for a narrower store.
            self.attacks.redraw_leaps(simd, mover, slot, to, target.as_set());
            self.cells.set(from, Cell::EMPTY);
            self.toggle_rays_through(from);
            // A square that stays occupied changes no other piece's ray.
            if target.is_empty() {
                self.toggle_rays_through(to);
            }
            self.cast_rays(mover, slot, to);
        }
        self.keys.move_piece(mover, from, to);
        self.settle(mover, slot, to);
        if let Some(victim) = target.piece() {
            self.enlist(victim, target.slot(), to, -1);
        }
    }

    /// Castling, a promotion or en passant. All pieces leave before any lands: in Chess960 the king
    /// may land where the rook stood.
    #[cold]
    fn play_special(&mut self, chess_move: Move) {
        let change = self.change(chess_move);
        let slots: ArrayVec<_, 2> =
            change.departures().map(|(piece, square)| self.lift(piece, square)).collect();
        for ((piece, square), slot) in change.arrivals().zip(slots) {
            self.place(piece, slot, square);
        }
    }

    /// Records a piece as standing on `square`.
    #[inline(always)]
    fn settle(&mut self, piece: Piece, slot: Slot, square: Square) {
        self.cells.set(square, Cell::new(piece, slot));
        self.armies[piece.colour().index()].squares[slot.index()] = square;
    }

    /// Adds a piece's attacks from `square`, if it is a slider.
    #[inline(always)]
    fn cast_rays(&mut self, piece: Piece, slot: Slot, square: Square) {
        let army = &self.armies[piece.colour().index()];
        if army.sliding_along(Alignment::Diagonal).contains(slot) {
            self.attacks.draw_rays(&self.cells, piece.colour(), slot, square, DIAGONAL_STEPS);
        }
        if army.sliding_along(Alignment::Straight).contains(slot) {
            self.attacks.draw_rays(&self.cells, piece.colour(), slot, square, STRAIGHT_STEPS);
        }
    }

    /// Enters a piece in the lists, the count and the key; with a `count` of -1, strikes it from them.
    #[inline(always)]
    fn enlist(&mut self, piece: Piece, slot: Slot, square: Square, count: i8) {
        self.armies[piece.colour().index()].toggle(piece.role(), slot);
        self.keys.toggle_piece(piece, square);
        if let Some(surplus) = self.surpluses.get_mut(piece.role().index()) {
            *surplus += count * piece.colour().sign() as i8;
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

    /// False only if a move between these squares surely costs no right.
    #[inline(always)]
    fn may_lose_castling_rights(&self, from: Square, to: Square) -> bool {
        let slot = self.cell(from).slot();
        let moved = if slot == Slot::KING { PieceSet::FULL } else { PieceSet::of(slot) };
        let own = self.army(self.turn).castling_rooks & moved;
        !(own | self.army(!self.turn).castling_rooks & self.cell(to).as_set()).is_empty()
    }

    /// To be called before the pieces move.
    #[cold]
    fn revoke_castling(&mut self, from: Square, to: Square) {
        for army in &mut self.armies {
            for slot in army.castling_rooks {
                let rook = army.square(slot);
                if from == army.square(Slot::KING) || [from, to].contains(&rook) {
                    army.castling_rooks ^= PieceSet::of(slot);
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
