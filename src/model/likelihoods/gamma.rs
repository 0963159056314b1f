//! Gamma amounts of known shape, with a Gamma prior on their rate. The predictive is beta prime.

use super::prelude::*;
use crate::distribution::families::{BetaPrime, Gamma};
use crate::model::statistics::Events;
use crate::numeric::Tail;
use crate::numeric::gamma::StandardGamma;

pub static MODEL: Model = Model {
    names: &["gamma"],
    description: "Positive amounts with a known gamma shape: claim sizes, waits for several events.",
    known: &[Parameter::number("shape", Domain::Shape, "the data's known shape")],
    prior: &families::gamma::FAMILY,
    quantity: "the data's rate, not its mean, which is shape/rate: higher means smaller values",
    reference: Some("1/rate"),
    values: Values::Numbers(Domain::Positive),
    summary: &[],
    predict: None,
    grouping: None,
    example: r#"{"likelihood": {"family": "gamma", "shape": 2}, "prior": {"family": "gamma", "shape": 3, "rate": 3}, "data": [0.7, 1.9, 0.4, 2.6, 1.3, 1.1, 3.2, 0.9, 1.6, 2.1]}"#,
    observe,
    targets: OF_AMOUNTS,
    estimator: |known, posterior, target| {
        let at_unit_rate = match target {
            Target::Quantile(p) => StandardGamma::new(known[0]).quantile(p, Tail::Lower),
            _ => known[0].into(),
        };
        Ok(Arc::new(GammaPower::new(typed(posterior)?, 1.0, at_unit_rate)))
    },
};

fn observe(input: &Input) -> Result<Observation> {
    let shape = input.known[0];
    let events = Events::waits(&input.data.numbers(Domain::Positive)?, shape);
    Ok(Observation::new(events, move |posterior: &Gamma| BetaPrime::new(shape, posterior.shape, posterior.rate, 1.0)))
}
