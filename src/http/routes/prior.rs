//! `/prior`.

use super::groups::Grouped;
use super::{DIGITS, LEVEL, Route, level};
use crate::analysis::belief::{ELICITATIONS, Quantile};
use crate::analysis::pooling::{self, Population};
use crate::analysis::summary::summarize;
use crate::distribution::{Distribution, families};
use crate::error::{Result, list};
use crate::http::cost::Cost;
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{DISTRIBUTION, Field, REAL, SUMMARY, Schema, WARNINGS, field, names, optional, sometimes};
use crate::json::{Domain, Fields, ToValue, Value};
use crate::work::Work;

const QUANTILE: &[Field] = &[
    field("p", Schema::Number(Domain::Fraction), "The probability of lying below x."),
    field("x", Schema::Number(Domain::Real), ""),
];

pub static ROUTE: Route = Route {
    path: "/prior",
    summary: "Find a prior from beliefs, or from past groups",
    request: &[
        optional("family", Schema::Choice(&["beta", "gamma", "normal"]), "With quantiles, or with mean and sd."),
        optional("quantiles", Schema::Pair(&Schema::Object(QUANTILE)), ""),
        optional("mean", Schema::Number(Domain::Real), ""),
        optional("sd", Schema::Number(Domain::Positive), ""),
        optional("likelihood", Schema::Named("GroupLikelihood"), "With groups."),
        optional("groups", Schema::Named("Groups"), ""),
        LEVEL,
        DIGITS,
    ],
    response: Schema::Object(&[
        field("prior", DISTRIBUTION, ""),
        field("summary", SUMMARY, ""),
        sometimes("log_evidence", REAL, "Of the groups under the fitted prior."),
        WARNINGS,
    ]),
    examples: &[
        ("quantiles", r#"{"family": "beta", "quantiles": [{"p": 0.05, "x": 0.02}, {"p": 0.95, "x": 0.1}]}"#),
        ("mean and sd", r#"{"family": "gamma", "mean": 4, "sd": 1.5}"#),
        (
            "past groups",
            r#"{"likelihood": "binomial", "groups": {"successes": [12, 30, 7, 51, 22], "trials": [200, 310, 190, 640, 280]}}"#,
        ),
    ],
    tabular: false,
    plan,
};

fn plan(request: Fields<'_>, _: Format) -> Result<Plan<'_>> {
    let level = level(request)?;
    if request.get("likelihood").or(request.get("groups")).is_some() {
        request.forbid(
            &["family", "quantiles", "mean", "sd"],
            "does not go with likelihood and groups; give beliefs or groups, not both",
        )?;
        let grouped = Grouped::read(request)?;
        let cost = Cost { memory: grouped.memory(), ..Cost::document(pooling::cost(grouped.groups.tallies.len()), 24) };
        return Plan::new(cost, move |work| {
            let (grouping, tallies) = (grouped.grouping, &grouped.groups.tallies);
            let prior = Population::infer(grouping, tallies, 0.95, work)
                .and_then(|population| population.prior())
                .map_err(|error| grouped.node.blame(error))?;
            answer(&prior, Some(pooling::ln_evidence(grouping, tallies, &prior, work)?), level, work)
        });
    }
    let family = request.require("family")?;
    let named =
        families::find(family).ok().and_then(|named| ELICITATIONS.iter().find(|known| known.family == named.name));
    let elicitation = named
        .ok_or_else(|| family.must_be(&format!("one of {}", list(ELICITATIONS.iter().map(|known| known.family)))))?;
    let Some(given) = request.get("quantiles") else {
        if request.get("mean").or(request.get("sd")).is_none() {
            return Err(request.node.invalid("state a belief: two \"quantiles\", or a \"mean\" and an \"sd\""));
        }
        let (mean, sd) =
            (request.require("mean")?.number(elicitation.domain)?, request.require("sd")?.number(Domain::Positive)?);
        let prior = (elicitation.from_moments)(mean, sd).map_err(|error| request.node.blame(error))?;
        return Plan::new(Cost::document(10_000.0, 24), move |work| answer(&prior, None, level, work));
    };
    request.forbid(&["mean", "sd"], "does not go with quantiles; give one belief or the other")?;
    let quantile = |quantile: crate::json::Node| {
        let fields = quantile.fields(names(QUANTILE))?;
        Ok(Quantile {
            p: fields.require("p")?.number(Domain::Fraction)?,
            x: fields.require("x")?.number(elicitation.domain)?.into(),
        })
    };
    let quantiles = given.items()?.take(3).map(quantile).collect::<Result<Vec<_>>>()?;
    let quantiles =
        quantiles.try_into().map_err(|_| given.invalid("give exactly two quantiles, each {\"p\": …, \"x\": …}"))?;
    Plan::new(Cost::document(50_000.0, 24), move |work| {
        answer(&elicitation.from_quantiles(quantiles).map_err(|error| given.blame(error))?, None, level, work)
    })
}

fn answer(prior: &Distribution, ln_evidence: Option<f64>, level: f64, work: &Work) -> Result<Answer> {
    let mut fields = vec![("prior", prior.to_value()), ("summary", summarize(prior, level, work)?)];
    fields.extend(ln_evidence.map(|ln| ("log_evidence", ln.to_value())));
    Ok(Answer::Document(Value::object(fields).with("warnings", Value::List(Vec::new()))))
}
