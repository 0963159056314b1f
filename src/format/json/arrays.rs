//! Reading an array, which may be written out or be a column of the request's table.

use std::borrow::Cow;
use std::collections::HashMap;

use super::Node;
use crate::domain::{Column, Domain, Pieces};
use crate::error::{Error, Result, list, quote, show};
use crate::format::table::{Equals, Reading, View};
use crate::model::data::Labelled;

/// A column of the table, or the test of one for a value.
struct Reference<'a> {
    view: &'a View<'a>,
    column: usize,
    equals: Option<Equals<'a>>,
}

fn is_outcome(x: f64) -> bool {
    // One test, since a branch on which of them it is cannot be predicted.
    x * (x - 1.0) == 0.0
}

impl<'a> Node<'a> {
    /// The same value, with its columns reading the rows of `view`.
    pub(crate) fn reading<'v>(self, view: Option<&'v View<'v>>) -> Node<'v>
    where
        'a: 'v,
    {
        Node { document: self.document, at: self.at, view }
    }

    /// The rows that columns stand for here.
    pub(crate) fn view(self) -> Result<&'a View<'a>> {
        self.view.ok_or_else(|| {
            self.invalid("this needs a table; send the request as a form: curl -F table=@file.csv -F request='{…}'")
        })
    }

    /// The column that this string names.
    fn find_column(self) -> Result<usize> {
        self.view()?.table.find(self.text()?).map_err(|error| self.blame(error))
    }

