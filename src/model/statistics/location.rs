//! Measurements with a known sd, which update a normal prior on their mean: precisions add.

use statrs::consts::LN_SQRT_2PI;

use super::{Discount, Measurements, Statistics, too_thin};
use crate::distribution::Continuous;
use crate::distribution::families::Normal;
use crate::error::Result;
use crate::model::reading::{Reading, Variance};
use crate::numeric::beta::Split;
use crate::numeric::{Tails, Wide};

/// Values from a normal whose standard deviation is known.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    /// The values.
    pub values: Measurements,
    /// The known standard deviation.
    pub sd: f64,
}

impl Location {
    /// The variance of the values' mean.
    fn noise(&self) -> Wide {
        Wide::from(self.sd).squared() / self.values.n
    }

    /// The prior predictive of the values' mean.
    fn mean_under(&self, prior: &Normal) -> Result<Normal> {
        Normal::new(prior.mean, prior.sd.hypot(self.noise().sqrt().value()))
    }
}

impl Statistics for Location {
    type Prior = Normal;

    fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    fn merged(&self, other: &Self) -> Self {
        Self { values: self.values.merged(&other.values), ..*self }
    }

    fn posterior(&self, prior: &Normal) -> Result<Normal> {
        if self.values.n == 0.0 {
            return Ok(prior.clone());
        }
        let Split { x: data_share, y: prior_share, .. } = Split::ratio(Wide::from(prior.sd).squared(), self.noise());
        Normal::new(
            self.values.pooled_mean(prior.mean, data_share, prior_share),
            (prior_share.sqrt() * prior.sd).value(),
        )
    }

    fn ln_occam_factor(&self, prior: &Normal) -> f64 {
        self.mean_under(prior).map_or(f64::NAN, |mean| mean.ln_pdf(self.values.mean))
    }

    /// The density of the values given their mean.
    fn ln_constant(&self) -> Option<f64> {
        let Measurements { n, squares, .. } = self.values;
        Some(-(n - 1.0) * (self.sd.ln() + LN_SQRT_2PI) - 0.5 * (n.ln() + (squares? / self.sd / self.sd).value()))
    }

    fn mle(&self) -> Option<Vec<f64>> {
        (self.values.n > 0.0).then(|| vec![self.values.mean.value()])
    }

    fn prior_tails(&self, prior: &Normal, _: f64) -> Result<Vec<Tails>> {
        Ok(vec![self.mean_under(prior)?.tails(self.values.mean)])
    }

    fn scaled(&self, factor: f64) -> Self {
        Self { values: self.values.scaled(factor), ..*self }
    }

    fn discounted(prior: &Normal, discount: Discount) -> Result<Normal> {
        Normal::new(prior.mean, prior.sd / discount.factor.sqrt())
    }

    /// Under a flat prior.
    fn reference_posterior(&self) -> Result<Normal> {
        if self.values.n == 0.0 {
            Err(too_thin("at least one value"))
        } else {
            Normal::new(self.values.mean.value(), self.noise().sqrt().value())
        }
    }

    fn reading(&self, part: &Self) -> Option<Reading> {
        self.values.reading(&part.values)
    }

    fn variance(&self) -> Option<Variance> {
        Some(Variance { constant: self.sd * self.sd, linear: 0.0, quadratic: 0.0 })
    }

    fn worth_of(&self, prior: &Normal) -> Option<Reading> {
        Some(Reading { mean: prior.mean, size: (self.sd / prior.sd).powi(2) })
    }

    fn prior_worth(&self, worth: Reading) -> Result<Normal> {
        Normal::new(worth.mean, self.sd / worth.size.sqrt())
    }
}
