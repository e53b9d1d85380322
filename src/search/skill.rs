//! Skill levels: playing weaker the way people do.
//!
//! A weak level follows a beginner's habits and takes what is hanging. It loses because it thinks
//! little and overlooks replies. It misjudges positions too, but never by as much as a piece.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::{
    chess::{Board, Colour, Move, Role, Square},
    eval::PieceValues,
};

pub const ELO_RANGE: RangeInclusive<u32> = 500..=2800;

/// Elo, nodes, centipawns of misjudgement, one-step replies overlooked in a thousand, and the
/// weight of habits in per cent. Levels in between are interpolated. `docs/strength.md` has the
/// calibration.
const LEVELS: [[u32; 5]; 7] = [
    [500, 10, 190, 620, 130],
    [1000, 50, 110, 210, 110],
    [1400, 130, 80, 85, 90],
    [1700, 400, 60, 38, 60],
    [2000, 2600, 28, 8, 20],
    [2300, 12_000, 0, 0, 0],
    [2800, 300_000, 0, 0, 0],
];

/// The first moves are routine even to a beginner: misjudgement grows to its full size over so
/// many moves, from this share of it.
const ROUTINE_MOVES: u32 = 10;
const ROUTINE_SHARE: f64 = 0.3;
/// Habits are for the opening and the middlegame: while the opponent has this much, pawns included.
const HABIT_MATERIAL: i32 = 2200;
/// Against a king with no more than pawns, anyone this far ahead knows the method.
const TECHNIQUE_LEAD: i32 = 400;
const TECHNIQUE_NODES: u64 = 50_000;

/// Counted in nodes and not in time, so that a level is the same on every machine.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Skill {
    pub soft_nodes: u64,
    misjudgement: i32,
    oversight_permille: u32,
    habit_percent: i32,
    /// The side that plays at this level, and what its habits make of the position as it stands.
    side: Colour,
    habits_at_root: i32,
    /// Decides what is misjudged and overlooked, consistently throughout one search.
    seed: u64,
}

impl Skill {
    pub fn new(elo: u32, board: &Board, seed: u64) -> Self {
        let upper = LEVELS.partition_point(|level| level[0] < elo).clamp(1, LEVELS.len() - 1);
        let [low, high] = [upper - 1, upper].map(|index| LEVELS[index].map(f64::from));
        let share = ((f64::from(elo) - low[0]) / (high[0] - low[0])).clamp(0.0, 1.0);
        let between = |column: usize| low[column] + share * (high[column] - low[column]);
        let side = board.turn();
        let progress = f64::from(board.move_number().min(ROUTINE_MOVES)) / f64::from(ROUTINE_MOVES);
        let has_habits = PieceValues::SCHOOLBOOK.total(board, !side) >= HABIT_MATERIAL;
        let skill = Self {
            // Strength grows with the logarithm of the nodes.
            soft_nodes: (low[1] * (high[1] / low[1]).powf(share)).round() as u64,
            misjudgement: (between(2) * (ROUTINE_SHARE + (1.0 - ROUTINE_SHARE) * progress)) as i32,
            oversight_permille: between(3) as u32,
            habit_percent: if has_habits { between(4) as i32 } else { 0 },
            side,
            habits_at_root: habit_score(board, side),
            seed,
        };
        let is_technique = !board.has_non_pawn_material(!side)
            && PieceValues::SCHOOLBOOK.balance(board) >= TECHNIQUE_LEAD;
        if is_technique {
            let soft_nodes = skill.soft_nodes.max(TECHNIQUE_NODES);
            return Self { soft_nodes, misjudgement: 0, oversight_permille: 0, ..skill };
        }
        skill
    }

    /// Centipawns to add to the evaluation of a position, for the side to move.
    fn misjudgement(&self, board: &Board) -> i32 {
        let noise =
            Rng::with_seed(self.seed ^ board.key()).i32(-self.misjudgement..=self.misjudgement);
        if self.habit_percent == 0 {
            return noise;
        }
        let habit =
            (habit_score(board, self.side) - self.habits_at_root) * self.habit_percent / 100;
        noise + if board.turn() == self.side { habit } else { -habit }
    }

