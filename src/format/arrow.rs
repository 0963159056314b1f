//! Tables as an Arrow IPC stream: a schema, one record batch a part, and an end.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, RecordBatch};
use arrow_ipc::writer::{DictionaryTracker, IpcDataGenerator, IpcWriteOptions, write_message};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};

use super::{Chunking, Content, Part, Parts, column_of, pieces};
use crate::analysis::Rows;
use crate::error::{Error, Result};

/// Each column of a batch has a header and padding, so even a wide batch needs some rows.
const BINARY: Chunking = Chunking { values: 32768, least_rows: 16, cost: 2.0, bytes: 8 };

/// A continuation marker and a length of 0 (Arrow columnar format, "IPC Streaming Format").
const END_OF_STREAM: [u8; 8] = [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0];

/// The most axis points that a schema holds. It is one message, which cannot be streamed.
pub(crate) const MAX_AXIS_POINTS: f64 = 4e6;

pub(super) fn rows(names: Vec<String>, rows: Arc<dyn Rows>, metadata: Vec<(&'static str, Content)>) -> Parts {
    let fields: Vec<Field> = names.into_iter().map(|name| Field::new(name, DataType::Float64, false)).collect();
    let schema = Arc::new(Schema::new(fields));
    let batch_schema = schema.clone();
    let width = rows.width();
    let batches = pieces(rows, BINARY, move |_, values, out| {
        let array = |values: Vec<f64>| Arc::new(Float64Array::from(values)) as ArrayRef;
        let column = |column: usize| array(column_of(&values, width, column));
        let columns = if width == 1 { vec![array(values)] } else { (0..width).map(column).collect() };
        write_batch(&batch_schema, columns, out)
    });
    stream(schema, metadata, batches)
}

/// The schema with its `metadata`, then `batches`, then the end.
pub(super) fn stream(
    schema: SchemaRef,
    metadata: Vec<(&'static str, Content)>,
    batches: impl Iterator<Item = Part> + Send + 'static,
) -> Parts {
    let metadata: Vec<(&str, Vec<Part>)> =
        metadata.into_iter().map(|(name, json)| (name, json.into_parts().collect())).collect();
    let cost: f64 = metadata.iter().flat_map(|(_, parts)| parts).map(|part| part.cost).sum();
    let head = Part::new(cost + 200.0 * schema.fields.len() as f64, 512, move |out| {
        let text = |parts| String::from_utf8(Part::write_all(parts, 0)?).map_err(|_| Error::internal());
        let entries = metadata.into_iter().map(|(name, parts)| Ok((name.to_owned(), text(parts)?)));
        let schema = Schema::new_with_metadata(schema.fields.clone(), entries.collect::<Result<HashMap<_, _>>>()?);
        let options = IpcWriteOptions::default();
        let mut dictionaries = DictionaryTracker::new(false);
        let message =
            IpcDataGenerator::default().schema_to_bytes_with_dictionary_tracker(&schema, &mut dictionaries, &options);
        write_message(out, message, &options).map(drop).map_err(fault)
    });
    Box::new([head].into_iter().chain(batches).chain([Part::text(END_OF_STREAM)]))
}

pub(super) fn write_batch(schema: &SchemaRef, columns: Vec<ArrayRef>, out: &mut Vec<u8>) -> Result<()> {
    let batch = RecordBatch::try_new(schema.clone(), columns).map_err(fault)?;
    let options = IpcWriteOptions::default();
    let mut dictionaries = DictionaryTracker::new(false);
    let encoded = IpcDataGenerator::default().encode(&batch, &mut dictionaries, &options, &mut Default::default());
    let (_, message) = encoded.map_err(fault)?;
    out.reserve_exact(message.ipc_message.len() + message.arrow_data.len() + 128);
    write_message(out, message, &options).map(drop).map_err(fault)
}

fn fault(_: ArrowError) -> Error {
    Error::internal()
}
