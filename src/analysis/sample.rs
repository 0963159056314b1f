//! Seeded draws. Block i comes from stream (seed, i), so no draw depends on who computes it.

use super::Rows;
use crate::distribution::{Distribution, Operation};
use crate::numeric::random::stream;

/// Numbers in a block. Changing it changes every seed's draws.
const BLOCK: usize = 4096;

/// `count` draws.
#[derive(Debug)]
pub struct Sample {
    /// What is drawn from.
    pub distribution: Distribution,
    /// The number of draws.
    pub count: usize,
    /// The seed.
    pub seed: u64,
}

impl Rows for Sample {
    fn count(&self) -> usize {
        self.count
    }

    fn cost(&self) -> f64 {
        self.distribution.cost(Operation::Draw, self.count)
    }

    fn fill(&self, first: usize, out: &mut [f64]) {
        let rows = self.alignment();
        for (block, index) in out.chunks_mut(rows * self.width()).zip(first / rows..) {
            self.distribution.draw_into(&mut stream(self.seed, index as u64), block);
        }
    }

    fn width(&self) -> usize {
        self.distribution.width()
    }

    fn alignment(&self) -> usize {
        (BLOCK / self.width()).max(1)
    }
}
