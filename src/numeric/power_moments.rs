//! Moments of a positive variable from differences of K(s) = ln E\[X^s\].
//!
//! Central moments formed from raw ones cancel when X is concentrated. The differences of K do not.

use super::Wide;
use super::saddle::ln_gamma_ratio;

/// The first four forward differences of K at 0, in steps of 1.
#[derive(Clone, Copy, Debug)]
pub struct Differences(pub [f64; 4]);

impl Differences {
    /// Those of X = G^power, for G ~ Gamma(shape). An order whose moment diverges is NaN.
    pub fn gamma_power(shape: f64, power: f64) -> Self {
        let k = |s: f64| if shape + s * power > 0.0 { ln_gamma_ratio(shape, s * power) } else { f64::NAN };
        let [d2, d3, d4] = if 16.0 * power.abs() < shape {
            taylor_differences(shape, power)
        } else {
            let [k1, k2, k3, k4] = [1.0, 2.0, 3.0, 4.0].map(k);
            [k2 - 2.0 * k1, k3 - 3.0 * k2 + 3.0 * k1, k4 - 4.0 * k3 + 6.0 * k2 - 4.0 * k1]
        };
        Self([k(1.0), d2, d3, d4])
    }

    /// Those of the product of two independent variables.
    pub fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|order| self.0[order] + other.0[order]))
    }

    /// The mean of `scale` · X.
    pub fn mean(self, scale: f64) -> Wide {
        Wide::from_ln(self.0[0]) * scale
    }

    /// The variance over the squared mean.
    pub fn relative_variance(self) -> Wide {
        let d2 = self.0[1];
        if d2 > 40.0 { Wide::from_ln(d2) } else { d2.exp_m1().into() }
    }

    /// Skewness and excess kurtosis.
    pub fn shape(self) -> (f64, f64) {
        let [_, d2, d3, d4] = self.0;
        if d2 > 1.0 {
            // Spread out: raw moments over powers of the second, which cannot overflow early.
            let variance = -(-d2).exp_m1();
            let third = (1.5 * d2 + d3).exp();
            let fourth = (4.0 * (d2 + d3) + d4).exp();
            let mean = (-0.5 * d2).exp();
            let skewness = (third - mean * (3.0 - 2.0 * mean * mean)) / variance.powf(1.5);
            let lower_orders = mean * mean * (6.0 - 3.0 * mean * mean) - 4.0 * (d2 + d3).exp().min(f64::MAX / 8.0);
            return (skewness, (fourth + lower_orders) / (variance * variance) - 3.0);
        }
        // The lognormal's values, plus what the higher differences add.
        let [v, b, c] = [d2, d3, d4].map(f64::exp_m1);
        let over_v_squared = |x: f64| if x == 0.0 { 0.0 } else { x / v / v };
        let cube = (3.0 * d2).exp();
        let skewness = v.sqrt() * (3.0 + v + cube * over_v_squared(b));
        let fourth = cube * cube * ((4.0 * d3).exp() * c + b * b * (6.0 + b * (4.0 + b)));
        let added = over_v_squared(fourth + 4.0 * cube * b * (3.0 * d2).exp_m1());
        (skewness, v * (16.0 + v * (15.0 + v * (6.0 + v))) + added)
    }
}

/// The second to fourth differences from ln Γ(a + x) = … + Σ ζ(n, a)·(−x)^n / n (DLMF 25.11.12).
fn taylor_differences(a: f64, step: f64) -> [f64; 3] {
    let mut differences = [0.0; 3];
    for n in (2..=36).rev() {
        let order = f64::from(n);
        // a^n · ζ(n, a); for large a by Euler–Maclaurin.
        let scaled_zeta = if a > 1e6 {
            a / (order - 1.0) + 0.5 + order / (12.0 * a)
        } else {
            1.0 + a.powi(n) * xsf::zeta(order, a + 1.0)
        };
        let term = scaled_zeta * (step / a) * (step / a) * (-step / a).powi(n - 2) / order;
        let [two, three, four] = [2f64, 3.0, 4.0].map(|s| s.powi(n));
        differences[0] += term * (two - 2.0);
        differences[1] += term * (three - 3.0 * two + 3.0);
        differences[2] += term * (four - 4.0 * three + 6.0 * two - 4.0);
    }
    differences
}
