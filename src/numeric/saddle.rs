//! Saddle-point terms (Loader 2000). A log density is a peak height minus a deviance; neither
//! cancels at any size, where the textbook form keeps five digits at a shape of 1e10.

use statrs::consts::{LN_SQRT_2PI, SQRT_2PI};

use super::sum::{sum, sum_of};
use super::vector::{atanh_rest, ln, ln_reduced, polynomial, reduce};
use super::{Tail, Tails, Wide};

/// From here on, the asymptotic series below are exact to a double.
const ASYMPTOTIC: f64 = 10.0;

/// From this shape on, tails come from [`uniform_tails`], whose error falls as shape^−3/2.
pub(super) const HUGE_SHAPE: f64 = 1e8;

/// From this shape on, they have five digits.
pub(super) const ROUGH_SHAPE: f64 = 30.0;

/// ln Γ(a + 1) − ln(√(2πa) · (a/e)^a), for a ≥ 10 (DLMF 5.11.1).
fn stirling_error(a: f64) -> f64 {
    let series = [1. / 12., -1. / 360., 1. / 1260., -1. / 1680., 1. / 1188., -691. / 360_360., 1. / 156.];
    let inverse = a.recip();
    inverse * polynomial(inverse * inverse, series)
}

/// ln(a^a · e^−a / Γ(a)): the log density of ln G at its peak, for G ~ Gamma(a).
#[inline]
pub fn ln_peak(a: f64) -> f64 {
    if a < ASYMPTOTIC { a * a.ln() - a - xsf::gammaln(a) } else { 0.5 * a.ln() - LN_SQRT_2PI - stirling_error(a) }
}

/// ln(k^k · e^−k / k!): the log Poisson mass of `k` at the rate `k`.
#[inline]
pub fn ln_count_peak(k: f64) -> f64 {
    match k {
        0.0 => 0.0,
        k if k < ASYMPTOTIC => k * k.ln() - k - xsf::gammaln(k + 1.0),
        k => -0.5 * k.ln() - LN_SQRT_2PI - stirling_error(k),
    }
}

/// The log binomial mass of these counts at their own rate.
pub fn ln_binomial_peak(successes: f64, failures: f64) -> f64 {
    if successes == 0.0 || failures == 0.0 {
        return 0.0;
    }
    ln_count_peak(successes) + ln_count_peak(failures) - ln_count_peak(successes + failures)
}

/// The log multinomial mass of these counts at their own shares.
pub fn ln_multinomial_peak(counts: &[f64]) -> f64 {
    sum_of(counts, ln_count_peak) - ln_count_peak(counts.iter().sum())
}

/// The log probability of one sequence with these counts, at their own shares.
pub fn ln_sequence_peak(counts: &[f64]) -> f64 {
    let n: f64 = counts.iter().sum();
    sum_of(counts, |k| -ln_power(((n - k) / k).ln_1p(), k))
}

/// The log negative binomial mass of `failures` before `successes`, at their own rate.
pub fn ln_waiting_peak(successes: f64, failures: f64) -> f64 {
    ln_binomial_peak(successes, failures) - (Wide::from(failures) / successes).ln_1p()
}

/// a·ln(a/m) + m − a, never negative. `excess` is m − a, which the caller knows more exactly than
/// a subtraction here would give it.
#[inline]
pub fn deviance(a: f64, m: Wide, excess: f64) -> f64 {
    if a == 0.0 || excess == f64::INFINITY {
        return m.value();
    }
    match m / a {
        Wide::Plain(ratio) if ratio.is_normal() => deviance_of_ratio(a, ratio, excess),
        ratio => excess - a * ratio.ln(),
    }
}

/// [`deviance`] from m/a, without branches; NaN if that is beyond a double's full precision.
#[inline(always)]
fn deviance_of_ratio(a: f64, ratio: f64, excess: f64) -> f64 {
    // ln(ratio) = k·ln 2 + 2·atanh v. For k = 0 the series' first term cancels by hand.
    let (k, fraction) = reduce(ratio);
    let numerator = if k == 0.0 { 0.5 * excess } else { fraction - 1.0 };
    let denominator = if k == 0.0 { a + 0.5 * excess } else { fraction + 1.0 };
    let v = numerator / denominator;
    let rest = atanh_rest(v);
    if k == 0.0 { v * (excess - a * (2.0 * rest)) } else { excess - a * ln_reduced(k, v, rest) }
}

