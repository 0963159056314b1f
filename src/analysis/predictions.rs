//! What a regression predicts at new rows.

use crate::distribution::Distribution;
use crate::distribution::derived;
use crate::distribution::families::MultivariateNormalGamma;
use crate::error::{Error, Result};
use crate::model::{each_component, typed};
use crate::numeric::Tail;
use crate::numeric::gram::Tall;
use crate::numeric::sum::length;
use crate::numeric::triangle::inner_product;
use crate::work::Work;

/// The mean of a new y, its interval, and the interval of the line itself.
pub type Prediction = [f64; 5];

/// The line at `x`, and its standard deviation at lambda = 1: x·m and |R⁻ᵀx|.
fn line(posterior: &MultivariateNormalGamma, x: &[f64]) -> (f64, f64) {
    let centre = inner_product(x, posterior.m());
    let mut rest = x.to_vec();
    for (index, row) in posterior.root().iter().enumerate() {
        let solved = rest[index] / row[index];
        rest[index] = solved;
        rest[index + 1..].iter_mut().zip(&row[index + 1..]).for_each(|(rest, cell)| *rest -= solved * cell);
    }
    (centre.high, length(&rest))
}

/// The distribution of the line at `x`, plus noise of this many standard deviations.
fn noisy_line(posterior: &Distribution, x: &[f64], noise: f64) -> Result<Distribution> {
    each_component(posterior, |part| {
        let part: &MultivariateNormalGamma = typed(part)?;
        let (centre, spread) = line(part, x);
        derived("the predictive", part.student_t(centre, spread.hypot(noise)))
    })
}

/// The distribution of a new y at one row.
pub fn predictive(posterior: &Distribution, rows: &Tall) -> Result<Distribution> {
    noisy_line(posterior, &rows.row(0), 1.0)
}

/// Estimated nanoseconds to predict one row.
pub fn cost(posterior: &Distribution) -> f64 {
    let quantiles = posterior.components().map_or(0, |parts| 20_000 * parts.len());
    (100 + 10 * posterior.extent() + posterior.matrix_cells() / 2 + quantiles) as f64
}

/// One prediction for each row, with intervals that hold `level`.
pub fn predict(posterior: &Distribution, rows: &Tall, level: f64, work: &Work) -> Result<Vec<Prediction>> {
    let indexes: Vec<usize> = (0..rows.rows).collect();
    let Some(single) = posterior.downcast::<MultivariateNormalGamma>() else {
        return work.map_runs(&indexes, cost(posterior), |&row| of_mixture(posterior, &rows.row(row), level));
    };
    let reach = derived("the predictive", single.student_t(0.0, 1.0))?.quantiles(Tail::interval(level))[1];
    work.map_runs(&indexes, cost(posterior), |&row| {
        let (centre, spread) = line(single, &rows.row(row));
        let [far, near] = [spread.hypot(1.0), spread].map(|spread| if spread == 0.0 { 0.0 } else { reach * spread });
        let prediction = [centre, centre - far, centre + far, centre - near, centre + near];
        centre.is_finite().then_some(prediction).ok_or_else(|| Error::out_of_range("a prediction"))
    })
}

fn of_mixture(posterior: &Distribution, x: &[f64], level: f64) -> Result<Prediction> {
    let centre = |(weight, part): &(f64, Distribution)| Ok(weight * line(typed(part)?, x).0);
    let mean = posterior.components().unwrap_or_default().iter().map(centre).sum::<Result<f64>>()?;
    let interval = |noise: f64| noisy_line(posterior, x, noise).map(|noisy| noisy.quantiles(Tail::interval(level)));
    let [lower, upper] = interval(1.0)?;
    let [mean_lower, mean_upper] = if x.iter().all(|x| *x == 0.0) { [0.0; 2] } else { interval(0.0)? };
    Ok([mean, lower, upper, mean_lower, mean_upper])
}
