//! The Gamma kernel z^a · e^−z / Γ(a), behind the gamma, inverse gamma and Poisson families.

use statrs::consts::EULER_MASCHERONI;

use super::inversion::{self, EXACT_START, Inverse, Probe};
use super::saddle::{HUGE_SHAPE, Magnitude, ROUGH_SHAPE, deviance, ln_peak, uniform_tails};
use super::vector::{lanes, ln};
use super::{Tail, Tails, Wide};

/// Up to this shape the textbook log density is as exact as the saddle-point one, and faster.
pub(super) const SMALL_SHAPE: f64 = 16.0;

/// Below this, a lower tail is a pure power of its argument.
pub(super) const POWER_LAW: f64 = 1e-290;

/// An argument z with what rounding took from it, which matters when the shape is huge.
#[derive(Clone, Copy, Debug)]
pub struct Scaled {
    z: Wide,
    lost: f64,
}

impl Scaled {
    /// x · rate.
    #[inline]
    pub fn product(x: Wide, rate: f64) -> Self {
        match (x, x * rate) {
            (Wide::Plain(x), Wide::Plain(z)) => Self { z: z.into(), lost: x.mul_add(rate, -z) },
            (_, z) => z.into(),
        }
    }

    /// scale / x.
    #[inline]
    pub fn quotient(scale: f64, x: Wide) -> Self {
        match (x, Wide::from(scale) / x) {
            (Wide::Plain(x), Wide::Plain(z)) => Self { z: z.into(), lost: (-z).mul_add(x, scale) / x },
            (_, z) => z.into(),
        }
    }

    fn excess(self, shape: f64) -> f64 {
        (self.z.value() - shape) + self.lost
    }
}

impl From<Wide> for Scaled {
    fn from(z: Wide) -> Self {
        Self { z, lost: 0.0 }
    }
}

/// Both regularized incomplete gamma functions.
pub fn gamma_tails(shape: f64, at: Scaled) -> Tails {
    let z = at.z.value();
    if z == f64::INFINITY {
        Tails::ABOVE
    } else if shape >= HUGE_SHAPE {
        saddle_tails(shape, at)
    } else if z < POWER_LAW {
        gamma_tails(shape, Wide::from(POWER_LAW).into()).shrink_lower(shape * (at.z / POWER_LAW).ln())
    } else {
        Tails::compute(Tail::lower_if(z < shape.max(1.0)), |tail| match tail {
            Tail::Lower => xsf::gammainc(shape, z),
            Tail::Upper => xsf::gammaincc(shape, z),
        })
    }
}

/// [`gamma_tails`] to five digits, and quicker.
pub fn rough_gamma_tails(shape: f64, at: Scaled) -> Tails {
    if shape >= ROUGH_SHAPE && at.z.value().is_finite() { saddle_tails(shape, at) } else { gamma_tails(shape, at) }
}

fn saddle_tails(shape: f64, at: Scaled) -> Tails {
    let excess = at.excess(shape);
    let sd = shape.sqrt();
    uniform_tails(deviance(shape, at.z, excess), excess / sd, 2.0 / sd)
}

/// Gamma(shape) at rate 1.
#[derive(Clone, Debug)]
pub struct StandardGamma {
    inverse: Inverse,
    shape: f64,
    /// −ln Γ(shape) for a small shape, and otherwise the peak of the kernel.
    ln_constant: f64,
}

impl StandardGamma {
    /// The kernel of a positive shape.
    pub fn new(shape: f64) -> Self {
        let ln_constant = if shape <= SMALL_SHAPE { -xsf::gammaln(shape) } else { ln_peak(shape) };
        Self { inverse: Inverse::default(), shape, ln_constant }
    }

    /// ln(z^(shape + extra) · e^−z / Γ(shape)). `extra` is −1 for the density of z,
    /// and 0 for that of ln z.
    #[inline]
    pub fn ln_kernel(&self, at: Scaled, extra: f64) -> f64 {
        if at.z.is_infinite() {
            return f64::NEG_INFINITY;
        } else if self.shape <= SMALL_SHAPE {
            return self.textbook_form(at.z, extra);
        }
        let ln_kernel = self.saddle_point_form(at.z, at.excess(self.shape));
        if ln_kernel == f64::NEG_INFINITY { ln_kernel } else { ln_kernel + at.z.ln_pow(extra) }
    }

    /// The log density of z/`rate` at each of `xs`, in vector lanes; NaN where that needs a [`Wide`].
    pub fn ln_pdf_vectorized(&self, rate: f64, xs: &[f64], out: &mut [f64]) {
        if self.shape <= SMALL_SHAPE {
            let ln_rate = rate.ln();
            return lanes!(xs, out, |x, _| self.textbook_form(x * rate, -1.0) + ln_rate);
        }
        lanes!(xs, out, |x, _| self.saddle_point_form(x * rate, x.mul_add(rate, -self.shape)) - ln(x));
    }

    #[inline(always)]
    fn textbook_form(&self, z: impl Magnitude + Into<Wide>, extra: f64) -> f64 {
        self.ln_constant + z.ln_pow(self.shape + extra) - z.into().value()
    }

    /// The log density of ln z, given z − shape.
    #[inline(always)]
    fn saddle_point_form(&self, z: impl Magnitude, excess: f64) -> f64 {
        self.ln_constant - z.deviance(self.shape, 1.0, excess)
    }

    /// The z where `tail` holds `p`, for 0 < p < 1.
    pub fn quantile(&self, p: f64, tail: Tail) -> Wide {
        let (tail, p) = tail.smaller(p);
        if self.shape >= EXACT_START {
            return self.start(p, tail);
        }
        let probe = |at: Wide| {
            let fall = -at.value();
            let slopes = [self.shape + fall, fall, fall, fall];
            Probe::new(at, gamma_tails(self.shape, at.into()), self.ln_kernel(at.into(), 0.0), slopes)
        };
        self.inverse.invert(p, tail, |p| self.start(p, tail), probe)
    }

    fn start(&self, p: f64, tail: Tail) -> Wide {
        let shape = self.shape;
        let z = tail.normal_quantile(p);
        if inversion::is_near_normal(shape, z) {
            return ((shape - 0.5) * inversion::cornish_fisher(shape, f64::INFINITY, z)).into();
        }
        // P ≈ x^shape / Γ(shape + 1) · exp(−x·shape/(shape + 1)) for small x.
        let ln_factorial = if shape < 1e-5 { -EULER_MASCHERONI * shape } else { xsf::gammaln(shape + 1.0) };
        let power_law = Wide::from_ln((tail.ln_lower(p) + ln_factorial) / shape);
        let small = power_law.value() / (shape + 1.0);
        let correction = 1.0 + small * (1.0 + 1.5 * small);
        if small < 0.3 { power_law * correction } else { inversion::rough_gamma_quantile(shape, p, tail, z).into() }
    }
}
