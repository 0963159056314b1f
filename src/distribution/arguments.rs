//! The values of parameters, and the canonical form that they make.

use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Distribution, Takes};
use crate::domain::{Column, Domain, Pieces};

/// The value of one parameter.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(untagged)]
pub enum Argument {
    /// An optional one was left out.
    Absent,
    /// One number.
    Number(f64),
    /// A vector.
    Numbers(#[serde(serialize_with = "serialize_column")] Column),
    /// A long column.
    #[serde(skip)]
    Pieces(Pieces),
    /// Such columns by name.
    #[serde(skip)]
    Named(Vec<(String, Pieces)>),
    /// A square matrix by rows.
    Matrix(Vec<Vec<f64>>),
    /// Yes or no.
    Flag(bool),
    /// Names.
    Labels(Arc<[String]>),
    /// A mixture's components.
    Distributions(Vec<Distribution>),
}

fn serialize_column<S: Serializer>(column: &Column, serializer: S) -> Result<S::Ok, S::Error> {
    column[..].serialize(serializer)
}

/// One value for each of some parameters, in their order.
#[derive(Clone, Debug, Default)]
pub struct Arguments(pub Vec<Argument>);

impl Arguments {
    /// The number at `index`, unless it was left out.
    pub fn optional(&self, index: usize) -> Option<f64> {
        if let Some(Argument::Number(number)) = self.0.get(index) { Some(*number) } else { None }
    }

    /// The number at `index`; NaN, which no constructor takes, if there is none.
    pub fn number(&self, index: usize) -> f64 {
        self.optional(index).unwrap_or(f64::NAN)
    }

    /// The vector at `index`, unless it was left out. One number is a vector of one.
    pub fn numbers(&self, index: usize) -> Option<&[f64]> {
        match self.0.get(index)? {
            Argument::Number(number) => Some(std::slice::from_ref(number)),
            Argument::Numbers(numbers) => Some(numbers),
            _ => None,
        }
    }

    /// The vector at `index`, which is empty if it was left out.
    pub fn vector(&self, index: usize) -> &[f64] {
        self.numbers(index).unwrap_or_default()
    }

    /// The long column at `index`, unless it was left out.
    pub fn pieces(&self, index: usize) -> Option<&Pieces> {
        if let Some(Argument::Pieces(pieces)) = self.0.get(index) { Some(pieces) } else { None }
    }

    /// The named columns at `index`.
    pub fn named(&self, index: usize) -> &[(String, Pieces)] {
        if let Some(Argument::Named(columns)) = self.0.get(index) { columns } else { &[] }
    }

    /// The matrix at `index`, unless it was left out.
    pub fn matrix(&self, index: usize) -> Option<&[Vec<f64>]> {
        if let Some(Argument::Matrix(rows)) = self.0.get(index) { Some(rows) } else { None }
    }

    /// The flag at `index`, unless it was left out.
    pub fn flag(&self, index: usize) -> Option<bool> {
        if let Some(Argument::Flag(flag)) = self.0.get(index) { Some(*flag) } else { None }
    }

    /// The names at `index`, unless they were left out.
    pub fn labels(&self, index: usize) -> Option<Arc<[String]>> {
        if let Some(Argument::Labels(labels)) = self.0.get(index) { Some(labels.clone()) } else { None }
    }

    /// The distributions at `index`.
    pub fn distributions(&self, index: usize) -> &[Distribution] {
        if let Some(Argument::Distributions(all)) = self.0.get(index) { all } else { &[] }
    }
}

impl Distribution {
    /// The bits of all its numbers: a key that orders distributions, and is equal for equal ones.
    pub fn fingerprint(&self) -> Vec<u64> {
        let mut bits: Vec<u64> = self.family().name.bytes().map(u64::from).collect();
        for argument in self.member().arguments() {
            match argument {
                Argument::Number(number) => bits.push(number.to_bits()),
                Argument::Numbers(numbers) => bits.extend(numbers.iter().map(|number| number.to_bits())),
                Argument::Distributions(parts) => bits.extend(parts.iter().flat_map(Self::fingerprint)),
                Argument::Matrix(rows) => bits.extend(rows.iter().flatten().map(|number| number.to_bits())),
                _ => {}
            }
        }
        bits
    }
}

/// The canonical form, which callers keep: a writer must not round it.
impl Serialize for Distribution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct("Exact", &Canonical(self))
    }
}

struct Canonical<'a>(&'a Distribution);

impl Serialize for Canonical<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let family = self.0.family();
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("family", family.name)?;
        for (parameter, argument) in family.parameters.iter().zip(self.0.member().arguments()) {
            match (parameter.takes, argument) {
                (Takes::Number(Domain::Count), Argument::Number(count)) => {
                    fields.serialize_entry(parameter.name, &(count as u64))?
                }
                _ if parameter.is_substitute => {}
                (_, argument) => fields.serialize_entry(parameter.name, &argument)?,
            }
        }
        fields.end()
    }
}
