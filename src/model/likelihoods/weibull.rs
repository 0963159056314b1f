//! Lifetimes with P(X > x) = exp(−λ·x^shape) for a known shape, and a Gamma prior on λ. x^shape is
//! exponential, and the predictive is Burr's distribution.

use std::borrow::Cow;

use super::prelude::*;
use crate::distribution::families::{BetaPrime, Gamma};
use crate::error::{Error, equally_many};
use crate::model::statistics::{Events, Sampling};

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["weibull"],
    description: "Lifetimes that wear in or out, with a known Weibull shape. They may be censored.",
    known: &[Parameter::number("shape", Domain::Shape, "the data's known shape")],
    prior: &families::gamma::FAMILY,
    parameter: "the rate λ in exp(−λ·x^shape), not the mean lifetime: higher means shorter lifetimes",
    reference: Some("1/λ"),
    example: r#"{"likelihood": {"family": "weibull", "shape": 1.5}, "prior": {"family": "gamma", "shape": 2, "rate": 4}, "data": [0.7, 1.9, 0.4, 2.6, 1.3, 1.1, 2.2, 0.9, 1.6, 1.4]}"#,
    targets: OF_AMOUNTS,
    values: Weibull::VALUES,
    forms: &[data::CENSORED],
    build: |known, _| Box::new(Weibull { shape: known.number(0) }),
    ..PLAIN
};

/// Lifetimes that wear in or out.
#[derive(Clone, Debug)]
pub struct Weibull {
    /// The known shape.
    pub shape: f64,
}

impl Weibull {
    /// The lifetimes that were seen to end.
    fn ended(&self, times: &[f64], observed: &[f64]) -> Result<Vec<f64>> {
        equally_many(("times", times.len()), ("observed", observed.len()))?;
        let ended = || (0..times.len()).filter(|&unit| observed[unit] == 1.0);
        match ended().find(|&unit| times[unit] == 0.0 && self.shape != 1.0) {
            Some(unit) => Err(Error::item(unit, "0", "above 0, because its end was observed").within("times")),
            None => Ok(ended().map(|unit| times[unit]).collect()),
        }
    }
}

impl Conjugate for Weibull {
    type Statistics = Events;
    const VALUES: Values = Values::Numbers(Domain::Positive);

    fn reduce(&self, data: Data<'_>) -> Result<Events> {
        let (times, ended): (&[f64], Cow<[f64]>) = match data {
            Data::Censored { times, observed } => (times, self.ended(times, observed)?.into()),
            data => (data.values()?, data.values()?.into()),
        };
        let n = ended.len() as f64;
        let waits: Vec<f64> = times.iter().map(|x| x.powf(self.shape)).collect();
        let ln_powers = if self.shape == 1.0 { 0.0 } else { (self.shape - 1.0) * sum_of(&ended, f64::ln) };
        let totals = Events::timed(n, sum_of(&waits, |x| x), n * self.shape.ln() + ln_powers);
        Ok(if ended.len() == times.len() {
            Events { dispersion: Dispersion::of_waits(&waits, 1.0), ..totals }
        } else {
            // The watch may have ended between events, as it does when they are counted.
            Events { sampling: Sampling::Counted, ..totals }
        })
    }

    fn predictive(&self, posterior: &Gamma, _: f64) -> Result<Distribution> {
        Ok(BetaPrime::new(1.0, posterior.shape, posterior.rate.powf(self.shape.recip()), self.shape)?.into())
    }

    fn quantity(&self, posterior: &Gamma, target: Target) -> Result<Arc<dyn Quantity>> {
        let power = self.shape.recip();
        let at_unit_rate = match target {
            Target::Quantile(p) => Wide::from(-(-p).ln_1p()).powf(power),
            _ => Wide::from_ln(xsf::gammaln(1.0 + power)),
        };
        Ok(Arc::new(GammaPower::new(posterior, power, at_unit_rate)))
    }
}
