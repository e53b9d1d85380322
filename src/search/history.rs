//! The history tables, and every update of them. They record how well moves have done so far,
//! which orders, prunes and reduces the same moves elsewhere in the tree, and how far off the
//! static evaluation has been.

use bytemuck::{Pod, Zeroable};

use super::{
    Bound, Depth, Score,
    history_keys::{PieceTo, QuietMove, RecentMoves},
    node::{Best, Node},
    parameters,
    stack::{Frame, Stack},
};
use crate::{
    chess::{Board, Colour, Move},
    cpu,
    eval::is_solved,
};

/// So much capture history lowers a capture's SEE threshold by a centipawn.
pub const HISTORY_PER_CENTIPAWN: i32 = 64;

const BUTTERFLY_SIZE: usize = 2 * 4 * 64 * 64;

type MoveEntry = HistoryEntry<12_000>;

/// A running score that stays within `LIMIT` of zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct HistoryEntry<const LIMIT: i32>(i16);

impl<const LIMIT: i32> HistoryEntry<LIMIT> {
    #[inline(always)]
    fn get(self) -> i32 {
        i32::from(self.0)
    }

    /// History gravity: a bonus counts for less the more the entry already agrees with it.
    #[inline(always)]
    fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// One thread's tables, side by side so that they share a huge page.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Histories {
    /// Quiet moves: by side, by whether the two squares are attacked, and by the two squares.
    butterfly: [MoveEntry; BUTTERFLY_SIZE],
    /// Captures and promotions: by piece, destination and victim.
    capture: [[MoveEntry; 8]; PieceTo::COUNT],
    /// Quiet moves: by the move one or two plies earlier, and this one.
    continuation: [[MoveEntry; PieceTo::COUNT]; PieceTo::COUNT],
    pub corrections: Corrections,
}

/// The rows of the tables that score one node's quiet moves.
#[derive(Clone, Copy)]
pub struct QuietHistory<'a> {
    butterfly: &'a [MoveEntry; BUTTERFLY_SIZE],
    continuations: [&'a [MoveEntry; PieceTo::COUNT]; 2],
}

impl QuietHistory<'_> {
    #[inline(always)]
    pub fn of(&self, QuietMove { butterfly, piece_to }: QuietMove) -> i32 {
        let [last, two_back] = self.continuations;
        self.butterfly[usize::from(butterfly)].get()
            + last[piece_to.index()].get()
            + two_back[piece_to.index()].get()
    }
}

impl Histories {
    #[inline(always)]
    pub fn quiet(&self, recent_moves: RecentMoves) -> QuietHistory<'_> {
        let [last, two_back] = recent_moves.latest_first();
        let row = |earlier: PieceTo| &self.continuation[earlier.index()];
        QuietHistory { butterfly: &self.butterfly, continuations: [row(last), row(two_back)] }
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, chess_move: Move) -> i32 {
        self.capture[PieceTo::of(board, chess_move).index()][board.kind_at(chess_move.to())].get()
    }

    /// Rewards a move, or penalises it if `bonus` is negative.
    #[inline(always)]
    fn reward(&mut self, board: &Board, recent_moves: RecentMoves, chess_move: Move, bonus: i32) {
        if board.is_quiet(chess_move) {
            self.reward_quiet(QuietMove::of(board, chess_move), recent_moves, bonus);
        } else {
            self.capture[PieceTo::of(board, chess_move).index()][board.kind_at(chess_move.to())]
                .add(bonus);
        }
    }

    /// With no recent moves, no continuation history changes.
    #[inline(always)]
    fn reward_quiet(&mut self, quiet: QuietMove, recent_moves: RecentMoves, bonus: i32) {
        self.butterfly[usize::from(quiet.butterfly)]
            .add((bonus * parameters::butterfly_bonus_sixteenths()) >> 4);
        self.reward_continuations(quiet, recent_moves, bonus);
    }

    #[inline(always)]
    fn reward_continuations(&mut self, quiet: QuietMove, recent_moves: RecentMoves, bonus: i32) {
        for earlier in recent_moves.latest_first() {
            if earlier != PieceTo::default() {
                self.continuation[earlier.index()][quiet.piece_to.index()].add(bonus);
            }
        }
    }
}

