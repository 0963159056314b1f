//! The evidence that two sets of data differ, against their being the same.

use std::f64::consts::PI;

use super::statistics::Statistics;
use super::update::ln_evidence;
use crate::distribution::Distribution;
use crate::distribution::families::NormalGamma;
use crate::numeric::Wide;
use crate::numeric::quadrature::integrate_one;

/// The square of the scale of the Cauchy prior on the standardized difference.
const SCALE_SQUARED: f64 = 0.5;

/// ln p(one)·p(other) / p(both), under a proper `prior`. The data's own constants cancel.
pub fn under_prior<S: Statistics>(one: &S, other: &S, prior: &Distribution) -> Option<f64> {
    let [one, other, both] = [one, other, &one.merged(other)].map(|seen| ln_evidence(seen, prior).ok().flatten());
    Some(one? + other? - both?).filter(|factor| !factor.is_nan())
}

/// The JZS test (Rouder and others 2009) on Welch's t and degrees of freedom, from two reference posteriors.
pub fn jzs(arms: [&NormalGamma; 2]) -> Option<f64> {
    let variances = arms.map(|arm| Wide::ONE / arm.precision.mean() / arm.beta);
    let variance = variances[0].plus(variances[1]);
    let df = [0, 1].map(|i| (variances[i] / variance).value().powi(2) / (2.0 * arms[i].precision.shape));
    let df = (df[0] + df[1]).recip();
    let t_squared = Wide::from((arms[0].m - arms[1].m).abs()).squared() / variance;
    let size = (arms[0].beta.recip() + arms[1].beta.recip()).recip();

    // The effect's variance g is inverse gamma, and u = ln g. With an effect, t is wider by √(1 + size·g).
    let ln_t = |widening: Wide| -0.5 * widening.ln() - 0.5 * (df + 1.0) * (t_squared / widening / df).ln_1p();
    let ln_prior = |u: f64| 0.5 * ((0.5 * SCALE_SQUARED / PI).ln() - u - SCALE_SQUARED * (-u).exp());
    let ln_term = |u: f64| ln_prior(u) + ln_t((Wide::from_ln(u) * size).plus(Wide::ONE));
    let peak = (t_squared / size).plus(SCALE_SQUARED.into()).ln();
    let breaks = [-8.0, (peak - 3.0).max(-4.0), peak, peak + 3.0, peak + 10.0, peak + 35.0];
    let top = breaks.into_iter().map(ln_term).fold(f64::NEG_INFINITY, f64::max);
    let mass = integrate_one(&breaks, 1e-10, |u| (ln_term(u) - top).exp());
    Some(top + mass.ln() - ln_t(Wide::ONE)).filter(|factor| !factor.is_nan())
}
