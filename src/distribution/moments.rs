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
        let mean = differences.mean(scale);
        let (skewness, kurtosis) = differences.shape();
        let moments = Self::new(mean.value(), mean.squared() * differences.relative_variance(), skewness, kurtosis);
        // A spread that underflowed is not a point mass, and its shape is unknown.
        if differences.0[1] < 1e-150 { Self { skewness: Some(f64::NAN), ..moments } } else { moments }
    }

    /// What is left under an upper tail that falls as x^−`index`: orders from `index` on diverge,
    /// and whatever rests on an infinite moment is undefined.
    pub fn with_power_tail(self, index: f64) -> Self {
        // A moment of some order is measured against a lower one: the mean, or the variance.
        let diverging = |lower_order: f64| (index > lower_order).then_some(f64::INFINITY);
        Self {
            mean: if index > 1.0 { self.mean } else { Some(f64::INFINITY) },
            variance: if index > 2.0 { self.variance } else { diverging(1.0).map(Wide::from) },
            skewness: if index > 3.0 { self.skewness } else { diverging(2.0) },
            excess_kurtosis: if index > 4.0 { self.excess_kurtosis } else { diverging(2.0) },
        }
    }

    /// The standard deviation.
    pub fn sd(&self) -> Option<f64> {
        self.variance.map(|variance| variance.sqrt().value())
    }
}
