//! Lifetimes at a constant hazard, with a Gamma prior on that rate. The predictive is Lomax.

use super::Weibull;
use super::prelude::*;
use crate::distribution::families::Gamma;
use crate::model::statistics::{Events, Sampling};

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["exponential"],
    description: "Waiting times or lifetimes at a constant rate, which may be censored.",
    prior: &families::gamma::FAMILY,
    parameter: "the rate of events, not the mean lifetime: higher means shorter lifetimes",
    reference: Some("1/rate"),
    example: r#"{"likelihood": "exponential", "prior": {"family": "gamma", "shape": 2, "rate": 4}, "data": [0.7, 1.9, 0.4, 2.6, 1.1, 0.2, 3.8, 0.9, 1.5, 0.6, 2.2, 0.3]}"#,
    targets: OF_AMOUNTS,
    values: Exponential::VALUES,
    forms: &[data::EVENTS, data::CENSORED],
    build: |_, _| Box::new(Exponential),
    ..PLAIN
};

/// Lifetimes at a constant hazard.
#[derive(Clone, Debug)]
pub struct Exponential;

impl Conjugate for Exponential {
    type Statistics = Events;
    const VALUES: Values = Values::Numbers(Domain::NonNegative);

    fn reduce(&self, data: Data<'_>) -> Result<Events> {
        if let Data::Censored { .. } = data {
            return Weibull { shape: 1.0 }.reduce(data);
        }
        let Data::Events { events, exposure } = data else {
            let lifetimes = data.values()?;
            let totals = Events::timed(lifetimes.len() as f64, sum_of(lifetimes, |x| x), 0.0);
            return Ok(Events { dispersion: Dispersion::of_waits(lifetimes, 1.0), ..totals });
        };
        let totals = Events::timed(sum_of(events, |k| k), sum_of(exposure, |t| t), 0.0);
        let dispersion = if events.iter().any(|&count| count > 1.0) {
            Dispersion::of_periods(events.iter().copied().zip(exposure.iter().copied()), totals.events, totals.exposure)
        } else {
            Dispersion::of_waits(exposure, 1.0).filter(|_| !events.contains(&0.0))
        };
        // With censoring the watch may have ended between events, as it does when they are counted.
        Ok(Events { sampling: Sampling::Counted, dispersion, ..totals })
    }

    fn predictive(&self, posterior: &Gamma, size: f64) -> Result<Distribution> {
        Weibull { shape: 1.0 }.predictive(posterior, size)
    }

    fn quantity(&self, posterior: &Gamma, target: Target) -> Result<Arc<dyn Quantity>> {
        Weibull { shape: 1.0 }.quantity(posterior, target)
    }
}
