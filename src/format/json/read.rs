//! Serde's view of a [`Node`]. A request's types say what is wanted, and the refusals are the node's.

use serde::de::value::StrDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, IntoDeserializer, Visitor};

use super::Node;
use crate::error::{Error, Result, list};

impl<'a> Node<'a> {
    /// This value as a `T`. If that is a struct, the object may also have the `others` fields.
    pub fn read<T: Deserialize<'a>>(self, others: &'static [&'static str]) -> Result<T> {
        T::deserialize(Reader { node: self, others }).map_err(|fault| fault.at(self))
    }
}

#[derive(Debug)]
enum Fault {
    Placed(Error),
    /// A type's rule, to follow "must be".
    Rule(String),
    Missing(&'static str),
}

impl Fault {
    fn at(self, node: Node) -> Error {
        match self {
            Self::Placed(error) => error,
            Self::Rule(rule) => node.must_be(&rule),
            Self::Missing(name) => node.blame(Error::missing(name)),
        }
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self::Placed(error)
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{self:?}")
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: std::fmt::Display>(rule: T) -> Self {
        Self::Rule(rule.to_string())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::Missing(name)
    }
}

type Read<T> = std::result::Result<T, Fault>;

fn read_seed<'a, S: DeserializeSeed<'a>>(seed: S, node: Node<'a>) -> Read<S::Value> {
    seed.deserialize(Reader { node, others: &[] }).map_err(|fault| fault.at(node).into())
}

struct Reader<'a> {
    node: Node<'a>,
    others: &'static [&'static str],
}

impl<'a> de::Deserializer<'a> for Reader<'a> {
    type Error = Fault;

    /// A type that takes any value gets its place on the tape, to read it from there.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u64(self.node.at as u64)
    }

    /// What is no number is NaN, which every rule refuses in its own words.
    fn deserialize_f64<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_f64(self.node.as_number().unwrap_or(f64::NAN))
    }

    fn deserialize_u64<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_u64(self.node.unsigned()?)
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_bool(self.node.flag()?)
    }

    fn deserialize_string<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_borrowed_str(self.node.text()?)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Read<V::Value> {
        visitor.visit_some(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(self, _: &str, names: &'static [&str], visitor: V) -> Read<V::Value> {
        let given = self.node.as_text().unwrap_or_default();
        let name = names.iter().find(|name| name.eq_ignore_ascii_case(given));
        let name = name.ok_or_else(|| Fault::Rule(format!("one of {}", list(names.iter().copied()))))?;
        visitor.visit_enum(name.into_deserializer())
    }

    fn deserialize_struct<V: Visitor<'a>>(self, _: &str, names: &'static [&str], visitor: V) -> Read<V::Value> {
        self.node.fields(names.iter().chain(self.others).copied())?;
        let entries = self.node.entries().filter(|(_, value)| !value.is_null());
        visitor.visit_map(Entries { entries, value: self.node })
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        i8 i16 i32 i64 u8 u16 u32 f32 char str bytes byte_buf unit unit_struct newtype_struct seq tuple tuple_struct map
        identifier ignored_any
    }
}

struct Entries<'a, I> {
    entries: I,
    value: Node<'a>,
}

impl<'a, I: Iterator<Item = (&'a str, Node<'a>)>> de::MapAccess<'a> for Entries<'a, I> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<Option<S::Value>> {
        let Some((key, value)) = self.entries.next() else { return Ok(None) };
        self.value = value;
        seed.deserialize(StrDeserializer::new(key)).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Read<S::Value> {
        read_seed(seed, self.value)
    }
}
