//! Judging a move that someone proposes, rule by rule, so as to name the rule that it breaks.
//!
//! The search never comes here. A property test holds this and the generator in agreement.

use super::illegal::{Illegal, NoCastling, Placed};
use crate::chess::{
    board::Board,
    game::Game,
    types::{
        LAST_RANK, Move, PAWN_START_RANK, Piece, Role, STANDARD_KING_FILE, Square, Wing,
        geometry::{self, Alignment, KING_STEPS, KNIGHT_STEPS},
    },
};

impl Game {
    /// The move from one square to another. Castling is the king's move onto its rook, or to its
    /// destination if that is more than a step away.
    pub fn judge(
        &self,
        from: Square,
        to: Square,
        promotion: Option<Role>,
    ) -> Result<Move, Illegal> {
        let board = self.board();
        let mover = board.piece_at(from).ok_or(Illegal::EmptySquare(from))?;
        let piece = Placed(mover.role(), from);
        if mover.colour() != board.turn() {
            return Err(Illegal::WrongSide { piece, turn: board.turn() });
        }
        if from == to {
            return Err(Illegal::NoMovement(piece));
        }
        let chess_move = match mover.role() {
            Role::Pawn => self.judge_pawn(from, to)?,
            Role::King if promotion.is_none() && means_castling(board, from, to) => {
                return self.judge_castling(Wing::of(from, to));
            }
            _ => judge_piece(board, piece, to)?,
        };
        if let Some(victim) = board.piece_at(to).filter(|victim| victim.colour() == board.turn()) {
            return Err(Illegal::OwnPiece { piece, victim: Placed(victim.role(), to) });
        }
        judge_king_safety(board, piece, chess_move)?;
        match (promotion, piece.0 == Role::Pawn && to.relative_rank(board.turn()) == LAST_RANK) {
            (None, false) => Ok(chess_move),
            (None, true) => Err(Illegal::MissingPromotion(to)),
            (Some(_), false) => Err(Illegal::NeedlessPromotion { piece, to }),
            (Some(role @ (Role::Pawn | Role::King)), true) => Err(Illegal::WrongPromotion(role)),
            (Some(role), true) => Ok(Move::promoting(from, to, role)),
        }
    }

    pub fn judge_castling(&self, wing: Wing) -> Result<Move, Illegal> {
        let board = self.board();
        let refuse = |reason| Err(Illegal::Castling(reason));
        let Some(rook) = board.castling_rook(board.turn(), wing) else {
            return refuse(self.why_no_right(wing));
        };
        let king = board.king(board.turn());
        if let Some(obstacle) = board.castling_obstacle(king, rook).and_then(|at| board.placed(at))
        {
            return refuse(NoCastling::Obstacle(obstacle));
        }
        let castling = Move::castling(king, rook);
        let landing = castling.landing();
        if let Some(square) = board.castling_danger(king, rook)
            && let Some(attacker) = attacker(board, square, board)
        {
            return refuse(match square {
                _ if square == king => NoCastling::InCheck(attacker),
                _ if square == landing => NoCastling::LandsInCheck(square, attacker),
                _ => NoCastling::CrossesAttack(square, attacker),
            });
        }
        match attacker(&board.after(castling), landing, board) {
            Some(attacker) => refuse(NoCastling::LandsInCheck(landing, attacker)),
            None => Ok(castling),
        }
    }

    fn why_no_right(&self, wing: Wing) -> NoCastling {
        let (board, turn) = (self.board(), self.board().turn());
        for (before, chess_move) in self.history() {
            match before.castling_rook(turn, wing) {
                _ if chess_move.from() == before.king(turn) => return NoCastling::KingMoved,
                Some(rook) if chess_move.from() == rook => return NoCastling::RookMoved(rook),
                Some(rook) if chess_move.to() == rook => return NoCastling::RookTaken(rook),
                _ => {}
            }
        }
        let king = board.king(turn);
        if king.rank() != turn.back_rank() {
            return NoCastling::KingMoved;
        }
        let outward = if wing == Wing::King { geometry::EAST } else { -geometry::EAST };
        let is_rook =
            |&square: &Square| board.piece_at(square) == Some(Piece::new(turn, Role::Rook));
        match king.ray(outward).filter(is_rook).last() {
            None => NoCastling::NoRook,
            // The king keeps its other right only while it stays at home.
            Some(rook)
                if Wing::ALL.iter().any(|&wing| board.castling_rook(turn, wing).is_some()) =>
            {
                NoCastling::RookHasMoved(rook)
            }
            Some(rook) => NoCastling::NoRight(rook),
        }
    }

