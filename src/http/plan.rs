//! A validated request with a known cost.

use super::cost::Cost;
use super::encode::{Parts, Table};
use crate::error::Result;
use crate::json::Value;
use crate::work::Work;

/// What a route computes.
pub(super) enum Answer {
    /// Small enough to build whole.
    Document(Value),
    /// Rows, which every format can hold.
    Table(Table),
    /// JSON too long to build whole.
    Stream(Parts),
}

type Run<'a> = Box<dyn FnOnce(&Work) -> Result<Answer> + Send + 'a>;

/// A request that passed every check that needs no work.
pub(super) struct Plan<'a> {
    pub cost: Cost,
    pub run: Run<'a>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(cost: Cost, run: impl FnOnce(&Work) -> Result<Answer> + Send + 'a) -> Result<Self> {
        Ok(Self { cost, run: Box::new(run) })
    }
}
