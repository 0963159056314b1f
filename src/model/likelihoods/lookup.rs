//! Finding the model that a request's `likelihood` and `prior` name.

use super::MODELS;
use crate::distribution::families::mixture::components;
use crate::distribution::quantity::{self, Quantity};
use crate::distribution::{Distribution, Parameter, same_name};
use crate::error::{Result, list, quote};
use crate::json::{Fields, Node};
use crate::model::Model;
use crate::model::target::Target;
use std::sync::Arc;

/// A model with its known parameters and its prior.
pub struct Likelihood {
    /// The model.
    pub model: &'static Model,
    /// Its known parameters.
    pub known: Vec<f64>,
    /// The prior as given: a member of the model's family, or a mixture of them.
    pub prior: Option<Distribution>,
}

impl Likelihood {
    /// Reads the fields `likelihood` and `prior` of a request.
    pub fn read(request: Fields) -> Result<Self> {
        let likelihood = request.require("likelihood")?;
        Self::choose(&Self::candidates(likelihood)?, likelihood, request.get("prior"), "prior")
    }

    /// The one of `candidates` that is conjugate to `given`, which is a prior or a posterior as `role` says.
    pub fn choose(candidates: &[&'static Model], likelihood: Node, given: Option<Node>, role: &str) -> Result<Self> {
        let prior = given.map(Distribution::read).transpose()?;
        let families = || list(candidates.iter().map(|model| model.prior.name));
        let model = match (&prior, given) {
            (Some(prior), Some(given)) => {
                let fits = |model: &&&Model| match components(prior) {
                    Some(parts) => parts.iter().all(|(_, part)| part.family().name == model.prior.name),
                    None => prior.family().name == model.prior.name,
                };
                candidates.iter().find(fits).copied().ok_or_else(|| {
                    let (found, wanted) = (quote(prior.family().name), families());
                    given.invalid(format!("this {found} {role} is not conjugate to the likelihood; use {wanted}, or a mixture of one such family"))
                })?
            }
            _ => candidates[0],
        };
        let mut known = Vec::new();
        for parameter in model.known {
            known.push(parameter.read(Fields { node: likelihood }, &known, None)?);
        }
        Ok(Self { model, known, prior })
    }

    /// The distribution of `target` under a posterior of this model.
    pub fn quantity(&self, posterior: &Distribution, target: Target) -> Result<Arc<dyn Quantity>> {
        match target {
            Target::Parameter => quantity::of(posterior),
            _ => quantity::blended(posterior, |part| (self.model.estimator)(&self.known, part, target)),
        }
    }

    /// The value of `predict`'s one field.
    pub(in crate::model) fn horizon(&self, predict: Option<Node>) -> Result<f64> {
        match (self.model.predict, predict) {
            (Some(parameter), Some(predict)) => parameter.read(predict.fields(parameter.names())?, &[], None),
            (None, Some(predict)) if !predict.is_object() || predict.extent() > 1 => {
                Err(predict.invalid("this model predicts one new value and takes no predict; leave it out"))
            }
            _ => Ok(1.0),
        }
    }

    /// The models of this name that take exactly the known parameters given.
    pub fn candidates(likelihood: Node) -> Result<Vec<&'static Model>> {
        let name = if likelihood.is_object() {
            likelihood.field("family").ok_or_else(|| likelihood.missing("family"))?
        } else {
            likelihood
        };
        // A likelihood is also known by its distribution's aliases.
        let family = crate::distribution::families::FAMILIES
            .iter()
            .find(|family| family.aliases.iter().any(|alias| same_name(name.as_text().unwrap_or(""), alias)));
        let given = family.map_or(name.as_text().unwrap_or(""), |family| family.name);
        let mut models: Vec<&Model> =
            MODELS.iter().copied().filter(|model| model.names.iter().any(|name| same_name(given, name))).collect();
        if models.is_empty() {
            return Err(name.must_be(&format!(
                "one of {}",
                list(distinct(MODELS.iter().flat_map(|model| model.names.iter().copied())))
            )));
        }
        let fields = |model: &Model| model.known.iter().flat_map(Parameter::names);
        if likelihood.is_object() {
            likelihood.fields(distinct(["family"].into_iter().chain(models.iter().flat_map(|model| fields(model)))))?;
        }
        let keys =
            || likelihood.entries().filter(|(key, value)| *key != "family" && !value.is_null()).map(|(key, _)| key);
        let needed = models[0].known.first().map_or("", |parameter| parameter.name);
        models.retain(|model| {
            keys().all(|key| fields(model).any(|name| name == key)) && model.known.is_empty() == keys().next().is_none()
        });
        if !models.is_empty() {
            return Ok(models);
        }
        Err(likelihood.invalid(match keys().next() {
            None => format!(
                "this likelihood needs its known {needed}: write {{\"family\": {}, \"{needed}\": 2}}",
                quote(given)
            ),
            Some(_) => format!("{} cannot all be known, or nothing is left to infer; keep one", list(keys())),
        }))
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    names.fold(Vec::new(), |mut seen, name| {
        seen.extend((!seen.contains(&name)).then_some(name));
        seen
    })
}
