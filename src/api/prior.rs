//! `/prior`.

use super::groups::Grouped;
use super::prelude::*;
use crate::analysis::belief::{self, ELICITATIONS, Quantile};
use crate::analysis::pooling;
use crate::analysis::quantile_fit::Fitted;
use crate::analysis::summary::Quantiles;
use crate::distribution::families;
use crate::model::warning::WarningCode;
use crate::work::Work;

pub(super) fn route() -> Route {
    Route::new("/prior", "Find a prior from beliefs, or from past groups", plan).dropping_rows()
        .example("quantiles", r#"{"family": "beta", "quantiles": [{"p": 0.05, "x": 0.02}, {"p": 0.95, "x": 0.1}]}"#)
        .example("mean and sd", r#"{"family": "gamma", "mean": 4, "sd": 1.5}"#)
        .example("past groups", r#"{"likelihood": "binomial", "groups": {"successes": [12, 30, 7, 51, 22], "trials": [200, 310, 190, 640, 280]}}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// beta, gamma or normal, with quantiles or with mean and sd; or normal_gamma, with mu and sigma.
    family: Option<Given<String>>,
    /// Two are met exactly, and more as closely as they can be.
    quantiles: Option<Given<Vec<Belief>>>,
    mean: Option<Given<Real>>,
    sd: Option<Positive>,
    /// Where the data's mean lies.
    mu: Option<Given<Beliefs>>,
    /// Where its standard deviation lies.
    sigma: Option<Given<Beliefs>>,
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

#[derive(Deserialize, JsonSchema)]
struct Beliefs {
    quantiles: Given<Vec<Belief>>,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    prior: Distribution,
    summary: Summary,
    /// Of the groups under this prior.
    #[serde(skip_serializing_if = "Option::is_none")]
    log_evidence: Option<f64>,
    /// The mean of the groups' population.
    #[serde(skip_serializing_if = "Option::is_none")]
    overall: Option<Quantiles>,
    warnings: Vec<Warning>,
}

impl Answer {
    fn new(prior: Distribution, level: f64, work: &Work) -> Result<Self> {
        Ok(Self {
            summary: Summary::new(&prior, level, work)?,
            prior,
            log_evidence: None,
            overall: None,
            warnings: Vec::new(),
        })
    }

    fn fitted(Fitted { member, miss }: Fitted, level: f64, work: &Work) -> Result<Self> {
        let warning = (miss >= 0.02).then(|| {
            let detail = format!(
                "the closest member of this family misses a quantile by {miss:.2} in p; check them, or use a mixture"
            );
            Warning::new(WarningCode::PoorFit, detail)
        });
        Ok(Self { warnings: warning.into_iter().collect(), ..Self::new(member, level, work)? })
    }
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let level = level(request.level);
    if request.likelihood.is_some() || request.groups.is_some() {
        return from_groups(level, context);
    }
    let family = context.at(request.family.ok_or_else(|| Error::missing("family"))?);
    let name = family.as_text().and_then(families::find).map(|family| family.name);
    if name == Some(families::normal_gamma::FAMILY.name) {
        return from_ranges([request.mu, request.sigma], level, context);
    }
    context.node.forbid(&["mu", "sigma"], "is for the family \"normal_gamma\"; leave it out")?;
    let unknown = || family.must_be(&format!("one of {}", list(belief::families())));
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
    let quantiles = read_quantiles(given, elicitation.domain)?;
    Plan::new(Cost::document(fit_cost(&quantiles), 24), move |work| {
        Answer::fitted(elicitation.closest(&quantiles).map_err(|error| given.blame(error))?, level, work)
    })
}

fn read_quantiles(given: Node, domain: Domain) -> Result<Vec<Quantile>> {
    let quantile = |belief: Node| {
        let Belief { p, x } = belief.read(&[])?;
        Ok(Quantile { p: p.0, x: x.within(belief).number(domain)?.into() })
    };
    given.items_up_to(1000, "quantiles")?.into_iter().map(quantile).collect()
}

fn fit_cost(quantiles: &[Quantile]) -> f64 {
    if quantiles.len() > 2 { 6e6 + 3e4 * quantiles.len() as f64 } else { 50_000.0 }
}

fn from_ranges<'a>(
    [mu, sigma]: [Option<Given<Beliefs>>; 2],
    level: f64,
    context: &Context<'a, '_>,
) -> Planned<'a, Answer> {
    let request = context.node;
    request.forbid(
        &["quantiles", "mean", "sd"],
        r#"is not for "normal_gamma"; give "mu" and "sigma", each {"quantiles": […]}"#,
    )?;
    let read = |name: &str, given: Option<Given<Beliefs>>, domain: Domain| {
        let Beliefs { quantiles } = context.at(given.ok_or_else(|| Error::missing(name))?).read(&[])?;
        read_quantiles(context.at(quantiles), domain)
    };
    let mu = read("mu", mu, Domain::Real)?;
    let sigma = read("sigma", sigma, Domain::Positive)?;
    Plan::new(Cost::document(fit_cost(&mu) + fit_cost(&sigma), 80), move |work| {
        Answer::fitted(belief::normal_gamma(&mu, &sigma)?, level, work)
    })
}

fn from_groups<'a>(level: f64, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let request = context.node;
    request.forbid(
        &["family", "quantiles", "mean", "sd", "mu", "sigma"],
        "does not go with likelihood and groups; give beliefs or groups, not both",
    )?;
    let grouped = Grouped::read(request.require("likelihood")?, None, request.require("groups")?, context)?;
    let warnings = context.table_warnings();
    Plan::new(grouped.cost().plus(Cost::document(0.0, 24)), move |work| {
        let (prior, population) = grouped.pool(0.95, work)?;
        let overall = population.map(|population| population.overall(level));
        let log_evidence = Some(pooling::ln_evidence(grouped.grouping, &grouped.groups.tallies, &prior, work)?);
        Ok(Answer { log_evidence, overall, warnings, ..Answer::new(prior, level, work)? })
    })
}
