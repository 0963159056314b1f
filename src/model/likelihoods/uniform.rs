//! Values uniform on (0, θ), with a Pareto prior on θ. The predictive is flat up to the largest
//! value so far, and Pareto beyond it.

use super::prelude::*;
use crate::distribution::families::{Pareto, mixture};
use crate::model::statistics::Largest;
use crate::numeric::sum::largest;

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["uniform"],
    description: "Values spread evenly from 0 to an unknown bound: serial numbers, waits for a timetabled bus.",
    prior: &families::pareto::FAMILY,
    parameter: "the upper bound of the values, which is twice their mean",
    reference: Some("1/θ"),
    example: r#"{"likelihood": "uniform", "prior": {"family": "pareto", "shape": 3, "minimum": 5}, "data": [3.1, 7.4, 0.8, 5.6, 9.2, 2.3, 6.7, 4.4, 8.5, 1.9]}"#,
    targets: OF_AMOUNTS,
    values: Uniform::VALUES,
    build: |_, _| Box::new(Uniform),
    ..PLAIN
};

/// Values from 0 to an unknown bound.
#[derive(Clone, Debug)]
pub struct Uniform;

impl Conjugate for Uniform {
    type Statistics = Largest;
    const VALUES: Values = Values::Numbers(Domain::NonNegative);

    fn reduce(&self, data: Data<'_>) -> Result<Largest> {
        let values = data.values()?;
        Ok(Largest { n: values.len() as f64, largest: largest(values, |x| x).max(0.0) })
    }

    fn predictive(&self, posterior: &Pareto, _: f64) -> Result<Distribution> {
        let flat = families::Uniform::new(0.0, posterior.minimum)?;
        mixture::mix(vec![(posterior.shape, flat.into()), (1.0, posterior.clone().into())])
    }

    fn quantity(&self, posterior: &Pareto, target: Target) -> Result<Arc<dyn Quantity>> {
        let share = if let Target::Quantile(p) = target { p } else { 0.5 };
        member(Pareto::new(posterior.shape, share * posterior.minimum))
    }
}
