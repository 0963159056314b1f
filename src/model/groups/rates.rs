//! Groups of counts, whose rates come from a Gamma population.

use super::{Grouping, Hyper, MeanVariance, Start, Tally, total};
use crate::distribution::families::{Gamma, gamma};
use crate::distribution::{Continuous, Distribution, Family};
use crate::error::Result;
use crate::model::data::{self, Form};
use crate::model::statistics::Events;
use crate::model::update;
use crate::numeric::evidence::ln_gamma_occam_factor;
use crate::numeric::gamma::rough_gamma_tails;
use crate::numeric::saddle::{deviance, ln_peak};
use crate::numeric::sum::sum;
use crate::numeric::{Link, Point, Tail, Tails, Wide};

/// The grouping of the poisson likelihood.
pub struct Rates;

impl Grouping for Rates {
    fn form(&self) -> &'static Form {
        &data::COUNTS
    }

    fn update(&self, prior: &Distribution, tally: &Tally) -> Result<Distribution> {
        update::posterior(&Events::counted(tally.count, tally.size), prior)
    }

    fn score(&self, prior: &Distribution, tally: &Tally) -> Result<Option<f64>> {
        update::ln_evidence(&Events::counted(tally.count, tally.size), prior)
    }

    fn family(&self) -> &'static Family {
        &gamma::FAMILY
    }

    fn lack(&self, total: &Tally) -> Option<&'static str> {
        (total.count == 0.0).then_some("no group has a count above 0")
    }

    fn start(&self, tallies: &[Tally]) -> Start {
        let total = total(tallies);
        Start::of_counts(total.count.ln() - total.size.ln(), total.count)
    }

    fn link(&self) -> Link {
        Link::Positive(Wide::ONE)
    }

    /// τ² = 1/shape.
    fn member(&self, at: Hyper) -> [f64; 2] {
        [(-2.0 * at.ln_spread).exp(), (-2.0 * at.ln_spread - at.location).exp()]
    }

    fn ln_evidence(&self, tallies: &[Tally], at: Hyper) -> f64 {
        let [shape, rate] = self.member(at);
        sum(tallies.iter().map(|tally| tally.groups * ln_gamma_occam_factor(shape, rate, tally.count, tally.size)))
    }

    fn posterior(&self, [shape, rate]: &[f64; 2], tally: &Tally) -> MeanVariance {
        let mean = (shape + tally.count) / (rate + tally.size);
        MeanVariance { mean, variance: mean / (rate + tally.size) }
    }

    fn quantile(&self, MeanVariance { mean, variance }: MeanVariance, p: f64, tail: Tail) -> Option<Point> {
        Some(Gamma::new(mean * (mean / variance), mean / variance).ok()?.quantile(p, tail))
    }

    fn tails(&self, MeanVariance { mean, variance }: MeanVariance, t: f64) -> (Tails, f64) {
        let shape = mean * (mean / variance);
        let scaled = Wide::from_ln(t) * (mean / variance);
        (rough_gamma_tails(shape, scaled.into()), ln_peak(shape) - deviance(shape, scaled, scaled.value() - shape))
    }
}
