//! Groups whose values come from one population, averaged over what that population may be.
//!
//! The population has a location and a spread τ. Their posterior is held as slices, one for each τ
//! of a trapezoid rule in ln τ, and each slice as weighted locations.

mod estimate;
mod overall;
mod summit;

pub use estimate::Estimate;
use summit::{Summit, climb};

use crate::distribution::Distribution;
use crate::error::{Error, Result};
use crate::model::groups::{Grouping, Hyper, Tally};
use crate::numeric::sum::{ln_sum_exp, sum};
use crate::work::Work;

/// The search for the likeliest spread looks at about this many tallies.
const SCANNED: usize = 200;

/// The most nodes on either side of a summit.
const MOST_NODES: u32 = 300;

/// Estimated nanoseconds for one tally at one population.
const TALLY_COST: f64 = 40.0;

/// Estimated nanoseconds for [`Population::infer`].
pub fn cost(tallies: usize) -> f64 {
    TALLY_COST * (2000 * tallies.min(SCANNED) + 100 * tallies) as f64
}

/// The log evidence of all groups under `prior`.
pub fn ln_evidence(grouping: &dyn Grouping, tallies: &[Tally], prior: &Distribution, work: &Work) -> Result<f64> {
    let term = |tally: &Tally| Ok(tally.groups * grouping.score(prior, tally)?.unwrap_or(f64::NAN));
    Ok(sum(work.map_runs(tallies, 6.0 * TALLY_COST, term)?))
}

/// The posterior of a population.
pub struct Population<'a> {
    grouping: &'a dyn Grouping,
    /// In order of spread.
    slices: Vec<Slice>,
    /// The error allowed in a probability.
    tolerance: f64,
}

/// The posterior at one spread.
struct Slice {
    /// The parameters of populations, and their log weights; plain weights once the posterior is complete.
    nodes: Vec<([f64; 2], f64)>,
    /// Whether the nodes stand only for their mean and variance: the location is normal, or the
    /// groups are so alike that their pooled value is conjugate.
    is_pooled: bool,
    summit: Summit,
    /// The first node's location and the step to the next, unless the location is normal.
    grid: Option<[f64; 2]>,
}

impl Slice {
    fn ln_mass(&self) -> f64 {
        ln_sum_exp(self.nodes.iter().map(|(_, ln_weight)| *ln_weight))
    }
}

impl<'a> Population<'a> {
    /// The posterior given `tallies`, fine enough for intervals that hold `level`.
    pub fn infer(grouping: &'a dyn Grouping, tallies: &[Tally], level: f64, work: &Work) -> Result<Self> {
        // Sorted, so that the groups' order does not change the sums' rounding.
        let mut tallies: Vec<Tally> = tallies.iter().copied().filter(|tally| tally.size > 0.0).collect();
        tallies.sort_unstable_by_key(|tally| (tally.size.to_bits(), tally.count.to_bits()));
        let tolerance = (1e-6 * tallies.len() as f64).min(2e-3) * (20.0 * (1.0 - level)).clamp(1e-6, 1.0);
        let surface = Surface { grouping, tallies: &tallies, depth: 4.0 - tolerance.ln(), work };

        let (ln_spread, mut near) = Surface { tallies: &thinned(&tallies), ..surface }.scan()?;
        let centre = climb(Summit::guess(ln_spread, 0.3), 1.0, |ln_spread| {
            near = surface.summit(ln_spread, near)?;
            Ok(near.ln_mass())
        })?;
        let step = if centre.sd < 0.05 { 1.3 * centre.sd } else { (0.7 * centre.sd).min(0.4) };
        let mut slices = surface.slices(centre.at, -step, near)?;
        slices.reverse();
        slices.extend(surface.slices(centre.at + step, step, near)?);

        let ln_total = ln_sum_exp(slices.iter().map(Slice::ln_mass));
        if !ln_total.is_finite() {
            return Err(Error::out_of_range("the population of these groups"));
        }
        for (_, weight) in slices.iter_mut().flat_map(|slice| &mut slice.nodes) {
            *weight = (*weight - ln_total).exp();
        }
        Ok(Self { grouping, slices, tolerance })
    }

    /// The member of the conjugate family that has the 5% and 95% points of a new group's value.
    pub fn prior(&self) -> Result<Distribution> {
        self.estimate(&Tally::EMPTY).matched(0.05)
    }
}

