//! Probability distributions: the traits that everything above is written against, and one file a
//! family in [`families`].

mod arguments;
mod blend;
mod compound;
mod continuous;
mod crowd;
mod discrete;
pub mod families;
mod family;
mod joint;
mod moments;
pub mod quantity;
pub mod survey;

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

pub use arguments::{Argument, Arguments};
pub use continuous::{Continuous, Peak};
pub use discrete::Discrete;
pub use family::{Family, Kind, Parameter, Spelling, Takes, same_name};
pub use joint::{Joint, Sigma};
pub use moments::Moments;

use crate::error::{Error, Result};
use crate::numeric::Tail;
use crate::numeric::random::Rng;

/// What can be asked of a distribution, for estimating cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// A density or mass.
    Density,
    /// A tail probability.
    Tail,
    /// A quantile.
    Quantile,
    /// A draw.
    Draw,
    /// A whole summary.
    Summary,
}

impl Operation {
    /// Nanoseconds for one, in a family built on the incomplete beta or gamma function.
    pub fn usual_cost(self) -> f64 {
        match self {
            Self::Density | Self::Draw => 25.0,
            Self::Tail => 200.0,
            Self::Quantile => 600.0,
            Self::Summary => 6000.0,
        }
    }
}

/// A member of a family, of any kind.
pub trait Member: Any + Debug + Send + Sync {
    /// The family.
    fn family(&self) -> &'static Family;

    /// The canonical parameters, in the family's order.
    fn arguments(&self) -> Vec<Argument>;

    /// The weighted components, if this is a mixture.
    fn components(&self) -> Option<&[(f64, Distribution)]> {
        None
    }

    /// Estimated nanoseconds for `count` operations.
    fn cost(&self, operation: Operation, count: f64) -> f64 {
        operation.usual_cost() * count
    }
}

/// A distribution of one number.
pub trait Scalar: Member {
    /// The least and the greatest possible value.
    fn support(&self) -> [f64; 2];

    /// Mean, variance, skewness and excess kurtosis.
    fn moments(&self) -> Moments;

    /// One draw.
    fn draw(&self, rng: &mut Rng) -> f64;

    /// Fills `out` with draws.
    fn draw_into(&self, rng: &mut Rng, out: &mut [f64]) {
        out.fill_with(|| self.draw(rng));
    }
}

/// Any distribution. Cloning shares it.
#[derive(Clone, Debug)]
pub enum Distribution {
    /// Of a real number.
    Continuous(Arc<dyn Continuous>),
    /// Of a count.
    Discrete(Arc<dyn Discrete>),
    /// Of several named variables.
    Joint(Arc<dyn Joint>),
}

impl Distribution {
    /// What all kinds have in common.
    pub fn member(&self) -> &dyn Member {
        match self {
            Self::Continuous(inner) => inner.as_ref(),
            Self::Discrete(inner) => inner.as_ref(),
            Self::Joint(inner) => inner.as_ref(),
        }
    }

