//! Labelled categories with Dirichlet weights, shared by the two Dirichlet families.

use std::collections::HashSet;
use std::sync::Arc;

use super::prelude::*;
use crate::distribution::Takes;
use crate::error::{Error, at_most, equally_many, quote};
use crate::numeric::random::GammaDraws;
use crate::numeric::sum::sum;

/// The most categories of one distribution.
pub const MAX_CATEGORIES: usize = 20_000;

/// The longest label, in bytes. An answer repeats each label many times.
pub const MAX_LABEL_BYTES: usize = 256;

pub(super) const ALPHA: Parameter = Parameter::numbers("alpha", Domain::Shape, "each category's weight");
pub(super) const LABELS: Parameter =
    Parameter::new("labels", Takes::Labels, "the categories' names; \"0\", \"1\", … if left out").optional();

/// Two or more categories, each with a name and a positive weight.
#[derive(Clone, Debug)]
pub struct Categories {
    pub(crate) alpha: Vec<f64>,
    pub(crate) labels: Arc<[String]>,
    /// The sum of all weights.
    pub(super) size: f64,
    /// For each category the sum of the others' weights, which `size − alpha` would lose.
    pub(crate) others: Vec<f64>,
    draws: Vec<GammaDraws>,
}

impl Categories {
    /// Checks the weights against the labels, which must differ from each other.
    pub fn new(alpha: Vec<f64>, labels: Arc<[String]>) -> Result<Self> {
        let size = sum(alpha.iter().copied());
        if alpha.len() < 2 || !Domain::Shape.contains_all(&alpha) || !Domain::Shape.contains(size) {
            return Err(Error::invalid("alpha must hold two or more positive weights, whose sum is at most 1e300")
                .within("alpha"));
        }
        equally_many(("alpha", alpha.len()), ("labels", labels.len()))?;
        let rest = |i: usize| sum(alpha[..i].iter().chain(&alpha[i + 1..]).copied());
        let others = alpha.iter().enumerate().map(|(i, &a)| if a > 0.5 * size { rest(i) } else { size - a }).collect();
        let draws = alpha.iter().map(|&a| GammaDraws::new(a)).collect();
        Ok(Self { alpha, labels, size, others, draws })
    }

    /// Checks the labels too, which are "0", "1", … if there are none.
    pub fn named(alpha: &[f64], labels: Option<Arc<[String]>>) -> Result<Self> {
        at_most(MAX_CATEGORIES, alpha.len(), "categories").map_err(|error| error.within("alpha"))?;
        let labels = labels.unwrap_or_else(|| default_labels(alpha.len()));
        check_labels(&labels).map_err(|error| error.within("labels"))?;
        Self::new(alpha.to_vec(), labels)
    }

    /// Each category's weight.
    pub fn alpha(&self) -> &[f64] {
        &self.alpha
    }

    /// Each category's name.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    pub(super) fn arguments(&self) -> [Argument; 2] {
        [Argument::Numbers(self.alpha.clone().into()), Argument::Labels(self.labels.clone())]
    }

    /// Draws the shares as Gammas over their sum, in logs if one of them underflows.
    pub(super) fn draw_shares(&self, rng: &mut Rng, row: &mut [f64]) {
        let mut in_logs = false;
        for (index, draws) in self.draws.iter().enumerate() {
            let gamma = draws.draw(rng);
            if !in_logs && matches!(gamma, Wide::Log(_)) {
                row[..index].iter_mut().for_each(|earlier| *earlier = earlier.ln());
                in_logs = true;
            }
            row[index] = if in_logs { gamma.ln() } else { gamma.value() };
        }
        if in_logs {
            let largest = row.iter().copied().fold(f64::NEG_INFINITY, f64::max);
            row.iter_mut().for_each(|slot| *slot = (*slot - largest).exp());
        }
        let total: f64 = row.iter().sum();
        row.iter_mut().for_each(|slot| *slot /= total);
    }

    /// The weighted mean of the parts' weights.
    pub(super) fn blend<'a>(&self, parts: impl Iterator<Item = (f64, &'a Self)>) -> Vec<f64> {
        // Measured from 1, so that weights of exactly 1 stay so.
        let mut excess = vec![0.0; self.alpha.len()];
        for (share, part) in parts {
            excess.iter_mut().zip(&part.alpha).for_each(|(sum, a)| *sum += share * (a - 1.0));
        }
        excess.into_iter().map(|excess| (1.0 + excess).max(f64::MIN_POSITIVE)).collect()
    }
}

/// "0", "1", …
pub fn default_labels(count: usize) -> Arc<[String]> {
    (0..count).map(|index| index.to_string()).collect()
}

/// Refuses labels that are too many, too long or repeated.
pub fn check_labels(labels: &[String]) -> Result<()> {
    at_most(MAX_CATEGORIES, labels.len(), "categories")?;
    let mut seen = HashSet::new();
    for (index, label) in labels.iter().enumerate() {
        if label.len() > MAX_LABEL_BYTES {
            return Err(Error::item(index, &quote(label), format!("at most {MAX_LABEL_BYTES} bytes long")));
        }
        if !seen.insert(label) {
            let detail = format!("the label {} is repeated; give each its own", quote(label));
            return Err(Error::invalid(detail).within(&index.to_string()));
        }
    }
    Ok(())
}
