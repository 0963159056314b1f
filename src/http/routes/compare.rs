//! `/compare`.

use super::arms::{Arms, Entry};
use super::{DIGITS, DISPERSION, LEVEL, Route, level};
use crate::analysis::compare::{self, Arm, Standing, Versus};
use crate::analysis::plot_range::curve;
use crate::error::{Result, list, quote};
use crate::http::cost::Cost;
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{
    DISTRIBUTION, Field, GIVEN_DISTRIBUTION, INTERVAL, REAL, REAL_OR_NULL, REALS, Schema, WARNINGS, field, optional,
    sometimes,
};
use crate::json::{Domain, Fields, ToValue, Value};
use crate::numeric::Tail;
use crate::work::Work;

pub(super) const ARM: &[Field] = &[
    field("name", Schema::Text, ""),
    optional("data", Schema::Named("Data"), "Data for the shared likelihood and prior."),
    optional("distribution", GIVEN_DISTRIBUTION, "A posterior that you already have, instead of data."),
    optional("prior", GIVEN_DISTRIBUTION, "This arm's own prior."),
];
const DIFFERENCE: Schema =
    Schema::Object(&[field("mean", REAL_OR_NULL, ""), field("median", REAL, ""), field("interval", INTERVAL, "")]);
const LIFT: Schema = Schema::Object(&[field("median", REAL, ""), field("interval", INTERVAL, "")]);
const VERSUS: Schema = Schema::Object(&[
    field("probability_better", REAL, "In the sense of goal."),
    field("difference", DIFFERENCE, "arm − baseline."),
    field("lift", Schema::Either(&[LIFT, Schema::Null]), "arm/baseline − 1; null where P(baseline ≤ 0) > 1e-6."),
]);
const RESULT: Schema = Schema::Object(&[
    field("name", Schema::Text, ""),
    field("posterior", DISTRIBUTION, ""),
    field("dispersion", REAL, "The data counted 1/dispersion times."),
    field("mean", REAL_OR_NULL, "Null where it is not finite."),
    field("median", REAL, ""),
    field("interval", INTERVAL, ""),
    sometimes(
        "curve",
        Schema::Object(&[field("x", REALS, ""), field("density", REALS, "")]),
        "The quantity's density.",
    ),
    field("probability_best", REAL, ""),
    field("expected_loss", REAL_OR_NULL, "The expected distance from the best arm."),
    field("versus_baseline", Schema::Either(&[VERSUS, Schema::Null]), "Null on the baseline itself."),
]);

pub static ROUTE: Route = Route {
    path: "/compare",
    summary: "Which arm is best, and what choosing wrongly costs",
    request: &[
        field("arms", Schema::List(&Schema::Object(ARM)), "From 2 to 200."),
        optional(
            "likelihood",
            Schema::Named("Likelihood"),
            "If left out, binomial for successes and failures, and otherwise normal.",
        ),
        optional("prior", GIVEN_DISTRIBUTION, "For the arms that give data. The reference prior if left out."),
        optional("baseline", Schema::Text, "An arm's name. Default: the first arm."),
        optional("goal", Schema::Choice(&["maximize", "minimize"]), "Default maximize."),
        optional(
            "quantity",
            Schema::Either(&[
                Schema::Choice(&["mean", "median", "sd", "parameter"]),
                Schema::Object(&[field("quantile", Schema::Number(Domain::Fraction), "")]),
            ]),
            "What is compared. Default: the data's mean.",
        ),
        DISPERSION,
        optional("curve", Schema::Integer(2, 1000), "Adds each arm's density at this many points."),
        LEVEL,
        DIGITS,
    ],
    response: Schema::Object(&[
        field("arms", Schema::List(&RESULT), ""),
        field("quantity", Schema::Text, "What was compared, in words."),
        WARNINGS,
    ]),
    examples: &[(
        "A/B test",
        r#"{"likelihood": "binomial", "arms": [{"name": "control", "data": {"successes": 120, "trials": 2400}}, {"name": "new", "data": {"successes": 151, "trials": 2380}}]}"#,
    )],
    tabular: false,
    plan,
};

