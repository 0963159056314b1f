//! The schemas that come from the registries of families and models.
//!
//! A generated client takes the first branch of a union that fits, and drops the fields that it does
//! not know. So a union has at most one object, unless a required field tells them apart.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value as Json, json};

use crate::api::input::{DistributionInput, Split, TableColumn, shape};
use crate::distribution::families::FAMILIES;
use crate::distribution::{Distribution, Parameter, Takes};
use crate::domain::Domain;
use crate::model::Model;
use crate::model::likelihoods::MODELS;

/// Gives each type a named schema.
macro_rules! named_schemas {
    ($($type:ty as $name:literal: $schema:expr;)*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let schema: fn(&mut SchemaGenerator) -> Schema = $schema;
                schema(generator)
            }
        }
    )*};
}

named_schemas! {
    Distribution as "Distribution": |generator| distributions(generator, "", "In canonical form. Any route takes it back unchanged.");
    DistributionInput as "DistributionInput": |generator| distributions(generator, "Input", "With any one spelling of each parameter.");
    shape::Likelihood as "Likelihood": |_| likelihoods();
    shape::GroupLikelihood as "GroupLikelihood": |_| json_schema!({"type": "string", "enum": grouped().flat_map(|model| model.names).collect::<Vec<_>>()});
    shape::Data as "Data": data;
    shape::Predictors as "Predictors": predictors;
    shape::Predict as "Predict": |_| any_fields(MODELS.iter().flat_map(|model| model.predict));
    shape::Groups as "Groups": groups;
}

const NAMES: Parameter = Parameter::new("names", Takes::Labels, "one name a group");

fn grouped() -> impl Iterator<Item = &'static Model> {
    MODELS.iter().copied().filter(|model| model.grouping.is_some())
}

pub(super) fn reference(name: &str) -> Schema {
    Schema::new_ref(format!("#/components/schemas/{name}"))
}

/// `normal_gamma` as `NormalGamma`.
pub(super) fn pascal_case(name: &str) -> String {
    let words = name.split(['_', '/', '.']).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// A number in `domain`. A YAML 1.1 reader would take 1e-300 for a string, so the shapes' bounds are in the docs.
pub(in crate::api) fn number_schema(domain: Domain) -> Schema {
    let bounds = match domain {
        Domain::Extended => return reference("Real"),
        Domain::Count => {
            return json_schema!({"type": "integer", "format": "int64", "minimum": 0, "maximum": 1u64 << 53});
        }
        Domain::Real => json_schema!({}),
        Domain::Positive | Domain::Shape => json_schema!({"exclusiveMinimum": 0}),
        Domain::NonNegative => json_schema!({"minimum": 0}),
        Domain::Ratio => json_schema!({"minimum": 1}),
        Domain::Probability => json_schema!({"minimum": 0, "maximum": 1}),
        Domain::Fraction => json_schema!({"exclusiveMinimum": 0, "exclusiveMaximum": 1}),
        Domain::PositiveProbability => json_schema!({"exclusiveMinimum": 0, "maximum": 1}),
    };
    let mut schema = json_schema!({"type": "number", "format": "double"});
    schema.ensure_object().extend(bounds.as_object().cloned().unwrap_or_default());
    schema
}

fn property(parameter: &Parameter, suffix: &str, is_required: bool) -> (String, Json) {
    let array = |items: Schema| json_schema!({"type": "array", "items": items});
    let mut schema = match parameter.takes {
        Takes::Number(domain) => number_schema(domain),
        Takes::Numbers(domain) => array(number_schema(domain)),
        Takes::Outcomes => array(json_schema!({"anyOf": [number_schema(Domain::Probability), {"type": "boolean"}]})),
        Takes::Named => reference("Predictors"),
        Takes::Matrix if suffix.is_empty() => array(array(number_schema(Domain::Real))),
        Takes::Matrix => {
            array(json_schema!({"anyOf": [number_schema(Domain::Real), array(number_schema(Domain::Real))]}))
        }
        Takes::Flag => json_schema!({"type": "boolean"}),
        Takes::Column(domain) | Takes::Pieces(domain) => {
            json_schema!({"anyOf": [number_schema(domain), array(number_schema(domain))]})
        }
        Takes::Labels => array(json_schema!({"type": "string"})),
        Takes::Distributions => array(reference(&format!("Distribution{suffix}"))),
    };
    let default =
        parameter.default.filter(|_| !is_required).map_or(String::new(), |default| format!("; default {default}"));
    schema.insert("description".to_owned(), format!("{}{default}", parameter.meaning).into());
    (parameter.name.to_owned(), schema.into())
}

/// An object that may have any of these parameters, in any spelling. None is nullable, since some
/// clients would then send them all, and a model refuses another's fields.
fn any_fields<'a>(parameters: impl Iterator<Item = &'a Parameter>) -> Schema {
    let mut properties = Map::new();
    for spelling in parameters.flat_map(|parameter| [*parameter].into_iter().chain(parameter.alternatives())) {
        let (name, schema) = property(&spelling, "Input", false);
        properties.entry(name).or_insert(schema);
    }
    json_schema!({"type": "object", "properties": properties})
}

