//! Poisson: P(k) = rate^k · exp(−rate) / k!.

use super::prelude::*;
use crate::numeric::gamma::gamma_tails;
use crate::numeric::random::PoissonDraws;
use crate::numeric::saddle::ln_poisson;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "poisson",
    aliases: &[],
    kind: Kind::Discrete,
    description: "The number of events when rate of them are expected.",
    parameters: &[Parameter::number("rate", Domain::NonNegative, "the mean count")],
    example: r#"{"family": "poisson", "rate": 4}"#,
    build: |given| Ok(Poisson::new(given.number(0))?.into()),
};

/// A Poisson distribution.
#[derive(Clone, Debug)]
pub struct Poisson {
    rate: f64,
    draws: PoissonDraws,
}

impl Poisson {
    /// Checks the parameters.
    pub fn new(rate: f64) -> Result<Self> {
        FAMILY.check(&[rate])?;
        Ok(Self { rate, draws: PoissonDraws::new(rate) })
    }
}

member!(Poisson: rate);

impl Scalar for Poisson {
    fn support(&self) -> [f64; 2] {
        if self.rate == 0.0 { [0.0; 2] } else { HALF_LINE }
    }

    fn moments(&self) -> Moments {
        Moments::new(self.rate, self.rate.into(), self.rate.sqrt().recip(), self.rate.recip())
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.draws.draw(rng)
    }
}

impl Discrete for Poisson {
    fn ln_mass(&self, k: f64) -> f64 {
        ln_poisson(k, self.rate.into())
    }

    fn tails_at(&self, k: f64) -> Tails {
        gamma_tails(k + 1.0, Wide::from(self.rate).into()).swapped()
    }

    fn mode(&self) -> f64 {
        (self.rate.ceil() - 1.0).max(0.0)
    }
}
