//! What the mate solver knows of each position.

use bytemuck::{Zeroable, allocation::try_zeroed_slice_box};

/// Stands for "cannot be done" in a proof or disproof number. Sums of them still fit.
pub const IMPOSSIBLE: u32 = 1 << 30;
const BUCKET_ENTRIES: usize = 2;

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
    pub fn numbers(self) -> Numbers {
        match self {
            Self::Mate { .. } => Numbers { proof: 0, disproof: IMPOSSIBLE },
            Self::NoMate => Numbers { proof: IMPOSSIBLE, disproof: 0 },
            Self::Open(numbers) => numbers,
        }
    }
}

/// The whole key is kept, since a collision would make a proof false. Each count of plies is one
/// too high, so that zero means unknown.
#[derive(Clone, Copy, Zeroable)]
struct Entry {
    key: u64,
    numbers: Numbers,
    /// The plies for which `numbers` hold.
    open_at: u8,
    mate_within: u8,
    no_mate_within: u8,
    /// The nodes that went into this entry.
    effort: u32,
}

pub struct ProofTable(Box<[[Entry; BUCKET_ENTRIES]]>);

impl ProofTable {
    /// As large as the system allows, up to `megabytes`.
    pub fn new(megabytes: usize) -> Self {
        let buckets = (megabytes << 20) / size_of::<[Entry; BUCKET_ENTRIES]>();
        let mut sizes = (0..usize::BITS).map(|halvings| (buckets >> halvings).max(1));
        Self(sizes.find_map(|size| try_zeroed_slice_box(size).ok()).expect("one bucket can be had"))
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.0.len() as u128) >> 64) as usize
    }

    pub fn get(&self, key: u64, plies: u8) -> Option<Knowledge> {
        let entry = self.0[self.index(key)].iter().find(|entry| entry.key == key)?;
        if (1..=plies + 1).contains(&entry.mate_within) {
            Some(Knowledge::Mate { plies: entry.mate_within - 1 })
        } else if entry.no_mate_within > plies {
            Some(Knowledge::NoMate)
        } else {
            (entry.open_at == plies + 1).then_some(Knowledge::Open(entry.numbers))
        }
    }

    /// A new position takes the place of the one that cost less to work out.
    pub fn put(&mut self, key: u64, plies: u8, knowledge: Knowledge, effort: u64) {
        let bucket = &mut self.0[self.index(key)];
        let cheaper = usize::from(bucket[1].effort < bucket[0].effort);
        let place = bucket.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
            bucket[cheaper] = Entry { key, ..Entry::zeroed() };
            cheaper
        });
        let entry = &mut bucket[place];
        entry.effort = entry.effort.saturating_add(effort.try_into().unwrap_or(u32::MAX));
        match knowledge {
            Knowledge::Mate { plies } if (1..=plies).contains(&entry.mate_within) => {}
            Knowledge::Mate { plies } => entry.mate_within = plies + 1,
            Knowledge::NoMate => entry.no_mate_within = entry.no_mate_within.max(plies + 1),
            Knowledge::Open(numbers) => (entry.open_at, entry.numbers) = (plies + 1, numbers),
        }
    }
}
