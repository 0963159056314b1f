//! `/posterior`.

use super::{DIGITS, DISPERSION, LEVEL, Route, level};
use crate::analysis::summary::{by_variable, describe, size, summarize};
use crate::distribution::Operation;
use crate::error::Result;
use crate::http::cost::Cost;
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{DISTRIBUTION, GIVEN_DISTRIBUTION, REAL_OR_NULL, SUMMARY, Schema, WARNINGS, field, optional};
use crate::json::{Domain, Fields, ToValue, Value};
use crate::model::likelihoods::Likelihood;
use crate::model::update::{Spread, Update};

const ESTIMATE: Schema = Schema::Either(&[REAL_OR_NULL, Schema::ByName(&REAL_OR_NULL)]);

pub static ROUTE: Route = Route {
    path: "/posterior",
    summary: "Update a prior with data",
    request: &[
        field("likelihood", Schema::Named("Likelihood"), ""),
        optional(
            "prior",
            GIVEN_DISTRIBUTION,
            "A conjugate prior or a mixture of them. The reference prior if left out.",
        ),
        field("data", Schema::Named("Data"), ""),
        optional("predict", Schema::Named("Predict"), ""),
        LEVEL,
        DISPERSION,
        DIGITS,
        optional(
            "discount",
            Schema::Number(Domain::PositiveProbability),
            "Weakens the prior first, so that old data is forgotten. Default 1.",
        ),
    ],
    response: Schema::Object(&[
        field("posterior", DISTRIBUTION, "The next call's prior."),
        field(
            "estimates",
            Schema::Object(&[
                field("bayes", ESTIMATE, "The posterior mean."),
                field("map", ESTIMATE, "The posterior mode."),
                field("mle", ESTIMATE, "The maximum-likelihood estimate; null without data."),
            ]),
            "By variable for a joint posterior.",
        ),
        field("summary", SUMMARY, ""),
        field("predictive", Schema::Named("Described"), "The distribution of new data."),
        field(
            "log_evidence",
            REAL_OR_NULL,
            "The log probability of the data under the prior; null if that is improper.",
        ),
        WARNINGS,
    ]),
    examples: &[
        (
            "conversions",
            r#"{"likelihood": "binomial", "prior": {"family": "beta", "a": 1, "b": 1}, "data": {"successes": 41, "trials": 500}}"#,
        ),
        ("measurements", r#"{"likelihood": "normal", "data": [9.8, 10.4, 10.1, 9.6, 10.3]}"#),
        ("forecast", r#"{"likelihood": "poisson", "data": [3, 5, 2, 4, 6, 3, 1], "predict": {"exposure": 7}}"#),
    ],
    tabular: false,
    plan,
};

fn plan(request: Fields<'_>, _: Format) -> Result<Plan<'_>> {
    let (likelihood, level) = (Likelihood::read(request)?, level(request)?);
    let spread = Spread::Fixed(request.number_or("dispersion", Domain::Ratio, 1.0)?);
    let update =
        Update::read(&likelihood, request.require("data")?, request.get("predict"), request.get("discount"), spread)?;
    let predictive = update.predictive().map_err(|error| request.node.blame(error))?;
    let summaries = update.posterior.cost(Operation::Summary, 1) + predictive.cost(Operation::Summary, 1);
    Plan::new(
        Cost::document(summaries + update.warnings_cost(), size(&update.posterior) + size(&predictive)),
        move |work| {
            let summary = summarize(&update.posterior, level, work)?;
            let mle = update.mle().map_or(Value::Null, |mle| match update.posterior.variables() {
                Some(names) => by_variable(names, mle.iter().map(f64::to_value)),
                None => mle[0].to_value(),
            });
            Ok(Answer::Document(Value::object([
                ("posterior", update.posterior.to_value()),
                (
                    "estimates",
                    Value::object([("bayes", summary.field("mean")), ("map", summary.field("mode")), ("mle", mle)]),
                ),
                ("summary", summary),
                ("predictive", describe(&predictive, level, work)?),
                ("log_evidence", update.ln_evidence()?.to_value()),
                ("warnings", update.warnings(work)?.to_value()),
            ])))
        },
    )
}
