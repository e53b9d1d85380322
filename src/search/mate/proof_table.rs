//! What the mate solver knows of each position.

use bytemuck::{Zeroable, allocation::try_zeroed_slice_box};

use crate::io::address_space;

/// Stands for "cannot be done" in a proof or disproof number. Sums of them still fit.
pub const IMPOSSIBLE: u32 = 1 << 30;
const FIRST_BUCKETS: usize = 256;

type Bucket = [Entry; 2];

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
    mate_within: u8,
    no_mate_within: u8,
    /// The nodes that went into this entry.
    effort: u32,
}

/// It starts small and doubles as it fills, since most hunts end before they have stored much.
pub struct ProofTable {
    buckets: Box<[Bucket]>,
    max_buckets: usize,
    /// Positions that have been added since it last grew.
    added: usize,
}

impl ProofTable {
    pub fn new(max_megabytes: usize) -> Self {
        let buckets = vec![Bucket::zeroed(); FIRST_BUCKETS].into();
        Self { buckets, max_buckets: (max_megabytes << 20) / size_of::<Bucket>(), added: 0 }
    }

    fn index(&self, key: u64) -> usize {
        key as usize & (self.buckets.len() - 1)
    }

    /// If the system has no more memory to give, the table stays as it is.
    fn grow(&mut self) {
        self.added = 0;
        let size = 2 * self.buckets.len();
        let has_room = size <= self.max_buckets
            && address_space::check_room(size * size_of::<Bucket>()).is_ok();
        let Some(larger) = has_room.then(|| try_zeroed_slice_box(size).ok()).flatten() else {
            return;
        };
        for bucket in std::mem::replace(&mut self.buckets, larger) {
            for (place, entry) in bucket.into_iter().enumerate().filter(|(_, entry)| entry.key != 0)
            {
                self.buckets[self.index(entry.key)][place] = entry;
            }
        }
    }

    pub fn get(&self, key: u64, plies: u8) -> Option<Knowledge> {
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
    pub fn put(&mut self, key: u64, plies: u8, knowledge: Knowledge, effort: u64) {
        if 2 * self.added > self.buckets.len() {
            self.grow();
        }
        let bucket = &mut self.buckets[self.index(key)];
        let cheaper = usize::from(bucket[1].effort < bucket[0].effort);
        let place = bucket.iter().position(|entry| entry.key == key).unwrap_or_else(|| {
            self.added += 1;
            bucket[cheaper] = Entry { key, ..Entry::zeroed() };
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
