//! Pareto: P(X > x) = (minimum/x)^shape, for x ≥ minimum.

use super::exponential::hazard_quantile;
use super::prelude::*;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "pareto",
    aliases: &[],
    kind: Kind::Continuous,
    description: "P(X > x) = (minimum/x)^shape from minimum on. The prior of a uniform's upper end.",
    parameters: &[
        Parameter::number("shape", Domain::Shape, "as a prior, the number of values seen"),
        Parameter::number("minimum", Domain::Positive, "the least possible value"),
    ],
    example: r#"{"family": "pareto", "shape": 5, "minimum": 1}"#,
    build: |given| Ok(Pareto::new(given.number(0), given.number(1))?.into()),
};

/// A Pareto distribution.
#[derive(Clone, Debug)]
pub struct Pareto {
    pub(crate) shape: f64,
    pub(crate) minimum: f64,
    /// ln(shape / minimum).
    ln_height: f64,
}

impl Pareto {
    /// Checks the parameters.
    pub fn new(shape: f64, minimum: f64) -> Result<Self> {
        FAMILY.check(&[shape, minimum])?;
        Ok(Self { shape, minimum, ln_height: (Wide::from(shape) / minimum).ln() })
    }

    fn at_hazard(&self, hazard: Wide) -> Point {
        Point { origin: self.minimum, below: false, distance: (hazard / self.shape).exp_m1() * self.minimum }
    }
}

member!(Pareto: shape, minimum);

impl Scalar for Pareto {
    fn support(&self) -> [f64; 2] {
        [self.minimum, f64::INFINITY]
    }

    fn moments(&self) -> Moments {
        let a = self.shape;
        let variance = (Wide::from(self.minimum) / (a - 1.0)).squared() * (a / (a - 2.0));
        let skewness = 2.0 * ((a + 1.0) / (a - 3.0)) * ((a - 2.0) / a).sqrt();
        let kurtosis = 6.0 * (a / (a - 3.0)) * ((a + 1.0 - (6.0 + 2.0 / a) / a) / (a - 4.0));
        Moments::new(self.minimum * (a / (a - 1.0)), variance, skewness, kurtosis).with_power_tail(a)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.at_hazard(random::exponential(rng).into()).value()
    }
}

impl Continuous for Pareto {
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        self.ln_height - (self.shape + 1.0) * x.ln_ratio(self.minimum)
    }

    fn tails_inside(&self, x: Point) -> Tails {
        Tails::from_ln_upper(-self.shape * x.ln_ratio(self.minimum))
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        self.at_hazard(hazard_quantile(p, tail))
    }

    fn peak(&self) -> Peak {
        Peak::End(Tail::Lower)
    }

    fn entropy(&self) -> Option<f64> {
        Some(1.0 + self.shape.recip() - self.ln_height)
    }
}
