//! Signs that the model does not fit the data.

use crate::json::{ToValue, Value};
use crate::numeric::Wide;
use crate::numeric::gamma::gamma_tails;

/// A probability under this is too small to be chance.
pub const SIGNIFICANCE: f64 = 0.001;

/// A doubt about an answer that is nevertheless computed as asked.
#[derive(Clone, Debug, PartialEq)]
pub struct Warning {
    /// `overdispersion`, `prior_data_conflict` or `weak_fit`.
    pub code: &'static str,
    /// The figures, and what to do.
    pub detail: String,
}

impl Warning {
    /// A warning if Pearson's `statistic`, over `cells` counts with one fitted rate, is too large.
    pub fn overdispersion(statistic: f64, cells: usize) -> Option<Self> {
        let df = cells.checked_sub(1).filter(|&df| df > 0)? as f64;
        let unlikely = || gamma_tails(0.5 * df, Wide::from(0.5 * statistic).into()).upper < SIGNIFICANCE;
        (statistic > 1.5 * df && unlikely()).then(|| Self {
            code: "overdispersion",
            detail: format!(
                "the counts vary {} times as much as this likelihood allows, so the intervals are too narrow; \
                 if they come from different groups, fit a prior to them with /prior or use /rank",
                rounded(statistic / df)
            ),
        })
    }

    /// The warning for a fitted prior whose `mean` is far from every group's rate.
    pub fn weak_fit(mean: f64) -> Self {
        Self {
            code: "weak_fit",
            detail: format!(
                "these groups are too few to outweigh the hyperprior, so the fitted prior is vague, and its mean \
                 of {} is far from every group's rate; add groups, or state a prior from your beliefs",
                rounded(mean)
            ),
        }
    }

    /// The warning for data whose prior predictive tail is `probability`.
    pub fn conflict(probability: f64) -> Self {
        let chance = if probability > 0.0 { rounded(probability) } else { "under 1e-300".to_owned() };
        Self {
            code: "prior_data_conflict",
            detail: format!(
                "the prior gives data this extreme a probability of {chance}; \
                 check the units of both, or use a wider prior"
            ),
        }
    }
}

fn rounded(x: f64) -> String {
    if (0.1..1e6).contains(&x) { format!("{x:.1}") } else { format!("{x:.1e}") }
}

impl ToValue for Warning {
    fn to_value(&self) -> Value {
        Value::object([("code", self.code.to_value()), ("detail", self.detail.to_value())])
    }
}
