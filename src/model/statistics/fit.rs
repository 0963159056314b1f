//! The triangular factor of a regression's rows \[X | y\], which updates a multivariate Normal-Gamma prior.
//! Its last diagonal entry is the root of the residual sum of squares.

use std::sync::Arc;

use statrs::consts::LN_SQRT_2PI;

use super::{Discount, Events, Statistics, too_thin};
use crate::distribution::families::MultivariateNormalGamma;
use crate::error::{Error, Result, list, quote};
use crate::numeric::beta::{Split, beta_tails};
use crate::numeric::sum::{length, sum};
use crate::numeric::triangle::{ROUNDING, Triangle};
use crate::numeric::{Tails, Twofold, Wide};

/// A column with less left of it than this is collinear with the earlier ones. NIST's Filip has 1e-10.
const COLLINEAR: f64 = 1e-13;

/// A discount leaves each diagonal entry this part of its column. Without a floor, a direction that the data
/// never shows would sink under the rounding of the others, and the coefficients would run away.
const LEAST_PIVOT: f64 = 1e-10;

/// Rows of predictors with their outcomes.
#[derive(Clone, Debug)]
pub struct Fit {
    /// The coefficients' names.
    pub labels: Arc<[String]>,
    /// The number of rows.
    pub n: f64,
    /// Its RᵀR is \[X | y\]ᵀ·W·\[X | y\].
    pub factor: Triangle,
    /// Σ ln weight.
    pub ln_weights: f64,
}

impl Fit {
    /// The root of the residual sum of squares.
    fn residual(factor: &Triangle) -> f64 {
        factor.at(factor.size() - 1, factor.size() - 1)
    }

    /// The factor of the prior's rows and the data's together.
    fn joined(&self, prior: &MultivariateNormalGamma) -> Triangle {
        let mut factor = prior.factor();
        factor.merge(&self.factor);
        factor
    }

    /// What a factor leaves unexplained, as events for the precision.
    fn events(&self, factor: &Triangle) -> Events {
        Events::timed(0.5 * self.n, 0.5 * Self::residual(factor).powi(2), 0.5 * self.ln_weights - self.n * LN_SQRT_2PI)
    }

    /// Refuses data that does not determine every coefficient.
    fn check_rank(&self, norms: &[f64]) -> Result<()> {
        let is_lost = |&column: &usize| self.factor.at(column, column) <= COLLINEAR * self.factor.bulk(column, norms);
        let Some(column) = (0..self.labels.len()).find(is_lost) else { return Ok(()) };
        let parts = self.factor.parts_of(column, norms);
        let others = self.labels.iter().zip(parts).filter(|(_, part)| *part > 1e-7 * norms[column]);
        let others: Vec<&str> = others.map(|(label, _)| label.as_str()).collect();
        let name = quote(&self.labels[column]);
        Err(Error::invalid(match others[..] {
            [] => format!(
                "the column {name} is all zeros, so the data says nothing of its coefficient; remove it, or give a prior"
            ),
            ["intercept"] => format!(
                "the column {name} is constant to 13 digits, and so collinear with the \"intercept\"; remove it, or subtract an offset if it does vary"
            ),
            _ => format!(
                "the column {name} is collinear with {}: they make it up to 13 digits; remove one of them, or give a prior",
                list(others)
            ),
        }))
    }
}

impl Statistics for Fit {
    type Prior = MultivariateNormalGamma;

    fn is_empty(&self) -> bool {
        self.n == 0.0
    }

    fn merged(&self, other: &Self) -> Self {
        let mut both = Self { n: self.n + other.n, ln_weights: self.ln_weights + other.ln_weights, ..self.clone() };
        both.factor.merge(&other.factor);
        both
    }

    fn posterior(&self, prior: &MultivariateNormalGamma) -> Result<MultivariateNormalGamma> {
        let factor = self.joined(prior);
        let precision = self.events(&factor).posterior(prior.precision())?;
        MultivariateNormalGamma::from_factor(&self.labels, &factor, precision.shape, precision.rate)
    }

