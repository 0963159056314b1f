//! Signs that the model does not fit the data.

use schemars::JsonSchema;
use serde::Serialize;

use super::dispersion::Dispersion;
use crate::error::quote;
use crate::numeric::Wide;
use crate::numeric::gamma::gamma_tails;

/// A probability under this is too small to be chance.
pub const SIGNIFICANCE: f64 = 0.001;

/// A doubt about an answer that is nevertheless computed as asked.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Warning {
    /// Its kind.
    pub code: WarningCode,
    /// The figures, and what to do.
    pub detail: String,
    /// In a comparison, the arm's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arm: Option<String>,
}

/// The kinds of doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "docs/models.md describes them")]
pub enum WarningCode {
    Overdispersion,
    PriorDataConflict,
    PoorFit,
    NoData,
    RowsDropped,
    NoMatch,
}

impl Warning {
    /// A warning about the whole answer.
    pub fn new(code: WarningCode, detail: impl Into<String>) -> Self {
        Self { code, detail: detail.into(), arm: None }
    }

    /// The same, about one arm.
    pub fn in_arm(self, name: &str) -> Self {
        Self { detail: format!("in arm {}, {}", quote(name), self.detail), arm: Some(name.to_owned()), ..self }
    }

    /// A warning if the units vary clearly more than the `assumed` multiple of the likelihood's variance.
    pub fn overdispersion(seen: Dispersion, assumed: f64) -> Option<Self> {
        let excess = seen.ratio / assumed;
        let unlikely = || gamma_tails(0.5 * seen.df, Wide::from(0.5 * seen.df * excess).into()).upper < SIGNIFICANCE;
        (excess > 1.5 && unlikely()).then(|| {
            Self::new(
                WarningCode::Overdispersion,
                format!(
                    "the values vary {} times as much as this likelihood allows, so the intervals are too narrow; \
                 send \"dispersion\": {}, or use /rank if they come from different groups",
                    rounded(seen.ratio.min(seen.most)),
                    rounded(seen.allowance())
                ),
            )
        })
    }

    /// The warning for values that lack the likelihood's shape.
    pub fn misshapen() -> Self {
        let detail = "the values do not have the shape that the likelihood assumes, and this quantity rests on that; \
                      choose another likelihood, or compare means";
        Self::new(WarningCode::PoorFit, detail)
    }

    /// The warning for an arm that has only its prior.
    pub fn no_data() -> Self {
        Self::new(WarningCode::NoData, "there is no data, so the figures are those of the prior alone")
    }

    /// The warning for data whose prior predictive tail is `probability`.
    pub fn conflict(probability: f64) -> Self {
        let chance = if probability > 0.0 { rounded(probability) } else { "under 1e-300".to_owned() };
        Self::new(
            WarningCode::PriorDataConflict,
            format!(
                "the prior gives data this extreme a probability of {chance}, and it moves the answer; \
                 check the units of both, or use a wider prior"
            ),
        )
    }
}

fn rounded(x: f64) -> String {
    if (0.1..1e6).contains(&x) { format!("{x:.1}") } else { format!("{x:.1e}") }
}
