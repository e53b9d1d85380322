//! How a move changes the result of an ending.

use super::{
    comparison::{Blame, Comparison, WINNING_LEAD},
    material,
    point::{EndingChange, Gain, Point},
};
use crate::chess::{Board, Role, Verdict};

/// An ending has at most so many knights, bishops and rooks, where a queen counts as two.
const ENDING_PIECES: usize = 4;
const DRAWN_LEAD: i32 = 80;
/// An ending counts as reached by a move if the exchanges that lead to it begin by these plies, and
/// are over by the next number.
const EXCHANGE_PLIES: [usize; 2] = [0, 3];
const MAX_PLIES: usize = 7;

/// By the search's scores, if the move is made in an ending or soon leads to one.
pub fn change(comparison: &Comparison) -> Option<Point> {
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
    let gain = Gain::Ending(EndingChange { was: was.filter(|_| was_ending), is });
    let sequel = material::sequel(comparison, Blame::Allows);
    // That an unclear ending is now lost only repeats the score.
    let says_more = !was_ending || was.is_some() || sequel.is_some();
    let point = Point { sequel, ..Point::plain(gain, plies) };
    (is_changed && says_more && is != Some(Verdict::Win)).then_some(point)
}
