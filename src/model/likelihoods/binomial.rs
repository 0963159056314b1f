//! Successes in trials, with a Beta prior on their chance. The predictive is beta-binomial.

use super::prelude::*;
use crate::distribution::families::{Beta, BetaBinomial};
use crate::distribution::{Distribution, derived};
use crate::error::{Error, show};
use crate::json::{Fields, MAX_COUNT, Node, Pair};
use crate::model::groups::{Grouping, Hyper, Tally};
use crate::model::statistics::{AnyStatistics, Stopping, Trials};
use crate::model::warning::Warning;
use crate::numeric::beta::Split;
use crate::numeric::evidence::penalty_slope;
use crate::numeric::saddle::{digamma_gap, ln_binomial_peak, ln_sequence_peak};

pub static MODEL: Model = Model {
    names: &["binomial", "bernoulli"],
    description: "Successes and failures: conversions, defects, wins.",
    known: &[],
    prior: &families::beta::FAMILY,
    quantity: "the chance of success",
    reference: Some("Beta(½, ½)"),
    values: Values::Binary,
    summary: &[
        Parameter::numbers("successes", Domain::Count, "the successes, in all or in each batch"),
        Parameter::numbers("trials", Domain::Count, "the trials, likewise"),
    ],
    predict: Some(Parameter::number("trials", Domain::Count, "the number of new trials").or(1.0)),
    grouping: Some(&Binomial),
    example: r#"{"likelihood": "binomial", "prior": {"family": "beta", "a": 2, "b": 2}, "data": [1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0]}"#,
    observe,
};

fn observe(input: &Input) -> Result<Observation> {
    let trials = if input.data.is_object() {
        let Pair { first, second } = Binomial.read(input.data.fields(MODEL.summary_names())?)?;
        batches(&first, &second)
    } else {
        sequence(input.data)?
    };
    if trials.successes + trials.failures > MAX_COUNT {
        return Err(input
            .data
            .blame(Error::limit("the trials add up to more than 2^53, beyond which counts are not exact")));
    }
    let n = input.horizon;
    Ok(Observation::new(trials, move |posterior: &Beta| BetaBinomial::new(n, posterior.a, posterior.b)))
}

fn sequence(data: Node) -> Result<Trials> {
    let mut counts = [0u64; 2];
    for outcome in data.items()? {
        match outcome.as_number().or_else(|| outcome.as_flag().map(f64::from)) {
            Some(x @ (0.0 | 1.0)) => counts[x as usize] += 1,
            _ => return Err(outcome.must_be(r#"0, 1, false or true (counts go in {"successes": …, "trials": …})"#)),
        }
    }
    let [failures, successes] = counts.map(|count| count as f64);
    Ok(Trials { ln_peak: ln_sequence_peak(&[successes, failures]), ..Trials::counted(successes, failures) })
}

fn batches(counts: &[f64], sizes: &[f64]) -> Trials {
    let successes = sum_of(counts, |k| k);
    let failures = sum_of(sizes, |n| n) - successes;
    if counts.len() < 2 {
        return Trials::counted(successes, failures);
    }
    let batches = || counts.iter().zip(sizes).filter(|(_, n)| **n > 0.0).map(|(&k, &n)| (k, n - k));
    let chance = Split::ratio(successes.into(), failures.into());
    let (p, q) = (chance.x.value(), chance.y.value());
    let pearson = batches().map(|(k, rest)| (k * q - rest * p).powi(2) / ((k + rest) * p * q)).sum();
    let ln_peak = sum(batches().map(|(k, rest)| ln_binomial_peak(k, rest) - chance.deviance(k, rest)));
    Trials {
        successes,
        failures,
        ln_peak,
        stopping: Stopping::Trials,
        overdispersion: Warning::overdispersion(pearson, batches().count()),
    }
}

struct Binomial;

/// The Beta's a and b.
fn shapes(at: Hyper) -> (f64, f64) {
    let (size, mean) = (at.ln_size.exp(), Split::odds(Wide::from_ln(at.location)));
    ((mean.x * size).value(), (mean.y * size).value())
}

impl Grouping for Binomial {
    fn read(&self, fields: Fields) -> Result<Pair> {
        let pair = fields.pair(("successes", Domain::Count), ("trials", Domain::Count), None)?;
        match pair.first.iter().zip(pair.second.iter()).position(|(k, n)| k > n) {
            Some(index) => Err(fields
                .require("successes")?
                .item(index)
                .must_be(&format!("at most its {} trials", show(pair.second[index])))),
            None => Ok(pair),
        }
    }

    fn statistics(&self, &Tally { count: successes, size, .. }: &Tally) -> Box<dyn AnyStatistics> {
        Box::new(Trials::counted(successes, size - successes))
    }

    fn informative(&self) -> (&'static str, fn(&Tally) -> bool) {
        ("both successes and failures", |tally| 0.0 < tally.count && tally.count < tally.size)
    }

    fn location(&self, count: f64, size: f64) -> f64 {
        (count / (size - count)).ln()
    }

    fn prior(&self, at: Hyper) -> Result<Distribution> {
        let (a, b) = shapes(at);
        derived("the fitted prior", Beta::new(a, b))
    }

    /// a·b·(a + b)^−5/2 (Gelman et al., Bayesian Data Analysis §5.3).
    fn hyperprior(&self, at: Hyper) -> (f64, [f64; 2]) {
        let (a, b) = shapes(at);
        (a.ln() + b.ln() - 2.5 * at.ln_size, [(b - a) / (a + b), -0.5])
    }

    fn gradient(&self, tallies: &[Tally], at: Hyper) -> [f64; 3] {
        let (a, b) = shapes(at);
        let size = a + b;
        let ([gap_a, gap_b, gap_size], p, q) = ([a, b, size].map(digamma_gap), a / size, b / size);
        tallies.iter().fold([0.0; 3], |[location, strength, curvature], &Tally { count: k, size: n, groups }| {
            let kept = size / (size + n);
            let excess = (q * k - p * (n - k)) * kept;
            let up = penalty_slope(a, gap_a, k, (a + k) * kept, excess);
            let down = penalty_slope(b, gap_b, n - k, (b + (n - k)) * kept, -excess);
            let both = size * (gap_size - digamma_gap(size + n));
            [
                location + groups * (excess + q * up - p * down),
                strength + groups * (up + down - both),
                curvature + groups * p * q * n * (size + 1.0) / (size + n),
            ]
        })
    }
}
