//! What a monitor expects of a step, and how far a value is from that.

use crate::analysis::summary::expected;
use crate::distribution::Distribution;
use crate::numeric::Tail;

/// What is expected of a step.
pub(super) enum Forecast {
    Unknown,
    Certain(f64),
    Predictive(Distribution),
}

impl Forecast {
    /// The smaller tail at `value`, and twice its probability. A measurement stands for all within `slack` of it.
    pub(super) fn tail(&self, value: f64, slack: f64) -> (Tail, f64) {
        let (lower, upper) = match self {
            Self::Certain(certain) => return (Tail::lower_if(value < *certain), f64::from(value == *certain)),
            Self::Predictive(Distribution::Continuous(continuous)) => {
                let from = continuous.tails((value - slack).into());
                let to = if slack == 0.0 { from } else { continuous.tails((value + slack).into()) };
                (to.lower, from.upper)
            }
            Self::Predictive(Distribution::Discrete(discrete)) => match discrete.tails(value).lower {
                lower if lower < 0.5 => (lower, 1.0),
                lower => (lower, discrete.tails(value - 1.0).upper),
            },
            _ => return (Tail::Upper, f64::NAN),
        };
        (Tail::lower_if(lower < upper), (2.0 * lower.min(upper)).min(1.0))
    }

    /// What is expected, and the interval that holds `level`.
    pub(super) fn band(&self, level: f64) -> [f64; 3] {
        match self {
            Self::Unknown => [f64::NAN; 3],
            Self::Certain(certain) => [*certain; 3],
            Self::Predictive(predictive) => {
                let [lower, upper] = predictive.quantiles(Tail::interval(level));
                [expected(predictive), lower, upper]
            }
        }
    }
}
