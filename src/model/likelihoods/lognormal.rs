//! Positive amounts whose logarithms are normal. The predictive is log-Student-t.

use super::prelude::*;
use crate::distribution::families::{Exponentiated, NormalGamma};
use crate::distribution::quantity::{Exp, Shift, shifted_mean};
use crate::model::statistics::Measurements;

pub static MODEL: Model = Model {
    names: &["lognormal"],
    description: "Positive, skewed amounts: revenue, latency, size.",
    known: &[],
    prior: &families::normal_gamma::FAMILY,
    quantity: "the mean of the logarithms, which is the log of the data's median and not its mean",
    reference: Some("1/lambda"),
    values: Values::Numbers(Domain::Positive),
    summary: &[],
    predict: None,
    grouping: None,
    example: r#"{"likelihood": "lognormal", "prior": {"family": "normal_gamma", "m": 3, "beta": 1, "a": 3, "b": 1}, "data": [18.5, 42, 27.9, 12.3, 35, 64.2, 22.8, 30.1, 15.6, 49.9, 25, 33.4]}"#,
    observe,
    targets: OF_AMOUNTS,
    estimator: |_, posterior, target| {
        let logarithm = match target {
            Target::Mean => shifted_mean(typed(posterior)?, Shift::HalfVariance)?,
            _ => super::normal::estimate(typed(posterior)?, target)?,
        };
        Ok(Arc::new(Exp(logarithm)))
    },
};

fn observe(input: &Input) -> Result<Observation> {
    let logs: Vec<f64> = input.data.numbers(Domain::Positive)?.iter().map(|x| x.ln()).collect();
    let mut statistics = Measurements::of(&logs);
    statistics.ln_jacobian = -sum_of(&logs, |ln| ln);
    Ok(Observation::new(statistics, |posterior: &NormalGamma| posterior.mean_of(1.0).map(Exponentiated)))
}
