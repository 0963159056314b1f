//! The one error type: what went wrong, where in the request, and the way out.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// The result of anything that can refuse its input.
pub type Result<T> = std::result::Result<T, Error>;

/// The kind of an [`Error`]; the `code` of a problem document.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
    InternalError,
}

/// A refusal that a caller can act on.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    /// The kind of refusal.
    pub code: Code,
    /// The path to the argument at fault, as `/name/index`; empty for the whole call.
    pub pointer: String,
    /// The value, the rule and the way out.
    pub detail: String,
    /// The rule alone, if one value broke it: a reader can then say it of the value as that was written.
    pub rule: Option<String>,
}

impl Error {
    /// An error about the whole request.
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self { code, pointer: String::new(), detail: detail.into(), rule: None }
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

    /// A fault in the service.
    pub fn internal() -> Self {
        let detail = "the service failed on this request, through no fault of yours; \
                      please report it with the X-Request-Id header";
        Self::new(Code::InternalError, detail)
    }

    /// The error for the item at `index` of an array, whose `value` breaks `rule`.
    pub fn item(index: usize, value: &str, rule: impl Into<String>) -> Self {
        let rule = rule.into();
        let error = Self::invalid(format!("item {index} is {value}, but must be {rule}"));
        Self { rule: Some(rule), ..error.within(&index.to_string()) }
    }

    /// The error for a field that must be given.
    pub fn missing(name: &str) -> Self {
        Self::invalid(format!("the field {} is missing; it has no default", quote(name))).within(name)
    }

    /// Places the error inside the field `key`.
    pub fn within(self, key: &str) -> Self {
        self.under(&pointer_step(key))
    }

    /// Places the error below the path `parent`. Running out of time has no place.
    pub fn under(mut self, parent: &str) -> Self {
        if self.code != Code::DeadlineExceeded {
            self.pointer.insert_str(0, parent);
        }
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

/// Refuses `count` of `what` if that is over `most`.
pub(crate) fn at_most(most: usize, count: usize, what: &str) -> Result<()> {
    if count <= most {
        Ok(())
    } else {
        Err(Error::limit(format!("{count} {what} are over the limit of {most}; send fewer")))
    }
}

/// Refuses the second of two arrays, each a name and a length, unless they are equally long.
pub(crate) fn equally_many((first, wanted): (&str, usize), (second, found): (&str, usize)) -> Result<()> {
    let detail = || format!("{first} has {wanted} values and {second} has {found}; give equally many");
    if wanted == found { Ok(()) } else { Err(Error::invalid(detail()).within(second)) }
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
