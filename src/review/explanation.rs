//! What is said of a fault: the first reason that stands up, and what completes it.

use super::{
    analysts::Analysts,
    comparison::{Blame, Comparison},
    first_moves::is_worth_chasing,
    judgement::Judgement,
    playout::{PAWN, PIECE_FOR_PAWN},
    point::{FollowUp, Gain},
    positional::Consequence,
    proof::Proof,
    reason::{Fault, PLAIN_PLIES, Reason},
    weakness::{Threat, Weakness},
};
use crate::{chess::Placed, search::Limits};

/// Material that is not the search's own main point must go within so many plies.
const MAX_SIDE_LINE_PLIES: usize = 7;

/// What is wrong with the move, if anything.
pub fn fault(comparison: &Comparison, analysts: &Analysts, limits: &Limits) -> Option<Fault> {
    let judgement = comparison.judgement()?;
    let proof = Proof::new(comparison, analysts, limits);
    if judgement == Judgement::Inaccuracy {
        let reason = comparison.reasons(judgement).into_iter().find_map(|it| proof.confirmed(it));
        return Some(comparison.fault_for(judgement, reason, None));
    }
    Some(Explainer { comparison, judgement, proof }.fault())
}

/// The kinds of reason that only further searches show, the weightiest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    GraveThreat,
    ThreatToPiece,
    LaterThreat,
    Combination,
}

/// For a mistake or a blunder.
struct Explainer<'a> {
    comparison: &'a Comparison<'a>,
    judgement: Judgement,
    proof: Proof<'a>,
}

