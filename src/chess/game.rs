//! A position with its history, and the ways a game ends.

use std::ops::Not;

use super::{
    board::Board,
    types::{Colour, Move, Role, Square},
};

/// Plies without a capture or pawn move that draw the game.
pub const FIFTY_MOVE_PLIES: u32 = 100;

/// How a game has ended by the rules.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Outcome {
    Checkmate { winner: Colour },
    Stalemate,
    Repetition,
    FiftyMoves,
    InsufficientMaterial,
}

impl Outcome {
    pub fn winner(self) -> Option<Colour> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }
}

/// The result with best play, for the side to move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

impl Verdict {
    pub fn sign(self) -> i32 {
        self as i32 - Self::Draw as i32
    }
}

/// The same result for the other side.
impl Not for Verdict {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    start: Board,
    board: Board,
    moves: Vec<Move>,
    /// The key of the position before each move.
    keys: Vec<u64>,
    /// The square that a pawn had just skipped at the start, if the set-up said so.
    skipped_at_start: Option<Square>,
}

impl Game {
    pub fn new(&start: &Board) -> Self {
        Self { board: start, start, moves: Vec::new(), keys: Vec::new(), skipped_at_start: None }
    }

    /// A game that starts just after a pawn has skipped this square.
    #[must_use]
    pub fn after_double_step(self, skipped: Option<Square>) -> Self {
        Self { skipped_at_start: skipped, ..self }
    }

    /// The square that the last move skipped. The board knows it only if a pawn may take there.
    pub fn skipped_square(&self) -> Option<Square> {
        let Some(last) = self.moves.last() else { return self.skipped_at_start };
        let (from, to) = (last.from(), last.to());
        let is_pawn = self.board.piece_at(to).is_some_and(|piece| piece.role() == Role::Pawn);
        (is_pawn && from.rank().abs_diff(to.rank()) == 2)
            .then(|| Square::new(to.file(), from.rank().midpoint(to.rank())))
    }

    pub fn start(&self) -> &Board {
        &self.start
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Makes a legal move. Play may go on past a draw, which a player has to claim.
    pub fn play(&mut self, chess_move: Move) {
        self.keys.push(self.board.key());
        self.moves.push(chess_move);
        self.board.play(chess_move);
    }

    /// Each move with the position in which it was played.
    pub fn history(&self) -> impl Iterator<Item = (Board, Move)> {
        self.moves.iter().scan(self.start, |board, &chess_move| {
            Some((std::mem::replace(board, board.after(chess_move)), chess_move))
        })
    }

    /// The game as it stood after its first `plies` moves.
    #[must_use]
    pub fn rewound(&self, plies: usize) -> Self {
        let mut game = Self::new(&self.start).after_double_step(self.skipped_at_start);
        self.moves.iter().take(plies).for_each(|&chess_move| game.play(chess_move));
        game
    }

    /// The present position with only the history that the draw rules need: cheap to play on from.
    #[must_use]
    pub fn recent(&self) -> Self {
        Self { keys: self.repeatable_keys().to_vec(), ..Self::new(&self.board) }
    }

    /// The present position, with no repetition or fifty-move count to its name.
    #[must_use]
    pub fn without_history(&self) -> Self {
        let mut board = self.board;
        board.halfmove_clock = 0;
        Self::new(&board)
    }

    /// [`Self::recent`] after one more move.
    #[must_use]
    pub fn recent_after(&self, chess_move: Move) -> Self {
        let mut after = self.recent();
        after.play(chess_move);
        after
    }

    /// The keys of the earlier positions that can still recur before the fifty-move rule ends
    /// the game, oldest first.
    pub fn repeatable_keys(&self) -> &[u64] {
        let reach = self.board.halfmove_clock().min(FIFTY_MOVE_PLIES) as usize;
        &self.keys[self.keys.len().saturating_sub(reach)..]
    }

    /// How often the present position has stood on the board, this time included.
    pub fn occurrences(&self) -> usize {
        1 + self.repeatable_keys().iter().filter(|&&key| key == self.board.key()).count()
    }

    /// Whether any position has recurred since the last capture or pawn move.
    pub fn has_repeated(&self) -> bool {
        let keys = self.repeatable_keys();
        self.occurrences() > 1 || (1..keys.len()).any(|index| keys[..index].contains(&keys[index]))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let board = &self.board;
        if board.legal_moves().is_empty() {
            let mate = Outcome::Checkmate { winner: !board.turn() };
            Some(if board.in_check() { mate } else { Outcome::Stalemate })
        } else if board.has_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if board.halfmove_clock() >= FIFTY_MOVE_PLIES {
            Some(Outcome::FiftyMoves)
        } else {
            (self.occurrences() >= 3).then_some(Outcome::Repetition)
        }
    }
}
