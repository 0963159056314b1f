//! Successes and failures, which update a Beta prior: a + successes, b + failures.

use super::{Statistics, discounted_shape, inclusive_tails};
use crate::distribution::families::{Beta, BetaBinomial, BetaNegativeBinomial};
use crate::error::Result;
use crate::model::warning::Warning;
use crate::numeric::Tails;
use crate::numeric::evidence::beta_penalty;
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
#[derive(Clone, Debug)]
pub struct Trials {
    /// The successes in all.
    pub successes: f64,
    /// The failures in all.
    pub failures: f64,
    /// The log likelihood at its maximum.
    pub ln_peak: f64,
    /// Which total was left to chance.
    pub stopping: Stopping,
    /// A warning if the counts vary too much.
    pub overdispersion: Option<Warning>,
}

impl Trials {
    /// So many successes and failures, in any order, in a set number of trials.
    pub fn counted(successes: f64, failures: f64) -> Self {
        Self {
            successes,
            failures,
            ln_peak: ln_binomial_peak(successes, failures),
            stopping: Stopping::Trials,
            overdispersion: None,
        }
    }
}

impl Statistics for Trials {
    type Prior = Beta;

    fn posterior(&self, prior: &Beta) -> Result<Beta> {
        Beta::new(prior.a + self.successes, prior.b + self.failures)
    }

    fn ln_penalty(&self, prior: &Beta) -> f64 {
        beta_penalty(prior.a, prior.b, self.successes, self.failures)
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(self.ln_peak)
    }

    fn mle(&self) -> Option<Vec<f64>> {
        let trials = self.successes + self.failures;
        (trials > 0.0).then(|| vec![self.successes / trials])
    }

    fn prior_tails(&self, &Beta { a, b, .. }: &Beta, enough: f64) -> Result<Vec<Tails>> {
        let (successes, failures) = (self.successes, self.failures);
        Ok(vec![match self.stopping {
            Stopping::Trials => inclusive_tails(&BetaBinomial::new(successes + failures, a, b)?, successes, enough),
            Stopping::Successes => inclusive_tails(&BetaNegativeBinomial::new(successes, a, b)?, failures, enough),
        }])
    }

    fn discounted(prior: &Beta, factor: f64) -> Option<Result<Beta>> {
        Some(Beta::new(discounted_shape(prior.a, factor), discounted_shape(prior.b, factor)))
    }

    /// Jeffreys' prior.
    fn reference_prior() -> Option<Beta> {
        Beta::new(0.5, 0.5).ok()
    }

    fn overdispersion(&self) -> Option<Warning> {
        self.overdispersion.clone()
    }
}
