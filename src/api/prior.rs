//! `/prior`.

use super::groups::Grouped;
use super::prelude::*;
use crate::analysis::belief::{ELICITATIONS, Quantile};
use crate::analysis::pooling;
use crate::distribution::families;
use crate::work::Work;

pub(super) fn route() -> Route {
    Route::new("/prior", "Find a prior from beliefs, or from past groups", plan).dropping_rows()
        .example("quantiles", r#"{"family": "beta", "quantiles": [{"p": 0.05, "x": 0.02}, {"p": 0.95, "x": 0.1}]}"#)
        .example("mean and sd", r#"{"family": "gamma", "mean": 4, "sd": 1.5}"#)
        .example("past groups", r#"{"likelihood": "binomial", "groups": {"successes": [12, 30, 7, 51, 22], "trials": [200, 310, 190, 640, 280]}}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// beta, gamma or normal; with quantiles, or with mean and sd.
    family: Option<Given<String>>,
    quantiles: Option<Given<[Belief; 2]>>,
    mean: Option<Given<Real>>,
    sd: Option<Positive>,
    /// With groups.
    likelihood: Option<Given<shape::GroupLikelihood>>,
    groups: Option<Given<shape::Groups>>,
    /// The probability that each interval holds. Default 0.95.
    level: Option<Fraction>,
}

/// The belief that P(X ≤ x) = p.
#[derive(Deserialize, JsonSchema)]
struct Belief {
    p: Fraction,
    x: Given<Real>,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    prior: Distribution,
    summary: Summary,
    /// Of the groups under this prior.
    #[serde(skip_serializing_if = "Option::is_none")]
    log_evidence: Option<f64>,
    warnings: Vec<Warning>,
}

impl Answer {
    fn new(prior: Distribution, level: f64, work: &Work) -> Result<Self> {
        Ok(Self { summary: Summary::new(&prior, level, work)?, prior, log_evidence: None, warnings: Vec::new() })
    }
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let level = level(request.level);
    if request.likelihood.is_some() || request.groups.is_some() {
        return from_groups(level, context);
    }
    let family = context.at(request.family.ok_or_else(|| Error::missing("family"))?);
    let name = family.as_text().and_then(families::find).map(|family| family.name);
    let unknown = || family.must_be(&format!("one of {}", list(ELICITATIONS.iter().map(|known| known.family))));
    let elicitation = ELICITATIONS.iter().find(|known| Some(known.family) == name).ok_or_else(unknown)?;
    let Some(given) = context.at_some(request.quantiles) else {
        if request.mean.is_none() && request.sd.is_none() {
            return Err(Error::invalid("state a belief: two \"quantiles\", or a \"mean\" and an \"sd\""));
        }
        let mean = context.node.require("mean")?.number(elicitation.domain)?;
        let prior = (elicitation.from_moments)(mean, request.sd.ok_or_else(|| Error::missing("sd"))?.0)?;
        return Plan::new(Cost::document(10_000.0, 24), move |work| Answer::new(prior, level, work));
    };
    context.node.forbid(&["mean", "sd"], "does not go with quantiles; give one belief or the other")?;
    let quantile = |belief: Node| {
        let Belief { p, x } = belief.read(&[])?;
        Ok(Quantile { p: p.0, x: context.at(x).number(elicitation.domain)?.into() })
    };
    let quantiles = given.items()?.take(3).map(quantile).collect::<Result<Vec<_>>>()?;
    let quantiles =
        quantiles.try_into().map_err(|_| given.invalid("give exactly two quantiles, each {\"p\": …, \"x\": …}"))?;
    Plan::new(Cost::document(50_000.0, 24), move |work| {
        Answer::new(elicitation.from_quantiles(quantiles).map_err(|error| given.blame(error))?, level, work)
    })
}

fn from_groups<'a>(level: f64, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let request = context.node;
    request.forbid(
        &["family", "quantiles", "mean", "sd"],
        "does not go with likelihood and groups; give beliefs or groups, not both",
    )?;
    let grouped = Grouped::read(request.require("likelihood")?, None, request.require("groups")?, context)?;
    let warnings = context.table_warnings();
    Plan::new(grouped.cost().plus(Cost::document(0.0, 24)), move |work| {
        let (prior, _) = grouped.pool(0.95, work)?;
        let log_evidence = Some(pooling::ln_evidence(grouped.grouping, &grouped.groups.tallies, &prior, work)?);
        Ok(Answer { log_evidence, warnings, ..Answer::new(prior, level, work)? })
    })
}
