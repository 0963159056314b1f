//! Tables in: CSV as people save it, and Arrow. Only the columns that a request names are read.

mod arrow;
mod column;
mod gzip;
mod layout;
mod spelling;
mod text;
mod view;

use std::sync::OnceLock;

pub(crate) use column::{Census, ColumnType};
use column::{Convention, LabelSink, Numbers};
pub(crate) use spelling::DecimalMark;
pub(crate) use view::{Equals, View};

use crate::error::{Error, Result, at_most, list, quote};
use crate::model::data::Labelled;
use crate::work::Work;

/// The most columns of a table.
pub const MAX_COLUMNS: usize = 10_000;

/// Files that are often sent for a table, by their first bytes, and what to do instead.
const OTHER_FORMATS: [(&[u8], &str); 3] = [
    (b"PK\x03\x04", "a workbook or a zip archive; save the sheet as CSV"),
    (b"\xd0\xcf\x11\xe0", "a workbook; save the sheet as CSV"),
    (b"PAR1", "a Parquet file; write it as Arrow or CSV"),
];

/// How a column is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reading {
    Numbers,
    Labels,
    Census,
}

/// What a request says about its table.
#[derive(Debug, Default)]
pub(crate) struct Hints<'a> {
    /// The columns that it names, and how it is likely to want them.
    pub columns: Vec<(&'a str, Reading)>,
    pub decimal: Option<DecimalMark>,
    pub header: Option<bool>,
}

/// Takes bytes from the memory budget.
pub(crate) type Charge<'a> = &'a (dyn Fn(usize) -> Result<()> + Sync);

enum Source {
    Text(text::Text),
    Arrow(arrow::Batches),
}

/// A table, with each column read when it is first wanted.
pub(crate) struct Table<'a> {
    pub names: Vec<String>,
    pub rows: usize,
    pub has_header: bool,
    source: Source,
    decimal: Option<DecimalMark>,
    numbers: Vec<OnceLock<Numbers>>,
    labels: Vec<OnceLock<Labelled>>,
    charge: Charge<'a>,
    work: &'a Work,
}

