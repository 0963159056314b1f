//! What a request will take, and the limits on that.

use super::Config;
use crate::error::{Error, Result, show};

/// Nanoseconds to write one number as text.
pub(super) const TEXT_COST: f64 = 20.0;

/// What a request will take. Floating point, so that no product of sizes overflows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    /// Nanoseconds before the first byte.
    pub setup: f64,
    /// Nanoseconds of the parts that are streamed.
    pub streamed: f64,
    /// Computed numbers in the answer.
    pub values: f64,
    /// Bytes held, beyond the body and the pipeline's few chunks.
    pub memory: f64,
}

impl Cost {
    /// Of an answer of about `values` numbers that is built whole.
    pub(super) fn document(setup: f64, values: usize) -> Self {
        let values = values as f64;
        Self { setup: setup + 60.0 * values, streamed: 0.0, values, memory: 128.0 * values }
    }

    /// Of `values` streamed numbers that take `work` nanoseconds to compute.
    pub(super) fn table(work: f64, values: f64) -> Self {
        Self { setup: 0.0, streamed: work + TEXT_COST * values, values, memory: 0.0 }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            setup: self.setup + other.setup,
            streamed: self.streamed + other.streamed,
            values: self.values + other.values,
            memory: self.memory + other.memory,
        }
    }

    pub(super) fn check(&self, config: &Config) -> Result<()> {
        let (seconds, most_seconds) = ((self.setup + self.streamed) / 1e9, config.max_work_seconds.as_secs_f64());
        let detail = if self.values > config.max_values as f64 {
            format!(
                "the answer would hold {} numbers, over the limit of {}; ask for fewer, or raise --max-values",
                show(self.values),
                config.max_values
            )
        } else if seconds > most_seconds || seconds.is_nan() {
            let seconds = show((seconds * 10.0).ceil() / 10.0);
            format!(
                "the request would take about {seconds} s of one core, over the limit of {most_seconds} s; split it, or raise --max-work-seconds"
            )
        } else if self.memory > config.memory_budget() as f64 {
            let (needed, budget) = ((self.memory / 1048576.0).ceil(), config.memory_budget() >> 20);
            format!(
                "the answer would take about {needed} MiB to build, over the limit of {budget} MiB; split the request"
            )
        } else {
            return Ok(());
        };
        Err(Error::limit(detail))
    }
}
