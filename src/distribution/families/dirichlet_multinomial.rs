//! Dirichlet-multinomial: the counts of n draws whose category shares are Dirichlet(alpha).

use std::collections::BinaryHeap;

use super::BetaBinomial;
use super::binomial::TRIALS;
use super::categories::{ALPHA, Categories, LABELS};
use super::prelude::*;
use crate::distribution::joint::shares_of;
use crate::distribution::{compound, derived};
use crate::numeric::beta::Split;
use crate::numeric::evidence::ln_dirichlet_occam_factor;
use crate::numeric::random::BinomialDraws;
use crate::numeric::saddle::ln_multinomial_peak;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "dirichlet_multinomial",
    aliases: &[],
    kind: Kind::Joint,
    description: "How n draws fall into categories whose shares are Dirichlet(alpha). Each label names a variable.",
    parameters: &[TRIALS, ALPHA, LABELS],
    example: r#"{"family": "dirichlet_multinomial", "n": 12, "alpha": [4, 3, 2], "labels": ["red", "green", "blue"]}"#,
    build: |given| {
        Ok(DirichletMultinomial::new(given.number(0), Categories::named(given.vector(1), given.labels(2))?)?.into())
    },
};

/// A Dirichlet-multinomial distribution.
#[derive(Clone, Debug)]
pub struct DirichletMultinomial {
    n: f64,
    categories: Categories,
}

impl DirichletMultinomial {
    /// The labels and their weights.
    pub fn categories(&self) -> &Categories {
        &self.categories
    }

    /// Checks the parameters.
    pub fn new(n: f64, categories: Categories) -> Result<Self> {
        FAMILY.check(&[n])?;
        Ok(Self { n, categories })
    }
}

getters!(DirichletMultinomial: n);

impl Member for DirichletMultinomial {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn arguments(&self) -> Vec<Argument> {
        [Argument::Number(self.n)].into_iter().chain(self.categories.arguments()).collect()
    }

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        compound::cost(operation, count, self.n) * self.categories.alpha.len() as f64
    }
}

/// The most likely counts. One more in category i multiplies the mass by 1 + (alpha_i − 1)/(count + 1),
/// so this is D'Hondt's apportionment. Ties go to later categories, which leaves the smallest row.
fn mode(n: f64, alpha: &[f64]) -> Vec<f64> {
    let votes: f64 = alpha.iter().map(|a| (a - 1.0).max(0.0)).sum();
    let mut counts = vec![0.0; alpha.len()];
    if votes == 0.0 {
        let largest = (0..alpha.len()).max_by(|&i, &j| alpha[i].total_cmp(&alpha[j]));
        counts[largest.unwrap_or(0)] = n;
        return counts;
    }
    // Just under each quota, which leaves about one draw a category to hand out.
    for (count, a) in counts.iter_mut().zip(alpha) {
        *count = ((a - 1.0).max(0.0) / votes * n * (1.0 - 1e-12)).floor();
    }
    // Non-negative doubles order as their bits do.
    let claim = |i: usize, count: f64| (((alpha[i] - 1.0).max(0.0) / (count + 1.0)).to_bits(), i);
    let mut claims: BinaryHeap<_> = counts.iter().enumerate().map(|(i, &count)| claim(i, count)).collect();
    for _ in 0..(n - counts.iter().sum::<f64>()) as usize {
        if let Some((_, i)) = claims.pop() {
            counts[i] += 1.0;
            claims.push(claim(i, counts[i]));
        }
    }
    counts
}

impl Joint for DirichletMultinomial {
    fn variables(&self) -> &[String] {
        &self.categories.labels
    }

    fn ln_pdf(&self, counts: &[f64]) -> f64 {
        if !Domain::Count.contains_all(counts) || counts.iter().sum::<f64>() != self.n {
            return f64::NEG_INFINITY;
        }
        ln_multinomial_peak(counts) + ln_dirichlet_occam_factor(&self.categories.alpha, counts)
    }

    /// Each category takes a binomial share of the draws that the ones after it left.
    fn draw(&self, rng: &mut Rng, row: &mut [f64]) {
        self.categories.draw_shares(rng, row);
        let mut shares_before = vec![0.0; row.len()];
        for i in 1..row.len() {
            shares_before[i] = shares_before[i - 1] + row[i - 1];
        }
        let mut left = self.n;
        for (slot, before) in row.iter_mut().zip(shares_before).rev() {
            let chance = || Split::ratio((*slot).into(), before.into());
            *slot = if left == 0.0 { 0.0 } else { BinomialDraws::new(left, chance()).draw(rng) };
            left -= *slot;
        }
    }

    fn marginal(&self, variable: usize) -> Result<Distribution> {
        let Categories { alpha, others, .. } = &self.categories;
        derived("a marginal", BetaBinomial::new(self.n, alpha[variable], others[variable]))
    }

    fn mode(&self) -> Option<Vec<f64>> {
        Some(mode(self.n, &self.categories.alpha))
    }

    /// The mode under the averaged alpha, and the best move of one draw out of a few categories.
    fn climb(&self, shares: &[(f64, &dyn Joint)], from: &[f64]) -> Vec<Vec<f64>> {
        let parts = shares_of::<Self>(shares);
        let blend = self.categories.blend(parts.iter().map(|(share, part)| (*share, &part.categories)));
        // The factor by which the mass grows when category i gains its `count`-th draw.
        let gain = |alpha: &[f64], i: usize, count: f64| (alpha[i] + (count - 1.0)) / count;
        let mut givers: Vec<usize> = (0..from.len()).filter(|&i| from[i] > 0.0).collect();
        givers.sort_by(|&i, &j| gain(&blend, i, from[i]).total_cmp(&gain(&blend, j, from[j])));
        let best_move = |&giver: &usize| {
            let growth = |taker: usize| -> f64 {
                let of = |alpha: &[f64]| gain(alpha, taker, from[taker] + 1.0) / gain(alpha, giver, from[giver]);
                parts.iter().map(|(share, part)| share * of(&part.categories.alpha)).sum()
            };
            let takers = (0..from.len()).filter(|&taker| taker != giver).map(|taker| (growth(taker), taker));
            let (_, taker) = takers.max_by(|a, b| a.0.total_cmp(&b.0))?;
            let mut moved = from.to_vec();
            moved[taker] += 1.0;
            moved[giver] -= 1.0;
            Some(moved)
        };
        givers.iter().take(8).filter_map(best_move).chain([mode(self.n, &blend)]).collect()
    }

    fn is_discrete(&self) -> bool {
        true
    }

    fn total(&self) -> Option<f64> {
        Some(self.n)
    }
}