    /// The family.
    pub fn family(&self) -> &'static Family {
        self.member().family()
    }

    /// Estimated nanoseconds for `count` operations.
    pub fn cost(&self, operation: Operation, count: usize) -> f64 {
        self.member().cost(operation, count as f64)
    }

    /// The concrete type, if it is `T`.
    pub fn downcast<T: Member>(&self) -> Option<&T> {
        (self.member() as &dyn Any).downcast_ref()
    }

    /// The distribution of one number, unless this is a joint one.
    pub fn scalar(&self) -> Option<&dyn Scalar> {
        match self {
            Self::Continuous(inner) => Some(inner.as_ref()),
            Self::Discrete(inner) => Some(inner.as_ref()),
            Self::Joint(_) => None,
        }
    }

    /// The variables' names, if this is a joint distribution.
    pub fn variables(&self) -> Option<&[String]> {
        match self {
            Self::Joint(joint) => Some(joint.variables()),
            _ => None,
        }
    }

    /// The weighted components, if this is a mixture.
    pub fn components(&self) -> Option<&[(f64, Self)]> {
        self.member().components()
    }

    /// A mixture's first component, or else this itself.
    pub fn first(&self) -> &Self {
        self.components().map_or(self, |parts| &parts[0].1)
    }

    /// The distribution of one variable; this itself if it has only one.
    pub fn marginal(&self, variable: usize) -> Result<Self> {
        if let Self::Joint(joint) = self { joint.marginal(variable) } else { Ok(self.clone()) }
    }

    /// How many numbers make one value.
    pub fn width(&self) -> usize {
        self.variables().map_or(1, <[String]>::len)
    }

    /// How many variables all its components have together: a measure of its size.
    pub fn extent(&self) -> usize {
        self.width() * self.components().map_or(1, <[_]>::len)
    }

    /// How many numbers the matrices of all its components hold.
    pub fn matrix_cells(&self) -> usize {
        let has_matrix = self.first().family().parameters.iter().any(|parameter| parameter.takes == Takes::Matrix);
        if has_matrix { self.extent() * self.width() } else { 0 }
    }

    /// Whether the values are counts.
    pub fn is_discrete(&self) -> bool {
        match self {
            Self::Continuous(_) => false,
            Self::Discrete(_) => true,
            Self::Joint(joint) => joint.is_discrete(),
        }
    }

    /// The log density or mass at each point. A joint's points lie one after another.
    pub fn ln_pdf_into(&self, points: &[f64], out: &mut [f64]) {
        match self {
            Self::Continuous(inner) => inner.ln_pdf_into(points, out),
            Self::Discrete(inner) => inner.ln_pdf_into(points, out),
            Self::Joint(inner) => inner.ln_pdf_into(points, out),
        }
    }

    /// One tail at each of `xs`; NaN for a joint distribution.
    pub fn tail_into(&self, xs: &[f64], tail: Tail, out: &mut [f64]) {
        match self {
            Self::Continuous(inner) => inner.tail_into(xs, tail, out),
            Self::Discrete(inner) => inner.tail_into(xs, tail, out),
            Self::Joint(_) => out.fill(f64::NAN),
        }
    }

    /// One tail at one point.
    pub fn tail(&self, x: f64, tail: Tail) -> f64 {
        let mut mass = [0.0];
        self.tail_into(&[x], tail, &mut mass);
        mass[0]
    }

    /// For each probability and tail, the quantile; NaN for a joint distribution.
    pub fn quantile_into(&self, asked: impl IntoIterator<Item = (f64, Tail)>, out: &mut [f64]) {
        match self {
            Self::Continuous(inner) => {
                out.iter_mut().zip(asked).for_each(|(slot, (p, tail))| *slot = inner.quantile(p, tail).value())
            }
            Self::Discrete(inner) => inner.quantile_into(&mut asked.into_iter(), out),
            Self::Joint(_) => out.fill(f64::NAN),
        }
    }

    /// A few quantiles.
    pub fn quantiles<const N: usize>(&self, asked: [(f64, Tail); N]) -> [f64; N] {
        let mut out = [0.0; N];
        self.quantile_into(asked, &mut out);
        out
    }

    /// One quantile.
    pub fn quantile(&self, p: f64, tail: Tail) -> f64 {
        self.quantiles([(p, tail)])[0]
    }

    /// Fills `out` with draws. A joint's draws lie one after another.
    pub fn draw_into(&self, rng: &mut Rng, out: &mut [f64]) {
        match self {
            Self::Continuous(inner) => inner.draw_into(rng, out),
            Self::Discrete(inner) => inner.draw_into(rng, out),
            Self::Joint(inner) => inner.draw_into(rng, out),
        }
    }
}

/// A distribution computed from others. Its parameters can only be refused by overflowing.
pub fn derived<T: Into<Distribution>>(what: &str, built: Result<T>) -> Result<Distribution> {
    built.map(T::into).map_err(|_| Error::out_of_range(what))
}

#[inline]
fn map_into(inputs: &[f64], out: &mut [f64], mut f: impl FnMut(f64) -> f64) {
    out.iter_mut().zip(inputs).for_each(|(slot, &x)| *slot = f(x));
}
