//! What the server can hold at once. Past it, the answer is a quick 503.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Code, Error, Result};

/// Heavy requests that may be queued, running or streaming.
pub(super) const MAX_HEAVY_REQUESTS: usize = 128;

/// The two things that requests compete for.
#[derive(Debug)]
pub(super) struct Admission {
    /// Places for requests too heavy to answer inline.
    pub queue: Pool,
    /// Bytes of bodies, parsed documents and buffered answers.
    pub memory: Pool,
}

impl Admission {
    pub(super) fn new(memory_budget: usize) -> Self {
        let pool = |capacity, what| Pool { capacity, what, used: AtomicUsize::new(0) };
        Self {
            queue: pool(MAX_HEAVY_REQUESTS, "queue of heavy requests"),
            memory: pool(memory_budget, "memory for large requests"),
        }
    }
}

/// A fixed amount of something.
#[derive(Debug)]
pub(super) struct Pool {
    capacity: usize,
    what: &'static str,
    used: AtomicUsize,
}

impl Pool {
    pub(super) fn used(&self) -> usize {
        self.used.load(Ordering::Relaxed)
    }

    /// Fails unless `amount` is free now.
    pub(super) fn has_room(&self, amount: usize) -> Result<()> {
        if self.used().saturating_add(amount) <= self.capacity { Ok(()) } else { Err(self.full()) }
    }

    /// Takes `amount` until the share is dropped.
    pub(super) fn take(&'static self, amount: usize) -> Result<Share> {
        let share = self.share();
        share.grow(amount).map(|()| share)
    }

    /// A share of nothing yet.
    pub(super) fn share(&'static self) -> Share {
        Share { pool: self, amount: AtomicUsize::new(0) }
    }

    fn full(&self) -> Error {
        Error::new(Code::Overloaded, format!("the server's {} is full; retry in a moment", self.what))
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

    /// Gives all of it back.
    pub(super) fn release(&self) {
        let amount = self.amount.swap(0, Ordering::Relaxed);
        if amount > 0 {
            self.pool.used.fetch_sub(amount, Ordering::Relaxed);
        }
    }

    pub(super) fn grow(&self, more: usize) -> Result<()> {
        let pool = &self.pool;
        if self.amount.load(Ordering::Relaxed).saturating_add(more) > pool.capacity {
            let budget = pool.capacity >> 20;
            return Err(Error::limit(format!(
                "the request needs more than the server's {budget} MiB of memory for requests; split it"
            )));
        }
        let add = |used: usize| used.checked_add(more).filter(|total| *total <= pool.capacity);
        pool.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).map_err(|_| pool.full())?;
        self.amount.fetch_add(more, Ordering::Relaxed);
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.release();
    }
}