/// Whether two names differ at most in letter case and padding.
fn same_column(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

fn column_name(given: &str, index: usize) -> String {
    if given.is_empty() { format!("column {}", index + 1) } else { given.to_owned() }
}

fn check_width(columns: usize) -> Result<()> {
    at_most(MAX_COLUMNS, columns, "or more columns in the table")
}

impl<'a> Table<'a> {
    /// Finds the columns and reads those that `hints` names. Unpacked, the table may have `most_bytes`.
    pub(crate) fn read(
        bytes: Vec<u8>,
        hints: &Hints,
        most_bytes: usize,
        charge: Charge<'a>,
        work: &'a Work,
    ) -> Result<Self> {
        let bytes = if gzip::is_gzip(&bytes) { gzip::unpack(&bytes, most_bytes, charge, work)? } else { bytes };
        if let Some((_, advice)) = OTHER_FORMATS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
            return Err(Error::invalid(format!("the table is {advice}")));
        }
        let source = match arrow::is_arrow(&bytes) {
            true => Source::Arrow(arrow::Batches::new(bytes, most_bytes, charge, work)?),
            false => Source::Text(text::Text::new(bytes, hints)?),
        };
        let (given, rows) = match &source {
            Source::Text(text) => (&text.layout.names, text.most_rows),
            Source::Arrow(batches) => (&batches.names, batches.rows),
        };
        check_width(given.len())?;
        let names: Vec<String> = given.iter().enumerate().map(|(index, name)| column_name(name, index)).collect();
        let mut seen = std::collections::HashSet::new();
        if let Some(name) = names.iter().find(|name| !seen.insert(*name)) {
            return Err(Error::invalid(format!(
                "the table's header line has the column {} twice; rename one",
                quote(name)
            )));
        }
        let mut table = Self {
            has_header: given.iter().any(|name| !name.is_empty()),
            numbers: names.iter().map(|_| OnceLock::new()).collect(),
            labels: names.iter().map(|_| OnceLock::new()).collect(),
            decimal: hints.decimal,
            names,
            rows,
            source,
            charge,
            work,
        };
        let known = |(name, reading): &(&str, Reading)| Some((table.find(name).ok()?, *reading));
        let wanted: std::collections::BTreeSet<_> = hints.columns.iter().filter_map(known).collect();
        table.rows = table.load(&Vec::from_iter(wanted))?;
        Ok(table)
    }

    /// The column of this name, or else the one whose name differs only in letter case.
    pub(crate) fn find(&self, name: &str) -> Result<usize> {
        let mut similar = (0..self.names.len()).filter(|&column| same_column(&self.names[column], name));
        let found = self
            .names
            .iter()
            .position(|known| known == name)
            .or_else(|| similar.next().filter(|_| similar.next().is_none()));
        found.ok_or_else(|| {
            let note = if self.has_header { "" } else { "no header line, so " };
            let names = list(self.names.iter().map(String::as_str));
            Error::invalid(format!("there is no column {}; the table has {note}the columns {names}", quote(name)))
        })
    }

    /// Reads some columns, all in one pass over a text, and returns the number of rows.
    fn load(&self, wanted: &[(usize, Reading)]) -> Result<usize> {
        let is_copied = |(column, _): &&(usize, Reading)| !matches!(&self.source, Source::Arrow(batches) if batches.is_plain(*column));
        (self.charge)(8 * self.rows * wanted.iter().filter(is_copied).count())?;
        let keep_labels = |column: usize, labels: LabelSink| {
            (self.charge)(100 * labels.distinct()).map(|()| drop(self.labels[column].set(labels.finish())))
        };
        match &self.source {
            Source::Text(text) => {
                let (pass, numbers) = text.read(wanted, self.work)?;
                numbers.into_iter().for_each(|(column, numbers)| drop(self.numbers[column].set(numbers)));
                pass.labels.into_iter().try_for_each(|(column, labels)| keep_labels(column, labels))?;
                Ok(pass.rows)
            }
            Source::Arrow(batches) => {
                let convention = Convention { stated: self.decimal, shown: None, delimiter: b',' };
                for &(column, reading) in wanted {
                    match reading {
                        Reading::Numbers => {
                            drop(self.numbers[column].set(batches.numbers(column, convention, self.work)?))
                        }
                        _ => keep_labels(column, batches.labels(column, self.charge, self.work)?)?,
                    }
                }
                Ok(batches.rows)
            }
        }
    }

    fn loaded<'t, T>(&self, cell: &'t OnceLock<T>, column: usize, reading: Reading) -> Result<&'t T> {
        if cell.get().is_none() {
            self.load(&[(column, reading)])?;
        }
        cell.get().ok_or_else(Error::internal)
    }

    fn numbers(&self, column: usize) -> Result<&Numbers> {
        self.loaded(&self.numbers[column], column, Reading::Numbers)
    }

    fn labels(&self, column: usize) -> Result<&Labelled> {
        self.loaded(&self.labels[column], column, Reading::Labels)
    }

    /// Refuses an empty line that may be a gap, for a route to which the rows' places matter.
    pub(crate) fn check_unbroken(&self) -> Result<()> {
        let (Source::Text(text), 1) = (&self.source, self.names.len()) else { return Ok(()) };
        text.inner_empty_line().map_or(Ok(()), |line| {
            Err(Error::invalid(format!(
                "line {line} of the table is empty, a missing value; fill it in or remove the line"
            )))
        })
    }

    /// Takes the memory of a copy from the budget.
    pub(crate) fn charge(&self, bytes: usize) -> Result<()> {
        (self.charge)(bytes)
    }

    /// Each column's type and missing cells.
    pub(crate) fn census(&self) -> Result<Vec<Census>> {
        let columns = 0..self.names.len();
        match &self.source {
            Source::Text(text) => {
                let (pass, _) =
                    text.read(&columns.map(|column| (column, Reading::Census)).collect::<Vec<_>>(), self.work)?;
                Ok(pass.censuses.into_iter().map(|(_, census)| census).collect())
            }
            Source::Arrow(batches) => self.work.map(columns.collect(), |column| Ok(batches.census(column, self.work))),
        }
    }

    /// Where a cell is and what it holds: `the column "x" at line 7 is "abc"`.
    fn describe(&self, row: usize, column: usize) -> String {
        let (unit, (place, cell)) = match &self.source {
            Source::Text(text) => ("line", text.locate(row, column)),
            Source::Arrow(batches) => ("row", (row + 1, batches.cell(row, column))),
        };
        let cell = if cell.is_empty() { "empty".to_owned() } else { quote(&cell) };
        format!("the column {} at {unit} {place} is {cell}", quote(&self.names[column]))
    }
}
