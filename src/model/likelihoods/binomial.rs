//! Successes in trials, with a Beta prior on their chance. The predictive is beta-binomial.

use super::prelude::*;
use crate::distribution::families::{Beta, BetaBinomial};
use crate::distribution::{Continuous, Family};
use crate::error::{Error, show};
use crate::json::{Fields, MAX_COUNT, Node, Pair};
use crate::model::groups::{Grouping, Hyper, MeanVariance, Start, Tally, total};
use crate::model::statistics::{AnyStatistics, Stopping, Trials};
use crate::numeric::Link;
use crate::numeric::beta::{Split, ln_beta_peak, rough_beta_tails};
use crate::numeric::saddle::{deviance, ln_binomial_peak, ln_sequence_peak};
use crate::numeric::sum::cross;
use crate::numeric::{Point, Tail, Tails};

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
    targets: OF_COUNTS,
    estimator: |_, posterior, _| quantity::of(posterior),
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

struct Binomial;

/// The a and b of the Beta with these moments.
fn shapes(MeanVariance { mean, variance }: MeanVariance) -> [f64; 2] {
    let rest = (1.0 - mean).max(f64::EPSILON / 4.0);
    let size = (mean * rest / variance - 1.0).max(1e-9);
    [mean * size, rest * size]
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

    fn family(&self) -> &'static Family {
        MODEL.prior
    }

    fn lack(&self, total: &Tally) -> Option<&'static str> {
        (total.count == 0.0 || total.count == total.size).then_some("they do not hold both successes and failures")
    }

    fn start(&self, tallies: &[Tally]) -> Start {
        let Tally { count: successes, size, .. } = total(tallies);
        Start::of_counts((successes / (size - successes)).ln(), successes.min(size - successes))
    }

    fn link(&self) -> Link {
        Link::Unit(Wide::ONE)
    }

    /// τ² = 1/a + 1/b.
    fn member(&self, at: Hyper) -> [f64; 2] {
        [at.location, -at.location].map(|log_odds| (1.0 + log_odds.exp()) * (-2.0 * at.ln_spread).exp())
    }

    fn ln_evidence(&self, tallies: &[Tally], at: Hyper) -> f64 {
        let [a, b] = self.member(at);
        let ln_prior_peak = ln_beta_peak(a, b);
        let term = |&Tally { count: k, size: n, groups }: &Tally| {
            let per_trial = (a + b + n).recip();
            let [p, q] = [(a + k) * per_trial, (b + (n - k)) * per_trial];
            let excess = cross(b, k, a, n - k) * per_trial;
            let of_prior = deviance(a, (p * (a + b)).into(), excess) + deviance(b, (q * (a + b)).into(), -excess);
            let of_data = deviance(k, (p * n).into(), -excess) + deviance(n - k, (q * n).into(), excess);
            groups * (ln_prior_peak - ln_beta_peak(a + k, b + (n - k)) - of_prior - of_data)
        };
        sum(tallies.iter().map(term))
    }

    fn posterior(&self, [a, b]: &[f64; 2], &Tally { count: k, size: n, .. }: &Tally) -> MeanVariance {
        let size = a + b + n;
        let mean = (a + k) / size;
        MeanVariance { mean, variance: mean * ((b + (n - k)) / size) / (size + 1.0) }
    }

    fn quantile(&self, member: MeanVariance, p: f64, tail: Tail) -> Option<Point> {
        let [a, b] = shapes(member);
        Some(Beta::new(a, b).ok()?.quantile(p, tail))
    }

    fn tails(&self, member: MeanVariance, t: f64) -> (Tails, f64) {
        let [a, b] = shapes(member);
        let at = Split::odds(Wide::from_ln(t));
        (rough_beta_tails(a, b, at), ln_beta_peak(a, b) - at.deviance(a, b))
    }
}
