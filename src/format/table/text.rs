//! A table that came as text.

use std::borrow::Cow;
use std::ops::Range;

use csv::ByteRecord;

use super::column::{Census, Convention, LabelSink, NumberSink, Numbers};
use super::layout::{self, Layout};
use super::{Hints, Reading, spelling};
use crate::error::{Error, Result, quote};
use crate::work::Work;

/// Bytes that one thread reads at a time.
const PIECE: usize = 1 << 18;

/// Pieces that are read before they are joined, which frees their labels for the next.
const WAVE: usize = 32;

/// A row of totals is looked for in this many bytes at the end.
const FOOT: usize = 512;

/// What a row that sums the others begins with.
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "summe", "gesamt"];

#[derive(Debug)]
pub(super) struct Text {
    /// UTF-8, with one delimiter.
    bytes: Vec<u8>,
    pub layout: Layout,
    /// At least as many as the rows.
    pub most_rows: usize,
    convention: Convention,
    pieces: Vec<Range<usize>>,
}

/// What one pass collects, for each column that it was asked for.
pub(super) struct Pass {
    pub rows: usize,
    numbers: Vec<(usize, NumberSink)>,
    pub labels: Vec<(usize, LabelSink)>,
    pub censuses: Vec<(usize, Census)>,
}

impl Pass {
    /// With room for so many numbers and labels in each column.
    fn new(wanted: &[(usize, Reading)], numbers: usize, labels: usize) -> Self {
        let columns =
            |reading: Reading| wanted.iter().filter(move |(_, own)| *own == reading).map(|(column, _)| *column);
        Self {
            rows: 0,
            numbers: columns(Reading::Numbers).map(|column| (column, NumberSink::with_capacity(numbers))).collect(),
            labels: columns(Reading::Labels).map(|column| (column, LabelSink::with_capacity(labels))).collect(),
            censuses: columns(Reading::Census).map(|column| (column, Census::default())).collect(),
        }
    }

    #[inline]
    fn push(&mut self, record: &ByteRecord) {
        let cell = |column: &usize| spelling::trim(record.get(*column).unwrap_or_default());
        self.numbers.iter_mut().for_each(|(column, sink)| sink.push(cell(column)));
        self.labels.iter_mut().for_each(|(column, sink)| sink.push(cell(column)));
        self.censuses.iter_mut().for_each(|(column, sink)| sink.push(cell(column)));
        self.rows += 1;
    }

    fn append(mut self, later: Self) -> Self {
        self.numbers.iter_mut().zip(later.numbers).for_each(|((_, sink), (_, more))| sink.append(more));
        self.labels.iter_mut().zip(later.labels).for_each(|((_, sink), (_, more))| sink.append(more));
        self.censuses.iter_mut().zip(later.censuses).for_each(|((_, sink), (_, more))| sink.append(more));
        self.rows += later.rows;
        self
    }
}

