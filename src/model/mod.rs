//! Conjugate models: [`Data`] → sufficient [`statistics`] → posterior, evidence and predictive.
//!
//! A file in [`likelihoods`] says how its data become statistics and what it predicts. The update
//! belongs to the statistics, and mixtures, discounting and warnings to [`update`].

pub mod bayes_factor;
pub mod data;
pub mod dispersion;
pub mod figures;
pub mod goodness;
pub mod groups;
pub mod likelihoods;
pub mod reading;
pub mod series;
pub mod statistics;
pub mod target;
pub mod update;
pub mod warning;

use std::sync::Arc;

pub use data::Data;
use data::{Form, Values};
use series::Sequential;
use statistics::Statistics;
use target::Target;
use update::{Options, Update};

use crate::distribution::families::mixture::mix;
use crate::distribution::quantity::{self, Quantity};
use crate::distribution::{Arguments, Distribution, Family, Member, Parameter, derived};
use crate::error::{Error, Result};
use crate::work::Work;

/// The conjugate family of the model `M`.
pub type Prior<M> = <<M as Conjugate>::Statistics as Statistics>::Prior;

/// A likelihood, with its known parameters, that has a conjugate prior.
pub trait Conjugate: Send + Sync + 'static {
    /// All that its data says.
    type Statistics: Statistics;

    /// What the items of an array of its data are.
    const VALUES: Values;

    /// The statistics of `data`, whose numbers lie in their domains.
    fn reduce(&self, data: Data<'_>) -> Result<Self::Statistics>;

    /// The same, for a model whose work is worth sharing out and stopping.
    fn reduce_within(&self, data: Data<'_>, _work: &Work) -> Result<Self::Statistics> {
        self.reduce(data)
    }

    /// The distribution of new data: of `size` trials or exposure, or else of one value.
    fn predictive(&self, posterior: &Prior<Self>, size: f64) -> Result<Distribution>;

    /// The distribution of a figure of the data. By default that is the parameter itself.
    fn quantity(&self, posterior: &Prior<Self>, _target: Target) -> Result<Arc<dyn Quantity>> {
        quantity::of(&posterior.clone().into())
    }

    /// Values with their trials or exposures, as data. A model that has neither leaves them out.
    fn sized<'a>(&self, values: &'a [f64], _sizes: &'a [f64]) -> Data<'a> {
        Data::Values(values)
    }

    /// Checks `data`, and reduces it.
    fn observe(&self, data: Data<'_>) -> Result<Self::Statistics> {
        data.check(Self::VALUES)?;
        self.reduce(data)
    }

    /// The posterior.
    fn posterior(&self, prior: &Prior<Self>, data: Data<'_>) -> Result<Prior<Self>> {
        self.observe(data)?.posterior(prior)
    }
}

/// A [`Conjugate`] model that is picked at run time. Its priors may be mixtures too.
pub trait Likelihood: Sequential + Send + Sync {
    /// Updates `prior`, or else the reference prior, with data whose numbers lie in their domains.
    fn update(&self, prior: Option<&Distribution>, data: Data<'_>, options: Options, work: &Work) -> Result<Update>;

    /// The distribution of new data.
    fn predict(&self, posterior: &Distribution, size: f64) -> Result<Distribution>;

    /// The distribution of a figure of the data.
    fn estimate(&self, posterior: &Distribution, target: Target) -> Result<Arc<dyn Quantity>>;
}

impl<M: Conjugate> Likelihood for M {
    fn update(&self, prior: Option<&Distribution>, data: Data<'_>, options: Options, work: &Work) -> Result<Update> {
        Update::new(self.reduce_within(data, work).map_err(|error| error.within("data"))?, prior, options)
    }

    fn predict(&self, posterior: &Distribution, size: f64) -> Result<Distribution> {
        each_component(posterior, |part| derived("the predictive", self.predictive(typed(part)?, size)))
    }

    fn estimate(&self, posterior: &Distribution, target: Target) -> Result<Arc<dyn Quantity>> {
        match target {
            Target::Parameter => quantity::of(posterior),
            _ => quantity::blended(posterior, |part| self.quantity(typed(part)?, target)),
        }
    }
}

/// The registry's description of a model. Reading its requests, `/models`, OpenAPI and the dashboard's
/// form all follow from it.
pub struct Model {
    /// The likelihood's name, then any aliases.
    pub names: &'static [&'static str],
    /// What kind of data it is for.
    pub description: &'static str,
    /// The likelihood's known parameters.
    pub known: &'static [Parameter],
    /// The family of the prior and the posterior.
    pub prior: &'static Family,
    /// What the posterior is a distribution of.
    pub parameter: &'static str,
    /// The prior that is used when none is given, in words.
    pub reference: Option<&'static str>,
    /// What the items of a data array are.
    pub values: Values,
    /// The other forms that its data may take.
    pub forms: &'static [Form],
    /// The size of the new data, if the predictive depends on one.
    pub predict: &'static [Parameter],
    /// The names of the targets that it can compare, the default first.
    pub targets: &'static [&'static str],
    /// How its groups are pooled, if they can be.
    pub grouping: Option<&'static dyn groups::Grouping>,
    /// A request, for the catalogue.
    pub example: &'static str,
    /// Makes the likelihood, from its known parameters and the prior's variables.
    pub build: fn(&Arguments, Option<&[String]>) -> Box<dyn Likelihood>,
}

/// `of` a distribution, or the mixture of `of` each component.
pub(crate) fn each_component(
    whole: &Distribution,
    of: impl Fn(&Distribution) -> Result<Distribution>,
) -> Result<Distribution> {
    let Some(parts) = whole.components() else { return of(whole) };
    mix(parts.iter().map(|(weight, part)| Ok((*weight, of(part)?))).collect::<Result<_>>()?)
}

pub(crate) fn typed<T: Member>(prior: &Distribution) -> Result<&T> {
    prior.downcast().ok_or_else(|| Error::invalid("the prior is not conjugate to the likelihood"))
}
