//! The Beta kernel x^a · y^b / B(a, b) with y = 1 − x, behind the beta, beta prime, Student-t,
//! binomial and negative binomial families.

use std::ops::Mul;

use statrs::consts::EULER_MASCHERONI;

use super::beta_fraction::{Fraction, LANES, Points};
use super::gamma::{POWER_LAW, SMALL_SHAPE, gamma_tails};
use super::inversion::{self, EXACT_START, Inverse, Probe};
use super::saddle::{HUGE_SHAPE, Magnitude, ROUGH_SHAPE, ln_peak, log_gamma_entropy, uniform_tails};
use super::sum::cross;
use super::vector::{exp_in_place, lanes};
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
    #[inline(always)]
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
    pub fn swapped(self) -> Self {
        Self { x: self.y, y: self.x, lost: [self.lost[1], self.lost[0]] }
    }

    /// (a + b)·x − a, without cancellation.
    #[inline(always)]
    fn excess(&self, a: f64, b: f64) -> f64 {
        match (self.x, self.y) {
            (Wide::Plain(x), Wide::Plain(y)) => cross(b, x, a, y) + (b * self.lost[0] - a * self.lost[1]),
            (x, y) => (x * b).value() - (y * a).value(),
        }
    }

    /// How far ln(x^a · y^b) lies below its peak.
    #[inline]
    pub fn deviance(&self, a: f64, b: f64) -> f64 {
        if a + b == 0.0 { 0.0 } else { beta_deviance(a, b, self.x, self.y, self.excess(a, b)) }
    }
}

/// [`Split::deviance`] given the `excess`, (a + b)·x − a.
#[inline(always)]
pub(super) fn beta_deviance<T: Magnitude>(a: f64, b: f64, x: T, y: T, excess: f64) -> f64 {
    x.deviance(a, a + b, excess) + y.deviance(b, a + b, -excess)
}

/// How far Beta(a, b)'s kernel and the likelihood of k successes in n trials lie below their own peaks,
/// together, at the posterior mean.
#[inline(always)]
fn update_deviance<T: Magnitude + From<f64>>(a: f64, b: f64, k: f64, n: f64) -> f64 {
    let per_trial = (a + b + n).recip();
    let [p, q] = [T::from((a + k) * per_trial), T::from((b + (n - k)) * per_trial)];
    let excess = cross(b, k, a, n - k) * per_trial;
    let of_successes = if k == 0.0 { -excess } else { p.deviance(k, n, -excess) };
    let of_failures = if k == n { excess } else { q.deviance(n - k, n, excess) };
    beta_deviance(a, b, p, q, excess) + (of_successes + of_failures)
}

/// That deviance for each of `counts` in its `trials`, in vector lanes where they suffice.
pub fn update_deviances(a: f64, b: f64, counts: &[f64], trials: &[f64]) -> Vec<f64> {
    let mut deviances = counts.to_vec();
    lanes!(trials, &mut deviances, |n, k| update_deviance::<f64>(a, b, k, n));
    for (index, slot) in deviances.iter_mut().enumerate().filter(|(_, deviance)| deviance.is_nan()) {
        *slot = update_deviance::<Wide>(a, b, counts[index], trials[index]);
    }
    deviances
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
        let near_one = point.origin != 0.0 && point.value() > 0.5;
        if near_one { Self::at(point.distance_from(1.0)).swapped() } else { Self::at(point.distance_from(0.0)) }
    }
}

