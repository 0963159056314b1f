//! Positive amounts whose logarithms are normal. The predictive is log-Student-t.

use super::Normal;
use super::prelude::*;
use crate::distribution::families::{Exponentiated, NormalGamma};
use crate::model::figures::{Exp, Shift, shifted_mean};
use crate::model::statistics::Measurements;

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["lognormal"],
    description: "Positive, skewed amounts: revenue, latency, size.",
    prior: &families::normal_gamma::FAMILY,
    parameter: "the mean of the logarithms, which is the log of the data's median and not its mean",
    reference: Some("1/lambda"),
    example: r#"{"likelihood": "lognormal", "prior": {"family": "normal_gamma", "m": 3, "beta": 1, "a": 3, "b": 1}, "data": [18.5, 42, 27.9, 12.3, 35, 64.2, 22.8, 30.1, 15.6, 49.9, 25, 33.4]}"#,
    targets: OF_AMOUNTS,
    values: Lognormal::VALUES,
    build: |_, _| Box::new(Lognormal),
    ..PLAIN
};

/// Amounts whose logarithms are normal.
#[derive(Clone, Debug)]
pub struct Lognormal;

impl Conjugate for Lognormal {
    type Statistics = Measurements;
    const VALUES: Values = Values::Numbers(Domain::Positive);

    fn reduce(&self, data: Data<'_>) -> Result<Measurements> {
        let logs: Vec<f64> = data.values()?.iter().map(|x| x.ln()).collect();
        let mut seen = Measurements::of(&logs);
        seen.ln_jacobian = -sum_of(&logs, |ln| ln);
        Ok(seen)
    }

    fn predictive(&self, posterior: &NormalGamma, _: f64) -> Result<Distribution> {
        Ok(Exponentiated { logarithm: posterior.mean_of(1.0)? }.into())
    }

    fn quantity(&self, posterior: &NormalGamma, target: Target) -> Result<Arc<dyn Quantity>> {
        let logarithm = match target {
            Target::Mean => shifted_mean(posterior, Shift::HalfVariance)?,
            _ => Normal.quantity(posterior, target)?,
        };
        Ok(Arc::new(Exp(logarithm)))
    }
}