    /// Whether a move is missed. It then is missed all over the tree, as a person's blind spot is.
    /// That is likelier the further ahead it lies, and twice as likely if it is more than a step.
    fn overlooks(&self, chess_move: Move, ply: usize) -> bool {
        let (from, to) = (chess_move.from(), chess_move.to());
        let is_step = from.file().abs_diff(to.file()).max(from.rank().abs_diff(to.rank())) == 1;
        let permille = self.oversight_permille * (1 + ply as u32) / if is_step { 2 } else { 1 };
        Rng::with_seed(self.seed ^ u64::from(chess_move.bits())).u32(..1000) < permille
    }
}

/// All that a skill level changes in a search. At full strength it changes nothing.
#[derive(Clone, Copy)]
pub struct SkillPolicy<'a>(pub Option<&'a Skill>);

impl SkillPolicy<'_> {
    /// Helper threads would make a level depend on the machine, and the mate hunt would make it
    /// too strong, so only full strength has them.
    pub fn is_full_strength(self) -> bool {
        self.0.is_none()
    }

    /// Mixed into the transposition table's keys, so that misjudged scores stay in this search.
    pub fn table_salt(self) -> u64 {
        self.0.map_or(0, |skill| skill.seed)
    }

    /// Centipawns to add to the static evaluation, for the side to move.
    #[inline(always)]
    pub fn eval_error(self, board: &Board) -> i32 {
        if let Some(skill) = self.0 { skill.misjudgement(board) } else { 0 }
    }

    /// Whether a move at this ply is left unsearched.
    #[inline(always)]
    pub fn overlooks(self, chess_move: Move, ply: usize) -> bool {
        self.0.is_some_and(|skill| skill.overlooks(chess_move, ply))
    }
}

/// The habits, in centipawns, before a level weighs them. Castling is worth far less than a piece,
/// so a free one is still taken first.
const CASTLED: i32 = 110;
const KING_STRANDED: i32 = -90;
const KING_OFF_BACK_RANK: i32 = -100;
const MINOR_AT_HOME: i32 = -50;
const IN_THE_WAY_OF_CASTLING: i32 = -25;
const KNIGHT_ON_THE_RIM: i32 = -60;
/// By the pawn's rank, counted from its own side.
const CENTRE_PAWN: [i32; 8] = [0, -70, -35, 0, 0, 0, 0, 0];
const SHIELD_PAWN_PUSHED: i32 = -30;
const QUEEN_OUT_EARLY: i32 = -40;

const C_FILE: u8 = 2;
const G_FILE: u8 = 6;

/// How well `side` has followed what every beginner is told: take the centre, bring out the minor
/// pieces, and castle. A search too shallow to find such moves would otherwise open like nobody
/// does.
fn habit_score(board: &Board, side: Colour) -> i32 {
    let own = || {
        let pieces = board.pieces().filter(move |(_, piece)| piece.colour() == side);
        pieces.map(|(square, piece)| (square, piece.role()))
    };
    let is_home = |square: Square| square.rank() == side.back_rank();
    let is_developed =
        !own().any(|(square, role)| matches!(role, Role::Knight | Role::Bishop) && is_home(square));
    let placement = |(square, role): (Square, Role)| match (role, square.file()) {
        (Role::Knight | Role::Bishop, file) if is_home(square) => {
            MINOR_AT_HOME + if file > board.king(side).file() { IN_THE_WAY_OF_CASTLING } else { 0 }
        }
        (Role::Knight, 0 | 7) => KNIGHT_ON_THE_RIM,
        (Role::Pawn, 3 | 4) => CENTRE_PAWN[usize::from(square.relative_rank(side))],
        (Role::Pawn, 5 | 6) if square.relative_rank(side) > 1 => SHIELD_PAWN_PUSHED,
        (Role::Queen, _) if !is_home(square) && !is_developed => QUEEN_OUT_EARLY,
        (Role::King, _) => king_habit_score(board, side),
        _ => 0,
    };
    own().map(placement).sum()
}

