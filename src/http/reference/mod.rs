//! The pages that describe the service. All are generated from the registries, once.

mod catalogue;
mod components;
mod openapi;

use std::sync::LazyLock;

use super::negotiate::Format;
use super::schema::{Schema, field};

/// A `GET` route whose answer never changes.
pub(super) struct Page {
    pub path: &'static str,
    summary: &'static str,
    pub media_type: &'static str,
    schema: Option<Schema>,
    pub body: LazyLock<String>,
}

pub(super) const METRICS_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const JSON: &str = Format::Json.media_type();

pub(super) static PAGES: &[&Page] = &[&FAMILIES, &MODELS, &HEALTH, &OPENAPI_JSON, &OPENAPI_YAML];

static FAMILIES: Page = Page {
    path: "/families",
    summary: "The families, with their parameters, constraints and an example each",
    media_type: JSON,
    schema: Some(catalogue::FAMILIES_SCHEMA),
    body: LazyLock::new(|| catalogue::families().to_string()),
};

static MODELS: Page = Page {
    path: "/models",
    summary: "The models, with their priors, data and an example each",
    media_type: JSON,
    schema: Some(catalogue::MODELS_SCHEMA),
    body: LazyLock::new(|| catalogue::models().to_string()),
};

static HEALTH: Page = Page {
    path: "/healthz",
    summary: "Whether the service is up",
    media_type: JSON,
    schema: Some(Schema::Object(&[field("status", Schema::Choice(&["ok"]), "")])),
    body: LazyLock::new(|| r#"{"status":"ok"}"#.to_owned()),
};

static OPENAPI_JSON: Page = Page {
    path: "/openapi.json",
    summary: "This description, as JSON",
    media_type: JSON,
    schema: None,
    body: LazyLock::new(|| openapi::document().to_string()),
};

static OPENAPI_YAML: Page = Page {
    path: "/openapi.yaml",
    summary: "This description, as YAML",
    media_type: "application/yaml",
    schema: None,
    body: LazyLock::new(openapi_yaml),
};

/// The OpenAPI description, as `openapi.yaml` holds it.
pub fn openapi_yaml() -> String {
    yaml_serde::to_string(&openapi::document()).expect("JSON is YAML")
}

/// A registry's example as JSON.
fn example(text: &str) -> serde_json::Value {
    serde_json::from_str(text).expect("examples are JSON, which the tests check")
}
