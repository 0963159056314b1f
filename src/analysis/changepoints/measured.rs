//! Change points without a prior, in values whose spread is their own.
//!
//! Outliers are clipped, the values are standardized, and each counts for less as far as the noise is
//! autocorrelated, skewed or heavy-tailed.

use std::ops::Range;

use super::lines::{Line, LineRuns, Scoring};
use super::noise::{self, differences, mean, median, robust_sd, variogram};
use super::search::{Search, Segmentation};
use super::{Changes, Segment, settle};
use crate::distribution::families::{MultivariateNormalGamma, NormalGamma};
use crate::distribution::{Distribution, derived};
use crate::error::Result;
use crate::numeric::sum::largest;
use crate::work::Work;

/// For the search, a value is clipped this many sds from the running median.
const CLIP: f64 = 2.5;

/// For a segment's posterior, it is clipped this many of the segment's sds from its fit.
const FINAL_CLIP: f64 = 4.0;

/// The values over which a louder stretch shows.
const STRETCH: usize = 20;

/// Fewer values than this say little about their own noise, so each counts for less.
const FEW: usize = 16;

/// Fewer values than this cannot tell a change from noise at all.
const FEWEST: usize = 4;

/// The variance, relative to the whole series', below which differences are taken for rounding.
const LEAST_VARIANCE: f64 = 1e-14;

/// A series in units in which, once clipped, it has mean 0 and variance 1.
struct Standardized<'a> {
    given: &'a [f64],
    values: Vec<f64>,
    clipped: Vec<f64>,
    unit: f64,
    /// The variance that ties hide: without it, a run of equal values or steps would be a change of spread.
    floor: f64,
    is_constant: bool,
}

impl<'a> Standardized<'a> {
    fn new(given: &'a [f64]) -> Self {
        // In units of a power of two near the largest value, nothing overflows and nothing is rounded.
        let magnitude = largest(given, f64::abs).max(f64::MIN_POSITIVE).log2().floor().min(1023.0).exp2();
        let origin = median(given.iter().copied());
        let values: Vec<f64> = given.iter().map(|value| value / magnitude - origin / magnitude).collect();
        let (clipped, floor_sd) = clipped(&values);
        let range = largest(&clipped, f64::abs).max(f64::MIN_POSITIVE);
        let centre = mean(clipped.iter().copied());
        let is_constant = clipped.iter().all(|&value| value == clipped[0]);
        let sd = mean(clipped.iter().map(|value| ((value - centre) / range).powi(2))).sqrt() * range;
        let (centre, sd) = if is_constant { (clipped[0], 1.0) } else { (centre, sd) };
        let standardize = |values: Vec<f64>| values.into_iter().map(|value| (value - centre) / sd).collect();
        // A constant has no scale but its own size, and 0 not even that.
        let own_size = if origin == 0.0 { 1.0 } else { origin.abs() };
        Self {
            given,
            values: standardize(values),
            clipped: standardize(clipped),
            unit: if is_constant { own_size } else { sd * magnitude },
            floor: (floor_sd / sd).powi(2).max(LEAST_VARIANCE),
            is_constant,
        }
    }

    /// How much the values at `lag` differ, over how much neighbours do: 1 for independent noise.
    fn persistence(&self, lag: usize) -> f64 {
        let [near, far] = [1, lag].map(|lag| variogram(&self.clipped, lag) + self.floor);
        (far / near).max(1.0)
    }

    /// The square of the scale against which a change is large or small. For a smooth or wandering
    /// series that is its whole spread, as the eye would have it; for plain noise it is the noise's.
    fn scale(&self) -> f64 {
        if self.clipped.len() < FEW {
            return 1.0;
        }
        let lag = (self.clipped.len() / 8).min(8);
        // The cube takes a random walk's to 1, and leaves plain noise's as it is.
        (10.0 * (variogram(&self.clipped, 1) + self.floor) * self.persistence(lag).powi(3)).min(1.0)
    }

    /// How many values say as much as one independent, normal one would.
    fn tempering(&self, found: &Segmentation, scoring: Scoring) -> f64 {
        let mut residuals = Vec::with_capacity(self.clipped.len());
        let mut standardized = Vec::with_capacity(self.clipped.len());
        for range in found.segments() {
            let values = &self.clipped[range.clone()];
            let line = fit(values, scoring.is_line(Line::through(values)));
            let sd = ((line.squares + 0.2 * scoring.scale) / line.count + self.floor).sqrt();
            residuals.extend(values.iter().enumerate().map(|(step, value)| value - line.at(step)));
            standardized.extend(residuals[range].iter().map(|residual| residual / sd));
        }
        let most = noise::most_tempering(residuals.len());
        noise::autocorrelation_factor(&residuals, self.floor).min(most).max(noise::shape_factor(&standardized))
    }

    /// A segment's level or line, fitted to the values themselves but for their far outliers.
    fn refit(&self, range: Range<usize>, is_line: bool) -> Line {
        let rough = fit(&self.clipped[range.clone()], is_line);
        let residuals = self.values[range].iter().enumerate().map(|(step, value)| value - rough.at(step));
        let limit = FINAL_CLIP * robust_sd(residuals.clone()).max((rough.squares / rough.count + self.floor).sqrt());
        let limit = if self.is_constant { 0.0 } else { limit };
        let tame = |(step, residual): (usize, f64)| rough.at(step) + residual.clamp(-limit, limit);
        fit(&residuals.enumerate().map(tame).collect::<Vec<_>>(), is_line)
    }

