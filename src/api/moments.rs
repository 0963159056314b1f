//! `/moments`.

use super::prelude::*;

pub(super) fn route() -> Route {
    Route::new("/moments", "Moments, mode and intervals", plan)
        .example("one variable", r#"{"distribution": {"family": "beta", "a": 3, "b": 7}, "level": 0.9}"#)
        .example("joint", r#"{"distribution": {"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    distribution: Given<DistributionInput>,
    /// The probability that each interval holds. Default 0.95.
    level: Option<Fraction>,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Summary> {
    let DistributionInput(distribution) = context.read(request.distribution)?;
    let cost = Cost::document(distribution.cost(Operation::Summary, 1), Summary::size(&distribution));
    Plan::new(cost, move |work| Summary::new(&distribution, level(request.level), work))
}
