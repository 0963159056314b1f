//! Events in an exposure, which update a Gamma prior: shape + events, rate + exposure.

use super::{Statistics, discounted_shape, too_thin};
use crate::distribution::families::Gamma;
use crate::error::Result;
use crate::model::warning::Warning;
use crate::numeric::beta::{Split, beta_tails};
use crate::numeric::evidence::gamma_penalty;
use crate::numeric::saddle::{deviance, ln_peak};
use crate::numeric::sum::sum_of;
use crate::numeric::{Tails, Wide};

/// Which of the two was left to chance.
#[derive(Clone, Copy, Debug)]
pub enum Sampling {
    /// The events were counted over a set exposure.
    Counted,
    /// The exposure was measured until a set number of events.
    Timed,
}

/// A likelihood ∝ λ^events · exp(−λ·exposure).
#[derive(Clone, Debug)]
pub struct Events {
    /// The events in all.
    pub events: f64,
    /// The exposure in all.
    pub exposure: f64,
    /// The log likelihood at its maximum; at λ = 1 if there is no exposure, and so no maximum.
    pub ln_peak: f64,
    /// How the data came about.
    pub sampling: Sampling,
    /// A warning if the counts vary too much.
    pub overdispersion: Option<Warning>,
}

impl Events {
    /// For a likelihood of exactly exp(`ln_constant`) · λ^events · exp(−λ·exposure).
    pub fn timed(events: f64, exposure: f64, ln_constant: f64) -> Self {
        let kernel =
            if events > 0.0 && exposure > 0.0 { events * ((Wide::from(events) / exposure).ln() - 1.0) } else { 0.0 };
        Self { events, exposure, ln_peak: ln_constant + kernel, sampling: Sampling::Timed, overdispersion: None }
    }

    /// For positive `waits`, each Gamma(`shape`, λ). The peak is summed from deviances, which do
    /// not cancel at a large shape.
    pub fn waits(waits: &[f64], shape: f64) -> Self {
        let (n, exposure) = (waits.len() as f64, sum_of(waits, |x| x));
        let mean = exposure / n;
        let shortfall = |x: f64| deviance(shape, Wide::from(x) / mean * shape, (x - mean) / mean * shape) + x.ln();
        Self { ln_peak: n * ln_peak(shape) - sum_of(waits, shortfall), ..Self::timed(n * shape, exposure, 0.0) }
    }
}

impl Statistics for Events {
    type Prior = Gamma;

    fn posterior(&self, prior: &Gamma) -> Result<Gamma> {
        Gamma::new(prior.shape + self.events, prior.rate + self.exposure)
    }

    fn ln_penalty(&self, prior: &Gamma) -> f64 {
        gamma_penalty(prior.shape, prior.rate, self.events, self.exposure)
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(self.ln_peak)
    }

    fn mle(&self) -> Option<Vec<f64>> {
        (self.events > 0.0 || self.exposure > 0.0).then(|| vec![self.events / self.exposure])
    }

    /// Fewer than k events by a time is the k-th coming later, so one beta tail serves both ways
    /// of sampling; a count also has the mass at k itself.
    fn prior_tails(&self, prior: &Gamma, _: f64) -> Result<Vec<Tails>> {
        let share = Split::ratio(prior.rate.into(), self.exposure.into());
        let fewer_than = |k: f64| if k == 0.0 { Tails::BELOW } else { beta_tails(prior.shape, k, share) };
        Ok(vec![match self.sampling {
            Sampling::Timed => fewer_than(self.events),
            Sampling::Counted => Tails { lower: fewer_than(self.events + 1.0).lower, ..fewer_than(self.events) },
        }])
    }

    fn discounted(prior: &Gamma, factor: f64) -> Option<Result<Gamma>> {
        Some(Gamma::new(discounted_shape(prior.shape, factor), factor * prior.rate))
    }

    /// Under λ^−½.
    fn reference_posterior(&self) -> Result<Gamma> {
        if self.exposure == 0.0 { Err(too_thin("some exposure")) } else { Gamma::new(self.events + 0.5, self.exposure) }
    }

    fn overdispersion(&self) -> Option<Warning> {
        self.overdispersion.clone()
    }
}
