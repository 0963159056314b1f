//! The tree that answers are made of, and how its numbers are spelled.

use std::borrow::Cow;

use serde::ser::{Error as _, Serialize, Serializer};

use super::MAX_COUNT;
use crate::error::{Error, Result};

/// A JSON value. Infinities are written as strings, and a NaN refuses to be written at all.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Mathematically undefined.
    Null,
    /// A real number.
    Real(f64),
    /// A number that is written as an integer when it is whole.
    Count(f64),
    /// A string.
    Text(Cow<'static, str>),
    /// An array.
    List(Vec<Value>),
    /// An object, in order.
    Object(Vec<(Cow<'static, str>, Value)>),
}

impl Value {
    /// An object with these fields.
    pub fn object<K: Into<Cow<'static, str>>>(fields: impl IntoIterator<Item = (K, Value)>) -> Self {
        Self::Object(fields.into_iter().map(|(key, value)| (key.into(), value)).collect())
    }

    /// This object with one more field.
    pub fn with(mut self, key: &'static str, value: Value) -> Self {
        if let Self::Object(fields) = &mut self {
            fields.push((key.into(), value));
        }
        self
    }

    /// A copy of one field of this object; `Null` if it has none.
    pub fn field(&self, key: &str) -> Value {
        let Self::Object(fields) = self else { return Self::Null };
        fields.iter().find(|(name, _)| name == key).map_or(Self::Null, |(_, value)| value.clone())
    }

    /// Rounds every real number to `digits`, except in distributions, which callers keep, and `level`.
    pub fn round(&mut self, digits: u8) {
        match self {
            Self::Real(x) if x.is_finite() => {
                *x = format!("{x:.*e}", usize::from(digits) - 1)
                    .parse()
                    .ok()
                    .filter(|x: &f64| x.is_finite())
                    .unwrap_or(*x)
            }
            Self::List(items) => items.iter_mut().for_each(|item| item.round(digits)),
            Self::Object(fields) if !matches!(fields.first(), Some((_, Self::Text(_))) if fields[0].0 == "family") => {
                fields.iter_mut().filter(|(key, _)| key != "level").for_each(|(_, value)| value.round(digits))
            }
            _ => {}
        }
    }

    /// Appends the JSON text to `out`.
    pub fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        serde_json::to_writer(out, self).map_err(|_| Error::out_of_range("the answer"))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_unit(),
            Self::Count(x) if x.abs() <= MAX_COUNT && x as i64 as f64 == x => serializer.serialize_i64(x as i64),
            Self::Real(x) | Self::Count(x) => match x {
                f64::INFINITY => serializer.serialize_str("Infinity"),
                f64::NEG_INFINITY => serializer.serialize_str("-Infinity"),
                x if x.is_nan() => Err(S::Error::custom("NaN")),
                x => serializer.serialize_f64(x),
            },
            Self::Text(ref text) => serializer.serialize_str(text),
            Self::List(ref items) => serializer.collect_seq(items),
            Self::Object(ref fields) => serializer.collect_map(fields.iter().map(|(key, value)| (key, value))),
        }
    }
}

/// Anything that has a place in an answer.
pub trait ToValue {
    /// Its JSON form.
    fn to_value(&self) -> Value;
}

impl ToValue for f64 {
    fn to_value(&self) -> Value {
        Value::Real(*self)
    }
}

impl ToValue for &'static str {
    fn to_value(&self) -> Value {
        Value::Text(Cow::Borrowed(self))
    }
}

impl ToValue for String {
    fn to_value(&self) -> Value {
        Value::Text(Cow::Owned(self.clone()))
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}

impl<T: ToValue> ToValue for [T] {
    fn to_value(&self) -> Value {
        Value::List(self.iter().map(T::to_value).collect())
    }
}

impl<T: ToValue, const N: usize> ToValue for [T; N] {
    fn to_value(&self) -> Value {
        self[..].to_value()
    }
}
