//! The likelihoods, one file each, and the registry of models.

mod binomial;
mod categorical;
mod exponential;
mod gamma;
mod lognormal;
mod lookup;
mod negative_binomial;
mod normal;
mod normal_known_mean;
mod normal_known_sd;
mod poisson;
mod uniform;
mod weibull;

pub use lookup::Likelihood;

use super::Model;

/// Every model. Parsing, `/models`, OpenAPI, the dashboard and the generic tests read this.
pub static MODELS: &[&Model] = &[
    &binomial::MODEL,
    &poisson::MODEL,
    &normal::MODEL,
    &normal_known_sd::MODEL,
    &normal::VARIANCE_MODEL,
    &normal_known_mean::MODEL,
    &normal_known_mean::VARIANCE_MODEL,
    &lognormal::MODEL,
    &exponential::MODEL,
    &gamma::MODEL,
    &weibull::MODEL,
    &negative_binomial::GEOMETRIC_MODEL,
    &negative_binomial::MODEL,
    &uniform::MODEL,
    &categorical::MODEL,
];

/// What a likelihood's file needs.
mod prelude {
    pub(super) use std::sync::Arc;

    pub(super) use crate::distribution::quantity::{self, GammaPower};
    pub(super) use crate::distribution::{Parameter, families};
    pub(super) use crate::error::Result;
    pub(super) use crate::json::Domain;
    pub(super) use crate::model::dispersion::Dispersion;
    pub(super) use crate::model::statistics::typed;
    pub(super) use crate::model::target::{OF_AMOUNTS, OF_COUNTS, Target};
    pub(super) use crate::model::{Input, Model, Observation, Values};
    pub(super) use crate::numeric::Wide;
    pub(super) use crate::numeric::sum::{sum, sum_of};
}
