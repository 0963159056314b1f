//! Tables as an Arrow IPC stream of Float64 columns: a schema, one record batch a part, and an end.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, RecordBatch};
use arrow_ipc::writer::{DictionaryTracker, IpcDataGenerator, IpcWriteOptions, write_message};
use arrow_schema::{ArrowError, DataType, Field, Schema};

use super::{Chunking, Layout, Part, Parts, Table, column_of, json, pieces};
use crate::error::{Error, Result};
use crate::http::cost::{Cost, TEXT_COST};
use crate::http::problem;

/// Each column of a batch has a header and padding, so even a wide batch needs some rows.
const BINARY: Chunking = Chunking { values: 32768, least_rows: 16, cost: 2.0, bytes: 8 };

/// A continuation marker and a length of 0 (Arrow columnar format, "IPC Streaming Format").
pub(super) const END_OF_STREAM: [u8; 8] = [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0];

/// The most axis points that a schema holds. It is one message, which cannot be streamed.
const MAX_AXIS_POINTS: f64 = 4e6;

/// What it costs to hold axes of so many `points` in the schema.
pub(in crate::http) fn metadata_cost(points: f64) -> Result<Cost> {
    if points > MAX_AXIS_POINTS {
        return Err(Error::limit(format!(
            "an Arrow schema holds at most {MAX_AXIS_POINTS} axis points; ask for fewer, or for JSON or CSV"
        )));
    }
    Ok(Cost { memory: 100.0 * points, ..Cost::default() })
}

pub(super) fn encode(table: Table) -> Parts {
    let fields: Vec<Field> =
        table.column_names().into_iter().map(|name| Field::new(name, DataType::Float64, false)).collect();
    let (schema, Table { rows, layout, .. }) = (Arc::new(Schema::new(fields)), table);
    let (fields, width) = (schema.fields.clone(), rows.width());
    let points: usize =
        if let Layout::Grid(grid) = &layout { grid.axes.iter().map(crate::analysis::Rows::count).sum() } else { 0 };
    let head = Part::new(TEXT_COST * points as f64 + 200.0 * width as f64, 512, move |out| {
        write_schema(&Schema::new_with_metadata(fields, metadata(&layout)?), out)
    });
    let batches = pieces(rows, BINARY, move |_, values, out| {
        let array = |values: Vec<f64>| Arc::new(Float64Array::from(values)) as ArrayRef;
        let column = |column: usize| array(column_of(&values, width, column));
        let columns = if width == 1 { vec![array(values)] } else { (0..width).map(column).collect() };
        write_batch(&RecordBatch::try_new(schema.clone(), columns).map_err(fault)?, out)
    });
    Box::new([head].into_iter().chain(batches).chain([Part::text(END_OF_STREAM)]))
}

pub(super) fn write_schema(schema: &Schema, out: &mut Vec<u8>) -> Result<()> {
    let options = IpcWriteOptions::default();
    let mut dictionaries = DictionaryTracker::new(false);
    let message =
        IpcDataGenerator::default().schema_to_bytes_with_dictionary_tracker(schema, &mut dictionaries, &options);
    write_message(out, message, &options).map(drop).map_err(fault)
}

pub(super) fn write_batch(batch: &RecordBatch, out: &mut Vec<u8>) -> Result<()> {
    let options = IpcWriteOptions::default();
    let mut dictionaries = DictionaryTracker::new(false);
    let encoded = IpcDataGenerator::default().encode(batch, &mut dictionaries, &options, &mut Default::default());
    let (_, message) = encoded.map_err(fault)?;
    out.reserve_exact(message.ipc_message.len() + message.arrow_data.len() + 128);
    write_message(out, message, &options).map(drop).map_err(fault)
}

/// The rest of the JSON answer, each entry as JSON.
fn metadata(layout: &Layout) -> Result<HashMap<String, String>> {
    let entries = match layout {
        Layout::One | Layout::List => Vec::new(),
        Layout::Sample { seed, .. } => vec![("seed", seed.to_string())],
        Layout::Grid(grid) => {
            let axes = String::from_utf8(Part::write_all(json::axes(grid), 0)?).map_err(|_| problem::internal())?;
            vec![("dims", json::dims(grid)), ("axes", axes)]
        }
    };
    Ok(entries.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
}

pub(super) fn fault(_: ArrowError) -> Error {
    problem::internal()
}
