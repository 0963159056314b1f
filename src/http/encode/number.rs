//! Numbers as text: the shortest form that reads back exactly, a rounded one, or an integer.

use std::sync::LazyLock;

use super::Pace;
use crate::http::plan::TEXT_COST;
use crate::json::MAX_COUNT;

pub(super) const TEXT: Pace = Pace { values: 8192, cost: TEXT_COST, bytes: 23 };

/// How a column's numbers are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::http) enum Style {
    /// Every digit that matters.
    Exact,
    /// This many significant digits, from 1 to 16.
    Rounded(u8),
    /// Whole numbers as integers.
    Count,
}

impl Style {
    /// Counts are never rounded, and 17 digits change no double.
    pub(in crate::http) fn new(counts: bool, digits: Option<u8>) -> Self {
        if counts { Self::Count } else { digits.filter(|&digits| digits < 17).map_or(Self::Exact, Self::Rounded) }
    }

    /// Appends `x`, which is not NaN. An infinity is spelled out, between `quote`s.
    #[inline]
    pub(super) fn write(self, x: f64, quote: &str, out: &mut Vec<u8>) {
        match self {
            _ if x.is_infinite() => {
                out.extend([quote, if x > 0.0 { "Infinity" } else { "-Infinity" }, quote].concat().bytes())
            }
            Self::Count if x.abs() <= MAX_COUNT && x as i64 as f64 == x => {
                out.extend_from_slice(itoa::Buffer::new().format(x as i64).as_bytes())
            }
            Self::Rounded(digits) if x != 0.0 => write_rounded(x, digits.into(), out),
            _ => write_exact(x, out),
        }
    }
}

#[inline]
fn write_exact(x: f64, out: &mut Vec<u8>) {
    out.extend_from_slice(zmij::Buffer::new().format_finite(x).as_bytes());
}

/// 10^(i − 308), correctly rounded.
static POWERS: LazyLock<Vec<f64>> =
    LazyLock::new(|| (-308..=308).map(|exponent| format!("1e{exponent}").parse().unwrap_or(f64::NAN)).collect());

/// The `digits` leading digits of `size`, and the power of ten of the first. None where one
/// multiplication cannot settle them: close to a tie, or at the ends of the range.
#[inline]
fn leading_digits(size: f64, digits: i32) -> Option<(u64, i32)> {
    if !(1e-290..1e300).contains(&size) {
        return None;
    }
    let powers = POWERS.as_slice();
    let power = |exponent: i32| powers[(exponent + 308) as usize];
    // ⌊log10 2^e⌋, which is the decimal exponent or one short of it.
    let estimate = (((size.to_bits() >> 52) as i32 - 1023) * 78_913) >> 18;
    let exponent = estimate + i32::from(size >= power(estimate + 1));
    let scaled = size * power(digits - 1 - exponent);
    let nearest = (scaled + 0.5) as i64;
    let settled = (scaled - nearest as f64).abs() < 0.5 - 3e-16 * scaled;
    settled.then(|| {
        if nearest as f64 >= power(digits) { (nearest as u64 / 10, exponent + 1) } else { (nearest as u64, exponent) }
    })
}

/// Laid out as [`write_exact`] would lay out the rounded number.
#[inline]
fn write_rounded(x: f64, digits: i32, out: &mut Vec<u8>) {
    let Some((mut mantissa, exponent)) = leading_digits(x.abs(), digits) else {
        // The standard library rounds exactly. Rounding up the largest double would overflow.
        let rounded: f64 = format!("{x:.*e}", digits as usize - 1).parse().unwrap_or(x);
        return write_exact(if rounded.is_finite() { rounded } else { x }, out);
    };
    while mantissa % 10 == 0 {
        mantissa /= 10;
    }
    let mut buffer = itoa::Buffer::new();
    let figures = buffer.format(mantissa).as_bytes();
    if x < 0.0 {
        out.push(b'-');
    }
    match exponent {
        -5..0 => {
            out.extend_from_slice(b"0.0000");
            out.truncate(out.len() - (5 + exponent) as usize);
            out.extend_from_slice(figures);
        }
        0..16 => {
            let (whole, fraction) = figures.split_at(figures.len().min(exponent as usize + 1));
            out.extend_from_slice(whole);
            out.resize(out.len() + exponent as usize + 1 - whole.len(), b'0');
            out.push(b'.');
            out.extend_from_slice(if fraction.is_empty() { b"0" } else { fraction });
        }
        _ => {
            out.push(figures[0]);
            if figures.len() > 1 {
                out.push(b'.');
                out.extend_from_slice(&figures[1..]);
            }
            out.extend_from_slice(if exponent < 0 { b"e-" } else { b"e+" });
            out.extend_from_slice(buffer.format(exponent.unsigned_abs()).as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::numeric::random::stream;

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
