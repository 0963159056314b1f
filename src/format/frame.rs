//! Computed columns of several types, as CSV and as Arrow.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, StringArray};
use arrow_schema::{DataType, Field, Schema};

use super::json::Streamed;
use super::number::TEXT;
use super::{Content, Part, Parts, Style, arrow, csv};
use crate::analysis::Rows;
use crate::domain::Column;

/// Rows in a part.
const ROWS: usize = 4096;

/// One column.
#[derive(Clone)]
pub(crate) enum Cells {
    Numbers(Arc<Column>, Style),
    /// NaN stands for a missing number.
    Gapped(Arc<Gapped>, Style),
    Texts(Arc<Vec<String>>),
}

/// Numbers, of which some may be missing.
pub(crate) struct Gapped(Column);

impl Rows for Gapped {
    fn count(&self) -> usize {
        self.0.count()
    }

    fn cost(&self) -> f64 {
        self.0.cost()
    }

    fn fill(&self, first: usize, out: &mut [f64]) {
        self.0.fill(first, out);
    }

    fn has_gaps(&self) -> bool {
        true
    }
}

/// Named columns of one length.
pub(crate) struct Frame {
    pub rows: usize,
    pub columns: Vec<(&'static str, Cells)>,
}

impl Frame {
    pub(crate) fn new(rows: usize) -> Self {
        Self { rows, columns: Vec::new() }
    }

    /// Adds a column, and returns it as a field of the JSON answer.
    pub(crate) fn numbers<T>(&mut self, name: &'static str, values: Vec<f64>, style: Style) -> Streamed<T> {
        let values = Arc::new(Column::from(values));
        self.columns.push((name, Cells::Numbers(values.clone(), style)));
        Streamed::array(values, style)
    }

    /// The same, for a column in which NaN stands for a missing number.
    pub(crate) fn numbers_with_gaps<T>(&mut self, name: &'static str, values: Vec<f64>, style: Style) -> Streamed<T> {
        let values = Arc::new(Gapped(values.into()));
        self.columns.push((name, Cells::Gapped(values.clone(), style)));
        Streamed::array(values, style)
    }

    pub(crate) fn csv(self) -> Parts {
        let names: Vec<&str> = self.columns.iter().map(|(name, _)| *name).collect();
        let rows = self.parts(TEXT.cost, |columns, rows, out| {
            for row in rows {
                for (index, (_, cells)) in columns.iter().enumerate() {
                    out.push(if index == 0 { b'\n' } else { b',' });
                    match cells {
                        Cells::Numbers(values, style) => style.write(values[row], "", out),
                        Cells::Gapped(values, style) => style.write(values.0[row], "", out),
                        Cells::Texts(texts) => out.extend_from_slice(csv::cell(&texts[row]).as_bytes()),
                    }
                }
            }
            Ok(())
        });
        csv::with_header(names.into_iter(), rows)
    }

    pub(crate) fn arrow(self, metadata: Vec<(&'static str, Content)>) -> Parts {
        let field = |(name, cells): &(&str, Cells)| match cells {
            Cells::Numbers(_, Style::Count) => Field::new(*name, DataType::Int64, false),
            Cells::Numbers(..) => Field::new(*name, DataType::Float64, false),
            Cells::Gapped(..) => Field::new(*name, DataType::Float64, true),
            Cells::Texts(_) => Field::new(*name, DataType::Utf8, false),
        };
        let fields: Vec<Field> = self.columns.iter().map(field).collect();
        let schema = Arc::new(Schema::new(fields));
        let batch_schema = schema.clone();
        let batches = self.parts(2.0, move |columns, rows, out| {
            let array = |(_, cells): &(&str, Cells)| -> ArrayRef {
                match cells {
                    Cells::Numbers(values, Style::Count) => {
                        Arc::new(Int64Array::from_iter_values(values[rows.clone()].iter().map(|&x| x as i64)))
                    }
                    Cells::Numbers(values, _) => {
                        Arc::new(Float64Array::new(values.slice(rows.start, rows.len()), None))
                    }
                    Cells::Gapped(values, _) => Arc::new(Float64Array::from_iter(
                        values.0[rows.clone()].iter().map(|&x| (!x.is_nan()).then_some(x)),
                    )),
                    Cells::Texts(texts) => Arc::new(StringArray::from_iter_values(&texts[rows.clone()])),
                }
            };
            arrow::write_batch(&batch_schema, columns.iter().map(array).collect(), out)
        });
        arrow::stream(schema, metadata, batches)
    }

    fn parts(
        self,
        cost: f64,
        write: impl Fn(&[(&str, Cells)], std::ops::Range<usize>, &mut Vec<u8>) -> crate::error::Result<()>
        + Clone
        + Send
        + 'static,
    ) -> impl Iterator<Item = Part> + Send {
        (0..self.rows).step_by(ROWS).map(move |first| {
            let rows = first..self.rows.min(first + ROWS);
            let cells = rows.len() * self.columns.len();
            let columns = self.columns.clone();
            let write = write.clone();
            Part::new(cost * cells as f64, TEXT.bytes * cells, move |out| write(&columns, rows, out))
        })
    }
}
