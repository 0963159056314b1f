//! A race of two normal arms. Each brings a new mean and a new sum of squares. Three of the four are
//! integrated by the trapezoid rule in their normal scores, and the last has a tail in closed form.

use super::Race;
use crate::analysis::tail_table::TailTable;
use crate::distribution::families::{BetaPrime, Gamma, Normal, StudentT};
use crate::distribution::{Distribution, derived, quantity};
use crate::error::{Error, Result};
use crate::numeric::root::Search;
use crate::numeric::{Tail, Tails};

/// The step between nodes, and their number on either side of the median.
const STEP: f64 = 0.5;
const NODES: i32 = 9;

/// Combinations of nodes with less weight are left out.
const NEGLIGIBLE: f64 = 2e-8;

/// The critical distance is tabulated in this many steps.
const SHARES: usize = 32;

/// One arm as it stands.
#[derive(Clone, Copy, Debug)]
pub struct MeanArm {
    /// Its Normal-Gamma's m, beta, a and b. The reference prior has beta 0, a −½ and b 0.
    pub posterior: [f64; 4],
    /// Its true mean and sd; without them, new data follows the posterior.
    pub truth: Option<[f64; 2]>,
    /// The values that count, for each one of `more`.
    pub pace: f64,
}

/// Two such arms.
#[derive(Debug)]
pub struct MeanRace {
    /// The arms.
    pub arms: [MeanArm; 2],
    /// The probability that makes a winner.
    pub threshold: f64,
}

/// Weights, and the quantiles that they stand for.
fn nodes(distribution: &Distribution) -> Vec<(f64, f64)> {
    let scores = || (-NODES..=NODES).map(|node| STEP * f64::from(node));
    let total: f64 = scores().map(|z| (-0.5 * z * z).exp()).sum();
    let quantile = |z: f64| distribution.quantile(Tails::normal(-z.abs()).lower, Tail::lower_if(z < 0.0));
    scores().map(|z| ((-0.5 * z * z).exp() / total, quantile(z))).collect()
}

fn standard_t(df: f64) -> Result<Distribution> {
    derived("the posterior", StudentT::new(df, 0.0, 1.0))
}

/// An arm after n new values whose mean is m + y. Its posterior mean is a Student-t about m + pull·y, whose
/// squared scale is a base that their sum of squares sets, plus growth·y².
struct Future {
    m: f64,
    pull: f64,
    growth: f64,
    df: f64,
    spreads: Vec<Spread>,
    /// y is `drift` plus a spread's scale times this.
    noise: Distribution,
    noise_nodes: Vec<(f64, f64)>,
    drift: f64,
}

/// One node of the sum of squares.
struct Spread {
    weight: f64,
    base: f64,
    scale: f64,
}

impl Future {
    /// None if there is then still no posterior.
    fn new(arm: MeanArm, more: f64) -> Result<Option<Self>> {
        let [m, beta, a, b] = arm.posterior;
        let n = (more * arm.pace).round();
        if a + 0.5 * n <= 0.0 {
            return Ok(None);
        }
        let own_shape = 0.5 * (n - 1.0).max(0.0);
        let half_squares = match arm.truth {
            _ if own_shape == 0.0 => vec![(1.0, 0.0)],
            Some([_, sd]) => nodes(&derived("the new data", Gamma::new(own_shape, (sd * sd).recip()))?),
            None => nodes(&derived("the new data", BetaPrime::new(own_shape, a, b, 1.0))?),
        };
        let information = (a + 0.5 * n) * (beta + n);
        let spread = |(weight, half): (f64, f64)| {
            let unknown = || ((b + half) / (a + own_shape) * (beta.recip() + n.max(1.0).recip())).sqrt();
            let scale = arm.truth.map_or_else(unknown, |[_, sd]| sd / n.max(1.0).sqrt());
            Spread { weight, base: (b + half) / information, scale }
        };
        let noise =
            if arm.truth.is_some() { Normal::new(0.0, 1.0)?.into() } else { standard_t(2.0 * (a + own_shape))? };
        let pull = n / (beta + n);
        Ok(Some(Self {
            m,
            pull,
            growth: 0.5 * beta * pull / information,
            df: 2.0 * a + n,
            spreads: half_squares.into_iter().map(spread).collect(),
            noise_nodes: nodes(&noise),
            noise,
            drift: arm.truth.map_or(0.0, |[mean, _]| mean - m),
        }))
    }

    /// The values of the noise for which this arm ends far enough beyond a rival, on one `side`. `lead` is m less the rival's
    /// centre, and `critical` the distance that decides, given this arm's share of the two squared scales.
    fn beating(
        &self,
        own: &Spread,
        lead: f64,
        rival: f64,
        side: Tail,
        critical: impl Fn(f64) -> f64,
    ) -> Option<[f64; 2]> {
        let sign = if side == Tail::Upper { 1.0 } else { -1.0 };
        let share = |y: f64| 1.0 - rival / (rival + own.base + self.growth * y * y);
        let mut range = [sign * self.drift, f64::INFINITY];
        for _ in 0..if self.growth == 0.0 { 1 } else { 3 } {
            let near = if range[0].is_finite() { range[0] } else { 0.0 };
            range = self.winning(sign * lead, rival + own.base, critical(share(near)))?;
        }
        Some(range.map(|end| (end - sign * self.drift) / own.scale))
    }

