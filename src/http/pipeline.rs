//! The chunk pipeline: parts are computed and encoded on the blocking pool, a few at a time, and
//! sent in order. Memory stays flat, a slow reader holds no thread, a hang-up cancels what is
//! queued, and large answers take turns.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::http::header::CONTENT_LENGTH;
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use tokio::sync::oneshot;

use super::connection::Exchange;
use super::server::UNSENT_BYTES;
use crate::error::{Error, Result};
use crate::format::{Content, Part, Parts};
use crate::work::{Rank, Turns, Work};

/// Parts are gathered into one task until they hold this many nanoseconds of work, or bytes.
const TASK_COST: f64 = 100_000.0;
const TASK_BYTES: usize = 128 << 10;

/// What a stream holds at the least: a task, two chunks that are being written, and the socket's part.
const STREAM_BYTES: usize = (1200 << 10) + UNSENT_BYTES as usize;

/// An answer up to this size is outside the memory budget: a socket takes it at once.
const FREE_BYTES: usize = 64 << 10;

struct Task {
    bytes: oneshot::Receiver<Result<Vec<u8>>>,
    /// A part that had to wait for everything before it.
    last: Option<Part>,
    /// The memory that it took to run ahead of others.
    charged: usize,
}

/// Bytes of an answer. They keep their request's memory and place until they have been written.
struct Chunk {
    bytes: Vec<u8>,
    _exchange: Arc<Exchange>,
}

impl AsRef<[u8]> for Chunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

fn chunk(bytes: Vec<u8>, exchange: &Arc<Exchange>) -> Bytes {
    Bytes::from_owner(Chunk { bytes, _exchange: exchange.clone() })
}

fn whole(bytes: Vec<u8>, exchange: &Arc<Exchange>) -> Result<Response> {
    if bytes.len() <= FREE_BYTES {
        return Ok(Response::new(bytes.into()));
    }
    exchange.memory.grow(bytes.capacity())?;
    Ok(Response::new(chunk(bytes, exchange).into()))
}

pub(super) struct Pipeline {
    parts: Peekable<Parts>,
    in_flight: VecDeque<Task>,
    /// The most tasks in flight. It widens as the reader keeps up.
    window: usize,
    turns: &'static Turns,
    /// The estimated time of the tasks so far.
    served: Duration,
    /// What is left of the deadline. Waiting for the reader does not use it up.
    time_left: Duration,
    exchange: Arc<Exchange>,
}

impl Pipeline {
    /// Computes the first chunk, so that an early failure is still a problem document. A later one
    /// aborts the connection.
    pub(super) async fn respond(
        content: Content,
        turns: &'static Turns,
        deadline: Instant,
        exchange: Arc<Exchange>,
    ) -> Result<Response> {
        let (head, parts, rest_bytes) = match content {
            Content::Whole(bytes) => return whole(bytes, &exchange),
            Content::Parts(parts) => (None, parts, None),
            Content::Measured(head, rest, bytes) => (Some(head), rest, Some(bytes)),
        };
        let time_left = deadline.saturating_duration_since(Instant::now());
        let (parts, in_flight) = (parts.peekable(), VecDeque::new());
        let mut pipeline = Self { parts, in_flight, window: 3, turns, served: Duration::ZERO, time_left, exchange };
        let mut first = Vec::new();
        if let Some(head) = head {
            pipeline.spawn(vec![head], None, 0);
            first = pipeline.next().await?.unwrap_or_default();
        }
        let length = rest_bytes.map(|rest| [(CONTENT_LENGTH, first.len() + rest)]);
        let values = pipeline.next().await?.unwrap_or_default();
        if pipeline.in_flight.is_empty() {
            return whole(if first.is_empty() { values } else { [first, values].concat() }, &pipeline.exchange);
        }
        pipeline.exchange.memory.grow(STREAM_BYTES + first.len())?;
        let begun = [first, values].map(|bytes| Result::Ok(chunk(bytes, &pipeline.exchange)));
        let rest = stream::try_unfold(pipeline, |mut pipeline| async move {
            let bytes = pipeline.next().await;
            let bytes = bytes.inspect_err(|error| tracing::warn!(code = ?error.code, "an answer was cut short"))?;
            Ok(bytes.map(|bytes| (chunk(bytes, &pipeline.exchange), pipeline)))
        });
        Ok((length, Body::from_stream(stream::iter(begun).chain(rest))).into_response())
    }

