//! A smooth function on an interval, as a Chebyshev series.

use std::f64::consts::PI;
use std::sync::LazyLock;

const TERMS: usize = 14;

/// The k-th Chebyshev polynomial at the j-th node, by k.
static BASIS: LazyLock<[[f64; TERMS]; TERMS]> = LazyLock::new(|| {
    std::array::from_fn(|k| std::array::from_fn(|j| (PI * k as f64 * (j as f64 + 0.5) / TERMS as f64).cos()))
});

/// The polynomial through a function's values at the Chebyshev nodes.
#[derive(Clone, Debug)]
pub struct Chebyshev {
    /// The interval.
    pub range: [f64; 2],
    coefficients: [f64; TERMS],
}

impl Chebyshev {
    /// Samples `f` inside `range`.
    pub fn fit(range @ [from, to]: [f64; 2], f: impl Fn(f64) -> f64) -> Self {
        let values = BASIS[1].map(|node| f(f64::midpoint(from, to) + 0.5 * (to - from) * node));
        let project = |row: [f64; TERMS]| row.iter().zip(values).map(|(basis, value)| basis * value).sum::<f64>();
        Self { range, coefficients: BASIS.map(|row| project(row) * 2.0 / TERMS as f64) }
    }

    /// About the largest error: the size of the last two terms.
    pub fn error(&self) -> f64 {
        self.coefficients[TERMS - 2].abs() + self.coefficients[TERMS - 1].abs()
    }

    /// The value at `x`, by Clenshaw's recurrence.
    #[inline]
    pub fn at(&self, x: f64) -> f64 {
        let [from, to] = self.range;
        let u = (2.0 * x - from - to) / (to - from);
        let (mut last, mut before) = (0.0, 0.0);
        for coefficient in self.coefficients[1..].iter().rev() {
            (last, before) = ((coefficient - before) + 2.0 * u * last, last);
        }
        0.5 * self.coefficients[0] - before + u * last
    }
}
