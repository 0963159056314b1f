//! A density, tail or quantile at many points.

use super::Rows;
use crate::distribution::{Distribution, Operation};
use crate::domain::Column;
use crate::numeric::Tail;
use crate::numeric::vector::exp_in_place;

/// Which function of a distribution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// The density or mass.
    Density,
    /// Its logarithm.
    LogDensity,
    /// A tail probability.
    Tail(Tail),
    /// The inverse of a tail probability.
    Quantile(Tail),
}

/// One function at each of some points.
#[derive(Debug)]
pub struct Evaluation {
    /// The distribution.
    pub distribution: Distribution,
    /// The function.
    pub function: Function,
    /// One column a variable. A column of one number is constant.
    pub columns: Vec<Column>,
    /// The number of points.
    pub count: usize,
}

impl Rows for Evaluation {
    fn count(&self) -> usize {
        self.count
    }

    fn cost(&self) -> f64 {
        let operation = match self.function {
            Function::Density | Function::LogDensity => Operation::Density,
            Function::Tail(_) => Operation::Tail,
            Function::Quantile(_) => Operation::Quantile,
        };
        self.distribution.cost(operation, self.count)
    }

    fn fill(&self, first: usize, out: &mut [f64]) {
        let rows = first..first + out.len();
        let interleaved: Vec<f64>;
        let points = match &self.columns[..] {
            [only] => &only[rows],
            columns => {
                let point = |row: usize| columns.iter().map(move |column| column[row.min(column.len() - 1)]);
                interleaved = rows.flat_map(point).collect();
                &interleaved
            }
        };
        match self.function {
            Function::Density | Function::LogDensity => self.distribution.ln_pdf_into(points, out),
            Function::Tail(tail) => self.distribution.tail_into(points, tail, out),
            Function::Quantile(tail) => self.distribution.quantile_into(points.iter().map(|&p| (p, tail)), out),
        }
        if self.function == Function::Density {
            exp_in_place(out);
        }
    }
}
