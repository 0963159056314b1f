//! Measurements with a known mean, and a prior on their precision or variance. The predictive is
//! Student-t.

use super::prelude::*;
use crate::distribution::families::{Gamma, InverseGamma, StudentT};
use crate::model::statistics::{Events, Measurements, Reciprocal};

pub static MODEL: Model = Model {
    description: "Measurements whose mean is known, for their precision.",
    known: &[Parameter::number("mean", Domain::Real, "the known mean")],
    prior: &families::gamma::FAMILY,
    quantity: "the precision of the measurements, not their mean: higher means less scatter",
    reference: None,
    example: r#"{"likelihood": {"family": "normal", "mean": 0}, "prior": {"family": "gamma", "shape": 3, "rate": 2}, "data": [0.4, -1.1, 0.2, 0.9, -0.5, -0.1, 1.3, -0.7, 0.3, -0.4]}"#,
    observe: |input| {
        let mean = input.known[0];
        Ok(Observation::new(squares(input)?, move |posterior| predictive(posterior, mean)))
    },
    ..super::normal::MODEL
};

pub static VARIANCE_MODEL: Model = Model {
    description: "Measurements whose mean is known, for their variance.",
    prior: &families::inverse_gamma::FAMILY,
    quantity: "the variance of the measurements, not their mean",
    example: r#"{"likelihood": {"family": "normal", "mean": 0}, "prior": {"family": "inverse_gamma", "shape": 3, "scale": 2}, "data": [0.4, -1.1, 0.2, 0.9, -0.5, -0.1, 1.3, -0.7, 0.3, -0.4]}"#,
    observe: |input| {
        let mean = input.known[0];
        Ok(Observation::new(Reciprocal::from(squares(input)?), move |posterior: &InverseGamma| {
            predictive(&posterior.reciprocal, mean)
        }))
    },
    ..MODEL
};

fn squares(input: &Input) -> Result<Events> {
    let values = Measurements::read(input.data, true)?;
    Ok(values.about(input.known[0], values.count()))
}

fn predictive(precision: &Gamma, mean: f64) -> Result<StudentT> {
    StudentT::new(2.0 * precision.shape, mean, (Wide::from(precision.rate) / precision.shape).sqrt().value())
}
