//! The Beta kernel x^a · y^b / B(a, b) with y = 1 − x, behind the beta, beta prime, Student-t,
//! binomial and negative binomial families.

use statrs::consts::EULER_MASCHERONI;

use super::gamma::{POWER_LAW, SMALL_SHAPE, gamma_tails};
use super::inversion::{self, EXACT_START, Inverse, Probe};
use super::saddle::{
    HUGE_SHAPE, ROUGH_SHAPE, deviance, deviance_of_ratio, ln_peak, ln_power, log_gamma_entropy, uniform_tails,
};
use super::sum::cross;
use super::vector::{ln, map_lanes};
use super::{Point, Tail, Tails, Wide};

/// 1 split into x and y, each to full relative precision.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    /// The lower part.
    pub x: Wide,
    /// The upper part, 1 − x.
    pub y: Wide,
    /// What rounding took from each, which matters when both shapes are huge.
    lost: [f64; 2],
}

impl Split {
    /// From x, in [0, 1].
    #[inline]
    pub fn at(x: Wide) -> Self {
        let y = 1.0 - x.value();
        Self { x, y: y.into(), lost: [0.0, (1.0 - y) - x.value()] }
    }

    /// In the proportion u : v, which are finite and not both 0.
    #[inline]
    pub fn ratio(u: Wide, v: Wide) -> Self {
        let total = u.plus(v);
        let lost = |part: Wide| match (part, total) {
            (Wide::Plain(part), Wide::Plain(total)) => (-(part / total)).mul_add(total, part) / total,
            _ => 0.0,
        };
        Self { x: u / total, y: v / total, lost: [lost(u), lost(v)] }
    }

    /// From the odds x / y.
    #[inline]
    pub fn odds(odds: Wide) -> Self {
        if odds.is_infinite() { Self::at(Wide::ONE) } else { Self::ratio(odds, Wide::ONE) }
    }

    /// With x and y exchanged.
    #[inline]
    pub fn swapped(self) -> Self {
        Self { x: self.y, y: self.x, lost: [self.lost[1], self.lost[0]] }
    }

    /// (a + b)·x − a, without cancellation.
    #[inline]
    fn excess(&self, a: f64, b: f64) -> f64 {
        match (self.x, self.y) {
            (Wide::Plain(x), Wide::Plain(y)) => cross(b, x, a, y) + (b * self.lost[0] - a * self.lost[1]),
            (x, y) => (x * b).value() - (y * a).value(),
        }
    }

    /// How far ln(x^a · y^b) lies below its peak.
    #[inline]
    pub fn deviance(&self, a: f64, b: f64) -> f64 {
        self.deviance_at(a, b, self.excess(a, b))
    }

    #[inline]
    pub(super) fn deviance_at(&self, a: f64, b: f64, excess: f64) -> f64 {
        if a + b == 0.0 {
            return 0.0;
        }
        deviance(a, self.x * (a + b), excess) + deviance(b, self.y * (a + b), -excess)
    }
}

/// Measured from the nearer end.
impl From<Split> for Point {
    #[inline]
    fn from(Split { x, y, .. }: Split) -> Self {
        if x.value() <= 0.5 { x.into() } else { Self { origin: 1.0, below: true, distance: y } }
    }
}

/// Of a point in [0, 1].
impl From<Point> for Split {
    #[inline]
    fn from(point: Point) -> Self {
        if point.origin != 0.0 && point.value() > 0.5 {
            Self::at(point.distance_from(1.0)).swapped()
        } else {
            Self::at(point.distance_from(0.0))
        }
    }
}

/// The regularized incomplete beta function and its complement.
pub fn beta_tails(a: f64, b: f64, at: Split) -> Tails {
    if at.x.value() > at.y.value() {
        return beta_tails(b, a, at.swapped()).swapped();
    }
    let (x, total) = (at.x.value(), a + b);
    if a.min(b) >= HUGE_SHAPE {
        saddle_tails(a, b, at)
    } else if b > 1e50 {
        // b·x/y is a Gamma(a) variable, up to a relative a²/b.
        gamma_tails(a, (at.x / at.y * b).into())
    } else if a > 1e50 {
        Tails::BELOW
    } else if x < POWER_LAW {
        beta_tails(a, b, Split::at(POWER_LAW.into())).shrink_lower(a * (at.x / POWER_LAW).ln())
    } else {
        Tails::compute(Tail::lower_if(x * (total + 2.0) < a + 1.0), |tail| match tail {
            Tail::Lower => xsf::betainc(a, b, x),
            Tail::Upper => xsf::betaincc(a, b, x),
        })
    }
}

/// [`beta_tails`] to five digits, and quicker.
pub fn rough_beta_tails(a: f64, b: f64, at: Split) -> Tails {
    if a.min(b) >= ROUGH_SHAPE { saddle_tails(a, b, at) } else { beta_tails(a, b, at) }
}

fn saddle_tails(a: f64, b: f64, at: Split) -> Tails {
    let excess = at.excess(a, b);
    let sd = (a * (b / (a + b))).sqrt();
    uniform_tails(at.deviance_at(a, b, excess), excess / sd, 2.0 * ((b - a) / (a + b)) / sd)
}

/// The log density of a Beta variable's log odds at its peak.
pub fn ln_beta_peak(a: f64, b: f64) -> f64 {
    ln_peak(a.min(b)) + (ln_peak(a.max(b)) - ln_peak(a + b))
}

/// The entropy of a Beta variable's log odds.
pub fn log_odds_entropy(a: f64, b: f64) -> f64 {
    log_gamma_entropy(a) + log_gamma_entropy(b) - log_gamma_entropy(a + b)
}

