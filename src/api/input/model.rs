//! The fields that name a model and give it data.

use indexmap::IndexMap;
use serde::Serialize;

use super::parameters::{names, read_arguments, read_distribution};
use crate::distribution::families;
use crate::distribution::{Arguments, Distribution, Family, same_name};
use crate::domain::Column;
use crate::error::{Error, Result, list, quote};
use crate::format::json::Node;
use crate::model::data::{Form, Labelled, Values};
use crate::model::likelihoods::MODELS;
use crate::model::{Data, Likelihood, Model};
use crate::numeric::gram::Tall;

/// The shapes that the registry of models gives to fields.
pub(in crate::api) mod shape {
    pub(in crate::api) struct Likelihood;
    pub(in crate::api) struct GroupLikelihood;
    pub(in crate::api) struct Data;
    pub(in crate::api) struct Predict;
    pub(in crate::api) struct Predictors;
    pub(in crate::api) struct Groups;
}

/// The models that a request's `likelihood` may mean: twins differ only in their prior's family.
pub(in crate::api) struct Candidates<'a> {
    pub models: Vec<&'static Model>,
    node: Node<'a>,
}

/// One model, with its known parameters and its prior.
pub(in crate::api) struct Chosen {
    pub model: &'static Model,
    pub likelihood: Box<dyn Likelihood>,
    /// A member of the model's family, or a mixture of them.
    pub prior: Option<Distribution>,
    known: Arguments,
}

/// A likelihood in its canonical spelling.
#[derive(Serialize, PartialEq)]
pub(in crate::api) struct LikelihoodName {
    family: &'static str,
    /// Its known parameters.
    #[serde(flatten)]
    known: IndexMap<&'static str, f64>,
}

impl<'a> Candidates<'a> {
    /// The models of this name that have no known parameters, for a `request` that names none.
    pub(in crate::api) fn assumed(name: &str, request: Node<'a>) -> Self {
        let models = MODELS.iter().copied().filter(|model| model.names[0] == name && model.known.is_empty());
        Self { models: models.collect(), node: request }
    }

    /// What `given` names, or else the normal model.
    pub(in crate::api) fn read_or_normal(given: Option<Node<'a>>, request: Node<'a>) -> Result<Self> {
        given.map_or_else(|| Ok(Self::assumed("normal", request)), Self::read)
    }

    /// The models of this name that take exactly the known parameters given.
    pub(in crate::api) fn read(node: Node<'a>) -> Result<Self> {
        let name = if node.is_object() { node.require("family")? } else { node };
        let given = name.as_text().unwrap_or("");
        let named = |name: &str| {
            MODELS.iter().copied().filter(|model| model.names.iter().any(|known| same_name(name, known))).collect()
        };
        let mut models: Vec<&Model> = named(given);
        // A likelihood is also known by its distribution's aliases.
        if models.is_empty() {
            models = families::find(given).map_or(Vec::new(), |family| named(family.name));
        }
        if models.is_empty() {
            let all = distinct(MODELS.iter().flat_map(|model| model.names.iter().copied()));
            return Err(name.must_be(&format!("one of {}", list(all))));
        }
        if node.is_object() {
            node.fields(distinct(["family"].into_iter().chain(models.iter().flat_map(|model| names(model.known)))))?;
        }
        let keys = || node.entries().filter(|(key, value)| *key != "family" && !value.is_null()).map(|(key, _)| key);
        let needed = models[0].known.first().map_or("", |parameter| parameter.name);
        models.retain(|model| match keys().next() {
            Some(_) => keys().all(|key| names(model.known).any(|name| name == key)),
            None => model.known.iter().all(|parameter| parameter.is_optional),
        });
        if !models.is_empty() {
            return Ok(Self { models, node });
        }
        Err(node.invalid(match keys().next() {
            None => format!(
                "this likelihood needs its known {needed}: write {{\"family\": {}, \"{needed}\": 2}}",
                quote(given)
            ),
            Some(_) => format!("{} cannot all be known, or nothing is left to infer; keep one", list(keys())),
        }))
    }

