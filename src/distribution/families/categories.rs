//! Labelled categories with Dirichlet weights, shared by the two Dirichlet families.

use std::collections::HashSet;
use std::sync::Arc;

use super::prelude::*;
use crate::distribution::Takes;
use crate::error::{Error, quote};
use crate::json::Fields;
use crate::numeric::random::GammaDraws;
use crate::numeric::sum::sum;

/// The most categories of one distribution.
pub const MAX_CATEGORIES: usize = 20_000;

/// The longest label, in bytes. An answer repeats each label many times.
pub const MAX_LABEL_BYTES: usize = 256;

pub(super) const ALPHA: Parameter = Parameter::numbers("alpha", Domain::Shape, "each category's weight");
pub(super) const LABELS: Parameter =
    Parameter::new("labels", Takes::Labels, "the categories' names; \"0\", \"1\", … if left out");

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
        if labels.len() != alpha.len() {
            let detail = format!("alpha has {} values and labels has {}; give equally many", alpha.len(), labels.len());
            return Err(Error::invalid(detail).within("labels"));
        }
        let rest = |i: usize| sum(alpha[..i].iter().chain(&alpha[i + 1..]).copied());
        let others = alpha.iter().enumerate().map(|(i, &a)| if a > 0.5 * size { rest(i) } else { size - a }).collect();
        Ok(Self { draws: alpha.iter().map(|&a| GammaDraws::new(a)).collect(), others, size, alpha, labels })
    }

    pub(super) fn read(fields: Fields) -> Result<Self> {
        let weights = fields.require("alpha")?;
        let count = weights.items_up_to(MAX_CATEGORIES, "categories")?.len();
        let alpha = weights.numbers(Domain::Shape)?.to_vec();
        let labels = match fields.get("labels") {
            None => (0..count).map(|index| index.to_string()).collect(),
            Some(labels) => {
                let mut seen = HashSet::new();
                let read = |label: crate::json::Node<'_>| match label.text()? {
                    text if text.len() > MAX_LABEL_BYTES => {
                        Err(label.must_be(&format!("at most {MAX_LABEL_BYTES} bytes long")))
                    }
                    text if !seen.insert(text.to_owned()) => {
                        Err(label.invalid(format!("the label {} is repeated; give each category its own", quote(text))))
                    }
                    text => Ok(text.to_owned()),
                };
                labels.items_up_to(MAX_CATEGORIES, "categories")?.into_iter().map(read).collect::<Result<_>>()?
            }
        };
        Self::new(alpha, labels).map_err(|error| fields.node.blame(error))
    }

    pub(super) fn arguments(&self) -> [Value; 2] {
        [self.alpha.to_value(), self.labels.to_value()]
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
