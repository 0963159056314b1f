//! What a long computation needs from its caller: when to stop, and which threads it may borrow.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use crate::error::{Code, Error, Result};

/// Nanoseconds of work that are worth handing to another thread.
const RUN_COST: f64 = 300_000.0;

/// A deadline, a stop flag and a share in the spare threads. The default never stops and runs on
/// the calling thread alone.
#[derive(Clone, Debug, Default)]
pub struct Work {
    deadline: Option<Instant>,
    shared: Option<Arc<Shared>>,
}

#[derive(Debug)]
struct Shared {
    stopped: AtomicBool,
    spare_threads: Arc<AtomicUsize>,
}

impl Work {
    /// Work that ends at `deadline`.
    pub fn until(deadline: Instant) -> Self {
        Self { deadline: Some(deadline), shared: None }
    }

    /// The same work, able to be stopped and to borrow helpers from the count `spare_threads`.
    pub fn sharing(self, spare_threads: Arc<AtomicUsize>) -> Self {
        Self { shared: Some(Arc::new(Shared { stopped: AtomicBool::new(false), spare_threads })), ..self }
    }

    /// Makes every later [`check`](Self::check) fail, in all clones of [shared](Self::sharing) work.
    pub fn stop(&self) {
        self.shared.iter().for_each(|shared| shared.stopped.store(true, Ordering::Relaxed));
    }

    /// Fails once the work is stopped or past its deadline. Long loops call it between steps.
    pub fn check(&self) -> Result<()> {
        let late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        let stopped = self.shared.as_ref().is_some_and(|shared| shared.stopped.load(Ordering::Relaxed));
        if late || stopped { Err(Self::too_late()) } else { Ok(()) }
    }

    /// The error for work that ran out of time.
    pub fn too_late() -> Error {
        Error::new(
            Code::DeadlineExceeded,
            "the answer was not ready within the server's time limit; \
             retry, or split the request into smaller ones",
        )
    }

    /// Applies `task` to each item, on this thread and on any spare ones. The results keep the
    /// items' order, and the error is that of the first item that fails.
    pub fn map<T: Send, U: Send>(&self, items: Vec<T>, task: impl Fn(T) -> Result<U> + Sync) -> Result<Vec<U>> {
        let helpers =
            self.shared.as_ref().map(|shared| Helpers::borrow(&shared.spare_threads, items.len().saturating_sub(1)));
        let run = |item: T| self.check().and_then(|()| task(item));
        let Some(helpers) = helpers.filter(|helpers| helpers.count > 0) else {
            return items.into_iter().map(run).collect();
        };
        let queue = Mutex::new(items.into_iter().enumerate());
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let drain = || {
            let next = std::iter::from_fn(|| queue().next());
            let results = next.map(|(index, item)| (index, run(item)));
            results
                .inspect(|(_, result)| {
                    if result.is_err() {
                        queue().by_ref().for_each(drop)
                    }
                })
                .collect::<Vec<_>>()
        };
        let mut results = std::thread::scope(|scope| {
            let spawned: Vec<_> = (0..helpers.count).map(|_| scope.spawn(drain)).collect();
            let mut results = drain();
            for helper in spawned {
                results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        });
        results.sort_unstable_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// [`map`](Self::map) for many cheap items, of about `cost` nanoseconds each.
    pub fn map_runs<T: Sync, U: Send>(
        &self,
        items: &[T],
        cost: f64,
        task: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let runs = items.chunks((RUN_COST / cost).max(1.0) as usize).collect();
        let runs = self.map(runs, |run| run.iter().map(&task).collect::<Result<Vec<U>>>())?;
        Ok(runs.into_iter().flatten().collect())
    }
}

/// Threads taken from the spare count, and given back on drop.
struct Helpers<'a> {
    spare: &'a AtomicUsize,
    count: usize,
}

impl<'a> Helpers<'a> {
    fn borrow(spare: &'a AtomicUsize, wanted: usize) -> Self {
        let take = |free: usize| Some(free.saturating_sub(wanted));
        let free = spare.fetch_update(Ordering::Relaxed, Ordering::Relaxed, take).unwrap_or(0);
        Self { spare, count: free.min(wanted) }
    }
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        self.spare.fetch_add(self.count, Ordering::Relaxed);
    }
}
