//! Tails of a count whose success chance is itself a Beta variable.
//!
//! A tail is the quadrature at the nearest checkpoint on its side, plus the masses from there. The
//! checkpoints are remembered, so many values cost little more than a short sum each.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::{Discrete, Operation};
use crate::numeric::{Tail, Tails};

/// Counts from one checkpoint to the next.
const SPACING: f64 = 512.0;

/// Beyond this count, values seldom share a checkpoint.
const SPARSE: f64 = 1e9;

/// What a compound family adds to [`Discrete`].
pub(super) trait Compound: Discrete {
    /// P(k + 1) / P(k), as a numerator and a denominator.
    fn mass_ratio(&self, k: f64) -> (f64, f64);

    /// Both tails by quadrature.
    fn integrated_tails(&self, k: f64) -> Tails;
}

/// The tails computed so far, by count.
#[derive(Debug, Default)]
pub(super) struct Checkpoints(Mutex<HashMap<u64, Tails>>);

impl Checkpoints {
    /// Both tails at `k`. The lower is tried first if `k` is below `middle`.
    pub(super) fn tails(&self, family: &impl Compound, k: f64, middle: f64) -> Tails {
        if k > SPARSE {
            return family.integrated_tails(k);
        }
        let first = (k / SPACING).floor() * SPACING;
        let last = (first + SPACING - 1.0).min(family.support()[1]);
        let tails = Tails::compute(Tail::lower_if(k < middle), |tail| {
            // Masses relative to the one nearest k, summed outward.
            let (nearest, steps, checkpoint) = match tail {
                Tail::Lower => (k, k - first, first - 1.0),
                Tail::Upper if k == last => return self.at(family, k).upper,
                Tail::Upper => (k + 1.0, last - k - 1.0, last),
            };
            let mut term = 1.0;
            let mut sum = 1.0;
            for step in (0..steps as u32).map(f64::from) {
                let from = if tail == Tail::Lower { nearest - step - 1.0 } else { nearest + step };
                let (up, down) = family.mass_ratio(from);
                let ratio = if tail == Tail::Lower { down / up } else { up / down };
                // A subnormal numerator has lost digits; the NaN sends this tail to the quadrature below.
                term *= if up < f64::MIN_POSITIVE { f64::NAN } else { ratio };
                sum += term;
            }
            self.at(family, checkpoint).get(tail) + (family.ln_mass(nearest) + f64::ln(sum)).exp()
        });
        // Neighbouring masses can be further apart than a double spans.
        if (0.0..=1.0).contains(&tails.lower) { tails } else { family.integrated_tails(k) }
    }

    fn at(&self, family: &impl Compound, k: f64) -> Tails {
        if k < 0.0 || k == family.support()[1] {
            return family.tails(k);
        }
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let cached = known().get(&k.to_bits()).copied();
        cached.unwrap_or_else(|| {
            let tails = family.integrated_tails(k);
            known().insert(k.to_bits(), tails);
            tails
        })
    }
}

/// Estimated nanoseconds for `count` operations, if the counts asked for span about `range`.
pub(super) fn cost(operation: Operation, count: f64, range: f64) -> f64 {
    let tails = match operation {
        Operation::Density | Operation::Draw => return 150.0 * count,
        Operation::Tail => count,
        Operation::Quantile => 5.0 * count,
        Operation::Summary => 15.0 * count,
    };
    let checkpoints = tails.min((range / SPACING).floor());
    tails * (200.0 + range.min(SPACING)) + 60_000.0 * checkpoints
}
