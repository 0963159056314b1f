//! A density on the real line that is dear to compute, held as polynomials of its logarithm.
//!
//! In t, where x = centre + width · sinh t, a power tail is a straight line. Beyond the table the
//! log density goes on as one.

use crate::distribution::quantity::Quantity;
use crate::numeric::Link;
use crate::numeric::chebyshev::Chebyshev;
use crate::numeric::quadrature::gauss;
use crate::numeric::root::Search;
use crate::numeric::{Point, Tail, Tails};

/// The table ends at this log density, or at this |t|.
const LOWEST: f64 = -100.0;
const FURTHEST: f64 = 30.0;

/// The log density changes at most this much across a panel, so that one Gauss rule integrates it.
const STEEPEST: f64 = 7.0;

#[derive(Debug)]
pub(super) struct Tabulated {
    axis: Link,
    panels: Vec<Chebyshev>,
    /// The mass below and above each panel's start, and the last one's end.
    cuts: Vec<Tails>,
    /// How fast the log density falls beyond each end.
    decays: [f64; 2],
    mean: Option<f64>,
}

impl Tabulated {
    /// `ln_pdf` is the log density of (x − `centre`)/`width`. None if that cannot be resolved.
    pub(super) fn new(centre: f64, width: f64, mean: Option<f64>, ln_pdf: impl Fn(f64) -> f64) -> Option<Self> {
        let ln_height = |t: f64| ln_pdf(t.sinh()) + t.cosh().ln();
        let mut panels = march(-1.0, &ln_height)?;
        panels.reverse();
        panels.extend(march(1.0, &ln_height)?);
        let ends = [panels[0].range[0], panels[panels.len() - 1].range[1]];
        let decays = ends.map(|end| (ln_height(0.999 * end) - ln_height(end)) / (0.001 * end.abs()));
        let [below, above] = [0, 1].map(|side| ln_height(ends[side]).exp() / decays[side]);

        let masses: Vec<f64> = panels.iter().map(|panel| mass(panel, panel.range)).collect();
        let cut = |index: usize| Tails {
            lower: below + masses[..index].iter().sum::<f64>(),
            upper: above + masses[index..].iter().sum::<f64>(),
        };
        let cuts: Vec<Tails> = (0..=panels.len()).map(cut).collect();
        let is_whole = (cuts[0].lower + cuts[0].upper - 1.0).abs() < 1e-9 && (centre + width).is_finite();
        let axis = Link::Line { origin: centre, scale: width.into() };
        is_whole.then_some(Self { axis, panels, cuts, decays, mean })
    }

    /// The panel that holds `t` or is nearest to it, its point nearest to `t`, and the log density's
    /// fall from there to `t`.
    fn nearest(&self, t: f64) -> (usize, f64, f64) {
        let index = self.panels.partition_point(|panel| panel.range[1] < t).min(self.panels.len() - 1);
        let [from, to] = self.panels[index].range;
        let inside = t.clamp(from, to);
        (index, inside, self.decays[usize::from(t > inside)] * (t - inside).abs())
    }

    fn ln_height(&self, t: f64) -> f64 {
        let (index, inside, fall) = self.nearest(t);
        self.panels[index].at(inside) - fall
    }

    fn tails_at(&self, t: f64) -> Tails {
        let (index, inside, fall) = self.nearest(t);
        let panel = &self.panels[index];
        let tail = Tail::lower_if(if t == inside { self.cuts[index].lower < 0.5 } else { t < inside });
        let up_to_inside = match tail {
            Tail::Lower => self.cuts[index].lower + mass(panel, [panel.range[0], inside]),
            Tail::Upper => self.cuts[index + 1].upper + mass(panel, [inside, panel.range[1]]),
        };
        Tails::from_small(tail, (up_to_inside * (-fall).exp()).min(1.0))
    }
}

fn mass(panel: &Chebyshev, range: [f64; 2]) -> f64 {
    gauss(range, |t| panel.at(t).exp())
}

/// Panels from t = 0 outward, each as long as its polynomial stays exact.
fn march(direction: f64, ln_height: &impl Fn(f64) -> f64) -> Option<Vec<Chebyshev>> {
    let mut panels = Vec::new();
    let mut reached = 0.0;
    let mut length = 0.5;
    for _ in 0..600 {
        let next = reached + direction * length;
        let panel = Chebyshev::fit([next.min(reached), next.max(reached)], ln_height);
        let [near, far] = [reached, next].map(|t| panel.at(t));
        let change = (far - near).abs();
        // Where there is little mass, fewer digits will do.
        let allowed = (1e-13 * (-near).exp()).clamp(1e-11, 1e-5);
        if !(change <= STEEPEST && panel.error() < allowed) {
            length *= 0.5;
            continue;
        }
        panels.push(panel);
        if far < near && far < LOWEST || next.abs() >= FURTHEST {
            return Some(panels);
        }
        reached = next;
        length *= (0.8 * STEEPEST / change).min(1.5);
    }
    None
}

impl Quantity for Tabulated {
    fn support(&self) -> [f64; 2] {
        [f64::NEG_INFINITY, f64::INFINITY]
    }

    fn ln_pdf(&self, x: Point) -> f64 {
        let t = self.axis.locate(x);
        self.ln_height(t) - self.axis.at(t).1.ln()
    }

    fn tails(&self, x: Point) -> Tails {
        self.tails_at(self.axis.locate(x))
    }

    /// Newton's method on the log tail, which is nearly straight in t.
    fn quantile(&self, p: f64, tail: Tail) -> Point {
        let passed = self.cuts.partition_point(|cut| tail.direction() * (cut.get(tail) - p) < 0.0);
        let start = self.panels[passed.min(self.panels.len() - 1)].range[0];
        let t = Search::from(start, 1e-9).newton(|t| {
            let ln_mass = self.tails_at(t).get(tail).ln();
            (tail.direction() * (ln_mass - p.ln()), (self.ln_height(t) - ln_mass).exp())
        });
        self.axis.at(t).0
    }

    fn mean(&self) -> Option<f64> {
        self.mean
    }
}
