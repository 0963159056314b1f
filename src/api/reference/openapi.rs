//! The OpenAPI 3.1 description, from the registries of routes, families and models.

use indexmap::IndexSet;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value as Json, json};

use super::components::{number_schema, pascal_case, reference};
use super::{JSON, METRICS_TYPE, PAGES, Problem, example};
use crate::api::ROUTES;
use crate::api::route::{Common, Route};
use crate::domain::Domain;
use crate::format::Format;

const DESCRIPTION: &str = "Conjugate Bayesian inference. A body is read as JSON whatever its Content-Type, \
    unless it is a form with a table. Either may come as gzip. \
    An array of requests is a batch, and returns the array of their answers. Infinities are the strings \
    \"Infinity\" and \"-Infinity\"; null in an answer means undefined. Every distribution in an answer can be sent back unchanged.";

pub(super) fn document() -> Json {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut requests = settings.clone().for_deserialize().into_generator();
    let mut answers = settings.for_serialize().into_generator();
    // A distribution's parameters are finite and complete, as a request's are, so this definition wins.
    requests.subschema_for::<crate::distribution::Distribution>();
    let mut paths = Map::new();
    for route in ROUTES.iter() {
        let name = pascal_case(route.path);
        let mut request = (route.request_schema)(&mut requests).to_value();
        if let (Some(own), Some(Json::Object(common))) =
            (request["properties"].as_object_mut(), Common::json_schema(&mut requests).remove("properties"))
        {
            own.extend(common);
        }
        let answer = (route.answer_schema)(&mut answers);
        let body = one_or_batch(&mut requests, &format!("{name}Request"), request);
        let reply = one_or_batch(&mut answers, &format!("{name}Answer"), answer.into());
        paths.insert(route.path.to_owned(), json!({"post": operation(route, body, reply)}));
    }
    for page in &PAGES {
        paths.insert(
            page.path.to_owned(),
            page_operation(page.path, page.summary, page.media_type, (page.schema)(&mut answers)),
        );
    }
    let metrics_type = METRICS_TYPE.split(';').next().unwrap_or_default();
    paths.insert(
        "/metrics".to_owned(),
        page_operation("/metrics", "Prometheus metrics", metrics_type, String::json_schema(&mut answers)),
    );

    let problem = json!({Problem::MEDIA_TYPE: {"schema": answers.subschema_for::<Problem>()}});
    let mut schemas = definitions(answers, allow_infinities);
    schemas.extend(definitions(requests, refuse_other_fields));
    let infinities = json!({"type": "string", "enum": ["Infinity", "-Infinity"], "title": "Infinite"});
    schemas.insert("Real".to_owned(), json!({"anyOf": [number_schema(Domain::Real), infinities]}));
    schemas.insert("Forms".to_owned(), json!({"type": "object", "properties": {}, "$defs": {"upload": form_schema()}}));
    schemas.sort_keys();
    json!({
        "openapi": "3.1.0",
        "info": {"title": "bayesd", "version": env!("CARGO_PKG_VERSION"), "description": DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}},
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "responses": {
                "Refused": {"description": "The request cannot be answered as it is.", "headers": headers(&[]), "content": problem},
                "Busy": {"description": "Overloaded, or past the deadline.", "headers": headers(&[RETRY]), "content": problem},
            },
            "schemas": schemas,
        },
    })
}

