//! A mixture of densities.

use super::super::prelude::*;
use super::Mixture;
use super::landscape::Landscape;
use crate::distribution::continuous::{Place, place};
use crate::distribution::survey::{Axis, Survey};
use crate::numeric::root::Search;
use crate::work::Work;

impl Mixture<dyn Continuous> {
    /// ln(surplus/shortfall) of `tail`'s mass at `x` against `p`, rising in x, and its slope per
    /// `stretch`. Parts that `x` has passed count by what they still lack, so the balance is exact
    /// even in a gap between them.
    fn balance(&self, x: Point, stretch: Wide, p: f64, tail: Tail) -> (f64, f64) {
        let (mut passed, mut masses, mut densities) = (-p, [0.0; 2], [0.0; 2]);
        for part in &self.parts {
            let tails = part.inner.tails(x);
            let is_passed = tails.get(tail) > 0.5;
            passed += if is_passed { part.weight } else { 0.0 };
            masses[usize::from(is_passed)] += part.weight * tails.lower.min(tails.upper);
            densities[usize::from(is_passed)] += part.weight * (part.inner.ln_pdf(x) + stretch.ln()).exp();
        }
        masses[usize::from(passed < 0.0)] += passed.abs();
        let ln_ratio = if masses[0] == masses[1] { 0.0 } else { (masses[0] / masses[1]).ln() };
        (tail.direction() * ln_ratio, densities[0] / masses[0] + densities[1] / masses[1])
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
        self.ln_mean(|part| {
            if place(x, part.support()) == Place::End(Tail::Upper) { f64::NEG_INFINITY } else { part.ln_pdf(x) }
        })
    }

    fn ln_pdf_at_end(&self, end: Tail) -> f64 {
        self.ln_mean(|part| part.ln_pdf(self.end(end).into()))
    }

    fn tails_inside(&self, x: Point) -> Tails {
        self.mean_tails(|part| part.tails(x))
    }

    /// The root lies between the parts' own quantiles.
    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        let own: Vec<Point> = self.parts.iter().map(|part| part.inner.quantile_inside(p, tail)).collect();
        let heaviest =
            (0..own.len()).max_by(|&i, &j| self.parts[i].weight.total_cmp(&self.parts[j].weight)).unwrap_or(0);
        // On the line the unknown is x itself; from an end at 0 it is a logarithm, lest it underflow.
        let axis = (self.support[0] == 0.0).then(|| Axis::new(self.support, own[heaviest], Wide::ONE));
        let at = |t: f64| axis.map_or((t.into(), Wide::ONE), |axis| axis.at(t));
        let ts: Vec<f64> = own.iter().map(|&x| axis.map_or(x.value(), |axis| axis.locate(x))).collect();
        let bracket = ts.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], &t| [low.min(t), high.max(t)]);
        if bracket[0] == bracket[1] {
            return own[0];
        }
        let search = Search {
            start: ts[heaviest],
            bracket,
            absolute: if axis.is_some() { 1e-10 } else { 0.0 },
            relative: 1e-10,
        };
        at(search.newton(|t| {
            let (x, stretch) = at(t);
            self.balance(x, stretch, p, tail)
        }))
        .0
    }

    fn peak(&self) -> Peak {
        self.landscape().and_then(|landscape| landscape.summit()).map_or(Peak::None, Peak::Inside)
    }

    fn hdi(&self, level: f64) -> Option<[f64; 2]> {
        self.landscape()?.hdi(level)
    }

    /// Σ weight · (the part's own entropy − ln weight − E\[ln(f / its share of f)\]). The last term is
    /// bounded wherever the part has mass, even at a pole.
    fn entropy(&self) -> Option<f64> {
        const KNOTS: [f64; 4] = [1e-20, 1e-15, 1e-6, 0.02];
        let all_knots = self.knots(&KNOTS);
        let term = |part: &super::Part<dyn Continuous>| {
            let survey = Survey::new(&[part.inner.as_ref()], &KNOTS);
            let overlap = survey.integrate(&all_knots, 1e-11, &[1e-13], &Work::default(), |x, stretch, out| {
                let own = part.inner.ln_pdf(x);
                out[0] = if own.is_finite() {
                    (own + stretch.ln()).exp() * (self.ln_pdf(x) - own - part.ln_weight).max(0.0)
                } else {
                    0.0
                };
            });
            let overlap = overlap.ok().map(|totals| totals[0]).filter(|overlap| overlap.is_within(1e-7, 1e-7));
            Some(
                part.weight
                    * (part.inner.entropy()? - part.ln_weight - overlap.map_or(f64::NAN, |overlap| overlap.value)),
            )
        };
        self.parts.iter().map(term).sum()
    }

    fn knots(&self, probabilities: &[f64]) -> Vec<Vec<Point>> {
        self.parts.iter().flat_map(|part| part.inner.knots(probabilities)).collect()
    }
}
