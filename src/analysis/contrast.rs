//! Quantiles of the difference and the ratio of two independent quantities.
//!
//! P(A − B ≤ d) = ∫ f_B(x) · F_A(x + d), and P(A/B − 1 ≤ l) likewise with F_A(x·(1 + l)).

use super::compare::Shares;
use super::summary::Quantiles;
use super::tail_table::TailTable;
use crate::distribution::quantity::Quantity;
use crate::distribution::survey::{Survey, edge_knots};
use crate::error::{Error, Result};
use crate::numeric::root::Search;
use crate::numeric::{Point, Tail, Tails, Wide};
use crate::work::Work;

/// The nodes of the trapezoid rule that is tried first.
const EVEN_NODES: usize = 80;

/// How an arm is set against the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Measure {
    /// arm − baseline.
    Difference,
    /// arm / baseline − 1.
    Lift,
    /// The difference, where the two are given by their logarithms.
    DifferenceOfExps,
    /// The lift, likewise.
    LiftOfExps,
}

impl Measure {
    /// From a value of the baseline to the arm's value at which the measure is `value`; with a
    /// `direction` of −1, back.
    fn carry(self, x: Point, value: f64, direction: f64) -> Point {
        match self {
            Self::Difference => x.shifted(direction * value),
            Self::Lift => x.grown(value, direction),
            Self::LiftOfExps => x.shifted(direction * value.ln_1p()),
            Self::DifferenceOfExps => {
                let ln_share = value.abs().ln() - x.value();
                match (direction * value > 0.0, ln_share < 0.0) {
                    (true, true) => x.shifted(ln_share.exp().ln_1p()),
                    (true, false) => Point::new(value.abs().ln(), (-ln_share).exp().ln_1p()),
                    (false, true) => x.shifted((-ln_share.exp()).ln_1p()),
                    (false, false) => f64::NEG_INFINITY.into(),
                }
            }
        }
    }
}

pub(super) struct Contrast<'a> {
    arm: &'a dyn Quantity,
    baseline: &'a dyn Quantity,
    /// The mass beyond each end of the interval.
    outside: f64,
    /// P(arm ≤ baseline).
    below: f64,
    survey: Survey,
    arm_knots: Vec<Vec<Point>>,
    arm_tails: TailTable<'a>,
    /// The baseline as weighted points; none unless they hold all of it.
    nodes: Vec<(Point, f64)>,
}

impl<'a> Contrast<'a> {
    pub(super) fn new(arm: &'a dyn Quantity, baseline: &'a dyn Quantity, level: f64, below: f64) -> Self {
        let outside = 0.5 * (1.0 - level);
        let knots = [1e-11 * outside, 1e-5, 0.02];
        let survey = Survey::new(&[baseline], &knots);
        let arm_knots = arm.knots(&knots).into_iter().chain(edge_knots(arm)).collect();
        let weigh = |(x, stretch): (Point, Wide)| (x, (baseline.ln_pdf(x) + stretch.ln()).exp());
        let mut nodes: Vec<(Point, f64)> = survey.even_nodes(EVEN_NODES).into_iter().map(weigh).collect();
        let is_whole = (nodes.iter().map(|(_, weight)| weight).sum::<f64>() - 1.0).abs() < 1e-11;
        nodes.retain(|_| is_whole);
        Self { arm, baseline, outside, below, survey, arm_knots, arm_tails: TailTable::new(arm), nodes }
    }

    pub(super) fn quantiles(&self, measure: Measure, work: &Work) -> Result<Quantiles> {
        if measure == Measure::LiftOfExps {
            let Quantiles { median, interval } = self.quantiles(Measure::Difference, work)?;
            return Ok(Quantiles { median: median.exp_m1(), interval: interval.map(f64::exp_m1) });
        }
        let quantile = |p: f64, tail: Tail| self.quantile(measure, p, tail, work);
        let median = quantile(0.5, Tail::Lower)?;
        // At a tiny level the three are closer together than they are exact.
        let low = quantile(self.outside, Tail::Lower)?.min(median);
        let high = quantile(self.outside, Tail::Upper)?.max(median);
        Ok(Quantiles { median, interval: [low, high] })
    }

    /// The chances that the measure is below, inside and above a range.
    pub(super) fn shares(&self, measure: Measure, [low, high]: [f64; 2], work: &Work) -> Result<Shares> {
        let tail = |value: f64, tail: Tail| match measure {
            Measure::LiftOfExps if value <= -1.0 => Ok(Tails::BELOW.get(tail)),
            _ if value.is_infinite() => Ok(if value < 0.0 { Tails::BELOW } else { Tails::ABOVE }.get(tail)),
            _ => self.tail(measure, value, tail, 1e-6, work),
        };
        let below = tail(low, Tail::Lower)?;
        let above = tail(high, Tail::Upper)?;
        // From the side on which nothing cancels.
        let inside = if below > above { tail(low, Tail::Upper)? - above } else { tail(high, Tail::Lower)? - below };
        Ok(Shares { below, inside: inside.max(0.0), above })
    }

