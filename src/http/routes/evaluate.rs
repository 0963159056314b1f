//! `/pdf`, `/logpdf`, `/cdf` and `/quantile`.

use std::sync::Arc;

use super::{DIGITS, DISTRIBUTION_FIELD, Route, digits, distribution, held_by};
use crate::analysis::Rows;
use crate::analysis::evaluate::{Evaluation, Function};
use crate::error::{Result, quote};
use crate::http::cost::Cost;
use crate::http::encode::{Layout, Style, Table};
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{Field, REAL, REALS, Schema, field, optional};
use crate::json::{Column, Domain, Fields, Node};
use crate::numeric::Tail;

const POINTS: Schema = Schema::Either(&[REAL, REALS]);
const PROBABILITY: Schema = Schema::Number(Domain::Probability);
const TAIL: Field =
    optional("tail", Schema::Choice(&["lower", "upper"]), "lower, the default, is P(X ≤ x); upper is P(X > x).");

pub static PDF: Route = Route {
    path: "/pdf",
    summary: "The density, or a discrete family's mass",
    request: &[
        DISTRIBUTION_FIELD,
        field(
            "x",
            Schema::Either(&[POINTS, Schema::ByName(&POINTS)]),
            "A number or an array; for a joint distribution, one of those for each variable.",
        ),
        DIGITS,
    ],
    response: Schema::Object(&[field("values", POINTS, "A number for a number, and an array for an array.")]),
    examples: &[
        ("curve", r#"{"distribution": {"family": "beta", "a": 5, "b": 5}, "x": [0.1, 0.3, 0.5]}"#),
        (
            "joint",
            r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "x": {"mu": [0, 1.5], "lambda": 2.5}}"#,
        ),
    ],
    tabular: true,
    plan: |request, _| plan(request, Function::Density),
};

pub static LOGPDF: Route = Route {
    path: "/logpdf",
    summary: "The logarithm of the density or mass",
    plan: |request, _| plan(request, Function::LogDensity),
    ..PDF
};

pub static CDF: Route = Route {
    path: "/cdf",
    summary: "The probability of either tail",
    request: &[DISTRIBUTION_FIELD, field("x", POINTS, ""), TAIL, DIGITS],
    examples: &[(
        "upper tail",
        r#"{"distribution": {"family": "poisson", "rate": 4}, "x": [5, 10, 40], "tail": "upper"}"#,
    )],
    plan: |request, _| plan(request, Function::Tail(tail(request)?)),
    ..PDF
};

pub static QUANTILE: Route = Route {
    path: "/quantile",
    summary: "The value at which a tail holds a probability",
    request: &[
        DISTRIBUTION_FIELD,
        field("p", Schema::Either(&[PROBABILITY, Schema::List(&PROBABILITY)]), ""),
        TAIL,
        DIGITS,
    ],
    examples: &[(
        "interval",
        r#"{"distribution": {"family": "gamma", "shape": 5, "rate": 2}, "p": [0.025, 0.5, 0.975]}"#,
    )],
    plan: |request, _| plan(request, Function::Quantile(tail(request)?)),
    ..PDF
};

fn tail(request: Fields) -> Result<Tail> {
    Ok(request
        .optional("tail", |tail| tail.choice(&[("lower", Tail::Lower), ("upper", Tail::Upper)]))?
        .unwrap_or(Tail::Lower))
}

fn plan(request: Fields<'_>, function: Function) -> Result<Plan<'_>> {
    let distribution = distribution(request)?;
    let is_quantile = matches!(function, Function::Quantile(_));
    let (columns, length) = match (distribution.variables(), function) {
        (Some(variables), Function::Density | Function::LogDensity) => joint_columns(request.require("x")?, variables)?,
        (Some(_), _) => {
            let family = quote(distribution.family().name);
            let detail =
                format!("a joint {family} has no tails or quantiles; use one of the marginals that /moments returns");
            return Err(request.require("distribution")?.invalid(detail));
        }
        (None, _) => {
            let (name, domain) = if is_quantile { ("p", Domain::Probability) } else { ("x", Domain::Extended) };
            let points = request.require(name)?;
            let column = points.number_or_numbers(domain)?;
            let length = points.is_array().then_some(column.len());
            (vec![column], length)
        }
    };
    let (style, memory) =
        (Style::new(is_quantile && distribution.is_discrete(), digits(request)?), held_by(&distribution));
    // Each component of a mixture remembers its own anchors for quantiles.
    let anchors = if is_quantile {
        300.0 * length.unwrap_or(0).min(2000) as f64 * (distribution.extent() - 1) as f64
    } else {
        0.0
    };
    let rows = Arc::new(Evaluation { distribution, function, columns, count: length.unwrap_or(1) });
    let layout = if length.is_some() { Layout::List } else { Layout::One };
    Plan::new(Cost { memory: memory + anchors, ..Cost::table(rows.cost(), rows.count as f64) }, move |_| {
        Ok(Answer::Table(Table { rows, style, layout }))
    })
}

/// One column a variable, and the arrays' common length if there are any.
fn joint_columns(x: Node, variables: &[String]) -> Result<(Vec<Column>, Option<usize>)> {
    let (mut columns, mut length) = (Vec::with_capacity(variables.len()), None);
    for (name, given) in variables.iter().zip(x.fields_in_order(variables)?) {
        let given = given.ok_or_else(|| x.missing(name))?;
        let column = given.number_or_numbers(Domain::Extended)?;
        if given.is_array() && *length.get_or_insert(column.len()) != column.len() {
            let (name, found, wanted) = (quote(name), column.len(), length.unwrap_or(0));
            return Err(given.invalid(format!(
                "{name} has {found} values where an earlier column has {wanted}; give equally many, or use /grid"
            )));
        }
        columns.push(column);
    }
    Ok((columns, length))
}
