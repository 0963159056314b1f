//! The range of a variable that shows a distribution's shape.

use crate::distribution::quantity::Quantity;
use crate::distribution::{Distribution, Operation};
use crate::numeric::Tail;

/// The mass left out on each side of a light tail.
const TAIL: f64 = 2e-4;

/// A heavy tail is cut at this many times the distance from the median to the quartile.
const QUARTILES: f64 = 12.0;

/// The range of each hump of a distribution of one number: itself, or the components that weigh
/// enough to be seen.
pub(super) fn humps(distribution: &Distribution) -> Vec<[f64; 2]> {
    if let Some(parts) = distribution.components() {
        let heaviest = parts.iter().map(|(weight, _)| *weight).fold(0.0, f64::max);
        let visible = parts.iter().filter(|(weight, _)| *weight >= 0.005 * heaviest);
        return visible.flat_map(|(_, part)| humps(part)).collect();
    }
    let Some(scalar) = distribution.scalar() else { return Vec::new() };
    let tails = match scalar.moments().sd() {
        _ if distribution.is_discrete() => Shape::Counts,
        Some(sd) if sd.is_finite() => Shape::Light,
        _ => Shape::Heavy,
    };
    let outline = outline(distribution);
    let quantile = |p: f64, tail: Tail| match &outline {
        Some((density, factor)) => (factor * density.quantile(p, tail)).round(),
        None => distribution.quantile(p, tail),
    };
    vec![range(scalar.support(), tails, quantile)]
}

fn outline(distribution: &Distribution) -> Option<(Distribution, f64)> {
    if let Distribution::Discrete(counts) = distribution { counts.outline() } else { None }
}

/// Estimated nanoseconds for [`humps`].
pub(super) fn cost(distribution: &Distribution) -> f64 {
    outline(distribution).as_ref().map_or(distribution, |(density, _)| density).cost(Operation::Quantile, 5)
}

/// A density at evenly spaced points.
#[derive(Debug, serde::Serialize, schemars::JsonSchema)]
pub struct Curve {
    /// The points.
    pub x: Vec<f64>,
    /// The density at each.
    pub density: Vec<f64>,
}

/// The density of `quantity` over its bulk, at the middles of `points` steps, which no pole is at.
pub fn curve(quantity: &dyn Quantity, points: usize) -> Curve {
    let [low, high] = range(quantity.support(), Shape::Heavy, |p, tail| quantity.quantile(p, tail).value());
    let x: Vec<f64> = (0..points).map(|index| low + (high - low) * ((index as f64 + 0.5) / points as f64)).collect();
    Curve { density: x.iter().map(|&x| quantity.ln_pdf(x.into()).exp()).collect(), x }
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Counts,
    /// Continuous, with a finite variance.
    Light,
    Heavy,
}

fn range([first, last]: [f64; 2], shape: Shape, quantile: impl Fn(f64, Tail) -> f64) -> [f64; 2] {
    let median = quantile(0.5, Tail::Lower);
    let step = if shape == Shape::Counts { 1.0 } else { 0.0 };
    let [low, high] = [Tail::Lower, Tail::Upper].map(|tail| {
        let far = quantile(TAIL, tail);
        let reach = QUARTILES * (quantile(0.25, tail) - median).abs().max(step);
        // A density piled against its end has quartiles that say nothing about its extent.
        let is_piled = shape == Shape::Light && reach < 1e-3 * (far - median).abs();
        let end = if is_piled || (far - median).abs() <= reach { far } else { median - tail.direction() * reach };
        if end.is_nan() { far } else { end }.clamp(-1e307, 1e307)
    });
    // An end of the support that is close by belongs in the picture.
    let near = 0.25 * (high - low);
    [if low - first <= near { first } else { low }, if last - high <= near { last } else { high }]
}