    fn judge_pawn(&self, from: Square, to: Square) -> Result<Move, Illegal> {
        let (board, piece) = (self.board(), Placed(Role::Pawn, from));
        let start_rank = from.relative_rank(board.turn());
        let advance = to.relative_rank(board.turn()) as i8 - start_rank as i8;
        match (advance, from.file().abs_diff(to.file())) {
            (..=-1, _) => Err(Illegal::PawnBackward { from, to }),
            (2, 0) if start_rank != PAWN_START_RANK => Err(Illegal::PawnDoubleStep { from, to }),
            (1 | 2, 0) => {
                judge_path(board, piece, to)?;
                match board.piece_at(to).zip(board.placed(to)) {
                    None => Ok(Move::new(from, to)),
                    Some((own, blocker)) if own.colour() == board.turn() => {
                        Err(Illegal::Blocked { piece, to, blocker })
                    }
                    Some((_, victim)) => Err(Illegal::PawnCapturesStraight { from, victim }),
                }
            }
            (1, 1) if board.piece_at(to).is_some() => Ok(Move::new(from, to)),
            (1, 1) => self.judge_en_passant(Move::en_passant(from, to)),
            _ => Err(Illegal::NotItsMove { piece, to }),
        }
    }

    fn judge_en_passant(&self, capture: Move) -> Result<Move, Illegal> {
        let (board, passed) = (self.board(), capture.en_passant_victim());
        let (from, to, enemy) = (capture.from(), capture.to(), !board.turn());
        if board.en_passant == Some(to) {
            return Ok(capture);
        }
        if board.piece_at(passed) != Some(Piece::new(enemy, Role::Pawn))
            || passed.relative_rank(enemy) != PAWN_START_RANK + 2
        {
            return Err(Illegal::PawnNothingToTake { from, to });
        }
        // The board forgets a right that cannot be used because of the king, which then is the reason.
        let arrival = self.moves().iter().rposition(|earlier| earlier.to() == passed);
        match arrival.filter(|&ply| self.moves()[ply].from().rank().abs_diff(passed.rank()) == 2) {
            Some(ply) if ply + 1 == self.moves().len() => Ok(capture),
            Some(ply) if self.rewound(ply + 1).board().en_passant.is_some() => {
                Err(Illegal::EnPassantLapsed(passed))
            }
            _ => {
                judge_king_safety(board, Placed(Role::Pawn, from), capture)?;
                Err(Illegal::NoEnPassant(passed))
            }
        }
    }
}

fn means_castling(board: &Board, from: Square, to: Square) -> bool {
    let (turn, wing) = (board.turn(), Wing::of(from, to));
    let right = board.castling_rook(turn, wing);
    let leaps_to_destination = to == wing.king_destination(turn.back_rank())
        && from.rank() == to.rank()
        && from.file().abs_diff(to.file()) > 1
        && (right.is_some() || from.file() == STANDARD_KING_FILE);
    let takes_own_rook = board.piece_at(to) == Some(Piece::new(turn, Role::Rook))
        && [from, to].iter().all(|square| square.rank() == turn.back_rank())
        && right.map_or(from.file() == STANDARD_KING_FILE && [0, 7].contains(&to.file()), |rook| {
            rook == to
        });
    leaps_to_destination || takes_own_rook
}

fn judge_piece(board: &Board, piece: Placed, to: Square) -> Result<Move, Illegal> {
    let Placed(role, from) = piece;
    let leaps = |steps: [_; 8]| steps.into_iter().any(|step| from.step(step) == Some(to));
    let line = geometry::alignment(from, to);
    let is_its_move = match role {
        Role::Knight => leaps(KNIGHT_STEPS),
        Role::Bishop => line == Alignment::Diagonal,
        Role::Rook => line == Alignment::Straight,
        Role::Queen => line != Alignment::None,
        Role::King | Role::Pawn => leaps(KING_STEPS),
    };
    if !is_its_move {
        return Err(Illegal::NotItsMove { piece, to });
    }
    judge_path(board, piece, to).map(|()| Move::new(from, to))
}

fn judge_path(board: &Board, piece: Placed, to: Square) -> Result<(), Illegal> {
    match geometry::between(piece.1, to).find_map(|square| board.placed(square)) {
        Some(blocker) => Err(Illegal::Blocked { piece, to, blocker }),
        None => Ok(()),
    }
}

fn judge_king_safety(board: &Board, piece: Placed, chess_move: Move) -> Result<(), Illegal> {
    let after = board.after(chess_move);
    let king = after.king(board.turn());
    let Some(attacker) = attacker(&after, king, board) else { return Ok(()) };
    let checked_before =
        board.attackers(king, after.turn()).contains(board.cell(attacker.1).slot());
    Err(match piece.0 {
        Role::King => Illegal::IntoCheck { to: king, attacker },
        _ if checked_before => Illegal::UnansweredCheck { king, attacker },
        _ if chess_move.is_en_passant() => Illegal::EnPassantExposes { king, attacker },
        _ => Illegal::Pinned { piece, king, attacker },
    })
}

/// A piece on `board` that attacks `square` and belongs to the side not to move in `position`.
fn attacker(board: &Board, square: Square, position: &Board) -> Option<Placed> {
    let enemy = !position.turn();
    board.placed(board.army(enemy).square(board.attackers(square, enemy).first()?))
}
