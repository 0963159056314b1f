//! What a long computation needs from its caller: when to stop, and which threads it may borrow.

mod turns;

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

pub use turns::{Rank, Turns};

use crate::error::{Code, Error, Result};

/// Nanoseconds of work that are worth handing to another thread.
const RUN_COST: f64 = 300_000.0;

/// A sum over fewer parts than this takes little longer than a look at the clock.
const MANY_PARTS: usize = 8;

/// A deadline, a stop flag and a share in the threads. The default never stops and runs on the
/// calling thread alone.
#[derive(Clone, Debug, Default)]
pub struct Work {
    deadline: Option<Instant>,
    shared: Option<(&'static Turns, Arc<AtomicBool>)>,
}

thread_local! {
    /// The work that this thread is doing.
    static CURRENT: RefCell<Option<Work>> = const { RefCell::new(None) };
}

/// [`Work::check`] before a sum over so many `parts` of a mixture, which is too deep to be handed the
/// work or to fail. If the work is over, it unwinds to [`Work::run`].
pub fn checkpoint(parts: usize) {
    if parts >= MANY_PARTS
        && let Some(Err(error)) = CURRENT.with_borrow(|work| work.as_ref().map(Work::check))
    {
        resume_unwind(Box::new(error));
    }
}

impl Work {
    /// Work that ends at `deadline`.
    pub fn until(deadline: Instant) -> Self {
        Self { deadline: Some(deadline), shared: None }
    }

    /// The same work, able to be stopped and to use the free ones of `turns`.
    pub fn sharing(self, turns: &'static Turns) -> Self {
        Self { shared: Some((turns, Arc::default())), ..self }
    }

    /// Makes every later [`check`](Self::check) fail, in all clones of [shared](Self::sharing) work.
    pub fn stop(&self) {
        self.shared.iter().for_each(|(_, stopped)| stopped.store(true, Ordering::Relaxed));
    }

    /// Lets shorter jobs go first, and fails once the work is stopped or past its deadline. Long
    /// loops call it between steps.
    pub fn check(&self) -> Result<()> {
        let Some(deadline) = self.deadline else { return Ok(()) };
        let now = Instant::now();
        let is_stopped = self.shared.as_ref().is_some_and(|(_, stopped)| stopped.load(Ordering::Relaxed));
        if is_stopped || now >= deadline {
            return Err(Self::too_late());
        }
        self.shared.iter().for_each(|(turns, _)| turns.give_way(now));
        Ok(())
    }

    /// Calls `task` as this work, so that any [`checkpoint`] in it applies.
    pub fn run<T>(&self, task: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        let outcome = catch_unwind(AssertUnwindSafe(task));
        CURRENT.set(outer);
        outcome.unwrap_or_else(|cause| Err(*cause.downcast().unwrap_or_else(|panic| resume_unwind(panic))))
    }

    /// The error for work that ran out of time.
    pub fn too_late() -> Error {
        let detail = "the answer was not ready within the server's time limit; \
                      retry, or split the request into smaller ones";
        Error::new(Code::DeadlineExceeded, detail)
    }

    /// Applies `task` to each item, on this thread and on any free ones. The results keep the
    /// items' order, and the error is that of the first item that fails.
    pub fn map<T: Send, U: Send>(&self, items: Vec<T>, task: impl Fn(T) -> Result<U> + Sync) -> Result<Vec<U>> {
        let run = |item: T| self.check().and_then(|()| task(item));
        let Some((turns, _)) = self.shared.as_ref().filter(|_| items.len() > 1) else {
            return items.into_iter().map(run).collect();
        };
        let most_helpers = items.len() - 1;
        let state = Mutex::new((items.into_iter().enumerate(), Vec::new()));
        let lock = || state.lock().unwrap_or_else(PoisonError::into_inner);
        turns.together(most_helpers, || {
            let Some((index, item)) = lock().0.next() else { return false };
            let result = self.run(|| run(item));
            let (queue, results) = &mut *lock();
            if result.is_err() {
                queue.for_each(drop);
            }
            results.push((index, result));
            queue.len() > 0
        });
        let (_, mut results) = state.into_inner().unwrap_or_else(PoisonError::into_inner);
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
