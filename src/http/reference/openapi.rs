//! The OpenAPI 3.1 description, from the registries of routes, families and models.

use serde_json::{Map, Value as Json, json};

use super::components::{pascal_case, schemas};
use super::{JSON, METRICS_TYPE, PAGES, Page, example};
use crate::http::negotiate::Format;
use crate::http::problem;
use crate::http::routes::{ROUTES, Route};
use crate::http::schema::{Schema, any_of, names, reference};

const DESCRIPTION: &str = "Conjugate Bayesian inference. A body is read as JSON whatever its Content-Type. \
    An array of requests is a batch, and returns the array of their answers. Infinities are the strings \
    \"Infinity\" and \"-Infinity\"; null in an answer means undefined. Every distribution in an answer can be sent back unchanged.";

pub(super) fn document() -> Json {
    let (mut paths, mut schemas) = (Map::new(), schemas());
    for route in ROUTES {
        let name = pascal_case(route.path);
        schemas.insert(format!("{name}Request"), Schema::Object(route.request).to_json());
        schemas.insert(format!("{name}Answer"), route.response.to_json());
        paths.insert(route.path.to_owned(), json!({"post": operation(route, &name)}));
    }
    for page in PAGES {
        let Page { path, summary, media_type, schema, .. } = page;
        paths.insert(
            (*path).to_owned(),
            page_operation(path, summary, media_type, schema.map_or(json!({}), Schema::to_json)),
        );
    }
    let metrics_type = METRICS_TYPE.split(';').next().unwrap_or_default();
    paths.insert(
        "/metrics".to_owned(),
        page_operation("/metrics", "Prometheus metrics", metrics_type, Schema::Text.to_json()),
    );
    let content = json!({problem::MEDIA_TYPE: {"schema": reference("Problem")}});
    let retry = json!({"Retry-After": {"description": "Seconds to wait.", "schema": {"type": "integer"}}});
    json!({
        "openapi": "3.1.0",
        "info": {"title": "bayesd", "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}},
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "responses": {
                "Refused": {"description": "The request cannot be answered as it is.", "content": content},
                "Busy": {"description": "Overloaded, or past the deadline.", "headers": retry, "content": content},
            },
            "schemas": schemas,
        },
    })
}

fn operation(route: &Route, name: &str) -> Json {
    let one_or_batch = |name: String| any_of([reference(&name), json!({"type": "array", "items": reference(&name)})]);
    let examples: Json =
        route.examples.iter().map(|(name, request)| (*name, json!({"value": example(request)}))).collect();
    let mut content = json!({JSON: {"schema": one_or_batch(format!("{name}Answer"))}});
    if route.tabular {
        content[Format::Arrow.media_type()] = json!({});
        content[Format::Csv.media_type()] = json!({"schema": {"type": "string"}});
    }
    let mut responses =
        json!({"200": {"description": "The answer, or an array of answers for a batch.", "content": content}});
    for (_, status, ..) in problem::PROBLEMS.into_iter().filter(|(_, status, ..)| ![404, 405].contains(status)) {
        responses[status.to_string()] =
            json!({"$ref": format!("#/components/responses/{}", if status == 503 { "Busy" } else { "Refused" })});
    }
    json!({
        "operationId": &route.path[1..],
        "tags": [if names(route.request).any(|name| name == "distribution") { "Distributions" } else { "Inference" }],
        "summary": route.summary,
        "requestBody": {"required": true, "content": {JSON: {"schema": one_or_batch(format!("{name}Request")), "examples": examples}}},
        "responses": responses,
    })
}

fn page_operation(path: &str, summary: &str, media_type: &str, schema: Json) -> Json {
    let responses = json!({"200": {"description": summary, "content": {media_type: {"schema": schema}}}});
    json!({"get": {"operationId": path[1..].replace('.', "_"), "tags": ["Service"], "summary": summary, "responses": responses}})
}
