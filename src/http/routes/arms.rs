//! The arms of a comparison, and the quantity that it is about.

use super::compare::ARM;
use crate::analysis::compare::{Arm, MAX_ARMS};
use crate::distribution::{Distribution, quantity};
use crate::error::{Result, list};
use crate::http::schema::names;
use crate::json::{Column, Domain, Fields, Node};
use crate::model::Model;
use crate::model::goodness::poor_fit;
use crate::model::likelihoods::{Likelihood, MODELS};
use crate::model::target::Target;
use crate::model::update::{Spread, Update};
use crate::model::warning::Warning;
use crate::work::Work;

pub(super) struct Arms {
    pub entries: Vec<Entry>,
    /// What is compared, in words.
    pub quantity: String,
}

/// An arm as the request gives it.
pub(super) struct Entry {
    pub name: String,
    pub posterior: Distribution,
    pub arm: Arm,
    update: Option<Update>,
    /// The values and the target, if that rests on their shape.
    shaped: Option<(Column, Target)>,
}

impl Arms {
    pub(super) fn read(request: Fields) -> Result<Self> {
        let listed = request.require("arms")?;
        let given = listed.items_up_to(MAX_ARMS, "arms")?;
        if given.len() < 2 {
            let count = given.len();
            return Err(listed.invalid(format!(
                "a comparison needs at least 2 arms, and this has {count}; for one, use /posterior"
            )));
        }
        let data: Vec<Node> = given.iter().filter_map(|arm| arm.field("data")).collect();
        if data.is_empty() {
            request.forbid(&["prior", "dispersion"], "is for arms that give data, and none does; leave it out")?;
        }
        let named = request.get("likelihood");
        let models = named.map_or_else(|| Ok(assumed(&data)), Likelihood::candidates)?;
        let target = target(request, models[0])?;
        let spread = request
            .optional("dispersion", |given| given.number(Domain::Ratio))?
            .map_or(Spread::Estimated, Spread::Fixed);

        let mut entries: Vec<Entry> = Vec::new();
        let mut parameter = None;
        for arm in given {
            let fields = arm.fields(names(ARM))?;
            let name = fields.require("name")?;
            if name.text()?.len() > 1024 || entries.iter().any(|entry| Some(entry.name.as_str()) == name.as_text()) {
                return Err(name.must_be("different from the other arms' names, and at most 1024 bytes long"));
            }
            let choose = |given, role| Likelihood::choose(&models, named.unwrap_or(arm), given, role);
            let (source, likelihood, update) = match (fields.get("data"), fields.get("distribution")) {
                (Some(data), None) => {
                    let likelihood = choose(fields.get("prior").or(request.get("prior")), "prior")?;
                    let update = Update::read(&likelihood, data, None, None, spread).map_err(|mut error| {
                        if named.is_none() {
                            error.detail +=
                                &format!(". No likelihood is named, so it was taken as {:?}", models[0].names[0]);
                        }
                        error
                    })?;
                    (data, Some(likelihood), Some(update))
                }
                (None, Some(distribution)) => {
                    fields.forbid(&["prior"], "is for an arm that gives data; leave it out")?;
                    (distribution, named.map(|_| choose(Some(distribution), "posterior")).transpose()?, None)
                }
                _ => return Err(arm.invalid("an arm needs exactly one of \"data\" and \"distribution\"")),
            };
            let posterior =
                update.as_ref().map_or_else(|| Distribution::read(source), |update| Ok(update.posterior.clone()))?;
            let compared = match &likelihood {
                Some(likelihood) => likelihood.quantity(&posterior, target),
                None => quantity::of(&posterior),
            };
            if let Some(own) = likelihood.map(|likelihood| likelihood.model.quantity)
                && *parameter.get_or_insert(own) != own
                && target == Target::Parameter
            {
                return Err(source
                    .invalid(format!("this arm's parameter is {own}, which the first's is not; compare the \"sd\"")));
            }
            let arm =
                compared.and_then(|compared| Arm::new(compared, &posterior)).map_err(|error| source.blame(error))?;
            let shaped =
                (target.rests_on_shape() && source.is_array()).then(|| source.numbers(Domain::Real)).transpose()?;
            entries.push(Entry {
                name: name.text()?.to_owned(),
                posterior,
                arm,
                update,
                shaped: shaped.map(|values| (values, target)),
            });
        }
        let quantity = match parameter {
            Some(parameter) => target.words(parameter),
            None if entries[0].posterior.variables().is_some() => "mu, the mean".to_owned(),
            None => "the variable of the arms' distributions".to_owned(),
        };
        Ok(Self { entries, quantity })
    }
}

/// The models for data that names none: binomial if it is all successes and failures, and otherwise normal.
fn assumed(data: &[Node]) -> Vec<&'static Model> {
    let is_outcome = |item: Node| item.as_flag().is_some() || matches!(item.as_number(), Some(0.0 | 1.0));
    let is_binary =
        |data: &Node| data.field("successes").is_some() || data.items().is_ok_and(|mut items| items.all(is_outcome));
    let name = if data.iter().all(is_binary) { "binomial" } else { "normal" };
    MODELS.iter().copied().filter(|model| model.names[0] == name && model.known.is_empty()).collect()
}

fn target(request: Fields, model: &Model) -> Result<Target> {
    let simple =
        [("mean", Target::Mean), ("median", Target::MEDIAN), ("sd", Target::Sd), ("parameter", Target::Parameter)];
    let Some(given) = request.get("quantity") else {
        return Ok(if model.targets.first() == Some(&"sd") { Target::Sd } else { Target::Mean });
    };
    let target = match given.is_object() {
        true => Target::Quantile(given.fields(["quantile"])?.require("quantile")?.number(Domain::Fraction)?),
        false => given.choice(&simple)?,
    };
    if request.get("likelihood").is_none() && target.rests_on_shape() {
        return Err(given.invalid("a median, quantile or sd rests on the data's shape; name a likelihood, such as \"normal\" or \"lognormal\""));
    }
    if !model.targets.contains(&target.name()) {
        let offered = list(model.targets.iter().copied());
        return Err(
            given.invalid(format!("this likelihood has no {} to compare; its quantities are {offered}", target.name()))
        );
    }
    Ok(target)
}

impl Entry {
    pub(super) fn dispersion(&self) -> f64 {
        self.update.as_ref().map_or(1.0, |update| update.dispersion)
    }

    pub(super) fn warnings(&self, work: &Work) -> Result<Vec<Warning>> {
        let Some(update) = &self.update else { return Ok(Vec::new()) };
        let mut warnings = update.warnings(work)?;
        warnings.extend(update.mle().is_none().then(Warning::no_data));
        if let (Some((values, target)), Ok(Distribution::Continuous(fitted))) = (&self.shaped, update.fitted()) {
            let quantile = if let Target::Quantile(p) = target { Some(*p) } else { None };
            warnings.extend(poor_fit(values, fitted.as_ref(), self.posterior.width(), quantile));
        }
        Ok(warnings)
    }
}
