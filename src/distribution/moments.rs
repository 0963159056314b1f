//! The first four moments, and which of them a heavy tail takes away.

use crate::numeric::Wide;
use crate::numeric::power_moments::Differences;

/// A moment is infinite where it diverges one way, and `None` where it is undefined.
#[derive(Clone, Copy, Debug)]
pub struct Moments {
    /// The mean.
    pub mean: Option<f64>,
    /// The variance, which may overflow where its root does not.
    pub variance: Option<Wide>,
    /// The third standardized moment.
    pub skewness: Option<f64>,
    /// The fourth standardized moment, less 3.
    pub excess_kurtosis: Option<f64>,
}

impl Moments {
    /// All four. A point mass has no skewness or kurtosis.
    pub fn new(mean: f64, variance: Wide, skewness: f64, excess_kurtosis: f64) -> Self {
        let spread = !variance.is_zero();
        Self {
            mean: Some(mean),
            variance: Some(variance),
            skewness: spread.then_some(skewness),
            excess_kurtosis: spread.then_some(excess_kurtosis),
        }
    }

    /// Those of `scale` · X, from the differences of ln E\[X^s\].
    pub fn from_differences(differences: Differences, scale: f64) -> Self {
        let (mean, (skewness, kurtosis)) = (differences.mean(scale), differences.shape());
        let moments = Self::new(mean.value(), mean.squared() * differences.relative_variance(), skewness, kurtosis);
        // A spread that underflowed is not a point mass, and its shape is unknown.
        if differences.0[1] < 1e-150 { Self { skewness: Some(f64::NAN), ..moments } } else { moments }
    }

    /// What is left under an upper tail that falls as x^−`index`: orders from `index` on diverge,
    /// and whatever rests on an infinite moment is undefined.
    pub fn with_power_tail(self, index: f64) -> Self {
        let infinite = Some(f64::INFINITY);
        let standardized = |order: f64, finite| if index > order { finite } else { infinite.filter(|_| index > 2.0) };
        Self {
            mean: if index > 1.0 { self.mean } else { infinite },
            variance: if index > 2.0 { self.variance } else { infinite.filter(|_| index > 1.0).map(Wide::from) },
            skewness: standardized(3.0, self.skewness),
            excess_kurtosis: standardized(4.0, self.excess_kurtosis),
        }
    }

    /// The standard deviation.
    pub fn sd(&self) -> Option<f64> {
        self.variance.map(|variance| variance.sqrt().value())
    }
}
