//! The simple ways to win material, each recognised by playing a line out on the board.

use std::fmt;

use crate::{
    chess::{Board, Move, Placed, Role, Square},
    eval::PieceValues,
};

/// Material is counted after this many plies of a line, or later while an exchange goes on.
const SETTLING_PLIES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Motif {
    /// Nothing can take back.
    FreePiece {
        victim: Placed,
    },
    /// The capture gains although the piece is defended.
    WinningCapture {
        taker: Placed,
        victim: Placed,
    },
    Fork {
        by: Placed,
        targets: [Placed; 2],
    },
    /// The piece in front cannot leave, and is taken.
    Pin {
        by: Placed,
        front: Placed,
        behind: Placed,
    },
    /// The piece in front leaves, and the one behind is taken.
    Skewer {
        by: Placed,
        front: Placed,
        behind: Placed,
    },
    /// A piece steps out of the checker's way, and takes while the check is being answered.
    DiscoveredCheck {
        by: Placed,
        checker: Placed,
        victim: Placed,
    },
}

impl Motif {
    /// What the first of these legal moves does. A threat counts only if the line carries it out.
    pub fn of(board: &Board, line: &[Move]) -> Option<Self> {
        let capture = capture(board, *line.first()?);
        let takes_pawn = board.victim(line[0]) == Some(Role::Pawn);
        if takes_pawn {
            threat(board, line).or(capture)
        } else {
            capture.or_else(|| threat(board, line))
        }
    }

    /// The piece that is taken at once, if that is the motif.
    pub fn victim(self) -> Option<Placed> {
        match self {
            Self::FreePiece { victim } | Self::WinningCapture { victim, .. } => Some(victim),
            _ => None,
        }
    }
}

impl fmt::Display for Motif {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let arrival = |Placed(role, square)| format!("a {role} on {square}");
        formatter.write_str(&match *self {
            Self::FreePiece { victim: Placed(role, square) } => {
                format!("a free {role} on {square}")
            }
            Self::WinningCapture { taker, victim } => {
                format!("a winning capture: {taker} takes {victim}")
            }
            Self::Fork { by, targets: [first, second] } => {
                format!("a fork: {} attacks both {first} and {second}", arrival(by))
            }
            Self::Pin { by, front, behind } => {
                format!("a pin: {} pins {front} to {behind}", arrival(by))
            }
            Self::Skewer { by, front, behind } => {
                format!("a skewer: {} attacks {front}, and wins {behind} behind it", arrival(by))
            }
            Self::DiscoveredCheck { by, checker, victim } => {
                format!("a discovered check: {} uncovers {checker}, and wins {victim}", arrival(by))
            }
        })
    }
}

/// The centipawns of material that the side to move gains by a line of legal moves.
pub fn material_gain(start: &Board, line: &[Move]) -> i32 {
    let mut board = *start;
    let settling_plies = settling_plies(start, line);
    for (ply, &chess_move) in line.iter().enumerate() {
        if ply >= settling_plies && board.is_quiet(chess_move) && !board.in_check() {
            break;
        }
        // A line may stop in the middle of an exchange.
        let is_cut_short =
            ply + 1 == line.len() && ply > 1 && board.victim(line[ply - 1]).is_none();
        if is_cut_short && !board.see(chess_move, 1) {
            break;
        }
        board.play(chess_move);
    }
    let balance = |board: &Board| {
        let total = |side| PieceValues::SCHOOLBOOK.total(board, side);
        total(start.turn()) - total(!start.turn())
    };
    balance(&board) - balance(start)
}

/// A pin against the king, by either side's first move, is followed until its piece is taken.
fn settling_plies(start: &Board, line: &[Move]) -> usize {
    let own = king_pin(start, line).map(|(_, plies)| plies);
    let reply = line.split_first().and_then(|(&first, rest)| king_pin(&start.after(first), rest));
    own.into_iter().chain(reply.map(|(_, plies)| plies + 1)).fold(SETTLING_PLIES, usize::max)
}

fn can_be_taken(board: &Board, square: Square) -> bool {
    board.legal_moves().iter().any(|reply| reply.to() == square)
}

fn capture(board: &Board, chess_move: Move) -> Option<Motif> {
    board.victim(chess_move)?;
    let (taker, victim) = (board.placed(chess_move.from())?, board.placed(chess_move.to())?);
    let after = board.after(chess_move);
    // A defender that is pinned, or a king that may not take, still looks like a defender.
    if after.is_attacked(victim.1, after.turn()) {
        let wins = board.see(chess_move, 1) || !can_be_taken(&after, victim.1);
        wins.then_some(Motif::WinningCapture { taker, victim })
    } else {
        Some(Motif::FreePiece { victim })
    }
}

