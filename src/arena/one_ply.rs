//! The cheapest player: one ply and a quiescence search, of only the moves that promise most.
//!
//! A quiet move gains about as much as it did on the mover's last turn. So each move's gain is
//! remembered, and a move is searched only if that could make it the best.

use std::{cmp::Reverse, convert::Infallible};

use arrayvec::ArrayVec;

use super::player::{Answer, Player};
use crate::{
    chess::{
        Board, FIFTY_MOVE_PLIES, Game, MAX_MOVES, Move, MoveGenerator, MoveList, Piece, Role,
        Square,
    },
    cpu::{Cpu, CpuTask, VectorPath},
    eval::{EvalConfig, Evaluator, faded},
    search::Score,
};

/// Gains and hopes are in centipawns over the static evaluation. Larger gains and losses than this
/// are tactics, which do not last.
const MAX_GAIN: i32 = 60;
/// A remembered loss is doubted by so much for each move since, until it is no loss any more.
const DOUBT_PER_MOVE: i32 = 2;
/// What a quiet move may gain beyond what it did before.
const HOPE_MARGIN: i32 = 15;
/// When a piece is in danger, for a move of an attacked piece and for any other.
const ESCAPE_HOPE: i32 = 100;
const NEGLECT_HOPE: i32 = -30;
/// The further hope of a move that turns out to threaten a piece.
const THREAT_HOPE: i32 = 200;
/// For a sound capture or check, and for a move that gives material away.
const FORCING_HOPE: i32 = 1000;
const LOSING_HOPE: i32 = -150;

/// A capture is tried if it would reach alpha by winning so much more than its exchange does.
const QUIESCENCE_MARGIN: i32 = 150;
/// Longer runs of captures are too rare to be worth following.
const MAX_QUIESCENCE_PLIES: usize = 12;

pub struct OnePly {
    vector_path: VectorPath,
    evaluator: Evaluator,
    /// By piece and the two squares.
    gains: Vec<QuietGain>,
    moves_played: u16,
}

/// What a quiet move gained when it was last searched.
#[derive(Clone, Copy, Default)]
struct QuietGain {
    centipawns: i16,
    moves_played: u16,
}

/// Where the quiescence search stands.
#[derive(Clone, Copy)]
struct Exchange {
    alpha: Score,
    beta: Score,
    ply: usize,
    /// Where the last move has captured, if it did.
    target: Option<Square>,
}

impl OnePly {
    pub fn new(evaluation: &EvalConfig) -> Self {
        Self {
            vector_path: evaluation.vector_path,
            evaluator: Evaluator::new(evaluation),
            gains: vec![QuietGain::default(); Piece::COUNT * 64 * 64],
            moves_played: 0,
        }
    }

    /// Forgets all earlier games, so that the next one is repeatable.
    pub fn clear(&mut self) {
        self.gains.fill(QuietGain::default());
        self.moves_played = 0;
    }

    #[inline(always)]
    fn choose(&mut self, cpu: impl Cpu, game: &Game) -> Answer {
        let (board, mut child) = (game.board(), *game.board());
        self.moves_played = self.moves_played.wrapping_add(1);
        self.evaluator.reset(cpu, board);
        let static_eval = self.static_eval(cpu, board);
        let is_in_danger = board.in_check() || board.dangers().threaten_a_piece(cpu.simd());
        let mut moves = ArrayVec::<_, MAX_MOVES>::new();
        for &chess_move in board.legal_moves().iter() {
            moves.push((self.hope(board, chess_move, is_in_danger) as i16, chess_move));
        }

        let (mut best_move, mut best_score) = (moves[0].1, -Score::INFINITE);
        moves.sort_unstable_by_key(|&(hope, each)| {
            Reverse(i32::from(hope) << 16 | i32::from(each.bits()))
        });
        for &(hope, chess_move) in &moves {
            let shortfall = best_score - static_eval - i32::from(hope);
            if shortfall >= 0 && (shortfall >= THREAT_HOPE || i32::from(hope) == LOSING_HOPE) {
                break;
            }
            board.play_on_copy(cpu.simd(), chess_move, &mut child);
            if shortfall >= 0 && !child.dangers().threaten_a_piece(cpu.simd()) {
                continue;
            }
            let score = self.search_move(cpu, game, chess_move, &child, best_score);
            // With a piece in danger, a score says only whether the move saves that.
            if board.is_quiet(chess_move) && !is_in_danger {
                let centipawns = (score - static_eval).clamp(-MAX_GAIN, MAX_GAIN) as i16;
                self.gains[gain_index(board, chess_move)] =
                    QuietGain { centipawns, moves_played: self.moves_played };
            }
            if score > best_score {
                (best_move, best_score) = (chess_move, score);
            }
        }
        Answer::Scored(best_move, best_score)
    }

    /// The most that a move is likely to gain.
    #[inline(always)]
    fn hope(&self, board: &Board, chess_move: Move, is_in_danger: bool) -> i32 {
        if !board.in_check() && !board.see(chess_move, 0) {
            return LOSING_HOPE;
        }
        if board.in_check() || !board.is_quiet(chess_move) || board.checks_directly(chess_move) {
            return FORCING_HOPE + board.see_value_at(chess_move.to());
        }
        let QuietGain { centipawns, moves_played } = self.gains[gain_index(board, chess_move)];
        let doubt = DOUBT_PER_MOVE * i32::from(self.moves_played.wrapping_sub(moves_played));
        let gain = i32::from(centipawns).max((i32::from(centipawns) + doubt).min(0));
        let urgency = match is_in_danger {
            true if board.is_attacked(chess_move.from(), !board.turn()) => ESCAPE_HOPE,
            true => NEGLECT_HOPE,
            false => 0,
        };
        gain + urgency + HOPE_MARGIN
    }

