//! Tables as JSON.

use std::sync::{Arc, Mutex, PoisonError};

use super::number::{TEXT, write_items};
use super::{Content, Layout, Part, Parts, Style, Table, columns, concat, pieces};
use crate::analysis::Rows;
use crate::analysis::grid::Grid;
use crate::error::{Error, Result};
use crate::numeric::sum::largest;

pub(super) fn encode(Table { rows, style, layout }: Table) -> Parts {
    match layout {
        Layout::One => concat("{\"values\":", items(rows, style), "}"),
        Layout::List => concat("{\"values\":[", items(rows, style), "]}"),
        Layout::Sample { seed, variables } => {
            let values = match variables {
                Some(names) => object(names.into_iter().zip(columns::arrays(rows, style))),
                None => array(rows, style),
            };
            concat(format!("{{\"seed\":{seed},\"values\":"), values, "}")
        }
        Layout::Grid(grid) => {
            let (dims, axes) = (Content::Whole(dims(&grid).into()).into_parts(), axes(&grid));
            let [values, max] = nested(grid, style);
            object([("dims", dims), ("axes", axes), ("values", values), ("max", max)].into_iter())
        }
    }
}

/// An object whose values are streamed.
pub(in crate::http) fn object<K: AsRef<str>>(fields: impl Iterator<Item = (K, Parts)> + Send + 'static) -> Parts {
    let field = |(index, (key, value)): (usize, (K, Parts))| {
        let opening = format!("{}{}:", if index == 0 { "" } else { "," }, serde_json::Value::from(key.as_ref()));
        std::iter::once(Part::text(opening)).chain(value)
    };
    concat("{", fields.enumerate().flat_map(field), "}")
}

/// An array of the one column of `rows`.
pub(in crate::http) fn array(rows: Arc<dyn Rows>, style: Style) -> Parts {
    concat("[", items(rows, style), "]")
}

/// A value that is written at once.
pub(in crate::http) fn whole(value: &impl serde::Serialize) -> Result<Parts> {
    let text = serde_json::to_vec(value).map_err(|_| Error::out_of_range("the answer"))?;
    Ok(Content::Whole(text).into_parts())
}

pub(super) fn dims(grid: &Grid) -> String {
    grid.axes.iter().map(|axis| axis.name.as_str()).collect::<serde_json::Value>().to_string()
}

pub(super) fn axes(grid: &Grid) -> Parts {
    object(grid.axes.clone().into_iter().map(|axis| {
        let style = Style::new(axis.discrete, None);
        (axis.name.clone(), array(Arc::new(axis), style))
    }))
}

fn items(rows: Arc<dyn Rows>, style: Style) -> impl Iterator<Item = Part> + Send {
    pieces(rows, TEXT, move |first, values, out| {
        write_items(&values, first == 0, style, out);
        Ok(())
    })
}

/// A grid's nested arrays, and the largest finite value in them.
fn nested(grid: Arc<Grid>, style: Style) -> [Parts; 2] {
    let depth = grid.axes.len();
    // The values in an innermost array, in one of the next level, and so on.
    let sizes: Arc<[usize]> =
        grid.axes.iter().rev().scan(1, |size, axis| Some(*size * axis.count()).inspect(|next| *size = *next)).collect();
    let top = Arc::new(Mutex::new(f64::NEG_INFINITY));
    let seen = top.clone();
    let values = pieces(grid, TEXT, move |first, values, out| {
        let mut rest = values.as_slice();
        while !rest.is_empty() {
            let index = first + values.len() - rest.len();
            let ended = if index == 0 { 0 } else { sizes.iter().take_while(|&&size| index % size == 0).count() };
            if ended > 0 {
                out.extend_from_slice(&b"]],[["[2 - ended..3 + ended]);
            }
            let run;
            (run, rest) = rest.split_at(rest.len().min(sizes[0] - index % sizes[0]));
            write_items(run, index % sizes[0] == 0, style, out);
        }
        let largest = largest(&values, |x| if x < f64::INFINITY { x } else { f64::NEG_INFINITY });
        let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
        *seen = seen.max(largest);
        Ok(())
    });
    let max = Part::new(0.0, 32, move |out| {
        match *top.lock().unwrap_or_else(PoisonError::into_inner) {
            f64::NEG_INFINITY => out.extend_from_slice(b"null"),
            largest => style.write(largest, "", out),
        }
        Ok(())
    });
    [concat("[".repeat(depth), values, "]".repeat(depth)), Box::new(std::iter::once(Part { waits: true, ..max }))]
}
