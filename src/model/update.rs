//! The update that all models share: reference priors, dispersion, discounting, mixtures and warnings.

use std::any::Any;

use super::dispersion::Dispersion;
use super::statistics::{Discount, Statistics};
use super::warning::{SIGNIFICANCE, Warning};
use super::{bayes_factor, each_component, typed};
use crate::distribution::families::mixture::mix;
use crate::distribution::{Distribution, derived};
use crate::error::{Error, Result};
use crate::numeric::sum::ln_sum_exp;
use crate::numeric::{Tail, Tails};
use crate::work::Work;

/// A posterior's median beyond this tail of the reference posterior is a standard deviation away.
const MOVED: f64 = 0.16;

/// How much the prior and the data count.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// The factor that weakens the prior.
    pub discount: f64,
    /// The φ by which the data is divided; none to estimate it.
    pub dispersion: Option<f64>,
}

impl Options {
    /// Both count in full.
    pub const EXACT: Self = Self { discount: 1.0, dispersion: Some(1.0) };
}

/// What an update keeps for later questions, whatever its statistics are.
trait Record: Any + Send + Sync {
    fn warnings(&self, update: &Update, work: &Work) -> Result<Vec<Warning>>;

    fn ln_bayes_factor(&self, other: &dyn Record) -> Option<f64>;
}

struct Inputs<S> {
    seen: S,
    /// Unless it is improper.
    prior: Option<Distribution>,
    is_stated: bool,
}

impl<S: Statistics> Record for Inputs<S> {
    fn warnings(&self, update: &Update, work: &Work) -> Result<Vec<Warning>> {
        let seen = &self.seen;
        let overdispersion = seen.dispersion().and_then(|units| Warning::overdispersion(units, update.dispersion));
        let tested = self.prior.as_ref().filter(|_| self.is_stated && !seen.is_empty());
        let conflict = tested.map(|prior| conflict(seen, prior, work)).transpose()?.flatten();
        Ok(overdispersion.into_iter().chain(conflict.filter(|_| is_moved(seen, &update.posterior))).collect())
    }

    fn ln_bayes_factor(&self, other: &dyn Record) -> Option<f64> {
        let other: &Self = (other as &dyn Any).downcast_ref()?;
        bayes_factor::under_prior(&self.seen, &other.seen, self.prior.as_ref()?)
    }
}

/// What a prior and data give.
pub struct Update {
    /// The posterior, which is the next update's prior.
    pub posterior: Distribution,
    /// The φ by which the data was divided.
    pub dispersion: f64,
    /// The maximum-likelihood estimate, one number a variable, unless there is no data.
    pub mle: Option<Vec<f64>>,
    /// The log probability of the data, if the prior is proper and the data says enough and counts in full.
    pub ln_evidence: Option<f64>,
    inputs: Box<dyn Record>,
}

impl Update {
    /// Updates `given`, or else the reference prior.
    pub fn new<S: Statistics>(seen: S, given: Option<&Distribution>, options: Options) -> Result<Self> {
        let dispersion = options.dispersion.unwrap_or_else(|| seen.dispersion().map_or(1.0, Dispersion::allowance));
        let seen = if dispersion > 1.0 { seen.scaled(dispersion.recip()) } else { seen };
        let stated = given.map(|prior| discounted(&seen, prior, options.discount)).transpose();
        let stated = stated.map_err(|error| error.within("discount"))?;
        let prior = stated.or_else(|| seen.reference_prior().map(Into::into));
        let posterior = prior.as_ref().map_or_else(|| reference_posterior(&seen), |prior| posterior(&seen, prior));
        let scored = prior.as_ref().filter(|_| dispersion == 1.0);
        Ok(Self {
            posterior: posterior.map_err(|error| error.within("data"))?,
            dispersion,
            mle: seen.mle(),
            ln_evidence: scored.map(|prior| ln_evidence(&seen, prior)).transpose()?.flatten(),
            inputs: Box::new(Inputs { seen, prior, is_stated: given.is_some() }),
        })
    }

    /// The evidence that this data and `other`'s differ, under the prior that they share, if that is proper.
    pub fn ln_bayes_factor(&self, other: &Self) -> Option<f64> {
        self.inputs.ln_bayes_factor(other.inputs.as_ref())
    }

    /// Estimated nanoseconds for [`warnings`](Self::warnings): up to one quadrature a variable, or one factoring.
    pub fn warnings_cost(&self) -> f64 {
        match self.posterior.matrix_cells() {
            0 => 30_000.0 * self.posterior.extent() as f64,
            cells => (cells * self.posterior.width()) as f64,
        }
    }

