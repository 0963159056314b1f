//! `/rank`.

use super::groups::Grouped;
use super::prelude::*;
use crate::analysis::rank::{self, Figure, Order, Ranking};
use crate::analysis::summary::Quantiles;
use crate::format::{Cells, Frame};
use crate::numeric::Tail;

pub(super) fn route() -> Route {
    Route::new("/rank", "Rank many groups by estimates shrunk toward a shared prior", plan).tabular().dropping_rows()
        .example("products", r#"{"likelihood": "binomial", "groups": {"names": ["new", "proven", "c", "d", "e", "f"], "successes": [3, 200, 118, 96, 141, 70], "trials": [3, 650, 500, 420, 580, 300]}, "top": 3}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    likelihood: Given<shape::GroupLikelihood>,
    groups: Given<shape::Groups>,
    /// If left out, the estimates average over every population that the groups may come from.
    prior: Option<Given<DistributionInput>>,
    /// The figure to sort by. Default mean.
    by: Option<Figure>,
    /// How many groups to return. Default all.
    top: Option<Size>,
    /// Default descending.
    order: Option<Direction>,
    /// The probability that each interval holds. Default 0.95.
    level: Option<Fraction>,
}

#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Direction {
    Descending,
    Ascending,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    prior: Distribution,
    /// The mean of the groups' population; null if a prior fixes that.
    overall: Option<Quantiles>,
    items: RankedItems,
    /// Signs that the model does not fit the data.
    warnings: Vec<Warning>,
}

/// Columns in order, with ties in input order.
#[derive(Serialize, JsonSchema)]
struct RankedItems {
    /// Places in the input, from 0.
    index: Streamed<Vec<u32>>,
    /// If the groups have names.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<Vec<String>>>,
    mean: Streamed<Vec<f64>>,
    lower: Streamed<Vec<f64>>,
    upper: Streamed<Vec<f64>>,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let order = Order {
        by: request.by.unwrap_or(Figure::Mean),
        first: Tail::lower_if(request.order == Some(Direction::Ascending)),
        top: request.top.map_or(usize::MAX, |top| top.0),
        level: level(request.level),
    };
    let style = context.style;
    let grouped = Grouped::read(
        context.at(request.likelihood),
        context.at_some(request.prior),
        context.at(request.groups),
        context,
    )?;
    if context.at(request.groups).field("by").is_none() {
        context.node.forbid(
            &["missing"],
            "would shift the groups' indexes; remove those rows, or give the groups a column to go by",
        )?;
    }
    let warnings = context.table_warnings();
    let rows = grouped.groups.tally_of.len().min(order.top);
    let ranking = rank::cost(&grouped.groups, grouped.prior.as_ref(), order);
    Plan::new(grouped.cost().after(ranking).plus(Cost::table(0.0, 4.0 * rows as f64)), move |work| {
        let (prior, population) = grouped.pool(order.level, work)?;
        let Ranking { indices, figures } =
            rank::rank(grouped.grouping, &grouped.groups, &prior, population.as_ref(), order, work)?;
        let overall = population.map(|population| population.overall(order.level));
        let name = grouped.names.map(|mut names| {
            Arc::new(indices.iter().map(|&index| std::mem::take(&mut names[index as usize])).collect())
        });

        let mut frame = Frame::new(rows);
        let index = frame.numbers("index", indices.into_iter().map(f64::from).collect(), Style::Count);
        frame.columns.extend(name.clone().map(|names| ("name", Cells::Texts(names))));
        let [mean, lower, upper] = figures;
        let items = RankedItems {
            index,
            name,
            mean: frame.numbers("mean", mean, style),
            lower: frame.numbers("lower", lower, style),
            upper: frame.numbers("upper", upper, style),
        };
        Ok(Output::tabular(Answer { prior, overall, items, warnings }, Tabular::Frame(frame), &["items"]))
    })
}
