//! A route: a function from a typed request to a plan for a typed answer. Reading, writing and the
//! schemas all follow from those two types.

use std::cell::Cell;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::cost::{Cost, Limits};
use super::input::{FromNode, Given, Observed, Whole, shape};
use crate::error::{Error, Result, quote};
use crate::format::json::{self, Node};
use crate::format::table::{DecimalMark, View};
use crate::format::{Content, Format, Style, Tabular};
use crate::model::Model;
use crate::model::warning::{Warning, WarningCode};
use crate::work::Work;

/// The fields that every request takes.
#[derive(Deserialize, JsonSchema)]
pub(super) struct Common {
    /// Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.
    digits: Option<Whole<1, 17>>,
    /// Leaves out the table's rows that have an empty or NA cell in a used column.
    #[expect(dead_code, reason = "it has one value, so a view only asks whether it is there")]
    missing: Option<Missing>,
    /// The decimal mark of the table's numbers, where they do not show it.
    pub decimal: Option<DecimalMark>,
    /// Whether the table's first row names its columns, where that does not show.
    pub header: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Missing {
    Drop,
}

impl Common {
    const FIELDS: &[&str] = &["digits", "missing", "decimal", "header"];

    pub(super) fn read(request: Node) -> Result<Self> {
        fn field<T: DeserializeOwned>(request: Node, name: &str) -> Result<Option<T>> {
            request.field(name).map(|value| value.read(&[])).transpose()
        }
        Ok(Self {
            digits: field(request, "digits")?,
            missing: field(request, "missing")?,
            decimal: field(request, "decimal")?,
            header: field(request, "header")?,
        })
    }

    /// How to write reals.
    pub(super) fn style(&self) -> Style {
        Style::new(false, self.digits.map(|digits| digits.0 as u8))
    }
}

/// What a route may need beside its request's fields.
pub(super) struct Context<'a, 'j> {
    /// The request itself.
    pub node: Node<'a>,
    pub view: Option<&'a View<'a>>,
    pub format: Format,
    /// How to write reals.
    pub style: Style,
    pub limits: &'j Limits,
    pub work: &'j Work,
    /// Nanoseconds that the body's requests have taken or will take, so far.
    pub spent: &'j Cell<f64>,
}

impl<'a> Context<'a, '_> {
    /// The value of a field.
    pub(super) fn at<T>(&self, given: Given<T>) -> Node<'a> {
        given.within(self.node)
    }

    pub(super) fn at_some<T>(&self, given: Option<Given<T>>) -> Option<Node<'a>> {
        given.map(|given| self.at(given))
    }

    pub(super) fn read<T: FromNode>(&self, given: Given<T>) -> Result<T> {
        T::from_node(self.at(given))
    }

    /// What reading the table left out or did not find.
    pub(super) fn table_warnings(&self) -> Vec<Warning> {
        let Some(view) = self.view else { return Vec::new() };
        let rows = view.table.rows;
        let dropped = (view.len() < rows).then(|| {
            Warning::new(
                WarningCode::RowsDropped,
                format!("{} of {rows} rows have a missing cell, and were left out", rows - view.len()),
            )
        });
        let unmatched = self.node.unmatched_columns().into_iter().map(|column| {
            Warning::new(
                WarningCode::NoMatch,
                format!("no cell of the column {} is the value in \"equals\"; check its spelling", quote(column)),
            )
        });
        dropped.into_iter().chain(unmatched).collect()
    }

    /// The data of a series, which must have no gap.
    pub(super) fn series(&self, model: &Model, data: Given<shape::Data>) -> Result<Observed> {
        self.view.map_or(Ok(()), |view| view.table.check_unbroken()).map_err(|error| error.within("data"))?;
        Observed::read(model, self.at(data))
    }

    /// Counts work that must be done before the rest can be planned.
    pub(super) fn spend(&self, nanoseconds: f64) -> Result<()> {
        self.spent.set(self.spent.get() + nanoseconds);
        Cost::default().after(self.spent.get()).check(self.limits)?;
        self.work.check()
    }
}

