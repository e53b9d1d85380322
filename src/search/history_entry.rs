//! One entry of a history table.

use bytemuck::{Pod, Zeroable};

/// A running score that stays within `LIMIT` of zero.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct HistoryEntry<const LIMIT: i32>(i16);

impl<const LIMIT: i32> HistoryEntry<LIMIT> {
    #[inline(always)]
    pub fn get(self) -> i32 {
        i32::from(self.0)
    }

    /// History gravity: a bonus counts for less the more the entry already agrees with it.
    #[inline(always)]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 += (bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}