    /// The one that is conjugate to `given`, which is a prior or a posterior as `role` says.
    pub(in crate::api) fn choose(&self, given: Option<Node>, role: &str) -> Result<Chosen> {
        let families: Vec<&Family> = self.models.iter().map(|model| model.prior).collect();
        let prior = given.map(|given| read_conjugate(given, &families, role)).transpose()?;
        let fits = |model: &&Model| prior.as_ref().is_none_or(|prior| is_of(prior, model.prior));
        let model = self.models.iter().copied().find(fits).ok_or_else(Error::internal)?;
        let known = read_arguments(model.known, self.node, None)?;
        let likelihood = (model.build)(&known, prior.as_ref().and_then(Distribution::variables));
        Ok(Chosen { model, likelihood, prior, known })
    }
}

/// Whether this is a member of `family`, or a mixture of members.
fn is_of(distribution: &Distribution, family: &Family) -> bool {
    let is_member = |part: &Distribution| part.family().name == family.name;
    distribution.components().map_or(is_member(distribution), |parts| parts.iter().all(|(_, part)| is_member(part)))
}

/// A distribution of one of `families`, which is a prior or a posterior as `role` says.
pub(in crate::api) fn read_conjugate(given: Node, families: &[&Family], role: &str) -> Result<Distribution> {
    let distribution = read_distribution(given)?;
    if families.iter().any(|family| is_of(&distribution, family)) {
        return Ok(distribution);
    }
    let found = quote(distribution.family().name);
    let wanted = list(families.iter().map(|family| family.name));
    Err(given.invalid(format!(
        "this {found} {role} is not conjugate to the likelihood; use {wanted}, or a mixture of one such family"
    )))
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> indexmap::IndexSet<&'a str> {
    names.collect()
}

impl Chosen {
    pub(in crate::api) fn name(&self) -> LikelihoodName {
        let known = self.model.known.iter().enumerate();
        let known = known.filter_map(|(index, parameter)| Some((parameter.name, self.known.optional(index)?)));
        LikelihoodName { family: self.model.names[0], known: known.collect() }
    }

    /// The fields of `predict`; none if it is left out.
    pub(in crate::api) fn read_predict(&self, predict: Option<Node>) -> Result<Arguments> {
        let Some(predict) = predict else { return Ok(Arguments::default()) };
        if self.model.predict.is_empty() && (!predict.is_object() || predict.extent() > 1) {
            return Err(predict.invalid("this model predicts one new value and takes no predict; leave it out"));
        }
        predict.fields(names(self.model.predict))?;
        read_arguments(self.model.predict, predict, None)
    }
}

const OUTCOME: &str = r#"0, 1, false or true (counts go in {"successes": …, "trials": …})"#;

/// Data that has been read and lies in its domains.
pub(in crate::api) enum Observed {
    Values(Column),
    Labels(Labelled),
    Fields(Form, Arguments),
}

impl Observed {
    pub(in crate::api) fn read(model: &Model, data: Node) -> Result<Self> {
        if data.is_object() && !model.forms.is_empty() {
            return Self::read_form(model.forms, data, &[]);
        }
        match model.values {
            Values::Numbers(domain) => data.numbers(domain).map(Self::Values),
            Values::Binary => data.outcomes(OUTCOME).map(Self::Values),
            Values::Labels => data.labels().map(Self::Labels),
        }
    }

    /// The one of `forms` that has most of the object's fields, which may also be the `others`.
    pub(in crate::api) fn read_form(forms: &[Form], data: Node, others: &[&'static str]) -> Result<Self> {
        let shared = |form: &&Form| names(form.fields).filter(|name| data.field(name).is_some()).count();
        let form = *forms.iter().rev().max_by_key(shared).unwrap_or(&forms[0]);
        data.fields(names(form.fields).chain(others.iter().copied()))?;
        Ok(Self::Fields(form, read_arguments(form.fields, data, None)?))
    }

    pub(in crate::api) fn data(&self) -> Data<'_> {
        match self {
            Self::Values(values) => Data::Values(values),
            Self::Labels(Labelled { names, codes }) => Data::Labels { names, codes },
            Self::Fields(form, arguments) => (form.view)(arguments),
        }
    }

    /// Estimated nanoseconds to reduce it to statistics.
    pub(in crate::api) fn cost(&self) -> f64 {
        match self.data() {
            Data::Rows { y, x, weights } => {
                Tall::cost(y.rows(), x.len() + 2) * if weights.is_some() { 2.0 } else { 1.0 }
            }
            data => 25.0 * data.units() as f64,
        }
    }
}