    /// The mean of a `line` that begins at `start`, in the data's units. It is measured from the value
    /// nearest to the line, so that a clean level is exact.
    fn level(&self, start: usize, line: Line) -> f64 {
        let distance = |step: &usize| (self.values[*step] - line.at(step - start)).abs();
        let steps = start..start + line.count as usize;
        let nearest = steps.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(start);
        self.given[nearest] + self.unit * (line.mean - self.values[nearest])
    }

    /// The posterior in the data's units: flat priors on the fit, and one value's worth of the whole
    /// series' noise `variance`, so that it is proper however short the segment.
    fn posterior(&self, start: usize, line: Line, is_line: bool, variance: f64, weight: f64) -> Result<Distribution> {
        let counted = weight * line.count;
        let shape = 0.5 + 0.5 * weight * (line.count - if is_line { 2.0 } else { 1.0 });
        let rate = 0.5 * (variance + weight * line.squares) * self.unit * self.unit;
        let level = self.level(start, line);
        if !is_line {
            return derived("a segment's posterior", NormalGamma::new(level, counted, shape, rate));
        }
        let middle = start as f64 + 0.5 * (line.count - 1.0);
        let slope = self.unit * line.slope;
        let root = vec![vec![counted.sqrt(), counted.sqrt() * middle], vec![0.0, (weight * line.leverage()).sqrt()]];
        let labels = ["intercept", "index"].map(String::from);
        let built = MultivariateNormalGamma::new(&labels, vec![level - slope * middle, slope], root, shape, rate);
        derived("a segment's posterior", built)
    }
}

fn fit(values: &[f64], is_line: bool) -> Line {
    let line = Line::through(values);
    if is_line { line } else { line.flattened() }
}

/// The values without their outliers, and the sd that ties hide.
fn clipped(values: &[f64]) -> (Vec<f64>, f64) {
    let mut smooth = noise::smoothed(values);
    let deviations = values.iter().zip(&smooth).map(|(value, smooth)| (value - smooth).abs());
    let deviations: Vec<f64> = deviations.filter(|&deviation| deviation > 0.0).collect();
    // One or two values that stand out from a clean series are outliers; more are its noise.
    let usual_deviation = if deviations.len() > 2 { median(deviations) } else { 0.0 };
    let drift = median(differences(values, 1));
    let is_tie = |difference: f64| (difference - drift).abs() < 1e-3 * usual_deviation;
    let ties = mean(differences(values, 1).map(|difference| f64::from(is_tie(difference))));
    let sd = robust_sd(differences(values, 1)).max(ties * usual_deviation);
    for (block, smooth) in smooth.chunks_mut(STRETCH).enumerate() {
        let first = block * STRETCH;
        let end = values.len().min(first + STRETCH + 1);
        let local_sd = robust_sd(differences(&values[end.saturating_sub(STRETCH + 1)..end], 1));
        // A stretch up to two and a half times as loud may be so by chance.
        let limit = CLIP * sd.max(local_sd - 1.5 * sd);
        for (slot, value) in smooth.iter_mut().zip(&values[first..]) {
            *slot = value.clamp(*slot - limit, *slot + limit);
        }
    }
    // Rounding to a unit hides a variance of 1/12 of its square; a little more keeps runs of zeros quiet.
    (smooth, (ties / 8.0).sqrt() * usual_deviation)
}

/// Finds the changes in `values`, and fits each segment in their units.
pub(super) fn find(values: &[f64], has_lines: bool, search: Search, work: &Work) -> Result<Changes> {
    let series = Standardized::new(values);
    let scale = series.scale();
    let most_weight = values.len() as f64 / FEW as f64;
    let scoring =
        |tempering: f64| Scoring { scale, floor: series.floor, weight: tempering.recip().min(most_weight), has_lines };
    let (found, tempering) = if series.is_constant || values.len() < FEWEST {
        (Segmentation::unbroken(values.len()), 1.0)
    } else {
        // 1 + ρ, which falls short of the autocorrelation's factor, but which no change can raise.
        let first = if values.len() < FEW { 1.0 } else { series.persistence(2) };
        settle(
            first.min(3.0).min(noise::most_tempering(values.len())),
            |tempering| search.run(&mut LineRuns::new(&series.clipped, scoring(tempering)), work),
            |found, tempering| series.tempering(found, scoring(tempering)),
        )?
    };

    let fit_segment = |range: Range<usize>| {
        let is_line = scoring(tempering).is_line(Line::through(&series.clipped[range.clone()]));
        (range.clone(), is_line, series.refit(range, is_line))
    };
    let fits: Vec<(Range<usize>, bool, Line)> = found.segments().map(fit_segment).collect();
    let squares: f64 = fits.iter().map(|(_, _, line)| line.squares).sum();
    let variance = if values.len() == 1 { 1.0 } else { (squares / values.len() as f64).max(f64::EPSILON.powi(2)) };
    let mut fitted = Vec::with_capacity(values.len());
    let mut segments = Vec::with_capacity(fits.len());
    for (Range { start, end }, is_line, line) in fits {
        let in_units = Line { mean: series.level(start, line), slope: series.unit * line.slope, ..line };
        fitted.extend((0..end - start).map(|step| in_units.at(step)));
        let posterior = series.posterior(start, line, is_line, variance, tempering.recip())?;
        segments.push(Segment { start, end, posterior });
    }
    Ok(Changes { segments, probability: found.probability, fitted, ln_evidence: None })
}
