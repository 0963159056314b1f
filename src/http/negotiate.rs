//! Choosing the answer's format from the `Accept` header (RFC 9110 §12.5.1).

use axum::http::HeaderMap;
use axum::http::header::ACCEPT;
use headers_accept::Accept;
use mediatype::{MediaType, MediaTypeList};

use crate::format::{Acceptable, Format};

pub(super) fn acceptable(headers: &HeaderMap) -> Acceptable {
    let values = headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok());
    let values: Vec<&str> = values.collect();
    if values.iter().all(|value| matches!(*value, "" | "*/*" | "application/json")) {
        return Acceptable { best: Some(Format::Json), json: true };
    }
    // A range that is not well formed, such as Java's bare *, is passed over. Only its weight tells ranges apart.
    let weighed = |mut range: MediaType<'_>| {
        range.params.to_mut().retain(|(name, _)| *name == mediatype::names::Q);
        mediatype::MediaTypeBuf::from(range)
    };
    let mut ranges: Vec<_> = values.iter().flat_map(|value| MediaTypeList::new(value).flatten().map(weighed)).collect();
    ranges.sort_by_key(|range| range.essence().to_string().matches('*').count());
    let accept = Accept::from_iter(ranges);
    let best_of = |formats: &[Format]| {
        let offered: Vec<MediaType> = formats.iter().flat_map(|format| MediaType::parse(format.media_type())).collect();
        let best = accept.negotiate(&offered)?;
        offered.iter().position(|offer| offer == best).map(|index| formats[index])
    };
    Acceptable { best: best_of(&[Format::Json, Format::Arrow, Format::Csv]), json: best_of(&[Format::Json]).is_some() }
}
