//! A table that came with a body, and the rows of it that each request reads.

use super::input::Candidates;
use super::job::{place, requests};
use super::route::{Common, Route};
use crate::error::{Error, Result};
use crate::format::json::Node;
use crate::format::table::{Charge, Hints, Reading, Table, View};
use crate::model::data::Values;
use crate::work::Work;

/// The columns that a request names.
fn columns(request: Node<'_>) -> Vec<(&str, Reading)> {
    let models = request.field("likelihood").and_then(|likelihood| Candidates::read(likelihood).ok());
    let takes_labels = models.is_some_and(|candidates| candidates.models[0].values == Values::Labels);
    let labelled = request.field("data").filter(|_| takes_labels).and_then(|data| data.field("column")?.as_text());
    let correct = |(name, reading)| (name, if Some(name) == labelled { Reading::Labels } else { reading });
    request.named_columns().into_iter().map(correct).collect()
}

/// Reads the table of `body`. Unpacked, it may have `most_bytes`.
pub(crate) fn read_table<'a>(
    bytes: Vec<u8>,
    body: Node,
    most_bytes: usize,
    charge: Charge<'a>,
    work: &'a Work,
) -> Result<Table<'a>> {
    let mut hints = Hints::default();
    for (index, request) in requests(body)? {
        let Common { decimal, header, .. } = Common::read(request).map_err(|error| place(request, index, error))?;
        if index > Some(0) && (decimal, header) != (hints.decimal, hints.header) {
            let detail = "a batch shares one table, so its requests must agree on decimal and header";
            return Err(place(request, index, Error::invalid(detail)));
        }
        hints = Hints { decimal, header, ..hints };
        hints.columns.extend(columns(request));
    }
    hints.columns.sort_unstable();
    hints.columns.dedup();
    Table::read(bytes, &hints, most_bytes, charge, work)
}

/// One view for each request of `body`.
pub(crate) fn views<'a>(route: &Route, body: Node, table: &'a Table<'a>) -> Result<Vec<View<'a>>> {
    let view = |(_, request): (_, Node)| {
        let complete = if request.field("missing").is_some() { columns(request) } else { Vec::new() };
        View::new(table, &complete, route.may_drop_rows)
    };
    requests(body)?.into_iter().map(view).collect()
}
