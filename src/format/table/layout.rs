//! Finding a text table's header, and the delimiter that goes with it.

use std::borrow::Cow;

use super::spelling::{self, DecimalMark, Spelled};
use super::{Hints, same_column};
use crate::error::{Error, Result};

/// The header is sought in this many lines, and in no more bytes than this.
const HEAD_LINES: usize = 200;
const HEAD_BYTES: usize = 1 << 20;

/// A byte that no text has, for a table of one column.
const NO_DELIMITER: u8 = 0;

/// How cells are parted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Dialect {
    Delimiter(u8),
    /// By runs of at least this many spaces.
    Aligned(usize),
}

impl Dialect {
    pub(super) fn delimiter(self) -> u8 {
        if let Self::Delimiter(delimiter) = self { delimiter } else { b'\t' }
    }

    /// `text` with a tab for each run of spaces that parts two cells, line for line.
    pub(super) fn delimited(self, text: &str) -> Cow<'_, str> {
        let Self::Aligned(least) = self else { return text.into() };
        let gap = &"  "[..least];
        let mut out = String::with_capacity(text.len());
        for line in text.lines() {
            for (index, stretch) in line.trim().split('"').enumerate() {
                out += if index == 0 { "" } else { "\"" };
                let mut rest = stretch;
                while let Some((cell, after)) = rest.split_once(gap).filter(|_| index % 2 == 0) {
                    out.extend([cell, "\t"]);
                    rest = after.trim_start_matches(' ');
                }
                out += rest;
            }
            out.push('\n');
        }
        out.into()
    }

    pub(super) fn reader(self, text: &[u8]) -> csv::Reader<&[u8]> {
        csv::ReaderBuilder::new().delimiter(self.delimiter()).has_headers(false).flexible(true).from_reader(text)
    }
}

/// Where a table's rows are.
#[derive(Debug)]
pub(super) struct Layout {
    pub dialect: Dialect,
    /// The header's cells; empty strings if there is none.
    pub names: Vec<String>,
    /// Where the first row begins in the [delimited](Dialect::delimited) text.
    pub start: usize,
    /// The decimal mark that the first rows agree on.
    pub mark: Option<DecimalMark>,
}

struct Record {
    cells: Vec<String>,
    range: std::ops::Range<usize>,
}

/// "85O", "$5" and "12kg" are no column's name. Taken for a header, such a row would be lost without a word.
fn is_mistyped_number(cell: &str) -> bool {
    let starts_with_digit =
        cell.chars().find(|letter| letter.is_alphanumeric()).is_some_and(|first| first.is_ascii_digit());
    starts_with_digit
        && cell.chars().filter(|letter| letter.is_alphabetic()).count() <= 3
        && !cell.contains([' ', ',', ';', '\t'])
}

impl Record {
    fn spellings(&self) -> impl Iterator<Item = Spelled> {
        self.cells.iter().map(|cell| match spelling::read(cell.as_bytes()) {
            Spelled::Word if is_mistyped_number(cell) => Spelled::Number(0.0),
            spelled => spelled,
        })
    }

    fn has_number(&self) -> bool {
        self.spellings().any(|cell| !matches!(cell, Spelled::Word | Spelled::Missing))
    }

    fn has_word(&self) -> bool {
        self.spellings().any(|cell| cell == Spelled::Word)
    }

