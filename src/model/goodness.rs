//! Whether values have the shape of the distribution that was fitted to them.

use super::target::Target;
use super::update::Options;
use super::warning::{SIGNIFICANCE, Warning};
use super::{Data, Likelihood};
use crate::distribution::families::Binomial;
use crate::distribution::{Continuous, Discrete, Distribution};
use crate::numeric::Tail;
use crate::work::Work;

/// The ranks at which the two distribution functions are compared.
const MOST_RANKS: usize = 2000;

/// A mean squared gap under this, about 0.02 in probability, misleads nobody however sure it is.
const NEGLIGIBLE: f64 = 0.002;

/// A warning if `target` rests on the likelihood's shape, and `values` contradict that: as a whole, or
/// in the share that lies below a quantile.
pub fn poor_fit(likelihood: &dyn Likelihood, values: &[f64], target: Target) -> Option<Warning> {
    let alone = || likelihood.update(None, Data::Values(values), Options::EXACT, &Work::default()).ok();
    let posterior = target.rests_on_shape().then(alone)??.posterior;
    let Ok(Distribution::Continuous(fitted)) = likelihood.predict(&posterior, 1.0) else { return None };
    let mut sorted = values.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let gap = mean_squared_gap(&sorted, fitted.as_ref());
    // About the 0.1% points of Anderson and Darling's statistic, which falls as parameters are fitted.
    let critical = if posterior.width() > 1 { 1.5 } else { 4.0 };
    let is_misshapen = gap > NEGLIGIBLE && gap * sorted.len() as f64 > critical;
    let misses_quantile =
        matches!(target, Target::Quantile(p) if misses(&sorted, fitted.quantile(p, Tail::Lower).value(), p));
    (is_misshapen || misses_quantile).then(Warning::misshapen)
}

/// Anderson and Darling's statistic over n, with tied values at their middle rank.
fn mean_squared_gap(sorted: &[f64], fitted: &dyn Continuous) -> f64 {
    let stride = sorted.len().div_ceil(MOST_RANKS).max(1);
    let term = |&x: &f64| {
        let ranks = sorted.partition_point(|&other| other < x) + sorted.partition_point(|&other| other <= x);
        let seen = 0.5 * ranks as f64 / sorted.len() as f64;
        (seen - fitted.tails(x.into()).lower).powi(2) / (seen * (1.0 - seen))
    };
    let terms = sorted[stride / 2..].iter().step_by(stride);
    terms.clone().map(term).sum::<f64>() / terms.count() as f64
}

/// Whether the count in the smaller tail at `x` is surely not `p`'s, and off by over a quarter. A
/// recorded value may be rounded, so the nearest on each side of `x` may count either way.
fn misses(sorted: &[f64], x: f64, p: f64) -> bool {
    let place = sorted.partition_point(|&value| value < x);
    let fewest = sorted.partition_point(|&value| value < sorted[place.saturating_sub(1)]) as f64;
    let most = sorted.partition_point(|&value| value <= sorted[place.min(sorted.len() - 1)]) as f64;
    let n = sorted.len() as f64;
    let slack = 0.25 * n * p.min(1.0 - p);
    Binomial::new(n, p).is_ok_and(|count| {
        most < n * p - slack && count.tails(most).lower < SIGNIFICANCE
            || fewest > n * p + slack && count.tails(fewest - 1.0).upper < SIGNIFICANCE
    })
}
