//! Binomial: P(k) = C(n, k) · p^k · (1 − p)^(n − k).

use super::prelude::*;
use crate::numeric::beta::{Split, beta_tails};
use crate::numeric::random::BinomialDraws;
use crate::numeric::saddle::ln_binomial_peak;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "binomial",
    aliases: &[],
    kind: Kind::Discrete,
    description: "The number of successes in n trials, each with chance p.",
    parameters: &[TRIALS, Parameter::number("p", Domain::Probability, "the chance of success")],
    example: r#"{"family": "binomial", "n": 20, "p": 0.3}"#,
    build: |given| Ok(Binomial::new(given.number(0), given.number(1))?.into()),
};

/// A binomial distribution.
#[derive(Clone, Debug)]
pub struct Binomial {
    n: f64,
    p: f64,
    chance: Split,
    draws: BinomialDraws,
}

impl Binomial {
    /// Checks the parameters.
    pub fn new(n: f64, p: f64) -> Result<Self> {
        FAMILY.check(&[n, p])?;
        let chance = Split::at(p.into());
        Ok(Self { n, p, chance, draws: BinomialDraws::new(n, chance) })
    }
}

member!(Binomial: n, p);

pub(super) const TRIALS: Parameter = Parameter::number("n", Domain::Count, "the number of trials");

impl Scalar for Binomial {
    fn support(&self) -> [f64; 2] {
        match self.p {
            0.0 => [0.0, 0.0],
            1.0 => [self.n, self.n],
            _ => [0.0, self.n],
        }
    }

    fn moments(&self) -> Moments {
        let each = self.p * (1.0 - self.p);
        let variance = self.n * each;
        let skewness = (1.0 - 2.0 * self.p) / variance.sqrt();
        let kurtosis = (1.0 - 6.0 * each) / variance;
        Moments::new(self.n * self.p, variance.into(), skewness, kurtosis)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.draws.draw(rng)
    }
}

impl Discrete for Binomial {
    fn ln_mass(&self, k: f64) -> f64 {
        ln_binomial_peak(k, self.n - k) - self.chance.deviance(k, self.n - k)
    }

    fn tails_at(&self, k: f64) -> Tails {
        beta_tails(k + 1.0, self.n - k, self.chance).swapped()
    }

    fn mode(&self) -> f64 {
        first_mode((self.n + 1.0) * self.p - 1.0).min(self.n)
    }
}
