//! `/compare`.

use super::arms::{ArmInput, Entry, Setting, read_arms};
use super::prelude::*;
use crate::analysis::compare::{self, Arm, Question, Readout, Rope};
use crate::analysis::plot_range::{Curve, curve};
use crate::model::target::Target;
use crate::numeric::Tail;

pub(super) fn route() -> Route {
    Route::new("/compare", "Which arm is best, and what choosing wrongly costs", plan).dropping_rows()
        .example("A/B test", r#"{"likelihood": "binomial", "arms": [{"name": "control", "data": {"successes": 120, "trials": 2400}}, {"name": "new", "data": {"successes": 151, "trials": 2380}}]}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// From 2 to 200.
    arms: Given<Either<Vec<ArmInput>, Split>>,
    /// If left out, binomial for successes and failures, and otherwise normal.
    likelihood: Option<Given<shape::Likelihood>>,
    /// For the arms that give data. The reference prior if left out.
    prior: Option<Given<DistributionInput>>,
    /// An arm's name. Default: the first arm.
    baseline: Option<Given<String>>,
    goal: Option<Goal>,
    /// What is compared. Default: the data's mean.
    quantity: Option<Given<Either<NamedQuantity, QuantileQuantity>>>,
    /// The data's variance over the likelihood's: the data counts 1/dispersion times. Estimated if left out.
    dispersion: Option<Ratio>,
    /// The changes from the baseline that are too small to matter.
    rope: Option<Given<RopeInput>>,
    /// Adds each arm's density at this many points.
    curve: Option<Whole<2, 1000>>,
    /// The probability that each interval holds. Default 0.95.
    level: Option<Fraction>,
}

/// A region of practical equivalence: one of the two, as its low and its high end.
#[derive(Deserialize, JsonSchema)]
struct RopeInput {
    /// Of arm − baseline.
    difference: Option<Given<[Extended; 2]>>,
    /// Of arm / baseline − 1: 0.02 is 2%.
    lift: Option<Given<[Extended; 2]>>,
}

/// Default maximize.
#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Goal {
    Maximize,
    Minimize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum NamedQuantity {
    Mean,
    Median,
    Sd,
    Parameter,
}

#[derive(Deserialize, JsonSchema)]
struct QuantileQuantity {
    /// The share of the data that lies below it.
    quantile: Fraction,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    arms: Vec<ComparedArm>,
    /// What was compared, in words.
    quantity: String,
    /// Signs that the model does not fit the data.
    warnings: Vec<Warning>,
}

#[derive(Serialize, JsonSchema)]
struct ComparedArm {
    name: String,
    posterior: Distribution,
    /// The data counted 1/dispersion times.
    dispersion: f64,
    #[serde(flatten)]
    readout: Readout,
    /// The quantity's density.
    #[serde(skip_serializing_if = "Option::is_none")]
    curve: Option<Curve>,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let setting = Setting {
        likelihood: context.at_some(request.likelihood),
        prior: context.at_some(request.prior),
        target: context.at_some(request.quantity).map(read_target).transpose()?,
        dispersion: request.dispersion.map(f64::from),
    };
    let (entries, quantity) = read_arms(context.at(request.arms), setting, context)?;
    let baseline = context.at_some(request.baseline).map_or(Ok(0), |name| find_arm(name, &entries))?;
    let better = Tail::lower_if(request.goal == Some(Goal::Minimize));
    let rope = context.at_some(request.rope).map(read_rope).transpose()?;
    let question = Question { baseline, better, level: level(request.level), rope };
    let notes = context.table_warnings();
    let points = request.curve.map(|points| points.0);

    let arms: Vec<Arm> = entries.iter().map(|entry| entry.arm.clone()).collect();
    let values = entries.iter().map(|entry| 16 + 2 * points.unwrap_or(0) + 4 * entry.posterior.extent()).sum();
    Plan::new(Cost::document(compare::cost(&arms, baseline), values), move |work| {
        let mut readouts = compare::compare(&arms, question, work)?;
        for (entry, readout) in entries.iter().zip(&mut readouts) {
            if let Some(versus) = &mut readout.versus_baseline {
                versus.log_bayes_factor = entry.ln_bayes_factor(&entries[baseline]);
            }
        }
        let warnings = [Ok(notes)]
            .into_iter()
            .chain(entries.iter().map(|entry| entry.warnings(work)))
            .collect::<Result<Vec<_>>>()?
            .concat();
        let row = |(entry, readout): (Entry, Readout)| ComparedArm {
            dispersion: entry.update.map_or(1.0, |update| update.dispersion),
            curve: points.map(|points| curve(entry.arm.quantity.as_ref(), points)),
            name: entry.name,
            posterior: entry.posterior,
            readout,
        };
        Ok(Answer { arms: entries.into_iter().zip(readouts).map(row).collect(), quantity, warnings })
    })
}

fn read_rope(given: Node) -> Result<Rope> {
    let range = |ends: Node| match ends.numbers(Domain::Extended)?[..] {
        [low, high] if low < high => Ok([low, high]),
        _ => Err(ends.must_be("a low and then a higher end, such as [-0.01, 0.01]")),
    };
    match given.read(&[])? {
        RopeInput { difference: Some(ends), lift: None } => range(ends.within(given)).map(Rope::Difference),
        RopeInput { difference: None, lift: Some(ends) } => range(ends.within(given)).map(Rope::Lift),
        _ => Err(given.invalid("give the region as exactly one of \"difference\" and \"lift\"")),
    }
}

fn read_target(given: Node) -> Result<Target> {
    if given.is_object() {
        return given.read(&[]).map(|QuantileQuantity { quantile }| Target::Quantile(quantile.0));
    }
    Ok(match given.read(&[])? {
        NamedQuantity::Mean => Target::Mean,
        NamedQuantity::Median => Target::MEDIAN,
        NamedQuantity::Sd => Target::Sd,
        NamedQuantity::Parameter => Target::Parameter,
    })
}

fn find_arm(name: Node, entries: &[Entry]) -> Result<usize> {
    let names = entries.iter().map(|entry| entry.name.as_str());
    let found = names.clone().position(|known| Some(known) == name.as_text());
    found.ok_or_else(|| name.must_be(&format!("an arm's name: {}", list(names))))
}
