//! Reading one value of a request. Every refusal names the value and carries its pointer.

use super::document::{Document, Word};
use crate::domain::{Domain, MAX_COUNT};
use crate::error::{Error, Result, at_most, pointer_step, quote, show};
use crate::format::table::View;

/// A value inside a [`Document`].
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    pub(super) document: &'a Document,
    /// Its place on the tape.
    pub(super) at: usize,
    /// The rows that a column's name stands for here.
    pub(super) view: Option<&'a View<'a>>,
}

impl Document {
    /// The top-level value.
    pub fn root(&self) -> Node<'_> {
        Node { document: self, at: 0, view: None }
    }
}

impl<'a> Node<'a> {
    fn word(self) -> Word {
        Word::unpack(self.document.tape[self.at])
    }

    /// The value at another place of the same document.
    pub fn moved_to(self, at: usize) -> Self {
        Self { at, ..self }
    }

    /// The tape position after this value.
    fn end(self) -> usize {
        match self.word() {
            Word::Array(end) | Word::Object(end) => end,
            _ => self.at + 1,
        }
    }

    /// How many values and keys this is made of, itself included.
    pub fn extent(self) -> usize {
        self.end() - self.at
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> + Clone {
        let end = self.end();
        let from = move |at: usize| (at < end).then_some(Self { at, ..self });
        std::iter::successors(from(self.at + 1), move |child| from(child.end()))
    }

    /// An object's keys and values in order; nothing for other values.
    pub fn entries(self) -> impl Iterator<Item = (&'a str, Self)> {
        let end = if matches!(self.word(), Word::Object(_)) { self.end() } else { 0 };
        let mut at = self.at + 1;
        std::iter::from_fn(move || {
            let key = (at < end).then_some(self.moved_to(at))?;
            let value = self.moved_to(at + 1);
            at = value.end();
            Some((key.as_text()?, value))
        })
    }

    /// Whether this is `null`.
    pub fn is_null(self) -> bool {
        self.word() == Word::Null
    }

    /// Whether this is an array that is written out.
    pub fn is_list(self) -> bool {
        matches!(self.word(), Word::Array(_))
    }

    /// Whether this names a table's column.
    pub fn is_column(self) -> bool {
        self.extent() <= 7 && self.field("column").is_some_and(|name| name.as_text().is_some())
    }

    /// Whether this is an array, or a column that stands for one.
    pub fn is_array(self) -> bool {
        self.is_list() || self.is_column()
    }

    /// Whether this is an object, and not one that names a column.
    pub fn is_object(self) -> bool {
        matches!(self.word(), Word::Object(_)) && !self.is_column()
    }

    /// The string, if this is one.
    pub fn as_text(self) -> Option<&'a str> {
        match self.word() {
            Word::Text(n) => Some(self.document.string(n)),
            _ => None,
        }
    }

    /// The number, if this is one or names an infinity.
    pub fn as_number(self) -> Option<f64> {
        match (self.word(), self.as_text()) {
            (Word::Number(x), _) => Some(x),
            (_, Some("Infinity")) => Some(f64::INFINITY),
            (_, Some("-Infinity")) => Some(f64::NEG_INFINITY),
            _ => None,
        }
    }

