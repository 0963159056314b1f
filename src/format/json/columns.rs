//! Joint draws come row by row, but JSON wants them column by column. They are drawn again for each
//! band of columns, and only one band is kept at a time.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::analysis::Rows;
use crate::error::Result;
use crate::format::number::{TEXT, write_items};
use crate::format::{Chunking, Part, Parts, Style, compute, concat, piece_length, pieces};

/// How the columns of some rows are taken.
#[derive(Clone, Copy)]
pub(crate) struct Banding {
    width: usize,
    /// How many times the rows are computed.
    pub passes: usize,
    /// The bytes that are kept.
    pub kept: f64,
}

impl Banding {
    /// As few bands as fit in `most_bytes`. For a few columns, drawing again is as fast as keeping.
    pub(crate) fn new(rows: &dyn Rows, most_bytes: usize) -> Self {
        let widest = if rows.width() <= 2 { 1 } else { (most_bytes / 8 / rows.count().max(1)).max(1) };
        let passes = rows.width().div_ceil(widest);
        let width = rows.width().div_ceil(passes);
        Self { width, passes, kept: if width > 1 { 9.0 * width as f64 * rows.count() as f64 } else { 0.0 } }
    }
}

/// One JSON array for each column.
pub(super) fn arrays(rows: Arc<dyn Rows>, banding: Banding, style: Style) -> impl Iterator<Item = Parts> + Send {
    let width = rows.width();
    let band_width = banding.width;
    (0..width).step_by(band_width).flat_map(move |first| {
        let rows = rows.clone();
        let columns = first..width.min(first + band_width);
        let band = (columns.len() > 1).then(|| Band::new(rows.clone(), columns.clone()));
        columns.map(move |column| match &band {
            Some(band) => concat("[", band.clone().parts(column, style), "]"),
            None => concat("[", alone(rows.clone(), column, style), "]"),
        })
    })
}

fn alone(rows: Arc<dyn Rows>, column: usize, style: Style) -> impl Iterator<Item = Part> + Send {
    let width = rows.width();
    let chunking = Chunking {
        values: TEXT.values * width.min(2),
        cost: TEXT.cost / width as f64,
        bytes: TEXT.bytes.div_ceil(width),
        ..TEXT
    };
    pieces(rows, chunking, move |first, values, out| {
        write_items(&column_of(&values, width, column), first == 0, style, out);
        Ok(())
    })
}

fn column_of(values: &[f64], width: usize, column: usize) -> Vec<f64> {
    values.chunks_exact(width).map(|row| row[column]).collect()
}

/// Some columns, computed piece by piece by whichever part needs a piece first.
struct Band {
    rows: Arc<dyn Rows>,
    columns: Range<usize>,
    length: usize,
    /// Each holds one column after another.
    pieces: Vec<OnceLock<Result<Vec<f64>>>>,
}

impl Band {
    fn new(rows: Arc<dyn Rows>, columns: Range<usize>) -> Arc<Self> {
        let length = piece_length(rows.as_ref(), TEXT);
        let pieces = (0..rows.count().div_ceil(length)).map(|_| OnceLock::new()).collect();
        Arc::new(Self { rows, columns, length, pieces })
    }

    fn piece(&self, index: usize) -> Result<&[f64]> {
        let keep = || {
            let all =
                compute(self.rows.as_ref(), index * self.length..self.rows.count().min((index + 1) * self.length))?;
            Ok(self
                .columns
                .clone()
                .map(|column| column_of(&all, self.rows.width(), column))
                .collect::<Vec<_>>()
                .concat())
        };
        self.pieces[index].get_or_init(keep).as_deref().map_err(Clone::clone)
    }

    /// The band's first column pays for the drawing, so its parts are shorter.
    fn parts(self: Arc<Self>, column: usize, style: Style) -> impl Iterator<Item = Part> + Send {
        let offset = column - self.columns.start;
        let count = self.pieces.len();
        let (step, drawing) =
            if offset == 0 { (1, self.rows.cost() / count as f64) } else { (TEXT.values.div_ceil(self.length), 0.0) };
        (0..count).step_by(step).map(move |first| {
            let band = self.clone();
            let indices = first..count.min(first + step);
            let values = (indices.len() * self.length).min(self.rows.count());
            Part::new(drawing + TEXT.cost * values as f64, TEXT.bytes * values, move |out| {
                for index in indices {
                    let piece = band.piece(index)?;
                    let length = piece.len() / band.columns.len();
                    write_items(&piece[offset * length..][..length], index == 0, style, out);
                }
                Ok(())
            })
        })
    }
}
