//! The further searches that a reason has to stand up to.
//!
//! Two lines show what may happen, and not that it must, nor that it matters. So material counts only
//! if a side that cares for nothing else cannot save it. What costs no material counts only if the
//! move that brings it about is the one that makes the difference.

use std::cell::OnceCell;

use super::{
    analysts::{Analysts, Question},
    comparison::{Blame, Comparison},
    first_moves::{is_new_target, is_worth_chasing},
    idea,
    judgement::Judgement,
    motifs::Theme,
    playout::PAWN,
    point::Gain,
    positional::Consequence,
    reason::{Fault, PAWN_SURELY_EXPLAINS, Reason},
    weakness::Weakness,
};
use crate::{
    chess::{Game, Move, Placed},
    eval::PieceValues,
    search::Limits,
};

/// The parts of the usual effort that go to counting material, to the next best move and to a threat.
const MATERIAL_DIVISOR: u32 = 6;
const OTHER_MOVE_DIVISOR: u32 = 4;
const THREAT_DIVISOR: u32 = 8;
/// A search's count of material is this far off at most, by its corrections.
const MATERIAL_ERROR: i32 = PAWN / 2;
/// What a line wins within so many plies is plain to see.
const PLAIN_PLIES: usize = 3;
/// A move makes the difference if so many per cent of the loss hang on it, and so many centipawns.
const KEY_SHARE: i32 = 30;
const KEY_CENTIPAWNS: i32 = 70;

/// What is wrong with the move, if anything. Its reason is the first that stands up.
pub fn fault(comparison: &Comparison, analysts: &Analysts, limits: &Limits) -> Option<Fault> {
    let judgement = comparison.judgement()?;
    let (material, next_best, next_reply) = Default::default();
    let proof = Proof { comparison, analysts, limits, material, next_best, next_reply };
    let threats =
        Consequence::both(comparison, judgement).filter_map(|it| proof.threat(&it, judgement));
    let mut reasons = comparison.reasons(judgement).into_iter().chain(threats);
    let reason = reasons.find_map(|it| proof.confirmed(it)).map(|it| proof.with_sure_sequel(it));
    Some(comparison.fault_for(judgement, reason))
}

/// Each search is made only when a reason asks for it. All results are centipawns for the mover.
struct Proof<'a> {
    comparison: &'a Comparison<'a>,
    analysts: &'a Analysts,
    limits: &'a Limits,
    material: OnceCell<[i32; 2]>,
    next_best: OnceCell<i32>,
    next_reply: OnceCell<i32>,
}

