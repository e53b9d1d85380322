//! The accumulators: the hidden layer's sums for each position of the line being searched.
//!
//! Updates are lazy. Many positions are left before a score is asked for, so a move is only noted,
//! and the sums catch up when they are needed.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::{
    Network, View,
    attack_inputs::for_each_attack_input,
    inputs::VIEWS_PER_BUCKET,
    kernels::{self, Block},
    network::{ATTACK_BLOCKS, Rows},
};
use crate::{
    chess::{Board, Change, Colour, Piece, Placement, Role, Square},
    cpu::Cpu,
};

const MAX_PIECES: usize = 32;

pub struct Accumulators {
    network: Arc<Network>,
    /// White's view and Black's in each position of the line.
    views: Vec<[View; 2]>,
    /// What has led to each position after the first.
    changes: Vec<Change>,
    /// A row for each of the views.
    sums: Vec<Block>,
    /// The last position whose sums are up to date.
    summed: usize,
    /// By [`View::index`].
    refresh_cache: Vec<CachedSums>,
}

/// The last position that a view was refreshed in (a "Finny table"). The next one differs from it
/// in far fewer pieces than it has.
#[derive(Clone)]
struct CachedSums {
    pieces: [Option<Piece>; 64],
    sums: Box<[Block]>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        let empty = CachedSums { pieces: [None; 64], sums: network.hidden_biases().into() };
        let refresh_cache = vec![empty; VIEWS_PER_BUCKET * network.shape().king_buckets];
        let (views, changes, sums) = Default::default();
        Self { network, views, changes, sums, summed: 0, refresh_cache }
    }

    /// Starts a new line at `board`.
    pub fn reset(&mut self, cpu: impl Cpu, board: &Board) {
        self.views.clear();
        self.views.push(Default::default());
        self.changes.clear();
        self.summed = 0;
        for side in Colour::ALL {
            self.refresh(cpu, board, side);
        }
    }

    /// Extends the line to `board`, which `change` has led to.
    #[inline(always)]
    pub fn push(&mut self, cpu: impl Cpu, change: Change, board: &Board) {
        let views = self.views[self.changes.len()];
        self.views.push(views);
        self.changes.push(change);
        let (piece, square) = change.arrival();
        let side = piece.colour();
        if piece.role() == Role::King
            && self.network.shape().view(side, square) != views[side.index()]
        {
            self.refresh(cpu, board, side);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.views.pop();
        self.changes.pop();
        self.summed = self.summed.min(self.changes.len());
    }

    /// The network's score for the side to move on `board`, the last position of the line.
    #[inline(never)]
    pub fn score(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        cpu.run(
            #[inline(always)]
            || {
                self.catch_up(cpu);
                let (shape, rows) = (self.network.shape(), self.network.rows());
                let bucket = shape.output_bucket(board.piece_count());
                let output_row = shape.output_row(bucket);
                let weights = [rows.get(output_row), rows.get(output_row + 1)];
                let sums = [self.current(board.turn()), self.current(!board.turn())];
                let output = match shape.attack_views {
                    0 => kernels::activate(cpu, sums, weights),
                    1 => activate_with_attacks::<1>(cpu, &self.network, board, sums, weights),
                    _ => activate_with_attacks::<2>(cpu, &self.network, board, sums, weights),
                };
                self.network.centipawns(output, bucket)
            },
        )
    }

    /// One side's sums for the last position that is up to date.
    #[inline(always)]
    pub fn current(&self, side: Colour) -> &[Block] {
        let length = self.network.rows().length;
        &self.sums[(2 * self.summed + side.index()) * length..][..length]
    }

    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Cpu) {
        let rows = self.network.rows();
        let position_blocks = 2 * rows.length;
        if self.sums.len() < self.views.len() * position_blocks {
            std::hint::cold_path();
            self.sums.resize(self.views.len() * position_blocks, Block::zeroed());
        }
        while let Some(&change) = self.changes.get(self.summed) {
            let views = self.views[self.summed];
            let sums = &mut self.sums[self.summed * position_blocks..][..2 * position_blocks];
            match change {
                Change::Step { from, to } => update(cpu, rows, views, sums, [to], [from]),
                Change::Capture { from, to, victim } => {
                    update(cpu, rows, views, sums, [to], [from, victim]);
                }
                Change::Castling { from, to } => {
                    std::hint::cold_path();
                    update(cpu, rows, views, sums, to, from);
                }
            }
            self.summed += 1;
        }
    }

    /// Works out one side's view and sums anew for `board`, the last position.
    #[inline(never)]
    fn refresh(&mut self, cpu: impl Cpu, board: &Board, side: Colour) {
        cpu.run(
            #[inline(always)]
            || {
                self.catch_up(cpu);
                let view = self.network.shape().view(side, board.king(side));
                self.views[self.summed][side.index()] = view;
                let (cached, rows) = (&mut self.refresh_cache[view.index()], self.network.rows());
                cached.move_to(cpu, rows, view, board);
                self.sums[(2 * self.summed + side.index()) * rows.length..][..rows.length]
                    .copy_from_slice(&cached.sums);
            },
        );
    }
}

