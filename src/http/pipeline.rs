//! The chunk pipeline: parts are computed and encoded on the blocking pool, a few at a time, and
//! sent in order. Memory stays flat, a slow reader holds no thread, a hang-up cancels what is
//! queued, and large answers take turns.

use std::collections::VecDeque;
use std::iter::Peekable;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use futures_util::{StreamExt, stream};
use tokio::sync::oneshot;

use super::admission::Share;
use crate::error::{Error, Result};
use crate::format::{Content, Part, Parts};
use crate::work::{Rank, Turns, Work};

/// Parts are gathered into one task until they hold this many nanoseconds of work, or bytes.
const TASK_COST: f64 = 100_000.0;
const TASK_BYTES: usize = 128 << 10;

/// A task's bytes, and a part that had to wait for everything before it.
type Task = (oneshot::Receiver<Result<Vec<u8>>>, Option<Part>);

pub(super) struct Pipeline {
    parts: Peekable<Parts>,
    in_flight: VecDeque<Task>,
    window: usize,
    turns: &'static Turns,
    /// The estimated time of the tasks so far.
    served: Duration,
    /// What is left of the deadline. Waiting for the reader does not use it up.
    time_left: Duration,
    /// The request's place in the queue and its memory, held to the last byte.
    _held: (Share, Share),
}

impl Pipeline {
    /// Computes the first chunk, so that an early failure is still a problem document. A later one
    /// aborts the connection.
    pub(super) async fn respond(
        content: Content,
        turns: &'static Turns,
        threads: usize,
        deadline: Instant,
        held: (Share, Share),
    ) -> Result<Body> {
        let parts = match content {
            Content::Whole(bytes) if bytes.len() <= TASK_BYTES => return Ok(bytes.into()),
            content => content.into_parts().peekable(),
        };
        let time_left = deadline.saturating_duration_since(Instant::now());
        let mut pipeline = Self {
            parts,
            in_flight: VecDeque::new(),
            window: (2 * threads + 1).min(17),
            turns,
            served: Duration::ZERO,
            time_left,
            _held: held,
        };
        let first = pipeline.next().await?.unwrap_or_default();
        if pipeline.in_flight.is_empty() && first.len() <= 4 * TASK_BYTES {
            return Ok(first.into());
        }
        let rest = stream::try_unfold(pipeline, |mut pipeline| async move {
            let chunk = pipeline
                .next()
                .await
                .inspect_err(|error| tracing::warn!(code = ?error.code, "an answer was cut short"))?;
            Ok(chunk.map(|chunk| (chunk, pipeline)))
        });
        Ok(Body::from_stream(stream::iter([Result::Ok(first)]).chain(rest)))
    }

    fn launch(&mut self) {
        while self.in_flight.len() < self.window && self.parts.peek().is_some() {
            let mut parts = Vec::new();
            let mut last = None;
            let mut cost = 0.0;
            let mut bytes = 0;
            while cost < TASK_COST && bytes < TASK_BYTES && last.is_none() {
                let Some(part) = self.parts.next() else { break };
                cost += part.cost;
                bytes += part.bytes;
                if part.waits { last = Some(part) } else { parts.push(part) }
            }
            let (sender, receiver) = oneshot::channel();
            self.turns.spawn(Rank::new(self.served, Instant::now()), move || {
                if !sender.is_closed() {
                    sender.send(Part::write_all(parts, bytes)).ok();
                }
            });
            self.served += Duration::from_nanos(cost as u64);
            self.in_flight.push_back((receiver, last));
        }
    }

    async fn next(&mut self) -> Result<Option<Bytes>> {
        self.launch();
        let Some((task, _)) = self.in_flight.front_mut() else { return Ok(None) };
        let began = Instant::now();
        let outcome = tokio::time::timeout(self.time_left, task).await;
        self.time_left = self.time_left.checked_sub(began.elapsed()).ok_or_else(Work::too_late)?;
        let mut bytes = outcome.map_err(|_| Work::too_late())?.map_err(|_| Error::internal())??;
        if let Some((_, Some(last))) = self.in_flight.pop_front() {
            last.write(&mut bytes)?;
        }
        self.launch();
        Ok(Some(bytes.into()))
    }
}

#[cfg(test)]
mod tests {
    use http_body_util::BodyExt;

    use super::*;
    use crate::error::Code;
    use crate::http::admission::Admission;

    async fn respond(parts: Vec<Part>) -> Result<Body> {
        let admission = Box::leak(Box::new(Admission::new(1)));
        let held = (admission.queue.take(1)?, admission.memory.share());
        Pipeline::respond(
            Content::Parts(Box::new(parts.into_iter())),
            Box::leak(Box::new(Turns::new(2, tokio::runtime::Handle::current()))),
            2,
            Instant::now() + Duration::from_secs(20),
            held,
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
        assert!(body.collect().await.is_err());
    }
}
