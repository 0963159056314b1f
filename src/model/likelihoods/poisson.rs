//! Counts of events, with a Gamma prior on their rate. The predictive is negative binomial.

use super::prelude::*;
use crate::distribution::families::{Gamma, NegativeBinomial};
use crate::distribution::{Distribution, derived};
use crate::json::{Fields, Pair};
use crate::model::groups::{Grouping, Hyper, Tally};
use crate::model::statistics::{AnyStatistics, Events, Sampling};
use crate::model::warning::Warning;
use crate::numeric::evidence::penalty_slope;
use crate::numeric::memo::memoized;
use crate::numeric::saddle::{deviance, digamma_gap, ln_count_peak, ln_poisson};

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
    let pearson = periods().map(|(k, t)| (k - (rate * t).value()).powi(2) / (rate * t).value()).sum();
    let overdispersion = Warning::overdispersion(pearson, periods().count());
    Events { events, exposure, ln_peak: sum(periods().map(ln_mass)), sampling: Sampling::Counted, overdispersion }
}

struct Poisson;

/// The Gamma's shape and rate.
fn parameters(at: Hyper) -> (f64, f64) {
    (at.ln_size.exp(), (at.ln_size - at.location).exp())
}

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
        Box::new(Events {
            events,
            exposure,
            ln_peak: ln_count_peak(events),
            sampling: Sampling::Counted,
            overdispersion: None,
        })
    }

    fn informative(&self) -> (&'static str, fn(&Tally) -> bool) {
        ("a count above 0", |tally| tally.count > 0.0)
    }

    fn location(&self, count: f64, size: f64) -> f64 {
        count.ln() - size.ln()
    }

    fn prior(&self, at: Hyper) -> Result<Distribution> {
        let (shape, rate) = parameters(at);
        derived("the fitted prior", Gamma::new(shape, rate))
    }

    /// shape^−½.
    fn hyperprior(&self, at: Hyper) -> (f64, [f64; 2]) {
        (-0.5 * at.ln_size, [0.0, -0.5])
    }

    fn gradient(&self, tallies: &[Tally], at: Hyper) -> [f64; 3] {
        let (shape, rate) = parameters(at);
        let gap = digamma_gap(shape);
        tallies.iter().fold([0.0; 3], |[location, strength, curvature], &Tally { count: k, size: t, groups }| {
            let (kept, gained) = (rate / (rate + t), t / (rate + t));
            let excess = k * kept - shape * gained;
            let slope = penalty_slope(shape, gap, k, (shape + k) * kept, excess);
            [location + groups * excess, strength + groups * slope, curvature + groups * shape * gained]
        })
    }
}
