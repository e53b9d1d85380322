//! What the moves of a line threaten, where it takes a search to see that: the defender passes.

use super::{
    analysts::{Analysts, Question},
    comparison::{Blame, Comparison},
    first_moves::is_new_target,
    idea,
    motifs::Motif,
    playout::{PIECE_FOR_PAWN, Playout, can_win_on},
    point::{FollowUp, Gain, motif_works_on},
    weakness::Threat,
};
use crate::{chess::Game, search::Limits};

/// The part of the usual effort that goes to a threat.
const EFFORT_DIVISOR: u32 = 8;
/// The attacker's first and second move.
const PLIES: [usize; 2] = [0, 2];
/// A threatened tactic is over after so many plies, and a threatened mate after the next number.
const MAX_TACTIC_PLIES: usize = 4;
const MAX_MATE_PLIES: usize = 5;

/// Those of the line that has the point, the earlier one first.
pub fn of(
    comparison: &Comparison,
    blame: Blame,
    analysts: &Analysts,
    limits: &Limits,
) -> Vec<FollowUp> {
    let (line, limits) = (comparison.line(blame), limits.divided(EFFORT_DIVISOR));
    let standing =
        if blame == Blame::Misses { comparison.better } else { comparison.played }.standing;
    // A reply that comes in both lines is not what tells them apart.
    let is_shared = blame != Blame::Misses && comparison.has_same_reply();
    let at = |ply: usize| {
        // What a piece threatens is of no account if it is taken at once.
        line.moves.get(ply + 1).filter(|_| !line.retakes(ply + 1) && !is_shared)?;
        let passed = Game::new(&line.boards[ply + 1].passed()?);
        let free = analysts.answer(Question::best(&passed), &limits);
        let (free, point) = idea::threat(passed.board(), &free, standing)?;
        let threat = match point.gain {
            Gain::Mate { .. } => Some(Threat::Mate).filter(|_| point.plies <= MAX_MATE_PLIES)?,
            Gain::Motif(motif)
                if is_easily_seen(motif)
                    && point.material >= PIECE_FOR_PAWN
                    && point.plies <= MAX_TACTIC_PLIES =>
            {
                let is_old = motif_works_on(&line.boards[ply], &free.moves[..point.plies], motif);
                Some(Threat::Tactic(motif)).filter(|_| !is_old && !line.boards[ply].in_check())?
            }
            _ => capture(&line, ply, &free)?,
        };
        Some(FollowUp { threat, ply })
    };
    PLIES.into_iter().filter_map(at).collect()
}

fn is_easily_seen(motif: Motif) -> bool {
    matches!(
        motif,
        Motif::Fork { .. }
            | Motif::Pin { .. }
            | Motif::Skewer { .. }
            | Motif::DiscoveredAttack { .. }
            | Motif::DoubleCheck { .. }
            | Motif::TrappedPiece { .. }
            | Motif::Promotion { .. }
    )
}

/// What the `free` line takes at once, if the move at `ply` has made that possible.
fn capture(line: &Playout, ply: usize, free: &Playout) -> Option<Threat> {
    let victim = free.victim(0).filter(|&it| is_new_target(&line.boards[ply], it))?;
    let passed = &free.boards[0];
    let piles_on =
        passed.pin_on(victim.1).is_some() && passed.reaches(line.moves[ply].landing(), victim.1);
    (can_win_on(passed, victim.1, 0) || piles_on).then_some(Threat::Piece(victim))
}
