//! Sums that keep their digits.

/// The sum by Kahan's compensation, in four lanes so that the additions overlap.
pub fn sum_of(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let mut lanes = [Compensated::default(); 4];
    for run in values.chunks(4) {
        lanes.iter_mut().zip(run).for_each(|(lane, &x)| lane.add(term(x)));
    }
    sum(lanes.iter().flat_map(|lane| [lane.total, lane.lost]))
}

/// The sum, as if added in twice the precision.
pub fn sum(terms: impl IntoIterator<Item = f64>) -> f64 {
    let mut sum = Compensated::default();
    terms.into_iter().for_each(|term| sum.add(term));
    // An infinite term makes the correction NaN.
    if sum.total.is_finite() { sum.total + sum.lost } else { sum.total }
}

#[derive(Clone, Copy, Default)]
struct Compensated {
    total: f64,
    lost: f64,
}

impl Compensated {
    /// Knuth's two-sum.
    #[inline]
    fn add(&mut self, term: f64) {
        let total = self.total + term;
        let taken = total - self.total;
        self.lost += (self.total - (total - taken)) + (term - taken);
        self.total = total;
    }
}

/// ln Σ exp(term), in one pass.
pub fn ln_sum_exp(terms: impl IntoIterator<Item = f64>) -> f64 {
    let (mut largest, mut rest) = (f64::NEG_INFINITY, 0.0);
    for term in terms {
        if term > largest {
            (largest, rest) = (term, (rest + 1.0) * (largest - term).exp());
        } else if term.is_finite() {
            rest += (term - largest).exp();
        } else if term.is_nan() {
            return term;
        }
    }
    largest + f64::ln_1p(rest)
}

/// a·b − c·d to within 1.5 units in the last place (Kahan's algorithm).
#[inline]
pub fn cross(a: f64, b: f64, c: f64, d: f64) -> f64 {
    let product = c * d;
    a.mul_add(b, -product) + (-c).mul_add(d, product)
}
