//! JSON in and out: a compact parsed [`Document`], checked reading with pointers, and the [`Value`]
//! tree that answers are made of.

mod document;
mod fields;
mod node;
mod parse;
mod syntax;
mod value;

pub use crate::domain::{Domain, MAX_COUNT};
pub use document::{Column, Document};
pub use fields::{Fields, Pair};
pub use node::Node;
pub use parse::{MAX_DEPTH, footprint};
pub use value::{ToValue, Value};
