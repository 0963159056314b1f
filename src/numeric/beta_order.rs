//! P(U ≤ V) for two Beta variables, which gives the tails of the beta-binomial and beta negative
//! binomial families at any count.

use super::beta::{Split, beta_deviance, beta_tails, ln_beta_peak};
use super::quadrature::integrate_one;
use super::{Tail, Tails, Wide};

/// The tails of U − V at 0, for U ~ Beta(`u`) and V ~ Beta(`v`).
pub fn order_tails(u: [f64; 2], v: [f64; 2]) -> Tails {
    // About the variance of the log odds. The wider variable's tail is smooth across the narrower.
    let spread = |shapes: [f64; 2]| shapes.iter().map(|shape| (1.0 + shape.recip()) / shape).sum::<f64>();
    if spread(v) <= spread(u) { mean_tails(u, v) } else { mean_tails(v, u).swapped() }
}

/// The mean of Beta(c, d)'s tails at a point drawn from Beta(a, b), by quadrature over t, the log
/// odds less ln(a/b). The integrand is log-concave.
fn mean_tails([c, d]: [f64; 2], [a, b]: [f64; 2]) -> Tails {
    let mode = Wide::from(a) / b;
    let ln_peak = ln_beta_peak(a, b);
    // At tiny shapes the integrand is very low and very wide, so a low peak's height stays outside it.
    let ln_outside = ln_peak.min(0.0);
    // The small tail's integrand peaks near the mode of the product of the two densities.
    let centre = (Wide::from(c) / a).ln_1p() - (Wide::from(d) / b).ln_1p();
    let width = ((a + c).recip() + (b + d).recip()).sqrt().min(0.5);
    Tails::compute(Tail::lower_if(centre > 0.0), |tail| {
        let integrand = |t: f64| {
            let at = Split::odds(mode * Wide::from_ln(t));
            // (a + b)·x − a, from t itself: exact even if the density is narrower than an ulp.
            let excess = if t < 0.0 { (at.y * a).value() * t.exp_m1() } else { -(at.x * b).value() * (-t).exp_m1() };
            let density = (ln_peak - ln_outside - beta_deviance(a, b, at.x, at.y, excess)).exp();
            if density == 0.0 { 0.0 } else { density * beta_tails(c, d, at).get(tail) }
        };
        let mut breaks = vec![centre];
        let mut highest = integrand(centre);
        for side in [-1.0, 1.0] {
            let mut reach = 4.0 * width;
            while reach < 1e305 {
                let t = centre + side * reach;
                breaks.push(t);
                let height = integrand(t);
                highest = highest.max(height);
                if height * (reach / width) <= 1e-17 * highest {
                    break;
                }
                reach *= 2.5;
            }
        }
        breaks.sort_by(f64::total_cmp);
        (Wide::from_ln(ln_outside) * integrate_one(&breaks, 1e-12, integrand)).value().min(1.0)
    })
}
