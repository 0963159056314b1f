//! Weibull: P(X > x) = exp(−(x/scale)^shape), for x ≥ 0.

use statrs::consts::EULER_MASCHERONI;

use super::exponential::hazard_quantile;
use super::prelude::*;
use crate::numeric::power_moments::Differences;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "weibull",
    aliases: &[],
    kind: Kind::Continuous,
    description: "P(X > x) = exp(−(x/scale)^shape): a lifetime whose hazard rises if shape > 1 and falls if shape < 1.",
    parameters: &[
        Parameter::number("shape", Domain::Shape, "the power of time in the cumulative hazard"),
        Parameter::number("scale", Domain::Positive, "the age by which 63% have failed"),
    ],
    example: r#"{"family": "weibull", "shape": 1.5, "scale": 2}"#,
    build: |given| Ok(Weibull::new(given.number(0), given.number(1))?.into()),
};

/// A Weibull distribution.
#[derive(Clone, Debug)]
pub struct Weibull {
    shape: f64,
    scale: f64,
    /// ln(shape / scale).
    ln_constant: f64,
}

impl Weibull {
    /// Checks the parameters.
    pub fn new(shape: f64, scale: f64) -> Result<Self> {
        FAMILY.check(&[shape, scale])?;
        Ok(Self { shape, scale, ln_constant: (Wide::from(shape) / scale).ln() })
    }

    fn at_hazard(&self, hazard: Wide) -> Wide {
        hazard.powf(self.shape.recip()) * self.scale
    }
}

member!(Weibull: shape, scale);

impl Scalar for Weibull {
    fn support(&self) -> [f64; 2] {
        HALF_LINE
    }

    fn moments(&self) -> Moments {
        Moments::from_differences(Differences::gamma_power(1.0, self.shape.recip()), self.scale)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.at_hazard(random::exponential(rng).into()).value()
    }
}

impl Continuous for Weibull {
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        let ln_ratio = x.ln_ratio(self.scale);
        match (self.shape * ln_ratio).exp() {
            f64::INFINITY => f64::NEG_INFINITY,
            hazard => self.ln_constant + (self.shape - 1.0) * ln_ratio - hazard,
        }
    }

    fn ln_pdf_at_end(&self, _: Tail) -> f64 {
        ln_power_limit(self.shape, self.ln_constant)
    }

    fn tails_inside(&self, x: Point) -> Tails {
        Tails::from_ln_upper(-(self.shape * x.ln_ratio(self.scale)).exp())
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        self.at_hazard(hazard_quantile(p, tail)).into()
    }

    fn peak(&self) -> Peak {
        let hazard = (self.shape - 1.0) / self.shape;
        if hazard > 0.0 { Peak::Inside(self.at_hazard(hazard.into()).value()) } else { Peak::End(Tail::Lower) }
    }

    fn entropy(&self) -> Option<f64> {
        Some(EULER_MASCHERONI * (1.0 - self.shape.recip()) + 1.0 - self.ln_constant)
    }
}
