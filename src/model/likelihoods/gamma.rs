//! Gamma amounts of known shape, with a Gamma prior on their rate. The predictive is beta prime.

use super::prelude::*;
use crate::distribution::families::{BetaPrime, Gamma};
use crate::model::statistics::Events;
use crate::numeric::Tail;
use crate::numeric::gamma::StandardGamma;

/// The registry entry.
pub static MODEL: Model = Model {
    names: &["gamma"],
    description: "Positive amounts with a known gamma shape: claim sizes, waits for several events.",
    known: &[Parameter::number("shape", Domain::Shape, "the data's known shape")],
    prior: &families::gamma::FAMILY,
    parameter: "the data's rate, not its mean, which is shape/rate: higher means smaller values",
    reference: Some("1/rate"),
    example: r#"{"likelihood": {"family": "gamma", "shape": 2}, "prior": {"family": "gamma", "shape": 3, "rate": 3}, "data": [0.7, 1.9, 0.4, 2.6, 1.3, 1.1, 3.2, 0.9, 1.6, 2.1]}"#,
    targets: OF_AMOUNTS,
    values: GammaKnownShape::VALUES,
    build: |known, _| Box::new(GammaKnownShape { shape: known.number(0) }),
    ..PLAIN
};

/// Gamma amounts.
#[derive(Clone, Debug)]
pub struct GammaKnownShape {
    /// The known shape.
    pub shape: f64,
}

impl Conjugate for GammaKnownShape {
    type Statistics = Events;
    const VALUES: Values = Values::Numbers(Domain::Positive);

    fn reduce(&self, data: Data<'_>) -> Result<Events> {
        Ok(Events::waits(data.values()?, self.shape))
    }

    fn predictive(&self, posterior: &Gamma, _: f64) -> Result<Distribution> {
        Ok(BetaPrime::new(self.shape, posterior.shape, posterior.rate, 1.0)?.into())
    }

    fn quantity(&self, posterior: &Gamma, target: Target) -> Result<Arc<dyn Quantity>> {
        let at_unit_rate = match target {
            Target::Quantile(p) => StandardGamma::new(self.shape).quantile(p, Tail::Lower),
            _ => self.shape.into(),
        };
        Ok(Arc::new(GammaPower::new(posterior, 1.0, at_unit_rate)))
    }
}
