//! When a series changed. Each segment draws its parameters afresh from a prior, and a change has the
//! same chance at every step. With no prior given, one is made from the series, in its own units.

mod counted;
mod lines;
mod measured;
mod noise;
mod search;

use std::ops::Range;

use schemars::JsonSchema;
use search::{Search, Segmentation};
use serde::Serialize;

use super::summary::expected;
use crate::distribution::Distribution;
use crate::error::{Error, Result};
use crate::model::reading::Variance;
use crate::model::update::Options;
use crate::model::{Data, Likelihood};
use crate::work::Work;

/// The longest series that is searched exactly under a given prior.
const LONGEST_EXACT: usize = 2000;

/// How far runs are thinned. Under a given prior, series of under 400,000 steps can afford less.
const COARSEST: f64 = 0.25;

/// The most searches of one series.
const MOST_SEARCHES: usize = 3;

/// A stretch with no change in it.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Segment {
    /// Its first index.
    pub start: usize,
    /// The index past its last.
    pub end: usize,
    /// Of its parameters. A line's is a multivariate_normal_gamma over intercept and index.
    pub posterior: Distribution,
}

/// What was found.
#[derive(Debug)]
pub struct Changes {
    /// The most probable segmentation.
    pub segments: Vec<Segment>,
    /// The chance that a segment starts at each step.
    pub probability: Vec<f64>,
    /// What each step's segment expects of it, for one trial or unit of exposure.
    pub fitted: Vec<f64>,
    /// The log probability of the series, under a given prior.
    pub ln_evidence: Option<f64>,
}

/// A series that has been checked, and how to search it.
pub struct Question {
    method: Method,
    search: Search,
}

/// What is assumed of the segments.
pub enum Assumption {
    /// Each is a level or a line.
    Nothing,
    /// The likelihood, roughly.
    Likelihood,
    /// The likelihood and this prior, exactly.
    Prior(Distribution),
}

enum Method {
    Measured { has_lines: bool },
    Counted(Variance),
    Given(Distribution),
}

impl Question {
    /// The `hazard` is 1 over the number of steps unless it is given.
    pub fn new(likelihood: &dyn Likelihood, data: Data<'_>, assumed: Assumption, hazard: Option<f64>) -> Result<Self> {
        let variance = likelihood.variance(data).map_err(|error| error.within("data"))?;
        let steps = data.units();
        if steps == 0 {
            return Err(Error::invalid("data is empty; give one value a step").within("data"));
        }
        let method = match (assumed, variance) {
            (Assumption::Prior(prior), _) => Method::Given(prior),
            (Assumption::Likelihood, Some(variance)) => Method::Counted(variance),
            (Assumption::Likelihood, None) => Method::Measured { has_lines: false },
            (Assumption::Nothing, _) => Method::Measured { has_lines: true },
        };
        let coarseness = match method {
            Method::Given(_) if steps <= LONGEST_EXACT => 0.0,
            Method::Given(_) => ((steps as f64).sqrt() / 2500.0).clamp(0.04, COARSEST),
            _ => COARSEST,
        };
        let hazard = hazard.unwrap_or((steps.max(2) as f64).recip());
        Ok(Self { method, search: Search { steps, hazard, coarseness } })
    }

    /// Estimated nanoseconds.
    pub fn cost(&self) -> f64 {
        let each_run = match &self.method {
            Method::Measured { .. } => 25.0,
            Method::Counted(_) => 200.0,
            Method::Given(prior) => 30.0 + 100.0 * prior.components().map_or(1, <[_]>::len) as f64,
        };
        self.search.steps as f64 * (300.0 + each_run * self.search.usual_runs())
    }

    /// Estimated bytes: about a dozen numbers a step, and each remembered share with its start.
    pub fn memory(&self) -> f64 {
        100.0 * self.search.steps as f64 + 12.0 * self.search.most_shares()
    }

    /// Searches the series.
    pub fn answer(&self, likelihood: &dyn Likelihood, data: Data<'_>, work: &Work) -> Result<Changes> {
        let search = self.search;
        let update = |prior: Option<&Distribution>, data: Data<'_>, options| {
            likelihood.update(prior, data, options, work).map(|update| update.posterior)
        };
        match &self.method {
            Method::Given(prior) => {
                let found = search.run(likelihood.runs(data, None, prior).as_mut(), work)?;
                let ln_evidence = Some(found.ln_evidence);
                Ok(Changes {
                    ln_evidence,
                    ..describe(likelihood, found, |steps| update(Some(prior), data.part(steps), Options::EXACT))?
                })
            }
            Method::Counted(variance) => {
                // Says why, if the whole series is too thin for any posterior.
                update(None, data, Options::EXACT)?;
                let (found, weak) = counted::find(likelihood, data, *variance, search, work)?;
                let options = Options { discount: 1.0, dispersion: None };
                describe(likelihood, found, |steps| {
                    let part = data.part(steps);
                    update(None, part, options).or_else(|_| update(Some(&weak), part, options))
                })
            }
            Method::Measured { has_lines: true } => measured::find(data.values()?, true, search, work),
            Method::Measured { has_lines: false } => {
                let values: Vec<f64> = likelihood.readings(data)?.iter().map(|reading| reading.mean).collect();
                let changes = measured::find(&values, false, search, work)?;
                Ok(Changes { fitted: fitted(likelihood, &changes.segments)?, ..changes })
            }
        }
    }
}

fn describe(
    likelihood: &dyn Likelihood,
    found: Segmentation,
    posterior: impl Fn(Range<usize>) -> Result<Distribution>,
) -> Result<Changes> {
    let segment =
        |steps: Range<usize>| Ok(Segment { start: steps.start, end: steps.end, posterior: posterior(steps)? });
    let segments = found.segments().map(segment).collect::<Result<Vec<_>>>()?;
    Ok(Changes { fitted: fitted(likelihood, &segments)?, segments, probability: found.probability, ln_evidence: None })
}

fn fitted(likelihood: &dyn Likelihood, segments: &[Segment]) -> Result<Vec<f64>> {
    let mut fitted = Vec::new();
    for segment in segments {
        fitted.resize(segment.end, expected(&likelihood.predict(&segment.posterior, 1.0)?));
    }
    Ok(fitted)
}

/// Searches with the data tempered by `first`, and again while the residuals ask for another tempering.
fn settle(
    first: f64,
    search: impl Fn(f64) -> Result<Segmentation>,
    wanted: impl Fn(&Segmentation, f64) -> f64,
) -> Result<(Segmentation, f64)> {
    let mut tempering = first;
    for _ in 1..MOST_SEARCHES {
        let found = search(tempering)?;
        let next = wanted(&found, tempering);
        if (next / tempering).ln().abs() < 0.1 {
            return Ok((found, tempering));
        }
        tempering = next;
    }
    Ok((search(tempering)?, tempering))
}
