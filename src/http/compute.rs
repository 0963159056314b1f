//! The handler that every compute route shares: it decides where a request's work runs.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Instant;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderName, HeaderValue};
use axum::response::Response;
use tokio::sync::{Semaphore, oneshot};

use super::admission::{Admission, Share};
use super::job::{Job, Reply};
use super::negotiate::Acceptable;
use super::observe::Observer;
use super::pipeline::Pipeline;
use super::routes::Route;
use super::{Config, body, problem};
use crate::error::Result;
use crate::json::Document;
use crate::work::Work;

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
    threads: usize,
    /// Turns for long set-ups. They run beside the blocking pool, so that no stream waits behind one.
    turns: Arc<Semaphore>,
    spare_threads: Arc<AtomicUsize>,
}

impl App {
    pub(super) fn new(config: Config) -> Self {
        let threads = config.threads();
        Self {
            admission: Admission::new(config.memory_budget()),
            observer: Observer::new(threads),
            turns: Arc::new(Semaphore::new(threads)),
            spare_threads: Arc::new(AtomicUsize::new(threads - 1)),
            threads,
            config,
        }
    }

    /// Takes a job's memory, on top of what its body holds.
    fn charge(&self, job: &Job, memory: &mut Option<Share>) -> Result<()> {
        match memory {
            _ if job.cost.memory <= FREE_MEMORY => Ok(()),
            Some(share) => share.grow(job.cost.memory as usize),
            None => self.admission.memory.take(job.cost.memory as usize).map(|share| *memory = Some(share)),
        }
    }
}

pub(super) async fn handle(app: &'static App, route: &'static Route, request: Request) -> Result<Response> {
    let acceptable = Acceptable::from_headers(request.headers());
    let (bytes, mut memory) = body::receive(request, &app.config, &app.admission.memory).await?;
    let deadline = Instant::now() + app.config.timeout_seconds;
    let mut inline = None;
    if bytes.len() <= body::SMALL {
        let work = Work::until(deadline);
        let document = Document::parse(&bytes, &work)?;
        let job = Job::plan(route, document.root(), acceptable, &app.config, &work)?;
        if job.cost.setup + job.cost.streamed <= INLINE_COST {
            let Reply { format, seed, content } = job.run(&work)?;
            return Ok(respond(format.content_type(), seed, content.into_bytes()?.into()));
        } else if job.cost.setup <= INLINE_COST {
            app.charge(&job, &mut memory)?;
            inline = Some(job.run(&work)?);
        }
    }
    let place = app.admission.queue.take(1)?;
    let (Reply { format, seed, content }, memory) = match inline {
        Some(reply) => (reply, memory),
        // A small body is simply parsed again there.
        None => {
            on_own_thread(app, deadline, move |work| {
                let document = Document::parse(&bytes, work)?;
                drop(bytes);
                let job = Job::plan(route, document.root(), acceptable, &app.config, work)?;
                app.charge(&job, &mut memory)?;
                Ok((job.run(work)?, memory))
            })
            .await?
        }
    };
    let body = Pipeline::respond(content, app.threads, deadline, (place, memory)).await?;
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

async fn on_own_thread<T: Send + 'static>(
    app: &App,
    deadline: Instant,
    task: impl FnOnce(&Work) -> Result<T> + Send + 'static,
) -> Result<T> {
    let work = Work::until(deadline).sharing(app.spare_threads.clone());
    let _stop = StopOnDrop(work.clone());
    let outcome = tokio::time::timeout_at(deadline.into(), async {
        let turn = app.turns.clone().acquire_owned().await.ok()?;
        let (sender, receiver) = oneshot::channel();
        let run = move || {
            let _turn = turn;
            sender.send(task(&work)).ok();
        };
        std::thread::Builder::new().spawn(run).ok()?;
        // A panic drops the sender.
        receiver.await.ok()
    });
    outcome.await.map_err(|_| Work::too_late())?.unwrap_or_else(|| Err(problem::internal()))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use clap::Parser;

    use super::*;
    use crate::error::Code;

    #[tokio::test]
    async fn a_panic_costs_one_request_and_returns_its_turn() {
        let app = App::new(Config::parse_from(["bayesd", "--threads", "1"]));
        let deadline = Instant::now() + Duration::from_secs(20);
        let failed: Result<()> = on_own_thread(&app, deadline, |_| panic!("a fault")).await;
        assert_eq!(failed.unwrap_err().code, Code::Internal);
        assert_eq!(on_own_thread(&app, deadline, |_| Ok(7)).await, Ok(7));
    }
}
