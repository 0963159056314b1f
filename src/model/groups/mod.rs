//! Data from many groups, each with its own value drawn from one prior.

mod chances;
mod means;
mod rates;

use foldhash::HashMap;

pub use chances::Chances;
pub use means::Means;
pub use rates::Rates;

use super::data::{Data, Form, Labelled};
use crate::distribution::{Distribution, Family};
use crate::error::{Error, Result};
use crate::numeric::sum::sum;
use crate::numeric::{Link, Point, Tail, Tails};

/// The most groups of one request.
pub const MAX_GROUPS: usize = 1_000_000;

/// The groups that have one count and one size: successes of trials, events in an exposure, or an
/// estimate times its precision and that precision.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// The successes or events.
    pub count: f64,
    /// The trials or exposure.
    pub size: f64,
    /// How many groups have these.
    pub groups: f64,
}

impl Tally {
    /// One group that has no data.
    pub const EMPTY: Self = Self { count: 0.0, size: 0.0, groups: 1.0 };
}

/// A population of groups, in two nearly orthogonal, unbounded coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Hyper {
    /// The log odds or the log of its mean.
    pub location: f64,
    /// ln τ, where τ is about the sd of the groups' log odds or logs.
    pub ln_spread: f64,
}

/// The two moments that pick a member of the conjugate family.
#[derive(Clone, Copy, Debug)]
pub struct MeanVariance {
    /// The mean.
    pub mean: f64,
    /// The variance.
    pub variance: f64,
}

/// Where to look for the population of some groups.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    /// A likely location.
    pub location: f64,
    /// About how far off that may be.
    pub width: f64,
    /// The least and the greatest ln τ at which the posterior may peak.
    pub ln_spreads: [f64; 2],
}

impl Start {
    /// For counts of `events` in all: a spread under 1/√events cannot be told from none.
    pub fn of_counts(location: f64, events: f64) -> Self {
        Self { location, width: 1.0, ln_spreads: [-0.5 * events.ln() - 2.0, 2.0] }
    }
}

/// What a model adds so that its groups can be pooled.
pub trait Grouping: Sync {
    /// The form in which groups are listed.
    fn form(&self) -> &'static Form;

    /// Each group's count and size, from data whose units are `labelled` with their groups.
    fn tally(&self, data: Data<'_>, labelled: &Labelled) -> Result<Vec<[f64; 2]>> {
        totals(data, labelled)
    }

    /// One group's posterior under a given prior.
    fn update(&self, prior: &Distribution, tally: &Tally) -> Result<Distribution>;

    /// One group's log evidence under a given prior.
    fn score(&self, prior: &Distribution, tally: &Tally) -> Result<Option<f64>>;

    /// The conjugate family.
    fn family(&self) -> &'static Family;

    /// What groups with these totals lack for a proper posterior.
    fn lack(&self, total: &Tally) -> Option<&'static str>;

    /// Where to look for the population.
    fn start(&self, tallies: &[Tally]) -> Start;

    /// The map from a location to a value.
    fn link(&self) -> Link;

    /// The distance in location over which the evidence is about a parabola.
    fn stride(&self) -> f64 {
        1.0
    }

    /// The log prior density of ln τ: τ ~ Exponential(1). That of the location is flat.
    fn ln_hyperprior(&self, ln_spread: f64) -> f64 {
        ln_spread - ln_spread.exp()
    }

    /// The parameters of the population at `at`.
    fn member(&self, at: Hyper) -> [f64; 2];

    /// The tallies' log evidence under one population, up to a constant.
    fn ln_evidence(&self, tallies: &[Tally], at: Hyper) -> f64;

    /// A group's posterior under one population.
    fn posterior(&self, member: &[f64; 2], tally: &Tally) -> MeanVariance;

    /// A member's quantile.
    fn quantile(&self, member: MeanVariance, p: f64, tail: Tail) -> Option<Point>;

    /// A member's tails, to five digits or more, and the log density of the linked value `t`.
    fn tails(&self, member: MeanVariance, t: f64) -> (Tails, f64);
}

/// The sums of each group's units.
fn totals(data: Data<'_>, labelled: &Labelled) -> Result<Vec<[f64; 2]>> {
    let mut totals = vec![[0.0; 2]; labelled.names.len()];
    for (&code, [count, size]) in labelled.codes.iter().zip(units(data)?) {
        totals[code as usize][0] += count;
        totals[code as usize][1] += size;
    }
    Ok(totals)
}

/// All of `tallies` as one, counting the groups that have data.
pub fn total(tallies: &[Tally]) -> Tally {
    let sum_of = |of: fn(&Tally) -> f64| sum(tallies.iter().map(|tally| tally.groups * of(tally)));
    Tally {
        count: sum_of(|one| one.count),
        size: sum_of(|one| one.size),
        groups: sum_of(|one| f64::from(one.size > 0.0)),
    }
}

/// Refuses groups that cannot determine a population.
pub fn check(grouping: &dyn Grouping, tallies: &[Tally]) -> Result<()> {
    let total = total(tallies);
    let cause = if total.groups < 2.0 { Some("fewer than two groups have data") } else { grouping.lack(&total) };
    cause.map_or(Ok(()), |cause| {
        Err(Error::invalid(format!(
            "these groups cannot determine a prior, because {cause}; give a prior, or more groups"
        )))
    })
}

/// Groups, with equal ones tallied: most share their counts with others.
#[derive(Debug)]
pub struct Groups {
    /// The distinct count and size pairs.
    pub tallies: Vec<Tally>,
    /// For each group, the place of its tally.
    pub tally_of: Vec<u32>,
}

impl Groups {
    /// Tallies data that has one unit a group.
    pub fn new(data: Data<'_>) -> Result<Self> {
        Ok(units(data)?.collect())
    }
}

/// Each unit's count and size.
fn units(data: Data<'_>) -> Result<impl Iterator<Item = [f64; 2]>> {
    data.check_possible()?;
    let (counts, sizes) = match data {
        Data::Values(counts) => (counts, None),
        Data::Trials { successes, trials } => (successes, Some(trials)),
        Data::Counts { counts, exposure } => (counts, exposure),
        Data::Estimates { means, errors } => {
            Means::check(means, errors)?;
            (means, Some(errors))
        }
        _ => return Err(Data::wrong_form()),
    };
    let is_estimates = matches!(data, Data::Estimates { .. });
    Ok(counts.iter().enumerate().map(move |(unit, &count)| {
        let size = sizes.map_or(1.0, |sizes| sizes[unit]);
        if is_estimates { Means::unit(count, size * size) } else { [count, size] }
    }))
}

/// From each group's count and size.
impl FromIterator<[f64; 2]> for Groups {
    fn from_iter<I: IntoIterator<Item = [f64; 2]>>(groups: I) -> Self {
        let mut tallies: Vec<Tally> = Vec::new();
        let mut places = HashMap::default();
        let tally = |[count, size]: [f64; 2]| {
            let place = *places.entry((count.to_bits(), size.to_bits())).or_insert_with(|| {
                tallies.push(Tally { count, size, groups: 0.0 });
                tallies.len() as u32 - 1
            });
            tallies[place as usize].groups += 1.0;
            place
        };
        Self { tally_of: groups.into_iter().map(tally).collect(), tallies }
    }
}
