//! Distributions of several named variables.

use std::any::Any;

use super::{Distribution, Member, map_into};
use crate::error::Result;
use crate::numeric::random::Rng;

/// Figures on sigma = 1/√lambda, the data's standard deviation.
#[derive(Clone, Copy, Debug, serde::Serialize, schemars::JsonSchema)]
pub struct Sigma {
    /// Its mean.
    pub mean: f64,
    /// Its value where lambda is at its mean.
    pub at_mean_lambda: f64,
    /// Its median.
    pub median: f64,
    /// Its equal-tailed interval.
    pub interval: [f64; 2],
}

/// A distribution whose values are rows, one number a variable.
pub trait Joint: Member {
    /// The variables' names.
    fn variables(&self) -> &[String];

    /// The log density or mass at one point.
    fn ln_pdf(&self, point: &[f64]) -> f64;

    /// Writes one draw to `row`.
    fn draw(&self, rng: &mut Rng, row: &mut [f64]);

    /// The distribution of one variable.
    fn marginal(&self, variable: usize) -> Result<Distribution>;

    /// The joint mode, if there is a single one.
    fn mode(&self) -> Option<Vec<f64>>;

    /// Points that may lie higher than `from` on a mixture of this family. `shares` holds the
    /// components, each with its share of the density at `from`.
    fn climb(&self, shares: &[(f64, &dyn Joint)], from: &[f64]) -> Vec<Vec<f64>>;

    /// The differential entropy, where it has a closed form.
    fn entropy(&self) -> Option<f64> {
        None
    }

    /// Whether the variables are counts.
    fn is_discrete(&self) -> bool {
        false
    }

    /// What the variables add up to, if that is fixed.
    fn total(&self) -> Option<f64> {
        None
    }

    /// The variable that stands for the data's mean, which `/compare` compares.
    fn location(&self) -> Option<usize> {
        None
    }

    /// A distribution whose bulk is the range worth plotting of one variable.
    fn plot_guide(&self, variable: usize) -> Result<Distribution> {
        self.marginal(variable)
    }

    /// The normal of mu where lambda is at its mean, in the family that has those two.
    fn mu_given_mean_lambda(&self) -> Option<Result<Distribution>> {
        None
    }

    /// The data's standard deviation, in the families that are of a normal's parameters.
    fn sigma(&self, _level: f64) -> Option<Sigma> {
        None
    }

    /// The Student-t of which every Student-t marginal is a shifted and scaled copy, if there are several.
    fn standard_marginal(&self) -> Option<Result<Distribution>> {
        None
    }

    /// The correlations of a regression's coefficients, by rows.
    fn correlation(&self) -> Option<Vec<Vec<f64>>> {
        None
    }

    /// The log density at each of `points`, which lie one after another.
    fn ln_pdf_into(&self, points: &[f64], out: &mut [f64]) {
        let points = points.chunks_exact(self.variables().len());
        out.iter_mut().zip(points).for_each(|(slot, point)| *slot = self.ln_pdf(point));
    }

    /// The log density along a row of a grid: the first variable runs through `xs`, and the others
    /// are `rest`. With a fixed [`total`](Self::total) the last is left out, and takes what remains.
    fn ln_pdf_along(&self, xs: &[f64], rest: &[f64], out: &mut [f64]) {
        let total = self.total();
        let mut point: Vec<f64> = [0.0].iter().chain(rest).chain(&total).copied().collect();
        map_into(xs, out, |x| {
            point[0] = x;
            if let Some(total) = total {
                let remainder = rest.iter().fold(total - x, |left, part| left - part);
                point[rest.len() + 1] = if remainder.abs() <= f64::EPSILON { 0.0 } else { remainder };
            }
            self.ln_pdf(&point)
        });
    }

    /// Fills `out` with draws, one after another.
    fn draw_into(&self, rng: &mut Rng, out: &mut [f64]) {
        out.chunks_exact_mut(self.variables().len()).for_each(|row| self.draw(rng, row));
    }
}

/// The entries of `shares` as their concrete type.
pub(super) fn shares_of<'a, T: Joint>(shares: &[(f64, &'a dyn Joint)]) -> Vec<(f64, &'a T)> {
    shares.iter().filter_map(|&(share, part)| Some((share, (part as &dyn Any).downcast_ref()?))).collect()
}
