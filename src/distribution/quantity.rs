//! Uncertain real numbers that need not belong to a family: what a comparison is about.

use std::fmt::Debug;
use std::sync::Arc;

use super::blend::Blend;
use super::crowd::{self, Crowd};
use super::{Continuous, Distribution, Operation};
use crate::error::{Error, Result, quote};
use crate::numeric::{Point, Tail, Tails};

/// The density, tails and quantiles of a real number.
pub trait Quantity: Debug + Send + Sync {
    /// The least and the greatest possible value.
    fn support(&self) -> [f64; 2];

    /// The log density anywhere.
    fn ln_pdf(&self, x: Point) -> f64;

    /// Both tails anywhere.
    fn tails(&self, x: Point) -> Tails;

    /// The point where `tail` holds `p`.
    fn quantile(&self, p: f64, tail: Tail) -> Point;

    /// The mean: infinite where it diverges one way, and none where it does both ways.
    fn mean(&self) -> Option<f64>;

    /// Estimated nanoseconds for one tail.
    fn cost(&self) -> f64 {
        Operation::Tail.usual_cost()
    }

    /// Its logarithm, if the tails are so heavy that integrals must be taken over that.
    fn logarithm(&self) -> Option<Arc<dyn Quantity>> {
        None
    }

    /// The finite ends of its support, or of its parts', where the density may jump.
    fn edges(&self) -> Vec<f64> {
        self.support().into_iter().filter(|end| end.is_finite()).collect()
    }

    /// The edges at which the density is unbounded.
    fn poles(&self) -> Vec<f64> {
        self.edges().into_iter().filter(|&edge| self.ln_pdf(edge.into()) == f64::INFINITY).collect()
    }

    /// The quantiles at these rising tail probabilities, on both sides and in order: one list for
    /// each hump of the density.
    fn knots(&self, probabilities: &[f64]) -> Vec<Vec<Point>> {
        let lower = probabilities.iter().map(|&p| self.quantile(p, Tail::Lower));
        let upper = probabilities.iter().rev().map(|&p| self.quantile(p, Tail::Upper));
        vec![lower.chain(upper).collect()]
    }
}

/// The variable of a continuous family.
#[derive(Debug)]
pub(super) struct Variable(pub Arc<dyn Continuous>);

impl Quantity for Variable {
    fn support(&self) -> [f64; 2] {
        self.0.support()
    }

    fn ln_pdf(&self, x: Point) -> f64 {
        self.0.ln_pdf(x)
    }

    fn tails(&self, x: Point) -> Tails {
        self.0.tails(x)
    }

    fn quantile(&self, p: f64, tail: Tail) -> Point {
        self.0.quantile(p, tail)
    }

    fn mean(&self) -> Option<f64> {
        self.0.moments().mean
    }

    fn logarithm(&self) -> Option<Arc<dyn Quantity>> {
        Some(Arc::new(Self(self.0.logarithm()?)))
    }
}

/// What `of` gives for a distribution, or the blend of what it gives for a mixture's components.
pub fn blended(
    distribution: &Distribution,
    of: impl Fn(&Distribution) -> Result<Arc<dyn Quantity>>,
) -> Result<Arc<dyn Quantity>> {
    let Some(parts) = distribution.components() else { return of(distribution) };
    let weighted = parts.iter().filter(|(weight, _)| *weight > 0.0);
    let quantities: Vec<_> = weighted.map(|(weight, part)| Ok((*weight, of(part)?))).collect::<Result<_>>()?;
    Ok(if quantities.len() < crowd::FEWEST {
        Arc::new(Blend::new(quantities))
    } else {
        Arc::new(Crowd::new(quantities))
    })
}

/// A continuous distribution's own variable, or the one that stands for a joint distribution's mean.
pub fn of(distribution: &Distribution) -> Result<Arc<dyn Quantity>> {
    blended(distribution, |part| match part {
        Distribution::Continuous(member) => Ok(Arc::new(Variable(member.clone()))),
        Distribution::Joint(joint) if joint.location().is_some() => of(&joint.marginal(0)?),
        _ => Err(Error::invalid(format!(
            "this {} is not of one continuous quantity; compare a rate's or a mean's posterior, or one marginal",
            quote(distribution.family().name)
        ))),
    })
}
