//! Which of several uncertain quantities is best, and what choosing each would cost.
//!
//! With F the chance of lying behind x, P(i is best) = ∫ f_i · Π_{j≠i} F_j, and i's expected loss is
//! ∫ F_i · (1 − Π_{j≠i} F_j). All arms share one set of nodes, so a node costs one tail an arm.

use std::sync::Arc;

use super::contrast::{Contrast, Measure};
use crate::distribution::survey::Survey;
use crate::distribution::{Continuous, Distribution, Operation};
use crate::error::{Error, Result, quote};
use crate::json::ToValue;
use crate::numeric::{Point, Tail, Wide};
use crate::work::Work;

/// The most arms of one comparison.
pub const MAX_ARMS: usize = 200;

/// Tail probabilities at which the arms' panels are cut.
const KNOTS: [f64; 4] = [1e-280, 1e-18, 1e-6, 0.02];

/// One of the things compared: a continuous distribution with a finite mean.
#[derive(Clone, Debug)]
pub struct Arm {
    quantity: Arc<dyn Continuous>,
    /// The mean.
    pub mean: f64,
    /// The canonical form, which orders the arms so that their given order changes nothing.
    key: Vec<u8>,
}

/// How one arm fares.
#[derive(Clone, Copy, Debug)]
pub struct Standing {
    /// The probability that it is the best.
    pub probability_best: f64,
    /// Its expected distance from the best.
    pub expected_loss: f64,
}

/// An arm against the baseline. Quantiles are the interval's lower end, the median and its upper end.
#[derive(Clone, Copy, Debug)]
pub struct Versus {
    /// The probability that the arm is better.
    pub probability_better: f64,
    /// Quantiles of arm − baseline.
    pub difference: [f64; 3],
    /// Quantiles of arm / baseline − 1, unless the baseline may well be 0 or less.
    pub lift: Option<[f64; 3]>,
}

impl Arm {
    /// The arm of a distribution: itself, or the marginal of a joint one's mean.
    pub fn new(distribution: &Distribution) -> Result<Self> {
        let location = match distribution {
            Distribution::Joint(joint) => joint.location().map(|variable| joint.marginal(variable)).transpose()?,
            _ => None,
        };
        let compared = location.as_ref().unwrap_or(distribution);
        let name = quote(distribution.family().name) + if location.is_some() { "'s mu" } else { "" };
        let Distribution::Continuous(quantity) = compared else {
            return Err(Error::invalid(format!(
                "this {name} is not of one continuous quantity; compare a rate's or a mean's posterior, or one marginal"
            )));
        };
        let mean = quantity.moments().mean.filter(|mean| mean.is_finite());
        let mean = mean.ok_or_else(|| {
            Error::invalid(format!(
                "this {name} has no finite mean, and so no expected loss; give more data or a firmer prior"
            ))
        })?;
        let mut key = Vec::new();
        compared.to_value().write(&mut key)?;
        Ok(Self { quantity: quantity.clone(), mean, key })
    }

    /// The equal-tailed interval that holds `level`.
    pub fn interval(&self, level: f64) -> [f64; 2] {
        Tail::interval(level).map(|(p, tail)| self.quantity.quantile(p, tail).value())
    }
}

/// Estimated nanoseconds for [`compare`].
pub fn cost(arms: &[Arm], baseline: usize) -> f64 {
    let tail = |arm: &Arm| arm.quantity.cost(Operation::Tail, 1.0);
    let humps = |arm: &Arm| tail(arm) / Operation::Tail.usual_cost();
    let shared_nodes = 300.0 + 30.0 * arms.iter().map(humps).sum::<f64>();
    let pair_nodes = |arm: &Arm| 4000.0 + 600.0 * (humps(arm) + humps(&arms[baseline]));
    arms.iter().map(|arm| (shared_nodes + pair_nodes(arm)) * tail(arm)).sum()
}

