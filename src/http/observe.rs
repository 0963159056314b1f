//! Request ids, log lines and Prometheus metrics. None of them holds request data.

use std::time::Instant;

use axum::http::header::X_CONTENT_TYPE_OPTIONS;
use axum::http::{HeaderName, HeaderValue, Request};
use axum::response::Response;
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::compute::App;
use crate::api::ROUTES;
use crate::api::reference::PAGES;
use crate::numeric::random;

pub(super) const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");

/// `route` is a path of the API or `other`, so a caller cannot add series.
#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct Labels {
    route: &'static str,
    status: u16,
}

pub(super) struct Observer {
    registry: Registry,
    requests: Family<Labels, Counter>,
    seconds: Family<Labels, Histogram>,
    heavy_requests: Gauge,
    reserved_bytes: Gauge,
    connections: Gauge,
}

/// One request, from its head to that of its answer.
pub(super) struct Visit {
    observer: &'static Observer,
    id: HeaderValue,
    route: &'static str,
    began: Instant,
}

impl Observer {
    pub(super) fn new(threads: usize, memory_budget: usize) -> Self {
        let mut registry = Registry::with_prefix("bayesd");
        let requests = Family::default();
        let [heavy_requests, reserved_bytes, connections] = <[Gauge; 3]>::default();
        let seconds: Family<Labels, Histogram> =
            Family::new_with_constructor(|| Histogram::new(exponential_buckets(1e-4, 4.0, 10)));
        registry.register("requests", "Requests answered", requests.clone());
        registry.register("request_duration_seconds", "Time to the answer's first byte", seconds.clone());
        registry.register("heavy_requests", "Heavy requests queued, running or streaming", heavy_requests.clone());
        registry.register("reserved_bytes", "Memory reserved for bodies and answers", reserved_bytes.clone());
        registry.register(
            "budget_bytes",
            "The most memory that may be reserved",
            ConstGauge::new(memory_budget as i64),
        );
        registry.register("connections", "Open connections", connections.clone());
        registry.register("threads", "Compute threads", ConstGauge::new(threads as i64));
        Self { registry, requests, seconds, heavy_requests, reserved_bytes, connections }
    }

    /// Keeps the caller's id if it is a plain token, and otherwise makes one.
    pub(super) fn begin<B>(&'static self, request: &Request<B>) -> Visit {
        let is_plain = |id: &&HeaderValue| {
            (1..=64).contains(&id.len())
                && id.as_bytes().iter().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(byte))
        };
        let id = request.headers().get(REQUEST_ID).filter(is_plain).cloned().unwrap_or_else(|| random::fresh().into());
        let mut paths = ROUTES.iter().map(|route| route.path).chain(PAGES.iter().map(|page| page.path));
        let route = paths.find(|path| *path == request.uri().path()).unwrap_or("other");
        Visit { observer: self, id, route, began: Instant::now() }
    }

    pub(super) fn render(&self, app: &App) -> String {
        let admission = &app.admission;
        self.heavy_requests.set((admission.queue.used() + admission.express.used()) as i64);
        self.connections.set(app.connections.count() as i64);
        self.reserved_bytes.set(admission.memory.used() as i64);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).map(|()| text).unwrap_or_default()
    }
}

impl Visit {
    pub(super) fn finish(self, mut response: Response) -> Response {
        let route = self.route;
        let status = response.status().as_u16();
        let seconds = self.began.elapsed().as_secs_f64();
        self.observer.requests.get_or_create(&Labels { route, status }).inc();
        self.observer.seconds.get_or_create(&Labels { route, status }).observe(seconds);
        let request_id = self.id.to_str().unwrap_or_default();
        if status >= 500 {
            tracing::warn!(request_id, route, status, seconds, "request");
        } else {
            tracing::debug!(request_id, route, status, seconds, "request");
        }
        response.headers_mut().insert(REQUEST_ID, self.id);
        response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        response
    }
}
