//! The alpha-beta search of one node: `search_node` lists its steps, and `try_move` those of a move.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;

use super::{
    Bound, Depth, MAX_PLY, Score,
    history_keys::QuietMove,
    move_picker::MovePicker,
    node::{Best, CONTINUE, MoveInfo, Node, NodeType, NonPv, Pv, Root, StepResult, Window},
    parameters,
    pruning::{NULL_MOVE_MIN_DEPTH, Pruning, late_move_pruning},
    reductions::base_reduction,
    transposition_table::{TtEntry, TtKey},
    tree::Tree,
};
use crate::{
    chess::{Board, FIFTY_MOVE_PLIES, Move},
    cpu::Cpu,
};

/// So near the fifty-move rule, scores stored on other paths no longer hold.
const CUTOFF_CLOCK_LIMIT: u32 = 90;
/// Up to this depth, a TT result that surprises the parent is searched again, which costs little.
const DOUBTED_CUTOFF_MAX_DEPTH: Depth = 5;

impl<C: Cpu> Tree<'_, C> {
    /// The score of `board` to `depth` plies. Outside `window` it is only a bound.
    #[inline(always)]
    pub fn search<N: NodeType>(
        &mut self,
        board: &Board,
        window: Window,
        depth: Depth,
        cut_node: bool,
    ) -> Score {
        // Check extension: quiescence would try only some of the evasions.
        if depth <= 0 && !(board.in_check() && self.may_extend()) {
            return self.quiescence::<N>(board, window);
        }
        let Window { alpha, beta } = window;
        self.cpu.run(
            #[inline(always)]
            move || {
                // The closure captures in order of use. Keep alpha and beta apart, to avoid a
                // store-forwarding stall.
                let (alpha, depth) = (alpha, depth.clamp(1, MAX_PLY as Depth));
                let node = &mut Node::new(board, Window { alpha, beta }, depth, cut_node);
                let (Break(score) | Continue(score)) = self.search_node::<N>(node);
                debug_assert!(score.0.abs() < Score::INFINITE.0);
                Score(self.evaluator.within_known_result(score.0, board))
            },
        )
    }

    #[inline(always)]
    fn search_node<N: NodeType>(&mut self, node: &mut Node) -> StepResult<Score> {
        // Is the answer already known?
        self.prepare_frames(node);
        self.enter::<N>(node)?;
        self.upcoming_repetition(node)?;
        self.mate_distance_pruning(node)?;
        self.probe_transposition_table::<N>(node)?;
        self.probe_tablebases(node)?;
        self.prefetch_first_children(node);

        // Is it clear without trying every move?
        self.static_eval(node);
        self.store_eval(node);
        self.compare_with_earlier_plies(node);
        self.histories.update_from_eval(&self.stack, node);
        if !N::IS_PV && self.may_prune(node) {
            self.razoring(node)?;
            self.reverse_futility_pruning(node)?;
            self.null_move_pruning(node)?;
            self.probcut(node)?;
        }
        if !N::IS_PV {
            Self::probcut_from_table(node)?;
        }
        Self::internal_iterative_reduction::<N>(node);

        // If not, search the moves, and remember what they show.
        let mut best = self.search_moves::<N>(node)?;
        if best.bound == Bound::Lower {
            best.score = best.score.discounted_towards(node.window.beta, node.depth);
        }
        self.histories.update_corrections(&self.stack, node, best);
        if node.excluded.is_none() {
            self.store(node, node.depth, best);
        }
        Continue(best.score)
    }

    /// The steps before the root's moves, which the caller chooses and searches.
    pub fn open_root<'b>(
        &mut self,
        board: &'b Board,
        window: Window,
        depth: Depth,
    ) -> StepResult<Node<'b>> {
        let mut node = Node::new(board, window, depth, false);
        self.prepare_frames(&mut node);
        self.enter::<Root>(&node)?;
        self.probe_transposition_table::<Root>(&mut node)?;
        self.static_eval(&mut node);
        self.compare_with_earlier_plies(&mut node);
        Continue(node)
    }

    /// The steps after them. A result among only some of the moves is not stored.
    pub fn close_root(&mut self, node: &Node, best: Best, is_of_all_moves: bool) {
        self.histories.update_corrections(&self.stack, node, best);
        if is_of_all_moves {
            self.store(node, node.depth, best);
        }
    }

    #[inline(always)]
    fn prepare_frames(&mut self, node: &mut Node) {
        node.excluded = self.stack.current().excluded;
        self.stack.descendant_mut(1).killer = None;
        self.stack.descendant_mut(2).cutoffs = 0;
    }

    /// Prefetches the likely children's TT entries early, to hide the cache miss.
    #[inline(always)]
    fn prefetch_first_children(&self, node: &Node) {
        if node.cut_node && node.depth >= NULL_MOVE_MIN_DEPTH {
            self.table.prefetch(TtKey::likely_after_null_move(node.board));
        }
        if let Some(tt_move) = node.tt_move {
            self.prefetch(node.board, tt_move);
        }
    }

    /// Ends the node if the search is over, the rules make it a draw, or the line is too long.
    #[inline(always)]
    pub fn enter<N: NodeType>(&mut self, node: &Node) -> StepResult {
        debug_assert!(node.window.is_valid() && (N::IS_PV || node.window.is_null()));
        debug_assert!(!(N::IS_PV && node.cut_node) && N::IS_ROOT == (self.ply() == 0));
        if N::IS_PV {
            self.pv.clear(self.ply());
            self.selective_depth = self.selective_depth.max(self.ply());
        }
        self.monitor.check_limits();
        if self.is_aborted() || !N::IS_ROOT && self.is_drawn(node.board) {
            return Break(Score::DRAW);
        }
        if self.ply() >= MAX_PLY {
            return Break(self.raw_eval(node.board));
        }
        CONTINUE
    }

    #[inline(always)]
    fn is_drawn(&self, board: &Board) -> bool {
        self.repetitions.is_draw(board, self.ply())
            || board.halfmove_clock() >= FIFTY_MOVE_PLIES && !board.is_checkmate()
            || board.has_insufficient_material()
    }

    /// A side that can repeat a position has at least a draw.
    #[inline(always)]
    pub fn upcoming_repetition(&self, node: &mut Node) -> StepResult {
        if node.window.alpha < Score::DRAW
            && node.excluded.is_none()
            && self.repetitions.is_one_move_away(node.board, self.ply())
        {
            node.window.alpha = Score::DRAW;
            if node.window.beta <= Score::DRAW {
                return Break(Score::DRAW);
            }
        }
        CONTINUE
    }

    /// No line from here can beat a mate that has been found nearer the root.
    #[inline(always)]
    fn mate_distance_pruning(&self, node: &Node) -> StepResult {
        let (worst, best) = (-Score::mate_at(self.ply()), Score::mate_at(self.ply() + 1));
        if best <= node.window.alpha {
            return Break(best);
        }
        if worst >= node.window.beta { Break(worst) } else { CONTINUE }
    }

    /// Takes a move's score into `best`, and narrows the window to match.
    #[inline(always)]
    pub fn update_best<N: NodeType>(
        &mut self,
        node: &mut Node,
        best: &mut Best,
        chess_move: Move,
        score: Score,
    ) {
        best.score = best.score.max(score);
        if score <= node.window.alpha {
            return;
        }
        best.chess_move = Some(chess_move);
        if N::IS_PV {
            self.pv.update(self.ply(), chess_move);
        }
        if score >= node.window.beta {
            best.bound = Bound::Lower;
        } else {
            best.bound = Bound::Exact;
            node.alpha_raises += 1;
            node.window.alpha = score;
        }
    }

    /// A TT cutoff ends the node if an earlier search has settled it. PV nodes search on
    /// regardless, to keep their lines whole.
    #[inline(always)]
    pub fn probe_transposition_table<N: NodeType>(&mut self, node: &mut Node) -> StepResult {
        let clock = node.board.halfmove_clock();
        node.tt_entry = self.table.probe(node.tt_key);
        node.tt_pv = N::IS_PV || node.tt_entry.is_some_and(|entry| entry.tt_pv);
        let Some(entry) = &mut node.tt_entry else { return CONTINUE };
        node.tt_move = entry.best_move;
        entry.score =
            entry.score.at_ply(self.ply(), FIFTY_MOVE_PLIES.saturating_sub(clock) as usize);
        let is_settled = !N::IS_PV
            && node.excluded.is_none()
            && entry.depth >= node.depth
            && entry.bound.settles(entry.score, node.window.beta)
            && clock < CUTOFF_CLOCK_LIMIT;
        let score = entry.score;
        let is_doubted = (1..=DOUBTED_CUTOFF_MAX_DEPTH).contains(&node.depth)
            && node.cut_node != (score >= node.window.beta);
        if !is_settled || is_doubted {
            return CONTINUE;
        }
        if score >= node.window.beta && node.depth > 0 {
            self.histories.update_at_tt_cutoff(&self.stack, node);
        }
        Break(score)
    }

    /// Keeps a new position's evaluation, in case the node ends with no result to store.
    #[inline(always)]
    pub fn store_eval(&self, node: &Node) {
        if node.tt_entry.is_none() && !node.in_check {
            let entry = TtEntry {
                best_move: None,
                score: Score::DRAW,
                raw_eval: node.raw_eval,
                depth: 0,
                bound: Bound::None,
                tt_pv: node.tt_pv,
            };
            self.table.insert(node.tt_key, entry);
        }
    }

    #[inline(always)]
    pub fn store(&self, node: &Node, depth: Depth, best: Best) {
        debug_assert!(best.bound != Bound::None && best.score.0.abs() < Score::INFINITE.0);
        let entry = TtEntry {
            best_move: best.chess_move,
            score: best.score.to_table(self.ply()),
            raw_eval: node.raw_eval,
            depth,
            bound: best.bound,
            tt_pv: node.tt_pv,
        };
        self.table.store(node.tt_key, entry);
    }
}

