//! A line played out on the board, and the material that it wins for the side that starts it.

use std::cmp::Reverse;

use crate::{
    chess::{Board, Move, Placed, Role, Square},
    eval::PieceValues,
};

pub const PAWN: i32 = Role::Pawn.see_value();
/// A piece for a pawn, or the exchange: the least that a player calls losing material.
pub const PIECE_FOR_PAWN: i32 = 2 * PAWN;
/// Material is won only if it is still held this many plies later.
const HOLDING_PLIES: usize = 4;
const MAX_CAPTURE_PLIES: usize = 6;
const FEW_MOVES: usize = 2;
const MATE: i32 = 100 * PAWN;

/// The attacker makes the moves of even plies, and the defender those of odd ones.
pub struct Playout {
    pub moves: Vec<Move>,
    /// Before each move, and after the last.
    pub boards: Vec<Board>,
    /// The defender's move that led here, with the position before it.
    pub lead_in: Option<(Board, Move)>,
}

/// The capture or promotion that a line is played for.
#[derive(Clone, Copy, Debug)]
pub struct Prize {
    pub ply: usize,
    /// The centipawns that the attacker is then ahead for good.
    pub gain: i32,
}

/// How many pieces of each role an exchange takes and gives, less those that cancel.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Trade {
    pub taken: [u8; 5],
    pub given: [u8; 5],
}

impl Trade {
    /// The centipawns that the attacker gains.
    pub fn worth(self) -> i32 {
        let counts = Role::ALL.iter().zip(self.taken).zip(self.given);
        let worth = |((role, taken), given): ((&Role, u8), u8)| {
            role.see_value() * (i32::from(taken) - i32::from(given))
        };
        counts.map(worth).sum()
    }

    /// Whether the defender loses more than it gets, or a piece for pawns.
    pub fn is_loss(self) -> bool {
        self.worth() > 0 || self.takes_piece() && self.given[1..] == [0; 4]
    }

    /// For what the defender has a say in: of several pawns, or of pieces that differ by one, only a
    /// pawn is claimed.
    #[must_use]
    pub fn at_its_least(self) -> Self {
        let is_small = self.worth() == PAWN || !self.takes_piece() && self.given == [0; 5];
        if is_small { Self { taken: [1, 0, 0, 0, 0], given: [0; 5] } } else { self }
    }

    pub fn takes_piece(self) -> bool {
        self.taken[1..].iter().any(|&count| count > 0)
    }
}

impl Playout {
    /// A search's line may stop in the middle of an exchange, which is then played to its end.
    pub fn new(start: &Board, line: &[Move], lead_in: Option<&(Board, Move)>) -> Self {
        let end = line.iter().fold(*start, |board, &each| board.after(each));
        let moves = [line, &best_captures(&end).1].concat();
        let mut boards = vec![*start];
        for (ply, &each) in moves.iter().enumerate() {
            boards.push(boards[ply].after(each));
        }
        Self { moves, boards, lead_in: lead_in.copied() }
    }

    pub fn end(&self) -> &Board {
        &self.boards[self.moves.len()]
    }

    /// The piece that has made a move, where it then stands.
    pub fn arrived(&self, ply: usize) -> Option<Placed> {
        self.boards.get(ply + 1)?.placed(self.moves[ply].landing())
    }

    /// What a move takes, other than en passant.
    pub fn victim(&self, ply: usize) -> Option<Placed> {
        let chess_move = self.moves.get(ply).filter(|it| !it.is_castling())?;
        self.boards[ply].placed(chess_move.to())
    }

    /// Where the piece that is on `square` before ply `since` stands before ply `until`.
    pub fn follow(&self, square: Square, since: usize, until: usize) -> Option<Square> {
        self.moves.get(since..until)?.iter().try_fold(square, |at, each| {
            if each.from() == at { Some(each.landing()) } else { (each.to() != at).then_some(at) }
        })
    }

    /// Whether the move at `ply` takes the piece that is on `square` before ply `since`.
    pub fn takes(&self, ply: usize, square: Square, since: usize) -> bool {
        self.victim(ply).is_some_and(|victim| self.follow(square, since, ply) == Some(victim.1))
    }

    /// Whether the move at `ply` takes the piece that has just moved.
    pub fn retakes(&self, ply: usize) -> bool {
        let before = ply
            .checked_sub(1)
            .map_or(self.lead_in.map(|it| it.1), |it| self.moves.get(it).copied());
        self.victim(ply).zip(before).is_some_and(|(victim, before)| victim.1 == before.to())
    }

    /// Whether the move before `ply` has taken something.
    pub fn follows_capture(&self, ply: usize) -> bool {
        let before = ply.checked_sub(1).map(|ply| (self.boards[ply], self.moves[ply]));
        before.or(self.lead_in).is_some_and(|(board, it)| board.victim(it).is_some())
    }

    /// Whether each of the defender's moves within `plies` takes back, or is one of very few.
    pub fn is_forced(&self, plies: usize) -> bool {
        (1..plies)
            .step_by(2)
            .all(|ply| self.retakes(ply) || self.boards[ply].legal_moves().len() <= FEW_MOVES)
    }

