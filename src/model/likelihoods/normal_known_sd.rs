//! Measurements with a known sd and a normal prior on their mean. The predictive is normal.

use super::prelude::*;
use crate::distribution::derived;
use crate::distribution::families::Normal;
use crate::model::statistics::{Location, Measurements};

pub static MODEL: Model = Model {
    description: "Measurements whose standard deviation is known.",
    known: &[families::normal::SD],
    prior: &families::normal::FAMILY,
    reference: Some("flat"),
    example: r#"{"likelihood": {"family": "normal", "sd": 2}, "prior": {"family": "normal", "mean": 10, "sd": 3}, "data": [12.1, 9.4, 13.8, 11.2, 14.5, 10.9, 12.6, 11.7, 8.9, 13.1]}"#,
    observe,
    targets: OF_AMOUNTS,
    estimator: |known, posterior, target| {
        let Normal { mean, sd, .. } = typed(posterior)?;
        quantity::of(&derived("the compared quantity", Normal::new(mean + target.normal_score() * known[0], *sd))?)
    },
    ..super::normal::MODEL
};

fn observe(input: &Input) -> Result<Observation> {
    let (values, sd) = (Measurements::read(input.data, false)?, input.known[0]);
    Ok(Observation::new(Location { values, sd }, move |posterior: &Normal| {
        Normal::new(posterior.mean, posterior.sd.hypot(sd))
    }))
}
