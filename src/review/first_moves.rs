//! What the first moves of a line do that wins no material yet: a threat, a check, an exchange.

use super::{
    changes::{HORIZON, may_castle, off_centre},
    playout::{PAWN, PIECE_FOR_PAWN, Playout, best_captures, can_win_on, takings},
    weakness::{Difference, Threat, Weakness},
};
use crate::chess::{Board, Colour, Move, Piece, Placed, Role};

/// Rough centipawns, on the scale of those in `changes.rs`.
const MATE_THREAT: i32 = 240;
const SACRIFICE: i32 = 140;
const DOUBLING: i32 = 95;
const CHECK: i32 = 85;
const PAWN_BREAK: i32 = 80;
const DRIVEN_AWAY: i32 = 70;
const THREAT: i32 = 68;
const WRONG_CAPTURE: i32 = 64;
const EXCHANGE: i32 = 62;
const CAPTURE: i32 = 60;
const NEGLECT: i32 = 47;

/// A king heads for the centre if it is there, or next to it, within so many plies.
const KING_MARCH_PLIES: usize = 7;

/// What the first moves of `line` do to `side`, and those of `other` do not.
pub fn differences(line: &Playout, other: &Playout, side: Colour) -> Vec<Difference> {
    let blows = [mate_threat, sacrifice, check, pawn_break, driven_away, threat, exchange, capture];
    let ply = first_ply_against(line, side);
    // A reply that comes in both lines is not what tells them apart.
    let blows = blows.into_iter().filter(|_| line.moves.get(ply) != other.moves.get(ply));
    (blows.filter_map(|blow| blow(line, side)))
        .chain(neglect(line, other, side))
        .chain(bad_capture(line, other, side))
        .collect()
}

/// What the other line's first move does for the king, and that of `side` in this one does not.
fn neglect(line: &Playout, other: &Playout, side: Colour) -> Option<Difference> {
    let (board, played, better) = (&line.boards[0], line.moves[0], other.moves[0]);
    let has_queens = board.count(!side, Role::Queen) > 0;
    let centralises = |each: Move| {
        each.from() == board.king(side) && off_centre(each.to()) < off_centre(each.from())
    };
    let arrives =
        other.boards.iter().take(KING_MARCH_PLIES + 1).any(|it| off_centre(it.king(side)) <= 1);
    let weakness = if board.turn() != side || played.is_castling() || board.in_check() {
        return None;
    } else if better.is_castling() && has_queens {
        Weakness::Uncastled(side)
    } else if centralises(better) && arrives && !centralises(played) && !has_queens {
        Weakness::IdleKing(side)
    } else {
        return None;
    };
    Some(Difference { weakness, weight: NEGLECT, plies: 1 })
}

/// A capture by `side` with the wrong piece, or one that starts an exchange which `other` avoids.
fn bad_capture(line: &Playout, other: &Playout, side: Colour) -> Option<Difference> {
    let Placed(_, square) = line.victim(0).filter(|_| line.boards[0].turn() == side)?;
    if other.victim(0) == line.victim(0) && other.moves[0].from() != line.moves[0].from() {
        let weakness = Weakness::WrongCapture(square);
        return Some(Difference { weakness, weight: WRONG_CAPTURE, plies: 1 });
    }
    let is_avoided = !other.moves.iter().take(HORIZON).any(|each| *each == line.moves[0]);
    (is_even_exchange(line, 0) && is_avoided).then_some(Difference {
        weakness: Weakness::BadExchange(square),
        weight: EXCHANGE,
        plies: 2,
    })
}

/// Whether the move at `ply` starts an exchange of pieces, and takes as much as is taken back.
pub fn is_even_exchange(line: &Playout, ply: usize) -> bool {
    let worth = |ply| line.victim(ply).map(|victim| victim.0.see_value());
    let takes_back = line.retakes(ply) && line.follows_capture(ply);
    line.retakes(ply + 1) && worth(ply) == worth(ply + 1) && worth(ply) > Some(PAWN) && !takes_back
}

fn first_ply_against(line: &Playout, side: Colour) -> usize {
    usize::from(line.boards[0].turn() == side)
}

/// The other side's first move threatens mate in one.
fn mate_threat(line: &Playout, side: Colour) -> Option<Difference> {
    let ply = first_ply_against(line, side);
    line.boards.get(ply + 1)?.passed()?.mate_in_one()?;
    Some(Difference {
        weakness: Weakness::Threat(Threat::Mate),
        weight: MATE_THREAT,
        plies: ply + 1,
    })
}

/// The other side's first move threatens to win a piece that was safe.
fn threat(line: &Playout, side: Colour) -> Option<Difference> {
    let ply = first_ply_against(line, side);
    let passed = line.boards.get(ply + 1)?.passed().filter(|_| !line.retakes(ply + 1))?;
    let (gain, captures) = best_captures(&passed);
    let victim = passed.placed(captures.first()?.to()).filter(|it| is_worth_chasing(it.0))?;
    let is_new = can_win_on(&passed, victim.1, 0) && is_new_target(&line.boards[ply], victim);
    (gain >= PIECE_FOR_PAWN && is_new && !line.retakes(ply)).then_some(Difference {
        weakness: Weakness::Threat(Threat::Piece(victim)),
        weight: THREAT,
        plies: ply + 1,
    })
}

