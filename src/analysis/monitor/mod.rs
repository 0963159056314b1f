//! Whether each value of a series is unusual, given those before it.
//!
//! A value is scored by the posterior predictive, and then learned. Unless the model is taken at its
//! word, the predictive is widened by the dispersion, a spike is learned only as far as it is plausible,
//! and a run of unusual values starts the monitor afresh.

mod forecast;
mod memory;

use forecast::Forecast;
pub use memory::{Belief, FIRST, Memory, RUN, Rounding, Scatter};

use crate::distribution::{Distribution, Operation};
use crate::error::Result;
use crate::model::Likelihood;
use crate::model::series::Step;
use crate::work::Work;

/// A value whose tail is under the first may begin a shift, and one under the second goes on with it.
const UNUSUAL: [f64; 2] = [0.01, 0.05];

/// A value whose tail is under this is learned as one at this tail.
const OUTLYING: f64 = 0.001;

/// Steps whose intervals are found together, on all free threads.
const BATCH: usize = 4096;

/// A model, and how it learns.
pub struct Monitor<'a> {
    /// The model.
    pub likelihood: &'a dyn Likelihood,
    /// What is left of the past after each step.
    pub discount: f64,
    /// The predictive's variance over the model's; none to estimate it. At 1 the model is taken at its word.
    pub dispersion: Option<f64>,
}

/// One number a step; NaN until there is a predictive.
#[derive(Debug)]
pub struct Scores {
    /// The predictive's mean, or its median if that is not finite.
    pub expected: Vec<f64>,
    /// The lower end of its interval.
    pub lower: Vec<f64>,
    /// The upper end.
    pub upper: Vec<f64>,
    /// Twice its smaller tail at the value, the value included; at most 1.
    pub tail: Vec<f64>,
}

/// Estimated nanoseconds for a step whose predictive is like this one.
pub fn cost(predictive: Option<&Distribution>) -> f64 {
    2000.0
        + predictive.map_or(0.0, |predictive| match predictive {
            // A count's tails share their work.
            Distribution::Discrete(_) => predictive.cost(Operation::Tail, 3),
            _ => predictive.cost(Operation::Tail, 1) + predictive.cost(Operation::Quantile, 2),
        })
}

