//! The arms of a comparison, and the quantity that it is about.

use serde::de::DeserializeOwned;

use super::prelude::*;
use crate::analysis::compare::{Arm, MAX_ARMS};
use crate::distribution::quantity;
use crate::error::at_most;
use crate::format::table::View;
use crate::model::goodness::poor_fit;
use crate::model::target::Target;
use crate::model::update::{Options, Update};
use crate::model::{Model, bayes_factor};
use crate::work::Work;

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "an arm that comes from a table's column has the same fields, so both are read by name")]
pub(super) struct ArmInput {
    name: Given<String>,
    /// Data for the shared likelihood.
    data: Option<Given<shape::Data>>,
    /// A posterior that you already have, instead of data.
    distribution: Option<Given<DistributionInput>>,
    /// This arm's own prior.
    prior: Option<Given<DistributionInput>>,
}

/// What the arms share.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub likelihood: Option<Node<'a>>,
    pub prior: Option<Node<'a>>,
    pub target: Option<Target>,
    pub dispersion: Option<f64>,
}

/// An arm, ready to be compared.
pub(super) struct Entry {
    pub name: String,
    pub posterior: Distribution,
    pub arm: Arm,
    pub update: Option<Update>,
    /// Unless the arm is a bare distribution.
    chosen: Option<Chosen>,
    observed: Option<Observed>,
    target: Target,
    source: PriorSource,
}

#[derive(Clone, Copy, PartialEq)]
enum PriorSource {
    Own,
    Shared,
    Reference,
}

/// The arms as a request gives them: in a list, or as the values of a table's column.
pub(super) struct Listed<'a> {
    node: Node<'a>,
    groups: Option<Vec<(String, View<'a>)>>,
}

impl<'a> Listed<'a> {
    pub(super) fn read(node: Node<'a>) -> Result<Self> {
        if !node.is_object() {
            return Ok(Self { node, groups: None });
        }
        let by = node.read::<Split>(&[])?.by.within(node);
        let groups = by.column_labels()?;
        at_most(MAX_ARMS, groups.names.len(), "arms").map_err(|error| by.blame(error))?;
        Ok(Self { node, groups: Some(by.view()?.split(groups)) })
    }

    /// Each arm's name and fields. Those in a list must have the shape `T`.
    pub(super) fn arms<T: DeserializeOwned>(&self) -> Result<Vec<(&str, Node<'_>)>> {
        if let Some(groups) = &self.groups {
            return Ok(groups.iter().map(|(name, rows)| (name.as_str(), self.node.reading(Some(rows)))).collect());
        }
        let mut arms: Vec<(&str, Node)> = Vec::new();
        for arm in self.node.items_up_to(MAX_ARMS, "arms")? {
            arm.read::<T>(&[])?;
            let name = arm.require("name")?;
            let text = name.text()?;
            if text.len() > 1024 || arms.iter().any(|(other, _)| *other == text) {
                return Err(name.must_be("different from the other arms' names, and at most 1024 bytes long"));
            }
            arms.push((text, arm));
        }
        Ok(arms)
    }

    /// The data of all arms.
    pub(super) fn data(&self) -> Vec<Node<'a>> {
        let holders = self.node.items().map_or_else(|_| vec![self.node], Iterator::collect);
        holders.into_iter().filter_map(|arm| arm.field("data")).collect()
    }

    /// Names the arm in an error whose pointer cannot.
    pub(super) fn explain(&self, name: &str, mut error: Error) -> Error {
        if self.groups.is_some() {
            error.detail = format!("in arm {}, {}", quote(name), error.detail);
        }
        error
    }
}

/// The arms, and in words what is compared.
pub(super) fn read_arms(node: Node, setting: Setting, context: &Context) -> Result<(Vec<Entry>, String)> {
    let listed = Listed::read(node)?;
    let given = listed.arms::<ArmInput>()?;
    if given.len() < 2 {
        let count = given.len();
        return Err(
            node.invalid(format!("a comparison needs at least 2 arms, and this has {count}; for one, use /posterior"))
        );
    }
    let data = listed.data();
    if data.is_empty() {
        context.node.forbid(&["prior", "dispersion"], "is for arms that give data, and none does; leave it out")?;
    }
    let assumed = || Candidates::assumed(if data.iter().all(is_binary) { "binomial" } else { "normal" }, context.node);
    let candidates = setting.likelihood.map_or_else(|| Ok(assumed()), Candidates::read)?;
    let target = target(setting, candidates.models[0]).map_err(|error| error.within("quantity"))?;

    let mut entries: Vec<Entry> = Vec::new();
    let mut parameter = None;
    for (name, node) in given {
        let entry = Entry::read(name, node, &candidates, setting, target, context);
        let entry = entry.map_err(|error| listed.explain(name, error))?;
        if let Some(own) = entry.chosen.as_ref().map(|chosen| chosen.model.parameter)
            && *parameter.get_or_insert(own) != own
            && target == Target::Parameter
        {
            return Err(
                node.invalid(format!("this arm's parameter is {own}, which the first's is not; compare the \"sd\""))
            );
        }
        entries.push(entry);
    }
    let quantity = match parameter {
        Some(parameter) => target.words(parameter),
        None if entries[0].posterior.variables().is_some() => "mu, the mean".to_owned(),
        None => "the variable of the arms' distributions".to_owned(),
    };
    Ok((entries, quantity))
}

