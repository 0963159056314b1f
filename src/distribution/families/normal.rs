//! Normal: f(x) = exp(−z²/2) / (sd·√(2π)), with z = (x − mean)/sd.

use statrs::consts::{LN_SQRT_2PI, LN_SQRT_2PIE};

use super::prelude::*;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "normal",
    aliases: &["gaussian"],
    kind: Kind::Continuous,
    description: "The bell curve around mean. Give its spread as one of sd, variance or precision.",
    parameters: &[Parameter::number("mean", Domain::Real, "the centre"), SD],
    example: r#"{"family": "normal", "mean": 0, "sd": 1}"#,
    build: |given| Ok(Normal::new(given.number(0), given.number(1))?.into()),
};

/// A normal distribution.
#[derive(Clone, Debug)]
pub struct Normal {
    pub(crate) mean: f64,
    pub(crate) sd: f64,
    ln_sd: f64,
}

impl Normal {
    /// Checks the parameters.
    pub fn new(mean: f64, sd: f64) -> Result<Self> {
        FAMILY.check(&[mean, sd])?;
        Ok(Self { mean, sd, ln_sd: sd.ln() })
    }

    #[inline]
    fn score(&self, x: Point) -> f64 {
        let x = x.from_origin(self.mean);
        let size = match x.distance {
            Wide::Plain(distance) => distance / self.sd,
            wide => (wide / self.sd).value(),
        };
        if x.below { -size } else { size }
    }
}

member!(Normal: mean, sd);

/// A normal's spread, under its three names.
pub const SD: Parameter = Parameter::number("sd", Domain::Positive, "the standard deviation").spelled(&[
    Spelling { name: "variance", meaning: "sd²", domain: Domain::Positive, convert: |variance, _| variance.sqrt() },
    Spelling {
        name: "precision",
        meaning: "1/sd²",
        domain: Domain::Positive,
        convert: |precision, _| precision.sqrt().recip(),
    },
]);

impl Scalar for Normal {
    fn support(&self) -> [f64; 2] {
        REAL_LINE
    }

    fn moments(&self) -> Moments {
        Moments::new(self.mean, Wide::from(self.sd).squared(), 0.0, 0.0)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.mean + self.sd * random::normal(rng)
    }
}

impl Continuous for Normal {
    #[inline]
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        let z = self.score(x);
        -0.5 * z * z - (self.ln_sd + LN_SQRT_2PI)
    }

    fn tails_inside(&self, x: Point) -> Tails {
        Tails::normal(self.score(x))
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        let z = tail.normal_quantile(p);
        Point { origin: self.mean, below: z < 0.0, distance: Wide::from(self.sd) * z.abs() }
    }

    fn peak(&self) -> Peak {
        Peak::Centre(self.mean)
    }

    fn entropy(&self) -> Option<f64> {
        Some(self.ln_sd + LN_SQRT_2PIE)
    }
}