impl Monitor<'_> {
    /// The memory before any value.
    pub fn start(&self, prior: Option<Distribution>) -> Memory {
        let (scatter, first) = match prior {
            Some(_) => (Scatter::TRUSTED, None),
            None => (Scatter::UNKNOWN, self.is_wary().then(Vec::new)),
        };
        let belief = prior.or_else(|| self.likelihood.begin(&[]).ok()).map_or(Belief::Nothing, Belief::Proper);
        Memory { belief, scatter, rounding: Rounding::default(), first, run: Vec::new() }
    }

    /// Scores and learns each of `steps`. An interval holds `level`.
    pub fn watch(
        &self,
        memory: &mut Memory,
        mut steps: impl ExactSizeIterator<Item = Step>,
        level: f64,
        work: &Work,
    ) -> Result<Scores> {
        let [expected, lower, upper, tail] = std::array::from_fn(|_| Vec::with_capacity(steps.len()));
        let mut scores = Scores { expected, lower, upper, tail };
        while steps.len() > 0 {
            let mut forecasts = Vec::with_capacity(steps.len().min(BATCH));
            for (index, step) in steps.by_ref().take(BATCH).enumerate() {
                if index % 32 == 0 {
                    work.check()?;
                }
                let (forecast, tail) = self.advance(memory, step)?;
                forecasts.push(forecast);
                scores.tail.push(tail);
            }
            let each = match forecasts.last() {
                Some(Forecast::Predictive(predictive)) => cost(Some(predictive)),
                _ => cost(None),
            };
            for [expected, lower, upper] in work.map_runs(&forecasts, each, |forecast| Ok(forecast.band(level)))? {
                scores.expected.push(expected);
                scores.lower.push(lower);
                scores.upper.push(upper);
            }
        }
        Ok(scores)
    }

    /// Whether the model is doubted.
    fn is_wary(&self) -> bool {
        self.dispersion != Some(1.0)
    }

    /// Scores a step and learns it. Gives the forecast and the tail.
    fn advance(&self, memory: &mut Memory, step: Step) -> Result<(Forecast, f64)> {
        if step.size == 0.0 {
            return Ok((Forecast::Certain(0.0), 1.0));
        }
        let forecast = self.forecast(memory, step)?;
        let (side, tail) = forecast.tail(step.value, if self.is_wary() { memory.rounding.slack() } else { 0.0 });
        if self.is_wary() && tail < UNUSUAL[usize::from(!memory.run.is_empty())] {
            memory.run.push(step);
        } else {
            memory.run.clear();
        }
        match memory.run.len() {
            RUN.. => {
                *memory = self.replay(self.start(None), &memory.run)?;
                return Ok((forecast, tail));
            }
            // It may be a shift, which learning would blur.
            2.. => {}
            _ => {
                let plausible = match &forecast {
                    Forecast::Predictive(predictive) if self.is_wary() && tail < OUTLYING => {
                        Step { value: predictive.quantile(0.5 * OUTLYING, side), ..step }
                    }
                    _ => step,
                };
                // Early on the fault may be the dispersion's; the review removes a true outlier.
                self.learn_scatter(memory, if memory.first.is_some() { step } else { plausible })?;
                self.learn(memory, plausible)?;
                if matches!(memory.belief, Belief::Proper(_)) {
                    memory.rounding = memory.rounding.with(step.value);
                }
            }
        }
        memory.first.iter_mut().for_each(|first| first.push(step));
        if let Some(first) = memory.first.take_if(|first| first.len() >= FIRST) {
            self.review(memory, &first)?;
        }
        Ok((forecast, tail))
    }

    fn forecast(&self, memory: &Memory, step: Step) -> Result<Forecast> {
        let posterior = match &memory.belief {
            Belief::Proper(posterior) => posterior,
            Belief::Constant(constant, times) if self.is_wary() && *times >= RUN as f64 => {
                return Ok(Forecast::Certain(constant.value));
            }
            _ => return Ok(Forecast::Unknown),
        };
        let dispersion = match self.dispersion {
            Some(given) => given,
            None if memory.scatter.is_known() => memory.scatter.allowance(step.size),
            None if self.likelihood.residual(posterior, step)?.is_some() => return Ok(Forecast::Unknown),
            None => 1.0,
        };
        let widened = (dispersion > 1.0).then(|| self.likelihood.widened(posterior, step, dispersion)).transpose()?;
        self.likelihood.predict(widened.as_ref().unwrap_or(posterior), step.size).map(Forecast::Predictive)
    }

    fn learn_scatter(&self, memory: &mut Memory, step: Step) -> Result<()> {
        if let Belief::Proper(prior) = &memory.belief
            && let Some(residual) = self.likelihood.residual(prior, step)?
        {
            memory.scatter = memory.scatter.with(residual, step.size, self.discount);
        }
        Ok(())
    }

    fn learn(&self, memory: &mut Memory, step: Step) -> Result<()> {
        memory.belief = match memory.belief {
            Belief::Proper(ref prior) => {
                let learn = |discount: f64| self.likelihood.learn(prior, step, discount);
                // A long flat stretch can discount the spread down to the least that a double holds.
                Belief::Proper(learn(self.discount).or_else(|_| learn(1.0))?)
            }
            Belief::Nothing => {
                self.likelihood.begin(&[(step, 1.0)]).map_or(Belief::Constant(step, 1.0), Belief::Proper)
            }
            Belief::Constant(constant, times) if step == constant => Belief::Constant(constant, times + 1.0),
            Belief::Constant(constant, times) if self.is_spike(memory, times) => {
                memory.rounding = Rounding::default().with(constant.value).with(step.value);
                Belief::Constant(constant, RUN as f64)
            }
            Belief::Constant(constant, times) => {
                memory.rounding = Rounding { last: Some(constant.value), gap: None, has_ties: times > 1.0 };
                let remembered = times.min((1.0 - self.discount).recip());
                Belief::Proper(self.likelihood.begin(&[(constant, remembered), (step, 1.0)])?)
            }
        };
        Ok(())
    }

    /// Whether a departure from a constant that was seen so many `times` is left unlearned. The first is,
    /// and the count then starts again from [`RUN`]. One that follows within as many more steps shows noise.
    fn is_spike(&self, memory: &Memory, times: f64) -> bool {
        let has_departed = memory.rounding.gap.is_some();
        self.is_wary() && times >= if has_departed { 2 * RUN } else { RUN } as f64
    }

    /// Learns `steps` again, on top of `memory`.
    fn replay(&self, mut memory: Memory, steps: &[Step]) -> Result<Memory> {
        for &step in steps {
            self.advance(&mut memory, step)?;
            memory.run.clear();
        }
        Ok(memory)
    }

    /// Unlearns those of the `first` values that either half shows to be outliers: when they came, there
    /// was too little to go by. The later half has the first say, as it is nearer the present.
    fn review(&self, memory: &mut Memory, first: &[Step]) -> Result<()> {
        let afresh = |steps: &[Step]| self.replay(Memory { first: None, ..self.start(None) }, steps);
        let (earlier, later) = first.split_at(FIRST / 2);
        for (judges, judged) in [(later, earlier), (earlier, later)] {
            let known = self.replay(self.start(None), judges)?;
            let mut outliers = Vec::new();
            for &step in judged {
                let (_, tail) = self.forecast(&known, step)?.tail(step.value, known.rounding.slack());
                outliers.extend((tail < OUTLYING).then_some(step));
            }
            if !outliers.is_empty() {
                let others: Vec<Step> = first.iter().copied().filter(|step| !outliers.contains(step)).collect();
                *memory = Memory { run: std::mem::take(&mut memory.run), ..afresh(&others)? };
                break;
            }
        }
        Ok(())
    }
}
