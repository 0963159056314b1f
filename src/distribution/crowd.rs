//! A blend of many parts, at a cost that does not grow with their number.
//!
//! The line is cut into cells at the parts' medians. In a cell the parts nearby are computed one by one.
//! What all the others add is smooth there, and is held as Chebyshev series.

use std::sync::{Arc, OnceLock};

use super::blend::Blend;
use super::quantity::Quantity;
use crate::numeric::chebyshev::Chebyshev;
use crate::numeric::sum::{ln_sum_exp, sum};
use crate::numeric::{Point, Tail, Tails};

/// Fewer parts than this are as quick in a plain blend.
pub(super) const FEWEST: usize = 16;

/// A part is nearby within so many widths of a cell. Each is tried until the series converge.
const REACHES: [f64; 3] = [2.5, 10.0, 40.0];

/// The error allowed in the logarithm of the far parts' sums.
const TOLERANCE: f64 = 1e-11;

/// Cells beyond each outermost median. Each is a quarter wider than the one before.
const OUTER_CELLS: i32 = 40;

#[derive(Clone, Debug)]
struct Part {
    weight: f64,
    median: f64,
    quantity: Arc<dyn Quantity>,
}

/// The logarithm of a sum over the far parts; none where that is 0.
type Series = Option<Chebyshev>;

#[derive(Debug)]
struct Cell {
    nearby: Vec<Part>,
    ln_density: Series,
    /// For the far parts below and above: their weight, and their mass that reaches past a point.
    far: [(f64, Series); 2],
}

#[derive(Debug)]
pub(super) struct Crowd {
    whole: Blend,
    parts: Vec<Part>,
    bounds: Vec<f64>,
    /// None where no series converge.
    cells: Vec<OnceLock<Option<Cell>>>,
}

/// None if the series does not converge.
fn fit(range: [f64; 2], ln_sum: impl Fn(f64) -> f64) -> Option<Series> {
    if range.iter().all(|&end| ln_sum(end) == f64::NEG_INFINITY) {
        return Some(None);
    }
    Some(Chebyshev::fit(range, ln_sum)).filter(|series| series.error() < TOLERANCE).map(Some)
}

fn ln_at(series: &Series, x: Point) -> f64 {
    series.as_ref().map_or(f64::NEG_INFINITY, |series| series.at(x.value()))
}

impl Cell {
    fn new(parts: &[Part], range @ [from, to]: [f64; 2], reach: f64) -> Option<Self> {
        let neighbourhood = from - reach * (to - from)..=to + reach * (to - from);
        let is_nearby =
            |part: &&Part| part.quantity.edges().iter().chain([&part.median]).any(|at| neighbourhood.contains(at));
        let (nearby, far): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(is_nearby);
        let ln_density = |x: f64| ln_sum_exp(far.iter().map(|part| part.weight.ln() + part.quantity.ln_pdf(x.into())));
        let reaching = |tail: Tail| {
            let side = || far.iter().filter(move |part| (part.median < from) == (tail == Tail::Upper));
            let mass = |x: f64| sum(side().map(|part| part.weight * part.quantity.tails(x.into()).get(tail)));
            Some((sum(side().map(|part| part.weight)), fit(range, |x| mass(x).ln())?))
        };
        // A density that underflows throughout need not be smooth.
        let is_nothing = range.iter().all(|&end| ln_density(end) < -1500.0);
        Some(Self {
            ln_density: if is_nothing { None } else { fit(range, ln_density)? },
            far: [reaching(Tail::Upper)?, reaching(Tail::Lower)?],
            nearby: nearby.into_iter().cloned().collect(),
        })
    }
}

impl Crowd {
    pub(super) fn new(weighted: Vec<(f64, Arc<dyn Quantity>)>) -> Self {
        let part = |(weight, quantity): &(f64, Arc<dyn Quantity>)| Part {
            weight: *weight,
            median: quantity.quantile(0.5, Tail::Lower).value(),
            quantity: quantity.clone(),
        };
        let parts: Vec<Part> = weighted.iter().map(part).collect();
        let mut bounds: Vec<f64> = parts.iter().map(|part| part.median).collect();
        bounds.sort_by(f64::total_cmp);
        let [first, last] = [bounds[0], bounds[bounds.len() - 1]];
        let distances = (0..OUTER_CELLS).map(|cell| (last - first) / parts.len() as f64 * 1.25f64.powi(cell));
        bounds.extend(distances.flat_map(|distance| [first - distance, last + distance]));
        bounds.retain(|bound| bound.is_finite());
        bounds.sort_by(f64::total_cmp);
        bounds.dedup();
        let cells = bounds.windows(2).map(|_| OnceLock::new()).collect();
        Self { whole: Blend::new(weighted), parts, bounds, cells }
    }

    fn cell(&self, x: Point) -> Option<&Cell> {
        let x = x.value();
        let index = self.bounds.partition_point(|&bound| bound <= x).checked_sub(1)?;
        let range = [self.bounds[index], *self.bounds.get(index + 1)?];
        self.cells[index]
            .get_or_init(|| REACHES.iter().find_map(|&reach| Cell::new(&self.parts, range, reach)))
            .as_ref()
    }
}

impl Quantity for Crowd {
    fn ln_pdf(&self, x: Point) -> f64 {
        let Some(cell) = self.cell(x) else { return self.whole.ln_pdf(x) };
        let nearby = cell.nearby.iter().map(|part| part.weight.ln() + part.quantity.ln_pdf(x));
        ln_sum_exp(nearby.chain([ln_at(&cell.ln_density, x)]))
    }

    fn tails(&self, x: Point) -> Tails {
        let Some(cell) = self.cell(x) else { return self.whole.tails(x) };
        let far = cell.far.iter().zip([Tail::Upper, Tail::Lower]).filter(|((weight, _), _)| *weight > 0.0);
        let far =
            far.map(|((weight, series), tail)| (*weight, Tails::from_small(tail, ln_at(series, x).exp() / weight)));
        Tails::mix(cell.nearby.iter().map(|part| (part.weight, part.quantity.tails(x))).chain(far))
    }

    fn support(&self) -> [f64; 2] {
        self.whole.support()
    }

    fn quantile(&self, p: f64, tail: Tail) -> Point {
        self.whole.quantile(p, tail)
    }

    fn mean(&self) -> Option<f64> {
        self.whole.mean()
    }

    fn cost(&self) -> f64 {
        self.whole.cost()
    }

    fn logarithm(&self) -> Option<Arc<dyn Quantity>> {
        let parts = self.parts.iter().map(|part| Some((part.weight, part.quantity.logarithm()?)));
        Some(Arc::new(Self::new(parts.collect::<Option<_>>()?)))
    }

    fn edges(&self) -> Vec<f64> {
        self.whole.edges()
    }

    fn knots(&self, probabilities: &[f64]) -> Vec<Vec<Point>> {
        self.whole.knots(probabilities)
    }
}