/// Centipawns that an ordinary move seems to lose, because the turn goes with it.
const TEMPO_SWING: i32 = 14;
/// From this depth on, a fail low rewards the prior move at all-nodes too, and not only at cut nodes.
const UNREFUTED_MIN_DEPTH: Depth = 3;
/// A move this early in the order was expected to hold.
const EARLY_MOVES: u8 = 2;

fn bonus(depth: Depth) -> i32 {
    (parameters::bonus_per_depth() * (2 * depth - 1) / 2).min(parameters::bonus_limit())
}

fn malus(depth: Depth) -> i32 {
    (parameters::malus_per_depth() * (2 * depth - 1) / 2).min(parameters::malus_limit())
}

/// The updates, each of which is a step of `alpha_beta.rs`.
impl Histories {
    /// Rewards the best move, penalises those tried before it, and sets the killer. The opponent's
    /// prior move is rewarded for a fail low, and penalised for a cutoff.
    #[inline(always)]
    pub fn update_after_search(
        &mut self,
        stack: &mut Stack,
        node: &Node,
        best: Best,
        failed: &[Move],
    ) {
        let is_wide_cutoff = best.score > node.window.beta + parameters::wide_cutoff_margin();
        let depth = node.depth + Depth::from(is_wide_cutoff);
        let (bonus, malus) = (bonus(depth), malus(depth));
        let Some(best_move) = best.chess_move else {
            return self.reward_prior_move_on_fail_low(
                stack,
                node,
                bonus * parameters::unrefuted_bonus_percent() / 100,
            );
        };
        if best.bound == Bound::Lower {
            self.penalise_prior_move_on_cutoff(
                stack,
                node,
                malus * parameters::refuted_malus_percent() / 100,
            );
        }

        let (board, recent_moves) = (node.board, stack.recent_moves());
        self.reward(board, recent_moves, best_move, bonus);
        let best_is_quiet = board.is_quiet(best_move);
        let halving = parameters::malus_halving_moves();
        for (&chess_move, place) in failed.iter().zip(0..) {
            // Losing to a capture says little about a quiet move.
            if best_is_quiet || !board.is_quiet(chess_move) {
                // A late move was searched less, and was not expected to work anyway.
                self.reward(board, recent_moves, chess_move, -malus * halving / (halving + place));
            }
        }
        if best_is_quiet && best.bound == Bound::Lower {
            stack.current_mut().killer = Some(best_move);
        }
    }

    /// A quiet move that gives a TT cutoff would most likely have given a real one.
    #[inline(always)]
    pub fn update_at_tt_cutoff(&mut self, stack: &Stack, node: &Node) {
        if let Some(tt_move) = node.tt_move.filter(|&tt_move| node.board.is_quiet(tt_move)) {
            let bonus = bonus(node.depth) * parameters::tt_cutoff_bonus_percent() / 100;
            self.reward_quiet(QuietMove::of(node.board, tt_move), stack.recent_moves(), bonus);
        }
    }

    /// A reduced move that beat alpha has been searched again, and either held or did not. Called
    /// with the move still made.
    #[inline(always)]
    pub fn update_after_re_search(&mut self, stack: &Stack, node: &Node, score: Score) {
        if let Some(quiet) = stack.ancestor(1).quiet {
            let change =
                if score > node.window.alpha { bonus(node.depth) } else { -malus(node.depth) };
            let change = change * parameters::re_search_bonus_percent() / 100;
            self.reward_continuations(quiet, stack.ancestor(1).recent_moves, change);
        }
    }

    /// A move that was expected to be refuted, and was not, is better than its history says.
    #[inline(always)]
    fn reward_prior_move_on_fail_low(&mut self, stack: &Stack, node: &Node, bonus: i32) {
        if let Some(last) = stack.ancestor(1).quiet
            && (node.cut_node || node.depth >= UNREFUTED_MIN_DEPTH)
            && node.excluded.is_none()
        {
            let recent_moves = stack.ancestor(1).recent_moves;
            self.reward_quiet(last, recent_moves, bonus);
        }
    }

    /// An early move that is refuted is worse than its history says.
    #[inline(always)]
    fn penalise_prior_move_on_cutoff(&mut self, stack: &Stack, node: &Node, malus: i32) {
        if let Frame { quiet: Some(last), move_count: ..=EARLY_MOVES, recent_moves, .. } =
            *stack.ancestor(1)
            && node.excluded.is_none()
        {
            self.reward_continuations(last, recent_moves, -malus);
        }
    }

