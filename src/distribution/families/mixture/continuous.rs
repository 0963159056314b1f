//! A mixture of densities.

use super::super::prelude::*;
use super::Mixture;
use super::landscape::Landscape;
use crate::distribution::continuous::{Place, place};
use crate::distribution::survey::{Axis, Survey};
use crate::numeric::root::Search;
use crate::numeric::sum::{ln_sum_exp, span};
use crate::work::Work;

/// The quantile of `p`. On the line the unknown t is x itself; from an end at 0 it is a logarithm,
/// lest it underflow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    p: f64,
    axis: Option<Axis>,
    t: f64,
    /// The density of t there.
    slope: f64,
}

fn position(axis: Option<Axis>, t: f64) -> (Point, Wide) {
    axis.map_or((t.into(), Wide::ONE), |axis| axis.at(t))
}

impl Mixture<dyn Continuous> {
    /// ln(surplus/shortfall) of `tail`'s mass at `x` against `p`, rising in x, and its slope per
    /// `stretch`. Parts that `x` has passed count by what they still lack, so the balance is exact
    /// even in a gap between them.
    fn balance(&self, x: Point, stretch: Wide, p: f64, tail: Tail) -> (f64, f64) {
        let ln_stretch = stretch.ln();
        let (mut passed, mut masses, mut densities) = (-p, [0.0; 2], [0.0; 2]);
        for part in &self.parts {
            let tails = part.inner.tails(x);
            let is_passed = tails.get(tail) > 0.5;
            passed += if is_passed { part.weight } else { 0.0 };
            masses[usize::from(is_passed)] += part.weight * tails.lower.min(tails.upper);
            densities[usize::from(is_passed)] += part.weight * (part.inner.ln_pdf(x) + ln_stretch).exp();
        }
        masses[usize::from(passed < 0.0)] += passed.abs();
        // Where there is no mass at all, p has been reached, and the answer is the gap's lower end.
        let ln_ratio = if masses == [0.0; 2] { 1.0 } else { tail.direction() * (masses[0] / masses[1]).ln() };
        (ln_ratio, densities[0] / masses[0] + densities[1] / masses[1])
    }

    fn solve(&self, p: f64, tail: Tail, axis: Option<Axis>, start: f64, bracket: [f64; 2]) -> f64 {
        let absolute = if axis.is_some() { 1e-10 } else { 0.0 };
        Search { start, bracket, absolute, relative: 1e-10 }.newton(|t| {
            let (x, stretch) = position(axis, t);
            self.balance(x, stretch, p, tail)
        })
    }

    /// The quantile from scratch: it lies between the parts' own.
    fn anchor(&self, p: f64, tail: Tail) -> Anchor {
        let own: Vec<Point> = self.parts.iter().map(|part| part.inner.quantile_inside(p, tail)).collect();
        let heaviest =
            (0..own.len()).max_by(|&i, &j| self.parts[i].weight.total_cmp(&self.parts[j].weight)).unwrap_or(0);
        let axis = (self.support[0] == 0.0).then(|| Axis::new(self.support, own[heaviest], Wide::ONE));
        let ts: Vec<f64> = own.iter().map(|&x| axis.map_or(x.value(), |axis| axis.locate(x))).collect();
        let [low, high] = span(ts.iter().map(|&t| [t, t]));
        let t = if low == high { low } else { self.solve(p, tail, axis, ts[heaviest], [low, high]) };
        let (x, stretch) = position(axis, t);
        Anchor { axis, t, p, slope: (self.ln_pdf(x) + stretch.ln()).exp() }
    }

