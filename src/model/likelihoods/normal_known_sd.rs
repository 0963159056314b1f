//! Measurements with a known sd and a normal prior on their mean. The predictive is normal.

use super::prelude::*;
use crate::model::statistics::{Location, Measurements};

/// The registry entry.
pub static MODEL: Model = Model {
    description: "Measurements whose standard deviation is known.",
    known: &[families::normal::SD],
    prior: &families::normal::FAMILY,
    reference: Some("flat"),
    example: r#"{"likelihood": {"family": "normal", "sd": 2}, "prior": {"family": "normal", "mean": 10, "sd": 3}, "data": [12.1, 9.4, 13.8, 11.2, 14.5, 10.9, 12.6, 11.7, 8.9, 13.1]}"#,
    targets: OF_AMOUNTS,
    build: |known, _| Box::new(NormalKnownSd { sd: known.number(0) }),
    grouping: None,
    ..super::normal::MODEL
};

/// Measurements, for their mean.
#[derive(Clone, Debug)]
pub struct NormalKnownSd {
    /// The known standard deviation.
    pub sd: f64,
}

impl Conjugate for NormalKnownSd {
    type Statistics = Location;
    const VALUES: Values = Values::Numbers(Domain::Real);

    fn reduce(&self, data: Data<'_>) -> Result<Location> {
        Ok(Location { values: Measurements::reduce(data, false)?, sd: self.sd })
    }

    fn predictive(&self, posterior: &families::Normal, _: f64) -> Result<Distribution> {
        Ok(families::Normal::new(posterior.mean, posterior.sd.hypot(self.sd))?.into())
    }

    fn quantity(&self, posterior: &families::Normal, target: Target) -> Result<Arc<dyn Quantity>> {
        member(families::Normal::new(posterior.mean + target.normal_score() * self.sd, posterior.sd))
    }
}
