//! What a request will take, and the limits on that.

use crate::error::{Error, Result, show};

use crate::format::TEXT_COST;

/// The most that one body may ask for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub values: u64,
    pub work_seconds: f64,
    pub memory: usize,
}

/// What a request will take. Floating point, so that no product of sizes overflows.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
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

    /// The same, holding `bytes` more.
    pub(super) fn holding(self, bytes: f64) -> Self {
        Self { memory: self.memory + bytes, ..self }
    }

    /// The same, after `nanoseconds` more of set-up.
    pub(super) fn after(self, nanoseconds: f64) -> Self {
        Self { setup: self.setup + nanoseconds, ..self }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            setup: self.setup + other.setup,
            streamed: self.streamed + other.streamed,
            values: self.values + other.values,
            memory: self.memory + other.memory,
        }
    }

    pub(super) fn check(&self, limits: &Limits) -> Result<()> {
        let seconds = (self.setup + self.streamed) / 1e9;
        let most_seconds = limits.work_seconds;
        let detail = if self.values > limits.values as f64 {
            format!(
                "the answer would hold {} numbers, over the limit of {}; ask for fewer, or raise --max-values",
                show(self.values),
                limits.values
            )
        } else if seconds > most_seconds || seconds.is_nan() {
            let seconds = show((seconds * 10.0).ceil() / 10.0);
            format!(
                "the request would take about {seconds} s of one core, over the limit of {most_seconds} s; split it, or raise --max-work-seconds"
            )
        } else if self.memory > limits.memory as f64 {
            let needed = (self.memory / 1048576.0).ceil();
            let budget = limits.memory >> 20;
            format!(
                "the answer would take about {needed} MiB to build, over the limit of {budget} MiB; split the request"
            )
        } else {
            return Ok(());
        };
        Err(Error::limit(detail))
    }
}