impl Text {
    pub(super) fn new(bytes: Vec<u8>, hints: &Hints) -> Result<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if memchr::memchr(0, text.as_bytes()).is_some() {
            return Err(Error::invalid("the table is neither text nor Arrow; save it as CSV in UTF-8"));
        }
        let layout = layout::find(&text, hints)?;
        let bytes = match layout.dialect.delimited(&text) {
            Cow::Borrowed(same) if same.as_bytes().as_ptr_range() == bytes.as_ptr_range() => bytes,
            other => other.into_owned().into_bytes(),
        };
        let convention =
            Convention { stated: hints.decimal, shown: layout.mark, delimiter: layout.dialect.delimiter() };
        Ok(Self { pieces: pieces(&bytes, layout.start), most_rows: lines(&bytes) + 1, bytes, layout, convention })
    }

    /// Reads these columns, and checks the shape of every row.
    pub(super) fn read(&self, wanted: &[(usize, Reading)], work: &Work) -> Result<(Pass, Vec<(usize, Numbers)>)> {
        let read_piece = |piece: Range<usize>| {
            let rows = lines(&self.bytes[piece.clone()]) + 1;
            let mut pass = Pass::new(wanted, rows, rows);
            self.visit(piece, |record, _| pass.push(record)).map(|()| pass)
        };
        let mut pass = Pass::new(wanted, 0, self.most_rows);
        for wave in self.pieces.chunks(WAVE) {
            pass = work.map(wave.to_vec(), read_piece)?.into_iter().fold(pass, Pass::append);
        }
        let numbers = pass.numbers.drain(..).map(|(column, sink)| (column, sink.finish(self.convention))).collect();
        Ok((pass, numbers))
    }

    /// The first empty line between rows. In a table of one column it may be a missing value.
    pub(super) fn inner_empty_line(&self) -> Option<usize> {
        let rows = self.bytes[self.layout.start..].trim_ascii();
        let first = self.line_at(self.layout.start);
        rows.split(|&byte| byte == b'\n')
            .position(|line| line.trim_ascii().is_empty() && !rows.is_empty())
            .map(|line| first + line)
    }

    /// The line of a row, and its cell in `column`.
    pub(super) fn locate(&self, row: usize, column: usize) -> (usize, String) {
        let mut rows = 0..;
        let mut found = (0, String::new());
        let note = |record: &ByteRecord, start: usize| {
            if rows.next() == Some(row) {
                found = (
                    self.line_at(start),
                    String::from_utf8_lossy(spelling::trim(record.get(column).unwrap_or_default())).into(),
                );
            }
        };
        self.visit(self.layout.start..self.bytes.len(), note).ok();
        found
    }

    /// The line of the record that begins at or just after `start`.
    fn line_at(&self, start: usize) -> usize {
        let blank = self.bytes[start..].iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
        lines(&self.bytes[..start + blank]) + 1
    }

    /// Hands each row of `piece` to `take`, with its place in the text.
    fn visit(&self, piece: Range<usize>, mut take: impl FnMut(&ByteRecord, usize)) -> Result<()> {
        let mut reader = self.layout.dialect.reader(&self.bytes[piece.clone()]);
        let mut record = ByteRecord::new();
        let mut start = piece.start;
        let mut line = reader.position().line();
        while reader.read_byte_record(&mut record).map_err(|_| Error::internal())? {
            let end = piece.start + reader.position().byte() as usize;
            let line_before = std::mem::replace(&mut line, reader.position().line());
            if line <= line_before + 1 && self.is_ordinary(&record, end) {
                take(&record, start);
            } else if !self.is_filler(&record, &self.bytes[start..end]) {
                if let Some(fault) = self.fault(&record, start..end) {
                    return Err(Error::invalid(format!("line {} of the table {fault}", self.line_at(start))));
                }
                take(&record, start);
            }
            start = end;
        }
        Ok(())
    }

    /// A quick test that most rows pass, and no filler or fault does.
    #[inline]
    fn is_ordinary(&self, record: &ByteRecord, end: usize) -> bool {
        let names = &self.layout.names;
        let first = &record[0];
        record.len() == names.len()
            && end + FOOT < self.bytes.len()
            && spelling::is_bare(first)
            && !spelling::same_bytes(first, names[0].as_bytes())
    }

    /// Whether this is an empty row or a comment. In a table of one column, `""` is a missing cell.
    fn is_filler(&self, record: &ByteRecord, raw: &[u8]) -> bool {
        match (self.layout.names.len(), record.len()) {
            (1, 1) => raw.trim_ascii().is_empty(),
            (_, 1) if record[0].starts_with(b"#") => true,
            _ => record.iter().all(|cell| cell.trim_ascii().is_empty()),
        }
    }

    /// Whether a record runs on over lines, to the end of the text or to a quote that opens another cell.
    fn has_open_quote(&self, raw: &[u8]) -> bool {
        let mut after_quotations = raw.split(|&byte| byte == b'"').skip(2).step_by(2);
        let goes_on = |rest: &[u8]| {
            rest.iter().find(|&&byte| byte != b' ').is_some_and(|&next| next != self.convention.delimiter)
        };
        lines(raw) > 0 && (memchr::memchr_iter(b'"', raw).count() % 2 == 1 || after_quotations.any(goes_on))
    }

    /// A word for a total is an ordinary label if other rows have it too.
    fn is_total(&self, first_cell: &[u8]) -> bool {
        TOTALS.iter().any(|total| first_cell.eq_ignore_ascii_case(total.as_bytes()))
            && memchr::memmem::find_iter(&self.bytes[self.layout.start..], first_cell).nth(1).is_none()
    }

    fn fault(&self, record: &ByteRecord, place: Range<usize>) -> Option<String> {
        let names = &self.layout.names;
        let cells = || record.iter().map(spelling::trim);
        if self.has_open_quote(self.bytes[place.clone()].trim_ascii()) {
            return Some("opens a quotation that is never closed; close it, or remove the quote".to_owned());
        } else if names.len() > 1 && self.bytes.len() - place.end < FOOT && self.is_total(spelling::trim(&record[0])) {
            return Some("is a total of the rows above; remove it".to_owned());
        }
        if record.len() != names.len() {
            let named = names.iter().rposition(|name| !name.is_empty()).map_or(names.len(), |last| last + 1);
            let [found, wanted] = [record.len(), names.len()];
            if found < named {
                let column = quote(&super::column_name(&names[found], found));
                return Some(format!(
                    "has {found} of {wanted} cells, and none for the column {column}; complete or remove it"
                ));
            } else if cells().skip(wanted).any(|cell| !cell.is_empty()) {
                let column = quote(&super::column_name(&names[wanted - 1], wanted - 1));
                return Some(format!(
                    "has {found} cells for {wanted} columns, the last being {column}; put quotes around a cell that holds the delimiter, with no space before them"
                ));
            }
        }
        let repeats_header = names.len() > 1 && cells().zip(names).all(|(cell, name)| cell == name.as_bytes());
        repeats_header.then(|| format!("repeats the header, from {}; remove it", quote(&names[0])))
    }
}

/// The line ends in `text`, of any platform.
fn lines(text: &[u8]) -> usize {
    let count = |end: u8| memchr::memchr_iter(end, text).count();
    Some(count(b'\n')).filter(|&feeds| feeds > 0).unwrap_or_else(|| count(b'\r'))
}

/// Stretches from `start` on that end with a line, outside quotes.
fn pieces(text: &[u8], mut start: usize) -> Vec<Range<usize>> {
    let mut pieces = Vec::new();
    let quotes = |range: Range<usize>| memchr::memchr_iter(b'"', &text[range]).count();
    while start + PIECE < text.len() {
        let mut counted = start;
        let mut is_quoted = false;
        let is_outside = |&end: &usize| {
            is_quoted ^= quotes(counted..end) % 2 == 1;
            counted = end;
            !is_quoted
        };
        let Some(end) =
            memchr::memchr_iter(b'\n', &text[start + PIECE..]).map(|at| start + PIECE + at + 1).find(is_outside)
        else {
            break;
        };
        pieces.push(start..end);
        start = end;
    }
    pieces.push(start..text.len());
    pieces
}
