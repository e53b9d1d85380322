//! The further searches that a reason has to stand up to.
//!
//! Two lines show what may happen, and not that it must, nor that it matters. So material counts only
//! if a side that cares for nothing else cannot save it. What costs no material counts only if the
//! move that brings it about is the one that makes the difference.

use std::cell::OnceCell;

use super::{
    analysts::{Analysts, Question},
    assessment::Assessment,
    comparison::{Blame, Comparison},
    judgement::Judgement,
    playout::{PAWN, PIECE_FOR_PAWN},
    point::{FollowUp, Gain},
    reason::Reason,
    threats,
    weakness::{Threat, Weakness},
};
use crate::{
    chess::{Game, Move},
    eval::PieceValues,
    search::Limits,
};

/// The parts of the usual effort that go to counting material, and to the next best move.
const MATERIAL_DIVISOR: u32 = 6;
const OTHER_MOVE_DIVISOR: u32 = 4;
/// A search's count of material is this far off at most, by its corrections.
const MATERIAL_ERROR: i32 = PAWN / 2;
/// A combination wins two pawns, give or take the count's corrections.
const COMBINATION_GAIN: i32 = 175;
/// What a line wins within so many plies is plain to see.
const GLARING_PLIES: usize = 3;
/// A greater loss than this is put down to a missed pawn only if no other move is as good.
const MISSED_PAWN_EXPLAINS: i32 = 240;
/// A move makes the difference if so many per cent of the loss hang on it, and so many centipawns.
const KEY_SHARE: i32 = 30;
const KEY_CENTIPAWNS: i32 = 70;

/// Each search is made only when a reason asks for it. All results are centipawns for the mover.
pub struct Proof<'a> {
    comparison: &'a Comparison<'a>,
    analysts: &'a Analysts,
    limits: &'a Limits,
    material: OnceCell<[(i32, Assessment); 2]>,
    next_best: OnceCell<i32>,
    next_reply: OnceCell<i32>,
    threats: [OnceCell<Vec<FollowUp>>; 2],
}

impl<'a> Proof<'a> {
    pub fn new(comparison: &'a Comparison, analysts: &'a Analysts, limits: &'a Limits) -> Self {
        let (material, next_best, next_reply, threats) = Default::default();
        Self { comparison, analysts, limits, material, next_best, next_reply, threats }
    }

    pub fn confirmed(&self, reason: Reason) -> Option<Reason> {
        match reason.point.gain {
            Gain::Weakness(weakness) if !self.matters(weakness, &reason) => None,
            _ if reason.point.material > 0 => self
                .confirmed_material(reason)
                .filter(|it| !self.is_doubtful(it) || self.is_better_key()),
            _ => Some(self.with_sure_sequel(reason)),
        }
    }

    /// The same, where material need not explain the loss by itself, but must be sure to go.
    pub fn surely(&self, reason: Reason) -> Option<Reason> {
        if reason.point.material == 0 {
            return self.confirmed(reason);
        }
        self.confirmed_material(reason)
            .filter(|it| !matches!(it.point.gain, Gain::LikelyMaterial(_)))
    }

    /// Of the line that has the point.
    pub fn threats(&self, blame: Blame) -> &[FollowUp] {
        let find = || threats::of(self.comparison, blame, self.analysts, self.limits);
        self.threats[usize::from(blame == Blame::Misses)].get_or_init(find)
    }

