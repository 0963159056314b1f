//! Uniform: f(x) = 1 / (upper − lower), between the two.

use super::prelude::*;
use crate::error::{Error, show};

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "uniform",
    aliases: &[],
    kind: Kind::Continuous,
    description: "A flat density from lower to upper.",
    parameters: &[
        Parameter::number("lower", Domain::Real, "the least possible value"),
        Parameter::number("upper", Domain::Real, "the greatest possible value, above lower"),
    ],
    example: r#"{"family": "uniform", "lower": 0, "upper": 2}"#,
    build: |given| Ok(Uniform::new(given.number(0), given.number(1))?.into()),
};

/// A uniform distribution.
#[derive(Clone, Debug)]
pub struct Uniform {
    lower: f64,
    upper: f64,
    width: Wide,
    ln_width: f64,
}

impl Uniform {
    /// Checks the parameters.
    pub fn new(lower: f64, upper: f64) -> Result<Self> {
        FAMILY.check(&[lower, upper])?;
        if upper <= lower {
            let detail = format!("upper is {}, but must be above lower, which is {}", show(upper), show(lower));
            return Err(Error::invalid(detail).within("upper"));
        }
        let width = Point::from(upper).distance_from(lower);
        Ok(Self { lower, upper, width, ln_width: width.ln() })
    }
}

member!(Uniform: lower, upper);

impl Scalar for Uniform {
    fn support(&self) -> [f64; 2] {
        [self.lower, self.upper]
    }

    fn moments(&self) -> Moments {
        Moments::new(f64::midpoint(self.lower, self.upper), self.width.squared() / 12.0, 0.0, -1.2)
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        let u = random::uniform(rng);
        (self.lower * (1.0 - u) + self.upper * u).clamp(self.lower, self.upper)
    }
}

impl Continuous for Uniform {
    fn ln_pdf_inside(&self, _: Point) -> f64 {
        0.0 - self.ln_width
    }

    fn tails_inside(&self, x: Point) -> Tails {
        let [lower, upper] = self.support().map(|end| (x.distance_from(end) / self.width).value());
        Tails { lower, upper }
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        Point { origin: self.end(tail), below: tail == Tail::Upper, distance: self.width * p }
    }

    fn peak(&self) -> Peak {
        Peak::None
    }

    fn entropy(&self) -> Option<f64> {
        Some(self.ln_width)
    }
}
