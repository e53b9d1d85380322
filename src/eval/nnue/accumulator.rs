//! The accumulators: the hidden layer's sums for each position of the line being searched.

use std::{ops::Range, sync::Arc};

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::{
    Network, View,
    attack_inputs::{ATTACK_INPUTS, for_each_attack_input},
    kernels::{self, Block},
    network::{ATTACK_BLOCKS, Rows},
};
use crate::{
    chess::{Board, Change, Colour, Placement, Role},
    cpu::Cpu,
};

const MAX_PIECES: usize = 32;

pub struct Accumulators {
    network: Arc<Network>,
    line: Line,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        Self { network, line: Line::default() }
    }

    /// Starts a new line at `board`.
    #[inline(always)]
    pub fn reset(&mut self, cpu: impl Cpu, board: &Board) {
        self.line.views.clear();
        self.line.extend(Default::default(), self.network.rows().length);
        for side in Colour::ALL {
            self.line.refresh(cpu, &self.network, board, side);
        }
    }

    /// Extends the line to `board`, which `change` has led to. The sums are worked out even if no score
    /// is asked for, since that fills the search's wait for its transposition table.
    #[inline(always)]
    pub fn push(&mut self, cpu: impl Cpu, change: Change, board: &Board) {
        self.network.with_rows(
            #[inline(always)]
            |rows| self.line.follow(cpu, &self.network, rows, change, board),
        );
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.line.views.pop();
    }

    /// The network's score for the side to move on `board`, the last position of the line.
    #[inline(always)]
    pub fn score(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        let Self { network, line } = self;
        let bucket = network.shape().output_bucket(board.piece_count());
        let output_row = network.shape().output_row(bucket);
        let sum = network.with_rows(
            #[inline(always)]
            |rows| {
                let own = line.sums(board.turn(), rows.length);
                let enemy = line.sums(!board.turn(), rows.length);
                let weights = [rows.get(output_row), rows.get(output_row + 1)];
                let Some(attack_rows) = network.attack_rows() else {
                    return kernels::activate(cpu, [own, enemy], weights);
                };
                let (first, rest) = (..ATTACK_BLOCKS, ATTACK_BLOCKS..);
                let sum = kernels::activate(
                    cpu,
                    [&own[rest.clone()], &enemy[rest.clone()]],
                    [&weights[0][rest.clone()], &weights[1][rest]],
                );
                let own = with_attacks(cpu, attack_rows, board, &own.as_chunks().0[0]);
                let weights = [&weights[0][first], &weights[1][first]];
                sum.wrapping_add(kernels::activate(cpu, [&own, &enemy[first]], weights))
            },
        );
        network.centipawns(sum, bucket)
    }

    /// One side's sums for the last position.
    #[cfg(test)]
    pub fn current(&self, side: Colour) -> &[Block] {
        self.line.sums(side, self.network.rows().length)
    }
}

/// The positions whose sums have been worked out. Where a method takes a `length`, it is that of a row.
#[derive(Default)]
struct Line {
    /// White's view and Black's in each position.
    views: Vec<[View; 2]>,
    /// A row for each of those views.
    sums: Vec<Block>,
}

impl Line {
    /// Those of the last position.
    #[inline(always)]
    fn views(&self) -> [View; 2] {
        self.views[self.views.len() - 1]
    }

    /// Where one side's sums for the last position lie.
    #[inline(always)]
    fn place(&self, side: Colour, length: usize) -> Range<usize> {
        let start = (2 * (self.views.len() - 1) + side.index()) * length;
        start..start + length
    }

    #[inline(always)]
    fn sums(&self, side: Colour, length: usize) -> &[Block] {
        &self.sums[self.place(side, length)]
    }

    #[inline(always)]
    fn extend(&mut self, views: [View; 2], length: usize) {
        self.views.push(views);
        let needed = 2 * self.views.len() * length;
        if self.sums.len() < needed {
            std::hint::cold_path();
            self.sums.resize(needed, Block::zeroed());
        }
    }