    fn tail(&self, measure: Measure, value: f64, tail: Tail, floor: f64, work: &Work) -> Result<f64> {
        let carry = |x: Point, direction: f64| measure.carry(x, value, direction);
        let chance_given = |x: Point| {
            // Dividing by a negative baseline turns the inequality round.
            let side = if measure == Measure::Lift && x.from_origin(0.0).below { tail.other() } else { tail };
            self.arm_tails.tails(carry(x, 1.0)).get(side)
        };
        if let Some(total) = self.trapezoid(chance_given, floor) {
            return Ok(total.min(1.0));
        }
        let knots: Vec<Vec<Point>> =
            self.arm_knots.iter().map(|hump| hump.iter().map(|&knot| carry(knot, -1.0)).collect()).collect();
        let total = self.survey.integrate(&knots, 1e-9, &[1e-9 * floor], work, |x, stretch, out| {
            out[0] = (self.baseline.ln_pdf(x) + stretch.ln()).exp() * chance_given(x);
        })?[0];
        if total.is_within(1e-6, 1e-6 * floor) {
            Ok(total.value.min(1.0))
        } else {
            Err(Error::out_of_range("an interval of the comparison"))
        }
    }

    /// The mean of `chance` over the baseline, if it is smooth: it never leaps between nodes, and the
    /// odd nodes agree with the even ones. For such an integrand the rule converges exponentially.
    fn trapezoid(&self, chance: impl Fn(Point) -> f64, floor: f64) -> Option<f64> {
        let mut halves = [0.0; 2];
        let mut last = chance(self.nodes.first()?.0);
        for (index, &(x, weight)) in self.nodes.iter().enumerate() {
            let here = chance(x);
            if (here - last).abs() > 0.25 {
                return None;
            }
            halves[index % 2] += weight * here;
            last = here;
        }
        let total = halves[0] + halves[1];
        ((halves[0] - halves[1]).abs() <= 1e-9 * total.max(floor)).then_some(total)
    }

    /// Secants on the normal score, which is nearly straight in the value.
    fn quantile(&self, measure: Measure, p: f64, tail: Tail, work: &Work) -> Result<f64> {
        let is_positive = |quantity: &dyn Quantity| quantity.tails(0.0.into()).lower < 1e-14;
        let [arm_low, arm_high] = self.arm.support();
        let [low, high] = self.baseline.support();
        let [least, most] = match measure {
            Measure::Difference => [arm_low - high, arm_high - low],
            Measure::DifferenceOfExps | Measure::LiftOfExps => [f64::NEG_INFINITY, f64::INFINITY],
            Measure::Lift => [if arm_low.min(low) >= 0.0 { -1.0 } else { f64::NEG_INFINITY }, f64::INFINITY],
        };
        // Both measures are 0 where the two are equal, which gives the root's sign.
        let surplus = if tail == Tail::Lower { self.below - p } else { p - (1.0 - self.below) };
        let bracket = match surplus {
            _ if p < 1e-6 || (measure == Measure::Lift && !is_positive(self.baseline)) => [least, most],
            surplus if surplus.abs() < 1e-14 => return Ok(0.0),
            surplus if surplus > 0.0 => [least, most.min(0.0)],
            _ => [least.max(0.0), most],
        };
        let z = tail.normal_quantile(p);
        let start = self.approximate(measure, z);
        let slope = 0.01 / (self.approximate(measure, z + 0.01) - start);
        let mut failure = None;
        let root = Search { start, bracket, absolute: 1e-300, relative: 1e-7 }.secant(slope, |value| {
            let mass = self.tail(measure, value, tail, p, work).map_err(|error| failure = Some(error));
            mass.map_or(f64::NAN, |mass| tail.normal_quantile(mass) - z)
        });
        failure.map_or(Ok(root), Err)
    }

    /// The quantile at the normal score `z` if each one's distance from its median adds in
    /// quadrature (Zou and Donner 2008); for the lift, on the log scale.
    fn approximate(&self, measure: Measure, z: f64) -> f64 {
        let p = Tails::normal(-z.abs()).lower;
        let tail = Tail::lower_if(z < 0.0);
        let scale = |x: Point| match measure {
            Measure::Lift => x.distance_from(0.0).ln(),
            Measure::DifferenceOfExps => x.value().exp(),
            _ => x.value(),
        };
        let median_and_reach = |quantity: &dyn Quantity, tail: Tail| {
            let median = scale(quantity.quantile(0.5, Tail::Lower));
            (median, scale(quantity.quantile(p, tail)) - median)
        };
        let (arm_median, arm_reach) = median_and_reach(self.arm, tail);
        let (baseline_median, baseline_reach) = median_and_reach(self.baseline, tail.other());
        let gap = arm_median - baseline_median + arm_reach.hypot(baseline_reach).copysign(z);
        if measure == Measure::Lift { gap.exp_m1() } else { gap }
    }
}
