//! Distributions of a real number. A family supplies the inside of its support; the edges and the
//! highest-density interval are handled here.

use std::cmp::Ordering;

use super::Scalar;
use crate::numeric::beta::Split;
use crate::numeric::root::Search;
use crate::numeric::{Point, Tail, Tails, Wide};

/// Where a density is highest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Peak {
    /// At one point inside the support.
    Inside(f64),
    /// At the centre of a symmetric density.
    Centre(f64),
    /// At one end of the support.
    End(Tail),
    /// Nowhere in particular: flat, U-shaped or tied.
    None,
}

/// A distribution with a density.
pub trait Continuous: Scalar {
    /// The log density strictly inside the support.
    fn ln_pdf_inside(&self, x: Point) -> f64;

    /// Both tails strictly inside the support.
    fn tails_inside(&self, x: Point) -> Tails;

    /// The point where `tail` holds `p`, for 0 < p ≤ ½.
    fn quantile_inside(&self, p: f64, tail: Tail) -> Point;

    /// Where the density is highest.
    fn peak(&self) -> Peak;

    /// The differential entropy in nats, unless it is undefined.
    fn entropy(&self) -> Option<f64>;

    /// The limit of the log density at a finite end of the support.
    fn ln_pdf_at_end(&self, end: Tail) -> f64 {
        self.ln_pdf_inside(self.end(end).into())
    }

    /// The log density in vector lanes, if the family has such a form; NaN where that does not apply.
    fn ln_pdf_vectorized(&self, _xs: &[f64], out: &mut [f64]) {
        out.fill(f64::NAN);
    }

    /// One tail, likewise.
    fn tail_vectorized(&self, _xs: &[f64], _tail: Tail, out: &mut [f64]) {
        out.fill(f64::NAN);
    }

    /// The log of the normalizing constant, in the families that are known by theirs.
    fn ln_normalizer(&self) -> Option<f64> {
        None
    }

    /// The distribution of its logarithm, if the tails are so heavy that integrals must be taken over that.
    fn logarithm(&self) -> Option<std::sync::Arc<dyn Continuous>> {
        None
    }

    /// The equal-tailed interval that holds `level`.
    fn interval(&self, level: f64) -> [f64; 2] {
        Tail::interval(level).map(|(p, tail)| self.quantile(p, tail).value())
    }

    /// One end of the support.
    fn end(&self, end: Tail) -> f64 {
        self.support()[usize::from(end == Tail::Upper)]
    }

    /// The log density anywhere.
    #[inline]
    fn ln_pdf(&self, x: Point) -> f64 {
        match place(x, self.support()) {
            Place::Inside => self.ln_pdf_inside(x),
            Place::End(end) => self.ln_pdf_at_end(end),
            Place::Beyond(_) => f64::NEG_INFINITY,
        }
    }

    /// The log density at each of `xs`.
    fn ln_pdf_into(&self, xs: &[f64], out: &mut [f64]) {
        self.ln_pdf_vectorized(xs, out);
        for (slot, &x) in out.iter_mut().zip(xs).filter(|(slot, _)| slot.is_nan()) {
            *slot = self.ln_pdf(x.into());
        }
    }

    /// One tail at each of `xs`.
    fn tail_into(&self, xs: &[f64], tail: Tail, out: &mut [f64]) {
        self.tail_vectorized(xs, tail, out);
        for (slot, &x) in out.iter_mut().zip(xs).filter(|(slot, _)| slot.is_nan()) {
            *slot = self.tails(x.into()).get(tail);
        }
    }

    /// Both tails anywhere.
    fn tails(&self, x: Point) -> Tails {
        match place(x, self.support()) {
            Place::Inside => self.tails_inside(x),
            Place::End(end) | Place::Beyond(end) => Tails::from_small(end, 0.0),
        }
    }

    /// The point where `tail` holds `p`, for any probability.
    fn quantile(&self, p: f64, tail: Tail) -> Point {
        match tail.smaller(p) {
            (tail, 0.0) => self.end(tail).into(),
            (tail, p) => self.quantile_inside(p, tail),
        }
    }

    /// The mode, if there is a single one.
    fn mode(&self) -> Option<f64> {
        match self.peak() {
            Peak::Inside(x) | Peak::Centre(x) => Some(x),
            Peak::End(end) => Some(self.end(end)),
            Peak::None => None,
        }
    }

