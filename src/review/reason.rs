//! Why a move is bad.
//!
//! The search only proposes two lines, after the move and after a better one. A reason is put
//! forward if playing them out on the board bears it out, and if it is large enough for what was lost.

use std::cmp::Reverse;

use super::{
    assessment::Standing,
    comparison::{Blame, Comparison, WINNING_LEAD},
    ending, first_moves,
    judgement::{Judgement, has_shorter_mate},
    material::{self, Loss},
    motifs::Motif,
    playout::{PAWN, PIECE_FOR_PAWN, Playout, can_win_on},
    point::{Gain, Point, Sequel},
    weakness::{self, Difference, Weakness},
};
use crate::chess::{Board, Move, Outcome};

/// Material is looked for within so many plies, and failing that within the next number.
const HORIZONS: [usize; 2] = [7, 11];
/// A beginner learns more from the piece that goes than from a longer mate than this.
const SHORT_MATE_MOVES: u32 = 5;
/// A loss of more centipawns than this is not put down to a pawn where it decides an ending,
/// and a loss of more than the second is not put down to a pawn at all, unless the game was
/// decided already.
const PAWN_EXPLAINS: [i32; 2] = [240, 360];
/// Weaknesses explain a loss of at most so many times their weight. One that is missed must come soon.
const WEAKNESS_EXPLAINS: i32 = 6;
/// The weight that the main weakness of a blunder must have.
const BLUNDER_WEIGHT: i32 = 60;
/// What it adds to the weight that material goes further on.
const SEQUEL_WEIGHT: i32 = 40;
/// To miss an exchange, a pawn or a gain of time explains a loss of at most so many centipawns.
const MODEST_MOVE_EXPLAINS: i32 = 260;
/// An inaccuracy is put down to a pawn or a draw only if it loses at least so many centipawns.
const CLEAR_LOSS: i32 = 110;
/// Material that goes within so many plies needs no deeper search.
const PLAIN_PLIES: usize = 5;
/// The plies in which material must go for an inaccuracy.
const SLIGHT_PLIES: usize = 3;
const MAX_MISSED_WEAKNESS_PLIES: usize = 4;
/// So great a lead for the opponent mostly hides a mate.
const MATING_LEAD: i32 = 2500;
const LOSING_LEAD: i32 = -240;
/// A line that repeats may score a little off zero, where the search has not seen its end.
const LEVEL_LEAD: i32 = 25;
/// A line with no point to stop at is shown this far.
const SHOWN_PLIES: usize = 4;

