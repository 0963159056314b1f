//! Successes in trials, with a Beta prior on their chance. The predictive is beta-binomial.

use super::prelude::*;
use crate::distribution::families::{Beta, BetaBinomial};
use crate::domain::MAX_COUNT;
use crate::error::Error;
use crate::model::groups::Chances;
use crate::model::statistics::{Stopping, Trials};
use crate::numeric::beta::Split;
use crate::numeric::saddle::{ln_binomial_peak, ln_sequence_peak};

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["binomial", "bernoulli"],
    description: "Successes and failures: conversions, defects, wins.",
    prior: &families::beta::FAMILY,
    parameter: "the chance of success",
    reference: Some("Beta(½, ½)"),
    example: r#"{"likelihood": "binomial", "prior": {"family": "beta", "a": 2, "b": 2}, "data": [1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0]}"#,
    targets: OF_COUNTS,
    values: Binomial::VALUES,
    forms: &[data::TRIALS],
    predict: &[Parameter::number("trials", Domain::Count, "the number of new trials").or(1.0)],
    grouping: Some(&Chances),
    build: |_, _| Box::new(Binomial),
    ..PLAIN
};

/// Successes in trials.
#[derive(Clone, Debug)]
pub struct Binomial;

impl Conjugate for Binomial {
    type Statistics = Trials;
    const VALUES: Values = Values::Binary;

    fn reduce(&self, data: Data<'_>) -> Result<Trials> {
        data.check_possible()?;
        let seen = match data {
            Data::Trials { successes, trials } => batches(successes, trials),
            data => sequence(data.values()?),
        };
        if seen.successes + seen.failures > MAX_COUNT {
            return Err(Error::limit("the trials add up to more than 2^53, beyond which counts are not exact"));
        }
        Ok(seen)
    }

    fn sized<'a>(&self, successes: &'a [f64], trials: &'a [f64]) -> Data<'a> {
        Data::Trials { successes, trials }
    }

    fn predictive(&self, posterior: &Beta, trials: f64) -> Result<Distribution> {
        Ok(BetaBinomial::new(trials, posterior.a, posterior.b)?.into())
    }
}

fn sequence(outcomes: &[f64]) -> Trials {
    let successes = sum_of(outcomes, |outcome| outcome);
    let failures = outcomes.len() as f64 - successes;
    Trials { ln_peak: ln_sequence_peak(&[successes, failures]), ..Trials::counted(successes, failures) }
}

fn batches(counts: &[f64], sizes: &[f64]) -> Trials {
    let successes = sum_of(counts, |k| k);
    let failures = sum_of(sizes, |n| n) - successes;
    if counts.len() < 2 {
        return Trials::counted(successes, failures);
    }
    let batches = || counts.iter().zip(sizes).filter(|(_, n)| **n > 0.0).map(|(&k, &n)| (k, n - k));
    let chance = Split::ratio(successes.into(), failures.into());
    let [p, q] = [chance.x, chance.y].map(Wide::value);
    let trials = successes + failures;
    let unit = |(k, rest): (f64, f64)| ((k + rest) / trials, (k * q - rest * p).powi(2) / (trials * p * q));
    let has_batches = sizes.iter().any(|&n| n > 1.0);
    let ln_peak = sum(batches().map(|(k, rest)| ln_binomial_peak(k, rest) - chance.deviance(k, rest)));
    Trials {
        successes,
        failures,
        ln_peak,
        stopping: Stopping::Trials,
        dispersion: Dispersion::of_counts(batches().map(unit), sum_of(sizes, |n| n * n) / trials)
            .filter(|_| has_batches),
    }
}
