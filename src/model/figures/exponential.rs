//! The exponential of a quantity.

use std::sync::Arc;

use crate::distribution::quantity::Quantity;
use crate::numeric::{Point, Tail, Tails, Wide};

/// exp(Y), for a Y whose upper tail falls as a power. Its mean is infinite.
#[derive(Debug)]
pub struct Exp(pub Arc<dyn Quantity>);

/// ln x, and −∞ for an x that is not positive.
fn logarithm(x: Point) -> f64 {
    let x = x.from_origin(0.0);
    if x.below { f64::NEG_INFINITY } else { x.distance.ln() }
}

impl Quantity for Exp {
    fn support(&self) -> [f64; 2] {
        [0.0, f64::INFINITY]
    }

    fn ln_pdf(&self, x: Point) -> f64 {
        let y = logarithm(x);
        if y.is_finite() { self.0.ln_pdf(y.into()) - y } else { f64::NEG_INFINITY }
    }

    fn tails(&self, x: Point) -> Tails {
        self.0.tails(logarithm(x).into())
    }

    fn quantile(&self, p: f64, tail: Tail) -> Point {
        Wide::from_ln(self.0.quantile(p, tail).value()).into()
    }

    fn mean(&self) -> Option<f64> {
        Some(f64::INFINITY)
    }

    fn cost(&self) -> f64 {
        self.0.cost()
    }

    fn logarithm(&self) -> Option<Arc<dyn Quantity>> {
        Some(self.0.clone())
    }
}