    /// Overdispersion, and conflict between prior and data.
    pub fn warnings(&self, work: &Work) -> Result<Vec<Warning>> {
        self.inputs.warnings(self, work)
    }
}

/// A conjugate prior, or each component of a mixture of them, weakened by `factor`.
pub fn discounted<S: Statistics>(seen: &S, prior: &Distribution, factor: f64) -> Result<Distribution> {
    if factor == 1.0 {
        return Ok(prior.clone());
    }
    each_component(prior, |part| {
        let weakened = S::discounted(typed(part)?, Discount { factor, has_data: !seen.is_empty() });
        weakened.map(Into::into).map_err(|error| explained(error, "the discounted prior"))
    })
}

/// The posterior that the data gives alone.
pub fn reference_posterior<S: Statistics>(seen: &S) -> Result<Distribution> {
    let posterior = seen.reference_prior().map_or_else(|| seen.reference_posterior(), |prior| seen.posterior(&prior));
    posterior.map(Into::into).map_err(|error| explained(error, "the posterior"))
}

/// A constructor's refusal points at its own parameter, which the caller did not give.
fn explained(error: Error, what: &str) -> Error {
    if error.pointer.is_empty() { error } else { Error::out_of_range(what) }
}

/// ln(weight × evidence) of each component, up to the data's own constant.
fn ln_shares<S: Statistics>(seen: &S, parts: &[(f64, Distribution)]) -> Result<Vec<f64>> {
    parts.iter().map(|(weight, part)| Ok(weight.ln() + seen.ln_occam_factor(typed(part)?))).collect()
}

/// The posterior under a conjugate prior, or under a mixture of them.
pub fn posterior<S: Statistics>(seen: &S, prior: &Distribution) -> Result<Distribution> {
    let Some(parts) = prior.components() else { return derived("the posterior", seen.posterior(typed(prior)?)) };
    if seen.is_empty() {
        return Ok(prior.clone());
    }
    let shares = ln_shares(seen, parts)?;
    let largest = shares.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let updated =
        shares.iter().zip(parts).map(|(share, (_, part))| Ok(((share - largest).exp(), posterior(seen, part)?)));
    mix(updated.collect::<Result<_>>()?).map_err(|_| Error::out_of_range("the mixture's weights"))
}

/// The log evidence under a conjugate prior, or under a mixture of them, unless a summary says too little.
pub fn ln_evidence<S: Statistics>(seen: &S, prior: &Distribution) -> Result<Option<f64>> {
    let ln_occam_factor = match prior.components() {
        _ if seen.is_empty() => return Ok(Some(0.0)),
        Some(parts) => ln_sum_exp(ln_shares(seen, parts)?),
        None => seen.ln_occam_factor(typed(prior)?),
    };
    Ok(seen.ln_constant().map(|constant| constant + ln_occam_factor))
}

fn conflict<S: Statistics>(seen: &S, prior: &Distribution, work: &Work) -> Result<Option<Warning>> {
    let alone = [(1.0, prior.clone())];
    let mut mixed: Vec<Tails> = Vec::new();
    for (weight, part) in prior.components().unwrap_or(&alone).iter().filter(|(weight, _)| *weight > 0.0) {
        work.check()?;
        let tails = seen.prior_tails(typed(part)?, SIGNIFICANCE / weight);
        let tails = tails.map_err(|_| Error::out_of_range("the prior predictive"))?;
        mixed.resize(tails.len(), Tails { lower: 0.0, upper: 0.0 });
        for (sum, tails) in mixed.iter_mut().zip(tails) {
            sum.lower += weight * tails.lower;
            sum.upper += weight * tails.upper;
        }
    }
    // Bonferroni: among many totals, some is extreme by chance.
    let smallest =
        mixed.iter().map(|tails| tails.lower.min(tails.upper)).fold(1.0, f64::min) * mixed.len().max(1) as f64;
    Ok((smallest < SIGNIFICANCE).then(|| Warning::conflict(smallest)))
}

/// Whether the prior moves some variable by more than the data's own uncertainty about it.
fn is_moved<S: Statistics>(seen: &S, posterior: &Distribution) -> bool {
    let Ok(reference) = reference_posterior(seen) else { return true };
    let stays = |variable: usize| -> Result<bool> {
        let median = posterior.marginal(variable)?.quantile(0.5, Tail::Lower);
        Ok((MOVED..1.0 - MOVED).contains(&reference.marginal(variable)?.tail(median, Tail::Lower)))
    };
    !(0..reference.width()).all(|variable| stays(variable).unwrap_or(false))
}
