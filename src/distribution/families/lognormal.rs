//! Lognormal: exp(Y) for Y ~ Normal(meanlog, sdlog).

use super::Normal;
use super::exponentiated::{Exponent, Exponentiated};
use super::prelude::*;
use crate::numeric::power_moments::Differences;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "lognormal",
    aliases: &[],
    kind: Kind::Continuous,
    description: "A positive quantity whose logarithm is normal. meanlog and sdlog describe the logarithm.",
    parameters: &[
        Parameter::number("meanlog", Domain::Real, "the mean of the logarithm"),
        Parameter::number("sdlog", Domain::Positive, "the standard deviation of the logarithm"),
    ],
    example: r#"{"family": "lognormal", "meanlog": 0, "sdlog": 0.5}"#,
    build: |given| Ok(Exponentiated { logarithm: Normal::new(given.number(0), given.number(1))? }.into()),
};

/// A lognormal distribution.
pub type Lognormal = Exponentiated<Normal>;

getters!(Lognormal: meanlog = logarithm.mean, sdlog = logarithm.sd);

impl Exponent for Normal {
    const LN_PDF_AT_ZERO: f64 = f64::NEG_INFINITY;

    fn exp_family() -> &'static Family {
        &FAMILY
    }

    fn exp_moments(&self) -> Moments {
        let variance = self.sd * self.sd;
        Moments::from_differences(Differences([self.mean + 0.5 * variance, variance, 0.0, 0.0]), 1.0)
    }

    fn exp_peak(&self) -> Peak {
        Peak::Inside((self.mean - self.sd * self.sd).exp())
    }
}
