//! The incomplete beta function at many points, by a continued fraction in vector lanes.
//!
//! I_x(a, b) = x^a·y^b / B(a, b) / (β₀ + α₁/(β₁ + α₂/(β₂ + …))) below the mean, in the form of DiDonato and
//! Morris (1992, eq. 40). It is written in λ = a − (a + b)·x, so nothing cancels near the mean.

use multiversion::multiversion;

/// Points that are taken through the fraction together.
pub(super) const LANES: usize = 32;

/// The most terms; shapes that need more are left to the general method.
const MOST_TERMS: usize = 256;

/// β = constant + of_x·x + of_y·y + of_lambda·λ, and the next α = of_square·x².
struct Term {
    constant: f64,
    of_x: f64,
    of_y: f64,
    of_lambda: f64,
    of_square: f64,
}

impl Term {
    fn new(a: f64, b: f64, m: f64) -> Self {
        let of_lambda = (a + m) / (a + 2.0 * m + 1.0);
        Self {
            constant: m + of_lambda * (1.0 + m),
            of_x: if m == 0.0 { 0.0 } else { m * (b - m) / (a + 2.0 * m - 1.0) },
            of_y: of_lambda * m,
            of_lambda,
            of_square: of_lambda * (a + b + m) * (m + 1.0) * (b - m - 1.0) / (a + 2.0 * m + 1.0),
        }
    }
}

/// Points at or below the mean.
#[derive(Default)]
pub(super) struct Points {
    pub x: [f64; LANES],
    pub y: [f64; LANES],
    pub lambda: [f64; LANES],
}

pub(super) struct Fraction(Vec<Term>);

impl Fraction {
    /// With the terms that settle it at the mean, where it is slowest.
    pub(super) fn new(a: f64, b: f64) -> Option<Self> {
        let (x, y) = (a / (a + b), b / (a + b));
        let mut terms: Vec<Term> = Vec::new();
        // Steed's method: each change is the last one times β·D − 1.
        let mut ratio = 0.0;
        let mut change = 1.0f64;
        while change.abs() > 1e-17 {
            let term = Term::new(a, b, terms.len() as f64);
            let beta = term.constant + term.of_x * x + term.of_y * y;
            if let Some(last) = terms.last() {
                let alpha = last.of_square * x * x;
                let next = (beta + alpha * ratio).recip();
                change *= if terms.len() == 1 { alpha * next / last.constant } else { -alpha * ratio * next };
                ratio = next;
            }
            terms.push(term);
            if terms.len() > MOST_TERMS {
                return None;
            }
        }
        Some(Self(terms))
    }

    /// β₀ + α₁/(β₁ + …) at each point.
    pub(super) fn denominators(&self, points: &Points) -> [f64; LANES] {
        evaluate(&self.0, points)
    }
}

#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn evaluate(terms: &[Term], points: &Points) -> [f64; LANES] {
    let Points { x, y, lambda } = points;
    let mut rest = [f64::INFINITY; LANES];
    for term in terms.iter().rev() {
        for lane in 0..LANES {
            let beta = term.constant + term.of_x * x[lane] + term.of_y * y[lane] + term.of_lambda * lambda[lane];
            rest[lane] = beta + term.of_square * (x[lane] * x[lane]) / rest[lane];
        }
    }
    rest
}
