//! A race of two binomial or Poisson arms. For each new count of one arm, the other wins from some count
//! on, and that boundary rises. So the chance of a win is one sum.

use super::Race;
use super::lattice::{Cell, Lattice};
use super::order::{Counted, Shapes};
use crate::distribution::derived;
use crate::distribution::families::{BetaBinomial, Binomial, NegativeBinomial, Poisson};
use crate::error::Result;
use crate::numeric::Tail;
use crate::numeric::root::Search;

/// One arm as it stands.
#[derive(Clone, Copy, Debug)]
pub struct CountArm {
    /// Its posterior so far: a beta's shapes, or a gamma's shape and rate.
    pub shapes: [f64; 2],
    /// Its true chance or rate; without one, new data follows the posterior.
    pub truth: Option<f64>,
    /// The trials or exposure that count, for each one of `more`.
    pub pace: f64,
}

/// Two such arms.
#[derive(Debug)]
pub struct CountRace {
    /// What they count.
    pub counted: Counted,
    /// The arms.
    pub arms: [CountArm; 2],
    /// The probability that makes a winner.
    pub threshold: f64,
}

/// An arm with the distribution of its new count.
struct Future {
    counted: Counted,
    shapes: Shapes,
    size: f64,
    counts: Lattice,
}

impl Future {
    fn new(counted: Counted, arm: CountArm, more: f64) -> Result<Self> {
        let [a, b] = arm.shapes;
        let size = if counted == Counted::Successes { (more * arm.pace).round() } else { more * arm.pace };
        let counts = match (counted, arm.truth) {
            (Counted::Successes, Some(chance)) => derived("the new data", Binomial::new(size, chance)),
            (Counted::Successes, None) => derived("the new data", BetaBinomial::new(size, a, b)),
            (Counted::Events, Some(rate)) => derived("the new data", Poisson::new(rate * size)),
            (Counted::Events, None) => derived("the new data", NegativeBinomial::new(a, a / b * size)),
        };
        Ok(Self { counted, shapes: arm.shapes, size, counts: Lattice::new(&counts?)? })
    }

    fn after(&self, count: f64) -> Shapes {
        self.counted.updated(self.shapes, count, self.size)
    }

    /// How much the posterior's centre may yet move.
    fn reach(&self) -> f64 {
        let [a, b] = self.after(0.0);
        self.counts.sd / if self.counted == Counted::Successes { a + b } else { b }
    }

    /// For each cell of `other`, this arm's first count at which it is the higher with a probability over
    /// `level`. The probability is carried along the boundary one count at a time.
    fn walk(&self, other: &Self, level: f64) -> Vec<f64> {
        let [mut count, last] = self.counts.range();
        let mut rival = other.counts.range()[0];
        let mut ahead = self.counted.order(self.after(count), other.after(rival)).upper;
        let mut firsts = Vec::with_capacity(other.counts.cells.len());
        for cell in &other.counts.cells {
            if rival < cell.middle {
                ahead -= self.counted.gain(other.after(rival), self.after(count));
                rival = cell.middle;
            }
            while ahead <= level && count < last {
                ahead += self.counted.gain(self.after(count), other.after(rival));
                count += 1.0;
            }
            firsts.push(if ahead > level { count } else { f64::INFINITY });
        }
        firsts
    }

    /// The same where counts are large, by a root for each cell.
    fn solve(&self, other: &Self, level: f64) -> Vec<f64> {
        let wanted = Tail::Lower.normal_quantile(level);
        let mut least = self.counts.range()[0];
        let first_against = |cell: &Cell| {
            let rival = other.after(cell.middle);
            let rough = self.first_where(least, least, |own| self.counted.rough_score(own, rival) - wanted);
            least = rough;
            let near = rough.min(self.counts.range()[1]);
            let at_stake = cell.mass * (self.counts.below(1.3 * near + 3.0) - self.counts.below(0.7 * near - 3.0));
            if at_stake < 1e-5 || self.counted.is_near_normal(self.after(near), rival) {
                return rough;
            }
            self.first_where(self.counts.range()[0], near, |own| self.counted.score(own, rival) - wanted)
        };
        other.counts.cells.iter().map(first_against).collect()
    }

    /// The first count from `least` on at which the rising `surplus` is positive, sought from `near`.
    fn first_where(&self, least: f64, near: f64, surplus: impl Fn(Shapes) -> f64) -> f64 {
        let last = self.counts.range()[1];
        let at = |count: f64| surplus(self.after(count));
        if least > last {
            return f64::INFINITY;
        }
        let [low, high] = if at(near) > 0.0 { [least, near] } else { [near, last] };
        if low == least && at(least) > 0.0 {
            least
        } else if high == last && at(last) <= 0.0 {
            f64::INFINITY
        } else {
            Search::from(near, 0.01).within(low, high).secant((1.0 + self.shapes[0] + near).sqrt().recip(), at).ceil()
        }
    }

    /// The chance that this arm's probability of being the higher ends at `level` or under.
    fn stays_under(&self, other: &Self, level: f64) -> f64 {
        let is_exact = self.counts.is_exact() && other.counts.is_exact();
        let firsts = if is_exact { self.walk(other, level) } else { self.solve(other, level) };
        other.counts.cells.iter().zip(firsts).map(|(cell, first)| cell.mass * self.counts.below(first)).sum()
    }
}

impl Race for CountRace {
    fn wins(&self, more: f64) -> Result<[f64; 2]> {
        let [first, second] = self.arms.map(|arm| Future::new(self.counted, arm, more));
        let [first, second] = [first?, second?];
        // No exposure under the reference prior gives no posterior.
        if first.after(0.0)[1] == 0.0 || second.after(0.0)[1] == 0.0 {
            return Ok([0.0; 2]);
        }
        // The wider arm's tail is smooth across the narrower one's cells.
        let is_first_wider = first.reach() > second.reach();
        let (wide, narrow) = if is_first_wider { (first, second) } else { (second, first) };
        let wide_wins = (1.0 - wide.stays_under(&narrow, self.threshold)).max(0.0);
        let narrow_wins = wide.stays_under(&narrow, 1.0 - self.threshold).min(1.0 - wide_wins);
        Ok(if is_first_wider { [wide_wins, narrow_wins] } else { [narrow_wins, wide_wins] })
    }

    fn cost(&self) -> f64 {
        3e5
    }

    fn unit(&self) -> f64 {
        let yield_of = |arm: &CountArm| match self.counted {
            Counted::Successes => arm.pace,
            Counted::Events => arm.pace * arm.truth.unwrap_or(arm.shapes[0] / arm.shapes[1]),
        };
        Some(self.arms.iter().map(yield_of).fold(0.0, f64::max).recip()).filter(|unit| unit.is_finite()).unwrap_or(1.0)
    }

    fn so_far(&self) -> f64 {
        let size = |[a, b]: Shapes| if self.counted == Counted::Successes { a + b } else { b };
        self.arms.iter().map(|arm| size(arm.shapes) / arm.pace).fold(0.0, f64::max)
    }

    fn is_whole(&self) -> bool {
        self.counted == Counted::Successes
    }
}
