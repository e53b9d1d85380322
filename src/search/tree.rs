//! One thread's state in the search tree, and making and unmaking moves.

use std::io;

use super::{
    Depth, Probing, Request, Score,
    history::Histories,
    history_keys::{PieceTo, QuietMove},
    mate::MatePolicy,
    monitor::Monitor,
    repetitions::Repetitions,
    skill::SkillPolicy,
    stack::{PvTable, Stack},
    transposition_table::{TableView, TranspositionTable, TtKey},
};
use crate::{
    chess::{Board, Move},
    cpu::{Cpu, huge_pages::HugeBox},
    eval::{EvalConfig, Evaluator},
};

/// One thread's search of the tree, whose steps are this type's methods. All of it is compiled once
/// for each instruction set `C`.
pub struct Tree<'a, C> {
    pub cpu: C,
    pub monitor: Monitor<'a>,
    pub table: TableView<'a>,
    pub histories: &'a mut Histories,
    pub evaluator: &'a mut Evaluator,
    pub pv: &'a mut PvTable,
    pub last_move_score: &'a mut Option<Score>,
    spare_boards: &'a mut SpareBoards,
    pub stack: Stack,
    pub repetitions: Repetitions,
    pub probing: Option<Probing<'a>>,
    pub skill: SkillPolicy<'a>,
    pub mate_policy: MatePolicy,
    /// The depth of the running iteration.
    pub root_depth: Depth,
    pub selective_depth: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub null_move_min_ply: usize,
}

impl<'a, C: Cpu> Tree<'a, C> {
    pub fn new(
        cpu: C,
        request: &'a Request,
        table: &'a TranspositionTable,
        data: &'a mut ThreadData,
        monitor: Monitor<'a>,
        probing: Option<Probing<'a>>,
    ) -> Self {
        let ThreadData { histories, evaluator, pv, last_move_score, spare_boards } = data;
        let skill = SkillPolicy(request.skill.as_ref());
        evaluator.reset(cpu, request.game.board());
        Self {
            cpu,
            monitor,
            table: TableView::new(table, skill.table_salt()),
            histories,
            evaluator,
            pv,
            last_move_score,
            spare_boards,
            stack: Stack::new(),
            repetitions: Repetitions::new(&request.game),
            probing,
            skill,
            mate_policy: MatePolicy::Normal,
            root_depth: 0,
            selective_depth: 0,
            null_move_min_ply: 0,
        }
    }

    #[inline(always)]
    pub fn ply(&self) -> usize {
        self.stack.ply()
    }

    #[inline(always)]
    pub fn is_aborted(&self) -> bool {
        self.monitor.is_aborted()
    }

    /// To be called as early as possible before [`Self::make_move`].
    #[inline(always)]
    pub fn prefetch(&self, board: &Board, chess_move: Move) {
        self.table.prefetch(TtKey::likely_after(board, chess_move));
    }

    /// Makes a move on a copy of `board`, steps down to that and gives it. `quiet` is how the
    /// histories know the move, if they are to learn from it.
    #[inline(always)]
    pub fn make_move(
        &mut self,
        board: &Board,
        chess_move: Move,
        quiet: Option<QuietMove>,
    ) -> Box<Board> {
        debug_assert!(
            board.piece_at(chess_move.from()).is_some_and(|piece| piece.colour() == board.turn())
        );
        let frame = self.stack.current_mut();
        (frame.played, frame.quiet, frame.move_count) = (Some(chess_move), quiet, 0);
        self.cpu.run(
            #[inline(always)]
            move || {
                let mut child = self.spare_boards.take();
                self.descend(board, PieceTo::of(board, chess_move));
                board.play_on_copy(self.cpu.simd(), chess_move, &mut child);
                self.histories.corrections.prefetch(&child, self.stack.recent_moves());
                self.evaluator.push(self.cpu, board.change(chess_move), &child);
                child
            },
        )
    }

    /// Steps back up from the last [`Self::make_move`].
    #[inline(always)]
    pub fn unmake_move(&mut self, child: Box<Board>) {
        self.spare_boards.give_back(child);
        self.ascend();
        self.evaluator.pop();
    }

    /// Passes the turn, runs `search` on the position after that, and steps back up.
    #[inline(always)]
    pub fn after_null_move(
        &mut self,
        board: &Board,
        search: impl FnOnce(&mut Self, &Board) -> Score,
    ) -> Score {
        debug_assert!(!board.in_check());
        let child = board.after_null_move();
        let frame = self.stack.current_mut();
        (frame.played, frame.quiet, frame.move_count) = (None, None, 0);
        let floor = self.repetitions.cut_off();
        self.descend(board, PieceTo::default());
        let score = search(self, &child);
        self.ascend();
        self.repetitions.restore(floor);
        score
    }

    #[inline(always)]
    fn descend(&mut self, parent: &Board, piece_to: PieceTo) {
        self.monitor.count_node();
        self.repetitions.push(parent);
        self.stack.descend(piece_to);
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.stack.ascend();
        self.repetitions.pop();
    }

    /// The static evaluation of the position that the tree stands on, before any correction.
    #[inline(always)]
    pub fn raw_eval(&mut self, board: &Board) -> Score {
        let cpu = self.cpu;
        cpu.run(
            #[inline(always)]
            || Score::clamped_eval(self.evaluator.score(cpu, board)),
        )
    }
}

/// What a thread keeps from one search to the next. Parts of it change at every node, so it is
/// aligned against false sharing.
#[repr(align(128))]
pub struct ThreadData {
    histories: HugeBox<Histories>,
    evaluator: Evaluator,
    pv: PvTable,
    /// That of the last search on the clock.
    last_move_score: Option<Score>,
    spare_boards: SpareBoards,
}

impl ThreadData {
    /// Fails if the system has no memory to give.
    pub fn new(evaluation: &EvalConfig) -> io::Result<Self> {
        Ok(Self {
            histories: HugeBox::zeroed()?,
            evaluator: Evaluator::new(evaluation),
            pv: PvTable::default(),
            last_move_score: None,
            spare_boards: SpareBoards::default(),
        })
    }

    pub fn set_evaluation(&mut self, evaluation: &EvalConfig) {
        self.evaluator = Evaluator::new(evaluation);
    }

    pub fn clear(&mut self) {
        bytemuck::write_zeroes(&mut *self.histories);
        self.last_move_score = None;
    }
}

/// Boards to make moves on. A new one would have to be filled first, only to be overwritten.
#[derive(Default)]
#[expect(clippy::vec_box, reason = "they are handed out without being moved")]
struct SpareBoards(Vec<Box<Board>>);

impl SpareBoards {
    #[inline(always)]
    pub fn take(&mut self) -> Box<Board> {
        self.0.pop().unwrap_or_else(|| {
            std::hint::cold_path();
            Box::new(Board::start())
        })
    }

    #[inline(always)]
    pub fn give_back(&mut self, board: Box<Board>) {
        self.0.push(board);
    }
}