/// The other side's first move captures with a piece that is worth more, and can be taken.
fn sacrifice(line: &Playout, side: Colour) -> Option<Difference> {
    let ply = first_ply_against(line, side);
    let Placed(_, square) = line.victim(ply)?;
    let after = &line.boards[ply + 1];
    // A small one counts only if it is accepted.
    let price =
        takings(&line.boards[ply], line.moves[ply]) + if line.retakes(ply + 1) { 0 } else { PAWN };
    can_win_on(after, square, price).then_some(Difference {
        weakness: Weakness::Sacrifice(square),
        weight: SACRIFICE,
        plies: (ply + 3).min(line.moves.len()),
    })
}

/// The other side's first move starts an even exchange, or forces one with check.
fn exchange(line: &Playout, side: Colour) -> Option<Difference> {
    let first = first_ply_against(line, side);
    let is_forced = line.victim(first).is_none() && line.retakes(first + 1);
    let ply = first + usize::from(is_forced && line.boards[first + 1].in_check());
    let Placed(_, square) = line.victim(ply).filter(|_| is_even_exchange(line, ply))?;
    let after = &line.boards[ply + 1];
    let mut pawns = after.squares_of(Piece::new(side, Role::Pawn));
    let only_pawns_retake = (after.legal_moves().iter())
        .all(|each| each.to() != square || after.role_at(each.from()) == Some(Role::Pawn));
    let doubles = only_pawns_retake && pawns.any(|pawn| pawn.file() == square.file());
    let (weakness, weight) = if doubles {
        (Weakness::Doubling(side, square), DOUBLING)
    } else {
        (Weakness::Exchange(square), EXCHANGE)
    };
    Some(Difference { weakness, weight, plies: ply + 2 })
}

/// The other side's first move captures, other than in an exchange that the move before has offered.
fn capture(line: &Playout, side: Colour) -> Option<Difference> {
    let ply = first_ply_against(line, side);
    let is_part_of_exchange =
        line.retakes(ply) && (line.follows_capture(ply) || line.retakes(ply + 1));
    let victim = line.victim(ply).filter(|_| !is_part_of_exchange)?;
    let plies = (ply + 3).min(line.moves.len());
    Some(Difference { weakness: Weakness::Capture(victim), weight: CAPTURE, plies })
}

/// The other side's first move is a check, and no mere exchange.
fn check(line: &Playout, side: Colour) -> Option<Difference> {
    let ply = first_ply_against(line, side);
    let is_check = line.boards.get(ply + 1)?.in_check()
        && !line.retakes(ply)
        && !(line.retakes(ply + 1) && line.boards[ply].see(line.moves[ply], 0));
    let uproots = may_castle(&line.boards[ply + 1], side)
        && line.boards.get(ply + 2).is_some_and(|it| !may_castle(it, side));
    let (weakness, plies) =
        if uproots { (Weakness::Uprooting(side), 2) } else { (Weakness::Check, 3) };
    is_check.then_some(Difference {
        weakness,
        weight: CHECK,
        plies: (ply + plies).min(line.moves.len()),
    })
}

/// The other side's first move pushes a pawn to where it attacks one of ours.
fn pawn_break(line: &Playout, side: Colour) -> Option<Difference> {
    let ply = first_ply_against(line, side);
    let (Placed(role, to), after) = (line.arrived(ply)?, &line.boards[ply + 1]);
    let mut pawns = after.squares_of(Piece::new(side, Role::Pawn));
    (role == Role::Pawn && line.victim(ply).is_none() && pawns.any(|pawn| after.reaches(to, pawn)))
        .then_some(Difference {
            weakness: Weakness::PawnBreak(to),
            weight: PAWN_BREAK,
            plies: ply + 1,
        })
}

/// The other side's first move threatens to win a piece, and that piece has to move.
fn driven_away(line: &Playout, side: Colour) -> Option<Difference> {
    let ply = first_ply_against(line, side);
    let (flight, after) = (*line.moves.get(ply + 1)?, &line.boards[ply + 1]);
    let (by, piece) = (line.arrived(ply)?, after.placed(flight.from())?);
    let is_driven = is_worth_chasing(piece.0)
        && after.reaches(by.1, piece.1)
        && after.passed().is_some_and(|passed| can_win_on(&passed, piece.1, 0))
        && line.victim(ply).or(line.victim(ply + 1)).is_none();
    is_driven.then_some(Difference {
        weakness: Weakness::DrivenAway { by: by.0, piece },
        weight: DRIVEN_AWAY,
        plies: ply + 2,
    })
}

/// Whether the side to move could not yet win `victim`. If it is in check, only that may have kept it from doing so.
pub fn is_new_target(before: &Board, victim: Placed) -> bool {
    !before.in_check() && !can_win_on(before, victim.1, 0)
}

/// A queen is attacked all the time, and finds another square.
pub fn is_worth_chasing(role: Role) -> bool {
    matches!(role, Role::Knight | Role::Bishop | Role::Rook)
}
