//! The named schemas of the OpenAPI description.

use serde_json::{Map, Value as Json, json};

use super::catalogue::PARAMETER_SCHEMA;
use crate::distribution::families::FAMILIES;
use crate::distribution::{Family, Parameter, Takes};
use crate::http::problem::PROBLEMS;
use crate::http::schema::{
    DISTRIBUTION, INTERVAL, REAL, REAL_OR_NULL, SUMMARY, Schema, any_of, described, field, nullable, object, reference,
    sometimes,
};
use crate::model::likelihoods::MODELS;
use crate::model::{Model, Values};

const BY_VARIABLE: Schema = Schema::ByName(&REAL_OR_NULL);
const DESCRIBED: Schema = Schema::Named("Described");

const FIXED: &[(&str, Schema)] = &[
    ("Real", Schema::Either(&[Schema::Number(crate::json::Domain::Real), Schema::Choice(&["Infinity", "-Infinity"])])),
    ("Summary", Schema::Either(&[Schema::Named("ScalarSummary"), Schema::Named("JointSummary")])),
    (
        "ScalarSummary",
        Schema::Object(&[
            field(
                "mean",
                REAL_OR_NULL,
                "A moment is infinite where it diverges one way, and null where it is undefined.",
            ),
            field("variance", REAL_OR_NULL, ""),
            field("sd", REAL_OR_NULL, ""),
            field("skewness", REAL_OR_NULL, ""),
            field("excess_kurtosis", REAL_OR_NULL, ""),
            field("median", REAL, ""),
            field("mode", REAL_OR_NULL, "Null where there is no single one."),
            field("support", INTERVAL, ""),
            field("level", REAL, ""),
            field("interval", INTERVAL, "Equal-tailed."),
            sometimes(
                "hdi",
                Schema::Either(&[INTERVAL, Schema::Null]),
                "The highest-density interval of a continuous family; null where that region is not one interval.",
            ),
            sometimes("entropy", REAL_OR_NULL, "In nats, of a continuous family."),
            sometimes("log_normalizer", REAL, "Of a beta or a gamma."),
        ]),
    ),
    (
        "JointSummary",
        Schema::Object(&[
            field("mean", BY_VARIABLE, ""),
            field("variance", BY_VARIABLE, "Of the marginals."),
            field("mode", BY_VARIABLE, "The joint mode."),
            sometimes("entropy", REAL, ""),
            field("marginals", Schema::ByName(&DESCRIBED), ""),
            sometimes("mu_given_mean_lambda", DESCRIBED, "The normal of mu when lambda is at its mean."),
            sometimes(
                "sigma",
                Schema::Object(&[
                    field("mean", REAL, ""),
                    field("at_mean_lambda", REAL, ""),
                    field("median", REAL, ""),
                    field("interval", INTERVAL, ""),
                ]),
                "The data's standard deviation, 1/√lambda.",
            ),
        ]),
    ),
    ("Described", Schema::Object(&[field("distribution", DISTRIBUTION, ""), field("summary", SUMMARY, "")])),
    (
        "Warning",
        Schema::Object(&[
            field("code", Schema::Choice(&["overdispersion", "prior_data_conflict", "poor_fit", "no_data"]), ""),
            field("detail", Schema::Text, ""),
            sometimes("arm", Schema::Text, "In /compare, the arm's name."),
        ]),
    ),
    ("Parameter", PARAMETER_SCHEMA),
];

