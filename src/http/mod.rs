//! The HTTP server: connections, admission, turns, streaming and metrics.

mod admission;
mod allocator;
mod assets;
mod body;
mod compute;
mod config;
mod connection;
mod connections;
mod negotiate;
mod observe;
mod pipeline;
mod problem;
mod resources;
mod router;
mod server;

pub use config::Config;
pub use server::serve;
