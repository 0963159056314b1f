//! The peaks and valleys of a mixture's density, for its mode and highest-density region.

use super::super::prelude::*;
use crate::distribution::quantity::Quantity;
use crate::numeric::root::Search;

/// A point of the density.
#[derive(Clone, Copy)]
struct Station {
    x: f64,
    ln_pdf: f64,
    /// The distance over which the part that placed it changes noticeably.
    spacing: f64,
}

/// Stations in order, with the density monotone from each to the next.
pub(super) struct Landscape<'a> {
    density: &'a dyn Continuous,
    stations: Vec<Station>,
}

/// A place just inside each of two neighbouring places that is an edge, which has no spacing.
fn beside_edges(low: (f64, f64), high: (f64, f64)) -> impl Iterator<Item = (f64, f64)> {
    let gap = high.0 - low.0;
    let edges = [(low, 1.0), (high, -1.0)].into_iter().filter(|((_, spacing), _)| *spacing == 0.0);
    edges.map(move |((x, _), inward)| (x + inward * 1e-4 * gap, gap))
}

impl<'a> Landscape<'a> {
    /// `parts` is the same density, for its humps and edges.
    pub(super) fn new(density: &'a dyn Continuous, parts: &dyn Quantity) -> Self {
        // The ends, and every third of a normal score out to 1e-17.
        let scores = (1..=25).rev().map(|step| Tails::normal((1.0 / 6.0) - f64::from(step) / 3.0).lower);
        let probabilities: Vec<f64> = [0.0].into_iter().chain(scores).collect();
        let mut places: Vec<(f64, f64)> = Vec::new();
        for hump in parts.knots(&probabilities) {
            let xs: Vec<f64> = hump.into_iter().map(Point::value).collect();
            places.extend(xs.windows(3).map(|three| (three[1], (three[1] - three[0]).min(three[2] - three[1]))));
        }
        // The density may jump at an edge, so both sides of it are stations.
        places.extend(parts.edges().into_iter().flat_map(|edge| [(edge.next_down(), 0.0), (edge, 0.0)]));
        let [low, high] = density.support();
        places.retain(|(x, _)| x.abs() < f64::MAX && (low..=high).contains(x));
        let in_order = |a: &(f64, f64), b: &(f64, f64)| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1));
        places.sort_by(in_order);
        places.dedup_by(|next, kept| next.0 - kept.0 <= 0.4 * next.1.min(kept.1));
        // A turn between an edge and the next station shows only in the slope beside the edge.
        let probes: Vec<(f64, f64)> = places.windows(2).flat_map(|pair| beside_edges(pair[0], pair[1])).collect();
        places.extend(probes);
        places.sort_by(in_order);
        places.dedup_by_key(|place| place.0);
        let station = |(x, spacing): (f64, f64)| Station { x, ln_pdf: density.ln_pdf(x.into()), spacing };
        let mut landscape = Self { density, stations: places.into_iter().map(station).collect() };
        for index in 2..landscape.stations.len() {
            landscape.settle_turn(index - 1);
        }
        landscape
    }

    fn ln_pdf(&self, x: f64) -> f64 {
        self.density.ln_pdf(x.into())
    }

    /// Moves a station that is higher or lower than both neighbours to the turning point.
    fn settle_turn(&mut self, index: usize) {
        let [before, here, after] = [index - 1, index, index + 1].map(|index| self.stations[index]);
        let (rise, fall) = (here.ln_pdf - before.ln_pdf, here.ln_pdf - after.ln_pdf);
        let step = 0.003 * here.spacing.min(after.x - before.x);
        if !(rise * fall >= 0.0 && rise + fall != 0.0 && step > 0.0) {
            return;
        }
        // The root of a fourth-order difference is sharper than any comparison of heights.
        let sign = (rise + fall).signum();
        let across = |x: f64, step: f64| self.ln_pdf(x + step) - self.ln_pdf(x - step);
        let room = |x: f64, end: Station| if end.spacing == 0.0 { 0.1 * (x - end.x).abs() } else { step };
        let descent = |x: f64| {
            let reach = step.min(room(x, before)).min(room(x, after));
            sign * (across(x, 2.0 * reach) - 8.0 * across(x, reach)) * (step / reach)
        };
        let start = if room(here.x, before).min(room(here.x, after)) < step { f64::NAN } else { here.x };
        let x = Search::from(start, 1e-6 * step).within(before.x, after.x).secant(f64::NAN, descent);
        if !x.is_nan() && sign * (self.ln_pdf(x) - here.ln_pdf) >= -1e-14 {
            self.stations[index] = Station { x, ln_pdf: self.ln_pdf(x), ..here };
        }
    }

    /// The highest point, unless another as high lies a noticeable share of the mass away.
    pub(super) fn summit(&self) -> Option<f64> {
        let top = self.stations.iter().rev().max_by(|a, b| a.ln_pdf.total_cmp(&b.ln_pdf))?;
        let below = |station: &Station| self.density.tails(station.x.into()).lower;
        let ties = |other: &&Station| other.ln_pdf >= top.ln_pdf - 1e-13 && other.x != top.x;
        let has_rival = self.stations.iter().filter(ties).any(|other| (below(other) - below(top)).abs() > 1e-4);
        (!has_rival).then_some(top.x)
    }

    /// The ends of the intervals where the log density is at least `height`, in order.
    fn region(&self, height: f64) -> Vec<f64> {
        let inside = |station: &Station| station.ln_pdf >= height;
        let crossing = |pair: &[Station]| {
            let sign = if inside(&pair[1]) { 1.0 } else { -1.0 };
            let slope = (pair[1].ln_pdf - pair[0].ln_pdf) / (pair[1].x - pair[0].x);
            let start = pair[0].x + (height - pair[0].ln_pdf) / slope;
            let search = Search { start, bracket: [pair[0].x, pair[1].x], absolute: 0.0, relative: 1e-12 };
            search.secant(slope.abs(), |x| sign * (self.ln_pdf(x) - height))
        };
        let crossings = self.stations.windows(2).filter(|pair| inside(&pair[0]) != inside(&pair[1])).map(crossing);
        let end = |station: Option<&Station>| station.filter(|station| inside(station)).map(|station| station.x);
        end(self.stations.first()).into_iter().chain(crossings).chain(end(self.stations.last())).collect()
    }

    /// Raises the water until `level` stays dry. A plateau at the waterline leaves no such height.
    pub(super) fn hdi(&self, level: f64) -> Option<[f64; 2]> {
        let flooded = |region: &[f64]| {
            let tails = |x: f64| self.density.tails(x.into());
            let [first, gaps @ .., last] = region else { return 1.0 };
            let between = gaps.chunks_exact(2).map(|gap| tails(gap[1]).lower - tails(gap[0]).lower);
            tails(*first).lower + between.sum::<f64>() + tails(*last).upper
        };
        let surplus = |height: f64| (flooded(&self.region(height)).max(0.0) / (1.0 - level)).ln();
        let start = self.density.ln_pdf(self.density.quantile(0.5 * (1.0 - level), Tail::Upper));
        let top = self.stations.iter().map(|station| station.ln_pdf).fold(f64::NEG_INFINITY, f64::max);
        let height = Search::from(start, 1e-10 * level * level).within(f64::NEG_INFINITY, top).secant(1.0, surplus);
        let region = self.region(height);
        // A double places neither an end nor the height more finely than this much mass.
        let rounding: f64 = region.iter().map(|x| 2.0 * f64::EPSILON * x.abs() * height.exp()).sum();
        let grain = 1e-6 * (1.0 - level) + rounding;
        let holds_level = (flooded(&region) - (1.0 - level)).abs() < grain + 1e-4 * level.min(1.0 - level);
        <[f64; 2]>::try_from(region).ok().filter(|_| holds_level)
    }
}