/// Each arm's standing, and how it fares against the arm at `baseline`. `better` is the side of a
/// value on which better ones lie.
pub fn compare(
    arms: &[Arm],
    baseline: usize,
    better: Tail,
    level: f64,
    work: &Work,
) -> Result<Vec<(Standing, Option<Versus>)>> {
    let all = standings(&arms.iter().collect::<Vec<_>>(), better, work)?;
    let versus = |index: usize| {
        if index == baseline {
            return Ok(None);
        }
        let (arm, base) = (&arms[index], &arms[baseline]);
        let pair =
            if arms.len() == 2 { vec![all[index], all[baseline]] } else { standings(&[arm, base], better, work)? };
        let below = pair[usize::from(better == Tail::Upper)].probability_best;
        let contrast = Contrast::new(arm.quantity.as_ref(), base.quantity.as_ref(), level, below);
        let has_lift = base.quantity.tails(0.0.into()).lower <= 1e-6;
        let measures = [Measure::Difference].into_iter().chain(has_lift.then_some(Measure::Lift)).collect();
        let quantiles = work.map(measures, |measure| contrast.quantiles(measure, work))?;
        Ok(Some(Versus {
            probability_better: pair[0].probability_best,
            difference: quantiles[0],
            lift: quantiles.get(1).copied(),
        }))
    };
    let versus =
        if arms.len() == 2 { vec![versus(0)?, versus(1)?] } else { work.map((0..arms.len()).collect(), versus)? };
    Ok(all.iter().copied().zip(versus).collect())
}

fn standings(given: &[&Arm], better: Tail, work: &Work) -> Result<Vec<Standing>> {
    let mut sorted = given.to_vec();
    sorted.sort_by(|a, b| a.key.cmp(&b.key));
    let arms: Vec<&dyn Continuous> = sorted.iter().map(|arm| arm.quantity.as_ref()).collect();
    let (count, survey) = (arms.len(), Survey::new(&arms, &KNOTS));
    let scale = sorted.iter().map(|arm| arm.interval(0.5)).map(|[low, high]| high - low).fold(1.0, f64::min);
    let floors = [vec![1e-40; count], vec![(1e-40 * scale).max(1e-300); count]].concat();
    let totals = survey.integrate(&[], 1e-10, &floors, work, integrands(&arms, better))?;
    let (chances, losses) = totals.split_at(count);
    let total: f64 = chances.iter().map(|chance| chance.value).sum();
    if !totals.iter().all(|estimate| estimate.is_within(1e-8, 1e-13)) || !(1.0 - 1e-8..=1.0 + 1e-8).contains(&total) {
        return Err(Error::out_of_range("the comparison"));
    }
    let [ahead, behind] = [better, better.other()].map(|side| {
        let end = survey.ends()[usize::from(side == Tail::Upper)];
        arms.iter().map(|arm| mean_excess(*arm, end, side)).collect::<Vec<f64>>()
    });
    // Equal arms take the first one's figures, to the last bit.
    let standing = |arm: &&Arm| {
        let i = sorted.partition_point(|other| other.key < arm.key);
        let others_ahead: f64 = ahead[..i].iter().chain(&ahead[i + 1..]).sum();
        Standing {
            probability_best: chances[i].value / total,
            expected_loss: losses[i].value + behind[i] + others_ahead,
        }
    };
    Ok(given.iter().map(standing).collect())
}

/// Writes every arm's chance integrand, and then every arm's loss integrand.
fn integrands<'a>(arms: &'a [&dyn Continuous], better: Tail) -> impl FnMut(Point, Wide, &mut [f64]) + 'a {
    // P(all of some arms lie behind x) and its complement, which is accumulated as a union.
    let join = |(all, any): (f64, f64), (behind, ahead): (f64, f64)| (all * behind, any + all * ahead);
    let (mut own, mut earlier) = (Vec::new(), Vec::new());
    move |x, stretch, out| {
        own.clear();
        own.extend(arms.iter().map(|arm| arm.tails(x)).map(|tails| (tails.get(better.other()), tails.get(better))));
        earlier.clear();
        earlier
            .extend(own.iter().scan((1.0, 0.0), |so_far, &next| Some(std::mem::replace(so_far, join(*so_far, next)))));
        let (ln_stretch, mut later) = (stretch.ln(), (1.0, 0.0));
        for (i, arm) in arms.iter().enumerate().rev() {
            let (all_behind, any_ahead) = join(earlier[i], later);
            out[i] = if all_behind == 0.0 { 0.0 } else { (arm.ln_pdf(x) + ln_stretch).exp() * all_behind };
            out[arms.len() + i] = (stretch * (own[i].0 * any_ahead)).value();
            later = join(later, own[i]);
        }
    }
}

/// E\[distance beyond `end`\] on one side, far out. Only a power tail x^−α with α near 1 has any
/// left there, and for that it is x · tail / (α − 1).
fn mean_excess(arm: &dyn Continuous, end: Point, side: Tail) -> f64 {
    let (tail, distance) = (arm.tails(end).get(side), end.distance);
    if tail < 1e-305 || arm.end(side).is_finite() {
        return 0.0;
    }
    let index = (arm.ln_pdf(end) + distance.ln() - tail.ln()).exp();
    if index > 1.0 { (distance * tail).value() / (index - 1.0) } else { 0.0 }
}
