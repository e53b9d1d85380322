//! The legal move generator, in the two stages that the search wants.

use fearless_simd::Simd;

use super::{
    move_list::{MoveList, MoveSink},
    offset_table::{self, FILE_OFFSETS, KING_OFFSETS, KNIGHT_OFFSETS, Offsets},
};
use crate::chess::{
    board::{
        Board,
        piece_set::{PieceSet, Slot},
        position::Army,
    },
    types::{
        LAST_RANK, Move, PAWN_START_RANK, Piece, Role, Square, Step,
        geometry::{self, Alignment, KING_STEPS, KNIGHT_STEPS, forward, step_towards},
    },
};
use crate::cpu::baseline_simd;

/// A position with its checks worked out, which yields legal moves only.
pub struct MoveGenerator<'a> {
    board: &'a Board,
    own: &'a Army,
    enemy: &'a Army,
    king: Square,
    checkers: PieceSet,
}

impl Board {
    // This is large and has many callers, each of which would slow a debug build down.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.add_legal_moves(baseline_simd(), &mut moves);
        moves
    }

    #[inline(always)]
    pub(in crate::chess) fn add_legal_moves(&self, simd: impl Simd, moves: &mut impl MoveSink) {
        let generator = MoveGenerator::new(self);
        generator.add_noisy(simd, moves);
        generator.add_quiet(simd, moves);
    }
}

impl<'a> MoveGenerator<'a> {
    #[inline(always)]
    pub fn new(board: &'a Board) -> Self {
        let (own, enemy) = (board.army(board.turn), board.army(!board.turn));
        let king = own.square(Slot::KING);
        let checkers = board.attackers(king, !board.turn);
        Self { board, own, enemy, king, checkers }
    }

    /// Adds the captures and promotions.
    #[inline(always)]
    pub fn add_noisy(&self, simd: impl Simd, moves: &mut impl MoveSink) {
        self.add_noisy_by(simd, moves, PieceSet::FULL);
    }

    /// The same, but no capture by a piece outside `takers`, unless it is en passant.
    #[inline(always)]
    pub(super) fn add_noisy_by(
        &self,
        simd: impl Simd,
        moves: &mut impl MoveSink,
        takers: PieceSet,
    ) {
        let board = self.board;
        for to in board.attacked_pieces(simd, !board.turn) {
            for slot in board.attackers(to, board.turn) & takers {
                let from = self.own.square(slot);
                if !self.keeps_king_safe(slot, from, to) {
                    continue;
                }
                if to.relative_rank(board.turn) == LAST_RANK && self.pawns().contains(slot) {
                    add_promotions(moves, from, to);
                } else {
                    moves.push(Move::new(from, to));
                }
            }
        }
        for slot in self.pawns_on(LAST_RANK - 1) {
            let from = self.own.square(slot);
            let to = from.wrapping_step(forward(board.turn));
            if board.cell(to).is_empty() && self.keeps_king_safe(slot, from, to) {
                add_promotions(moves, from, to);
            }
        }
        if let Some(skipped) = board.en_passant {
            board.en_passant_captures(skipped).for_each(|capture| moves.push(capture));
        }
    }

    /// Adds all moves that [`Self::add_noisy`] does not.
    #[inline(always)]
    pub fn add_quiet(&self, simd: impl Simd, moves: &mut impl MoveSink) {
        let pinned = self.pinned();
        if !self.checkers.is_empty() {
            return self.add_quiet_evasions(moves, pinned);
        }
        let (board, own, free) = (self.board, self.own, !pinned);
        self.add_pawn_steps(moves, pinned);
        for slot in own.with_role(Role::Knight) & free {
            let from = own.square(slot);
            let open = offset_table::open_steps(simd, KNIGHT_STEPS, |step| {
                board.cells.beside(from, step).bits().into()
            });
            moves.push_offsets(Move::lifting(from), KNIGHT_OFFSETS.pick(open));
        }
        for slot in own.sliding_along(Alignment::Diagonal) & free {
            for step in geometry::DIAGONAL_STEPS {
                self.add_slide(moves, own.square(slot), step);
            }
        }
        for slot in own.sliding_along(Alignment::Straight) & free {
            for step in geometry::STRAIGHT_STEPS {
                self.add_slide(moves, own.square(slot), step);
            }
        }
        let safe = offset_table::open_steps(simd, KING_STEPS, |step| {
            board.obstacles_and_attackers(self.king, step)
        });
        moves.push_offsets(Move::lifting(self.king), KING_OFFSETS.pick(safe));
        self.add_pinned_moves_and_castling(moves, pinned);
    }

