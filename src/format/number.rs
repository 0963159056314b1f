//! Numbers as text: the shortest form that reads back exactly, a rounded one, or an integer.

use super::Chunking;
use super::decimal::{self, Cursor};
use crate::domain::MAX_COUNT;

/// Nanoseconds to write one number as text.
pub(crate) const TEXT_COST: f64 = 20.0;

pub(super) const TEXT: Chunking = Chunking { values: 16384, least_rows: 1, cost: TEXT_COST, bytes: 23 };

/// Numbers that are formatted together.
const RUN: usize = 32;

/// The bytes of the longest number, -2.2250738585072014e-308.
const LONGEST: usize = 24;

/// How a column's numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// Every digit that matters.
    Exact,
    /// This many significant digits, from 1 to 16.
    Rounded(u8),
    /// Whole numbers as integers.
    Count,
}

impl Style {
    /// Counts are never rounded, and 17 digits change no double.
    pub(crate) fn new(counts: bool, digits: Option<u8>) -> Self {
        if counts { Self::Count } else { digits.filter(|&digits| digits < 17).map_or(Self::Exact, Self::Rounded) }
    }

    /// Appends `values`, each after a `separator`. An infinity is spelled out, between `quote`s. NaN is
    /// a gap: null if there are quotes, as in JSON, and otherwise nothing.
    ///
    /// A number's steps wait on each other, so each step is taken for a run of numbers at a time.
    #[inline]
    pub(super) fn write_each(self, values: &[f64], quote: &str, out: &mut Vec<u8>, mut separator: impl FnMut() -> u8) {
        let mut buffers = [(); RUN].map(|()| zmij::Buffer::new());
        for run in values.chunks(RUN) {
            let mut cursor = Cursor::at_end(out, run.len() * (1 + LONGEST));
            let mut each = |cursor: &mut Cursor| cursor.put([separator()], 1);
            match self {
                Self::Exact => {
                    let mut texts = [""; RUN];
                    for ((text, buffer), &x) in texts.iter_mut().zip(&mut buffers).zip(run) {
                        *text = if x.is_finite() { buffer.format_finite(x) } else { "" };
                    }
                    for (text, &x) in texts.iter().zip(run) {
                        each(&mut cursor);
                        if text.is_empty() { self.write_slowly(x, quote, &mut cursor) } else { cursor.text(text) }
                    }
                }
                Self::Rounded(digits) => {
                    for (rounded, &x) in decimal::round::<RUN>(run, digits).iter().zip(run) {
                        each(&mut cursor);
                        if rounded.is_settled() {
                            cursor.rounded(x < 0.0, rounded)
                        } else {
                            self.write_slowly(x, quote, &mut cursor)
                        }
                    }
                }
                Self::Count => {
                    for &x in run {
                        each(&mut cursor);
                        if x.abs() <= MAX_COUNT && x as i64 as f64 == x {
                            cursor.integer(x as i64)
                        } else {
                            self.write_slowly(x, quote, &mut cursor)
                        }
                    }
                }
            }
            let end = cursor.position();
            out.truncate(end);
        }
    }

    /// Appends one value, with no separator.
    pub(super) fn write(self, x: f64, quote: &str, out: &mut Vec<u8>) {
        if self == Self::Exact && x.is_finite() {
            return out.extend_from_slice(zmij::Buffer::new().format_finite(x).as_bytes());
        }
        let start = out.len();
        self.write_each(&[x], quote, out, || 0);
        out.remove(start);
    }

    #[inline(always)]
    fn write_slowly(self, x: f64, quote: &str, cursor: &mut Cursor) {
        match x {
            _ if x.is_nan() => cursor.text(if quote.is_empty() { "" } else { "null" }),
            // The spelling that pandas, polars and DuckDB all read as a number.
            _ if x.is_infinite() && quote.is_empty() => cursor.text(if x > 0.0 { "inf" } else { "-inf" }),
            f64::INFINITY => [quote, "Infinity", quote].into_iter().for_each(|text| cursor.text(text)),
            f64::NEG_INFINITY => [quote, "-Infinity", quote].into_iter().for_each(|text| cursor.text(text)),
            _ => cursor.text(zmij::Buffer::new().format_finite(self.rounded(x))),
        }
    }

    /// The nearest double to `x` rounded exactly. Rounding up the largest would overflow.
    fn rounded(self, x: f64) -> f64 {
        let (Self::Rounded(digits), true) = (self, x != 0.0) else { return x };
        format!("{x:.*e}", usize::from(digits) - 1)
            .parse()
            .ok()
            .filter(|rounded: &f64| rounded.is_finite())
            .unwrap_or(x)
    }
}

/// Appends JSON numbers with commas between, and one before them unless they open their array.
pub(super) fn write_items(values: &[f64], opens: bool, style: Style, out: &mut Vec<u8>) {
    let (first, rest) = values.split_at(usize::from(opens).min(values.len()));
    first.iter().for_each(|&x| style.write(x, "\"", out));
    style.write_each(rest, "\"", out, || b',');
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::numeric::random::stream;

    #[test]
    fn counts_are_integers() {
        let powers = (0..16).flat_map(|exponent| [10i64.pow(exponent), 10i64.pow(exponent) - 1]);
        for count in (-3..20_000).chain(powers).chain([1 << 53, 1_234_567_890_123_456]) {
            let mut text = Vec::new();
            Style::Count.write(count as f64, "", &mut text);
            assert_eq!(text, count.to_string().as_bytes());
        }
    }

    #[test]
    fn rounding_agrees_with_the_standard_library() {
        let mut rng = stream(1, 0);
        let edges = [
            0.125, 2.675, 9.9999999, 0.99999, 1e-5, 9.9995e-6, 1e15, 9.96e15, 1e22, 1e23, 5e-324, 1e300, 123_456.0,
            -2.5,
        ];
        let powers = (-300..300).flat_map(|exponent| [10f64.powi(exponent), 10f64.powi(exponent).next_down()]);
        let random: Vec<f64> =
            (0..20_000).flat_map(|_| [f64::from_bits(rng.random()), rng.random_range(-9.0..9.0f64).exp2()]).collect();
        for x in edges.into_iter().chain(powers).chain(random).filter(|x| x.abs() < 1e308) {
            for digits in 1..=16 {
                let mut text = Vec::new();
                Style::Rounded(digits).write(x, "", &mut text);
                let expected: f64 = format!("{x:.*e}", usize::from(digits) - 1).parse().unwrap();
                assert_eq!(serde_json::from_slice::<f64>(&text).unwrap(), expected, "{x:e} to {digits} digits");
            }
        }
    }
}
