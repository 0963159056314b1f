//! The distribution of a future count, as cells: single counts where it is narrow, and otherwise runs of
//! counts that are short beside its spread and beside their distance from either end.

use crate::distribution::Distribution;
use crate::error::{Error, Result};

/// Cells with less mass than this end the lattice.
const NEGLIGIBLE: f64 = 1e-14;

/// A run is about this part of the distance over which the mass changes.
const FINENESS: f64 = 1.0 / 40.0;

/// An odd number of counts.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub middle: f64,
    width: f64,
    pub mass: f64,
}

pub(super) struct Lattice {
    /// In rising order.
    pub cells: Vec<Cell>,
    /// The mass before each cell.
    before: Vec<f64>,
    pub sd: f64,
}

impl Lattice {
    pub(super) fn new(distribution: &Distribution) -> Result<Self> {
        let Distribution::Discrete(counts) = distribution else { return Err(Error::internal()) };
        let moments = counts.moments();
        let (centre, sd) = (moments.mean.unwrap_or(0.0).round(), moments.sd().unwrap_or(0.0));
        let [least, most] = counts.support();
        let width_at = |count: f64| {
            let distance = (count - centre).abs();
            let scale = if sd <= 40.0 && distance <= 400.0 { 0.0 } else { sd + distance };
            2.0 * (0.5 * (FINENESS * scale.min(count - least).min(most - count) - 1.0).max(0.0)).floor() + 1.0
        };
        let mut cells = Vec::new();
        for (mut edge, direction) in [(centre, -1.0), (centre + 1.0, 1.0)] {
            cells.reverse();
            while (least..=most).contains(&edge) && cells.len() < 20_000 {
                let width = width_at(edge);
                let middle = edge + direction * 0.5 * (width - 1.0);
                let mass = width * counts.ln_pdf(middle).exp();
                cells.push(Cell { middle, width, mass });
                edge += direction * width;
                if mass < NEGLIGIBLE {
                    break;
                }
            }
        }
        let total: f64 = cells.iter().map(|cell| cell.mass).sum();
        if !(0.999..1.001).contains(&total) {
            return Err(Error::out_of_range("the distribution of the new data"));
        }
        cells.iter_mut().for_each(|cell| cell.mass /= total);
        let before = cells.iter().scan(0.0, |sum, cell| Some(std::mem::replace(sum, *sum + cell.mass))).collect();
        Ok(Self { cells, before, sd })
    }

    /// Whether every cell is one count.
    pub(super) fn is_exact(&self) -> bool {
        self.cells.iter().all(|cell| cell.width == 1.0)
    }

    /// The least and the greatest count worth looking at.
    pub(super) fn range(&self) -> [f64; 2] {
        [self.cells[0].middle, self.cells[self.cells.len() - 1].middle]
    }

    /// The mass of the counts under `count`.
    pub(super) fn below(&self, count: f64) -> f64 {
        let start = |cell: &Cell| cell.middle - 0.5 * (cell.width - 1.0);
        let index = self.cells.partition_point(|cell| start(cell) <= count).saturating_sub(1);
        let cell = &self.cells[index];
        (self.before[index] + cell.mass * ((count - start(cell)) / cell.width).clamp(0.0, 1.0)).min(1.0)
    }
}
