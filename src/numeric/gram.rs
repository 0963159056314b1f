//! The triangular factor of a tall matrix, from its columns' inner products in twice the usual precision.
//! One pass, in blocks that stay in the cache.

use multiversion::multiversion;

use super::Twofold;
use super::sum::span;
use super::triangle::Triangle;
use super::vector::lanes;
use crate::domain::Pieces;
use crate::error::Result;
use crate::work::Work;

/// Independent sums in an inner product: enough to keep the vector unit busy.
const LANES: usize = 32;

/// Rows in a block.
const BLOCK: usize = 16 * LANES;

/// The rows are shared out in at most this many stretches, whatever the number of threads.
const STRETCHES: usize = 16;

/// Up to this many cells, rotating in each row is as quick, and keeps more digits.
const FEW_CELLS: usize = 1000;

/// A matrix by columns, with a weight for each row.
pub struct Tall<'a> {
    /// The number of rows.
    pub rows: usize,
    /// None stands for a column of ones.
    pub columns: Vec<Option<&'a Pieces>>,
    /// Positive numbers; 1 if there are none.
    pub weights: Option<&'a Pieces>,
}

impl Tall<'_> {
    /// Estimated nanoseconds for the [`factor`](Self::factor) of a matrix of this shape.
    pub fn cost(rows: usize, columns: usize) -> f64 {
        let (rows, columns) = (rows as f64, columns as f64);
        rows * columns * (2.0 + 0.15 * columns) + 3.0 * columns * columns * columns.min(rows)
    }

    /// The R for which RᵀR = XᵀWX.
    pub fn factor(&self, work: &Work) -> Result<Triangle> {
        let size = self.columns.len();
        if self.rows <= 1 + FEW_CELLS / size {
            return Ok(self.rotated());
        }
        let has_intercept = self.columns[0].is_none();
        let columns = self.columns.iter().map(|column| (*column, has_intercept)).chain([(self.weights, false)]);
        let units = work.map(columns.collect(), |(column, may_shift)| Ok(Unit::of(column, may_shift)))?;
        let stretch = self.rows.div_ceil(STRETCHES).next_multiple_of(8 * BLOCK);
        let starts = (0..self.rows).step_by(stretch).collect();
        let sums = work.map(starts, |start| self.products(start..self.rows.min(start + stretch), &units, work))?;
        let mut factor = Triangle::factor(size, |row, column| sums.iter().map(|part| part[row * size + column]).sum());
        factor.scale_columns(|column| (units[column].size * units[size].size.sqrt()).into());
        factor.add_first_column(&units.iter().map(|unit| unit.origin).collect::<Vec<_>>());
        Ok(factor)
    }

    /// One row, without its weight.
    pub fn row(&self, row: usize) -> Vec<f64> {
        self.columns.iter().map(|column| column.map_or(1.0, |column| column.at(row))).collect()
    }

    fn rotated(&self) -> Triangle {
        let mut factor = Triangle::zero(self.columns.len());
        for row in 0..self.rows {
            let root_weight = Twofold::from(self.weights.map_or(1.0, |weights| weights.at(row))).sqrt();
            let cells: Vec<Twofold> = self.row(row).into_iter().map(|cell| root_weight * cell.into()).collect();
            factor.absorb(&cells, 1e-29);
        }
        factor
    }

    /// The upper half of XᵀWX over some rows, with each column and then the weights in its unit.
    fn products(&self, rows: std::ops::Range<usize>, units: &[Unit], work: &Work) -> Result<Vec<Twofold>> {
        let size = self.columns.len();
        let mut sums = vec![Twofold::default(); size * size];
        let mut blocks = vec![Block::ZERO; size + 1];
        for first in rows.clone().step_by(BLOCK) {
            work.check()?;
            let count = BLOCK.min(rows.end - first);
            for ((block, column), unit) in blocks.iter_mut().zip(self.columns.iter().chain([&self.weights])).zip(units)
            {
                block.load(*column, first, count, *unit);
            }
            for (row, block) in blocks[..size].iter().enumerate() {
                let sums = &mut sums[row * size..][row..size];
                match self.weights {
                    None => add_products(block, &blocks[row..], sums),
                    Some(_) => {
                        block.times(&blocks[size]).iter().for_each(|part| add_products(part, &blocks[row..], sums))
                    }
                }
            }
        }
        Ok(sums)
    }
}

