//! The update that all models share: reference priors, discounting, mixtures and warnings.

use super::dispersion::Dispersion;
use super::likelihoods::Likelihood;
use super::statistics::{AnyStatistics, Discount};
use super::warning::{SIGNIFICANCE, Warning};
use super::{Input, Observation};
use crate::distribution::Distribution;
use crate::distribution::families::mixture::{components, mix};
use crate::error::{Error, Result, quote};
use crate::json::{Domain, Node};
use crate::numeric::sum::ln_sum_exp;
use crate::numeric::{Tail, Tails};
use crate::work::Work;

/// A posterior's median beyond this tail of the reference posterior is a standard deviation away.
const MOVED: f64 = 0.16;

/// How many times the likelihood's variance the data is taken to have.
#[derive(Clone, Copy, Debug)]
pub enum Spread {
    /// This many.
    Fixed(f64),
    /// As many as the units show.
    Estimated,
}

/// A prior, data, and the posterior that they give.
pub struct Update {
    observation: Observation,
    /// After any discount; none if it is improper.
    prior: Option<Distribution>,
    is_prior_given: bool,
    /// The φ by which the data was divided.
    pub dispersion: f64,
    /// The posterior, which is the next update's prior.
    pub posterior: Distribution,
}

impl Update {
    /// Reads `data` and updates the likelihood's prior with it.
    pub fn read(
        likelihood: &Likelihood,
        data: Node,
        predict: Option<Node>,
        discount: Option<Node>,
        spread: Spread,
    ) -> Result<Self> {
        let first = likelihood.prior.as_ref().map(|prior| components(prior).map_or(prior, |parts| &parts[0].1));
        let input = Input { data, known: &likelihood.known, horizon: likelihood.horizon(predict)?, prior: first };
        let mut observation = (likelihood.model.observe)(&input)?;
        let dispersion = match spread {
            Spread::Fixed(dispersion) => dispersion,
            Spread::Estimated => observation.statistics.dispersion().map_or(1.0, Dispersion::allowance),
        };
        if dispersion > 1.0 {
            observation.statistics = observation.statistics.scaled(dispersion.recip());
        }
        let statistics = observation.statistics.as_ref();
        let mut prior = likelihood.prior.clone().or_else(|| statistics.reference_prior());
        if let Some(discount) = discount {
            let factor = discount.number(Domain::PositiveProbability)?;
            if let Some(prior) = prior.as_mut().filter(|_| factor < 1.0) {
                *prior = discounted(statistics, prior, factor).map_err(|error| discount.blame(error))?;
            }
        }
        let posterior = match &prior {
            Some(prior) => posterior(statistics, prior),
            None => statistics.reference_posterior(),
        };
        let posterior = posterior.map_err(|error| data.blame(error))?;
        Ok(Self { posterior, observation, prior, dispersion, is_prior_given: likelihood.prior.is_some() })
    }

    /// The distribution of new data.
    pub fn predictive(&self) -> Result<Distribution> {
        let predict = &self.observation.predictor;
        match components(&self.posterior) {
            Some(parts) => {
                mix(parts.iter().map(|(weight, part)| Ok((*weight, predict(part)?))).collect::<Result<_>>()?)
            }
            None => predict(&self.posterior),
        }
    }

    /// The log probability of the data under the prior, if that is proper, and the data says enough
    /// and counts in full.
    pub fn ln_evidence(&self) -> Result<Option<f64>> {
        self.prior
            .as_ref()
            .filter(|_| self.dispersion == 1.0)
            .map_or(Ok(None), |prior| ln_evidence(self.observation.statistics.as_ref(), prior))
    }

    /// The maximum-likelihood estimate, one number a variable, unless there is no data.
    pub fn mle(&self) -> Option<Vec<f64>> {
        self.observation.statistics.mle()
    }

    /// Estimated nanoseconds for [`warnings`](Self::warnings): up to one quadrature a variable.
    pub fn warnings_cost(&self) -> f64 {
        30_000.0 * self.posterior.extent() as f64
    }

    /// Overdispersion, and conflict between prior and data.
    pub fn warnings(&self, work: &Work) -> Result<Vec<Warning>> {
        let statistics = self.observation.statistics.as_ref();
        let prior = self.prior.as_ref().filter(|_| self.is_prior_given && statistics.mle().is_some());
        let conflict = prior.map(|prior| conflict(statistics, prior, work)).transpose()?.flatten();
        let overdispersion = statistics.dispersion().and_then(|seen| Warning::overdispersion(seen, self.dispersion));
        Ok(overdispersion.into_iter().chain(conflict.filter(|_| self.prior_matters())).collect())
    }

