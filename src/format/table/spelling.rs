//! What a cell's text means: a number in either convention, a boolean, a missing value, or a word.

use schemars::JsonSchema;
use serde::Deserialize;

/// The mark before a number's decimals. The other one may group its thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
pub(crate) enum DecimalMark {
    #[serde(rename = ".")]
    Point,
    #[serde(rename = ",")]
    Comma,
}

/// One cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelled {
    /// A number that is the same in both conventions.
    Number(f64),
    /// A number that only this decimal mark explains.
    Marked(f64, DecimalMark),
    /// This number if its one mark is the decimal one, and a thousand times as much if not.
    Either(f64, DecimalMark),
    Flag(bool),
    Missing,
    Word,
}

const MISSING: [&str; 7] = ["", "NA", "N/A", "#N/A", "<NA>", "NaN", "null"];

/// What groups thousands in any convention.
const GAPS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Whether a cell is surely neither empty nor padded.
#[inline]
pub(super) fn is_bare(cell: &[u8]) -> bool {
    cell.first().zip(cell.last()).is_some_and(|(first, last)| first.is_ascii_graphic() && last.is_ascii_graphic())
}

/// A cell without its padding, or the quotes that padding hid from the CSV reader.
#[inline]
pub(super) fn trim(cell: &[u8]) -> &[u8] {
    if is_bare(cell) {
        return cell;
    }
    match str::from_utf8(cell).map_or(cell, |text| text.trim().as_bytes()) {
        [b'"', inside @ .., b'"'] => inside,
        trimmed => trimmed,
    }
}

/// For cells, which are short, a loop is quicker than a call to `memcmp`.
#[inline]
pub(super) fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a == b)
}

pub(super) fn is_missing(cell: &[u8]) -> bool {
    MISSING.iter().any(|spelling| cell.eq_ignore_ascii_case(spelling.as_bytes()))
}

/// Reads a trimmed cell.
#[inline]
pub(super) fn read(cell: &[u8]) -> Spelled {
    if let [digit @ b'0'..=b'9'] = cell {
        return Spelled::Number(f64::from(digit - b'0'));
    }
    match fast_float2::parse::<f64, _>(cell) {
        Ok(number) if number.is_nan() => Spelled::Missing,
        Ok(number) if could_group(cell) => Spelled::Either(number, DecimalMark::Point),
        Ok(number) if cell.contains(&b'.') => Spelled::Marked(number, DecimalMark::Point),
        Ok(number) => Spelled::Number(number),
        Err(_) if cell.eq_ignore_ascii_case(b"true") => Spelled::Flag(true),
        Err(_) if cell.eq_ignore_ascii_case(b"false") => Spelled::Flag(false),
        Err(_) if is_missing(cell) => Spelled::Missing,
        Err(_) => str::from_utf8(cell).map_or(Spelled::Word, read_local),
    }
}

/// Whether this is one to three digits, a point, and three more.
fn could_group(cell: &[u8]) -> bool {
    match cell.strip_prefix(b"-").unwrap_or(cell) {
        [whole @ .., b'.', a, b, c] => {
            matches!(whole, [b'1'..=b'9', ..]) && whole.len() <= 3 && [a, b, c].into_iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

fn read_local(text: &str) -> Spelled {
    if !text.ends_with(|last: char| last.is_ascii_digit()) {
        return Spelled::Word;
    } else if text.contains('−') {
        return read(text.replace('−', "-").as_bytes());
    }
    match (read_with(text, '.', ','), read_with(text, ',', '.')) {
        (Some(point), Some(comma)) if point == comma => Spelled::Number(point),
        (Some(point), Some(_)) if text.contains('.') => Spelled::Either(point, DecimalMark::Point),
        (Some(_), Some(comma)) => Spelled::Either(comma, DecimalMark::Comma),
        (Some(point), None) => Spelled::Marked(point, DecimalMark::Point),
        (None, Some(comma)) => Spelled::Marked(comma, DecimalMark::Comma),
        (None, None) => Spelled::Word,
    }
}

/// The number, if `decimal` comes before the decimals and `group` or a gap parts the thousands.
fn read_with(text: &str, decimal: char, group: char) -> Option<f64> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
    let (whole, fraction) = unsigned.split_once(decimal).unwrap_or((unsigned, ""));
    let groups: Vec<&str> = whole.split(|mark| mark == group || GAPS.contains(&mark)).collect();
    // India groups by twos above the first thousand.
    let is_grouped = match groups[..] {
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && middle.iter().all(|digits| (2..=3).contains(&digits.len()))
        }
        _ => true,
    };
    let is_digits = groups.iter().all(|digits| digits.bytes().all(|digit| digit.is_ascii_digit()));
    let size: f64 = format!("{}.{fraction}", groups.concat()).parse().ok()?;
    (is_grouped && is_digits).then_some(sign * size)
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::{Comma, Point};
    use super::Spelled::*;
    use super::*;

    #[test]
    fn cells_are_read_as_people_mean_them() {
        for (cell, want) in [
            ("12", Number(12.0)),
            ("−2 150", Number(-2150.0)),
            ("2e−1", Number(0.2)),
            ("0.234", Marked(0.234, Point)),
            ("1,234,567", Marked(1_234_567.0, Point)),
            ("1'234.5", Marked(1234.5, Point)),
            ("1.234,5", Marked(1234.5, Comma)),
            ("1,5E-3", Marked(0.0015, Comma)),
            ("0,234", Marked(0.234, Comma)),
            ("1,234", Either(1.234, Comma)),
            ("-12.000", Either(-12.0, Point)),
            ("False", Flag(false)),
            ("#N/A", Missing),
            ("1,2,3", Word),
            ("01.02.2024", Word),
            ("12%", Word),
        ] {
            assert_eq!(read(cell.as_bytes()), want, "{cell}");
        }
    }
}
