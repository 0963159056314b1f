//! The summary of a distribution: moments, mode, intervals and, for a joint one, its marginals.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::distribution::families::StudentT;
use crate::distribution::{Distribution, Joint, Operation, Scalar, Sigma};
use crate::domain::MAX_COUNT;
use crate::error::Result;
use crate::numeric::{Tail, Wide};
use crate::work::Work;

/// One value for each variable, in order.
pub type ByName<T> = IndexMap<String, T>;

/// The summary of any distribution.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "the usual kind is not worth an allocation")]
pub enum Summary {
    /// Of one number.
    Scalar(ScalarSummary),
    /// Of several variables.
    Joint(Box<JointSummary>),
}

/// The summary of one number. A moment is infinite where it diverges one way, and null where it is undefined.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[expect(missing_docs, reason = "the usual names")]
pub struct ScalarSummary {
    pub mean: Option<f64>,
    pub variance: Option<f64>,
    pub sd: Option<f64>,
    pub skewness: Option<f64>,
    pub excess_kurtosis: Option<f64>,
    pub median: Outcome,
    /// Null where there is no single one.
    pub mode: Option<Outcome>,
    pub support: [Outcome; 2],
    pub level: Exact<f64>,
    /// Equal-tailed.
    pub interval: [Outcome; 2],
    /// The highest-density interval of a continuous family; null where that region is not one interval.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hdi: Option<Option<[f64; 2]>>,
    /// In nats, of a continuous family.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entropy: Option<Option<f64>>,
    /// Of a beta or a gamma.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub log_normalizer: Option<f64>,
}

/// The summary of several variables.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct JointSummary {
    /// The marginals' means.
    pub mean: ByName<Option<f64>>,
    /// The marginals' variances.
    pub variance: ByName<Option<f64>>,
    /// The joint mode.
    pub mode: ByName<Option<Outcome>>,
    /// In nats, where it has a closed form.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entropy: Option<f64>,
    /// Each variable by itself.
    pub marginals: ByName<Described>,
    /// The normal of mu where lambda is at its mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mu_given_mean_lambda: Option<Described>,
    /// The data's standard deviation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sigma: Option<Sigma>,
    /// The correlations of a regression's coefficients at any one lambda, by rows in the order of its labels.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correlation: Option<Vec<Vec<f64>>>,
}

/// A distribution with its summary.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[expect(missing_docs, reason = "the types say it")]
pub struct Described {
    pub distribution: Distribution,
    pub summary: Summary,
}

/// The middle and the ends of an uncertain number.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Quantiles {
    /// The median.
    pub median: f64,
    /// The equal-tailed interval.
    pub interval: [f64; 2],
}

/// A value that a writer must not round.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(inline, description = "")]
pub struct Exact<T>(pub T);

/// A value that a variable can take.
#[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
#[schemars(with = "f64", inline, description = "")]
pub struct Outcome {
    /// The value.
    pub value: f64,
    /// Whether it is written as an integer.
    pub is_count: bool,
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match self.is_count {
            true if self.value.abs() <= MAX_COUNT => serializer.serialize_i64(self.value as i64),
            true => Exact(self.value).serialize(serializer),
            false => serializer.serialize_f64(self.value),
        }
    }
}

impl Summary {
    /// About how many numbers that of `distribution` holds, with the distribution itself.
    pub fn size(distribution: &Distribution) -> usize {
        20 * distribution.width() + 4 * distribution.extent() + 2 * distribution.matrix_cells()
    }

    /// The summary, with intervals that hold `level`.
    pub fn new(distribution: &Distribution, level: f64, work: &Work) -> Result<Self> {
        let (scalar, mode, density) = match distribution {
            Distribution::Continuous(inner) => (inner.as_ref() as &dyn Scalar, inner.mode(), Some(inner)),
            Distribution::Discrete(inner) => (inner.as_ref() as _, Some(inner.mode()), None),
            Distribution::Joint(joint) => {
                return Ok(Self::Joint(JointSummary::new(joint.as_ref(), level, work)?.into()));
            }
        };
        let moments = scalar.moments();
        let outcome = |value: f64| Outcome { value, is_count: density.is_none() };
        let [lower, upper] = Tail::interval(level);
        let [median, low, high] = distribution.quantiles([(0.5, Tail::Lower), lower, upper]).map(outcome);
        Ok(Self::Scalar(ScalarSummary {
            mean: moments.mean,
            variance: moments.variance.map(Wide::value),
            sd: moments.sd(),
            skewness: moments.skewness,
            excess_kurtosis: moments.excess_kurtosis,
            median,
            mode: mode.map(outcome),
            support: scalar.support().map(outcome),
            level: Exact(level),
            interval: [low, high],
            hdi: density.map(|density| density.hdi(level)),
            entropy: density.map(|density| density.entropy()),
            log_normalizer: density.and_then(|density| density.ln_normalizer()),
        }))
    }

