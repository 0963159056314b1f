//! Columns of text as they are collected, cell by cell and in pieces that are joined afterwards.

use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Serialize;

use super::spelling::{self, DecimalMark, Spelled};
use crate::domain::Column;
use crate::model::data::Labelled;

/// A column as numbers. A cell that is missing, or no number, is NaN.
#[derive(Debug, Default)]
pub(super) struct Numbers {
    /// In the pieces in which the file holds them, or in which they were read.
    pub pieces: Vec<Column>,
    /// The rows whose cells are words.
    pub words: Vec<u32>,
    /// A row that could be two numbers.
    pub doubt: Option<(u32, Doubt)>,
}

/// Why a cell could be two numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Doubt {
    /// Nothing says which mark is the decimal one.
    Ambiguous,
    /// It is most likely a decimal, but a count would not be written so.
    AsCount,
    /// Other cells, or the request, have the other decimal mark.
    Conflicting,
}

/// What the rest of the file says about its numbers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Convention {
    /// The request's decimal mark.
    pub stated: Option<DecimalMark>,
    /// The one that the first rows show, in any column.
    pub shown: Option<DecimalMark>,
    pub delimiter: u8,
}

#[derive(Default)]
pub(super) struct NumberSink {
    pieces: Vec<Vec<f64>>,
    rows: u32,
    words: Vec<u32>,
    /// By mark: the first row that only it explains, and the rows that it may group.
    marked: [Option<u32>; 2],
    either: [Vec<u32>; 2],
    has_plain: bool,
}

impl NumberSink {
    pub(super) fn with_capacity(rows: usize) -> Self {
        Self { pieces: vec![Vec::with_capacity(rows)], ..Self::default() }
    }

    #[inline]
    pub(super) fn push(&mut self, cell: &[u8]) {
        let value = match spelling::read(cell) {
            Spelled::Number(number) => {
                self.has_plain = true;
                number
            }
            Spelled::Marked(number, mark) => {
                self.marked[mark as usize].get_or_insert(self.rows);
                number
            }
            Spelled::Either(number, mark) => {
                // Once a mark is known to be the decimal one, it groups nothing.
                if self.marked[mark as usize].is_none() {
                    self.either[mark as usize].push(self.rows);
                }
                number
            }
            Spelled::Flag(flag) => flag.into(),
            Spelled::Missing => f64::NAN,
            Spelled::Word => {
                self.words.push(self.rows);
                f64::NAN
            }
        };
        self.pieces[0].push(value);
        self.rows += 1;
    }

    pub(super) fn append(&mut self, later: Self) {
        let shifted = |row: &u32| row + self.rows;
        self.words.extend(later.words.iter().map(shifted));
        for mark in 0..2 {
            self.marked[mark] = self.marked[mark].or(later.marked[mark].as_ref().map(shifted));
            self.either[mark].extend(later.either[mark].iter().map(shifted));
        }
        self.has_plain |= later.has_plain;
        self.rows += later.rows;
        self.pieces.extend(later.pieces);
    }

    pub(super) fn finish(mut self, convention: Convention) -> Numbers {
        let [point, comma] = self.marked;
        let own = point.map(|_| DecimalMark::Point).or(comma.map(|_| DecimalMark::Comma));
        let mark = convention.stated.or(own).or(convention.shown);
        let doubt = match mark {
            Some(mark) => {
                let other = 1 - mark as usize;
                self.regroup(other);
                self.marked[other].map(|row| (row, Doubt::Conflicting))
            }
            None => self.unsettled(convention.delimiter),
        };
        Numbers { pieces: self.pieces.into_iter().map(Column::from).collect(), words: self.words, doubt }
    }

    /// Takes `mark` as grouping thousands wherever it may.
    fn regroup(&mut self, mark: usize) {
        let mut rows = self.either[mark].iter().peekable();
        if rows.peek().is_some() {
            for (value, row) in self.pieces.iter_mut().flatten().zip(0..) {
                if rows.next_if_eq(&&row).is_some() {
                    *value = (*value * 1000.0).round();
                }
            }
        }
    }

    /// A point is decimal in most files. Not surely so between semicolons, or beside whole numbers.
    fn unsettled(&self, delimiter: u8) -> Option<(u32, Doubt)> {
        let [points, commas] = &self.either;
        match (commas.first(), points.first()) {
            (Some(&row), _) => Some((row, Doubt::Ambiguous)),
            (None, row) if delimiter == b',' => Some((*row.filter(|_| self.has_plain)?, Doubt::AsCount)),
            (None, row) => {
                Some((*row?, if delimiter == b';' || self.has_plain { Doubt::Ambiguous } else { Doubt::AsCount }))
            }
        }
    }
}

/// Collects a column as labels.
#[derive(Debug, Default)]
pub(super) struct LabelSink {
    /// The distinct cells, in the order of their codes.
    cells: IndexSet<Vec<u8>, foldhash::fast::RandomState>,
    codes: Vec<u32>,
}

impl LabelSink {
    pub(super) fn with_capacity(rows: usize) -> Self {
        Self { codes: Vec::with_capacity(rows), ..Self::default() }
    }

    pub(super) fn distinct(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    fn code(&mut self, cell: &[u8]) -> u32 {
        let known = match self.cells.len() {
            ..=4 => self.cells.iter().position(|known| spelling::same_bytes(known, cell)),
            _ => self.cells.get_index_of(cell),
        };
        known.unwrap_or_else(|| self.cells.insert_full(cell.to_vec()).0) as u32
    }

    #[inline]
    pub(super) fn push(&mut self, cell: &[u8]) {
        let code = self.code(cell);
        self.codes.push(code);
    }

    pub(super) fn append(&mut self, later: Self) {
        let recoded: Vec<u32> = later.cells.iter().map(|cell| self.code(cell)).collect();
        self.codes.extend(later.codes.iter().map(|&code| recoded[code as usize]));
    }

    pub(super) fn finish(self) -> Labelled {
        let names = self.cells.iter().map(|cell| String::from_utf8_lossy(cell).into_owned()).collect();
        Labelled { names, codes: self.codes.into() }
    }
}

/// What a column holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ColumnType {
    #[default]
    Empty,
    Boolean,
    Number,
    Text,
}

/// A column's type, and how many of its cells are missing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    pub kind: ColumnType,
    pub missing: usize,
}

impl Census {
    pub(super) fn push(&mut self, cell: &[u8]) {
        let kind = match spelling::read(cell) {
            Spelled::Missing => ColumnType::Empty,
            Spelled::Flag(_) => ColumnType::Boolean,
            Spelled::Word => ColumnType::Text,
            _ => ColumnType::Number,
        };
        self.append(Self { kind, missing: usize::from(kind == ColumnType::Empty) });
    }

    pub(super) fn append(&mut self, later: Self) {
        self.kind = self.kind.max(later.kind);
        self.missing += later.missing;
    }
}
