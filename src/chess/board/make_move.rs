//! Making moves.

use fearless_simd::Simd;

use super::{
    Board,
    mailbox::Cell,
    piece_set::{PieceSet, Slot, both_sides},
};
use crate::chess::types::{
    Change, Colour, Move, Piece, Role, Square, Wing,
    geometry::{self, Alignment, DIAGONAL_STEPS, STRAIGHT_STEPS, forward},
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
        self.forget_en_passant();
        if self.may_lose_castling_rights(from, to) {
            self.revoke_castling(from, to);
        }

        let change = if chess_move.is_plain() {
            self.relocate(simd, mover, from, to)
        } else {
            self.play_special(chess_move)
        };

        self.move_number = self.move_number.saturating_add(self.turn.index() as u32);
        self.pass_turn();
        let is_pawn = mover.role() == Role::Pawn;
        let is_reversible = !is_pawn & !matches!(change, Change::Capture { .. });
        self.halfmove_clock = u32::from(is_reversible) * self.halfmove_clock.saturating_add(1);
        if is_pawn & (from.rank().abs_diff(to.rank()) == 2) {
            self.offer_en_passant(to.wrapping_step(forward(self.turn)));
        }
        change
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
        self.settle(piece, slot, square);
    }

    /// Takes the piece off a square, if there is one.
    #[inline(never)]
    fn lift(&mut self, square: Square) -> Option<Piece> {
        let (piece, slot) = (self.piece_at(square)?, self.cell(square).slot());
        self.enlist(piece, slot, square, -1);
        self.attacks.erase(piece.colour(), slot);
        self.cells.set(square, Cell::EMPTY);
        self.toggle_rays_through(square);
        Some(piece)
    }

    /// Moves one piece, capturing whatever it lands on. The attack map's vector updates come before
    /// its single-square ones, because a vector load has to wait for a narrower store.
    #[inline(always)]
    fn relocate(&mut self, simd: impl Simd, mover: Piece, from: Square, to: Square) -> Change {
        let (slot, target) = (self.cell(from).slot(), self.cell(to));
        self.attacks.redraw_leaps(simd, mover, slot, to, target.as_set());
        self.keys.move_piece(mover, from, to);
        self.cells.set(from, Cell::EMPTY);
        self.toggle_rays_through(from);
        let change = if let Some(victim) = target.piece() {
            // A square that stays occupied changes no other piece's ray.
            self.enlist(victim, target.slot(), to, -1);
            Change::Capture { from: (mover, from), to: (mover, to), victim: (victim, to) }
        } else {
            self.toggle_rays_through(to);
            Change::Step { from: (mover, from), to: (mover, to) }
        };
        self.settle(mover, slot, to);
        change
    }

    /// Castling, a promotion or en passant.
    #[cold]
    fn play_special(&mut self, chess_move: Move) -> Change {
        let (from, to) = (chess_move.from(), chess_move.to());
        if chess_move.is_castling() {
            return self.castle(from, to);
        }
        let (pawn, slot) = (self.mover(chess_move), self.cell(from).slot());
        let arriving = Piece::new(self.turn, chess_move.promotion().unwrap_or(Role::Pawn));
        let taken = if chess_move.is_en_passant() { chess_move.en_passant_victim() } else { to };
        self.lift(from);
        let victim = self.lift(taken);
        self.place(arriving, slot, to);
        let (from, to) = ((pawn, from), (arriving, to));
        match victim {
            Some(victim) => Change::Capture { from, to, victim: (victim, taken) },
            None => Change::Step { from, to },
        }
    }

    /// Records a piece as standing on `square` and sliding from there.
    #[inline(always)]
    fn settle(&mut self, piece: Piece, slot: Slot, square: Square) {
        self.cells.set(square, Cell::new(piece, slot));
        let army = &mut self.armies[piece.colour().index()];
        army.squares[slot.index()] = square;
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

    /// Both pieces leave before either lands: in Chess960 one may land where the other stood.
    #[cold]
    fn castle(&mut self, king: Square, rook: Square) -> Change {
        let (wing, rank) = (Wing::of(king, rook), king.rank());
        let pieces = [Role::King, Role::Rook].map(|role| Piece::new(self.turn, role));
        let from = [(pieces[0], king), (pieces[1], rook)];
        let to =
            [(pieces[0], wing.king_destination(rank)), (pieces[1], wing.rook_destination(rank))];
        let slots = [king, rook].map(|square| self.cell(square).slot());
        self.lift(king);
        self.lift(rook);
        for ((piece, square), slot) in to.into_iter().zip(slots) {
            self.place(piece, slot, square);
        }
        Change::Castling { from, to }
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