    /// Adds `board`, and works out its sums from those of the position before `change`.
    #[inline(always)]
    fn follow(
        &mut self,
        cpu: impl Cpu,
        network: &Network,
        rows: Rows,
        change: Change,
        board: &Board,
    ) {
        let views = self.views();
        self.extend(views, rows.length);
        let start = self.place(Colour::White, rows.length).start - 2 * rows.length;
        let (source, target) = self.sums[start..][..4 * rows.length].split_at_mut(2 * rows.length);
        match change {
            Change::Step { from, to } => combine(cpu, rows, views, source, target, [to], [from]),
            Change::Capture { from, to, victim } => {
                combine(cpu, rows, views, source, target, [to], [from, victim]);
            }
            Change::Castling { from, to } => {
                std::hint::cold_path();
                combine(cpu, rows, views, source, target, to, from);
            }
        }
        let (piece, square) = change.arrival();
        let side = piece.colour();
        if piece.role() == Role::King && network.shape().view(side, square) != views[side.index()] {
            self.refresh(cpu, network, board, side);
        }
    }

    /// Works out one side's view and sums for `board`, the last position, from nothing.
    #[inline(never)]
    fn refresh(&mut self, cpu: impl Cpu, network: &Network, board: &Board, side: Colour) {
        cpu.run(
            #[inline(always)]
            || {
                let (view, last) =
                    (network.shape().view(side, board.king(side)), self.views.len() - 1);
                self.views[last][side.index()] = view;
                let on: ArrayVec<_, MAX_PIECES> = view.placed(board).collect();
                let place = self.place(side, network.rows().length);
                add_rows(cpu, network.rows(), network.hidden_biases(), &mut self.sums[place], &on);
            },
        );
    }
}

/// Sets `target` to `source`, each a row for both views, with some pieces put on and some taken off.
#[inline(always)]
fn combine<const ON: usize, const OFF: usize>(
    cpu: impl Cpu,
    rows: Rows,
    views: [View; 2],
    source: &[Block],
    target: &mut [Block],
    on: [Placement; ON],
    off: [Placement; OFF],
) {
    for (view, first) in [(views[0], 0), (views[1], rows.length)] {
        let (on, off) = (rows_of(rows, view, on), rows_of(rows, view, off));
        for block in 0..rows.length {
            let (on, off) = (blocks_at(on, block), blocks_at(off, block));
            target[first + block] = kernels::combine(cpu, &source[first + block], on, off);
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

/// The mover's first sums with the attack inputs switched on.
#[inline(never)]
fn with_attacks(
    cpu: impl Cpu,
    rows: &[[Block; ATTACK_BLOCKS]; ATTACK_INPUTS],
    board: &Board,
    sums: &[Block; ATTACK_BLOCKS],
) -> [Block; ATTACK_BLOCKS] {
    cpu.run(
        #[inline(always)]
        || {
            let mut sums = *sums;
            for_each_attack_input(
                cpu.simd(),
                board,
                #[inline(always)]
                |input| {
                    for block in 0..ATTACK_BLOCKS {
                        sums[block] =
                            kernels::combine(cpu, &sums[block], [&rows[input][block]], []);
                    }
                },
            );
            sums
        },
    )
}

/// Sets `target` to `source` with many inputs switched on. A few blocks at a time stay in
/// registers while all the rows go by.
#[inline(always)]
fn add_rows(cpu: impl Cpu, rows: Rows, source: &[Block], target: &mut [Block], on: &[usize]) {
    const HELD: usize = 8;
    let (groups, rest) = target.as_chunks_mut::<HELD>();
    for (index, group) in groups.iter_mut().enumerate() {
        let mut sums = source.as_chunks::<HELD>().0[index];
        for &input in on {
            let weights = &rows.get(input).as_chunks::<HELD>().0[index];
            for block in 0..HELD {
                sums[block] = kernels::combine(cpu, &sums[block], [&weights[block]], []);
            }
        }
        *group = sums;
    }
    for (sum, block) in rest.iter_mut().zip(HELD * groups.len()..) {
        *sum = source[block];
        for &input in on {
            *sum = kernels::combine(cpu, sum, [&rows.get(input)[block]], []);
        }
    }
}
