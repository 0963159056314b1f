//! An upper-triangular factor R of a symmetric matrix RᵀR, in twice the usual precision.

use multiversion::multiversion;

use super::Twofold;

/// What is left of a column, relative to the columns that make it up, when only rounding is.
pub const ROUNDING: f64 = 4e-15;

/// A square upper-triangular matrix whose diagonal is not negative.
#[derive(Clone, Debug)]
pub struct Triangle {
    size: usize,
    /// By rows.
    cells: Vec<Twofold>,
}

impl Triangle {
    /// The zero matrix.
    pub fn zero(size: usize) -> Self {
        Self { size, cells: vec![Twofold::default(); size * size] }
    }

    /// \[R | R·x\] above a row of zeros, from the `rows` of an upper-triangular R.
    pub fn augmented(rows: &[Vec<f64>], x: &[f64]) -> Self {
        let mut triangle = Self::zero(x.len() + 1);
        for (index, row) in rows.iter().enumerate() {
            let cells = triangle.row_mut(index);
            cells.iter_mut().zip(row).for_each(|(cell, &given)| *cell = given.into());
            cells[x.len()] = inner_product(&row[index..], &x[index..]);
        }
        triangle
    }

    /// The Cholesky factor of the matrix whose upper half is `entry`. A column that the earlier ones
    /// make up, to within rounding, gets a row of zeros.
    pub fn factor(size: usize, entry: impl Fn(usize, usize) -> Twofold) -> Self {
        let mut factor = Self::zero(size);
        let norms: Vec<f64> = (0..size).map(|column| entry(column, column).high.sqrt()).collect();
        for row in 0..size {
            let mut rest: Vec<Twofold> = (row..size).map(|column| entry(row, column)).collect();
            for above in (0..row).filter(|&above| factor.at(above, row) != 0.0) {
                let cells = &factor.row(above)[row..];
                subtract_multiple(&mut rest, cells[0], cells);
            }
            let pivot = rest[0].sqrt();
            if pivot.high > ROUNDING * factor.bulk(row, &norms) {
                factor.row_mut(row)[row..].iter_mut().zip(rest).for_each(|(cell, rest)| *cell = rest / pivot);
            }
        }
        factor
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.size
    }

    /// One row, with its leading zeros.
    pub fn row(&self, row: usize) -> &[Twofold] {
        &self.cells[row * self.size..][..self.size]
    }

    fn row_mut(&mut self, row: usize) -> &mut [Twofold] {
        &mut self.cells[row * self.size..][..self.size]
    }

    /// One entry, rounded.
    pub fn at(&self, row: usize, column: usize) -> f64 {
        self.row(row)[column].high
    }

    /// Multiplies each column by its factor.
    pub fn scale_columns(&mut self, factor: impl Fn(usize) -> Twofold) {
        let factors: Vec<Twofold> = (0..self.size).map(factor).collect();
        self.cells.iter_mut().zip(factors.iter().cycle()).for_each(|(cell, &factor)| *cell = *cell * factor);
    }

    /// Adds to each column its own multiple of the first.
    pub fn add_first_column(&mut self, multiples: &[f64]) {
        let first = self.cells[0];
        self.row_mut(0).iter_mut().zip(multiples).for_each(|(cell, &multiple)| *cell = *cell + first * multiple.into());
    }

    /// Adds rowᵀ·row to RᵀR, by Givens rotations. What is left of a cell is dropped if it is no more than
    /// `noise` times that cell.
    pub fn absorb(&mut self, given: &[Twofold], noise: f64) {
        let mut row = given.to_vec();
        for column in 0..self.size {
            let left = row[column].high.abs();
            if left > noise * given[column].high.abs() || !left.is_finite() {
                rotate(&mut self.row_mut(column)[column..], &mut row[column..]);
            }
        }
    }

    /// Adds the other's RᵀR.
    pub fn merge(&mut self, other: &Self) {
        (0..self.size).filter(|&row| other.at(row, row) != 0.0).for_each(|row| self.absorb(other.row(row), 0.0));
    }

