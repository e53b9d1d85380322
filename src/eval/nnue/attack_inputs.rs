//! The inputs that come from the board's facts, most of them from its attack map.
//!
//! Any move may change any of them, so they are listed anew for each score. To keep that cheap they
//! feed only the mover's first [`ATTACK_WIDTH`] neurons.

use fearless_simd::Simd;

use crate::chess::{Board, Colour, Role};

pub const ATTACK_WIDTH: usize = 64;
/// Those of the mover's pieces, and then those of the opponent's.
pub const ATTACK_INPUTS: usize = 2 * KINGS.end();

/// Each kind, with the number of values that each of its facts can take. `docs/formats.md` names them.
const THREATS: Kind<3> = Kind { first: 0, values: [6, 4, 3] };
const ACTIVITIES: Kind<4> = THREATS.next([4, 2, 3, 16]);
const PASSER_PATHS: Kind<4> = ACTIVITIES.next([6, 5, 2, 2]);
const PASSER_KINGS: Kind<3> = PASSER_PATHS.next([6, 6, 7]);
const STRUCTURES: Kind<3> = PASSER_KINGS.next([4, 3, 8]);
const LOOSENESS: Kind<3> = STRUCTURES.next([4, 5, 4]);
const KINGS: Kind<4> = LOOSENESS.next([4, 4, 4, 3]);

/// A run of inputs, one for each combination of some facts.
struct Kind<const FACTS: usize> {
    first: usize,
    values: [usize; FACTS],
}

impl<const FACTS: usize> Kind<FACTS> {
    const fn end(&self) -> usize {
        let (mut count, mut fact) = (1, 0);
        while fact < FACTS {
            count *= self.values[fact];
            fact += 1;
        }
        self.first + count
    }

    const fn next<const OTHER: usize>(&self, values: [usize; OTHER]) -> Kind<OTHER> {
        Kind { first: self.end(), values }
    }

    /// A fact beyond its last value is taken as that one.
    #[inline(always)]
    fn input(&self, facts: [usize; FACTS]) -> usize {
        let mut index = 0;
        for (fact, values) in facts.into_iter().zip(self.values) {
            index = index * values + fact.min(values - 1);
        }
        self.first + index
    }
}

/// Visits the inputs that are on, each as often as it applies.
#[inline(always)]
pub fn for_each_attack_input(simd: impl Simd, board: &Board, mut visit: impl FnMut(usize)) {
    let facts = board.facts(simd);
    let first = |colour| usize::from(colour != board.turn()) * KINGS.end();
    facts.for_each_activity(
        #[inline(always)]
        |colour, piece| {
            let role = piece.role.index() - Role::Knight.index();
            let facts = [role, piece.is_clear_of_pawns.into(), piece.king_attacks, piece.mobility];
            visit(first(colour) + ACTIVITIES.input(facts));
        },
    );
    facts.for_each_threat(
        #[inline(always)]
        |colour, threat| {
            let facts = [threat.victim.index(), threat.attacker, threat.defenders];
            visit(first(colour) + THREATS.input(facts));
        },
    );
    for colour in Colour::ALL {
        let (pawns, king) = (facts.pawn_structure(colour), facts.king_safety(colour));
        for input in [
            STRUCTURES.input([pawns.isolated, pawns.doubled, pawns.connected]),
            LOOSENESS.input([facts.loose_officers(colour), pawns.loose, pawns.blocked]),
            KINGS.input([king.weak_squares, king.flights, king.shelter, king.open_files]),
        ] {
            visit(first(colour) + input);
        }
        facts.for_each_passed_pawn(
            colour,
            #[inline(always)]
            |pawn| {
                let (rank, [own, enemy]) = (pawn.rank - 1, pawn.king_distances);
                let path = [rank, pawn.freedom, pawn.is_defended.into(), pawn.outruns_king.into()];
                visit(first(colour) + PASSER_PATHS.input(path));
                visit(first(colour) + PASSER_KINGS.input([rank, own, enemy]));
            },
        );
    }
}
