//! The transposition table (TT): earlier results by position, which all threads share without locks.
//!
//! A race can pair one position's check bits with another's data. That is as harmless as a
//! collision, because a move from the table is always tested for legality.

use std::{
    io,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use memmap2::MmapRaw;

use super::{Bound, Depth, Score};
use crate::{
    chess::{Board, Move, Role},
    cpu::{self, huge_pages},
};

const BUCKET_ENTRIES: usize = 3;
const CHECK_BITS: usize = 64 / BUCKET_ENTRIES;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const EACH_CHECK: u64 = 1 | 1 << CHECK_BITS | 1 << (2 * CHECK_BITS);
const AGES: u8 = 32;
/// Stored depths start at one, so that an all-zero word is an empty place.
const DEPTH_OFFSET: Depth = 1;
/// A bound does not displace the same position's result from a search this much deeper.
const KEPT_DEPTH_LEAD: Depth = 4;
/// Plies that a result counts extra if its position has been on a principal variation.
const PV_DEPTH_BONUS: Depth = 2;
/// Plies that an entry's worth falls with each later search.
const DEPTH_LOST_PER_SEARCH: Depth = 4;

/// Plies of the fifty-move clock that count as one in a key. The first two such steps are one too.
const CLOCK_STEP: u32 = 8;
/// Spreads a step of that clock over a key's bits.
const CLOCK_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// A position's key with a rough reading of the fifty-move clock, since scores fade as that runs.
#[derive(Clone, Copy)]
pub struct TtKey(pub(super) u64);

impl TtKey {
    #[inline(always)]
    pub fn of(board: &Board) -> Self {
        Self::new(board.key(), board.halfmove_clock())
    }

    /// Good enough for a prefetch.
    #[inline(always)]
    pub fn likely_after(board: &Board, chess_move: Move) -> Self {
        let resets_clock = (board.role_at(chess_move.from()) == Some(Role::Pawn))
            | board.piece_at(chess_move.to()).is_some();
        let clock = std::hint::select_unpredictable(
            resets_clock,
            0,
            board.halfmove_clock().wrapping_add(1),
        );
        Self::new(board.likely_key_after(chess_move), clock)
    }

    #[inline(always)]
    pub fn likely_after_null_move(board: &Board) -> Self {
        Self::new(board.likely_key_after_null_move(), board.halfmove_clock())
    }

    #[inline(always)]
    fn new(key: u64, clock: u32) -> Self {
        let step = (clock / CLOCK_STEP).saturating_sub(1);
        Self(key ^ u64::from(step).wrapping_mul(CLOCK_STRIDE))
    }
}

/// What is known about a position.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct TtEntry {
    pub best_move: Option<Move>,
    pub score: Score,
    /// The static evaluation, before any correction.
    pub raw_eval: Score,
    pub depth: Depth,
    pub bound: Bound,
    /// Whether the position has been on a principal variation.
    pub tt_pv: bool,
}

impl TtEntry {
    fn pack(self, age: u8) -> u64 {
        debug_assert!(u8::try_from(self.depth + DEPTH_OFFSET).is_ok_and(|depth| depth > 0));
        debug_assert!(i16::try_from(self.score.0).is_ok());
        let flags = self.bound as u8 | u8::from(self.tt_pv) << 2 | age << 3;
        u64::from(self.best_move.map_or(0, Move::bits))
            | u64::from(self.score.0 as u16) << 16
            | u64::from(self.raw_eval.0 as u16) << 32
            | u64::from((self.depth + DEPTH_OFFSET) as u8) << 48
            | u64::from(flags) << 56
    }

    fn unpack(word: u64) -> Self {
        Self {
            best_move: Move::from_bits(word as u16),
            score: Score(i32::from((word >> 16) as i16)),
            raw_eval: Score(i32::from((word >> 32) as i16)),
            depth: Depth::from((word >> 48) as u8) - DEPTH_OFFSET,
            bound: Bound::ALL[(word >> 56 & 3) as usize],
            tt_pv: word >> 58 & 1 != 0,
        }
    }
}

/// Half a cache line: three entries, and a word with 21 bits of each one's key.
#[repr(C, align(32))]
struct Bucket {
    entries: [AtomicU64; BUCKET_ENTRIES],
    checks: AtomicU64,
}

impl Bucket {
    #[inline(always)]
    fn find(&self, check: u64) -> Option<usize> {
        let checks = self.checks.load(Relaxed);
        // All three checks are compared at once: subtracting one borrows only from an equal one.
        let differences = checks ^ (check * EACH_CHECK);
        let equal =
            differences.wrapping_sub(EACH_CHECK) & !differences & EACH_CHECK << (CHECK_BITS - 1);
        (equal != 0).then(|| equal.trailing_zeros() as usize / CHECK_BITS)
    }
}

pub struct TranspositionTable {
    memory: MmapRaw,
    age: u8,
}

