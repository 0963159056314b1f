//! Saying where and why a text is not JSON.

use jiter::{JiterErrorType, JsonErrorType};

use crate::error::{Code, Error};

/// Names the slips that people make when they write JSON by hand.
pub(super) fn explain(source: &str, at: usize, error: &JiterErrorType) -> Error {
    let rest = source.get(at..).unwrap_or("");
    let starts = |marks: &[&str]| marks.iter().any(|mark| rest.starts_with(mark));
    let cause = match error {
        _ if source.trim().is_empty() => "the body is empty; send a JSON object, as in curl -d '{…}'",
        JiterErrorType::JsonError(JsonErrorType::TrailingComma) => "a trailing comma; remove it",
        _ if starts(&["//", "/*", "#"]) => "a comment, which JSON does not allow; remove it",
        _ if starts(&["'", "‘", "’", "“", "”"]) => {
            "the wrong quotation mark; JSON takes straight double quotes"
        }
        _ if starts(&["```"]) => "a Markdown fence; send only what is inside it",
        _ if starts(&["NaN", "NA", "None"]) => "a missing value, which JSON cannot hold; leave it out",
        _ if starts(&["Inf", "inf"]) => "a bare infinity; write the string \"Infinity\" or \"-Infinity\"",
        _ if starts(&["True", "False", "TRUE", "FALSE"]) => "a capital letter; write true or false",
        _ if starts(&[".", "+", "−"]) => "a number that JSON does not allow; write it as 0.5, 2 or -3",
        _ if starts(&["\u{a0}"]) => "a no-break space; use a plain one",
        _ if starts(&["\0"]) => "a zero byte; save the file as UTF-8, or as UTF-16 with a byte-order mark",
        JiterErrorType::JsonError(JsonErrorType::KeyMustBeAString) => {
            "a key without double quotes; if a shell removed them, send the body as a file: curl -d @request.json"
        }
        JiterErrorType::JsonError(JsonErrorType::TrailingCharacters) => {
            "more text after the request; put several requests in one array"
        }
        other => return malformed(source, at, &other.to_string()),
    };
    malformed(source, at, cause)
}

pub(super) fn malformed(source: &str, at: usize, cause: &str) -> Error {
    let before = &source.as_bytes()[..at.min(source.len())];
    let line = memchr::memchr_iter(b'\n', before).count() + 1;
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |newline| newline + 1);
    let column = String::from_utf8_lossy(&before[line_start..]).chars().count() + 1;
    Error::new(Code::MalformedJson, format!("not valid JSON at line {line}, column {column}: {cause}"))
}
