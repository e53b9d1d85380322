//! Why a move, a game or a file is refused.

use std::{error::Error, fmt, io};

use super::phrases::{Words, capitalised, text};
use crate::{
    chess::{
        CastlingStyle, Colour, DroppedRight, Illegal, MoveError, NoCastling, Placed, Role,
        SetupError, Square,
        notation::{
            FenError, ListError, MAX_GAME_PLIES, MoveNumber, MoveSyntax,
            pgn::{BadGame, Flaw, PgnError},
        },
    },
    review::GameName,
};

/// Shows each type in English, for UCI and EPD.
macro_rules! display_in_english {
    ($($kind:ty => $method:ident),*) => {$(
        impl fmt::Display for $kind {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str(&Words::english().$method(self))
            }
        }

        impl Error for $kind {}
    )*};
}
display_in_english!(
    MoveError => move_error, ListError => list_error, FenError => fen_error,
    SetupError => setup_error, DroppedRight => dropped_right
);

impl Words {
    pub fn move_error(self, error: &MoveError) -> String {
        match error.clone() {
            MoveError::Unreadable { text, syntax: MoveSyntax::Typed } => {
                text!(self, "refused-unreadable", text)
            }
            MoveError::Unreadable { text, syntax: MoveSyntax::Uci } => {
                text!(self, "refused-unreadable-uci", text)
            }
            MoveError::Illegal { text, reason: reason @ Illegal::Ambiguous(_) } => {
                text!(self, "refused-ambiguous", text, reason = self.illegal(reason))
            }
            MoveError::Illegal { text, reason } => {
                text!(self, "refused-illegal", text, reason = self.illegal(reason))
            }
            MoveError::GameTooLong => text!(self, "refused-too-long", limit = MAX_GAME_PLIES),
        }
    }

    pub fn list_error(self, error: &ListError) -> String {
        text!(self, "refused-in-list", number = error.number, cause = self.move_error(&error.cause))
    }

    fn illegal(self, reason: Illegal) -> String {
        let how_it_moves = |role: Role| text!(self, "how-it-moves", role);
        match reason {
            Illegal::EmptySquare(square) => text!(self, "illegal-empty-square", square),
            Illegal::WrongSide { piece, turn } => {
                text!(self, "illegal-wrong-side", piece, owner = !turn, turn)
            }
            Illegal::NoMovement(piece) => text!(self, "illegal-no-movement", piece),
            Illegal::NotItsMove { piece, to } => {
                text!(self, "illegal-not-its-move", piece, to, rule = how_it_moves(piece.0))
            }
            Illegal::Blocked { piece, to, blocker } => {
                text!(self, "illegal-blocked", piece, to, blocker)
            }
            Illegal::OwnPiece { piece, victim } => text!(self, "illegal-own-piece", piece, victim),
            Illegal::PawnBackward { from, to } => text!(self, "illegal-pawn-backward", from, to),
            Illegal::PawnCapturesStraight { from, victim } => {
                text!(self, "illegal-pawn-straight", from, victim)
            }
            Illegal::PawnDoubleStep { from, to } => {
                text!(self, "illegal-pawn-double-step", from, to)
            }
            Illegal::PawnNothingToTake { from, to } => {
                text!(self, "illegal-pawn-diagonal", from, to)
            }
            Illegal::EnPassantLapsed(square) => text!(self, "illegal-en-passant-lapsed", square),
            Illegal::NoEnPassant(square) => text!(self, "illegal-no-en-passant", square),
            Illegal::MissingPromotion(square) => text!(self, "illegal-missing-promotion", square),
            Illegal::WrongPromotion(role) => {
                text!(self, "illegal-wrong-promotion", piece = self.role(role, "a"))
            }
            Illegal::NeedlessPromotion { piece, to } => {
                text!(self, "illegal-needless-promotion", piece, to)
            }
            Illegal::Pinned { piece, king, attacker } => {
                text!(self, "illegal-pinned", piece, king, attacker)
            }
            Illegal::EnPassantExposes { king, attacker } => {
                text!(self, "illegal-en-passant-exposes", king, attacker)
            }
            Illegal::UnansweredCheck { king, attacker } => {
                text!(self, "illegal-unanswered-check", king, attacker)
            }
            Illegal::IntoCheck { to, attacker } => text!(self, "illegal-into-check", to, attacker),
            Illegal::Castling(reason) => {
                text!(self, "illegal-castling", reason = self.no_castling(&reason))
            }
            Illegal::NoSuchPiece { turn, role, file, rank } => {
                self.no_such_piece(turn, role, file, rank)
            }
            Illegal::NoneReaches { turn: side, role, to } => {
                text!(
                    self,
                    "illegal-none-reaches",
                    none = self.role(role, "no"),
                    side,
                    to,
                    rule = how_it_moves(role)
                )
            }
            Illegal::NothingToTake(square) => text!(self, "illegal-nothing-to-take", square),
            Illegal::KingLeap => text!(self, "illegal-king-leap"),
            Illegal::Ambiguous(moves) => {
                let choices = moves.into_iter().map(|(role, each)| {
                    let (piece, typed) =
                        (Placed(role, each.from()), each.uci(CastlingStyle::Standard));
                    text!(self, "illegal-choice", piece, move = typed)
                });
                text!(self, "illegal-ambiguous", choices = self.list(choices.collect(), "list-or"))
            }
            Illegal::GameOver(outcome) => {
                text!(self, "illegal-game-over", ending = self.outcome(outcome))
            }
        }
    }