/// How many of the moves that failed before the best one get a history malus.
const MAX_PENALISED: usize = 32;

/// How far a node has come with its moves.
pub struct MoveLoop<'a> {
    pub picker: MovePicker<'a>,
    pub best: Best,
    /// The moves that have been searched or pruned.
    pub count: usize,
    failed: ArrayVec<Move, MAX_PENALISED>,
}

/// The move loop.
impl<C: Cpu> Tree<'_, C> {
    #[inline(always)]
    fn search_moves<N: NodeType>(&mut self, node: &mut Node) -> StepResult<Best> {
        let mut moves = self.start_moves(node);
        let mut has_overlooked = false;
        while let Some(chess_move) = self.next_move(&mut moves) {
            if Some(chess_move) == node.excluded {
                continue;
            }
            if !node.in_check && self.skill.overlooks(chess_move, self.ply()) {
                has_overlooked = true;
                continue;
            }
            self.try_move::<N>(node, &mut moves, chess_move)?;
            // What late move pruning would say of the next quiet move is known before it is picked.
            if late_move_pruning(node, moves.count + 1)
                && !moves.best.score.is_loss()
                && self.mate_policy.may_skip_quiet_moves()
            {
                moves.picker.skip_quiet();
            }
        }
        // Having missed some moves, a limited skill level cannot say that all of them lose.
        if has_overlooked && moves.best.score.is_loss() {
            return Break(node.estimate);
        }
        self.finish_moves(node, &moves)
    }

    #[inline(always)]
    pub fn start_moves<'b>(&self, node: &Node<'b>) -> MoveLoop<'b> {
        let killer = self.stack.current().killer;
        MoveLoop {
            picker: MovePicker::new(node.board, self.stack.recent_moves(), node.tt_move, killer),
            best: Best::nothing_above(-Score::INFINITE),
            count: 0,
            failed: ArrayVec::new(),
        }
    }

    /// None after the last move, or after a beta cutoff.
    #[inline(always)]
    pub fn next_move(&self, moves: &mut MoveLoop) -> Option<Move> {
        if moves.best.bound == Bound::Lower {
            return None;
        }
        moves.picker.next(self.cpu, self.histories)
    }

    /// Prunes, extends or reduces one move, searches it, and takes its score into the best.
    #[inline(always)]
    pub fn try_move<N: NodeType>(
        &mut self,
        node: &mut Node,
        moves: &mut MoveLoop,
        chess_move: Move,
    ) -> StepResult {
        moves.count += 1;
        self.prefetch(node.board, chess_move);
        let move_info = self.move_info(node, chess_move, moves);
        // Until some move avoids a loss, skipping one could turn it into a false mate.
        if !N::IS_ROOT && !moves.best.score.is_loss() {
            match self.prune_move(node, &move_info) {
                Pruning::Search => {}
                Pruning::Skip => return CONTINUE,
                Pruning::SkipAllQuiet { futility_value } => {
                    moves.best.score = moves.best.score.max(futility_value);
                    if self.mate_policy.may_skip_quiet_moves() {
                        moves.picker.skip_quiet();
                    }
                    return CONTINUE;
                }
            }
        }
        let depth = node.depth - 1 + self.extension::<N>(node, &move_info)?;

        let child = self.make_move(node.board, chess_move, move_info.quiet);
        self.stack.parent_mut().move_count = moves.count.min(u8::MAX.into()) as u8;
        let score =
            self.principal_variation_search::<N>(node, &move_info, &child, depth, moves.best.score);
        self.unmake_move(child);
        if self.is_aborted() {
            return Break(Score::DRAW);
        }

        self.update_best::<N>(node, &mut moves.best, chess_move, score);
        if moves.best.bound == Bound::Lower {
            self.stack.current_mut().cutoffs += 1;
        } else if moves.best.chess_move != Some(chess_move) && !moves.failed.is_full() {
            moves.failed.push(chess_move);
        }
        CONTINUE
    }

    #[inline(always)]
    pub fn finish_moves(&mut self, node: &Node, moves: &MoveLoop) -> StepResult<Best> {
        if moves.count == 0 {
            return Break(self.score_without_moves(node));
        }
        self.histories.update_after_search(&mut self.stack, node, moves.best, &moves.failed);
        Continue(moves.best)
    }

    #[inline(always)]
    fn move_info(&self, node: &Node, chess_move: Move, moves: &MoveLoop) -> MoveInfo {
        let (quiet, history) = if node.board.is_quiet(chess_move) {
            let quiet = QuietMove::of(node.board, chess_move);
            (Some(quiet), self.histories.quiet(node.board, self.stack.recent_moves()).of(quiet))
        } else {
            (None, self.histories.noisy(node.board, chess_move))
        };
        let (move_count, is_bad_noisy) = (moves.count, moves.picker.is_at_bad_noisy());
        let base_reduction = base_reduction(node.depth, move_count, history);
        MoveInfo { chess_move, move_count, quiet, is_bad_noisy, history, base_reduction }
    }

    /// PVS: only the first move gets the whole window. The others are asked
    /// whether they beat alpha, at first in a reduced search, and get more only if they do.
    #[inline(always)]
    fn principal_variation_search<N: NodeType>(
        &mut self,
        node: &Node,
        move_info: &MoveInfo,
        child: &Board,
        mut depth: Depth,
        best_score: Score,
    ) -> Score {
        let Window { alpha, .. } = node.window;
        if move_info.move_count == 1 {
            let cut_node = !N::IS_PV && !node.cut_node;
            return -self.search::<N::FirstChild>(child, node.window.flipped(), depth, cut_node);
        }

        let null_window = Window::null_at(alpha + 1).flipped();
        let most_extension = Depth::from(N::IS_PV && self.may_extend());
        let reduction = self
            .late_move_reduction::<N>(node, move_info, child)
            .min(depth - 1)
            .max(-most_extension);
        self.stack.parent_mut().reduction = reduction;
        let cut_node = reduction > 0 || !node.cut_node;
        let mut score = -self.search::<NonPv>(child, null_window, depth - reduction, cut_node);
        self.stack.parent_mut().reduction = 0;

        if score > alpha && reduction > 0 {
            let reduced_depth = depth - reduction;
            depth += Depth::from(score > best_score + parameters::deeper_margin() + 2 * depth);
            depth -= Depth::from(score < best_score + parameters::shallower_margin());
            if depth > reduced_depth {
                score = -self.search::<NonPv>(child, null_window, depth, !node.cut_node);
                self.histories.update_after_re_search(&self.stack, node, score);
            }
        }
        if N::IS_PV && score > alpha {
            score = -self.search::<Pv>(child, node.window.flipped(), depth, false);
        }
        score
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        if node.excluded.is_some() {
            node.window.alpha
        } else if node.in_check {
            -Score::mate_at(self.ply())
        } else {
            Score::DRAW
        }
    }
}
