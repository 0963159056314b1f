//! Tables as CSV (RFC 4180, with bare line feeds).

use std::sync::Arc;

use super::number::TEXT;
use super::{Chunking, Layout, Parts, Style, Table, concat, pieces};
use crate::analysis::Rows;
use crate::analysis::grid::Grid;

pub(super) fn encode(table: Table) -> Parts {
    let (mut names, Table { rows, style, layout }) = (table.column_names(), table);
    let body: Parts = if let Layout::Grid(grid) = layout {
        names.splice(0..0, grid.axes.iter().map(|axis| axis.name.clone()));
        points(grid, style)
    } else {
        let width = rows.width();
        Box::new(pieces(rows, TEXT, move |_, values, out| {
            let mut columns = (0..width).cycle();
            style.write_each(&values, "", out, || if columns.next() == Some(0) { b'\n' } else { b',' });
            Ok(())
        }))
    };
    // Each row begins with the line feed that ends the one before.
    concat(names.iter().map(|name| cell(name)).collect::<Vec<_>>().join(","), body, "\n")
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

/// One row a point. Coordinates repeat, so each is formatted once a part.
fn points(grid: Arc<Grid>, style: Style) -> Parts {
    let chunking =
        Chunking { values: TEXT.values / 2, cost: 2.0 * TEXT.cost, bytes: TEXT.bytes * (grid.axes.len() + 1), ..TEXT };
    Box::new(pieces(grid.clone(), chunking, move |first, values, out| {
        // For each axis: its cells from the first that this part needs, the current one, the rows
        // that each spans, and the rows left of the current one.
        let (mut stride, mut counters) = (1, Vec::new());
        for axis in grid.axes.iter().rev() {
            let indices = (first / stride..=(first + values.len() - 1) / stride).take(axis.count());
            let points: Vec<f64> = indices.map(|index| axis.at(index % axis.count())).collect();
            counters.push((Cells::new(&points, Style::new(axis.discrete, None)), 0, stride, stride - first % stride));
            stride *= axis.count();
        }
        let cells = Cells::new(&values, style);
        for row in 0..values.len() {
            let start = out.len();
            for (coordinates, index, stride, left) in counters.iter_mut().rev() {
                out.extend_from_slice(coordinates.get(*index));
                *left -= 1;
                if *left == 0 {
                    (*index, *left) = (if *index + 2 == coordinates.starts.len() { 0 } else { *index + 1 }, *stride);
                }
            }
            out[start] = b'\n';
            out.extend_from_slice(cells.get(row));
        }
        Ok(())
    }))
}
