//! The one error type: what went wrong, where in the request, and the way out.

use std::fmt;

/// The result of anything that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// The kind of an [`Error`]; the `code` of a problem document.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// The body is not JSON.
    MalformedJson,
    /// The request is JSON, but not one that can be answered.
    InvalidRequest,
    /// More output or work than the limits allow.
    LimitExceeded,
    /// The body is over the body limit.
    BodyTooLarge,
    /// The body did not arrive in time.
    RequestTimeout,
    /// No such route.
    NotFound,
    /// The route takes another method.
    MethodNotAllowed,
    /// The answer cannot be given in the format asked for.
    NotAcceptable,
    /// The server has no room for the request now.
    Overloaded,
    /// The computation ran past its deadline, or the caller left.
    DeadlineExceeded,
    /// A fault in the service.
    Internal,
}

/// A refusal that a caller can act on.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// The kind of refusal.
    pub code: Code,
    /// A JSON Pointer to the cause; empty for the whole request.
    pub pointer: String,
    /// The value, the rule and the way out.
    pub detail: String,
}

impl Error {
    /// An error about the whole request.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, pointer: String::new(), detail: detail.into() }
    }

    /// An [`Code::InvalidRequest`] error.
    pub fn invalid(detail: impl Into<String>) -> Self {
        Self::new(Code::InvalidRequest, detail)
    }

    /// A [`Code::LimitExceeded`] error.
    pub fn limit(detail: impl Into<String>) -> Self {
        Self::new(Code::LimitExceeded, detail)
    }

    /// The refusal of a result that double precision cannot hold.
    pub fn out_of_range(what: &str) -> Self {
        Self::invalid(format!(
            "{what} cannot be computed in double precision at these sizes; \
             rescale the units or use less extreme parameters"
        ))
    }

    /// Places the error inside the field `key`.
    pub fn within(self, key: &str) -> Self {
        self.under(&pointer_step(key))
    }

    /// Places the error below the JSON Pointer `parent`.
    pub fn under(mut self, parent: &str) -> Self {
        self.pointer.insert_str(0, parent);
        self
    }
}

/// One step of a JSON Pointer, escaped as RFC 6901 §3 asks.
pub(crate) fn pointer_step(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}

/// A number as a message shows it: `3`, `0.25`, `1e300`.
pub(crate) fn show(x: f64) -> String {
    if x.is_infinite() {
        return if x > 0.0 { "Infinity" } else { "-Infinity" }.to_owned();
    }
    zmij::Buffer::new().format(x).trim_end_matches(".0").replace("e+", "e")
}

/// A caller's text as a message shows it: quoted, escaped and cut short.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// Names as a message lists them, cut short when there are many.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let shown: Vec<String> = names.by_ref().take(30).map(quote).collect();
    shown.join(", ") + if names.next().is_some() { ", …" } else { "" }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pointer.as_str() {
            "" => f.write_str(&self.detail),
            pointer => write!(f, "{pointer}: {}", self.detail),
        }
    }
}

impl std::error::Error for Error {}
