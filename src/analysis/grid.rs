//! A density on a grid of one or two variables, in one frame or in a sweep of them.

use super::{Rows, plot_range};
use crate::distribution::{Distribution, Operation};
use crate::error::{Error, Result};
use crate::json::Column;
use crate::numeric::vector::exp_in_place;
use crate::work::Work;

/// The points of an axis that gives no `num`.
pub const DEFAULT_POINTS: usize = 200;

/// The most frames of a sweep.
pub const MAX_FRAMES: usize = 10_000;

/// An axis as a request gives it.
#[derive(Clone, Debug)]
pub enum AxisRequest {
    /// Evenly spaced, with what is left out to be chosen.
    Spaced {
        /// The first point.
        start: Option<f64>,
        /// The last point.
        stop: Option<f64>,
        /// The number of points.
        num: Option<usize>,
    },
    /// These points.
    Listed(Column),
}

/// The points along one dimension.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The variable or swept parameter.
    pub name: String,
    /// Whether its values are counts.
    pub discrete: bool,
    points: Points,
}

#[derive(Clone, Debug)]
enum Points {
    /// As NumPy's `linspace`, and rounded if `whole`.
    Spaced {
        start: f64,
        stop: f64,
        num: usize,
        whole: bool,
    },
    Listed(Column),
}

impl AxisRequest {
    /// An axis that is left wholly to the server.
    pub const AUTOMATIC: Self = Self::Spaced { start: None, stop: None, num: None };

    /// The most points that it can have.
    pub fn most(&self) -> usize {
        match self {
            Self::Spaced { num, .. } => num.unwrap_or(DEFAULT_POINTS),
            Self::Listed(points) => points.len(),
        }
    }

    /// Whether an end is left out.
    pub fn needs_range(&self) -> bool {
        matches!(self, Self::Spaced { start, stop, .. } if start.is_none() || stop.is_none())
    }

    /// Fills in what is left out, taking missing ends from `[low, high]`.
    pub fn resolve(&self, name: &str, discrete: bool, [low, high]: [f64; 2]) -> Axis {
        let axis = |points| Axis { name: name.to_owned(), discrete, points };
        let (given_start, given_stop, given_num) = match self {
            Self::Listed(points) => return axis(Points::Listed(points.clone())),
            Self::Spaced { start, stop, num } => (*start, *stop, *num),
        };
        // A range too narrow for doubles to divide is widened.
        let least = if discrete { 0.0 } else { (1e-13 * low.abs()).max(1e-300) };
        let width = (high - low).max(least);
        let (mut start, mut stop) = match (given_start, given_stop) {
            (Some(start), Some(stop)) => (start, stop),
            (Some(start), None) => (start, if high > start { high } else { (start + width).min(f64::MAX) }),
            (None, Some(stop)) => (if low < stop { low } else { (stop - width).max(f64::MIN) }, stop),
            (None, None) => (low, high.max(low + least)),
        };
        let (whole, mut num) = (discrete && (self.needs_range() || given_num.is_none()), self.most());
        if whole {
            (start, stop) = if start <= stop {
                (start.ceil(), stop.floor().max(start.ceil()))
            } else {
                (start.floor(), stop.ceil())
            };
            let spare = (num as f64 - 1.0 - (stop - start).abs()).max(0.0);
            match (given_num, given_stop) {
                (None, _) => num -= spare as usize,
                (_, None) => stop += spare,
                _ => start -= spare,
            }
        }
        axis(Points::Spaced { start, stop, num, whole })
    }
}

impl Rows for Axis {
    fn count(&self) -> usize {
        match &self.points {
            Points::Spaced { num, .. } => *num,
            Points::Listed(points) => points.len(),
        }
    }

    fn cost(&self) -> f64 {
        self.count() as f64
    }

    fn fill(&self, first: usize, out: &mut [f64]) {
        out.iter_mut().zip(first..).for_each(|(slot, index)| *slot = self.at(index));
    }
}

impl Axis {
    /// The point at `index`.
    #[inline]
    pub fn at(&self, index: usize) -> f64 {
        match self.points {
            Points::Listed(ref points) => points[index],
            Points::Spaced { start, .. } if index == 0 => start,
            Points::Spaced { stop, num, .. } if index == num - 1 => stop,
            Points::Spaced { start, stop, num, whole } => {
                // In halves, which cannot overflow and round as the whole would.
                let x = 2.0 * (0.5 * start + index as f64 * ((0.5 * stop - 0.5 * start) / (num - 1) as f64));
                if whole { x.round() } else { x }
            }
        }
    }
}

/// The variables that a grid of `distribution` spans, innermost first.
pub fn variables(distribution: &Distribution) -> Result<Vec<String>> {
    let Distribution::Joint(joint) = distribution else { return Ok(vec!["x".to_owned()]) };
    let free = joint.variables().len() - usize::from(joint.total().is_some());
    if free > 2 {
        let detail =
            format!("a grid has at most two variables, and this has {free}; plot the marginals that /moments returns");
        return Err(Error::invalid(detail));
    }
    Ok(joint.variables()[..free].to_vec())
}

