//! A mixture of joint distributions of one family.

use super::super::prelude::*;
use super::{Mixture, Part, mix, starts_at_pole};

/// The parts whose ridges are searched for peaks.
const RIDGE_PARTS: usize = 8;

impl Mixture<dyn Joint> {
    fn first(&self) -> &dyn Joint {
        self.parts[0].inner.as_ref()
    }

    fn mixed(&self, of: impl Fn(&dyn Joint) -> Result<Distribution>) -> Result<Distribution> {
        mix(self.parts.iter().map(|part| Ok((part.weight, of(part.inner.as_ref())?))).collect::<Result<_>>()?)
    }

    /// The highest points on the ridges that join the heaviest parts. Every peak of a mixture lies on
    /// its ridgeline (Ray and Lindsay 2005), and some are reached from no part's own mode.
    fn ridge_starts(&self, any_point: &[f64]) -> Vec<Vec<f64>> {
        let mut heaviest: Vec<_> = self.parts.iter().collect();
        heaviest.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        heaviest.truncate(RIDGE_PARTS);
        let everything: Vec<_> = self.parts.iter().map(|part| (part.weight, part.inner.as_ref())).collect();
        let mut points = self.climb(&everything, any_point);
        for (index, first) in heaviest.iter().enumerate() {
            for second in &heaviest[..index] {
                for share in [0.02, 0.25, 0.5, 0.75, 0.98] {
                    let shares = [(share, first.inner.as_ref()), (1.0 - share, second.inner.as_ref())];
                    points.extend(self.climb(&shares, any_point).pop());
                }
            }
        }
        let mut ranked: Vec<_> = points.into_iter().map(|point| (self.ln_pdf(&point), point)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().take(RIDGE_PARTS).map(|(_, point)| point).collect()
    }

    /// The peak above `point`, and its log density, by modal EM (Li, Ray and Lindsay 2007).
    fn ascend(&self, mut point: Vec<f64>) -> (f64, Vec<f64>) {
        let mut height = self.ln_pdf(&point);
        // Near a smooth peak the steps still help after the height has stopped telling.
        let least_gain = if self.is_discrete() { 1e-14 } else { -1e-13 };
        for _ in 0..2000 {
            if !height.is_finite() {
                break;
            }
            let share = |part: &Part<dyn Joint>| (part.ln_weight + part.inner.ln_pdf(&point) - height).exp();
            let mut shares: Vec<_> = self.parts.iter().map(|part| (share(part), part.inner.as_ref())).collect();
            shares.retain(|(share, _)| *share > 0.0);
            let steps = self.climb(&shares, &point).into_iter().map(|step| (self.ln_pdf(&step), step));
            let Some((higher, step)) = steps.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            let is_progress = higher >= height + least_gain && !is_close(&step, &point, 1e-15);
            if !is_progress {
                break;
            }
            height = higher;
            point = step;
        }
        (height, point)
    }
}

/// Whether some marginal density is unbounded at the lower end of its support.
fn has_pole(part: &dyn Joint) -> bool {
    let mut marginals = (0..part.variables().len()).flat_map(|variable| part.marginal(variable));
    marginals.any(|marginal| matches!(marginal, Distribution::Continuous(density) if starts_at_pole(&*density)))
}

fn is_close(a: &[f64], b: &[f64], relative: f64) -> bool {
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= relative * (a.abs() + b.abs()))
}

impl Joint for Mixture<dyn Joint> {
    fn variables(&self) -> &[String] {
        self.first().variables()
    }

    fn ln_pdf(&self, point: &[f64]) -> f64 {
        self.ln_mean(|part| part.ln_pdf(point))
    }

    fn draw(&self, rng: &mut Rng, row: &mut [f64]) {
        self.pick(rng).draw(rng, row);
    }

    fn marginal(&self, variable: usize) -> Result<Distribution> {
        self.mixed(|part| part.marginal(variable))
    }

    /// The highest of the peaks reached from the parts' own modes and from between them.
    fn mode(&self) -> Option<Vec<f64>> {
        let mut starts = Vec::new();
        for part in &self.parts {
            match part.inner.mode() {
                Some(start) => starts.push(start),
                // A flat part changes nothing, but one with many poles leaves no single peak.
                None if has_pole(part.inner.as_ref()) => return None,
                None => {}
            }
        }
        starts.extend(self.ridge_starts(starts.first()?));
        let mut peaks: Vec<_> = starts.into_iter().map(|start| self.ascend(start)).collect();
        let top = peaks.iter().map(|(height, _)| *height).fold(f64::NEG_INFINITY, f64::max);
        peaks.retain(|(height, _)| *height >= top - 1e-13);
        if self.is_discrete() {
            return peaks.into_iter().map(|(_, peak)| peak).reduce(|a, b| if b < a { b } else { a });
        }
        // Two climbs of one peak have no valley between their ends.
        let (_, peak) = peaks.pop()?;
        let between = |other: &[f64]| peak.iter().zip(other).map(|(a, b)| f64::midpoint(*a, *b)).collect::<Vec<_>>();
        peaks.iter().all(|(_, other)| self.ln_pdf(&between(other)) >= top - 1e-9).then_some(peak)
    }

    fn climb(&self, shares: &[(f64, &dyn Joint)], from: &[f64]) -> Vec<Vec<f64>> {
        self.first().climb(shares, from)
    }

    fn is_discrete(&self) -> bool {
        self.first().is_discrete()
    }

    fn total(&self) -> Option<f64> {
        self.first().total()
    }

    fn location(&self) -> Option<usize> {
        self.first().location()
    }

    fn plot_guide(&self, variable: usize) -> Result<Distribution> {
        self.mixed(|part| part.plot_guide(variable))
    }
}
