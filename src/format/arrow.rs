//! Tables as an Arrow IPC stream: a schema, record batches, and an end.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_ipc::writer::{DictionaryTracker, EncodedData, IpcDataGenerator, IpcWriteOptions, write_message};
use arrow_ipc::{FieldNode, Message, MessageArgs, MessageHeader, MetadataVersion, RecordBatchArgs};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use flatbuffers::FlatBufferBuilder;

use super::{Chunking, Content, Part, Parts, piece_length, pieces};
use crate::analysis::Rows;
use crate::error::{Error, Result};

/// Each column of a batch has a header and padding, so even a wide batch needs some rows.
const BINARY: Chunking = Chunking { values: 32768, least_rows: 16, cost: 2.0, bytes: 9 };

/// The rows of a batch of one column. A reader that gets one batch need not join it to others.
const LONG_BATCH: usize = 1 << 22;

/// A continuation marker and a length of 0 (Arrow columnar format, "IPC Streaming Format").
const END_OF_STREAM: [u8; 8] = [0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0];

/// The most axis points that a schema holds. It is one message, which cannot be streamed.
pub(crate) const MAX_AXIS_POINTS: f64 = 4e6;

pub(super) fn rows(names: Vec<String>, rows: Arc<dyn Rows>, metadata: Vec<(&'static str, Content)>) -> Content {
    let fields: Vec<Field> = names.into_iter().map(|name| Field::new(name, DataType::Float64, false)).collect();
    let schema = Arc::new(Schema::new(fields));
    let (count, width) = (rows.count(), rows.width());
    let piece = piece_length(rows.as_ref(), BINARY);
    // A batch holds one column after another, so only with one column can it span several pieces.
    let batch = if width == 1 { LONG_BATCH.next_multiple_of(piece) } else { piece };
    let batches = pieces(rows, BINARY, move |first, values, out| {
        if first % batch == 0 {
            write_head(batch.min(count - first), width, out)?;
        }
        let start = out.len();
        out.resize(start + 8 * values.len(), 0);
        let (cells, _) = out[start..].as_chunks_mut();
        for (column, cells) in cells.chunks_exact_mut(values.len() / width).enumerate() {
            match width {
                1 => write_column(values.chunks_exact(1), column, cells),
                2 => write_column(values.chunks_exact(2), column, cells),
                _ => write_column(values.chunks_exact(width), column, cells),
            }
        }
        Ok(())
    });
    // Every batch's head is as long. Knowing the length, a client can read a batch into one buffer.
    let mut one_head = Vec::new();
    write_head(1, width, &mut one_head).ok();
    let bytes = count.div_ceil(batch) * one_head.len() + 8 * count * width + END_OF_STREAM.len();
    Content::Measured(schema_part(schema, metadata), Box::new(batches.chain([Part::text(END_OF_STREAM)])), bytes)
}

/// Inlined, so that a width that is known at the call lets the loop vectorize.
#[inline(always)]
fn write_column<'a>(rows: impl Iterator<Item = &'a [f64]>, column: usize, cells: &mut [[u8; 8]]) {
    cells.iter_mut().zip(rows).for_each(|(cell, row)| *cell = row[column].to_le_bytes());
}

/// The message that opens a batch of Float64 columns with no nulls, whose values then follow as they are.
/// Arrow's own writer needs them all first, and copies them twice.
fn write_head(rows: usize, width: usize, out: &mut Vec<u8>) -> Result<()> {
    let (length, bytes) = (rows as i64, 8 * rows as i64);
    let validity_and_values = |column: i64| [0, bytes].map(|size| arrow_ipc::Buffer::new(column * bytes, size));
    let mut builder = FlatBufferBuilder::new();
    let nodes = Some(builder.create_vector(&vec![FieldNode::new(length, 0); width]));
    let buffers = Some(builder.create_vector(&(0..width as i64).flat_map(validity_and_values).collect::<Vec<_>>()));
    let batch =
        arrow_ipc::RecordBatch::create(&mut builder, &RecordBatchArgs { length, nodes, buffers, ..Default::default() });
    let fields = MessageArgs {
        version: MetadataVersion::V5,
        header_type: MessageHeader::RecordBatch,
        header: Some(batch.as_union_value()),
        bodyLength: bytes * width as i64,
        custom_metadata: None,
    };
    let message = Message::create(&mut builder, &fields);
    builder.finish(message, None);
    let head = EncodedData { ipc_message: builder.finished_data().to_vec(), arrow_data: Vec::new() };
    write_message(out, head, &IpcWriteOptions::default()).map(drop).map_err(fault)
}

/// The schema with its `metadata`, then `batches`, then the end.
pub(super) fn stream(
    schema: SchemaRef,
    metadata: Vec<(&'static str, Content)>,
    batches: impl Iterator<Item = Part> + Send + 'static,
) -> Parts {
    Box::new([schema_part(schema, metadata)].into_iter().chain(batches).chain([Part::text(END_OF_STREAM)]))
}

fn schema_part(schema: SchemaRef, metadata: Vec<(&'static str, Content)>) -> Part {
    let metadata: Vec<(&str, Vec<Part>)> =
        metadata.into_iter().map(|(name, json)| (name, json.into_parts().collect())).collect();
    let cost: f64 = metadata.iter().flat_map(|(_, parts)| parts).map(|part| part.cost).sum();
    Part::new(cost + 200.0 * schema.fields.len() as f64, 512, move |out| {
        let text = |parts| String::from_utf8(Part::write_all(parts, 0)?).map_err(|_| Error::internal());
        let entries = metadata.into_iter().map(|(name, parts)| Ok((name.to_owned(), text(parts)?)));
        let schema = Schema::new_with_metadata(schema.fields.clone(), entries.collect::<Result<HashMap<_, _>>>()?);
        let options = IpcWriteOptions::default();
        let mut dictionaries = DictionaryTracker::new(false);
        let message =
            IpcDataGenerator::default().schema_to_bytes_with_dictionary_tracker(&schema, &mut dictionaries, &options);
        write_message(out, message, &options).map(drop).map_err(fault)
    })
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