    /// The boolean, if this is one.
    pub fn as_flag(self) -> Option<bool> {
        match self.word() {
            Word::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    /// An object's field, unless it is absent or `null`. Other fields are not checked.
    pub fn field(self, name: &str) -> Option<Self> {
        self.entries().find(|(key, value)| *key == name && !value.is_null()).map(|(_, value)| value)
    }

    /// An array's item by position; this value itself if it is no array.
    pub fn item(self, index: usize) -> Self {
        self.children().nth(index).filter(|_| self.is_list()).unwrap_or(self)
    }

    /// The JSON Pointer to this value within its request, and its name in a message: `a`, or `data[3]`.
    fn locate(self) -> (String, String) {
        let mut pointer = String::new();
        let mut name = "the request".to_owned();
        let mut parent = self.document.root();
        while parent.at != self.at {
            let holds = |child: Self| self.at < child.end();
            if let Some((key, child)) = parent.entries().find(|(_, child)| holds(*child)) {
                pointer += &pointer_step(key);
                name = key.chars().take(60).collect();
                parent = child;
            } else if let Some((index, child)) = parent.children().enumerate().find(|(_, child)| holds(*child)) {
                // The step into a batch is added by whoever runs it.
                if parent.at > 0 {
                    pointer += &format!("/{index}");
                }
                name += &format!("[{index}]");
                parent = child;
            }
        }
        (pointer, name)
    }

    /// Places an error from the compute layer at or below this value.
    pub fn blame(self, error: Error) -> Error {
        let Some(rule) = &error.rule else { return error.under(&self.locate().0) };
        let mut node = self;
        for step in error.pointer.split('/').skip(1) {
            node = match step.parse() {
                Ok(index) if node.is_column() => return node.cell_must_be(index, rule),
                Ok(index) if !node.is_object() => node.item(index),
                _ => node.field(step).unwrap_or(node),
            };
        }
        node.must_be(rule)
    }

    /// An `invalid_request` error at this value.
    pub fn invalid(self, detail: impl Into<String>) -> Error {
        self.blame(Error::invalid(detail))
    }

    /// The error "NAME is VALUE, but must be `rule`".
    pub fn must_be(self, rule: &str) -> Error {
        let numeric = |text: &str| text.trim().parse::<f64>().is_ok_and(f64::is_finite);
        let (found, advice) = match self.word() {
            Word::Number(x) => (show(x), ""),
            Word::Null => ("null".to_owned(), "; a missing value is never read as 0 or dropped, so remove it yourself"),
            Word::Bool(flag) => (flag.to_string(), ""),
            Word::Text(n) => {
                let text = self.document.string(n);
                let advice = if numeric(text) { "; write numbers without quotes" } else { "" };
                (format!("the string {}", quote(text)), advice)
            }
            Word::Array(_) => ("an array".to_owned(), ""),
            Word::Object(_) if self.is_column() => ("a column".to_owned(), ""),
            Word::Object(_) => ("an object".to_owned(), ""),
        };
        let (pointer, name) = self.locate();
        Error::invalid(format!("{name} is {found}, but must be {rule}{advice}")).under(&pointer)
    }

    /// A number in `domain`.
    pub fn number(self, domain: Domain) -> Result<f64> {
        self.as_number().filter(|&x| domain.contains(x)).ok_or_else(|| self.must_be(domain.rule()))
    }

    /// A whole number of up to 64 bits, with none lost.
    pub fn unsigned(self) -> Result<u64> {
        let wide = &self.document.big_integers;
        match (wide.binary_search_by_key(&self.at, |(at, _)| *at), self.as_number()) {
            (Ok(found), _) => Ok(wide[found].1),
            (_, Some(x)) if Domain::Count.contains(x) && x < MAX_COUNT => Ok(x as u64),
            _ => Err(self.must_be("a whole number from 0 to 2^64 − 1, in plain digits above 2^53")),
        }
    }

    /// A string.
    pub fn text(self) -> Result<&'a str> {
        self.as_text().ok_or_else(|| self.must_be("a string"))
    }

    /// `true` or `false`.
    pub fn flag(self) -> Result<bool> {
        self.as_flag().ok_or_else(|| self.must_be("true or false"))
    }

    /// An array's items.
    pub fn items(self) -> Result<impl Iterator<Item = Self> + Clone> {
        if self.is_list() { Ok(self.children()) } else { Err(self.must_be("an array")) }
    }

    /// An array's items, of which there may be `most`; `what` names them in the refusal.
    pub fn items_up_to(self, most: usize, what: &str) -> Result<Vec<Self>> {
        at_most(most, self.items()?.count(), what).map_err(|error| self.blame(error))?;
        Ok(self.children().collect())
    }
}
