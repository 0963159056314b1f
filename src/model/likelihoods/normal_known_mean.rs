//! Measurements with a known mean, and a prior on their precision or variance. The predictive is
//! Student-t.

use super::prelude::*;
use crate::distribution::families::{Gamma, InverseGamma, StudentT};
use crate::model::statistics::{Events, Inverted, Measurements};
use crate::numeric::Tail;
use std::marker::PhantomData;

/// The registry entry.
pub static MODEL: Model = Model {
    description: "Measurements whose mean is known, for their precision.",
    known: &[Parameter::number("mean", Domain::Real, "the known mean")],
    prior: &families::gamma::FAMILY,
    parameter: "the precision of the measurements, not their mean: higher means less scatter",
    reference: Some("1/precision"),
    example: r#"{"likelihood": {"family": "normal", "mean": 0}, "prior": {"family": "gamma", "shape": 3, "rate": 2}, "data": [0.4, -1.1, 0.2, 0.9, -0.5, -0.1, 1.3, -0.7, 0.3, -0.4]}"#,
    targets: &["sd", "quantile", "parameter"],
    build: |known, _| Box::new(NormalKnownMean { mean: known.number(0) }),
    grouping: None,
    ..super::normal::MODEL
};

/// Its twin.
pub static VARIANCE_MODEL: Model = Model {
    description: "Measurements whose mean is known, for their variance.",
    prior: &families::inverse_gamma::FAMILY,
    parameter: "the variance of the measurements, not their mean",
    example: r#"{"likelihood": {"family": "normal", "mean": 0}, "prior": {"family": "inverse_gamma", "shape": 3, "scale": 2}, "data": [0.4, -1.1, 0.2, 0.9, -0.5, -0.1, 1.3, -0.7, 0.3, -0.4]}"#,
    reference: None,
    build: |known, _| Box::new(Inverted(NormalKnownMean { mean: known.number(0) }, PhantomData::<InverseGamma>)),
    ..MODEL
};

/// Measurements, for their precision.
#[derive(Clone, Debug)]
pub struct NormalKnownMean {
    /// The known mean.
    pub mean: f64,
}

impl Conjugate for NormalKnownMean {
    type Statistics = Events;
    const VALUES: Values = Values::Numbers(Domain::Real);

    fn reduce(&self, data: Data<'_>) -> Result<Events> {
        let values = Measurements::reduce(data, true)?;
        Ok(values.about(self.mean, values.count()))
    }

    fn predictive(&self, posterior: &Gamma, _: f64) -> Result<Distribution> {
        let scale = (Wide::from(posterior.rate) / posterior.shape).sqrt();
        Ok(StudentT::new(2.0 * posterior.shape, self.mean, scale.value())?.into())
    }

    fn quantity(&self, posterior: &Gamma, target: Target) -> Result<Arc<dyn Quantity>> {
        if target == Target::Sd {
            return Ok(Arc::new(GammaPower::new(posterior, 0.5, Wide::ONE)));
        }
        let z = target.normal_score();
        Ok(Arc::new(GammaPower::new(posterior, 0.5, z.abs().into()).beside(self.mean, Tail::lower_if(z < 0.0))))
    }
}