impl CachedSums {
    #[inline(always)]
    fn move_to(&mut self, cpu: impl Cpu, rows: Rows, view: View, board: &Board) {
        let mut on = ArrayVec::<_, MAX_PIECES>::new();
        let mut off = ArrayVec::<_, MAX_PIECES>::new();
        // The squares are compared without a branch, since few differ and nothing says which.
        let mut changed = 0_u64;
        for (square, cached) in Square::all().zip(&self.pieces) {
            changed |= u64::from(board.piece_at(square) != *cached) << square.ordinal();
        }
        while changed != 0 {
            let square = Square::from_ordinal(changed.trailing_zeros() as u8);
            let (piece, cached) = (board.piece_at(square), &mut self.pieces[square.ordinal()]);
            on.extend(piece.map(|piece| rows.get(view.input((piece, square)))));
            off.extend(cached.map(|piece| rows.get(view.input((piece, square)))));
            *cached = piece;
            changed &= changed - 1;
        }
        // Rows go in pairs where they can, which halves the passes over the sums.
        let (sums, pairs) = (&mut self.sums[..rows.length], on.len().min(off.len()));
        for (added, removed) in on.iter().zip(&off) {
            for ((sum, added), removed) in sums.iter_mut().zip(*added).zip(*removed) {
                *sum = kernels::combine(cpu, sum, [added], [removed]);
            }
        }
        for added in &on[pairs..] {
            for (sum, added) in sums.iter_mut().zip(*added) {
                *sum = kernels::combine(cpu, sum, [added], []);
            }
        }
        for removed in &off[pairs..] {
            for (sum, removed) in sums.iter_mut().zip(*removed) {
                *sum = kernels::combine(cpu, sum, [], [removed]);
            }
        }
    }
}

/// `sums` has a row for each view of one position, and then of the next, which is set to the first
/// with some pieces put on and some taken off.
#[inline(always)]
fn update<const ON: usize, const OFF: usize>(
    cpu: impl Cpu,
    rows: Rows,
    views: [View; 2],
    sums: &mut [Block],
    on: [Placement; ON],
    off: [Placement; OFF],
) {
    let (source, target) = sums.split_at_mut(2 * rows.length);
    for (view, first) in [(views[0], 0), (views[1], rows.length)] {
        let (on, off) = (rows_of(rows, view, on), rows_of(rows, view, off));
        let (source, target) =
            (&source[first..][..rows.length], &mut target[first..][..rows.length]);
        for block in 0..rows.length {
            let (on, off) = (blocks_at(on, block), blocks_at(off, block));
            target[block] = kernels::combine(cpu, &source[block], on, off);
        }
    }
}

/// A loop, since `map` is not always inlined.
#[inline(always)]
fn rows_of<const N: usize>(rows: Rows<'_>, view: View, pieces: [Placement; N]) -> [&[Block]; N] {
    let mut found = [&[][..]; N];
    for index in 0..N {
        found[index] = rows.get(view.input(pieces[index]));
    }
    found
}

#[inline(always)]
fn blocks_at<const N: usize>(rows: [&[Block]; N], block: usize) -> [&Block; N] {
    std::array::from_fn(
        #[inline(always)]
        |index| &rows[index][block],
    )
}

/// [`kernels::activate`], with the attack inputs added to the first neurons of so many `VIEWS`.
#[inline(never)]
fn activate_with_attacks<const VIEWS: usize>(
    cpu: impl Cpu,
    network: &Network,
    board: &Board,
    sums: [&[Block]; 2],
    weights: [&[Block]; 2],
) -> i32 {
    cpu.run(
        #[inline(always)]
        || {
            let rows = network.attack_rows::<VIEWS>();
            let mut fed: [[Block; ATTACK_BLOCKS]; 2] =
                [sums[0].as_chunks().0[0], sums[1].as_chunks().0[0]];
            for_each_attack_input(
                cpu.simd(),
                board,
                #[inline(always)]
                |input| {
                    for view in 0..VIEWS {
                        for block in 0..ATTACK_BLOCKS {
                            let added = [&rows[input][view][block]];
                            fed[view][block] = kernels::combine(cpu, &fed[view][block], added, []);
                        }
                    }
                },
            );
            let (first, rest) = (..ATTACK_BLOCKS, ATTACK_BLOCKS..);
            let of_fed = kernels::activate(
                cpu,
                [&fed[0], &fed[1]],
                [&weights[0][first], &weights[1][first]],
            );
            of_fed.wrapping_add(kernels::activate(
                cpu,
                [&sums[0][rest.clone()], &sums[1][rest.clone()]],
                [&weights[0][rest.clone()], &weights[1][rest]],
            ))
        },
    )
}
