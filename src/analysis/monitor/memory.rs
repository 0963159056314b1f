//! What a monitor carries from one step to the next.

use crate::distribution::Distribution;
use crate::model::reading::dispersion_at;
use crate::model::series::{Residual, Step};

/// So many unusual values in a row are a lasting shift, and so many equal ones are a constant.
pub const RUN: usize = 6;

/// After so many values from a start, the monitor looks back for outliers among them.
pub const FIRST: usize = 12;

/// All that a monitor knows.
#[derive(Clone, Debug)]
pub struct Memory {
    /// What is believed of the model's parameters.
    pub belief: Belief,
    /// How much the values vary.
    pub scatter: Scatter,
    /// How coarsely they are rounded.
    pub rounding: Rounding,
    /// The values since a start without a prior, until there are [`FIRST`].
    pub first: Option<Vec<Step>>,
    /// The latest values, as far back as all are unusual.
    pub run: Vec<Step>,
}

/// What is believed of the model's parameters.
#[derive(Clone, Debug)]
pub enum Belief {
    /// Nothing has been seen, and the reference prior is improper.
    Nothing,
    /// One value has been seen so many times, which leaves the posterior improper.
    Constant(Step, f64),
    /// A posterior.
    Proper(Distribution),
}

/// What shows that measurements are rounded, and to what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rounding {
    /// The latest value.
    pub last: Option<f64>,
    /// The least difference between two unequal values in a row.
    pub gap: Option<f64>,
    /// Whether two in a row were equal.
    pub has_ties: bool,
}

impl Rounding {
    pub(super) fn with(self, value: f64) -> Self {
        let difference = self.last.map(|last| (value - last).abs().min(f64::MAX));
        let gaps = self.gap.into_iter().chain(difference.filter(|&difference| difference > 0.0));
        Self { last: Some(value), gap: gaps.reduce(f64::min), has_ties: self.has_ties || difference == Some(0.0) }
    }

    /// How far a value may be from the one that it stands for.
    pub(super) fn slack(self) -> f64 {
        0.5 * self.gap.filter(|_| self.has_ties).unwrap_or(0.0)
    }
}

/// A running estimate of the values' variance over the likelihood's.
#[derive(Clone, Copy, Debug)]
pub struct Scatter {
    /// The estimate.
    pub ratio: f64,
    /// How many values it is worth.
    pub weight: f64,
    /// Their mean trials or exposure.
    pub size: f64,
}

impl Scatter {
    /// Before any value.
    pub const UNKNOWN: Self = Self { ratio: 1.0, weight: 0.0, size: 1.0 };

    /// Beside a given prior, which vouches for the likelihood as one value would.
    pub const TRUSTED: Self = Self { weight: 1.0, ..Self::UNKNOWN };

    /// Whether it has anything to say.
    pub(super) fn is_known(self) -> bool {
        self.weight >= 1.0
    }

    /// The dispersion to allow a step of `size`. While the estimate is young its excess is raised, about
    /// as the far quantiles of a t exceed a normal's.
    pub(super) fn allowance(self, size: f64) -> f64 {
        let raised = (self.ratio - 1.0) * (1.0 + 6.0 / self.weight).powi(2);
        dispersion_at(1.0 + raised, size, self.size)
    }

    pub(super) fn with(self, residual: Residual, size: f64, discount: f64) -> Self {
        if residual.weight == 0.0 {
            return self;
        }
        // What is known stays known, however strong the discount.
        let weight = (discount * self.weight + residual.weight).max(self.weight.min(1.0));
        let share = residual.weight / weight;
        Self {
            ratio: (1.0 - share) * self.ratio + share * residual.squared,
            weight,
            size: (1.0 - share) * self.size + share * size,
        }
    }
}
