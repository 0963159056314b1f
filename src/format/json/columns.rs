//! Joint draws come row by row, but JSON wants them column by column. They are drawn again for each
//! band of columns, and only one band is kept at a time.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::analysis::Rows;
use crate::error::Result;
use crate::format::number::{TEXT, write_items};
use crate::format::{Chunking, Part, Parts, Style, column_of, compute, concat, piece_length, pieces};

/// The most numbers kept.
const KEPT: usize = 4 << 20;

/// For a few columns, drawing again is as fast as keeping.
fn band_width(rows: &dyn Rows) -> usize {
    if rows.width() <= 2 { 1 } else { (KEPT / rows.count().max(1)).clamp(1, rows.width()) }
}

/// How often writing `rows` by column computes them again, and the bytes that it keeps.
pub(crate) fn redraws(rows: &dyn Rows) -> (f64, f64) {
    let band = band_width(rows);
    let kept = if band > 1 { 16.0 * band as f64 * rows.count() as f64 } else { 0.0 };
    ((rows.width().div_ceil(band) - 1) as f64, kept)
}

/// One JSON array for each column.
pub(super) fn arrays(rows: Arc<dyn Rows>, style: Style) -> impl Iterator<Item = Parts> + Send {
    let width = rows.width();
    let band_width = band_width(rows.as_ref());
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

/// Some columns, computed piece by piece by whichever part needs a piece first.
struct Band {
    rows: Arc<dyn Rows>,
    columns: Range<usize>,
    length: usize,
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
            Ok(all.chunks_exact(self.rows.width()).map(|row| &row[self.columns.clone()]).collect::<Vec<_>>().concat())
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
                    write_items(&column_of(band.piece(index)?, band.columns.len(), offset), index == 0, style, out);
                }
                Ok(())
            })
        })
    }
}