pub(super) fn schemas() -> Map<String, Json> {
    let mut schemas: Map<String, Json> =
        FIXED.iter().map(|(name, schema)| ((*name).to_owned(), schema.to_json())).collect();
    for (suffix, description) in [
        ("", "In canonical form. Any route takes it back unchanged."),
        ("Input", "With any one spelling of each parameter."),
    ] {
        let name = |family: &Family| pascal_case(family.name) + suffix;
        schemas.insert(
            format!("Distribution{suffix}"),
            described(any_of(FAMILIES.iter().map(|family| reference(&name(family)))), description),
        );
        for family in FAMILIES {
            let tag = ("family", true, json!({"type": "string", "const": family.name}));
            schemas.insert(
                name(family),
                described(object([tag].into_iter().chain(properties(family.parameters, suffix))), family.description),
            );
        }
    }
    let grouped = || MODELS.iter().filter(|model| model.grouping.is_some());
    let names = ("names", false, nullable(Schema::List(&Schema::Text).to_json()));
    let predicts = MODELS.iter().filter_map(|model| Some(object(properties(&[model.predict?], "Input"))));
    let problem = object([
        ("title", true, Schema::Text.to_json()),
        ("status", true, Schema::Integer(400, 599).to_json()),
        ("detail", true, described(Schema::Text.to_json(), "The value, the rule and the way out.")),
        ("code", true, json!({"type": "string", "enum": PROBLEMS.map(|(_, _, code, _)| code)})),
        ("pointer", true, described(Schema::Text.to_json(), "A JSON Pointer into the request.")),
    ]);
    let generated = [
        ("Likelihood", any_of(MODELS.iter().map(|model| likelihood(model)))),
        (
            "Data",
            described(
                any_of(MODELS.iter().flat_map(|model| data(model))),
                "An array of values, or a summary; /models says which each model takes.",
            ),
        ),
        ("Predict", any_of(predicts)),
        ("GroupLikelihood", any_of(grouped().map(|model| likelihood(model)))),
        (
            "Groups",
            any_of(
                grouped().map(|model| object(properties(model.summary, "Input").into_iter().chain([names.clone()]))),
            ),
        ),
        ("Problem", problem),
    ];
    schemas.extend(generated.map(|(name, schema)| (name.to_owned(), schema)));
    schemas
}

/// `normal_gamma` as `NormalGamma`.
pub(super) fn pascal_case(name: &str) -> String {
    name.split(['_', '/', '.'])
        .filter(|word| !word.is_empty())
        .map(|word| word[..1].to_uppercase() + &word[1..])
        .collect()
}

/// The properties of some parameters: canonical with no `suffix`, and in every spelling with `Input`.
fn properties(parameters: &[Parameter], suffix: &str) -> Vec<(&'static str, bool, Json)> {
    let is_input = !suffix.is_empty();
    let property = |parameter: Parameter, is_optional: bool| {
        let schema = match parameter.takes {
            Takes::Number(domain) => Schema::Number(domain).to_json(),
            Takes::Numbers(domain) => json!({"type": "array", "items": Schema::Number(domain).to_json()}),
            Takes::Labels => Schema::List(&Schema::Text).to_json(),
            Takes::Distributions => json!({"type": "array", "items": reference(&format!("Distribution{suffix}"))}),
        };
        let default =
            parameter.default.filter(|_| is_input).map_or(String::new(), |default| format!("; default {default}"));
        (
            parameter.name,
            !is_optional,
            described(if is_optional { nullable(schema) } else { schema }, &format!("{}{default}", parameter.meaning)),
        )
    };
    let spelled = |parameter: &Parameter| {
        let is_optional = is_input
            && (parameter.default.is_some() || !parameter.spellings.is_empty() || parameter.takes == Takes::Labels);
        [*parameter]
            .into_iter()
            .chain(parameter.alternatives().filter(move |_| is_input))
            .map(move |spelling| property(spelling, is_optional))
    };
    parameters.iter().flat_map(spelled).collect()
}

fn likelihood(model: &Model) -> Json {
    let name = json!({"type": "string", "enum": model.names});
    if model.known.is_empty() {
        name
    } else {
        object([("family", true, name)].into_iter().chain(properties(model.known, "Input")))
    }
}

fn data(model: &Model) -> Vec<Json> {
    let item = match model.values {
        Values::Binary => Schema::Either(&[Schema::Integer(0, 1), Schema::Flag]),
        Values::Numbers(domain) => Schema::Number(domain),
        Values::Labels => Schema::Text,
    };
    let mut forms = vec![json!({"type": "array", "items": item.to_json()})];
    if !model.summary.is_empty() {
        forms.push(object(properties(model.summary, "Input")));
    }
    if model.summary.len() == 3 {
        forms.push(object(properties(crate::model::statistics::SUMS, "Input")));
    }
    // Paired columns may be two totals instead.
    if let [first, second] = *model.summary {
        let total = |column: Parameter| {
            if let Takes::Numbers(domain) = column.takes {
                Parameter { takes: Takes::Number(domain), ..column }
            } else {
                column
            }
        };
        forms.push(object(properties(&[total(first), total(second)], "Input")));
    }
    forms
}