fn king_habit_score(board: &Board, side: Colour) -> i32 {
    let king = board.king(side);
    if king.rank() != side.back_rank() {
        return KING_STRANDED + KING_OFF_BACK_RANK;
    }
    if board.castling_rooks().any(|rook| rook.rank() == king.rank()) {
        return 0;
    }
    let corner = Square::new(if king.file() >= G_FILE { 7 } else { 0 }, king.rank());
    let is_tucked_away = king.file() >= G_FILE || king.file() <= C_FILE;
    // A king that has walked there has shut its rook in.
    if is_tucked_away && board.role_at(corner) != Some(Role::Rook) {
        CASTLED
    } else {
        KING_STRANDED
    }
}

#[cfg(test)]
mod tests {
    use super::{Skill, habit_score};
    use crate::{
        chess::{Colour, Game, Move, START_FEN, tests::game},
        eval::{EvalConfig, Network},
        search::{Limits, Request, Searcher},
    };

    const SEEDS: u64 = 40;

    fn searcher() -> Searcher {
        Searcher::new(1, EvalConfig::with_network(Some(Network::embedded()))).unwrap()
    }

    fn choose(searcher: &mut Searcher, game: &Game, elo: u32, seed: u64) -> Move {
        let skill = Skill::new(elo, game.board(), fastrand::Rng::with_seed(seed).u64(..));
        let limits = Limits::default().with_soft_nodes(skill.soft_nodes);
        searcher.best_line(&Request { skill: Some(skill), ..Request::new(game, limits) }).moves[0]
    }

    /// The per cent of seeds with which a level chooses one of these moves.
    fn share(game: &Game, elo: u32, wanted: &[&str]) -> u64 {
        let mut searcher = searcher();
        let chosen =
            (0..SEEDS).map(|seed| game.board().san(choose(&mut searcher, game, elo, seed)));
        100 * chosen.filter(|san| wanted.contains(&san.as_str())).count() as u64 / SEEDS
    }

    #[test]
    fn weak_levels_open_as_people_do_and_not_always_alike() {
        let start = game(START_FEN, "");
        for elo in [800, 1200] {
            assert!(share(&start, elo, &["e4", "d4", "c4", "Nf3"]) >= 80, "{elo}");
            assert!(share(&start, elo, &["e4"]) < 90 && share(&start, elo, &["d4"]) < 90, "{elo}");
        }
    }

    #[test]
    fn weak_levels_castle_in_most_games() {
        let mut searcher = searcher();
        for elo in [800, 1200] {
            let mut castlings = 0;
            for seed in 0..SEEDS {
                let mut played = game(START_FEN, "");
                for ply in 0..40 {
                    if played.outcome().is_none() {
                        played.play(choose(&mut searcher, &played, elo, 100 * seed + ply));
                    }
                }
                castlings += played.moves().iter().filter(|each| each.is_castling()).count() as u64;
            }
            assert!(100 * castlings / (2 * SEEDS) >= 60, "{elo}: {castlings}");
        }
    }

    #[test]
    fn the_weakest_level_takes_a_free_piece_before_it_castles() {
        let hanging_bishop = game(START_FEN, "e2e4 e7e5 g1f3 g8f6 f1c4 b8c6 d2d3 f8a3");
        assert!(share(&hanging_bishop, 500, &["Nxa3", "bxa3"]) >= 80);
    }

    #[test]
    fn castling_is_a_habit_and_walking_the_king_to_the_same_square_is_not() {
        let worth = |fen: &str| habit_score(game(fen, "").board(), Colour::White);
        let [castled, at_home, walked, wandering] =
            ["8/5RK1 w -", "8/4K2R w K", "8/6KR w -", "4K3/7R w -"]
                .map(|rest| worth(&format!("4k3/8/8/8/8/8/{rest} -")));
        assert!(castled > at_home && at_home > walked && walked > wandering);
    }
}
