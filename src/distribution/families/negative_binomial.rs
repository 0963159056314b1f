//! Negative binomial: P(k) = Γ(r + k) / (k!·Γ(r)) · p^r · (1 − p)^k, with p = r / (r + mean).
//!
//! The mean is canonical because p rounds to 1 when r is large, as it is after much data.

use super::prelude::*;
use crate::numeric::beta::{Split, beta_tails};
use crate::numeric::random::{GammaDraws, PoissonDraws};
use crate::numeric::saddle::ln_waiting_peak;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "negative_binomial",
    aliases: &[],
    kind: Kind::Discrete,
    description: "The number of failures before the r-th success, or a Poisson count with a gamma rate. Give r, and mean or the chance of success p, where mean = r(1−p)/p.",
    parameters: &[
        SUCCESSES,
        Parameter::number("mean", Domain::NonNegative, "the mean count").spelled(&[Spelling {
            name: "p",
            meaning: "the chance of success: mean = r(1−p)/p",
            domain: Domain::PositiveProbability,
            convert: |p, earlier| earlier.number(0) * (1.0 - p) / p,
        }]),
    ],
    example: r#"{"family": "negative_binomial", "r": 5, "mean": 8}"#,
    build: |given| Ok(NegativeBinomial::new(given.number(0), given.number(1))?.into()),
};

/// A negative binomial distribution.
#[derive(Clone, Debug)]
pub struct NegativeBinomial {
    r: f64,
    mean: f64,
    chance: Split,
    draws: GammaDraws,
}

impl NegativeBinomial {
    /// Checks the parameters.
    pub fn new(r: f64, mean: f64) -> Result<Self> {
        FAMILY.check(&[r, mean])?;
        Ok(Self { r, mean, chance: Split::ratio(r.into(), mean.into()), draws: GammaDraws::new(r) })
    }
}

member!(NegativeBinomial: r, mean);

/// How many successes are waited for.
pub const SUCCESSES: Parameter =
    Parameter::number("r", Domain::Shape, "the number of successes waited for, which need not be whole");

impl Scalar for NegativeBinomial {
    fn support(&self) -> [f64; 2] {
        if self.mean == 0.0 { [0.0; 2] } else { HALF_LINE }
    }

    fn moments(&self) -> Moments {
        let Split { x: p, y: q, .. } = self.chance;
        let variance = Wide::from(self.mean) / p;
        let skewness = (Wide::from(1.0 + q.value()) / (q * self.r).sqrt()).value();
        Moments::new(self.mean, variance, skewness, 6.0 / self.r + (Wide::ONE / variance).value())
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        PoissonDraws::new((self.draws.draw(rng) * self.mean / self.r).value()).draw(rng)
    }
}

impl Discrete for NegativeBinomial {
    fn ln_mass(&self, k: f64) -> f64 {
        ln_waiting_peak(self.r, k) - self.chance.deviance(self.r, k)
    }

    fn tails_at(&self, k: f64) -> Tails {
        beta_tails(self.r, k + 1.0, self.chance)
    }

    fn mode(&self) -> f64 {
        first_mode((self.r - 1.0) / self.r * self.mean - 1.0)
    }
}
