//! Quantiles of a variable whose logarithm t has a log-concave density f, as a Gamma variable and
//! a Beta variable's odds have at every shape. Newton's method on a log tail then always converges.

use super::anchors::Anchors;
use super::vector::polynomial;
use super::{Tail, Tails, Wide};

/// From this shape on, the Cornish–Fisher start is already exact to a double.
pub(super) const EXACT_START: f64 = 1e12;

/// What is known at one value.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    at: Wide,
    tails: Tails,
    ln_density: f64,
    density: f64,
    slopes: [f64; 4],
}

impl Probe {
    /// From f at t = ln `at`, and the first four derivatives of ln f there.
    pub(super) fn new(at: Wide, tails: Tails, ln_density: f64, slopes: [f64; 4]) -> Self {
        Self { at, tails, ln_density, density: ln_density.exp(), slopes }
    }

    /// The change in t toward where `tail` holds `p`, and whether it gets there. A step that is
    /// shorter than `trust`, in the density's own scale, does.
    fn step(&self, p: f64, tail: Tail, trust: f64) -> (f64, bool) {
        let mass = self.tails.get(tail);
        let [slope, bend, ..] = self.slopes;
        if (mass - p).abs() <= f64::EPSILON * p {
            return (0.0, true);
        }
        let newton = tail.direction() * (p - mass) / self.density;
        let reach = newton.abs() * slope.abs().max(bend.abs().sqrt()).max(1.0);
        let resolved = mass > 1e-305;
        if resolved && reach < 0.3 {
            return (reverted_series(newton, self.slopes), reach < trust);
        }
        // Where the tail underflows, Mills' ratio gives its logarithm.
        let ln_mass = if resolved { mass.ln() } else { self.ln_density - (slope - bend / slope).abs().ln() };
        let hazard = (self.ln_density - ln_mass).exp();
        let mut inward = (p.ln() - ln_mass) / hazard;
        // The tail may fall as exp(−e^t); a full step outward would then overshoot by far.
        let steepening = (-bend / hazard).min(1.0);
        if inward * steepening < -1e-3 {
            inward = -(-inward * steepening).ln_1p() / steepening;
        }
        let arrived = inward.abs() <= 1e-14 * self.at.ln().abs().max(1.0);
        if inward.is_finite() { (tail.direction() * inward, arrived) } else { (0.0, true) }
    }

    /// Walks on to the probe from which one step reaches `p`, and returns it with that step.
    #[inline]
    fn approach(mut self, p: f64, tail: Tail, trust: f64, probe: &impl Fn(Wide) -> Self) -> (Self, f64) {
        for _ in 0..100 {
            match self.step(p, tail, trust) {
                (step, true) => return (self, step),
                (step, false) => self = probe(self.at * Wide::from_ln(step)),
            }
        }
        (self, 0.0)
    }
}

/// The inverse of a distribution function.
pub(super) type Inverse = Anchors<Probe>;

impl Inverse {
    /// Where `tail` holds `p`, which is at most ½. `start` gives a rough answer for any such p, and `at` probes.
    pub(super) fn invert(&self, p: f64, tail: Tail, start: impl Fn(f64) -> Wide, at: impl Fn(Wide) -> Probe) -> Wide {
        let probe_near = |p: f64| at(start(p)).approach(p, tail, 3e-3, &at).0;
        let anchor = self.get(p, tail, probe_near);
        let (last, step) = anchor.approach(p, tail, 6e-3, &at);
        // A last step is nearly always short, and then six terms give its exponential.
        let growth = 1.0 + step * polynomial(step, [1.0, 1. / 2., 1. / 6., 1. / 24., 1. / 120., 1. / 720.]);
        last.at * if step.abs() < 0.01 { growth.into() } else { Wide::from_ln(step) }
    }
}

/// The Taylor series of the quantile function to fifth order, in the Newton step `h`.
fn reverted_series(h: f64, [g1, g2, g3, g4]: [f64; 4]) -> f64 {
    let square = g1 * g1;
    let third = 2.0 * square - g2;
    let fourth = g1 * (7.0 * g2 - 6.0 * square) - g3;
    let fifth = square * (24.0 * square - 46.0 * g2) + 7.0 * g2 * g2 + 11.0 * g1 * g3 - g4;
    h * polynomial(h, [1.0, -0.5 * g1, third / 6.0, fourth / 24.0, fifth / 120.0])
}

/// The Cornish–Fisher quantile of G(a)/G(b) at the normal score `z`, where G is a Gamma variable
/// divided by its shape less ½. An infinite `b` leaves G(a) alone.
pub(super) fn cornish_fisher(a: f64, b: f64, z: f64) -> f64 {
    // Polygamma functions, expanded about shape − ½, give the cumulants of the logarithm.
    let (u, v) = ((a - 0.5).recip(), (b - 0.5).recip());
    let (s, t) = (u / (u + v), v / (u + v));
    let mean = (u * u - v * v) / 24.0;
    let sd = (u + v - (u * u * u + v * v * v) / 12.0).sqrt();
    let skewness = (t * t - s * s) * sd;
    let kurtosis = 2.0 * (s * s * s + t * t * t) * (u + v);
    let z2 = z * z;
    let first = skewness * (z2 - 1.0) / 6.0;
    let second = kurtosis * (z2 - 3.0) / 24.0 - skewness * skewness * (2.0 * z2 - 5.0) / 36.0;
    (mean + sd * (z + first + z * second)).exp()
}

/// Whether [`cornish_fisher`] is close at the score `z`, given the smaller shape.
pub(super) fn is_near_normal(shape: f64, z: f64) -> bool {
    shape > 1.2 && z * z < 3.0 * shape
}

/// A start for a Gamma variable away from its power-law end: Chernoff's bound in a far upper
/// tail, and otherwise Wilson and Hilferty's cube.
pub(super) fn rough_gamma_quantile(shape: f64, p: f64, tail: Tail, z: f64) -> f64 {
    let cube = shape * (1.0 - 1.0 / (9.0 * shape) + z / (3.0 * shape.sqrt())).powi(3);
    if tail == Tail::Upper && shape < 0.3 { (shape / p).ln().max(0.3) } else { cube.max(0.1 * shape) }
}
