//! Paths to handlers, and who may call them from another origin.

use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{Method, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::compute::{self, App, SAMPLE_SEED};
use super::observe::REQUEST_ID;
use super::{Config, assets};
use crate::api::ROUTES;
use crate::api::reference::{METRICS_TYPE, PAGES};
use crate::error::{Code, Error, list, quote};

pub(super) fn router(app: &'static App) -> Router {
    let mut router = Router::new();
    for route in ROUTES.iter() {
        router = router.route(route.path, post(move |request: Request| compute::handle(app, route, request)));
    }
    for page in &PAGES {
        router = router.route(page.path, get(async || ([(CONTENT_TYPE, page.media_type)], page.body.as_str())));
    }
    for asset in assets::ASSETS {
        router = router.route(asset.path, get(async |request: Request| asset.respond(request.headers())));
    }

    let metrics = get(async move || ([(CONTENT_TYPE, METRICS_TYPE)], app.observer.render(app)));
    // CORS is outermost, so that errors carry its headers; /metrics is added outside it.
    let layers = (cors(&app.config), CatchPanicLayer::custom(|_| Error::internal().into_response()));
    router
        // Relative, so that it holds under a proxy's path prefix.
        .route("/docs/", get(async || Redirect::permanent("../docs")))
        .fallback(not_found)
        .method_not_allowed_fallback(wrong_method)
        .layer(layers)
        .route("/metrics", metrics.fallback(wrong_method))
}

fn cors(config: &Config) -> CorsLayer {
    let origins = &config.cors_origin;
    CorsLayer::new()
        .allow_origin(if origins.iter().any(|origin| origin == "*") {
            AllowOrigin::any()
        } else {
            AllowOrigin::list(origins.clone())
        })
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([SAMPLE_SEED, REQUEST_ID, RETRY_AFTER])
        .max_age(Duration::from_secs(7200))
}

async fn not_found(uri: Uri) -> Response {
    let routes = list(ROUTES.iter().map(|route| route.path));
    Error::new(
        Code::NotFound,
        format!("there is no route {}; POST to one of {routes}, or see /docs", quote(uri.path())),
    )
    .into_response()
}

async fn wrong_method(method: Method, uri: Uri) -> Response {
    let path = uri.path();
    let advice = match ROUTES.iter().find(|route| route.path == path) {
        Some(route) => match route.examples.first() {
            Some((_, request)) => format!("POST it a JSON body, such as {request}"),
            None => "POST it a form, as in curl -F table=@file.csv".to_owned(),
        },
        None => "use GET".to_owned(),
    };
    Error::new(Code::MethodNotAllowed, format!("{path} does not take {}; {advice}", quote(method.as_str())))
        .into_response()
}
