//! The exponential of a slice, on the widest vector unit that the processor has.
//!
//! It uses plain additions and multiplications only, so every lane, and every processor, gives the
//! same bits.

use std::f64::consts::LOG2_E;

use multiversion::multiversion;

use super::saddle::polynomial;

/// Replaces each value by its exponential, to within one unit in the last place.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2"))]
pub fn exp_in_place(values: &mut [f64]) {
    for value in values {
        *value = exp(*value);
    }
}

/// e^x = 2^k · e^r with |r| ≤ ln 2 / 2, free of branches.
#[inline(always)]
fn exp(x: f64) -> f64 {
    // ln 2 in two parts; k times the first is exact.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    // Adding this rounds to a whole number and leaves it in the low bits.
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    const INVERSE_FACTORIALS: [f64; 12] = {
        let (mut terms, mut factorial, mut n) = ([0.0; 12], 1.0, 0);
        while n < 12 {
            factorial *= (n + 2) as f64;
            terms[n] = 1.0 / factorial;
            n += 1;
        }
        terms
    };
    let power_of_two = |k: f64| f64::from_bits((k + ROUNDER).to_bits().wrapping_add(1023) << 52);
    let x = x.clamp(-750.0, 710.0);
    let k = (x * LOG2_E + ROUNDER) - ROUNDER;
    let r = (x - k * LN_2[0]) - k * LN_2[1];
    // 2^k in two factors, so that subnormal and huge results round once.
    let half = (0.5 * k + ROUNDER) - ROUNDER;
    (1.0 + (r + r * r * polynomial(r, INVERSE_FACTORIALS))) * power_of_two(half) * power_of_two(k - half)
}