impl Explainer<'_> {
    fn fault(&self) -> Fault {
        let mut reasons = self.comparison.reasons(self.judgement);
        let ending = reasons.pop_if(|it| matches!(it.point.gain, Gain::Ending(_)));
        let first = self.first_of(reasons);
        let (lines, reason) = if let Some((lines, reason)) = self.forced_material(first.as_ref()) {
            (lines, Some(reason))
        } else {
            let further = || self.first_of(self.further_reasons().into_iter().chain(ending));
            (*self.comparison, first.or_else(further))
        };
        let also = reason.as_ref().and_then(|reason| self.other_half(&lines, reason));
        lines.fault_for(self.judgement, reason, also)
    }

    fn first_of(&self, reasons: impl IntoIterator<Item = Reason>) -> Option<Reason> {
        let confirmed = reasons.into_iter().filter_map(|it| self.proof.confirmed(it));
        confirmed.map(|it| self.with_follow_up(it)).find(|it| !it.is_bare()).map(trimmed)
    }

    /// Adds the threat that gives a move its point, where the reason leaves that open.
    fn with_follow_up(&self, mut reason: Reason) -> Reason {
        let (is_bare, line) = (reason.is_bare(), self.comparison.line(reason.blame));
        let point = &mut reason.point;
        let (named, is_vague) = match point.gain {
            Gain::Weakness(weakness) if !weakness.is_complete() => (
                weakness.threat(),
                weakness.is_vague() && !point.sequel.is_some_and(|it| it.is_sure),
            ),
            Gain::LikelyMaterial(_) => (None, true),
            Gain::Material(trade) if point.is_bare_pawn() && !trade.takes_piece() => (None, true),
            Gain::Material(_) if line.has_desperado(point.plies) => (None, false),
            _ => return reason,
        };
        let adds = |it: &FollowUp| match it.threat {
            _ if Some(it.threat) == named || point.material > 0 && it.ply + 1 >= point.plies => {
                false
            }
            Threat::Piece(_) if it.ply > 0 && !line.is_forcing(0) => false,
            Threat::Piece(Placed(role, _)) => is_vague && (is_bare || is_worth_chasing(role)),
            Threat::Mate | Threat::Tactic(_) => true,
        };
        let found = self.proof.threats(reason.blame).iter().copied().filter(adds);
        point.follow_up = found.min_by_key(|it| matches!(it.threat, Threat::Piece(_)));
        reason
    }

    /// The search's line may give material up by choice, or too late to be seen. The line of two sides
    /// that play for material alone then shows what cannot be saved. It comes with the reason.
    fn forced_material(&self, first: Option<&Reason>) -> Option<(Comparison<'_>, Reason)> {
        let is_named = |it: &Reason| matches!(it.point.gain, Gain::Motif(_));
        let is_open = |it: &Reason| match it.point.gain {
            Gain::Weakness(_) => true,
            Gain::Material(_) | Gain::LikelyMaterial(_) => {
                self.comparison.line(it.blame).has_desperado(it.point.plies)
            }
            _ => false,
        };
        let improves = |found: &Reason| match first {
            Some(it) if it.point.material > 0 => it.blame.is_like(found.blame) && is_named(found),
            Some(_) => found.point.material >= PIECE_FOR_PAWN && found.point.plies <= PLAIN_PLIES,
            None => {
                found.point.material >= PIECE_FOR_PAWN && found.point.plies <= MAX_SIDE_LINE_PLIES
            }
        };
        Blame::BOTH.into_iter().filter(|_| first.is_none_or(is_open)).find_map(|blame| {
            let lines = self.proof.for_material(blame);
            let found = lines.in_material(false).concat().into_iter();
            let mut found = found.filter(|it| it.blame.is_like(blame) && improves(it));
            Some((lines, found.find_map(|it| self.proof.surely(it))?))
        })
    }

    /// What only further searches show, the weightiest first.
    fn further_reasons(&self) -> Vec<Reason> {
        let mut found = Vec::new();
        for side in Consequence::both(self.comparison, self.judgement) {
            // A move that only holds the balance is no attack.
            let can_attack = side.blame != Blame::Misses || self.comparison.leads()[0] >= PAWN;
            let threats = self.proof.threats(side.blame).iter();
            let ranked = threats.filter_map(|&FollowUp { threat, ply }| match threat {
                Threat::Piece(Placed(role, _)) => {
                    let counts = self.judgement == Judgement::Blunder || is_worth_chasing(role);
                    (ply == 0 && counts).then_some((Rank::ThreatToPiece, Weakness::Threat(threat)))
                }
                _ if ply == 0 => Some((Rank::GraveThreat, Weakness::Threat(threat))),
                _ => can_attack.then_some((Rank::LaterThreat, Weakness::Attack)),
            });
            let points = ranked.map(|(rank, weakness)| (rank, side.point(weakness, 1)));
            let all = points.chain(side.combination().map(|point| (Rank::Combination, point)));
            found.extend(all.map(|(rank, point)| (rank, Reason { blame: side.blame, point })));
        }
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().map(|(_, reason)| reason).collect()
    }

    /// What the move misses beside what it allows, or the other way round. The less the first reason
    /// says, the less it takes.
    fn other_half(&self, lines: &Comparison, Reason { blame, point }: &Reason) -> Option<Reason> {
        let is_mate = matches!(point.gain, Gain::Mate { .. });
        if is_mate && *blame != Blame::Misses {
            return None;
        }
        let is_minor = point.material < PIECE_FOR_PAWN && !is_mate;
        let leaves_much = is_minor
            && point.follow_up.is_none()
            && self.comparison.centipawns_lost() > PIECE_FOR_PAWN;
        let counts = |other: &Reason| match other.point.gain {
            _ if other.blame.is_like(*blame) => false,
            Gain::Mate { .. } | Gain::PerpetualCheck | Gain::Weakness(Weakness::Promotion(_)) => {
                true
            }
            Gain::Weakness(it) => leaves_much && it.is_of_a_move() && !it.says_little(true),
            _ if other.point.material >= PIECE_FOR_PAWN => other.point.plies <= MAX_SIDE_LINE_PLIES,
            _ => other.point.material > 0 && is_minor && other.point.plies <= PLAIN_PLIES,
        };
        let [_, pawns] = lines.in_material(false);
        let mut others = lines.reasons(self.judgement).into_iter().chain(pawns).filter(counts);
        let mut other = others.find_map(|it| self.proof.surely(it)).or_else(|| {
            let is_threat = |it: &Reason| {
                !it.blame.is_like(*blame)
                    && matches!(it.point.gain, Gain::Weakness(Weakness::Threat(_)))
            };
            let threats = point.is_vague().then(|| self.further_reasons())?;
            threats.into_iter().filter(is_threat).find_map(|it| self.proof.confirmed(it))
        })?;
        (other.point.result, other.point.sequel) = (None, None);
        other.point.themes = Vec::from_iter(other.point.named_theme());
        Some(other)
    }
}

/// A pawn is not worth a word beside a changed ending, nor one that may be saved beside the threat of a
/// mate or a tactic. A piece says more than the ending.
fn trimmed(mut reason: Reason) -> Reason {
    let point = &mut reason.point;
    let named = if let Gain::Weakness(weakness) = point.gain { weakness.threat() } else { None };
    let mut threats = named.into_iter().chain(point.follow_up.map(|it| it.threat));
    let is_grave = threats.any(|it| !matches!(it, Threat::Piece(_)));
    if point.sequel.is_some_and(|it| it.trade.takes_piece()) {
        point.result = None;
    } else {
        point.sequel.take_if(|it| point.result.is_some() || is_grave && !it.is_sure);
    }
    reason
}
