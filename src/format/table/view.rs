//! The rows of a table that a request or one of its arms reads.

use super::column::Doubt;
use super::spelling::{self, Spelled};
use super::{Reading, Table};
use crate::domain::{Column, Domain};
use crate::error::{Error, Result};
use crate::model::data::{Labelled, label_order};

/// The value that a column is tested for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Equals<'a> {
    Text(&'a str),
    Number(f64),
}

impl Equals<'_> {
    fn matches(self, cell: &str) -> bool {
        match (self, spelling::read(cell.as_bytes())) {
            (Self::Text(text), _) => super::same_column(cell, text),
            (Self::Number(wanted), Spelled::Number(own) | Spelled::Marked(own, _) | Spelled::Either(own, _)) => {
                own == wanted
            }
            (Self::Number(wanted), Spelled::Flag(flag)) => f64::from(flag) == wanted,
            (Self::Number(_), _) => false,
        }
    }
}

/// Some of a table's rows, in order.
pub(crate) struct View<'a> {
    pub table: &'a Table<'a>,
    /// None for all of them.
    rows: Option<Vec<u32>>,
    /// Whether `"missing": "drop"` is open to the request.
    may_drop: bool,
}

impl std::fmt::Debug for View<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{} rows", self.len())
    }
}

impl<'a> View<'a> {
    /// The rows that have no missing cell in the `complete` columns.
    pub(crate) fn new(table: &'a Table<'a>, complete: &[(&str, Reading)], may_drop: bool) -> Result<Self> {
        let mut rows: Option<Vec<u32>> = None;
        for (column, reading) in complete.iter().filter_map(|(name, reading)| Some((table.find(name).ok()?, *reading)))
        {
            table.work.check()?;
            let is_missing: Vec<bool> = if reading == Reading::Labels {
                let labels = table.labels(column)?;
                let by_code: Vec<bool> =
                    labels.names.iter().map(|name| spelling::is_missing(name.as_bytes())).collect();
                labels.codes.iter().map(|&code| by_code[code as usize]).collect()
            } else {
                let numbers = table.numbers(column)?;
                let mut is_missing: Vec<bool> = numbers.pieces.iter().flatten().map(|value| value.is_nan()).collect();
                numbers.words.iter().for_each(|&row| is_missing[row as usize] = false);
                is_missing
            };
            if is_missing.contains(&true) {
                rows.get_or_insert_with(|| (0..table.rows as u32).collect()).retain(|&row| !is_missing[row as usize]);
            }
        }
        (table.charge)(4 * rows.as_ref().map_or(0, Vec::capacity))?;
        Ok(Self { table, rows, may_drop })
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.as_ref().map_or(self.table.rows, Vec::len)
    }

    fn row(&self, index: usize) -> usize {
        self.rows.as_ref().map_or(index, |rows| rows[index] as usize)
    }

    /// The error for the cell at `index` of this view, which breaks `rule`.
    pub(crate) fn must_be(&self, column: usize, index: usize, rule: &str) -> Error {
        Error::invalid(format!("{}, but must be {rule}", self.table.describe(self.row(index), column)))
    }

