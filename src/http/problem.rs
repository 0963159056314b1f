//! Errors as RFC 9457 problem documents.

use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::response::{IntoResponse, Response};

use crate::api::reference::Problem;
use crate::error::{Code, Error};

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let (status, title) = match self.code {
            Code::MalformedJson => (StatusCode::BAD_REQUEST, "Malformed JSON"),
            Code::NotFound => (StatusCode::NOT_FOUND, "No such route"),
            Code::MethodNotAllowed => (StatusCode::METHOD_NOT_ALLOWED, "Method not allowed"),
            Code::NotAcceptable => (StatusCode::NOT_ACCEPTABLE, "Format not available"),
            Code::RequestTimeout => (StatusCode::REQUEST_TIMEOUT, "Body too slow"),
            Code::BodyTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "Body too large"),
            Code::InvalidRequest => (StatusCode::UNPROCESSABLE_ENTITY, "Invalid request"),
            Code::LimitExceeded => (StatusCode::UNPROCESSABLE_ENTITY, "Limit exceeded"),
            Code::InternalError => (StatusCode::INTERNAL_SERVER_ERROR, "Internal error"),
            Code::Overloaded => (StatusCode::SERVICE_UNAVAILABLE, "Overloaded"),
            Code::DeadlineExceeded => (StatusCode::SERVICE_UNAVAILABLE, "Deadline exceeded"),
        };
        let problem =
            Problem { title, status: status.as_u16(), detail: self.detail, code: self.code, pointer: self.pointer };
        let retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "1")]);
        (status, [(CONTENT_TYPE, Problem::MEDIA_TYPE)], retry, serde_json::to_vec(&problem).unwrap_or_default())
            .into_response()
    }
}
