//! All open connections. One that waits for its client is closed when it has waited too long, or
//! sooner if a live caller needs what it holds.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::admission::Pool;
use super::connection::{Connection, Wait};

/// A client that has neither read nor sent for this long is stalled.
const STALLED: Duration = Duration::from_millis(500);

#[derive(Debug, Default)]
pub(super) struct Connections(Mutex<HashMap<usize, Arc<Connection>>>);

/// Keeps a connection listed until it is dropped.
pub(super) struct Listing(&'static Connections, Arc<Connection>);

fn key(connection: &Arc<Connection>) -> usize {
    Arc::as_ptr(connection).addr()
}

impl Connections {
    fn open(&self) -> MutexGuard<'_, HashMap<usize, Arc<Connection>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn count(&self) -> usize {
        self.open().len()
    }

    pub(super) fn add(&'static self) -> Listing {
        let connection = Arc::new(Connection::new());
        self.open().insert(key(&connection), connection.clone());
        Listing(self, connection)
    }

    /// Closes those that have waited for longer than their `patience`.
    pub(super) fn close_overdue(&self, patience: impl Fn(Wait) -> Duration) {
        let now = Instant::now();
        let is_overdue =
            |connection: &Connection| connection.waiting(now).is_some_and(|(wait, time)| time > patience(wait));
        let overdue: Vec<_> = self.open().extract_if(|_, connection| is_overdue(connection)).collect();
        overdue.iter().for_each(|(_, connection)| connection.close());
    }

    /// Closes an idle or stalled connection, and says whether there was one.
    pub(super) fn make_room(&self) -> bool {
        // One that was used a moment ago is likely to have its next request on the way.
        self.close_longest(|_, wait, time| time > if wait == Wait::Idle { STALLED / 10 } else { STALLED })
    }

    /// Closes a stalled reader that holds some of `pool`, and says whether there was one.
    pub(super) fn reclaim(&self, pool: &Pool) -> bool {
        self.close_longest(|connection, wait, time| wait == Wait::Reader && time > STALLED && connection.holds(pool))
    }

    fn close_longest(&self, may_close: impl Fn(&Connection, Wait, Duration) -> bool) -> bool {
        let now = Instant::now();
        let waited = |(key, connection): (&usize, &Arc<Connection>)| {
            let (wait, time) = connection.waiting(now)?;
            may_close(connection, wait, time).then_some((time, *key))
        };
        let mut open = self.open();
        let longest = open.iter().filter_map(waited).max().and_then(|(_, key)| open.remove(&key));
        drop(open);
        longest.inspect(|connection| connection.close()).is_some()
    }
}

impl Listing {
    pub(super) fn connection(&self) -> &Arc<Connection> {
        &self.1
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.0.open().remove(&key(&self.1));
    }
}
