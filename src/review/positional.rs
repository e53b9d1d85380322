//! Which of the differences between two lines are reasons, where they cost no material yet.

use std::cmp::Reverse;

use super::{
    comparison::{Blame, Comparison},
    first_moves,
    judgement::Judgement,
    material,
    playout::Playout,
    point::{EndingChange, Gain, Point, Sequel},
    weakness::{self, Difference, Weakness},
};

/// Weaknesses explain a loss of at most so many times their weight.
const WEAKNESS_EXPLAINS: i32 = 6;
/// The weight that the main weakness of a blunder must have.
const BLUNDER_WEIGHT: i32 = 60;
/// What it adds to the weight that material goes further on.
const SEQUEL_WEIGHT: i32 = 40;
/// To miss an exchange, a pawn or a gain of time explains a loss of at most so many centipawns.
const MODEST_MOVE_EXPLAINS: i32 = 260;
const MAX_MISSED_PLIES: usize = 4;
const LOSING_LEAD: i32 = -240;

/// The weightiest comes first. `result` is the change in an ending that they bring about, if they do.
pub fn points(
    comparison: &Comparison,
    judgement: Judgement,
    result: Option<EndingChange>,
) -> Vec<(Blame, Point)> {
    let is_enough = |found: &Difference| {
        (judgement == Judgement::Mistake || found.weight >= BLUNDER_WEIGHT)
            && (found.weakness.is_of_a_move()
                || result.is_some() && matches!(found.weakness, Weakness::PassedPawn(..))
                || found.weight * WEAKNESS_EXPLAINS >= comparison.centipawns_lost())
    };
    let mut weighed = Vec::new();
    for side in Consequence::both(comparison, judgement) {
        for found in side.differences().into_iter().filter(is_enough) {
            let Some(point) = side.point(found.weakness, found.plies) else { continue };
            // What comes later in a line counts for less than what its first move does.
            let is_late = found.plies > 2 && !found.weakness.is_of_a_move();
            let bonus = point.sequel.map_or(0, |_| SEQUEL_WEIGHT);
            let weight = (found.weight >> u32::from(is_late)) + bonus;
            weighed.push((Reverse(weight), side.blame, Point { result, ..point }));
        }
    }
    weighed.sort_by_key(|(weight, ..)| *weight);
    weighed.into_iter().map(|(_, blame, point)| (blame, point)).collect()
}

/// What a move allows, or else what it misses.
pub struct Consequence<'a> {
    comparison: &'a Comparison<'a>,
    pub blame: Blame,
    sequel: Option<Sequel>,
}

impl<'a> Consequence<'a> {
    /// Those that may be a reason. An inaccuracy is within the search's error, and a better move that
    /// still leaves the game lost is a defence, and not a chance.
    pub fn both(comparison: &'a Comparison, judgement: Judgement) -> impl Iterator<Item = Self> {
        let counts = move |&blame: &Blame| {
            judgement > Judgement::Inaccuracy
                && (blame != Blame::Misses || comparison.leads()[0] > LOSING_LEAD)
        };
        let blames = [Blame::Allows, Blame::Misses].into_iter().filter(counts);
        blames.map(|blame| Self { comparison, blame, sequel: material::sequel(comparison, blame) })
    }

    fn differences(&self) -> Vec<Difference> {
        let comparison = self.comparison;
        let Comparison { lead_in, played, .. } = comparison;
        let played = &Playout::new(comparison.board(), &played.moves, lead_in.as_ref());
        let (better, mover) = (&comparison.alternative(), comparison.mover());
        let between = |line, other, side| {
            let finders = [weakness::differences, first_moves::differences];
            finders.into_iter().flat_map(move |find| find(line, other, side))
        };
        if self.blame != Blame::Misses {
            let from_the_reply = |it: Difference| Difference { plies: it.plies - 1, ..it };
            return between(played, better, mover).map(from_the_reply).collect();
        }
        let is_missed = |found: &Difference| {
            found.plies <= MAX_MISSED_PLIES
                && found.weakness.can_be_missed()
                && (!found.weakness.is_modest()
                    || comparison.centipawns_lost() <= MODEST_MOVE_EXPLAINS)
        };
        between(better, played, !mover).filter(is_missed).collect()
    }

    /// With its sequel. None if it needs one to be a reason, and there is none.
    pub fn point(&self, weakness: Weakness, plies: usize) -> Option<Point> {
        let Comparison { played, better, .. } = self.comparison;
        let answer =
            if self.blame == Blame::Misses { better.moves.get(1) } else { played.moves.get(2) };
        let is_harmless = weakness.is_often_harmless(answer.map(|it| it.from()));
        let sequel = self.sequel.filter(|sequel| !weakness.names(sequel.plies));
        (self.sequel.is_some() || !is_harmless)
            .then(|| Point { sequel, ..Point::plain(Gain::Weakness(weakness), plies) })
    }
}
