//! The material that a move loses or fails to win, where the better move does not.

use super::{
    comparison::{Blame, Comparison, DECIDED_LEAD},
    motifs::Theme,
    playout::{PAWN, PIECE_FOR_PAWN, Playout, Prize},
    point::{Gain, Point, Sequel},
};
use crate::chess::Placed;

/// The attacker's second move.
const EARLY_PLY: usize = 2;
/// A promotion after this ply counts only if the pawn is passed from the start of the line.
const NEAR_PROMOTION_PLY: usize = 4;
const MAX_MATERIAL_PLIES: usize = 11;
/// The plies for which the lines must still differ after a sequel.
const SEQUEL_LASTS: [usize; 2] = [0, 4];
/// A move that comes a move later, with the same plies after it, is not missed.
const DELAYED_PLIES: usize = 3;

pub struct Loss {
    pub blame: Blame,
    pub point: Point,
    /// The centipawns that it explains.
    pub gain: i32,
}

/// What the refutation wins within `horizon` plies, and what the better line does, the main one first.
pub fn losses(comparison: &Comparison, horizon: usize) -> Vec<Loss> {
    let (refutation, alternative) = (&comparison.refutation(), &comparison.alternative());
    let lines = LinePair { comparison, refutation, alternative, horizon };
    let weighed = |blame, claim: Claim| Loss {
        blame,
        gain: claim.gain.min(lines.at_stake(&claim) + PAWN),
        point: claim.point,
    };
    let allowed = lines.allowed().map(|claim| weighed(Blame::Allows, claim));
    let missed = lines.missed().map(|claim| weighed(Blame::Misses, claim));
    let mut both: Vec<_> = allowed.into_iter().chain(missed).collect();
    if let [allowed, missed] = &both[..]
        && missed.gain > 2 * allowed.gain
    {
        both.reverse();
    }
    both
}

/// The two lines of a comparison, played out and looked at for so many plies.
struct LinePair<'a> {
    comparison: &'a Comparison<'a>,
    refutation: &'a Playout,
    alternative: &'a Playout,
    horizon: usize,
}

impl LinePair<'_> {
    fn allowed(&self) -> Option<Claim> {
        let claim = self.claim(self.refutation).filter(|it| !self.is_lost_anyway(it))?;
        // What both moves take sooner or later is not set off against the loss.
        let victim = self.comparison.board().placed(self.comparison.played.moves[0].to());
        let takes_it_too = victim.is_some()
            && self.comparison.takings() > PAWN
            && self.alternative.victim(EARLY_PLY) == victim;
        if takes_it_too { Some(claim) } else { claim.net_of_lead_in(self.refutation) }
    }

    fn missed(&self) -> Option<Claim> {
        let Self { comparison, alternative, .. } = *self;
        // Taking back is something to miss, unless the move takes that piece too.
        let afresh = Playout::new(comparison.board(), &comparison.better.moves, None);
        self.claim(if self.both_take_the_same() { alternative } else { &afresh })
            .filter(|it| !self.is_won_anyway(it))
            .map(|it| it.unless_played_too(comparison, alternative))
    }

    fn claim(&self, line: &Playout) -> Option<Claim> {
        let prize = line.prize_among(self.horizon, |prize| is_credible(self.comparison, prize))?;
        Claim::of(line, prize).filter(|claim| self.at_stake(claim) > 0)
    }

    /// The most that the better move is ahead by, once the claim has been paid.
    fn at_stake(&self, claim: &Claim) -> i32 {
        let after = |ply| gap(self.refutation, self.alternative, self.comparison.takings(), ply);
        (claim.ply + 1..=self.horizon + 2).step_by(2).map(after).max().unwrap_or(0)
    }

    /// Whether the better move loses what the refutation claims, too.
    fn is_lost_anyway(&self, claim: &Claim) -> bool {
        let Self { refutation, alternative, .. } = *self;
        let (capture, after) = (refutation.moves[claim.ply], &alternative.boards[1]);
        let promotes =
            capture.promotion().is_some() && alternative.moves.get(claim.ply + 1) == Some(&capture);
        // If the better move gets a little more for it, that is the point, and not the loss.
        let takes_it =
            |ply| alternative.victim(ply) == claim.victim && !alternative.retakes(ply + 1);
        let falls_as_soon = claim.victim.is_some_and(|it| it.0.see_value() >= claim.gain)
            && (claim.gain <= PAWN || self.at_stake(claim) < claim.gain)
            && (1..=claim.ply + 1).step_by(2).any(takes_it);
        let still_hangs = claim.point.is_bare_pawn()
            && claim.ply == 0
            && !refutation.retakes(0)
            && !alternative.is_forcing(0)
            && after.placed(capture.to()) == claim.victim
            && after.legal_moves().contains(&capture)
            && after.see(capture, PAWN);
        promotes
            || falls_as_soon
            || still_hangs
            || claim.gain >= PIECE_FOR_PAWN && self.falls_in(alternative, claim)
    }

    /// Whether the played move wins what the better line claims, too.
    fn is_won_anyway(&self, claim: &Claim) -> bool {
        let Self { comparison, refutation, alternative, .. } = *self;
        let played = comparison.played.moves[0];
        let later = refutation.moves.get(1..=DELAYED_PLIES);
        let is_delayed = later.is_some_and(|moves| alternative.moves.starts_with(moves));
        let pushes_it = || {
            alternative.follow(played.from(), 0, claim.ply)
                == Some(alternative.moves[claim.ply].from())
        };
        is_delayed
            || claim.point.named_theme() == Some(Theme::Promotion) && pushes_it()
            || self.both_take_the_same() && claim.point.plies <= 2
            || claim.gain >= PAWN && self.falls_in(refutation, claim)
            || claim.victim.is_some_and(|it| it.1 == played.to())
                && (claim.ply > 0 && !refutation.retakes(0)
                    || comparison.takings() - refutation.settled_gain(0) >= claim.gain - PAWN)
    }

    /// Whether the claim's victim is lost in the `other` line as well.
    fn falls_in(&self, other: &Playout, claim: &Claim) -> bool {
        let is_lost = |ply: usize| {
            claim.gain > PAWN && self.at_stake(claim) <= PAWN
                || other.boards[ply].see(other.moves[ply], claim.gain) && !other.retakes(ply)
        };
        let takes_it = |&ply: &usize| other.victim(ply).is_some_and(|it| Some(it) == claim.victim);
        (1..=self.horizon).step_by(2).filter(takes_it).any(is_lost)
    }

    fn both_take_the_same(&self) -> bool {
        self.alternative.victim(0).is_some_and(|it| it.1 == self.comparison.played.moves[0].to())
    }
}

