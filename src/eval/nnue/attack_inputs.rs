//! The inputs that come from the board's facts, most of them from its attack map.
//!
//! Any move may change any of them, so they are listed anew for each score. To keep that cheap they
//! feed only the first [`ATTACK_WIDTH`] neurons of a view.

use fearless_simd::Simd;

use crate::chess::{Board, Colour, Facts, Role};

pub const ATTACK_WIDTH: usize = 64;
/// Those of the mover's pieces, and then those of the opponent's.
pub const ATTACK_INPUTS: usize = 2 * SIDE_INPUTS;
const SIDE_INPUTS: usize = MATERIALS.end();

/// Each kind, with the number of values that each of its facts can take. `docs/formats.md` names them.
const THREATS: Kind<3> = Kind { first: 0, values: [6, 4, 3] };
const ACTIVITIES: Kind<4> = THREATS.next([4, 3, 3, 16]);
const PASSER_PATHS: Kind<4> = ACTIVITIES.next([6, 5, 2, 2]);
const PASSER_KINGS: Kind<3> = PASSER_PATHS.next([6, 6, 7]);
const STRUCTURES: Kind<3> = PASSER_KINGS.next([4, 3, 8]);
const LOOSENESS: Kind<3> = STRUCTURES.next([4, 5, 4]);
const KINGS: Kind<4> = LOOSENESS.next([4, 4, 4, 3]);
const CHECKS: Kind<7> = KINGS.next([2, 2, 2, 2, 2, 2, 4]);
const KINGS_TO_PAWNS: Kind<3> = CHECKS.next([4, 5, 5]);
const MATERIALS: Kind<5> = KINGS_TO_PAWNS.next([3, 3, 3, 2, 9]);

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
    let first = |colour| usize::from(colour != board.turn()) * SIDE_INPUTS;
    facts.for_each_threat(
        #[inline(always)]
        |colour, threat| {
            let facts = [threat.victim.index(), threat.attacker, threat.defenders];
            visit(first(colour) + THREATS.input(facts));
        },
    );
    // Not a loop, so that each side's direction is known when it is compiled.
    for_each_of_side(board, &facts, Colour::White, first(Colour::White), &mut visit);
    for_each_of_side(board, &facts, Colour::Black, first(Colour::Black), &mut visit);
}

#[inline(always)]
fn for_each_of_side(
    board: &Board,
    facts: &Facts<impl Simd>,
    colour: Colour,
    first: usize,
    visit: &mut impl FnMut(usize),
) {
    let counts = Role::MINORS_AND_MAJORS.map(|role| board.count(colour, role));
    for (index, role) in Role::MINORS_AND_MAJORS.into_iter().enumerate() {
        let pieces = facts.activity(colour, role);
        visit(
            first + ACTIVITIES.input([index, counts[index], pieces.king_attacks, pieces.mobility]),
        );
    }
    let [knights, bishops, rooks, queens] = counts;
    visit(
        first + MATERIALS.input([knights, bishops, rooks, queens, board.count(colour, Role::Pawn)]),
    );

    let checks = facts.checks_by(colour);
    let [knight, bishop, rook, queen] = checks.are_safe.map(usize::from);
    let (risky, ring) = (checks.has_unsafe.into(), checks.ring_attacks.saturating_sub(1));
    visit(first + CHECKS.input([queens, knight, bishop, rook, queen, risky, ring]));
    let king = facts.king_safety(colour);
    visit(first + KINGS.input([king.weak_squares, king.flights, king.shelter, king.open_files]));
    let [own, enemy] = facts.king_to_pawns(colour);
    visit(first + KINGS_TO_PAWNS.input([facts.minors_and_majors(!colour), own - 1, enemy - 1]));

    let pawns = facts.pawn_structure(colour);
    visit(first + STRUCTURES.input([pawns.isolated, pawns.doubled, pawns.connected]));
    visit(
        first
            + LOOSENESS.input([facts.loose_minors_and_majors(colour), pawns.loose, pawns.blocked]),
    );
    facts.for_each_passed_pawn(
        colour,
        #[inline(always)]
        |pawn| {
            let (rank, [own, enemy]) = (pawn.rank - 1, pawn.king_distances);
            let path = [rank, pawn.freedom, pawn.is_defended.into(), pawn.outruns_king.into()];
            visit(first + PASSER_PATHS.input(path));
            visit(first + PASSER_KINGS.input([rank, own, enemy]));
        },
    );
}
