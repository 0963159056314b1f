//! A quantity's tails at many points for the price of a few. Their normal score is nearly straight in a
//! linked coordinate, so short Chebyshev series hold it.

use std::sync::OnceLock;

use crate::distribution::quantity::Quantity;
use crate::numeric::chebyshev::Chebyshev;
use crate::numeric::{Link, Point, Tail, Tails};

/// The tail probabilities at which one series ends and the next begins.
const KNOTS: [f64; 3] = [1e-60, 1e-16, 1e-3];

/// The error allowed in a normal score.
const TOLERANCE: f64 = 1e-11;

pub(super) struct TailTable<'a> {
    quantity: &'a dyn Quantity,
    link: Link,
    bounds: Vec<f64>,
    /// None where the series does not converge.
    pieces: Vec<OnceLock<Option<Chebyshev>>>,
}

impl<'a> TailTable<'a> {
    pub(super) fn new(quantity: &'a dyn Quantity) -> Self {
        let humps = quantity.knots(&KNOTS);
        // A mixture's tails are no smooth curve.
        let [knots] = humps.as_slice() else {
            return Self { quantity, link: Link::Plain, bounds: Vec::new(), pieces: Vec::new() };
        };
        let [low, high] = [knots[KNOTS.len() - 1], knots[KNOTS.len()]];
        let link = Link::new(quantity.support(), low, high.distance_from(low.value()) * 10.0);
        let bounds: Vec<f64> = knots.iter().map(|&knot| link.locate(knot)).filter(|t| t.is_finite()).collect();
        Self { quantity, link, pieces: bounds.windows(2).map(|_| OnceLock::new()).collect(), bounds }
    }

    pub(super) fn tails(&self, x: Point) -> Tails {
        let t = self.link.locate(x);
        self.piece(t).map_or_else(|| self.quantity.tails(x), |score| Tails::normal(score.at(t)))
    }

    fn piece(&self, t: f64) -> Option<&Chebyshev> {
        let index = self.bounds.partition_point(|&bound| bound <= t).checked_sub(1)?;
        let range = [self.bounds[index], *self.bounds.get(index + 1)?];
        let score = |t: f64| {
            let tails = self.quantity.tails(self.link.at(t).0);
            let smaller = Tail::lower_if(tails.lower < tails.upper);
            smaller.normal_quantile(tails.get(smaller))
        };
        let fit = || Some(Chebyshev::fit(range, score)).filter(|series| series.error() < TOLERANCE);
        self.pieces[index].get_or_init(fit).as_ref()
    }
}
