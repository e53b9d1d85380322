//! The history tables, and every update of them. They record how well moves have done so far,
//! which orders, prunes and reduces the same moves elsewhere in the tree.

use bytemuck::{Pod, Zeroable};

use super::{
    Bound, Depth, Score,
    corrections::Corrections,
    history_entry::HistoryEntry,
    history_keys::{PieceTo, QuietMove, RecentMoves},
    node::{Best, Node},
    parameters,
    stack::{Frame, Stack},
};
use crate::chess::{Board, Move};

/// So much capture history lowers a capture's SEE threshold by a centipawn.
pub const HISTORY_PER_CENTIPAWN: i32 = 64;

const BUTTERFLY_SIZE: usize = 2 * 4 * 64 * 64;
const PAWN_STRUCTURES: usize = 256;
/// How many plies back continuation history looks. The far moves say less, and only help to order.
const NEAR_PLIES: [u32; 2] = [1, 2];
const FAR_PLIES: [u32; 2] = [4, 6];

type MoveEntry = HistoryEntry<12_000>;
type PieceToRow = [MoveEntry; PieceTo::COUNT];

/// One thread's tables, side by side so that they share a huge page.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Histories {
    /// Quiet moves: by side, by whether the two squares are attacked, and by the two squares.
    butterfly: [MoveEntry; BUTTERFLY_SIZE],
    /// Captures and promotions: by piece and destination, by whether that is defended, and by victim.
    capture: [[[MoveEntry; 8]; 2]; PieceTo::COUNT],
    /// Quiet moves: by an earlier move, and this one.
    continuation: [PieceToRow; PieceTo::COUNT],
    /// Quiet moves: by the pawn structure, and the move.
    pawn: [PieceToRow; PAWN_STRUCTURES],
    pub corrections: Corrections,
}

/// The rows of the tables that score one node's quiet moves.
#[derive(Clone, Copy)]
pub struct QuietHistory<'a> {
    butterfly: &'a [MoveEntry; BUTTERFLY_SIZE],
    near: [&'a PieceToRow; 2],
    far: [&'a PieceToRow; 2],
    pawn: &'a PieceToRow,
}

impl QuietHistory<'_> {
    /// For pruning and reductions.
    #[inline(always)]
    pub fn of(&self, QuietMove { butterfly, piece_to }: QuietMove) -> i32 {
        let [last, two_back] = self.near;
        self.butterfly[usize::from(butterfly)].get()
            + last[piece_to.index()].get()
            + two_back[piece_to.index()].get()
    }

    /// For ordering.
    #[inline(always)]
    pub fn order_points(&self, quiet: QuietMove) -> i32 {
        let ([four_back, six_back], index) = (self.far, quiet.piece_to.index());
        let hints = self.pawn[index].get() + four_back[index].get() + six_back[index].get();
        self.of(quiet) + (hints >> 1)
    }
}

#[inline(always)]
fn pawn_structure(board: &Board) -> usize {
    board.keys().pawns() as usize % PAWN_STRUCTURES
}

#[inline(always)]
fn capture_indices(board: &Board, noisy: Move) -> [usize; 3] {
    let is_defended = board.is_attacked(noisy.to(), !board.turn());
    [PieceTo::of(board, noisy).index(), is_defended.into(), board.kind_at(noisy.to())]
}

impl Histories {
    #[inline(always)]
    pub fn quiet(&self, board: &Board, recent_moves: RecentMoves) -> QuietHistory<'_> {
        let row = |plies| &self.continuation[recent_moves.ago(plies).index()];
        QuietHistory {
            butterfly: &self.butterfly,
            near: [row(NEAR_PLIES[0]), row(NEAR_PLIES[1])],
            far: [row(FAR_PLIES[0]), row(FAR_PLIES[1])],
            pawn: &self.pawn[pawn_structure(board)],
        }
    }

    #[inline(always)]
    pub fn noisy(&self, board: &Board, chess_move: Move) -> i32 {
        let [piece_to, is_defended, victim] = capture_indices(board, chess_move);
        self.capture[piece_to][is_defended][victim].get()
    }

    /// Rewards a move, or penalises it if `bonus` is negative.
    #[inline(always)]
    fn reward(&mut self, board: &Board, recent_moves: RecentMoves, chess_move: Move, bonus: i32) {
        if board.is_quiet(chess_move) {
            let quiet = QuietMove::of(board, chess_move);
            self.reward_quiet(quiet, recent_moves, bonus);
            self.reward_continuations(quiet, recent_moves, FAR_PLIES, bonus / 2);
            self.pawn[pawn_structure(board)][quiet.piece_to.index()].add(bonus);
        } else {
            let [piece_to, is_defended, victim] = capture_indices(board, chess_move);
            self.capture[piece_to][is_defended][victim].add(bonus);
        }
    }

    /// With no recent moves, no continuation history changes.
    #[inline(always)]
    fn reward_quiet(&mut self, quiet: QuietMove, recent_moves: RecentMoves, bonus: i32) {
        self.butterfly[usize::from(quiet.butterfly)]
            .add((bonus * parameters::butterfly_bonus_sixteenths()) >> 4);
        self.reward_continuations(quiet, recent_moves, NEAR_PLIES, bonus);
    }

    #[inline(always)]
    fn reward_continuations(
        &mut self,
        quiet: QuietMove,
        recent_moves: RecentMoves,
        distances: [u32; 2],
        bonus: i32,
    ) {
        for plies in distances {
            let earlier = recent_moves.ago(plies);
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
/// After later moves than this almost anything cuts off, so a TT cutoff says little of its move.
const TT_CUTOFF_MAX_MOVES: u8 = 3;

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
        if let Some(tt_move) = node.quiet_tt_move()
            && stack.ancestor(1).move_count <= TT_CUTOFF_MAX_MOVES
        {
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
            self.reward_continuations(quiet, stack.ancestor(1).recent_moves, NEAR_PLIES, change);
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
            self.reward_continuations(last, recent_moves, NEAR_PLIES, -malus);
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
