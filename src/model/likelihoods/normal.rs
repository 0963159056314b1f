//! Measurements with unknown mean and spread. The predictive is Student-t.

use super::prelude::*;
use crate::distribution::families::{NormalGamma, NormalInverseGamma};
use crate::model::figures::{Shift, shifted_mean};
use crate::model::groups::Means;
use crate::model::statistics::{Inverted, Measurements};
use std::marker::PhantomData;

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["normal"],
    description: "Measurements with unknown mean and precision.",
    prior: &families::normal_gamma::FAMILY,
    parameter: "the mean of the measurements",
    reference: Some("1/lambda"),
    example: r#"{"likelihood": "normal", "prior": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "data": [1.2, 0.4, 2.1, 1.6, -0.3, 0.9, 1.8, 1.1, 2.6, 0.7, 1.4, 0.2]}"#,
    targets: &["mean", "median", "quantile", "sd", "parameter"],
    values: Normal::VALUES,
    forms: &[data::MOMENTS, data::SUMS],
    grouping: Some(&Means),
    build: |_, _| Box::new(Normal),
    ..PLAIN
};

/// Its twin.
pub static VARIANCE_MODEL: Model = Model {
    description: "Measurements with unknown mean and variance.",
    prior: &families::normal_inverse_gamma::FAMILY,
    reference: None,
    grouping: None,
    example: r#"{"likelihood": "normal", "prior": {"family": "normal_inverse_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "data": [1.2, 0.4, 2.1, 1.6, -0.3, 0.9, 1.8, 1.1, 2.6, 0.7, 1.4, 0.2]}"#,
    build: |_, _| Box::new(Inverted(Normal, PhantomData::<NormalInverseGamma>)),
    ..MODEL
};

/// Measurements with unknown mean and spread.
#[derive(Clone, Debug)]
pub struct Normal;

impl Conjugate for Normal {
    type Statistics = Measurements;
    const VALUES: Values = Values::Numbers(Domain::Real);

    fn reduce(&self, data: Data<'_>) -> Result<Measurements> {
        Measurements::reduce(data, true)
    }

    fn predictive(&self, posterior: &NormalGamma, _: f64) -> Result<Distribution> {
        Ok(posterior.mean_of(1.0)?.into())
    }

    fn quantity(&self, posterior: &NormalGamma, target: Target) -> Result<Arc<dyn Quantity>> {
        match target.normal_score() {
            _ if target == Target::Sd => Ok(Arc::new(GammaPower::new(&posterior.precision, 0.5, Wide::ONE))),
            0.0 => quantity::of(&posterior.clone().into()),
            z => shifted_mean(posterior, Shift::Sds(z)),
        }
    }
}
