//! One thread's place in the tree, and its steps down and back up.

use super::{
    Memory,
    correction::Corrections,
    memory::{Histories, SpareBoards},
    principal_variation::PvTable,
    repetitions::Repetitions,
    stack::Stack,
};
use crate::{
    chess::{Board, Move},
    cpu::Cpu,
    eval::Evaluator,
    search::{
        Depth, Probing, Request, Score, Skill,
        limits::Monitor,
        ordering::{Arrival, History, QuietMove},
        transposition_table::{TableView, TranspositionTable, TtKey},
    },
};

const CRAMPED_MOVES: usize = 6;

/// The parts that the steps of a node's search work with. All of it is compiled once for each
/// instruction set `C`.
pub struct Tree<'a, C> {
    pub cpu: C,
    pub monitor: Monitor<'a>,
    pub table: TableView<'a>,
    pub history: &'a mut History,
    pub corrections: &'a mut Corrections,
    pub evaluator: &'a mut Evaluator,
    pub pv: &'a mut PvTable,
    spare_boards: &'a mut SpareBoards,
    pub stack: Stack,
    pub repetitions: Repetitions,
    pub probing: Option<Probing<'a>>,
    pub skill: Option<&'a Skill>,
    /// The depth of the running iteration.
    pub root_depth: Depth,
    pub selective_depth: usize,
    /// No null move is tried before this ply, while one is being verified.
    pub null_move_min_ply: usize,
    /// Whether a mate looks likely, so that it pays to prune less of what mates are made of:
    /// checks, and positions in which a side has few moves.
    pub mate_in_sight: bool,
}

impl<'a, C: Cpu> Tree<'a, C> {
    pub fn new(
        cpu: C,
        request: &'a Request,
        table: &'a TranspositionTable,
        memory: &'a mut Memory,
        monitor: Monitor<'a>,
        probing: Option<Probing<'a>>,
    ) -> Self {
        let Memory { histories, evaluator, pv, spare_boards } = memory;
        let Histories { moves: history, corrections } = &mut **histories;
        evaluator.reset(cpu, request.game.board());
        Self {
            cpu,
            monitor,
            table: TableView::new(table, request.skill.map_or(0, |skill| skill.seed)),
            history,
            corrections,
            evaluator,
            pv,
            spare_boards,
            stack: Stack::new(),
            repetitions: Repetitions::new(request.game),
            probing,
            skill: request.skill.as_ref(),
            root_depth: 0,
            selective_depth: 0,
            null_move_min_ply: 0,
            mate_in_sight: false,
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
        let frame = self.stack.current_mut();
        (frame.played, frame.quiet) = (Some(chess_move), quiet);
        self.cpu.run(
            #[inline(always)]
            move || {
                let mut child = self.spare_boards.take();
                self.descend(board, Arrival::of(board, chess_move));
                board.play_on_copy(self.cpu.simd(), chess_move, &mut child);
                self.corrections.prefetch(&child, self.stack.context());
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
        let child = board.after_null_move();
        let frame = self.stack.current_mut();
        (frame.played, frame.quiet) = (None, None);
        let floor = self.repetitions.cut_off();
        self.descend(board, Arrival::default());
        let score = search(self, &child);
        self.ascend();
        self.repetitions.restore(floor);
        score
    }

    #[inline(always)]
    fn descend(&mut self, parent: &Board, arrival: Arrival) {
        self.monitor.count_node();
        self.repetitions.push(parent);
        self.stack.descend(arrival);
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
            || Score::evaluation(self.evaluator.score(cpu, board)),
        )
    }

    /// Whether a mate is in sight and the side to move has so few moves that zugzwang is near.
    #[inline(always)]
    pub fn is_cramped(&self, board: &Board) -> bool {
        self.mate_in_sight && !board.in_check() && board.count_legal_moves() <= CRAMPED_MOVES
    }

    /// Whether a limited skill level misses this move.
    #[inline(always)]
    pub fn overlooks(&self, chess_move: Move) -> bool {
        self.skill.is_some_and(|skill| skill.overlooks(chess_move, self.ply()))
    }
}