    /// The posterior that the data gives alone.
    fn reference_posterior(&self) -> Result<Distribution> {
        let statistics = self.observation.statistics.as_ref();
        statistics
            .reference_prior()
            .map_or_else(|| statistics.reference_posterior(), |prior| statistics.posterior(&prior))
    }

    /// The distribution of one new value, from the data alone.
    pub fn fitted(&self) -> Result<Distribution> {
        (self.observation.predictor)(&self.reference_posterior()?)
    }

    /// Whether the prior moves some variable by more than the data's own uncertainty about it.
    fn prior_matters(&self) -> bool {
        let Ok(reference) = self.reference_posterior() else { return true };
        let is_moved = |variable: usize| {
            let [moved, unmoved] = [&self.posterior, &reference].map(|posterior| match posterior {
                Distribution::Joint(joint) => joint.marginal(variable).ok(),
                scalar => Some(scalar.clone()),
            });
            let mut below = [0.0];
            unmoved?.tail_into(&[moved?.quantile(0.5, Tail::Lower)], Tail::Lower, &mut below);
            Some(!(MOVED..1.0 - MOVED).contains(&below[0]))
        };
        (0..reference.width()).any(|variable| is_moved(variable).unwrap_or(true))
    }
}

/// A conjugate prior, or each component of a mixture of them, weakened by `factor`.
fn discounted(statistics: &dyn AnyStatistics, prior: &Distribution, factor: f64) -> Result<Distribution> {
    if let Some(parts) = components(prior) {
        let weakened = parts.iter().map(|(weight, part)| Ok((*weight, discounted(statistics, part, factor)?)));
        return mix(weakened.collect::<Result<_>>()?);
    }
    statistics.discounted(prior, Discount { factor, has_data: statistics.mle().is_some() }).unwrap_or_else(|| {
        let family = quote(prior.family().name);
        Err(Error::invalid(format!("a {family} prior has no rule for discounting; leave discount out")))
    })
}

/// ln(weight × evidence) of each component, up to the data's own constant.
fn ln_shares(statistics: &dyn AnyStatistics, parts: &[(f64, Distribution)]) -> Result<Vec<f64>> {
    parts.iter().map(|(weight, part)| Ok(weight.ln() + statistics.ln_occam_factor(part)?)).collect()
}

/// The posterior under a conjugate prior, or under a mixture of them.
pub fn posterior(statistics: &dyn AnyStatistics, prior: &Distribution) -> Result<Distribution> {
    let Some(parts) = components(prior) else { return statistics.posterior(prior) };
    if statistics.mle().is_none() {
        return Ok(prior.clone());
    }
    let shares = ln_shares(statistics, parts)?;
    let largest = shares.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let updated =
        shares.iter().zip(parts).map(|(share, (_, part))| Ok(((share - largest).exp(), statistics.posterior(part)?)));
    mix(updated.collect::<Result<_>>()?).map_err(|_| Error::out_of_range("the mixture's weights"))
}

/// The log evidence under a conjugate prior, or under a mixture of them.
pub fn ln_evidence(statistics: &dyn AnyStatistics, prior: &Distribution) -> Result<Option<f64>> {
    let penalty = match components(prior) {
        _ if statistics.mle().is_none() => return Ok(Some(0.0)),
        Some(parts) => ln_sum_exp(ln_shares(statistics, parts)?),
        None => statistics.ln_occam_factor(prior)?,
    };
    Ok(statistics.ln_constant().map(|constant| constant + penalty))
}

fn conflict(statistics: &dyn AnyStatistics, prior: &Distribution, work: &Work) -> Result<Option<Warning>> {
    let alone = [(1.0, prior.clone())];
    let mut mixed: Vec<Tails> = Vec::new();
    for (weight, part) in components(prior).unwrap_or(&alone).iter().filter(|(weight, _)| *weight > 0.0) {
        work.check()?;
        let tails = statistics.prior_tails(part, SIGNIFICANCE / weight)?;
        mixed.resize(tails.len(), Tails { lower: 0.0, upper: 0.0 });
        for (sum, tails) in mixed.iter_mut().zip(tails) {
            *sum = Tails { lower: sum.lower + weight * tails.lower, upper: sum.upper + weight * tails.upper };
        }
    }
    // Bonferroni: among many totals, some is extreme by chance.
    let tails = mixed.iter().flat_map(|tails| [Tail::Lower, Tail::Upper].map(|tail| tails.get(tail)));
    let smallest = tails.fold(1.0, f64::min) * mixed.len().max(1) as f64;
    Ok((smallest < SIGNIFICANCE).then(|| Warning::conflict(smallest)))
}
