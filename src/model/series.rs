//! What a series asks of a model, one step at a time. It is written once, for every [`Conjugate`].

use super::reading::{Reading, Variance};
use super::statistics::Statistics;
use super::update::{discounted, ln_evidence, posterior, reference_posterior};
use super::{Conjugate, Data, each_component, typed};
use crate::distribution::{Distribution, derived};
use crate::error::{Error, Result};

/// Stretches of a series that have begun and not ended, oldest first.
pub trait Runs {
    /// Begins a run at `step`, adds that step to every run, and writes the log evidence of each.
    fn advance(&mut self, step: usize, ln_evidence: &mut [f64]) -> Result<()>;

    /// Ends the runs that are not `kept`.
    fn retain(&mut self, kept: &[bool]);
}

/// Removes the items that are not `kept`.
pub fn retain<T>(items: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    items.retain(|_| kept.next() == Some(&true));
}

/// One value, with its trials or exposure; that is 1 for a model that has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// What was seen.
    pub value: f64,
    /// Its trials or exposure.
    pub size: f64,
}

/// A step against the posterior that came before it.
#[derive(Clone, Copy, Debug)]
pub struct Residual {
    /// Its square, over the predictive's variance.
    pub squared: f64,
    /// How much it says about the noise, from 0 to 1.
    pub weight: f64,
}

