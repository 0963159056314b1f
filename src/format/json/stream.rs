//! Fields of an answer that are computed and encoded as they are sent.

use std::borrow::Cow;
use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, PoisonError};

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use super::columns::{self, Banding};
use crate::analysis::Rows;
use crate::analysis::grid::Grid;
use crate::error::{Error, Result};
use crate::format::number::{TEXT, write_items};
use crate::format::{Part, Parts, Style, concat, pieces};
use crate::numeric::sum::largest;

/// JSON of the shape `T`.
pub(crate) struct Streamed<T = ()>(Cell<Option<Parts>>, PhantomData<T>);

thread_local! {
    /// Serde passes only plain data, so a field's parts reach the writer through here.
    static HANDED_OVER: Cell<Option<Parts>> = const { Cell::new(None) };
}

impl<T> Serialize for Streamed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        HANDED_OVER.set(self.0.take());
        serializer.serialize_unit_struct("Streamed")
    }
}

impl<T: JsonSchema> JsonSchema for Streamed<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl Streamed {
    pub(super) fn handed_over() -> Result<Parts> {
        HANDED_OVER.take().ok_or_else(Error::internal)
    }
}

impl<T> Streamed<T> {
    fn new(parts: Parts) -> Self {
        Self(Cell::new(Some(parts)), PhantomData)
    }

    /// The one number of `rows`, outside any array.
    pub(crate) fn number(rows: Arc<dyn Rows>, style: Style) -> Self {
        Self::new(Box::new(items(rows, style)))
    }

    /// The one column of `rows`.
    pub(crate) fn array(rows: Arc<dyn Rows>, style: Style) -> Self {
        Self::new(concat("[", items(rows, style), "]"))
    }

    /// An object with one array for each column of `rows`.
    pub(crate) fn columns(names: Vec<String>, rows: Arc<dyn Rows>, banding: Banding, style: Style) -> Self {
        let field = |(index, (name, array)): (usize, (String, Parts))| {
            let opening = format!("{}{}:", if index == 0 { "" } else { "," }, serde_json::Value::from(name));
            std::iter::once(Part::text(opening)).chain(array)
        };
        Self::new(concat(
            "{",
            names.into_iter().zip(columns::arrays(rows, banding, style)).enumerate().flat_map(field),
            "}",
        ))
    }

    /// A grid's nested arrays, and the largest finite value in them, which must be sent after them.
    pub(crate) fn nested(grid: Arc<Grid>, style: Style) -> (Self, Streamed<Option<f64>>) {
        let depth = grid.axes.len();
        let row = grid.axes[depth - 1].count();
        let frame = row * grid.axes[depth.saturating_sub(2)].count();
        let top = Arc::new(Mutex::new(f64::NEG_INFINITY));
        let seen = top.clone();
        let values = pieces(grid, TEXT, move |first, values, out| {
            let mut index = first;
            let mut rest = values.as_slice();
            while !rest.is_empty() {
                if index > 0 && index % row == 0 {
                    out.extend_from_slice(if index % frame == 0 { b"]],[[" } else { b"],[" });
                }
                let (run, after) = rest.split_at(rest.len().min(row - index % row));
                write_items(run, index % row == 0, style, out);
                index += run.len();
                rest = after;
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
        let max = Streamed::new(Box::new(std::iter::once(Part { waits: true, ..max })));
        (Self::new(concat("[".repeat(depth), values, "]".repeat(depth))), max)
    }
}

fn items(rows: Arc<dyn Rows>, style: Style) -> impl Iterator<Item = Part> + Send {
    pieces(rows, TEXT, move |first, values, out| {
        write_items(&values, first == 0, style, out);
        Ok(())
    })
}
