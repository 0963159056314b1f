//! Lifetimes with P(X > x) = exp(−λ·x^shape) for a known shape, and a Gamma prior on λ. x^shape is
//! exponential, and the predictive is Burr's distribution.

use super::prelude::*;
use crate::distribution::Distribution;
use crate::distribution::families::{BetaPrime, Gamma};
use crate::model::statistics::Events;

pub static MODEL: Model = Model {
    names: &["weibull"],
    description: "Lifetimes that wear in or out, with a known Weibull shape.",
    known: &[Parameter::number("shape", Domain::Shape, "the data's known shape")],
    prior: &families::gamma::FAMILY,
    quantity: "the rate λ in exp(−λ·x^shape), not the mean lifetime: higher means shorter lifetimes",
    reference: Some("1/λ"),
    values: Values::Numbers(Domain::Positive),
    summary: &[],
    predict: None,
    grouping: None,
    example: r#"{"likelihood": {"family": "weibull", "shape": 1.5}, "prior": {"family": "gamma", "shape": 2, "rate": 4}, "data": [0.7, 1.9, 0.4, 2.6, 1.3, 1.1, 2.2, 0.9, 1.6, 1.4]}"#,
    observe,
    targets: OF_AMOUNTS,
    estimator: |known, posterior, target| estimate(known[0], posterior, target),
};

fn observe(input: &Input) -> Result<Observation> {
    let (shape, lifetimes) = (input.known[0], input.data.numbers(Domain::Positive)?);
    let n = lifetimes.len() as f64;
    let ln_jacobian = n * shape.ln() + (shape - 1.0) * sum_of(&lifetimes, f64::ln);
    let waits: Vec<f64> = lifetimes.iter().map(|x| x.powf(shape)).collect();
    let events = Events {
        dispersion: Dispersion::of_waits(&waits, 1.0),
        ..Events::timed(n, sum_of(&waits, |x| x), ln_jacobian)
    };
    let predictive =
        move |posterior: &Gamma| BetaPrime::new(1.0, posterior.shape, posterior.rate.powf(shape.recip()), shape);
    Ok(Observation::new(events, predictive))
}

/// Every figure of the lifetimes is λ^(−1/shape) times that at λ = 1.
pub(super) fn estimate(shape: f64, posterior: &Distribution, target: Target) -> Result<Arc<dyn quantity::Quantity>> {
    let factor = match target {
        Target::Quantile(p) => Wide::from(-(-p).ln_1p()).powf(shape.recip()),
        _ => Wide::from_ln(xsf::gammaln(1.0 + shape.recip())),
    };
    Ok(Arc::new(GammaPower::new(typed(posterior)?, shape.recip(), factor)))
}
