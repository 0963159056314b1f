//! The chance that one beta or gamma posterior lies above another.

use crate::numeric::beta::{Split, beta_tails};
use crate::numeric::beta_order::order_tails;
use crate::numeric::evidence::ln_beta_occam_factor;
use crate::numeric::saddle::ln_multinomial_peak;
use crate::numeric::{Tail, Tails};

/// From this shape on, the expansion gives a normal score to about 1e-4.
const LARGE_SHAPE: f64 = 20.0;

/// A beta's two shapes, or a gamma's shape and rate.
pub(super) type Shapes = [f64; 2];

/// What is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// Successes in trials.
    Successes,
    /// Events in an exposure.
    Events,
}

impl Counted {
    /// The posterior after `count` in `size`.
    pub(super) fn updated(self, [a, b]: Shapes, count: f64, size: f64) -> Shapes {
        [a + count, b + if self == Self::Successes { size - count } else { size }]
    }

    /// The tails of own − other at 0.
    pub(super) fn order(self, own: Shapes, other: Shapes) -> Tails {
        match self {
            Self::Successes => order_tails(own, other),
            Self::Events => beta_tails(own[0], other[0], Split::ratio(own[1].into(), other[1].into())),
        }
    }

    /// What P(own > other) gains if own has one more in the same size. For betas that is a beta-binomial
    /// mass (Cook 2005).
    pub(super) fn gain(self, own @ [a, b]: Shapes, other: Shapes) -> f64 {
        match self {
            Self::Successes => {
                (ln_multinomial_peak(&[a, b - 1.0]) + ln_beta_occam_factor(other[0], other[1], a, b - 1.0)).exp()
            }
            Self::Events => self.order([a + 1.0, b], other).upper - self.order(own, other).upper,
        }
    }

    /// The normal score of P(own > other).
    pub(super) fn score(self, own: Shapes, other: Shapes) -> f64 {
        // Where a is far below b, −(b + (a − 1)/2)·ln(1 − x) is a gamma variable, which needs no quadrature.
        let as_gamma =
            |[a, b]: Shapes| (self == Self::Successes && 20.0 * a.max(1.0) < b).then_some([a, b + 0.5 * (a - 1.0)]);
        let of_failures = |[a, b]: Shapes| as_gamma([b, a]);
        let tails = match (as_gamma(own).zip(as_gamma(other)), of_failures(own).zip(of_failures(other))) {
            (Some((own, other)), _) | (_, Some((other, own))) => Self::Events.order(own, other),
            _ => self.order(own, other),
        };
        let tail = Tail::lower_if(tails.lower < 0.5);
        -tail.normal_quantile(tails.get(tail)).clamp(-40.0, 40.0)
    }

    /// The shapes of the gamma variables behind own − other, each with its sign.
    fn terms(self, own: Shapes, other: Shapes) -> impl Iterator<Item = (f64, f64)> {
        let all = [(own[0], 1.0), (other[0], -1.0), (own[1], -1.0), (other[1], 1.0)];
        all.into_iter().take(if self == Self::Successes { 4 } else { 2 })
    }

    /// Whether [`rough_score`](Self::rough_score) is good enough.
    pub(super) fn is_near_normal(self, own: Shapes, other: Shapes) -> bool {
        self.terms(own, other).all(|(shape, _)| shape >= LARGE_SHAPE)
    }

    /// The score from four cumulants.
    pub(super) fn rough_score(self, own: Shapes, other: Shapes) -> f64 {
        // The log odds and the log rate are sums of the logs of gamma variables.
        let [mut mean, mut variance, mut third, mut fourth] = [0.0; 4];
        for (shape, sign) in self.terms(own, other) {
            let step = (shape - 0.5).max(0.5).recip();
            mean += sign * (step * step / 24.0 - step.ln());
            variance += step - step.powi(3) / 12.0;
            third -= sign * step * step;
            fourth += 2.0 * step.powi(3);
        }
        if self == Self::Events {
            mean -= (own[1] / other[1]).ln();
        }
        // Cornish and Fisher's expansion, which only holds near the middle.
        let z = mean / variance.sqrt();
        let near = z.clamp(-4.0, 4.0);
        let skewness = third / (variance * variance.sqrt());
        let kurtosis = fourth / (variance * variance);
        z + skewness * (near * near - 1.0) / 6.0 - kurtosis * near * (near * near - 3.0) / 24.0
            + skewness * skewness * near * (4.0 * near * near - 7.0) / 36.0
    }
}
