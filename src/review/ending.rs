//! How a move changes the result of an ending.

use super::{
    comparison::{Comparison, WINNING_LEAD},
    first_moves::is_even_exchange,
    playout::Playout,
    point::EndingChange,
    weakness::{Difference, Weakness},
};
use crate::chess::{Board, Colour, Piece, Role, Square, Verdict};

/// An ending has at most so many knights, bishops and rooks, where a queen counts as two.
const ENDING_PIECES: usize = 4;
const DRAWN_LEAD: i32 = 70;
/// An ending counts as reached by a move if the exchanges that lead to it begin by these plies, and
/// are over by the next number.
const EXCHANGE_PLIES: [usize; 2] = [0, 3];
const MAX_PLIES: usize = 7;
/// A cause counts if it comes within so many plies, and a promotion within the next number.
const CAUSE_PLIES: usize = 4;
const PROMOTION_PLIES: usize = 15;
/// Counted from 0. A passed pawn further back decides little.
const LEAST_PASSED_RANK: u8 = 3;

/// Gives what a side achieves in a line, and the plies that show it.
type Cause = fn(&Playout, Colour) -> Option<(Weakness, usize)>;

/// With rough centipawns, on the scale of those in `changes.rs`.
const CAUSES: [(Cause, i32); 3] = [(trade, 135), (promotion, 78), (new_passed_pawn, 66)];

/// By the search's scores, if the move is made in an ending or soon leads to one. It comes with the
/// plies of the refutation that lead there.
pub fn change(comparison: &Comparison) -> Option<(EndingChange, usize)> {
    let verdict = |lead: i32| match lead {
        WINNING_LEAD.. => Some(Verdict::Win),
        lead if lead <= -WINNING_LEAD => Some(Verdict::Loss),
        lead => (lead.abs() <= DRAWN_LEAD).then_some(Verdict::Draw),
    };
    let is_ending = |board: &Board| {
        let pieces = board.pieces().filter(|it| Role::MINORS_AND_MAJORS.contains(&it.1.role()));
        pieces.map(|(_, piece)| if piece.role() == Role::Queen { 2 } else { 1 }).sum::<usize>()
            <= ENDING_PIECES
    };
    let ([could_lead, lead], line) = (comparison.leads(), comparison.refutation());
    let ends = EXCHANGE_PLIES.into_iter().map(|ply| line.settled(ply).max(1));
    let plies = ends
        .take_while(|&plies| plies <= MAX_PLIES)
        .find(|&plies| line.boards.get(plies).is_some_and(is_ending))?;
    let (was, is) = (verdict(could_lead), verdict(lead));
    let was_ending = is_ending(comparison.board());
    let is_changed = match (was, is) {
        (Some(was), Some(is)) => was != is,
        (_, None) if lead > 0 || could_lead < -DRAWN_LEAD => false,
        (None, Some(Verdict::Loss)) if could_lead < -WINNING_LEAD / 2 => false,
        (_, None) if was_ending => was == Some(Verdict::Win),
        _ => comparison.centipawns_lost() >= WINNING_LEAD / 2,
    };
    let change = EndingChange { was: was.filter(|_| was_ending), is };
    (is_changed && is != Some(Verdict::Win)).then_some((change, plies))
}

/// What decides endings, where `line` does it to `side`, and `other` does not or much later.
pub fn differences(line: &Playout, other: &Playout, side: Colour) -> Vec<Difference> {
    let compare = |(cause, weight): (Cause, i32)| {
        let (weakness, plies) = cause(line, !side)?;
        let differs = cause(other, !side).is_none_or(|(_, later)| later >= plies + CAUSE_PLIES);
        differs.then_some(Difference { weakness, weight, plies })
    };
    CAUSES.into_iter().filter_map(compare).collect()
}

fn promotion(line: &Playout, side: Colour) -> Option<(Weakness, usize)> {
    let first = |side| {
        (0..line.moves.len().min(PROMOTION_PLIES)).find(|&ply| {
            line.boards[ply].turn() == side
                && line.moves[ply].promotion().is_some()
                && !line.retakes(ply + 1)
        })
    };
    let ply = first(side)?;
    Some(match first(!side).filter(|other| other.abs_diff(ply) == 1) {
        Some(other) => (Weakness::Race, ply.max(other) + 1),
        None => (Weakness::Promotion(line.moves[ply].to()), ply + 1),
    })
}

/// Of the other side's last piece.
fn trade(line: &Playout, side: Colour) -> Option<(Weakness, usize)> {
    let ply = (0..CAUSE_PLIES).find(|&ply| is_even_exchange(line, ply))?;
    let role =
        line.victim(ply).zip(line.victim(ply + 1)).filter(|(one, other)| one.0 == other.0)?.0.0;
    (line.boards[ply + 2].count(!side, role) == 0).then_some((Weakness::TradedOff(role), ply + 2))
}

fn new_passed_pawn(line: &Playout, side: Colour) -> Option<(Weakness, usize)> {
    let passed = |board: &Board| -> Vec<Square> {
        board
            .squares_of(Piece::new(side, Role::Pawn))
            .filter(|&it| board.has_passed_pawn(it))
            .collect()
    };
    let plies = line.settled(CAUSE_PLIES / 2);
    let is_old = |square: &Square| {
        passed(&line.boards[0]).into_iter().any(|old| line.follow(old, 0, plies) == Some(*square))
    };
    let square = passed(&line.boards[plies])
        .into_iter()
        .find(|it| !is_old(it) && it.relative_rank(side) >= LEAST_PASSED_RANK)?;
    (plies <= CAUSE_PLIES).then_some((Weakness::PassedPawn(side, square), plies))
}
