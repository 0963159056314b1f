//! A weighted average of quantities.

use std::sync::Arc;

use super::quantity::Quantity;
use crate::numeric::anchors::Anchors;
use crate::numeric::quadrature::integrate_one;
use crate::numeric::root::Search;
use crate::numeric::sum::{ln_sum_exp, span, sum};
use crate::numeric::{Link, Point, Tail, Tails, Wide};
use crate::work::checkpoint;

/// Below this, a tail has lost digits or is about to.
const FAINT: f64 = 1e-290;

/// Quantities with positive weights that sum to 1.
#[derive(Debug)]
pub struct Blend {
    parts: Vec<(f64, Arc<dyn Quantity>)>,
    support: [f64; 2],
    anchors: Anchors<Anchor>,
}

/// The quantile of `p`. On the line the unknown t is x itself; from an end at 0 it is a logarithm,
/// lest it underflow.
#[derive(Clone, Copy, Debug)]
struct Anchor {
    p: f64,
    axis: Option<Link>,
    t: f64,
    /// The density of t there.
    slope: f64,
}

fn position(axis: Option<Link>, t: f64) -> (Point, Wide) {
    axis.map_or((t.into(), Wide::ONE), |axis| axis.at(t))
}

impl Blend {
    /// The blend of these weighted parts.
    pub fn new(parts: Vec<(f64, Arc<dyn Quantity>)>) -> Self {
        let support = span(parts.iter().map(|(_, part)| part.support()));
        Self { support, parts, anchors: Anchors::default() }
    }

    /// ln(surplus/shortfall) of `tail`'s mass at `x` against `p`, rising in x, and its slope per
    /// `stretch`. Parts that `x` has passed count by what they still lack, so the balance is exact
    /// even in a gap between them.
    fn balance(&self, x: Point, stretch: Wide, p: f64, tail: Tail) -> (f64, f64) {
        checkpoint(self.parts.len());
        let ln_stretch = stretch.ln();
        let mut passed = -p;
        let (mut surplus, mut surplus_density) = (0.0, 0.0);
        let (mut shortfall, mut shortfall_density) = (0.0, 0.0);
        for (weight, part) in &self.parts {
            let tails = part.tails(x);
            let mass = weight * tails.lower.min(tails.upper);
            let density = weight * (part.ln_pdf(x) + ln_stretch).exp();
            if tails.get(tail) > 0.5 {
                passed += weight;
                shortfall += mass;
                shortfall_density += density;
            } else {
                surplus += mass;
                surplus_density += density;
            }
        }
        // Weights that add up to p within rounding put the quantile in the gap.
        if passed.abs() > 2.0 * f64::EPSILON * p {
            surplus += passed.max(0.0);
            shortfall -= passed.min(0.0);
        } else if surplus.min(shortfall) < FAINT {
            return (self.balance_in_gap(x, tail), f64::NAN);
        }
        let slope = surplus_density / surplus + shortfall_density / shortfall;
        (tail.direction() * (surplus / shortfall).ln(), slope)
    }

    /// The log ratio of what the parts above `x` have below it to what those below have above it.
    fn balance_in_gap(&self, x: Point, tail: Tail) -> f64 {
        let [below, above] = [Tail::Lower, Tail::Upper].map(|side| {
            let reaching = self.parts.iter().filter(|(_, part)| (part.tails(x).get(tail) > 0.5) == (side != tail));
            let reaching: Vec<_> = reaching.map(|(weight, part)| (weight.ln(), part, part.ln_pdf(x))).collect();
            // A tail is its density times a length, and no two lengths are e^1500 apart.
            let densest =
                reaching.iter().map(|(ln_weight, _, ln_pdf)| ln_weight + ln_pdf).fold(f64::NEG_INFINITY, f64::max);
            let telling = reaching.iter().filter(|(ln_weight, _, ln_pdf)| ln_weight + ln_pdf >= densest - 1500.0);
            ln_sum_exp(telling.map(|(ln_weight, part, _)| ln_weight + ln_tail(part.as_ref(), x, side)))
        });
        // Where there is no mass at all, p has been reached, and the answer is the gap's lower end.
        if above == f64::NEG_INFINITY { 1.0 } else { below - above }
    }

