//! The mate solver: depth-first proof-number search (df-pn) within a number of plies.
//!
//! It uses no evaluation and prunes nothing, so both its answers are proofs. It works first where
//! the defender has the fewest replies, which is also where composers hide their keys.

use bytemuck::{Zeroable, allocation::try_zeroed_slice_box};

use crate::{
    chess::{Board, Colour, FIFTY_MOVE_PLIES, Game, Move},
    cpu::Cpu,
    io::address_space,
    search::{MAX_PLY, monitor::Monitor, root::RootSearch},
};

/// Stands for "cannot be done" in a proof or disproof number. Sums of them still fit.
const IMPOSSIBLE: u32 = 1 << 30;
const UNBOUNDED: Numbers = Numbers { proof: IMPOSSIBLE, disproof: IMPOSSIBLE };
/// A child is kept until it looks this much worse than its best sibling.
/// Going back and forth between near equals would repeat the same work.
const PATIENCE_THIRDS: u32 = 2;
/// Positions this near the end are solved outright, since weighing their moves would cost as much.
const OUTRIGHT_PLIES: u8 = 3;
/// A killer is taken to be this many times as easy as it looks.
const KILLER_DIVISOR: u32 = 4;
/// So many buckets are moved to a larger table in well under a millisecond.
const BUCKETS_PER_POLL: usize = 4096;
/// Spreads the half-move clock over a key's bits.
const CLOCK_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// Roughly how many more positions must be solved to prove the mate, and to disprove it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Zeroable)]
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

/// What is known of the question whether the attacker mates within some number of plies.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Knowledge {
    Mate { plies: u8 },
    NoMate,
    Open(Numbers),
}

impl Knowledge {
    fn numbers(self) -> Numbers {
        match self {
            Self::Mate { .. } => Numbers { proof: 0, disproof: IMPOSSIBLE },
            Self::NoMate => Numbers { proof: IMPOSSIBLE, disproof: 0 },
            Self::Open(numbers) => numbers,
        }
    }
}

#[derive(Clone, Copy)]
struct Child {
    chess_move: Move,
    knowledge: Knowledge,
}

pub struct Solver<'a> {
    root: &'a Board,
    root_moves: Vec<Move>,
    attacker: Colour,
    /// The positions that have stood twice in the game, so that reaching one draws it.
    repeated: Vec<u64>,
    table: ProofTable,
    /// For each number of plies left, the move that last decided a position. The same move tends to
    /// answer most of the opponent's.
    killers: [Option<Move>; MAX_PLY + 1],
    /// Work pauses when the monitor has counted this many nodes.
    pause_at: u64,
}

impl<'a> Solver<'a> {
    pub fn new(game: &'a Game, root_moves: Vec<Move>, attacker: Colour, megabytes: usize) -> Self {
        let (root, earlier) = (game.board(), game.repeatable_keys());
        let recurs =
            |&(index, key): &(usize, &u64)| *key == root.key() || earlier[..index].contains(key);
        let repeated = earlier.iter().enumerate().filter(recurs).map(|(_, &key)| key).collect();
        Self {
            root,
            root_moves,
            attacker,
            repeated,
            table: ProofTable::new(megabytes),
            killers: [None; _],
            pause_at: 0,
        }
    }

    /// Spends about `nodes` more on whether there is a mate within `plies`.
    pub fn work(&mut self, plies: u8, nodes: u64, monitor: &mut Monitor) -> Knowledge {
        self.pause_at = monitor.nodes().saturating_add(nodes);
        let mut children = self.children(self.root, &self.root_moves, plies, monitor);
        self.expand(self.root, &mut children, plies, UNBOUNDED, monitor)
    }

    /// [`Self::work`] within a search, which gets the line of any mate that is found.
    pub fn work_for<C: Cpu>(
        &mut self,
        search: &mut RootSearch<C>,
        plies: u8,
        nodes: u64,
    ) -> Knowledge {
        let monitor = &mut search.tree.monitor;
        let knowledge = self.work(plies, nodes, monitor);
        if let Knowledge::Mate { plies } = knowledge
            && let Some(moves) = self.line(plies, monitor)
        {
            search.lines.prove(moves);
        }
        knowledge
    }

    /// The moves of a mate that [`Self::work`] has proved. No defence lasts longer than this line.
    /// Whatever the table has lost is proved again. None if the search was stopped.
    pub fn line(&mut self, plies: u8, monitor: &mut Monitor) -> Option<Vec<Move>> {
        self.pause_at = u64::MAX;
        self.line_from(self.root, &self.root_moves.clone(), plies, monitor)
    }

