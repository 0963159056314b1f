//! Objects whose fields are a registry's [`Parameter`]s: distributions, known parameters and data.

use std::collections::HashSet;

use super::FromNode;
use crate::distribution::families::mixture::MAX_COMPONENTS;
use crate::distribution::families::{self, FAMILIES, MAX_COEFFICIENTS};
use crate::distribution::{Argument, Arguments, Distribution, Family, Parameter, Takes};
use crate::domain::{Domain, Pieces};
use crate::error::{Error, Result, at_most, equally_many, list, quote, show};
use crate::format::json::Node;

/// The most values that one distribution object may hold.
const MAX_EXTENT: usize = 500_000;

/// A distribution as a request may spell it.
pub(in crate::api) struct DistributionInput(pub Distribution);

impl FromNode for DistributionInput {
    fn from_node(node: Node) -> Result<Self> {
        read_distribution(node).map(Self)
    }
}

/// Reads `{"family": NAME, …parameters}`.
pub fn read_distribution(object: Node) -> Result<Distribution> {
    if !object.is_object() {
        return Err(object.must_be(r#"a distribution, such as {"family": "beta", "a": 1, "b": 1}"#));
    }
    if object.extent() > MAX_EXTENT {
        let detail = format!("a distribution may hold {MAX_EXTENT} values; use fewer components or categories");
        return Err(object.blame(Error::limit(detail)));
    }
    let name = object.require("family")?;
    let unknown = || name.must_be(&format!("one of {}", list(FAMILIES.iter().map(|family| family.name))));
    read_member(name.as_text().and_then(families::find).ok_or_else(unknown)?, object, None)
}

/// Reads a member of `family`. `swept` stands in for one field's value.
pub(in crate::api) fn read_member(family: &Family, object: Node, swept: Option<(&str, f64)>) -> Result<Distribution> {
    object.fields(["family"].into_iter().chain(names(family.parameters))).map_err(|mut error| {
        error.detail += &format!(". {} is: {}", quote(family.name), family.description);
        error
    })?;
    (family.build)(&read_arguments(family.parameters, object, swept)?).map_err(|error| object.blame(error))
}

/// The bytes that a parsed distribution holds.
pub(in crate::api) fn held_by(distribution: &Distribution) -> f64 {
    (160 * distribution.extent() + 32 * distribution.matrix_cells()) as f64
}

/// Every field name that gives one of `parameters`.
pub(super) fn names(parameters: &[Parameter]) -> impl Iterator<Item = &'static str> + Clone {
    parameters.iter().flat_map(Parameter::names)
}

/// The values of `parameters` in an object whose keys have been checked.
pub(super) fn read_arguments(parameters: &[Parameter], object: Node, swept: Option<(&str, f64)>) -> Result<Arguments> {
    let mut arguments = Arguments(Vec::with_capacity(parameters.len()));
    for parameter in parameters {
        let argument = match (parameter.takes, object.field(parameter.name)) {
            (Takes::Number(domain), _) => read_number(parameter, domain, object, &arguments, swept)?,
            (_, None) => None,
            (Takes::Numbers(domain), Some(given)) => Some(Argument::Numbers(given.numbers(domain)?)),
            (Takes::Column(domain), Some(given)) => Some(Argument::Numbers(given.number_or_numbers(domain)?)),
            (Takes::Outcomes, Some(given)) => Some(Argument::Numbers(given.outcomes("0, 1, false or true")?)),
            (Takes::Pieces(domain), Some(given)) => Some(Argument::Pieces(given.pieces(domain)?)),
            (Takes::Named, Some(given)) => Some(Argument::Named(read_named(given)?)),
            (Takes::Matrix, Some(given)) => Some(Argument::Matrix(read_matrix(given)?)),
            (Takes::Flag, Some(given)) => Some(Argument::Flag(given.flag()?)),
            (Takes::Labels, Some(given)) => Some(Argument::Labels(given.texts()?.into())),
            (Takes::Distributions, Some(given)) => Some(Argument::Distributions(read_components(given)?)),
        };
        let absent = parameter.is_optional.then_some(Argument::Absent);
        arguments.0.push(argument.or(absent).ok_or_else(|| object.blame(parameter.missing()))?);
    }
    check_columns(parameters, object, &arguments).map(|()| arguments)
}

/// A diagonal counts as its whole matrix.
fn read_components(given: Node) -> Result<Vec<Distribution>> {
    let mut cells = 0;
    let read = |node: Node| {
        let component = read_distribution(node)?;
        cells += component.matrix_cells();
        at_most(MAX_EXTENT, cells, "or more cells in the components' matrices").map_err(|error| given.blame(error))?;
        Ok(component)
    };
    given.items_up_to(MAX_COMPONENTS, "components")?.into_iter().map(read).collect()
}

fn read_named(object: Node) -> Result<Vec<(String, Pieces)>> {
    if !object.is_object() {
        return Err(object.must_be(r#"an object with each predictor under its name, such as {"dose": …}"#));
    }
    at_most(MAX_COEFFICIENTS, object.entries().count(), "predictors").map_err(|error| object.blame(error))?;
    let mut seen = HashSet::new();
    let read = |(name, column): (&str, Node)| {
        if !seen.insert(name.to_owned()) {
            return Err(column.invalid(format!("the predictor {} is given twice; keep one", quote(name))));
        }
        Ok((name.to_owned(), column.pieces(Domain::Real)?))
    };
    object.entries().map(read).collect()
}

fn read_matrix(given: Node) -> Result<Vec<Vec<f64>>> {
    let rows = given.items_up_to(MAX_COEFFICIENTS, "rows")?;
    let is_diagonal = rows.iter().all(|row| !row.is_array());
    let read = |(index, row): (usize, &Node)| {
        if is_diagonal {
            let mut cells = vec![0.0; rows.len()];
            cells[index] = row.number(Domain::Real)?;
            return Ok(cells);
        }
        let cells = row.numbers(Domain::Real)?;
        let rule = || format!("a row of {} numbers, since the matrix is square", rows.len());
        if cells.len() == rows.len() { Ok(cells.to_vec()) } else { Err(row.must_be(&rule())) }
    };
    rows.iter().enumerate().map(read).collect()
}

/// A number under exactly one of its names, or its default.
fn read_number(
    parameter: &Parameter,
    domain: Domain,
    object: Node,
    earlier: &Arguments,
    swept: Option<(&str, f64)>,
) -> Result<Option<Argument>> {
    let swept = |name: &str| swept.filter(|(swept, _)| *swept == name).map(|(_, value)| value);
    let mut given =
        parameter.names().filter_map(|name| Some((name, object.field(name).or(swept(name).and(Some(object)))?)));
    let Some((name, node)) = given.next() else { return Ok(parameter.default.map(Argument::Number)) };
    if let Some((second, node)) = given.next() {
        return Err(node.invalid(format!("{name} and {second} both give the same parameter; keep one")));
    }
    let read = |domain: Domain| swept(name).map_or_else(|| node.number(domain), |value| domain.check(name, value));
    let value = match parameter.spellings.iter().find(|spelling| spelling.name == name) {
        Some(spelling) => (spelling.convert)(read(spelling.domain)?, earlier),
        None => read(domain)?,
    };
    if !domain.contains(value) {
        let rule = domain.rule();
        return Err(node.invalid(format!("{name} makes {} {}, but that must be {rule}", parameter.name, show(value))));
    }
    Ok(Some(Argument::Number(value)))
}

/// Columns go together item by item: they are all totals, or all arrays of one length.
fn check_columns(parameters: &[Parameter], object: Node, arguments: &Arguments) -> Result<()> {
    let columns = parameters.iter().enumerate().filter(|(_, parameter)| matches!(parameter.takes, Takes::Column(_)));
    let mut given = columns
        .filter_map(|(index, column)| Some((column.name, object.field(column.name)?, arguments.vector(index).len())));
    let Some((first, leader, wanted)) = given.next() else { return Ok(()) };
    given.try_for_each(|(second, follower, found)| {
        if leader.is_array() != follower.is_array() {
            return Err(follower.invalid(format!(
                "{first} and {second} must be both numbers or both arrays: \
                 a number beside an array could mean each or in all"
            )));
        }
        equally_many((first, wanted), (second, found)).map_err(|error| object.blame(error))
    })
}
