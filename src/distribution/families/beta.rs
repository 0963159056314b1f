//! Beta: f(x) = x^(a − 1) · (1 − x)^(b − 1) / B(a, b), for 0 ≤ x ≤ 1.

use super::prelude::*;
use crate::numeric::beta::{Split, StandardBeta, beta_tails};
use crate::numeric::random::BetaDraws;
use crate::numeric::saddle::dirichlet_entropy;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "beta",
    aliases: &[],
    kind: Kind::Continuous,
    description: "Density ∝ x^(a−1)·(1−x)^(b−1), for a probability.",
    parameters: &[A, B],
    example: r#"{"family": "beta", "a": 3, "b": 7}"#,
    build: |given| Ok(Beta::new(given.number(0), given.number(1))?.into()),
};

/// A beta distribution.
#[derive(Clone, Debug)]
pub struct Beta {
    pub(crate) a: f64,
    pub(crate) b: f64,
    kernel: StandardBeta,
    draws: BetaDraws,
}

impl Beta {
    /// Checks the parameters.
    pub fn new(a: f64, b: f64) -> Result<Self> {
        FAMILY.check(&[a, b])?;
        Ok(Self { a, b, kernel: StandardBeta::new(a, b), draws: BetaDraws::new(a, b) })
    }
}

member!(Beta: a, b);

/// The first shape, which may be called `alpha`.
pub(super) const A: Parameter = Parameter::number("a", Domain::Shape, "the weight of successes").spelled(&[Spelling {
    name: "alpha",
    meaning: "a",
    domain: Domain::Shape,
    convert: |a, _| a,
}]);

/// The second shape, which may be called `beta`.
pub(super) const B: Parameter = Parameter::number("b", Domain::Shape, "the weight of failures").spelled(&[Spelling {
    name: "beta",
    meaning: "b",
    domain: Domain::Shape,
    convert: |b, _| b,
}]);

impl Scalar for Beta {
    fn support(&self) -> [f64; 2] {
        [0.0, 1.0]
    }

    fn moments(&self) -> Moments {
        let size = self.a + self.b;
        let mean = Split::ratio(self.a.into(), self.b.into());
        let variance = mean.x * mean.y / (size + 1.0);
        let lean = (self.b - self.a) / size;
        let half_skewness = Wide::from(lean.abs()) / (size + 2.0) / variance.sqrt();
        let kurtosis = 6.0 * (half_skewness.squared().value() * ((size + 2.0) / (size + 3.0)) - 1.0 / (size + 3.0));
        Moments::new(mean.x.value(), variance, 2.0 * half_skewness.value().copysign(lean), kurtosis)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.draws.share(rng)
    }

    fn draw_into(&self, rng: &mut Rng, out: &mut [f64]) {
        self.draws.fill(rng, out);
    }
}

impl Continuous for Beta {
    #[inline]
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        self.kernel.ln_kernel(x.into(), -1.0)
    }

    fn ln_pdf_vectorized(&self, xs: &[f64], out: &mut [f64]) {
        self.kernel.ln_pdf_vectorized(xs, out);
    }

    fn tail_vectorized(&self, xs: &[f64], tail: Tail, out: &mut [f64]) {
        self.kernel.tail_vectorized(xs, tail, out);
    }

    fn ln_pdf_at_end(&self, end: Tail) -> f64 {
        let (near, far) = if end == Tail::Lower { (self.a, self.b) } else { (self.b, self.a) };
        ln_power_limit(near, far.ln())
    }

    fn tails_inside(&self, x: Point) -> Tails {
        beta_tails(self.a, self.b, x.into())
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        Split::odds(self.kernel.odds_quantile(p, tail)).into()
    }

    fn peak(&self) -> Peak {
        match (self.a - 1.0, self.b - 1.0) {
            (a, b) if a > 0.0 && a == b => Peak::Centre(0.5),
            (a, b) if a > 0.0 && b > 0.0 => Peak::Inside(a / (a + b)),
            (a, b) if a == b || (a < 0.0 && b < 0.0) => Peak::None,
            (a, b) => Peak::End(Tail::lower_if(a < b)),
        }
    }

    fn entropy(&self) -> Option<f64> {
        Some(dirichlet_entropy(&[self.a, self.b]))
    }

    fn ln_normalizer(&self) -> Option<f64> {
        Some(self.kernel.ln_beta())
    }
}
