//! A table that came as an Arrow IPC stream or file. Its messages are framed and measured here first,
//! so that no size that the file claims is believed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Float64Type;
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_buffer::Buffer;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_ipc::reader::FileDecoder;
use arrow_ipc::{Block, Message, MetadataVersion};
use arrow_schema::{DataType, Schema};

use super::column::{Census, ColumnType, Convention, LabelSink, NumberSink, Numbers};
use super::spelling::trim;
use crate::domain::Column;
use crate::error::{Error, Result};
use crate::work::Work;

const FILE_MAGIC: &[u8] = b"ARROW1";
const CONTINUATION: [u8; 4] = [0xff; 4];

/// Bytes that the reader holds for each column of each batch.
const ARRAY_BYTES: usize = 200;

pub(super) fn is_arrow(bytes: &[u8]) -> bool {
    bytes.starts_with(FILE_MAGIC) || bytes.starts_with(&CONTINUATION)
}

fn broken(cause: impl std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::invalid(format!("the table is not a whole Arrow stream or file: {cause}; write it again"))
}

/// The Arrow reader panics on some faults instead of returning them.
fn guarded<T>(read: impl FnOnce() -> std::result::Result<T, arrow_schema::ArrowError>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(read)).map_err(|_| broken("it contradicts itself"))?.map_err(broken)
}

/// One message, and its whole bytes.
struct Frame<'a> {
    message: Message<'a>,
    block: Block,
    bytes: Buffer,
}

impl<'a> Frame<'a> {
    /// The message at `offset`; none at the end of a stream.
    fn at(file: &'a Buffer, offset: usize) -> Result<Option<Self>> {
        let cut = || broken("it is cut short");
        let rest = file.get(offset..).ok_or_else(cut)?;
        let Some((length, rest)) = rest.strip_prefix(&CONTINUATION).and_then(<[u8]>::split_first_chunk) else {
            return if rest.is_empty() { Ok(None) } else { Err(cut()) };
        };
        let length = u32::from_le_bytes(*length) as usize;
        if length == 0 {
            return Ok(None);
        }
        let message = arrow_ipc::root_as_message(rest.get(..length).ok_or_else(cut)?)
            .map_err(|_| broken("a message is garbled"))?;
        let body =
            usize::try_from(message.bodyLength()).ok().filter(|body| *body <= rest.len() - length).ok_or_else(cut)?;
        let block = Block::new(0, length as i32 + 8, body as i64);
        Ok(Some(Self { message, block, bytes: file.slice_with_length(offset, 8 + length + body) }))
    }

    /// The bytes that its buffers unpack to, and its longest array.
    fn measure(&self) -> Result<(usize, usize)> {
        let batch = self.message.header_as_record_batch().or_else(|| self.message.header_as_dictionary_batch()?.data());
        let batch = batch.ok_or_else(|| broken("a message is no batch"))?;
        let body = &self.bytes[self.block.metaDataLength() as usize..];
        let mut unpacked = 0usize;
        for buffer in batch.buffers().iter().flatten() {
            let bytes = body.get(buffer.offset() as usize..).and_then(|rest| rest.get(..buffer.length() as usize));
            let bytes = bytes.ok_or_else(|| broken("a buffer lies outside its message"))?;
            if batch.compression().is_some() && !bytes.is_empty() {
                let claimed = bytes.first_chunk().ok_or_else(|| broken("a buffer is cut short"))?;
                unpacked = unpacked.saturating_add(i64::from_le_bytes(*claimed).max(0) as usize);
            }
        }
        let lengths = batch.nodes().into_iter().flatten().map(|node| node.length()).chain([batch.length()]);
        Ok((unpacked, lengths.map(|length| length as usize).max().unwrap_or(0)))
    }
}

/// The schema and the other messages.
fn frames<'a>(file: &'a Buffer, charge: &dyn Fn(usize) -> Result<()>) -> Result<(Schema, Vec<Frame<'a>>)> {
    let convert = |schema: Option<arrow_ipc::Schema>| {
        let schema = schema.ok_or_else(|| broken("it has no schema"))?;
        super::check_width(schema.fields().map_or(0, |fields| fields.len()))?;
        guarded(|| arrow_ipc::convert::try_fb_to_schema(schema))
    };
    let mut frames = Vec::new();
    let mut keep = |frame: Frame<'a>, schema: &Schema| {
        charge(ARRAY_BYTES * (1 + schema.fields.len())).map(|()| frames.push(frame))
    };
    let schema = if file.starts_with(FILE_MAGIC) {
        let footer = file.strip_suffix(FILE_MAGIC).and_then(<[u8]>::split_last_chunk).and_then(|(rest, length)| {
            arrow_ipc::root_as_footer(&rest[rest.len().checked_sub(u32::from_le_bytes(*length) as usize)?..]).ok()
        });
        let footer = footer.ok_or_else(|| broken("its footer is missing"))?;
        let schema = convert(footer.schema())?;
        for block in footer.dictionaries().iter().chain(&footer.recordBatches()).flatten() {
            keep(Frame::at(file, block.offset() as usize)?.ok_or_else(|| broken("a batch is missing"))?, &schema)?;
        }
        schema
    } else {
        let first = Frame::at(file, 0)?.ok_or_else(|| broken("it has no schema"))?;
        let schema = convert(first.message.header_as_schema())?;
        let mut offset = first.bytes.len();
        while let Some(frame) = Frame::at(file, offset)? {
            offset += frame.bytes.len();
            keep(frame, &schema)?;
        }
        schema
    };
    Ok((schema, frames))
}

