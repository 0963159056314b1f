//! A prior on a variance is a prior on the precision, turned over.

use std::marker::PhantomData;
use std::sync::Arc;

use super::{Discount, Statistics};
use crate::distribution::families::{Gamma, InverseGamma, NormalGamma, NormalInverseGamma};
use crate::distribution::quantity::Quantity;
use crate::distribution::{Distribution, Member};
use crate::error::Result;
use crate::model::data::{Data, Values};
use crate::model::reading::{Reading, Variance};
use crate::model::target::Target;
use crate::model::{Conjugate, Prior};
use crate::numeric::Tails;

/// A family whose last variable is the reciprocal of the family `P`'s.
pub trait Invertible<P>: Member + Clone + Into<Distribution> {
    /// The distribution with that variable turned over.
    fn reciprocal(&self) -> &P;

    /// The reverse of [`reciprocal`](Self::reciprocal).
    fn from_reciprocal(reciprocal: P) -> Self;
}

impl Invertible<Gamma> for InverseGamma {
    fn reciprocal(&self) -> &Gamma {
        &self.reciprocal
    }

    fn from_reciprocal(reciprocal: Gamma) -> Self {
        Self { reciprocal }
    }
}

impl Invertible<NormalGamma> for NormalInverseGamma {
    fn reciprocal(&self) -> &NormalGamma {
        &self.reciprocal
    }

    fn from_reciprocal(reciprocal: NormalGamma) -> Self {
        Self { reciprocal }
    }
}

/// The statistics `S` of a precision, as those of a variance with the prior family `V`.
#[derive(Clone, Debug)]
pub struct Reciprocal<S, V>(S, PhantomData<V>);

impl<S, V> From<S> for Reciprocal<S, V> {
    fn from(statistics: S) -> Self {
        Self(statistics, PhantomData)
    }
}

impl<S: Statistics, V: Invertible<S::Prior>> Statistics for Reciprocal<S, V> {
    type Prior = V;

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn merged(&self, other: &Self) -> Self {
        self.0.merged(&other.0).into()
    }

    fn posterior(&self, prior: &V) -> Result<V> {
        self.0.posterior(prior.reciprocal()).map(V::from_reciprocal)
    }

    fn ln_occam_factor(&self, prior: &V) -> f64 {
        self.0.ln_occam_factor(prior.reciprocal())
    }

    fn ln_constant(&self) -> Option<f64> {
        self.0.ln_constant()
    }

    fn mle(&self) -> Option<Vec<f64>> {
        let mut estimate = self.0.mle()?;
        let precision = estimate.last_mut()?;
        *precision = precision.recip();
        Some(estimate)
    }

    fn scaled(&self, factor: f64) -> Self {
        self.0.scaled(factor).into()
    }

    fn discounted(prior: &V, discount: Discount) -> Result<V> {
        S::discounted(prior.reciprocal(), discount).map(V::from_reciprocal)
    }

    fn reference_posterior(&self) -> Result<V> {
        self.0.reference_posterior().map(V::from_reciprocal)
    }

    fn prior_tails(&self, prior: &V, enough: f64) -> Result<Vec<Tails>> {
        self.0.prior_tails(prior.reciprocal(), enough)
    }

    fn reading(&self, part: &Self) -> Option<Reading> {
        self.0.reading(&part.0)
    }

    fn variance(&self) -> Option<Variance> {
        self.0.variance()
    }

    fn worth_of(&self, prior: &V) -> Option<Reading> {
        self.0.worth_of(prior.reciprocal())
    }

    fn prior_worth(&self, worth: Reading) -> Result<V> {
        self.0.prior_worth(worth).map(V::from_reciprocal)
    }
}

/// The model `M` of a precision, as that of a variance with the prior family `V`.
#[derive(Clone, Debug)]
pub struct Inverted<M, V>(pub M, pub PhantomData<V>);

impl<M: Conjugate, V: Invertible<Prior<M>>> Conjugate for Inverted<M, V> {
    type Statistics = Reciprocal<M::Statistics, V>;
    const VALUES: Values = M::VALUES;

    fn reduce(&self, data: Data<'_>) -> Result<Self::Statistics> {
        self.0.reduce(data).map(Into::into)
    }

    fn predictive(&self, posterior: &V, size: f64) -> Result<Distribution> {
        self.0.predictive(posterior.reciprocal(), size)
    }

    fn quantity(&self, posterior: &V, target: Target) -> Result<Arc<dyn Quantity>> {
        self.0.quantity(posterior.reciprocal(), target)
    }
}
