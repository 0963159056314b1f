//! `/monitor`.

use super::monitor_state::{Settings, State, StateInput};
use super::prelude::*;
use crate::analysis::monitor::{self, Belief, Monitor, Scores};
use crate::analysis::summary::Exact;
use crate::format::Frame;
use crate::model::statistics::cannot_discount;
use crate::model::update::Options;
use crate::model::{Data, Likelihood};
use crate::work::Work;

pub(super) fn route() -> Route {
    Route::new("/monitor", "Score each value of a series against those before it", plan)
        .tabular()
        .example("metric", r#"{"data": [20.1, 19.4, 20.8, 20.3, 19.7, 20.2, 19.9, 20.5, 27.3, 20.1]}"#)
        .example("counts", r#"{"likelihood": "poisson", "data": [12, 9, 15, 11, 8, 13, 10, 48, 12]}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// One entry a step, in order.
    data: Given<shape::Data>,
    /// Default normal, or the state's.
    likelihood: Option<Given<shape::Likelihood>>,
    /// For the first call. The reference prior if left out.
    prior: Option<Given<DistributionInput>>,
    /// The last call's, to go on from there. The fields below default to what it holds.
    state: Option<StateInput>,
    /// What is left of the past after each step. Default 0.99 where the prior takes one.
    discount: Option<PositiveProbability>,
    /// The predictive's variance over the model's. Estimated if left out; at 1, every value is learned as it is.
    dispersion: Option<Ratio>,
    /// The tail under which a value raises an alarm. Default 0.001.
    alarm: Option<Fraction>,
    /// The probability that each interval holds. Default 0.95.
    level: Option<Fraction>,
}

/// Each column is null until there is a predictive.
#[derive(Serialize, JsonSchema)]
struct Answer {
    /// The predictive's mean, or its median where that is not finite.
    expected: Streamed<Vec<Option<f64>>>,
    /// The predictive's interval.
    lower: Streamed<Vec<Option<f64>>>,
    upper: Streamed<Vec<Option<f64>>>,
    /// Twice the predictive's smaller tail, the value included; at most 1.
    tail: Streamed<Vec<Option<f64>>>,
    /// The indexes whose tail is under alarm.
    alarms: Vec<usize>,
    /// The next call's state.
    state: Exact<State>,
    /// What reading a table did not find.
    warnings: Vec<Warning>,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let chosen = choose(&request, context)?;
    let observed = context.series(chosen.model, request.data)?;
    context.spend(2.0 * observed.cost())?;
    let likelihood = chosen.likelihood.as_ref();
    let data = observed.data();
    let steps = likelihood.variance(data).and_then(|_| data.steps()).map_err(|error| error.within("data"))?;

    let kept = request.state.as_ref().map_or_else(|| Settings::usual(likelihood), StateInput::settings);
    let settings = Settings {
        discount: request.discount.map_or(kept.discount, f64::from),
        dispersion: request.dispersion.map(f64::from).or(kept.dispersion),
        alarm: request.alarm.map_or(kept.alarm, f64::from),
        level: request.level.map_or(kept.level, f64::from),
    };
    if settings.discount < 1.0 && !likelihood.can_discount() {
        return Err(cannot_discount(chosen.model.prior).within("discount"));
    }
    let mut memory = match &request.state {
        Some(state) => state.memory(&chosen, context)?,
        None => monitor(likelihood, settings).start(chosen.prior.clone()),
    };

    let largest_size = steps.map(|step| step.size).fold(1.0, f64::max);
    let typical = typical_posterior(likelihood, &memory.belief, data, context.work);
    let each = monitor::cost(typical.and_then(|posterior| likelihood.predict(&posterior, largest_size).ok()).as_ref());
    let count = data.units() as f64;
    let cost = Cost::table(0.0, 4.0 * count).after(each * count).holding(40.0 * count);
    let style = context.style;
    let warnings = context.table_warnings();
    Plan::new(cost, move |work| {
        let monitor = monitor(chosen.likelihood.as_ref(), settings);
        let scores = monitor
            .watch(&mut memory, observed.data().steps()?, settings.level, work)
            .map_err(|error| error.within("data"))?;
        let Scores { expected, lower, upper, tail } = scores;
        let mut frame = Frame::new(tail.len());
        let answer = Answer {
            alarms: (0..tail.len()).filter(|&step| tail[step] < settings.alarm).collect(),
            expected: frame.numbers_with_gaps("expected", expected, style),
            lower: frame.numbers_with_gaps("lower", lower, style),
            upper: frame.numbers_with_gaps("upper", upper, style),
            tail: frame.numbers_with_gaps("tail", tail, style),
            state: Exact(State::new(&chosen, settings, memory)),
            warnings,
        };
        Ok(Output::tabular(answer, Tabular::Frame(frame), &["expected", "lower", "upper", "tail"]))
    })
}

fn monitor(likelihood: &dyn Likelihood, settings: Settings) -> Monitor<'_> {
    Monitor { likelihood, discount: settings.discount, dispersion: settings.dispersion }
}

/// The model, with the prior or else the state's posterior.
fn choose(request: &Request, context: &Context) -> Result<Chosen> {
    let likelihood = context.at_some(request.likelihood);
    let Some(state) = &request.state else {
        return Candidates::read_or_normal(likelihood, context.node)?.choose(context.at_some(request.prior), "prior");
    };
    context.node.forbid(&["prior"], "is for the first call, and the state goes on from it; leave it out")?;
    let chosen = state.choose(context)?;
    if let Some(given) = likelihood
        && Candidates::read(given)?.choose(None, "prior")?.name() != chosen.name()
    {
        return Err(
            given.invalid("the state was made with another likelihood; leave this out, or start without the state")
        );
    }
    Ok(chosen)
}

/// A posterior whose predictive costs about what those of the steps will.
fn typical_posterior(likelihood: &dyn Likelihood, belief: &Belief, data: Data, work: &Work) -> Option<Distribution> {
    let prior = if let Belief::Proper(prior) = belief { Some(prior) } else { None };
    likelihood.update(prior, data, Options::EXACT, work).ok().map(|update| update.posterior)
}
