//! Tables as CSV (RFC 4180, with bare line feeds).

use std::sync::Arc;

use super::number::TEXT;
use super::{Chunking, Part, Parts, Style, concat, pieces};
use crate::analysis::Rows;
use crate::analysis::grid::Grid;

pub(super) fn rows(names: &[String], rows: Arc<dyn Rows>, style: Style) -> Parts {
    let width = rows.width();
    let lines = pieces(rows, TEXT, move |_, values, out| {
        let mut columns = (0..width).cycle();
        style.write_each(&values, "", out, || if columns.next() == Some(0) { b'\n' } else { b',' });
        Ok(())
    });
    with_header(names.iter().map(String::as_str), lines)
}

pub(super) fn grid(grid: Arc<Grid>, style: Style) -> Parts {
    with_header(grid.axes.iter().map(|axis| axis.name.as_str()).chain(["values"]), points(grid.clone(), style))
}

/// Each of `lines` begins with the line feed that ends the one before.
pub(super) fn with_header<'a>(
    names: impl Iterator<Item = &'a str>,
    lines: impl Iterator<Item = Part> + Send + 'static,
) -> Parts {
    concat(names.map(cell).collect::<Vec<_>>().join(","), lines, "\n")
}

/// A label as a cell that stays text: a spreadsheet would run one that begins like a formula, also
/// after a semicolon where that is its separator, so such a start gets an apostrophe.
pub(super) fn cell(label: &str) -> String {
    let is_formula = |text: &str| text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let guard = |text: &str| if is_formula(text) { format!("'{text}") } else { text.to_owned() };
    let text = label.split(';').map(guard).collect::<Vec<_>>().join(";");
    if text.contains([',', '"', '\n', '\r', '\t', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// Numbers as text, each with a comma before it.
struct Cells {
    text: Vec<u8>,
    starts: Vec<usize>,
}

impl Cells {
    fn new(values: &[f64], style: Style) -> Self {
        let mut text = Vec::with_capacity(TEXT.bytes * values.len());
        style.write_each(values, "", &mut text, || b',');
        Self { starts: memchr::memchr_iter(b',', &text).chain([text.len()]).collect(), text }
    }

    fn get(&self, index: usize) -> &[u8] {
        &self.text[self.starts[index]..self.starts[index + 1]]
    }
}

/// An axis's cells, from the first that a part needs.
struct Coordinate {
    cells: Cells,
    index: usize,
    /// The rows that each cell spans, and those left of the current one.
    stride: usize,
    left: usize,
}

impl Coordinate {
    fn next(&mut self) -> &[u8] {
        let current = self.index;
        self.left -= 1;
        if self.left == 0 {
            self.index = if current + 2 == self.cells.starts.len() { 0 } else { current + 1 };
            self.left = self.stride;
        }
        self.cells.get(current)
    }
}

/// One row a point. Coordinates repeat, so each is formatted once a part.
fn points(grid: Arc<Grid>, style: Style) -> Parts {
    let chunking =
        Chunking { values: TEXT.values / 2, cost: 2.0 * TEXT.cost, bytes: TEXT.bytes * (grid.axes.len() + 1), ..TEXT };
    Box::new(pieces(grid.clone(), chunking, move |first, values, out| {
        let mut stride = 1;
        let mut coordinates = Vec::new();
        for axis in grid.axes.iter().rev() {
            let indices = (first / stride..=(first + values.len() - 1) / stride).take(axis.count());
            let points: Vec<f64> = indices.map(|index| axis.at(index % axis.count())).collect();
            let cells = Cells::new(&points, Style::new(axis.discrete, None));
            coordinates.push(Coordinate { cells, index: 0, stride, left: stride - first % stride });
            stride *= axis.count();
        }
        let cells = Cells::new(&values, style);
        for row in 0..values.len() {
            let start = out.len();
            coordinates.iter_mut().rev().for_each(|coordinate| out.extend_from_slice(coordinate.next()));
            out[start] = b'\n';
            out.extend_from_slice(cells.get(row));
        }
        Ok(())
    }))
}
