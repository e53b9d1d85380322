//! The accumulators: the hidden layer's sums for each position of the line being searched.
//!
//! The last move's update waits until a score or a further move needs it. Often neither does, since
//! the transposition table knows the position.

use std::sync::Arc;

use arrayvec::ArrayVec;
use bytemuck::Zeroable;

use super::{
    Network, View,
    inputs::MAX_TRANSIENT,
    kernels::{Block, Cpu},
};
use crate::chess::{Board, Change, Colour};

const MAX_PIECES: usize = 32;

pub struct Accumulators {
    network: Arc<Network>,
    /// White's view and Black's in each position of the line.
    views: Vec<[View; 2]>,
    /// A row for each of those views.
    sums: Vec<Block>,
    /// The mover's sums with the transient inputs added.
    mover_sums: Vec<Block>,
    /// The line's last move, if it has no views and sums yet.
    pending: Option<Change>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        let mover_sums = network.hidden_biases().to_vec();
        Self { network, views: Vec::new(), sums: Vec::new(), mover_sums, pending: None }
    }

    /// Starts a new line at `board`.
    #[inline(always)]
    pub fn reset(&mut self, cpu: impl Cpu, board: &Board) {
        self.views.clear();
        self.pending = None;
        self.extend(Colour::ALL.map(|side| self.view(side, board)));
        for side in Colour::ALL {
            self.refresh(cpu, board, side);
        }
    }

    /// Extends the line by a move from `board`, its last position.
    #[inline(always)]
    pub fn push(&mut self, cpu: impl Cpu, board: &Board, change: Change) {
        self.catch_up(cpu, board);
        self.pending = Some(change);
    }

    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Cpu, board: &Board) {
        let Some(change) = self.pending.take() else { return };
        self.extend(self.views[self.views.len() - 1]);
        let mover = change.arrival().0.colour();
        self.follow(cpu, change, board, !mover);
        if change.arrival().1 == board.king(mover) && self.renew_view(board, mover) {
            self.refresh(cpu, board, mover);
        } else {
            self.follow(cpu, change, board, mover);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        if self.pending.take().is_none() {
            self.views.pop();
        }
    }

    /// The network's score for the side to move on `board`, the last position of the line.
    #[inline(always)]
    pub fn score(&mut self, cpu: impl Cpu, board: &Board) -> i32 {
        self.catch_up(cpu, board);
        let bucket = self.network.shape().output_bucket(board.piece_count());
        let [own_weights, enemy_weights] = self.network.output_weights(bucket);
        let mut transient = ArrayVec::<_, MAX_TRANSIENT>::new();
        self.last_view(board.turn()).transient(board, |input| transient.push(input));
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

    #[inline(always)]
    fn last_view(&self, side: Colour) -> View {
        self.views[self.views.len() - 1][side.index()]
    }

    /// Whether a king's move has changed its side's view.
    #[inline(always)]
    fn renew_view(&mut self, board: &Board, side: Colour) -> bool {
        let (view, last) = (self.view(side, board), self.views.len() - 1);
        std::mem::replace(&mut self.views[last][side.index()], view) != view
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
    fn follow(&mut self, cpu: impl Cpu, change: Change, board: &Board, side: Colour) {
        let (view, start) = (self.last_view(side), self.start(side));
        let (network, length) = (&*self.network, self.network.blocks_per_row());
        let (earlier, later) = self.sums.split_at_mut(start);
        let (source, target) = (&earlier[start - 2 * length..][..length], &mut later[..length]);
        match change {
            Change::Step { from, to } => {
                combine_rows(cpu, network, source, target, [view.input(to)], [view.input(from)]);
            }
            Change::Capture { from, to, victim } => {
                let off = [view.input(from), view.input(victim)];
                combine_rows(cpu, network, source, target, [view.input(to)], off);
            }
            Change::Castling { .. } => self.refresh(cpu, board, side),
        }
    }

    /// Works them out from nothing, as a new view needs.
    #[inline(never)]
    fn refresh(&mut self, cpu: impl Cpu, board: &Board, side: Colour) {
        cpu.run(
            #[inline(always)]
            || {
                let (view, start) = (self.last_view(side), self.start(side));
                let on: ArrayVec<_, MAX_PIECES> = view.placed(board).collect();
                let sums = &mut self.sums[start..][..self.network.blocks_per_row()];
                add_rows(cpu, &self.network, self.network.hidden_biases(), sums, &on);
            },
        );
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
