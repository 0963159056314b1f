//! `/families` and `/models`, from which the dashboard builds its forms.

use serde_json::{Value as Json, json};

use super::example;
use crate::analysis::belief::ELICITATIONS;
use crate::distribution::families::FAMILIES;
use crate::distribution::{Family, Parameter, Takes};
use crate::http::schema::{GIVEN_DISTRIBUTION, Schema, field, sometimes};
use crate::json::Domain;
use crate::model::likelihoods::MODELS;
use crate::model::{Model, Values};

const TEXT: Schema = Schema::Text;
const NUMBER: Schema = Schema::Number(Domain::Real);
const PARAMETERS: Schema = Schema::List(&Schema::Named("Parameter"));

pub(super) const PARAMETER_SCHEMA: Schema = Schema::Object(&[
    field("name", TEXT, ""),
    field("description", TEXT, ""),
    field(
        "type",
        Schema::Choice(&["number", "numbers", "labels", "distributions"]),
        "One number, or an array of numbers, strings or distributions.",
    ),
    sometimes("constraint", TEXT, "The rule for each number, in words."),
    sometimes("integer", Schema::Flag, ""),
    sometimes("minimum", NUMBER, "The least allowed number, if there is one."),
    sometimes("maximum", NUMBER, "The greatest."),
    sometimes("default", NUMBER, ""),
    field("alternatives", PARAMETERS, "Other ways to give it; use exactly one."),
]);

pub(super) const FAMILIES_SCHEMA: Schema = Schema::Object(&[field(
    "families",
    Schema::List(&Schema::Object(&[
        field("name", TEXT, ""),
        field("aliases", Schema::List(&TEXT), ""),
        field("kind", Schema::Choice(&["continuous", "discrete", "joint", "mixture"]), ""),
        field("description", TEXT, ""),
        field("parameters", PARAMETERS, ""),
        field("from_beliefs", Schema::Flag, "Whether /prior finds a member from quantiles, or from mean and sd."),
        field("example", GIVEN_DISTRIBUTION, ""),
    ])),
    "",
)]);

pub(super) const MODELS_SCHEMA: Schema = Schema::Object(&[field(
    "models",
    Schema::List(&Schema::Object(&[
        field("likelihood", TEXT, ""),
        field("aliases", Schema::List(&TEXT), ""),
        field("description", TEXT, ""),
        field("known", PARAMETERS, "The likelihood's known parameters; with any, likelihood is an object."),
        field("prior", TEXT, "The conjugate family."),
        field("quantity", TEXT, "What the posterior is about."),
        field("quantities", Schema::List(&TEXT), "What /compare can compare, the default first."),
        field("reference_prior", Schema::Either(&[TEXT, Schema::Null]), "The prior used when none is given."),
        field("values", Schema::Choice(&["binary", "counts", "numbers", "labels"]), "What a data array holds."),
        field("summary", PARAMETERS, "The fields of a data summary, if one is taken."),
        field("predict", PARAMETERS, "The fields of predict."),
        field("groups", Schema::Flag, "Whether /prior and /rank take groups of it."),
        field("example", Schema::Named("PosteriorRequest"), ""),
    ])),
    "",
)]);

pub(super) fn families() -> Json {
    let entry = |family: &&Family| {
        json!({
            "name": family.name,
            "aliases": family.aliases,
            "kind": format!("{:?}", family.kind).to_lowercase(),
            "description": family.description,
            "parameters": parameters(family.parameters),
            "from_beliefs": ELICITATIONS.iter().any(|elicitation| elicitation.family == family.name),
            "example": example(family.example),
        })
    };
    json!({"families": FAMILIES.iter().map(entry).collect::<Json>()})
}

pub(super) fn models() -> Json {
    let entry = |model: &&Model| {
        let values = match model.values {
            Values::Binary => "binary",
            Values::Numbers(Domain::Count) => "counts",
            Values::Numbers(_) => "numbers",
            Values::Labels => "labels",
        };
        json!({
            "likelihood": model.names[0],
            "aliases": model.names[1..],
            "description": model.description,
            "known": parameters(model.known),
            "prior": model.prior.name,
            "quantity": model.quantity,
            "quantities": model.targets,
            "reference_prior": model.reference,
            "values": values,
            "summary": parameters(model.summary),
            "predict": parameters(model.predict.as_slice()),
            "groups": model.grouping.is_some(),
            "example": example(model.example),
        })
    };
    json!({"models": MODELS.iter().map(entry).collect::<Json>()})
}

fn parameters(list: &[Parameter]) -> Json {
    let entry = |parameter: &Parameter| {
        let (kind, domain) = match parameter.takes {
            Takes::Number(domain) => ("number", Some(domain)),
            Takes::Numbers(domain) => ("numbers", Some(domain)),
            Takes::Labels => ("labels", None),
            Takes::Distributions => ("distributions", None),
        };
        let bound = |side: fn((f64, f64)) -> f64| {
            domain.map(|domain| side(domain.bounds())).filter(|bound| bound.abs() < f64::MAX)
        };
        let fields = [
            ("name", json!(parameter.name)),
            ("description", json!(parameter.meaning)),
            ("type", json!(kind)),
            ("constraint", json!(domain.map(Domain::rule))),
            ("integer", json!(domain.map(|domain| domain == Domain::Count))),
            ("minimum", json!(bound(|bounds| bounds.0))),
            ("maximum", json!(bound(|bounds| bounds.1))),
            ("default", json!(parameter.default)),
            ("alternatives", parameters(&parameter.alternatives().collect::<Vec<_>>())),
        ];
        fields.into_iter().filter(|(_, value)| !value.is_null()).collect::<Json>()
    };
    list.iter().map(entry).collect()
}
