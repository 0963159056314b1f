//! Lifetimes at a constant hazard, with a Gamma prior on that rate. The predictive is Lomax.

use super::prelude::*;
use crate::distribution::families::{BetaPrime, Gamma};
use crate::json::Pair;
use crate::model::statistics::{Events, Sampling};

pub static MODEL: Model = Model {
    names: &["exponential"],
    description: "Waiting times or lifetimes at a constant rate, which may be censored.",
    known: &[],
    prior: &families::gamma::FAMILY,
    quantity: "the rate of events, not the mean lifetime: higher means shorter lifetimes",
    reference: Some("1/rate"),
    values: Values::Numbers(Domain::NonNegative),
    summary: &[
        Parameter::numbers("events", Domain::Count, "the lifetimes that ended, in all or for each unit"),
        Parameter::numbers(
            "exposure",
            Domain::NonNegative,
            "the time watched, likewise, with that of units still running",
        ),
    ],
    predict: None,
    grouping: None,
    example: r#"{"likelihood": "exponential", "prior": {"family": "gamma", "shape": 2, "rate": 4}, "data": [0.7, 1.9, 0.4, 2.6, 1.1, 0.2, 3.8, 0.9, 1.5, 0.6, 2.2, 0.3]}"#,
    observe,
    targets: OF_AMOUNTS,
    estimator: |_, posterior, target| super::weibull::estimate(1.0, posterior, target),
};

fn observe(input: &Input) -> Result<Observation> {
    let events = if input.data.is_object() {
        let fields = input.data.fields(MODEL.summary_names())?;
        let Pair { first, second } = fields.pair(("events", Domain::Count), ("exposure", Domain::NonNegative), None)?;
        // With censoring the watch may have ended between events, as it does when they are counted.
        let totals = Events::timed(sum_of(&first, |k| k), sum_of(&second, |t| t), 0.0);
        let units = first.iter().copied().zip(second.iter().copied());
        let dispersion = if first.iter().any(|&events| events > 1.0) {
            Dispersion::of_periods(units, totals.events, totals.exposure)
        } else {
            Dispersion::of_waits(&second, 1.0).filter(|_| !first.contains(&0.0))
        };
        Events { sampling: Sampling::Counted, dispersion, ..totals }
    } else {
        let lifetimes = input.data.numbers(Domain::NonNegative)?;
        Events {
            dispersion: Dispersion::of_waits(&lifetimes, 1.0),
            ..Events::timed(lifetimes.len() as f64, sum_of(&lifetimes, |x| x), 0.0)
        }
    };
    Ok(Observation::new(events, |posterior: &Gamma| BetaPrime::new(1.0, posterior.shape, posterior.rate, 1.0)))
}
