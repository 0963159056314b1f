//! A monitor's `state`. Callers store it, so every later release must read format 1.

use super::prelude::*;
use crate::analysis::monitor::{Belief, FIRST, Memory, RUN, Rounding, Scatter};
use crate::model::Likelihood;
use crate::model::series::Step;

/// What a monitor is run with.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    pub discount: f64,
    pub dispersion: Option<f64>,
    pub alarm: f64,
    pub level: f64,
}

impl Settings {
    pub(super) fn usual(likelihood: &dyn Likelihood) -> Self {
        let discount = if likelihood.can_discount() { 0.99 } else { 1.0 };
        Self { discount, dispersion: None, alarm: 0.001, level: level(None) }
    }
}

/// All that a monitor needs to go on. Store it whole, and send it back as it is.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "MonitorState")]
pub(super) struct State {
    /// 1.
    format: u32,
    #[schemars(with = "shape::Likelihood")]
    likelihood: LikelihoodName,
    discount: f64,
    /// Null if it is estimated.
    dispersion: Option<f64>,
    alarm: f64,
    level: f64,
    /// Null while the values leave it improper.
    posterior: Option<Distribution>,
    /// The one value seen so far, while the posterior is null.
    constant: Option<Constant<f64, f64>>,
    scatter: StoredScatter<f64, f64>,
    rounding: StoredRounding<f64, f64>,
    /// The values since a start without a prior; null from the twelfth on.
    first: Option<Steps<Vec<f64>>>,
    /// The latest values, as far back as all are unusual; at most five.
    run: Steps<Vec<f64>>,
}

/// A state as an earlier call gave it.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "MonitorStateInput")]
pub(super) struct StateInput {
    #[expect(dead_code, reason = "there is one format, so reading it is the whole check")]
    format: Whole<1, 1>,
    likelihood: Given<shape::Likelihood>,
    discount: PositiveProbability,
    dispersion: Option<Ratio>,
    alarm: Fraction,
    level: Fraction,
    posterior: Option<Given<DistributionInput>>,
    constant: Option<Constant<Given<Real>, Ratio>>,
    scatter: StoredScatter<NonNegative, Positive>,
    rounding: StoredRounding<Real, Positive>,
    first: Option<Steps<Given<Vec<Real>>>>,
    run: Steps<Given<Vec<Real>>>,
}

/// A value, and how many times it was seen.
#[derive(Deserialize, Serialize, JsonSchema)]
#[schemars(rename = "MonitorConstant")]
struct Constant<Value, Times> {
    value: Value,
    times: Times,
}

/// The running estimate of the dispersion.
#[derive(Deserialize, Serialize, JsonSchema)]
#[schemars(rename = "MonitorScatter")]
struct StoredScatter<Amount, Size> {
    /// The values' variance over the likelihood's.
    ratio: Amount,
    /// How many values that is worth.
    weight: Amount,
    /// Their mean trials or exposure.
    size: Size,
}

/// What shows that measurements are rounded.
#[derive(Deserialize, Serialize, JsonSchema)]
#[schemars(rename = "MonitorRounding")]
struct StoredRounding<Value, Gap> {
    /// The latest value.
    last: Option<Value>,
    /// The least difference between two unequal values in a row.
    gap: Option<Gap>,
    /// Whether two in a row were equal.
    ties: bool,
}

/// Some values of the series.
#[derive(Deserialize, Serialize, JsonSchema)]
#[schemars(rename = "MonitorSteps")]
struct Steps<Column> {
    values: Column,
    /// The trials or exposure of each; 1 for a likelihood that has none.
    sizes: Column,
}

impl State {
    pub(super) fn new(chosen: &Chosen, settings: Settings, memory: Memory) -> Self {
        let Settings { discount, dispersion, alarm, level } = settings;
        let Scatter { ratio, weight, size } = memory.scatter;
        let Rounding { last, gap, has_ties } = memory.rounding;
        let columns = |steps: Vec<Step>| {
            let (values, sizes) = steps.iter().map(|step| (step.value, step.size)).unzip();
            Steps { values, sizes }
        };
        let (posterior, constant) = match memory.belief {
            Belief::Nothing => (None, None),
            Belief::Constant(step, times) => (None, Some(Constant { value: step.value, times })),
            Belief::Proper(posterior) => (Some(posterior), None),
        };
        Self {
            format: 1,
            likelihood: chosen.name(),
            discount,
            dispersion,
            alarm,
            level,
            posterior,
            constant,
            scatter: StoredScatter { ratio, weight, size },
            rounding: StoredRounding { last, gap, ties: has_ties },
            first: memory.first.map(columns),
            run: columns(memory.run),
        }
    }
}

impl StateInput {
    pub(super) fn settings(&self) -> Settings {
        Settings {
            discount: self.discount.0,
            dispersion: self.dispersion.map(f64::from),
            alarm: self.alarm.0,
            level: self.level.0,
        }
    }

    /// The model, with the posterior as its prior.
    pub(super) fn choose(&self, context: &Context) -> Result<Chosen> {
        Candidates::read(context.at(self.likelihood))?.choose(context.at_some(self.posterior), "posterior")
    }

    pub(super) fn memory(&self, chosen: &Chosen, context: &Context) -> Result<Memory> {
        let likelihood = chosen.likelihood.as_ref();
        let belief = match (&chosen.prior, &self.constant) {
            (None, None) => Belief::Nothing,
            (Some(posterior), None) => Belief::Proper(posterior.clone()),
            (None, Some(Constant { value, times })) => {
                Belief::Constant(checked(likelihood, context.at(*value), 1.0)?, times.0)
            }
            (Some(_), Some(constant)) => {
                return Err(context.at(constant.value).invalid("a state has a posterior or a constant, not both"));
            }
        };
        let StoredScatter { ratio, weight, size } = self.scatter;
        let StoredRounding { last, gap, ties } = self.rounding;
        Ok(Memory {
            belief,
            scatter: Scatter { ratio: ratio.0, weight: weight.0, size: size.0 },
            rounding: Rounding { last: last.map(f64::from), gap: gap.map(f64::from), has_ties: ties },
            first: self.first.as_ref().map(|first| first.read(likelihood, FIRST - 1, context)).transpose()?,
            run: self.run.read(likelihood, RUN - 1, context)?,
        })
    }
}

impl Steps<Given<Vec<Real>>> {
    fn read(&self, likelihood: &dyn Likelihood, most: usize, context: &Context) -> Result<Vec<Step>> {
        let values = context.at(self.values).items_up_to(most, "values here")?;
        let sizes = context.at(self.sizes).numbers(Domain::Positive)?;
        if sizes.len() != values.len() {
            return Err(context.at(self.sizes).must_be("as many numbers as values has"));
        }
        values.into_iter().zip(&sizes).map(|(value, &size)| checked(likelihood, value, size)).collect()
    }
}

fn checked(likelihood: &dyn Likelihood, value: Node, size: f64) -> Result<Step> {
    let step = Step { value: value.number(Domain::Real)?, size };
    likelihood.check_step(step).map_err(|_| value.must_be("a value that the likelihood can give at its size"))?;
    Ok(step)
}
