//! Gamma: f(x) = rate^shape · x^(shape − 1) · exp(−rate·x) / Γ(shape), for x ≥ 0.

use super::prelude::*;
use crate::numeric::gamma::{Scaled, StandardGamma, gamma_tails};
use crate::numeric::random::GammaDraws;
use crate::numeric::saddle::log_gamma_entropy;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "gamma",
    aliases: &[],
    kind: Kind::Continuous,
    description: "Density ∝ x^(shape−1)·exp(−rate·x), for a positive quantity such as a rate or a precision. Give shape, and rate or scale = 1/rate; books use beta for either, so that name is not taken.",
    parameters: &[Parameter::number("shape", Domain::Shape, "as a prior, the number of events seen"), RATE],
    example: r#"{"family": "gamma", "shape": 5, "rate": 2}"#,
    build: |given| Ok(Gamma::new(given.number(0), given.number(1))?.into()),
};

/// A gamma distribution.
#[derive(Clone, Debug)]
pub struct Gamma {
    pub(crate) shape: f64,
    pub(crate) rate: f64,
    ln_rate: f64,
    kernel: StandardGamma,
    pub(super) draws: GammaDraws,
}

impl Gamma {
    /// Checks the parameters.
    pub fn new(shape: f64, rate: f64) -> Result<Self> {
        FAMILY.check(&[shape, rate])?;
        Ok(Self { shape, rate, ln_rate: rate.ln(), kernel: StandardGamma::new(shape), draws: GammaDraws::new(shape) })
    }

    /// The mean.
    pub(crate) fn mean(&self) -> Wide {
        Wide::from(self.shape) / self.rate
    }

    /// The entropy of ln X, plus `power` · E\[ln X\]: that of X at 1, and of 1/X at −1.
    pub(super) fn entropy_with(&self, power: f64) -> f64 {
        log_gamma_entropy(self.shape) + power * (xsf::digamma(self.shape) - self.ln_rate)
    }

    /// ln(x^`extra` · x·f(x)), given rate·x.
    #[inline]
    pub(super) fn ln_weighted(&self, at: Scaled, extra: f64) -> f64 {
        self.kernel.ln_kernel(at, extra) - extra * self.ln_rate
    }

    /// A draw that cannot underflow.
    #[inline]
    pub(super) fn draw_wide(&self, rng: &mut Rng) -> Wide {
        self.draws.draw(rng) / self.rate
    }
}

member!(Gamma: shape, rate);

/// A rate, which may be given as a scale.
pub(super) const RATE: Parameter =
    Parameter::number("rate", Domain::Positive, "the inverse of the scale").spelled(&[Spelling {
        name: "scale",
        meaning: "1/rate",
        domain: Domain::Positive,
        convert: |scale, _| scale.recip(),
    }]);

impl Scalar for Gamma {
    fn support(&self) -> [f64; 2] {
        HALF_LINE
    }

    fn moments(&self) -> Moments {
        Moments::new(self.mean().value(), self.mean() / self.rate, 2.0 / self.shape.sqrt(), 6.0 / self.shape)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.draw_wide(rng).value()
    }

    fn draw_into(&self, rng: &mut Rng, out: &mut [f64]) {
        if !self.draws.has_runs() {
            return out.fill_with(|| self.draw(rng));
        }
        out.chunks_mut(random::RUN).for_each(|run| map_into(&self.draws.run(rng), run, |gamma| gamma / self.rate));
    }
}

impl Continuous for Gamma {
    #[inline]
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        self.ln_weighted(Scaled::product(x.distance_from(0.0), self.rate), -1.0)
    }

    fn ln_pdf_vectorized(&self, xs: &[f64], out: &mut [f64]) {
        self.kernel.ln_pdf_vectorized(self.rate, xs, out);
    }

    fn ln_pdf_at_end(&self, _: Tail) -> f64 {
        ln_power_limit(self.shape, self.ln_rate)
    }

    fn tails_inside(&self, x: Point) -> Tails {
        gamma_tails(self.shape, Scaled::product(x.distance_from(0.0), self.rate))
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        (self.kernel.quantile(p, tail) / self.rate).into()
    }

    fn peak(&self) -> Peak {
        if self.shape > 1.0 { Peak::Inside((self.shape - 1.0) / self.rate) } else { Peak::End(Tail::Lower) }
    }

    fn entropy(&self) -> Option<f64> {
        Some(self.entropy_with(1.0))
    }

    fn ln_normalizer(&self) -> Option<f64> {
        Some(xsf::gammaln(self.shape) - self.shape * self.ln_rate)
    }
}
