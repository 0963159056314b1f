//! Sufficient statistics, one file for each prior that they update. Many likelihoods share one.

mod counts;
mod events;
mod fit;
mod largest;
mod location;
mod measurements;
mod reciprocal;
mod trials;

pub use counts::Counts;
pub use events::{Events, Sampling};
pub use fit::Fit;
pub use largest::Largest;
pub use location::Location;
pub use measurements::Measurements;
pub use reciprocal::{Inverted, Invertible, Reciprocal};
pub use trials::{Stopping, Trials};

use super::dispersion::Dispersion;
use super::reading::{Reading, Variance};
use crate::distribution::{Discrete, Distribution, Family, Member};
use crate::error::{Error, Result, quote};
use crate::numeric::Tails;

/// All that data says about a parameter. The log evidence is `ln_constant + ln_occam_factor`.
pub trait Statistics: Clone + Send + Sync + 'static {
    /// The conjugate family.
    type Prior: Member + Clone + Into<Distribution>;

    /// Whether the prior has a rule for being [`discounted`](Self::discounted).
    const CAN_DISCOUNT: bool = true;

    /// Whether there is no data.
    fn is_empty(&self) -> bool;

    /// The statistics of both sets of data together. The units' dispersion is not kept.
    fn merged(&self, other: &Self) -> Self;

    /// The posterior.
    fn posterior(&self, prior: &Self::Prior) -> Result<Self::Prior>;

    /// The part of the log evidence that depends on the prior.
    fn ln_occam_factor(&self, prior: &Self::Prior) -> f64;

    /// The rest of it, unless a summary says too little.
    fn ln_constant(&self) -> Option<f64>;

    /// The maximum-likelihood estimate, one number a variable; none if there is no data.
    fn mle(&self) -> Option<Vec<f64>>;

    /// The prior predictive tails of the data's total or mean, both including the value itself. A
    /// tail known to exceed `enough` may be given as any bound above that.
    fn prior_tails(&self, prior: &Self::Prior, enough: f64) -> Result<Vec<Tails>>;

    /// The same data, counted `factor` times.
    fn scaled(&self, factor: f64) -> Self;

    /// The prior weakened by `discount`.
    fn discounted(prior: &Self::Prior, discount: Discount) -> Result<Self::Prior>;

    /// The reference prior, if it is proper.
    fn reference_prior(&self) -> Option<Self::Prior> {
        None
    }

    /// The posterior under an improper reference prior.
    fn reference_posterior(&self) -> Result<Self::Prior> {
        Err(too_thin("more"))
    }

    /// How much the units vary, if the data shows them and the likelihood ties that to their mean.
    fn dispersion(&self) -> Option<Dispersion> {
        None
    }

    /// A `part` of data like this as one mean and its size. Statistics that have one can be a series.
    fn reading(&self, _part: &Self) -> Option<Reading> {
        None
    }

    /// How a reading's variance follows its mean, unless it is a parameter of its own.
    fn variance(&self) -> Option<Variance> {
        None
    }

    /// The data that `prior` is worth: its expected mean, and the size that weighs as much.
    fn worth_of(&self, _prior: &Self::Prior) -> Option<Reading> {
        None
    }

    /// The reverse of [`worth_of`](Self::worth_of), for statistics that have a [`variance`](Self::variance).
    fn prior_worth(&self, _worth: Reading) -> Result<Self::Prior> {
        Err(Error::internal())
    }
}

/// How far a prior is weakened before an update.
#[derive(Clone, Copy, Debug)]
pub struct Discount {
    /// The factor asked for.
    pub factor: f64,
    /// Whether the update brings data.
    pub has_data: bool,
}

impl Discount {
    /// The factor, raised as far as keeps the smallest of `shapes` at ½: below that, a run of zeros
    /// would breed false certainty. With data, a shape that is already there does not stop the rest.
    fn limited(self, shapes: &[f64]) -> Self {
        let limiting = shapes.iter().copied().filter(|&shape| shape > 0.5 || !self.has_data);
        Self { factor: self.factor.max(0.5 / limiting.fold(f64::INFINITY, f64::min)).min(1.0), ..self }
    }

    /// A shape after the discount. One that reaches ½ does so exactly, or it would limit the next.
    fn shape(self, shape: f64) -> f64 {
        if self.factor * shape > 0.5 + f64::EPSILON { self.factor * shape } else { shape.min(0.5) }
    }
}

/// The refusal of a discount for a prior of this family.
pub fn cannot_discount(family: &Family) -> Error {
    Error::invalid(format!("a {} prior has no rule for discounting; leave discount out", quote(family.name)))
}

fn too_thin(needed: &str) -> Error {
    Error::invalid(format!("the reference prior needs {needed} for a proper posterior; give a prior, or more data"))
}

/// P(X ≤ k) and P(X ≥ k). Both hold the mass at k, so that alone often settles the matter.
fn inclusive_tails(counts: &dyn Discrete, k: f64, enough: f64) -> Tails {
    let mass = counts.ln_pdf(k).exp();
    if mass > enough {
        return Tails { lower: mass, upper: mass };
    }
    let tails = counts.tails(k);
    Tails { upper: tails.upper + mass, ..tails }
}
