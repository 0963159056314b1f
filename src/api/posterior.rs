//! `/posterior`.

use super::predict::{Asked, Predictions};
use super::prelude::*;
use crate::analysis::summary::{Described, by_name};
use crate::model::update::Options;

pub(super) fn route() -> Route {
    Route::new("/posterior", "Update a prior with data", plan).dropping_rows()
        .example("conversions", r#"{"likelihood": "binomial", "prior": {"family": "beta", "a": 1, "b": 1}, "data": {"successes": 41, "trials": 500}}"#)
        .example("measurements", r#"{"likelihood": "normal", "data": [9.8, 10.4, 10.1, 9.6, 10.3]}"#)
        .example("forecast", r#"{"likelihood": "poisson", "data": [3, 5, 2, 4, 6, 3, 1], "predict": {"exposure": 7}}"#)
        .example("trend", r#"{"likelihood": "linear", "data": {"y": [12, 15, 14, 19, 21], "x": {"week": [1, 2, 3, 4, 5]}}, "predict": {"x": {"week": [6, 7]}}}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    likelihood: Given<shape::Likelihood>,
    /// A conjugate prior or a mixture of them. The reference prior if left out.
    prior: Option<Given<DistributionInput>>,
    data: Given<shape::Data>,
    predict: Option<Given<shape::Predict>>,
    /// The probability that each interval holds. Default 0.95.
    level: Option<Fraction>,
    /// The data's variance over the likelihood's: the data counts 1/dispersion times. Default 1.
    dispersion: Option<Ratio>,
    /// Weakens the prior first, so that old data is forgotten. Default 1.
    discount: Option<PositiveProbability>,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    /// The next call's prior.
    posterior: Distribution,
    estimates: Estimates,
    summary: Summary,
    /// The distribution of new data; null for a regression, unless predict gives one row as numbers.
    predictive: Option<Described>,
    /// Of a regression whose predict gives columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    predictions: Option<Predictions>,
    /// The log probability of the data under the prior; null if that is improper.
    log_evidence: Option<f64>,
    /// Signs that the model does not fit the data.
    warnings: Vec<Warning>,
}

/// By variable for a joint posterior.
#[derive(Serialize, JsonSchema)]
struct Estimates {
    /// The posterior mean.
    bayes: Estimate,
    /// The posterior mode.
    map: Estimate,
    /// The maximum-likelihood estimate; null without data.
    mle: Estimate,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Estimate {
    Scalar(Option<f64>),
    Joint(ByName<Option<f64>>),
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let chosen = Candidates::read(context.at(request.likelihood))?.choose(context.at_some(request.prior), "prior")?;
    let observed = Observed::read(chosen.model, context.at(request.data))?;
    // Each of a prior's matrices is joined with the data's a few times.
    let rows = observed.data().units() + 2;
    let prior_cost = chosen.prior.as_ref().map_or(0, |prior| 4 * prior.matrix_cells() * prior.width().min(rows));
    context.spend(observed.cost() + prior_cost as f64)?;
    let options = Options {
        discount: request.discount.map_or(1.0, f64::from),
        dispersion: Some(request.dispersion.map_or(1.0, f64::from)),
    };
    let update = chosen.likelihood.update(chosen.prior.as_ref(), observed.data(), options, context.work)?;
    let asked = Asked::read(&chosen, &update.posterior, context.at_some(request.predict), context)?;

    let notes = context.table_warnings();
    let level = level(request.level);
    let style = context.style;
    let setup = update.posterior.cost(Operation::Summary, 1) + update.warnings_cost();
    let cost = Cost::document(setup, Summary::size(&update.posterior)).plus(asked.cost(&update.posterior));
    Plan::new(cost, move |work| {
        let (predictive, predictions) = asked.answer(&update.posterior, level, style, work)?;
        let summary = Summary::new(&update.posterior, level, work)?;
        Ok(Answer {
            estimates: Estimates::new(&summary, update.posterior.variables(), update.mle.as_deref()),
            summary,
            predictive,
            predictions,
            log_evidence: update.ln_evidence,
            warnings: [notes, update.warnings(work)?].concat(),
            posterior: update.posterior,
        })
    })
}

impl Estimates {
    fn new(summary: &Summary, variables: Option<&[String]>, mle: Option<&[f64]>) -> Self {
        let mle = match (variables, mle) {
            (Some(names), Some(mle)) => Estimate::Joint(by_name(names, mle.iter().copied().map(Some))),
            _ => Estimate::Scalar(mle.map(|mle| mle[0])),
        };
        match summary {
            Summary::Scalar(scalar) => Self {
                bayes: Estimate::Scalar(scalar.mean),
                map: Estimate::Scalar(scalar.mode.map(|mode| mode.value)),
                mle,
            },
            Summary::Joint(joint) => {
                let modes = joint.mode.iter().map(|(name, mode)| (name.clone(), mode.map(|mode| mode.value)));
                Self { bayes: Estimate::Joint(joint.mean.clone()), map: Estimate::Joint(modes.collect()), mle }
            }
        }
    }
}
