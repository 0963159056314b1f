//! How much more the units of some data vary than a likelihood allows, when it ties their variance
//! to their mean.

use crate::distribution::Continuous;
use crate::distribution::families::StudentT;
use crate::numeric::Tail;
use crate::numeric::sum::{sum, sum_of};

/// An estimate of the units' variance over the likelihood's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dispersion {
    /// The estimate, which is 1 on average where the likelihood holds.
    pub ratio: f64,
    /// The degrees of freedom of the χ² that it then follows.
    pub df: f64,
    /// The largest φ that makes sense: it leaves one event, or one trial a unit.
    pub most: f64,
}

impl Dispersion {
    /// Of counts in units of unequal size. Each unit is its share of the total size, and its squared
    /// residual over the variance that the likelihood gives the total.
    ///
    /// This is the total's HC2 variance (MacKinnon and White 1985). With equal units it is Pearson's
    /// statistic over its degrees of freedom.
    pub fn of_counts(units: impl Iterator<Item = (f64, f64)>, most: f64) -> Option<Self> {
        let mut ratio = 0.0;
        let mut concentration = 0.0;
        for (share, residual) in units {
            ratio += residual / (1.0 - share);
            concentration += share * share;
        }
        let df = (concentration.recip() - 1.0).max(1.0);
        (ratio.is_finite() && 0.0 < concentration && concentration < 1.0).then_some(Self { ratio, df, most })
    }

    /// Of counts, each with its exposure, which add up to `events` and `exposure`.
    pub fn of_periods(periods: impl Iterator<Item = (f64, f64)>, events: f64, exposure: f64) -> Option<Self> {
        let unit = |(count, length): (f64, f64)| {
            let share = length / exposure;
            (share, (count - share * events).powi(2) / events)
        };
        Self::of_counts(periods.map(unit), events)
    }

    /// Of waits that should each be a gamma variable of this `shape`.
    pub fn of_waits(waits: &[f64], shape: f64) -> Option<Self> {
        let n = waits.len() as f64;
        let mean = sum_of(waits, |x| x) / n;
        let ratio = shape * sum(waits.iter().map(|x| (x / mean - 1.0).powi(2))) / (n - 1.0);
        // A gamma's skew makes its sample variance less sure.
        (n > 1.0 && ratio.is_finite()).then(|| Self {
            ratio,
            df: ((n - 1.0) / (1.0 + shape.recip())).max(1.0),
            most: n * shape,
        })
    }

    /// The φ by which the data is divided. An excess over 1 is raised as a t interval is wider than a
    /// normal one, since few units say little about it. Two arms pool their estimates, so the t has
    /// degrees of freedom between one arm's and both's.
    pub fn allowance(self) -> f64 {
        if self.ratio <= 1.0 {
            return 1.0;
        }
        let normal = Tail::Upper.normal_quantile(0.025);
        let student = StudentT::new(1.5 * self.df, 0.0, 1.0).map_or(normal, |t| t.quantile(0.025, Tail::Upper).value());
        (1.0 + (self.ratio - 1.0) * (student / normal).powi(2)).min(self.most).max(1.0)
    }
}
