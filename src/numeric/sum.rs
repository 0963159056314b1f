//! Sums that keep their digits, and other reductions.

/// Independent running results, so that a long loop can use vector instructions.
const LANES: usize = 8;

/// Σ term(x), as if added in twice the precision.
#[inline]
pub fn sum_of(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (runs, rest) = values.as_chunks::<LANES>();
    let rest = rest.iter().map(|&x| term(x));
    if runs.is_empty() {
        return sum(rest);
    }
    let mut totals = [0.0; LANES];
    let mut lost = [0.0; LANES];
    for run in runs {
        for lane in 0..LANES {
            add(&mut totals[lane], &mut lost[lane], term(run[lane]));
        }
    }
    let corrections = lost.into_iter().filter(|lost| lost.is_finite());
    sum(totals.into_iter().chain(corrections).chain(rest))
}

/// The largest term(x); −∞ if there are no values.
#[inline]
pub fn largest(values: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (runs, rest) = values.as_chunks::<LANES>();
    let larger = |a: f64, b: f64| if b > a { b } else { a };
    let step = |tops: [f64; LANES], run: &[f64; LANES]| std::array::from_fn(|i| larger(tops[i], term(run[i])));
    let tops = runs.iter().fold([f64::NEG_INFINITY; LANES], step);
    tops.into_iter().chain(rest.iter().map(|&x| term(x))).fold(f64::NEG_INFINITY, larger)
}

/// √Σx², without overflow or underflow; infinite if some x is NaN.
pub fn length(values: &[f64]) -> f64 {
    let plain: f64 = values.iter().map(|x| x * x).sum();
    if plain.is_nan() {
        f64::INFINITY
    } else if (1e-280..1e280).contains(&plain) {
        plain.sqrt()
    } else {
        values.iter().copied().fold(0.0, f64::hypot)
    }
}

/// The shortest range that covers all of `ranges`.
pub fn span(ranges: impl IntoIterator<Item = [f64; 2]>) -> [f64; 2] {
    let empty = [f64::INFINITY, f64::NEG_INFINITY];
    ranges.into_iter().fold(empty, |[low, high], [from, to]| [low.min(from), high.max(to)])
}

/// The sum, as if added in twice the precision.
pub fn sum(terms: impl IntoIterator<Item = f64>) -> f64 {
    let (mut total, mut lost) = (0.0, 0.0);
    terms.into_iter().for_each(|term| add(&mut total, &mut lost, term));
    // An infinite term makes the correction NaN.
    if total.is_finite() { total + lost } else { total }
}

/// Adds `term` to `total`, and what rounding takes from that to `lost` (Knuth's two-sum).
#[inline(always)]
pub(super) fn add(total: &mut f64, lost: &mut f64, term: f64) {
    let next = *total + term;
    let taken = next - *total;
    *lost += (*total - (next - taken)) + (term - taken);
    *total = next;
}

/// ln Σ exp(term), in one pass.
pub fn ln_sum_exp(terms: impl IntoIterator<Item = f64>) -> f64 {
    let mut largest = f64::NEG_INFINITY;
    // The sum of the other terms, relative to the largest.
    let mut rest = 0.0;
    for term in terms {
        if term > largest {
            rest = (rest + 1.0) * (largest - term).exp();
            largest = term;
        } else if term.is_finite() {
            rest += (term - largest).exp();
        } else if term.is_nan() {
            return term;
        }
    }
    largest + f64::ln_1p(rest)
}

/// a·b − c·d to within 1.5 units in the last place (Kahan's algorithm).
#[inline(always)]
pub fn cross(a: f64, b: f64, c: f64, d: f64) -> f64 {
    let product = c * d;
    a.mul_add(b, -product) + (-c).mul_add(d, product)
}
