//! Beta-binomial: P(k) = C(n, k) · B(a + k, b + n − k) / B(a, b).

use super::Beta;
use super::beta::{A, B};
use super::binomial::TRIALS;
use super::prelude::*;
use crate::distribution::compound::{self, Checkpoints, Compound};
use crate::numeric::beta::Split;
use crate::numeric::beta_order::order_tails;
use crate::numeric::evidence::ln_beta_occam_factor;
use crate::numeric::random::{BetaDraws, BinomialDraws};
use crate::numeric::saddle::ln_binomial_peak;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "beta_binomial",
    aliases: &[],
    kind: Kind::Discrete,
    description: "The number of successes in n trials that share one chance, drawn from Beta(a, b).",
    parameters: &[TRIALS, A, B],
    example: r#"{"family": "beta_binomial", "n": 20, "a": 3, "b": 7}"#,
    build: |given| Ok(BetaBinomial::new(given.number(0), given.number(1), given.number(2))?.into()),
};

/// A beta-binomial distribution.
#[derive(Debug)]
pub struct BetaBinomial {
    n: f64,
    a: f64,
    b: f64,
    draws: BetaDraws,
    checkpoints: Checkpoints,
}

impl BetaBinomial {
    /// Checks the parameters.
    pub fn new(n: f64, a: f64, b: f64) -> Result<Self> {
        FAMILY.check(&[n, a, b])?;
        Ok(Self { n, a, b, draws: BetaDraws::new(a, b), checkpoints: Checkpoints::default() })
    }
}

member! {
    BetaBinomial: n, a, b;

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        compound::cost(operation, count, self.n)
    }
}

impl Scalar for BetaBinomial {
    fn support(&self) -> [f64; 2] {
        [0.0, self.n]
    }

    fn moments(&self) -> Moments {
        let Self { n, a, b, .. } = *self;
        let size = a + b;
        let chance = Split::ratio(a.into(), b.into());
        let each = chance.x * chance.y;
        let variance = each * n * ((size + n) / (size + 1.0));
        let lean = (b - a) / size;
        let asymmetry = Wide::from(lean.abs() * ((size + 2.0 * n) / (size + 2.0)));
        let skewness = (asymmetry / variance.sqrt()).value().copysign(lean);
        let per_size = |x: f64, y: f64| (x / (size + 2.0)) * (y / (size + 3.0));
        let spread = per_size(size, size - 1.0) + 6.0 * (per_size(n, size + n) - each.value() * per_size(size, size));
        let kurtosis = spread * (Wide::ONE / variance).value() - per_size(6.0, 5.0 * size + 6.0);
        Moments::new((chance.x * n).value(), variance, skewness, kurtosis)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        BinomialDraws::new(self.n, self.draws.split(rng)).draw(rng)
    }
}

impl Discrete for BetaBinomial {
    fn ln_mass(&self, k: f64) -> f64 {
        ln_binomial_peak(k, self.n - k) + ln_beta_occam_factor(self.a, self.b, k, self.n - k)
    }

    fn tails_at(&self, k: f64) -> Tails {
        self.checkpoints.tails(self, k, self.n * (self.a / (self.a + self.b)))
    }

    /// The beta with the mean and variance of the share of successes, once the counts are many.
    fn outline(&self) -> Option<(Distribution, f64)> {
        let Self { n, a, b, .. } = *self;
        let kept = (n - 1.0) / (a + b + n);
        let is_wide = self.moments().sd().is_some_and(|sd| sd > 100.0);
        Some((Beta::new(a * kept, b * kept).ok().filter(|_| is_wide)?.into(), n))
    }

    fn mode(&self) -> f64 {
        let (a, b) = (self.a - 1.0, self.b - 1.0);
        if a > 0.0 && b > 0.0 {
            return first_mode((self.n + 1.0) * (a / (a + b)) - 1.0).min(self.n);
        }
        if self.a > self.b { self.n } else { 0.0 }
    }
}

impl Compound for BetaBinomial {
    fn mass_ratio(&self, k: f64) -> (f64, f64) {
        ((self.n - k) * (k + self.a), (k + 1.0) * ((self.n - k - 1.0) + self.b))
    }

    /// At most k successes: the chance lies below the (k + 1)-th of n ordered uniforms.
    fn integrated_tails(&self, k: f64) -> Tails {
        order_tails([self.a, self.b], [k + 1.0, self.n - k])
    }
}
