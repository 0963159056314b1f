//! The Gamma kernel z^a · e^−z / Γ(a), behind the gamma, inverse gamma and Poisson families.

use statrs::consts::EULER_MASCHERONI;

use super::inversion::{self, EXACT_START, Inverse, Probe};
use super::saddle::{HUGE_SHAPE, ROUGH_SHAPE, deviance, deviance_of_ratio, ln_peak, ln_power, uniform_tails};
use super::vector::{ln, map_lanes};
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

    #[inline]
    fn excess(self, shape: f64) -> f64 {
        (self.z.value() - shape) + self.lost
    }
}

impl From<Wide> for Scaled {
    #[inline]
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
        Self {
            inverse: Inverse::default(),
            shape,
            ln_constant: if shape <= SMALL_SHAPE { -xsf::gammaln(shape) } else { ln_peak(shape) },
        }
    }

    /// ln(z^(shape + extra) · e^−z / Γ(shape)). `extra` is −1 for the density of z,
    /// and 0 for that of ln z.
    #[inline]
    pub fn ln_kernel(&self, at: Scaled, extra: f64) -> f64 {
        if at.z.is_infinite() {
            return f64::NEG_INFINITY;
        } else if self.shape <= SMALL_SHAPE {
            return self.ln_constant + ln_power(at.z.ln(), self.shape + extra) - at.z.value();
        }
        let ln_kernel = self.ln_constant - deviance(self.shape, at.z, at.excess(self.shape));
        if extra == 0.0 || ln_kernel == f64::NEG_INFINITY { ln_kernel } else { ln_kernel + extra * at.z.ln() }
    }

    /// The log density of z/`rate` at each of `xs`, in vector lanes; NaN where that needs a [`Wide`].
    pub fn ln_pdf_vectorized(&self, rate: f64, xs: &[f64], out: &mut [f64]) {
        let (shape, constant, per_shape) = (self.shape, self.ln_constant, self.shape.recip());
        if shape <= SMALL_SHAPE {
            let constant = constant + rate.ln();
            return map_lanes(
                xs,
                out,
                #[inline(always)]
                |x| constant + (shape - 1.0) * ln(x * rate) - x * rate,
            );
        }
        map_lanes(
            xs,
            out,
            #[inline(always)]
            |x| constant - deviance_of_ratio(shape, x * rate * per_shape, x.mul_add(rate, -shape)) - ln(x),
        );
    }

    /// The z where `tail` holds `p`, for 0 < p < 1.
    pub fn quantile(&self, p: f64, tail: Tail) -> Wide {
        let (shape, (tail, p)) = (self.shape, tail.smaller(p));
        if shape >= EXACT_START {
            return self.start(p, tail);
        }
        let probe = |at: Wide| {
            let fall = -at.value();
            let (tails, ln_density) = (gamma_tails(shape, at.into()), self.ln_kernel(at.into(), 0.0));
            Probe::new(at, tails, ln_density, [shape + fall, fall, fall, fall])
        };
        self.inverse.quantile(p, tail, |p| self.start(p, tail), probe)
    }

    fn start(&self, p: f64, tail: Tail) -> Wide {
        let (shape, z) = (self.shape, tail.normal_quantile(p));
        if inversion::is_near_normal(shape, z) {
            return ((shape - 0.5) * inversion::cornish_fisher(shape, f64::INFINITY, z)).into();
        }
        // P ≈ x^shape / Γ(shape + 1) · exp(−x·shape/(shape + 1)) for small x.
        let ln_factorial = if shape < 1e-5 { -EULER_MASCHERONI * shape } else { xsf::gammaln(shape + 1.0) };
        let power_law = Wide::from_ln((tail.ln_lower(p) + ln_factorial) / shape);
        match power_law.value() / (shape + 1.0) {
            small if small < 0.3 => power_law * (1.0 + small * (1.0 + 1.5 * small)),
            _ => inversion::rough_gamma_quantile(shape, p, tail, z).into(),
        }
    }
}
