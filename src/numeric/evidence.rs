//! How much averaging over a conjugate prior lowers a likelihood from its peak.
//!
//! Evidence = likelihood × prior ÷ posterior at any parameter value. At the posterior mean the
//! terms are deviances and peak heights, and none cancels.

use super::Wide;
use super::saddle::{deviance, ln_gamma_ratio, ln_peak};
use super::sum::{cross, sum};

/// ln E\[L(λ) / max L\] for L = λ^events · e^(−λ·exposure) and λ ~ Gamma(shape, rate). With no
/// exposure L has no maximum, and it is measured from λ = 1.
pub fn ln_gamma_occam_factor(shape: f64, rate: f64, events: f64, exposure: f64) -> f64 {
    if exposure == 0.0 {
        return ln_gamma_ratio(shape, events) - events * rate.ln();
    }
    if events == 0.0 {
        return -shape * (Wide::from(exposure) / rate).ln_1p();
    }
    let total = Wide::from(rate).plus(exposure.into());
    let mean = Wide::from(shape + events) / total;
    // mean·rate − shape, from exact products unless they leave a double's range.
    let exact = cross(rate, events, shape, exposure);
    let excess = if exact.is_normal() || (exact == 0.0 && (rate * events).is_normal()) {
        exact / total.value()
    } else {
        (Wide::from(rate) / total * events).value() - (Wide::from(exposure) / total * shape).value()
    };
    let prior_deviance = deviance(shape, mean * rate, excess);
    let data_deviance = deviance(events, mean * exposure, -excess);
    ln_peak(shape) - ln_peak(shape + events) - prior_deviance - data_deviance
}

/// ln E\[L(p) / max L\] for L = Π p^counts and p ~ Dirichlet(alpha): independent Gammas, given
/// their sum.
pub fn ln_dirichlet_occam_factor(alpha: &[f64], counts: &[f64]) -> f64 {
    let size = sum(alpha.iter().copied());
    let n: f64 = counts.iter().sum();
    if n == 0.0 {
        return 0.0;
    }
    let cells = alpha.iter().zip(counts).map(|(&shape, &count)| ln_gamma_occam_factor(shape, size, count, n));
    sum(cells) - (ln_peak(size) - ln_peak(size + n))
}

/// [`ln_dirichlet_occam_factor`] for a Beta prior.
pub fn ln_beta_occam_factor(a: f64, b: f64, successes: f64, failures: f64) -> f64 {
    ln_dirichlet_occam_factor(&[a, b], &[successes, failures])
}
