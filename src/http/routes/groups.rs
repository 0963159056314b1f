//! The `likelihood` and `groups` fields, which `/prior` and `/rank` share.

use crate::distribution::Distribution;
use crate::error::{Result, list};
use crate::json::{Fields, Node};
use crate::model::groups::{Grouping, Groups, check};
use crate::model::likelihoods::{Likelihood, MODELS};

pub(super) struct Grouped<'a> {
    pub grouping: &'static dyn Grouping,
    pub groups: Groups,
    pub prior: Option<Distribution>,
    /// The `groups` object.
    pub node: Node<'a>,
    /// One string a group.
    pub names: Option<Node<'a>>,
}

impl<'a> Grouped<'a> {
    /// Reads the groups. Without a prior, they must be able to determine one.
    pub(super) fn read(request: Fields<'a>) -> Result<Self> {
        let likelihood = request.require("likelihood")?;
        let unsupported = || {
            let supported = MODELS.iter().filter(|model| model.grouping.is_some()).map(|model| model.names[0]);
            likelihood.must_be(&format!("one that has groups: {}", list(supported)))
        };
        let grouping =
            Likelihood::candidates(likelihood).ok().and_then(|models| models[0].grouping).ok_or_else(unsupported)?;
        let Likelihood { model, prior, .. } = Likelihood::read(request)?;
        let fields = request.require("groups")?.fields(model.summary_names().chain(["names"]))?;
        let (groups, names) = (Groups::read(grouping, fields)?, fields.get("names"));
        if let Some(names) = names {
            let (found, wanted) =
                (names.items()?.try_fold(0, |count, name| name.text().map(|_| count + 1))?, groups.tally_of.len());
            if found != wanted {
                return Err(names.invalid(format!("there are {found} names for {wanted} groups; give one each")));
            }
        }
        if prior.is_none() {
            check(grouping, &groups.tallies).map_err(|error| fields.node.blame(error))?;
        }
        Ok(Self { grouping, groups, prior, node: fields.node, names })
    }

    /// The bytes that the groups hold while they are worked on.
    pub(super) fn memory(&self) -> f64 {
        (60 * self.groups.tally_of.len() + 120 * self.groups.tallies.len()) as f64
    }
}
