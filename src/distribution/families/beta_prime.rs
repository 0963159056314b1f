//! Generalized beta prime: (x/scale)^power is the odds of a Beta(a, b) variable. a = 1 gives Burr's
//! distribution, and with power = 1 Lomax's.

use super::prelude::*;
use crate::numeric::beta::{Split, StandardBeta, beta_tails, log_odds_entropy};
use crate::numeric::power_moments::Differences;
use crate::numeric::random::BetaDraws;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "beta_prime",
    aliases: &[],
    kind: Kind::Continuous,
    description: "(x/scale)^power has density ∝ y^(a−1)·(1+y)^(−a−b). It predicts lifetimes, and covers the Lomax (a = 1) and Burr distributions.",
    parameters: &[
        Parameter::number("a", Domain::Shape, "the shape near 0"),
        Parameter::number("b", Domain::Shape, "the shape of the tail"),
        Parameter::number("scale", Domain::Positive, "the stretch").or(1.0),
        Parameter::number("power", Domain::Shape, "the power of x/scale").or(1.0),
    ],
    example: r#"{"family": "beta_prime", "a": 2, "b": 6, "scale": 3, "power": 1}"#,
    build: |given| Ok(BetaPrime::new(given.number(0), given.number(1), given.number(2), given.number(3))?.into()),
};

/// A generalized beta prime distribution.
#[derive(Clone, Debug)]
pub struct BetaPrime {
    a: f64,
    b: f64,
    scale: f64,
    power: f64,
    kernel: StandardBeta,
    draws: BetaDraws,
}

impl BetaPrime {
    /// Checks the parameters.
    pub fn new(a: f64, b: f64, scale: f64, power: f64) -> Result<Self> {
        FAMILY.check(&[a, b, scale, power])?;
        Ok(Self { a, b, scale, power, kernel: StandardBeta::new(a, b), draws: BetaDraws::new(a, b) })
    }

    fn split(&self, x: Point) -> Split {
        if self.power == 1.0 {
            return Split::ratio(x.distance_from(0.0), self.scale.into());
        }
        Split::odds(Wide::from_ln(self.power * x.ln_ratio(self.scale)))
    }

    fn at_odds(&self, odds: Wide) -> Wide {
        odds.powf(self.power.recip()) * self.scale
    }
}

member!(BetaPrime: a, b, scale, power);

impl Scalar for BetaPrime {
    fn support(&self) -> [f64; 2] {
        HALF_LINE
    }

    fn moments(&self) -> Moments {
        let root = self.power.recip();
        let differences = Differences::gamma_power(self.a, root).times(Differences::gamma_power(self.b, -root));
        Moments::from_differences(differences, self.scale).with_power_tail(self.b * self.power)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.at_odds(self.draws.odds(rng)).value()
    }
}

impl Continuous for BetaPrime {
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        self.kernel.ln_kernel(self.split(x), 0.0) + (Wide::from(self.power) / x.distance_from(0.0)).ln()
    }

    fn ln_pdf_at_end(&self, _: Tail) -> f64 {
        ln_power_limit(self.a * self.power, (Wide::from(self.power) / self.scale).ln() - self.kernel.ln_beta())
    }

    fn tails_inside(&self, x: Point) -> Tails {
        beta_tails(self.a, self.b, self.split(x))
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        self.at_odds(self.kernel.odds_quantile(p, tail)).into()
    }

    fn peak(&self) -> Peak {
        let root = self.power.recip();
        if self.a <= root {
            return Peak::End(Tail::Lower);
        }
        Peak::Inside(self.at_odds(Wide::from(self.a - root) / (self.b + root)).value())
    }

    fn entropy(&self) -> Option<f64> {
        let mean_log = (xsf::digamma(self.a) - xsf::digamma(self.b)) / self.power;
        Some(log_odds_entropy(self.a, self.b) + mean_log + (Wide::from(self.scale) / self.power).ln())
    }
}
