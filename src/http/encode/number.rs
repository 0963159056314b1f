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

    /// Appends `values`, none of which is NaN, calling `before` ahead of each. An infinity is spelled
    /// out, between `quote`s.
    #[inline]
    pub(super) fn write_each(
        self,
        values: &[f64],
        quote: &str,
        out: &mut Vec<u8>,
        mut before: impl FnMut(&mut Vec<u8>),
    ) {
        // Copying a number's text at once stalls on the stores that made it, so a run is formatted first.
        const RUN: usize = 32;
        let (runs, rest) = if self == Self::Exact { values.as_chunks::<RUN>() } else { (&[][..], values) };
        let mut buffers = [(); RUN].map(|()| zmij::Buffer::new());
        for run in runs {
            let mut texts = [""; RUN];
            for ((text, buffer), &x) in texts.iter_mut().zip(&mut buffers).zip(run) {
                *text = if x.is_finite() { buffer.format_finite(x) } else { "" };
            }
            for (text, &x) in texts.iter().zip(run) {
                before(out);
                if text.is_empty() { self.write(x, quote, out) } else { out.extend_from_slice(text.as_bytes()) }
            }
        }
        for &x in rest {
            before(out);
            self.write(x, quote, out);
        }
    }

    /// Appends one value.
    #[inline(always)]
    pub(super) fn write(self, x: f64, quote: &str, out: &mut Vec<u8>) {
        let written = match self {
            Self::Count => write_count(x, out),
            Self::Rounded(digits) => write_rounded(x, digits.into(), out),
            Self::Exact => None,
        };
        written.unwrap_or_else(|| self.write_slowly(x, quote, out));
    }

    fn write_slowly(self, x: f64, quote: &str, out: &mut Vec<u8>) {
        if x.is_infinite() {
            let parts = [quote, if x > 0.0 { "Infinity" } else { "-Infinity" }, quote];
            return parts.iter().for_each(|part| out.extend_from_slice(part.as_bytes()));
        }
        let mut buffer = zmij::Buffer::new();
        let shortest = buffer.format_finite(x);
        let figures = || {
            shortest
                .split('e')
                .next()
                .unwrap_or("")
                .trim_matches(['-', '0', '.'])
                .bytes()
                .filter(u8::is_ascii_digit)
                .count()
        };
        if let Self::Rounded(digits) = self
            && figures() > digits.into()
            // The standard library rounds exactly. Rounding up the largest double would overflow.
            && let Ok(rounded @ f64::MIN..=f64::MAX) = format!("{x:.*e}", usize::from(digits) - 1).parse()
        {
            return Self::Exact.write_slowly(rounded, quote, out);
        }
        out.extend_from_slice(shortest.as_bytes());
    }
}

/// The digits of a number below 1e16, one a byte, with the first in the lowest. They stay in a
/// register, so writing them is a store of fixed size.
#[inline(always)]
fn decimal_digits(n: u64) -> u128 {
    // Halves, then quarters, then single digits, each split by a multiplication in all lanes at once.
    let eight = |n: u64| {
        let fours = (n / 10_000) | (n % 10_000) << 32;
        let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
        let twos = hundreds | (fours - 100 * hundreds) << 16;
        let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
        tens | (twos - 10 * tens) << 8
    };
    let (high, low) = if n < 100_000_000 { (0, eight(n)) } else { (eight(n / 100_000_000), eight(n % 100_000_000)) };
    u128::from(high) | u128::from(low) << 64
}

/// Appends the first `count` of some [`decimal_digits`].
#[inline(always)]
fn push_digits(digits: u128, count: u32, out: &mut Vec<u8>) {
    let end = out.len() + count as usize;
    out.extend_from_slice(&(digits | u128::from_le_bytes([b'0'; 16])).to_le_bytes());
    out.truncate(end);
}

#[inline(always)]
fn push_integer(n: u64, out: &mut Vec<u8>) {
    let digits = decimal_digits(n);
    let zeros = (digits.trailing_zeros() / 8).min(15);
    push_digits(digits >> (8 * zeros), 16 - zeros, out);
}

#[inline(always)]
fn write_count(x: f64, out: &mut Vec<u8>) -> Option<()> {
    let whole = Some(x as i64).filter(|&whole| whole as f64 == x && x.abs() <= MAX_COUNT)?;
    if whole < 0 {
        out.push(b'-');
    }
    push_integer(whole.unsigned_abs(), out);
    Some(())
}

/// 10^(i − 308), correctly rounded.
static POWERS: LazyLock<Vec<f64>> =
    LazyLock::new(|| (-308..=308).map(|exponent| format!("1e{exponent}").parse().unwrap_or(f64::NAN)).collect());

/// The `digits` leading digits of `size`, and the power of ten of the first. None where one
/// multiplication cannot settle them: close to a tie, or at the ends of the range.
#[inline(always)]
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

/// Laid out as the shortest form of the rounded number would be.
#[inline(always)]
fn write_rounded(x: f64, digits: i32, out: &mut Vec<u8>) -> Option<()> {
    let (mantissa, exponent) = leading_digits(x.abs(), digits)?;
    let figures = decimal_digits(mantissa) >> (8 * (16 - digits));
    let count = 16 - figures.leading_zeros() / 8;
    if x < 0.0 {
        out.push(b'-');
    }
    match exponent {
        -5..0 => {
            out.extend_from_slice(b"0.0000");
            out.truncate(out.len() - (5 + exponent) as usize);
            push_digits(figures, count, out);
        }
        0..16 => {
            let whole = exponent as u32 + 1;
            push_digits(figures, whole, out);
            out.push(b'.');
            push_digits(figures.unbounded_shr(8 * whole), count.saturating_sub(whole).max(1), out);
        }
        _ => {
            out.extend_from_slice(&[b'0' | figures as u8, b'.']);
            out.truncate(out.len() - usize::from(count == 1));
            push_digits(figures >> 8, count - 1, out);
            out.extend_from_slice(if exponent < 0 { b"e-" } else { b"e+" });
            let size = exponent.unsigned_abs();
            let length = 1 + u32::from(size >= 10) + u32::from(size >= 100);
            push_digits(
                (((size / 100) | (size / 10 % 10) << 8 | (size % 10) << 16) >> (8 * (3 - length))).into(),
                length,
                out,
            );
        }
    }
    Some(())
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
