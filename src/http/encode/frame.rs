//! Computed columns of several types, as CSV and as Arrow.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, Int64Array, RecordBatch, StringArray};
use arrow_schema::{DataType, Field, Schema};

use super::number::TEXT;
use super::{Part, Parts, Style, arrow, concat, csv};

/// Rows in a part.
const ROWS: usize = 4096;

/// One column.
#[derive(Clone)]
pub(in crate::http) enum Cells {
    Numbers(Arc<Vec<f64>>, Style),
    Texts(Arc<Vec<String>>),
}

/// Named columns of one length, and the rest of the answer, each entry as JSON.
pub(in crate::http) struct Frame {
    pub rows: usize,
    pub columns: Vec<(&'static str, Cells)>,
    pub metadata: Vec<(&'static str, String)>,
}

impl Frame {
    pub(in crate::http) fn csv(self) -> Parts {
        let header = self.columns.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(",");
        let rows = self.parts(TEXT.cost, |columns, rows, out| {
            for row in rows {
                for (index, (_, cells)) in columns.iter().enumerate() {
                    out.push(if index == 0 { b'\n' } else { b',' });
                    match cells {
                        Cells::Numbers(values, style) => style.write(values[row], "", out),
                        Cells::Texts(texts) => out.extend_from_slice(csv::cell(&texts[row]).as_bytes()),
                    }
                }
            }
            Ok(())
        });
        concat(header, rows, "\n")
    }

    pub(in crate::http) fn arrow(mut self) -> Parts {
        let field = |(name, cells): &(&str, Cells)| match cells {
            Cells::Numbers(_, Style::Count) => Field::new(*name, DataType::Int64, false),
            Cells::Numbers(..) => Field::new(*name, DataType::Float64, false),
            Cells::Texts(_) => Field::new(*name, DataType::Utf8, false),
        };
        let fields: Vec<Field> = self.columns.iter().map(field).collect();
        let metadata: std::collections::HashMap<String, String> =
            self.metadata.drain(..).map(|(key, value)| (key.to_owned(), value)).collect();
        let schema = Arc::new(Schema::new_with_metadata(fields, metadata));
        let described = schema.clone();
        let head = Part::new(1000.0, 1024, move |out| arrow::write_schema(&described, out));
        let batches = self.parts(2.0, move |columns, rows, out| {
            let array = |(_, cells): &(&str, Cells)| -> ArrayRef {
                match cells {
                    Cells::Numbers(values, Style::Count) => {
                        Arc::new(Int64Array::from_iter_values(values[rows.clone()].iter().map(|&x| x as i64)))
                    }
                    Cells::Numbers(values, _) => Arc::new(Float64Array::from(values[rows.clone()].to_vec())),
                    Cells::Texts(texts) => Arc::new(StringArray::from_iter_values(&texts[rows.clone()])),
                }
            };
            let batch = RecordBatch::try_new(schema.clone(), columns.iter().map(array).collect());
            arrow::write_batch(&batch.map_err(arrow::fault)?, out)
        });
        Box::new([head].into_iter().chain(batches).chain([Part::text(arrow::END_OF_STREAM)]))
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