    /// Whether a whole line is one number with a sign or unit beside it, as "12,5%" and "$1,200" are.
    fn is_amount(&self) -> bool {
        let signed = self.cells[0].trim_start_matches(|sign: char| !sign.is_alphanumeric() && sign != ',');
        let number = signed.trim_end_matches(|letter: char| !letter.is_ascii_digit() && !",;\t".contains(letter));
        number.split([',', '.']).all(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
    }

    fn is_comment(&self) -> bool {
        self.cells[0].starts_with('#') && self.cells[0].len() > 1 && !spelling::is_missing(self.cells[0].as_bytes())
    }

    /// A title that a spreadsheet padded to the table's width has only its first cell.
    fn is_title(&self) -> bool {
        self.has_word() && self.cells[1..].iter().all(String::is_empty)
    }

    /// The cells, less any that a trailing delimiter adds.
    fn width(&self) -> usize {
        self.cells.len() - usize::from(self.cells.last().is_some_and(String::is_empty))
    }
}

/// The first records of a text in one dialect.
struct Head {
    dialect: Dialect,
    records: Vec<Record>,
}

impl Head {
    fn new(dialect: Dialect, text: &str) -> Self {
        let text = dialect.delimited(text);
        let mut reader = dialect.reader(text.as_bytes());
        let mut record = csv::ByteRecord::new();
        let mut records = Vec::new();
        let mut start = 0;
        while reader.read_byte_record(&mut record).unwrap_or(false) {
            let cells: Vec<String> = record
                .iter()
                .take(super::MAX_COLUMNS + 1)
                .map(|cell| String::from_utf8_lossy(spelling::trim(cell)).into())
                .collect();
            let end = reader.position().byte() as usize;
            if cells.iter().any(|cell| !cell.is_empty()) && !text[start..end].trim_start().starts_with("sep=") {
                records.push(Record { cells, range: start..end });
            }
            start = end;
        }
        Self { dialect, records }
    }

    /// The layout whose header, or else first row, is the record at `index`.
    fn layout(&self, index: usize, is_header: bool) -> Layout {
        let first = &self.records[index];
        let rows = &self.records[index + usize::from(is_header)..];
        let shows = |mark| {
            rows.iter().flat_map(Record::spellings).any(|cell| matches!(cell, Spelled::Marked(_, own) if own == mark))
        };
        Layout {
            dialect: self.dialect,
            names: if is_header { first.cells.clone() } else { vec![String::new(); first.cells.len()] },
            start: if is_header { first.range.end } else { first.range.start },
            mark: match [DecimalMark::Point, DecimalMark::Comma].map(shows) {
                [true, false] => Some(DecimalMark::Point),
                [false, true] => Some(DecimalMark::Comma),
                _ => None,
            },
        }
    }

    /// The first record that names every wanted column.
    fn named(&self, wanted: &[&str]) -> Option<Layout> {
        let is_single = self.dialect == Dialect::Delimiter(NO_DELIMITER);
        let names_all = |record: &Record| {
            (is_single || record.cells.len() > 1 && !record.is_title())
                && wanted.iter().all(|name| record.cells.iter().any(|cell| same_column(cell, name)))
        };
        let index = self.records.iter().position(names_all).filter(|_| !wanted.is_empty())?;
        let is_aligned = self.records.get(index + 1).is_none_or(|row| row.width() == self.records[index].width());
        (is_aligned || matches!(self.dialect, Dialect::Delimiter(_))).then(|| self.layout(index, true))
    }