    fn no_such_piece(self, side: Colour, role: Role, file: Option<u8>, rank: Option<u8>) -> String {
        let (none, square) =
            (self.role(role, "no"), Square::new(file.unwrap_or(0), rank.unwrap_or(0)));
        match (file, rank) {
            (Some(_), Some(_)) => text!(self, "illegal-none-on-square", side, none, square),
            (Some(_), None) => {
                text!(self, "illegal-none-on-file", side, none, file = square.file_letter())
            }
            (None, Some(_)) => {
                text!(self, "illegal-none-on-rank", side, none, rank = square.rank_digit())
            }
            (None, None) => text!(self, "illegal-no-such-piece", side, none),
        }
    }

    fn no_castling(self, reason: &NoCastling) -> String {
        match *reason {
            NoCastling::KingMoved => text!(self, "castling-king-moved"),
            NoCastling::RookMoved(square) => text!(self, "castling-rook-moved", square),
            NoCastling::RookHasMoved(square) => text!(self, "castling-rook-has-moved", square),
            NoCastling::RookTaken(square) => text!(self, "castling-rook-taken", square),
            NoCastling::NoRook => text!(self, "castling-no-rook"),
            NoCastling::NoRight(square) => text!(self, "castling-no-right", square),
            NoCastling::Obstacle(piece) => text!(self, "castling-obstacle", piece),
            NoCastling::InCheck(attacker) => text!(self, "castling-in-check", attacker),
            NoCastling::CrossesAttack(square, attacker) => {
                text!(self, "castling-crosses-attack", square, attacker)
            }
            NoCastling::LandsInCheck(square, attacker) => {
                text!(self, "castling-lands-in-check", square, attacker)
            }
        }
    }

    pub fn fen_error(self, error: &FenError) -> String {
        match error.clone() {
            FenError::FieldCount(count) => text!(self, "fen-field-count", count),
            FenError::RankCount(count) => text!(self, "fen-rank-count", count),
            FenError::RankLength(rank, count) => text!(self, "fen-rank-length", rank, count),
            FenError::Piece(text) => text!(self, "fen-piece", text),
            FenError::Turn(text) => text!(self, "fen-turn", text),
            FenError::Castling(text) => text!(self, "fen-castling", text),
            FenError::EnPassant(text) => text!(self, "fen-en-passant", text),
            FenError::HalfmoveClock(text) => {
                text!(self, "fen-halfmove-clock", text, limit = u32::MAX)
            }
            FenError::MoveNumber(text) => text!(self, "fen-move-number", text, limit = u32::MAX),
            FenError::Unplayable(error) => self.setup_error(&error),
        }
    }