/// The same object, with a required `family` first.
fn with_family(mut object: Schema, family: Json, required: Vec<&str>) -> Schema {
    if let Some(Json::Object(properties)) = object.get_mut("properties") {
        properties.shift_insert(0, "family".to_owned(), family);
    }
    object.insert("required".to_owned(), ["family"].into_iter().chain(required).collect());
    object
}

/// Defines each family, canonical with no `suffix` and in every spelling with `Input`.
fn distributions(generator: &mut SchemaGenerator, suffix: &str, description: &str) -> Schema {
    let mut mapping = Map::new();
    for family in FAMILIES {
        let is_required = |parameter: &&Parameter| match suffix {
            "" => !parameter.is_substitute,
            _ => !parameter.is_optional && parameter.spellings.is_empty(),
        };
        let required = family.parameters.iter().filter(is_required);
        let mut object = any_fields(family.parameters.iter().filter(|_| !suffix.is_empty()));
        if let Some(Json::Object(properties)) = object.get_mut("properties") {
            properties.extend(required.clone().map(|parameter| property(parameter, suffix, true)));
        }
        object.insert("description".to_owned(), family.description.into());
        let tag = json!({"type": "string", "enum": [family.name]});
        let name = pascal_case(family.name) + suffix;
        mapping.insert(family.name.to_owned(), format!("#/components/schemas/{name}").into());
        let object = with_family(object, tag, required.map(|parameter| parameter.name).collect());
        generator.definitions_mut().insert(name, object.into());
    }
    let members: Vec<Json> = mapping.values().map(|path| json!({"$ref": path})).collect();
    json_schema!({"description": description, "oneOf": members, "discriminator": {"propertyName": "family", "mapping": mapping}})
}

fn likelihoods() -> Schema {
    let names: indexmap::IndexSet<&str> = MODELS.iter().flat_map(|model| model.names.iter().copied()).collect();
    let name = json!({"type": "string", "enum": names});
    let mut known = with_family(any_fields(MODELS.iter().flat_map(|model| model.known)), name.clone(), Vec::new());
    known.insert("title".to_owned(), "KnownLikelihood".into());
    json_schema!({"description": "A name, or an object if it has known parameters; /models lists them.", "anyOf": [name, known]})
}

/// The same object, with a column allowed wherever it has an array.
fn with_columns(mut object: Schema, title: &str, generator: &mut SchemaGenerator) -> Schema {
    let fields = object.get_mut("properties").and_then(Json::as_object_mut);
    for field in fields.into_iter().flat_map(Map::values_mut) {
        if field["type"] == "array" || field["anyOf"].is_array() {
            let description = field.as_object_mut().and_then(|field| field.remove("description"));
            *field = json!({"description": description, "anyOf": [field, generator.subschema_for::<TableColumn>()]});
        }
    }
    object.insert("title".to_owned(), title.into());
    object
}

fn predictors(generator: &mut SchemaGenerator) -> Schema {
    let real = number_schema(Domain::Real);
    let column = json!({"anyOf": [real, {"type": "array", "items": real}, generator.subschema_for::<TableColumn>()]});
    json_schema!({"type": "object", "additionalProperties": column})
}

fn groups(generator: &mut SchemaGenerator) -> Schema {
    let fields = any_fields(
        grouped().flat_map(|model| model.grouping).flat_map(|grouping| grouping.form().fields).chain([&NAMES]),
    );
    json_schema!({"anyOf": [generator.subschema_for::<Split>(), with_columns(fields, "GroupFields", generator)]})
}

fn data(generator: &mut SchemaGenerator) -> Schema {
    let value = json!({"anyOf": [number_schema(Domain::Real), {"type": "boolean"}, {"type": "string"}]});
    let fields = any_fields(MODELS.iter().flat_map(|model| model.forms).flat_map(|form| form.fields));
    // A regression's fields refer to it by name.
    generator.subschema_for::<shape::Predictors>();
    let fields = with_columns(fields, "DataFields", generator);
    json_schema!({
        "description": "An array of values, or a summary; /models says which each model takes.",
        "anyOf": [{"type": "array", "items": value}, generator.subschema_for::<TableColumn>(), fields],
    })
}