    fn line_from(
        &mut self,
        board: &Board,
        moves: &[Move],
        plies: u8,
        monitor: &mut Monitor,
    ) -> Option<Vec<Move>> {
        if moves.is_empty() {
            return Some(Vec::new());
        }
        let mut children = self.children(board, moves, plies, monitor);
        while let Knowledge::Mate { plies: needed } =
            self.expand(board, &mut children, plies, UNBOUNDED, monitor)
        {
            let rest = Knowledge::Mate { plies: needed - 1 };
            let next = children.iter_mut().find(|child| child.knowledge == rest)?;
            let after = board.after(next.chess_move);
            let mut line = self.line_from(&after, &after.legal_moves(), needed - 1, monitor)?;
            // If the rest has turned out shorter, another defence may now be the longest.
            next.knowledge = Knowledge::Mate { plies: line.len() as u8 };
            self.table.put(Self::key(&after, needed - 1), needed - 1, next.knowledge, 0);
            if next.knowledge == rest || board.turn() == self.attacker {
                line.insert(0, next.chess_move);
                return Some(line);
            }
        }
        None
    }

    /// Works on a position until it is solved, or one of its numbers reaches that in `bounds`.
    fn search(
        &mut self,
        board: &Board,
        plies: u8,
        bounds: Numbers,
        monitor: &mut Monitor,
    ) -> Knowledge {
        let nodes_before = monitor.nodes();
        let knowledge = if plies <= OUTRIGHT_PLIES {
            self.solve_outright(board, plies, monitor)
        } else {
            let mut children = self.children(board, &board.legal_moves(), plies, monitor);
            self.expand(board, &mut children, plies, bounds, monitor)
        };
        self.table.make_room(|| monitor.shared_limits.must_stop());
        self.table.put(Self::key(board, plies), plies, knowledge, monitor.nodes() - nodes_before);
        knowledge
    }

    /// A plain depth-first search, the killer first.
    fn solve_outright(&mut self, board: &Board, plies: u8, monitor: &mut Monitor) -> Knowledge {
        let attacks = board.turn() == self.attacker;
        if attacks && board.mate_in_one().is_some() {
            return Knowledge::Mate { plies: 1 };
        }
        let moves = board.legal_moves();
        let killer = self.killers[usize::from(plies)].filter(|killer| moves.contains(killer));
        let rest = moves.iter().copied().filter(|&other| Some(other) != killer);
        for chess_move in killer.into_iter().chain(rest) {
            let child = board.after(chess_move);
            let mut knowledge = self.first_estimate(&child, plies - 1, monitor);
            if matches!(knowledge, Knowledge::Open(_)) {
                knowledge = self.solve_outright(&child, plies - 1, monitor);
            }
            if attacks != (knowledge == Knowledge::NoMate) {
                self.killers[usize::from(plies)] = Some(chess_move);
                return if attacks { Knowledge::Mate { plies } } else { Knowledge::NoMate };
            }
        }
        if attacks { Knowledge::NoMate } else { Knowledge::Mate { plies } }
    }

    /// [`Self::search`] with the position's children at hand.
    fn expand(
        &mut self,
        board: &Board,
        children: &mut [Child],
        plies: u8,
        bounds: Numbers,
        monitor: &mut Monitor,
    ) -> Knowledge {
        let side = Mover { attacks: board.turn() == self.attacker };
        loop {
            let knowledge = side.combine(children);
            let Knowledge::Open(numbers) = knowledge else { return knowledge };
            monitor.check_limits();
            if numbers.proof >= bounds.proof
                || numbers.disproof >= bounds.disproof
                || monitor.is_aborted()
                || monitor.nodes() >= self.pause_at
            {
                return knowledge;
            }
            let (index, bounds) = side.select(children, numbers, bounds);
            let child = &mut children[index];
            child.knowledge =
                self.search(&board.after(child.chess_move), plies - 1, bounds, monitor);
            if side.aims(child.knowledge.numbers()).0 == 0 {
                self.killers[usize::from(plies)] = Some(child.chess_move);
            }
        }
    }