/// Densities in row-major order.
#[derive(Debug)]
pub struct Grid {
    /// Outermost first: any sweep, then the variables.
    pub axes: Vec<Axis>,
    frames: Vec<Distribution>,
    /// The innermost axis, if it is short enough to hold.
    inner_points: Vec<f64>,
    variables: usize,
    log: bool,
}

impl Grid {
    /// Estimated nanoseconds for [`new`](Self::new) to choose the ranges.
    pub fn setup_cost(distribution: &Distribution, frames: usize, requests: &[AxisRequest]) -> f64 {
        let open = requests.iter().filter(|request| request.needs_range()).count();
        frames as f64 * (500.0 + distribution.cost(Operation::Quantile, 5 * open))
    }

    /// Estimated nanoseconds for `count` values.
    pub fn fill_cost(distribution: &Distribution, count: usize) -> f64 {
        // A joint density on the real line does its hard part once a row.
        let by_rows = matches!(distribution, Distribution::Joint(joint) if joint.location().is_some());
        distribution.cost(Operation::Density, count) * if by_rows && distribution.extent() == 2 { 0.1 } else { 1.0 }
    }

    /// A grid of `frames`, which `sweep` labels if it is given. `requests` follows [`variables`].
    pub fn new(
        frames: Vec<Distribution>,
        sweep: Option<Axis>,
        requests: &[AxisRequest],
        log: bool,
        work: &Work,
    ) -> Result<Self> {
        let (names, discrete) = (variables(&frames[0])?, frames[0].is_discrete());
        let mut axes: Vec<Axis> = sweep.into_iter().collect();
        for (variable, request) in requests.iter().enumerate().rev() {
            let range = if request.needs_range() {
                automatic_range(&frames, variable, request.most(), work)?
            } else {
                [0.0; 2]
            };
            axes.push(request.resolve(&names[variable], discrete, range));
        }
        let inner = &axes[axes.len() - 1];
        let inner_points = if axes.len() > 1 && inner.count() <= 8192 {
            (0..inner.count()).map(|index| inner.at(index)).collect()
        } else {
            Vec::new()
        };
        Ok(Self { axes, frames, inner_points, variables: requests.len(), log })
    }
}

fn automatic_range(frames: &[Distribution], variable: usize, points: usize, work: &Work) -> Result<[f64; 2]> {
    let guide = |frame: &Distribution| match frame {
        Distribution::Joint(joint) => joint.plot_guide(variable),
        scalar => Ok(scalar.clone()),
    };
    let each = frames[0].cost(Operation::Quantile, 5);
    let (guides, ranges): (Vec<_>, Vec<_>) = work
        .map_runs(frames, each, |frame| guide(frame).map(|guide| (guide.clone(), plot_range::range(&guide))))?
        .into_iter()
        .unzip();
    let [low, high] = plot_range::shared(&ranges);
    if !(low.is_finite() && high.is_finite()) {
        return Err(Error::out_of_range("an automatic axis"));
    }
    // A pole cannot be drawn: stop half a step short of it.
    let is_pole = |x: f64| {
        guides
            .iter()
            .any(|guide| matches!(guide, Distribution::Continuous(inner) if inner.ln_pdf(x.into()) == f64::INFINITY))
    };
    let inset = |x: f64| if is_pole(x) { 0.5 * (high - low).max(1e-300) / points.max(2) as f64 } else { 0.0 };
    Ok([low + inset(low), high - inset(high)])
}

impl Rows for Grid {
    fn count(&self) -> usize {
        self.axes.iter().map(Axis::count).product()
    }

    fn cost(&self) -> f64 {
        // A sweep may run from cheap frames to dear ones.
        let ends = [&self.frames[0], &self.frames[self.frames.len() - 1]];
        ends.map(|frame| Self::fill_cost(frame, self.count())).into_iter().fold(0.0, f64::max)
    }

    fn fill(&self, first: usize, out: &mut [f64]) {
        let inner = &self.axes[self.axes.len() - 1];
        let outer = (self.variables == 2).then(|| &self.axes[self.axes.len() - 2]);
        let (columns, rows) = (inner.count(), outer.map_or(1, Axis::count));
        let (mut done, mut computed) = (0, Vec::new());
        while done < out.len() {
            let (line, column) = ((first + done) / columns, (first + done) % columns);
            let length = (columns - column).min(out.len() - done);
            let xs = self.inner_points.get(column..column + length).unwrap_or_else(|| {
                computed.resize(length, 0.0);
                inner.fill(column, &mut computed);
                &computed
            });
            let run = &mut out[done..done + length];
            match &self.frames[line / rows] {
                Distribution::Joint(joint) => {
                    joint.ln_pdf_along(xs, outer.map(|axis| axis.at(line % rows)).as_slice(), run)
                }
                scalar => scalar.ln_pdf_into(xs, run),
            }
            done += length;
        }
        if !self.log {
            exp_in_place(out);
        }
    }
}
