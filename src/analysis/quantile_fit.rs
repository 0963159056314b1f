//! The member of a two-parameter family that comes closest to some quantiles, by least squares in p.
//!
//! A member is named by the normal scores that it gives the lowest and the highest value, so the search
//! is the same for every family and in any units.

use super::belief::Quantile;
use crate::distribution::Distribution;
use crate::error::{Error, Result, show};
use crate::numeric::{Tail, Tails};

/// The change in a score from which slopes are taken.
const NUDGE: f64 = 1e-5;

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
    let [low, .., high] = quantiles[..] else {
        return Err(Error::invalid("give two or more quantiles, each {\"p\": …, \"x\": …}"));
    };
    let member = through(low, high)?;
    let holds = |belief: Quantile| excess(&member, belief).abs() <= 1e-6 * belief.p.min(1.0 - belief.p);
    if !(holds(low) && holds(high)) {
        return Err(Error::out_of_range("a prior with these quantiles"));
    }
    let attempt =
        |member: Distribution| Attempt { excesses: quantiles.iter().map(|q| excess(&member, *q)).collect(), member };
    let at = |scores: [f64; 2]| {
        let [p, q] = scores.map(|score| Tails::normal(score).lower);
        let is_possible = 0.0 < p && p < q && q < 1.0;
        is_possible.then(|| through(Quantile { p, ..low }, Quantile { p: q, ..high }).ok()).flatten().map(attempt)
    };
    let mut best = attempt(member);
    let mut scores = [low.p, high.p].map(|p| Tail::Lower.normal_quantile(p));
    for _ in 0..if quantiles.len() > 2 { 60 } else { 0 } {
        let Some(better) = improve(&best, scores, at) else { break };
        (best, scores) = better;
    }
    Ok(Fitted { miss: best.excesses.iter().fold(0.0, |most, excess| excess.abs().max(most)), member: best.member })
}

struct Attempt {
    member: Distribution,
    excesses: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// One Gauss–Newton step, halved until it helps.
fn improve(from: &Attempt, scores: [f64; 2], at: impl Fn([f64; 2]) -> Option<Attempt>) -> Option<(Attempt, [f64; 2])> {
    let slopes = |nudged: Attempt| -> Vec<f64> {
        nudged.excesses.iter().zip(&from.excesses).map(|(after, before)| (after - before) / NUDGE).collect()
    };
    let u = slopes(at([scores[0] + NUDGE, scores[1]])?);
    let v = slopes(at([scores[0], scores[1] + NUDGE])?);
    let [uu, uv, vv] = [dot(&u, &u), dot(&u, &v), dot(&v, &v)];
    let [ue, ve] = [dot(&u, &from.excesses), dot(&v, &from.excesses)];
    let step = [uv * ve - vv * ue, uv * ue - uu * ve].map(|part| part / (uu * vv - uv * uv));
    let length = step[0].hypot(step[1]);
    let shares = (0..10).map(|halvings| 0.5f64.powi(halvings) / length.max(1.0));
    shares.take_while(|share| share * length > 1e-8).find_map(|share| {
        let moved = [0, 1].map(|end| scores[end] + share * step[end]);
        let attempt = at(moved)?;
        (dot(&attempt.excesses, &attempt.excesses) < dot(&from.excesses, &from.excesses)).then_some((attempt, moved))
    })
}
