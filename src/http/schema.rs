//! The shapes of requests and answers. A route's accepted fields and its OpenAPI entry both come
//! from here, so they cannot drift apart.

use serde_json::{Map, Value as Json, json};

use crate::json::Domain;

#[derive(Clone, Copy, Debug)]
pub(super) enum Schema {
    /// A schema under `components`.
    Named(&'static str),
    Number(Domain),
    /// A whole number in this range.
    Integer(u64, u64),
    Text,
    Flag,
    Null,
    Choice(&'static [&'static str]),
    List(&'static Schema),
    /// An array of exactly two.
    Pair(&'static Schema),
    /// An object with any keys.
    ByName(&'static Schema),
    Either(&'static [Schema]),
    Object(&'static [Field]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Field {
    pub name: &'static str,
    presence: Presence,
    schema: Schema,
    description: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    Always,
    /// In a request, where `null` is the same as left out.
    Optional,
    /// In an answer.
    Sometimes,
}

pub(super) const fn field(name: &'static str, schema: Schema, description: &'static str) -> Field {
    Field { name, presence: Presence::Always, schema, description }
}

pub(super) const fn optional(name: &'static str, schema: Schema, description: &'static str) -> Field {
    Field { presence: Presence::Optional, ..field(name, schema, description) }
}

pub(super) const fn sometimes(name: &'static str, schema: Schema, description: &'static str) -> Field {
    Field { presence: Presence::Sometimes, ..field(name, schema, description) }
}

pub(super) fn names(fields: &'static [Field]) -> impl Iterator<Item = &'static str> + Clone {
    fields.iter().map(|field| field.name)
}

/// A number or an infinity.
pub(super) const REAL: Schema = Schema::Named("Real");
pub(super) const REAL_OR_NULL: Schema = Schema::Either(&[REAL, Schema::Null]);
pub(super) const REALS: Schema = Schema::List(&REAL);
pub(super) const INTERVAL: Schema = Schema::Pair(&REAL);
pub(super) const COUNT: Schema = Schema::Number(Domain::Count);
/// A distribution as a request may spell it.
pub(super) const GIVEN_DISTRIBUTION: Schema = Schema::Named("DistributionInput");
/// A distribution in canonical form.
pub(super) const DISTRIBUTION: Schema = Schema::Named("Distribution");
pub(super) const SUMMARY: Schema = Schema::Named("Summary");
pub(super) const WARNINGS: Field =
    field("warnings", Schema::List(&Schema::Named("Warning")), "Signs that the model does not fit the data.");

impl Schema {
    /// As JSON Schema.
    pub(super) fn to_json(self) -> Json {
        match self {
            Self::Named(name) => reference(name),
            Self::Number(Domain::Extended) => REAL.to_json(),
            Self::Number(Domain::Count) => Self::Integer(0, 1 << 53).to_json(),
            Self::Number(domain) => {
                let (least, greatest) = domain.bounds();
                let lower = if least == 0f64.next_up() { ("exclusiveMinimum", 0.0) } else { ("minimum", least) };
                let upper =
                    if greatest == 1f64.next_down() { ("exclusiveMaximum", 1.0) } else { ("maximum", greatest) };
                let bounds = [lower, upper].into_iter().filter(|(_, bound)| bound.abs() <= 1.0);
                // A YAML 1.1 reader would take 1e-300 for a string, so the shapes' bounds are in the docs.
                let bounds = bounds.map(|(key, bound)| {
                    if bound.fract() == 0.0 { (key, json!(bound as i64)) } else { ("exclusiveMinimum", json!(0)) }
                });
                [("type", json!("number"))].into_iter().chain(bounds).collect()
            }
            Self::Integer(least, greatest) => json!({"type": "integer", "minimum": least, "maximum": greatest}),
            Self::Text => json!({"type": "string"}),
            Self::Flag => json!({"type": "boolean"}),
            Self::Null => json!({"type": "null"}),
            Self::Choice(options) => json!({"type": "string", "enum": options}),
            Self::List(item) => json!({"type": "array", "items": item.to_json()}),
            Self::Pair(item) => json!({"type": "array", "items": item.to_json(), "minItems": 2, "maxItems": 2}),
            Self::ByName(value) => json!({"type": "object", "additionalProperties": value.to_json()}),
            Self::Either(options) => any_of(options.iter().map(|option| option.to_json())),
            Self::Object(fields) => object(fields.iter().map(|field| {
                let schema = field.schema.to_json();
                let schema = if field.presence == Presence::Optional { nullable(schema) } else { schema };
                (field.name, field.presence == Presence::Always, described(schema, field.description))
            })),
        }
    }
}

pub(super) fn reference(name: &str) -> Json {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

/// One of these; nested alternatives are flattened, and repeated ones dropped.
pub(super) fn any_of(options: impl IntoIterator<Item = Json>) -> Json {
    let mut flat: Vec<Json> = Vec::new();
    for option in options {
        for option in option.get("anyOf").and_then(Json::as_array).cloned().unwrap_or_else(|| vec![option]) {
            flat.extend((!flat.contains(&option)).then_some(option));
        }
    }
    json!({"anyOf": flat})
}

pub(super) fn nullable(schema: Json) -> Json {
    any_of([schema, Schema::Null.to_json()])
}

pub(super) fn described(mut schema: Json, description: &str) -> Json {
    if !description.is_empty() {
        schema["description"] = description.into();
    }
    schema
}

/// An object with exactly these properties: name, whether it is required, and schema.
pub(super) fn object<'a>(properties: impl IntoIterator<Item = (&'a str, bool, Json)>) -> Json {
    let (mut required, mut schemas) = (Vec::new(), Map::new());
    for (name, is_required, schema) in properties {
        required.extend(is_required.then_some(name));
        schemas.insert(name.to_owned(), schema);
    }
    json!({"type": "object", "required": required, "additionalProperties": false, "properties": schemas})
}
