//! mu plus a function of the spread, under a Normal-Gamma: a normal's quantile, or the logarithm of
//! a lognormal's mean. Given lambda it is normal, so its density is one integral over lambda.

use std::sync::Arc;

use statrs::consts::LN_SQRT_2PI;

use super::GammaPower;
use super::tabulated::Tabulated;
use crate::distribution::families::NormalGamma;
use crate::distribution::quantity::Quantity;
use crate::error::{Error, Result};
use crate::numeric::Wide;
use crate::numeric::saddle::{deviance, ln_peak};

/// What is added to mu.
#[derive(Clone, Copy, Debug)]
pub enum Shift {
    /// This many standard deviations.
    Sds(f64),
    /// Half the variance.
    HalfVariance,
}

/// The distribution of mu + `shift`.
pub fn shifted_mean(posterior: &NormalGamma, shift: Shift) -> Result<Arc<dyn Quantity>> {
    let precision = &posterior.precision;
    let sigma = (Wide::from(precision.rate) / precision.shape).sqrt().value();
    let moment = |power: f64| GammaPower::new(precision, power, Wide::ONE).mean();
    // `lean` is the shift at the mean lambda, in units of sigma.
    let (lean, power, mean_shift) = match shift {
        Shift::Sds(z) => (z, 0.5, moment(0.5).map(|mean| z * mean)),
        Shift::HalfVariance => (0.5 * sigma, 1.0, moment(1.0).map(|mean| 0.5 * mean)),
    };
    let standard = Standardized { shape: precision.shape, beta: posterior.beta, lean, shift };
    let width = posterior.beta.sqrt().recip().hypot(lean * power / precision.shape.sqrt());
    let mean = mean_shift.filter(|_| precision.shape > 0.5).map(|shift| posterior.m + shift);
    let ln_pdf = |widths: f64| standard.ln_pdf(widths * width) + width.ln();
    let table = Tabulated::new(posterior.m + sigma * lean, sigma * width, mean, ln_pdf);
    Ok(Arc::new(table.ok_or_else(|| Error::out_of_range("the compared quantity"))?))
}

/// The quantity less its value at the mean lambda, in units of sigma there.
struct Standardized {
    shape: f64,
    beta: f64,
    lean: f64,
    shift: Shift,
}

impl Standardized {
    /// The joint log density of `y` and t = ln √(lambda / its mean), less a constant.
    fn ln_joint(&self, y: f64, t: f64) -> f64 {
        let root = t.exp();
        let drift = match self.shift {
            Shift::Sds(_) => t.exp_m1(),
            Shift::HalfVariance => 2.0 * t.sinh(),
        };
        let error = y * root + self.lean * drift;
        let ln_gamma = -deviance(self.shape, Wide::from_ln(2.0 * t) * self.shape, self.shape * (2.0 * t).exp_m1());
        ln_gamma + t - 0.5 * self.beta * error * error
    }

    /// Where [`ln_joint`](Self::ln_joint) peaks in t, and its curvature there. Its slope is 0 at the
    /// root of a quadratic, in e^t or in e^2t.
    fn peak(&self, y: f64) -> (f64, f64) {
        let power = 2.0 * self.shape + 1.0;
        let reach = y + self.lean;
        let fall = 2.0 * self.shape + self.beta * reach * reach;
        match self.shift {
            Shift::Sds(_) => {
                let pull = self.beta * reach * self.lean;
                let radical = pull.hypot(2.0 * (fall * power).sqrt());
                let root = if pull > 0.0 { 0.5 * (pull + radical) / fall } else { 2.0 * power / (radical - pull) };
                (root.ln(), fall * root * root + power)
            }
            Shift::HalfVariance => {
                let radical = power.hypot(2.0 * (fall * self.beta).sqrt() * self.lean);
                (0.5 * (0.5 * (power + radical) / fall).ln(), 2.0 * radical)
            }
        }
    }

    /// By the trapezoid rule, which converges geometrically for a smooth hump.
    fn ln_pdf(&self, y: f64) -> f64 {
        let (centre, curvature) = self.peak(y);
        let step = (0.6 / curvature.sqrt()).min(0.09);
        let top = self.ln_joint(y, centre);
        let side = |direction: f64| {
            let heights = (1..600).map(|node| self.ln_joint(y, centre + direction * step * f64::from(node)) - top);
            heights.take_while(|&height| height > -30.0).map(f64::exp).sum::<f64>()
        };
        let constant = ln_peak(self.shape) + 0.5 * self.beta.ln() - LN_SQRT_2PI;
        constant + top + (2.0 * step * (1.0 + side(-1.0) + side(1.0))).ln()
    }
}
