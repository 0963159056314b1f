//! A whole body: one plan or a batch of them.

use super::Config;
use super::cost::Cost;
use super::encode::{Content, Part, concat};
use super::negotiate::{Acceptable, Format};
use super::plan::{Answer, Plan};
use super::routes::{Route, digits};
use super::schema::names;
use crate::error::{Code, Error, Result};
use crate::json::{Fields, Node};
use crate::work::Work;

/// The most requests in a batch.
const MAX_BATCH: usize = 10_000;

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
                Answer::Document(mut value) => {
                    digits(Fields { node: request })?.into_iter().for_each(|digits| value.round(digits));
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
