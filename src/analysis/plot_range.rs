//! The range of a variable that shows a distribution's shape.

use crate::distribution::Distribution;
use crate::distribution::families::mixture::components;
use crate::numeric::Tail;
use crate::numeric::sum::span;

/// The mass left out on each side of a light tail.
const TAIL: f64 = 2e-4;

/// A heavy tail is cut at this many times the distance from the median to the quartile.
const QUARTILES: f64 = 12.0;

/// The range for one distribution of one number.
pub(super) fn range(distribution: &Distribution) -> [f64; 2] {
    if let Some(parts) = components(distribution) {
        return span(visible(parts).map(range));
    }
    let median = distribution.quantile(0.5, Tail::Lower);
    let step = if distribution.is_discrete() { 1.0 } else { 0.0 };
    let [low, high] = [Tail::Lower, Tail::Upper].map(|tail| {
        let (far, quartile) = (distribution.quantile(TAIL, tail), distribution.quantile(0.25, tail));
        let reach = QUARTILES * (quartile - median).abs().max(step);
        // A density piled against its end has quartiles that say nothing about its extent.
        let piled = !distribution.is_discrete()
            && reach < 1e-3 * (far - median).abs()
            && distribution.scalar().and_then(|scalar| scalar.moments().sd()).is_some_and(f64::is_finite);
        let end = if piled || (far - median).abs() <= reach { far } else { median - tail.direction() * reach };
        if end.is_nan() { far } else { end }.clamp(-1e307, 1e307)
    });
    // An end of the support that is close by belongs in the picture.
    let [first, last] = distribution.scalar().map_or([low, high], |scalar| scalar.support());
    let near = 0.25 * (high - low);
    [if low - first <= near { first } else { low }, if last - high <= near { last } else { high }]
}

/// One range for the frames of a sweep: their union, without the few that lie far from the rest, and
/// with those that are far wider cut down.
pub(super) fn shared(ranges: &[[f64; 2]]) -> [f64; 2] {
    let median = |of: &dyn Fn(f64, f64) -> f64| {
        let mut values: Vec<f64> = ranges.iter().map(|&[low, high]| of(low, high)).collect();
        values.sort_by(f64::total_cmp);
        values[(values.len() - 1) / 2]
    };
    let (centre, width) = (median(&f64::midpoint), median(&|low, high| high - low));
    // Two frames have no majority to stray from.
    let scatter =
        if ranges.len() > 2 { median(&|low, high| (f64::midpoint(low, high) - centre).abs()) } else { f64::INFINITY };
    let shown = |&[low, high]: &[f64; 2]| {
        let nearest = centre.max(low).min(high);
        let cut = [low.max(nearest - 2.0 * width), high.min(nearest + 2.0 * width)];
        ((nearest - centre).abs() <= 10.0 * (scatter + width)).then_some(cut)
    };
    span(ranges.iter().filter_map(shown))
}

/// The components of a mixture that weigh enough to be seen.
fn visible(parts: &[(f64, Distribution)]) -> impl Iterator<Item = &Distribution> {
    let heaviest = parts.iter().map(|(weight, _)| *weight).fold(0.0, f64::max);
    parts.iter().filter(move |(weight, _)| *weight >= 0.005 * heaviest).map(|(_, part)| part)
}

/// Points across each component of a continuous mixture that would slip between points `step` apart.
pub(super) fn spikes(distribution: &Distribution, step: f64) -> Vec<f64> {
    let across = |part: &Distribution| {
        let [low, high] = range(part);
        let narrow = !part.is_discrete() && high - low < 4.0 * step;
        narrow.then(|| [low, part.quantile(0.5, Tail::Lower), high])
    };
    visible(components(distribution).unwrap_or_default()).filter_map(across).flatten().collect()
}
