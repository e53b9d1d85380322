//! The staged move picker: gives moves best first, and generates each kind only when its turn comes.

use arrayvec::ArrayVec;
use fearless_simd::{Simd, i16x32, mask16x32, prelude::*, u32x16};

use super::{
    history::{HISTORY_PER_CENTIPAWN, Histories},
    history_keys::{QuietMoves, RecentMoves},
    parameters,
};
use crate::{
    chess::{
        Board, FEATURE_LANES, MAX_MOVES, Move, MoveFeatures, MoveGenerator, MoveList, MoveSink,
        Role,
    },
    cpu::{Cpu, lane_bits},
};

/// Order points for each centipawn that a move captures.
const VICTIM_WEIGHT: i32 = 18;
/// A capture is good, and comes before the quiet moves, if its SEE is at least `-victim / this`.
const EXCUSED_LOSS_DIVISOR: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum PickerStage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct MovePicker<'a> {
    board: &'a Board,
    generator: MoveGenerator<'a>,
    recent_moves: RecentMoves,
    tt_move: Option<Move>,
    killer: Option<Move>,
    stage: PickerStage,
    wants_quiet: bool,
    /// With this, only the noisy moves that win so much are given.
    see_threshold: Option<i32>,
    waiting: MoveQueue,
    bad_noisy: MoveList,
    bad_noisy_given: usize,
}

impl<'a> MovePicker<'a> {
    /// All moves: the TT move, good captures, quiet moves, then the other captures.
    #[inline(always)]
    pub fn new(
        board: &'a Board,
        recent_moves: RecentMoves,
        tt_move: Option<Move>,
        killer: Option<Move>,
    ) -> Self {
        Self {
            board,
            generator: MoveGenerator::new(board),
            recent_moves,
            tt_move,
            killer,
            stage: PickerStage::TtMove,
            wants_quiet: true,
            see_threshold: None,
            waiting: MoveQueue::new(),
            bad_noisy: MoveList::new(),
            bad_noisy_given: 0,
        }
    }

    /// Limits the moves to captures and queen promotions whose SEE reaches `see_threshold`, give or
    /// take what their history says.
    pub fn only_gaining(&mut self, see_threshold: i32) {
        self.see_threshold = Some(see_threshold);
        self.skip_quiet();
    }

    /// Whether the last move given was a noisy one that seems to lose material.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == PickerStage::BadNoisy
    }

    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn next(&mut self, cpu: impl Cpu, history: &Histories) -> Option<Move> {
        if self.stage == PickerStage::TtMove {
            self.stage = PickerStage::GenerateNoisy;
            if let Some(tt_move) = self.tt_move
                && self.generator.is_legal(tt_move)
                && (self.see_threshold.is_none()
                    || !self.board.is_quiet(tt_move) && self.is_good_noisy(history, tt_move))
            {
                return Some(tt_move);
            }
        }
        if self.stage == PickerStage::GenerateNoisy {
            self.stage = PickerStage::GoodNoisy;
            cpu.run(
                #[inline(always)]
                || self.queue_noisy(cpu, history),
            );
        }
        if self.stage == PickerStage::GoodNoisy {
            while let Some(noisy) = self.take_untried(cpu) {
                if self.is_good_noisy(history, noisy) {
                    return Some(noisy);
                }
                self.bad_noisy.push(noisy);
            }
            if self.see_threshold.is_some() {
                return None;
            }
            self.stage = PickerStage::Quiet;
            if self.wants_quiet {
                cpu.run(
                    #[inline(always)]
                    || self.queue_quiet(cpu, history),
                );
            }
        }
        if self.stage == PickerStage::Quiet {
            if self.wants_quiet
                && let Some(quiet) = self.take_untried(cpu)
            {
                return Some(quiet);
            }
            self.stage = PickerStage::BadNoisy;
        }
        self.bad_noisy_given += 1;
        self.bad_noisy.get(self.bad_noisy_given - 1).copied()
    }

    /// The best waiting move other than the TT move.
    #[inline(always)]
    fn take_untried(&mut self, cpu: impl Cpu) -> Option<Move> {
        loop {
            let best = self.waiting.take_best(cpu.simd())?;
            if Some(best) != self.tt_move {
                return Some(best);
            }
        }
    }

    #[inline(always)]
    fn is_good_noisy(&self, history: &Histories, noisy: Move) -> bool {
        let excused_loss = self.board.see_value_at(noisy.to()) / EXCUSED_LOSS_DIVISOR;
        let see_threshold = self.see_threshold.unwrap_or(-excused_loss);
        let threshold = see_threshold - history.noisy(self.board, noisy) / HISTORY_PER_CENTIPAWN;
        noisy.promotion().is_none_or(|role| role == Role::Queen) && self.board.see(noisy, threshold)
    }

    #[inline(always)]
    fn queue_noisy(&mut self, cpu: impl Cpu, history: &Histories) {
        let board = self.board;
        let mut moves = MoveList::new();
        self.generator.add_noisy(cpu.simd(), &mut moves);
        self.waiting.fill(
            &moves,
            #[inline(always)]
            |noisy| {
                let gain =
                    board.see_value_at(noisy.to()) + noisy.promotion().map_or(0, Role::see_value);
                VICTIM_WEIGHT * gain + history.noisy(board, noisy)
            },
        );
    }

    #[inline(always)]
    fn queue_quiet(&mut self, cpu: impl Cpu, history: &Histories) {
        let mut moves = MoveList::new();
        self.generator.add_quiet(cpu.simd(), &mut moves);
        let (board, history) = (self.board, history.quiet(self.board, self.recent_moves));
        self.waiting.clear();
        let count = moves.len();
        moves.pad();
        let padded = moves.as_chunks::<FEATURE_LANES>().0;
        for (padded, moves) in padded.iter().zip(moves[..count].chunks(FEATURE_LANES)) {
            let features = board.move_features(cpu.simd(), padded);
            let quiets = QuietMoves::of(board.turn(), &features);
            let bonuses = self.bonuses(&features, moves);
            self.waiting.add_chunk(
                moves,
                #[inline(always)]
                |lane| history.order_points(quiets.get(lane)) + i32::from(bonuses[lane]),
            );
        }
    }

    /// Order points for the killer, for sound checks and for moves out of danger, and some taken
    /// off for moves into it.
    #[inline(always)]
    fn bonuses<S: Simd>(&self, features: &MoveFeatures<S>, moves: &[Move]) -> [i16; FEATURE_LANES] {
        let simd = features.to.simd;
        let mut sound_checks = 0;
        let mut checks = lane_bits(features.checks) & ((1 << moves.len()) - 1);
        while checks != 0 {
            let lane = checks.trailing_zeros();
            sound_checks |= u64::from(self.board.see(moves[lane as usize], 0)) << lane;
            checks &= checks - 1;
        }
        let mut points = i16x32::splat(simd, 0);
        for (deserves, bonus) in [
            (
                features.moves.simd_eq(self.killer.map_or(0, Move::bits)),
                parameters::killer_order_bonus(),
            ),
            (mask16x32::from_bitmask(simd, sound_checks), parameters::check_order_bonus()),
            (features.leaves_danger, parameters::threat_order_bonus()),
            (features.enters_danger, -parameters::threat_order_bonus()),
        ] {
            points = deserves.select(points.saturating_add(bonus as i16), points);
        }
        points.into()
    }
}