pub(super) fn is_binary(data: &Node) -> bool {
    data.field("successes").is_some() || data.has_only_outcomes()
}

fn target(setting: Setting, model: &Model) -> Result<Target> {
    let Some(target) = setting.target else {
        return Ok(if model.targets.first() == Some(&"sd") { Target::Sd } else { Target::Mean });
    };
    if setting.likelihood.is_none() && target.rests_on_shape() {
        let detail = "a median, quantile or sd rests on the data's shape; name a likelihood, such as \"normal\" or \"lognormal\"";
        return Err(Error::invalid(detail));
    }
    if !model.targets.contains(&target.name()) {
        let offered = list(model.targets.iter().copied());
        return Err(Error::invalid(format!(
            "this likelihood has no {} to compare; its quantities are {offered}",
            target.name()
        )));
    }
    Ok(target)
}

impl Entry {
    fn read(
        name: &str,
        node: Node,
        candidates: &Candidates,
        setting: Setting,
        target: Target,
        context: &Context,
    ) -> Result<Self> {
        let (source, chosen, seen) = match (node.field("data"), node.field("distribution")) {
            (Some(data), None) => {
                let chosen = candidates.choose(node.field("prior").or(setting.prior), "prior")?;
                let seen = observe(&chosen, data, node, setting, context)?;
                (data, Some(chosen), Some(seen))
            }
            (None, Some(source)) => {
                node.forbid(&["prior"], "is for an arm that gives data; leave it out")?;
                (source, setting.likelihood.map(|_| candidates.choose(Some(source), "posterior")).transpose()?, None)
            }
            _ => return Err(node.invalid("an arm needs exactly one of \"data\" and \"distribution\"")),
        };
        let (observed, update) = seen.unzip();
        let observed = observed.filter(|_| target.rests_on_shape());
        let posterior =
            update.as_ref().map_or_else(|| read_distribution(source), |update| Ok(update.posterior.clone()))?;
        let compared = match &chosen {
            Some(chosen) => chosen.likelihood.estimate(&posterior, target),
            None => quantity::of(&posterior),
        };
        let arm = Arm::new(compared.map_err(|error| source.blame(error))?, &posterior);
        let shared = if setting.prior.is_some() { PriorSource::Shared } else { PriorSource::Reference };
        let source = if node.field("prior").is_some() { PriorSource::Own } else { shared };
        Ok(Self { name: name.to_owned(), posterior, arm, update, chosen, observed, target, source })
    }

    /// The evidence that this arm differs from `baseline`.
    pub(super) fn ln_bayes_factor(&self, baseline: &Self) -> Option<f64> {
        let [own, other] = [self.update.as_ref()?, baseline.update.as_ref()?];
        let is_of_normal_means = self.chosen.as_ref()?.model.names[0] == "normal"
            && [Target::Mean, Target::MEDIAN, Target::Parameter].contains(&self.target);
        match (self.source, baseline.source) {
            (PriorSource::Own, _) | (_, PriorSource::Own) => None,
            (PriorSource::Reference, _) if is_of_normal_means => {
                bayes_factor::jzs([own.posterior.downcast()?, other.posterior.downcast()?])
            }
            _ => own.ln_bayes_factor(other),
        }
    }

    pub(super) fn warnings(&self, work: &Work) -> Result<Vec<Warning>> {
        let Some(update) = &self.update else { return Ok(Vec::new()) };
        let mut warnings = update.warnings(work)?;
        warnings.extend(update.mle.is_none().then(Warning::no_data));
        if let (Some(chosen), Some(Observed::Values(values))) = (&self.chosen, &self.observed) {
            warnings.extend(poor_fit(chosen.likelihood.as_ref(), values, self.target));
        }
        Ok(warnings.into_iter().map(|warning| warning.in_arm(&self.name)).collect())
    }
}

pub(super) fn observe(
    chosen: &Chosen,
    data: Node,
    arm: Node,
    setting: Setting,
    context: &Context,
) -> Result<(Observed, Update)> {
    let explain = |mut error: Error| {
        if setting.likelihood.is_none() && !data.is_column() {
            error.detail += &format!(". No likelihood is named, so it was taken as {:?}", chosen.model.names[0]);
        }
        error
    };
    let observed = Observed::read(chosen.model, data).map_err(explain)?;
    // A check of the values' shape sorts them.
    context.spend(observed.cost() * if setting.target.is_some_and(Target::rests_on_shape) { 4.0 } else { 1.0 })?;
    let options = Options { dispersion: setting.dispersion, ..Options::EXACT };
    let update = chosen.likelihood.update(chosen.prior.as_ref(), observed.data(), options, context.work);
    Ok((observed, update.map_err(|error| explain(arm.blame(error)))?))
}
