//! Why a move is bad.
//!
//! The search only proposes two lines, after the move and after a better one. A reason is put
//! forward if playing them out on the board bears it out, and if it is large enough for what was lost.

use super::{
    assessment::Standing,
    comparison::{Blame, Comparison, WINNING_LEAD},
    ending,
    judgement::{Judgement, has_shorter_mate},
    material::{self, Loss},
    motifs::Motif,
    playout::{PAWN, PIECE_FOR_PAWN, Playout, can_win_on},
    point::{Gain, Point, motif_works_on},
    positional,
};
use crate::chess::{Board, Move, Outcome};

/// Material is looked for within so many plies, and failing that within the next number.
const HORIZONS: [usize; 2] = [7, 11];
/// A beginner learns more from the piece that goes than from a longer mate than this.
const SHORT_MATE_MOVES: u32 = 5;
/// A loss of more centipawns than this is not put down to a pawn, unless the game was decided already.
const PAWN_EXPLAINS: i32 = 360;
/// An inaccuracy is put down to a pawn or a draw only if it loses at least so many centipawns.
const CLEAR_LOSS: i32 = 110;
/// Material that goes within so many plies needs no deeper search.
pub const PLAIN_PLIES: usize = 5;
/// The plies in which material must go for an inaccuracy.
const SLIGHT_PLIES: usize = 3;
/// So great a lead for the opponent mostly hides a mate.
const MATING_LEAD: i32 = 2500;
/// A line that repeats may score a little off zero, where the search has not seen its end.
const LEVEL_LEAD: i32 = 25;
/// A line with no point to stop at is shown this far.
const SHOWN_PLIES: usize = 4;

/// What is wrong with a move.
#[derive(Clone, Debug)]
pub struct Fault {
    pub judgement: Judgement,
    pub reason: Option<Reason>,
    /// What the move misses beside what it allows, or the other way round.
    pub also: Option<Reason>,
    /// Best play instead of the move, and after it.
    pub better_line: Vec<Move>,
    pub refutation: Vec<Move>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Reason {
    pub blame: Blame,
    pub point: Point,
}

impl Reason {
    /// Whether it names a move, and nothing that comes of it.
    pub fn is_bare(&self) -> bool {
        matches!(self.point.gain, Gain::Weakness(it) if it.says_little(self.blame == Blame::Misses))
            && (self.point.follow_up, self.point.sequel) == (None, None)
    }
}

impl Fault {
    /// The main one first.
    pub fn reasons(&self) -> impl Iterator<Item = &Reason> {
        self.reason.iter().chain(&self.also)
    }

    /// For a player who is to try again: with no more about the better move than the main reason needs.
    #[must_use]
    pub(super) fn without_hints(mut self) -> Self {
        self.also.take_if(|it| it.blame == Blame::Misses);
        if let Some(reason) = self.reason.as_mut().filter(|it| it.blame == Blame::Misses) {
            reason.point.follow_up = None;
        }
        self
    }
}

impl Comparison<'_> {
    /// Whether it is a mistake or worse, and the lines show no mate and no material that soon goes.
    pub fn is_obscure(&self) -> bool {
        let is_plain = |reason: &Reason| match reason.point.gain {
            Gain::Mate { .. } => true,
            _ if self.played.standing.lead(!self.mover()) >= MATING_LEAD => false,
            _ => reason.point.material > 0 && reason.point.plies <= PLAIN_PLIES,
        };
        self.judgement().is_some_and(|judgement| {
            judgement >= Judgement::Mistake
                && !self.reasons(judgement).first().is_some_and(is_plain)
        })
    }

    /// Cuts each line that has a point off there.
    pub fn fault_for(
        &self,
        judgement: Judgement,
        reason: Option<Reason>,
        also: Option<Reason>,
    ) -> Fault {
        let [refutation, better_line] = Blame::BOTH.map(|blame| {
            let own = reason.iter().chain(&also).find(|it| it.blame.is_like(blame));
            let plies = own.map_or(SHOWN_PLIES, |it| it.point.shown_plies());
            self.line(blame).moves.into_iter().take(plies).collect()
        });
        Fault { judgement, reason, also, better_line, refutation }
    }

