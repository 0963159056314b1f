//! The description of a family, from which parsing, checks, `/families` and OpenAPI all follow.

use super::Distribution;
use crate::error::{Error, Result, list, quote, show};
use crate::json::{Domain, Fields, Node};

/// A named family of distributions.
#[derive(Debug)]
pub struct Family {
    /// The canonical name.
    pub name: &'static str,
    /// Other accepted names.
    pub aliases: &'static [&'static str],
    /// What its values are.
    pub kind: Kind,
    /// Its density and what it is for. A refusal of its fields repeats this.
    pub description: &'static str,
    /// The canonical parameters, in order.
    pub parameters: &'static [Parameter],
    /// A member, as JSON.
    pub example: &'static str,
    /// Makes a member.
    pub build: fn(&Arguments) -> Result<Distribution>,
}

/// What a family's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Real numbers.
    Continuous,
    /// Counts.
    Discrete,
    /// Rows of named variables.
    Joint,
    /// Whatever its components' are.
    Mixture,
}

/// One parameter of a family or a likelihood.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The canonical name.
    pub name: &'static str,
    /// What it means.
    pub meaning: &'static str,
    /// What it holds.
    pub takes: Takes,
    /// The value of a number that is left out.
    pub default: Option<f64>,
    /// Other ways to give it.
    pub spellings: &'static [Spelling],
}

/// What a parameter holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// One number.
    Number(Domain),
    /// An array of numbers.
    Numbers(Domain),
    /// An optional array of names.
    Labels,
    /// An array of distributions.
    Distributions,
}

/// Another way to give a parameter, such as `scale` for `rate`.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// The field's name.
    pub name: &'static str,
    /// How it relates to the parameter.
    pub meaning: &'static str,
    /// What it may be.
    pub domain: Domain,
    /// The parameter, from this value and the parameters before it.
    pub convert: fn(f64, &[f64]) -> f64,
}

impl Parameter {
    /// A parameter that holds `takes`.
    pub const fn new(name: &'static str, takes: Takes, meaning: &'static str) -> Self {
        Self { name, meaning, takes, default: None, spellings: &[] }
    }

    /// A number in `domain`.
    pub const fn number(name: &'static str, domain: Domain, meaning: &'static str) -> Self {
        Self::new(name, Takes::Number(domain), meaning)
    }

    /// An array of numbers in `domain`.
    pub const fn numbers(name: &'static str, domain: Domain, meaning: &'static str) -> Self {
        Self::new(name, Takes::Numbers(domain), meaning)
    }

    /// The same, with a default.
    pub const fn or(self, default: f64) -> Self {
        Self { default: Some(default), ..self }
    }

    /// The same, with other spellings.
    pub const fn spelled(self, spellings: &'static [Spelling]) -> Self {
        Self { spellings, ..self }
    }

    /// Every field name that gives this parameter.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        std::iter::once(self.name).chain(self.spellings.iter().map(|spelling| spelling.name))
    }

    /// Its other spellings, each as a parameter.
    pub fn alternatives(&self) -> impl Iterator<Item = Self> + use<> {
        self.spellings.iter().map(|spelling| Self::number(spelling.name, spelling.domain, spelling.meaning))
    }

    /// Reads a number under exactly one of its names. `swept` stands in for one field's value.
    pub fn read(&self, fields: Fields, earlier: &[f64], swept: Option<(&str, f64)>) -> Result<f64> {
        let Takes::Number(domain) = self.takes else { return Ok(f64::NAN) };
        let swept = |name: &str| swept.filter(|(swept, _)| *swept == name).map(|(_, value)| value);
        let mut given = self
            .names()
            .map(|name| (name, fields.get(name)))
            .filter(|(name, node)| node.is_some() || swept(name).is_some());
        let (name, node) = match (given.next(), given.next()) {
            (None, _) => return self.default.ok_or_else(|| self.missing(fields.node)),
            (Some((name, node)), None) => (name, node.unwrap_or(fields.node)),
            (Some((first, _)), Some((second, node))) => {
                let detail = format!("{first} and {second} both give the same parameter; keep one");
                return Err(node.unwrap_or(fields.node).invalid(detail));
            }
        };
        let read = |domain: Domain| swept(name).map_or_else(|| node.number(domain), |value| domain.check(name, value));
        let Some(spelling) = self.spellings.iter().find(|spelling| spelling.name == name) else { return read(domain) };
        let value = (spelling.convert)(read(spelling.domain)?, earlier);
        if domain.contains(value) {
            return Ok(value);
        }
        let detail = format!("{name} makes {} {}, but that must be {}", self.name, show(value), domain.rule());
        Err(node.invalid(detail))
    }

    fn missing(&self, object: Node) -> Error {
        let mut error = object.missing(self.name);
        if !self.spellings.is_empty() {
            error.detail += &format!(": give one of {}", list(self.names()));
        }
        error
    }
}

/// The fields of a distribution object, with its numbers read and checked.
#[derive(Debug)]
pub struct Arguments<'a> {
    /// The canonical numbers, by position; NaN where a parameter is not one number.
    pub numbers: Vec<f64>,
    /// The object, for the parameters that are arrays.
    pub fields: Fields<'a>,
}

impl Family {
    /// Checks a constructor's numbers against the leading parameters.
    pub fn check(&self, numbers: &[f64]) -> Result<()> {
        self.parameters.iter().zip(numbers).try_for_each(|(parameter, &x)| match parameter.takes {
            Takes::Number(domain) => domain.check(parameter.name, x).map(drop),
            _ => Ok(()),
        })
    }

    /// The field names of the parameters that are single numbers.
    pub fn number_names(&self) -> impl Iterator<Item = &'static str> {
        self.parameters
            .iter()
            .filter(|parameter| matches!(parameter.takes, Takes::Number(_)))
            .flat_map(Parameter::names)
    }

    /// Reads a member from `object`. `swept` stands in for one field's value.
    pub fn read(&self, object: Node, swept: Option<(&str, f64)>) -> Result<Distribution> {
        let names = std::iter::once("family").chain(self.parameters.iter().flat_map(Parameter::names));
        let fields = object.fields(names).map_err(|mut error| {
            error.detail += &format!(". {} is: {}", quote(self.name), self.description);
            error
        })?;
        let mut numbers = Vec::with_capacity(self.parameters.len());
        for parameter in self.parameters {
            numbers.push(parameter.read(fields, &numbers, swept)?);
        }
        (self.build)(&Arguments { numbers, fields })
    }
}

/// Whether `given` spells `name`, ignoring letter case and `-`, `_` or space.
pub fn same_name(given: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(given).eq(letters(name))
}
