//! The description of a family, from which parsing, checks, `/families` and OpenAPI all follow.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Arguments, Distribution};
use crate::domain::Domain;
use crate::error::{Error, Result, list};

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
    /// A member as a request spells it, for the catalogue.
    pub example: &'static str,
    /// Makes a member.
    pub build: fn(&Arguments) -> Result<Distribution>,
}

/// What a family's values are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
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
    /// Whether it may be left out.
    pub is_optional: bool,
    /// Whether it only stands in for another, and so is not in the canonical form.
    pub is_substitute: bool,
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
    /// A total, or an array with one number a unit. Those of one object go together item by item.
    Column(Domain),
    /// An array of 0, 1, `false` and `true`.
    Outcomes,
    /// An array that may be very long, and is left in its pieces.
    Pieces(Domain),
    /// An object of such arrays of reals, or of single reals, by name.
    Named,
    /// A square matrix by rows, or its diagonal.
    Matrix,
    /// `true` or `false`.
    Flag,
    /// An array of names.
    Labels,
    /// An array of distributions.
    Distributions,
}

impl Takes {
    /// Where its numbers lie.
    pub fn domain(self) -> Option<Domain> {
        match self {
            Self::Number(domain) | Self::Numbers(domain) | Self::Column(domain) | Self::Pieces(domain) => Some(domain),
            Self::Named | Self::Matrix => Some(Domain::Real),
            Self::Outcomes | Self::Flag | Self::Labels | Self::Distributions => None,
        }
    }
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
    pub convert: fn(f64, &Arguments) -> f64,
}

impl Parameter {
    /// A parameter that holds `takes`.
    pub const fn new(name: &'static str, takes: Takes, meaning: &'static str) -> Self {
        Self { name, meaning, takes, default: None, is_optional: false, is_substitute: false, spellings: &[] }
    }

    /// A number in `domain`.
    pub const fn number(name: &'static str, domain: Domain, meaning: &'static str) -> Self {
        Self::new(name, Takes::Number(domain), meaning)
    }

    /// An array of numbers in `domain`.
    pub const fn numbers(name: &'static str, domain: Domain, meaning: &'static str) -> Self {
        Self::new(name, Takes::Numbers(domain), meaning)
    }

    /// A total in `domain`, or one number a unit.
    pub const fn column(name: &'static str, domain: Domain, meaning: &'static str) -> Self {
        Self::new(name, Takes::Column(domain), meaning)
    }

    /// The same, but it may be left out.
    pub const fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// The same, as one that a request may give in place of another.
    pub const fn substitute(self) -> Self {
        Self { is_substitute: true, ..self.optional() }
    }

    /// The same, with a default.
    pub const fn or(self, default: f64) -> Self {
        Self { default: Some(default), ..self.optional() }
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

    /// The error for its being left out.
    pub fn missing(&self) -> Error {
        let mut error = Error::missing(self.name);
        if !self.spellings.is_empty() {
            error.detail += &format!(": give one of {}", list(self.names()));
        }
        error
    }
}

impl Family {
    /// Checks a constructor's numbers against the leading parameters.
    pub fn check(&self, numbers: &[f64]) -> Result<()> {
        self.parameters.iter().zip(numbers).try_for_each(|(parameter, &x)| match parameter.takes {
            Takes::Number(domain) => domain.check(parameter.name, x).map(drop),
            _ => Ok(()),
        })
    }

    /// Whether `given` is its name or an alias.
    pub fn is_named(&self, given: &str) -> bool {
        [self.name].iter().chain(self.aliases).any(|name| same_name(given, name))
    }

    /// The field names of the parameters that are single numbers.
    pub fn number_names(&self) -> impl Iterator<Item = &'static str> {
        self.parameters
            .iter()
            .filter(|parameter| matches!(parameter.takes, Takes::Number(_)))
            .flat_map(Parameter::names)
    }
}

/// Whether `given` spells `name`, ignoring letter case and `-`, `_` or space.
pub fn same_name(given: &str, name: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
    }
    letters(given).eq(letters(name))
}
