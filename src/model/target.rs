//! What about the data a comparison is of.

use crate::error::show;
use crate::numeric::Tail;

/// A figure of the data's distribution, in the data's units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The mean.
    Mean,
    /// The value that this share lies below.
    Quantile(f64),
    /// The standard deviation.
    Sd,
    /// The model's own parameter, whatever its units.
    Parameter,
}

/// The targets of counts.
pub const OF_COUNTS: &[&str] = &["mean", "parameter"];

/// The targets of continuous data.
pub const OF_AMOUNTS: &[&str] = &["mean", "median", "quantile", "parameter"];

impl Target {
    /// The median.
    pub const MEDIAN: Self = Self::Quantile(0.5);

    /// Its name in a model's list of targets.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mean => "mean",
            Self::Quantile(0.5) => "median",
            Self::Quantile(_) => "quantile",
            Self::Sd => "sd",
            Self::Parameter => "parameter",
        }
    }

    /// In words; `parameter` is those for the model's parameter.
    pub fn words(self, parameter: &str) -> String {
        match self {
            Self::Mean | Self::Quantile(0.5) => format!("the {}", self.name()),
            Self::Quantile(p) => format!("the {} quantile", show(p)),
            Self::Sd => "the standard deviation".to_owned(),
            Self::Parameter => parameter.to_owned(),
        }
    }

    /// Whether its estimate is only as good as the likelihood's shape.
    pub fn rests_on_shape(self) -> bool {
        matches!(self, Self::Quantile(_) | Self::Sd)
    }

    /// The standard normal's value of this target, if it is a mean or a quantile.
    pub fn normal_score(self) -> f64 {
        if let Self::Quantile(p) = self { Tail::Lower.normal_quantile(p) } else { 0.0 }
    }
}
