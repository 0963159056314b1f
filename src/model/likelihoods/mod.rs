//! The likelihoods, one file each, and the registry of models.

mod binomial;
mod categorical;
mod exponential;
mod gamma;
mod linear;
mod lognormal;
mod negative_binomial;
mod normal;
mod normal_known_mean;
mod normal_known_sd;
mod poisson;
mod uniform;
mod weibull;

use super::Model;

/// Exports each likelihood's type, and lists its entries in [`MODELS`].
macro_rules! register {
    ($($module:ident::$name:ident as $($entry:ident),+;)*) => {
        $(pub use $module::$name;)*

        /// Every model. Parsing, `/models`, OpenAPI, the dashboard and the generic tests read this.
        pub static MODELS: &[&Model] = &[$($(&$module::$entry,)+)*];
    };
}

register! {
    binomial::Binomial as MODEL;
    poisson::Poisson as MODEL;
    normal::Normal as MODEL, VARIANCE_MODEL;
    normal_known_sd::NormalKnownSd as MODEL;
    normal_known_mean::NormalKnownMean as MODEL, VARIANCE_MODEL;
    lognormal::Lognormal as MODEL;
    exponential::Exponential as MODEL;
    gamma::GammaKnownShape as MODEL;
    weibull::Weibull as MODEL;
    negative_binomial::NegativeBinomial as GEOMETRIC_MODEL, MODEL;
    uniform::Uniform as MODEL;
    categorical::Categorical as MODEL;
    linear::Linear as MODEL;
}

/// What a likelihood's file needs.
mod prelude {
    pub(super) use std::sync::Arc;

    pub(super) use crate::distribution::quantity::{self, Quantity};
    pub(super) use crate::distribution::{Distribution, Parameter, families};
    pub(super) use crate::domain::Domain;
    pub(super) use crate::error::Result;
    pub(super) use crate::model::data::{self, Values};
    pub(super) use crate::model::dispersion::Dispersion;
    pub(super) use crate::model::figures::GammaPower;
    pub(super) use crate::model::target::{OF_AMOUNTS, OF_COUNTS, Target};
    pub(super) use crate::model::{Conjugate, Data, Model};
    pub(super) use crate::numeric::Wide;
    pub(super) use crate::numeric::sum::{sum, sum_of};

    /// The fields of a model that has no known parameter, other form of data, size to predict or groups.
    pub(super) const PLAIN: Model =
        Model { known: &[], forms: &[], predict: &[], grouping: None, ..super::poisson::MODEL };

    /// A figure of the data that belongs to a family.
    pub(super) fn member(built: Result<impl Into<Distribution>>) -> Result<Arc<dyn Quantity>> {
        quantity::of(&crate::distribution::derived("the compared quantity", built)?)
    }
}
