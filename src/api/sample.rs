//! `/sample`.

use super::prelude::*;
use crate::analysis::sample::Sample;
use crate::format::json::Banding;
use crate::numeric::random;

pub(super) fn route() -> Route {
    Route::new("/sample", "Random draws, the same for the same seed", plan).tabular().example(
        "joint",
        r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}, "n": 5, "seed": 7}"#,
    )
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    distribution: Given<DistributionInput>,
    /// The number of draws.
    n: Size,
    /// Picked by the server if left out.
    seed: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    /// Repeated in the Sample-Seed header.
    seed: u64,
    /// The draws; by variable for a joint distribution.
    values: Streamed<Either<Vec<f64>, ByName<Vec<f64>>>>,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let DistributionInput(distribution) = context.read(request.distribution)?;
    // Below 2^53, so that JavaScript can send it back.
    let seed = request.seed.unwrap_or_else(|| random::fresh() >> 11);
    let style = if distribution.is_discrete() { Style::Count } else { context.style };
    let rows = Arc::new(Sample { distribution, count: request.n.0, seed });

    let banding = Banding::new(rows.as_ref(), context.limits.memory / 3);
    let (passes, kept) = if context.format == Format::Json { (banding.passes, banding.kept) } else { (1, 0.0) };
    // The chunks in flight grow with the width of a row.
    let memory = held_by(&rows.distribution) + kept + 1500.0 * (rows.width() - 1) as f64;
    let cost = Cost::table(rows.cost() * passes as f64, rows.count as f64 * rows.width() as f64);
    Plan::new(cost.holding(memory), move |_| {
        let (values, table) = match rows.distribution.variables().map(<[String]>::to_vec) {
            Some(names) => {
                (Streamed::columns(names.clone(), rows.clone(), banding, style), Tabular::Rows { names, rows, style })
            }
            None => (Streamed::array(rows.clone(), style), Tabular::values(rows, style)),
        };
        Ok(Output { seed: Some(seed), ..Output::tabular(Answer { seed, values }, table, &["values"]) })
    })
}
