//! A negative power of a gamma variable: the mean lifetime under a rate, or the sd under a precision.

use crate::distribution::families::Gamma;
use crate::distribution::quantity::Quantity;
use crate::numeric::gamma::{StandardGamma, gamma_tails};
use crate::numeric::saddle::ln_gamma_ratio;
use crate::numeric::{Point, Tail, Tails, Wide};

/// origin ± unit · G^−power, for G ~ Gamma(shape, 1).
#[derive(Debug)]
pub struct GammaPower {
    shape: f64,
    kernel: StandardGamma,
    power: f64,
    unit: Wide,
    origin: f64,
    /// The side of the origin on which it lies.
    side: Tail,
}

impl GammaPower {
    /// `factor` · λ^−`power` for λ ~ `rate`, with both numbers positive.
    pub fn new(rate: &Gamma, power: f64, factor: Wide) -> Self {
        Self {
            shape: rate.shape,
            kernel: StandardGamma::new(rate.shape),
            power,
            unit: Wide::from(rate.rate).powf(power) * factor,
            origin: 0.0,
            side: Tail::Upper,
        }
    }

    /// The same distance, on one `side` of `origin`.
    pub fn beside(self, origin: f64, side: Tail) -> Self {
        Self { origin, side, ..self }
    }

    fn point(&self, distance: Wide) -> Point {
        Point { origin: self.origin, below: self.side == Tail::Lower, distance }
    }

    /// The G that gives `x`; infinite at the origin and on its other side.
    fn gamma_at(&self, x: Point) -> Wide {
        let x = x.from_origin(self.origin);
        if Tail::lower_if(x.below) != self.side {
            return f64::INFINITY.into();
        }
        (self.unit / x.distance).powf(self.power.recip())
    }
}

impl Quantity for GammaPower {
    fn support(&self) -> [f64; 2] {
        match self.side {
            Tail::Lower => [f64::NEG_INFINITY, self.origin],
            Tail::Upper => [self.origin, f64::INFINITY],
        }
    }

    fn ln_pdf(&self, x: Point) -> f64 {
        match self.kernel.ln_kernel(self.gamma_at(x).into(), 0.0) {
            f64::NEG_INFINITY => f64::NEG_INFINITY,
            ln_kernel => ln_kernel - (x.distance_from(self.origin) * self.power).ln(),
        }
    }

    fn tails(&self, x: Point) -> Tails {
        let tails = gamma_tails(self.shape, self.gamma_at(x).into());
        if self.side == Tail::Upper { tails.swapped() } else { tails }
    }

    fn quantile(&self, p: f64, tail: Tail) -> Point {
        let gamma = self.kernel.quantile(p, Tail::lower_if(tail == self.side));
        self.point(self.unit / gamma.powf(self.power))
    }

    /// E\[G^−power\] = Γ(shape − power) / Γ(shape).
    fn mean(&self) -> Option<f64> {
        let ln_moment = if self.shape > self.power { ln_gamma_ratio(self.shape, -self.power) } else { f64::INFINITY };
        Some(self.point(self.unit * Wide::from_ln(ln_moment)).value())
    }
}