    fn launch(&mut self) {
        while self.in_flight.len() < self.window
            && let Some(next) = self.parts.peek()
        {
            let charged = if self.in_flight.is_empty() { 0 } else { next.bytes + TASK_BYTES };
            if charged > 0 && !self.exchange.memory.grow_if_spare(charged) {
                return;
            }
            let (parts, last) = self.gather();
            self.spawn(parts, last, charged);
        }
    }

    /// The parts of the next task, and any that must wait for it.
    fn gather(&mut self) -> (Vec<Part>, Option<Part>) {
        let mut parts = Vec::new();
        let mut cost = 0.0;
        let mut bytes = 0;
        while cost < TASK_COST
            && bytes < TASK_BYTES
            && let Some(part) = self.parts.next()
        {
            if part.waits {
                return (parts, Some(part));
            }
            cost += part.cost;
            bytes += part.bytes;
            parts.push(part);
        }
        (parts, None)
    }

    fn spawn(&mut self, parts: Vec<Part>, last: Option<Part>, charged: usize) {
        let cost: f64 = parts.iter().map(|part| part.cost).sum();
        let bytes = parts.iter().map(|part| part.bytes).sum();
        let (sender, receiver) = oneshot::channel();
        self.turns.spawn(Rank::new(self.served, Instant::now()), move || {
            if !sender.is_closed() {
                sender.send(Part::write_all(parts, bytes)).ok();
            }
        });
        self.served += Duration::from_nanos(cost as u64);
        self.in_flight.push_back(Task { bytes: receiver, last, charged });
    }

    async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        self.launch();
        let Some(Task { bytes, last, charged }) = self.in_flight.pop_front() else { return Ok(None) };
        let began = Instant::now();
        let outcome = tokio::time::timeout(self.time_left, bytes).await;
        self.time_left = self.time_left.checked_sub(began.elapsed()).ok_or_else(Work::too_late)?;
        let mut bytes = outcome.map_err(|_| Work::too_late())?.map_err(|_| Error::internal())??;
        last.map_or(Ok(()), |last| last.write(&mut bytes))?;
        self.exchange.memory.shrink(charged);
        self.window = (self.window + 1).min(2 * self.turns.count() + 1).min(17);
        self.launch();
        Ok(Some(bytes))
    }
}

#[cfg(test)]
mod tests {
    use http_body_util::BodyExt;

    use super::*;
    use crate::error::Code;
    use crate::http::admission::Admission;
    use crate::http::connections::Connections;

    async fn respond(parts: Vec<Part>) -> Result<Response> {
        let connections: &Connections = Box::leak(Box::default());
        let admission = Box::leak(Box::new(Admission::new(1 << 30, connections)));
        Pipeline::respond(
            Content::Parts(Box::new(parts.into_iter())),
            Box::leak(Box::new(Turns::new(2, tokio::runtime::Handle::current()))),
            Instant::now() + Duration::from_secs(20),
            connections.add().connection().begin(admission.memory.share()),
        )
        .await
    }

    fn panicking() -> Part {
        Part::new(TASK_COST, 0, |_| panic!("a fault"))
    }

    #[tokio::test]
    async fn a_panic_before_the_first_byte_is_an_internal_error() {
        assert_eq!(respond(vec![panicking()]).await.unwrap_err().code, Code::InternalError);
    }

    #[tokio::test]
    async fn a_panic_after_the_first_byte_fails_the_body() {
        let body = respond(vec![Part::text(vec![b' '; TASK_BYTES]), panicking()]).await.unwrap();
        assert!(body.into_body().collect().await.is_err());
    }
}