fn reserve(megabytes: usize) -> io::Result<MmapRaw> {
    let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?;
    Ok(huge_pages::map(bytes)?.into())
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let mut table = Self { memory: reserve(megabytes)?, age: 0 };
        table.clear();
        Ok(table)
    }

    /// The old pages are given back before the new ones are touched, so both are never in use.
    pub fn resize(&mut self, megabytes: usize) -> io::Result<()> {
        self.memory = reserve(megabytes)?;
        self.clear();
        Ok(())
    }

    pub fn megabytes(&self) -> usize {
        self.memory.len() >> 20
    }

    /// Touches every page, which keeps page faults off the game clock.
    pub fn clear(&mut self) {
        // SAFETY: The mapping is writable and that long, and `&mut self` rules out any reader.
        unsafe { self.memory.as_mut_ptr().write_bytes(0, self.memory.len()) };
        self.age = 0;
    }

    /// Marks all entries as left over from an earlier search.
    pub fn new_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    fn buckets(&self) -> &[Bucket] {
        let count = self.memory.len() / size_of::<Bucket>();
        #[expect(clippy::cast_ptr_alignment, reason = "a mapping starts on a page")]
        // SAFETY: The mapping is writable, page-aligned and holds `count` buckets, for which any
        // bits are valid. No reference to its bytes exists, so the atomics may be written.
        unsafe {
            std::slice::from_raw_parts(self.memory.as_mut_ptr().cast::<Bucket>(), count)
        }
    }

    /// How many of a thousand sampled places this search has filled.
    pub fn permille_full(&self) -> usize {
        let words = self.buckets().iter().flat_map(|bucket| &bucket.entries).take(1000);
        words
            .map(|word| word.load(Relaxed))
            .filter(|&word| word != 0 && TableView::new(self, 0).searches_since(word) == 0)
            .count()
    }
}

/// One search's access to the table. A salt is mixed into every key, so that a search at a limited
/// skill level neither reads other searches' entries nor leaves any for them.
#[derive(Clone, Copy)]
pub struct TableView<'a> {
    buckets: &'a [Bucket],
    age: u8,
    salt: u64,
}

impl<'a> TableView<'a> {
    pub fn new(table: &'a TranspositionTable, salt: u64) -> Self {
        Self { buckets: table.buckets(), age: table.age, salt }
    }

    /// The bucket is chosen by the key's high bits, which leaves the low ones for the check.
    #[inline(always)]
    fn locate(&self, TtKey(key): TtKey) -> (&Bucket, u64) {
        let key = key ^ self.salt;
        let index = (u128::from(key) * self.buckets.len() as u128) >> 64;
        (&self.buckets[index as usize], key & CHECK_MASK)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: TtKey) {
        cpu::prefetch(self.locate(key).0);
    }

    #[inline(always)]
    pub fn probe(&self, key: TtKey) -> Option<TtEntry> {
        let (bucket, check) = self.locate(key);
        let word = bucket.entries[bucket.find(check)?].load(Relaxed);
        (word != 0).then(|| TtEntry::unpack(word))
    }

    #[inline(always)]
    pub fn store(&self, key: TtKey, mut entry: TtEntry) {
        let (bucket, check) = self.locate(key);
        let Some(place) = bucket.find(check) else { return self.insert(key, entry) };
        let word = bucket.entries[place].load(Relaxed);
        let old = TtEntry::unpack(word);
        entry.best_move = entry.best_move.or(old.best_move);
        let worth = entry.depth + PV_DEPTH_BONUS * Depth::from(entry.tt_pv);
        let much_shallower = worth + KEPT_DEPTH_LEAD <= old.depth;
        if much_shallower && entry.bound != Bound::Exact && self.searches_since(word) == 0 {
            entry = TtEntry { best_move: entry.best_move, ..old };
        }
        bucket.entries[place].store(entry.pack(self.age), Relaxed);
    }

    /// Stores a position that the table does not have, over its bucket's shallowest and oldest
    /// entry.
    #[inline(always)]
    pub fn insert(&self, key: TtKey, entry: TtEntry) {
        let (bucket, check) = self.locate(key);
        // The place is kept below the worth, so that the least is found without a branch.
        let mut least = Depth::MAX;
        for (place, word) in (0..).zip(&bucket.entries) {
            let word = word.load(Relaxed);
            let worth =
                TtEntry::unpack(word).depth - DEPTH_LOST_PER_SEARCH * self.searches_since(word);
            least = least.min(worth << 2 | place);
        }
        let place = (least & 3) as usize;
        let shift = place * CHECK_BITS;
        let other_checks = bucket.checks.load(Relaxed) & !(CHECK_MASK << shift);
        bucket.entries[place].store(entry.pack(self.age), Relaxed);
        bucket.checks.store(other_checks | check << shift, Relaxed);
    }

    #[inline(always)]
    fn searches_since(&self, word: u64) -> i32 {
        i32::from(self.age.wrapping_sub((word >> 59) as u8) % AGES)
    }
}
