//! `/grid`.

use std::sync::Arc;

use super::{DIGITS, DISTRIBUTION_FIELD, Route, digits, distribution, held_by};
use crate::analysis::Rows;
use crate::analysis::axis::{Axis, AxisRequest};
use crate::analysis::grid::{self, Grid, MAX_FRAMES};
use crate::distribution::{Distribution, Takes};
use crate::error::{Error, Result, list, quote};
use crate::http::cost::Cost;
use crate::http::encode::{Layout, Style, Table, metadata_cost};
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{Field, REAL_OR_NULL, REALS, Schema, field, names, optional};
use crate::json::{Domain, Fields, Node};

/// The frames of a sweep that gives no `num`.
const DEFAULT_FRAMES: usize = 25;

const SPACED: &[Field] = &[
    optional("start", Schema::Number(Domain::Real), "The first point."),
    optional("stop", Schema::Number(Domain::Real), "The last point."),
    optional("num", Schema::Integer(1, 1 << 53), "The number of points. Default 200, and 25 in a sweep."),
];
const AXIS: Schema = Schema::Either(&[Schema::Object(SPACED), Schema::List(&Schema::Number(Domain::Real))]);
const SWEEP: &[Field] = &[
    field("parameter", Schema::Text, "The parameter, as the distribution spells it."),
    field("values", AXIS, "Its value in each frame."),
];

pub static ROUTE: Route = Route {
    path: "/grid",
    summary: "The density on a grid, ready to plot",
    request: &[
        DISTRIBUTION_FIELD,
        optional(
            "axes",
            Schema::ByName(&AXIS),
            "By variable; x if there is only one. What is left out is chosen to show the shape.",
        ),
        optional("log", Schema::Flag, "Whether to return the log density."),
        optional("sweep", Schema::Object(SWEEP), "One frame for each value of a parameter, on shared axes."),
        DIGITS,
    ],
    response: Schema::Object(&[
        field("dims", Schema::List(&Schema::Text), "The dimensions of values, outermost first."),
        field("axes", Schema::ByName(&Schema::List(&Schema::Number(Domain::Real))), "The points of each dimension."),
        field("values", Schema::Either(&[REALS, Schema::List(&REALS), Schema::List(&Schema::List(&REALS))]), ""),
        field("max", REAL_OR_NULL, "The largest finite value."),
    ]),
    examples: &[
        (
            "contours",
            r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "axes": {"mu": {"num": 5}, "lambda": {"start": 0.1, "stop": 2, "num": 4}}, "digits": 4}"#,
        ),
        (
            "sweep",
            r#"{"distribution": {"family": "beta", "a": 2, "b": 5}, "axes": {"x": {"num": 6}}, "sweep": {"parameter": "a", "values": [2, 4, 8]}}"#,
        ),
    ],
    tabular: true,
    plan,
};

fn plan(request: Fields<'_>, format: Format) -> Result<Plan<'_>> {
    let (given, distribution) = (request.require("distribution")?, distribution(request)?);
    let variables = grid::variables(&distribution).map_err(|error| given.blame(error))?;
    let axes = match request.get("axes") {
        Some(axes) => axes
            .fields_in_order(&variables)?
            .into_iter()
            .map(|given| given.map_or(Ok(AxisRequest::AUTOMATIC), axis))
            .collect::<Result<_>>()?,
        None => vec![AxisRequest::AUTOMATIC; variables.len()],
    };
    let sweep = request.optional("sweep", |sweep| Sweep::read(sweep, &distribution, &variables))?;
    let (log, style) = (request.optional("log", Node::flag)?.unwrap_or(false), Style::new(false, digits(request)?));

    let frames = sweep.as_ref().map_or(1, |sweep| sweep.axis.count());
    let sizes = || axes.iter().map(|axis| axis.most() as f64).chain([frames as f64]);
    let (values, points) = (sizes().product::<f64>(), sizes().sum());
    let setup = Cost {
        setup: Grid::setup_cost(&distribution, frames, &axes),
        memory: 3.0 * held_by(&distribution) * frames as f64,
        ..Cost::default()
    };
    let axes_cost = Cost { values: 0.0, ..Cost::table(0.0, points) };
    let mut cost = Cost::table(Grid::fill_cost(&distribution, values as usize), values).plus(setup).plus(axes_cost);
    if format == Format::Arrow {
        cost = cost.plus(metadata_cost(points)?);
    }
    Plan::new(cost, move |work| {
        let frames = sweep
            .as_ref()
            .map_or_else(|| Ok(vec![distribution.clone()]), |sweep| sweep.frames(given, &distribution))?;
        let grid = Arc::new(Grid::new(frames, sweep.map(|sweep| sweep.axis), &axes, log, work)?);
        Ok(Answer::Table(Table { rows: grid.clone(), style, layout: Layout::Grid(grid) }))
    })
}

fn axis(given: Node) -> Result<AxisRequest> {
    let axis = if given.is_array() {
        AxisRequest::Listed(given.numbers(Domain::Real)?)
    } else {
        let fields = given.fields(names(SPACED))?;
        let end = |name: &str| fields.optional(name, |end| end.number(Domain::Real));
        AxisRequest::Spaced { start: end("start")?, stop: end("stop")?, num: fields.optional("num", Node::size)? }
    };
    if axis.most() == 0 {
        Err(given.field("num").unwrap_or(given).invalid("an axis needs at least one point"))
    } else {
        Ok(axis)
    }
}

struct Sweep<'a> {
    axis: Axis,
    values: Node<'a>,
}

impl<'a> Sweep<'a> {
    fn read(sweep: Node<'a>, distribution: &Distribution, variables: &[String]) -> Result<Self> {
        let fields = sweep.fields(names(SWEEP))?;
        let (parameter, values, family) =
            (fields.require("parameter")?, fields.require("values")?, distribution.family());
        let name = parameter.text()?;
        if family.number_names().next().is_none() {
            return Err(parameter.invalid(format!(
                "a {} has no single number to sweep; send a batch of grids instead",
                quote(family.name)
            )));
        } else if !family.number_names().any(|known| known == name) || variables.iter().any(|variable| variable == name)
        {
            return Err(
                parameter.must_be(&format!("one of {}, and not the name of a variable", list(family.number_names())))
            );
        }
        let is_count =
            family.parameters.iter().any(|known| known.name == name && known.takes == Takes::Number(Domain::Count));
        let request = match axis(values)? {
            AxisRequest::Spaced { start: None, .. } => return Err(values.missing("start")),
            AxisRequest::Spaced { stop: None, .. } => return Err(values.missing("stop")),
            AxisRequest::Spaced { start, stop, num: None } if !is_count => {
                AxisRequest::Spaced { start, stop, num: Some(DEFAULT_FRAMES) }
            }
            request => request,
        };
        if request.most() > MAX_FRAMES {
            return Err(values.blame(Error::limit(format!(
                "{} frames are over the limit of {MAX_FRAMES}; ask for fewer",
                request.most()
            ))));
        }
        Ok(Self { axis: request.resolve(name, is_count, [0.0; 2]), values })
    }

    /// The distribution at each value. It was valid as given, so any fault is the value's.
    fn frames(&self, given: Node, distribution: &Distribution) -> Result<Vec<Distribution>> {
        let frame = |index: usize| {
            let frame = distribution.family().read(given, Some((&self.axis.name, self.axis.at(index))));
            frame.map_err(|error| {
                self.values.item(index).invalid(format!("in frame {index} of the sweep, {}", error.detail))
            })
        };
        (0..self.axis.count()).map(frame).collect()
    }
}
