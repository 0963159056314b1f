//! Conjugate models: data → sufficient [`statistics`] → posterior, evidence and predictive.
//!
//! A file in [`likelihoods`] says how its data become statistics and what it predicts. The update
//! belongs to the statistics, and mixtures, discounting and warnings to [`update`].

pub mod dispersion;
pub mod goodness;
pub mod groups;
pub mod likelihoods;
pub mod statistics;
pub mod target;
pub mod update;
pub mod warning;

use statistics::{AnyStatistics, Statistics};

use crate::distribution::{Distribution, Family, Parameter, derived};
use crate::error::Result;
use crate::json::{Domain, Node};

/// A likelihood with one conjugate prior family.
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
    pub quantity: &'static str,
    /// The prior that is used when none is given, in words.
    pub reference: Option<&'static str>,
    /// What the items of a data array are.
    pub values: Values,
    /// The fields of a data summary; none if only an array is taken.
    pub summary: &'static [Parameter],
    /// The field of `predict`, if the predictive depends on one.
    pub predict: Option<Parameter>,
    /// How it fits a prior to groups, if it does.
    pub grouping: Option<&'static dyn groups::Grouping>,
    /// A `/posterior` request, as JSON.
    pub example: &'static str,
    /// Reads the data.
    pub observe: fn(&Input) -> Result<Observation>,
    /// The names of the targets that it can compare, the default first.
    pub targets: &'static [&'static str],
    /// The distribution of one of those.
    pub estimator: target::Estimator,
}

impl Model {
    /// The field names of a data summary.
    pub fn summary_names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.summary.iter().flat_map(Parameter::names)
    }
}

/// What the items of a data array are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// 0, 1, `false` or `true`.
    Binary,
    /// Numbers in a domain.
    Numbers(Domain),
    /// The prior's labels.
    Labels,
}

/// What a model reads.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    /// The `data` field.
    pub data: Node<'a>,
    /// The likelihood's known parameters, in order.
    pub known: &'a [f64],
    /// The value of the `predict` field.
    pub horizon: f64,
    /// The prior, or a mixture's first component.
    pub prior: Option<&'a Distribution>,
}

type Predictor = Box<dyn Fn(&Distribution) -> Result<Distribution> + Send + Sync>;

/// Data reduced to its statistics, with the way to predict more of it.
pub struct Observation {
    statistics: Box<dyn AnyStatistics>,
    predictor: Predictor,
}

impl Observation {
    /// Joins statistics to the function from their posterior to the predictive.
    pub fn new<S: Statistics, P: Into<Distribution>>(
        statistics: S,
        predictive: impl Fn(&S::Prior) -> Result<P> + Send + Sync + 'static,
    ) -> Self {
        let predictor =
            move |posterior: &Distribution| derived("the predictive", predictive(statistics::typed(posterior)?));
        Self { statistics: Box::new(statistics), predictor: Box::new(predictor) }
    }
}
