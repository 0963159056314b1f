//! Counts of events, with a Gamma prior on their rate. The predictive is negative binomial.

use super::prelude::*;
use crate::distribution::families::{Gamma, NegativeBinomial};
use crate::model::groups::Rates;
use crate::model::statistics::Events;
use crate::numeric::memo::memoized;
use crate::numeric::saddle::{deviance, ln_count_peak, ln_poisson};

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["poisson"],
    description: "Counts of events: arrivals, accidents, errors.",
    known: &[],
    prior: &families::gamma::FAMILY,
    parameter: "the rate of events per unit of exposure",
    reference: Some("rate^−½"),
    example: r#"{"likelihood": "poisson", "prior": {"family": "gamma", "shape": 2, "rate": 1}, "data": [3, 5, 2, 4, 6, 3, 1, 4, 5, 3, 7, 2, 4, 3]}"#,
    targets: OF_COUNTS,
    values: Poisson::VALUES,
    forms: &[data::COUNTS],
    predict: &[Parameter::number("exposure", Domain::NonNegative, "the exposure of the new count").or(1.0)],
    grouping: Some(&Rates),
    build: |_, _| Box::new(Poisson),
};

/// Events at a constant rate.
#[derive(Clone, Debug)]
pub struct Poisson;

impl Conjugate for Poisson {
    type Statistics = Events;
    const VALUES: Values = Values::Numbers(Domain::Count);

    fn reduce(&self, data: Data<'_>) -> Result<Events> {
        data.check_possible()?;
        match data {
            Data::Counts { counts, exposure } => Ok(periods(counts, exposure)),
            data => Ok(periods(data.values()?, None)),
        }
    }

    fn sized<'a>(&self, counts: &'a [f64], exposure: &'a [f64]) -> Data<'a> {
        Data::Counts { counts, exposure: Some(exposure) }
    }

    fn predictive(&self, posterior: &Gamma, exposure: f64) -> Result<Distribution> {
        let mean = Wide::from(posterior.shape) / posterior.rate * exposure;
        Ok(NegativeBinomial::new(posterior.shape, mean.value())?.into())
    }
}

/// Counts with their exposures, or with 1 each.
fn periods(counts: &[f64], exposures: Option<&[f64]>) -> Events {
    let events = sum_of(counts, |k| k);
    let exposure = exposures.map_or(counts.len() as f64, |all| sum_of(all, |t| t));
    let rate = Wide::from(events) / exposure;
    let periods =
        counts.iter().enumerate().map(|(i, &k)| (k, exposures.map_or(1.0, |all| all[i]))).filter(|(_, t)| *t > 0.0);
    let mut at_unit = memoized(counts.len(), |k| ln_poisson(k, rate));
    let mut peak = memoized(counts.len(), ln_count_peak);
    let ln_mass = |(k, t): (f64, f64)| {
        if t == 1.0 { at_unit(k) } else { peak(k) - deviance(k, rate * t, (rate * t).value() - k) }
    };
    let dispersion = Dispersion::of_periods(periods.clone(), events, exposure);
    Events { ln_peak: sum(periods.map(ln_mass)), dispersion, ..Events::counted(events, exposure) }
}
