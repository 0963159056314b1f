//! A whole body: one plan or a batch of them.

use std::cell::Cell;

use super::cost::{Cost, Limits};
use super::route::{Common, Context, Plan, Reply, Route};
use crate::error::{Code, Error, Result};
use crate::format::json::Node;
use crate::format::table::View;
use crate::format::{Acceptable, Content, Format, Part, concat};
use crate::work::Work;

/// The most requests in a batch.
const MAX_BATCH: usize = 10_000;

/// The plans of a whole body.
pub(crate) struct Job<'a> {
    pub cost: Cost,
    items: Vec<Item<'a>>,
    is_batch: bool,
}

struct Item<'a> {
    request: Node<'a>,
    /// Its place, in a batch.
    index: Option<usize>,
    plan: Plan<'a, Reply>,
}

/// Places an error, whose path starts at one request, in the body.
pub(super) fn place(request: Node, index: Option<usize>, error: Error) -> Error {
    request.blame(error).under(&index.map_or(String::new(), |index| format!("/{index}")))
}

/// The body's requests, each with its place if they are a batch.
pub(super) fn requests(body: Node<'_>) -> Result<Vec<(Option<usize>, Node<'_>)>> {
    if !body.is_list() {
        return Ok(vec![(None, body)]);
    }
    Ok((0..).map(Some).zip(body.items_up_to(MAX_BATCH, "requests in a batch")?).collect())
}

impl Item<'_> {
    fn run(self, work: &Work) -> Result<Reply> {
        (self.plan.run)(work).map_err(|error| place(self.request, self.index, error))
    }
}

impl<'a> Job<'a> {
    /// Validates the body and checks its cost against the limits.
    pub(crate) fn plan(
        route: &Route,
        body: Node<'a>,
        views: &'a [View<'a>],
        acceptable: Acceptable,
        limits: &Limits,
        work: &Work,
    ) -> Result<Self> {
        let is_batch = body.is_list();
        let format =
            if route.is_tabular && !is_batch { acceptable.best } else { acceptable.json.then_some(Format::Json) };
        let format = format.ok_or_else(|| not_acceptable(route, is_batch))?;
        let requests = requests(body)?;
        let spent = Cell::new(0.0);
        let mut job = Self { cost: Cost::default(), items: Vec::with_capacity(requests.len()), is_batch };
        for (position, (index, request)) in requests.into_iter().enumerate() {
            let view = views.get(position);
            let node = request.reading(view);
            let plan = Common::read(node).and_then(|common| {
                if view.is_none() {
                    node.forbid(&["missing", "decimal", "header"], "is for a table, and there is none; leave it out")?;
                } else if !route.may_drop_rows {
                    node.forbid(
                        &["missing"],
                        "is not for a route that answers row by row; remove those rows from the table",
                    )?;
                }
                (route.plan)(&Context { node, view, format, style: common.style(), limits, work, spent: &spent })
            });
            let plan = plan.and_then(|plan| plan.cost.check(limits).map(|()| plan));
            let plan = plan.map_err(|error| place(node, index, error))?;
            job.cost = job.cost.plus(plan.cost);
            job.cost.after(spent.get()).check(limits)?;
            job.items.push(Item { request: node, index, plan });
            if is_batch {
                work.check()?;
            }
        }
        Ok(job)
    }

    /// Does all that can fail, and leaves the rest to be streamed.
    pub(crate) fn run(mut self, work: &Work) -> Result<Reply> {
        if !self.is_batch {
            return self.items.remove(0).run(work);
        }
        // Cheap items are handed to threads many at a time.
        let length = (200_000.0 * self.items.len() as f64 / (self.cost.setup + 1.0)).max(1.0) as usize;
        let mut items = self.items.into_iter();
        let next_run = || Some(items.by_ref().take(length).collect::<Vec<_>>()).filter(|run| !run.is_empty());
        let run_all = |items: Vec<Item>| items.into_iter().map(|item| item.run(work)).collect::<Result<Vec<_>>>();
        let replies = work.map(std::iter::from_fn(next_run).collect(), run_all)?;
        let answers = replies.into_iter().flatten().enumerate().flat_map(|(index, reply)| {
            (index > 0).then(|| Part::text(",")).into_iter().chain(reply.content.into_parts())
        });
        Ok(Reply { format: Format::Json, seed: None, content: Content::Parts(concat("[", answers, "]")) })
    }
}

fn not_acceptable(route: &Route, is_batch: bool) -> Error {
    let [json, arrow, csv] = [Format::Json, Format::Arrow, Format::Csv].map(Format::media_type);
    Error::new(
        Code::NotAcceptable,
        match (route.is_tabular, is_batch) {
            (true, false) => {
                format!("the Accept header names no format of {}; accept {json}, {arrow} or {csv}", route.path)
            }
            (true, true) => format!("a batch is answered in JSON only; accept {json}, or send the requests one by one"),
            (false, _) => format!("{} answers in JSON only; accept {json}", route.path),
        },
    )
}
