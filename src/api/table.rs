//! `/table`.

use super::prelude::*;
use crate::format::table::ColumnType;

pub(super) fn route() -> Route {
    Route::new("/table", "A table's columns, as they are read", plan).dropping_rows()
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// Columns to return as numbers.
    numbers: Option<Given<Vec<TableColumn>>>,
    /// Columns to return as counts.
    counts: Option<Given<Vec<TableColumn>>>,
    /// Columns to return as text.
    labels: Option<Given<Vec<TableColumn>>>,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    rows: usize,
    columns: Vec<ColumnEntry>,
    /// Whether the names come from a header line; otherwise they are "column 1" and so on.
    header: bool,
    /// The columns that were asked for, in that order.
    numbers: Vec<Streamed<Vec<f64>>>,
    counts: Vec<Streamed<Vec<f64>>>,
    labels: Vec<Vec<String>>,
    warnings: Vec<Warning>,
}

#[derive(Serialize, JsonSchema)]
struct ColumnEntry {
    name: String,
    r#type: ColumnType,
    /// Its empty and NA cells.
    missing: usize,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let view = context.node.view()?;
    let asked = |given| context.at_some(given).map_or(Ok(Vec::new()), |columns| columns.items_up_to(1000, "columns"));
    let [numbers, counts, labels] = [asked(request.numbers)?, asked(request.counts)?, asked(request.labels)?];
    let values = view.len() * (numbers.len() + counts.len() + labels.len());
    let table = view.table;
    let census = 15.0 * (table.rows * table.names.len()) as f64;
    let style = context.style;
    let warnings = context.table_warnings();
    Plan::new(Cost::table(0.0, values as f64).after(census + 50.0 * values as f64), move |_| {
        let streamed = |columns: Vec<Node>, domain: Domain, style: Style| {
            columns
                .into_iter()
                .map(|column| Ok(Streamed::array(Arc::new(column.numbers(domain)?), style)))
                .collect::<Result<_>>()
        };
        let entries = table.names.iter().zip(table.census()?);
        Ok(Answer {
            rows: table.rows,
            columns: entries
                .map(|(name, census)| ColumnEntry { name: name.clone(), r#type: census.kind, missing: census.missing })
                .collect(),
            header: table.has_header,
            numbers: streamed(numbers, Domain::Extended, style)?,
            counts: streamed(counts, Domain::Count, Style::Count)?,
            labels: labels.into_iter().map(Node::texts).collect::<Result<_>>()?,
            warnings,
        })
    })
}
