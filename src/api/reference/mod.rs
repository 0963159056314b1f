//! The pages that describe the service. All are generated from the registries, once.

mod catalogue;
mod components;
mod openapi;

use std::sync::LazyLock;

pub(super) use components::number_schema;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;

use crate::error::Code;
use crate::format::Format;

pub(crate) const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const JSON: &str = Format::Json.media_type();

/// A `GET` route whose answer never changes.
pub(crate) struct Page {
    pub path: &'static str,
    summary: &'static str,
    pub media_type: &'static str,
    schema: fn(&mut SchemaGenerator) -> Schema,
    pub body: LazyLock<String>,
}

impl Page {
    const fn json<T: JsonSchema>(path: &'static str, summary: &'static str, body: fn() -> String) -> Self {
        Self { path, summary, media_type: JSON, schema: SchemaGenerator::subschema_for::<T>, body: LazyLock::new(body) }
    }
}

pub(crate) static PAGES: [Page; 5] = [
    Page::json::<catalogue::Families>(
        "/families",
        "The families, with their parameters, constraints and an example each",
        || text(catalogue::families()),
    ),
    Page::json::<catalogue::Models>("/models", "The models, with their priors, data and an example each", || {
        text(catalogue::models())
    }),
    Page::json::<Health>("/healthz", "Whether the service is up", || text(Health { status: "ok" })),
    Page::json::<serde_json::Value>("/openapi.json", "This description, as JSON", || text(openapi::document())),
    Page {
        path: "/openapi.yaml",
        summary: "This description, as YAML",
        media_type: "application/yaml",
        schema: String::json_schema,
        body: LazyLock::new(openapi_yaml),
    },
];

#[derive(Serialize, JsonSchema)]
struct Health {
    /// Always ok.
    status: &'static str,
}

/// A refusal, as RFC 9457 has it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Problem {
    /// The status phrase.
    pub title: &'static str,
    pub status: u16,
    /// The value, the rule and the way out.
    pub detail: String,
    pub code: Code,
    /// A JSON Pointer into the request.
    pub pointer: String,
}

impl Problem {
    pub(crate) const MEDIA_TYPE: &str = "application/problem+json";
}

fn text(page: impl Serialize) -> String {
    serde_json::to_string(&page).expect("a page has only plain values")
}

/// The OpenAPI description, as `openapi.yaml` holds it.
pub fn openapi_yaml() -> String {
    yaml_serde::to_string(&openapi::document()).expect("JSON is YAML")
}

/// A registry's example as JSON.
fn example(text: &str) -> serde_json::Value {
    serde_json::from_str(text).expect("examples are JSON, which the tests check")
}
