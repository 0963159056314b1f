//! `/families` and `/models`, from which the dashboard builds its forms.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value as Json;

use super::example;
use crate::analysis::belief;
use crate::api::input::DistributionInput;
use crate::distribution::families::FAMILIES;
use crate::distribution::{Family, Kind, Parameter, Takes};
use crate::domain::Domain;
use crate::model::Model;
use crate::model::data::Values;
use crate::model::likelihoods::MODELS;

#[derive(Serialize, JsonSchema)]
pub(super) struct Families {
    families: Vec<FamilyEntry>,
}

#[derive(Serialize, JsonSchema)]
struct FamilyEntry {
    name: &'static str,
    aliases: &'static [&'static str],
    kind: Kind,
    description: &'static str,
    parameters: Vec<ParameterEntry>,
    /// Whether /prior finds a member from beliefs.
    from_beliefs: bool,
    #[schemars(with = "DistributionInput")]
    example: Json,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Models {
    models: Vec<ModelEntry>,
}

#[derive(Serialize, JsonSchema)]
struct ModelEntry {
    likelihood: &'static str,
    aliases: &'static [&'static str],
    description: &'static str,
    /// The likelihood's known parameters; with any, likelihood is an object.
    known: Vec<ParameterEntry>,
    /// The conjugate family.
    prior: &'static str,
    /// What the posterior is about.
    quantity: &'static str,
    /// What /compare can compare, the default first.
    quantities: &'static [&'static str],
    /// The prior used when none is given.
    reference_prior: Option<&'static str>,
    /// What a data array holds: binary, counts, numbers or labels.
    values: &'static str,
    /// The fields of a data summary, if one is taken.
    summary: Vec<ParameterEntry>,
    /// The fields of predict.
    predict: Vec<ParameterEntry>,
    /// Whether /prior and /rank take groups of it.
    groups: bool,
    /// A /posterior request.
    example: Json,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Parameter")]
struct ParameterEntry {
    name: &'static str,
    description: &'static str,
    /// number or boolean; for an array numbers, outcomes, labels, matrix or distributions; named for columns by name.
    r#type: &'static str,
    /// The rule for each number, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    constraint: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    integer: Option<bool>,
    /// The least allowed number, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    minimum: Option<f64>,
    /// The greatest.
    #[serde(skip_serializing_if = "Option::is_none")]
    maximum: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    default: Option<f64>,
    /// Other ways to give it; use exactly one.
    alternatives: Vec<ParameterEntry>,
}

pub(super) fn families() -> Families {
    let entry = |family: &&Family| FamilyEntry {
        name: family.name,
        aliases: family.aliases,
        kind: family.kind,
        description: family.description,
        parameters: parameters(family.parameters),
        from_beliefs: belief::families().any(|name| name == family.name),
        example: example(family.example),
    };
    Families { families: FAMILIES.iter().map(entry).collect() }
}

pub(super) fn models() -> Models {
    let entry = |model: &&Model| ModelEntry {
        likelihood: model.names[0],
        aliases: &model.names[1..],
        description: model.description,
        known: parameters(model.known),
        prior: model.prior.name,
        quantity: model.parameter,
        quantities: model.targets,
        reference_prior: model.reference,
        values: match model.values {
            Values::Binary => "binary",
            Values::Numbers(Domain::Count) => "counts",
            Values::Numbers(_) => "numbers",
            Values::Labels => "labels",
        },
        summary: parameters(model.forms.first().map_or(&[], |form| form.fields)),
        predict: parameters(model.predict),
        groups: model.grouping.is_some(),
        example: example(model.example),
    };
    Models { models: MODELS.iter().map(entry).collect() }
}

fn parameters(list: &[Parameter]) -> Vec<ParameterEntry> {
    let entry = |parameter: &Parameter| {
        let domain = parameter.takes.domain();
        let (minimum, maximum) = domain.map(Domain::bounds).unzip();
        ParameterEntry {
            name: parameter.name,
            description: parameter.meaning,
            r#type: match parameter.takes {
                Takes::Number(_) => "number",
                Takes::Numbers(_) | Takes::Column(_) | Takes::Pieces(_) => "numbers",
                Takes::Outcomes => "outcomes",
                Takes::Named => "named",
                Takes::Matrix => "matrix",
                Takes::Flag => "boolean",
                Takes::Labels => "labels",
                Takes::Distributions => "distributions",
            },
            constraint: domain.map(Domain::rule),
            integer: domain.map(|domain| domain == Domain::Count),
            minimum: minimum.filter(|least| *least > f64::MIN),
            maximum: maximum.filter(|greatest| *greatest < f64::MAX),
            default: parameter.default,
            alternatives: parameters(&parameter.alternatives().collect::<Vec<_>>()),
        }
    };
    list.iter().map(entry).collect()
}
