//! Reading an object: unknown and repeated fields are refused, and `null` counts as left out.

use std::collections::HashMap;

use super::{Column, Domain, Node};
use crate::error::{Error, Result, list, quote};

/// An object whose keys have been checked.
#[derive(Clone, Copy, Debug)]
pub struct Fields<'a> {
    /// The object itself.
    pub node: Node<'a>,
}

/// Two fields that go together item by item.
#[derive(Clone, Debug)]
pub struct Pair {
    /// The first field's numbers.
    pub first: Column,
    /// The second field's numbers, equally many.
    pub second: Column,
}

impl<'a> Node<'a> {
    /// An object with no fields but the `accepted` ones, of which there are at most 64.
    pub fn fields<'n>(self, accepted: impl IntoIterator<Item = &'n str, IntoIter: Clone>) -> Result<Fields<'a>> {
        let accepted = accepted.into_iter();
        let mut seen = 0u64;
        let place = |key: &str| accepted.clone().position(|name| name == key);
        self.visit_fields(accepted.clone(), place, |index, _| {
            let repeated = seen >> index & 1 == 1;
            seen |= 1 << index;
            repeated
        })?;
        Ok(Fields { node: self })
    }

    /// An object's values in the order of `names`, which may be many; it has no other fields.
    pub fn fields_in_order(self, names: &[String]) -> Result<Vec<Option<Self>>> {
        let accepted = names.iter().map(String::as_str);
        // A scan beats hashing for the usual two names.
        let places: Option<HashMap<&str, usize>> = (names.len() > 8).then(|| accepted.clone().zip(0..).collect());
        let place = |key: &str| match &places {
            Some(places) => places.get(key).copied(),
            None => names.iter().position(|name| name == key),
        };
        let mut values = vec![None; names.len()];
        self.visit_fields(accepted, place, |index, value| values[index].replace(value).is_some())?;
        Ok(values.into_iter().map(|value| value.filter(|value| !value.is_null())).collect())
    }

    /// Hands each field to `visit`, which says whether it has had that one before.
    fn visit_fields<'n>(
        self,
        accepted: impl Iterator<Item = &'n str>,
        place: impl Fn(&str) -> Option<usize>,
        mut visit: impl FnMut(usize, Self) -> bool,
    ) -> Result<()> {
        if !self.is_object() {
            return Err(self.must_be(&format!("an object with the fields {}", list(accepted))));
        }
        for (key, value) in self.entries() {
            let fault = match place(key) {
                None => "unknown",
                Some(index) if visit(index, value) => "repeated",
                Some(_) => continue,
            };
            let detail = format!("{fault} field {}; the fields here are {}", quote(key), list(accepted));
            return Err(value.invalid(detail));
        }
        Ok(())
    }

    /// The error for a field that this object must have.
    pub fn missing(self, name: &str) -> Error {
        self.blame(Error::invalid(format!("the field {} is missing; it has no default", quote(name))).within(name))
    }
}

impl<'a> Fields<'a> {
    /// An optional field.
    pub fn get(self, name: &str) -> Option<Node<'a>> {
        self.node.field(name)
    }

    /// A field that must be there.
    pub fn require(self, name: &str) -> Result<Node<'a>> {
        self.get(name).ok_or_else(|| self.node.missing(name))
    }

    /// An optional field, passed through `read`.
    pub fn optional<T>(self, name: &str, read: impl FnOnce(Node<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(name).map(read).transpose()
    }

    /// A number in `domain`, or `default` if the field is left out.
    pub fn number_or(self, name: &str, domain: Domain, default: f64) -> Result<f64> {
        self.get(name).map_or(Ok(default), |value| value.number(domain))
    }

    /// Refuses the fields `names`, which do not go with the others, for the given reason.
    pub fn forbid(self, names: &[&str], reason: &str) -> Result<()> {
        let present = names.iter().find_map(|name| Some((name, self.get(name)?)));
        present.map_or(Ok(()), |(name, value)| Err(value.invalid(format!("{} {reason}", quote(name)))))
    }

    /// Two fields that are both numbers or both arrays of one length. With `default`, the second
    /// may be left out and is that number for each item.
    pub fn pair(self, first: (&str, Domain), second: (&str, Domain), default: Option<f64>) -> Result<Pair> {
        let leader = self.require(first.0)?;
        let firsts = leader.number_or_numbers(first.1)?;
        if let (None, Some(each)) = (self.get(second.0), default) {
            return Ok(Pair { second: vec![each; firsts.len()].into(), first: firsts });
        }
        let follower = self.require(second.0)?;
        let seconds = follower.number_or_numbers(second.1)?;
        let (first, second) = (first.0, second.0);
        if leader.is_array() != follower.is_array() {
            return Err(follower.invalid(format!(
                "{first} and {second} must be both numbers or both arrays: \
                 a number beside an array could mean each or in all"
            )));
        }
        if firsts.len() != seconds.len() {
            let (m, n) = (firsts.len(), seconds.len());
            return Err(follower.invalid(format!("{first} has {m} values and {second} has {n}; give equally many")));
        }
        Ok(Pair { first: firsts, second: seconds })
    }
}
