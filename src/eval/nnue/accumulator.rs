//! The accumulators: the hidden layer's sums for each position of the line being searched.
//!
//! They are updated with every move, and not only when a score is wanted, because that work fills
//! the wait for the transposition table's memory.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::{
    Network, View,
    inputs::MAX_TRANSIENT,
    kernels::{Block, Cpu},
};
use crate::chess::{Board, Change, Colour};

pub struct Accumulators {
    network: Arc<Network>,
    /// White's view and Black's in each position of the line.
    views: Vec<[View; 2]>,
    /// A row for each of those views.
    sums: Vec<Block>,
    /// The mover's sums with the transient inputs added.
    mover_sums: Vec<Block>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        let mover_sums = network.hidden_biases().to_vec();
        Self { network, views: Vec::new(), sums: Vec::new(), mover_sums }
    }

    /// Starts a new line at `board`.
    #[inline(always)]
    pub fn reset(&mut self, cpu: impl Cpu, board: &Board) {
        self.views.clear();
        self.extend(Colour::ALL.map(|side| self.view(side, board)));
        for side in Colour::ALL {
            self.refresh(cpu, board, side);
        }
    }

    /// Extends the line to `board`, to which `change` has led.
    #[inline(always)]
    pub fn push(&mut self, cpu: impl Cpu, change: Change, board: &Board) {
        let before = self.views[self.views.len() - 1];
        let (mover, mut views) = (!board.turn(), before);
        if change.arrival().1 == board.king(mover) {
            views[mover.index()] = self.view(mover, board);
        }
        self.extend(views);
        for side in Colour::ALL {
            let view = views[side.index()];
            if view == before[side.index()] {
                self.follow(cpu, view, change, side);
            } else {
                self.refresh(cpu, board, side);
            }
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.views.pop();
    }

    /// The network's score for the side to move on `board`, the last position of the line.
    #[inline(always)]
    pub fn score(&mut self, cpu: impl Cpu, board: &Board, piece_count: usize) -> i32 {
        let bucket = self.network.shape().output_bucket(piece_count);
        let [own_weights, enemy_weights] = self.network.output_weights(bucket);
        let mut transient = ArrayVec::<_, MAX_TRANSIENT>::new();
        let view = self.views[self.views.len() - 1][board.turn().index()];
        view.transient(board, |input| transient.push(input));
        let mut own_sums = &self.sums[self.start(board.turn())..][..own_weights.len()];
        if !transient.is_empty() {
            add_rows(cpu, &self.network, own_sums, &mut self.mover_sums, &transient);
            own_sums = &self.mover_sums;
        }
        let own = cpu.activate(own_sums, own_weights);
        let enemy = cpu.activate(self.current(!board.turn()), enemy_weights);
        self.network.centipawns(own.wrapping_add(enemy), bucket)
    }

    /// One side's sums for the last position.
    #[inline(always)]
    pub fn current(&self, side: Colour) -> &[Block] {
        &self.sums[self.start(side)..][..self.network.blocks_per_row()]
    }

    #[inline(always)]
    fn view(&self, side: Colour, board: &Board) -> View {
        self.network.shape().view(side, board.king(side))
    }

    /// Where one side's sums for the last position begin.
    #[inline(always)]
    fn start(&self, side: Colour) -> usize {
        (2 * (self.views.len() - 1) + side.index()) * self.network.blocks_per_row()
    }

    #[inline(always)]
    fn extend(&mut self, views: [View; 2]) {
        self.views.push(views);
        let needed = 2 * self.views.len() * self.network.blocks_per_row();
        if self.sums.len() < needed {
            self.sums.resize(needed, Block::zeroed());
        }
    }

    /// Works out the last position's sums from those of the one before it.
    #[inline(always)]
    fn follow(&mut self, cpu: impl Cpu, view: View, change: Change, side: Colour) {
        let (switched, start) = (view.changed(change), self.start(side));
        let (network, length) = (&*self.network, self.network.blocks_per_row());
        let (earlier, later) = self.sums.split_at_mut(start);
        let (source, target) = (&earlier[start - 2 * length..][..length], &mut later[..length]);
        // The usual moves are done in one pass over the sums.
        match (&switched.on[..], &switched.off[..]) {
            (&[on], &[off]) => combine_rows(cpu, network, source, target, [on], [off]),
            (&[on], &[off, taken]) => {
                combine_rows(cpu, network, source, target, [on], [off, taken]);
            }
            (on, off) => {
                target.copy_from_slice(source);
                switch(cpu, network, target, on.iter().copied(), off.iter().copied());
            }
        }
    }

    /// Works them out from nothing, as a new view needs.
    #[inline(always)]
    fn refresh(&mut self, cpu: impl Cpu, board: &Board, side: Colour) {
        let (view, start) = (self.views[self.views.len() - 1][side.index()], self.start(side));
        let sums = &mut self.sums[start..][..self.network.blocks_per_row()];
        sums.copy_from_slice(self.network.hidden_biases());
        switch(cpu, &self.network, sums, view.placed(board), []);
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