    /// A first look at each move. It ends at a refutation, since one is enough.
    fn children(
        &self,
        board: &Board,
        moves: &[Move],
        plies: u8,
        monitor: &mut Monitor,
    ) -> Vec<Child> {
        let mut children = Vec::with_capacity(moves.len());
        for &chess_move in moves {
            let mut knowledge = self.first_estimate(&board.after(chess_move), plies - 1, monitor);
            if let Knowledge::Open(numbers) = &mut knowledge
                && Some(chess_move) == self.killers[usize::from(plies)]
            {
                let own = if board.turn() == self.attacker {
                    &mut numbers.proof
                } else {
                    &mut numbers.disproof
                };
                *own = own.div_ceil(KILLER_DIVISOR);
            }
            children.push(Child { chess_move, knowledge });
            if knowledge == Knowledge::NoMate && board.turn() != self.attacker {
                break;
            }
        }
        children
    }

    /// What the rules or the table say of a position, or else an estimate.
    fn first_estimate(&self, board: &Board, plies: u8, monitor: &mut Monitor) -> Knowledge {
        monitor.count_node();
        monitor.check_limits();
        let move_count = board.count_legal_moves() as u32;
        let defends = board.turn() != self.attacker;
        if move_count == 0 && defends && board.in_check() {
            return Knowledge::Mate { plies: 0 };
        }
        if move_count == 0 || plies == 0 || self.is_drawn(board) {
            return Knowledge::NoMate;
        }
        if plies == 1 {
            return if board.mate_in_one().is_some() {
                Knowledge::Mate { plies }
            } else {
                Knowledge::NoMate
            };
        }
        let estimate = if defends {
            Numbers { proof: move_count, disproof: 1 }
        } else {
            Numbers { proof: 1, disproof: move_count }
        };
        self.table.get(Self::key(board, plies), plies).unwrap_or(Knowledge::Open(estimate))
    }

    /// A repetition within a mate only makes it longer, so just those with the game count.
    fn is_drawn(&self, board: &Board) -> bool {
        board.halfmove_clock() >= FIFTY_MOVE_PLIES
            || board.has_insufficient_material()
            || self.repeated.contains(&board.key())
    }

    /// Where the fifty-move rule is within reach, the clock is part of the position.
    fn key(board: &Board, plies: u8) -> u64 {
        let clock = u64::from(board.halfmove_clock());
        let matters = clock + u64::from(plies) >= FIFTY_MOVE_PLIES.into();
        board.key() ^ if matters { (clock + 1).wrapping_mul(CLOCK_STRIDE) } else { 0 }
    }
}

/// The side to move. It needs one move that works, and is refuted only if all of them fail.
#[derive(Clone, Copy)]
struct Mover {
    attacks: bool,
}

impl Mover {
    /// The number for this side's own aim, then that for the opponent's.
    fn aims(self, Numbers { proof, disproof }: Numbers) -> (u32, u32) {
        if self.attacks { (proof, disproof) } else { (disproof, proof) }
    }

    fn numbers(self, own: u32, other: u32) -> Numbers {
        let (proof, disproof) = if self.attacks { (own, other) } else { (other, own) };
        Numbers { proof, disproof }
    }

    fn combine(self, children: &[Child]) -> Knowledge {
        let (own, other) = children.iter().fold((IMPOSSIBLE, 0), |(least, sum), child| {
            let (own, other) = self.aims(child.knowledge.numbers());
            (least.min(own), (sum + other).min(IMPOSSIBLE - 1))
        });
        let numbers = self.numbers(own, other);
        if numbers.proof == 0 {
            let lengths = children.iter().filter_map(|child| match child.knowledge {
                Knowledge::Mate { plies } => Some(plies),
                _ => None,
            });
            let plies = if self.attacks { lengths.min() } else { lengths.max() };
            Knowledge::Mate { plies: 1 + plies.unwrap_or(0) }
        } else if numbers.disproof == 0 {
            Knowledge::NoMate
        } else {
            Knowledge::Open(numbers)
        }
    }

    /// The most promising child, and the bounds at which it would no longer be that.
    fn select(self, children: &[Child], numbers: Numbers, bounds: Numbers) -> (usize, Numbers) {
        let aims = |child: &Child| self.aims(child.knowledge.numbers());
        let (mut best, mut least, mut second) = (0, IMPOSSIBLE, IMPOSSIBLE);
        for (index, (own, _)) in children.iter().map(aims).enumerate() {
            second = second.min(own.max(least));
            if own < least {
                (best, least) = (index, own);
            }
        }
        let ((own_bound, other_bound), (_, other_sum)) = (self.aims(bounds), self.aims(numbers));
        let own = own_bound.min(second + second * PATIENCE_THIRDS / 3 + 1);
        (best, self.numbers(own, other_bound - other_sum + aims(&children[best]).1))
    }
}