    /// The highest-density region that holds `level`, if that is one interval.
    fn hdi(&self, level: f64) -> Option<[f64; 2]> {
        let ends = match self.peak() {
            Peak::Inside(mode) => equal_density_ends(self, mode, level),
            Peak::Centre(_) => Tail::interval(level).map(|(p, tail)| self.quantile(p, tail)),
            Peak::End(Tail::Lower) => [0.0, level].map(|p| self.quantile(p, Tail::Lower)),
            Peak::End(Tail::Upper) => [level, 0.0].map(|p| self.quantile(p, Tail::Upper)),
            Peak::None => return None,
        };
        Some(ends.map(Point::value))
    }
}

/// Where a point lies in a support.
#[derive(PartialEq)]
pub(super) enum Place {
    Inside,
    End(Tail),
    Beyond(Tail),
}

#[inline]
pub(super) fn place(x: Point, [low, high]: [f64; 2]) -> Place {
    let value = x.value();
    if low < value && value < high {
        return Place::Inside;
    }
    if x.is_infinite() {
        return Place::Beyond(Tail::lower_if(x.below));
    }
    // The rounded value has reached an end; the point itself may not have.
    let (end, tail) = if value <= low { (low, Tail::Lower) } else { (high, Tail::Upper) };
    match x.from_origin(end) {
        _ if end.is_infinite() => Place::Inside,
        near if near.distance.is_zero() => Place::End(tail),
        near if near.below == (tail == Tail::Lower) => Place::Beyond(tail),
        _ => Place::Inside,
    }
}

/// The limit at 0 of ln(c · x^(shape − 1)), given ln c for the shape 1.
pub(super) fn ln_power_limit(shape: f64, ln_coefficient: f64) -> f64 {
    match shape.total_cmp(&1.0) {
        Ordering::Less => f64::INFINITY,
        Ordering::Equal => ln_coefficient,
        Ordering::Greater => f64::NEG_INFINITY,
    }
}

/// Near the largest log odds whose smaller share a double can hold.
const MOST_LOG_ODDS: f64 = 650.0;

/// Shares the mass outside between the two tails until both ends are equally dense. The unknown is
/// the log odds of the lower tail's share, in which the gap in log density is nearly linear.
fn equal_density_ends<D: Continuous + ?Sized>(distribution: &D, mode: f64, level: f64) -> [Point; 2] {
    let outside = 1.0 - level;
    let ends = |log_odds: f64| {
        let share = Split::odds(Wide::from_ln(log_odds));
        [(share.x, Tail::Lower), (share.y, Tail::Upper)]
            .map(|(part, tail)| distribution.quantile(outside * part.value(), tail))
    };
    // A normal's slope and, to first order in the skewness, its root.
    let z = Tail::Upper.normal_quantile(0.5 * outside);
    let slope = z * 0.5 * outside * statrs::consts::SQRT_2PI * (0.5 * z * z).exp();
    let skewness = distribution.moments().skewness.map_or(0.0, |skewness| skewness.clamp(-2.0, 2.0));
    let start = -skewness * z * 2.0 / 3.0 / slope;
    let mut low = -MOST_LOG_ODDS;
    let mut high = MOST_LOG_ODDS;
    if level < 0.5 {
        // A short interval is all but level; only its holding the mode pins it down.
        let Tails { lower, upper } = distribution.tails(mode.into());
        low = ((lower - level).max(0.0) / upper).ln().clamp(low, high);
        high = (lower / (upper - level).max(0.0)).ln().clamp(low, high);
    }
    let mut probed = f64::NAN;
    let mut probed_ends = [(Point::from(0.0), 0.0); 2];
    let root = Search::from(start, 1e-8).within(low, high).secant(slope, |log_odds| {
        probed = log_odds;
        probed_ends = ends(log_odds).map(|end| (end, distribution.ln_pdf(end)));
        let [(_, left), (_, right)] = probed_ends;
        if left == right { 0.0 } else { left - right }
    });
    let [(_, left), (_, right)] = probed_ends;
    if root.is_nan() {
        [f64::NAN.into(); 2]
    } else if root.abs() > MOST_LOG_ODDS - 1.0 {
        ends(root * f64::INFINITY)
    } else if (root - probed).abs() <= 1e-8 && (left - right).abs() < 1e-7 && left.abs() < 600.0 {
        // The last step is so short that each end moves by the mass it passes over its density.
        let passed = outside * (root - probed) / (2.0 + 2.0 * root.cosh());
        probed_ends.map(|(end, ln_pdf)| (end.value() + passed * (-ln_pdf).exp()).into())
    } else {
        ends(root)
    }
}
