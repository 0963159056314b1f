//! Failures before the r-th success, with a Beta prior on the chance of success. The predictive is
//! beta negative binomial.

use super::prelude::*;
use crate::distribution::derived;
use crate::distribution::families::{Beta, BetaNegativeBinomial, BetaPrime};
use crate::model::statistics::{Stopping, Trials};
use crate::numeric::beta::Split;
use crate::numeric::memo::memoized;
use crate::numeric::saddle::ln_waiting_peak;

pub static MODEL: Model = Model {
    names: &["negative_binomial"],
    description: "Counts of failures before the r-th success.",
    known: &[families::negative_binomial::SUCCESSES],
    prior: &families::beta::FAMILY,
    quantity: "the chance of success, not the mean count: higher means fewer failures",
    reference: Some("Jeffreys' p^−1·(1 − p)^−½"),
    values: Values::Numbers(Domain::Count),
    summary: &[],
    predict: None,
    grouping: None,
    example: r#"{"likelihood": {"family": "negative_binomial", "r": 3}, "prior": {"family": "beta", "a": 3, "b": 3}, "data": [4, 7, 2, 5, 9, 3, 6, 1, 4, 8]}"#,
    observe: |input| observe(input, input.known[0]),
    targets: OF_COUNTS,
    estimator: |known, posterior, _| mean(typed(posterior)?, known[0]),
};

pub static GEOMETRIC_MODEL: Model = Model {
    names: &["geometric"],
    description: "Counts of failures before the first success.",
    known: &[],
    example: r#"{"likelihood": "geometric", "prior": {"family": "beta", "a": 3, "b": 3}, "data": [0, 4, 2, 7, 1, 0, 3, 1, 2, 5, 0, 1]}"#,
    observe: |input| observe(input, 1.0),
    estimator: |_, posterior, _| mean(typed(posterior)?, 1.0),
    ..MODEL
};

fn observe(input: &Input, r: f64) -> Result<Observation> {
    let counts = input.data.numbers(Domain::Count)?;
    let n = counts.len() as f64;
    let (successes, failures) = (n * r, sum_of(&counts, |k| k));
    let (chance, mean) = (Split::ratio(successes.into(), failures.into()), failures / n);
    let ln_mass = memoized(counts.len(), |k| ln_waiting_peak(r, k) - chance.deviance(r, k));
    let unit = |k: &f64| (n.recip(), (k - mean).powi(2) * chance.x.value() / failures);
    let dispersion = Dispersion::of_counts(counts.iter().map(unit), failures.min(successes));
    let ln_peak = sum(counts.iter().copied().map(ln_mass));
    let trials = Trials { successes, failures, ln_peak, stopping: Stopping::Successes, dispersion };
    Ok(Observation::new(trials, move |posterior: &Beta| BetaNegativeBinomial::new(r, posterior.a, posterior.b)))
}

/// r times the odds of failure.
fn mean(chance: &Beta, r: f64) -> Result<Arc<dyn quantity::Quantity>> {
    quantity::of(&derived("the compared quantity", BetaPrime::new(chance.b, chance.a, r, 1.0))?)
}
