//! `/rank`.

use std::sync::Arc;

use super::groups::Grouped;
use super::{DIGITS, LEVEL, Route, digits, level};
use crate::analysis::pooling::{self, Population};
use crate::analysis::rank::{self, FIGURES, Figure, Order, Ranking};
use crate::error::Result;
use crate::http::cost::Cost;
use crate::http::encode::json::{array, object, whole};
use crate::http::encode::{Cells, Frame, Style};
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{
    COUNT, DISTRIBUTION, GIVEN_DISTRIBUTION, REALS, Schema, WARNINGS, field, optional, sometimes,
};
use crate::json::{Fields, Node, ToValue};
use crate::numeric::Tail;

pub static ROUTE: Route = Route {
    path: "/rank",
    summary: "Rank many groups by estimates shrunk toward a shared prior",
    request: &[
        field("likelihood", Schema::Named("GroupLikelihood"), ""),
        field("groups", Schema::Named("Groups"), ""),
        optional(
            "prior",
            GIVEN_DISTRIBUTION,
            "If left out, the estimates average over every population that the groups may come from.",
        ),
        optional("by", Schema::Choice(&["mean", "lower", "upper"]), "The figure to sort by. Default mean."),
        optional("top", COUNT, "How many groups to return. Default all."),
        optional("order", Schema::Choice(&["descending", "ascending"]), "Default descending."),
        LEVEL,
        DIGITS,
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
            "Columns in order, with ties in input order.",
        ),
        WARNINGS,
    ]),
    examples: &[(
        "products",
        r#"{"likelihood": "binomial", "groups": {"names": ["new", "proven", "c", "d", "e", "f"], "successes": [3, 200, 118, 96, 141, 70], "trials": [3, 650, 500, 420, 580, 300]}, "top": 3}"#,
    )],
    tabular: true,
    plan,
};

fn plan(request: Fields<'_>, format: Format) -> Result<Plan<'_>> {
    let by = request.optional("by", |by| by.choice(&FIGURES))?.unwrap_or(Figure::Mean);
    let first =
        request.optional("order", |order| order.choice(&[("descending", Tail::Upper), ("ascending", Tail::Lower)]))?;
    let style = Style::new(false, digits(request)?);
    let order = Order {
        by,
        first: first.unwrap_or(Tail::Upper),
        top: request.optional("top", Node::size)?.unwrap_or(usize::MAX),
        level: level(request)?,
    };
    let grouped = Grouped::read(request)?;
    let Grouped { grouping, node, names, .. } = grouped;
    let fitting = if grouped.prior.is_none() { pooling::cost(grouped.groups.tallies.len()) } else { 0.0 };
    let setup = fitting + rank::cost(&grouped.groups, grouped.prior.as_ref(), order);
    let cost = Cost {
        setup,
        memory: grouped.memory(),
        ..Cost::table(0.0, 4.0 * grouped.groups.tally_of.len().min(order.top) as f64)
    };
    Plan::new(cost, move |work| {
        let infer = || Population::infer(grouping, &grouped.groups.tallies, order.level, work);
        let (prior, population) = match &grouped.prior {
            Some(prior) => (prior.clone(), None),
            None => infer()
                .and_then(|population| Ok((population.prior()?, Some(population))))
                .map_err(|error| node.blame(error))?,
        };
        let Ranking { indices, figures } =
            rank::rank(grouping, &grouped.groups, &prior, population.as_ref(), order, work)?;
        let places: Vec<f64> = indices.iter().map(|&index| index.into()).collect();
        let mut columns = vec![("index", Cells::Numbers(Arc::new(places), Style::Count))];
        if let Some(names) = names {
            let names: Vec<&str> = names.items()?.filter_map(Node::as_text).collect();
            columns.push((
                "name",
                Cells::Texts(Arc::new(indices.iter().map(|&index| names[index as usize].to_owned()).collect())),
            ));
        }
        columns.extend(
            FIGURES.iter().zip(figures).map(|((name, _), figures)| (*name, Cells::Numbers(Arc::new(figures), style))),
        );
        if format != Format::Json {
            let metadata = vec![("prior", serde_json::to_string(&prior.to_value()).unwrap_or_default())];
            let frame = Frame { rows: indices.len(), columns, metadata };
            return Ok(Answer::Stream(if format == Format::Csv { frame.csv() } else { frame.arrow() }));
        }
        let column = |(name, cells)| match cells {
            Cells::Numbers(values, style) => Ok((name, array(values, style))),
            Cells::Texts(texts) => Ok((name, whole(texts.as_ref())?)),
        };
        let columns: Vec<_> = columns.into_iter().map(column).collect::<Result<_>>()?;
        let fields = [
            ("prior", whole(&prior.to_value())?),
            ("items", object(columns.into_iter())),
            ("warnings", whole(&[(); 0])?),
        ];
        Ok(Answer::Stream(object(fields.into_iter())))
    })
}
