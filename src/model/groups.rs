//! Counts from many groups, each with its own rate drawn from one prior.

use std::collections::HashMap;

use super::statistics::AnyStatistics;
use crate::distribution::Distribution;
use crate::error::{Error, Result};
use crate::json::{Fields, Pair};

/// The most groups of one request.
pub const MAX_GROUPS: usize = 1_000_000;

/// The groups that have one count and one size: successes of trials, or events in an exposure.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    /// The successes or events.
    pub count: f64,
    /// The trials or exposure.
    pub size: f64,
    /// How many groups have these.
    pub groups: f64,
}

/// A prior as the fit sees it: two nearly orthogonal, unbounded coordinates.
#[derive(Clone, Copy, Debug)]
pub struct Hyper {
    /// The log odds or the log of its mean.
    pub location: f64,
    /// The log of its strength: a + b, or the shape.
    pub ln_size: f64,
}

/// What a model adds so that a prior can be fitted to groups.
pub trait Grouping: Sync {
    /// The two fields, counts first.
    fn read(&self, fields: Fields) -> Result<Pair>;

    /// One group's statistics.
    fn statistics(&self, tally: &Tally) -> Box<dyn AnyStatistics>;

    /// What makes a group inform the spread between groups, in words and as a test.
    fn informative(&self) -> (&'static str, fn(&Tally) -> bool);

    /// The location of the rate `count / size`.
    fn location(&self, count: f64, size: f64) -> f64;

    /// The prior at these coordinates.
    fn prior(&self, at: Hyper) -> Result<Distribution>;

    /// The log hyperprior and its gradient.
    fn hyperprior(&self, at: Hyper) -> (f64, [f64; 2]);

    /// The gradient of the tallies' log evidence, and about its curvature in the location.
    fn gradient(&self, tallies: &[Tally], at: Hyper) -> [f64; 3];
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
    /// Reads the two columns of `fields`.
    pub fn read(grouping: &dyn Grouping, fields: Fields) -> Result<Self> {
        if let Some((_, column)) = fields.node.entries().find(|(_, column)| column.extent() > MAX_GROUPS + 1) {
            return Err(column.blame(Error::limit(format!("there are more than {MAX_GROUPS} groups; send fewer"))));
        }
        let Pair { first: counts, second: sizes } = grouping.read(fields)?;
        let (mut tallies, mut places) = (Vec::<Tally>::new(), HashMap::new());
        let tally = |(&count, &size): (&f64, &f64)| {
            let key = u128::from(count.to_bits()) << 64 | u128::from(size.to_bits());
            let place = *places.entry(key).or_insert_with(|| {
                tallies.push(Tally { count, size, groups: 0.0 });
                tallies.len() as u32 - 1
            });
            tallies[place as usize].groups += 1.0;
            place
        };
        Ok(Self { tally_of: counts.iter().zip(sizes.iter()).map(tally).collect(), tallies })
    }
}