/// What a log density needs of its argument, so that one formula serves a [`Wide`] and a vector lane.
pub(super) trait Magnitude: Copy {
    /// ln(self^`exponent`).
    fn ln_pow(self, exponent: f64) -> f64;
    /// The [`deviance`] of `a` from m = self · `scale`.
    fn deviance(self, a: f64, scale: f64, excess: f64) -> f64;
}

impl Magnitude for Wide {
    fn ln_pow(self, exponent: f64) -> f64 {
        ln_power(self.ln(), exponent)
    }

    #[inline]
    fn deviance(self, a: f64, scale: f64, excess: f64) -> f64 {
        deviance(a, if scale == 1.0 { self } else { self * scale }, excess)
    }
}

/// A lane has no branches, and gives NaN where a [`Wide`] is needed.
impl Magnitude for f64 {
    #[inline(always)]
    fn ln_pow(self, exponent: f64) -> f64 {
        exponent * ln(self)
    }

    #[inline(always)]
    fn deviance(self, a: f64, scale: f64, excess: f64) -> f64 {
        deviance_of_ratio(a, self * (scale / a), excess)
    }
}

/// The log Poisson mass of `k` at `rate`.
pub fn ln_poisson(k: f64, rate: Wide) -> f64 {
    ln_count_peak(k) - deviance(k, rate, rate.value() - k)
}

/// ln a − ψ(a), the derivative of [`ln_peak`] (DLMF 5.11.2).
pub fn digamma_gap(a: f64) -> f64 {
    if a < ASYMPTOTIC {
        return a.ln() - xsf::digamma(a);
    }
    let series = [1. / 12., -1. / 120., 1. / 252., -1. / 240., 1. / 132., -691. / 32760., 1. / 12.];
    let inverse = a.recip();
    inverse * (0.5 + inverse * polynomial(inverse * inverse, series))
}

/// The entropy of ln G, for G ~ Gamma(a).
pub fn log_gamma_entropy(a: f64) -> f64 {
    a * digamma_gap(a) - ln_peak(a)
}

/// The entropy of Dirichlet(alpha).
pub fn dirichlet_entropy(alpha: &[f64]) -> f64 {
    let size = sum(alpha.iter().copied());
    let mean_log = |a: f64| (Wide::from(a) / size).ln() - (digamma_gap(a) - digamma_gap(size));
    sum(alpha.iter().map(|&a| log_gamma_entropy(a) + mean_log(a))) - log_gamma_entropy(size)
}

/// ln(Γ(a + h) / Γ(a)), for a + h > 0.
pub fn ln_gamma_ratio(a: f64, h: f64) -> f64 {
    h * (a + h).ln() - deviance(a, (a + h).into(), h) + (ln_peak(a) - ln_peak(a + h))
}

/// `exponent · ln_x`, where 0^0 is 1.
pub fn ln_power(ln_x: f64, exponent: f64) -> f64 {
    if exponent == 0.0 { 0.0 } else { exponent * ln_x }
}

/// The Lugannani–Rice tails Φ(∓w) ± φ(w)·(1/u − 1/w), where w² = 2·`deviance` and u is the
/// standardized distance from the mean.
pub(super) fn uniform_tails(deviance: f64, u: f64, skewness: f64) -> Tails {
    let w = (2.0 * deviance).sqrt().copysign(u);
    let gap = if w.abs() < 1e-3 { -skewness / 6.0 } else { u.recip() - w.recip() };
    let small = Tail::lower_if(w < 0.0);
    let correction = small.direction() * gap * (-deviance).exp() / SQRT_2PI;
    Tails::from_small(small, (Tails::normal(w).get(small) - correction).max(0.0))
}
