//! Errors as RFC 9457 problem documents.

use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, RETRY_AFTER};
use axum::response::{IntoResponse, Response};

use crate::api::reference::Problem;
use crate::error::{Code, Error};

impl IntoResponse for Error {
    fn into_response(self) -> Response {
        let status = match self.code {
            Code::MalformedJson => StatusCode::BAD_REQUEST,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Code::NotAcceptable => StatusCode::NOT_ACCEPTABLE,
            Code::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Code::BodyTooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Code::InvalidRequest | Code::LimitExceeded => StatusCode::UNPROCESSABLE_ENTITY,
            Code::InternalError => StatusCode::INTERNAL_SERVER_ERROR,
            Code::Overloaded | Code::DeadlineExceeded => StatusCode::SERVICE_UNAVAILABLE,
        };
        // With no `type`, a problem is about:blank, whose title is the status phrase (section 4.2.1).
        let title = status.canonical_reason().unwrap_or_default();
        let problem =
            Problem { title, status: status.as_u16(), detail: self.detail, code: self.code, pointer: self.pointer };
        let retry = (status == StatusCode::SERVICE_UNAVAILABLE).then_some([(RETRY_AFTER, "1")]);
        (status, [(CONTENT_TYPE, Problem::MEDIA_TYPE)], retry, serde_json::to_vec(&problem).unwrap_or_default())
            .into_response()
    }
}
