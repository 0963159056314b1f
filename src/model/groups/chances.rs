//! Groups of trials, whose chances come from a Beta population.

use super::{Grouping, Hyper, MeanVariance, Start, Tally, total};
use crate::distribution::families::{Beta, beta};
use crate::distribution::{Continuous, Distribution, Family};
use crate::error::Result;
use crate::model::data::{self, Form};
use crate::model::statistics::Trials;
use crate::model::update;
use crate::numeric::beta::{Split, ln_beta_peak, rough_beta_tails, update_deviances};
use crate::numeric::memo::memoized;
use crate::numeric::saddle::ln_peak;
use crate::numeric::sum::sum;
use crate::numeric::{Link, Point, Tail, Tails, Wide};

/// The grouping of the binomial likelihood.
pub struct Chances;

/// The a and b of the Beta with these moments.
fn shapes(MeanVariance { mean, variance }: MeanVariance) -> [f64; 2] {
    let rest = (1.0 - mean).max(f64::EPSILON / 4.0);
    let size = (mean * rest / variance - 1.0).max(1e-9);
    [mean * size, rest * size]
}

impl Grouping for Chances {
    fn form(&self) -> &'static Form {
        &data::TRIALS
    }

    fn update(&self, prior: &Distribution, tally: &Tally) -> Result<Distribution> {
        update::posterior(&Trials::counted(tally.count, tally.size - tally.count), prior)
    }

    fn score(&self, prior: &Distribution, tally: &Tally) -> Result<Option<f64>> {
        update::ln_evidence(&Trials::counted(tally.count, tally.size - tally.count), prior)
    }

    fn family(&self) -> &'static Family {
        &beta::FAMILY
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
        let (counts, trials): (Vec<f64>, Vec<f64>) = tallies.iter().map(|tally| (tally.count, tally.size)).unzip();
        let [mut of_successes, mut of_failures, mut of_trials] =
            [a, b, a + b].map(|shape| memoized(tallies.len() / 2, move |count| ln_peak(shape + count)));
        let term = |(&Tally { count: k, size: n, groups }, deviance): (&Tally, f64)| {
            let ln_posterior_peak = of_successes(k) + (of_failures(n - k) - of_trials(n));
            groups * (ln_prior_peak - ln_posterior_peak - deviance)
        };
        sum(tallies.iter().zip(update_deviances(a, b, &counts, &trials)).map(term))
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
