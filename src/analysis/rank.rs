//! Groups in the order of their posteriors under one shared prior.

use crate::distribution::{Distribution, Operation};
use crate::error::{Error, Result};
use crate::model::groups::{Grouping, Groups, Tally};
use crate::model::update;
use crate::numeric::Tail;
use crate::work::Work;

/// A figure of a group's posterior.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// The mean.
    Mean,
    /// One end of the interval.
    End(Tail),
}

/// The figures of a ranking, with their names.
pub const FIGURES: [(&str, Figure); 3] =
    [("mean", Figure::Mean), ("lower", Figure::End(Tail::Lower)), ("upper", Figure::End(Tail::Upper))];

/// What to rank by, and how much to return.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    /// The figure that is sorted, highest first.
    pub by: Figure,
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
    /// Their [`FIGURES`], one column each.
    pub figures: [Vec<f64>; 3],
}

/// Estimated nanoseconds for [`rank`]; `prior` is none if it is yet to be fitted.
pub fn cost(groups: &Groups, prior: Option<&Distribution>, order: Order) -> f64 {
    let tallies = groups.tallies.len();
    let quantiles = 2 * tallies.min(order.top) + if order.by == Figure::Mean { tallies / 2 } else { tallies };
    let usual = Operation::Quantile.usual_cost() * quantiles as f64;
    100.0 * groups.tally_of.len() as f64 + prior.map_or(usual, |prior| prior.cost(Operation::Quantile, quantiles))
}

/// Ranks the groups; ties stay in input order. Equal groups are computed once, and intervals only
/// for groups that are returned.
pub fn rank(
    grouping: &dyn Grouping,
    groups: &Groups,
    prior: &Distribution,
    order: Order,
    work: &Work,
) -> Result<Ranking> {
    let posterior = |tally: &Tally| update::posterior(grouping.statistics(tally).as_ref(), prior);
    let figure = |posterior: &Distribution, figure: Figure| {
        let value = match figure {
            Figure::Mean => posterior.scalar().and_then(|scalar| scalar.moments().mean),
            Figure::End(tail) => Some(posterior.quantile(0.5 * (1.0 - order.level), tail)),
        };
        value.filter(|value| !value.is_nan()).ok_or_else(|| Error::out_of_range("a group's posterior"))
    };
    let each = prior.cost(Operation::Quantile, 1);
    let keys = work.map_runs(&groups.tallies, each, |tally| figure(&posterior(tally)?, order.by))?;
    // The figures are not negative, so their bits sort as they do.
    let mut sorted: Vec<(u64, u32)> =
        groups.tally_of.iter().map(|&tally| !keys[tally as usize].to_bits()).zip(0..).collect();
    if order.top < sorted.len() {
        sorted.select_nth_unstable(order.top);
        sorted.truncate(order.top);
    }
    sorted.sort_unstable();
    let indices: Vec<u32> = sorted.into_iter().map(|(_, index)| index).collect();

    let tally_at = |index: &u32| groups.tally_of[*index as usize] as usize;
    let (mut needed, mut place) = (Vec::new(), vec![u32::MAX; groups.tallies.len()]);
    for tally in indices.iter().map(tally_at) {
        if place[tally] == u32::MAX {
            place[tally] = needed.len() as u32;
            needed.push(tally);
        }
    }
    let rows = work.map_runs(&needed, 2.0 * each, |&tally| {
        let posterior = posterior(&groups.tallies[tally])?;
        let [mean, lower, upper] =
            FIGURES.map(|(_, wanted)| if wanted == order.by { Ok(keys[tally]) } else { figure(&posterior, wanted) });
        Ok([mean?, lower?, upper?])
    })?;
    let figures =
        [0, 1, 2].map(|column| indices.iter().map(|index| rows[place[tally_at(index)] as usize][column]).collect());
    Ok(Ranking { indices, figures })
}
