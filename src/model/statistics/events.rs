//! Events in an exposure, which update a Gamma prior: shape + events, rate + exposure.

use super::{Discount, Statistics, too_thin};
use crate::distribution::families::Gamma;
use crate::error::Result;
use crate::model::dispersion::Dispersion;
use crate::model::reading::{Reading, Variance};
use crate::numeric::beta::{Split, beta_tails};
use crate::numeric::evidence::ln_gamma_occam_factor;
use crate::numeric::saddle::{deviance, ln_count_peak, ln_peak, ln_power};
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
#[derive(Clone, Copy, Debug)]
pub struct Events {
    /// The events in all.
    pub events: f64,
    /// The exposure in all.
    pub exposure: f64,
    /// The log likelihood at its maximum; at λ = 1 if there is no exposure, and so no maximum.
    pub ln_peak: f64,
    /// How the data came about.
    pub sampling: Sampling,
    /// How much the units vary.
    pub dispersion: Option<Dispersion>,
    /// The reference prior is λ^(this − 1).
    pub reference_shape: f64,
}

impl Events {
    fn ln_likelihood(&self, rate: Wide) -> f64 {
        if self.exposure == 0.0 {
            return self.ln_peak + ln_power(rate.ln(), self.events);
        }
        let expected = rate * self.exposure;
        self.ln_peak - deviance(self.events, expected, expected.value() - self.events)
    }

    /// For one Poisson count.
    pub fn counted(events: f64, exposure: f64) -> Self {
        let ln_peak = ln_count_peak(events);
        Self { events, exposure, ln_peak, sampling: Sampling::Counted, dispersion: None, reference_shape: 0.5 }
    }

    /// For a likelihood of exactly exp(`ln_constant`) · λ^events · exp(−λ·exposure).
    pub fn timed(events: f64, exposure: f64, ln_constant: f64) -> Self {
        let kernel =
            if events > 0.0 && exposure > 0.0 { events * ((Wide::from(events) / exposure).ln() - 1.0) } else { 0.0 };
        Self {
            events,
            exposure,
            ln_peak: ln_constant + kernel,
            sampling: Sampling::Timed,
            dispersion: None,
            reference_shape: 0.0,
        }
    }

    /// For positive `waits`, each Gamma(`shape`, λ). The peak is summed from deviances, which do
    /// not cancel at a large shape.
    pub fn waits(waits: &[f64], shape: f64) -> Self {
        let (n, exposure) = (waits.len() as f64, sum_of(waits, |x| x));
        let mean = exposure / n;
        let shortfall = |x: f64| deviance(shape, Wide::from(x) / mean * shape, (x - mean) / mean * shape) + x.ln();
        Self {
            ln_peak: n * ln_peak(shape) - sum_of(waits, shortfall),
            dispersion: Dispersion::of_waits(waits, shape),
            ..Self::timed(n * shape, exposure, 0.0)
        }
    }
}

impl Statistics for Events {
    type Prior = Gamma;

    fn is_empty(&self) -> bool {
        self.events == 0.0 && self.exposure == 0.0
    }

    fn merged(&self, other: &Self) -> Self {
        let events = self.events + other.events;
        let exposure = self.exposure + other.exposure;
        let rate = if exposure > 0.0 { Wide::from(events) / exposure } else { Wide::ONE };
        let ln_peak = self.ln_likelihood(rate) + other.ln_likelihood(rate);
        Self { events, exposure, ln_peak, dispersion: None, ..*self }
    }

    fn posterior(&self, prior: &Gamma) -> Result<Gamma> {
        Gamma::new(prior.shape + self.events, prior.rate + self.exposure)
    }

    fn ln_occam_factor(&self, prior: &Gamma) -> f64 {
        ln_gamma_occam_factor(prior.shape, prior.rate, self.events, self.exposure)
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(self.ln_peak)
    }

    fn mle(&self) -> Option<Vec<f64>> {
        (!self.is_empty()).then(|| vec![self.events / self.exposure])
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

    fn scaled(&self, factor: f64) -> Self {
        Self { events: factor * self.events, exposure: factor * self.exposure, ..*self }
    }

    fn discounted(prior: &Gamma, discount: Discount) -> Result<Gamma> {
        let discount = discount.limited(&[prior.shape]);
        Gamma::new(discount.shape(prior.shape), discount.factor * prior.rate)
    }

    fn reference_posterior(&self) -> Result<Gamma> {
        match (self.events + self.reference_shape, self.exposure) {
            (0.0, _) => Err(too_thin("at least one value or event")),
            (_, 0.0) if self.reference_shape == 0.0 => Err(too_thin("some exposure or spread")),
            (_, 0.0) => Err(too_thin("some exposure")),
            (shape, rate) => Gamma::new(shape, rate),
        }
    }

    fn dispersion(&self) -> Option<Dispersion> {
        self.dispersion
    }

    fn reading(&self, part: &Self) -> Option<Reading> {
        Some(match self.sampling {
            Sampling::Counted => Reading::of(part.events, part.exposure),
            Sampling::Timed => Reading::of(part.exposure, part.events),
        })
    }

    fn variance(&self) -> Option<Variance> {
        Some(match self.sampling {
            Sampling::Counted => Variance::of_count(0.0),
            Sampling::Timed => Variance::of_amount(1.0),
        })
    }

    fn worth_of(&self, prior: &Gamma) -> Option<Reading> {
        Some(match self.sampling {
            Sampling::Counted => Reading::of(prior.shape, prior.rate),
            Sampling::Timed => Reading::of(prior.rate, prior.shape - 1.0),
        })
    }

    fn prior_worth(&self, worth: Reading) -> Result<Gamma> {
        match self.sampling {
            Sampling::Counted => Gamma::new(worth.amount(), worth.size),
            Sampling::Timed => Gamma::new(worth.size + 1.0, worth.amount()),
        }
    }
}
