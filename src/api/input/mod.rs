//! The types of requests' fields. Plain ones are read by serde. The rest depend on a registry or on
//! another field, and a request holds them as [`Given`] until the route can say what they must be.

mod model;
mod parameters;

use std::borrow::Cow;
use std::marker::PhantomData;

pub(super) use model::*;
pub use parameters::read_distribution;
pub(super) use parameters::{DistributionInput, held_by, read_member};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error as _};

use super::reference::number_schema;
use crate::domain::Domain;
use crate::error::Result;
use crate::format::json::Node;

/// Gives a type a schema that stands where it is used.
macro_rules! inline_schema {
    ([$($generics:tt)*] $type:ty, $generator:pat => $schema:expr) => {
        impl<$($generics)*> JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

/// A value of the shape `T` that is still on the tape.
pub(super) struct Given<T>(usize, PhantomData<fn() -> T>);

impl<T> Clone for Given<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Given<T> {}

impl<T> Given<T> {
    /// The value, given any other of its document.
    pub(super) fn within(self, node: Node<'_>) -> Node<'_> {
        node.moved_to(self.0)
    }
}

impl<'de, T> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        u32::deserialize(deserializer).map(|at| Self(at as usize, PhantomData))
    }
}

inline_schema!([T: JsonSchema] Given<T>, generator => generator.subschema_for::<T>());

/// What can be read from its own value alone.
pub(super) trait FromNode: Sized {
    fn from_node(node: Node) -> Result<Self>;
}

/// The shape of a value that is an `A` or a `B`.
pub(super) struct Either<A, B>(PhantomData<(A, B)>);

inline_schema!([A: JsonSchema, B: JsonSchema] Either<A, B>, generator => {
    json_schema!({"anyOf": [generator.subschema_for::<A>(), generator.subschema_for::<B>()]})
});

/// The shape of a `T` or an array of them.
pub(super) type OneOrMany<T> = Either<T, Vec<T>>;

/// A column of the request's table, wherever an array may stand.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "arrays are read from the tape")]
pub(super) struct TableColumn {
    /// Its name, in any letter case.
    column: String,
    /// Makes it 1 where the cell is this, and otherwise 0.
    equals: Option<Either<String, Either<Real, bool>>>,
}

/// One for each value of a table's column, so named, in sorted order.
#[derive(serde::Deserialize, JsonSchema)]
pub(super) struct Split {
    /// The column.
    pub by: Given<String>,
    /// Each one's data, whose columns read its rows.
    pub data: Given<shape::Data>,
}

/// The shape of a `T`, an array of them, or a column.
pub(super) type Points<T> = Either<OneOrMany<T>, TableColumn>;

/// A number type for each of these domains.
macro_rules! bounded {
    ($($domain:ident),*) => {$(
        #[derive(Clone, Copy)]
        pub(super) struct $domain(pub f64);

        impl<'de> Deserialize<'de> for $domain {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let number = f64::deserialize(deserializer)?;
                if Domain::$domain.contains(number) { Ok(Self(number)) } else { Err(D::Error::custom(Domain::$domain.rule())) }
            }
        }

        impl From<$domain> for f64 {
            fn from(number: $domain) -> Self {
                number.0
            }
        }

        inline_schema!([] $domain, _ => number_schema(Domain::$domain));
    )*};
}

bounded!(Extended, Real, NonNegative, Positive, Ratio, Probability, Fraction, PositiveProbability);

/// What an interval holds: 0.95 unless it is given.
pub(super) fn level(given: Option<Fraction>) -> f64 {
    given.map_or(0.95, f64::from)
}

/// A whole number in a range.
#[derive(Clone, Copy)]
pub(super) struct Whole<const LEAST: usize, const MOST: usize>(pub usize);

/// A whole number that sizes something. One too large saturates, for a limit to refuse.
pub(super) type Size = Whole<0, { usize::MAX }>;

impl<'de, const LEAST: usize, const MOST: usize> Deserialize<'de> for Whole<LEAST, MOST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        match f64::deserialize(deserializer)? {
            x if x >= LEAST as f64 && x.fract() == 0.0 && x as usize <= MOST => Ok(Self(x as usize)),
            _ if MOST == usize::MAX => Err(D::Error::custom("a whole number, 0 or more")),
            _ => Err(D::Error::custom(format!("a whole number from {LEAST} to {MOST}"))),
        }
    }
}

inline_schema!([const LEAST: usize, const MOST: usize] Whole<LEAST, MOST>, _ => {
    json_schema!({"type": "integer", "format": "int64", "minimum": LEAST, "maximum": (MOST as u64).min(1 << 53)})
});
