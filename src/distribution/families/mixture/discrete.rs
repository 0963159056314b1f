//! A mixture of counts.

use super::super::prelude::*;
use super::Mixture;

impl Discrete for Mixture<dyn Discrete> {
    fn ln_mass(&self, k: f64) -> f64 {
        self.ln_mean(|part| part.ln_pdf(k))
    }

    fn tails_at(&self, k: f64) -> Tails {
        self.mean_tails(|part| part.tails(k))
    }

    /// Scans each part's range, then narrows every local maximum of the scan down to a count.
    fn mode(&self) -> f64 {
        let mut stations: Vec<f64> = Vec::new();
        for part in &self.parts {
            let (mode, sd) = (part.inner.mode(), part.inner.moments().sd().unwrap_or(f64::INFINITY));
            let step = (0.25 * sd.min(mode + 1.0)).clamp(1.0, 1e300);
            stations
                .extend((-12..=12).map(|steps| (mode + f64::from(steps) * step).round()).chain(part.inner.support()));
        }
        stations.retain(|k| k.is_finite() && (self.support[0]..=self.support[1]).contains(k));
        stations.sort_by(f64::total_cmp);
        stations.dedup();
        let heights: Vec<f64> = stations.iter().map(|&k| self.ln_pdf(k)).collect();
        let mut best = (f64::NEG_INFINITY, f64::INFINITY);
        for (index, &station) in stations.iter().enumerate() {
            let (before, after) = (index.saturating_sub(1), (index + 1).min(stations.len() - 1));
            if heights[index] >= heights[before].max(heights[after]) {
                let peak = self.peak_between(stations[before], stations[after]);
                for k in [peak.min(station), peak.max(station)] {
                    // Only a clear gain replaces a smaller count.
                    if self.ln_pdf(k) > best.0 + 1e-14 {
                        best = (self.ln_pdf(k), k);
                    }
                }
            }
        }
        best.1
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
