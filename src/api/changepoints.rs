//! `/changepoints`.

use super::prelude::*;
use crate::analysis::changepoints::{Assumption, Changes, Question, Segment};
use crate::format::Frame;

pub(super) fn route() -> Route {
    Route::new("/changepoints", "Find where a series changed", plan).tabular()
        .example("metric", r#"{"data": [20.1, 19.4, 20.8, 20.3, 19.7, 20.2, 19.9, 24.6, 25.3, 24.8, 25.1, 25.7, 24.4, 25.2]}"#)
        .example("counts", r#"{"likelihood": "poisson", "prior": {"family": "gamma", "shape": 1, "rate": 0.2}, "data": [9, 7, 11, 8, 10, 9, 2, 1, 3, 0, 2, 1]}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// One entry a step, in order.
    data: Given<shape::Data>,
    /// If left out, each segment is a level or a line.
    likelihood: Option<Given<shape::Likelihood>>,
    /// Of each segment's parameters. If left out, outliers, autocorrelation and overdispersion are allowed for.
    prior: Option<Given<DistributionInput>>,
    /// The prior chance of a change at each step. Default 1 over the number of steps.
    hazard: Option<Fraction>,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    /// Where each later segment starts, in the most probable segmentation.
    changepoints: Vec<usize>,
    segments: Vec<Segment>,
    /// That a segment starts at each index; 0 at the first.
    probability: Streamed<Vec<f64>>,
    /// What each step's segment expects of it, for one trial or unit of exposure.
    fitted: Streamed<Vec<f64>>,
    /// The log probability of the series; null without a prior.
    log_evidence: Option<f64>,
    /// What reading a table did not find.
    warnings: Vec<Warning>,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let candidates = Candidates::read_or_normal(context.at_some(request.likelihood), context.node)?;
    let chosen = candidates.choose(context.at_some(request.prior), "prior")?;
    let observed = context.series(chosen.model, request.data)?;
    context.spend(observed.cost())?;
    let assumed = match (chosen.prior.clone(), request.likelihood) {
        (Some(prior), _) => Assumption::Prior(prior),
        (None, Some(_)) => Assumption::Likelihood,
        (None, None) => Assumption::Nothing,
    };
    let data = observed.data();
    let question = Question::new(chosen.likelihood.as_ref(), data, assumed, request.hazard.map(f64::from))?;
    let cost = Cost::table(0.0, 2.0 * data.units() as f64).after(question.cost()).holding(question.memory());

    let style = context.style;
    let warnings = context.table_warnings();
    Plan::new(cost, move |work| {
        let Changes { segments, probability, fitted, ln_evidence } =
            question.answer(chosen.likelihood.as_ref(), observed.data(), work)?;
        let mut frame = Frame::new(fitted.len());
        let answer = Answer {
            changepoints: segments[1..].iter().map(|segment| segment.start).collect(),
            segments,
            probability: frame.numbers("probability", probability, style),
            fitted: frame.numbers("fitted", fitted, style),
            log_evidence: ln_evidence,
            warnings,
        };
        Ok(Output::tabular(answer, Tabular::Frame(frame), &["probability", "fitted"]))
    })
}
