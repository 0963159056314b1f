//! A place on the real line that keeps its distance from a landmark exactly.

use super::Wide;

/// `origin ± distance`. One double cannot tell apart the 8% of Beta(0.05, 0.05) that lie within
/// 1e-16 of 1, nor resolve a narrow normal at 1e10; a point measured from there can.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// The landmark: an end of the support, or a centre.
    pub origin: f64,
    /// Whether the point lies below it.
    pub below: bool,
    /// How far from it.
    pub distance: Wide,
}

impl Point {
    /// `origin + offset`.
    pub fn new(origin: f64, offset: f64) -> Self {
        Self { origin, below: offset < 0.0, distance: offset.abs().into() }
    }

    fn offset(self) -> f64 {
        if self.below { -self.distance.value() } else { self.distance.value() }
    }

    /// The nearest double.
    pub fn value(self) -> f64 {
        self.origin + self.offset()
    }

    /// Whether this is one of the two infinities.
    pub fn is_infinite(self) -> bool {
        self.distance.is_infinite()
    }

    /// The same point, measured from `origin`.
    #[inline]
    pub fn from_origin(self, origin: f64) -> Self {
        if origin == self.origin {
            return self;
        }
        let offset = (self.origin - origin) + self.offset();
        if offset.is_finite() {
            return Self::new(origin, offset);
        }
        // Halves do not overflow, and beside a distance beyond all doubles the origins vanish.
        let half = (0.5 * self.origin - 0.5 * origin) + 0.5 * self.offset();
        let distance = if half.is_finite() { Wide::from(half.abs()) * 2.0 } else { self.distance };
        Self { origin, below: half < 0.0, distance }
    }

    /// The distance from `origin`.
    pub fn distance_from(self, origin: f64) -> Wide {
        self.from_origin(origin).distance
    }

    /// ln(self / `reference`) for positive numbers, exact also when they are close.
    #[inline]
    pub fn ln_ratio(self, reference: f64) -> f64 {
        let growth = self.from_origin(reference).offset() / reference;
        if growth.abs() < 0.5 { growth.ln_1p() } else { (self.distance_from(0.0) / reference).ln() }
    }

    /// `self + shift`.
    pub fn shifted(self, shift: f64) -> Self {
        // The origin moves, and only what rounding takes from that disturbs the distance.
        let mut origin = self.origin;
        let mut lost = 0.0;
        super::sum::add(&mut origin, &mut lost, shift);
        if lost == 0.0 || lost.is_nan() { Self { origin, ..self } } else { Self::new(origin, self.offset() + lost) }
    }

    /// `self · (1 + growth)^power`, for a power of ±1.
    pub fn grown(self, growth: f64, power: f64) -> Self {
        let factor = 1.0 + growth;
        if self.origin != 0.0 && growth.abs() < 0.5 {
            let change = if power > 0.0 { growth } else { -growth / factor };
            return self.shifted(self.value() * change);
        }
        let Self { origin, below, distance } = self.from_origin(0.0);
        let distance = if power > 0.0 { distance * factor.abs() } else { distance / factor.abs() };
        Self { origin, below: below != (factor < 0.0), distance }
    }
}

impl From<f64> for Point {
    fn from(x: f64) -> Self {
        Self::new(0.0, x)
    }
}

impl From<Wide> for Point {
    fn from(distance: Wide) -> Self {
        Self { origin: 0.0, below: false, distance }
    }
}
