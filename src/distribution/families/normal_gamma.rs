//! Normal-Gamma: N(mu | m, 1/(beta·lambda)) · Gamma(lambda | shape a, rate b).

use std::sync::LazyLock;

use statrs::consts::{LN_SQRT_2PI, LN_SQRT_2PIE};

use super::prelude::*;
use super::{Gamma, Normal, StudentT};
use crate::distribution::joint::shares_of;
use crate::distribution::{Sigma, derived};
use crate::numeric::gamma::Scaled;
use crate::numeric::saddle::ln_gamma_ratio;
use crate::numeric::vector::lanes;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "normal_gamma",
    aliases: &["gaussian_gamma"],
    kind: Kind::Joint,
    description: "A normal's mean mu and precision lambda: N(mu | m, 1/(beta·lambda)) · Gamma(lambda | shape a, rate b). m is mu's centre (mu0 elsewhere), beta its weight (kappa, lambda or nu elsewhere), a the shape (alpha elsewhere) and b the rate (often beta elsewhere).",
    parameters: PARAMETERS,
    example: r#"{"family": "normal_gamma", "m": 0, "beta": 2, "a": 5, "b": 6}"#,
    build: |given| Ok(NormalGamma::new(given.number(0), given.number(1), given.number(2), given.number(3))?.into()),
};

/// A Normal-Gamma distribution over `mu` and `lambda`.
#[derive(Clone, Debug)]
pub struct NormalGamma {
    pub(crate) m: f64,
    pub(crate) beta: f64,
    /// The marginal of lambda: shape a, rate b.
    pub(crate) precision: Gamma,
    root_beta: f64,
    /// ln √(beta / 2π).
    ln_constant: f64,
}

impl NormalGamma {
    /// Checks the parameters.
    pub fn new(m: f64, beta: f64, a: f64, b: f64) -> Result<Self> {
        FAMILY.check(&[m, beta, a, b])?;
        let ln_constant = 0.5 * beta.ln() - LN_SQRT_2PI;
        Ok(Self { m, beta, precision: Gamma::new(a, b)?, root_beta: beta.sqrt(), ln_constant })
    }

    /// The Student-t of mu plus the mean of `n` values drawn around it; of mu alone if `n` is infinite.
    pub fn mean_of(&self, n: f64) -> Result<StudentT> {
        let weight = (Wide::ONE / self.beta).plus(n.recip().into());
        StudentT::new(2.0 * self.precision.shape, self.m, (weight / self.precision.mean()).sqrt().value())
    }

    /// The log density times lambda^`jacobian`, as a function of mu; `scaled` is b·lambda.
    pub(super) fn slice(&self, scaled: Scaled, root_lambda: f64, jacobian: f64) -> Slice {
        let ln_height = self.ln_constant + self.precision.ln_weighted(scaled, jacobian - 0.5);
        Slice { m: self.m, ln_height, steepness: self.root_beta * root_lambda }
    }

    fn slice_at(&self, lambda: f64) -> Slice {
        let Gamma { shape, rate, .. } = self.precision;
        if lambda == 0.0 {
            let ln_coefficient = self.ln_constant + 0.5 * (rate / std::f64::consts::PI).ln();
            Slice::flat(ln_power_limit(shape + 0.5, ln_coefficient))
        } else if Domain::Positive.contains(lambda) {
            self.slice(Scaled::product(lambda.into(), rate), lambda.sqrt(), 0.0)
        } else {
            Slice::flat(f64::NEG_INFINITY)
        }
    }

    /// One draw of mu and lambda.
    #[inline]
    pub(super) fn draw_wide(&self, rng: &mut Rng) -> (f64, Wide) {
        let lambda = self.precision.draw_wide(rng);
        let z = random::normal(rng);
        let distance = Wide::from(z.abs()) / (lambda * self.beta).sqrt();
        (self.m + distance.value().copysign(z), lambda)
    }

    /// The member whose log density is the weighted mean of the parts', up to a constant.
    pub(super) fn blend(parts: &[(f64, &Self)]) -> Option<Self> {
        let mean = |of: &dyn Fn(&Self) -> f64| parts.iter().map(|(share, part)| share * of(part)).sum::<f64>();
        let beta = mean(&|part| part.beta);
        let origin = parts.first()?.1.m;
        let m = origin + mean(&|part| part.beta / beta * (part.m - origin));
        let b = mean(&|part| part.precision.rate + 0.5 * part.beta * (part.m - m).powi(2));
        Self::new(m, beta, mean(&|part| part.precision.shape), b).ok()
    }

    /// The entropy of mu·√lambda and ln lambda, plus `power` · E\[ln lambda\] for the change of variables.
    pub(super) fn entropy_with(&self, power: f64) -> f64 {
        self.precision.entropy_with(power) - self.root_beta.ln() + LN_SQRT_2PIE
    }

    fn mu_at_mean_lambda(&self) -> Result<Distribution> {
        let sd = Wide::ONE / (self.precision.mean() * self.beta).sqrt();
        derived("the normal of mu at E[lambda]", Normal::new(self.m, sd.value()))
    }
}

