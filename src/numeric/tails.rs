//! Both tails of a distribution, each to full relative precision.

use std::f64::consts::FRAC_1_SQRT_2;

/// One side of a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tail {
    /// P(X ≤ x).
    Lower,
    /// P(X > x).
    Upper,
}

impl Tail {
    /// The probability and tail of each end of the equal-tailed interval that holds `level`.
    pub fn interval(level: f64) -> [(f64, Self); 2] {
        [Self::Lower, Self::Upper].map(|tail| (0.5 * (1.0 - level), tail))
    }

    /// The other side.
    pub fn other(self) -> Self {
        if self == Self::Lower { Self::Upper } else { Self::Lower }
    }

    /// +1 if this tail grows with x, and −1 if it shrinks.
    pub fn direction(self) -> f64 {
        if self == Self::Lower { 1.0 } else { -1.0 }
    }

    /// The lower tail if `condition` holds, and otherwise the upper.
    pub fn lower_if(condition: bool) -> Self {
        if condition { Self::Lower } else { Self::Upper }
    }

    /// The same cut, named by the tail that is at most ½. For p above ½, 1 − p is exact.
    pub fn smaller(self, p: f64) -> (Self, f64) {
        if p > 0.5 { (self.other(), 1.0 - p) } else { (self, p) }
    }

    /// ln P(X ≤ x) where this tail holds `p`.
    pub fn ln_lower(self, p: f64) -> f64 {
        if self == Self::Lower { p.ln() } else { (-p).ln_1p() }
    }

    /// The standard normal's quantile on this side.
    pub fn normal_quantile(self, p: f64) -> f64 {
        self.direction() * xsf::ndtri(p)
    }
}

/// The mass on either side of a point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tails {
    /// P(X ≤ x).
    pub lower: f64,
    /// P(X > x).
    pub upper: f64,
}

impl Tails {
    /// At a point below all the mass.
    pub const BELOW: Self = Self { lower: 0.0, upper: 1.0 };
    /// At a point above all the mass.
    pub const ABOVE: Self = Self { lower: 1.0, upper: 0.0 };

    /// From one tail that is not close to 1, so that its complement loses nothing.
    pub fn from_small(tail: Tail, p: f64) -> Self {
        let tails = Self { lower: p, upper: 1.0 - p };
        if tail == Tail::Lower { tails } else { tails.swapped() }
    }

    /// Computes the tail expected to be the small one, and the other if that was wrong.
    pub fn compute(expected_small: Tail, mut tail: impl FnMut(Tail) -> f64) -> Self {
        let p = tail(expected_small);
        let other = expected_small.other();
        if p > 0.9 { Self::from_small(other, tail(other)) } else { Self::from_small(expected_small, p) }
    }

    /// From the logarithm of the upper tail.
    pub fn from_ln_upper(ln: f64) -> Self {
        Self { lower: 0.0 - ln.exp_m1(), upper: ln.exp() }
    }

    /// The standard normal's, at `z`.
    pub fn normal(z: f64) -> Self {
        Self::from_small(Tail::lower_if(z < 0.0), 0.5 * xsf::erfc(z.abs() * FRAC_1_SQRT_2))
    }

    /// The weighted sum of a mixture's tails.
    pub fn mix(parts: impl Iterator<Item = (f64, Self)>) -> Self {
        let (mut lower, mut upper) = (0.0, 0.0);
        for (weight, part) in parts {
            lower += weight * part.lower;
            upper += weight * part.upper;
        }
        Self::from_small(Tail::lower_if(lower < upper), f64::min(lower, upper))
    }

    /// One of the two.
    pub fn get(self, tail: Tail) -> f64 {
        if tail == Tail::Lower { self.lower } else { self.upper }
    }

    /// The tails of a decreasing function of the variable.
    pub fn swapped(self) -> Self {
        Self { lower: self.upper, upper: self.lower }
    }

    /// The tails where the lower one has shrunk by the factor exp(`ln_factor`).
    pub(super) fn shrink_lower(self, ln_factor: f64) -> Self {
        let upper = self.upper - self.lower * ln_factor.exp_m1();
        Self { lower: self.lower * ln_factor.exp(), upper: upper.min(1.0) }
    }
}