    /// The summary of one number, if this is one.
    pub fn scalar(&self) -> Option<&ScalarSummary> {
        if let Self::Scalar(scalar) = self { Some(scalar) } else { None }
    }
}

impl ScalarSummary {
    /// From the summary of a standard Student-t to that of `t`, which has the same degrees of freedom.
    fn moved_to(&self, t: &StudentT) -> Self {
        let moments = t.moments();
        let moved = |x: f64| t.loc() + t.scale() * x;
        let outcome = |outcome: Outcome| Outcome { value: moved(outcome.value), ..outcome };
        Self {
            mean: moments.mean,
            variance: moments.variance.map(Wide::value),
            sd: moments.sd(),
            median: outcome(self.median),
            mode: self.mode.map(outcome),
            interval: self.interval.map(outcome),
            hdi: self.hdi.map(|hdi| hdi.map(|ends| ends.map(moved))),
            entropy: self.entropy.map(|entropy| entropy.map(|entropy| entropy + t.scale().ln())),
            ..self.clone()
        }
    }
}

impl Described {
    /// Summarizes `distribution`.
    pub fn new(distribution: Distribution, level: f64, work: &Work) -> Result<Self> {
        Ok(Self { summary: Summary::new(&distribution, level, work)?, distribution })
    }
}

/// One of `values` for each of `names`.
pub fn by_name<T>(names: &[String], values: impl IntoIterator<Item = T>) -> ByName<T> {
    names.iter().cloned().zip(values).collect()
}

impl JointSummary {
    fn new(joint: &dyn Joint, level: f64, work: &Work) -> Result<Self> {
        let names = joint.variables();
        let variables: Vec<usize> = (0..names.len()).collect();
        let each = joint.cost(Operation::Summary, 1.0) / names.len() as f64;
        // A regression's coefficients differ only in location and scale, so one summary serves them all.
        let standard = joint.standard_marginal().map(|t| Summary::new(&t?, level, work)).transpose()?;
        let describe = |&index: &usize| {
            let distribution = joint.marginal(index)?;
            match (standard.as_ref().and_then(Summary::scalar), distribution.downcast()) {
                (Some(standard), Some(t)) => {
                    Ok(Described { summary: Summary::Scalar(standard.moved_to(t)), distribution })
                }
                _ => Described::new(distribution, level, work),
            }
        };
        let marginals = work.map_runs(&variables, each, describe)?;
        let summaries = || marginals.iter().filter_map(|marginal| marginal.summary.scalar());
        let mode = joint.mode();
        let mode_of = |&index: &usize| Some(Outcome { value: mode.as_ref()?[index], is_count: joint.is_discrete() });
        let conditional = joint.mu_given_mean_lambda().map(|normal| Described::new(normal?, level, work));
        Ok(Self {
            mean: by_name(names, summaries().map(|summary| summary.mean)),
            variance: by_name(names, summaries().map(|summary| summary.variance)),
            mode: by_name(names, variables.iter().map(mode_of)),
            entropy: joint.entropy(),
            marginals: by_name(names, marginals),
            mu_given_mean_lambda: conditional.transpose()?,
            sigma: joint.sigma(level),
            correlation: joint.correlation(),
        })
    }
}

/// What to expect of a number: its mean, or its median where that is not finite.
pub fn expected(distribution: &Distribution) -> f64 {
    let mean = distribution.scalar().and_then(|scalar| scalar.moments().mean);
    mean.filter(|mean| mean.is_finite()).unwrap_or_else(|| distribution.quantile(0.5, Tail::Lower))
}
