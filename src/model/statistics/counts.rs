//! Counts by category, which update a Dirichlet prior: alpha + counts.

use super::{Discount, Statistics, inclusive_tails};
use crate::distribution::families::{BetaBinomial, Categories, Dirichlet};
use crate::error::Result;
use crate::numeric::Tails;
use crate::numeric::evidence::ln_dirichlet_occam_factor;
use crate::numeric::saddle::ln_sequence_peak;

/// A likelihood ∝ Π p_i^count_i.
#[derive(Clone, Debug)]
pub struct Counts {
    /// One count a category, in the prior's order.
    pub counts: Vec<f64>,
    /// The categories.
    pub labels: std::sync::Arc<[String]>,
    /// The log likelihood at its maximum.
    pub ln_peak: f64,
}

fn reweighted(prior: &Dirichlet, alpha: impl Iterator<Item = f64>) -> Result<Dirichlet> {
    Categories::new(alpha.collect(), prior.categories.labels.clone()).map(Dirichlet::new)
}

impl Statistics for Counts {
    type Prior = Dirichlet;

    fn is_empty(&self) -> bool {
        self.counts.iter().all(|&count| count == 0.0)
    }

    fn merged(&self, other: &Self) -> Self {
        let counts: Vec<f64> = self.counts.iter().zip(&other.counts).map(|(own, more)| own + more).collect();
        let gain = ln_sequence_peak(&counts) - ln_sequence_peak(&self.counts) - ln_sequence_peak(&other.counts);
        Self { counts, labels: self.labels.clone(), ln_peak: self.ln_peak + other.ln_peak + gain }
    }

    fn posterior(&self, prior: &Dirichlet) -> Result<Dirichlet> {
        reweighted(prior, prior.categories.alpha.iter().zip(&self.counts).map(|(alpha, count)| alpha + count))
    }

    fn ln_occam_factor(&self, prior: &Dirichlet) -> f64 {
        ln_dirichlet_occam_factor(&prior.categories.alpha, &self.counts)
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(self.ln_peak)
    }

    fn mle(&self) -> Option<Vec<f64>> {
        let n: f64 = self.counts.iter().sum();
        (n > 0.0).then(|| self.counts.iter().map(|count| count / n).collect())
    }

    /// Of each category's count. Two categories are one count.
    fn prior_tails(&self, prior: &Dirichlet, enough: f64) -> Result<Vec<Tails>> {
        let (Categories { alpha, others, .. }, n) = (&prior.categories, self.counts.iter().sum::<f64>().round());
        let tested = if alpha.len() == 2 { 1 } else { alpha.len() };
        let tails = |i: usize| {
            Ok(inclusive_tails(
                &BetaBinomial::new(n, alpha[i], others[i])?,
                self.counts[i].round(),
                enough / tested as f64,
            ))
        };
        (0..tested).map(tails).collect()
    }

    fn scaled(&self, factor: f64) -> Self {
        Self { counts: self.counts.iter().map(|count| factor * count).collect(), ..self.clone() }
    }

    fn discounted(prior: &Dirichlet, discount: Discount) -> Result<Dirichlet> {
        let discount = discount.limited(&prior.categories.alpha);
        reweighted(prior, prior.categories.alpha.iter().map(|&alpha| discount.shape(alpha)))
    }

    /// Jeffreys' prior.
    fn reference_prior(&self) -> Option<Dirichlet> {
        Categories::new(vec![0.5; self.counts.len()], self.labels.clone()).map(Dirichlet::new).ok()
    }
}