    fn ln_occam_factor(&self, prior: &MultivariateNormalGamma) -> f64 {
        let factor = self.joined(prior);
        let events = self.events(&factor);
        let narrowing =
            prior.root().iter().enumerate().map(|(index, row)| (Wide::from(factor.at(index, index)) / row[index]).ln());
        events.ln_peak + events.ln_occam_factor(prior.precision()) - sum(narrowing)
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(0.0)
    }

    /// None unless the data determines every coefficient.
    fn mle(&self) -> Option<Vec<f64>> {
        let size = self.labels.len();
        (self.n >= size as f64).then(|| self.check_rank(&self.factor.norms()).ok()).flatten()?;
        let lambda = Wide::from(self.n) / Wide::from(Self::residual(&self.factor)).squared();
        let mle: Vec<f64> = self.factor.least_squares().into_iter().chain([lambda.value()]).collect();
        Some(mle).filter(|mle| !mle.iter().any(|x| x.is_nan()))
    }

    /// Over 2b, a sum of k squares is the odds of a Beta(k/2, a) variable. There are two: the data's own
    /// residuals, and what the prior adds to them, which can only be too large.
    fn prior_tails(&self, prior: &MultivariateNormalGamma, _: f64) -> Result<Vec<Tails>> {
        let size = self.labels.len();
        let rank = (0..size).filter(|&row| self.factor.at(row, row) > 0.0).count() as f64;
        let mut explained = prior.factor();
        explained.merge(&self.factor.without_corner());
        let tails = |root: f64, count: f64| {
            let share = Split::ratio(Wide::from(root).squared() * 0.5, prior.precision().rate.into());
            (root > 0.0 && count > 0.0).then(|| beta_tails(0.5 * count, prior.precision().shape, share))
        };
        let distance = tails(Self::residual(&explained), rank);
        let distance =
            distance.map_or(Tails { lower: 0.5, upper: 0.5 }, |tails| Tails { lower: 0.5, upper: 0.5 * tails.upper });
        let spread = tails(Self::residual(&self.factor), self.n - rank);
        Ok([distance].into_iter().chain(spread).collect())
    }

    fn scaled(&self, factor: f64) -> Self {
        let mut scaled = Self { n: factor * self.n, ..self.clone() };
        scaled.factor.scale_columns(|_| Twofold::from(factor).sqrt());
        scaled
    }

    fn discounted(prior: &MultivariateNormalGamma, discount: Discount) -> Result<MultivariateNormalGamma> {
        let precision = prior.precision();
        let discount = discount.limited(&[precision.shape]);
        let weakened = |(index, row): (usize, &Vec<f64>)| {
            let column: Vec<f64> = prior.root()[..=index].iter().map(|row| row[index]).collect();
            let least = (LEAST_PIVOT * length(&column)).max(1e-100);
            let factor = discount.factor.sqrt().max(least / row[index]).min(1.0);
            row.iter().map(|cell| cell * factor).collect()
        };
        let root = prior.root().iter().enumerate().map(weakened);
        let (a, b) = (discount.shape(precision.shape), discount.factor * precision.rate);
        MultivariateNormalGamma::new(prior.labels(), prior.m().to_vec(), root.collect(), a, b)
    }

    /// Under 1/lambda, which gives the intervals of least squares.
    fn reference_posterior(&self) -> Result<MultivariateNormalGamma> {
        let size = self.labels.len();
        if self.n <= size as f64 {
            return Err(too_thin(&format!("more rows than its {size} coefficients, where there are {},", self.n)));
        }
        let norms = self.factor.norms();
        if !norms.iter().all(|norm| norm.is_finite()) {
            return Err(Error::out_of_range("a column's sum of squares"));
        }
        self.check_rank(&norms)?;
        let residual = Self::residual(&self.factor);
        if residual <= ROUNDING * self.factor.bulk(size, &norms) {
            return Err(Error::invalid(
                "the fit is exact to 14 digits, so the data says nothing of the noise; check that y is not among the predictors, subtract any large offset from it, or give a prior",
            ));
        }
        let a = 0.5 * (self.n - size as f64);
        MultivariateNormalGamma::from_factor(&self.labels, &self.factor, a, 0.5 * residual * residual)
    }
}
