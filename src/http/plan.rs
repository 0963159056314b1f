//! A validated request with a known cost, and batches of them.

use super::Config;
use super::encode::{Content, Part, Parts, Table, concat};
use super::negotiate::{Acceptable, Format};
use super::routes::Route;
use super::schema::names;
use crate::error::{Code, Error, Result, show};
use crate::json::{Node, Value};
use crate::work::Work;

/// The most requests in a batch.
const MAX_BATCH: usize = 10_000;

/// Nanoseconds to write one number as text.
pub(super) const TEXT_COST: f64 = 20.0;

/// What a request will take. Floating point, so that no product of sizes overflows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    /// Nanoseconds before the first byte.
    pub setup: f64,
    /// Nanoseconds of the parts that are streamed.
    pub streamed: f64,
    /// Computed numbers in the answer.
    pub values: f64,
    /// Bytes held, beyond the body and the pipeline's few chunks.
    pub memory: f64,
}

impl Cost {
    /// Of an answer of about `values` numbers that is built whole.
    pub(super) fn document(setup: f64, values: usize) -> Self {
        let values = values as f64;
        Self { setup: setup + 60.0 * values, streamed: 0.0, values, memory: 128.0 * values }
    }

    /// Of `values` streamed numbers that take `work` nanoseconds to compute.
    pub(super) fn table(work: f64, values: f64) -> Self {
        Self { setup: 0.0, streamed: work + TEXT_COST * values, values, memory: 0.0 }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            setup: self.setup + other.setup,
            streamed: self.streamed + other.streamed,
            values: self.values + other.values,
            memory: self.memory + other.memory,
        }
    }

    fn check(&self, config: &Config) -> Result<()> {
        let (seconds, most_seconds) = ((self.setup + self.streamed) / 1e9, config.max_work_seconds.as_secs_f64());
        let detail = if self.values > config.max_values as f64 {
            format!(
                "the answer would hold {} numbers, over the limit of {}; ask for fewer, or raise --max-values",
                show(self.values),
                config.max_values
            )
        } else if seconds > most_seconds || seconds.is_nan() {
            let seconds = show((seconds * 10.0).ceil() / 10.0);
            format!(
                "the request would take about {seconds} s of one core, over the limit of {most_seconds} s; split it, or raise --max-work-seconds"
            )
        } else if self.memory > config.memory_budget() as f64 {
            let (needed, budget) = ((self.memory / 1048576.0).ceil(), config.memory_budget() >> 20);
            format!(
                "the answer would take about {needed} MiB to build, over the limit of {budget} MiB; split the request"
            )
        } else {
            return Ok(());
        };
        Err(Error::limit(detail))
    }
}

/// What a route computes.
pub(super) enum Answer {
    /// Small enough to build whole.
    Document(Value),
    /// Rows, which every format can hold.
    Table(Table),
    /// JSON too long to build whole.
    Stream(Parts),
}

type Run<'a> = Box<dyn FnOnce(&Work) -> Result<Answer> + Send + 'a>;

/// A request that passed every check that needs no work.
pub(super) struct Plan<'a> {
    cost: Cost,
    run: Run<'a>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(cost: Cost, run: impl FnOnce(&Work) -> Result<Answer> + Send + 'a) -> Result<Self> {
        Ok(Self { cost, run: Box::new(run) })
    }
}

/// An answer, ready to be sent.
pub(super) struct Reply {
    pub format: Format,
    pub seed: Option<u64>,
    pub content: Content,
}

/// The plans of a whole body.
pub(super) struct Job<'a> {
    pub cost: Cost,
    format: Format,
    is_batch: bool,
    plans: Vec<(Node<'a>, Plan<'a>)>,
}

impl<'a> Job<'a> {
    /// Validates the body and checks its cost against the limits.
    pub(super) fn plan(
        route: &Route,
        body: Node<'a>,
        acceptable: Acceptable,
        config: &Config,
        work: &Work,
    ) -> Result<Self> {
        let is_batch = body.is_array();
        let format = if route.tabular && !is_batch { acceptable.best } else { acceptable.json.then_some(Format::Json) };
        let format = format.ok_or_else(|| not_acceptable(route, is_batch))?;
        let requests = if is_batch { body.items_up_to(MAX_BATCH, "requests in a batch")? } else { vec![body] };
        let (mut cost, mut plans) = (Cost::default(), Vec::with_capacity(requests.len()));
        for request in requests {
            if is_batch {
                work.check()?;
            }
            let plan = (route.plan)(request.fields(names(route.request))?, format)?;
            plan.cost.check(config).map_err(|error| request.blame(error))?;
            cost = cost.plus(plan.cost);
            cost.check(config)?;
            plans.push((request, plan));
        }
        Ok(Self { cost, format, is_batch, plans })
    }

    /// Does all that can fail, and leaves the rest to be streamed.
    pub(super) fn run(self, work: &Work) -> Result<Reply> {
        let Self { format, mut plans, .. } = self;
        let run = |(request, plan): (Node, Plan)| {
            // An error that has no place yet belongs to this request.
            let place = |error: Error| if error.pointer.is_empty() { request.blame(error) } else { error };
            let (seed, content) = match (plan.run)(work).map_err(place)? {
                Answer::Document(value) => {
                    let mut text = Vec::with_capacity(1024);
                    value.write(&mut text).map_err(place)?;
                    (None, Content::Whole(text))
                }
                Answer::Table(table) => (table.seed(), Content::Parts(table.encode(format))),
                Answer::Stream(parts) => (None, Content::Parts(parts)),
            };
            Ok(Reply { format, seed, content })
        };
        if !self.is_batch {
            return run(plans.remove(0));
        }
        // Cheap items are handed to threads many at a time.
        let length = (200_000.0 * plans.len() as f64 / (self.cost.setup + 1.0)).max(1.0) as usize;
        let mut plans = plans.into_iter();
        let runs =
            std::iter::from_fn(|| Some(plans.by_ref().take(length).collect::<Vec<_>>()).filter(|run| !run.is_empty()));
        let replies = work.map(runs.collect(), |plans| plans.into_iter().map(run).collect::<Result<Vec<Reply>>>())?;
        let items = replies.into_iter().flatten().enumerate().flat_map(|(index, reply)| {
            (index > 0).then(|| Part::text(",")).into_iter().chain(reply.content.into_parts())
        });
        Ok(Reply { format, seed: None, content: Content::Parts(concat("[", items, "]")) })
    }
}

fn not_acceptable(route: &Route, is_batch: bool) -> Error {
    let [json, arrow, csv] = [Format::Json, Format::Arrow, Format::Csv].map(Format::media_type);
    Error::new(
        Code::NotAcceptable,
        match (route.tabular, is_batch) {
            (true, false) => {
                format!("the Accept header names no format of {}; accept {json}, {arrow} or {csv}", route.path)
            }
            (true, true) => format!("a batch is answered in JSON only; accept {json}, or send the requests one by one"),
            (false, _) => format!("{} answers in JSON only; accept {json}", route.path),
        },
    )
}