    /// The quiet ones among those, out of check.
    #[inline(always)]
    pub(super) fn add_pinned_moves_and_castling(
        &self,
        moves: &mut impl MoveSink,
        pinned: PieceSet,
    ) {
        for slot in pinned {
            self.add_moves_along_pin(moves, slot);
        }
        for slot in self.own.castling_rooks {
            let rook = self.own.square(slot);
            if self.can_castle(rook, pinned) {
                moves.push(Move::castling(self.king, rook));
            }
        }
    }

    /// Whether the generator would yield this move, which may come from anywhere.
    pub fn is_legal(&self, chess_move: Move) -> bool {
        let (board, from, to) = (self.board, chess_move.from(), chess_move.to());
        let Some(piece) = board.piece_at(from).filter(|piece| piece.colour() == board.turn) else {
            return false;
        };
        if !chess_move.is_plain() {
            return board.legal_moves().contains(&chess_move);
        }
        let slot = board.cell(from).slot();
        let target = board.piece_at(to);
        let attacks = board.attackers(to, board.turn).contains(slot);
        let reaches = match (piece.role(), target) {
            (_, Some(target)) if target.colour() == board.turn => false,
            (Role::Pawn, _) if to.relative_rank(board.turn) == LAST_RANK => false,
            (Role::Pawn, None) => self.pawn_steps_to(from, to),
            _ => attacks,
        };
        reaches && self.keeps_king_safe(slot, from, to)
    }

    #[inline(always)]
    pub(super) fn pinned(&self) -> PieceSet {
        let (board, enemy, king) = (self.board, self.enemy, self.king);
        let mut pinned = PieceSet::EMPTY;
        for slider in enemy.sliders & !self.checkers {
            let from = enemy.square(slider);
            if enemy.sliding_along(geometry::alignment(king, from)).contains(slider)
                && let Some(shield) = board.first_piece(king, step_towards(king, from))
                && board.attackers(shield, !board.turn).contains(slider)
                && board.piece_at(shield).is_some_and(|piece| piece.colour() == board.turn)
            {
                pinned |= PieceSet::of(board.cell(shield).slot());
            }
        }
        pinned
    }

    /// Most captures are made where no pin is possible, so this is seldom asked.
    #[inline(never)]
    fn is_pinned(&self, slot: Slot) -> bool {
        self.pinned().contains(slot)
    }

    fn pawns(&self) -> PieceSet {
        self.own.with_role(Role::Pawn)
    }

    /// Whether the king is safe after a move that the piece can otherwise make.
    #[inline(always)]
    fn keeps_king_safe(&self, slot: Slot, from: Square, to: Square) -> bool {
        if slot == Slot::KING {
            return self.is_safe_for_king(to);
        }
        let line = geometry::alignment(self.king, from);
        let suspects =
            self.board.attackers(from, !self.board.turn) & self.enemy.sliding_along(line);
        let holds_pin = suspects.is_empty()
            || !self.is_pinned(slot)
            || step_towards(self.king, from) == step_towards(self.king, to);
        holds_pin && (self.checkers.is_empty() || self.answers_check(to))
    }

    fn is_safe_for_king(&self, to: Square) -> bool {
        // The attack map ends a checking ray at the king, but the ray follows a king that retreats.
        let retreats_along_ray = (self.checkers & self.enemy.sliders).into_iter().any(|slot| {
            step_towards(self.enemy.square(slot), self.king) == step_towards(self.king, to)
        });
        !self.board.is_attacked(to, !self.board.turn) && !retreats_along_ray
    }

    /// The square of the checking piece, unless there are several.
    fn lone_checker(&self) -> Option<Square> {
        let checker = self.checkers.first().filter(|_| !self.checkers.has_several())?;
        Some(self.enemy.square(checker))
    }

    /// Whether a piece that arrives on `to` takes the checker or blocks it.
    fn answers_check(&self, to: Square) -> bool {
        self.lone_checker().is_some_and(|checker| {
            let step = step_towards(self.king, checker);
            to == checker
                || step != 0
                    && step == step_towards(self.king, to)
                    && step == step_towards(to, checker)
        })
    }

    /// Whether a pawn walks to the empty square `to` in one move.
    fn pawn_steps_to(&self, from: Square, to: Square) -> bool {
        let step = forward(self.board.turn);
        let ahead = from.wrapping_step(step);
        to == ahead
            || from.relative_rank(self.board.turn) == PAWN_START_RANK
                && to == ahead.wrapping_step(step)
                && self.board.cell(ahead).is_empty()
    }

