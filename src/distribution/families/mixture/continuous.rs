//! A mixture of densities.

use std::sync::Arc;

use super::super::prelude::*;
use super::landscape::Landscape;
use super::{Mixture, Part, starts_at_pole};
use crate::distribution::blend::Blend;
use crate::distribution::continuous::{Place, place};
use crate::distribution::quantity::{Quantity, Variable};
use crate::distribution::survey::{Survey, edge_knots};
use crate::numeric::sum::ln_sum_exp;
use crate::work::{Work, checkpoint};

impl Part<dyn Continuous> {
    fn variable(&self) -> Variable {
        Variable(self.inner.clone())
    }
}

impl Mixture<dyn Continuous> {
    fn blend(&self) -> &Blend {
        let weighted = |part: &Part<dyn Continuous>| (part.weight, Arc::new(part.variable()) as Arc<dyn Quantity>);
        self.blend.get_or_init(|| Blend::new(self.parts.iter().map(weighted).collect()))
    }

    /// Σ weight · E\[ln(f / the part's share of f)\] over the parts whose support is of one `kind`. The
    /// logarithm is bounded wherever the part has mass, even at a pole.
    fn overlap(&self, kind: fn([f64; 2]) -> bool) -> f64 {
        const KNOTS: [f64; 4] = [1e-20, 1e-15, 1e-6, 0.02];
        let variables: Vec<Variable> = self.parts.iter().map(Part::variable).collect();
        let members: Vec<&dyn Quantity> =
            variables.iter().map(|part| part as &dyn Quantity).filter(|part| kind(part.support())).collect();
        if members.is_empty() {
            return 0.0;
        }
        let mut shares = Vec::new();
        let integrand = |x: Point, stretch: Wide, out: &mut [f64]| {
            checkpoint(self.parts.len());
            shares.clear();
            shares.extend(self.parts.iter().map(|part| part.ln_weight + part.inner.ln_pdf(x)));
            let total = ln_sum_exp(shares.iter().copied());
            // A node can round onto another part's pole.
            if total == f64::INFINITY {
                return out.fill(0.0);
            }
            let ln_stretch = stretch.ln();
            let of_kind = shares.iter().zip(&self.parts).filter(|(_, part)| kind(part.inner.support()));
            let counted = of_kind.map(|(share, _)| share).filter(|share| share.is_finite());
            out[0] = counted.map(|share| (share + ln_stretch).exp() * (total - share)).sum();
        };
        let knots: Vec<_> = self.blend().knots(&KNOTS).into_iter().chain(edge_knots(self.blend())).collect();
        match Survey::new(&members, &KNOTS).integrate(&knots, 1e-11, &[1e-13], &Work::default(), integrand) {
            Ok(totals) if totals[0].is_within(1e-7, 1e-7) => totals[0].value,
            _ => f64::NAN,
        }
    }

    fn landscape(&self) -> Option<Landscape<'_>> {
        // A pole beside a hump, or one at each end, leaves no single highest region.
        let is_split = |part: &dyn Continuous| part.peak() == Peak::None && starts_at_pole(part);
        let has_split_part = self.parts.iter().any(|part| is_split(part.inner.as_ref()));
        (!has_split_part).then(|| Landscape::new(self, self.blend()))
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
        self.blend().quantile(p, tail)
    }

    fn peak(&self) -> Peak {
        self.landscape().and_then(|landscape| landscape.summit()).map_or(Peak::None, Peak::Inside)
    }

    fn hdi(&self, level: f64) -> Option<[f64; 2]> {
        self.landscape()?.hdi(level)
    }

    /// The parts' own entropies and that of the weights, less the overlap.
    fn entropy(&self) -> Option<f64> {
        let share = |part: &Part<dyn Continuous>| Some(part.weight * (part.inner.entropy()? - part.ln_weight));
        let own = self.parts.iter().map(share).sum::<Option<f64>>()?;
        // Each kind of support has its own axis, on which its poles are smooth.
        let kinds: [fn([f64; 2]) -> bool; 3] =
            [|ends| ends == [0.0, 1.0], |ends| ends[0] == 0.0 && ends[1] != 1.0, |ends| ends[0] != 0.0];
        Some(own - kinds.into_iter().map(|kind| self.overlap(kind)).sum::<f64>())
    }
}