    /// Exact if it is above `alpha`.
    #[inline(always)]
    fn search_move(
        &mut self,
        cpu: impl Cpu,
        game: &Game,
        chess_move: Move,
        child: &Board,
        alpha: Score,
    ) -> Score {
        let repetitions = game.repeatable_keys().iter().filter(|&&key| key == child.key()).count();
        let is_stalemate = !child.has_non_pawn_material(child.turn())
            && !child.in_check()
            && child.count_legal_moves() == 0;
        if repetitions >= 2
            || is_stalemate
            || child.halfmove_clock() >= FIFTY_MOVE_PLIES && !child.is_checkmate()
        {
            return Score::DRAW;
        }
        let root = Exchange { alpha, beta: Score::INFINITE, ply: 0, target: None };
        let score = self.search_child(cpu, game.board(), chess_move, child, root);
        // The opponent's third occurrence is beyond the horizon, so the side ahead avoids the second.
        if repetitions == 1 { score.min(Score::DRAW) } else { score }
    }

    /// The score of a move that has led from `board` to `child`.
    #[inline(never)]
    fn search_child(
        &mut self,
        cpu: impl Cpu,
        board: &Board,
        chess_move: Move,
        child: &Board,
        Exchange { alpha, beta, ply, .. }: Exchange,
    ) -> Score {
        cpu.run(
            #[inline(always)]
            || {
                let target = (!board.is_quiet(chess_move)).then(|| chess_move.to());
                let exchange = Exchange { alpha: -beta, beta: -alpha, ply: ply + 1, target };
                self.evaluator.push(cpu, board.change(chess_move), child);
                let score = -self.quiescence(cpu, child, exchange);
                self.evaluator.pop();
                score
            },
        )
    }

    #[inline(always)]
    fn quiescence(&mut self, cpu: impl Cpu, board: &Board, mut exchange: Exchange) -> Score {
        if board.has_insufficient_material() {
            return Score::DRAW;
        }
        if exchange.ply == MAX_QUIESCENCE_PLIES {
            return self.static_eval(cpu, board);
        }
        let mut moves = ArrayVec::new();
        if board.in_check() || exchange.target.is_some() {
            add_quiescence_moves(cpu, board, &mut moves);
        }
        // Standing pat is no match for a recapture that wins material, so that needs no evaluation.
        let regains = |&each: &Move| Some(each.to()) == exchange.target && board.see(each, 1);
        let must_move = board.in_check() || moves.iter().any(regains);
        let mut best =
            if must_move { -Score::mate_at(exchange.ply) } else { self.static_eval(cpu, board) };
        if best >= exchange.beta {
            return best;
        }
        let least_gain =
            if must_move { 0 } else { (exchange.alpha - best - QUIESCENCE_MARGIN).max(0) };
        if moves.is_empty() {
            add_quiescence_moves(cpu, board, &mut moves);
        }
        for &chess_move in &moves {
            let is_last_resort = board.in_check() && best.is_loss();
            let is_underpromotion = chess_move.promotion().is_some_and(|role| role != Role::Queen);
            if is_underpromotion || !is_last_resort && !board.see(chess_move, least_gain) {
                continue;
            }
            let mut child = *board;
            board.play_on_copy(cpu.simd(), chess_move, &mut child);
            exchange.alpha = exchange.alpha.max(best);
            best = best.max(self.search_child(cpu, board, chess_move, &child, exchange));
            if best >= exchange.beta {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn static_eval(&mut self, cpu: impl Cpu, board: &Board) -> Score {
        Score::clamped_eval(faded(self.evaluator.score(cpu, board), board))
    }
}

/// Captures and promotions: the largest victims first, and for each the smallest attacker (MVV-LVA).
/// In check, the other evasions follow.
#[inline(always)]
fn add_quiescence_moves(cpu: impl Cpu, board: &Board, moves: &mut ArrayVec<Move, MAX_MOVES>) {
    let (generator, mut noisy) = (MoveGenerator::new(board), MoveList::new());
    generator.add_noisy(cpu.simd(), &mut noisy);
    moves.extend(noisy.iter().copied());
    moves.sort_unstable_by_key(|each| {
        (Reverse(board.kind_at(each.to())), board.kind_at(each.from()), each.bits())
    });
    if board.in_check() {
        let mut quiet = MoveList::new();
        generator.add_quiet(cpu.simd(), &mut quiet);
        moves.extend(quiet.iter().copied());
    }
}

fn gain_index(board: &Board, chess_move: Move) -> usize {
    let piece = board.mover(chess_move).index();
    (piece * 64 + chess_move.from().ordinal()) * 64 + chess_move.to().ordinal()
}

impl Player for OnePly {
    type Error = Infallible;

    fn answer(&mut self, game: &Game) -> Result<Answer, Infallible> {
        Ok(self.vector_path.run(Choice(self, game)))
    }
}

struct Choice<'a>(&'a mut OnePly, &'a Game);

impl CpuTask for Choice<'_> {
    type Output = Answer;

    fn run_on(self, cpu: impl Cpu) -> Answer {
        cpu.run(
            #[inline(always)]
            || self.0.choose(cpu, self.1),
        )
    }
}
