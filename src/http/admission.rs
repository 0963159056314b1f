//! What the server can hold at once. Past it, the answer is a quick 503.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::error::{Code, Error, Result};

/// Heavy requests that may be queued, running or streaming.
pub(super) const MAX_HEAVY_REQUESTS: usize = 128;

/// The two things that requests compete for.
#[derive(Debug)]
pub(super) struct Admission {
    /// Places for requests too heavy to answer inline.
    pub queue: Arc<Pool>,
    /// Bytes of bodies, parsed documents and buffered answers.
    pub memory: Arc<Pool>,
}

impl Admission {
    pub(super) fn new(memory_budget: usize) -> Self {
        let pool = |capacity, what| Arc::new(Pool { capacity, what, used: AtomicUsize::new(0) });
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
    pub(super) fn take(self: &Arc<Self>, amount: usize) -> Result<Share> {
        let mut share = Share { pool: self.clone(), amount: 0 };
        share.grow(amount).map(|()| share)
    }

    fn full(&self) -> Error {
        Error::new(Code::Overloaded, format!("the server's {} is full; retry in a moment", self.what))
    }
}

/// Part of a [`Pool`], given back on drop.
#[derive(Debug)]
pub(super) struct Share {
    pool: Arc<Pool>,
    amount: usize,
}

impl Share {
    pub(super) fn grow(&mut self, more: usize) -> Result<()> {
        let pool = &self.pool;
        if self.amount.saturating_add(more) > pool.capacity {
            let detail = format!(
                "the request needs more than the server's {} MiB of memory for requests; split it",
                pool.capacity >> 20
            );
            return Err(Error::limit(detail));
        }
        let add = |used: usize| used.checked_add(more).filter(|total| *total <= pool.capacity);
        pool.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).map_err(|_| pool.full())?;
        self.amount += more;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.pool.used.fetch_sub(self.amount, Ordering::Relaxed);
    }
}