/// What is wrong with a move.
#[derive(Clone, Debug)]
pub struct Fault {
    pub judgement: Judgement,
    pub reason: Option<Reason>,
    /// Best play instead of the move, and after it.
    pub better_line: Vec<Move>,
    pub refutation: Vec<Move>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Reason {
    pub blame: Blame,
    pub point: Point,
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

    /// Cuts the line that has the point off there.
    pub fn fault_for(&self, judgement: Judgement, reason: Option<Reason>) -> Fault {
        let shown = |line: Playout, has_point: bool| {
            let point = reason.as_ref().filter(|_| has_point).map(|it| it.point.shown_plies());
            line.moves.into_iter().take(point.unwrap_or(SHOWN_PLIES)).collect()
        };
        let is_missed = reason.as_ref().is_some_and(|reason| reason.blame == Blame::Misses);
        let better_line = shown(self.alternative(), is_missed);
        Fault { judgement, better_line, refutation: shown(self.refutation(), !is_missed), reason }
    }

    /// All that the two lines bear out, the main one first.
    pub fn reasons(&self, judgement: Judgement) -> Vec<Reason> {
        let (refutation, alternative) = (self.refutation(), self.alternative());
        // So small a loss is within the search's error, unless the board shows it at once.
        let is_slight = judgement == Judgement::Inaccuracy;
        let [pieces, pawns] = self.in_material(is_slight);
        let (pieces, was_decided) = (pieces.into_iter(), self.was_decided());
        let is_clear = !is_slight || self.centipawns_lost() >= CLEAR_LOSS && !was_decided;
        let pawns = |most_lost| {
            let is_enough = self.centipawns_lost() <= most_lost || was_decided;
            pawns.iter().filter(move |_| is_enough && is_clear).cloned()
        };
        let ending = ending::change(self)
            .filter(|_| is_clear)
            .map(|point| Reason { blame: Blame::Allows, point });
        let turned =
            ending.clone().filter(|it| matches!(it.point.gain, Gain::Ending { was: Some(_), .. }));
        let result = turned.as_ref().map(|it| it.point.gain);
        let is_short = |mate: &Reason| mate.point.plies.div_ceil(2) <= SHORT_MATE_MOVES as usize;
        let allowed_mate = self.mate(&refutation, Blame::Allows);
        let missed_mate = self.mate(&alternative, Blame::Misses);
        let draw = self.allowed_draw().filter(|draw| is_clear || draw.point.plies == 0);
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
            .chain(self.missed_draw().filter(|_| is_clear))
            .chain(in_trade(&refutation, &alternative))
            .chain(ending.clone().filter(|it| it.point.sequel.is_some()))
            .chain(pawns(PAWN_EXPLAINS[0]))
            .chain(
                result.into_iter().flat_map(|_| self.in_position(&alternative, judgement, result)),
            )
            .chain(turned)
            .chain(pawns(PAWN_EXPLAINS[usize::from(ending.is_none())]))
            .chain(self.in_position(&alternative, judgement, None))
            .chain(ending)
            .collect()
    }

    /// What is about more than a pawn, and what is about a pawn.
    fn in_material(&self, is_slight: bool) -> [Vec<Reason>; 2] {
        let refutation = self.refutation();
        let is_too_little = |loss: &Loss| match loss.point.gain {
            Gain::Material(trade) | Gain::LikelyMaterial(trade) if !trade.takes_piece() => {
                self.centipawns_lost() > loss.gain + PAWN_EXPLAINS[1] && !self.was_decided()
            }
            _ => false,
        };
        let (pieces, pawns): (Vec<_>, Vec<_>) = (HORIZONS.into_iter())
            .flat_map(|horizon| material::losses(self, horizon))
            .filter(|it| it.gain >= PAWN && (!is_slight || it.point.plies <= SLIGHT_PLIES))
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

    /// `result` is the change in an ending that they bring about, if they do.
    fn in_position(
        &self,
        alternative: &Playout,
        judgement: Judgement,
        result: Option<Gain>,
    ) -> Vec<Reason> {
        let played = Playout::new(self.board(), &self.played.moves, self.lead_in.as_ref());
        let differences = |line, other, side| {
            [weakness::differences, first_moves::differences]
                .map(|find| find(line, other, side))
                .concat()
        };
        let allowed = differences(&played, alternative, self.mover());
        let mut missed = differences(alternative, &played, !self.mover());
        missed.retain(|found| {
            found.plies <= MAX_MISSED_WEAKNESS_PLIES
                && found.weakness.can_be_missed()
                && (!found.weakness.is_modest() || self.centipawns_lost() <= MODEST_MOVE_EXPLAINS)
        });
        let allowed = allowed
            .into_iter()
            .map(|found| (Blame::Allows, Difference { plies: found.plies - 1, ..found }));
        let missed = missed.into_iter().map(|found| (Blame::Misses, found));
        let mut all: Vec<_> = allowed.chain(missed).collect();
        all.retain(|(_, found)| {
            let is_enough = match judgement {
                Judgement::Inaccuracy => false,
                Judgement::Mistake => true,
                Judgement::Blunder => found.weight >= BLUNDER_WEIGHT,
            };
            is_enough
                && (found.weakness.is_of_a_move()
                    || result.is_some() && matches!(found.weakness, Weakness::PassedPawn(..))
                    || found.weight * WEAKNESS_EXPLAINS >= self.centipawns_lost())
        });
        // What comes later in a line counts for less than what its first move does.
        let is_late = |found: &Difference| found.plies > 2 && !found.weakness.is_of_a_move();
        let weighed = |(blame, found): (Blame, Difference)| {
            let mut reason = self.of_weakness(blame, found.weakness, found.plies)?;
            reason.point.result = result;
            let bonus = reason.point.sequel.map_or(0, |_| SEQUEL_WEIGHT);
            Some(((found.weight >> u32::from(is_late(&found))) + bonus, reason))
        };
        let mut all: Vec<_> = all.into_iter().filter_map(weighed).collect();
        all.sort_by_key(|(weight, _)| Reverse(*weight));
        all.into_iter().map(|(_, reason)| reason).collect()
    }

    /// With its sequel. None if it needs one to be a reason, and there is none.
    pub fn of_weakness(&self, blame: Blame, weakness: Weakness, plies: usize) -> Option<Reason> {
        let is_missed = blame == Blame::Misses;
        let is_named_already =
            |sequel: &Sequel| matches!(weakness, Weakness::Capture(_)) && sequel.plies <= 2;
        let sequel = material::sequel(self, blame);
        // A better move that still leaves the game lost is a defence, and not a chance.
        let is_mere_defence = is_missed && self.leads()[0] <= LOSING_LEAD;
        // The queens may come off in the middle of a longer exchange.
        let plies =
            if weakness == Weakness::QueensOff { self.refutation().settled(plies) } else { plies };
        let point = Point {
            sequel: sequel.filter(|it| !is_named_already(it)),
            ..Point::plain(Gain::Weakness(weakness), plies)
        };
        let answer = if is_missed { self.better.moves.get(1) } else { self.played.moves.get(2) };
        let is_harmless = weakness.is_often_harmless(answer.map(|it| it.from()));
        (!is_mere_defence && (sequel.is_some() || !is_harmless)).then_some(Reason { blame, point })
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
                replayed(&passed, &line.moves[..point.plies]).is_some_and(|line| {
                    let prize = line.prize(HORIZONS[0]).filter(|_| !line.retakes(1));
                    prize.is_some_and(|it| Point::of_prize(&line, it).gain == Gain::Motif(motif))
                        && passed.see(line.moves[0], 0)
                })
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
    (!is_forced)
        .then(|| Reason { blame: Blame::Allows, point: Point::plain(Gain::Material(trade), plies) })
}

/// The same moves from another position, if they are legal there.
fn replayed(start: &Board, moves: &[Move]) -> Option<Playout> {
    moves.iter().try_fold(*start, |board, each| {
        board.legal_moves().contains(each).then(|| board.after(*each))
    })?;
    Some(Playout::new(start, moves, None))
}
