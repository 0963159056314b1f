//! A mixture of counts.

use super::super::prelude::*;
use super::{Mixture, Part};
use crate::domain::MAX_COUNT;
use crate::numeric::sum::ln_sum_exp;

impl Discrete for Mixture<dyn Discrete> {
    fn ln_mass(&self, k: f64) -> f64 {
        self.ln_mean(|part| part.ln_pdf(k))
    }

    fn tails_at(&self, k: f64) -> Tails {
        self.mean_tails(|part| part.tails(k))
    }

    /// In a gap between parts the tail is p to within rounding throughout. The quantile is where the
    /// parts above have more mass below k than the parts below have above it.
    fn settle_quantile(&self, found: f64, p: f64, tail: Tail) -> f64 {
        let (tail, p) = tail.smaller(p);
        let side_of = |part: &&Part<dyn Discrete>| Tail::lower_if(part.inner.tails(found).lower > 0.5);
        let is_gap = |weight: f64| p > 0.0 && (weight - p).abs() <= 2.0 * f64::EPSILON * p;
        // Asking the parts costs a tail each, so the sums of their weights are tried first.
        let lightest = self.parts.iter().map(|part| part.weight).fold(1.0, f64::min);
        let has_no_such_sum =
            p < lightest * (1.0 - 1e-15) || self.parts.len() == 2 && !self.parts.iter().any(|part| is_gap(part.weight));
        let passed_weight = || self.parts.iter().filter(|part| side_of(part) == tail).map(|part| part.weight).sum();
        if has_no_such_sum || !is_gap(passed_weight()) {
            return found;
        }
        let (below, above): (Vec<_>, Vec<_>) = self.parts.iter().partition(|part| side_of(part) == Tail::Lower);
        let ln_mass = |parts: &[&Part<dyn Discrete>], k: f64, tail: Tail| {
            ln_sum_exp(parts.iter().map(|part| part.ln_weight + ln_tail(part.inner.as_ref(), k, tail)))
        };
        let is_reached = |k: f64| ln_mass(&above, k, Tail::Lower) + 1e-13 >= ln_mass(&below, k, Tail::Upper);
        let mut low = found;
        let mut high = above.iter().map(|part| part.inner.mode()).fold(low, f64::max).min(MAX_COUNT);
        while low < high {
            let middle = f64::midpoint(low, high).floor().min(high - 1.0);
            if is_reached(middle) { high = middle } else { low = middle + 1.0 }
        }
        low
    }

    /// Scans each part's range, then narrows every local maximum of the scan down to a count.
    fn mode(&self) -> f64 {
        let mut stations: Vec<f64> = Vec::new();
        for part in &self.parts {
            let mode = part.inner.mode();
            let sd = part.inner.moments().sd().unwrap_or(f64::INFINITY);
            let step = (0.25 * sd.min(mode + 1.0)).clamp(1.0, 1e300);
            stations.extend((-12..=12).map(|steps| (mode + f64::from(steps) * step).round()));
            stations.extend(part.inner.support());
        }
        stations.retain(|k| k.is_finite() && (self.support[0]..=self.support[1]).contains(k));
        stations.sort_by(f64::total_cmp);
        stations.dedup();
        let heights: Vec<f64> = stations.iter().map(|&k| self.ln_pdf(k)).collect();
        let mut best = f64::INFINITY;
        let mut best_height = f64::NEG_INFINITY;
        for (index, &station) in stations.iter().enumerate() {
            let (before, after) = (index.saturating_sub(1), (index + 1).min(stations.len() - 1));
            if heights[index] >= heights[before].max(heights[after]) {
                let peak = self.peak_between(stations[before], stations[after]);
                for k in [peak.min(station), peak.max(station)] {
                    // Only a clear gain replaces a smaller count.
                    if self.ln_pdf(k) > best_height + 1e-14 {
                        best = k;
                        best_height = self.ln_pdf(k);
                    }
                }
            }
        }
        best
    }
}

impl Mixture<dyn Discrete> {
    /// Ternary search for the first count at which a single hump stops rising.
    fn peak_between(&self, mut low: f64, mut high: f64) -> f64 {
        while high - low >= (4.0 * f64::EPSILON * high).max(1.0) {
            let third = ((high - low) / 3.0).floor();
            if self.ln_pdf(high - third) > self.ln_pdf(low + third) { low += third + 1.0 } else { high -= third + 1.0 }
        }
        low
    }
}

/// The logarithm of a tail, also where that underflows: there the masses fall about geometrically.
fn ln_tail(part: &dyn Discrete, k: f64, tail: Tail) -> f64 {
    let mass = part.tails(k).get(tail);
    let nearest = if tail == Tail::Lower { k } else { k + 1.0 };
    let ln_mass = part.ln_pdf(nearest);
    if mass > 1e-290 || ln_mass == f64::NEG_INFINITY {
        return mass.ln();
    }
    let ln_ratio = part.ln_pdf(nearest - tail.direction()) - ln_mass;
    ln_mass - (-ln_ratio.exp_m1()).ln()
}
