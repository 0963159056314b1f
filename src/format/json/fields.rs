//! Reading an object: unknown and repeated fields are refused, and `null` counts as left out.

use std::collections::HashMap;

use super::Node;
use crate::error::{Error, Result, list, quote};

impl<'a> Node<'a> {
    /// An object with no fields but the `accepted` ones, of which there are at most 64.
    pub fn fields<'n>(self, accepted: impl IntoIterator<Item = &'n str, IntoIter: Clone>) -> Result<()> {
        let accepted = accepted.into_iter();
        let mut seen = 0u64;
        let place = |key: &str| accepted.clone().position(|name| name == key);
        self.visit_fields(accepted.clone(), place, |index, _| {
            let repeated = seen >> index & 1 == 1;
            seen |= 1 << index;
            repeated
        })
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

    /// A field that must be there.
    pub fn require(self, name: &str) -> Result<Self> {
        self.field(name).ok_or_else(|| self.blame(Error::missing(name)))
    }

    /// Refuses the fields `names`, which do not go with the others, for the given reason.
    pub fn forbid(self, names: &[&str], reason: &str) -> Result<()> {
        let present = names.iter().find_map(|name| Some((name, self.field(name)?)));
        present.map_or(Ok(()), |(name, value)| Err(value.invalid(format!("{} {reason}", quote(name)))))
    }
}