/// The regularized incomplete beta function and its complement.
pub fn beta_tails(a: f64, b: f64, at: Split) -> Tails {
    if at.x.value() > at.y.value() {
        return beta_tails(b, a, at.swapped()).swapped();
    }
    let x = at.x.value();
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
        Tails::compute(Tail::lower_if(x * (a + b + 2.0) < a + 1.0), |tail| match tail {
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
    let skewness = 2.0 * ((b - a) / (a + b)) / sd;
    uniform_tails(beta_deviance(a, b, at.x, at.y, excess), excess / sd, skewness)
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
        let minus_ln_beta = || xsf::gammaln(a + b) - xsf::gammaln(a) - xsf::gammaln(b);
        let ln_constant = if a.max(b) <= SMALL_SHAPE { minus_ln_beta() } else { ln_beta_peak(a, b) };
        Self { inverse: Inverse::default(), a, b, ln_constant }
    }

    fn is_small(&self) -> bool {
        self.a.max(self.b) <= SMALL_SHAPE
    }

    /// ln B(a, b).
    pub fn ln_beta(&self) -> f64 {
        let Self { a, b, .. } = *self;
        let at_peak = || -a * (Wide::from(b) / a).ln_1p() - b * (Wide::from(a) / b).ln_1p();
        if self.is_small() { 0.0 - self.ln_constant } else { at_peak() - self.ln_constant }
    }

    /// ln(x^(a + extra) · y^(b + extra) / B(a, b)), for x and y above 0. `extra` is −1 for the
    /// density of x, and 0 for that of its log odds.
    #[inline]
    pub fn ln_kernel(&self, at: Split, extra: f64) -> f64 {
        if self.is_small() {
            return self.textbook_form(at.x, at.y, extra);
        }
        self.saddle_point_form(at.x, at.y, at.excess(self.a, self.b), extra)
    }

    /// The log density at each of `xs`, in vector lanes; NaN where that needs a [`Wide`].
    pub fn ln_pdf_vectorized(&self, xs: &[f64], out: &mut [f64]) {
        if self.is_small() {
            return lanes!(xs, out, |x, _| self.textbook_form(x, 1.0 - x, -1.0));
        }
        let excess = |x: f64| Split::at(x.into()).excess(self.a, self.b);
        lanes!(xs, out, |x, _| self.saddle_point_form(x, 1.0 - x, excess(x), -1.0));
    }

    /// One tail at each of `xs`, in vector lanes; NaN where that does not apply.
    pub fn tail_vectorized(&self, xs: &[f64], tail: Tail, out: &mut [f64]) {
        let Self { a, b, .. } = *self;
        // With a shape under 1, the tail on a point's side of the mean may be near 1, and the other lost. With
        // small shapes the general method gives round values exactly.
        let is_suited = a.min(b) > 1.0 && !self.is_small() && a.max(b) <= 1e8;
        let fractions = is_suited.then(|| Fraction::new(a, b).zip(Fraction::new(b, a)));
        let Some((below, above)) = fractions.flatten() else { return out.fill(f64::NAN) };
        self.ln_pdf_vectorized(xs, out);
        exp_in_place(out);
        let mut excesses = vec![0.0; xs.len()];
        lanes!(xs, &mut excesses, |x, _| Split::at(x.into()).excess(a, b));
        let mut sides = [Vec::with_capacity(xs.len()), Vec::with_capacity(xs.len())];
        excesses.iter().enumerate().for_each(|(index, excess)| sides[usize::from(*excess > 0.0)].push(index));
        for ((side, fraction), indexes) in [(Tail::Lower, below), (Tail::Upper, above)].into_iter().zip(sides) {
            for block in indexes.chunks(LANES) {
                let mut points = Points::default();
                for (lane, &index) in block.iter().enumerate() {
                    let (x, y) = (xs[index], 1.0 - xs[index]);
                    (points.x[lane], points.y[lane]) = if side == Tail::Lower { (x, y) } else { (y, x) };
                    points.lambda[lane] = excesses[index].abs();
                }
                let denominators = fraction.denominators(&points);
                for (lane, &index) in block.iter().enumerate() {
                    let small = out[index] * points.x[lane] * points.y[lane] / denominators[lane];
                    // Far out, the density's exponent has used up too many digits. A centre must give ½ exactly.
                    let small = if small > 1e-40 && points.lambda[lane] > 0.0 { small } else { f64::NAN };
                    out[index] = if side == tail { small } else { 1.0 - small };
                }
            }
        }
    }

    #[inline(always)]
    fn textbook_form<T: Magnitude>(&self, x: T, y: T, extra: f64) -> f64 {
        self.ln_constant + x.ln_pow(self.a + extra) + y.ln_pow(self.b + extra)
    }

    #[inline(always)]
    fn saddle_point_form<T: Magnitude + Mul<Output = T>>(&self, x: T, y: T, excess: f64, extra: f64) -> f64 {
        self.ln_constant - beta_deviance(self.a, self.b, x, y, excess) + (x * y).ln_pow(extra)
    }

    /// The odds x / y where `tail` holds `p`, for 0 < p < 1.
    pub fn odds_quantile(&self, p: f64, tail: Tail) -> Wide {
        let Self { a, b, .. } = *self;
        let (tail, p) = tail.smaller(p);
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
        self.inverse.invert(p, tail, |p| self.start(p, tail), probe)
    }

    fn start(&self, p: f64, tail: Tail) -> Wide {
        let Self { a, b, .. } = *self;
        let z = tail.normal_quantile(p);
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
            let gamma = Wide::from(inversion::rough_gamma_quantile(a, p, tail, z));
            let rate = (b + 0.5 * (a - 1.0)).max(0.5);
            (gamma / rate).exp_m1()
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
    let factor = 1.0 + correction;
    (x.value() < 0.6 && correction < 0.3).then(|| x * factor / (1.0 - x.value() * factor))
}
