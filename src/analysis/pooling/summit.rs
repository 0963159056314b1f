//! The top of a log density of one variable, and its width there, from parabolas through three points.

use statrs::consts::LN_SQRT_2PI;

use crate::error::Result;

/// A normal approximation.
#[derive(Clone, Copy, Debug)]
pub(super) struct Summit {
    pub at: f64,
    pub sd: f64,
    pub height: f64,
}

impl Summit {
    /// A place to start from.
    pub(super) fn guess(at: f64, sd: f64) -> Self {
        Self { at, sd, height: f64::NEG_INFINITY }
    }

    /// Laplace's approximation to the log of the integral.
    pub(super) fn ln_mass(&self) -> f64 {
        self.height + self.sd.ln() + LN_SQRT_2PI
    }
}

/// Climbs `ln_density`, which is about a parabola over distances short of `stride`.
pub(super) fn climb(start: Summit, stride: f64, mut ln_density: impl FnMut(f64) -> Result<f64>) -> Result<Summit> {
    let mut summit = start;
    let mut reach = 2.0 * stride;
    let mut last_step = 0.0;
    for _ in 0..100 {
        let Summit { at, sd, .. } = summit;
        let span = sd.min(2.0 * stride).max(1e-13 * at.abs());
        let [below, here, above] = [ln_density(at - span)?, ln_density(at)?, ln_density(at + span)?];
        let slope = 0.5 * (above - below) / span;
        let sd = span / (2.0 * here - below - above).sqrt();
        let step = slope * sd * sd;
        // The error of a parabola is about the cube of a step over the stride.
        let is_near = step.abs() < 0.3 * sd || (step / sd).powi(2) * step.abs().max(span) < 0.02 * stride;
        if sd.is_finite() && is_near && (span < 3.0 * sd || span < 0.01 * stride) {
            return Ok(Summit { at: at + step, sd, height: here + 0.5 * slope * step });
        }
        let uphill = if above > below || below.is_nan() { 1.0 } else { -1.0 };
        if uphill * last_step < 0.0 {
            reach *= 0.5;
        }
        last_step = if step.is_finite() { step.clamp(-reach, reach) } else { uphill * reach.min(2.0 * span) };
        summit = Summit { at: at + last_step, sd: if sd.is_finite() { sd } else { 2.0 * span }, height: here };
    }
    Ok(summit)
}
