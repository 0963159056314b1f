//! Successes and failures, which update a Beta prior: a + successes, b + failures.

use super::{Discount, Statistics, inclusive_tails, too_thin};
use crate::distribution::families::{Beta, BetaBinomial, BetaNegativeBinomial};
use crate::error::Result;
use crate::model::dispersion::Dispersion;
use crate::model::reading::{Reading, Variance};
use crate::numeric::Tails;
use crate::numeric::beta::Split;
use crate::numeric::evidence::ln_beta_occam_factor;
use crate::numeric::saddle::ln_binomial_peak;

/// What was fixed before the trials began.
#[derive(Clone, Copy, Debug)]
pub enum Stopping {
    /// Their number.
    Trials,
    /// The number of successes.
    Successes,
}

/// A likelihood ∝ p^successes · (1 − p)^failures.
#[derive(Clone, Copy, Debug)]
pub struct Trials {
    /// The successes in all.
    pub successes: f64,
    /// The failures in all.
    pub failures: f64,
    /// The log likelihood at its maximum.
    pub ln_peak: f64,
    /// Which total was left to chance.
    pub stopping: Stopping,
    /// How much the units vary.
    pub dispersion: Option<Dispersion>,
}

impl Trials {
    /// So many successes and failures, in any order, in a set number of trials.
    pub fn counted(successes: f64, failures: f64) -> Self {
        Self {
            successes,
            failures,
            ln_peak: ln_binomial_peak(successes, failures),
            stopping: Stopping::Trials,
            dispersion: None,
        }
    }
}

impl Statistics for Trials {
    type Prior = Beta;

    fn is_empty(&self) -> bool {
        self.successes + self.failures == 0.0
    }

    fn merged(&self, other: &Self) -> Self {
        let successes = self.successes + other.successes;
        let failures = self.failures + other.failures;
        let chance = Split::ratio(successes.into(), failures.into());
        let ln_likelihood = |part: &Self| part.ln_peak - chance.deviance(part.successes, part.failures);
        Self { successes, failures, ln_peak: ln_likelihood(self) + ln_likelihood(other), dispersion: None, ..*self }
    }

    fn posterior(&self, prior: &Beta) -> Result<Beta> {
        Beta::new(prior.a + self.successes, prior.b + self.failures)
    }

    fn ln_occam_factor(&self, prior: &Beta) -> f64 {
        ln_beta_occam_factor(prior.a, prior.b, self.successes, self.failures)
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(self.ln_peak)
    }

    fn mle(&self) -> Option<Vec<f64>> {
        let trials = self.successes + self.failures;
        (trials > 0.0).then(|| vec![self.successes / trials])
    }

    fn prior_tails(&self, &Beta { a, b, .. }: &Beta, enough: f64) -> Result<Vec<Tails>> {
        let Self { successes, failures, .. } = *self;
        Ok(vec![match self.stopping {
            Stopping::Trials => {
                inclusive_tails(&BetaBinomial::new((successes + failures).round(), a, b)?, successes.round(), enough)
            }
            Stopping::Successes => {
                inclusive_tails(&BetaNegativeBinomial::new(successes, a, b)?, failures.round(), enough)
            }
        }])
    }

    fn scaled(&self, factor: f64) -> Self {
        Self { successes: factor * self.successes, failures: factor * self.failures, ..*self }
    }

    fn discounted(prior: &Beta, discount: Discount) -> Result<Beta> {
        let discount = discount.limited(&[prior.a, prior.b]);
        Beta::new(discount.shape(prior.a), discount.shape(prior.b))
    }

    /// Jeffreys' prior, which is proper if the number of trials was fixed.
    fn reference_prior(&self) -> Option<Beta> {
        Beta::new(0.5, 0.5).ok().filter(|_| matches!(self.stopping, Stopping::Trials))
    }

    fn reference_posterior(&self) -> Result<Beta> {
        if self.successes > 0.0 {
            Beta::new(self.successes, self.failures + 0.5)
        } else {
            Err(too_thin("at least one value"))
        }
    }

    fn dispersion(&self) -> Option<Dispersion> {
        self.dispersion
    }

    fn reading(&self, part: &Self) -> Option<Reading> {
        Some(match self.stopping {
            Stopping::Trials => Reading::of(part.successes, part.successes + part.failures),
            Stopping::Successes => Reading::of(part.failures, part.successes),
        })
    }

    fn variance(&self) -> Option<Variance> {
        Some(Variance::of_count(if matches!(self.stopping, Stopping::Trials) { -1.0 } else { 1.0 }))
    }

    fn worth_of(&self, prior: &Beta) -> Option<Reading> {
        Some(match self.stopping {
            Stopping::Trials => Reading::of(prior.a, prior.a + prior.b),
            Stopping::Successes => Reading::of(prior.b, prior.a - 1.0),
        })
    }

    fn prior_worth(&self, worth: Reading) -> Result<Beta> {
        match self.stopping {
            Stopping::Trials => Beta::new(worth.amount(), (1.0 - worth.mean).max(f64::EPSILON) * worth.size),
            Stopping::Successes => Beta::new(worth.size + 1.0, worth.amount()),
        }
    }
}
