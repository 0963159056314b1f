//! Values uniform on (0, θ), with a Pareto prior on θ. The predictive is flat up to the largest
//! value so far, and Pareto beyond it.

use super::prelude::*;
use crate::distribution::derived;
use crate::distribution::families::{Pareto, Uniform, mixture};
use crate::model::statistics::Largest;
use crate::numeric::sum::largest;

pub static MODEL: Model = Model {
    names: &["uniform"],
    description: "Values spread evenly from 0 to an unknown bound: serial numbers, waits for a timetabled bus.",
    known: &[],
    prior: &families::pareto::FAMILY,
    quantity: "the upper bound of the values, which is twice their mean",
    reference: Some("1/θ"),
    values: Values::Numbers(Domain::NonNegative),
    summary: &[],
    predict: None,
    grouping: None,
    example: r#"{"likelihood": "uniform", "prior": {"family": "pareto", "shape": 3, "minimum": 5}, "data": [3.1, 7.4, 0.8, 5.6, 9.2, 2.3, 6.7, 4.4, 8.5, 1.9]}"#,
    observe,
    targets: OF_AMOUNTS,
    estimator: |_, posterior, target| {
        let Pareto { shape, minimum, .. } = typed(posterior)?;
        let share = if let Target::Quantile(p) = target { p } else { 0.5 };
        quantity::of(&derived("the compared quantity", Pareto::new(*shape, share * minimum))?)
    },
};

fn observe(input: &Input) -> Result<Observation> {
    let values = input.data.numbers(Domain::NonNegative)?;
    let statistics = Largest { n: values.len() as f64, largest: largest(&values, |x| x).max(0.0) };
    Ok(Observation::new(statistics, |posterior: &Pareto| {
        mixture::mix(vec![
            (posterior.shape, Uniform::new(0.0, posterior.minimum)?.into()),
            (1.0, posterior.clone().into()),
        ])
    }))
}
