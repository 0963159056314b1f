//! Who computes now. There is one turn a thread; tasks run on tokio's blocking pool, and their
//! helpers on rayon's. The job that has had the least time goes first, so a short one never waits
//! for a long one to end.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long a job runs before it looks for one that should go first.
const SLICE: Duration = Duration::from_millis(2);

/// Jobs that have run this long go in order of arrival, so that under overload some still finish.
const LONG: Duration = Duration::from_millis(100);

/// A job's place in the queue; the least goes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    served: Duration,
    since: Instant,
}

impl Rank {
    /// Of a job that has `served` this much time, and queues as of `since`.
    pub fn new(served: Duration, since: Instant) -> Self {
        Self { served: served.min(LONG), since }
    }

    /// Of a new job that is expected to take `cost` nanoseconds. It starts as if it had had some of that,
    /// so that a short job need not wait for a crowd of long ones to show themselves.
    pub fn arriving(cost: f64) -> Self {
        Self::new(Duration::from_nanos((cost / 10.0) as u64).min(LONG / 2), Instant::now())
    }
}

type Task = Box<dyn FnOnce() + Send>;

enum Waiter {
    Task(Task),
    /// A thread that gave way in the middle of its task.
    Paused(mpsc::SyncSender<()>),
}

#[derive(Default)]
struct Queue {
    free: usize,
    /// By rank, and then by ticket.
    waiting: BTreeMap<(Rank, u64), Waiter>,
    tickets: u64,
}

impl Queue {
    fn take_free(&mut self) -> bool {
        let has_turn = self.free > 0;
        self.free -= usize::from(has_turn);
        has_turn
    }
}

thread_local! {
    /// The rank of the task on this thread, and when that was last brought up to date.
    static RUNNING: Cell<Option<(Rank, Instant)>> = const { Cell::new(None) };
}

/// The threads that may compute at once.
pub struct Turns {
    queue: Mutex<Queue>,
    runtime: tokio::runtime::Handle,
    /// One thread fewer than the turns, so that some turn is always with a task that can give way.
    helpers: Option<ThreadPool>,
}

impl std::fmt::Debug for Turns {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("Turns")
    }
}

impl Turns {
    /// So many turns, on the blocking pool of `runtime`.
    pub fn new(threads: usize, runtime: tokio::runtime::Handle) -> Self {
        let helpers = (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build().ok()).flatten();
        Self { queue: Mutex::new(Queue { free: threads, ..Queue::default() }), runtime, helpers }
    }

    /// How many turns there are.
    pub fn count(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// The waiting jobs for each turn, unless a turn is free.
    pub fn backlog(&self) -> Option<f64> {
        let queue = self.queue();
        (queue.free == 0).then(|| queue.waiting.len() as f64 / self.count() as f64)
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `task` when its turn comes.
    pub fn spawn(&'static self, rank: Rank, task: impl FnOnce() + Send + 'static) {
        if self.enter(rank, Waiter::Task(Box::new(task))) {
            self.pass_on();
        }
    }

    /// Queues `waiter`, and says whether a free turn was taken to pass on.
    fn enter(&self, rank: Rank, waiter: Waiter) -> bool {
        let mut queue = self.queue();
        queue.tickets += 1;
        let ticket = queue.tickets;
        queue.waiting.insert((rank, ticket), waiter);
        queue.take_free()
    }

    /// Gives this turn to the first waiter, or frees it. A task is returned for the caller to start.
    fn next_task(&self) -> Option<(Rank, Task)> {
        let mut queue = self.queue();
        match queue.waiting.pop_first() {
            Some(((rank, _), Waiter::Task(task))) => return Some((rank, task)),
            Some((_, Waiter::Paused(resume))) => resume.send(()).unwrap_or(()),
            None => queue.free += 1,
        }
        None
    }

    fn pass_on(&'static self) {
        let Some(first) = self.next_task() else { return };
        self.runtime.spawn_blocking(move || {
            for (rank, task) in std::iter::once(first).chain(std::iter::from_fn(|| self.next_task())) {
                RUNNING.set(Some((rank, Instant::now())));
                // Whoever waits for a task that panics finds its channel closed.
                catch_unwind(AssertUnwindSafe(task)).ok();
            }
            RUNNING.set(None);
        });
    }

    /// Waits for a turn, on a thread whose task had one.
    fn resume(&'static self, rank: Rank) {
        let (resume, resumed) = mpsc::sync_channel(1);
        if self.enter(rank, Waiter::Paused(resume)) {
            self.pass_on();
        }
        resumed.recv().ok();
        RUNNING.set(Some((rank, Instant::now())));
    }

    /// Pauses this thread's task if its slice is over and another should go first.
    pub(super) fn give_way(&'static self, now: Instant) {
        let Some((rank, began)) = RUNNING.get().filter(|(_, began)| now >= *began + SLICE) else { return };
        let rank = Rank::new(rank.served + (now - began), rank.since);
        RUNNING.set(Some((rank, now)));
        if self.queue().waiting.first_key_value().is_some_and(|((first, _), _)| *first < rank) {
            self.pass_on();
            self.resume(rank);
        }
    }

    /// Calls `step` until it returns false: on this thread, and on up to `most_helpers` more while
    /// nobody else waits for their turns.
    pub(super) fn together(&'static self, mut most_helpers: usize, step: impl Fn() -> bool + Sync) {
        let (Some(pool), Some(_)) = (&self.helpers, RUNNING.get()) else {
            while step() {}
            return;
        };
        let mut paused = None;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            pool.in_place_scope(|scope| {
                let mut has_helpers = false;
                loop {
                    while most_helpers > 0 && self.queue().take_free() {
                        most_helpers -= 1;
                        has_helpers = true;
                        let turn = Borrowed(self);
                        let step = &step;
                        scope.spawn(move |_| while step() && turn.is_unwanted() {});
                    }
                    if !step() {
                        break;
                    }
                }
                // The helpers' last steps may be long, and waiting for them needs no turn.
                if has_helpers {
                    paused = RUNNING.take();
                    self.pass_on();
                }
            })
        }));
        paused.into_iter().for_each(|(rank, began)| self.resume(Rank::new(rank.served + began.elapsed(), rank.since)));
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    }
}

/// A helper's turn, passed on when it is dropped.
struct Borrowed(&'static Turns);

impl Borrowed {
    fn is_unwanted(&self) -> bool {
        self.0.queue().waiting.is_empty()
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        self.0.pass_on();
    }
}
