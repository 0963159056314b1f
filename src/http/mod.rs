//! The HTTP service. A request flows one way: bytes → a validated plan with a known cost → parts →
//! bytes. Whatever can be refused is refused before the first byte of a 200.

mod admission;
mod assets;
mod body;
mod compute;
mod config;
mod cost;
mod encode;
mod job;
mod negotiate;
mod observe;
mod pipeline;
mod plan;
mod problem;
mod reference;
mod router;
mod routes;
mod schema;
mod server;

pub use config::Config;
pub use reference::openapi_yaml;
pub use server::serve;
