//! `/plan`.

use super::arms::{Listed, Setting, is_binary, observe};
use super::compare::Goal;
use super::prelude::*;
use crate::analysis::plan::{self, CountArm, CountRace, Counted, MeanArm, MeanRace, Outlook, Race};
use crate::analysis::summary::Outcome;
use crate::distribution::Arguments;
use crate::error::at_most;
use crate::format::Frame;

/// The most sizes of one request.
const MAX_SIZES: usize = 1000;

pub(super) fn route() -> Route {
    Route::new("/plan", "The chance that more data gives a winner", plan).tabular().dropping_rows()
        .example("before a test", r#"{"likelihood": "binomial", "arms": [{"name": "control", "assume": 0.1}, {"name": "new", "assume": 0.11}]}"#)
        .example("keep running?", r#"{"arms": [{"name": "control", "data": {"successes": 12, "trials": 100}}, {"name": "new", "data": {"successes": 18, "trials": 100}}], "more": [100, 1000]}"#)
}

#[derive(Deserialize, JsonSchema)]
struct Request {
    /// Exactly two.
    arms: Given<Either<Vec<PlannedArmInput>, Split>>,
    /// binomial, poisson or normal. If left out, as in /compare.
    likelihood: Option<Given<shape::GroupLikelihood>>,
    /// The reference prior if left out.
    prior: Option<Given<DistributionInput>>,
    goal: Option<Goal>,
    /// The data's variance over the likelihood's, from here on too. If left out, that of each arm's data so far.
    dispersion: Option<Ratio>,
    /// An arm wins when its probability_best passes this. Default 0.975.
    threshold: Option<Fraction>,
    /// New trials, exposure or values for each arm. If left out, sizes that show the curve.
    more: Option<Given<Points<Real>>>,
    /// The chance of a winner to aim for. Default 0.8.
    power: Option<Fraction>,
}

#[derive(Deserialize, JsonSchema)]
#[expect(dead_code, reason = "an arm that comes from a table's column has the same fields, so both are read by name")]
struct PlannedArmInput {
    name: Given<String>,
    /// Its data so far.
    data: Option<Given<shape::Data>>,
    /// Its posterior so far, instead of data.
    distribution: Option<Given<DistributionInput>>,
    /// This arm's own prior.
    prior: Option<Given<DistributionInput>>,
    /// Its true chance, rate, or mean and sd. If left out, new data follows its posterior.
    assume: Option<Given<Either<Real, TrueNormal>>>,
    /// Its new units for each one of more. Default 1.
    weight: Option<Positive>,
}

#[derive(Deserialize, JsonSchema)]
struct TrueNormal {
    mean: Real,
    sd: Positive,
}

#[derive(Serialize, JsonSchema)]
struct Answer {
    more: Streamed<Vec<f64>>,
    /// At each size, the chance that one arm or the other wins.
    probability_decided: Streamed<Vec<f64>>,
    arms: Vec<PlannedArm>,
    /// The size from which on that chance stays at the power or above; null if there is none.
    needed: Option<Outcome>,
    warnings: Vec<Warning>,
}

#[derive(Serialize, JsonSchema)]
struct PlannedArm {
    name: String,
    /// New data counts 1/dispersion times.
    dispersion: f64,
    probability_wins: Streamed<Vec<f64>>,
}

/// An arm as it stands.
struct Start<'a> {
    /// The parameters of its posterior; none under the reference prior without data.
    posterior: Option<Arguments>,
    assume: Option<Node<'a>>,
    dispersion: f64,
    pace: f64,
}

fn plan<'a>(request: Request, context: &Context<'a, '_>) -> Planned<'a, Answer> {
    let threshold = request.threshold.map_or(0.975, f64::from);
    if !(0.5 < threshold && threshold <= 0.999_999) {
        return Err(context
            .node
            .require("threshold")?
            .must_be("over 0.5, or both arms could win, and at most 0.999999"));
    }
    let more = context.at_some(request.more).map(read_sizes).transpose()?;
    let setting = Setting {
        likelihood: context.at_some(request.likelihood),
        prior: context.at_some(request.prior),
        target: None,
        dispersion: request.dispersion.map(f64::from),
    };
    let (race, arms) = read_race(context.at(request.arms), setting, threshold, context)?;
    let power = request.power.map_or(0.8, f64::from);
    // With the lower the better, an arm wins when the other is found to be the higher.
    let swap = usize::from(request.goal == Some(Goal::Minimize));
    let warnings = context.table_warnings();
    let style = context.style;
    let sizes = more.as_ref().map_or(30, Vec::len);
    Plan::new(Cost::document(plan::cost(race.as_ref(), sizes), 4 * sizes), move |work| {
        let Outlook { more, wins, needed } = plan::plan(race.as_ref(), more, power, work)?;
        let is_whole = race.is_whole() && more.iter().all(|size| size.fract() == 0.0);
        let mut frame = Frame::new(more.len());
        let more = frame.numbers("more", more, Style::new(is_whole, None));
        let decided = wins.iter().map(|[first, second]| (first + second).min(1.0)).collect();
        let probability_decided = frame.numbers("probability_decided", decided, style);
        let columns = ["probability_wins_0", "probability_wins_1"];
        let arm = |(index, (name, dispersion)): (usize, (String, f64))| {
            let own = wins.iter().map(|pair| pair[index ^ swap]).collect();
            PlannedArm { name, dispersion, probability_wins: frame.numbers(columns[index], own, style) }
        };
        let arms = arms.into_iter().enumerate().map(arm).collect();
        let needed = needed.map(|value| Outcome { value, is_count: race.is_whole() });
        let answer = Answer { more, probability_decided, arms, needed, warnings };
        Ok(Output::tabular(answer, Tabular::Frame(frame), &["more", "probability_decided"]))
    })
}

fn read_sizes(given: Node) -> Result<Vec<f64>> {
    let sizes = given.number_or_numbers(Domain::NonNegative)?;
    at_most(MAX_SIZES, sizes.len(), "sizes").map_err(|error| given.blame(error))?;
    Ok(sizes.to_vec())
}

/// The race, and each arm's name and dispersion.
type Entrants = (Box<dyn Race>, Vec<(String, f64)>);

fn read_race(node: Node, setting: Setting, threshold: f64, context: &Context) -> Result<Entrants> {
    let listed = Listed::read(node)?;
    let given = listed.arms::<PlannedArmInput>()?;
    let [first, second] = given[..] else {
        return Err(node.invalid(format!("a plan is for exactly 2 arms, and this has {}", given.len())));
    };
    let assumes_normal = given.iter().any(|(_, arm)| arm.field("assume").is_some_and(Node::is_object));
    let assumed = if assumes_normal || !listed.data().iter().all(is_binary) { "normal" } else { "binomial" };
    let candidates =
        setting.likelihood.map_or_else(|| Ok(Candidates::assumed(assumed, context.node)), Candidates::read)?;
    let model = candidates.models[0];
    if !["binomial", "poisson", "normal"].contains(&model.names[0]) || !model.known.is_empty() {
        return Err(context.node.require("likelihood")?.must_be(r#""binomial", "poisson" or "normal""#));
    }
    let [one, other] = [first, second].map(|(name, arm)| {
        Start::read(arm, &candidates, setting, context).map_err(|error| listed.explain(name, error))
    });
    let [one, other] = [one?, other?];
    let race: Box<dyn Race> = if model.names[0] == "normal" {
        Box::new(MeanRace { arms: [one.of_means()?, other.of_means()?], threshold })
    } else {
        let counted = if model.names[0] == "binomial" { Counted::Successes } else { Counted::Events };
        Box::new(CountRace { counted, arms: [one.of_counts(counted)?, other.of_counts(counted)?], threshold })
    };
    Ok((race, vec![(first.0.to_owned(), one.dispersion), (second.0.to_owned(), other.dispersion)]))
}

impl<'a> Start<'a> {
    fn read(arm: Node<'a>, candidates: &Candidates, setting: Setting, context: &Context) -> Result<Self> {
        let stated = arm.field("distribution").or(arm.field("prior")).or(setting.prior);
        if arm.field("distribution").is_some() {
            arm.forbid(&["data", "prior"], "does not go with a distribution, which holds both; leave it out")?;
        }
        let chosen = candidates.choose(stated, "prior")?;
        if let Some(mixture) =
            stated.filter(|_| chosen.prior.as_ref().is_some_and(|prior| prior.components().is_some()))
        {
            return Err(mixture.invalid("a plan takes no mixture; give one member of the conjugate family"));
        }
        let seen = arm.field("data").map(|data| observe(&chosen, data, arm, setting, context)).transpose()?;
        let update = seen.map(|(_, update)| update).filter(|update| update.mle.is_some());
        let dispersion = update.as_ref().map_or(setting.dispersion.unwrap_or(1.0), |update| update.dispersion);
        let posterior = update.map(|update| update.posterior).or(chosen.prior);
        let assume = arm.field("assume");
        if posterior.is_none() && assume.is_none() {
            return Err(arm
                .invalid(r#"nothing says what this arm's new data will be like; give "assume", "data" or a "prior""#));
        }
        let weight = arm.field("weight").map_or(Ok(1.0), |weight| weight.number(Domain::Positive))?;
        let posterior = posterior.map(|posterior| Arguments(posterior.member().arguments()));
        Ok(Self { posterior, assume, dispersion, pace: weight / dispersion })
    }

    fn parameters<const N: usize>(&self) -> Option<[f64; N]> {
        self.posterior.as_ref().map(|posterior| std::array::from_fn(|index| posterior.number(index)))
    }

    fn of_counts(&self, counted: Counted) -> Result<CountArm> {
        let (reference, domain) = match counted {
            Counted::Successes => ([0.5, 0.5], Domain::Probability),
            Counted::Events => ([0.5, 0.0], Domain::NonNegative),
        };
        let truth = self.assume.map(|truth| truth.number(domain)).transpose()?;
        Ok(CountArm { shapes: self.parameters().unwrap_or(reference), truth, pace: self.pace })
    }

    fn of_means(&self) -> Result<MeanArm> {
        if let Some(truth) = self.assume.filter(|truth| !truth.is_object()) {
            return Err(truth.must_be(r#"{"mean": …, "sd": …} for a normal arm"#));
        }
        let truth = self.assume.map(|truth| truth.read(&[])).transpose()?.map(|TrueNormal { mean, sd }| [mean.0, sd.0]);
        let reference = [truth.map_or(0.0, |[mean, _]| mean), 0.0, -0.5, 0.0];
        Ok(MeanArm { posterior: self.parameters().unwrap_or(reference), truth, pace: self.pace })
    }
}
