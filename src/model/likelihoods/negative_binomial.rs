//! Failures before the r-th success, with a Beta prior on the chance of success. The predictive is
//! beta negative binomial.

use super::prelude::*;
use crate::distribution::families::{Beta, BetaNegativeBinomial, BetaPrime};
use crate::model::statistics::{Stopping, Trials};
use crate::numeric::beta::Split;
use crate::numeric::memo::memoized;
use crate::numeric::saddle::ln_waiting_peak;

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["negative_binomial"],
    description: "Counts of failures before the r-th success.",
    known: &[families::negative_binomial::SUCCESSES],
    prior: &families::beta::FAMILY,
    parameter: "the chance of success, not the mean count: higher means fewer failures",
    reference: Some("Jeffreys' p^−1·(1 − p)^−½"),
    example: r#"{"likelihood": {"family": "negative_binomial", "r": 3}, "prior": {"family": "beta", "a": 3, "b": 3}, "data": [4, 7, 2, 5, 9, 3, 6, 1, 4, 8]}"#,
    targets: OF_COUNTS,
    values: NegativeBinomial::VALUES,
    build: |known, _| Box::new(NegativeBinomial { r: known.number(0) }),
    ..PLAIN
};

/// Its twin.
pub static GEOMETRIC_MODEL: Model = Model {
    names: &["geometric"],
    description: "Counts of failures before the first success.",
    known: &[],
    example: r#"{"likelihood": "geometric", "prior": {"family": "beta", "a": 3, "b": 3}, "data": [0, 4, 2, 7, 1, 0, 3, 1, 2, 5, 0, 1]}"#,
    build: |_, _| Box::new(NegativeBinomial { r: 1.0 }),
    ..MODEL
};

/// Failures before the r-th success.
#[derive(Clone, Debug)]
pub struct NegativeBinomial {
    /// The known number of successes.
    pub r: f64,
}

impl Conjugate for NegativeBinomial {
    type Statistics = Trials;
    const VALUES: Values = Values::Numbers(Domain::Count);

    fn reduce(&self, data: Data<'_>) -> Result<Trials> {
        let counts = data.values()?;
        let n = counts.len() as f64;
        let successes = n * self.r;
        let failures = sum_of(counts, |k| k);
        let chance = Split::ratio(successes.into(), failures.into());
        let ln_mass = memoized(counts.len(), |k| ln_waiting_peak(self.r, k) - chance.deviance(self.r, k));
        let unit = |k: &f64| (n.recip(), (k - failures / n).powi(2) * chance.x.value() / failures);
        let dispersion = Dispersion::of_counts(counts.iter().map(unit), failures.min(successes));
        let ln_peak = sum(counts.iter().copied().map(ln_mass));
        Ok(Trials { successes, failures, ln_peak, stopping: Stopping::Successes, dispersion })
    }

    fn predictive(&self, posterior: &Beta, _: f64) -> Result<Distribution> {
        Ok(BetaNegativeBinomial::new(self.r, posterior.a, posterior.b)?.into())
    }

    fn quantity(&self, posterior: &Beta, _: Target) -> Result<Arc<dyn Quantity>> {
        // The mean is r times the odds of failure.
        member(BetaPrime::new(posterior.b, posterior.a, self.r, 1.0))
    }
}