/// How a column is measured while its products are summed. Neither part rounds any number.
#[derive(Clone, Copy)]
struct Unit {
    /// The middle of numbers that lie within a factor of two, as times and years do; otherwise 0.
    origin: f64,
    /// A power of four near the largest, so that its root is exact too.
    size: f64,
}

impl Unit {
    fn of(column: Option<&Pieces>, may_shift: bool) -> Self {
        let Some(column) = column else { return Self { origin: 0.0, size: 1.0 } };
        let [low, high] = span(column.iter().map(extremes));
        let is_narrow = may_shift && high - low < low.abs().min(high.abs());
        let size = 4f64.powi((0.5 * high.max(-low).log2()).clamp(-510.0, 510.0) as i32);
        Self { origin: if is_narrow { f64::midpoint(low, high) } else { 0.0 }, size }
    }
}

/// The least and the greatest value.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn extremes(values: &[f64]) -> [f64; 2] {
    let (runs, rest) = values.as_chunks::<LANES>();
    let mut lows = [f64::INFINITY; LANES];
    let mut highs = [f64::NEG_INFINITY; LANES];
    for run in runs {
        for lane in 0..LANES {
            lows[lane] = if run[lane] < lows[lane] { run[lane] } else { lows[lane] };
            highs[lane] = if run[lane] > highs[lane] { run[lane] } else { highs[lane] };
        }
    }
    span(lows.into_iter().zip(highs).map(<[f64; 2]>::from).chain(rest.iter().map(|&x| [x, x])))
}

/// Some rows of one column, filled up with zeros.
#[derive(Clone)]
#[repr(C, align(64))]
struct Block {
    values: [f64; BLOCK],
    norm: f64,
}

impl Block {
    const ZERO: Self = Self { values: [0.0; BLOCK], norm: 0.0 };

    fn load(&mut self, column: Option<&Pieces>, first: usize, count: usize, unit: Unit) {
        let scale = unit.size.recip();
        let (values, padding) = self.values.split_at_mut(count);
        padding.fill(0.0);
        match column {
            Some(column) => {
                column.for_each_run(first, values, |run, out| lanes!(run, out, |x, _| (x - unit.origin) * scale))
            }
            None => values.fill(1.0),
        }
        self.norm = norm(&self.values);
    }

    /// The exact products with `weights`, in two parts.
    fn times(&self, weights: &Self) -> [Self; 2] {
        let mut parts = [self.clone(), self.clone()];
        lanes!(&weights.values, &mut parts[0].values, |weight, x| weight * x);
        lanes!(&weights.values, &mut parts[1].values, |weight: f64, x| weight.mul_add(x, -(weight * x)));
        parts.iter_mut().for_each(|part| part.norm = norm(&part.values));
        parts
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn norm(values: &[f64; BLOCK]) -> f64 {
    let mut squares = [0.0; LANES];
    for run in values.as_chunks::<LANES>().0 {
        for lane in 0..LANES {
            squares[lane] = run[lane].mul_add(run[lane], squares[lane]);
        }
    }
    total(squares).sqrt()
}

/// Adds to each of `sums` the inner product of `left` and one of `rights`.
///
/// Each running sum starts from four times a bound on it. It then stays within a factor of two, so the step
/// from one to the next is exact (Sterbenz), and a second fused multiply-add gives what rounding took.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn add_products(left: &Block, rights: &[Block], sums: &mut [Twofold]) {
    for (right, sum) in rights.iter().zip(sums) {
        let offset = 4.0 * left.norm * right.norm;
        let mut highs = [offset; LANES];
        let mut lows = [0.0; LANES];
        for (a, b) in left.values.as_chunks::<LANES>().0.iter().zip(right.values.as_chunks::<LANES>().0) {
            for lane in 0..LANES {
                let next = a[lane].mul_add(b[lane], highs[lane]);
                lows[lane] += a[lane].mul_add(b[lane], highs[lane] - next);
                highs[lane] = next;
            }
        }
        highs.iter_mut().for_each(|high| *high -= offset);
        *sum = *sum + Twofold::exact_sum(total(highs), total(lows));
    }
}

#[inline(always)]
fn total(lanes: [f64; LANES]) -> f64 {
    let quarter: [f64; 8] = std::array::from_fn(|i| (lanes[i] + lanes[i + 8]) + (lanes[i + 16] + lanes[i + 24]));
    ((quarter[0] + quarter[4]) + (quarter[2] + quarter[6])) + ((quarter[1] + quarter[5]) + (quarter[3] + quarter[7]))
}
