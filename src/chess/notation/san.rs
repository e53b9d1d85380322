//! Standard algebraic notation (SAN): writing it, and reading it strictly.

use pgn_reader::shakmaty::{self, san::San};

use crate::chess::{
    board::Board,
    types::{Colour, Move, Piece, Role, Square, Wing},
};

impl Board {
    /// The one legal move that English SAN names, if there is just one. A check sign or capture
    /// sign may be missing, and the origin may be given without need.
    pub fn read_san(&self, text: &str) -> Option<Move> {
        let san = text.parse().ok()?;
        let legal = self.legal_moves();
        let mut fitting = legal.iter().filter(|&&chess_move| self.fits(chess_move, san));
        fitting.next().copied().filter(|_| fitting.next().is_none())
    }

    /// Whether the pieces stand as they would just after this move in English SAN.
    pub fn may_follow_san(&self, text: &str) -> bool {
        let mover = !self.turn();
        let holds = |square, role| self.piece_at(square) == Some(Piece::new(mover, role));
        let home = |file| Square::new(file, mover.back_rank());
        match text.parse() {
            Ok(San::Castle(side)) => {
                holds(home(side.king_to_file().into()), Role::King)
                    && holds(home(side.rook_to_file().into()), Role::Rook)
            }
            // SAN never gives a pawn's rank, so this is a move such as e4d5.
            Ok(San::Normal { role: shakmaty::Role::Pawn, rank: Some(_), .. }) => false,
            Ok(San::Normal { role, capture, to, promotion, .. }) => {
                let resets_count = capture || role == shakmaty::Role::Pawn;
                let arrived = Role::from_letter(promotion.unwrap_or(role).char());
                arrived.is_some_and(|role| holds(Square::from_ordinal(to.into()), role))
                    && (!resets_count || self.halfmove_clock() == 0)
            }
            _ => false,
        }
    }

    fn fits(&self, chess_move: Move, san: San) -> bool {
        let ours = |role: shakmaty::Role| Role::from_letter(role.char());
        let from = chess_move.from();
        match san {
            San::Castle(side) => {
                chess_move.is_castling()
                    && side.is_king_side() == (Wing::of(from, chess_move.to()) == Wing::King)
            }
            San::Normal { role, file, rank, capture, to, promotion } => {
                // A pawn that names no file stays on its own.
                let file = file.or((role == shakmaty::Role::Pawn).then_some(to.file()));
                chess_move.to().ordinal() == usize::from(to)
                    && !chess_move.is_castling()
                    && self.role_at(from) == ours(role)
                    && file.is_none_or(|file| u8::from(file) == from.file())
                    && rank.is_none_or(|rank| u8::from(rank) == from.rank())
                    && (!capture || self.victim(chess_move).is_some())
                    && chess_move.promotion() == promotion.and_then(ours)
            }
            San::Put { .. } | San::Null => false,
        }
    }

    /// A legal move, such as `Nbd7` or `exd8=Q#`.
    pub fn san(&self, chess_move: Move) -> String {
        let mut text = if chess_move.is_castling() {
            let wing = Wing::of(chess_move.from(), chess_move.to());
            if wing == Wing::King { "O-O" } else { "O-O-O" }.to_owned()
        } else {
            self.san_body(chess_move)
        };
        let after = self.after(chess_move);
        if after.in_check() {
            text.push(if after.is_checkmate() { '#' } else { '+' });
        }
        text
    }

    /// A line of legal moves as words, with the move numbers joined to them: `3...Nf6`, `4.O-O`.
    pub fn numbered_san(&self, moves: &[Move]) -> Vec<String> {
        let mut board = *self;
        let numbered = moves.iter().enumerate().map(|(index, &chess_move)| {
            let number = match board.turn() {
                Colour::White => format!("{}.", board.move_number()),
                Colour::Black if index == 0 => format!("{}...", board.move_number()),
                Colour::Black => String::new(),
            };
            let word = number + &board.san(chess_move);
            board.play(chess_move);
            word
        });
        numbered.collect()
    }

    fn san_body(&self, chess_move: Move) -> String {
        let (from, role) = (chess_move.from(), self.mover(chess_move).role());
        let captures = self.victim(chess_move).is_some();
        let mut text = String::new();
        if role == Role::Pawn {
            text.extend(captures.then_some(from.file_letter()));
        } else {
            text.push(role.letter().to_ascii_uppercase());
            let legal = self.legal_moves();
            let rivals: Vec<_> = legal
                .iter()
                .filter(|rival| rival.to() == chess_move.to() && rival.from() != from)
                .map(|rival| rival.from())
                .filter(|&square| self.role_at(square) == Some(role))
                .collect();
            let shares_file = rivals.iter().any(|rival| rival.file() == from.file());
            let shares_rank = rivals.iter().any(|rival| rival.rank() == from.rank());
            let needs_file = !rivals.is_empty() && (!shares_file || shares_rank);
            text.extend(needs_file.then_some(from.file_letter()));
            text.extend(shares_file.then_some(from.rank_digit()));
        }
        text.extend(captures.then_some('x'));
        text.push_str(&chess_move.to().to_string());
        if let Some(role) = chess_move.promotion() {
            text.extend(['=', role.letter().to_ascii_uppercase()]);
        }
        text
    }
}