/// An even sample of the groups, weighted to stand for all, with the highest and the lowest rate.
fn thinned(tallies: &[Tally]) -> Vec<Tally> {
    if tallies.len() <= SCANNED {
        return tallies.to_vec();
    }
    let stride = sum(tallies.iter().map(|tally| tally.groups)) / SCANNED as f64;
    let mut passed = 0.0;
    let pick = |tally: &Tally| {
        let before: f64 = passed;
        passed += tally.groups / stride;
        let picks = passed.round() - before.round();
        (picks > 0.0).then_some(Tally { groups: picks * stride, ..*tally })
    };
    let by_rate = |a: &&Tally, b: &&Tally| (a.count / a.size).total_cmp(&(b.count / b.size));
    let extremes = tallies.iter().min_by(by_rate).into_iter().chain(tallies.iter().max_by(by_rate));
    tallies.iter().filter_map(pick).chain(extremes.copied()).collect()
}

/// The log posterior over location and ln τ, up to a constant.
#[derive(Clone, Copy)]
struct Surface<'a> {
    grouping: &'a dyn Grouping,
    tallies: &'a [Tally],
    /// How far below its top the posterior is followed.
    depth: f64,
    work: &'a Work,
}

impl Surface<'_> {
    fn height(&self, at: Hyper) -> Result<f64> {
        let evidence = self.work.map(self.tallies.chunks(4096).collect(), |run| Ok(self.grouping.ln_evidence(run, at)));
        Ok(sum(evidence?) + self.grouping.ln_hyperprior(at.ln_spread))
    }

    /// The likeliest location at one spread, sought from `near`.
    fn summit(&self, ln_spread: f64, near: Summit) -> Result<Summit> {
        climb(near, self.grouping.stride(), |location| self.height(Hyper { location, ln_spread }))
    }

    /// The likeliest of some spreads a factor e apart, since there can be several humps.
    fn scan(&self) -> Result<(f64, Summit)> {
        let start = self.grouping.start(self.tallies);
        let mut near = Summit::guess(start.location, start.width);
        let mut best = (start.ln_spreads[1], near);
        let mut ln_spread = start.ln_spreads[1];
        while ln_spread >= start.ln_spreads[0] {
            near = self.summit(ln_spread, near)?;
            if near.ln_mass() > best.1.ln_mass() {
                best = (ln_spread, near);
            }
            ln_spread -= 1.0;
        }
        Ok(best)
    }

    /// Slices from `first` on, until they are negligible.
    fn slices(&self, first: f64, step: f64, mut near: Summit) -> Result<Vec<Slice>> {
        let mut slices = Vec::new();
        let mut top = f64::NEG_INFINITY;
        for node in 0..MOST_NODES {
            let slice = self.slice(first + step * f64::from(node), near)?;
            let ln_mass = slice.ln_mass();
            near = slice.summit;
            top = top.max(ln_mass);
            if ln_mass.is_nan() || ln_mass < top - self.depth {
                break;
            }
            slices.push(slice);
        }
        Ok(slices)
    }

    fn slice(&self, ln_spread: f64, near: Summit) -> Result<Slice> {
        let summit = self.summit(ln_spread, near)?;
        let at = |offset: f64| Hyper { location: summit.at + offset, ln_spread };
        if summit.sd < 0.02 * self.grouping.stride() {
            let nodes = [-summit.sd, summit.sd]
                .map(|offset| (self.grouping.member(at(offset)), summit.ln_mass() - std::f64::consts::LN_2));
            return Ok(Slice { nodes: nodes.into(), is_pooled: true, summit, grid: None });
        }
        // Nodes further apart than τ would not add up to a smooth density for a group.
        let spread = ln_spread.exp();
        let is_pooled = spread < 0.1 * summit.sd;
        let smooth = if is_pooled { f64::INFINITY } else { 1.2 * spread };
        let step = (0.7 * summit.sd).min(self.grouping.stride()).min(smooth);
        let mut nodes = Vec::new();
        let mut lowest = summit.at;
        for (first, direction) in [(0, -1.0), (1, 1.0)] {
            for node in first..MOST_NODES {
                let hyper = at(direction * step * f64::from(node));
                let height = self.height(hyper)?;
                if !(height.is_finite() && height > summit.height - self.depth) {
                    break;
                }
                nodes.push((self.grouping.member(hyper), height + step.ln()));
            }
            if direction < 0.0 {
                nodes.reverse();
                lowest -= step * (nodes.len() as f64 - 1.0);
            }
        }
        Ok(Slice { nodes, is_pooled, summit, grid: Some([lowest, step]) })
    }
}