    fn reference(self) -> Result<Reference<'a>> {
        if let Some((key, value)) = self.entries().find(|(key, _)| !["column", "equals"].contains(key)) {
            return Err(value.invalid(format!(
                "unknown field {}; the fields here are {}",
                quote(key),
                list(["column", "equals"])
            )));
        }
        let read = |value: Node<'a>| {
            let number = || Some(Equals::Number(value.as_number().or(value.as_flag().map(f64::from))?));
            value
                .as_text()
                .map(Equals::Text)
                .or_else(number)
                .ok_or_else(|| value.must_be("a string, a number or a boolean"))
        };
        let column = self.require("column")?.find_column()?;
        Ok(Reference { view: self.view()?, column, equals: self.field("equals").map(read).transpose()? })
    }

    pub(super) fn cell_must_be(self, index: usize, rule: &str) -> Error {
        self.reference().map_or_else(|error| error, |cells| self.blame(cells.view.must_be(cells.column, index, rule)))
    }

    /// Calls `visit` with this and each value inside it that is not a number, and with its key.
    fn walk(self, key: &'a str, visit: &mut impl FnMut(&'a str, Self)) {
        visit(key, self);
        self.entries().for_each(|(key, value)| value.walk(key, visit));
        if self.is_list() && self.item(0).as_number().is_none() {
            self.children().for_each(|item| item.walk(key, visit));
        }
    }

    /// The columns that are named in here, and how they are likely to be wanted.
    pub(crate) fn named_columns(self) -> Vec<(&'a str, Reading)> {
        let mut columns = Vec::new();
        self.walk("", &mut |key, node| {
            let is_labels = ["names", "labels"].contains(&key) || node.field("equals").is_some();
            let column =
                node.field("column").map(|name| (name, if is_labels { Reading::Labels } else { Reading::Numbers }));
            let by = node.field("by").filter(|_| ["arms", "groups"].contains(&key)).map(|name| (name, Reading::Labels));
            columns.extend(column.or(by).and_then(|(name, reading)| Some((name.as_text()?, reading))));
        });
        columns
    }

    /// The columns in here that are tested for a value that none of their cells is.
    pub(crate) fn unmatched_columns(self) -> Vec<&'a str> {
        let mut columns = Vec::new();
        self.walk("", &mut |_, node| {
            if let Some(Ok(Reference { view, column, equals: Some(value) })) =
                node.is_column().then(|| node.reference())
            {
                columns.extend((view.has(column, value) == Ok(false)).then_some(view.table.names[column].as_str()));
            }
        });
        columns
    }

    /// An array of numbers in `domain`.
    pub fn numbers(self, domain: Domain) -> Result<Column> {
        if self.is_column() {
            let Reference { view, column, equals } = self.reference()?;
            let values = equals.map_or_else(|| view.numbers(column, domain), |value| view.indicator(column, value));
            return values
                .and_then(|values| equals.map_or(Ok(()), |_| domain.check_all(&values)).map(|()| values))
                .map_err(|error| self.blame(error));
        } else if !self.is_list() {
            return Err(self.must_be("an array of numbers"));
        }
        let shared = self.document.tape.slice(self.at + 1, self.extent() - 1);
        if domain.contains_all(&shared) {
            return Ok(shared);
        }
        self.children().map(|item| item.number(domain)).collect()
    }

    /// The same, or one number, in whatever pieces hold it without a copy.
    pub fn pieces(self, domain: Domain) -> Result<Pieces> {
        match self.is_column().then(|| self.reference()).transpose()? {
            Some(Reference { view, column, equals: None }) => {
                view.pieces(column, domain).map(Pieces::new).map_err(|error| self.blame(error))
            }
            _ => Ok(Pieces::new(vec![self.number_or_numbers(domain)?])),
        }
    }

    /// An array of numbers, or one number as an array of one.
    pub fn number_or_numbers(self, domain: Domain) -> Result<Column> {
        if self.is_array() { self.numbers(domain) } else { Ok(vec![self.number(domain)?].into()) }
    }

    /// An array of 0, 1, `false` and `true`, as `rule` says.
    pub fn outcomes(self, rule: &str) -> Result<Column> {
        if self.is_column() {
            let values = self.numbers(Domain::Extended)?;
            return values
                .iter()
                .position(|&x| !is_outcome(x))
                .map_or(Ok(values), |index| Err(self.cell_must_be(index, rule)));
        }
        let outcome =
            |item: Self| item.as_number().or_else(|| item.as_flag().map(f64::from)).filter(|&x| is_outcome(x));
        self.items()?.map(|item| outcome(item).ok_or_else(|| item.must_be(rule))).collect()
    }

    /// Whether this is an array of 0, 1, `false` and `true` alone.
    pub fn has_only_outcomes(self) -> bool {
        match self.is_column().then(|| self.reference()) {
            Some(Ok(Reference { view, column, equals })) => {
                equals.is_some() || view.all(column, is_outcome) == Ok(true)
            }
            _ => self.outcomes("").is_ok(),
        }
    }

    /// The cells of the column that this string names, as labels.
    pub(crate) fn column_labels(self) -> Result<Labelled> {
        let column = self.find_column()?;
        self.view()?.labels(column).map_err(|error| self.blame(error))
    }

    /// An array of labels. A number stands for the label that spells it, as the default labels do.
    pub fn labels(self) -> Result<Labelled> {
        if self.is_column() {
            self.reference()?;
            self.forbid(&["equals"], "makes numbers, and labels are wanted here; leave it out")?;
            return self.require("column")?.column_labels();
        }
        let mut names = Vec::new();
        let mut codes = Vec::new();
        let mut code_of = HashMap::new();
        for item in self.items()? {
            let label = item.as_text().map(Cow::from).or_else(|| Some(show(item.as_number()?).into()));
            let code = code_of.entry(label.ok_or_else(|| item.must_be("a label"))?).or_insert_with_key(|label| {
                names.push(label.to_string());
                names.len() as u32 - 1
            });
            codes.push(*code);
        }
        Ok(Labelled { names, codes: codes.into() })
    }

    /// An array of strings.
    pub fn texts(self) -> Result<Vec<String>> {
        if self.is_column() {
            let Labelled { names, codes } = self.labels()?;
            self.view()?.table.charge(codes.iter().map(|&code| 40 + names[code as usize].len()).sum())?;
            return Ok(codes.iter().map(|&code| names[code as usize].clone()).collect());
        }
        self.items()?.map(|item| item.text().map(str::to_owned)).collect()
    }
}
