//! The prior under which some groups are most likely, times a weak hyperprior that keeps it from
//! collapsing to a point.
//!
//! For each strength the best location is found, and the strength where that profile levels off. A
//! coarse scan first picks the highest hump, since there can be several.

use std::cell::RefCell;

use crate::distribution::Distribution;
use crate::error::{Error, Result};
use crate::model::groups::{Grouping, Hyper, Tally};
use crate::model::update;
use crate::model::warning::Warning;
use crate::numeric::root::Search;
use crate::numeric::sum::sum;
use crate::work::Work;

/// The scan looks at about this many tallies.
const SCANNED: usize = 400;

/// The range of the log strength, and of the location.
const LN_SIZES: [f64; 2] = [-40.0, 80.0];
const LOCATIONS: [f64; 2] = [-600.0, 600.0];

/// Estimated nanoseconds for one tally in one pass.
const PASS_COST: f64 = 60.0;

/// Estimated nanoseconds for [`fit`].
pub fn cost(tallies: usize) -> f64 {
    PASS_COST * (200 * tallies.min(SCANNED) + 25 * tallies) as f64
}

/// The log evidence of all groups under `prior`.
pub fn ln_evidence(grouping: &dyn Grouping, tallies: &[Tally], prior: &Distribution, work: &Work) -> Result<f64> {
    let term = |tally: &Tally| {
        Ok(tally.groups * update::ln_evidence(grouping.statistics(tally).as_ref(), prior)?.unwrap_or(f64::NAN))
    };
    Ok(sum(work.map_runs(tallies, 4.0 * PASS_COST, term)?))
}

/// Refuses groups that cannot determine a prior.
pub fn check(grouping: &dyn Grouping, tallies: &[Tally]) -> Result<()> {
    let (needed, informs) = grouping.informative();
    let cause = if tallies.iter().filter(|tally| tally.size > 0.0).map(|tally| tally.groups).sum::<f64>() < 2.0 {
        "fewer than two groups have data".to_owned()
    } else if !tallies.iter().any(informs) {
        format!("no group has {needed}")
    } else {
        return Ok(());
    };
    Err(Error::invalid(format!("these groups cannot determine a prior, because {cause}; give a prior, or more groups")))
}

/// The fitted prior. One that has not converged is refused.
pub fn fit(grouping: &dyn Grouping, tallies: &[Tally], work: &Work) -> Result<Distribution> {
    check(grouping, tallies)?;
    // Sorted, so that the groups' order does not change the sums' rounding.
    let mut tallies: Vec<Tally> = tallies.iter().copied().filter(|tally| tally.size > 0.0).collect();
    tallies.sort_unstable_by_key(|tally| (tally.size.to_bits(), tally.count.to_bits()));
    let start = Profile::new(grouping, &thinned(&tallies, grouping.informative().1), work).scan()?;
    let profile = Profile::new(grouping, &tallies, work);
    let mut location = start.location;
    let groups = total(&tallies, |_| 1.0);
    let ln_size = Search::from(start.ln_size, 1e-7).within(LN_SIZES[0], LN_SIZES[1]).secant(0.3, |ln_size| {
        let slope;
        (location, slope) = profile.at(Hyper { location, ln_size }, 1e-7);
        -slope / groups
    });
    let (location, slope) = profile.at(Hyper { location, ln_size }, 1e-7);
    profile.failure.into_inner().map_or(Ok(()), Err)?;
    let inside = |x: f64, [low, high]: [f64; 2]| low + 1.0 < x && x < high - 1.0;
    if slope.abs() < 1e-4 * groups.sqrt() && inside(ln_size, LN_SIZES) && inside(location, LOCATIONS) {
        return grouping.prior(Hyper { location, ln_size });
    }
    Err(Error::invalid("the fit to these groups did not converge; give a prior"))
}

/// A warning if the fitted prior's mean lies beyond every group's own by a factor of e, in odds or rate.
pub fn warnings(grouping: &dyn Grouping, tallies: &[Tally], prior: &Distribution) -> Vec<Warning> {
    let mean = |distribution: &Distribution| distribution.scalar()?.moments().mean;
    let Some(fitted) = mean(prior) else { return Vec::new() };
    let gap = |tally: &Tally| {
        let own = mean(&update::posterior(grouping.statistics(tally).as_ref(), prior).ok()?)?;
        Some(grouping.location(own, 1.0) - grouping.location(fitted, 1.0))
    };
    let gaps = || tallies.iter().filter(|tally| tally.size > 0.0).filter_map(gap);
    let is_outside = gaps().all(|gap| gap > 1.0) || gaps().all(|gap| gap < -1.0);
    is_outside.then(|| Warning::weak_fit(fitted)).into_iter().collect()
}

