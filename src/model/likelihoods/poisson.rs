//! Counts of events, with a Gamma prior on their rate. The predictive is negative binomial.

use super::prelude::*;
use crate::distribution::families::{Gamma, NegativeBinomial};
use crate::distribution::{Continuous, Family};
use crate::json::{Fields, Pair};
use crate::model::groups::{Grouping, Hyper, MeanVariance, Start, Tally, total};
use crate::model::statistics::{AnyStatistics, Events};
use crate::numeric::Link;
use crate::numeric::evidence::ln_gamma_occam_factor;
use crate::numeric::gamma::rough_gamma_tails;
use crate::numeric::memo::memoized;
use crate::numeric::saddle::{deviance, ln_count_peak, ln_peak, ln_poisson};
use crate::numeric::{Point, Tail, Tails};

pub static MODEL: Model = Model {
    names: &["poisson"],
    description: "Counts of events: arrivals, accidents, errors.",
    known: &[],
    prior: &families::gamma::FAMILY,
    quantity: "the rate of events per unit of exposure",
    reference: Some("rate^−½"),
    values: Values::Numbers(Domain::Count),
    summary: &[
        Parameter::numbers("counts", Domain::Count, "the events, in all or in each period"),
        Parameter::numbers("exposure", Domain::NonNegative, "the time or size watched, likewise").or(1.0),
    ],
    predict: Some(Parameter::number("exposure", Domain::NonNegative, "the exposure of the new count").or(1.0)),
    grouping: Some(&Poisson),
    example: r#"{"likelihood": "poisson", "prior": {"family": "gamma", "shape": 2, "rate": 1}, "data": [3, 5, 2, 4, 6, 3, 1, 4, 5, 3, 7, 2, 4, 3]}"#,
    observe,
    targets: OF_COUNTS,
    estimator: |_, posterior, _| quantity::of(posterior),
};

fn observe(input: &Input) -> Result<Observation> {
    let fields = input.data.is_object().then(|| input.data.fields(MODEL.summary_names())).transpose()?;
    let events = match fields {
        Some(fields) if fields.get("exposure").is_some() => {
            Poisson.read(fields).map(|pair| periods(&pair.first, Some(&pair.second)))?
        }
        // `read` would fill in a column of ones as long as the counts.
        Some(fields) => periods(&fields.require("counts")?.number_or_numbers(Domain::Count)?, None),
        None => periods(&input.data.numbers(Domain::Count)?, None),
    };
    let exposure = input.horizon;
    let predictive = move |posterior: &Gamma| {
        NegativeBinomial::new(posterior.shape, (Wide::from(posterior.shape) / posterior.rate * exposure).value())
    };
    Ok(Observation::new(events, predictive))
}

/// Counts with their exposures, or with 1 each.
fn periods(counts: &[f64], exposures: Option<&[f64]>) -> Events {
    let (events, exposure) = (sum_of(counts, |k| k), exposures.map_or(counts.len() as f64, |all| sum_of(all, |t| t)));
    let rate = Wide::from(events) / exposure;
    let periods =
        || counts.iter().enumerate().map(|(i, &k)| (k, exposures.map_or(1.0, |all| all[i]))).filter(|(_, t)| *t > 0.0);
    let (mut at_unit, mut peak) =
        (memoized(counts.len(), |k| ln_poisson(k, rate)), memoized(counts.len(), ln_count_peak));
    let ln_mass = |(k, t): (f64, f64)| {
        if t == 1.0 { at_unit(k) } else { peak(k) - deviance(k, rate * t, (rate * t).value() - k) }
    };
    Events {
        ln_peak: sum(periods().map(ln_mass)),
        dispersion: Dispersion::of_periods(periods(), events, exposure),
        ..Events::counted(events, exposure)
    }
}

struct Poisson;

impl Grouping for Poisson {
    fn read(&self, fields: Fields) -> Result<Pair> {
        let pair = fields.pair(("counts", Domain::Count), ("exposure", Domain::NonNegative), Some(1.0))?;
        match pair.first.iter().zip(pair.second.iter()).position(|(&k, &t)| k > 0.0 && t == 0.0) {
            Some(index) => {
                Err(fields.require("exposure")?.item(index).must_be("above 0, because events were counted in it"))
            }
            None => Ok(pair),
        }
    }

    fn statistics(&self, &Tally { count: events, size: exposure, .. }: &Tally) -> Box<dyn AnyStatistics> {
        Box::new(Events::counted(events, exposure))
    }

    fn family(&self) -> &'static Family {
        MODEL.prior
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
