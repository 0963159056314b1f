//! How likely two arms are to give a winner after more data, by the rule of a comparison: one is the
//! better with a probability over a threshold. Sums and integrals over the new data, never draws.

mod counts;
mod lattice;
mod means;
mod order;

pub use counts::{CountArm, CountRace};
pub use means::{MeanArm, MeanRace};
pub use order::Counted;

use crate::error::Result;
use crate::work::Work;

/// The largest size that is searched, in units of about one event or value.
const FARTHEST: f64 = 1e12;

/// The ratio of one searched size to the last.
const RUNG: f64 = 3.0;

/// Two arms that are to get more data.
pub trait Race: Sync + Send {
    /// For each arm, the chance that it is found to be the higher after `more`.
    fn wins(&self, more: f64) -> Result<[f64; 2]>;

    /// Estimated nanoseconds for [`wins`](Self::wins).
    fn cost(&self) -> f64;

    /// The `more` that brings about one event or value.
    fn unit(&self) -> f64;

    /// The `more` that would double what is known.
    fn so_far(&self) -> f64;

    /// Whether `more` counts whole units.
    fn is_whole(&self) -> bool;
}

/// Estimated nanoseconds for [`plan`] with so many sizes.
pub fn cost(race: &dyn Race, sizes: usize) -> f64 {
    race.cost() * (sizes as f64 + 40.0)
}

/// The chance of a winner against more data.
#[derive(Debug)]
pub struct Outlook {
    /// The sizes.
    pub more: Vec<f64>,
    /// At each, the arms' chances to be found the higher.
    pub wins: Vec<[f64; 2]>,
    /// The size from which on the chance of a winner stays at the power or above.
    pub needed: Option<f64>,
}

/// The outlook at the sizes `more`, or else at sizes that show its shape.
pub fn plan(race: &dyn Race, more: Option<Vec<f64>>, power: f64, work: &Work) -> Result<Outlook> {
    let wins_at = |sizes: &[f64]| work.map(sizes.to_vec(), |size| race.wins(size));
    let sizes = ladder(race);
    let chances = wins_at(&sizes)?.into_iter().map(|[first, second]| first + second);
    let rungs: Vec<(f64, f64)> = sizes.into_iter().zip(chances).collect();
    // A test that looks decided may become open again, so the last shortfall counts.
    let needed = match rungs.iter().rposition(|(_, chance)| *chance < power) {
        None => Some(0.0),
        Some(short) => {
            rungs.get(short + 1).map(|enough| crossing(race, rungs[short].0, enough.0, power, work)).transpose()?
        }
    };
    let more = more.unwrap_or_else(|| {
        let end = match needed {
            Some(needed) if needed > 0.0 => 2.0 * needed,
            _ if race.so_far() > 10.0 * race.unit() => 5.0 * race.so_far(),
            _ => settled(&rungs).max(1000.0 * race.unit()),
        };
        even_sizes(end.max(10.0 * race.unit()), race.is_whole())
    });
    Ok(Outlook { wins: wins_at(&more)?, more, needed })
}

fn ladder(race: &dyn Race) -> Vec<f64> {
    let rungs = std::iter::successors(Some(0.1), |size| Some(RUNG * size)).take_while(|size| *size < FARTHEST);
    let sizes = rungs.map(|size| size * race.unit()).map(|size| if race.is_whole() { size.round() } else { size });
    let mut sizes: Vec<f64> = [0.0].into_iter().chain(sizes).collect();
    sizes.dedup();
    sizes
}

/// A size at which the chance reaches `power`, within about a part in 1,000 of one at which it does not.
fn crossing(race: &dyn Race, mut short: f64, mut enough: f64, power: f64, work: &Work) -> Result<f64> {
    let finest = if race.is_whole() { 1.0 } else { 1e-4 * race.unit() };
    while enough - short > finest.max(1e-4 * enough) {
        work.check()?;
        let middle = f64::midpoint(short, enough);
        let middle = if race.is_whole() { middle.round() } else { middle };
        if race.wins(middle)?.iter().sum::<f64>() < power { short = middle } else { enough = middle }
    }
    Ok(if race.is_whole() { enough } else { format!("{:.3e}", 1.0005 * enough).parse().unwrap_or(enough) })
}

/// The size from which on the chance hardly changes.
fn settled(rungs: &[(f64, f64)]) -> f64 {
    let limit = rungs.last().map_or(0.0, |(_, chance)| *chance);
    let steady = rungs.iter().rev().take_while(|(_, chance)| (chance - limit).abs() < 0.01);
    RUNG * steady.last().map_or(0.0, |(size, _)| *size)
}

/// From 0 to about `end`, in 12 to 30 round steps.
fn even_sizes(end: f64, is_whole: bool) -> Vec<f64> {
    let least = if is_whole { (end / 30.0).max(1.0) } else { end / 30.0 };
    let exponent = least.log10().floor() as i32;
    let scaled =
        |digits: f64| if exponent < 0 { digits / 10f64.powi(-exponent) } else { digits * 10f64.powi(exponent) };
    let step = [1.0, 2.0, 5.0].into_iter().find(|step| scaled(*step) >= least).unwrap_or(10.0);
    (0..=(end / scaled(step)).ceil().min(30.0) as u32).map(|index| scaled(step * f64::from(index))).collect()
}