    /// The first record of a block that has several cells in most of its rows, and whether it is a header.
    fn block(&self) -> Option<(usize, bool)> {
        let is_wide = |record: &Record| record.cells.len() > 1 && !record.is_comment() && !record.is_title();
        let mut index = self.records.iter().position(is_wide)?;
        // Words above other words are a title if they have another width than the table.
        while let [first, second, third, ..] = &self.records[index..]
            && first.has_word()
            && second.has_word()
            && !second.has_number()
            && first.width() != second.width()
            && second.cells.len() == third.cells.len()
        {
            index += 1;
        }
        let rows = &self.records[index..];
        let is_block = 2 * rows.iter().filter(|record| record.cells.len() > 1).count() > rows.len();
        let is_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
        let is_aligned =
            matches!(self.dialect, Dialect::Delimiter(_)) || is_even && rows.iter().any(Record::has_number);
        // A first row that has numbers just where the next has them is no header.
        let is_word = |cell| cell == Spelled::Word;
        let is_like_next = rows[0].has_number()
            && rows.get(1).is_some_and(|next| next.spellings().map(is_word).eq(rows[0].spellings().map(is_word)));
        (is_block && is_aligned).then_some((index, rows[0].has_word() && !is_like_next))
    }
}

/// The delimiter of Excel's `sep=` line, or else those worth trying. A comma or a space may also be
/// part of a number, so they come last.
fn dialects(head: &str) -> Vec<Dialect> {
    if let Some([delimiter, b'\r' | b'\n' | b'"', ..]) =
        head.trim_start_matches('"').strip_prefix("sep=").map(str::as_bytes)
    {
        return vec![Dialect::Delimiter(*delimiter)];
    }
    let sample = &head.as_bytes()[..head.len().min(2048)];
    let sniffed = csv_nose::Sniffer::new().sniff_bytes(sample).ok().map(|found| found.dialect.delimiter);
    let delimiters =
        [b'\t', b';'].into_iter().chain(sniffed.filter(|delimiter| !b"\t;, :/#&".contains(delimiter))).chain([b',']);
    let present = delimiters.filter(|delimiter| head.as_bytes().contains(delimiter)).map(Dialect::Delimiter);
    present.chain([2, 1].into_iter().filter(|_| head.contains(' ')).map(Dialect::Aligned)).collect()
}

/// The names that the request asks for settle it where they can; otherwise the records' shapes do.
pub(super) fn find(text: &str, hints: &Hints) -> Result<Layout> {
    let line_ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).take_while(|&end| end < HEAD_BYTES);
    let end = line_ends.take(2 * HEAD_LINES).last().filter(|_| text.len() > 4096).map_or(text.len(), |end| end + 1);
    let head = &text[..if text[end..].contains(['\n', '\r']) { end } else { text.len() }];
    let single = Head::new(Dialect::Delimiter(NO_DELIMITER), head);
    let heads: Vec<Head> = dialects(head).into_iter().map(|dialect| Head::new(dialect, head)).collect();
    let Some(first_line) = single.records.iter().position(|record| !record.is_comment()) else {
        return Err(Error::invalid("the table is empty; send a header and some rows"));
    };

    let wanted: Vec<&str> =
        hints.columns.iter().map(|(name, _)| *name).filter(|_| hints.header != Some(false)).collect();
    let (delimited, aligned): (Vec<&Head>, Vec<&Head>) =
        heads.iter().partition(|head| matches!(head.dialect, Dialect::Delimiter(_)));
    if let Some(layout) = delimited.into_iter().chain([&single]).chain(aligned).find_map(|head| head.named(&wanted)) {
        return Ok(layout);
    }
    let block = heads.iter().find_map(|head| Some((head, head.block()?)));
    if let Some((head, (index, true))) = block {
        return Ok(head.layout(index, hints.header != Some(false)));
    }

    let lines = &single.records;
    let first_amount = lines.iter().rposition(|line| !line.is_amount()).map_or(0, |last_other| last_other + 1);
    if first_amount < 2 && lines[first_amount..].iter().any(|line| line.has_word() && line.cells[0].contains(',')) {
        return Ok(single.layout(0, hints.header.unwrap_or(first_amount == 1)));
    }
    let first_number =
        lines.iter().position(|line| !line.has_word()).filter(|&at| lines[at..].iter().all(|line| !line.has_word()));
    let first_number = first_number.filter(|&at| at < 2 || lines[at..].iter().any(Record::has_number));
    let header = first_number.and_then(|at| at.checked_sub(1)).filter(|&at| !lines[at].is_comment());
    match (first_number, header, block) {
        (_, Some(header), _) => Ok(single.layout(header, hints.header != Some(false))),
        (Some(at), None, Some((head, _)))
            if hints.decimal.is_none() && head.records.iter().all(|row| row.cells.len() > 1) =>
        {
            Err(Error::invalid(format!(
                "{:?} could be one number or several columns; add a header line, or say which mark is the decimal one with \"decimal\"",
                lines[at].cells[0]
            )))
        }
        (Some(at), None, _) => Ok(single.layout(at, hints.header == Some(true))),
        (None, _, Some((head, (index, _)))) => Ok(head.layout(index, hints.header == Some(true))),
        (None, _, None) => Ok(single.layout(first_line, hints.header.unwrap_or(lines[first_line].has_word()))),
    }
}