    /// The combination of the other columns that comes closest to the last.
    pub fn least_squares(&self) -> Vec<f64> {
        let last = self.size - 1;
        let mut x: Vec<Twofold> = (0..last).map(|row| self.row(row)[last]).collect();
        back_substitute(&self.cells, self.size, &mut x);
        x.iter().map(|coefficient| coefficient.high + 0.0).collect()
    }

    /// The inverse of the leading block of this `size`, rounded, by rows.
    pub fn inverse(&self, size: usize) -> Vec<Vec<f64>> {
        let mut inverse = Self::zero(size);
        for row in (0..size).rev() {
            let (upper, lower) = inverse.cells.split_at_mut((row + 1) * size);
            let own = &mut upper[row * size..];
            own[row] = 1.0.into();
            for (later, cells) in (row + 1..size).zip(lower.chunks(size)) {
                subtract_multiple(&mut own[later..], self.row(row)[later], &cells[later..]);
            }
            multiply(&mut own[row..], Twofold::from(1.0) / self.row(row)[row]);
        }
        (0..size).map(|row| inverse.row(row).iter().map(|cell| cell.high).collect()).collect()
    }

    /// The same with no last diagonal entry.
    pub fn without_corner(&self) -> Self {
        let mut rest = self.clone();
        rest.cells.last_mut().map(std::mem::take);
        rest
    }

    /// Each column's length.
    pub fn norms(&self) -> Vec<f64> {
        (0..self.size).map(|column| (0..=column).map(|row| self.at(row, column)).fold(0.0, f64::hypot)).collect()
    }

    /// The length of each earlier column's part in the combination that comes closest to `column`.
    pub fn parts_of(&self, column: usize, norms: &[f64]) -> Vec<f64> {
        let mut parts = vec![0.0; column];
        let involved = (0..column).rposition(|row| self.at(row, column) != 0.0).map_or(0, |last| last + 1);
        for row in (0..involved).rev().filter(|&row| self.at(row, row) > 0.0) {
            let later = (row + 1..column).filter(|&other| parts[other] != 0.0);
            let explained: f64 = later.map(|other| self.at(row, other) / norms[other] * parts[other]).sum();
            parts[row] = (self.at(row, column) - explained) / (self.at(row, row) / norms[row]);
        }
        parts.into_iter().map(f64::abs).collect()
    }

    /// The size against which what is left of a column must be judged: its rounding, and that of its parts.
    pub fn bulk(&self, column: usize, norms: &[f64]) -> f64 {
        norms[column] + self.parts_of(column, norms).iter().sum::<f64>()
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn subtract_multiple(from: &mut [Twofold], multiple: Twofold, of: &[Twofold]) {
    for (cell, &other) in from.iter_mut().zip(of) {
        *cell = *cell - multiple * other;
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn multiply(cells: &mut [Twofold], factor: Twofold) {
    for cell in cells {
        *cell = *cell * factor;
    }
}

/// Σ a·b, in twice the precision.
#[multiversion(targets("x86_64+avx2+fma"))]
pub fn inner_product(a: &[f64], b: &[f64]) -> Twofold {
    let mut sum = Twofold::default();
    for (&a, &b) in a.iter().zip(b) {
        sum = sum + Twofold::from(a) * b.into();
    }
    sum
}

/// Turns two rows so that `lower` starts with 0, and `upper` with a positive number.
#[multiversion(targets("x86_64+avx2+fma"))]
fn rotate(upper: &mut [Twofold], lower: &mut [Twofold]) {
    // In units of the larger, the squares neither overflow nor underflow.
    let unit = Twofold::from(upper[0].high.max(lower[0].high.abs()));
    let a = upper[0] / unit;
    let b = lower[0] / unit;
    let length = (a * a + b * b).sqrt();
    let cosine = a / length;
    let sine = b / length;
    for (above, below) in upper.iter_mut().zip(lower) {
        (*above, *below) = (cosine * *above + sine * *below, cosine * *below - sine * *above);
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn back_substitute(cells: &[Twofold], size: usize, x: &mut [Twofold]) {
    for column in (0..x.len()).rev() {
        let solved = x[column] / cells[column * size + column];
        x[column] = solved;
        for row in 0..column {
            x[row] = x[row] - cells[row * size + column] * solved;
        }
    }
}
