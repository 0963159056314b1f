//! The distribution of exp(Y), for any Y on the real line.

use std::sync::Arc;

use super::prelude::*;

/// What does not follow from Y's own density and tails.
pub trait Exponent: Continuous + Clone {
    /// The limit of exp(Y)'s log density at 0.
    const LN_PDF_AT_ZERO: f64;

    /// The family of exp(Y).
    fn exp_family() -> &'static Family;

    /// The moments of exp(Y).
    fn exp_moments(&self) -> Moments;

    /// Where exp(Y)'s density is highest.
    fn exp_peak(&self) -> Peak;
}

/// exp(Y).
#[derive(Clone, Debug)]
pub struct Exponentiated<Y> {
    /// The distribution of Y.
    pub logarithm: Y,
}

impl<Y: Exponent> Member for Exponentiated<Y> {
    fn family(&self) -> &'static Family {
        Y::exp_family()
    }

    fn arguments(&self) -> Vec<Argument> {
        self.logarithm.arguments()
    }
}

impl<Y: Exponent> Scalar for Exponentiated<Y> {
    fn support(&self) -> [f64; 2] {
        HALF_LINE
    }

    fn moments(&self) -> Moments {
        self.logarithm.exp_moments()
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.logarithm.draw(rng).exp()
    }
}

impl<Y: Exponent> Continuous for Exponentiated<Y> {
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        let y = x.distance_from(0.0).ln();
        self.logarithm.ln_pdf(y.into()) - y
    }

    fn ln_pdf_at_end(&self, _: Tail) -> f64 {
        Y::LN_PDF_AT_ZERO
    }

    fn tails_inside(&self, x: Point) -> Tails {
        self.logarithm.tails(x.distance_from(0.0).ln().into())
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        Wide::from_ln(self.logarithm.quantile_inside(p, tail).value()).into()
    }

    fn logarithm(&self) -> Option<Arc<dyn Continuous>> {
        (Y::LN_PDF_AT_ZERO == f64::INFINITY).then(|| Arc::new(self.logarithm.clone()) as _)
    }

    fn peak(&self) -> Peak {
        self.logarithm.exp_peak()
    }

    fn entropy(&self) -> Option<f64> {
        Some(self.logarithm.entropy()? + self.logarithm.moments().mean?)
    }
}
