//! Choosing the answer's format from the `Accept` header (RFC 9110 §12.5.1).

use axum::http::HeaderMap;
use axum::http::header::ACCEPT;

/// A format of answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Json,
    Arrow,
    Csv,
}

impl Format {
    pub(super) const fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Arrow => "application/vnd.apache.arrow.stream",
            Self::Csv => "text/csv",
        }
    }

    pub(super) const fn content_type(self) -> &'static str {
        if matches!(self, Self::Csv) { "text/csv; charset=utf-8" } else { self.media_type() }
    }
}

/// What a caller takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Acceptable {
    /// The format that it likes best, if it takes any.
    pub best: Option<Format>,
    /// Whether it takes JSON at all.
    pub json: bool,
}

impl Acceptable {
    pub(super) fn from_headers(headers: &HeaderMap) -> Self {
        let ranges = || {
            headers.get_all(ACCEPT).iter().filter_map(|value| value.to_str().ok()).flat_map(|value| value.split(','))
        };
        if ranges().all(|range| matches!(range.trim(), "" | "*/*" | "application/json")) {
            return Self { best: Some(Format::Json), json: true };
        }
        // The most specific range sets the quality. Equal qualities go to the more specific, then to the earlier.
        let liking = |format: Format| {
            let matching = ranges().zip((0..u32::MAX).rev()).filter_map(|(range, earliness)| {
                let mut parts = range.split(';').map(str::trim);
                let (name, media_type) = (parts.next()?.to_ascii_lowercase(), format.media_type());
                let is_type = name.strip_suffix('*').is_some_and(|kind| media_type.starts_with(kind));
                let specificity = [name == "*/*", is_type, name == media_type].iter().rposition(|&matches| matches)?;
                let quality =
                    parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')?.parse::<f32>().ok());
                Some((specificity, earliness, (1000.0 * quality.unwrap_or(1.0)) as u32))
            });
            matching
                .max()
                .filter(|(.., quality)| *quality > 0)
                .map(|(specificity, earliness, quality)| (quality, specificity, earliness))
        };
        let liked =
            [Format::Csv, Format::Arrow, Format::Json].into_iter().filter_map(|format| Some((liking(format)?, format)));
        Self {
            best: liked.max_by_key(|(liking, _)| *liking).map(|(_, format)| format),
            json: liking(Format::Json).is_some(),
        }
    }
}
