//! The count, mean and spread of measurements, which update a Normal-Gamma prior.

use statrs::consts::LN_SQRT_2PI;

use super::{Discount, Events, Statistics, too_thin};
use crate::distribution::Continuous;
use crate::distribution::families::NormalGamma;
use crate::error::{Error, Result};
use crate::model::data::{Data, MOMENTS};
use crate::model::reading::Reading;
use crate::numeric::beta::{Split, beta_tails};
use crate::numeric::sum::{largest, sum_of};
use crate::numeric::{Point, Tails, Wide};

/// Values from a normal.
#[derive(Clone, Copy, Debug)]
pub struct Measurements {
    pub(super) n: f64,
    /// The mean, with what rounding took from it.
    pub(super) mean: Point,
    /// The sum of squares about the mean; a summary may leave it unknown.
    pub(super) squares: Option<Wide>,
    /// ln |d value / d datum| summed over the data, if the values are transformed data.
    pub ln_jacobian: f64,
}

impl Measurements {
    /// Centred two-pass sums; Σx² would cancel when the values share an offset.
    pub fn of(values: &[f64]) -> Self {
        let n = values.len() as f64;
        let origin = values.first().copied().unwrap_or(0.0);
        // In units of a power of two near the range, squares neither overflow nor underflow.
        let range = largest(values, |x| (x - origin).abs()).max(f64::MIN_POSITIVE);
        let unit = range.log2().floor().min(1022.0).exp2();
        let per_unit = unit.recip();
        let rough = if range < origin.abs() {
            origin + sum_of(values, |x| (x - origin) * per_unit) / n * unit
        } else {
            sum_of(values, |x| x * per_unit) / n.max(1.0) * unit
        };
        // Differences from the mean are exact only when the values lie close together.
        let rest = if range < origin.abs() { sum_of(values, |x| (x - rough) * per_unit) / n } else { 0.0 };
        let squares = sum_of(values, |x| ((x - rough) * per_unit - rest).powi(2));
        Self {
            n,
            mean: Point::new(rough, rest * unit),
            squares: Some(Wide::from(squares) * unit * unit),
            ln_jacobian: 0.0,
        }
    }

    /// From the sum of `n` values and that of their squares, unless the two cancel too far.
    fn of_sums(n: f64, sum: f64, sum_of_squares: f64) -> Result<Self> {
        let mean = if n == 0.0 { 0.0 } else { sum / n };
        let squares = (-mean).mul_add(sum, sum_of_squares);
        // Three digits, above a rounding that grows with the root of the number of terms.
        let noise = 1e3 * f64::EPSILON * n.sqrt() * sum_of_squares;
        let detail = if squares < -noise || n < 2.0 && squares > noise || n == 0.0 && sum != 0.0 {
            "no n values have this sum and this sum_of_squares; check all three"
        } else if n >= 2.0 && squares < noise {
            "sum_of_squares and sum²/n cancel, which leaves the variance under three digits; \
             send n, mean and sd, or subtract a constant from the values first"
        } else {
            let squares = Some(if n < 2.0 { 0.0 } else { squares }.into());
            return Ok(Self { n, mean: Point::new(mean, 0.0), squares, ln_jacobian: 0.0 });
        };
        Err(Error::invalid(detail).within("sum_of_squares"))
    }

    /// Of values or their summary. With `needs_spread`, a summary of several values must have it.
    pub fn reduce(data: Data<'_>, needs_spread: bool) -> Result<Self> {
        let (n, mean, sd) = match data {
            Data::Moments { n, mean, sd } => (n, mean, sd),
            Data::Sums { n, sum, sum_of_squares } => return Self::of_sums(n, sum, sum_of_squares),
            data => return data.values().map(Self::of),
        };
        let mean = mean.or((n == 0.0).then_some(0.0)).ok_or_else(|| Error::missing("mean"))?;
        let squares = match sd {
            Some(sd) if n < 2.0 && sd > 0.0 => {
                return Err(Error::invalid(
                    "fewer than two values have no standard deviation; check n, or leave the spread out",
                ));
            }
            _ if n < 2.0 => Some(0.0.into()),
            None if needs_spread => return Err(MOMENTS.fields[2].missing()),
            sd => sd.map(|sd| Wide::from(sd).squared() * (n - 1.0)),
        };
        Ok(Self { n, mean: Point::new(mean, 0.0), squares, ln_jacobian: 0.0 })
    }

    /// As events for the precision, when the mean is `centre` and its error counts `weight` times.
    pub fn about(&self, centre: f64, weight: f64) -> Events {
        let off_centre = if self.n == 0.0 { 0.0.into() } else { self.mean.distance_from(centre).squared() * weight };
        let half_squares = self.squares.unwrap_or(0.0.into()).plus(off_centre) * 0.5;
        Events::timed(0.5 * self.n, half_squares.value(), self.ln_jacobian - self.n * LN_SQRT_2PI)
    }

