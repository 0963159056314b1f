//! Distributions of a count. A family supplies masses and tails at whole numbers; the rest of the
//! line and the search for quantiles are handled here.

use super::{Distribution, Scalar, map_into};
use crate::numeric::memo::memoized;
use crate::numeric::{Tail, Tails};

/// A distribution on whole numbers.
pub trait Discrete: Scalar {
    /// The log mass at a whole number of the support.
    fn ln_mass(&self, k: f64) -> f64;

    /// Both tails at a whole number of the support, short of its last.
    fn tails_at(&self, k: f64) -> Tails;

    /// The smallest most likely value.
    fn mode(&self) -> f64;

    /// The log mass anywhere.
    fn ln_pdf(&self, x: f64) -> f64 {
        let [low, high] = self.support();
        match x {
            x if !(low <= x && x <= high && x.fract() == 0.0) => f64::NEG_INFINITY,
            _ if low == high => 0.0,
            k => self.ln_mass(k.min(LARGEST)).clamp(f64::NEG_INFINITY, 0.0),
        }
    }

    /// Both tails anywhere.
    fn tails(&self, x: f64) -> Tails {
        match self.support() {
            [low, _] if x < low => Tails::BELOW,
            [_, high] if x >= high => Tails::ABOVE,
            _ => self.tails_at(x.floor().min(LARGEST)),
        }
    }

    /// The log mass at each of `xs`.
    fn ln_pdf_into(&self, xs: &[f64], out: &mut [f64]) {
        map_into(xs, out, memoized(xs.len(), |x| self.ln_pdf(x)));
    }

    /// One tail at each of `xs`.
    fn tail_into(&self, xs: &[f64], tail: Tail, out: &mut [f64]) {
        let mut tails = memoized(xs.len(), |k| self.tails(k).get(tail));
        map_into(xs, out, |x| tails(x.floor()));
    }

    /// For each p, the smallest k with P(X ≤ k) ≥ p, or with P(X > k) ≤ p.
    fn quantile_into(&self, asked: &mut dyn Iterator<Item = (f64, Tail)>, out: &mut [f64]) {
        let support = self.support();
        let moments = self.moments();
        let skewness = moments.skewness.unwrap_or(0.0).clamp(-1.0, 1.0);
        // Cornish and Fisher's expansion, to the skewness.
        let start = |z: f64| match (moments.mean, moments.sd()) {
            (Some(mean), Some(sd)) if sd.is_finite() => (mean + sd * (z + skewness * (z * z - 1.0) / 6.0)).round(),
            _ => self.mode(),
        };
        let mut tails = memoized(2 * out.len(), |k| self.tails(k));
        for (slot, (p, tail)) in out.iter_mut().zip(asked) {
            let found = search(p, tail, support, start, &mut tails);
            *slot = self.settle_quantile(found, p, tail);
        }
    }

    /// A density whose quantiles, times a factor, are close enough to this one's to choose a plot's range,
    /// if its own are dear.
    fn outline(&self) -> Option<(Distribution, f64)> {
        None
    }

    /// The quantile, given the first count `found` whose tail reaches `p` within rounding.
    fn settle_quantile(&self, found: f64, _p: f64, _tail: Tail) -> f64 {
        found
    }
}

/// The largest count to which a shape can be added without overflow. A quantile beyond it is infinite.
const LARGEST: f64 = 1.797_693e308;

/// A bounded search on the smaller tail: secants of the normal score against ln(k + 1), which is
/// nearly straight for light and heavy tails alike, and bisection if those stall.
fn search(
    p: f64,
    tail: Tail,
    [first, last]: [f64; 2],
    start: impl Fn(f64) -> f64,
    tails: &mut impl FnMut(f64) -> Tails,
) -> f64 {
    let (side, small) = tail.smaller(p);
    if small == 0.0 || first == last {
        return if side == Tail::Lower { first } else { last };
    }
    // A p that equals a tail up to rounding, such as 0.75 for two coins, counts as reached.
    let slack = 2e-14 * small + if side == tail { 0.0 } else { 0.25 * f64::EPSILON };
    let z = side.normal_quantile(small);
    let score = |tails: Tails| {
        let side = Tail::lower_if(tails.lower < 0.5);
        side.normal_quantile(tails.get(side)) - z
    };
    // The answer is in [low, high].
    let (mut low, mut high) = (first, last);
    let mut k = start(z);
    let mut previous: Option<(f64, Tails)> = None;
    for step in 0.. {
        let below_high = (high - 1.0).min(high.next_down()).min(LARGEST);
        k = k.min(below_high).max(low);
        let here = tails(k);
        let beyond = side.direction() * (here.get(side) - small);
        let reached = beyond >= -slack;
        if reached {
            high = k
        } else {
            low = (k + 1.0).max(k.next_up())
        }
        if beyond.is_nan() {
            return beyond;
        } else if low >= high || k == LARGEST && !reached {
            break;
        }
        let tries_secant = step < 10 || step % 2 == 0;
        let secant = previous.replace((k, here)).filter(|_| tries_secant).map(|(before, there)| {
            let now = score(here);
            let run = ((k - before) / (before + 1.0)).ln_1p();
            k + (k + 1.0) * (-now * run / (now - score(there))).exp_m1()
        });
        k = match secant {
            None if step == 0 => k,
            Some(guess) if guess != k && low - 1.0 <= guess && guess <= high => guess.ceil(),
            _ if high > 4.0 * (low + 1.0) => {
                ((low + 1.0).sqrt() * high.sqrt()).min(4.0 * (low + 1.0).powf(1.25)).floor()
            }
            _ => f64::midpoint(low, high).floor(),
        };
    }
    // A guess may have been rounded to −0.
    high + 0.0
}
