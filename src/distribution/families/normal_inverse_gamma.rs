//! Normal-inverse-gamma: the Normal-Gamma distribution, over mu and variance = 1/lambda.

use std::sync::LazyLock;

use super::InverseGamma;
use super::normal_gamma::{NormalGamma, PARAMETERS, Slice};
use super::prelude::*;
use crate::distribution::Sigma;
use crate::distribution::joint::shares_of;
use crate::numeric::gamma::Scaled;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "normal_inverse_gamma",
    aliases: &[],
    kind: Kind::Joint,
    description: "A normal's mean mu and variance: N(mu | m, variance/beta) · InverseGamma(variance | shape a, scale b). The four parameters are those of normal_gamma.",
    parameters: PARAMETERS,
    example: r#"{"family": "normal_inverse_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}"#,
    build: |given| {
        Ok(NormalInverseGamma::new(given.number(0), given.number(1), given.number(2), given.number(3))?.into())
    },
};

/// A normal-inverse-gamma distribution over `mu` and `variance`.
#[derive(Clone, Debug)]
pub struct NormalInverseGamma {
    /// The distribution of mu and 1/variance.
    pub(crate) reciprocal: NormalGamma,
}

impl NormalInverseGamma {
    /// Checks the parameters.
    pub fn new(m: f64, beta: f64, a: f64, b: f64) -> Result<Self> {
        Ok(Self { reciprocal: NormalGamma::new(m, beta, a, b)? })
    }

    fn slice_at(&self, variance: f64) -> Slice {
        if !Domain::Positive.contains(variance) {
            return Slice::flat(f64::NEG_INFINITY);
        }
        let scaled = Scaled::quotient(self.reciprocal.precision.rate, variance.into());
        self.reciprocal.slice(scaled, variance.sqrt().recip(), 2.0)
    }
}

member! {
    NormalInverseGamma: m = reciprocal.m, beta = reciprocal.beta, a = reciprocal.precision.shape, b = reciprocal.precision.rate;

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        self.reciprocal.cost(operation, count)
    }
}

impl Joint for NormalInverseGamma {
    fn variables(&self) -> &[String] {
        static NAMES: LazyLock<[String; 2]> = LazyLock::new(|| ["mu", "variance"].map(String::from));
        &*NAMES
    }

    fn ln_pdf(&self, point: &[f64]) -> f64 {
        self.slice_at(point[1]).at(point[0])
    }

    fn ln_pdf_along(&self, mus: &[f64], rest: &[f64], out: &mut [f64]) {
        self.slice_at(rest[0]).along(mus, out);
    }

    fn draw(&self, rng: &mut Rng, row: &mut [f64]) {
        let (mu, lambda) = self.reciprocal.draw_wide(rng);
        row.copy_from_slice(&[mu, (Wide::ONE / lambda).value()]);
    }

    fn marginal(&self, variable: usize) -> Result<Distribution> {
        if variable == 0 {
            self.reciprocal.marginal(0)
        } else {
            Ok(InverseGamma { reciprocal: self.reciprocal.precision.clone() }.into())
        }
    }

    fn mode(&self) -> Option<Vec<f64>> {
        let NormalGamma { m, precision, .. } = &self.reciprocal;
        Some(vec![*m, precision.rate / (precision.shape + 1.5)])
    }

    fn climb(&self, shares: &[(f64, &dyn Joint)], _: &[f64]) -> Vec<Vec<f64>> {
        let parts: Vec<_> =
            shares_of::<Self>(shares).into_iter().map(|(share, part)| (share, &part.reciprocal)).collect();
        NormalGamma::blend(&parts).and_then(|reciprocal| Self { reciprocal }.mode()).into_iter().collect()
    }

    fn entropy(&self) -> Option<f64> {
        Some(self.reciprocal.entropy_with(-1.5))
    }

    fn location(&self) -> Option<usize> {
        Some(0)
    }

    fn plot_guide(&self, variable: usize) -> Result<Distribution> {
        if variable == 0 { self.reciprocal.plot_guide(0) } else { self.marginal(variable) }
    }

    fn sigma(&self, level: f64) -> Option<Sigma> {
        self.reciprocal.sigma(level)
    }
}