fn plan(request: Fields<'_>, _: Format) -> Result<Plan<'_>> {
    let Arms { entries, quantity } = Arms::read(request)?;
    let arms: Vec<Arm> = entries.iter().map(|entry| entry.arm.clone()).collect();
    let points = request.optional("curve", |points| {
        points
            .size()
            .ok()
            .filter(|points| (2..=1000).contains(points))
            .ok_or_else(|| points.must_be("a whole number from 2 to 1000"))
    })?;
    let baseline = request.optional("baseline", |name| {
        let found = entries.iter().position(|entry| Some(entry.name.as_str()) == name.as_text());
        found.ok_or_else(|| {
            name.must_be(&format!("an arm's name: {}", list(entries.iter().map(|entry| entry.name.as_str()))))
        })
    })?;
    let better =
        request.optional("goal", |goal| goal.choice(&[("maximize", Tail::Upper), ("minimize", Tail::Lower)]))?;
    let (baseline, better, level) = (baseline.unwrap_or(0), better.unwrap_or(Tail::Upper), level(request)?);
    let values = entries.iter().map(|entry| 16 + 2 * points.unwrap_or(0) + 4 * entry.posterior.extent()).sum();
    Plan::new(Cost::document(compare::cost(&arms, baseline), values), move |work| {
        let results = compare::compare(&arms, baseline, better, level, work)?;
        let row = |((entry, arm), (standing, versus)): ((&Entry, &Arm), (Standing, Option<Versus>))| {
            let curve = points.map(|points| curve(arm.quantity.as_ref(), points));
            let curve =
                curve.map(|curve| Value::object([("x", curve.x.to_value()), ("density", curve.density.to_value())]));
            Value::object(
                [
                    ("name", entry.name.to_value()),
                    ("posterior", entry.posterior.to_value()),
                    ("dispersion", entry.dispersion().to_value()),
                    ("mean", arm.mean().to_value()),
                    ("median", arm.median().to_value()),
                    ("interval", arm.interval(level).to_value()),
                    ("probability_best", standing.probability_best.to_value()),
                    ("expected_loss", standing.expected_loss.to_value()),
                    (
                        "versus_baseline",
                        versus.map_or(Value::Null, |versus| {
                            versus_value(versus, arm.mean().zip(arms[baseline].mean()).map(|(own, base)| own - base))
                        }),
                    ),
                ]
                .into_iter()
                .chain(curve.map(|curve| ("curve", curve))),
            )
        };
        let rows = Value::List(entries.iter().zip(&arms).zip(results).map(row).collect());
        Ok(Answer::Document(Value::object([
            ("arms", rows),
            ("quantity", quantity.to_value()),
            ("warnings", warnings(&entries, work)?),
        ])))
    })
}

fn versus_value(versus: Versus, mean_difference: Option<f64>) -> Value {
    let spread = |[low, median, high]: [f64; 3]| [("median", median.to_value()), ("interval", [low, high].to_value())];
    Value::object([
        ("probability_better", versus.probability_better.to_value()),
        (
            "difference",
            Value::object([("mean", mean_difference.to_value())].into_iter().chain(spread(versus.difference))),
        ),
        ("lift", versus.lift.map_or(Value::Null, |lift| Value::object(spread(lift)))),
    ])
}

/// Each update's warnings, under its arm's name.
fn warnings(entries: &[Entry], work: &Work) -> Result<Value> {
    let mut all = Vec::new();
    for entry @ Entry { name, .. } in entries {
        for mut warning in entry.warnings(work)? {
            warning.detail = format!("in arm {}, {}", quote(name), warning.detail);
            all.push(warning.to_value().with("arm", name.to_value()));
        }
    }
    Ok(Value::List(all))
}
