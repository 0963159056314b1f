//! The dashboard, the API explorer and the licence notices, which the build embeds both plain and compressed.

use axum::http::header::{
    ACCEPT_ENCODING, CACHE_CONTROL, CONTENT_ENCODING, CONTENT_SECURITY_POLICY, CONTENT_TYPE, ETAG, IF_NONE_MATCH, VARY,
};
use axum::http::{HeaderMap, HeaderName, StatusCode};
use axum::response::{IntoResponse, Response};

/// The pages load nothing from elsewhere. Plotly and Swagger UI set styles inline.
const POLICY: &str = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'";

pub(super) struct Asset {
    pub path: &'static str,
    media_type: &'static str,
    /// A hash of the content, in quotes.
    tag: &'static str,
    plain: &'static [u8],
    gzip: &'static [u8],
}

pub(super) static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

impl Asset {
    /// Browsers keep it and ask whether it changed, so an upgrade never mixes old and new modules.
    pub(super) fn respond(&self, request: &HeaderMap) -> Response {
        let listed = |header: HeaderName| {
            request
                .get_all(header)
                .into_iter()
                .filter_map(|value| value.to_str().ok())
                .flat_map(|value| value.split(','))
        };
        let caching = [
            (ETAG, format!("W/{}", self.tag)),
            (CACHE_CONTROL, "no-cache".to_owned()),
            (VARY, ACCEPT_ENCODING.to_string()),
        ];
        if listed(IF_NONE_MATCH).any(|tag| tag.trim().ends_with(self.tag)) {
            return (StatusCode::NOT_MODIFIED, caching).into_response();
        }
        let is_refused =
            |coding: &str| coding.split_once('=').is_some_and(|(_, quality)| quality.trim().parse() == Ok(0.0));
        let gzip = listed(ACCEPT_ENCODING).any(|coding| coding.trim().starts_with("gzip") && !is_refused(coding));
        let described = [(CONTENT_TYPE, self.media_type), (CONTENT_SECURITY_POLICY, POLICY)];
        (caching, described, gzip.then_some([(CONTENT_ENCODING, "gzip")]), if gzip { self.gzip } else { self.plain })
            .into_response()
    }
}
