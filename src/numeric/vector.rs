//! Elementary functions without branches, and loops that run them on the widest vector unit that
//! the processor has. Every lane, and every processor, gives the same bits.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};

use multiversion::multiversion;

/// ln 2 in two parts; a small whole number times the first is exact.
const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];

/// Adding this rounds to a whole number and leaves it in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// [`update_lanes`] with its closure always inlined, since a loop with a call cannot vectorize.
macro_rules! lanes {
    ($inputs:expr, $values:expr, $($closure:tt)+) => {
        $crate::numeric::vector::update_lanes($inputs, $values, #[inline(always)] move $($closure)+)
    };
}
pub(crate) use lanes;

/// Replaces each of `values` by `f` of its input and itself. It vectorizes if `f` is inlined and has
/// no branches.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
pub fn update_lanes<F: Fn(f64, f64) -> f64>(inputs: &[f64], values: &mut [f64], f: F) {
    for (slot, &x) in values.iter_mut().zip(inputs) {
        *slot = f(x, *slot);
    }
}

/// Writes `f` of each input to `out`, as [`update_lanes`] does.
pub fn map_lanes(inputs: &[f64], out: &mut [f64], f: impl Fn(f64) -> f64) {
    lanes!(inputs, out, |x, _| f(x));
}

/// Replaces each value by its exponential, to within one unit in the last place.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
pub fn exp_in_place(values: &mut [f64]) {
    for value in values {
        *value = exp(*value);
    }
}

/// Σ coefficients\[i\] · x^i, by Horner's rule on pairs of terms, which halves the chain of steps.
#[inline(always)]
pub(super) fn polynomial<const N: usize>(x: f64, coefficients: [f64; N]) -> f64 {
    let pair = |i: usize| match coefficients.get(2 * i + 1) {
        Some(odd) => coefficients[2 * i] + odd * x,
        None => coefficients[2 * i],
    };
    let last = (N - 1) / 2;
    let mut sum = pair(last);
    for i in (0..last).rev() {
        sum = sum * (x * x) + pair(i);
    }
    sum
}

/// x as 2^k · f with f between 1/√2 and √2. k is NaN unless x is positive and of full precision.
#[inline(always)]
pub(super) fn reduce(x: f64) -> (f64, f64) {
    // The offset makes the exponent step at √2 instead of at 2.
    let offset = 1f64.to_bits() - FRAC_1_SQRT_2.to_bits();
    let biased_k = x.to_bits().wrapping_add(offset) >> 52;
    let k = f64::from_bits(ROUNDER.to_bits() + biased_k) - (ROUNDER + 1023.0);
    let fraction = f64::from_bits(x.to_bits().wrapping_sub(biased_k.wrapping_sub(1023) << 52));
    let full_precision = (f64::MIN_POSITIVE..=f64::MAX).contains(&x);
    (if full_precision { k } else { f64::NAN }, fraction)
}

/// atanh(v)/v − 1, for |v| up to 0.172.
#[inline(always)]
pub(super) fn atanh_rest(v: f64) -> f64 {
    let series = [1. / 3., 1. / 5., 1. / 7., 1. / 9., 1. / 11., 1. / 13., 1. / 15., 1. / 17., 1. / 19., 1. / 21.];
    v * v * polynomial(v * v, series)
}

/// k·ln 2 + 2·atanh v.
#[inline(always)]
pub(super) fn ln_reduced(k: f64, v: f64, atanh_rest: f64) -> f64 {
    k * LN_2[0] + (2.0 * v + (2.0 * v * atanh_rest + k * LN_2[1]))
}

/// The logarithm; NaN unless x is positive and of full precision.
#[inline(always)]
pub fn ln(x: f64) -> f64 {
    let (k, fraction) = reduce(x);
    let v = (fraction - 1.0) / (fraction + 1.0);
    ln_reduced(k, v, atanh_rest(v))
}

/// e^x = 2^k · e^r with |r| ≤ ln 2 / 2, free of branches.
#[inline(always)]
pub fn exp(x: f64) -> f64 {
    let factorials = [2., 6., 24., 120., 720., 5040., 40320., 362880., 3628800., 39916800., 479001600., 6227020800.];
    let round = |x: f64| (x + ROUNDER) - ROUNDER;
    let power_of_two = |k: f64| f64::from_bits((k + ROUNDER).to_bits().wrapping_add(1023) << 52);
    let x = x.clamp(-750.0, 710.0);
    let k = round(x * LOG2_E);
    let r = (x - k * LN_2[0]) - k * LN_2[1];
    let exp_r = 1.0 + (r + r * r * polynomial(r, factorials.map(f64::recip)));
    // 2^k in two factors, so that subnormal and huge results round once.
    let half = round(0.5 * k);
    exp_r * power_of_two(half) * power_of_two(k - half)
}
