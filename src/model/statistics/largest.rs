//! The largest of some values, which updates a Pareto prior on their upper bound.

use super::{Discount, Statistics, cannot_discount, too_thin};
use crate::distribution::Member;
use crate::distribution::families::Pareto;
use crate::error::Result;
use crate::model::reading::{Reading, Variance};
use crate::numeric::{Point, Tail, Tails, Wide};

/// A likelihood θ^−n for θ ≥ `largest`.
#[derive(Clone, Copy, Debug)]
pub struct Largest {
    /// The number of values.
    pub n: f64,
    /// The largest; 0 if there are none.
    pub largest: f64,
}

impl Statistics for Largest {
    type Prior = Pareto;
    const CAN_DISCOUNT: bool = false;

    fn is_empty(&self) -> bool {
        self.n == 0.0
    }

    fn merged(&self, other: &Self) -> Self {
        Self { n: self.n + other.n, largest: self.largest.max(other.largest) }
    }

    fn posterior(&self, prior: &Pareto) -> Result<Pareto> {
        Pareto::new(prior.shape + self.n, prior.minimum.max(self.largest))
    }

    fn ln_occam_factor(&self, prior: &Pareto) -> f64 {
        let bound = prior.minimum.max(self.largest);
        -(Wide::from(self.n) / prior.shape).ln_1p()
            - prior.shape * Point::from(bound).ln_ratio(prior.minimum)
            - self.n * bound.ln()
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(0.0)
    }

    fn mle(&self) -> Option<Vec<f64>> {
        (self.n > 0.0).then(|| vec![self.largest])
    }

    fn scaled(&self, factor: f64) -> Self {
        Self { n: factor * self.n, ..*self }
    }

    /// Under 1/θ.
    fn reference_posterior(&self) -> Result<Pareto> {
        if self.largest > 0.0 { Pareto::new(self.n, self.largest) } else { Err(too_thin("a value above 0")) }
    }

    /// Of the largest value, which is all that the data says.
    fn prior_tails(&self, prior: &Pareto, _: f64) -> Result<Vec<Tails>> {
        let (ln_ratio, total) = (Point::from(self.largest).ln_ratio(prior.minimum), prior.shape + self.n);
        Ok(vec![if ln_ratio < 0.0 {
            Tails::from_small(Tail::Lower, prior.shape / total * (self.n * ln_ratio).exp())
        } else {
            Tails::from_small(Tail::Upper, self.n / total * (-prior.shape * ln_ratio).exp())
        }])
    }

    fn discounted(prior: &Pareto, _: Discount) -> Result<Pareto> {
        Err(cannot_discount(prior.family()))
    }

    /// Of one value.
    fn reading(&self, part: &Self) -> Option<Reading> {
        Some(Reading { mean: part.largest, size: part.n })
    }

    fn variance(&self) -> Option<Variance> {
        Some(Variance::of_amount(1.0 / 3.0))
    }

    /// A Pareto prior is worth no mean. This one is weak, and allows bounds far below the mean's.
    fn prior_worth(&self, worth: Reading) -> Result<Pareto> {
        Pareto::new(0.2, 0.01 * worth.mean)
    }
}
