//! Which of the differences between two lines are reasons, where they cost no material yet.

use std::cmp::Reverse;

use super::{
    changes,
    comparison::{Blame, Comparison},
    ending, first_moves,
    judgement::Judgement,
    material,
    playout::Playout,
    point::{Gain, Point, Sequel},
    weakness::{Difference, Weakness},
};
use crate::chess::Colour;

/// Weaknesses explain a loss of at most so many times their weight.
const WEAKNESS_EXPLAINS: i32 = 6;
/// The weight that the main weakness of a blunder must have.
const BLUNDER_WEIGHT: i32 = 60;
/// What it adds to the weight that material goes further on.
const SEQUEL_WEIGHT: i32 = 40;
/// To miss an exchange, a pawn or a gain of time explains a loss of at most so many centipawns.
const MODEST_MOVE_EXPLAINS: i32 = 260;
const MAX_MISSED_PLIES: usize = 4;
const LEAST_COMBINATION_PLIES: usize = 7;
const LOSING_LEAD: i32 = -240;

/// What one line does to a side, and the other does not.
type Finder = fn(&Playout, &Playout, Colour) -> Vec<Difference>;

/// The weightiest comes first.
pub fn points(
    comparison: &Comparison,
    judgement: Judgement,
    changes_ending: bool,
) -> Vec<(Blame, Point)> {
    let is_enough = |found: &Difference| {
        (judgement == Judgement::Mistake || found.weight >= BLUNDER_WEIGHT)
            && (found.weakness.is_of_a_move()
                || found.weight * WEAKNESS_EXPLAINS >= comparison.centipawns_lost())
    };
    let mut weighed = Vec::new();
    for side in Consequence::both(comparison, judgement) {
        let mut all = side.differences(&[changes::differences, first_moves::differences]);
        all.retain(|found| is_enough(found) && side.counts(found));
        // What comes later in a line counts for less than what its first move does.
        for found in all.iter_mut().filter(|it| it.plies > 2 && !it.weakness.is_of_a_move()) {
            found.weight /= 2;
        }
        if changes_ending {
            all.extend(side.differences(&[ending::differences]));
        }
        for found in all {
            let point = side.point(found.weakness, found.plies);
            let weight = found.weight + point.sequel.map_or(0, |_| SEQUEL_WEIGHT);
            weighed.push((Reverse(weight), side.blame, point));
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
        let blames = Blame::BOTH.into_iter().filter(counts);
        blames.map(|blame| Self { comparison, blame, sequel: material::sequel(comparison, blame) })
    }

    fn differences(&self, finders: &[Finder]) -> Vec<Difference> {
        let comparison = self.comparison;
        let Comparison { lead_in, played, .. } = comparison;
        let played = &Playout::new(comparison.board(), &played.moves, lead_in.as_ref());
        let (better, mover) = (&comparison.alternative(), comparison.mover());
        if self.blame == Blame::Misses {
            return finders.iter().flat_map(|find| find(better, played, !mover)).collect();
        }
        let from_the_reply = |it: Difference| Difference { plies: it.plies - 1, ..it };
        finders.iter().flat_map(|find| find(played, better, mover)).map(from_the_reply).collect()
    }

    fn counts(&self, found: &Difference) -> bool {
        if self.blame != Blame::Misses {
            return !(1..=2).contains(&found.plies) || !self.comparison.has_same_reply();
        }
        found.plies <= MAX_MISSED_PLIES
            && found.weakness.can_be_missed()
            && (!found.weakness.is_modest()
                || self.comparison.centipawns_lost() <= MODEST_MOVE_EXPLAINS)
    }

    /// Material that the line wins far on.
    pub fn combination(&self) -> Option<Point> {
        let line = self.comparison.line(self.blame);
        let plies = line.paid(line.prize(usize::MAX)?);
        (plies >= LEAST_COMBINATION_PLIES)
            .then(|| Point::plain(Gain::Weakness(Weakness::Combination), plies))
    }

    /// With its sequel.
    pub fn point(&self, weakness: Weakness, plies: usize) -> Point {
        let sequel = self.sequel.filter(|sequel| !weakness.names(sequel.plies));
        Point { sequel, ..Point::plain(Gain::Weakness(weakness), plies) }
    }
}
