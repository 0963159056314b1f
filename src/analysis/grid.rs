//! A density on a grid of one or two variables, in one frame or in a sweep of them.

use super::axis::{Axis, AxisRequest};
use super::{Rows, placement};
use crate::distribution::{Distribution, Operation};
use crate::error::{Error, Result};
use crate::numeric::vector::exp_in_place;
use crate::work::Work;

/// The most frames of a sweep.
pub const MAX_FRAMES: usize = 10_000;

/// The longest axis whose points are held in memory.
const HELD_POINTS: usize = 8192;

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
        frames as f64 * (500.0 + open as f64 * super::plot_range::cost(distribution))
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
        let names = variables(&frames[0])?;
        let discrete = frames[0].is_discrete();
        let mut axes: Vec<Axis> = sweep.into_iter().collect();
        for (variable, request) in requests.iter().enumerate().rev() {
            axes.push(if request.needs_range() {
                placement::automatic(&frames, variable, &names[variable], request, work)?
            } else {
                request.resolve(&names[variable], discrete, [0.0; 2])
            });
        }
        let inner = &axes[axes.len() - 1];
        let is_held = axes.len() > 1 && inner.count() <= HELD_POINTS;
        let inner_points = if is_held { inner.to_vec() } else { Vec::new() };
        Ok(Self { axes, frames, inner_points, variables: requests.len(), log })
    }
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
        let columns = inner.count();
        let rows = outer.map_or(1, Axis::count);
        let mut done = 0;
        let mut computed = Vec::new();
        while done < out.len() {
            let (line, column) = ((first + done) / columns, (first + done) % columns);
            let length = (columns - column).min(out.len() - done);
            let xs = self.inner_points.get(column..column + length).unwrap_or_else(|| {
                computed.resize(length, 0.0);
                inner.fill(column, &mut computed);
                &computed
            });
            let run = &mut out[done..done + length];
            let outer_point = outer.map(|axis| axis.at(line % rows));
            match &self.frames[line / rows] {
                Distribution::Joint(joint) => joint.ln_pdf_along(xs, outer_point.as_slice(), run),
                scalar => scalar.ln_pdf_into(xs, run),
            }
            done += length;
        }
        if !self.log {
            exp_in_place(out);
        }
    }
}