impl Proof<'_> {
    fn confirmed(&self, reason: Reason) -> Option<Reason> {
        match reason.point.gain {
            Gain::Weakness(weakness) => self.matters(weakness, &reason).then_some(reason),
            _ if reason.point.material > 0 => self.confirmed_material(reason),
            _ => Some(reason),
        }
    }

    /// Also decides whether the material is sure to go, or only likely.
    fn confirmed_material(&self, mut reason: Reason) -> Option<Reason> {
        let [could_gain, gains] = self.material();
        let forced = if reason.blame == Blame::Misses { could_gain } else { -gains };
        let is_slight = self.comparison.judgement() == Some(Judgement::Inaccuracy);
        let is_plain = forced > MATERIAL_ERROR && reason.point.plies <= PLAIN_PLIES;
        if let Gain::Material(trade) | Gain::LikelyMaterial(trade) = reason.point.gain {
            // A piece that goes at once is lost, though a pawn may come back later.
            let slack = MATERIAL_ERROR + if is_plain && trade.takes_piece() { PAWN } else { 0 };
            let is_sure = forced >= trade.worth() - slack;
            reason.point.gain = match reason.blame {
                _ if is_sure => Gain::Material(trade),
                _ if is_slight => return None,
                Blame::Misses => Gain::LikelyMaterial(trade.at_its_least()),
                _ => Gain::LikelyMaterial(trade),
            };
        }
        let is_bare_pawn = reason.point.material <= PAWN
            && reason.point.named_theme().is_none_or(|theme| theme == Theme::HangingPiece);
        // To give the piece away, or to miss more than a pawn, counts even if the other move ends with as much.
        let is_glaring = match reason.blame {
            Blame::Misses => !is_bare_pawn,
            _ => self.comparison.refutation().retakes(0),
        };
        let differs = is_plain && is_glaring && !is_slight || could_gain - gains > MATERIAL_ERROR;
        // A motif's sentence leaves out what the move has taken.
        let is_gross = reason.blame != Blame::Misses && matches!(reason.point.gain, Gain::Motif(_));
        let is_true = forced + i32::from(is_gross) * self.comparison.takings() > MATERIAL_ERROR;
        // A pawn is often worth no more than what other moves achieve.
        let is_doubtful = reason.blame == Blame::Misses
            && reason.point.material <= PAWN
            && (is_slight
                || is_bare_pawn && self.comparison.centipawns_lost() > PAWN_SURELY_EXPLAINS);
        (is_true && differs && (!is_doubtful || self.is_better_key())).then_some(reason)
    }

    fn with_sure_sequel(&self, mut reason: Reason) -> Reason {
        if let Some(sequel) = reason.point.sequel.as_mut().filter(|_| reason.blame != Blame::Misses)
        {
            let [could_gain, gains] = self.material();
            sequel.is_sure = could_gain.min(0) - gains >= sequel.trade.worth() - MATERIAL_ERROR;
        }
        reason
    }

    fn matters(&self, weakness: Weakness, reason: &Reason) -> bool {
        let lead = self.comparison.leads()[1];
        let is_own_doing = reason.point.plies == 0 || self.comparison.refutation().retakes(0);
        match weakness {
            Weakness::WrongCapture(_) | Weakness::Sacrifice(_) | Weakness::MateThreat => true,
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

    /// What the reply or the better move threatens, if it takes a search to see that.
    fn threat(&self, consequence: &Consequence, judgement: Judgement) -> Option<Reason> {
        let blame = consequence.blame;
        let Comparison { game, played, better, .. } = *self.comparison;
        let (line, plies) = if blame == Blame::Misses { (better, 1) } else { (played, 2) };
        let (&threatening, earlier) = line.moves.get(..plies)?.split_last()?;
        // What a piece threatens is of no account if it is taken at once.
        line.moves.get(plies).filter(|next| next.to() != threatening.to())?;
        let before = earlier.iter().fold(*game.board(), |board, &each| board.after(each));
        let passed = Game::new(&before.after(threatening).passed()?);
        let limits = self.limits.divided(THREAT_DIVISOR);
        let free = self.analysts.answer(Question::best(&passed), &limits);
        let (threat, point) = idea::threat(passed.board(), &free, line.standing)?;
        let counts = |&victim: &Placed| {
            (judgement == Judgement::Blunder || is_worth_chasing(victim.0))
                && is_new_target(&before, victim)
        };
        let weakness = match point.gain {
            Gain::Mate { .. } => Weakness::MateThreat,
            _ => Weakness::Threat(threat.main_victim(point.plies.min(PLAIN_PLIES)).filter(counts)?),
        };
        Some(Reason { blame, point: consequence.point(weakness, 1)? })
    }

    /// What the better move gains, and what the played one does against the reply that is shown, if
    /// both sides then play for material alone.
    fn material(&self) -> [i32; 2] {
        let Comparison { game, played, better, .. } = *self.comparison;
        let limits = self.limits.divided(MATERIAL_DIVISOR);
        let gain = |moves: &[Move]| {
            let mut after = game.without_history();
            for &each in moves {
                after.play(each);
            }
            let found = self.analysts.answer(Question::of_material(&after), &limits);
            found.standing.lead(game.board().turn()) - PieceValues::SCHOOLBOOK.balance(game.board())
        };
        let with_reply = played.moves.get(..2).unwrap_or(&played.moves);
        *self.material.get_or_init(|| [gain(&better.moves[..1]), gain(with_reply)])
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
