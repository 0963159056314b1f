//! The sets that numbers must lie in. Checks, messages and schemas all come from here.

use crate::error::{Error, Result, show};

/// The largest count, 2^53: beyond it a double cannot hold every whole number.
pub const MAX_COUNT: f64 = 9_007_199_254_740_992.0;

/// Numbers that are shared instead of copied, with a request's body for one.
pub type Column = arrow_buffer::ScalarBuffer<f64>;

/// One column, in the pieces in which a table holds it.
#[derive(Clone, Debug)]
pub struct Pieces {
    pieces: Vec<Column>,
    /// The row at which each starts, and then the number of rows.
    starts: Vec<usize>,
}

impl Pieces {
    /// The column that these make, one after another.
    pub fn new(pieces: Vec<Column>) -> Self {
        let mut starts = vec![0];
        pieces.iter().for_each(|piece| starts.push(starts[starts.len() - 1] + piece.len()));
        Self { pieces, starts }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.starts[self.pieces.len()]
    }

    /// The pieces.
    pub fn iter(&self) -> impl Iterator<Item = &[f64]> {
        self.pieces.iter().map(|piece| &piece[..])
    }

    /// The numbers from `row` to the end of its piece.
    fn run_from(&self, row: usize) -> &[f64] {
        let piece = self.starts.partition_point(|&start| start <= row) - 1;
        &self.pieces[piece][row - self.starts[piece]..]
    }

    /// The number in `row`.
    pub fn at(&self, row: usize) -> f64 {
        self.run_from(row)[0]
    }

    /// Pairs `out` with the rows from `first` on, in runs of equal length.
    pub fn for_each_run(&self, first: usize, out: &mut [f64], mut visit: impl FnMut(&[f64], &mut [f64])) {
        let mut done = 0;
        while done < out.len() {
            let run = self.run_from(first + done);
            let length = run.len().min(out.len() - done);
            visit(&run[..length], &mut out[done..done + length]);
            done += length;
        }
    }
}

impl From<Vec<f64>> for Pieces {
    fn from(values: Vec<f64>) -> Self {
        Self::new(vec![values.into()])
    }
}

/// A set of allowed numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Domain {
    /// Any number, and both infinities.
    Extended,
    /// Any finite number.
    Real,
    /// Finite and above 0.
    Positive,
    /// From 1e-300 to 1e300, so that sums and reciprocals of shapes stay finite.
    Shape,
    /// Finite and at least 0.
    NonNegative,
    /// Finite and at least 1.
    Ratio,
    /// From 0 to 1.
    Probability,
    /// Between 0 and 1, without either.
    Fraction,
    /// Above 0, up to 1.
    PositiveProbability,
    /// A whole number from 0 to 2^53.
    Count,
}

impl Domain {
    /// The least and the greatest allowed number.
    pub fn bounds(self) -> (f64, f64) {
        let least_positive = 0f64.next_up();
        match self {
            Self::Extended => (f64::NEG_INFINITY, f64::INFINITY),
            Self::Real => (f64::MIN, f64::MAX),
            Self::Positive => (least_positive, f64::MAX),
            Self::Shape => (1e-300, 1e300),
            Self::NonNegative => (0.0, f64::MAX),
            Self::Ratio => (1.0, f64::MAX),
            Self::Probability => (0.0, 1.0),
            Self::Fraction => (least_positive, 1f64.next_down()),
            Self::PositiveProbability => (least_positive, 1.0),
            Self::Count => (0.0, MAX_COUNT),
        }
    }

    /// The rule in words, to follow "must be".
    pub fn rule(self) -> &'static str {
        match self {
            Self::Extended => "a number",
            Self::Real => "a finite number",
            Self::Positive => "a finite number above 0",
            Self::Shape => "a positive number, from 1e-300 to 1e300",
            Self::NonNegative => "a finite number, 0 or more",
            Self::Ratio => "a finite number, 1 or more",
            Self::Probability => "a probability, from 0 to 1",
            Self::Fraction => "a fraction above 0 and below 1, such as 0.95 for 95%",
            Self::PositiveProbability => "a number above 0 and at most 1",
            Self::Count => "a whole number, from 0 to 2^53",
        }
    }

    /// Whether `x` is allowed.
    pub fn contains(self, x: f64) -> bool {
        self.contains_all(&[x])
    }

    /// Whether every one of `values` is allowed.
    pub fn contains_all(self, values: &[f64]) -> bool {
        let (least, greatest) = self.bounds();
        // No early exit, so that the loop vectorizes.
        let inside = values.iter().fold(true, |all, &x| all & (x >= least) & (x <= greatest));
        inside && (self != Self::Count || values.iter().all(|&x| x as i64 as f64 == x))
    }

    /// Refuses the first of `values` that is not allowed.
    pub fn check_all(self, values: &[f64]) -> Result<()> {
        let refused = (!self.contains_all(values)).then(|| values.iter().position(|&x| !self.contains(x)));
        refused.flatten().map_or(Ok(()), |index| Err(Error::item(index, &show(values[index]), self.rule())))
    }

    /// Returns `x` if it is allowed, and otherwise an error at the field `name`.
    pub fn check(self, name: &str, x: f64) -> Result<f64> {
        if self.contains(x) {
            return Ok(x);
        }
        Err(Error::invalid(format!("{name} is {}, but must be {}", show(x), self.rule())).within(name))
    }
}