    /// All that the two lines bear out, the main one first.
    pub fn reasons(&self, judgement: Judgement) -> Vec<Reason> {
        let (refutation, alternative) = (self.refutation(), self.alternative());
        // So small a loss is within the search's error, unless the board shows it at once.
        let is_slight = judgement == Judgement::Inaccuracy;
        let [pieces, pawns] = self.in_material(is_slight);
        let pieces = pieces.into_iter();
        let is_clear = !is_slight || self.centipawns_lost() >= CLEAR_LOSS && !self.was_decided();
        let is_short = |mate: &Reason| mate.point.plies.div_ceil(2) <= SHORT_MATE_MOVES as usize;
        let allowed_mate = self.mate(&refutation, Blame::Allows);
        let missed_mate = self.mate(&alternative, Blame::Misses);
        let draw = self.allowed_draw().filter(|draw| is_clear || draw.point.plies == 0);
        let missed_draw = (self.missed_draw())
            .filter(|it| is_clear && (!is_slight || it.point.gain == Gain::PerpetualCheck));
        let is_turned = self.leads()[1] < 0;
        let ruin = pieces.clone().take(1).filter(|it| is_turned && it.blame != Blame::Misses);

        (allowed_mate.clone().filter(is_short).into_iter())
            .chain(draw.clone().filter(|it| it.point.gain != Gain::UnforcedRepetition))
            .chain(ruin)
            .chain(missed_mate.clone().filter(is_short))
            .chain(pieces)
            .chain(allowed_mate)
            .chain(missed_mate)
            .chain(draw)
            .chain(missed_draw)
            .chain(in_trade(&refutation, &alternative).filter(|_| !is_slight))
            .chain(is_clear.then(|| self.lesser_reasons(judgement, pawns)).into_iter().flatten())
            .collect()
    }

    /// The `pawns`, what costs no material, and last a changed ending, of which the others are causes.
    fn lesser_reasons(&self, judgement: Judgement, mut pawns: Vec<Reason>) -> Vec<Reason> {
        let change = ending::change(self);
        if self.centipawns_lost() > PAWN_EXPLAINS && !self.was_decided() && change.is_none() {
            pawns.clear();
        }
        let positional = positional::points(self, judgement, change.is_some());
        let result = change.map(|(it, _)| it).filter(|it| it.was.is_some());
        let causes = pawns.into_iter().map(|it| (it.blame, it.point)).chain(positional);
        let ending = change.map(|(change, plies)| {
            let sequel = material::sequel(self, Blame::Allows);
            Point { sequel, ..Point::plain(Gain::Ending(change), plies) }
        });
        // That an unclear ending is now lost only repeats the score.
        let ending = ending.filter(|it| it.sequel.is_some() || result.is_some());
        (causes.map(|(blame, point)| Reason { blame, point: Point { result, ..point } }))
            .chain(ending.map(|point| Reason { blame: Blame::Allows, point }))
            .collect()
    }

    /// What is about more than a pawn, and what is about a pawn.
    pub fn in_material(&self, is_slight: bool) -> [Vec<Reason>; 2] {
        let refutation = self.refutation();
        let is_too_little = |loss: &Loss| match loss.point.gain {
            Gain::Material(trade) | Gain::LikelyMaterial(trade) if !trade.takes_piece() => {
                self.centipawns_lost() > loss.gain + PAWN_EXPLAINS && !self.was_decided()
            }
            _ => false,
        };
        let alternative = self.alternative();
        let is_obvious = |loss: &Loss| {
            let goes_anyway = (2..=PLAIN_PLIES)
                .any(|ply| alternative.settled_gain(ply) <= -loss.point.material.min(loss.gain));
            let most_plies =
                if loss.point.material > PAWN { SLIGHT_PLIES } else { SLIGHT_PLIES - 1 };
            loss.point.plies <= most_plies && (loss.blame == Blame::Misses || !goes_anyway)
        };
        let (pieces, pawns): (Vec<_>, Vec<_>) = (HORIZONS.into_iter())
            .flat_map(|horizon| material::losses(self, horizon))
            .filter(|it| it.gain >= PAWN && (!is_slight || is_obvious(it)))
            .filter(|it| !is_too_little(it))
            .partition(|it| it.gain >= PIECE_FOR_PAWN);
        let reason = |loss: Loss| self.blamed(loss.blame, loss.point, &refutation);
        [pieces, pawns].map(|losses| losses.into_iter().map(reason).collect())
    }

