//! Rounded and whole numbers as digits. The digits stay in a register, so every store has a fixed size.

use std::sync::LazyLock;

/// 10^(i − 308), correctly rounded.
static POWERS: LazyLock<[f64; 617]> =
    LazyLock::new(|| std::array::from_fn(|i| format!("1e{}", i as i32 - 308).parse().unwrap_or(f64::NAN)));

/// A number's leading digits.
#[derive(Clone, Copy, Default)]
pub(super) struct Rounded {
    /// As [`digits_of`] gives them, with no leading zeros.
    figures: u128,
    /// The power of ten of the first.
    exponent: i32,
}

impl Rounded {
    /// False where one multiplication cannot settle the digits: close to a tie, or at the ends of the range.
    pub(super) fn is_settled(&self) -> bool {
        self.figures != 0
    }
}

/// Each of up to `N` values to `digits` digits, from 1 to 16.
#[inline(always)]
pub(super) fn round<const N: usize>(values: &[f64], digits: u8) -> [Rounded; N] {
    let powers = &*POWERS;
    let digits = i32::from(digits);
    let power = |exponent: i32| powers[(exponent + 308) as usize];
    let mut all = [Rounded::default(); N];
    let mut scaled = [0.0; N];
    for ((rounded, scaled), size) in all.iter_mut().zip(&mut scaled).zip(values.iter().map(|x| x.abs())) {
        if (1e-290..1e300).contains(&size) {
            // ⌊log10 2^e⌋, which is the decimal exponent or one short of it.
            let estimate = (((size.to_bits() >> 52) as i32 - 1023) * 78_913) >> 18;
            rounded.exponent = estimate + i32::from(size >= power(estimate + 1));
            *scaled = size * power(digits - 1 - rounded.exponent);
        }
    }
    let mut mantissas = [0; N];
    let overflow = power(digits) as u64;
    for (mantissa, scaled) in mantissas.iter_mut().zip(&scaled[..values.len()]) {
        // Adding 2^52 rounds to a whole number and leaves it in the low bits.
        let rounder = (1u64 << 52) as f64;
        let settled = (scaled - ((scaled + rounder) - rounder)).abs() < 0.5 - 3e-16 * scaled;
        *mantissa = if settled { (scaled + rounder).to_bits() & ((1 << 52) - 1) } else { 0 };
    }
    for (rounded, &mantissa) in all.iter_mut().zip(&mantissas[..values.len()]) {
        if mantissa == overflow {
            *rounded = Rounded { figures: 1, exponent: rounded.exponent + 1 };
        } else {
            rounded.figures = digits_of(mantissa) >> (8 * (16 - digits));
        }
    }
    all
}

/// The 16 digits of `n`, one a byte, with the first in the lowest.
#[inline(always)]
fn digits_of(n: u64) -> u128 {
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

/// A place to write, with room after it for stores that are longer than what they keep.
pub(super) struct Cursor<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    /// Grows `out` for `room` more bytes. The caller cuts it back to [`position`](Self::position).
    #[inline(always)]
    pub(super) fn at_end(out: &'a mut Vec<u8>, room: usize) -> Self {
        let at = out.len();
        out.resize(at + room + 16, 0);
        Self { bytes: out, at }
    }

    pub(super) fn position(&self) -> usize {
        self.at
    }

    /// Writes the first `keep` of `bytes`.
    #[inline(always)]
    pub(super) fn put<const N: usize>(&mut self, bytes: [u8; N], keep: usize) {
        self.bytes[self.at..self.at + N].copy_from_slice(&bytes);
        self.at += keep;
    }

    #[inline(always)]
    pub(super) fn text(&mut self, text: &str) {
        match (text.as_bytes().first_chunk::<16>(), text.as_bytes().last_chunk::<8>()) {
            (Some(first), Some(last)) if text.len() <= 24 => {
                self.put(*first, text.len() - 8);
                self.put(*last, 8);
            }
            _ => {
                self.bytes[self.at..self.at + text.len()].copy_from_slice(text.as_bytes());
                self.at += text.len();
            }
        }
    }

    #[inline(always)]
    fn figures(&mut self, figures: u128, keep: u32) {
        self.put((figures | u128::from_le_bytes([b'0'; 16])).to_le_bytes(), keep as usize);
    }

    /// A whole number of up to 16 digits.
    #[inline(always)]
    pub(super) fn integer(&mut self, n: i64) {
        let figures = digits_of(n.unsigned_abs());
        let zeros = (figures.trailing_zeros() / 8).min(15);
        self.put(*b"-", (n < 0).into());
        self.figures(figures >> (8 * zeros), 16 - zeros);
    }

    /// Laid out as the shortest form of the rounded number would be.
    #[inline(always)]
    pub(super) fn rounded(&mut self, negative: bool, &Rounded { figures, exponent }: &Rounded) {
        let count = 16 - figures.leading_zeros() / 8;
        self.put(*b"-", negative.into());
        match exponent {
            -5..0 => {
                self.put(*b"0.000000", (1 - exponent) as usize);
                self.figures(figures, count);
            }
            0..16 => {
                let whole = exponent as u32 + 1;
                self.figures(figures, whole);
                self.put(*b".", 1);
                self.figures(figures.unbounded_shr(8 * whole), count.saturating_sub(whole).max(1));
            }
            _ => {
                let size = exponent.unsigned_abs();
                let length = 1 + u32::from(size >= 10) + u32::from(size >= 100);
                self.put([b'0' | figures as u8, b'.'], 1 + usize::from(count > 1));
                self.figures(figures >> 8, count - 1);
                self.put(if exponent < 0 { *b"e-" } else { *b"e+" }, 2);
                self.figures(
                    (((size / 100) | (size / 10 % 10) << 8 | (size % 10) << 16) >> (8 * (3 - length))).into(),
                    length,
                );
            }
        }
    }
}
