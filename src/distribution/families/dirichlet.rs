//! Dirichlet: f(x) ∝ Π x_i^(alpha_i − 1), where the x_i are at least 0 and sum to 1.

use super::Beta;
use super::categories::{ALPHA, Categories, LABELS};
use super::prelude::*;
use crate::distribution::derived;
use crate::distribution::joint::shares_of;
use crate::numeric::saddle::{deviance, dirichlet_entropy, ln_peak};
use crate::numeric::sum::sum;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "dirichlet",
    aliases: &[],
    kind: Kind::Joint,
    description: "Density ∝ Π x_i^(alpha_i−1), for the shares of some categories, which sum to 1. Each label names a variable.",
    parameters: &[ALPHA, LABELS],
    example: r#"{"family": "dirichlet", "alpha": [4, 3, 2], "labels": ["red", "green", "blue"]}"#,
    build: |given| Ok(Dirichlet::new(Categories::named(given.vector(0), given.labels(1))?).into()),
};

/// A Dirichlet distribution.
#[derive(Clone, Debug)]
pub struct Dirichlet {
    pub(crate) categories: Categories,
    ln_peak: f64,
}

impl Dirichlet {
    /// The labels and their weights.
    pub fn categories(&self) -> &Categories {
        &self.categories
    }

    /// The distribution of these categories' shares.
    pub fn new(categories: Categories) -> Self {
        let peaks = sum(categories.alpha.iter().map(|&alpha| ln_peak(alpha)));
        Self { ln_peak: peaks - ln_peak(categories.size), categories }
    }
}

impl Member for Dirichlet {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn arguments(&self) -> Vec<Argument> {
        self.categories.arguments().into()
    }

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        operation.usual_cost() * count * self.categories.alpha.len() as f64
    }
}

/// How far a point's sum may be from 1, for the rounding of typed or computed shares.
const SUM_TOLERANCE: f64 = 1e-9;

/// The mode of Dirichlet(alpha). With more than two categories a pole covers a whole face.
fn mode(alpha: &[f64]) -> Option<Vec<f64>> {
    if let [a, b] = *alpha {
        return Some(vec![Beta::new(a, b).ok()?.mode()?, Beta::new(b, a).ok()?.mode()?]);
    }
    let total = sum(alpha.iter().map(|a| a - 1.0));
    (total > 0.0 && alpha.iter().all(|&a| a >= 1.0)).then(|| alpha.iter().map(|a| (a - 1.0) / total).collect())
}

impl Joint for Dirichlet {
    fn variables(&self) -> &[String] {
        &self.categories.labels
    }

    /// Independent Gammas at size·x, given their sum. The deviances absorb a sum just off 1.
    fn ln_pdf(&self, point: &[f64]) -> f64 {
        let size = self.categories.size;
        if !Domain::Probability.contains_all(point) || (sum(point.iter().copied()) - 1.0).abs() > SUM_TOLERANCE {
            return f64::NEG_INFINITY;
        }
        let term = |(&alpha, &x): (&f64, &f64)| match x {
            0.0 => ln_power_limit(alpha, 1.0 + size.ln()),
            x => -deviance(alpha, Wide::from(size) * x, size.mul_add(x, -alpha)) - x.ln(),
        };
        // Where a zero meets a pole there is no limit; `max` turns that NaN into a zero density.
        (self.ln_peak + sum(self.categories.alpha.iter().zip(point).map(term))).max(f64::NEG_INFINITY)
    }

    fn draw(&self, rng: &mut Rng, row: &mut [f64]) {
        self.categories.draw_shares(rng, row);
    }

    fn marginal(&self, variable: usize) -> Result<Distribution> {
        derived("a marginal", Beta::new(self.categories.alpha[variable], self.categories.others[variable]))
    }

    fn mode(&self) -> Option<Vec<f64>> {
        mode(&self.categories.alpha)
    }

    fn climb(&self, shares: &[(f64, &dyn Joint)], _: &[f64]) -> Vec<Vec<f64>> {
        let parts = shares_of::<Self>(shares);
        let blend = self.categories.blend(parts.iter().map(|(share, part)| (*share, &part.categories)));
        mode(&blend).into_iter().collect()
    }

    fn entropy(&self) -> Option<f64> {
        Some(dirichlet_entropy(&self.categories.alpha))
    }

    fn total(&self) -> Option<f64> {
        Some(1.0)
    }
}