#[derive(Debug)]
pub(super) struct Batches {
    pub names: Vec<String>,
    pub rows: usize,
    batches: Vec<RecordBatch>,
}

impl Batches {
    /// Unpacked, the table may have `most_bytes`, and as many rows.
    pub(super) fn new(
        bytes: Vec<u8>,
        most_bytes: usize,
        charge: &dyn Fn(usize) -> Result<()>,
        work: &Work,
    ) -> Result<Self> {
        let file = Buffer::from_vec(bytes);
        let (schema, frames) = frames(&file, charge)?;
        let names = schema.fields.iter().map(|field| field.name().clone()).collect();
        let mut decoder = FileDecoder::new(
            Arc::new(schema),
            frames.first().map_or(MetadataVersion::V5, |frame| frame.message.version()),
        );
        let mut table = Self { names, rows: 0, batches: Vec::new() };
        let mut totals = [0usize; 2];
        for frame in &frames {
            let (unpacked, longest) = frame.measure()?;
            totals = [totals[0].saturating_add(unpacked), totals[1].saturating_add(longest)];
            if totals.iter().any(|total| *total > most_bytes) {
                return Err(Error::limit(format!(
                    "unpacked, the table is over the limit of {most_bytes} bytes; send fewer rows or columns, or raise --max-body-bytes"
                )));
            }
        }
        charge(totals[0])?;
        for Frame { message, block, bytes } in frames {
            work.check()?;
            if message.header_as_dictionary_batch().is_some() {
                guarded(|| decoder.read_dictionary(&block, &bytes))?;
            } else if let Some(batch) = guarded(|| decoder.read_record_batch(&block, &bytes))? {
                table.rows += batch.num_rows();
                table.batches.push(batch);
            }
        }
        Ok(table)
    }

    fn arrays(&self, column: usize) -> impl Iterator<Item = &ArrayRef> {
        self.batches.iter().map(move |batch| batch.column(column))
    }

    fn kind(&self, column: usize) -> ColumnType {
        match self.arrays(column).next().map(|array| array.data_type()) {
            None | Some(DataType::Null) => ColumnType::Empty,
            Some(DataType::Boolean) => ColumnType::Boolean,
            Some(DataType::Dictionary(_, values)) if values.is_numeric() => ColumnType::Number,
            Some(other) if other.is_numeric() => ColumnType::Number,
            Some(_) => ColumnType::Text,
        }
    }

    /// Hands `take` each cell as text; a null is empty.
    fn each_cell(&self, column: usize, work: &Work, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut cell = String::new();
        for array in self.arrays(column) {
            let unreadable = || {
                Error::invalid(format!(
                    "the column {:?} has a type that cannot be read; cast it to numbers or text",
                    self.names[column]
                ))
            };
            let formatter =
                ArrayFormatter::try_new(array, &FormatOptions::new()).ok().filter(|_| !array.data_type().is_nested());
            let formatter = formatter.ok_or_else(unreadable)?;
            for row in 0..array.len() {
                if row % 4096 == 0 {
                    work.check()?;
                }
                cell.clear();
                formatter.value(row).write(&mut cell).map_err(|_| unreadable())?;
                take(trim(cell.as_bytes()))?;
            }
        }
        Ok(())
    }

    /// Whether the column is doubles without nulls, which are not copied.
    pub(super) fn is_plain(&self, column: usize) -> bool {
        self.arrays(column).all(|array| array.data_type() == &DataType::Float64 && array.null_count() == 0)
    }

    pub(super) fn numbers(&self, column: usize, convention: Convention, work: &Work) -> Result<Numbers> {
        if self.kind(column) == ColumnType::Text {
            let mut sink = NumberSink::with_capacity(self.rows);
            self.each_cell(column, work, |cell| {
                sink.push(cell);
                Ok(())
            })?;
            return Ok(sink.finish(convention));
        }
        let convert = |array: &ArrayRef| -> Result<Column> {
            let doubles = guarded(|| arrow_cast::cast(array, &DataType::Float64))?;
            let doubles = doubles.as_primitive::<Float64Type>();
            Ok(match doubles.null_count() {
                0 => doubles.values().clone(),
                _ => doubles.iter().map(|value| value.unwrap_or(f64::NAN)).collect(),
            })
        };
        Ok(Numbers { pieces: self.arrays(column).map(convert).collect::<Result<_>>()?, ..Numbers::default() })
    }

    /// Views and dictionaries can repeat one long text, so each new label is charged.
    pub(super) fn labels(&self, column: usize, charge: &dyn Fn(usize) -> Result<()>, work: &Work) -> Result<LabelSink> {
        let mut labels = LabelSink::with_capacity(self.rows);
        self.each_cell(column, work, |cell| {
            let known = labels.distinct();
            labels.push(cell);
            if labels.distinct() > known { charge(2 * cell.len()) } else { Ok(()) }
        })?;
        Ok(labels)
    }

    pub(super) fn census(&self, column: usize, work: &Work) -> Census {
        let mut census = Census::default();
        let nulls = self.arrays(column).map(|array| array.logical_null_count()).sum();
        let count = |cell: &[u8]| {
            census.push(cell);
            Ok(())
        };
        let missing = self.each_cell(column, work, count).map_or(nulls, |()| census.missing);
        Census { kind: self.kind(column), missing }
    }

    pub(super) fn cell(&self, mut row: usize, column: usize) -> String {
        let holds = |array: &&ArrayRef| row.checked_sub(array.len()).inspect(|later| row = *later).is_none();
        let array = self.arrays(column).find(holds);
        array.and_then(|array| arrow_cast::display::array_value_to_string(array, row).ok()).unwrap_or_default()
    }
}
