//! Which of several uncertain quantities is best, and what choosing each would cost.
//!
//! With F the chance of lying behind x, P(i is best) = ∫ f_i · Π_{j≠i} F_j, and i's expected loss is
//! ∫ F_i · (1 − Π_{j≠i} F_j). All arms share one set of nodes, so a node costs one tail an arm.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::contrast::{Contrast, Measure};
use super::summary::Quantiles;
use crate::distribution::quantity::Quantity;
use crate::distribution::survey::Survey;
use crate::distribution::{Distribution, Operation};
use crate::error::{Error, Result};
use crate::numeric::{Point, Tail, Wide};
use crate::work::Work;

/// The most arms of one comparison.
pub const MAX_ARMS: usize = 200;

/// Tail probabilities at which the arms' panels are cut.
const KNOTS: [f64; 4] = [1e-280, 1e-18, 1e-6, 0.02];

/// One of the things compared.
#[derive(Clone, Debug)]
pub struct Arm {
    /// What is compared.
    pub quantity: Arc<dyn Quantity>,
    /// Its mean, which may be infinite; none if it diverges both ways.
    mean: Option<f64>,
    /// It orders the arms so that their given order changes nothing.
    key: Vec<u64>,
}

/// How one arm fares.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Readout {
    /// The quantity's mean, if that is finite.
    pub mean: Option<f64>,
    /// Its median.
    pub median: f64,
    /// Its equal-tailed interval.
    pub interval: [f64; 2],
    /// The probability that this arm is the best.
    pub probability_best: f64,
    /// Its expected distance from the best, if that is finite.
    pub expected_loss: Option<f64>,
    /// Null on the baseline itself.
    pub versus_baseline: Option<Versus>,
}

/// An arm against the baseline.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Versus {
    /// The probability that the arm is better, in the sense of the goal.
    pub probability_better: f64,
    /// arm − baseline.
    pub difference: Difference,
    /// arm / baseline − 1; null where P(baseline ≤ 0) > 1e-6.
    pub lift: Option<Quantiles>,
    /// Where the difference or lift lies against the region that was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rope: Option<Shares>,
    /// For "the two differ" against "they are the same"; null under an improper or per-arm prior.
    pub log_bayes_factor: Option<f64>,
}

/// Probabilities, which sum to 1 whatever the goal.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[expect(missing_docs, reason = "the names say it")]
pub struct Shares {
    pub below: f64,
    pub inside: f64,
    pub above: f64,
}

/// A region of practical equivalence.
#[derive(Clone, Copy, Debug)]
pub enum Rope {
    /// Of arm − baseline.
    Difference([f64; 2]),
    /// Of arm / baseline − 1.
    Lift([f64; 2]),
}

/// What is asked of a comparison.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The place of the arm that the others are set against.
    pub baseline: usize,
    /// The side of a value on which better ones lie.
    pub better: Tail,
    /// What each interval holds.
    pub level: f64,
    /// The changes that are too small to matter.
    pub rope: Option<Rope>,
}

/// arm − baseline.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Difference {
    /// The mean, if that is finite.
    pub mean: Option<f64>,
    /// The median and the interval.
    #[serde(flatten)]
    pub quantiles: Quantiles,
}

#[derive(Clone, Copy, Debug)]
struct Standing {
    probability_best: f64,
    expected_loss: Option<f64>,
}

impl Arm {
    /// The arm of a quantity that follows from `posterior`.
    pub fn new(quantity: Arc<dyn Quantity>, posterior: &Distribution) -> Self {
        Self { mean: quantity.mean(), quantity, key: posterior.fingerprint() }
    }

    fn finite_mean(&self) -> Option<f64> {
        self.mean.filter(|mean| mean.is_finite())
    }

    /// Whether the mean of one side's values is finite.
    fn has_mean(&self, side: Tail) -> bool {
        self.mean.is_some_and(|mean| -side.direction() * mean < f64::INFINITY)
    }

    /// The same arm on the log scale, where no loss is wanted, if it must be compared there.
    fn logarithm(&self) -> Option<Self> {
        Some(Self { quantity: self.quantity.logarithm()?, mean: None, key: self.key.clone() })
    }

    /// The equal-tailed interval that holds `level`.
    fn interval(&self, level: f64) -> [f64; 2] {
        Tail::interval(level).map(|(p, tail)| self.quantity.quantile(p, tail).value())
    }
}