/// An answer, with what its other formats and its headers need.
pub(super) struct Output<A> {
    pub answer: A,
    /// Its columns, and the fields of the answer that they stand for.
    pub table: Option<(Tabular, &'static [&'static str])>,
    pub seed: Option<u64>,
}

impl<A> Output<A> {
    pub(super) fn tabular(answer: A, table: Tabular, fields: &'static [&'static str]) -> Self {
        Self { answer, table: Some((table, fields)), seed: None }
    }
}

impl<A> From<A> for Output<A> {
    fn from(answer: A) -> Self {
        Self { answer, table: None, seed: None }
    }
}

/// An answer, ready to be sent.
pub(crate) struct Reply {
    pub format: Format,
    pub seed: Option<u64>,
    pub content: Content,
}

impl Reply {
    fn new<A: Serialize>(Output { answer, table, seed }: Output<A>, format: Format, style: Style) -> Result<Self> {
        let content = match (format, table) {
            (Format::Json, _) => json::write(&answer, style)?,
            (Format::Csv, Some((table, _))) => Content::Parts(table.csv()),
            (Format::Arrow, Some((table, held))) => {
                let mut others = json::fields_of(&answer)?;
                others.retain(|(name, _)| !held.contains(name));
                table.arrow(others)
            }
            (_, None) => return Err(Error::internal()),
        };
        Ok(Self { format, seed, content })
    }
}

type Run<'a, T> = Box<dyn FnOnce(&Work) -> Result<T> + Send + 'a>;

/// A request that passed every check that needs no work, with its cost.
pub(super) struct Plan<'a, T> {
    pub cost: Cost,
    pub run: Run<'a, T>,
}

impl<'a, A> Plan<'a, Output<A>> {
    pub(super) fn new<O: Into<Output<A>>>(
        cost: Cost,
        run: impl FnOnce(&Work) -> Result<O> + Send + 'a,
    ) -> Result<Self> {
        Ok(Self { cost, run: Box::new(|work| run(work).map(O::into)) })
    }
}

/// What a route's function returns.
pub(super) type Planned<'a, A> = Result<Plan<'a, Output<A>>>;

type Planner = Box<dyn for<'a> Fn(&Context<'a, '_>) -> Result<Plan<'a, Reply>> + Send + Sync>;

pub(crate) struct Route {
    pub path: &'static str,
    pub(super) summary: &'static str,
    /// Named requests that work, as JSON.
    pub examples: Vec<(&'static str, &'static str)>,
    /// Whether it also answers in Arrow and CSV.
    pub(super) is_tabular: bool,
    /// Whether it takes `"missing": "drop"`.
    pub(super) may_drop_rows: bool,
    pub(super) request_schema: fn(&mut SchemaGenerator) -> Schema,
    pub(super) answer_schema: fn(&mut SchemaGenerator) -> Schema,
    pub(super) plan: Planner,
}

impl Route {
    pub(super) fn new<R: DeserializeOwned + JsonSchema + 'static, A: Serialize + JsonSchema + 'static>(
        path: &'static str,
        summary: &'static str,
        plan: for<'a> fn(R, &Context<'a, '_>) -> Planned<'a, A>,
    ) -> Self {
        let plan: Planner = Box::new(move |context| {
            let Plan { cost, run } = plan(context.node.read(Common::FIELDS)?, context)?;
            let format = context.format;
            let style = context.style;
            Ok(Plan { cost, run: Box::new(move |work| Reply::new(run(work)?, format, style)) })
        });
        Self {
            path,
            summary,
            examples: Vec::new(),
            is_tabular: false,
            may_drop_rows: false,
            request_schema: R::json_schema,
            answer_schema: A::json_schema,
            plan,
        }
    }

    pub(super) fn example(mut self, name: &'static str, request: &'static str) -> Self {
        self.examples.push((name, request));
        self
    }

    pub(super) fn dropping_rows(self) -> Self {
        Self { may_drop_rows: true, ..self }
    }

    pub(super) fn tabular(self) -> Self {
        Self { is_tabular: true, ..self }
    }
}
