//! JSON in and out. A body becomes a compact [`Document`], from which serde reads requests; answers
//! go through serde to a writer that can stream.

mod arrays;
mod columns;
mod document;
mod fields;
mod node;
mod parse;
mod read;
mod stream;
mod syntax;
mod write;

pub(crate) use columns::Banding;
pub use document::Document;
pub use node::Node;
pub use parse::{MAX_DEPTH, footprint};
pub(crate) use stream::Streamed;
pub use write::to_vec;
pub(crate) use write::{fields_of, write};
