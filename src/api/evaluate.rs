//! `/pdf`, `/logpdf`, `/cdf` and `/quantile`.

use super::prelude::*;
use crate::analysis::evaluate::{Evaluation, Function};
use crate::domain::Column;
use crate::numeric::Tail;

pub(super) fn routes() -> [Route; 4] {
    let pdf = Route::new("/pdf", "The density, or a discrete family's mass", |request: DensityRequest, context| {
        plan(request.distribution, context.at(request.x), Function::Density, context)
    });
    let logpdf = Route::new("/logpdf", "The logarithm of the density or mass", |request: DensityRequest, context| {
        plan(request.distribution, context.at(request.x), Function::LogDensity, context)
    });
    let cdf = Route::new("/cdf", "The probability of either tail", |request: TailRequest, context| {
        plan(request.distribution, context.at(request.x), Function::Tail(tail(request.tail)), context)
    });
    let quantile = Route::new(
        "/quantile",
        "The value at which a tail holds a probability",
        |request: QuantileRequest, context| {
            plan(request.distribution, context.at(request.p), Function::Quantile(tail(request.tail)), context)
        },
    );
    let [pdf, logpdf] = [pdf, logpdf].map(|route| route
        .example("curve", r#"{"distribution": {"family": "beta", "a": 5, "b": 5}, "x": [0.1, 0.3, 0.5]}"#)
        .example("joint", r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "x": {"mu": [0, 1.5], "lambda": 2.5}}"#));
    let cdf = cdf.example(
        "upper tail",
        r#"{"distribution": {"family": "poisson", "rate": 4}, "x": [5, 10, 40], "tail": "upper"}"#,
    );
    let quantile = quantile.example(
        "interval",
        r#"{"distribution": {"family": "gamma", "shape": 5, "rate": 2}, "p": [0.025, 0.5, 0.975]}"#,
    );
    [pdf, logpdf, cdf, quantile].map(Route::tabular)
}

#[derive(Deserialize, JsonSchema)]
struct DensityRequest {
    distribution: Given<DistributionInput>,
    /// A number or an array; for a joint distribution, one of those for each variable.
    x: Given<Either<Points<Extended>, ByName<Points<Extended>>>>,
}

#[derive(Deserialize, JsonSchema)]
struct TailRequest {
    distribution: Given<DistributionInput>,
    x: Given<Points<Extended>>,
    tail: Option<Side>,
}

#[derive(Deserialize, JsonSchema)]
struct QuantileRequest {
    distribution: Given<DistributionInput>,
    p: Given<Points<Probability>>,
    tail: Option<Side>,
}

/// lower, the default, is P(X ≤ x); upper is P(X > x).
#[derive(Deserialize, JsonSchema, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Side {
    Lower,
    Upper,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    /// A number for a number, and an array for an array.
    values: Streamed<OneOrMany<f64>>,
}

fn tail(side: Option<Side>) -> Tail {
    Tail::lower_if(side != Some(Side::Upper))
}

fn plan<'a>(
    given: Given<DistributionInput>,
    points: Node,
    function: Function,
    context: &Context<'a, '_>,
) -> Planned<'a, Answer> {
    let DistributionInput(distribution) = context.read(given)?;
    let is_quantile = matches!(function, Function::Quantile(_));
    let (columns, length) = match (distribution.variables(), function) {
        (Some(variables), Function::Density | Function::LogDensity) => {
            named_columns(points, variables, Domain::Extended)?
        }
        (Some(_), _) => {
            let family = quote(distribution.family().name);
            let detail =
                format!("a joint {family} has no tails or quantiles; use one of the marginals that /moments returns");
            return Err(context.at(given).invalid(detail));
        }
        (None, _) => {
            let column = points.number_or_numbers(if is_quantile { Domain::Probability } else { Domain::Extended })?;
            let length = points.is_array().then_some(column.len());
            (vec![column], length)
        }
    };
    let style = if is_quantile && distribution.is_discrete() { Style::Count } else { context.style };
    // Each component of a mixture remembers its own anchors for quantiles.
    let anchors = if is_quantile { length.unwrap_or(0).min(2000) * (distribution.extent() - 1) } else { 0 };
    let memory = held_by(&distribution) + 300.0 * anchors as f64;
    let rows = Arc::new(Evaluation { distribution, function, columns, count: length.unwrap_or(1) });
    Plan::new(Cost::table(rows.cost(), rows.count as f64).holding(memory), move |_| {
        let values =
            if length.is_some() { Streamed::array(rows.clone(), style) } else { Streamed::number(rows.clone(), style) };
        Ok(Output::tabular(Answer { values }, Tabular::values(rows, style), &["values"]))
    })
}

/// One column for each of `names`, and the arrays' common length if there are any.
pub(super) fn named_columns(object: Node, names: &[String], domain: Domain) -> Result<(Vec<Column>, Option<usize>)> {
    let mut columns = Vec::with_capacity(names.len());
    let mut length = None;
    for (name, given) in names.iter().zip(object.fields_in_order(names)?) {
        let given = given.ok_or_else(|| object.blame(Error::missing(name)))?;
        let column = given.number_or_numbers(domain)?;
        let found = column.len();
        let wanted = if given.is_array() { *length.get_or_insert(found) } else { found };
        if found != wanted {
            let name = quote(name);
            return Err(given.invalid(format!(
                "{name} has {found} values where an earlier column has {wanted}; give equally many, or use /grid"
            )));
        }
        columns.push(column);
    }
    Ok((columns, length))
}