    /// Whether the defender gives a piece away within `plies`, for a pawn or a check.
    pub fn has_desperado(&self, plies: usize) -> bool {
        (1..plies).step_by(2).any(|ply| {
            self.retakes(ply + 1)
                && !self.retakes(ply)
                && !self.boards[ply].in_check()
                && !self.boards[ply].see(self.moves[ply], 0)
        })
    }

    /// Whether the move at `ply` captures, checks, or attacks the piece that then moves.
    pub fn is_forcing(&self, ply: usize) -> bool {
        let chases =
            |answer: &Move| self.boards[ply + 1].reaches(self.moves[ply].landing(), answer.from());
        self.victim(ply).is_some()
            || self.boards[ply + 1].in_check()
            || self.moves.get(ply + 1).is_some_and(chases)
    }

    /// Whether each of the defender's moves within `plies` captures or answers a check.
    pub fn is_direct(&self, plies: usize) -> bool {
        (1..plies).step_by(2).all(|ply| self.victim(ply).is_some() || self.boards[ply].in_check())
    }

    /// Whether the attacker has just captured after so many plies, and taking back seems to gain.
    pub fn can_be_retaken(&self, plies: usize) -> bool {
        plies % 2 == 1
            && self.victim(plies - 1).is_some_and(|it| can_win_on(&self.boards[plies], it.1, 0))
    }

    /// Whether the attacker has just captured after so many plies, and the defender then captures in peace.
    pub fn is_answered(&self, plies: usize) -> bool {
        plies % 2 == 1 && self.victim(plies).is_some() && !self.retakes(plies + 1)
    }

    /// Whether the move at `ply` promotes a pawn that is not passed after the attacker's first move.
    pub fn promotes_blocked_pawn(&self, ply: usize) -> bool {
        let is_it = |&at: &Square| self.follow(at, 1, ply) == Some(self.moves[ply].from());
        self.moves[ply].promotion().is_some()
            && Square::all()
                .filter(|&at| self.boards[1].role_at(at) == Some(Role::Pawn))
                .find(is_it)
                .is_some_and(|at| !self.boards[1].has_passed_pawn(at))
    }

    /// The position that material is counted from. Taking back only restores what the lead-in took.
    fn baseline(&self) -> &Board {
        self.lead_in
            .as_ref()
            .filter(|_| self.retakes(0))
            .map_or(&self.boards[0], |(board, _)| board)
    }

    fn gain_since(&self, baseline: &Board, ply: usize) -> i32 {
        let balance = |board: &Board| board.turn().sign() * PieceValues::SCHOOLBOOK.balance(board);
        let board = &self.boards[ply.min(self.moves.len())];
        self.boards[0].turn().sign() * (balance(board) - balance(baseline))
    }

    /// The first ply from `ply` on at which no exchange or run of checks is going on.
    pub fn settled(&self, ply: usize) -> usize {
        let is_calm = |&at: &usize| {
            self.boards[at].is_quiet(self.moves[at])
                && !self.boards[at].in_check()
                && !self.boards[at + 1].in_check()
        };
        (ply..self.moves.len()).find(is_calm).unwrap_or(self.moves.len())
    }

    /// The attacker's gain once the position has settled after `ply`.
    pub fn settled_gain(&self, ply: usize) -> i32 {
        self.gain_since(&self.boards[0], self.settled(ply))
    }

    /// The earliest move within `horizon` plies that wins most of what the line does.
    pub fn prize(&self, horizon: usize) -> Option<Prize> {
        self.prize_among(horizon, |_| true)
    }

    pub fn prize_among(&self, horizon: usize, counts: impl Fn(Prize) -> bool) -> Option<Prize> {
        let noisy = (0..horizon.min(self.moves.len()))
            .step_by(2)
            .filter(|&ply| !self.boards[ply].is_quiet(self.moves[ply]));
        let prizes: Vec<_> = noisy
            .map(|ply| Prize { ply, gain: self.lasting_gain(ply) })
            .filter(|&prize| counts(prize))
            .collect();
        let most = prizes.iter().map(|prize| prize.gain).max().filter(|&most| most > 0)?;
        prizes.into_iter().find(|prize| prize.gain >= (most / 2).max(most.min(PIECE_FOR_PAWN)))
    }

    fn lasting_gain(&self, ply: usize) -> i32 {
        let checkpoints =
            [self.exchanged(ply), self.settled(ply + 1), self.settled(ply + HOLDING_PLIES)];
        checkpoints.map(|at| self.gain_since(self.baseline(), at)).into_iter().min().unwrap_or(0)
    }

    /// What the prize's own move takes, and the attacker's captures on that square just before it.
    pub fn last_takings(&self, prize: Prize) -> i32 {
        let exchange = (0..=prize.ply).rev().step_by(2);
        let exchange =
            exchange.take_while(|&ply| self.moves[ply].to() == self.moves[prize.ply].to());
        exchange.map(|ply| takings(&self.boards[ply], self.moves[ply])).sum()
    }

    /// The plies up to a capture, and the recapture if there is one.
    pub fn exchanged(&self, ply: usize) -> usize {
        ply + 1 + usize::from(self.retakes(ply + 1))
    }

