//! One connection: what it is waiting for, since when, and what its current request holds.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::task::{Context, Poll};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::task::AbortHandle;

use super::admission::{Pool, Share};

/// What a connection needs from its client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wait {
    /// Another request.
    Idle,
    /// The first request, or the rest of a request's headers.
    Headers,
    /// Room to write the answer.
    Reader,
}

#[derive(Debug)]
struct State {
    /// Requests that are not done. The next can begin while the last one's end is being written.
    exchanges: usize,
    latest: Weak<Exchange>,
    /// What is awaited between requests, and since when.
    between: (Wait, Instant),
    blocked_since: Option<Instant>,
}

#[derive(Debug)]
pub(super) struct Connection {
    state: Mutex<State>,
    pub task: OnceLock<AbortHandle>,
}

/// One request, from its head until its work has stopped and its answer has left.
#[derive(Debug)]
pub(super) struct Exchange {
    connection: Arc<Connection>,
    pub memory: Share,
    /// Its place in a queue, if it needs one.
    pub place: OnceLock<Share>,
}

impl Connection {
    pub(super) fn new() -> Self {
        let between = (Wait::Headers, Instant::now());
        let state = State { exchanges: 0, latest: Weak::new(), between, blocked_since: None };
        Self { state: Mutex::new(state), task: OnceLock::new() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn begin(self: &Arc<Self>, memory: Share) -> Arc<Exchange> {
        let exchange = Arc::new(Exchange { connection: self.clone(), memory, place: OnceLock::new() });
        let mut state = self.state();
        state.exchanges += 1;
        state.latest = Arc::downgrade(&exchange);
        exchange
    }

    /// What it waits for and how long it has, unless the next move is the server's.
    pub(super) fn waiting(&self, now: Instant) -> Option<(Wait, Duration)> {
        let state = self.state();
        let blocked = state.blocked_since.map(|since| (Wait::Reader, since));
        let (wait, since) = blocked.or((state.exchanges == 0).then_some(state.between))?;
        Some((wait, now.saturating_duration_since(since)))
    }

    /// Whether its request holds some of `pool`.
    pub(super) fn holds(&self, pool: &Pool) -> bool {
        self.latest().is_some_and(|exchange| exchange.shares().any(|share| share.holds(pool)))
    }

    fn latest(&self) -> Option<Arc<Exchange>> {
        self.state().latest.upgrade()
    }

    /// Ends it. What it held counts as free at once, and is so a moment later.
    pub(super) fn close(&self) {
        self.latest().iter().flat_map(|exchange| exchange.shares()).for_each(Share::release);
        self.task.get().into_iter().for_each(AbortHandle::abort);
    }
}

impl Exchange {
    fn shares(&self) -> impl Iterator<Item = &Share> {
        [&self.memory].into_iter().chain(self.place.get())
    }
}

impl Drop for Exchange {
    fn drop(&mut self) {
        let mut state = self.connection.state();
        state.exchanges -= 1;
        state.between = (Wait::Idle, Instant::now());
    }
}

/// A socket that tells its [`Connection`] what the client does.
pub(super) struct Watched {
    stream: TcpStream,
    connection: Arc<Connection>,
    is_blocked: bool,
}

impl Watched {
    pub(super) fn new(stream: TcpStream, connection: Arc<Connection>) -> Self {
        Self { stream, connection, is_blocked: false }
    }

    fn note<T>(&mut self, written: Poll<T>) -> Poll<T> {
        if self.is_blocked != written.is_pending() {
            self.is_blocked = written.is_pending();
            self.connection.state().blocked_since = self.is_blocked.then(Instant::now);
        }
        written
    }
}

impl Drop for Watched {
    /// Or the kernel would keep trying to send what a stalled reader left.
    fn drop(&mut self) {
        if self.is_blocked {
            self.stream.set_zero_linger().ok();
        }
    }
}

impl AsyncRead for Watched {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let read = Pin::new(&mut self.stream).poll_read(context, buffer);
        if read.is_ready() {
            let mut state = self.connection.state();
            if state.between.0 == Wait::Idle {
                state.between = (Wait::Headers, Instant::now());
            }
        }
        read
    }
}

impl AsyncWrite for Watched {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.note(written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        slices: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, slices);
        self.note(written)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
