//! JSON, CSV and Arrow. An answer is a lazy sequence of parts, each of which computes and encodes its
//! own bytes.

mod arrow;
mod csv;
mod decimal;
mod frame;
pub mod json;
mod number;
pub mod table;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use arrow::MAX_AXIS_POINTS;
pub(crate) use frame::{Cells, Frame};
pub(crate) use number::{Style, TEXT_COST};

use crate::analysis::Rows;
use crate::analysis::grid::Grid;
use crate::error::{Error, Result};

/// A format of answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Json,
    Arrow,
    Csv,
}

impl Format {
    pub(crate) const fn media_type(self) -> &'static str {
        match self {
            Self::Json => "application/json",
            Self::Arrow => "application/vnd.apache.arrow.stream",
            Self::Csv => "text/csv",
        }
    }

    pub(crate) const fn content_type(self) -> &'static str {
        if matches!(self, Self::Csv) { "text/csv; charset=utf-8" } else { self.media_type() }
    }
}

/// What a caller takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Acceptable {
    /// The format that it likes best, if it takes any.
    pub best: Option<Format>,
    /// Whether it takes JSON at all.
    pub json: bool,
}

type Write = Box<dyn FnOnce(&mut Vec<u8>) -> Result<()> + Send>;

/// The next stretch of an answer.
pub(crate) struct Part {
    /// Estimated nanoseconds.
    pub cost: f64,
    /// Estimated bytes.
    pub bytes: usize,
    /// Whether it depends on the parts before it having been computed.
    pub waits: bool,
    write: Write,
}

pub(crate) type Parts = Box<dyn Iterator<Item = Part> + Send>;

impl Part {
    pub(crate) fn new(
        cost: f64,
        bytes: usize,
        write: impl FnOnce(&mut Vec<u8>) -> Result<()> + Send + 'static,
    ) -> Self {
        Self { cost, bytes, waits: false, write: Box::new(write) }
    }

    pub(crate) fn text(text: impl AsRef<[u8]> + Send + 'static) -> Self {
        Self::new(50.0, text.as_ref().len(), move |out| {
            out.extend_from_slice(text.as_ref());
            Ok(())
        })
    }

    pub(crate) fn write(self, out: &mut Vec<u8>) -> Result<()> {
        (self.write)(out)
    }

    /// Writes `parts`, of about `bytes` in all, to one buffer.
    pub(crate) fn write_all(parts: impl IntoIterator<Item = Self>, bytes: usize) -> Result<Vec<u8>> {
        let mut out = Vec::with_capacity(bytes);
        parts.into_iter().try_for_each(|part| part.write(&mut out)).map(|()| out)
    }
}

/// `parts` between two texts.
pub(crate) fn concat(
    open: impl AsRef<[u8]> + Send + 'static,
    parts: impl Iterator<Item = Part> + Send + 'static,
    close: impl AsRef<[u8]> + Send + 'static,
) -> Parts {
    Box::new([Part::text(open)].into_iter().chain(parts).chain([Part::text(close)]))
}

/// The body of an answer.
pub(crate) enum Content {
    Whole(Vec<u8>),
    Parts(Parts),
    /// A head, and then parts that come to exactly so many bytes.
    Measured(Part, Parts, usize),
}

impl Content {
    pub(crate) fn into_parts(self) -> Parts {
        match self {
            Self::Whole(bytes) => Box::new(std::iter::once(Part::text(bytes))),
            Self::Parts(parts) => parts,
            Self::Measured(head, rest, _) => Box::new(std::iter::once(head).chain(rest)),
        }
    }

    /// Computes all of it here.
    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        match self {
            Self::Whole(bytes) => Ok(bytes),
            content => Part::write_all(content.into_parts(), 256),
        }
    }
}

/// An answer's columns, for CSV and Arrow.
pub(crate) enum Tabular {
    /// Rows that are computed as they are sent.
    Rows { names: Vec<String>, rows: Arc<dyn Rows>, style: Style },
    /// One column, which CSV gives with its coordinates.
    Grid(Arc<Grid>, Style),
    /// Columns that are already computed.
    Frame(Frame),
}

impl Tabular {
    /// One column, called `values`.
    pub(crate) fn values(rows: Arc<dyn Rows>, style: Style) -> Self {
        Self::Rows { names: vec!["values".to_owned()], rows, style }
    }

    pub(crate) fn csv(self) -> Parts {
        match self {
            Self::Rows { names, rows, style } => csv::rows(&names, rows, style),
            Self::Grid(grid, style) => csv::grid(grid, style),
            Self::Frame(frame) => frame.csv(),
        }
    }

    /// `metadata` is the rest of the answer, each field as JSON.
    pub(crate) fn arrow(self, metadata: Vec<(&'static str, Content)>) -> Content {
        match self {
            Self::Rows { names, rows, .. } => arrow::rows(names, rows, metadata),
            Self::Grid(grid, style) => Self::values(grid, style).arrow(metadata),
            Self::Frame(frame) => Content::Parts(frame.arrow(metadata)),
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
    let has_nan = values.iter().fold(false, |any, x| any | x.is_nan());
    if has_nan && !rows.has_gaps() { Err(Error::out_of_range("a value")) } else { Ok(values) }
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
    let count = rows.count();
    let length = piece_length(rows.as_ref(), chunking);
    let each = rows.cost() / count.max(1) as f64 + chunking.cost * rows.width() as f64;
    (0..count).step_by(length).map(move |first| {
        let range = first..count.min(first + length);
        let rows = rows.clone();
        let write = write.clone();
        Part::new(each * range.len() as f64, chunking.bytes * rows.width() * range.len(), move |out| {
            write(first, compute(rows.as_ref(), range)?, out)
        })
    })
}