/// A model, as series use it.
pub trait Sequential {
    /// Checks that `data` is a series of single numbers, and says how its variance follows its mean,
    /// unless the variance is a parameter of its own.
    fn variance(&self, data: Data<'_>) -> Result<Option<Variance>>;

    /// The reading of each step.
    fn readings(&self, data: Data<'_>) -> Result<Vec<Reading>>;

    /// The prior that is worth `reading`, for a model with a [`variance`](Self::variance).
    fn prior_worth(&self, data: Data<'_>, reading: Reading) -> Result<Distribution>;

    /// The runs of `data`, each of whose steps counts as much as its weight, or else in full.
    fn runs<'a>(&'a self, data: Data<'a>, weights: Option<&'a [f64]>, prior: &'a Distribution) -> Box<dyn Runs + 'a>;

    /// Refuses a step that this likelihood cannot give.
    fn check_step(&self, step: Step) -> Result<()>;

    /// The reference posterior of steps that each count so many times.
    fn begin(&self, steps: &[(Step, f64)]) -> Result<Distribution>;

    /// Whether its priors take a discount.
    fn can_discount(&self) -> bool;

    /// The posterior after `step`, with `prior` weakened by `discount` first.
    fn learn(&self, prior: &Distribution, step: Step, discount: f64) -> Result<Distribution>;

    /// How far `step` is from what `prior` expects, for a model with a [`variance`](Self::variance).
    fn residual(&self, prior: &Distribution, step: Step) -> Result<Option<Residual>>;

    /// A prior whose predictive for `step` has `dispersion` times the variance.
    fn widened(&self, prior: &Distribution, step: Step, dispersion: f64) -> Result<Distribution>;
}

fn not_a_series() -> Error {
    Error::invalid("a series has one number a step, and this likelihood does not; use one such as normal or poisson")
}

fn reduce_step<M: Conjugate>(model: &M, step: Step) -> Result<M::Statistics> {
    model.reduce(model.sized(&[step.value], &[step.size]))
}

impl<M: Conjugate> Sequential for M {
    fn variance(&self, data: Data<'_>) -> Result<Option<Variance>> {
        if matches!(data, Data::Moments { .. } | Data::Sums { .. }) {
            return Err(Error::invalid("a summary has no steps; give the values in an array"));
        }
        let whole = self.reduce(data)?;
        whole.reading(&whole).map(|_| whole.variance()).ok_or_else(not_a_series)
    }

    fn readings(&self, data: Data<'_>) -> Result<Vec<Reading>> {
        let whole = self.reduce(data)?;
        let read = |step: usize| whole.reading(&self.reduce(data.part(step..step + 1))?).ok_or_else(not_a_series);
        (0..data.units()).map(read).collect()
    }

    fn prior_worth(&self, data: Data<'_>, reading: Reading) -> Result<Distribution> {
        derived("the prior", self.reduce(data)?.prior_worth(reading))
    }

    fn runs<'a>(&'a self, data: Data<'a>, weights: Option<&'a [f64]>, prior: &'a Distribution) -> Box<dyn Runs + 'a> {
        Box::new(MergedRuns { model: self, data, weights, prior, open: Vec::new() })
    }

    fn check_step(&self, Step { value, size }: Step) -> Result<()> {
        let columns = [[value], [size]];
        match self.sized(&columns[0], &columns[1]) {
            Data::Values(_) if size != 1.0 => Err(Error::invalid("this likelihood's steps have a size of 1")),
            data => self.observe(data).map(drop),
        }
    }

    fn begin(&self, steps: &[(Step, f64)]) -> Result<Distribution> {
        let mut seen = self.reduce(Data::Values(&[]))?;
        for &(step, times) in steps {
            seen = reduce_step(self, step)?.scaled(times).merged(&seen);
        }
        reference_posterior(&seen)
    }

    fn can_discount(&self) -> bool {
        M::Statistics::CAN_DISCOUNT
    }

    fn learn(&self, prior: &Distribution, step: Step, discount: f64) -> Result<Distribution> {
        let seen = reduce_step(self, step)?;
        posterior(&seen, &discounted(&seen, prior, discount)?)
    }

    fn residual(&self, prior: &Distribution, step: Step) -> Result<Option<Residual>> {
        let seen = reduce_step(self, step)?;
        let heaviest = prior.components().and_then(|parts| parts.iter().max_by(|a, b| a.0.total_cmp(&b.0)));
        let expected = seen.worth_of(typed(heaviest.map_or(prior, |(_, part)| part))?);
        let (Some(variance), Some(reading), Some(expected)) = (seen.variance(), seen.reading(&seen), expected) else {
            return Ok(None);
        };
        let weight = variance.noise_share(expected, reading.size);
        let squared = (reading.mean - expected.mean).powi(2) * reading.size / variance.at(expected.mean) * weight;
        let is_telling = weight > 0.0 && reading.size > 0.0 && squared.is_finite();
        Ok(Some(if is_telling { Residual { squared, weight } } else { Residual { squared: 0.0, weight: 0.0 } }))
    }

    fn widened(&self, prior: &Distribution, step: Step, dispersion: f64) -> Result<Distribution> {
        let seen = reduce_step(self, step)?;
        each_component(prior, |part| match (seen.variance(), seen.reading(&seen), seen.worth_of(typed(part)?)) {
            (Some(variance), Some(Reading { size, .. }), Some(worth)) if variance.noise_share(worth, size) > 0.0 => {
                derived("the widened prior", seen.prior_worth(variance.widened(worth, size, dispersion)))
            }
            _ => Ok(part.clone()),
        })
    }
}

/// Runs that each hold their statistics; none while all their steps count for nothing.
struct MergedRuns<'a, M: Conjugate> {
    model: &'a M,
    data: Data<'a>,
    weights: Option<&'a [f64]>,
    prior: &'a Distribution,
    open: Vec<Option<M::Statistics>>,
}

impl<M: Conjugate> Runs for MergedRuns<'_, M> {
    fn advance(&mut self, step: usize, out: &mut [f64]) -> Result<()> {
        let seen = self.model.reduce(self.data.part(step..step + 1))?;
        let seen = match self.weights.map(|weights| weights[step]) {
            None => Some(seen),
            Some(weight) => (weight > 0.0).then(|| seen.scaled(weight)),
        };
        self.open.push(None);
        for (run, slot) in self.open.iter_mut().zip(out) {
            if let Some(seen) = &seen {
                *run = Some(run.as_ref().map_or_else(|| seen.clone(), |run| run.merged(seen)));
            }
            *slot = run.as_ref().map_or(Ok(Some(0.0)), |run| ln_evidence(run, self.prior))?.unwrap_or(f64::NAN);
        }
        Ok(())
    }

    fn retain(&mut self, kept: &[bool]) {
        retain(&mut self.open, kept);
    }
}
