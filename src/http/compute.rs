//! The handler that every compute route shares: it decides where a request's work runs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use tokio::sync::oneshot;

use super::admission::{Admission, Share};
use super::body::Received;
use super::connection::Exchange;
use super::connections::Connections;
use super::observe::Observer;
use super::pipeline::Pipeline;
use super::{Config, body, negotiate};
use crate::api::{Job, Limits, Reply, Route, read_table, views};
use crate::error::{Code, Error, Result};
use crate::format::json::Document;
use crate::format::{Acceptable, Content};
use crate::work::{Rank, Turns, Work};

pub(super) const SAMPLE_SEED: HeaderName = HeaderName::from_static("sample-seed");

/// Nanoseconds of work that are done on the async thread, where a hop would cost as much.
const INLINE_COST: f64 = 150_000.0;

/// How long a small body may be planned on the async thread before it is handed to a turn.
const LOOK_TIME: Duration = Duration::from_millis(1);

/// Nanoseconds that a body takes for each of its bytes, at the least.
const BYTE_COST: f64 = 2.0;

/// A job of up to this many nanoseconds is short, unless its answer is long.
const SHORT_COST: f64 = 20e6;
const SHORT_VALUES: f64 = 10_000.0;

/// The bytes of a body that holds one plain request.
const TINY: usize = 1024;

/// Bytes for building an answer that are outside the memory budget.
const FREE_MEMORY: f64 = 256.0 * 1024.0;

/// What all requests share.
pub(super) struct App {
    pub config: Config,
    pub connections: &'static Connections,
    pub admission: Admission,
    pub observer: Observer,
    pub limits: Limits,
    turns: Turns,
    /// One more turn, for short jobs: a long one may be in a step that it cannot interrupt.
    express: Turns,
}

impl App {
    pub(super) fn new(config: Config) -> Self {
        let limits = config.limits();
        let connections = Box::leak(Box::default());
        Self {
            connections,
            admission: Admission::new(limits.memory, connections),
            observer: Observer::new(config.threads(), limits.memory),
            limits,
            turns: Turns::new(config.threads(), tokio::runtime::Handle::current()),
            express: Turns::new(1, tokio::runtime::Handle::current()),
            config,
        }
    }

    fn turns_for(&self, is_short: bool) -> &Turns {
        let backlog = self.turns.backlog();
        if is_short && backlog.is_some() && self.express.backlog() <= backlog { &self.express } else { &self.turns }
    }
}

/// Takes a job's memory, on top of what its body holds.
fn charge(job: &Job, memory: &Share) -> Result<()> {
    if job.cost.memory <= FREE_MEMORY { Ok(()) } else { memory.grow(job.cost.memory as usize) }
}

/// What a first look at a body shows. Only a small one gets a look.
enum Look {
    /// The whole answer took less than a hop to another thread.
    Done(Reply),
    /// So did all but what is streamed.
    Begun(Reply),
    /// It needs a turn, for about this many nanoseconds.
    Waits(f64),
}

/// Also says whether the job is short.
fn look(
    app: &App,
    route: &Route,
    request: &[u8],
    acceptable: Acceptable,
    deadline: Instant,
    memory: &Share,
) -> Result<(Look, bool)> {
    let work = Work::until(deadline);
    let document = Document::parse(request, &work)?;
    let glance = Work::until(deadline.min(Instant::now() + LOOK_TIME));
    let job = match Job::plan(route, document.root(), &[], acceptable, &app.limits, &glance) {
        // It may only have lost the processor for a moment, so a tiny body keeps the benefit of the doubt.
        Err(error) if error.code == Code::DeadlineExceeded => {
            return Ok((Look::Waits(SHORT_COST), request.len() <= TINY));
        }
        planned => planned?,
    };
    let cost = job.cost;
    let is_short = cost.setup + cost.streamed <= SHORT_COST && cost.values <= SHORT_VALUES;
    let look = if cost.setup + cost.streamed <= INLINE_COST {
        Look::Done(job.run(&work)?)
    } else if cost.setup <= INLINE_COST {
        charge(&job, memory)?;
        Look::Begun(job.run(&work)?)
    } else {
        Look::Waits(cost.setup)
    };
    Ok((look, is_short))
}

