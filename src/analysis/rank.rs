//! Groups in the order of their posteriors under a shared prior or population.

use std::cell::LazyCell;

use super::pooling::Population;
use crate::distribution::{Distribution, Operation};
use crate::error::{Error, Result};
use crate::model::groups::{Grouping, Groups, Tally};
use crate::numeric::Tail;
use crate::work::Work;

/// A figure of a group's posterior: its mean, or an end of its interval.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "said above")]
pub enum Figure {
    Mean,
    Lower,
    Upper,
}

/// What to rank by, and how much to return.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// The figure that is sorted.
    pub by: Figure,
    /// The side that comes first.
    pub first: Tail,
    /// The most groups returned.
    pub top: usize,
    /// What each interval holds.
    pub level: f64,
}

/// The leading groups.
#[derive(Debug)]
pub struct Ranking {
    /// Their places in the input.
    pub indices: Vec<u32>,
    /// Their means, lower ends and upper ends.
    pub figures: [Vec<f64>; 3],
}

/// Estimated nanoseconds for [`rank`]; `prior` is none if it is to be inferred.
pub fn cost(groups: &Groups, prior: Option<&Distribution>, order: Order) -> f64 {
    let tallies = groups.tallies.len();
    let quantiles = 2 * tallies.min(order.top) + if order.by == Figure::Mean { tallies / 2 } else { tallies };
    let usual = 4.0 * Operation::Quantile.usual_cost() * quantiles as f64 + 500_000.0 * tallies.min(200) as f64;
    100.0 * groups.tally_of.len() as f64 + prior.map_or(usual, |prior| prior.cost(Operation::Quantile, quantiles))
}

/// Bits that sort as the number does.
fn sortable(x: f64) -> u64 {
    if x < 0.0 { !x.to_bits() } else { x.to_bits() | 1 << 63 }
}

/// Ranks the groups; ties stay in input order. Equal groups are computed once, and intervals only
/// for groups that are returned. With a `population`, `prior` serves only the groups that have no data.
pub fn rank(
    grouping: &dyn Grouping,
    groups: &Groups,
    prior: &Distribution,
    population: Option<&Population>,
    order: Order,
    work: &Work,
) -> Result<Ranking> {
    let figures_of = |tally: &Tally, wanted: &[Figure]| {
        let p = 0.5 * (1.0 - order.level);
        let mut values = [0.0; 3];
        if let Some(population) = population.filter(|_| tally.size > 0.0) {
            let estimate = LazyCell::new(|| population.estimate(tally));
            for (value, figure) in values.iter_mut().zip(wanted) {
                *value = match *figure {
                    Figure::Mean => population.mean(tally),
                    end => estimate.quantile(p, Tail::lower_if(end == Figure::Lower)).value(),
                };
            }
        } else {
            let posterior = grouping.update(prior, tally)?;
            for (value, figure) in values.iter_mut().zip(wanted) {
                *value = match *figure {
                    Figure::Mean => posterior.scalar().and_then(|scalar| scalar.moments().mean).unwrap_or(f64::NAN),
                    end => posterior.quantile(p, Tail::lower_if(end == Figure::Lower)),
                };
            }
        }
        if values.iter().any(|value| value.is_nan()) {
            Err(Error::out_of_range("a group's posterior"))
        } else {
            Ok(values)
        }
    };
    let each = prior.cost(Operation::Quantile, 1) * if groups.tallies.len() < 1000 { 100.0 } else { 1.0 };
    let keys = work.map_runs(&groups.tallies, each, |tally| Ok(figures_of(tally, &[order.by])?[0]))?;
    let key = |tally: &u32| sortable(keys[*tally as usize]) ^ if order.first == Tail::Upper { u64::MAX } else { 0 };
    let mut sorted: Vec<(u64, u32)> = groups.tally_of.iter().map(key).zip(0..).collect();
    if order.top < sorted.len() {
        sorted.select_nth_unstable(order.top);
        sorted.truncate(order.top);
    }
    sorted.sort_unstable();
    let indices: Vec<u32> = sorted.into_iter().map(|(_, index)| index).collect();

    let tally_at = |index: &u32| groups.tally_of[*index as usize] as usize;
    let mut needed = Vec::new();
    let mut place = vec![u32::MAX; groups.tallies.len()];
    for tally in indices.iter().map(tally_at) {
        if place[tally] == u32::MAX {
            place[tally] = needed.len() as u32;
            needed.push(tally);
        }
    }
    let rows = work.map_runs(&needed, 2.0 * each, |&tally| {
        figures_of(&groups.tallies[tally], &[Figure::Mean, Figure::Lower, Figure::Upper])
    })?;
    let figures =
        [0, 1, 2].map(|column| indices.iter().map(|index| rows[place[tally_at(index)] as usize][column]).collect());
    Ok(Ranking { indices, figures })
}
