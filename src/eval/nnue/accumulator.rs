//! The hidden layer's sums along the line being searched, updated only when a score is wanted.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::{
    Network, View,
    kernels::{Block, Kernels},
};
use crate::chess::{Board, Colour, Move, Piece, Role, Square, Wing};

type Placement = (Piece, Square);

/// The pieces that a move takes off and puts on.
#[derive(Clone, Copy)]
enum Change {
    Step { from: Placement, to: Placement },
    Capture { from: Placement, to: Placement, victim: Placement },
    Castling { from: [Placement; 2], to: [Placement; 2] },
}

impl Change {
    #[inline]
    fn of(board: &Board, chess_move: Move) -> Self {
        let (mover, colour) = (board.mover(chess_move), board.turn());
        let from = (mover, chess_move.from());
        if chess_move.is_castling() {
            let rook = Piece::new(colour, Role::Rook);
            let wing = Wing::of(chess_move.from(), chess_move.to());
            let rook_destination = wing.rook_destination(colour.back_rank());
            return Self::Castling {
                from: [from, (rook, chess_move.to())],
                to: [(mover, chess_move.landing()), (rook, rook_destination)],
            };
        }
        let arriving = chess_move.promotion().map_or(mover, |role| Piece::new(colour, role));
        let to = (arriving, chess_move.to());
        let taken = if chess_move.is_en_passant() { chess_move.en_passant_victim() } else { to.1 };
        match board.piece_at(taken) {
            Some(victim) => Self::Capture { from, to, victim: (victim, taken) },
            None => Self::Step { from, to },
        }
    }
}

/// One position of the line.
#[derive(Clone, Copy)]
struct Level {
    /// What led here; nothing for the first position.
    change: Option<Change>,
    views: [View; 2],
    up_to_date: [bool; 2],
}

pub struct Accumulators {
    network: Arc<Network>,
    levels: Vec<Level>,
    /// A row for each level and side.
    sums: Vec<Block>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, levels: Vec::new(), sums: Vec::new() }
    }

    pub fn reset(&mut self, board: &Board) {
        let views = Colour::ALL.map(|side| self.view(side, board.king(side)));
        self.levels.clear();
        self.push_level(None, views);
    }

    /// Notes a move that is about to be made on `board`.
    #[inline]
    pub fn push(&mut self, board: &Board, chess_move: Move) {
        let mut views = self.levels[self.levels.len() - 1].views;
        if chess_move.from() == board.king(board.turn()) {
            views[board.turn().index()] = self.view(board.turn(), chess_move.landing());
        }
        self.push_level(Some(Change::of(board, chess_move)), views);
    }

    pub fn pop(&mut self) {
        self.levels.pop();
    }

    /// The network's score for the side to move on `board`, the last position of the line.
    #[inline(always)]
    pub fn score(&mut self, kernels: impl Kernels, board: &Board, piece_count: usize) -> i32 {
        for side in Colour::ALL {
            self.catch_up(kernels, board, side);
        }
        let bucket = self.network.shape().output_bucket(piece_count);
        let [own_weights, enemy_weights] = self.network.output_weights(bucket);
        let own = kernels.activate(self.current(board.turn()), own_weights);
        let enemy = kernels.activate(self.current(!board.turn()), enemy_weights);
        self.network.centipawns(own.wrapping_add(enemy), bucket)
    }

    /// One side's sums for the last position, valid after [`Self::score`].
    #[inline(always)]
    pub fn current(&self, side: Colour) -> &[Block] {
        &self.sums[self.start(self.levels.len() - 1, side)..][..self.network.blocks_per_row()]
    }

    fn view(&self, side: Colour, king: Square) -> View {
        View::new(side, king, self.network.shape().king_buckets)
    }

    fn start(&self, level: usize, side: Colour) -> usize {
        (2 * level + side.index()) * self.network.blocks_per_row()
    }

    #[inline]
    fn push_level(&mut self, change: Option<Change>, views: [View; 2]) {
        self.levels.push(Level { change, views, up_to_date: [false; 2] });
        let needed = self.start(self.levels.len(), Colour::White);
        if self.sums.len() < needed {
            self.sums.resize(needed, Block::zeroed());
        }
    }

    /// Applies the moves since the last up-to-date level, or starts afresh if the king has
    /// changed the view on the way.
    #[inline(always)]
    fn catch_up(&mut self, kernels: impl Kernels, board: &Board, side: Colour) {
        let last = self.levels.len() - 1;
        let view = self.levels[last].views[side.index()];
        let mut known = last;
        while !self.levels[known].up_to_date[side.index()] {
            if known == 0 || self.levels[known - 1].views[side.index()] != view {
                return self.refresh(kernels, board, side);
            }
            known -= 1;
        }
        for level in (known + 1)..=last {
            match self.levels[level].change {
                Some(Change::Step { from, to }) => self.apply(kernels, level, side, [to], [from]),
                Some(Change::Capture { from, to, victim }) => {
                    self.apply(kernels, level, side, [to], [from, victim]);
                }
                Some(Change::Castling { from, to }) => self.apply(kernels, level, side, to, from),
                None => unreachable!("only the first level has no change"),
            }
        }
    }

    #[inline(always)]
    fn apply<const ADDED: usize, const REMOVED: usize>(
        &mut self,
        kernels: impl Kernels,
        level: usize,
        side: Colour,
        added: [Placement; ADDED],
        removed: [Placement; REMOVED],
    ) {
        let (view, length) =
            (self.levels[level].views[side.index()], self.network.blocks_per_row());
        let (source_start, target_start) = (self.start(level - 1, side), self.start(level, side));
        let (earlier, later) = self.sums.split_at_mut(target_start);
        let (source, target) = (&earlier[source_start..][..length], &mut later[..length]);
        let row = |(piece, square)| self.network.row(view.feature(piece, square));
        let (added, removed) = (added.map(row), removed.map(row));
        for block in 0..length {
            let (added, removed) = (added.map(|row| &row[block]), removed.map(|row| &row[block]));
            target[block] = kernels.combine(&source[block], added, removed);
        }
        self.levels[level].up_to_date[side.index()] = true;
    }

    #[inline(always)]
    fn refresh(&mut self, kernels: impl Kernels, board: &Board, side: Colour) {
        let last = self.levels.len() - 1;
        let (view, start) = (self.levels[last].views[side.index()], self.start(last, side));
        let sums = &mut self.sums[start..][..self.network.blocks_per_row()];
        sums.copy_from_slice(self.network.hidden_biases());
        for (square, piece) in board.pieces() {
            for (sum, weights) in sums.iter_mut().zip(self.network.row(view.feature(piece, square)))
            {
                *sum = kernels.combine(sum, [weights], []);
            }
        }
        self.levels[last].up_to_date[side.index()] = true;
    }
}
