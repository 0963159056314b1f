//! One group's posterior: a mixture of conjugate ones over the population's nodes. Components that
//! are much alike are replaced by the one with their mean and variance.

use super::{Population, Slice};
use crate::analysis::belief::{self, Quantile};
use crate::distribution::Distribution;
use crate::error::Result;
use crate::model::groups::{Grouping, MeanVariance, Tally};
use crate::numeric::root::Search;
use crate::numeric::{Point, Tail, Tails};

/// A weighted conjugate distribution.
#[derive(Clone, Copy, Debug)]
struct Component {
    weight: f64,
    mean: f64,
    variance: f64,
}

impl Component {
    fn joined(self, other: Self) -> Self {
        let weight = self.weight + other.weight;
        let share = other.weight / weight;
        let gap = other.mean - self.mean;
        let variance = (1.0 - share) * self.variance + share * other.variance + share * (1.0 - share) * gap * gap;
        Self { weight, mean: self.mean + share * gap, variance }
    }

    /// A bound on what joining the two would change in a probability.
    fn distance(self, other: Self) -> f64 {
        let variance = self.variance.min(other.variance);
        let shift = (self.mean - other.mean).powi(2) / variance;
        let stretch = ((self.variance - other.variance) / variance).powi(2);
        self.weight * other.weight / (self.weight + other.weight) * (shift + stretch)
    }

    fn moments(self) -> MeanVariance {
        MeanVariance { mean: self.mean, variance: self.variance }
    }
}

/// The posterior of one group's value.
pub struct Estimate<'a> {
    grouping: &'a dyn Grouping,
    components: Vec<Component>,
}

impl<'a> Population<'a> {
    /// The posterior of a group with this tally.
    pub fn estimate(&self, tally: &Tally) -> Estimate<'a> {
        let mut components: Vec<Component> = Vec::new();
        let mut add = |next: Component| match components.last_mut() {
            Some(last) if last.distance(next) < self.tolerance => *last = last.joined(next),
            _ => components.push(next),
        };
        for slice in &self.slices {
            if slice.is_pooled {
                self.components(slice, tally).reduce(Component::joined).into_iter().for_each(&mut add);
            } else {
                self.components(slice, tally).for_each(&mut add);
            }
        }
        Estimate { grouping: self.grouping, components }
    }

    /// The posterior mean of a group with this tally.
    pub fn mean(&self, tally: &Tally) -> f64 {
        self.slices.iter().flat_map(|slice| self.components(slice, tally)).map(|part| part.weight * part.mean).sum()
    }

    fn components(&self, slice: &Slice, tally: &Tally) -> impl Iterator<Item = Component> {
        slice.nodes.iter().filter(|(_, weight)| *weight > 0.0).map(move |(member, weight)| {
            let MeanVariance { mean, variance } = self.grouping.posterior(member, tally);
            Component { weight: *weight, mean, variance }
        })
    }
}

impl Estimate<'_> {
    /// The point where `tail` holds `p`.
    pub fn quantile(&self, p: f64, tail: Tail) -> Point {
        let grouping = self.grouping;
        let heaviest = self.components.iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
        let start = heaviest.and_then(|part| grouping.quantile(part.moments(), p, tail)).unwrap_or(f64::NAN.into());
        let (Some(heaviest), 2..) = (heaviest, self.components.len()) else { return start };

        let link = grouping.link();
        let centre = link.locate(heaviest.mean.into());
        let width = (heaviest.variance.sqrt() / link.at(centre).1.value()).min(grouping.stride());
        let score = tail.normal_quantile(p);
        // Newton's method on the normal score, which is nearly straight in the linked value.
        let t = Search::from(link.locate(start), 1e-4 * width).newton(|t| {
            let (tails, density) = self.tails_and_density(t);
            let reached = tail.normal_quantile(tails.get(tail));
            (reached - score, density * statrs::consts::SQRT_2PI * (0.5 * reached * reached).exp())
        });
        link.at(t).0
    }

    fn tails_and_density(&self, t: f64) -> (Tails, f64) {
        let mut density = 0.0;
        let parts = self.components.iter().map(|part| {
            let (tails, ln_density) = self.grouping.tails(part.moments(), t);
            density += part.weight * ln_density.exp();
            (part.weight, tails)
        });
        (Tails::mix(parts), density)
    }

    /// The member of the conjugate family that shares the two points beyond which `p` lies.
    pub(super) fn matched(&self, p: f64) -> Result<Distribution> {
        let ends = [(p, Tail::Lower), (1.0 - p, Tail::Upper)];
        let quantiles = ends.map(|(below, tail)| Quantile { p: below, x: self.quantile(p, tail) });
        belief::of_family(self.grouping.family()).closest(&quantiles).map(|fitted| fitted.member)
    }
}