member! {
    NormalGamma: m, beta, a = precision.shape, b = precision.rate;

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        operation.usual_cost() * count * if operation == Operation::Summary { 3.0 } else { 1.0 }
    }
}

pub(super) const PARAMETERS: &[Parameter] = &[
    Parameter::number("m", Domain::Real, "the centre of mu"),
    Parameter::number("beta", Domain::Positive, "how many values m is worth"),
    Parameter::number("a", Domain::Shape, "the precision's shape: half the number of values behind it"),
    Parameter::number("b", Domain::Positive, "the precision's rate: half their sum of squares"),
];

/// The log density at one lambda: a parabola in mu.
pub(super) struct Slice {
    m: f64,
    ln_height: f64,
    steepness: f64,
}

impl Slice {
    pub(super) fn flat(ln_height: f64) -> Self {
        Self { m: 0.0, ln_height, steepness: 0.0 }
    }

    #[inline]
    pub(super) fn at(&self, mu: f64) -> f64 {
        let z = (mu - self.m) * self.steepness;
        // An infinite mu on a flat slice gives NaN, which `max` drops.
        (self.ln_height - 0.5 * z * z).max(f64::NEG_INFINITY)
    }

    pub(super) fn along(&self, mus: &[f64], out: &mut [f64]) {
        lanes!(mus, out, |mu, _| self.at(mu));
    }
}

impl Joint for NormalGamma {
    fn variables(&self) -> &[String] {
        static NAMES: LazyLock<[String; 2]> = LazyLock::new(|| ["mu", "lambda"].map(String::from));
        &*NAMES
    }

    fn ln_pdf(&self, point: &[f64]) -> f64 {
        self.slice_at(point[1]).at(point[0])
    }

    fn ln_pdf_along(&self, mus: &[f64], rest: &[f64], out: &mut [f64]) {
        self.slice_at(rest[0]).along(mus, out);
    }

    #[inline]
    fn draw(&self, rng: &mut Rng, row: &mut [f64]) {
        let (mu, lambda) = self.draw_wide(rng);
        row.copy_from_slice(&[mu, lambda.value()]);
    }

    fn draw_into(&self, rng: &mut Rng, out: &mut [f64]) {
        let Gamma { rate, draws, .. } = &self.precision;
        let (rows, _) = out.as_chunks_mut::<2>();
        let spread = rate.sqrt() / self.root_beta;
        if !(draws.has_runs() && spread < 1e290) {
            return rows.iter_mut().for_each(|row| self.draw(rng, row));
        }
        for run in rows.chunks_mut(random::RUN) {
            let gammas = draws.run(rng);
            let mut mus = [0.0; random::RUN];
            random::fill_normal(rng, &mut mus);
            lanes!(&gammas, &mut mus, |gamma, z| self.m + spread * z / gamma.sqrt());
            run.iter_mut().zip(mus.iter().zip(&gammas)).for_each(|(row, (&mu, gamma))| *row = [mu, gamma / rate]);
        }
    }

    fn marginal(&self, variable: usize) -> Result<Distribution> {
        if variable == 0 {
            derived("the marginal of mu", self.mean_of(f64::INFINITY))
        } else {
            Ok(self.precision.clone().into())
        }
    }

    fn mode(&self) -> Option<Vec<f64>> {
        Some(vec![self.m, (self.precision.shape - 0.5).max(0.0) / self.precision.rate])
    }

    fn climb(&self, shares: &[(f64, &dyn Joint)], _: &[f64]) -> Vec<Vec<f64>> {
        Self::blend(&shares_of(shares)).and_then(|blend| blend.mode()).into_iter().collect()
    }

    fn entropy(&self) -> Option<f64> {
        Some(self.entropy_with(0.5))
    }

    fn location(&self) -> Option<usize> {
        Some(0)
    }

    /// The marginal of mu has heavy tails, which would squeeze the contours into a line.
    fn plot_guide(&self, variable: usize) -> Result<Distribution> {
        if variable == 0 { self.mu_at_mean_lambda() } else { self.marginal(variable) }
    }

    fn mu_given_mean_lambda(&self) -> Option<Result<Distribution>> {
        Some(self.mu_at_mean_lambda())
    }

    fn sigma(&self, level: f64) -> Option<Sigma> {
        let Gamma { shape, rate, .. } = self.precision;
        let sigma = |lambda: Wide| (Wide::ONE / lambda.sqrt()).value();
        let quantile = |p: f64, tail: Tail| sigma(self.precision.quantile(p, tail.other()).distance);
        Some(Sigma {
            mean: if shape > 0.5 { rate.sqrt() * ln_gamma_ratio(shape, -0.5).exp() } else { f64::INFINITY },
            at_mean_lambda: sigma(self.precision.mean()),
            median: quantile(0.5, Tail::Lower),
            interval: Tail::interval(level).map(|(p, tail)| quantile(p, tail)),
        })
    }
}