    fn setup_error(self, error: &SetupError) -> String {
        match *error {
            SetupError::NoKing(side) => text!(self, "fen-no-king", side),
            SetupError::SeveralKings(side) => text!(self, "fen-several-kings", side),
            SetupError::TooManyPieces { side, count, limit } => {
                text!(self, "fen-too-many-pieces", side, count, limit)
            }
            SetupError::PawnOnBackRank(square) => text!(self, "fen-pawn-on-back-rank", square),
            SetupError::KingCanBeTaken(side) => text!(self, "fen-king-can-be-taken", side),
        }
    }

    pub fn dropped_right(self, right: &DroppedRight) -> String {
        match *right {
            DroppedRight::Castling { rook } => text!(self, "fen-dropped-castling", rook),
            DroppedRight::EnPassant(square) => text!(self, "fen-dropped-en-passant", square),
        }
    }

    pub fn game_name(self, GameName { file, number }: &GameName) -> String {
        match file.as_deref() {
            Some(file) => text!(self, "game-name-in-file", file, number = *number),
            None => text!(self, "game-name", number = *number),
        }
    }

    /// The same at the start of a line, where a file's name keeps its case.
    pub fn game_heading(self, name: &GameName) -> String {
        if name.file.is_some() { self.game_name(name) } else { capitalised(&self.game_name(name)) }
    }

    /// `file` is named only if there are several.
    pub fn bad_game(self, bad: &BadGame, file: Option<String>) -> String {
        let game = self.game_name(&GameName { file, number: bad.number });
        text!(self, "pgn-bad-game", game, line = bad.line, cause = self.pgn_error(&bad.error))
    }

    pub fn flaw(self, flaw: &Flaw, game: &GameName) -> String {
        let game = self.game_name(game);
        match flaw.clone() {
            Flaw::BadVariation { line, error } => {
                text!(self, "pgn-bad-variation", game, line, cause = self.pgn_error(&error))
            }
            Flaw::NoEndMarker => text!(self, "pgn-no-end-marker", game),
            Flaw::TwoResults { kept, dropped } => {
                text!(self, "pgn-two-results", game, kept, dropped)
            }
        }
    }

    fn pgn_error(self, error: &PgnError) -> String {
        match error.clone() {
            PgnError::Variant(name) => text!(self, "pgn-variant", name),
            PgnError::Fen(cause) => text!(self, "pgn-fen", cause = self.fen_error(&cause)),
            PgnError::Move { at: MoveNumber(number, side), cause } => {
                text!(self, "pgn-move", side, number, cause = self.move_error(&cause))
            }
            PgnError::LooseLetter(text) => text!(self, "pgn-loose-letter", text),
            PgnError::PawnOrKnight(text) => text!(self, "pgn-pawn-or-knight", text),
            PgnError::Tag(text) => text!(self, "pgn-tag", text),
            PgnError::NumberGoesBack(number) => text!(self, "pgn-number-goes-back", number),
            PgnError::NumberJumps { due, written } => text!(self, "pgn-number-jumps", due, written),
            PgnError::NullMoveInCheck => text!(self, "pgn-null-move-in-check"),
            PgnError::EarlyVariation => text!(self, "pgn-early-variation"),
            PgnError::UnopenedVariation => text!(self, "pgn-unopened-variation"),
            PgnError::UnclosedVariation => text!(self, "pgn-unclosed-variation"),
            PgnError::UnopenedComment => text!(self, "pgn-unopened-comment"),
            PgnError::UnclosedComment => text!(self, "pgn-unclosed-comment"),
            PgnError::TooDeep(limit) => text!(self, "pgn-too-deep", limit),
            PgnError::TooManyMegabytes(limit) => text!(self, "pgn-too-many-megabytes", limit),
            PgnError::TooManyTokens(limit) => text!(self, "pgn-too-many-tokens", limit),
        }
    }

    /// The rarer ones are in the system's own words.
    pub fn file_error(self, error: &io::Error) -> String {
        match error.kind() {
            io::ErrorKind::InvalidData => text!(self, "file-not-text"),
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => text!(self, "file-missing"),
            io::ErrorKind::AlreadyExists => text!(self, "file-exists"),
            io::ErrorKind::IsADirectory => text!(self, "file-is-folder"),
            io::ErrorKind::PermissionDenied => text!(self, "file-forbidden"),
            io::ErrorKind::StorageFull => text!(self, "file-disk-full"),
            _ => error.to_string(),
        }
    }
}