/// Entries that are compared at once. Few positions have more quiet moves.
const LANES: usize = FEATURE_LANES;

/// Moves that wait their turn. Most nodes end after a move or two, so selecting beats sorting. An
/// entry has its order points above the move's bits. None is ever removed: the next is the greatest
/// below the last one.
struct MoveQueue {
    /// Unused lanes hold zero, which is below every entry.
    chunks: ArrayVec<[u32; LANES], { MAX_MOVES / LANES }>,
    /// The best entries, as far as [`Self::fill`] has noted them.
    best: ArrayVec<u32, 2>,
    last_given: u32,
    given: usize,
    count: usize,
}

impl MoveQueue {
    #[inline(always)]
    fn new() -> Self {
        Self { chunks: ArrayVec::new(), best: ArrayVec::new(), last_given: 0, given: 0, count: 0 }
    }

    #[inline(always)]
    fn clear(&mut self) {
        self.chunks.clear();
        self.best.clear();
        (self.last_given, self.given, self.count) = (0, 0, 0);
    }

    /// Adds up to [`LANES`] moves, before any has been taken. `points` is told each one's place.
    #[inline(always)]
    fn add_chunk(&mut self, moves: &[Move], points: impl Fn(usize) -> i32) {
        self.chunks.push([0; LANES]);
        let chunk = self.chunks.last_mut().expect("one has been pushed");
        for lane in 0..moves.len().min(LANES) {
            chunk[lane] = entry(moves[lane], points(lane));
        }
        self.count += moves.len();
    }

    /// Fills a new queue from a list that is most likely short. Its two best are noted on the way
    /// in, since a vector load of entries that were just written stalls on store forwarding.
    #[inline(always)]
    fn fill(&mut self, moves: &[Move], points: impl Fn(Move) -> i32) {
        while self.chunks.len() * LANES < moves.len() {
            self.chunks.push([0; LANES]);
        }
        let (mut best, mut runner_up) = (0, 0);
        for (place, &chess_move) in self.chunks.as_flattened_mut().iter_mut().zip(moves) {
            *place = entry(chess_move, points(chess_move));
            runner_up = (*place).min(best).max(runner_up);
            best = (*place).max(best);
        }
        (self.best, self.count) = ([best, runner_up].into(), moves.len());
    }

    #[inline(always)]
    fn take_best(&mut self, simd: impl Simd) -> Option<Move> {
        if self.given == self.count {
            return None;
        }
        self.last_given = match self.best.get(self.given) {
            Some(&entry) => entry,
            None => self.greatest_below(simd, self.last_given),
        };
        self.given += 1;
        Move::from_bits(self.last_given as u16)
    }

    /// Zero stands for a bound above all entries.
    #[inline(always)]
    fn greatest_below(&self, simd: impl Simd, entry: u32) -> u32 {
        // The entries already selected wrap around, and so seem furthest below.
        let ceiling = u32x16::splat(simd, entry.wrapping_sub(1));
        let mut gaps = ceiling.min(gaps_below(ceiling, &self.chunks[0]));
        for chunk in &self.chunks[1..] {
            gaps = gaps.min(gaps_below(ceiling, chunk));
        }
        entry.wrapping_sub(1) - gaps.reduce_min()
    }
}

/// A quarter of any sum of points fits in sixteen bits.
#[inline(always)]
fn entry(chess_move: Move, points: i32) -> u32 {
    ((points >> 2) << 16 ^ i32::MIN) as u32 | u32::from(chess_move.bits())
}

#[inline(always)]
fn gaps_below<S: Simd>(ceiling: u32x16<S>, chunk: &[u32; LANES]) -> u32x16<S> {
    let (low, high) = chunk.split_at(LANES / 2);
    (ceiling - u32x16::from_slice(ceiling.simd, low))
        .min(ceiling - u32x16::from_slice(ceiling.simd, high))
}
