//! What the server can hold at once. Past it, stalled readers give way, and then the answer is a quick 503.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::allocator;
use super::connections::Connections;
use crate::error::{Code, Error, Result};

/// Requests that may be queued, running or streaming, in each of the two queues.
pub(super) const QUEUE_LENGTH: usize = 128;

/// The things that requests compete for.
#[derive(Debug)]
pub(super) struct Admission {
    /// Places for requests too heavy to answer inline.
    pub queue: Pool,
    /// Places that only short ones may take, so that long ones cannot crowd them out.
    pub express: Pool,
    /// Bytes of bodies, parsed documents and answers.
    pub memory: Pool,
}

impl Admission {
    pub(super) fn new(memory_budget: usize, connections: &'static Connections) -> Self {
        let pool =
            |capacity, what| Pool { capacity, what, used: AtomicUsize::new(0), connections, when_crowded: || () };
        Self {
            queue: pool(QUEUE_LENGTH, "queue of heavy requests"),
            express: pool(QUEUE_LENGTH, "queue of short requests"),
            memory: Pool {
                when_crowded: allocator::become_thrifty,
                ..pool(memory_budget, "memory for large requests")
            },
        }
    }

    /// A place for a request.
    pub(super) fn place(&'static self, is_short: bool) -> Result<Share> {
        is_short.then(|| self.express.take(1).ok()).flatten().map_or_else(|| self.queue.take(1), Ok)
    }
}

/// A fixed amount of something.
#[derive(Debug)]
pub(super) struct Pool {
    capacity: usize,
    what: &'static str,
    used: AtomicUsize,
    connections: &'static Connections,
    /// Called when a share grows with over a third of the pool in use.
    when_crowded: fn(),
}

impl Pool {
    pub(super) fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }

    /// Takes `amount` until the share is dropped.
    fn take(&'static self, amount: usize) -> Result<Share> {
        let share = self.share();
        share.grow(amount).map(|()| share)
    }

    /// A share of nothing yet.
    pub(super) fn share(&'static self) -> Share {
        Share { pool: self, amount: AtomicUsize::new(0) }
    }

    /// Adds `amount` if the total stays within `most`.
    fn add(&self, amount: usize, most: usize) -> bool {
        let added = |used: usize| used.checked_add(amount).filter(|total| *total <= most);
        self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, added).is_ok()
    }
}

/// Part of a [`Pool`], given back on drop.
#[derive(Debug)]
pub(super) struct Share {
    pool: &'static Pool,
    amount: AtomicUsize,
}

impl Share {
    /// An empty share of the same pool.
    pub(super) fn another(&self) -> Self {
        self.pool.share()
    }

    pub(super) fn holds(&self, pool: &Pool) -> bool {
        std::ptr::eq(self.pool, pool) && self.amount.load(Ordering::Relaxed) > 0
    }

    /// Gives all of it back.
    pub(super) fn release(&self) {
        self.shrink(usize::MAX);
    }

    /// Gives back as much of `less` as it holds.
    pub(super) fn shrink(&self, less: usize) {
        let reduced = |amount: usize| (amount > 0).then(|| amount.saturating_sub(less));
        if let Ok(before) = self.amount.fetch_update(Ordering::Relaxed, Ordering::Relaxed, reduced) {
            self.pool.used.fetch_sub(before.min(less), Ordering::Relaxed);
        }
    }

    /// Takes `more`, from stalled readers if need be.
    pub(super) fn grow(&self, more: usize) -> Result<()> {
        let pool = self.pool;
        if self.amount.load(Ordering::Relaxed).saturating_add(more) > pool.capacity {
            let budget = pool.capacity >> 20;
            return Err(Error::limit(format!(
                "the request needs more than the server's {budget} MiB of memory for requests; split it"
            )));
        }
        while !pool.add(more, pool.capacity) {
            if !pool.connections.reclaim(pool) {
                return Err(Error::new(
                    Code::Overloaded,
                    format!("the server's {} is full; retry in a moment", pool.what),
                ));
            }
        }
        self.amount.fetch_add(more, Ordering::Relaxed);
        if pool.used() > pool.capacity / 3 {
            (pool.when_crowded)();
        }
        Ok(())
    }

    /// Takes `more` that it could do without, if half the pool stays free. Says whether it did.
    pub(super) fn grow_if_spare(&self, more: usize) -> bool {
        let is_spare = self.pool.add(more, self.pool.capacity / 2);
        self.amount.fetch_add(if is_spare { more } else { 0 }, Ordering::Relaxed);
        is_spare
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.release();
    }
}
