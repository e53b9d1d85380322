//! The move picker: hands out moves in order of promise, generating each kind only when its turn comes.

use fearless_simd::{Simd, i16x32, mask16x32, prelude::*};

use super::{Context, HISTORY_PER_CENTIPAWN, History, QuietMoves, queue::Queue};
use crate::{
    chess::{Board, Move, MoveGenerator, MoveList, MoveSink, Role, SURVEY_LANES, Survey},
    cpu::{Cpu, lane_bits},
    search::parameters,
};

/// Order points for each centipawn that a move captures.
const VICTIM_WEIGHT: i32 = 18;
/// A capture still comes before the quiet moves if it loses one part in so many of what it takes.
const EXCUSED_LOSS_DIVISOR: i32 = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TtMove,
    GenerateNoisy,
    GoodNoisy,
    Quiet,
    BadNoisy,
}

pub struct MovePicker<'a> {
    board: &'a Board,
    generator: MoveGenerator<'a>,
    context: Context,
    tt_move: Option<Move>,
    killer: Option<Move>,
    stage: Stage,
    wants_quiet: bool,
    /// With this, only the noisy moves that win so much are given.
    least_gain: Option<i32>,
    waiting: Queue,
    postponed: MoveList,
    postponed_given: usize,
}

impl<'a> MovePicker<'a> {
    /// All moves: the TT move, sound captures, quiet moves, then the other captures.
    #[inline(always)]
    pub fn new(
        board: &'a Board,
        context: Context,
        tt_move: Option<Move>,
        killer: Option<Move>,
    ) -> Self {
        Self {
            board,
            generator: MoveGenerator::new(board),
            context,
            tt_move,
            killer,
            stage: Stage::TtMove,
            wants_quiet: true,
            least_gain: None,
            waiting: Queue::new(),
            postponed: MoveList::new(),
            postponed_given: 0,
        }
    }

    /// Limits the moves to captures and queen promotions whose exchange wins `least_gain`, give or take
    /// what their history says.
    pub fn only_gaining(&mut self, least_gain: i32) {
        self.least_gain = Some(least_gain);
        self.skip_quiet();
    }

    /// Whether the last move given was a noisy one that seems to lose material.
    pub fn is_at_bad_noisy(&self) -> bool {
        self.stage == Stage::BadNoisy
    }

    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn next(&mut self, cpu: impl Cpu, history: &History) -> Option<Move> {
        if self.stage == Stage::TtMove {
            self.stage = Stage::GenerateNoisy;
            if let Some(tt_move) = self.tt_move
                && self.generator.is_legal(tt_move)
                && (self.least_gain.is_none()
                    || !self.board.is_quiet(tt_move) && self.is_sound(history, tt_move))
            {
                return Some(tt_move);
            }
        }
        if self.stage == Stage::GenerateNoisy {
            self.stage = Stage::GoodNoisy;
            cpu.run(
                #[inline(always)]
                || self.queue_noisy(cpu, history),
            );
        }
        if self.stage == Stage::GoodNoisy {
            while let Some(noisy) = self.take_untried(cpu) {
                if self.is_sound(history, noisy) {
                    return Some(noisy);
                }
                self.postponed.push(noisy);
            }
            if self.least_gain.is_some() {
                return None;
            }
            self.stage = Stage::Quiet;
            if self.wants_quiet {
                cpu.run(
                    #[inline(always)]
                    || self.queue_quiet(cpu, history),
                );
            }
        }
        if self.stage == Stage::Quiet {
            if self.wants_quiet
                && let Some(quiet) = self.take_untried(cpu)
            {
                return Some(quiet);
            }
            self.stage = Stage::BadNoisy;
        }
        self.postponed_given += 1;
        self.postponed.get(self.postponed_given - 1).copied()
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
    fn is_sound(&self, history: &History, noisy: Move) -> bool {
        let excused_loss = self.board.see_value_at(noisy.to()) / EXCUSED_LOSS_DIVISOR;
        let least_gain = self.least_gain.unwrap_or(-excused_loss);
        let threshold = least_gain - history.noisy(self.board, noisy) / HISTORY_PER_CENTIPAWN;
        noisy.promotion().is_none_or(|role| role == Role::Queen) && self.board.see(noisy, threshold)
    }

    #[inline(always)]
    fn queue_noisy(&mut self, cpu: impl Cpu, history: &History) {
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
    fn queue_quiet(&mut self, cpu: impl Cpu, history: &History) {
        let mut moves = MoveList::new();
        self.generator.add_quiet(cpu.simd(), &mut moves);
        let (board, history) = (self.board, history.quiet(self.context));
        self.waiting.clear();
        let count = moves.len();
        moves.pad();
        let padded = moves.as_chunks::<SURVEY_LANES>().0;
        for (padded, moves) in padded.iter().zip(moves[..count].chunks(SURVEY_LANES)) {
            let survey = board.survey(cpu.simd(), padded);
            let quiets = QuietMoves::of(board.turn(), &survey);
            let bonuses = self.bonuses(&survey, moves);
            self.waiting.add_chunk(
                moves,
                #[inline(always)]
                |lane| history.of(quiets.get(lane)) + i32::from(bonuses[lane]),
            );
        }
    }

    /// Order points for the killer, for sound checks and for moves out of danger, and some taken off
    /// for moves into it.
    #[inline(always)]
    fn bonuses<S: Simd>(&self, survey: &Survey<S>, moves: &[Move]) -> [i16; SURVEY_LANES] {
        let simd = survey.to.simd;
        let mut sound_checks = 0;
        let mut checks = lane_bits(survey.checks) & ((1 << moves.len()) - 1);
        while checks != 0 {
            let lane = checks.trailing_zeros();
            sound_checks |= u64::from(self.board.see(moves[lane as usize], 0)) << lane;
            checks &= checks - 1;
        }
        let mut points = i16x32::splat(simd, 0);
        for (deserves, bonus) in [
            (
                survey.moves.simd_eq(self.killer.map_or(0, Move::bits)),
                parameters::killer_order_bonus(),
            ),
            (mask16x32::from_bitmask(simd, sound_checks), parameters::check_order_bonus()),
            (survey.leaves_danger, parameters::threat_order_bonus()),
            (survey.enters_danger, -parameters::threat_order_bonus()),
        ] {
            points = deserves.select(points.saturating_add(bonus as i16), points);
        }
        points.into()
    }
}
