//! The `likelihood` and `groups` fields, which `/prior` and `/rank` share.

use super::prelude::*;
use crate::analysis::pooling::{self, Population};
use crate::model::Model;
use crate::model::data::label_order;
use crate::model::groups::{Grouping, Groups, MAX_GROUPS, check};
use crate::model::likelihoods::MODELS;
use crate::work::Work;

pub(super) struct Grouped {
    pub grouping: &'static dyn Grouping,
    pub groups: Groups,
    pub prior: Option<Distribution>,
    /// One a group.
    pub names: Option<Vec<String>>,
}

impl Grouped {
    /// Reads the groups. Without a prior, they must be able to determine one.
    pub(super) fn read(likelihood: Node, prior: Option<Node>, given: Node, context: &Context) -> Result<Self> {
        let unsupported = || {
            let supported = MODELS.iter().filter(|model| model.grouping.is_some()).map(|model| model.names[0]);
            likelihood.must_be(&format!("one that has groups: {}", list(supported)))
        };
        let candidates = Candidates::read(likelihood).map_err(|_| unsupported())?;
        let model = candidates.models[0];
        let grouping = model.grouping.ok_or_else(unsupported)?;
        let prior = prior.map(|given| read_conjugate(given, &[grouping.family()], "prior")).transpose()?;
        let (groups, names) = match given.field("by") {
            Some(_) => split(model, grouping, given, context)?,
            None => listed(grouping, given, context)?,
        };
        if prior.is_none() {
            check(grouping, &groups.tallies).map_err(|error| given.blame(error))?;
        }
        Ok(Self { grouping, groups, prior, names })
    }

    /// What it takes to hold the groups and to find their prior.
    pub(super) fn cost(&self) -> Cost {
        let inference = if self.prior.is_none() { pooling::cost(self.groups.tallies.len()) } else { 0.0 };
        Cost::default()
            .after(inference)
            .holding((60 * self.groups.tally_of.len() + 120 * self.groups.tallies.len()) as f64)
    }

    /// The prior that was given, or else the population and the prior that stands for it.
    pub(super) fn pool(&self, level: f64, work: &Work) -> Result<(Distribution, Option<Population<'static>>)> {
        if let Some(prior) = &self.prior {
            return Ok((prior.clone(), None));
        }
        let population = Population::infer(self.grouping, &self.groups.tallies, level, work);
        population
            .and_then(|population| Ok((population.prior()?, Some(population))))
            .map_err(|error| error.within("groups"))
    }
}

type Named = (Groups, Option<Vec<String>>);

fn too_many() -> Error {
    Error::limit(format!("there are more than {MAX_GROUPS} groups; send fewer"))
}

/// Groups that are given one by one.
fn listed(grouping: &dyn Grouping, given: Node, context: &Context) -> Result<Named> {
    if let Some((_, column)) = given.entries().find(|(_, column)| column.extent() > MAX_GROUPS + 1) {
        return Err(column.blame(too_many()));
    }
    let observed = Observed::read_form(&[*grouping.form()], given, &["names"])?;
    let count = observed.data().units();
    if count > MAX_GROUPS {
        return Err(given.blame(too_many()));
    }
    context.spend(4.0 * observed.cost())?;
    let groups = Groups::new(observed.data()).map_err(|error| given.blame(error))?;
    let names = given.field("names").map(Node::texts).transpose()?;
    if let Some(found) = names.as_ref().map(Vec::len).filter(|found| *found != count) {
        return Err(given
            .require("names")?
            .invalid(format!("there are {found} names for {count} groups; give one each")));
    }
    Ok((groups, names))
}

/// Groups that are the values of a table's column.
fn split(model: &Model, grouping: &dyn Grouping, given: Node, context: &Context) -> Result<Named> {
    let Split { by, data } = given.read(&[])?;
    let [by, data] = [context.at(by), context.at(data)];
    let labelled = by.column_labels()?;
    if labelled.names.len() > MAX_GROUPS {
        return Err(by.blame(too_many()));
    }
    let observed = if data.is_object() {
        Observed::read_form(&[*grouping.form()], data, &[])
    } else {
        Observed::read(model, data)
    }?;
    if observed.data().units() != labelled.codes.len() {
        return Err(data.must_be(r#"made of the table's columns, such as {"column": NAME}"#));
    }
    context.spend(observed.cost() + 400.0 * labelled.names.len() as f64)?;
    let order = label_order(&labelled.names);
    let tallies = grouping.tally(observed.data(), &labelled).map_err(|error| data.blame(error))?;
    let groups = order.iter().map(|&code| tallies[code]).collect();
    Ok((groups, Some(order.into_iter().map(|code| labelled.names[code].clone()).collect())))
}