/// Beta(a, b).
#[derive(Clone, Debug)]
pub struct StandardBeta {
    inverse: Inverse,
    a: f64,
    b: f64,
    /// −ln B(a, b) for small shapes, and otherwise the peak of the kernel.
    ln_constant: f64,
}

impl StandardBeta {
    /// The kernel of two positive shapes.
    pub fn new(a: f64, b: f64) -> Self {
        let ln_constant = if a.max(b) <= SMALL_SHAPE {
            xsf::gammaln(a + b) - xsf::gammaln(a) - xsf::gammaln(b)
        } else {
            ln_beta_peak(a, b)
        };
        Self { inverse: Inverse::default(), a, b, ln_constant }
    }

    #[inline]
    fn is_small(&self) -> bool {
        self.a.max(self.b) <= SMALL_SHAPE
    }

    /// ln B(a, b).
    pub fn ln_beta(&self) -> f64 {
        let (a, b) = (self.a, self.b);
        let at_peak = || -a * (Wide::from(b) / a).ln_1p() - b * (Wide::from(a) / b).ln_1p();
        if self.is_small() { 0.0 - self.ln_constant } else { at_peak() - self.ln_constant }
    }

    /// ln(x^(a + extra) · y^(b + extra) / B(a, b)), for x and y above 0. `extra` is −1 for the
    /// density of x, and 0 for that of its log odds.
    #[inline]
    pub fn ln_kernel(&self, at: Split, extra: f64) -> f64 {
        if self.is_small() {
            return self.ln_constant + ln_power(at.x.ln(), self.a + extra) + ln_power(at.y.ln(), self.b + extra);
        }
        let ln_kernel = self.ln_constant - at.deviance(self.a, self.b);
        if extra == 0.0 { ln_kernel } else { ln_kernel + extra * (at.x * at.y).ln() }
    }

    /// The log density at each of `xs`, in vector lanes; NaN where that needs a [`Wide`].
    pub fn ln_pdf_vectorized(&self, xs: &[f64], out: &mut [f64]) {
        let (a, b, constant) = (self.a, self.b, self.ln_constant);
        if self.is_small() {
            return map_lanes(
                xs,
                out,
                #[inline(always)]
                |x| constant + (a - 1.0) * ln(x) + (b - 1.0) * ln(1.0 - x),
            );
        }
        let (per_x, per_y) = ((a + b) / a, (a + b) / b);
        map_lanes(
            xs,
            out,
            #[inline(always)]
            |x| {
                let y = 1.0 - x;
                let excess = cross(b, x, a, y) - a * ((1.0 - y) - x);
                constant
                    - deviance_of_ratio(a, x * per_x, excess)
                    - deviance_of_ratio(b, y * per_y, -excess)
                    - ln(x * y)
            },
        );
    }

    /// The odds x / y where `tail` holds `p`, for 0 < p < 1.
    pub fn odds_quantile(&self, p: f64, tail: Tail) -> Wide {
        let (a, b, (tail, p)) = (self.a, self.b, tail.smaller(p));
        if p == 0.5 && a == b {
            return Wide::ONE;
        } else if a.min(b) >= EXACT_START {
            return self.start(p, tail);
        }
        let probe = |odds: Wide| {
            let at = Split::odds(odds);
            let (x, y) = (at.x.value(), at.y.value());
            let bend = -(at.x * at.y * (a + b)).value();
            let slopes = [-at.excess(a, b), bend, bend * (y - x), bend * (1.0 - 6.0 * x * y)];
            Probe::new(odds, beta_tails(a, b, at), self.ln_kernel(at, 0.0), slopes)
        };
        self.inverse.quantile(p, tail, |p| self.start(p, tail), probe)
    }

    fn start(&self, p: f64, tail: Tail) -> Wide {
        let (a, b, z) = (self.a, self.b, tail.normal_quantile(p));
        if inversion::is_near_normal(a.min(b), z) {
            return Wide::from(a - 0.5) / (b - 0.5) * inversion::cornish_fisher(a, b, z);
        }
        let ln_beta = self.ln_beta();
        if let Some(odds) = power_law_odds(a, b, ln_beta, tail.ln_lower(p)) {
            return odds;
        }
        if let Some(odds) = power_law_odds(b, a, ln_beta, tail.other().ln_lower(p)) {
            return Wide::ONE / odds;
        }
        // With a the smaller shape, −(b + (a − 1)/2)·ln y is nearly a Gamma(a) variable.
        let near_gamma = |a: f64, b: f64, tail: Tail, z: f64| {
            (Wide::from(inversion::rough_gamma_quantile(a, p, tail, z)) / (b + 0.5 * (a - 1.0)).max(0.5)).exp_m1()
        };
        if a <= b { near_gamma(a, b, tail, z) } else { Wide::ONE / near_gamma(b, a, tail.other(), -z) }
    }
}

/// The odds where ln P(X ≤ x) is `ln_lower`, if x is so small that P ≈ x^a / (a·B(a, b)).
fn power_law_odds(a: f64, b: f64, ln_beta: f64, ln_lower: f64) -> Option<Wide> {
    let ln_scale = if a < 1e-5 {
        (Wide::from(a) / b).ln_1p() - a * (EULER_MASCHERONI + xsf::digamma(1.0 + b))
    } else {
        a.ln() + ln_beta
    };
    let x = Wide::from_ln((ln_lower + ln_scale) / a);
    let correction = (x * (b - 1.0).abs()).value().copysign(b - 1.0) / (a + 1.0);
    (x.value() < 0.6 && correction < 0.3).then(|| x * (1.0 + correction) / (1.0 - x.value() * (1.0 + correction)))
}