    fn missing(&self, column: usize, index: usize) -> Error {
        let way_out =
            if self.may_drop { r#", or send "missing": "drop" to leave such rows out"# } else { " or remove the row" };
        Error::invalid(format!(
            "{}, a missing value; fill it in{way_out}",
            self.table.describe(self.row(index), column)
        ))
    }

    /// A column of numbers in `domain`, in the pieces that hold it.
    pub(crate) fn pieces(&self, column: usize, domain: Domain) -> Result<Vec<Column>> {
        let numbers = self.table.numbers(column)?;
        if let Some((row, doubt)) =
            numbers.doubt.filter(|(_, doubt)| *doubt != Doubt::AsCount || domain == Domain::Count)
        {
            let cause = match doubt {
                Doubt::Conflicting => "which has another decimal mark than the rest; write them all alike",
                _ => {
                    r#"which could be a decimal or thousands; say which mark is the decimal one with "decimal": "." or ",""#
                }
            };
            return Err(Error::invalid(format!("{}, {cause}", self.table.describe(row as usize, column))));
        }
        let pieces = match &self.rows {
            Some(rows) => {
                let mut values = Vec::with_capacity(rows.len());
                select(&numbers.pieces, rows).for_each(|value| values.push(value));
                vec![self.copied(values)?]
            }
            None => numbers.pieces.clone(),
        };
        if pieces.iter().all(|piece| domain.contains_all(piece)) {
            return Ok(pieces);
        }
        let (index, value) = pieces
            .iter()
            .flatten()
            .enumerate()
            .find(|(_, value)| !domain.contains(**value))
            .ok_or_else(Error::internal)?;
        Err(if numbers.words.binary_search(&(self.row(index) as u32)).is_ok() {
            self.must_be(column, index, r#"a number; correct the cell, or count one label with "equals""#)
        } else if value.is_nan() {
            self.missing(column, index)
        } else {
            self.must_be(column, index, domain.rule())
        })
    }

    /// Whether every number of a column passes `test`.
    pub(crate) fn all(&self, column: usize, test: impl Fn(f64) -> bool) -> Result<bool> {
        let pieces = &self.table.numbers(column)?.pieces;
        Ok(match &self.rows {
            Some(rows) => select(pieces, rows).all(test),
            None => pieces.iter().flatten().copied().all(test),
        })
    }

    /// A column of numbers in `domain`, in one piece.
    pub(crate) fn numbers(&self, column: usize, domain: Domain) -> Result<Column> {
        match &self.pieces(column, domain)?[..] {
            [whole] => Ok(whole.clone()),
            pieces => self.copied(pieces.iter().map(|piece| &piece[..]).collect::<Vec<_>>().concat()),
        }
    }

    fn copied(&self, values: Vec<f64>) -> Result<Column> {
        (self.table.charge)(8 * values.len()).map(|()| values.into())
    }

    /// A column as labels. Only those that these rows have are named.
    pub(crate) fn labels(&self, column: usize) -> Result<Labelled> {
        let all = self.table.labels(column)?;
        (self.table.charge)(4 * self.len())?;
        let is_sound =
            |name: &String| !spelling::is_missing(name.as_bytes()) && !name.contains(char::REPLACEMENT_CHARACTER);
        if self.rows.is_none() && all.names.iter().all(is_sound) {
            return Ok(Labelled { names: all.names.clone(), codes: all.codes.clone() });
        }
        let mut own_codes = vec![u32::MAX; all.names.len()];
        let mut names = Vec::new();
        let mut codes = Vec::with_capacity(self.len());
        for index in 0..self.len() {
            let code = all.codes[self.row(index)] as usize;
            if own_codes[code] == u32::MAX {
                let name = &all.names[code];
                if spelling::is_missing(name.as_bytes()) {
                    return Err(self.missing(column, index));
                } else if name.contains(char::REPLACEMENT_CHARACTER) {
                    return Err(self.must_be(column, index, "UTF-8; save the file as CSV in UTF-8"));
                }
                own_codes[code] = names.len() as u32;
                names.push(name.clone());
            }
            codes.push(own_codes[code]);
        }
        Ok(Labelled { names, codes: codes.into() })
    }

    /// 1 where a cell is `value`, and otherwise 0.
    pub(crate) fn indicator(&self, column: usize, value: Equals) -> Result<Column> {
        let Labelled { names, codes } = self.labels(column)?;
        let by_code: Vec<f64> = names.iter().map(|name| value.matches(name).into()).collect();
        self.copied(codes.iter().map(|&code| by_code[code as usize]).collect())
    }

    /// Whether any cell of a column is `value`.
    pub(crate) fn has(&self, column: usize, value: Equals) -> Result<bool> {
        Ok(self.table.labels(column)?.names.iter().any(|name| value.matches(name)))
    }

    /// One view for each of the `groups` of these rows, with its name, in sorted order.
    pub(crate) fn split(&self, groups: Labelled) -> Vec<(String, Self)> {
        let mut sizes = vec![0; groups.names.len()];
        groups.codes.iter().for_each(|&code| sizes[code as usize] += 1);
        let mut rows: Vec<Vec<u32>> = sizes.into_iter().map(Vec::with_capacity).collect();
        groups.codes.iter().enumerate().for_each(|(index, &code)| rows[code as usize].push(self.row(index) as u32));
        let view =
            |code: usize| (groups.names[code].clone(), Self { rows: Some(std::mem::take(&mut rows[code])), ..*self });
        label_order(&groups.names).into_iter().map(view).collect()
    }
}

/// The values at the rising `rows`.
fn select(pieces: &[Column], mut rows: &[u32]) -> impl Iterator<Item = f64> {
    let mut end = 0;
    pieces.iter().flat_map(move |piece| {
        let first = end;
        end += piece.len();
        let inside;
        (inside, rows) = rows.split_at(rows.partition_point(|&row| (row as usize) < end));
        inside.iter().map(move |&row| piece[row as usize - first])
    })
}