/// Parses, plans and runs a body, in its turn.
fn run(
    app: &App,
    route: &Route,
    received: Received,
    acceptable: Acceptable,
    memory: &Share,
    work: &Work,
) -> Result<Reply> {
    let Received { request, table } = received;
    let document = Document::parse(&request, work)?;
    drop(request);
    let grow = |bytes| memory.grow(bytes);
    let most_bytes = app.config.max_body_bytes as usize;
    let table = table.map(|bytes| read_table(bytes, document.root(), most_bytes, &grow, work)).transpose()?;
    let views = table.as_ref().map_or(Ok(Vec::new()), |table| views(route, document.root(), table))?;
    let job = Job::plan(route, document.root(), &views, acceptable, &app.limits, work)?;
    charge(&job, memory)?;
    job.run(work)
}

pub(super) async fn handle(app: &'static App, route: &'static Route, mut request: Request) -> Result<Response> {
    let exchange: Arc<Exchange> = request.extensions_mut().remove().ok_or_else(Error::internal)?;
    let acceptable = negotiate::acceptable(request.headers());
    let received = body::receive(request, &app.config, &exchange).await?;
    let deadline = Instant::now() + app.config.timeout_seconds;
    let (look, is_short) = match &received {
        Received { request, table: None } if request.len() <= body::SMALL => {
            look(app, route, request, acceptable, deadline, &exchange.memory)?
        }
        Received { request, table } => {
            let bytes = request.len() + table.as_ref().map_or(0, Vec::len);
            (Look::Waits(BYTE_COST * bytes as f64), bytes <= body::SMALL)
        }
    };
    let mut turns = &app.turns;
    if !matches!(look, Look::Done(_)) {
        exchange.place.set(app.admission.place(is_short)?).map_err(|_| Error::internal())?;
        turns = app.turns_for(is_short);
    }
    let Reply { format, seed, content } = match look {
        Look::Done(Reply { format, seed, content }) => {
            Reply { format, seed, content: Content::Whole(content.into_bytes()?) }
        }
        Look::Begun(reply) => reply,
        // A small body is simply parsed again there.
        Look::Waits(cost) => {
            let held = exchange.clone();
            in_turn(turns, cost, deadline, move |work| run(app, route, received, acceptable, &held.memory, work))
                .await?
        }
    };
    let mut response = Pipeline::respond(content, turns, deadline, exchange).await?;
    response.headers_mut().reserve(8);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(format.content_type()));
    if let Some(seed) = seed {
        response.headers_mut().insert(SAMPLE_SEED, seed.into());
    }
    Ok(response)
}

/// Stops the work when the request's future is dropped, as it is on a hang-up.
struct StopOnDrop(Work);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

async fn in_turn<T: Send + 'static>(
    turns: &'static Turns,
    cost: f64,
    deadline: Instant,
    task: impl FnOnce(&Work) -> Result<T> + Send + 'static,
) -> Result<T> {
    let work = Work::until(deadline).sharing(turns);
    let _stop = StopOnDrop(work.clone());
    let (sender, receiver) = oneshot::channel();
    turns.spawn(Rank::arriving(cost), move || drop(sender.send(work.check().and_then(|()| work.run(|| task(&work))))));
    let outcome = tokio::time::timeout_at(deadline.into(), receiver).await.map_err(|_| Work::too_late())?;
    // A panic drops the sender.
    outcome.map_err(|_| Error::internal())?
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[tokio::test]
    async fn a_panic_costs_one_request_and_returns_its_turn() {
        let app = Box::leak(Box::new(App::new(Config::parse_from(["bayesd", "--threads", "1"]))));
        let deadline = Instant::now() + Duration::from_secs(20);
        let failed: Result<()> = in_turn(&app.turns, 0.0, deadline, |_| panic!("a fault")).await;
        assert_eq!(failed.unwrap_err().code, Code::InternalError);
        assert_eq!(in_turn(&app.turns, 0.0, deadline, |_| Ok(7)).await, Ok(7));
    }
}