    /// With the line of two sides that play for material alone, in place of the one that has the point.
    pub fn for_material(&self, blame: Blame) -> Comparison<'_> {
        let [(_, better), (_, played)] = self.material_lines();
        if blame == Blame::Misses {
            Comparison { better, ..*self.comparison }
        } else {
            Comparison { played, ..*self.comparison }
        }
    }

    /// Also decides whether the material is sure to go, or only likely.
    fn confirmed_material(&self, mut reason: Reason) -> Option<Reason> {
        let [could_gain, gains] = self.material();
        let forced = if reason.blame == Blame::Misses { could_gain } else { -gains };
        let is_slight = self.comparison.judgement() == Some(Judgement::Inaccuracy);
        let is_plain = forced > MATERIAL_ERROR && reason.point.plies <= GLARING_PLIES;
        if let Gain::Material(trade) | Gain::LikelyMaterial(trade) = reason.point.gain {
            // A piece that goes at once is lost, though a pawn may come back later.
            let slack = MATERIAL_ERROR + if is_plain && trade.takes_piece() { PAWN } else { 0 };
            // The count may not see a pawn come back, so several are sure only if the score falls as far.
            let is_countable =
                trade.takes_piece() || trade.worth() <= self.comparison.centipawns_lost().max(PAWN);
            let is_sure = is_countable && forced >= trade.worth() - slack;
            reason.point.gain = match reason.blame {
                _ if is_sure => Gain::Material(trade),
                _ if is_slight => return None,
                Blame::Misses => Gain::LikelyMaterial(trade.at_its_least()),
                _ => Gain::LikelyMaterial(trade),
            };
        }
        // To give the piece away, or to miss more than a pawn, counts even if the other move ends with as much.
        let is_glaring = match reason.blame {
            Blame::Misses => !reason.point.is_bare_pawn(),
            _ => self.comparison.refutation().retakes(0) && reason.point.plies <= 2,
        };
        let differs = is_plain && is_glaring && !is_slight || could_gain - gains > MATERIAL_ERROR;
        // A motif's sentence leaves out what the move has taken.
        let is_gross = reason.blame != Blame::Misses && matches!(reason.point.gain, Gain::Motif(_));
        let least = if is_slight {
            MATERIAL_ERROR.max(reason.point.material - PAWN)
        } else {
            MATERIAL_ERROR
        };
        let is_true = forced + i32::from(is_gross) * self.comparison.takings() > least;
        // Nor is it the point if the better move gives up most of it too.
        let is_shared = reason.blame != Blame::Misses
            && could_gain <= -PIECE_FOR_PAWN
            && could_gain - gains < PIECE_FOR_PAWN - MATERIAL_ERROR;
        (is_true && differs && !is_shared).then_some(reason)
    }

    /// A missed pawn is often worth no more than what other moves achieve.
    fn is_doubtful(&self, Reason { blame, point }: &Reason) -> bool {
        let is_slight = self.comparison.judgement() == Some(Judgement::Inaccuracy);
        let is_great = self.comparison.centipawns_lost() > MISSED_PAWN_EXPLAINS;
        *blame == Blame::Misses
            && point.material <= PAWN
            && (is_slight || point.is_bare_pawn() && is_great)
    }

    /// What the count of material does not bear out is claimed at its least. It is not missed at all
    /// if the played move wins part of it too.
    fn with_sure_sequel(&self, mut reason: Reason) -> Reason {
        if let Some(sequel) = &mut reason.point.sequel {
            let (forced, gains) = (self.forced(reason.blame), self.material()[1]);
            if forced >= sequel.trade.worth() - MATERIAL_ERROR {
                sequel.is_sure = reason.blame != Blame::Misses;
            } else if reason.blame == Blame::Misses && gains.min(forced) > MATERIAL_ERROR {
                reason.point.sequel = None;
            } else {
                sequel.trade = sequel.trade.at_its_least();
            }
        }
        reason
    }

    fn matters(&self, weakness: Weakness, reason: &Reason) -> bool {
        let lead = self.comparison.leads()[1];
        let is_own_doing = reason.point.plies == 0 || self.comparison.refutation().retakes(0);
        match weakness {
            Weakness::Combination => self.forced(reason.blame) >= COMBINATION_GAIN,
            Weakness::WrongCapture(_)
            | Weakness::Sacrifice(_)
            | Weakness::Threat(Threat::Mate | Threat::Tactic(_))
            | Weakness::Attack
            | Weakness::Promotion(_)
            | Weakness::Race => true,
            Weakness::TradedOff(_) | Weakness::PassedPawn(..) if reason.point.result.is_some() => {
                true
            }
            _ if reason.blame == Blame::Misses || weakness.is_neglect() => self.is_better_key(),
            _ if is_own_doing => self.is_key(self.next_best() - lead),
            _ => self.is_key(self.next_reply() - lead),
        }
    }

    fn is_better_key(&self) -> bool {
        self.is_key(self.comparison.leads()[0] - self.next_best())
    }

    /// Whether a move makes the difference, if so many centipawns hang on it.
    fn is_key(&self, centipawns: i32) -> bool {
        centipawns >= KEY_CENTIPAWNS.max(self.comparison.centipawns_lost() * KEY_SHARE / 100)
    }

    /// The material that the line with the point wins by force, and the other does not.
    fn forced(&self, blame: Blame) -> i32 {
        let [could_gain, gains] = self.material();
        if blame == Blame::Misses { could_gain - gains.max(0) } else { could_gain.min(0) - gains }
    }

    /// What the better move gains, and what the played one does against the reply that is shown, if
    /// both sides then play for material alone.
    fn material(&self) -> [i32; 2] {
        self.material_lines().each_ref().map(|(gain, _)| *gain)
    }

    /// Those gains, each with its line.
    fn material_lines(&self) -> &[(i32, Assessment); 2] {
        let Comparison { game, played, better, .. } = *self.comparison;
        let limits = self.limits.divided(MATERIAL_DIVISOR);
        let count = |line: &Assessment, plies: usize| {
            let (mut after, first) = (game.without_history(), line.moves.iter().take(plies));
            first.clone().for_each(|&each| after.play(each));
            let found = self.analysts.answer(Question::of_material(&after), &limits);
            let gain = found.standing.lead(game.board().turn())
                - PieceValues::SCHOOLBOOK.balance(game.board());
            let moves = first.chain(&found.moves).copied().collect();
            (gain, Assessment { moves, ..*line })
        };
        self.material.get_or_init(|| [count(better, 1), count(played, 2)])
    }

    /// After the best move but the better one.
    fn next_best(&self) -> i32 {
        let Comparison { game, better, .. } = *self.comparison;
        *self.next_best.get_or_init(|| self.lead_without(game, better.moves[0]))
    }

    /// After the played move, and the best reply but the one that is shown.
    fn next_reply(&self) -> i32 {
        let Comparison { game, played, .. } = *self.comparison;
        let after = game.recent_after(played.moves[0]);
        let reply = played.moves.get(1).filter(|_| after.board().legal_moves().len() > 1);
        let without = |&reply| self.lead_without(&after, reply);
        *self.next_reply.get_or_init(|| reply.map_or(self.comparison.leads()[1], without))
    }

    fn lead_without(&self, game: &Game, excluded: Move) -> i32 {
        let limits = self.limits.divided(OTHER_MOVE_DIVISOR);
        self.comparison.lead(&self.analysts.answer(Question::without(game, excluded), &limits))
    }
}
