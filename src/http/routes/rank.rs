//! `/rank`.

use std::sync::Arc;

use super::groups::Grouped;
use super::{LEVEL, Route, level};
use crate::analysis::fit;
use crate::analysis::rank::{self, FIGURES, Figure, Order, Ranking};
use crate::error::Result;
use crate::http::cost::Cost;
use crate::http::encode::json::{array, object, whole};
use crate::http::encode::{Parts, Style};
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{
    COUNT, DISTRIBUTION, GIVEN_DISTRIBUTION, REALS, Schema, WARNINGS, field, optional, sometimes,
};
use crate::json::{Fields, Node, ToValue};

pub static ROUTE: Route = Route {
    path: "/rank",
    summary: "Rank many groups by estimates shrunk toward a shared prior",
    request: &[
        field("likelihood", Schema::Named("GroupLikelihood"), ""),
        field("groups", Schema::Named("Groups"), ""),
        optional("prior", GIVEN_DISTRIBUTION, "Fitted from the groups if left out."),
        optional(
            "by",
            Schema::Choice(&["mean", "lower", "upper"]),
            "The figure to sort by, highest first. Default mean.",
        ),
        optional("top", COUNT, "How many groups to return. Default all."),
        LEVEL,
    ],
    response: Schema::Object(&[
        field("prior", DISTRIBUTION, ""),
        field(
            "items",
            Schema::Object(&[
                field("index", Schema::List(&COUNT), "Places in the input, from 0."),
                sometimes("name", Schema::List(&Schema::Text), "If the groups have names."),
                field("mean", REALS, ""),
                field("lower", REALS, ""),
                field("upper", REALS, ""),
            ]),
            "Columns, highest first, ties in input order. The intervals take the prior as known.",
        ),
        WARNINGS,
    ]),
    examples: &[(
        "products",
        r#"{"likelihood": "binomial", "groups": {"names": ["new", "proven", "c", "d", "e", "f"], "successes": [3, 200, 118, 96, 141, 70], "trials": [3, 650, 500, 420, 580, 300]}, "top": 3}"#,
    )],
    tabular: false,
    plan,
};

fn plan(request: Fields<'_>, _: Format) -> Result<Plan<'_>> {
    let by = request.optional("by", |by| by.choice(&FIGURES))?.unwrap_or(Figure::Mean);
    let order = Order { by, top: request.optional("top", Node::size)?.unwrap_or(usize::MAX), level: level(request)? };
    let grouped = Grouped::read(request)?;
    let Grouped { grouping, node, names, .. } = grouped;
    let fitting = if grouped.prior.is_none() { fit::cost(grouped.groups.tallies.len()) } else { 0.0 };
    let setup = fitting + rank::cost(&grouped.groups, grouped.prior.as_ref(), order);
    let cost = Cost {
        setup,
        memory: grouped.memory(),
        ..Cost::table(0.0, 4.0 * grouped.groups.tally_of.len().min(order.top) as f64)
    };
    Plan::new(cost, move |work| {
        let fitted = || fit::fit(grouping, &grouped.groups.tallies, work).map_err(|error| node.blame(error));
        let prior = grouped.prior.clone().map_or_else(fitted, Ok)?;
        let warnings =
            if grouped.prior.is_none() { fit::warnings(grouping, &grouped.groups.tallies, &prior) } else { Vec::new() };
        let Ranking { indices, figures } = rank::rank(grouping, &grouped.groups, &prior, order, work)?;
        let places: Vec<f64> = indices.iter().map(|&index| index.into()).collect();
        let mut columns: Vec<(&str, Parts)> = vec![("index", array(Arc::new(places), Style::Count))];
        if let Some(names) = names {
            let names: Vec<&str> = names.items()?.filter_map(Node::as_text).collect();
            columns.push(("name", whole(&indices.iter().map(|&index| names[index as usize]).collect::<Vec<_>>())?));
        }
        columns.extend(
            FIGURES.iter().zip(figures).map(|((name, _), figures)| (*name, array(Arc::new(figures), Style::Exact))),
        );
        let fields = [
            ("prior", whole(&prior.to_value())?),
            ("items", object(columns.into_iter())),
            ("warnings", whole(&warnings.to_value())?),
        ];
        Ok(Answer::Stream(object(fields.into_iter())))
    })
}
