//! Exponential: f(x) = rate · exp(−rate·x), for x ≥ 0.

use super::gamma::RATE;
use super::prelude::*;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "exponential",
    aliases: &[],
    kind: Kind::Continuous,
    description: "Density rate·exp(−rate·x): the wait for an event that comes at a constant rate. Give rate, or scale = 1/rate, the mean.",
    parameters: &[RATE],
    example: r#"{"family": "exponential", "rate": 0.5}"#,
    build: |given| Ok(Exponential::new(given.number(0))?.into()),
};

/// An exponential distribution.
#[derive(Clone, Debug)]
pub struct Exponential {
    rate: f64,
    ln_rate: f64,
}

impl Exponential {
    /// Checks the parameters.
    pub fn new(rate: f64) -> Result<Self> {
        FAMILY.check(&[rate])?;
        Ok(Self { rate, ln_rate: rate.ln() })
    }

    #[inline]
    fn hazard(&self, x: Point) -> f64 {
        (x.distance_from(0.0) * self.rate).value()
    }
}

member!(Exponential: rate);

/// The cumulative hazard −ln P(X > x) where `tail` holds `p`: a standard exponential quantile.
pub(super) fn hazard_quantile(p: f64, tail: Tail) -> Wide {
    (-tail.other().ln_lower(p)).into()
}

impl Scalar for Exponential {
    fn support(&self) -> [f64; 2] {
        HALF_LINE
    }

    fn moments(&self) -> Moments {
        Moments::new(self.rate.recip(), (Wide::ONE / self.rate).squared(), 2.0, 6.0)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        random::exponential(rng) / self.rate
    }
}

impl Continuous for Exponential {
    #[inline]
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        self.ln_rate - self.hazard(x)
    }

    fn tails_inside(&self, x: Point) -> Tails {
        Tails::from_ln_upper(-self.hazard(x))
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        (hazard_quantile(p, tail) / self.rate).into()
    }

    fn peak(&self) -> Peak {
        Peak::End(Tail::Lower)
    }

    fn entropy(&self) -> Option<f64> {
        Some(1.0 - self.ln_rate)
    }
}
