//! Measurements with a known mean, and a prior on their precision or variance. The predictive is
//! Student-t.

use super::prelude::*;
use crate::distribution::families::{Gamma, InverseGamma, StudentT};
use crate::model::statistics::{Events, Measurements, Reciprocal};
use crate::numeric::Tail;

pub static MODEL: Model = Model {
    description: "Measurements whose mean is known, for their precision.",
    known: &[Parameter::number("mean", Domain::Real, "the known mean")],
    prior: &families::gamma::FAMILY,
    quantity: "the precision of the measurements, not their mean: higher means less scatter",
    reference: Some("1/precision"),
    example: r#"{"likelihood": {"family": "normal", "mean": 0}, "prior": {"family": "gamma", "shape": 3, "rate": 2}, "data": [0.4, -1.1, 0.2, 0.9, -0.5, -0.1, 1.3, -0.7, 0.3, -0.4]}"#,
    observe: |input| {
        let mean = input.known[0];
        Ok(Observation::new(squares(input)?, move |posterior| predictive(posterior, mean)))
    },
    targets: &["sd", "quantile", "parameter"],
    estimator: |known, posterior, target| Ok(estimate(typed(posterior)?, known[0], target)),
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
    reference: None,
    estimator: |known, posterior, target| Ok(estimate(&typed::<InverseGamma>(posterior)?.reciprocal, known[0], target)),
    ..MODEL
};

fn squares(input: &Input) -> Result<Events> {
    let values = Measurements::read(input.data, true)?;
    Ok(values.about(input.known[0], values.count()))
}

fn predictive(precision: &Gamma, mean: f64) -> Result<StudentT> {
    StudentT::new(2.0 * precision.shape, mean, (Wide::from(precision.rate) / precision.shape).sqrt().value())
}

fn estimate(precision: &Gamma, mean: f64, target: Target) -> Arc<dyn quantity::Quantity> {
    if target == Target::Sd {
        return Arc::new(GammaPower::new(precision, 0.5, Wide::ONE));
    }
    let z = target.normal_score();
    Arc::new(GammaPower::new(precision, 0.5, z.abs().into()).beside(mean, Tail::lower_if(z < 0.0)))
}
