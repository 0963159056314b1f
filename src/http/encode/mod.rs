//! Answers as a lazy sequence of parts, each of which computes and encodes its own bytes.

mod arrow;
mod columns;
mod csv;
mod decimal;
mod frame;
pub(super) mod json;
mod number;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub(super) use arrow::metadata_cost;
pub(super) use columns::redraw_cost;
pub(super) use frame::{Cells, Frame};
pub(super) use number::Style;

use super::negotiate::Format;
use crate::analysis::Rows;
use crate::analysis::grid::Grid;
use crate::error::{Error, Result};

type Write = Box<dyn FnOnce(&mut Vec<u8>) -> Result<()> + Send>;

/// The next stretch of an answer.
pub(super) struct Part {
    /// Estimated nanoseconds.
    pub cost: f64,
    /// Estimated bytes.
    pub bytes: usize,
    /// Whether it depends on the parts before it having been computed.
    pub waits: bool,
    write: Write,
}

pub(super) type Parts = Box<dyn Iterator<Item = Part> + Send>;

impl Part {
    pub(super) fn new(
        cost: f64,
        bytes: usize,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()> + Send + 'static,
    ) -> Self {
        Self { cost, bytes, waits: false, write: Box::new(write) }
    }

    pub(super) fn text(text: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self::new(50.0, text.as_ref().len(), move |out| {
            out.extend_from_slice(text.as_ref());
            Ok(())
        })
    }

    pub(super) fn write(self, out: &mut Vec<u8>) -> Result<()> {
        (self.write)(out)
    }

    /// Writes `parts`, of about `bytes` in all, to one buffer.
    pub(super) fn write_all(parts: impl IntoIterator<Item = Self>, bytes: usize) -> Result<Vec<u8>> {
        let mut out = Vec::with_capacity(bytes);
        parts.into_iter().try_for_each(|part| part.write(&mut out)).map(|()| out)
    }
}

/// `parts` between two texts.
pub(super) fn concat(
    open: impl Into<Cow<'static, str>>,
    parts: impl Iterator<Item = Part> + Send + 'static,
    close: impl Into<Cow<'static, str>>,
) -> Parts {
    let text = |text: Cow<'static, str>| match text {
        Cow::Borrowed(text) => Part::text(text),
        Cow::Owned(text) => Part::text(text),
    };
    Box::new([text(open.into())].into_iter().chain(parts).chain([text(close.into())]))
}

/// The body of an answer.
pub(super) enum Content {
    Whole(Vec<u8>),
    Parts(Parts),
}

impl Content {
    pub(super) fn into_parts(self) -> Parts {
        match self {
            Self::Whole(bytes) => Box::new(std::iter::once(Part::text(bytes))),
            Self::Parts(parts) => parts,
        }
    }

    /// Computes all of it here.
    pub(super) fn into_bytes(self) -> Result<Vec<u8>> {
        match self {
            Self::Whole(bytes) => Ok(bytes),
            Self::Parts(parts) => Part::write_all(parts, 256),
        }
    }
}

/// Rows of numbers, and what surrounds them in an answer.
pub(super) struct Table {
    pub rows: Arc<dyn Rows>,
    pub style: Style,
    pub layout: Layout,
}

pub(super) enum Layout {
    /// One value, not in an array.
    One,
    /// An array of values.
    List,
    /// Draws; by variable if they are joint.
    Sample { seed: u64, variables: Option<Vec<String>> },
    /// The same object as the table's rows.
    Grid(Arc<Grid>),
}

impl Table {
    pub(super) fn seed(&self) -> Option<u64> {
        if let Layout::Sample { seed, .. } = self.layout { Some(seed) } else { None }
    }

    pub(super) fn encode(self, format: Format) -> Parts {
        match format {
            Format::Json => json::encode(self),
            Format::Arrow => arrow::encode(self),
            Format::Csv => csv::encode(self),
        }
    }

    fn column_names(&self) -> Vec<String> {
        match &self.layout {
            Layout::Sample { variables: Some(variables), .. } => variables.clone(),
            _ => vec!["values".to_owned()],
        }
    }
}

/// The rows of one part: about the chunking's numbers, and fewer if those would take long.
fn piece_length(rows: &dyn Rows, Chunking { values, least_rows, .. }: Chunking) -> usize {
    let affordable = 500_000.0 * rows.count() as f64 / rows.cost().max(1.0);
    // A shorter answer is cut finer, so that the threads finish together.
    let values = values.min((rows.count() * rows.width() / 10).max(4096));
    (values / rows.width()).min(affordable as usize).max(least_rows).next_multiple_of(rows.alignment())
}

fn compute(rows: &dyn Rows, range: Range<usize>) -> Result<Vec<f64>> {
    let mut values = vec![0.0; range.len() * rows.width()];
    rows.fill(range.start, &mut values);
    if values.iter().fold(false, |any, x| any | x.is_nan()) { Err(Error::out_of_range("a value")) } else { Ok(values) }
}

fn column_of(values: &[f64], width: usize, column: usize) -> Vec<f64> {
    values.chunks_exact(width).map(|row| row[column]).collect()
}

/// How a format writes rows.
#[derive(Clone, Copy)]
struct Chunking {
    /// Numbers in a part.
    values: usize,
    /// Rows in a part, however wide or slow they are.
    least_rows: usize,
    /// Nanoseconds and bytes to write one.
    cost: f64,
    bytes: usize,
}

/// One part for each piece of `rows`; `write` gets its first row's index and its numbers.
fn pieces(
    rows: Arc<dyn Rows>,
    chunking: Chunking,
    write: impl Fn(usize, Vec<f64>, &mut Vec<u8>) -> Result<()> + Clone + Send + 'static,
) -> impl Iterator<Item = Part> + Send {
    let (count, length) = (rows.count(), piece_length(rows.as_ref(), chunking));
    let each = rows.cost() / count.max(1) as f64 + chunking.cost * rows.width() as f64;
    (0..count).step_by(length).map(move |first| {
        let (range, rows, write) = (first..count.min(first + length), rows.clone(), write.clone());
        Part::new(each * range.len() as f64, chunking.bytes * rows.width() * range.len(), move |out| {
            write(first, compute(rows.as_ref(), range)?, out)
        })
    })
}