    /// The y for which lead + pull·y > distance·√(base + growth·y²). A few values that lie very far out
    /// widen the posterior more than they move it, so the range may end.
    fn winning(&self, lead: f64, base: f64, distance: f64) -> Option<[f64; 2]> {
        let curve = self.pull * self.pull - distance * distance * self.growth;
        let root = distance * (curve * base + self.growth * lead * lead).sqrt();
        if root.is_nan() || curve <= 0.0 && lead <= 0.0 {
            return None;
        } else if lead <= 0.0 {
            return Some([(root - lead * self.pull) / curve, f64::INFINITY]);
        }
        let sum = root + lead * self.pull;
        Some([(distance * distance * base - lead * lead) / sum, if curve < 0.0 { -sum / curve } else { f64::INFINITY }])
    }
}

/// The quantile of √s·T₁ + √(1 − s)·T₂ for Student-t variables (Behrens and Fisher), by the share s.
struct Critical(Vec<f64>);

impl Critical {
    fn new(dfs: [f64; 2], threshold: f64) -> Result<Self> {
        let students = [standard_t(dfs[0])?, standard_t(dfs[1])?];
        let all_nodes = students.each_ref().map(nodes);
        let wanted = Tail::Lower.normal_quantile(threshold);
        let mut distance = students[1].quantile(threshold, Tail::Lower);
        let solve = |step: usize| {
            let share = step as f64 / SHARES as f64;
            let scales = [share.sqrt(), (1.0 - share).sqrt()];
            let (wide, narrow) = if share > 0.5 { (0, 1) } else { (1, 0) };
            distance = Search::from(distance, 1e-3).within(0.0, f64::INFINITY).secant(wanted / distance, |distance| {
                let beyond = |(weight, t): &(f64, f64)| {
                    weight * students[wide].tail((distance - scales[narrow] * t) / scales[wide], Tail::Upper)
                };
                Tail::Upper.normal_quantile(all_nodes[narrow].iter().map(beyond).sum()) - wanted
            });
            distance
        };
        Ok(Self((0..=SHARES).map(solve).collect()))
    }

    fn at(&self, share: f64) -> f64 {
        let place = share * SHARES as f64;
        let step = (place as usize).min(SHARES - 1);
        self.0[step] + (place - step as f64) * (self.0[step + 1] - self.0[step])
    }
}

impl Race for MeanRace {
    fn wins(&self, more: f64) -> Result<[f64; 2]> {
        let (Some(first), Some(second)) = (Future::new(self.arms[0], more)?, Future::new(self.arms[1], more)?) else {
            return Ok([0.0; 2]);
        };
        let critical = Critical::new([first.df, second.df], self.threshold)?;
        let arms = [&first, &second];
        let noises = [quantity::of(&first.noise)?, quantity::of(&second.noise)?];
        let tables = noises.each_ref().map(|noise| TailTable::new(noise.as_ref()));
        let mut wins = [0.0; 2];
        for spreads in first.spreads.iter().flat_map(|one| second.spreads.iter().map(move |other| [one, other])) {
            // The wider arm's tail is smooth across the narrower one's nodes.
            let wide = usize::from(first.pull * spreads[0].scale < second.pull * spreads[1].scale);
            let (rival, rival_spread) = (arms[1 - wide], spreads[1 - wide]);
            let critical = |share: f64| critical.at(if wide == 0 { share } else { 1.0 - share });
            for (weight, noise) in &rival.noise_nodes {
                let weight = weight * spreads[0].weight * spreads[1].weight;
                if weight > NEGLIGIBLE {
                    let y = rival.drift + rival_spread.scale * noise;
                    let lead = (arms[wide].m - rival.m) - rival.pull * y;
                    let squared_scale = rival_spread.base + rival.growth * y * y;
                    let beyond =
                        |end: f64| if end == f64::INFINITY { 0.0 } else { tables[wide].tails(end.into()).upper };
                    let beats = |side: Tail| {
                        let range = arms[wide].beating(spreads[wide], lead, squared_scale, side, critical);
                        range.map_or(0.0, |[from, to]| beyond(from) - beyond(to))
                    };
                    wins[wide] += weight * beats(Tail::Upper);
                    wins[1 - wide] += weight * beats(Tail::Lower);
                }
            }
        }
        if wins.iter().any(|chance| chance.is_nan()) { Err(Error::out_of_range("the plan")) } else { Ok(wins) }
    }

    fn cost(&self) -> f64 {
        2e6
    }

    fn unit(&self) -> f64 {
        self.arms[0].pace.max(self.arms[1].pace).recip()
    }

    fn so_far(&self) -> f64 {
        self.arms.iter().map(|arm| arm.posterior[1] / arm.pace).fold(0.0, f64::max)
    }

    fn is_whole(&self) -> bool {
        true
    }
}
