//! `/sample`.

use std::sync::Arc;

use super::{DIGITS, DISTRIBUTION_FIELD, Route, digits, distribution, held_by};
use crate::analysis::Rows;
use crate::analysis::sample::Sample;
use crate::error::Result;
use crate::http::cost::Cost;
use crate::http::encode::{Layout, Style, Table, redraw_cost};
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{COUNT, REALS, Schema, field, optional};
use crate::json::{Fields, Node};
use crate::numeric::random;

const SEED: Schema = Schema::Integer(0, u64::MAX);

pub static ROUTE: Route = Route {
    path: "/sample",
    summary: "Random draws, the same for the same seed",
    request: &[
        DISTRIBUTION_FIELD,
        field("n", COUNT, "The number of draws."),
        optional("seed", SEED, "Picked by the server if left out."),
        DIGITS,
    ],
    response: Schema::Object(&[
        field("seed", SEED, "Repeated in the Sample-Seed header."),
        field(
            "values",
            Schema::Either(&[REALS, Schema::ByName(&REALS)]),
            "The draws; by variable for a joint distribution.",
        ),
    ]),
    examples: &[(
        "joint",
        r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "n": 5, "seed": 7}"#,
    )],
    tabular: true,
    plan,
};

fn plan(request: Fields<'_>, format: Format) -> Result<Plan<'_>> {
    let distribution = distribution(request)?;
    let count = request.require("n")?.size()?;
    // Below 2^53, so that JavaScript can send it back.
    let seed = request.optional("seed", Node::unsigned)?.unwrap_or_else(|| random::fresh() >> 11);
    let (style, memory) = (Style::new(distribution.is_discrete(), digits(request)?), held_by(&distribution));
    let layout = Layout::Sample { seed, variables: distribution.variables().map(<[String]>::to_vec) };
    let rows = Arc::new(Sample { distribution, count, seed });
    // The chunks in flight grow with the width of a row.
    let cost = Cost {
        memory: memory + 1500.0 * (rows.width() - 1) as f64,
        ..Cost::table(rows.cost(), count as f64 * rows.width() as f64)
    };
    let cost = if format == Format::Json { cost.plus(redraw_cost(rows.as_ref())) } else { cost };
    Plan::new(cost, move |_| Ok(Answer::Table(Table { rows, style, layout })))
}
