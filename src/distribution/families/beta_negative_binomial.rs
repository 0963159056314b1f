//! Beta negative binomial: P(k) = Γ(r + k) / (k!·Γ(r)) · B(a + r, b + k) / B(a, b).

use super::BetaPrime;
use super::beta::{A, B};
use super::negative_binomial::SUCCESSES;
use super::prelude::*;
use crate::distribution::compound::{self, Checkpoints, Compound};
use crate::numeric::beta_order::order_tails;
use crate::numeric::evidence::ln_beta_occam_factor;
use crate::numeric::random::{BetaDraws, GammaDraws, PoissonDraws};
use crate::numeric::saddle::ln_waiting_peak;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "beta_negative_binomial",
    aliases: &[],
    kind: Kind::Discrete,
    description: "The number of failures before the r-th success, when the chance of success is drawn from Beta(a, b). Its tail falls as k^−a.",
    parameters: &[SUCCESSES, A, B],
    example: r#"{"family": "beta_negative_binomial", "r": 3, "a": 8, "b": 12}"#,
    build: |given| Ok(BetaNegativeBinomial::new(given.number(0), given.number(1), given.number(2))?.into()),
};

/// A beta negative binomial distribution.
#[derive(Debug)]
pub struct BetaNegativeBinomial {
    r: f64,
    a: f64,
    b: f64,
    waits: GammaDraws,
    chances: BetaDraws,
    checkpoints: Checkpoints,
}

impl BetaNegativeBinomial {
    /// Checks the parameters.
    pub fn new(r: f64, a: f64, b: f64) -> Result<Self> {
        FAMILY.check(&[r, a, b])?;
        Ok(Self {
            r,
            a,
            b,
            waits: GammaDraws::new(r),
            chances: BetaDraws::new(a, b),
            checkpoints: Checkpoints::default(),
        })
    }

    /// The mean count at the mean chance, which is finite even where the mean is not.
    fn typical(&self) -> f64 {
        (Wide::from(self.r) * self.b / self.a).value()
    }
}

member! {
    BetaNegativeBinomial: r, a, b;

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        // About where the tail has fallen to 1/count.
        compound::cost(operation, count, 600.0 + 3.0 * (1.0 + self.typical()) * (count + 40.0).powf(self.a.recip()))
    }
}

impl Scalar for BetaNegativeBinomial {
    fn support(&self) -> [f64; 2] {
        HALF_LINE
    }

    fn moments(&self) -> Moments {
        let Self { r, a, b, .. } = *self;
        let less = a - 1.0;
        let [spread_r, spread_b] = [r, b].map(|x| Wide::from(x) * (x + less) / less);
        let variance = spread_r * spread_b / (a - 2.0);
        let skewness = Wide::from(less + 2.0 * r) * (less + 2.0 * b) / less / (a - 3.0) / variance.sqrt();
        let parts =
            (Wide::from(a) / spread_r / spread_b).plus(Wide::from(6.0) / spread_r).plus(Wide::from(6.0) / spread_b);
        let kurtosis = (parts * (a - 2.0) * less).plus((30.0 * a - 66.0).into()) / (a - 3.0) / (a - 4.0);
        let mean = Wide::from(r) * b / less;
        Moments::new(mean.value(), variance, skewness.value(), kurtosis.value()).with_power_tail(a)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        let rate = self.waits.draw(rng) / self.chances.odds(rng);
        PoissonDraws::new(rate.value()).draw(rng)
    }
}

impl Discrete for BetaNegativeBinomial {
    fn ln_mass(&self, k: f64) -> f64 {
        ln_waiting_peak(self.r, k) + ln_beta_occam_factor(self.a, self.b, self.r, k)
    }

    fn tails_at(&self, k: f64) -> Tails {
        self.checkpoints.tails(self, k, 2.0 * self.typical())
    }

    /// A count is about a Gamma(r) times a Gamma(b), over a Gamma(a). The product is taken for one gamma
    /// with its mean and variance.
    fn outline(&self) -> Option<(Distribution, f64)> {
        let Self { r, a, b, .. } = *self;
        let shape = r * b / (r + b + a.max(1.0));
        let is_wide = r * b / a > 1e4 && shape > 0.5;
        Some((BetaPrime::new(shape, a, 1.0, 1.0).ok().filter(|_| is_wide)?.into(), r * b / shape))
    }

    fn mode(&self) -> f64 {
        first_mode((self.r - 1.0) * ((self.b - 1.0) / (self.a + 1.0)) - 1.0)
    }
}

impl Compound for BetaNegativeBinomial {
    fn mass_ratio(&self, k: f64) -> (f64, f64) {
        ((k + self.r) * (k + self.b), (k + 1.0) * (k + self.r + self.a + self.b))
    }

    /// At most k failures: a Beta(r, k + 1) variable lies below the chance.
    fn integrated_tails(&self, k: f64) -> Tails {
        order_tails([self.r, k + 1.0], [self.a, self.b])
    }
}
