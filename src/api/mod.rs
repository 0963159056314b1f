//! The compute routes, one file each: a request type, an answer type, and the call between them.
//! Whatever can be refused is refused before the first byte of an answer.

mod arms;
mod changepoints;
mod compare;
mod cost;
mod evaluate;
mod grid;
mod groups;
mod input;
mod job;
mod moments;
mod monitor;
mod monitor_state;
mod plan;
mod posterior;
mod predict;
mod prior;
mod rank;
pub(crate) mod reference;
mod route;
mod sample;
mod table;
mod upload;

use std::sync::LazyLock;

pub(crate) use cost::Limits;
pub use input::read_distribution;
pub(crate) use job::Job;
pub(crate) use route::{Reply, Route};
pub(crate) use upload::{read_table, views};

/// Every compute route. The router, OpenAPI and the metrics read this.
pub(crate) static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let inference = [posterior::route(), compare::route(), plan::route(), prior::route(), rank::route()];
    let series = [changepoints::route(), monitor::route()];
    let others = [sample::route(), grid::route(), table::route()];
    inference.into_iter().chain(series).chain([moments::route()]).chain(evaluate::routes()).chain(others).collect()
});

/// What a route's file needs.
mod prelude {
    pub(super) use std::sync::Arc;

    pub(super) use schemars::JsonSchema;
    pub(super) use serde::{Deserialize, Serialize};

    pub(super) use super::cost::Cost;
    pub(super) use super::input::*;
    pub(super) use super::route::{Context, Output, Plan, Planned, Route};
    pub(super) use crate::analysis::Rows;
    pub(super) use crate::analysis::summary::{ByName, Summary};
    pub(super) use crate::distribution::{Distribution, Operation};
    pub(super) use crate::domain::Domain;
    pub(super) use crate::error::{Error, Result, list, quote};
    pub(super) use crate::format::json::{Node, Streamed};
    pub(super) use crate::format::{Format, Style, Tabular};
    pub(super) use crate::model::warning::Warning;
}
