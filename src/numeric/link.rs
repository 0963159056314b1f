//! Unbounded coordinates for a support.

use super::beta::Split;
use super::{Point, Wide};

/// A map from an unbounded coordinate t onto a support. Poles at the ends and power tails both
/// become exponential tails in t.
#[derive(Clone, Copy, Debug)]
pub enum Link {
    /// x = origin + scale · sinh t.
    Line {
        /// The x at t = 0.
        origin: f64,
        /// The slope there.
        scale: Wide,
    },
    /// x = t.
    Plain,
    /// x = pivot · e^t.
    Positive(Wide),
    /// x / (1 − x) = pivot · e^t.
    Unit(Wide),
}

impl Link {
    /// The link for `support` with t = 0 at `centre`; `width` is the scale of the mass around it.
    pub fn new(support: [f64; 2], centre: Point, width: Wide) -> Self {
        // A huge logarithm in the pivot would swallow t.
        let usable = |size: Wide| if size.ln().abs() < 750.0 { size } else { Wide::ONE };
        match support {
            [0.0, 1.0] => Self::Unit(usable(centre.distance_from(0.0) / centre.distance_from(1.0))),
            [0.0, _] => Self::Positive(usable(centre.distance_from(0.0))),
            _ => Self::Line { origin: centre.value().clamp(f64::MIN, f64::MAX), scale: usable(width) },
        }
    }

    /// The point at `t`, and dx/dt there.
    pub fn at(&self, t: f64) -> (Point, Wide) {
        match *self {
            Self::Line { origin, scale } => {
                // Far out, sinh and cosh are both e^|t| / 2.
                let far = || Wide::from_ln(t.abs()) * 0.5;
                let sinh = if t.abs() < 700.0 { t.abs().sinh().into() } else { far() };
                let cosh = if t.abs() < 700.0 { t.cosh().into() } else { far() };
                (Point { origin, below: t < 0.0, distance: scale * sinh }, scale * cosh)
            }
            Self::Plain => (t.into(), Wide::ONE),
            Self::Positive(pivot) => {
                let x = pivot * Wide::from_ln(t);
                (x.into(), x)
            }
            Self::Unit(pivot) => {
                let split = Split::odds(pivot * Wide::from_ln(t));
                (split.into(), split.x * split.y)
            }
        }
    }

    /// The t of a point; infinite at or beyond the ends.
    pub fn locate(&self, x: Point) -> f64 {
        let (low, high) = (x.from_origin(0.0), x.from_origin(1.0));
        match *self {
            Self::Line { origin, scale } => {
                let x = x.from_origin(origin);
                let sinh = x.distance / scale;
                let t = if sinh.value() < 1e150 { sinh.value().asinh() } else { (sinh * 2.0).ln() };
                if x.below { -t } else { t }
            }
            Self::Plain => x.value(),
            _ if low.below => f64::NEG_INFINITY,
            Self::Positive(pivot) => (low.distance / pivot).ln(),
            Self::Unit(_) if !high.below => f64::INFINITY,
            Self::Unit(pivot) => (low.distance / high.distance / pivot).ln(),
        }
    }
}
