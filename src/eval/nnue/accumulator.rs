//! The hidden layer's sums along the line being searched, updated only when a score is wanted.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::{
    Network, View,
    kernels::{Block, Cpu},
};
use crate::chess::{Board, Change, Colour, Role, Square};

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
    /// The mover's sums with the transient inputs added.
    mover_sums: Vec<Block>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        let mover_sums = network.hidden_biases().to_vec();
        Self { network, levels: Vec::new(), sums: Vec::new(), mover_sums }
    }

    pub fn reset(&mut self, board: &Board) {
        let views = Colour::ALL.map(|side| self.view(side, board.king(side)));
        self.levels.clear();
        self.push_level(None, views);
    }

    /// Extends the line by a move.
    #[inline(always)]
    pub fn push(&mut self, change: Change) {
        let mut views = self.levels[self.levels.len() - 1].views;
        let (piece, square) = change.arrival();
        if piece.role() == Role::King {
            views[piece.colour().index()] = self.view(piece.colour(), square);
        }
        self.push_level(Some(change), views);
    }

    pub fn pop(&mut self) {
        self.levels.pop();
    }

    /// The network's score for the side to move on `board`, the last position of the line.
    #[inline(always)]
    pub fn score(&mut self, cpu: impl Cpu, board: &Board, piece_count: usize) -> i32 {
        for side in Colour::ALL {
            self.catch_up(cpu, board, side);
        }
        let bucket = self.network.shape().output_bucket(piece_count);
        let [own_weights, enemy_weights] = self.network.output_weights(bucket);
        let last = self.levels.len() - 1;
        let transient = self.levels[last].views[board.turn().index()].transient(board);
        let mut own_sums = &self.sums[self.start(last, board.turn())..][..own_weights.len()];
        if !transient.is_empty() {
            add_rows(cpu, &self.network, own_sums, &mut self.mover_sums, &transient);
            own_sums = &self.mover_sums;
        }
        let own = cpu.activate(own_sums, own_weights);
        let enemy = cpu.activate(self.current(!board.turn()), enemy_weights);
        self.network.centipawns(own.wrapping_add(enemy), bucket)
    }

    /// One side's sums for the last position, valid after [`Self::score`].
    #[inline(always)]
    pub fn current(&self, side: Colour) -> &[Block] {
        &self.sums[self.start(self.levels.len() - 1, side)..][..self.network.blocks_per_row()]
    }

    fn view(&self, side: Colour, king: Square) -> View {
        self.network.shape().view(side, king)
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
    fn catch_up(&mut self, cpu: impl Cpu, board: &Board, side: Colour) {
        let last = self.levels.len() - 1;
        let view = self.levels[last].views[side.index()];
        let mut known = last;
        while !self.levels[known].up_to_date[side.index()] {
            if known == 0 || self.levels[known - 1].views[side.index()] != view {
                return self.refresh(cpu, board, side);
            }
            known -= 1;
        }
        for level in (known + 1)..=last {
            self.follow(cpu, level, side);
        }
    }

    /// Works out a level's sums from those of the level before it.
    #[inline(always)]
    fn follow(&mut self, cpu: impl Cpu, level: usize, side: Colour) {
        let Level { change, views, .. } = self.levels[level];
        let switched = views[side.index()].changed(change.expect("a move has led here"));
        let (source_start, target_start) = (self.start(level - 1, side), self.start(level, side));
        let (earlier, later) = self.sums.split_at_mut(target_start);
        let (network, length) = (&*self.network, self.network.blocks_per_row());
        let (source, target) = (&earlier[source_start..][..length], &mut later[..length]);
        // The usual moves are done in one pass over the sums.
        match (&switched.on[..], &switched.off[..]) {
            (&[on], &[off]) => combine_rows(cpu, network, source, target, [on], [off]),
            (&[on], &[off, taken]) => {
                combine_rows(cpu, network, source, target, [on], [off, taken])
            }
            (on, off) => {
                target.copy_from_slice(source);
                switch(cpu, network, target, on.iter().copied(), off.iter().copied());
            }
        }
        self.levels[level].up_to_date[side.index()] = true;
    }

    #[inline(always)]
    fn refresh(&mut self, cpu: impl Cpu, board: &Board, side: Colour) {
        let last = self.levels.len() - 1;
        let (view, start) = (self.levels[last].views[side.index()], self.start(last, side));
        let sums = &mut self.sums[start..][..self.network.blocks_per_row()];
        sums.copy_from_slice(self.network.hidden_biases());
        switch(cpu, &self.network, sums, view.placed(board), []);
        self.levels[last].up_to_date[side.index()] = true;
    }
}

/// Sets `target` to `source` with some inputs switched on and others off.
#[inline(always)]
fn combine_rows<const ON: usize, const OFF: usize>(
    cpu: impl Cpu,
    network: &Network,
    source: &[Block],
    target: &mut [Block],
    on: [usize; ON],
    off: [usize; OFF],
) {
    let (on, off) = (on.map(|input| network.row(input)), off.map(|input| network.row(input)));
    for block in 0..network.blocks_per_row() {
        let (on, off) = (on.map(|row| &row[block]), off.map(|row| &row[block]));
        target[block] = cpu.combine(&source[block], on, off);
    }
}

/// Sets `target` to `source` with many inputs switched on. A few blocks at a time stay in
/// registers while all the rows go by.
#[inline(always)]
fn add_rows(
    cpu: impl Cpu,
    network: &Network,
    source: &[Block],
    target: &mut [Block],
    on: &[usize],
) {
    const HELD: usize = 8;
    let (groups, rest) = target.as_chunks_mut::<HELD>();
    for (index, group) in groups.iter_mut().enumerate() {
        let mut sums = source.as_chunks::<HELD>().0[index];
        for &input in on {
            let weights = &network.row(input).as_chunks::<HELD>().0[index];
            for block in 0..HELD {
                sums[block] = cpu.combine(&sums[block], [&weights[block]], []);
            }
        }
        *group = sums;
    }
    for (sum, block) in rest.iter_mut().zip(HELD * groups.len()..) {
        *sum = source[block];
        for &input in on {
            *sum = cpu.combine(sum, [&network.row(input)[block]], []);
        }
    }
}

/// Switches any number of inputs on and off in `sums`.
#[inline(always)]
fn switch(
    cpu: impl Cpu,
    network: &Network,
    sums: &mut [Block],
    on: impl IntoIterator<Item = usize>,
    off: impl IntoIterator<Item = usize>,
) {
    for input in on {
        for (sum, weights) in sums.iter_mut().zip(network.row(input)) {
            *sum = cpu.combine(sum, [weights], []);
        }
    }
    for input in off {
        for (sum, weights) in sums.iter_mut().zip(network.row(input)) {
            *sum = cpu.combine(sum, [], [weights]);
        }
    }
}