    fn solve(&self, p: f64, tail: Tail, axis: Option<Link>, start: f64, bracket: [f64; 2]) -> f64 {
        let absolute = if axis.is_some() { 1e-10 } else { 0.0 };
        Search { start, bracket, absolute, relative: 1e-10 }.newton(|t| {
            let (x, stretch) = position(axis, t);
            self.balance(x, stretch, p, tail)
        })
    }

    /// The quantile from scratch: it lies between the parts' own.
    fn anchor(&self, p: f64, tail: Tail) -> Anchor {
        let own: Vec<Point> = self.parts.iter().map(|(_, part)| part.quantile(p, tail)).collect();
        let heaviest = (0..own.len()).max_by(|&i, &j| self.parts[i].0.total_cmp(&self.parts[j].0)).unwrap_or(0);
        let axis = (self.support[0] == 0.0).then(|| Link::new(self.support, own[heaviest], Wide::ONE));
        let ts: Vec<f64> = own.iter().map(|&x| axis.map_or(x.value(), |axis| axis.locate(x))).collect();
        let [low, high] = span(ts.iter().map(|&t| [t, t]));
        let t = if low == high { low } else { self.solve(p, tail, axis, ts[heaviest], [low, high]) };
        let (x, stretch) = position(axis, t);
        Anchor { axis, t, p, slope: (self.ln_pdf(x) + stretch.ln()).exp() }
    }
}

/// The logarithm of a tail, also where that underflows: then the density's fall is integrated.
fn ln_tail(part: &dyn Quantity, x: Point, tail: Tail) -> f64 {
    let mass = part.tails(x).get(tail);
    let ln_pdf = part.ln_pdf(x);
    if mass >= FAINT || !ln_pdf.is_finite() {
        return mass.ln();
    }
    let outward = |distance: f64| part.ln_pdf(x.shifted(-tail.direction() * distance)) - ln_pdf;
    let probe = 1e-6 * x.distance_from(part.quantile(0.5, Tail::Lower).value()).value();
    let reach = (-probe / outward(probe)).max(1e-9 * probe);
    let breaks = [0.0, 2.0, 10.0, 50.0, 1000.0].map(|lengths| lengths * reach);
    ln_pdf + integrate_one(&breaks, 1e-10, |distance| outward(distance).exp()).ln()
}

impl Quantity for Blend {
    fn support(&self) -> [f64; 2] {
        self.support
    }

    fn ln_pdf(&self, x: Point) -> f64 {
        ln_sum_exp(self.parts.iter().map(|(weight, part)| weight.ln() + part.ln_pdf(x)))
    }

    fn tails(&self, x: Point) -> Tails {
        Tails::mix(self.parts.iter().map(|(weight, part)| (*weight, part.tails(x))))
    }

    fn quantile(&self, p: f64, tail: Tail) -> Point {
        let (tail, p) = tail.smaller(p);
        let Anchor { axis, t, slope, p: near } = self.anchors.get(p, tail, |near| self.anchor(near, tail));
        let step = tail.direction() * (p - near) / slope;
        if p == near {
            return position(axis, t).0;
        } else if !step.is_finite() {
            let Anchor { axis, t, .. } = self.anchor(p, tail);
            return position(axis, t).0;
        }
        let bracket = if tail.direction() * (p - near) > 0.0 { [t, f64::INFINITY] } else { [f64::NEG_INFINITY, t] };
        position(axis, self.solve(p, tail, axis, t + step, bracket)).0
    }

    fn mean(&self) -> Option<f64> {
        let terms: Option<Vec<f64>> = self.parts.iter().map(|(weight, part)| Some(weight * part.mean()?)).collect();
        terms.map(sum).filter(|mean| !mean.is_nan())
    }

    fn cost(&self) -> f64 {
        self.parts.iter().map(|(_, part)| part.cost()).sum()
    }

    fn logarithm(&self) -> Option<Arc<dyn Quantity>> {
        let parts = self.parts.iter().map(|(weight, part)| Some((*weight, part.logarithm()?)));
        Some(Arc::new(Self::new(parts.collect::<Option<_>>()?)))
    }

    fn edges(&self) -> Vec<f64> {
        self.parts.iter().flat_map(|(_, part)| part.edges()).collect()
    }

    fn knots(&self, probabilities: &[f64]) -> Vec<Vec<Point>> {
        self.parts.iter().flat_map(|(_, part)| part.knots(probabilities)).collect()
    }
}