/// The material that the line with the point wins further on, if the other line never makes up for it.
pub fn sequel(comparison: &Comparison, blame: Blame) -> Option<Sequel> {
    let (refutation, alternative) = (&comparison.refutation(), &comparison.alternative());
    // What the move takes back is not set off against what it loses next.
    let takes_back = alternative.follows_capture(0)
        && comparison.lead_in.is_some_and(|(_, it)| it.to() == comparison.played.moves[0].to());
    let afresh = Playout::new(&refutation.boards[0], &refutation.moves, None);
    let line = match blame {
        Blame::Misses => alternative,
        _ if takes_back => &afresh,
        _ => refutation,
    };
    let plies = line.paid(line.prize(MAX_MATERIAL_PLIES)?);
    let trade =
        if blame == Blame::Misses { line.trade(plies) } else { line.trade_with_lead_in(plies) };
    let lasts = SEQUEL_LASTS
        .iter()
        .all(|later| gap(refutation, alternative, comparison.takings(), plies + later) >= PAWN);
    let fits = trade.worth() <= comparison.centipawns_lost() + PIECE_FOR_PAWN;
    // A trade would count the new queen as if it had been taken.
    let promotes = line.moves[..plies].iter().any(|each| each.promotion().is_some());
    (trade.is_loss()
        && lasts
        && fits
        && !promotes
        && (blame == Blame::Misses || plies > 2 || !comparison.has_same_reply())
        && plies <= MAX_MATERIAL_PLIES
        && plies < line.moves.len())
    .then_some(Sequel { trade, plies, is_sure: false })
}

/// How much more material the better move has, once `ply` plies of the refutation have settled. The
/// played move has `taken` so much itself.
fn gap(refutation: &Playout, alternative: &Playout, taken: i32, ply: usize) -> i32 {
    alternative.settled_gain(ply + 1) - (taken - refutation.settled_gain(ply))
}

/// Far down a line, material is often given up by choice, or for what was lost earlier.
fn is_credible(comparison: &Comparison, prize: Prize) -> bool {
    let is_decided = comparison.leads().iter().any(|lead| lead.abs() >= DECIDED_LEAD);
    prize.ply <= EARLY_PLY
        || (prize.gain > PAWN || prize.ply <= EARLY_PLY + 2)
            && (comparison.centipawns_lost() >= prize.gain.min(PIECE_FOR_PAWN) + PAWN / 2
                || is_decided)
}

/// Material that a line wins, before it is compared with the other line.
struct Claim {
    point: Point,
    ply: usize,
    gain: i32,
    victim: Option<Placed>,
}

impl Claim {
    fn of(line: &Playout, prize: Prize) -> Option<Self> {
        let (point, victim) = (Point::of_prize(line, prize), line.victim(prize.ply));
        // A piece for two pawns is more than a pawn.
        let wins_piece = line.trade(line.paid(prize)).takes_piece();
        let gain = if wins_piece { prize.gain.max(PIECE_FOR_PAWN) } else { prize.gain };
        // The search may leave a pawn that the player can see is there to be taken back.
        let is_regained =
            !wins_piece && (line.can_be_retaken(point.plies) || line.is_answered(point.plies));
        let is_remote = prize.ply > NEAR_PROMOTION_PLY && line.promotes_blocked_pawn(prize.ply);
        (point.plies <= MAX_MATERIAL_PLIES && !is_regained && !is_remote).then_some(Self {
            point,
            ply: prize.ply,
            gain,
            victim,
        })
    }

    /// A motif is not missed if the played move has it too. What is missed is then the material.
    fn unless_played_too(mut self, comparison: &Comparison, alternative: &Playout) -> Self {
        let played = Playout::new(comparison.board(), &comparison.played.moves, None);
        let own = played.prize(EARLY_PLY + 1).map(|prize| Point::of_prize(&played, prize));
        let theme = self.point.named_theme().filter(|&it| it != Theme::HangingPiece);
        if own.zip(theme).is_some_and(|(own, theme)| own.themes.contains(&theme)) {
            self.point.gain = Gain::Material(alternative.trade(self.point.plies));
        }
        self
    }

    /// Sets off what the faulty move has taken itself. None if nothing is then left to lose.
    fn net_of_lead_in(mut self, refutation: &Playout) -> Option<Self> {
        if let Gain::Material(trade) | Gain::LikelyMaterial(trade) = &mut self.point.gain {
            *trade = Some(refutation.trade_with_lead_in(self.point.plies))
                .filter(|net| net.is_loss())?;
        }
        Some(self)
    }
}
