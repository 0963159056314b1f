//! Inverse gamma: 1/X for X ~ Gamma(shape, rate = scale).

use super::Gamma;
use super::prelude::*;
use crate::numeric::gamma::{Scaled, gamma_tails};

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "inverse_gamma",
    aliases: &[],
    kind: Kind::Continuous,
    description: "Density ∝ x^(−shape−1)·exp(−scale/x): the reciprocal of a gamma variable whose rate is scale. The prior of a variance.",
    parameters: &[
        Parameter::number("shape", Domain::Shape, "as a prior, half the number of values seen"),
        Parameter::number("scale", Domain::Positive, "as a prior, half their sum of squares"),
    ],
    example: r#"{"family": "inverse_gamma", "shape": 6, "scale": 5}"#,
    build: |given| Ok(InverseGamma::new(given.number(0), given.number(1))?.into()),
};

/// An inverse gamma distribution.
#[derive(Clone, Debug)]
pub struct InverseGamma {
    /// The distribution of 1/X.
    pub(crate) reciprocal: Gamma,
}

impl InverseGamma {
    /// Checks the parameters.
    pub fn new(shape: f64, scale: f64) -> Result<Self> {
        FAMILY.check(&[shape, scale])?;
        Ok(Self { reciprocal: Gamma::new(shape, scale)? })
    }

    fn scaled(&self, x: Point) -> Scaled {
        Scaled::quotient(self.reciprocal.rate, x.distance_from(0.0))
    }
}

member!(InverseGamma: shape = reciprocal.shape, scale = reciprocal.rate);

impl Scalar for InverseGamma {
    fn support(&self) -> [f64; 2] {
        HALF_LINE
    }

    fn moments(&self) -> Moments {
        let Gamma { shape: a, rate: scale, .. } = self.reciprocal;
        let mean = Wide::from(scale) / (a - 1.0);
        let skewness = 4.0 * (a - 2.0).sqrt() / (a - 3.0);
        let kurtosis = (30.0 * a - 66.0) / (a - 3.0) / (a - 4.0);
        Moments::new(mean.value(), mean.squared() / (a - 2.0), skewness, kurtosis).with_power_tail(a)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        (Wide::ONE / self.reciprocal.draw_wide(rng)).value()
    }
}

impl Continuous for InverseGamma {
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        self.reciprocal.ln_weighted(self.scaled(x), 1.0)
    }

    fn ln_pdf_at_end(&self, _: Tail) -> f64 {
        f64::NEG_INFINITY
    }

    fn tails_inside(&self, x: Point) -> Tails {
        gamma_tails(self.reciprocal.shape, self.scaled(x)).swapped()
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        (Wide::ONE / self.reciprocal.quantile_inside(p, tail.other()).distance).into()
    }

    fn peak(&self) -> Peak {
        Peak::Inside(self.reciprocal.rate / (self.reciprocal.shape + 1.0))
    }

    fn entropy(&self) -> Option<f64> {
        Some(self.reciprocal.entropy_with(-1.0))
    }
}
