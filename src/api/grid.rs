//! `/grid`.

use super::prelude::*;
use crate::analysis::axis::{Axis, AxisRequest};
use crate::analysis::grid::{self, Grid, MAX_FRAMES};
use crate::distribution::Takes;
use crate::format::MAX_AXIS_POINTS;

/// The frames of a sweep that gives no `num`.
const DEFAULT_FRAMES: usize = 25;

pub(super) fn route() -> Route {
    Route::new("/grid", "The density on a grid, ready to plot", plan).tabular()
        .example("contours", r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "axes": {"mu": {"num": 5}, "lambda": {"start": 0.1, "stop": 2, "num": 4}}, "digits": 4}"#)
        .example("sweep", r#"{"distribution": {"family": "beta", "a": 2, "b": 5}, "axes": {"x": {"num": 6}}, "sweep": {"parameter": "a", "values": [2, 4, 8]}}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    distribution: Given<DistributionInput>,
    /// By variable; x if there is only one. What is left out is chosen to show the shape.
    axes: Option<Given<ByName<AxisInput>>>,
    /// Whether to return the log density.
    log: Option<bool>,
    /// One frame for each value of a parameter, on shared axes.
    sweep: Option<Sweep>,
}

type AxisInput = Either<Spaced, Vec<Real>>;

/// Evenly spaced points.
#[derive(Deserialize, JsonSchema)]
struct Spaced {
    /// The first point.
    start: Option<Real>,
    /// The last point.
    stop: Option<Real>,
    /// The number of points. Default 200, and 25 in a sweep.
    num: Option<Size>,
}

#[derive(Deserialize, JsonSchema)]
struct Sweep {
    /// The parameter, as the distribution spells it.
    parameter: Given<String>,
    /// Its value in each frame.
    values: Given<AxisInput>,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    /// The dimensions of values, outermost first.
    dims: Vec<String>,
    /// The points of each dimension.
    axes: ByName<Streamed<Vec<f64>>>,
    values: Streamed<Vec<OneOrMany<OneOrMany<f64>>>>,
    /// The largest finite value.
    max: Streamed<Option<f64>>,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let given = context.at(request.distribution);
    let distribution = read_distribution(given)?;
    let variables = grid::variables(&distribution).map_err(|error| given.blame(error))?;
    let axes = context.at_some(request.axes).map(|axes| axes.fields_in_order(&variables)).transpose()?;
    let axes = axes.unwrap_or_else(|| vec![None; variables.len()]).into_iter();
    let axes: Vec<_> = axes.map(|given| given.map_or(Ok(AxisRequest::AUTOMATIC), read_axis)).collect::<Result<_>>()?;
    let sweep = request.sweep.map(|sweep| sweep.read(context, &distribution, &variables)).transpose()?;
    let style = context.style;

    let frames = sweep.as_ref().map_or(1, |(axis, _)| axis.count());
    let sizes = axes.iter().map(|axis| axis.most() as f64).chain([frames as f64]);
    let values: f64 = sizes.clone().product();
    let points: f64 = sizes.sum();
    let is_arrow = context.format == Format::Arrow;
    if is_arrow && points > MAX_AXIS_POINTS {
        let detail =
            format!("an Arrow schema holds at most {MAX_AXIS_POINTS} axis points; ask for fewer, or for JSON or CSV");
        return Err(Error::limit(detail));
    }
    let cost = Cost::table(Grid::fill_cost(&distribution, values as usize), values)
        .plus(Cost { values: 0.0, ..Cost::table(0.0, points) })
        .after(Grid::setup_cost(&distribution, frames, &axes))
        .holding(3.0 * held_by(&distribution) * frames as f64 + if is_arrow { 100.0 * points } else { 0.0 });

    Plan::new(cost, move |work| {
        let frames = match &sweep {
            Some((axis, values)) => swept_frames(&distribution, given, axis, *values)?,
            None => vec![distribution],
        };
        let grid = Arc::new(Grid::new(frames, sweep.map(|(axis, _)| axis), &axes, request.log == Some(true), work)?);
        let dims = grid.axes.iter().map(|axis| axis.name.clone()).collect();
        let points = |axis: &Axis| Streamed::array(Arc::new(axis.clone()), Style::new(axis.discrete, None));
        let axes = grid.axes.iter().map(|axis| (axis.name.clone(), points(axis))).collect();
        let (values, max) = Streamed::nested(grid.clone(), style);
        Ok(Output::tabular(Answer { dims, axes, values, max }, Tabular::Grid(grid, style), &["values", "max"]))
    })
}

fn read_axis(given: Node) -> Result<AxisRequest> {
    let axis = if given.is_array() {
        AxisRequest::Listed(given.numbers(Domain::Real)?)
    } else {
        let Spaced { start, stop, num } = given.read(&[])?;
        AxisRequest::Spaced { start: start.map(f64::from), stop: stop.map(f64::from), num: num.map(|num| num.0) }
    };
    if axis.most() == 0 {
        return Err(given.field("num").unwrap_or(given).invalid("an axis needs at least one point"));
    }
    Ok(axis)
}

impl Sweep {
    /// Its axis, and the field that gave it.
    fn read<'a>(
        self,
        context: &Context<'a, '_>,
        distribution: &Distribution,
        variables: &[String],
    ) -> Result<(Axis, Node<'a>)> {
        let parameter = context.at(self.parameter);
        let values = context.at(self.values);
        let family = distribution.family();
        let name = parameter.text()?;
        if family.number_names().next().is_none() {
            let family = quote(family.name);
            return Err(
                parameter.invalid(format!("a {family} has no single number to sweep; send a batch of grids instead"))
            );
        }
        if !family.number_names().any(|known| known == name) || variables.iter().any(|variable| variable == name) {
            let names = list(family.number_names());
            return Err(parameter.must_be(&format!("one of {names}, and not the name of a variable")));
        }
        let is_count =
            family.parameters.iter().any(|known| known.name == name && known.takes == Takes::Number(Domain::Count));
        let mut request = read_axis(values)?;
        if let AxisRequest::Spaced { num, .. } = &mut request {
            values.require("start").and(values.require("stop"))?;
            *num = num.or((!is_count).then_some(DEFAULT_FRAMES));
        }
        if request.most() > MAX_FRAMES {
            let detail = format!("{} frames are over the limit of {MAX_FRAMES}; ask for fewer", request.most());
            return Err(values.blame(Error::limit(detail)));
        }
        Ok((request.resolve(name, is_count, [0.0; 2]), values))
    }
}

/// The distribution at each point of `axis`. It was valid as `given`, so any fault is the point's.
fn swept_frames(distribution: &Distribution, given: Node, axis: &Axis, values: Node) -> Result<Vec<Distribution>> {
    let frame = |index: usize| {
        let frame = read_member(distribution.family(), given, Some((&axis.name, axis.at(index))));
        frame.map_err(|error| values.item(index).invalid(format!("in frame {index} of the sweep, {}", error.detail)))
    };
    (0..axis.count()).map(frame).collect()
}