/// A move that attacks, a reply, and the capture that the attack has won.
fn threat(board: &Board, line: &[Move]) -> Option<Motif> {
    let &[attack, reply, harvest, ..] = line else { return None };
    let after = board.after(attack);
    let by = after.placed(attack.landing())?;
    let at_once = after.after(reply).victim(harvest).and_then(|_| {
        discovered_check(&after, by, reply, harvest)
            .filter(|_| !attack.is_castling())
            .or_else(|| fork(&after, by, reply, harvest))
            .or_else(|| pin_or_skewer(&after, by, reply, harvest))
    });
    at_once.or_else(|| king_pin(board, line).map(|(pin, _)| pin))
}

fn discovered_check(board: &Board, by: Placed, reply: Move, harvest: Move) -> Option<Motif> {
    let king = Placed(Role::King, board.king(board.turn()));
    let mut others = board.pieces().map(|(square, _)| square).filter(|&square| square != by.1);
    let checker = board.placed(others.find(|&square| board.targets_of(square).contains(&king))?)?;
    let answered = board.after(reply);
    let victim = answered.placed(harvest.to())?;
    let wins = harvest.from() == by.1 && answered.see(harvest, 1);
    wins.then_some(Motif::DiscoveredCheck { by, checker, victim })
}

/// A piece that is pinned to its king cannot run, so the line may take its time. Also gives the
/// plies up to the capture, which must gain, and come while the pin holds.
fn king_pin(start: &Board, line: &[Move]) -> Option<(Motif, usize)> {
    let (&attack, rest) = line.split_first()?;
    let mut board = start.after(attack);
    let (by, behind) = (board.placed(attack.landing())?, board.placed(board.king(board.turn()))?);
    let pinned = |board: &Board| {
        let mut targets = board.targets_of(by.1).into_iter();
        targets.find(|front| board.shielded_by(front.1, by.1) == Some(behind))
    };
    let front = pinned(&board).filter(|&front| is_held(&board, by, front))?;
    for (index, &[reply, harvest]) in rest.as_chunks::<2>().0.iter().enumerate() {
        board.play(reply);
        if is_taken(front, reply, harvest) {
            let pin = Motif::Pin { by, front, behind };
            return board.see(harvest, 1).then_some((pin, 2 * index + 3));
        }
        board.play(harvest);
        pinned(&board).filter(|&still| still == front)?;
    }
    None
}

/// A pawn is too little to speak of, and a piece that can trade itself for the attacker is free.
fn is_held(board: &Board, by: Placed, front: Placed) -> bool {
    let can_trade =
        front.0.see_value() <= by.0.see_value() && board.targets_of(front.1).contains(&by);
    front.0 != Role::Pawn && !can_trade
}

/// Whether `harvest` takes that very piece, wherever `reply` has left it.
fn is_taken(Placed(_, square): Placed, reply: Move, harvest: Move) -> bool {
    harvest.to() == if reply.from() == square { reply.landing() } else { square }
}

fn fork(board: &Board, by: Placed, reply: Move, harvest: Move) -> Option<Motif> {
    let is_worth_taking = |&Placed(role, square): &Placed| {
        role == Role::King
            || by.0 != Role::King && role.see_value() > by.0.see_value()
            || !board.is_attacked(square, board.turn())
    };
    let targets: Vec<_> = board.targets_of(by.1).into_iter().filter(is_worth_taking).collect();
    let taken = targets
        .iter()
        .position(|target| harvest.from() == by.1 && is_taken(*target, reply, harvest))?;
    Some(Motif::Fork { by, targets: [targets[0], *targets.get(taken.max(1))?] })
}

fn pin_or_skewer(board: &Board, by: Placed, reply: Move, harvest: Move) -> Option<Motif> {
    board.targets_of(by.1).into_iter().find_map(|front| {
        let behind = board.shielded_by(front.1, by.1)?;
        let is_skewer = (reply.from(), harvest.from(), harvest.to()) == (front.1, by.1, behind.1);
        let is_pin = is_taken(front, reply, harvest)
            && behind.0 > front.0.max(Role::Bishop)
            && is_held(board, by, front);
        let skewer = is_skewer.then_some(Motif::Skewer { by, front, behind });
        skewer.or(is_pin.then_some(Motif::Pin { by, front, behind }))
    })
}
