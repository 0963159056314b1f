//! `/compare`.

use super::{LEVEL, Route, level};
use crate::analysis::compare::{self, Arm, MAX_ARMS, Standing, Versus};
use crate::distribution::Distribution;
use crate::error::{Result, list, quote};
use crate::http::cost::Cost;
use crate::http::negotiate::Format;
use crate::http::plan::{Answer, Plan};
use crate::http::schema::{
    DISTRIBUTION, Field, GIVEN_DISTRIBUTION, INTERVAL, REAL, Schema, WARNINGS, field, names, optional,
};
use crate::json::{Fields, Node, ToValue, Value};
use crate::model::likelihoods::Likelihood;
use crate::model::update::Update;
use crate::numeric::Tail;
use crate::work::Work;

const ARM: &[Field] = &[
    field("name", Schema::Text, ""),
    optional("data", Schema::Named("Data"), "Data for the shared likelihood and prior."),
    optional("distribution", GIVEN_DISTRIBUTION, "A posterior that you already have, instead of data."),
];
const DIFFERENCE: Schema =
    Schema::Object(&[field("mean", REAL, ""), field("median", REAL, ""), field("interval", INTERVAL, "")]);
const LIFT: Schema = Schema::Object(&[field("median", REAL, ""), field("interval", INTERVAL, "")]);
const VERSUS: Schema = Schema::Object(&[
    field("probability_better", REAL, "In the sense of goal."),
    field("difference", DIFFERENCE, "arm − baseline."),
    field("lift", Schema::Either(&[LIFT, Schema::Null]), "arm/baseline − 1; null where P(baseline ≤ 0) > 1e-6."),
]);
const RESULT: Schema = Schema::Object(&[
    field("name", Schema::Text, ""),
    field("posterior", DISTRIBUTION, ""),
    field("mean", REAL, ""),
    field("interval", INTERVAL, ""),
    field("probability_best", REAL, ""),
    field("expected_loss", REAL, "The expected distance from the best arm."),
    field("versus_baseline", Schema::Either(&[VERSUS, Schema::Null]), "Null on the baseline itself."),
]);

pub static ROUTE: Route = Route {
    path: "/compare",
    summary: "Which arm is best, and what choosing wrongly costs",
    request: &[
        field(
            "arms",
            Schema::List(&Schema::Object(ARM)),
            "From 2 to 200, of one continuous family, with finite means.",
        ),
        optional("likelihood", Schema::Named("Likelihood"), "For the arms that give data."),
        optional("prior", GIVEN_DISTRIBUTION, "For the arms that give data. The reference prior if left out."),
        optional("baseline", Schema::Text, "An arm's name. Default: the first arm."),
        optional("goal", Schema::Choice(&["maximize", "minimize"]), "Default maximize."),
        LEVEL,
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

/// An arm as the request gives it.
struct Entry {
    name: String,
    posterior: Distribution,
    update: Option<Update>,
}

fn plan(request: Fields<'_>, _: Format) -> Result<Plan<'_>> {
    let listed = request.require("arms")?;
    let given = listed.items_up_to(MAX_ARMS, "arms")?;
    if given.len() < 2 {
        return Err(listed.invalid(format!(
            "a comparison needs at least 2 arms, and this has {}; for one, use /posterior",
            given.len()
        )));
    }
    let likelihood =
        if given.iter().any(|arm| arm.field("data").is_some()) { Some(Likelihood::read(request)?) } else { None };
    let (mut entries, mut arms) = (Vec::new(), Vec::new());
    for arm in given {
        let (entry, source) = read_entry(arm, likelihood.as_ref(), &entries)?;
        arms.push(Arm::new(&entry.posterior).map_err(|error| source.blame(error))?);
        entries.push(entry);
    }
    if likelihood.is_none() {
        request.forbid(&["likelihood", "prior"], "is for arms that give data, and none does; leave it out")?;
    }
    let baseline = request.optional("baseline", |name| {
        let found = entries.iter().position(|entry| Some(entry.name.as_str()) == name.as_text());
        found.ok_or_else(|| {
            name.must_be(&format!("an arm's name: {}", list(entries.iter().map(|entry| entry.name.as_str()))))
        })
    })?;
    let better =
        request.optional("goal", |goal| goal.choice(&[("maximize", Tail::Upper), ("minimize", Tail::Lower)]))?;
    let (baseline, better, level) = (baseline.unwrap_or(0), better.unwrap_or(Tail::Upper), level(request)?);
    let unnamed = if entries[0].posterior.variables().is_some() {
        "mu, the mean"
    } else {
        "the variable of the arms' distributions"
    };
    let quantity = likelihood.map_or(unnamed, |likelihood| likelihood.model.quantity);
    let values = entries.iter().map(|entry| 14 + 4 * entry.posterior.extent()).sum();
    Plan::new(Cost::document(compare::cost(&arms, baseline), values), move |work| {
        let results = compare::compare(&arms, baseline, better, level, work)?;
        let row = |((entry, arm), (standing, versus)): ((&Entry, &Arm), (Standing, Option<Versus>))| {
            Value::object([
                ("name", entry.name.to_value()),
                ("posterior", entry.posterior.to_value()),
                ("mean", arm.mean.to_value()),
                ("interval", arm.interval(level).to_value()),
                ("probability_best", standing.probability_best.to_value()),
                ("expected_loss", standing.expected_loss.to_value()),
                (
                    "versus_baseline",
                    versus.map_or(Value::Null, |versus| versus_value(versus, arm.mean - arms[baseline].mean)),
                ),
            ])
        };
        let rows = Value::List(entries.iter().zip(&arms).zip(results).map(row).collect());
        Ok(Answer::Document(Value::object([
            ("arms", rows),
            ("quantity", quantity.to_value()),
            ("warnings", warnings(&entries, work)?),
        ])))
    })
}

/// The entry, and the field that its posterior came from.
fn read_entry<'a>(arm: Node<'a>, likelihood: Option<&Likelihood>, earlier: &[Entry]) -> Result<(Entry, Node<'a>)> {
    let fields = arm.fields(names(ARM))?;
    let name = fields.require("name")?;
    if name.text()?.len() > 1024 || earlier.iter().any(|entry| Some(entry.name.as_str()) == name.as_text()) {
        return Err(name.must_be("different from the other arms' names, and at most 1024 bytes long"));
    }
    let (source, posterior, update) = match (fields.get("data").zip(likelihood), fields.get("distribution")) {
        (Some((data, likelihood)), None) => {
            let update = Update::read(likelihood, data, None, None)?;
            (data, update.posterior.clone(), Some(update))
        }
        (None, Some(distribution)) => (distribution, Distribution::read(distribution)?, None),
        _ => return Err(arm.invalid("an arm needs exactly one of \"data\" and \"distribution\"")),
    };
    let [own, first] = [&posterior, earlier.first().map_or(&posterior, |first| &first.posterior)]
        .map(|posterior| posterior.family().name);
    if own != first {
        return Err(source.invalid(format!(
            "this arm is a {} and the first is a {}; arms must be of one family",
            quote(own),
            quote(first)
        )));
    }
    Ok((Entry { name: name.text()?.to_owned(), posterior, update }, source))
}

fn versus_value(versus: Versus, mean_difference: f64) -> Value {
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
    for Entry { name, update, .. } in entries {
        for mut warning in update.as_ref().map_or(Ok(Vec::new()), |update| update.warnings(work))? {
            warning.detail = format!("in arm {}, {}", quote(name), warning.detail);
            all.push(warning.to_value().with("arm", name.to_value()));
        }
    }
    Ok(Value::List(all))
}
