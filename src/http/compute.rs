//! The handler that every compute route shares: it decides where a request's work runs.

use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use tokio::sync::oneshot;

use super::admission::{Admission, Share};
use super::body::Received;
use super::observe::Observer;
use super::pipeline::Pipeline;
use super::{Config, body, negotiate};
use crate::api::{Job, Limits, Reply, Route, read_table, views};
use crate::error::{Error, Result};
use crate::format::json::Document;
use crate::work::{Rank, Turns, Work};

pub(super) const SAMPLE_SEED: HeaderName = HeaderName::from_static("sample-seed");

/// Nanoseconds of work that are done on the async thread, where a hop would cost as much.
const INLINE_COST: f64 = 150_000.0;

/// Bytes of an answer that are outside the memory budget.
const FREE_MEMORY: f64 = 256.0 * 1024.0;

/// What all requests share.
pub(super) struct App {
    pub config: Config,
    pub admission: Admission,
    pub observer: Observer,
    limits: Limits,
    threads: usize,
    turns: Turns,
}

impl App {
    pub(super) fn new(config: Config) -> Self {
        let threads = config.threads();
        Self {
            admission: Admission::new(config.memory_budget()),
            observer: Observer::new(threads),
            limits: config.limits(),
            turns: Turns::new(threads, tokio::runtime::Handle::current()),
            threads,
            config,
        }
    }
}

/// Takes a job's memory, on top of what its body holds.
fn charge(job: &Job, memory: &Share) -> Result<()> {
    if job.cost.memory <= FREE_MEMORY { Ok(()) } else { memory.grow(job.cost.memory as usize) }
}

pub(super) async fn handle(app: &'static App, route: &'static Route, request: Request) -> Result<Response> {
    let acceptable = negotiate::acceptable(request.headers());
    let Received { request, table, memory } = body::receive(request, &app.config, &app.admission.memory).await?;
    let deadline = Instant::now() + app.config.timeout_seconds;
    let mut inline = None;
    if request.len() <= body::SMALL && table.is_none() {
        let work = Work::until(deadline);
        let document = Document::parse(&request, &work)?;
        let job = Job::plan(route, document.root(), &[], acceptable, &app.limits, &work)?;
        if job.cost.setup + job.cost.streamed <= INLINE_COST {
            let Reply { format, seed, content } = job.run(&work)?;
            return Ok(respond(format.content_type(), seed, content.into_bytes()?.into()));
        } else if job.cost.setup <= INLINE_COST {
            charge(&job, &memory)?;
            inline = Some(job.run(&work)?);
        }
    }
    let place = app.admission.queue.take(1)?;
    let (Reply { format, seed, content }, memory) = match inline {
        Some(reply) => (reply, memory),
        // A small body is simply parsed again there.
        None => {
            in_turn(app, deadline, move |work| {
                let document = Document::parse(&request, work)?;
                drop(request);
                let grow = |bytes| memory.grow(bytes);
                let most_bytes = app.config.max_body_bytes as usize;
                let table =
                    table.map(|bytes| read_table(bytes, document.root(), most_bytes, &grow, work)).transpose()?;
                let views = table.as_ref().map_or(Ok(Vec::new()), |table| views(route, document.root(), table))?;
                let job = Job::plan(route, document.root(), &views, acceptable, &app.limits, work)?;
                charge(&job, &memory)?;
                let reply = job.run(work)?;
                drop(views);
                drop(table);
                Ok((reply, memory))
            })
            .await?
        }
    };
    let body = Pipeline::respond(content, &app.turns, app.threads, deadline, (place, memory)).await?;
    Ok(respond(format.content_type(), seed, body))
}

fn respond(content_type: &'static str, seed: Option<u64>, body: Body) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().reserve(8);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(content_type));
    if let Some(seed) = seed {
        response.headers_mut().insert(SAMPLE_SEED, seed.into());
    }
    response
}

/// Stops the work when the request's future is dropped, as it is on a hang-up.
struct StopOnDrop(Work);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

async fn in_turn<T: Send + 'static>(
    app: &'static App,
    deadline: Instant,
    task: impl FnOnce(&Work) -> Result<T> + Send + 'static,
) -> Result<T> {
    let work = Work::until(deadline).sharing(&app.turns);
    let _stop = StopOnDrop(work.clone());
    let (sender, receiver) = oneshot::channel();
    app.turns.spawn(Rank::new(Duration::ZERO, Instant::now()), move || {
        drop(sender.send(work.check().and_then(|()| task(&work))))
    });
    let outcome = tokio::time::timeout_at(deadline.into(), receiver).await.map_err(|_| Work::too_late())?;
    // A panic drops the sender.
    outcome.map_err(|_| Error::internal())?
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::error::Code;

    #[tokio::test]
    async fn a_panic_costs_one_request_and_returns_its_turn() {
        let app = Box::leak(Box::new(App::new(Config::parse_from(["bayesd", "--threads", "1"]))));
        let deadline = Instant::now() + Duration::from_secs(20);
        let failed: Result<()> = in_turn(app, deadline, |_| panic!("a fault")).await;
        assert_eq!(failed.unwrap_err().code, Code::InternalError);
        assert_eq!(in_turn(app, deadline, |_| Ok(7)).await, Ok(7));
    }
}