fn total(tallies: &[Tally], of: fn(&Tally) -> f64) -> f64 {
    sum(tallies.iter().map(|tally| tally.groups * of(tally)))
}

/// An even sample of the groups, weighted to stand for all, with one that `informs`.
fn thinned(tallies: &[Tally], informs: fn(&Tally) -> bool) -> Vec<Tally> {
    if tallies.len() <= SCANNED {
        return tallies.to_vec();
    }
    let (stride, mut passed) = (total(tallies, |_| 1.0) / SCANNED as f64, 0.0);
    let pick = |tally: &Tally| {
        let before: f64 = passed;
        passed += tally.groups / stride;
        let picks = passed.round() - before.round();
        (picks > 0.0).then_some(Tally { groups: picks * stride, ..*tally })
    };
    tallies.iter().filter_map(pick).chain(tallies.iter().copied().find(informs)).collect()
}

struct Profile<'a> {
    grouping: &'a dyn Grouping,
    tallies: &'a [Tally],
    work: &'a Work,
    /// Why a pass was cut short. The searches see NaN then, and end.
    failure: RefCell<Option<Error>>,
}

impl<'a> Profile<'a> {
    fn new(grouping: &'a dyn Grouping, tallies: &'a [Tally], work: &'a Work) -> Self {
        Self { grouping, tallies, work, failure: RefCell::default() }
    }

    /// The gradient of the objective, and about its curvature in the location.
    fn gradient(&self, at: Hyper) -> [f64; 3] {
        let (grouping, (_, [location, strength])) = (self.grouping, self.grouping.hyperprior(at));
        match self.work.map(self.tallies.chunks(2048).collect(), |run| Ok(grouping.gradient(run, at))) {
            Ok(runs) => {
                [(0, location), (1, strength), (2, 1e-9)].map(|(i, own)| own + sum(runs.iter().map(|run| run[i])))
            }
            Err(error) => {
                self.failure.replace(Some(error));
                [f64::NAN; 3]
            }
        }
    }

    /// The best location at this strength, to `tolerance` standard errors, and the slope in strength there.
    fn at(&self, from: Hyper, tolerance: f64) -> (f64, f64) {
        let mut last = self.gradient(from);
        let steepness = last[2].sqrt();
        let search = Search::from(from.location, (tolerance / steepness).clamp(1e-13, tolerance))
            .within(LOCATIONS[0], LOCATIONS[1]);
        let location = search.secant(steepness, |location| {
            if location != from.location {
                last = self.gradient(Hyper { location, ..from });
            }
            -last[0] / steepness
        });
        (location, last[1])
    }

    /// The highest of the profile's points, a factor e apart in strength.
    fn scan(&self) -> Result<Hyper> {
        let (count, size) = (total(self.tallies, |tally| tally.count), total(self.tallies, |tally| tally.size));
        let mut at = Hyper { location: self.grouping.location(count, size), ln_size: -4.0 };
        let (mut best, mut rising) = ((f64::NEG_INFINITY, Hyper { ln_size: 0.0, ..at }), false);
        // Far past the data's own size only the hyperprior is left, and that falls.
        let last = (count * (1.0 + (-at.location.min(0.0)).exp().min(size / count)) + 1.0).ln().min(70.0) + 3.0;
        let mut previous = (at, 0.0);
        while at.ln_size < last {
            let slope;
            (at.location, slope) = self.at(at, 1e-2);
            if slope <= 0.0 && (rising || at.ln_size == -4.0) {
                // The peak is about where the slope, interpolated, is 0.
                let back = if rising { slope / (slope - previous.1) } else { 0.0 };
                let peak = Hyper {
                    location: at.location + back * (previous.0.location - at.location),
                    ln_size: at.ln_size - back,
                };
                let height = ln_evidence(self.grouping, self.tallies, &self.grouping.prior(peak)?, self.work)?
                    + self.grouping.hyperprior(peak).0;
                best = if height > best.0 { (height, peak) } else { best };
            }
            (previous, rising) = ((at, slope), slope > 0.0);
            at.ln_size += 1.0;
        }
        self.failure.take().map_or(Ok(best.1), Err)
    }
}
