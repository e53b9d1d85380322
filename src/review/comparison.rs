//! A move beside a better one: their lines, and how much lies between them.

use super::{
    assessment::Assessment,
    judgement::Judgement,
    playout::{Playout, takings},
};
use crate::chess::{Board, Colour, Game, Move};

/// Leads beyond this count as equal when a loss is measured.
pub const DECIDED_LEAD: i32 = 800;
/// On the embedded network's scale, this wins about nine endings in ten between engines.
pub const WINNING_LEAD: i32 = 270;
const TRANSPOSITION_PLIES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Blame {
    /// The point is the refutation's.
    Allows,
    /// The same, and it was threatened before the move.
    Ignores,
    /// The point is the better line's.
    Misses,
}

impl Blame {
    pub const BOTH: [Self; 2] = [Self::Allows, Self::Misses];

    /// Whether the same line has the point.
    pub fn is_like(self, other: Self) -> bool {
        (self == Self::Misses) == (other == Self::Misses)
    }
}

/// Both lines start from the game's position.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub game: &'a Game,
    /// The opponent's last move, with the position before it.
    pub lead_in: Option<(Board, Move)>,
    pub played: &'a Assessment,
    pub better: &'a Assessment,
}

impl Comparison<'_> {
    pub fn judgement(&self) -> Option<Judgement> {
        let is_other = self.better.moves.first().is_some_and(|best| *best != self.played.moves[0]);
        Judgement::of(self.better.standing, self.played.standing, self.mover())
            .filter(|_| is_other && !self.transposes())
    }

    /// Whether the lines soon reach one position, so that their scores differ only by the search's error.
    fn transposes(&self) -> bool {
        let is_mate = [self.played, self.better].iter().any(|it| it.standing.mate().is_some());
        let [mut one, mut other] = [*self.board(); 2];
        let mut plies = self.played.moves.iter().zip(&self.better.moves).take(TRANSPOSITION_PLIES);
        !is_mate
            && plies.any(|(&played, &better)| {
                one.play(played);
                other.play(better);
                one.key() == other.key()
            })
    }

    pub fn board(&self) -> &Board {
        self.game.board()
    }

    pub fn mover(&self) -> Colour {
        self.board().turn()
    }

    pub fn refutation(&self) -> Playout {
        let first = self.played.moves[0];
        Playout::new(
            &self.board().after(first),
            &self.played.moves[1..],
            Some(&(*self.board(), first)),
        )
    }

    pub fn alternative(&self) -> Playout {
        Playout::new(self.board(), &self.better.moves, self.lead_in.as_ref())
    }

    /// The one that has the point.
    pub fn line(&self, blame: Blame) -> Playout {
        if blame == Blame::Misses { self.alternative() } else { self.refutation() }
    }

    pub fn has_same_reply(&self) -> bool {
        self.played.moves.get(1) == self.better.moves.get(1)
    }

    /// The mover's, after the better move and after the played one.
    pub fn leads(&self) -> [i32; 2] {
        [self.lead(self.better), self.lead(self.played)]
    }

    pub fn lead(&self, line: &Assessment) -> i32 {
        line.standing.lead(self.mover()).clamp(-DECIDED_LEAD, DECIDED_LEAD)
    }

    /// The centipawns of material that the move takes at once.
    pub fn takings(&self) -> i32 {
        takings(self.board(), self.played.moves[0])
    }

    pub fn centipawns_lost(&self) -> i32 {
        let [could_lead, lead] = self.leads();
        could_lead - lead
    }
}
