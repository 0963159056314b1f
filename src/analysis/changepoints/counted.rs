//! Change points without a prior, under a likelihood that ties the variance to the mean.
//!
//! Outliers are left out, and each other step counts for less as far as those around it vary more than
//! the likelihood allows, or follow one another.

use std::ops::Range;

use super::noise::{self, mean, median};
use super::search::{Search, Segmentation};
use super::settle;
use crate::distribution::Distribution;
use crate::error::Result;
use crate::model::reading::{Reading, Variance, dispersion_at};
use crate::model::{Data, Likelihood};
use crate::work::Work;

/// Steps share a dispersion in blocks of this many. It is measured over the blocks beside them too.
const BLOCK: usize = 20;

/// A step this many sds from the running median is an outlier.
const OUTLYING: f64 = 4.0;

/// The steps on each side whose mean says how much a step may vary.
const SIDE: usize = 5;

/// The prior is worth this share of what would match the spread of the steps.
const PRIOR_SHARE: f64 = 0.1;

struct Series {
    readings: Vec<Reading>,
    variance: Variance,
    usual_size: f64,
}

impl Series {
    /// A step's Pearson residual about `mean`.
    fn residual(&self, step: usize, mean: f64) -> f64 {
        let reading = self.readings[step];
        let variance = self.variance.at(mean);
        if variance > 0.0 { (reading.mean - mean) * (reading.size / variance).sqrt() } else { 0.0 }
    }

    /// Pearson's statistic of two steps `lag` apart, unless the two can say nothing, as two zeros cannot.
    fn disagreement(&self, step: usize, lag: usize) -> Option<f64> {
        let [first, second] = [self.readings[step], *self.readings.get(step + lag)?];
        let both = Reading::pooled([first, second]);
        let unbiased = self.variance.at(both.mean) * both.size / (both.size + self.variance.quadratic);
        let statistic = (first.mean - second.mean).powi(2) * (first.size * second.size / both.size) / unbiased;
        (first.size > 0.0 && second.size > 0.0 && statistic.is_finite()).then_some(statistic)
    }

    /// The dispersion about a block. The few pairs that span a change or an outlier are held down.
    fn local_dispersion(&self, block: usize, lag: usize) -> f64 {
        let steps = block.saturating_sub(1) * BLOCK..self.readings.len().min((block + 2) * BLOCK);
        let statistics: Vec<f64> = steps.filter_map(|step| self.disagreement(step, lag)).collect();
        let most = 20.0 * median(statistics.iter().copied()).max(0.5);
        mean(statistics.iter().map(|statistic| statistic.min(most))).max(1.0)
    }

    /// That of every block.
    fn local_dispersions(&self, lag: usize) -> Vec<f64> {
        (0..self.readings.len().div_ceil(BLOCK)).map(|block| self.local_dispersion(block, lag)).collect()
    }

    /// How much steps two apart differ, over how much neighbours do by their `local` dispersions: 1 + ρ.
    fn persistence(&self, local: &[f64]) -> f64 {
        mean(self.local_dispersions(2).iter().zip(local).map(|(far, near)| far / near))
    }

    /// Each step's dispersion. A block takes the whole series' where its `local` one may be lower by chance.
    fn dispersions(&self, local: &[f64]) -> Vec<f64> {
        let overall = mean(local.iter().copied());
        let of_step = |(step, reading): (usize, &Reading)| {
            let local = local[step / BLOCK];
            dispersion_at(overall.clamp(local, 3.0 * local), reading.size, self.usual_size)
        };
        self.readings.iter().enumerate().map(of_step).collect()
    }

    /// How much each step counts: 0 for an outlier, and otherwise 1 over its dispersion.
    fn weights(&self, local: &[f64]) -> Vec<f64> {
        let smooth = noise::smoothed(&self.readings.iter().map(|reading| reading.mean).collect::<Vec<_>>());
        let weigh = |(step, dispersion): (usize, f64)| {
            let Reading { mean, size } = self.readings[step];
            let sides = [step.saturating_sub(SIDE)..step, step + 1..self.readings.len().min(step + 1 + SIDE)];
            let [before, after] = sides.map(|side| Reading::pooled(self.readings[side].iter().copied()).mean);
            let noise = size * self.variance.at(before).max(self.variance.at(after));
            // Among zeros, one clump of events is no outlier.
            let variance = dispersion * (noise + self.variance.linear * dispersion);
            let is_outlier = (size * (mean - smooth[step])).abs() > OUTLYING * variance.sqrt();
            if is_outlier { 0.0 } else { dispersion.recip() }
        };
        self.dispersions(local).into_iter().enumerate().map(weigh).collect()
    }

    fn weighted_mean(&self, steps: Range<usize>, weights: &[f64]) -> Reading {
        Reading::pooled(
            steps.map(|step| Reading { size: weights[step] * self.readings[step].size, ..self.readings[step] }),
        )
    }

    /// A weak prior about the series' own mean, so that units do not matter.
    fn prior(&self, weights: &[f64]) -> Reading {
        let is_count = self.variance.linear > 0.0;
        let all = self.weighted_mean(0..weights.len(), weights);
        // Half an event keeps the mean of counts off their bounds.
        let centre = if is_count { (all.amount() + 0.5) / (all.size + self.usual_size) } else { all.mean };
        let counted = (0..weights.len()).filter(|&step| weights[step] > 0.0);
        let spread = mean(counted.map(|step| self.residual(step, centre).powi(2))).max(1.0);
        let half_an_event = if is_count { 0.5 / self.variance.at(centre) } else { 0.0 };
        Reading { mean: centre, size: (PRIOR_SHARE * self.usual_size / spread).max(half_an_event) }
    }

    /// How many times the weights are still too high, by the residuals from what was `found`.
    fn tempering(&self, found: &Segmentation, weights: &[f64]) -> f64 {
        let mut residuals = Vec::with_capacity(weights.len());
        for steps in found.segments() {
            let fit = self.weighted_mean(steps.clone(), weights).mean;
            residuals.extend(steps.map(|step| self.residual(step, fit) * weights[step].sqrt()));
        }
        let excess =
            mean(residuals.iter().map(|residual| residual * residual)) * noise::autocorrelation_factor(&residuals, 0.0);
        excess.clamp(1.0, noise::most_tempering(weights.len()).powi(2))
    }
}

/// Finds the changes, and gives the weak prior under which it did.
pub(super) fn find(
    likelihood: &dyn Likelihood,
    data: Data<'_>,
    variance: Variance,
    search: Search,
    work: &Work,
) -> Result<(Segmentation, Distribution)> {
    let readings = likelihood.readings(data)?;
    let usual_size = mean(readings.iter().map(|reading| reading.size).filter(|&size| size > 0.0));
    let series = Series { readings, variance, usual_size };
    let local = series.local_dispersions(1);
    let weights = series.weights(&local);
    let prior = likelihood.prior_worth(data, series.prior(&weights))?;
    let tempered = |tempering: f64| {
        let weights: Vec<f64> = weights.iter().map(|weight| weight / tempering).collect();
        search.run(likelihood.runs(data, Some(&weights), &prior).as_mut(), work)
    };
    let first = series.persistence(&local).powi(2).clamp(1.0, noise::most_tempering(weights.len()));
    let (found, _) = settle(first, tempered, |found, _| series.tempering(found, &weights))?;
    Ok((found, prior))
}
