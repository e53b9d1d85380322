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
    point::{Gain, Point},
    positional,
};
use crate::chess::{Board, Move, Outcome};

/// Material is looked for within so many plies, and failing that within the next number.
const HORIZONS: [usize; 2] = [7, 11];
/// A beginner learns more from the piece that goes than from a longer mate than this.
const SHORT_MATE_MOVES: u32 = 5;
/// A loss of more centipawns than this is not put down to a pawn, unless the game was decided already.
const PAWN_EXPLAINS: i32 = 360;
/// From this loss on, a pawn is a doubtful reason: a changed ending comes first.
pub const PAWN_SURELY_EXPLAINS: i32 = 240;
/// An inaccuracy is put down to a pawn or a draw only if it loses at least so many centipawns.
const CLEAR_LOSS: i32 = 110;
/// Material that goes within so many plies needs no deeper search.
const PLAIN_PLIES: usize = 5;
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
        let mut ending = ending::change(self)
            .filter(|_| is_clear)
            .map(|point| Reason { blame: Blame::Allows, point });
        let most_lost = if ending.is_some() { PAWN_SURELY_EXPLAINS } else { PAWN_EXPLAINS };
        let pawn_is_enough = is_clear && (self.centipawns_lost() <= most_lost || was_decided);
        let result = ending.as_ref().and_then(|ending| match ending.point.gain {
            Gain::Ending(change) => change.was.and(Some(change)),
            _ => None,
        });
        let in_position = positional::points(self, judgement, result);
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
            .chain(ending.take_if(|it| it.point.sequel.is_some()))
            .chain(pawns.into_iter().filter(|_| pawn_is_enough))
            .chain(in_position.into_iter().map(|(blame, point)| Reason { blame, point }))
            .chain(ending)
            .collect()
    }

    /// What is about more than a pawn, and what is about a pawn.
    fn in_material(&self, is_slight: bool) -> [Vec<Reason>; 2] {
        let refutation = self.refutation();
        let is_too_little = |loss: &Loss| match loss.point.gain {
            Gain::Material(trade) | Gain::LikelyMaterial(trade) if !trade.takes_piece() => {
                self.centipawns_lost() > loss.gain + PAWN_EXPLAINS && !self.was_decided()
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
