//! A quantile starts from the anchor of its probability's leading bits. Many quantiles share
//! anchors, and one remembered gives the very bits that one computed would.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};

use super::Tail;

/// Anchors in each power of two of p, as a number of bits, and the powers that are remembered.
const BITS: u32 = 8;
const POWERS: usize = 12;
const DROPPED_BITS: u32 = 52 - BITS;

/// Anchors are remembered from this many quantiles on.
const MANY: u32 = 2000;

/// What is known about the anchors of one distribution.
#[derive(Debug)]
pub struct Anchors<T> {
    calls: AtomicU32,
    slots: OnceLock<Box<[OnceLock<T>]>>,
}

impl<T> Default for Anchors<T> {
    fn default() -> Self {
        Self { calls: AtomicU32::new(0), slots: OnceLock::new() }
    }
}

/// A clone starts afresh.
impl<T> Clone for Anchors<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: Copy> Anchors<T> {
    /// What `find` gives for the anchor of `p`, which is at most ½. The anchor is within 0.2% of p.
    #[inline]
    pub fn get(&self, p: f64, tail: Tail, find: impl FnOnce(f64) -> T) -> T {
        // Rounding away the low bits of a double leaves its exponent and `BITS` leading bits.
        let cell = |p: f64| (p.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS;
        let anchor = if p.is_normal() { f64::from_bits(cell(p) << DROPPED_BITS) } else { p };
        let cells_below_half = (cell(0.5) - cell(p)) as usize;
        let slot = self.slots().get(2 * cells_below_half + usize::from(tail == Tail::Upper));
        if let Some(slot) = slot { *slot.get_or_init(|| find(anchor)) } else { find(anchor) }
    }

    fn slots(&self) -> &[OnceLock<T>] {
        if self.slots.get().is_none() && self.calls.fetch_add(1, Ordering::Relaxed) < MANY {
            return &[];
        }
        self.slots.get_or_init(|| vec![OnceLock::new(); (2 * POWERS) << BITS].into())
    }
}