const FIRST_BUCKETS: usize = 256;

type ProofBucket = [ProofEntry; 2];

/// The whole key is kept, since a collision would make a proof false. Each count of plies is one
/// too high, so that zero means unknown.
#[derive(Clone, Copy, Zeroable)]
struct ProofEntry {
    key: u64,
    numbers: Numbers,
    mate_within: u8,
    no_mate_within: u8,
    /// The nodes that went into this entry.
    effort: u32,
}

/// What the solver knows of each position. It starts small and doubles as it fills, since most
/// hunts end before they have stored much.
struct ProofTable {
    buckets: Box<[ProofBucket]>,
    max_buckets: usize,
    /// Positions that have been added since it last grew.
    added: usize,
}

impl ProofTable {
    fn new(max_megabytes: usize) -> Self {
        let buckets = vec![ProofBucket::zeroed(); FIRST_BUCKETS].into();
        Self { buckets, max_buckets: (max_megabytes << 20) / size_of::<ProofBucket>(), added: 0 }
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    /// Doubles the table once it is crowded. It stays as it is if the system has no more memory to
    /// give, or if the search has to stop meanwhile.
    fn make_room(&mut self, must_stop: impl Fn() -> bool) {
        if 2 * self.added <= self.buckets.len() {
            return;
        }
        self.added = 0;
        let size = 2 * self.buckets.len();
        let has_room = size <= self.max_buckets
            && address_space::check_room(size * size_of::<ProofBucket>()).is_ok();
        let larger = has_room.then(|| try_zeroed_slice_box::<ProofBucket>(size).ok());
        let Some(mut larger) = larger.flatten() else { return };
        for buckets in self.buckets.chunks(BUCKETS_PER_POLL) {
            if must_stop() {
                return;
            }
            let entries = buckets.iter().flat_map(|bucket| bucket.iter().enumerate());
            for (place, entry) in entries.filter(|(_, entry)| entry.key != 0) {
                larger[entry.key as usize & (size - 1)][place] = *entry;
            }
        }
        self.buckets = larger;
    }

    fn get(&self, key: u64, plies: u8) -> Option<Knowledge> {
        let entry = self.buckets[self.index(key)].iter().find(|entry| entry.key == key)?;
        if (1..=plies + 1).contains(&entry.mate_within) {
            Some(Knowledge::Mate { plies: entry.mate_within - 1 })
        } else if entry.no_mate_within > plies {
            Some(Knowledge::NoMate)
        } else {
            // Numbers from another depth are only a guide, but a far better one than a fresh guess.
            (entry.numbers.proof > 0).then_some(Knowledge::Open(entry.numbers))
        }
    }

    /// A new position takes the place of the one that cost less to work out.
    fn put(&mut self, key: u64, plies: u8, knowledge: Knowledge, effort: u64) {
        let bucket = &mut self.buckets[self.index(key)];
        let cheaper = usize::from(bucket[1].effort < bucket[0].effort);
        let place = bucket.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
            self.added += 1;
            bucket[cheaper] = ProofEntry { key, ..ProofEntry::zeroed() };
            cheaper
        });
        let entry = &mut bucket[place];
        entry.effort = entry.effort.saturating_add(effort.try_into().unwrap_or(u32::MAX));
        match knowledge {
            Knowledge::Mate { plies: needed } if (1..=needed).contains(&entry.mate_within) => {}
            Knowledge::Mate { plies: needed } => entry.mate_within = needed + 1,
            Knowledge::NoMate => entry.no_mate_within = entry.no_mate_within.max(plies + 1),
            Knowledge::Open(numbers) => entry.numbers = numbers,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_gives_up_growing_when_the_search_must_stop() {
        let (mut table, mate) = (ProofTable::new(16), Knowledge::Mate { plies: 3 });
        for (must_stop, buckets) in [(true, FIRST_BUCKETS), (false, 2 * FIRST_BUCKETS)] {
            let first_key = 1 + u64::from(must_stop) * FIRST_BUCKETS as u64;
            let keys = first_key..first_key + FIRST_BUCKETS as u64;
            keys.clone().for_each(|key| table.put(key, 3, mate, 1));
            table.make_room(|| must_stop);
            assert_eq!(table.buckets.len(), buckets);
            assert!(keys.into_iter().all(|key| table.get(key, 3) == Some(mate)));
        }
    }
}
