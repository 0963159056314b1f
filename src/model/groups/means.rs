//! Estimates with standard errors, whose true values come from a normal population.

use statrs::consts::LN_SQRT_2PI;

use super::{Grouping, Hyper, MeanVariance, Start, Tally, total, totals};
use crate::distribution::families::normal;
use crate::distribution::{Distribution, Family};
use crate::error::{Error, Result};
use crate::model::data::{self, Data, Form, Labelled};
use crate::model::statistics::{Location, Measurements};
use crate::model::update;
use crate::numeric::sum::{span, sum};
use crate::numeric::{Link, Point, Tail, Tails};

/// A group's own variance is joined by the pooled one, with this many degrees of freedom.
const POOLED_DF: f64 = 4.0;

/// The grouping of the normal likelihood.
pub struct Means;

impl Means {
    /// The count and size of an estimate.
    pub(super) fn unit(mean: f64, variance: f64) -> [f64; 2] {
        [mean / variance, variance.recip()]
    }

    /// Refuses estimates whose squares and quotients would overflow.
    pub(super) fn check(means: &[f64], errors: &[f64]) -> Result<()> {
        let fits = means.iter().all(|mean| mean.abs() < 1e100) && errors.iter().all(|se| (1e-100..1e100).contains(se));
        if fits { Ok(()) } else { Err(Error::out_of_range("the pooling of these estimates")) }
    }
}

fn seen(tally: &Tally) -> Location {
    Location { values: Measurements::of(&[tally.count / tally.size]), sd: tally.size.sqrt().recip() }
}

impl Grouping for Means {
    fn form(&self) -> &'static Form {
        &data::ESTIMATES
    }

    /// Raw values give each group's mean and standard error. A few values say little of their own spread,
    /// so that leans on all groups' together.
    fn tally(&self, data: Data<'_>, labelled: &Labelled) -> Result<Vec<[f64; 2]>> {
        let Data::Values(values) = data else { return totals(data, labelled) };
        let mut members = vec![Vec::new(); labelled.names.len()];
        labelled.codes.iter().zip(values).for_each(|(&code, &value)| members[code as usize].push(value));
        let groups: Vec<Measurements> = members.iter().map(|values| Measurements::of(values)).collect();
        let pooled = sum(groups.iter().map(Measurements::sum_of_squares)) / (values.len() - groups.len()) as f64;
        if pooled == 0.0 || pooled.is_nan() {
            return Err(Error::invalid(
                r#"no group has two different values, so their errors are unknown; give {"mean", "se"}"#,
            ));
        }
        let estimate = |group: &Measurements| {
            let variance =
                (group.sum_of_squares() + POOLED_DF * pooled) / (group.count() - 1.0 + POOLED_DF) / group.count();
            Self::check(&[group.mean()], &[variance.sqrt()]).map(|()| Self::unit(group.mean(), variance))
        };
        groups.iter().map(estimate).collect()
    }

    fn update(&self, prior: &Distribution, tally: &Tally) -> Result<Distribution> {
        update::posterior(&seen(tally), prior)
    }

    fn score(&self, prior: &Distribution, tally: &Tally) -> Result<Option<f64>> {
        update::ln_evidence(&seen(tally), prior)
    }

    fn family(&self) -> &'static Family {
        &normal::FAMILY
    }

    fn lack(&self, total: &Tally) -> Option<&'static str> {
        (total.groups < 3.0).then_some("there are fewer than three estimates")
    }

    fn start(&self, tallies: &[Tally]) -> Start {
        let total = total(tallies);
        let reach = |tally: &Tally| [-1.0, 1.0].map(|side| (tally.count + side * tally.size.sqrt()) / tally.size);
        let [low, high] = span(tallies.iter().map(reach));
        let least = total.size.sqrt().recip();
        let width = (high - low).max(least);
        Start { location: total.count / total.size, width, ln_spreads: [least.ln() - 2.0, width.ln() + 1.0] }
    }

    fn link(&self) -> Link {
        Link::Plain
    }

    /// The evidence is a parabola everywhere.
    fn stride(&self) -> f64 {
        f64::INFINITY
    }

    /// Flat in τ.
    fn ln_hyperprior(&self, ln_spread: f64) -> f64 {
        ln_spread
    }

    fn member(&self, at: Hyper) -> [f64; 2] {
        [at.location, (2.0 * at.ln_spread).exp()]
    }

    fn ln_evidence(&self, tallies: &[Tally], at: Hyper) -> f64 {
        let [mean, variance] = self.member(at);
        sum(tallies.iter().map(|tally| {
            let widening = variance * tally.size;
            let score = (tally.count / tally.size - mean).powi(2) * tally.size / (1.0 + widening);
            -0.5 * tally.groups * (widening.ln_1p() + score)
        }))
    }

    fn posterior(&self, [mean, variance]: &[f64; 2], tally: &Tally) -> MeanVariance {
        let precision = variance.recip() + tally.size;
        MeanVariance { mean: (mean / variance + tally.count) / precision, variance: precision.recip() }
    }

    fn quantile(&self, MeanVariance { mean, variance }: MeanVariance, p: f64, tail: Tail) -> Option<Point> {
        Some((mean + variance.sqrt() * tail.normal_quantile(p)).into())
    }

    fn tails(&self, MeanVariance { mean, variance }: MeanVariance, t: f64) -> (Tails, f64) {
        let z = (t - mean) / variance.sqrt();
        (Tails::normal(z), -0.5 * (z * z + variance.ln()) - LN_SQRT_2PI)
    }
}
