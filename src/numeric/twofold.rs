//! Numbers of twice the usual precision, each the sum of two doubles (Dekker 1971). Every step is
//! inlined, so that it uses the fused multiply-add of the loop that calls it.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Neg, Sub};

/// high + low, where low is under half a unit in the last place of high.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Twofold {
    /// The nearest double.
    pub high: f64,
    /// The rest.
    pub low: f64,
}

impl Twofold {
    /// a + b, exactly.
    #[inline(always)]
    pub fn exact_sum(a: f64, b: f64) -> Self {
        let mut sum = Self::from(a);
        super::sum::add(&mut sum.high, &mut sum.low, b);
        sum
    }

    /// The same, where |a| ≥ |b|.
    #[inline(always)]
    fn ordered_sum(a: f64, b: f64) -> Self {
        let high = a + b;
        Self { high, low: b - (high - a) }
    }

    /// The root of a positive number.
    #[inline(always)]
    pub fn sqrt(self) -> Self {
        let root = self.high.sqrt();
        Self::ordered_sum(root, ((-root).mul_add(root, self.high) + self.low) / (2.0 * root))
    }
}

impl From<f64> for Twofold {
    #[inline(always)]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl Neg for Twofold {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

/// The error is relative to the larger term.
impl Add for Twofold {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let highs = Self::exact_sum(self.high, other.high);
        Self::ordered_sum(highs.high, highs.low + (self.low + other.low))
    }
}

impl Sub for Twofold {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Twofold {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let high = self.high * other.high;
        let lost = self.high.mul_add(other.high, -high);
        Self::ordered_sum(high, self.high.mul_add(other.low, self.low.mul_add(other.high, lost)))
    }
}

impl Div for Twofold {
    type Output = Self;

    #[inline(always)]
    fn div(self, other: Self) -> Self {
        let rough = self.high / other.high;
        Self::ordered_sum(rough, (self - other * rough.into()).high / other.high)
    }
}

impl Sum for Twofold {
    #[inline(always)]
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::default(), Add::add)
    }
}
