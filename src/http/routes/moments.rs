//! `/moments`.

use super::{DIGITS, DISTRIBUTION_FIELD, LEVEL, Route, distribution, level};
use crate::analysis::summary::{size, summarize};
use crate::distribution::Operation;
use crate::http::cost::Cost;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::SUMMARY;

pub static ROUTE: Route = Route {
    path: "/moments",
    summary: "Moments, mode and intervals",
    request: &[DISTRIBUTION_FIELD, LEVEL, DIGITS],
    response: SUMMARY,
    examples: &[
        ("one variable", r#"{"distribution": {"family": "beta", "a": 3, "b": 7}, "level": 0.9}"#),
        ("joint", r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}}"#),
    ],
    tabular: false,
    plan: |request, _| {
        let (distribution, level) = (distribution(request)?, level(request)?);
        let cost = Cost::document(distribution.cost(Operation::Summary, 1), size(&distribution));
        Plan::new(cost, move |work| summarize(&distribution, level, work).map(Answer::Document))
    },
};