/// A header's name, meaning and type.
type Header = [&'static str; 3];

const REQUEST_ID: Header = ["X-Request-Id", "Names the request in the log.", "string"];
const RETRY: Header = ["Retry-After", "Seconds to wait.", "integer"];
const SEED: Header = ["Sample-Seed", "The seed of the draws; not in a batch.", "string"];

fn headers(more: &[Header]) -> Json {
    let header = |[name, meaning, kind]: &Header| (*name, json!({"description": meaning, "schema": {"type": kind}}));
    [REQUEST_ID].iter().chain(more).map(header).collect()
}

/// The generator's named schemas, each passed through `transform` at every depth.
fn definitions(mut generator: SchemaGenerator, transform: fn(&mut Schema)) -> Map<String, Json> {
    let mut schemas = generator.take_definitions(true);
    for schema in schemas.values_mut().flat_map(<&mut Schema>::try_from) {
        for step in [transform, use_standard_formats, flatten_union, list_constants] {
            RecursiveTransform(step).transform(schema);
        }
    }
    schemas
}

/// Any real of an answer may be infinite.
fn allow_infinities(schema: &mut Schema) {
    if schema.get("format") != Some(&json!("double")) {
        return;
    }
    let is_nullable = schema.remove("type").is_some_and(|kind| kind.is_array());
    schema.remove("format");
    let real =
        if is_nullable { json_schema!({"anyOf": [reference("Real"), {"type": "null"}]}) } else { reference("Real") };
    schema.ensure_object().extend(real.as_object().cloned().unwrap_or_default());
}

fn refuse_other_fields(schema: &mut Schema) {
    if schema.get("properties").is_some() {
        schema.insert("additionalProperties".to_owned(), false.into());
    }
}

/// OpenAPI has no unsigned formats.
fn use_standard_formats(schema: &mut Schema) {
    if let Some(format) =
        schema.get_mut("format").filter(|format| format.as_str().is_some_and(|name| name.starts_with("uint")))
    {
        *format = "int64".into();
    }
}

/// Leaves a union one level deep and with one array, since a generated client tries only the first.
fn flatten_union(schema: &mut Schema) {
    let Some(Json::Array(branches)) = schema.get_mut("anyOf") else { return };
    let (mut arrays, mut others): (Vec<_>, Vec<_>) =
        leaves(branches).into_iter().partition(|branch| branch["type"] == "array");
    if arrays.len() > 1 {
        let items: Vec<&Json> = arrays.iter().map(|array| &array["items"]).collect();
        arrays = vec![json!({"type": "array", "items": {"anyOf": items}})];
    }
    arrays.append(&mut others);
    *branches = arrays;
}

/// The distinct branches of these, and of the unions among them.
fn leaves(branches: &[Json]) -> IndexSet<Json> {
    let of = |branch: &Json| branch["anyOf"].as_array().map_or_else(|| [branch.clone()].into(), |inner| leaves(inner));
    branches.iter().flat_map(of).collect()
}

/// Makes a union of documented names a plain `enum`, since a generated client accepts only the first.
fn list_constants(schema: &mut Schema) {
    let Some(Json::Array(branches)) = schema.get("oneOf") else { return };
    let names: Option<Vec<&str>> = branches.iter().map(|branch| branch["const"].as_str()).collect();
    let Some(names) = names else { return };
    let meanings = branches.iter().map(|branch| branch["description"].as_str().unwrap_or_default());
    let lines: Vec<String> =
        names.iter().zip(meanings).map(|(name, meaning)| format!("- `{name}`: {meaning}")).collect();
    *schema = json_schema!({"description": lines.join("\n"), "type": "string", "enum": names});
}

/// Defines `one` as `name`, and returns the schema of it or an array of it.
fn one_or_batch(generator: &mut SchemaGenerator, name: &str, one: Json) -> Schema {
    let either = json!({"oneOf": [reference(name), {"type": "array", "items": reference(name)}]});
    generator.definitions_mut().extend([(name.to_owned(), one), (format!("{name}OrBatch"), either)]);
    reference(&format!("{name}OrBatch"))
}

const FORM: &str = "multipart/form-data";

/// openapi-python-client 0.29 breaks on a batch if it takes up both bodies. It skips one whose schema is nested.
const FORM_SCHEMA: &str = "#/components/schemas/Forms/$defs/upload";

fn form_schema() -> Json {
    json!({"type": "object", "required": ["table"], "properties": {
        "request": {"type": "string", "contentMediaType": JSON, "description": "The JSON body, whose columns read the table."},
        "table": {"type": "string", "format": "binary", "description": "CSV, or an Arrow stream or file."},
    }})
}

fn operation(route: &Route, body: Schema, reply: Schema) -> Json {
    let examples: Json =
        route.examples.iter().map(|(name, request)| (*name, json!({"value": example(request)}))).collect();
    let mut content = json!({JSON: {"schema": reply}});
    if route.is_tabular {
        content[Format::Arrow.media_type()] = json!({});
        content[Format::Csv.media_type()] = json!({"schema": {"type": "string"}});
    }
    let headers = headers(if route.path == "/sample" { &[SEED] } else { &[] });
    let mut responses = json!({"200": {"description": "The answer, or an array of answers for a batch.", "headers": headers, "content": content}});
    for status in ["400", "406", "408", "413", "422", "500"] {
        responses[status] = json!({"$ref": "#/components/responses/Refused"});
    }
    responses["503"] = json!({"$ref": "#/components/responses/Busy"});
    let bodies = match route.path {
        "/table" => json!({FORM: {"schema": form_schema()}}),
        _ => json!({JSON: {"schema": body, "examples": examples}, FORM: {"schema": {"$ref": FORM_SCHEMA}}}),
    };
    json!({
        "operationId": &route.path[1..],
        "tags": [if route.examples.iter().any(|(_, request)| request.starts_with(r#"{"distribution""#)) { "Distributions" } else { "Inference" }],
        "summary": route.summary,
        "requestBody": {"required": true, "content": bodies},
        "responses": responses,
    })
}

fn page_operation(path: &str, summary: &str, media_type: &str, mut schema: Schema) -> Json {
    // Generators refuse the schema `true`, and take `{}`.
    schema.ensure_object();
    let responses =
        json!({"200": {"description": summary, "headers": headers(&[]), "content": {media_type: {"schema": schema}}}});
    json!({"get": {"operationId": path[1..].replace('.', "_"), "tags": ["Service"], "summary": summary, "responses": responses}})
}