/// Estimated nanoseconds for [`compare`].
pub fn cost(arms: &[Arm], baseline: usize) -> f64 {
    let tail = |arm: &Arm| arm.quantity.cost();
    let humps = |arm: &Arm| tail(arm) / Operation::Tail.usual_cost();
    let shared_nodes = 300.0 + 30.0 * arms.iter().map(humps).sum::<f64>();
    let pair_nodes = |arm: &Arm| 4000.0 + 600.0 * (humps(arm) + humps(&arms[baseline]));
    arms.iter().map(|arm| (shared_nodes + pair_nodes(arm)) * tail(arm)).sum()
}

/// Each arm's standing, and how it fares against the baseline. Bayes factors are left to the models.
pub fn compare(arms: &[Arm], question: Question, work: &Work) -> Result<Vec<Readout>> {
    let Question { baseline, better, level, rope } = question;
    let logarithms: Option<Vec<Arm>> = arms.iter().map(Arm::logarithm).collect();
    let (difference, lift) = match logarithms {
        Some(_) => (Measure::DifferenceOfExps, Measure::LiftOfExps),
        None => (Measure::Difference, Measure::Lift),
    };
    let has_lift = arms[baseline].quantity.tails(0.0.into()).lower <= 1e-6;
    let region = match rope {
        Some(Rope::Lift(_)) if !has_lift => {
            let detail = "the baseline may be 0 or negative, so there is no lift; give the region as a \"difference\"";
            return Err(Error::invalid(detail).within("lift").within("rope"));
        }
        Some(Rope::Lift(range)) => Some((lift, range)),
        Some(Rope::Difference(range)) => Some((difference, range)),
        None => None,
    };
    let integrated = logarithms.as_deref().unwrap_or(arms);
    let all = standings(&integrated.iter().collect::<Vec<_>>(), better, work)?;
    let versus = |index: usize| {
        if index == baseline {
            return Ok(None);
        }
        let [arm, base] = [index, baseline].map(|index| &integrated[index]);
        let pair =
            if arms.len() == 2 { vec![all[index], all[baseline]] } else { standings(&[arm, base], better, work)? };
        let [own_chance, base_chance] = [pair[0].probability_best, pair[1].probability_best];
        let below = if better == Tail::Lower { own_chance } else { base_chance };
        let contrast = Contrast::new(arm.quantity.as_ref(), base.quantity.as_ref(), level, below);
        let measures = [difference].into_iter().chain(has_lift.then_some(lift)).collect();
        let quantiles = work.map(measures, |measure| contrast.quantiles(measure, work))?;
        let mean = arms[index].finite_mean().zip(arms[baseline].finite_mean()).map(|(own, base)| own - base);
        Ok(Some(Versus {
            probability_better: own_chance,
            difference: Difference { mean, quantiles: quantiles[0] },
            lift: quantiles.get(1).copied(),
            rope: region.map(|(measure, range)| contrast.shares(measure, range, work)).transpose()?,
            log_bayes_factor: None,
        }))
    };
    let versus =
        if arms.len() == 2 { vec![versus(0)?, versus(1)?] } else { work.map((0..arms.len()).collect(), versus)? };
    let readout = |(index, arm): (usize, &Arm)| Readout {
        mean: arm.finite_mean(),
        median: arm.quantity.quantile(0.5, Tail::Lower).value(),
        interval: arm.interval(level),
        probability_best: all[index].probability_best,
        expected_loss: all[index].expected_loss,
        versus_baseline: versus[index],
    };
    Ok(arms.iter().enumerate().map(readout).collect())
}