    /// Σ weight · E\[ln(f / the part's share of f)\] over the parts whose support is of one `kind`. The
    /// logarithm is bounded wherever the part has mass, even at a pole.
    fn overlap(&self, kind: fn([f64; 2]) -> bool) -> f64 {
        const KNOTS: [f64; 4] = [1e-20, 1e-15, 1e-6, 0.02];
        let members: Vec<&dyn Continuous> =
            self.parts.iter().map(|part| part.inner.as_ref()).filter(|part| kind(part.support())).collect();
        if members.is_empty() {
            return 0.0;
        }
        let mut shares = Vec::new();
        let totals = Survey::new(&members, &KNOTS).integrate(
            &self.knots(&KNOTS),
            1e-11,
            &[1e-13],
            &Work::default(),
            |x, stretch, out| {
                shares.clear();
                shares.extend(self.parts.iter().map(|part| part.ln_weight + part.inner.ln_pdf(x)));
                let (total, ln_stretch) = (ln_sum_exp(shares.iter().copied()), stretch.ln());
                let counted = shares
                    .iter()
                    .zip(&self.parts)
                    .filter(|(share, part)| share.is_finite() && kind(part.inner.support()));
                out[0] = counted.map(|(share, _)| (share + ln_stretch).exp() * (total - share)).sum();
            },
        );
        totals
            .ok()
            .map(|totals| totals[0])
            .filter(|total| total.is_within(1e-7, 1e-7))
            .map_or(f64::NAN, |total| total.value)
    }

    fn landscape(&self) -> Option<Landscape<'_>> {
        // A pole beside a hump, or one at each end, leaves no single highest region.
        let is_split = |part: &dyn Continuous| {
            part.peak() == Peak::None && part.ln_pdf(part.end(Tail::Lower).into()) == f64::INFINITY
        };
        let parts = || self.parts.iter().map(|part| part.inner.as_ref());
        (!parts().any(is_split)).then(|| Landscape::new(self, parts()))
    }
}

impl Continuous for Mixture<dyn Continuous> {
    /// Where one part ends and the next begins, only the next counts.
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        let is_end = |part: &dyn Continuous, end: Tail| place(x, part.support()) == Place::End(end);
        let is_junction = || self.parts.iter().any(|part| is_end(part.inner.as_ref(), Tail::Lower));
        self.ln_mean(|part| if is_end(part, Tail::Upper) && is_junction() { f64::NEG_INFINITY } else { part.ln_pdf(x) })
    }

    fn ln_pdf_at_end(&self, end: Tail) -> f64 {
        self.ln_mean(|part| part.ln_pdf(self.end(end).into()))
    }

    fn tails_inside(&self, x: Point) -> Tails {
        self.mean_tails(|part| part.tails(x))
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        let Anchor { axis, t, slope, p: near } = self.anchors.get(p, tail, |near| self.anchor(near, tail));
        let start = t + tail.direction() * (p - near) / slope;
        if p == near {
            return position(axis, t).0;
        } else if !(start - t).is_finite() {
            let Anchor { axis, t, .. } = self.anchor(p, tail);
            return position(axis, t).0;
        }
        let bracket = if tail.direction() * (p - near) > 0.0 { [t, f64::INFINITY] } else { [f64::NEG_INFINITY, t] };
        position(axis, self.solve(p, tail, axis, start, bracket)).0
    }

    fn peak(&self) -> Peak {
        self.landscape().and_then(|landscape| landscape.summit()).map_or(Peak::None, Peak::Inside)
    }

    fn hdi(&self, level: f64) -> Option<[f64; 2]> {
        self.landscape()?.hdi(level)
    }

    /// The parts' own entropies and that of the weights, less the overlap.
    fn entropy(&self) -> Option<f64> {
        let own = self
            .parts
            .iter()
            .map(|part| Some(part.weight * (part.inner.entropy()? - part.ln_weight)))
            .sum::<Option<f64>>()?;
        // Each kind of support has its own axis, on which its poles are smooth.
        let kinds: [fn([f64; 2]) -> bool; 3] =
            [|ends| ends == [0.0, 1.0], |ends| ends[0] == 0.0 && ends[1] != 1.0, |ends| ends[0] != 0.0];
        Some(own - kinds.into_iter().map(|kind| self.overlap(kind)).sum::<f64>())
    }

    fn edges(&self) -> Vec<f64> {
        self.parts.iter().flat_map(|part| part.inner.edges()).collect()
    }

    fn knots(&self, probabilities: &[f64]) -> Vec<Vec<Point>> {
        self.parts.iter().flat_map(|part| part.inner.knots(probabilities)).collect()
    }
}
