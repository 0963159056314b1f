//! What a series' noise is like, measured so that its changes and outliers do not show.

use crate::numeric::sum::largest;

/// The median of |x| over the sd, for a normal x.
const MEDIAN_SIZE: f64 = 0.674_489_750_196_081_7;

/// The median; 0 of nothing.
pub(super) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    let count = values.len();
    if count == 0 {
        return 0.0;
    }
    let (below, &mut middle, _) = values.select_nth_unstable_by(count / 2, f64::total_cmp);
    if count % 2 == 1 { middle } else { middle.midpoint(largest(below, |value| value)) }
}

/// The sd of deviations about 0, from their median size.
pub(super) fn robust_sd(deviations: impl IntoIterator<Item = f64>) -> f64 {
    median(deviations.into_iter().map(f64::abs)) / MEDIAN_SIZE
}

/// The differences `lag` apart, scaled to have the variance of independent values.
pub(super) fn differences(values: &[f64], lag: usize) -> impl Iterator<Item = f64> + Clone {
    values.iter().zip(values.iter().skip(lag)).map(|(first, later)| (later - first) * std::f64::consts::FRAC_1_SQRT_2)
}

/// Half the variance of the differences `lag` apart, without those that span a jump.
pub(super) fn variogram(values: &[f64], lag: usize) -> f64 {
    let drift = median(differences(values, lag));
    let deviations = differences(values, lag).map(|difference| difference - drift);
    let limit = 2.7 * robust_sd(deviations.clone());
    mean(deviations.filter(|deviation| deviation.abs() <= limit).map(|deviation| deviation * deviation))
}

/// The mean; 0 of nothing.
pub(super) fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

fn middle_of(a: f64, b: f64, c: f64) -> f64 {
    a.min(b).max(a.max(b).min(c))
}

/// The running median of five, which keeps steps and slopes, and removes one or two odd values.
/// The ends follow Tukey's rule. Fewer than six values are their own.
pub(super) fn smoothed(values: &[f64]) -> Vec<f64> {
    let mut smooth = values.to_vec();
    if values.len() < 6 {
        return smooth;
    }
    for (slot, &[a, b, c, d, e]) in smooth[2..].iter_mut().zip(values.windows(5).flat_map(<&[f64; 5]>::try_from)) {
        *slot = middle_of(c, a.min(b).max(d.min(e)), a.max(b).min(d.max(e)));
    }
    let last = values.len() - 1;
    for [end, next, inner, innermost] in [[0, 1, 2, 3], [last, last - 1, last - 2, last - 3]] {
        let reach = 2.0 * (smooth[inner] - smooth[innermost]);
        smooth[next] = middle_of(values[next], smooth[inner], smooth[inner] + reach);
        smooth[end] = middle_of(values[end], smooth[next], smooth[next] + reach);
    }
    smooth
}

/// How many times autocorrelation raises the variance of a mean: (1 + ρ)/(1 − ρ). Each of the
/// `residuals` is taken to carry independent noise of variance `floor` besides.
pub(super) fn autocorrelation_factor(residuals: &[f64], floor: f64) -> f64 {
    let variance = mean(residuals.iter().map(|residual| residual * residual)) + floor;
    let products: f64 = residuals.windows(2).map(|pair| pair[0] * pair[1]).sum();
    let rho = if products > 0.0 { (products / (residuals.len() as f64 * variance)).min(0.999) } else { 0.0 };
    (1.0 + rho) / (1.0 - rho)
}

/// How many times skew and heavy tails raise the variance of a normal's scores for its mean and spread:
/// the larger eigenvalue of their covariance. The `residuals`, with normal noise besides, have variance 1.
pub(super) fn shape_factor(residuals: &[f64]) -> f64 {
    let moment = |power: i32| mean(residuals.iter().map(|residual| residual.powi(power)));
    let half_excess = 0.5 * (moment(4) - 3.0 * moment(2).powi(2));
    1.0 + 0.5 * half_excess + (0.25 * half_excess * half_excess + 0.5 * moment(3).powi(2)).sqrt()
}

/// The most that the values' weight is lowered for autocorrelation. A short series cannot tell a high
/// one from its changes.
pub(super) fn most_tempering(steps: usize) -> f64 {
    ((steps as f64).sqrt() / 3.0).max(1.5)
}