fn standings(given: &[&Arm], better: Tail, work: &Work) -> Result<Vec<Standing>> {
    let mut sorted = given.to_vec();
    sorted.sort_by(|a, b| a.key.cmp(&b.key));
    let arms: Vec<&dyn Quantity> = sorted.iter().map(|arm| arm.quantity.as_ref()).collect();
    let count = arms.len();
    let survey = Survey::new(&arms, &KNOTS);
    let scale = sorted.iter().map(|arm| arm.interval(0.5)).map(|[low, high]| high - low).fold(1.0, f64::min);
    let floors = [vec![1e-40; count], vec![(1e-40 * scale).max(1e-300); count]].concat();
    // A loss is finite if the arm has a mean on the worse side, and all the others on the better.
    let unbounded = sorted.iter().filter(|arm| !arm.has_mean(better)).count();
    let has_loss = |arm: &&Arm| arm.has_mean(better.other()) && unbounded == usize::from(!arm.has_mean(better));
    let has_losses: Vec<bool> = sorted.iter().map(has_loss).collect();
    let totals = survey.integrate(&[], 1e-10, &floors, work, integrands(&arms, &has_losses, better))?;
    let (chances, losses) = totals.split_at(count);
    let total: f64 = chances.iter().map(|chance| chance.value).sum();
    if !totals.iter().all(|estimate| estimate.is_within(1e-8, 1e-13)) || !(1.0 - 1e-8..=1.0 + 1e-8).contains(&total) {
        return Err(Error::out_of_range("the comparison"));
    }
    let [lowest, highest] = survey.ends();
    let excesses = |end: Point, side: Tail| arms.iter().map(|arm| mean_excess(*arm, end, side)).collect::<Vec<f64>>();
    let below = excesses(lowest, Tail::Lower);
    let above = excesses(highest, Tail::Upper);
    let (ahead, behind) = if better == Tail::Upper { (above, below) } else { (below, above) };
    // Equal arms take the first one's figures, to the last bit.
    let standing = |arm: &&Arm| {
        let i = sorted.partition_point(|other| other.key < arm.key);
        let others_ahead: f64 = ahead[..i].iter().chain(&ahead[i + 1..]).sum();
        Standing {
            probability_best: chances[i].value / total,
            expected_loss: Some(losses[i].value + behind[i] + others_ahead).filter(|_| has_losses[i]),
        }
    };
    Ok(given.iter().map(standing).collect())
}

/// Where some arms lie against a point. The two chances sum to 1, but either may be tiny.
#[derive(Clone, Copy)]
struct Field {
    all_behind: f64,
    any_ahead: f64,
}

impl Field {
    const EMPTY: Self = Self { all_behind: 1.0, any_ahead: 0.0 };

    fn join(self, other: Self) -> Self {
        let any_ahead = self.any_ahead + self.all_behind * other.any_ahead;
        Self { all_behind: self.all_behind * other.all_behind, any_ahead }
    }
}

/// Writes every arm's chance integrand, and then every arm's loss integrand.
fn integrands<'a>(
    arms: &'a [&dyn Quantity],
    has_losses: &'a [bool],
    better: Tail,
) -> impl FnMut(Point, Wide, &mut [f64]) + 'a {
    let mut own = Vec::new();
    let mut earlier = Vec::new();
    move |x, stretch, out| {
        own.clear();
        earlier.clear();
        let mut so_far = Field::EMPTY;
        for arm in arms {
            let tails = arm.tails(x);
            let alone = Field { all_behind: tails.get(better.other()), any_ahead: tails.get(better) };
            own.push(alone);
            earlier.push(so_far);
            so_far = so_far.join(alone);
        }
        let ln_stretch = stretch.ln();
        let (chances, losses) = out.split_at_mut(arms.len());
        let mut later = Field::EMPTY;
        for (i, arm) in arms.iter().enumerate().rev() {
            let Field { all_behind, any_ahead } = earlier[i].join(later);
            chances[i] = if all_behind == 0.0 { 0.0 } else { (arm.ln_pdf(x) + ln_stretch).exp() * all_behind };
            losses[i] = if has_losses[i] { (stretch * (own[i].all_behind * any_ahead)).value() } else { 0.0 };
            later = later.join(own[i]);
        }
    }
}

/// E\[distance beyond `end`\] on one side, far out. Only a power tail x^−α with α near 1 has any
/// left there, and for that it is x · tail / (α − 1).
fn mean_excess(arm: &dyn Quantity, end: Point, side: Tail) -> f64 {
    let tail = arm.tails(end).get(side);
    let [low, high] = arm.support();
    let bound = if side == Tail::Lower { low } else { high };
    if tail < 1e-305 || bound.is_finite() {
        return 0.0;
    }
    let index = (arm.ln_pdf(end) + end.distance.ln() - tail.ln()).exp();
    if index > 1.0 { (end.distance * tail).value() / (index - 1.0) } else { 0.0 }
}