    /// The pawns on one rank, as their owner counts it: those that attack the next one.
    #[inline(always)]
    pub(super) fn pawns_on(&self, rank: u8) -> PieceSet {
        let turn = self.board.turn;
        self.pawns() & self.board.attacks.on_rank((rank + 1) ^ turn.back_rank(), turn)
    }

    /// The steps of the pawns that are not pinned. Those on the starting rank go as a row.
    #[inline(always)]
    pub(super) fn add_pawn_steps(&self, moves: &mut impl MoveSink, pinned: PieceSet) {
        let (cells, turn, step) = (&self.board.cells, self.board.turn, forward(self.board.turn));
        let rank = |advance: u8| (PAWN_START_RANK + advance) ^ turn.back_rank();
        let unmoved = self.pawns_on(PAWN_START_RANK);
        let mut files = cells.files_holding(rank(0), Some(Piece::new(turn, Role::Pawn)));
        for slot in unmoved & pinned {
            files &= !(1 << self.own.square(slot).file());
        }
        let mut row = Move::lifting(Square::new(0, rank(0)));
        for advance in [1, 2] {
            files &= cells.files_holding(rank(advance), None);
            row = row.further(step);
            moves.push_offsets(row, FILE_OFFSETS.pick(files));
        }
        for slot in self.pawns() & !(pinned | unmoved | self.pawns_on(LAST_RANK - 1)) {
            let from = self.own.square(slot);
            moves.push_if(cells.is_open(from, step), Move::lifting(from).further(step));
        }
    }

    #[inline(always)]
    fn add_slide(&self, moves: &mut impl MoveSink, from: Square, step: Step) {
        if self.board.cells.is_open(from, step) {
            let length = 1 + self.board.cells.open_run(from.wrapping_step(step), step);
            moves.push_offsets(Move::lifting(from), (&Offsets::along(step), length));
        }
    }

    #[inline(never)]
    fn add_moves_along_pin(&self, moves: &mut impl MoveSink, slot: Slot) {
        let from = self.own.square(slot);
        if self.own.sliding_along(geometry::alignment(self.king, from)).contains(slot) {
            let step = step_towards(self.king, from);
            self.add_slide(moves, from, step);
            self.add_slide(moves, from, -step);
        } else if self.pawns().contains(slot) && from.file() == self.king.file() {
            for to in from.ray(forward(self.board.turn)).take(2) {
                let is_open = self.board.cell(to).is_empty() && self.pawn_steps_to(from, to);
                moves.push_if(is_open, Move::new(from, to));
            }
        }
    }

    #[inline(never)]
    pub(super) fn add_quiet_evasions(&self, moves: &mut impl MoveSink, pinned: PieceSet) {
        let board = self.board;
        for step in KING_STEPS {
            let to = self.king.wrapping_step(step);
            if board.cell(to).is_empty() && self.is_safe_for_king(to) {
                moves.push(Move::new(self.king, to));
            }
        }
        let Some(checker) = self.lone_checker() else { return };
        let blockers = !(pinned | PieceSet::KING);
        for to in geometry::between(self.king, checker) {
            for slot in board.attackers(to, board.turn) & blockers & !self.pawns() {
                moves.push(Move::new(self.own.square(slot), to));
            }
            if to.relative_rank(board.turn) != LAST_RANK
                && let Some(from) = board.first_piece(to, -forward(board.turn))
                && board.piece_at(from).is_some_and(|piece| piece.colour() == board.turn)
                && (self.pawns() & blockers).contains(board.cell(from).slot())
                && self.pawn_steps_to(from, to)
            {
                moves.push(Move::new(from, to));
            }
        }
    }

    #[inline(always)]
    fn can_castle(&self, rook: Square, pinned: PieceSet) -> bool {
        // Most often the king's neighbour is in the way, which is quick to see.
        let neighbour = self.king.wrapping_step(step_towards(self.king, rook));
        (neighbour == rook || self.board.cell(neighbour).is_empty())
            && self.board.castling_obstacle(self.king, rook).is_none()
            && self.board.castling_danger(self.king, rook).is_none()
            // In Chess960 the rook may be all that shields the king's destination.
            && !pinned.contains(self.board.cell(rook).slot())
    }
}

fn add_promotions(moves: &mut impl MoveSink, from: Square, to: Square) {
    for role in Role::PROMOTIONS {
        moves.push(Move::promoting(from, to, role));
    }
}