    /// The plies after which all that `prize` costs has been paid.
    pub fn paid(&self, prize: Prize) -> usize {
        let ends = [prize.ply + 1, prize.ply + HOLDING_PLIES].map(|ply| self.settled(ply));
        // A piece that has taken may be left to be taken back a move later.
        let taken_back =
            |ply| self.victim(ply).is_some_and(|it| it.1 == self.moves[prize.ply].to());
        let is_stranded = (ends[0]..ends[1]).any(taken_back)
            && self.gain_since(self.baseline(), ends[1])
                < self.gain_since(self.baseline(), ends[0]);
        let settled = ends[usize::from(is_stranded)];
        let is_paid = |&ply: &usize| {
            self.gain_since(self.baseline(), ply) == self.gain_since(self.baseline(), settled)
                && !self.retakes(ply)
        };
        (prize.ply + 1..settled).find(is_paid).unwrap_or(settled)
    }

    /// With its plies, if the attacker takes the piece that has just moved and gives no more than its
    /// worth for it, but in other pieces: two minor pieces for a rook and a pawn, say.
    pub fn unequal_trade(&self) -> Option<(Trade, usize)> {
        let (before, offer) = self.lead_in.as_ref()?;
        let is_over = |&plies: &usize| {
            !self.retakes(plies)
                && !self.boards[plies].in_check()
                && (self.victim(plies + 1).is_none() || self.retakes(plies + 1))
                && self.follow(offer.to(), 0, plies).is_none()
        };
        let end = (2..=MAX_CAPTURE_PLIES.min(self.moves.len())).step_by(2).find(is_over)?;
        let (trade, last_capture) =
            (self.trade_since(before, end), (0..end).rfind(|&ply| self.victim(ply).is_some())?);
        (trade.takes_piece() && self.gain_since(before, end) >= 0)
            .then_some((trade, last_capture + 1))
    }

    /// What has changed hands after so many plies. A bishop for a knight is no change.
    pub fn trade(&self, plies: usize) -> Trade {
        self.trade_since(self.baseline(), plies)
    }

    /// The same with what the lead-in took, whether or not that was taken back at once.
    pub fn trade_with_lead_in(&self, plies: usize) -> Trade {
        self.trade_since(self.lead_in.as_ref().map_or(&self.boards[0], |(board, _)| board), plies)
    }

    fn trade_since(&self, baseline: &Board, plies: usize) -> Trade {
        let [before, after] = [baseline, &self.boards[plies]].map(Board::surpluses);
        let sign = self.boards[0].turn().sign() as i8;
        let mut gains: [i8; 5] = std::array::from_fn(|role| sign * (after[role] - before[role]));
        let [_, knights, bishops, ..] = &mut gains;
        while *knights * *bishops < 0 {
            (*knights, *bishops) = (*knights - knights.signum(), *bishops - bishops.signum());
        }
        Trade {
            taken: gains.map(|gain| gain.max(0) as u8),
            given: gains.map(|gain| (-gain).max(0) as u8),
        }
    }
}

/// The centipawns that the side to move wins by captures and promotions alone, and how.
pub fn best_captures(board: &Board) -> (i32, Vec<Move>) {
    let (balance, line) = quiescence(board, -MATE, MATE, MAX_CAPTURE_PLIES);
    (balance - PieceValues::SCHOOLBOOK.balance(board), line)
}

fn quiescence(board: &Board, alpha: i32, beta: i32, plies: usize) -> (i32, Vec<Move>) {
    let mut moves = board.legal_moves().to_vec();
    if moves.is_empty() && board.in_check() {
        return (-MATE, Vec::new());
    }
    let mut best = (PieceValues::SCHOOLBOOK.balance(board), Vec::new());
    let is_tried = |each: &Move| each.promotion().is_none_or(|role| role == Role::Queen);
    moves.retain(|each| plies > 0 && !board.is_quiet(*each) && is_tried(each));
    moves.sort_by_key(|each| (Reverse(board.victim(*each)), board.mover(*each).role()));
    for capture in moves {
        if best.0 >= beta {
            break;
        }
        let (reply, line) = quiescence(&board.after(capture), -beta, -alpha.max(best.0), plies - 1);
        if -reply > best.0 {
            best = (-reply, [&[capture], &line[..]].concat());
        }
    }
    best
}

/// The centipawns of material that a move takes at once.
pub fn takings(board: &Board, chess_move: Move) -> i32 {
    let values = PieceValues::SCHOOLBOOK;
    -values.balance(&board.after(chess_move)) - values.balance(board)
}

/// The centipawns that a move loses to captures, less what it takes itself.
pub fn material_risk(board: &Board, chess_move: Move) -> i32 {
    best_captures(&board.after(chess_move)).0 - takings(board, chess_move)
}

/// Whether the side to move can take on `square` and gain over `least` centipawns in the exchange.
pub fn can_win_on(board: &Board, square: Square, least: i32) -> bool {
    board.legal_moves().iter().any(|&each| each.to() == square && board.see(each, least + 1))
}
