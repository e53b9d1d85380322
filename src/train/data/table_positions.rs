//! Endings labelled by the Syzygy tables, which cost a probe each and no search.

use fastrand::Rng;

use super::samples::{Label, Samples, expected_points};
use crate::{
    chess::{Board, Colour, Piece, Role, Setup, Verdict},
    cpu::baseline_simd,
    eval::{EvalConfig, Evaluator, PieceValues, Shape},
    lookup::Tablebases,
};

/// With more pieces, scattered positions are too unlike those of games to stand in for them.
const MAX_PIECES: usize = 5;

/// A win is worth the winner's lead in material and this many centipawns, less some for each ply
/// to the next capture, pawn move or mate. That slope is what leads a search to the win.
const WIN_BONUS: i32 = 540;
const BONUS_PER_PLY: i32 = 6;
const MAX_DISTANCE: u32 = 70;

/// One position in this many is all new; the others are the last hard one with a piece moved.
const FRESH_INTERVAL: u32 = 6;
/// A position's hardness is the network's error in points, plus these.
const LEAST_HARDNESS: f32 = 0.02;
const HARDNESS_PER_PLY: f32 = 0.004;
/// Positions that may be tried for each one wanted. Most fail if most tables are missing.
const ATTEMPTS: usize = 20;

/// The tables are never wrong, but the endings that the network cannot grasp must not take it over.
const HUBER_DELTA: f32 = 0.15;

const DRAWS_PER_NEW_POSITION: usize = 16;
/// With enough positions kept for this many calls of [`TablePositions::draw`], they are forgotten.
const MAX_KEPT_DRAWS: usize = 16;

/// What the tables say of a position, for the mover.
#[derive(Clone, Copy)]
pub(super) struct TableScore {
    /// 1, 0 or -1 for a win, draw or loss.
    sign: i32,
    material: i32,
    distance: u32,
}

impl TableScore {
    pub fn of(board: &Board, tables: &Tablebases) -> Option<Self> {
        if board.piece_count() > tables.max_pieces().min(MAX_PIECES) || board.has_castling_rights()
        {
            return None;
        }
        let sign: i32 = match tables.probe(board, true)? {
            Verdict::Win => 1,
            Verdict::Draw => 0,
            Verdict::Loss => -1,
        };
        let known = (sign != 0).then(|| tables.distance(board)).flatten();
        let unknown = sign.unsigned_abs() * MAX_DISTANCE / 2;
        let distance = known.map_or(unknown, |distance| distance.least_plies);
        let material = PieceValues::SCHOOLBOOK.balance(board);
        Some(Self { sign, material, distance: distance.min(MAX_DISTANCE) })
    }

    pub fn points(self) -> f32 {
        (1 + self.sign) as f32 / 2.0
    }

    pub fn centipawns(self) -> i32 {
        self.winning_lead() + self.bonus()
    }

    /// The winner's lead is taken out of both sides of the comparison. Left in, it would push both
    /// to where the sigmoid is flat, and the slope would not be learned.
    fn label(self) -> Label {
        Label {
            material: self.material - self.winning_lead(),
            target: expected_points(self.bonus()),
            huber_delta: HUBER_DELTA,
        }
    }

    fn winning_lead(self) -> i32 {
        self.sign * (self.sign * self.material).max(0)
    }

    fn bonus(self) -> i32 {
        self.sign * (WIN_BONUS - BONUS_PER_PLY * self.distance as i32)
    }
}

/// Positions from the tables. Probing one takes far longer than learning from it, so they are kept,
/// and each is drawn several times.
pub struct TablePositions(Samples);

impl TablePositions {
    pub fn new(shape: Shape) -> Self {
        Self(Samples::new(shape))
    }

    /// Adds `count` of them to `samples`. New ones go where `evaluation` is wrong.
    pub fn draw(
        &mut self,
        samples: &mut Samples,
        count: usize,
        tables: &Tablebases,
        evaluation: &EvalConfig,
        random: &mut Rng,
    ) {
        let kept = &mut self.0;
        if kept.list.len() > MAX_KEPT_DRAWS * count {
            kept.clear();
        }
        let new = count.saturating_sub(kept.list.len()).max(count / DRAWS_PER_NEW_POSITION);
        add_table_positions(kept, new, tables, evaluation, random);
        for _ in 0..count {
            if let Some(run) = random.choice(&kept.runs) {
                samples.copy_run(kept, run);
            }
        }
    }
}

/// Adds about `count` random positions from the tables. Most endings are plain, so this is a random
/// walk (Metropolis) that lingers where `evaluation` is wrong and where wins are long.
fn add_table_positions(
    samples: &mut Samples,
    count: usize,
    tables: &Tablebases,
    evaluation: &EvalConfig,
    random: &mut Rng,
) {
    let mut evaluator = Evaluator::new(evaluation);
    let max_pieces = tables.max_pieces().clamp(3, MAX_PIECES);
    let (mut current, mut current_hardness) = (scattered(max_pieces, random), 0.0);
    let goal = samples.list.len() + count;
    for _ in 0..ATTEMPTS * count {
        if samples.list.len() == goal {
            break;
        }
        let setup = match random.u32(..FRESH_INTERVAL) {
            0 => scattered(max_pieces, random),
            _ => varied(&current, random),
        };
        let Some(board) = setup.validate().ok().filter(is_calm) else { continue };
        let Some(score) = TableScore::of(&board, tables) else { continue };
        let label = score.label();
        samples.push(baseline_simd(), &board, None, label);

        let judged = expected_points(evaluator.learned_score_afresh(&board) - score.winning_lead());
        let hardness = (judged - label.target).abs()
            + LEAST_HARDNESS
            + HARDNESS_PER_PLY * score.distance as f32;
        if random.f32() * current_hardness < hardness {
            (current, current_hardness) = (setup, hardness);
        }
    }
}

/// Whether the search would take the evaluation's word here, with no capture to try first.
fn is_calm(board: &Board) -> bool {
    if board.in_check() || board.has_insufficient_material() {
        return false;
    }
    let moves = board.legal_moves();
    !moves.is_empty() && moves.iter().all(|&each| board.is_quiet(each) || !board.see(each, 1))
}

fn scattered(max_pieces: usize, random: &mut Rng) -> Setup {
    let mut setup = Setup::empty();
    let others = (2..max_pieces).map(|_| {
        // Pawns make most of the endings that games reach, and the hardest.
        let role = Role::ALL[random.usize(..=Role::King.index()).saturating_sub(1)];
        Piece::new(Colour::ALL[random.usize(..2)], role)
    });
    let mut pieces: Vec<_> = others.collect();
    while pieces.len() > 1 && random.u32(..FRESH_INTERVAL) == 0 {
        pieces.pop();
    }
    for piece in pieces.into_iter().chain(Colour::ALL.map(|side| Piece::new(side, Role::King))) {
        setup.pieces[random.usize(..64)] = Some(piece);
    }
    setup.turn = Colour::ALL[random.usize(..2)];
    setup
}

/// The same pieces with one of them elsewhere, and either side to move.
fn varied(setup: &Setup, random: &mut Rng) -> Setup {
    let mut varied = setup.clone();
    let chosen = random.usize(..setup.occupied().count());
    if let Some((square, _)) = setup.occupied().nth(chosen) {
        varied.pieces.swap(square.ordinal(), random.usize(..64));
    }
    varied.turn = Colour::ALL[random.usize(..2)];
    varied
}
