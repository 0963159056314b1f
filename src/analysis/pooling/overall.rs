//! The posterior of the population's own mean.

use std::f64::consts::PI;

use super::{Population, Slice};
use crate::analysis::summary::Quantiles;
use crate::numeric::root::Search;
use crate::numeric::{Tail, Tails};

impl Slice {
    /// The slice's mass on one side of a location. Between nodes the density is their sinc
    /// interpolant, which is as exact as their sum, and whose integral is the sine integral.
    fn mass_beyond(&self, location: f64, tail: Tail) -> f64 {
        let weights = self.nodes.iter().map(|(_, weight)| *weight);
        let Some([first, step]) = self.grid else {
            return self.weight() * Tails::normal((location - self.summit.at) / self.summit.sd).get(tail);
        };
        let steps = ((location - first) / step).clamp(-1.0, self.nodes.len() as f64);
        let side = if tail == Tail::Lower { 1.0 } else { -1.0 };
        weights
            .zip(0..)
            .map(|(weight, node)| weight * (0.5 + side * xsf::sici(PI * (steps - f64::from(node))).0 / PI))
            .sum()
    }

    fn weight(&self) -> f64 {
        self.nodes.iter().map(|(_, weight)| weight).sum()
    }
}

impl Population<'_> {
    /// The median of the population's mean, and the interval that holds `level`.
    pub fn overall(&self, level: f64) -> Quantiles {
        let heaviest = self.slices.iter().max_by(|a, b| a.weight().total_cmp(&b.weight()));
        let (centre, sd) = heaviest.map_or((f64::NAN, f64::NAN), |slice| (slice.summit.at, slice.summit.sd));
        let quantile = |(p, tail): (f64, Tail)| {
            // The sums are no finer than this.
            let score = tail.normal_quantile(p.max(1e-6));
            let sds = Search::from(score, 1e-8).within(-1e8, 1e8).secant(1.0, |sds| {
                let mass: f64 = self.slices.iter().map(|slice| slice.mass_beyond(centre + sds * sd, tail)).sum();
                tail.normal_quantile(mass.clamp(1e-12, 1.0 - 1e-12)) - score
            });
            self.grouping.link().at(centre + sds * sd).0.value()
        };
        Quantiles { median: quantile((0.5, Tail::Lower)), interval: Tail::interval(level).map(quantile) }
    }
}
