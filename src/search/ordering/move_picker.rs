//! The move picker: hands out moves in order of promise, generating each kind only when its turn comes.

use arrayvec::ArrayVec;

use super::{Context, HISTORY_PER_CENTIPAWN, History};
use crate::{
    chess::{Board, MAX_MOVES, Move, MoveGenerator, MoveList, Role},
    eval::Cpu,
    search::parameters,
};

/// Order points for each centipawn that a move captures.
const VICTIM_WEIGHT: i32 = 16;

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
    /// Order points above the move's bits, so that the greatest number is the best move.
    waiting: ArrayVec<i32, MAX_MOVES>,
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
            waiting: ArrayVec::new(),
            postponed: MoveList::new(),
            postponed_given: 0,
        }
    }

    /// Limits the moves to captures and queen promotions whose exchange wins `least_gain`.
    pub fn only_gaining(&mut self, least_gain: i32) {
        self.least_gain = Some(least_gain);
        self.skip_quiet();
    }

    pub fn skip_quiet(&mut self) {
        self.wants_quiet = false;
    }

    #[inline(always)]
    pub fn next(&mut self, cpu: impl Cpu, history: &History) -> Option<Move> {
        cpu.run(
            #[inline(always)]
            || self.advance(history),
        )
    }

    #[inline(always)]
    fn advance(&mut self, history: &History) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TtMove => {
                    self.stage = Stage::GenerateNoisy;
                    if let Some(tt_move) = self.tt_move
                        && self.generator.is_legal(tt_move)
                        && (self.least_gain.is_none()
                            || !self.board.is_quiet(tt_move) && self.is_sound(history, tt_move))
                    {
                        return Some(tt_move);
                    }
                }
                Stage::GenerateNoisy => {
                    self.stage = Stage::GoodNoisy;
                    self.queue_noisy(history);
                }
                Stage::GoodNoisy => match self.take_best() {
                    tried @ Some(_) if tried == self.tt_move => {}
                    Some(noisy) if self.is_sound(history, noisy) => return Some(noisy),
                    Some(noisy) => self.postponed.push_if(self.least_gain.is_none(), noisy),
                    None if self.wants_quiet => {
                        self.stage = Stage::Quiet;
                        self.queue_quiet(history);
                    }
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::Quiet if self.wants_quiet && !self.waiting.is_empty() => {
                    let quiet = self.take_best();
                    if quiet != self.tt_move {
                        return quiet;
                    }
                }
                Stage::Quiet => self.stage = Stage::BadNoisy,
                Stage::BadNoisy => {
                    self.postponed_given += 1;
                    return self.postponed.get(self.postponed_given - 1).copied();
                }
            }
        }
    }

    #[inline(always)]
    fn is_sound(&self, history: &History, noisy: Move) -> bool {
        let threshold = self
            .least_gain
            .unwrap_or_else(|| -history.noisy(self.board, noisy) / HISTORY_PER_CENTIPAWN);
        noisy.promotion().is_none_or(|role| role == Role::Queen) && self.board.see(noisy, threshold)
    }

    #[inline(always)]
    fn queue_noisy(&mut self, history: &History) {
        let (board, mut moves) = (self.board, MoveList::new());
        self.generator.add_noisy(&mut moves);
        self.queue(&moves, |noisy| {
            let value = |role: Option<Role>| role.map_or(0, Role::see_value);
            let gain = value(board.victim(noisy)) + value(noisy.promotion());
            VICTIM_WEIGHT * gain + history.noisy(board, noisy)
        });
    }

    #[inline(always)]
    fn queue_quiet(&mut self, history: &History) {
        let mut moves = MoveList::new();
        self.generator.add_quiet(&mut moves);
        let (history, dangers) = (history.quiet(self.board, self.context), self.board.dangers());
        let (board, killer) = (self.board, self.killer);
        self.queue(&moves, |quiet| {
            history.of(quiet)
                + dangers.relief(quiet) * parameters::threat_order_bonus()
                + i32::from(board.checks_soundly(quiet)) * parameters::check_order_bonus()
                + i32::from(Some(quiet) == killer) * parameters::killer_order_bonus()
        });
    }

    #[inline(always)]
    fn queue(&mut self, moves: &[Move], points: impl Fn(Move) -> i32) {
        // A quarter of any sum of points fits in sixteen bits.
        let entry =
            |&chess_move: &Move| (points(chess_move) >> 2) << 16 | i32::from(chess_move.bits());
        self.waiting.extend(moves.iter().map(entry));
    }

    /// Most nodes end after a move or two, so selecting beats sorting. Each step keeps the greater
    /// of two entries and leaves the lesser behind, which needs no branch.
    #[inline(always)]
    fn take_best(&mut self) -> Option<Move> {
        let mut best = self.waiting.pop()?;
        for entry in &mut self.waiting {
            (best, *entry) = (best.max(*entry), best.min(*entry));
        }
        Move::from_bits(best as u16)
    }
}