    fn was_decided(&self) -> bool {
        let [could_lead, lead] = self.leads();
        lead >= WINNING_LEAD || could_lead <= -WINNING_LEAD
    }

    /// A mate counts if the other move has none, or if it is in one or two and the other's is slower.
    fn mate(&self, line: &Playout, blame: Blame) -> Option<Reason> {
        let (with, without) = if blame == Blame::Misses {
            (self.better, self.played)
        } else {
            (self.played, self.better)
        };
        let side = line.boards[0].turn();
        let differs = without.standing.mate_by(side).is_none()
            || has_shorter_mate(with.standing, without.standing, side);
        with.standing.mate_by(side).filter(|_| differs)?;
        Some(self.blamed(blame, Point::of_mate(line)?, line))
    }

    fn allowed_draw(&self) -> Option<Reason> {
        let after = self.game.recent_after(self.played.moves[0]);
        let point = match after.outcome() {
            _ if self.played.standing != Standing::LEVEL => return None,
            Some(outcome) => Point::plain(Gain::Draw(outcome), 0),
            None => Point::of_draw(&after, &self.played.moves[1..])?,
        };
        let is_telling = match point.gain {
            Gain::UnforcedRepetition => self.leads()[0] >= WINNING_LEAD,
            Gain::Draw(Outcome::InsufficientMaterial) => point.plies <= HORIZONS[1],
            _ => true,
        };
        is_telling.then_some(Reason { blame: Blame::Allows, point })
    }

    fn missed_draw(&self) -> Option<Reason> {
        let point = Point::of_draw(self.game, &self.better.moves)?;
        (self.leads()[0].abs() <= LEVEL_LEAD && point.gain != Gain::UnforcedRepetition)
            .then_some(Reason { blame: Blame::Misses, point })
    }

    /// What a move allows, it has ignored if the opponent could have done it without that move too.
    pub fn blamed(&self, blame: Blame, point: Point, line: &Playout) -> Reason {
        let is_threatened = |passed: Board| match point.gain {
            Gain::Mate { moves: 1, .. } => passed.mate_in_one() == Some(line.moves[0]),
            Gain::Motif(Motif::FreePiece { victim } | Motif::WinningCapture { victim, .. }) => {
                passed.placed(victim.1) == Some(victim)
                    && passed.legal_moves().contains(&line.moves[0])
                    && can_win_on(&passed, victim.1, 0)
            }
            Gain::Motif(motif @ Motif::Fork { .. }) => {
                motif_works_on(&passed, &line.moves[..point.plies], motif)
            }
            _ => false,
        };
        let is_ignored = blame == Blame::Allows && self.board().passed().is_some_and(is_threatened);
        Reason { blame: if is_ignored { Blame::Ignores } else { blame }, point }
    }
}

fn in_trade(refutation: &Playout, alternative: &Playout) -> Option<Reason> {
    let (trade, plies) = refutation.unequal_trade()?;
    let is_forced = alternative.trade(alternative.settled(1)).given[1..] == trade.taken[1..];
    (!is_forced && (plies <= SLIGHT_PLIES || refutation.is_direct(plies)))
        .then(|| Reason { blame: Blame::Allows, point: Point::plain(Gain::Material(trade), plies) })
}
