//! The `likelihood` and `groups` fields, which `/prior` and `/rank` share.

use super::prelude::*;
use crate::analysis::pooling::{self, Population};
use crate::model::groups::{Grouping, Groups, MAX_GROUPS, check};
use crate::model::likelihoods::MODELS;
use crate::work::Work;

pub(super) struct Grouped<'a> {
    pub grouping: &'static dyn Grouping,
    pub groups: Groups,
    pub prior: Option<Distribution>,
    /// One a group.
    pub names: Option<Vec<&'a str>>,
}

impl<'a> Grouped<'a> {
    /// Reads the groups. Without a prior, they must be able to determine one.
    pub(super) fn read(likelihood: Node, prior: Option<Node>, given: Node<'a>, context: &Context) -> Result<Self> {
        let unsupported = || {
            let supported = MODELS.iter().filter(|model| model.grouping.is_some()).map(|model| model.names[0]);
            likelihood.must_be(&format!("one that has groups: {}", list(supported)))
        };
        let candidates = Candidates::read(likelihood).map_err(|_| unsupported())?;
        let grouping = candidates.models[0].grouping.ok_or_else(unsupported)?;
        let Chosen { model, prior, .. } = candidates.choose(prior, "prior")?;
        if let Some((_, column)) = given.entries().find(|(_, column)| column.extent() > MAX_GROUPS + 1) {
            return Err(column.blame(Error::limit(format!("there are more than {MAX_GROUPS} groups; send fewer"))));
        }
        let observed = Observed::read_form(model.forms, given, &["names"])?;
        context.spend(4.0 * observed.cost())?;
        let groups = Groups::new(observed.data()).map_err(|error| given.blame(error))?;
        let names = given.field("names").map(|names| read_names(names, groups.tally_of.len())).transpose()?;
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

fn read_names(given: Node<'_>, wanted: usize) -> Result<Vec<&str>> {
    let names: Vec<&str> = given.items()?.map(Node::text).collect::<Result<_>>()?;
    if names.len() != wanted {
        return Err(given.invalid(format!("there are {} names for {wanted} groups; give one each", names.len())));
    }
    Ok(names)
}
