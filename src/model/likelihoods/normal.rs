//! Measurements with unknown mean and spread. The predictive is Student-t.

use super::prelude::*;
use crate::distribution::families::{NormalGamma, NormalInverseGamma};
use crate::distribution::quantity::{Quantity, Shift, shifted_mean};
use crate::model::statistics::{MEASUREMENT_SUMMARY, Measurements, Reciprocal};

pub static MODEL: Model = Model {
    names: &["normal"],
    description: "Measurements with unknown mean and precision.",
    known: &[],
    prior: &families::normal_gamma::FAMILY,
    quantity: "the mean of the measurements",
    reference: Some("1/lambda"),
    values: Values::Numbers(Domain::Real),
    summary: MEASUREMENT_SUMMARY,
    predict: None,
    grouping: None,
    example: r#"{"likelihood": "normal", "prior": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "data": [1.2, 0.4, 2.1, 1.6, -0.3, 0.9, 1.8, 1.1, 2.6, 0.7, 1.4, 0.2]}"#,
    observe: |input| {
        Ok(Observation::new(Measurements::read(input.data, true)?, |posterior: &NormalGamma| posterior.mean_of(1.0)))
    },
    targets: &["mean", "median", "quantile", "sd", "parameter"],
    estimator: |_, posterior, target| estimate(typed(posterior)?, target),
};

pub static VARIANCE_MODEL: Model = Model {
    description: "Measurements with unknown mean and variance.",
    prior: &families::normal_inverse_gamma::FAMILY,
    reference: None,
    example: r#"{"likelihood": "normal", "prior": {"family": "normal_inverse_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "data": [1.2, 0.4, 2.1, 1.6, -0.3, 0.9, 1.8, 1.1, 2.6, 0.7, 1.4, 0.2]}"#,
    observe: |input| {
        let statistics = Reciprocal::from(Measurements::read(input.data, true)?);
        Ok(Observation::new(statistics, |posterior: &NormalInverseGamma| posterior.reciprocal.mean_of(1.0)))
    },
    estimator: |_, posterior, target| estimate(&typed::<NormalInverseGamma>(posterior)?.reciprocal, target),
    ..MODEL
};

pub(super) fn estimate(posterior: &NormalGamma, target: Target) -> Result<Arc<dyn Quantity>> {
    match target.normal_score() {
        _ if target == Target::Sd => Ok(Arc::new(GammaPower::new(&posterior.precision, 0.5, Wide::ONE))),
        0.0 => quantity::of(&posterior.clone().into()),
        z => shifted_mean(posterior, Shift::Sds(z)),
    }
}
