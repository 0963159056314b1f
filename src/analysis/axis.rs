//! The points along one dimension of a grid.

use super::Rows;
use crate::domain::Column;

/// The points of an axis that gives no `num`.
const DEFAULT_POINTS: usize = 200;

/// An axis as a request gives it.
#[derive(Clone, Debug)]
pub enum AxisRequest {
    /// Evenly spaced, with what is left out to be chosen.
    Spaced {
        /// The first point.
        start: Option<f64>,
        /// The last point.
        stop: Option<f64>,
        /// The number of points.
        num: Option<usize>,
    },
    /// These points.
    Listed(Column),
}

/// The points along one dimension.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The variable or swept parameter.
    pub name: String,
    /// Whether its values are counts.
    pub discrete: bool,
    points: Points,
}

#[derive(Clone, Debug)]
enum Points {
    /// As NumPy's `linspace`, and rounded if `whole`.
    Spaced {
        start: f64,
        stop: f64,
        num: usize,
        whole: bool,
    },
    Listed(Column),
}

impl AxisRequest {
    /// An axis that is left wholly to the server.
    pub const AUTOMATIC: Self = Self::Spaced { start: None, stop: None, num: None };

    /// The most points that it can have.
    pub fn most(&self) -> usize {
        match self {
            Self::Spaced { num, .. } => num.unwrap_or(DEFAULT_POINTS),
            Self::Listed(points) => points.len(),
        }
    }

    /// Whether an end is left out.
    pub fn needs_range(&self) -> bool {
        matches!(self, Self::Spaced { start, stop, .. } if start.is_none() || stop.is_none())
    }

    /// Fills in what is left out, taking missing ends from `[low, high]`.
    pub fn resolve(&self, name: &str, discrete: bool, [low, high]: [f64; 2]) -> Axis {
        let axis = |points| Axis { name: name.to_owned(), discrete, points };
        let (given_start, given_stop, given_num) = match self {
            Self::Listed(points) => return axis(Points::Listed(points.clone())),
            Self::Spaced { start, stop, num } => (*start, *stop, *num),
        };
        // A range too narrow for doubles to divide is widened.
        let least = if discrete { 0.0 } else { (1e-13 * low.abs()).max(1e-300) };
        let width = (high - low).max(least);
        let (mut start, mut stop) = match (given_start, given_stop) {
            (Some(start), Some(stop)) => (start, stop),
            (Some(start), None) if start < high => (start, high),
            (Some(start), None) => (start, (start + width).min(f64::MAX)),
            (None, Some(stop)) if low < stop => (low, stop),
            (None, Some(stop)) => ((stop - width).max(f64::MIN), stop),
            (None, None) => (low, high.max(low + least)),
        };
        let whole = discrete && (self.needs_range() || given_num.is_none());
        let mut num = self.most();
        if whole {
            (start, stop) = if start <= stop {
                (start.ceil(), stop.floor().max(start.ceil()))
            } else {
                (start.floor(), stop.ceil())
            };
            // Points beyond one for each whole number are dropped, or else extend an open end.
            let spare = (num as f64 - 1.0 - (stop - start).abs()).max(0.0);
            match (given_num, given_stop) {
                (None, _) => num -= spare as usize,
                (_, None) => stop += spare,
                _ => start -= spare,
            }
        }
        axis(Points::Spaced { start, stop, num, whole })
    }
}

impl Rows for Axis {
    fn count(&self) -> usize {
        match &self.points {
            Points::Spaced { num, .. } => *num,
            Points::Listed(points) => points.len(),
        }
    }

    fn cost(&self) -> f64 {
        self.count() as f64
    }

    fn fill(&self, first: usize, out: &mut [f64]) {
        out.iter_mut().zip(first..).for_each(|(slot, index)| *slot = self.at(index));
    }
}

impl Axis {
    /// All the points.
    pub(super) fn to_vec(&self) -> Vec<f64> {
        (0..self.count()).map(|index| self.at(index)).collect()
    }

    /// The point at `index`.
    #[inline]
    pub fn at(&self, index: usize) -> f64 {
        match self.points {
            Points::Listed(ref points) => points[index],
            Points::Spaced { start, .. } if index == 0 => start,
            Points::Spaced { stop, num, .. } if index == num - 1 => stop,
            Points::Spaced { start, stop, num, whole } => {
                // In halves, which cannot overflow and round as the whole would.
                let half_step = (0.5 * stop - 0.5 * start) / (num - 1) as f64;
                let x = 2.0 * (0.5 * start + index as f64 * half_step);
                if whole { x.round() } else { x }
            }
        }
    }
}
