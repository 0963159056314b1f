//! JSON in and out: a compact parsed [`Document`], checked reading with pointers, and the [`Value`]
//! tree that answers are made of.

mod document;
mod domain;
mod fields;
mod node;
mod parse;
mod syntax;
mod value;

pub use document::{Column, Document};
pub use domain::{Domain, MAX_COUNT};
pub use fields::{Fields, Pair};
pub use node::Node;
pub use parse::{MAX_DEPTH, footprint};
pub use value::{ToValue, Value};