    /// The number of values.
    pub fn count(&self) -> f64 {
        self.n
    }

    /// Their mean.
    pub fn mean(&self) -> f64 {
        self.mean.value()
    }

    /// The sum of their squares about the mean; 0 if a summary left it out.
    pub fn sum_of_squares(&self) -> f64 {
        self.squares.map_or(0.0, Wide::value)
    }

    /// The mean of this mean and `centre`, which get these shares. It is measured from the heavier.
    pub(super) fn pooled_mean(&self, centre: f64, own_share: Wide, centre_share: Wide) -> f64 {
        let gap = self.mean.from_origin(centre);
        if own_share.value() <= 0.5 {
            return Point { distance: gap.distance * own_share, ..gap }.value();
        }
        let pull = (gap.distance * centre_share).value();
        self.mean.shifted(if gap.below { pull } else { -pull }).value()
    }

    fn against(&self, prior: &NormalGamma) -> Events {
        self.about(prior.m, self.n * (prior.beta / (prior.beta + self.n)))
    }
}

impl Statistics for Measurements {
    type Prior = NormalGamma;

    fn is_empty(&self) -> bool {
        self.n == 0.0
    }

    /// Chan, Golub and LeVeque's pairwise formula.
    fn merged(&self, other: &Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return if self.is_empty() { *other } else { *self };
        }
        let n = self.n + other.n;
        let centre = self.mean.value();
        let [own, others] = [self, other].map(|part| part.mean.shifted(-centre).value());
        let gap = others - own;
        let between = Wide::from(gap.abs()).squared() * (self.n * other.n / n);
        Self {
            n,
            mean: Point::new(centre, own + gap * (other.n / n)),
            squares: self.squares.zip(other.squares).map(|(own, more)| own.plus(more).plus(between)),
            ln_jacobian: self.ln_jacobian + other.ln_jacobian,
        }
    }

    fn posterior(&self, prior: &NormalGamma) -> Result<NormalGamma> {
        let beta = prior.beta + self.n;
        let precision = self.against(prior).posterior(&prior.precision)?;
        let m = self.pooled_mean(prior.m, Wide::from(self.n) / beta, Wide::from(prior.beta) / beta);
        NormalGamma::new(m, beta, precision.shape, precision.rate)
    }

    fn ln_occam_factor(&self, prior: &NormalGamma) -> f64 {
        let events = self.against(prior);
        events.ln_peak + events.ln_occam_factor(&prior.precision) - 0.5 * (Wide::from(self.n) / prior.beta).ln_1p()
    }

    fn ln_constant(&self) -> Option<f64> {
        Some(0.0)
    }

    fn mle(&self) -> Option<Vec<f64>> {
        (self.n > 0.0).then_some(vec![self.mean.value(), (Wide::from(self.n) / self.squares?).value()])
    }

    fn prior_tails(&self, prior: &NormalGamma, _: f64) -> Result<Vec<Tails>> {
        // The sum of squares over 2b is the odds of a Beta((n − 1)/2, a) variable.
        let squares = self.squares.filter(|squares| self.n > 1.0 && !squares.is_zero());
        let share = squares.map(|squares| Split::ratio(squares * 0.5, prior.precision.rate.into()));
        let spread = share.map(|share| beta_tails(0.5 * (self.n - 1.0), prior.precision.shape, share));
        Ok([prior.mean_of(self.n)?.tails(self.mean)].into_iter().chain(spread).collect())
    }

    fn scaled(&self, factor: f64) -> Self {
        Self { n: factor * self.n, squares: self.squares.map(|squares| squares * factor), ..*self }
    }

    fn discounted(prior: &NormalGamma, discount: Discount) -> Result<NormalGamma> {
        let discount = discount.limited(&[prior.precision.shape]);
        let a = discount.shape(prior.precision.shape);
        NormalGamma::new(prior.m, discount.factor * prior.beta, a, discount.factor * prior.precision.rate)
    }

    /// Under 1/lambda, which gives the classical t interval.
    fn reference_posterior(&self) -> Result<NormalGamma> {
        let squares = self
            .squares
            .filter(|squares| self.n > 1.0 && !squares.is_zero())
            .ok_or_else(|| too_thin("two different values"))?;
        NormalGamma::new(self.mean.value(), self.n, 0.5 * (self.n - 1.0), (squares * 0.5).value())
    }

    fn reading(&self, part: &Self) -> Option<Reading> {
        Some(Reading { mean: part.mean(), size: part.n })
    }
}
