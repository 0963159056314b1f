//! Data and priors in common terms: a mean, and the size that it is the mean of. Models then differ
//! only in how the variance follows the mean, which is a quadratic (Morris 1982, 1983).

/// A rate and its exposure, a share and its trials, or a mean and its number of values.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reading {
    /// The amount for each unit of size; 0 if there is no size.
    pub mean: f64,
    /// How much it counts.
    pub size: f64,
}

impl Reading {
    /// Of `amount` in all.
    pub fn of(amount: f64, size: f64) -> Self {
        Self { mean: if size > 0.0 { amount / size } else { 0.0 }, size }
    }

    /// The mean times the size.
    pub fn amount(self) -> f64 {
        self.mean * self.size
    }

    /// All of `readings` as one.
    pub fn pooled(readings: impl IntoIterator<Item = Self>) -> Self {
        let add = |(amount, size): (f64, f64), reading: Self| (amount + reading.amount(), size + reading.size);
        let (amount, size) = readings.into_iter().fold((0.0, 0.0), add);
        Self::of(amount, size)
    }
}

/// The variance of a reading of size 1, as a function of its mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variance {
    /// What it is at a mean of 0.
    pub constant: f64,
    /// 1 for counts, and otherwise 0.
    pub linear: f64,
    /// The coefficient of the mean's square.
    pub quadratic: f64,
}

impl Variance {
    /// Of a count: mean + `quadratic`·mean².
    pub const fn of_count(quadratic: f64) -> Self {
        Self { constant: 0.0, linear: 1.0, quadratic }
    }

    /// Of an amount whose spread is in proportion to it: `quadratic`·mean².
    pub const fn of_amount(quadratic: f64) -> Self {
        Self { constant: 0.0, linear: 0.0, quadratic }
    }

    /// Its value at `mean`.
    pub fn at(self, mean: f64) -> f64 {
        self.constant + mean * (self.linear + self.quadratic * mean)
    }

    /// The share of a predictive's variance that is the noise of a reading of `size`; the rest is doubt
    /// about the mean. It is 0 if that is infinite.
    pub fn noise_share(self, prior: Reading, size: f64) -> f64 {
        ((prior.size - self.quadratic) / (prior.size + size)).max(0.0)
    }

    /// The prior with the same mean whose predictive has `dispersion` times the variance, or as near
    /// as the likelihood allows: trials vary most when all of them go one way.
    pub fn widened(self, prior: Reading, size: f64, dispersion: f64) -> Reading {
        let share = self.noise_share(prior, size) / dispersion;
        let least = prior.size.min(0.01);
        Reading { size: ((self.quadratic + share * size) / (1.0 - share)).max(least).min(prior.size), ..prior }
    }
}

/// The dispersion of a reading of `size`, when one of `usual` size has `dispersion`. If the excess is
/// a wandering rate it grows with the size, and if it is clumping it does not; this allows for either.
pub fn dispersion_at(dispersion: f64, size: f64, usual: f64) -> f64 {
    1.0 + (dispersion - 1.0).max(0.0) * (size / usual).max(1.0)
}
