//! Integrating over distributions: a coordinate in which their densities are smooth and bounded,
//! and panels that no hump can hide between.

use super::quantity::Quantity;
use crate::error::Result;
use crate::numeric::quadrature::{Estimate, integrate};
use crate::numeric::sum::span;
use crate::numeric::{Link, Point, Wide};
use crate::work::Work;

/// The humps of some distributions, and the axes that resolve them.
#[derive(Debug)]
pub struct Survey {
    /// Quantiles of each hump, in order.
    knots: Vec<Vec<Point>>,
    /// Each axis with the range of t that it covers.
    stretches: Vec<(Link, [f64; 2])>,
}

impl Survey {
    /// Surveys `members` from the first of the rising tail `probabilities` to the same on the far side.
    pub fn new(members: &[&dyn Quantity], probabilities: &[f64]) -> Self {
        let mut knots: Vec<Vec<Point>> = members.iter().flat_map(|member| member.knots(probabilities)).collect();
        let support = span(members.iter().map(|member| member.support()));
        // A pole inside the support needs the whole line's axis, centred on it.
        let mut poles: Vec<f64> = members.iter().flat_map(|member| member.poles()).collect();
        let has_inner_pole = poles.iter().any(|pole| !support.contains(pole));
        let support = if has_inner_pole { [f64::NEG_INFINITY, f64::INFINITY] } else { support };
        let inner = probabilities.len();
        let hump = |knots: &Vec<Point>| {
            let (low, high) = (knots[inner - 1], knots[inner]);
            // A location family's knots are measured from its centre.
            let centre = if support[0] != 0.0 && (low.below || low.origin != 0.0) { low.origin.into() } else { low };
            (centre, low.distance_from(centre.value()).plus(high.distance_from(centre.value())))
        };
        let mut humps: Vec<(Point, Wide)> = knots.iter().map(hump).collect();
        if has_inner_pole {
            poles.sort_by(f64::total_cmp);
            humps.extend(poles.iter().map(|&pole| (pole.into(), 1e-300.into())));
        }
        humps.sort_by(|a, b| a.1.ln().total_cmp(&b.1.ln()));
        // On the line, a narrow hump far from every axis so far gets its own.
        let mut axes: Vec<(f64, Link)> = Vec::new();
        for (centre, width) in humps {
            let serves = |(at, axis): &(f64, Link)| {
                !matches!(axis, Link::Line { .. }) || (centre.distance_from(*at) / width).value() < 1e3
            };
            if !axes.iter().any(serves) {
                axes.push((centre.value(), Link::new(support, centre, width)));
            }
        }
        axes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let stretch = |(index, &(at, axis)): (usize, &(f64, Link))| {
            let ts = knots.iter().flatten().map(|&knot| axis.locate(knot)).filter(|t| t.is_finite());
            let [first, last] = span(ts.map(|t| [t, t]));
            let halfway_to = |&(other, _): &(f64, Link)| axis.locate(f64::midpoint(at, other).into());
            let from = axes[..index].last().map_or(first, halfway_to);
            let to = axes.get(index + 1).map_or(last, halfway_to);
            (axis, [from, to])
        };
        let stretches = axes.iter().enumerate().map(stretch).collect();
        knots.extend(members.iter().flat_map(|member| edge_knots(*member)));
        Self { knots, stretches }
    }

    /// The lowest and the highest point that [`integrate`](Self::integrate) reaches.
    pub fn ends(&self) -> [Point; 2] {
        let (first_axis, [from, _]) = self.stretches[0];
        let (last_axis, [_, to]) = self.stretches[self.stretches.len() - 1];
        [first_axis.at(from).0, last_axis.at(to).0]
    }

    /// The points and weights of a trapezoid rule in t, if one axis serves.
    pub fn even_nodes(&self, count: usize) -> Vec<(Point, Wide)> {
        let [(axis, [from, to])] = self.stretches[..] else { return Vec::new() };
        let step = (to - from) / count as f64;
        let nodes = (0..count).map(|node| axis.at(from + step * (node as f64 + 0.5)));
        nodes.map(|(x, stretch)| (x, stretch * step)).collect()
    }

    /// Integrates over t; `integrands` gets the point and dx/dt. `more_knots` mark where the
    /// integrands change for other reasons than the surveyed humps.
    pub fn integrate(
        &self,
        more_knots: &[Vec<Point>],
        relative: f64,
        floors: &[f64],
        work: &Work,
        mut integrands: impl FnMut(Point, Wide, &mut [f64]),
    ) -> Result<Vec<Estimate>> {
        let mut totals = vec![Estimate::default(); floors.len()];
        for (axis, range) in &self.stretches {
            let breaks = breaks(axis, *range, self.knots.iter().chain(more_knots));
            let parts = integrate(&breaks, relative, floors, work, |t, out| {
                let (x, stretch) = axis.at(t);
                integrands(x, stretch, out);
            })?;
            totals.iter_mut().zip(parts).for_each(|(total, part)| *total += part);
        }
        Ok(totals)
    }
}

/// Knots that end a panel wherever the density may jump: a hump's second knot always does.
pub fn edge_knots(density: &dyn Quantity) -> impl Iterator<Item = Vec<Point>> + use<> {
    density.edges().into_iter().map(|edge| vec![edge.into(); 2])
}

/// The fewest panel ends that leave at most one knot of each hump in a panel.
fn breaks<'a>(axis: &Link, [from, to]: [f64; 2], humps: impl Iterator<Item = &'a Vec<Point>>) -> Vec<f64> {
    let located = humps.enumerate().flat_map(|(hump, knots)| knots.iter().map(move |&knot| (axis.locate(knot), hump)));
    let mut knots: Vec<(f64, usize)> = located.filter(|(t, _)| (from..=to).contains(t)).collect();
    knots.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut breaks = vec![from];
    let mut in_panel = Vec::new();
    for (t, hump) in knots {
        if in_panel.contains(&hump) {
            breaks.push(t);
            in_panel.clear();
        }
        in_panel.push(hump);
    }
    breaks.push(to);
    breaks
}
