//! Errors as RFC 9457 problem documents.

use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::error::{Code, Error};

pub(super) const MEDIA_TYPE: &str = "application/problem+json";

/// Each code with its status, its name on the wire and its title.
pub(super) const PROBLEMS: [(Code, u16, &str, &str); 11] = [
    (Code::Internal, 500, "internal_error", "Internal error"),
    (Code::MalformedJson, 400, "malformed_json", "Malformed JSON"),
    (Code::NotFound, 404, "not_found", "No such route"),
    (Code::MethodNotAllowed, 405, "method_not_allowed", "Method not allowed"),
    (Code::NotAcceptable, 406, "not_acceptable", "Format not available"),
    (Code::RequestTimeout, 408, "request_timeout", "Body too slow"),
    (Code::BodyTooLarge, 413, "body_too_large", "Body too large"),
    (Code::InvalidRequest, 422, "invalid_request", "Invalid request"),
    (Code::LimitExceeded, 422, "limit_exceeded", "Limit exceeded"),
    (Code::Overloaded, 503, "overloaded", "Overloaded"),
    (Code::DeadlineExceeded, 503, "deadline_exceeded", "Deadline exceeded"),
];

/// The answer to a panic.
pub(super) fn internal() -> Error {
    Error::new(
        Code::Internal,
        "the service failed on this request, through no fault of yours; please report it with the X-Request-Id header",
    )
}

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (_, status, code, title) =
            PROBLEMS.into_iter().find(|(code, ..)| *code == self.code).unwrap_or(PROBLEMS[0]);
        let document =
            json!({"title": title, "status": status, "detail": self.detail, "code": code, "pointer": self.pointer});
        let status = StatusCode::from_u16(status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, [(CONTENT_TYPE, MEDIA_TYPE)], document.to_string()).into_response();
        if status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
