//! Non-negative numbers beyond a double's range. Half of Gamma(0.001)'s mass lies below 1e-300.

use std::ops::{Div, Mul};

/// A non-negative number that turns into its logarithm where it would underflow or overflow.
#[derive(Clone, Copy, Debug)]
pub enum Wide {
    /// The number itself.
    Plain(f64),
    /// Its natural logarithm.
    Log(f64),
}

impl Wide {
    /// One.
    pub const ONE: Self = Self::Plain(1.0);

    /// The number whose logarithm is `ln`.
    pub fn from_ln(ln: f64) -> Self {
        if ln.abs() < 708.0 { Self::Plain(ln.exp()) } else { Self::Log(ln) }
    }

    /// `plain`, unless computing it left the range of full precision.
    #[inline]
    fn plain_or(plain: f64, ln: impl FnOnce() -> f64) -> Self {
        if (f64::MIN_POSITIVE..=f64::MAX).contains(&plain) { Self::Plain(plain) } else { Self::from_ln(ln()) }
    }

    /// The double itself, or NaN if only the logarithm is held.
    fn plain(self) -> f64 {
        if let Self::Plain(x) = self { x } else { f64::NAN }
    }

    /// The nearest double, which may be 0 or infinite.
    pub fn value(self) -> f64 {
        match self {
            Self::Plain(x) => x,
            Self::Log(ln) => ln.exp(),
        }
    }

    /// The natural logarithm.
    pub fn ln(self) -> f64 {
        match self {
            Self::Plain(x) => x.ln(),
            Self::Log(ln) => ln,
        }
    }

    /// ln(1 + self).
    pub fn ln_1p(self) -> f64 {
        match self {
            Self::Log(ln) if ln > 0.0 => ln,
            _ => self.value().ln_1p(),
        }
    }

    /// e^self − 1.
    pub fn exp_m1(self) -> Self {
        match self.value() {
            x if x < 1e-17 => self,
            x if x < 700.0 => Self::Plain(x.exp_m1()),
            x => Self::from_ln(x),
        }
    }

    /// Whether this is exactly 0, and not just too small for a double.
    pub fn is_zero(self) -> bool {
        matches!(self, Self::Plain(0.0) | Self::Log(f64::NEG_INFINITY))
    }

    /// Whether this is infinite, and not just too large for a double.
    pub fn is_infinite(self) -> bool {
        matches!(self, Self::Plain(f64::INFINITY) | Self::Log(f64::INFINITY))
    }

    /// The square root.
    pub fn sqrt(self) -> Self {
        match self {
            Self::Plain(x) => Self::Plain(x.sqrt()),
            Self::Log(ln) => Self::from_ln(0.5 * ln),
        }
    }

    /// The square.
    pub fn squared(self) -> Self {
        self * self
    }

    /// This to the power `exponent`.
    #[inline]
    pub fn powf(self, exponent: f64) -> Self {
        if exponent == 1.0 { self } else { Self::plain_or(self.plain().powf(exponent), || exponent * self.ln()) }
    }

    /// The sum of two.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        let plain = self.plain() + other.plain();
        if plain.is_finite() { Self::Plain(plain) } else { self.plus_beyond_range(other) }
    }

    /// The larger term keeps its own precision.
    #[cold]
    fn plus_beyond_range(self, other: Self) -> Self {
        let (large, small) = if self.ln() >= other.ln() { (self, other) } else { (other, self) };
        if large.is_infinite() || small.is_zero() { large } else { large * (1.0 + (small / large).value()) }
    }
}

impl From<f64> for Wide {
    fn from(x: f64) -> Self {
        Self::Plain(x)
    }
}

#[expect(clippy::suspicious_arithmetic_impl, reason = "logarithms add")]
impl<T: Into<Wide>> Mul<T> for Wide {
    type Output = Self;

    #[inline]
    fn mul(self, other: T) -> Self {
        let other = other.into();
        Self::plain_or(self.plain() * other.plain(), || self.ln() + other.ln())
    }
}

#[expect(clippy::suspicious_arithmetic_impl, reason = "logarithms subtract")]
impl<T: Into<Wide>> Div<T> for Wide {
    type Output = Self;

    #[inline]
    fn div(self, other: T) -> Self {
        let other = other.into();
        Self::plain_or(self.plain() / other.plain(), || self.ln() - other.ln())
    }
}
