//! The questions that the routes ask, each written once for every family.

pub mod axis;
pub mod belief;
pub mod changepoints;
pub mod compare;
mod contrast;
pub mod evaluate;
pub mod grid;
pub mod monitor;
mod placement;
pub mod plan;
pub mod plot_range;
pub mod pooling;
pub mod predictions;
pub mod quantile_fit;
pub mod rank;
pub mod sample;
pub mod summary;
mod tail_table;

/// A long result that is computed piece by piece, in any order and on any thread.
pub trait Rows: Send + Sync {
    /// The number of rows.
    fn count(&self) -> usize;

    /// Estimated nanoseconds for all of them.
    fn cost(&self) -> f64;

    /// Fills `out` with the rows from `first` on, one after another.
    fn fill(&self, first: usize, out: &mut [f64]);

    /// The numbers in a row.
    fn width(&self) -> usize {
        1
    }

    /// Whether NaN stands for a missing number. Otherwise it is a fault.
    fn has_gaps(&self) -> bool {
        false
    }

    /// A piece must begin at a multiple of this.
    fn alignment(&self) -> usize {
        1
    }
}

/// Numbers that are already computed.
impl Rows for crate::domain::Column {
    fn count(&self) -> usize {
        self.len()
    }

    fn cost(&self) -> f64 {
        self.len() as f64
    }

    fn fill(&self, first: usize, out: &mut [f64]) {
        out.copy_from_slice(&self[first..first + out.len()]);
    }
}
