//! The range of a variable that shows a distribution's shape.

use crate::distribution::Distribution;
use crate::distribution::families::mixture::components;
use crate::numeric::Tail;

/// The mass left out on each side of a light tail.
const TAIL: f64 = 2e-4;

/// A heavy tail is cut at this many times the distance from the median to the quartile.
const QUARTILES: f64 = 12.0;

/// The range for one distribution of one number.
pub(super) fn range(distribution: &Distribution) -> [f64; 2] {
    if let Some(parts) = components(distribution) {
        let heaviest = parts.iter().map(|(weight, _)| *weight).fold(0.0, f64::max);
        let visible = parts.iter().filter(|(weight, _)| *weight >= 0.005 * heaviest).map(|(_, part)| range(part));
        return visible.fold([f64::MAX, f64::MIN], |all, one| [all[0].min(one[0]), all[1].max(one[1])]);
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

/// One range for the frames of a sweep: their union, but at most half as far again on each side as
/// the middle frames reach.
pub(super) fn shared(ranges: &[[f64; 2]]) -> [f64; 2] {
    let sorted = |side: usize| {
        let mut ends: Vec<f64> = ranges.iter().map(|range| range[side]).collect();
        ends.sort_by(f64::total_cmp);
        ends
    };
    let (lows, highs, last) = (sorted(0), sorted(1), ranges.len() - 1);
    let outliers = (last + 2) / 4;
    let (low, high) = (lows[outliers], highs[last - outliers]);
    let margin = 0.5 * (high - low);
    [lows[0].max(low - margin), highs[last].min(high + margin)]
}
