//! Tables as CSV (RFC 4180, with bare line feeds).

use std::ops::Range;
use std::sync::Arc;

use super::number::TEXT;
use super::{Layout, Pace, Parts, Style, Table, concat, pieces};
use crate::analysis::Rows;
use crate::analysis::grid::{Axis, Grid};

pub(super) fn encode(table: Table) -> Parts {
    let (mut names, Table { rows, style, layout }) = (table.column_names(), table);
    let body: Parts = if let Layout::Grid(grid) = layout {
        names.splice(0..0, grid.axes.iter().map(|axis| axis.name.clone()));
        points(grid, style)
    } else {
        let width = rows.width();
        Box::new(pieces(rows, TEXT, move |_, values, out| {
            let mut columns = (0..width).cycle();
            style.write_each(&values, "", out, |out| out.push(if columns.next() == Some(0) { b'\n' } else { b',' }));
            Ok(())
        }))
    };
    // Each row begins with the line feed that ends the one before.
    concat(names.iter().map(|name| cell(name)).collect::<Vec<_>>().join(","), body, "\n")
}

/// A label as a cell that stays text: a spreadsheet would run one that begins like a formula, also
/// after a semicolon where that is its separator, so such a start gets an apostrophe.
fn cell(label: &str) -> String {
    let is_formula = |text: &str| text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    let guard = |text: &str| if is_formula(text) { format!("'{text}") } else { text.to_owned() };
    let text = label.split(';').map(guard).collect::<Vec<_>>().join(";");
    if text.contains([',', '"', '\n', '\r', '\t', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// One row a point. Coordinates repeat, so each is formatted once a part.
fn points(grid: Arc<Grid>, style: Style) -> Parts {
    let coordinate = |axis: &Axis, index: usize, out: &mut Vec<u8>| {
        Style::new(axis.discrete, None).write(axis.at(index), "", out);
        out.push(b',');
    };
    let pace = Pace { values: TEXT.values / 2, cost: 2.0 * TEXT.cost, bytes: TEXT.bytes * (grid.axes.len() + 1) };
    Box::new(pieces(grid.clone(), pace, move |first, values, out| {
        let [outer @ .., inner] = grid.axes.as_slice() else { return Ok(()) };
        let (columns, mut prefix, mut cells) =
            (inner.count(), Vec::new(), Vec::<Range<usize>>::with_capacity(values.len()));
        let mut column = first % columns;
        style.write_each(&values, "", out, |out| {
            let offset = cells.len();
            if offset == 0 || column == 0 {
                prefix = vec![b'\n'];
                for (level, axis) in outer.iter().enumerate() {
                    let stride: usize = grid.axes[level + 1..].iter().map(Axis::count).product();
                    coordinate(axis, (first + offset) / stride % axis.count(), &mut prefix);
                }
            }
            out.extend_from_slice(&prefix);
            // The inner coordinate is copied from the row one line of the grid earlier.
            let start = out.len();
            match offset.checked_sub(columns) {
                Some(earlier) => out.extend_from_within(cells[earlier].clone()),
                None => coordinate(inner, column, out),
            }
            cells.push(start..out.len());
            column = if column + 1 == columns { 0 } else { column + 1 };
        });
        Ok(())
    }))
}