    /// Rewards the last move by how much it has gained in static evaluation, when its position is
    /// new.
    #[inline(always)]
    pub fn update_from_eval(&mut self, stack: &Stack, node: &Node) {
        if let Frame { quiet: Some(last), static_eval: Some(before), .. } = *stack.ancestor(1)
            && !node.in_check
            && node.tt_entry.is_none()
        {
            let limit = parameters::evaluation_gain_limit();
            let gain = -node.static_eval - before + TEMPO_SWING;
            let bonus = (gain * parameters::evaluation_gain_bonus()).clamp(-limit, limit);
            self.reward_quiet(last, RecentMoves::default(), bonus);
        }
    }

    /// Notes how far off the evaluation was, unless a tactic or a bound hides that.
    #[inline(always)]
    pub fn update_corrections(&mut self, stack: &Stack, node: &Node, best: Best) {
        if !node.in_check
            && node.excluded.is_none()
            && best.chess_move.is_none_or(|best_move| node.board.is_quiet(best_move))
            && Bound::settles(best.bound, best.score, node.static_eval)
        {
            let (recent_moves, error) = (stack.recent_moves(), best.score - node.static_eval);
            self.corrections.update(node.board, recent_moves, error, node.depth);
        }
    }
}

const CORRECTION_SLOTS: usize = 1 << 14;
const CORRECTION_LIMIT: i32 = 1024;
/// Odd, so that pairs of moves spread over all slots.
const MOVE_PAIR_STRIDE: usize = 897;

/// Correction history: how far the static evaluation has been off in similar positions, which
/// share the pawns, one side's pieces, or the last two moves.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Corrections {
    by_key: [[[HistoryEntry<CORRECTION_LIMIT>; 2]; CORRECTION_SLOTS]; 3],
    by_moves: [HistoryEntry<CORRECTION_LIMIT>; 2 * CORRECTION_SLOTS],
}

#[inline(always)]
fn key_slots(board: &Board) -> [usize; 3] {
    let (keys, slot) = (board.keys(), |key| key as usize % CORRECTION_SLOTS);
    [slot(keys.pawns()), slot(keys.non_pawns(Colour::White)), slot(keys.non_pawns(Colour::Black))]
}

#[inline(always)]
fn moves_slot(recent_moves: RecentMoves) -> usize {
    let [last, two_back] = recent_moves.latest_first();
    (last.index() * MOVE_PAIR_STRIDE + two_back.index()) % (2 * CORRECTION_SLOTS)
}

impl Corrections {
    #[inline(always)]
    pub fn prefetch(&self, board: &Board, recent_moves: RecentMoves) {
        for (table, slot) in self.by_key.iter().zip(key_slots(board)) {
            cpu::prefetch(&table[slot]);
        }
        cpu::prefetch(&self.by_moves[moves_slot(recent_moves)]);
    }

    /// Centipawns to add to the static evaluation.
    #[inline(always)]
    pub fn get(&self, board: &Board, recent_moves: RecentMoves) -> i32 {
        // Against a bare king the errors are mostly mates that came into view, and would swamp the
        // small differences in evaluation that lead towards one. A solved ending has no error.
        if board.has_bare_king() || is_solved(board) {
            return 0;
        }
        let slots = key_slots(board);
        let error = |kind: usize| self.by_key[kind][slots[kind]][board.turn().index()].get();
        let weighted = error(0) * parameters::pawn_correction_weight()
            + (error(1) + error(2)) * parameters::piece_correction_weight()
            + self.by_moves[moves_slot(recent_moves)].get() * parameters::move_correction_weight();
        weighted / CORRECTION_LIMIT
    }

    /// Notes that a search of `depth` came out `error` centipawns above the corrected evaluation.
    #[inline(always)]
    fn update(&mut self, board: &Board, recent_moves: RecentMoves, error: i32, depth: Depth) {
        let bonus = (error * depth * parameters::correction_rate_percent() / 100)
            .clamp(-CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);
        for (table, slot) in self.by_key.iter_mut().zip(key_slots(board)) {
            table[slot][board.turn().index()].add(bonus);
        }
        self.by_moves[moves_slot(recent_moves)].add(bonus);
    }
}
