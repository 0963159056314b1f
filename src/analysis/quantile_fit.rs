//! The member of a two-parameter family that comes closest to some quantiles, by least squares in p.
//!
//! A member is named by the normal scores that it gives two of the values, so the search is the same
//! for every family and in any units. Skewed beliefs have several minima, so it starts from several pairs.

use super::belief::Quantile;
use crate::distribution::Distribution;
use crate::error::{Error, Result, show};
use crate::numeric::sum::largest;
use crate::numeric::{Tail, Tails};

/// The change in a score from which slopes are taken.
const NUDGE: f64 = 1e-5;

/// The starting pairs are taken from at most this many quantiles, and so many of the best are followed.
const SPACED: usize = 7;
const FOLLOWED: usize = 3;

/// A member, and how well it fits.
pub struct Fitted {
    /// The member.
    pub member: Distribution,
    /// Its largest distance from a stated p.
    pub miss: f64,
}

/// Sorts quantiles, and refuses those that no distribution has.
pub(super) fn in_order(quantiles: &[Quantile]) -> Result<Vec<Quantile>> {
    let mut sorted = quantiles.to_vec();
    sorted.sort_by(|a, b| a.p.total_cmp(&b.p));
    for (low, high) in sorted.iter().zip(sorted.iter().skip(1)) {
        let is_rising = low.x.value() < high.x.value()
            || low.x.distance.ln() != high.x.distance.ln() && low.x.value() == high.x.value();
        if low.p == high.p || !is_rising {
            let [p, x, q, y] = [low.p, low.x.value(), high.p, high.x.value()].map(show);
            return Err(Error::invalid(format!(
                "no distribution has {p} of its mass below {x} and {q} below {y}: the larger p needs the larger x"
            )));
        }
    }
    Ok(sorted)
}

/// How far the member's mass below a value exceeds the belief's.
fn excess(member: &Distribution, Quantile { p, x }: Quantile) -> f64 {
    let Distribution::Continuous(member) = member else { return f64::NAN };
    let (tail, small) = Tail::Lower.smaller(p);
    let excess = member.tails(x).get(tail) - small;
    if tail == Tail::Lower { excess } else { -excess }
}

/// `through` gives the member that has two quantiles, the lower first.
pub(super) fn closest(
    quantiles: &[Quantile],
    through: impl Fn(Quantile, Quantile) -> Result<Distribution>,
) -> Result<Fitted> {
    let quantiles = in_order(quantiles)?;
    if quantiles.len() < 2 {
        return Err(Error::invalid("give two or more quantiles, each {\"p\": …, \"x\": …}"));
    }
    let attempt = |[low, high]: [Quantile; 2]| {
        let member = through(low, high).ok()?;
        let holds = |belief: Quantile| excess(&member, belief).abs() <= 1e-6 * belief.p.min(1.0 - belief.p);
        let excesses = quantiles.iter().map(|belief| excess(&member, *belief)).collect();
        (holds(low) && holds(high)).then_some(Attempt { member, pair: [low, high], excesses })
    };
    let count = quantiles.len().min(SPACED);
    let spaced = |index: usize| quantiles[index * (quantiles.len() - 1) / (count - 1)];
    let pairs = (0..count).flat_map(|high| (0..high).map(move |low| [low, high].map(spaced)));
    let mut starts: Vec<Attempt> = pairs.filter_map(attempt).collect();
    starts.sort_by(|a, b| a.loss().total_cmp(&b.loss()));
    let next = |from: &Attempt| if quantiles.len() > 2 { improve(from, attempt) } else { None };
    let follow = |start: Attempt| std::iter::successors(Some(start), next).take(60).last();
    let best = starts.into_iter().take(FOLLOWED).filter_map(follow).min_by(|a, b| a.loss().total_cmp(&b.loss()));
    let best = best.ok_or_else(|| Error::out_of_range("a prior with these quantiles"))?;
    Ok(Fitted { miss: largest(&best.excesses, f64::abs), member: best.member })
}

/// The member that has a `pair` of quantiles.
struct Attempt {
    member: Distribution,
    pair: [Quantile; 2],
    excesses: Vec<f64>,
}

impl Attempt {
    fn loss(&self) -> f64 {
        dot(&self.excesses, &self.excesses)
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// One Gauss–Newton step, halved until it helps.
fn improve(from: &Attempt, attempt: impl Fn([Quantile; 2]) -> Option<Attempt>) -> Option<Attempt> {
    let moved = |shifts: [f64; 2]| {
        let shifted = |belief: Quantile, shift: f64| Tails::normal(Tail::Lower.normal_quantile(belief.p) + shift).lower;
        let [low, high] = [0, 1].map(|end| Quantile { p: shifted(from.pair[end], shifts[end]), ..from.pair[end] });
        (0.0 < low.p && low.p < high.p && high.p < 1.0).then(|| attempt([low, high])).flatten()
    };
    let slopes = |nudged: Attempt| -> Vec<f64> {
        nudged.excesses.iter().zip(&from.excesses).map(|(after, before)| (after - before) / NUDGE).collect()
    };
    let u = slopes(moved([NUDGE, 0.0])?);
    let v = slopes(moved([0.0, NUDGE])?);
    let [uu, uv, vv] = [dot(&u, &u), dot(&u, &v), dot(&v, &v)];
    let [ue, ve] = [dot(&u, &from.excesses), dot(&v, &from.excesses)];
    let step = [uv * ve - vv * ue, uv * ue - uu * ve].map(|part| part / (uu * vv - uv * uv));
    let length = step[0].hypot(step[1]);
    let shares = (0..10).map(|halvings| 0.5f64.powi(halvings) / length.max(1.0));
    let mut tried =
        shares.take_while(|share| share * length > 1e-8).filter_map(|share| moved(step.map(|part| share * part)));
    tried.find(|next| next.loss() < from.loss())
}
