//! The numerical building blocks.

use std::f64::consts::{FRAC_1_SQRT_2, PI, SQRT_2};

use bayesd::numeric::beta::{Split, StandardBeta, beta_tails};
use bayesd::numeric::chebyshev::Chebyshev;
use bayesd::numeric::evidence::{ln_beta_occam_factor, ln_dirichlet_occam_factor, ln_gamma_occam_factor};
use bayesd::numeric::gamma::{Scaled, StandardGamma};
use bayesd::numeric::quadrature::{gauss, integrate, integrate_one};
use bayesd::numeric::root::Search;
use bayesd::numeric::sum::{cross, largest, ln_sum_exp, span, sum, sum_of};
use bayesd::numeric::vector::{exp_in_place, ln, map_lanes};
use bayesd::numeric::{Link, Tail};
use bayesd::work::Work;
use rand::RngExt;

use crate::{assert_close, seeded};

#[test]
fn the_vector_exponential_is_within_an_ulp_of_the_standard_one() {
    let mut rng = seeded(2);
    let edges = [0.0, -0.0, 709.78, 709.79, -745.13, -745.14, -708.4, 1e-300, -1e300, f64::INFINITY, f64::NEG_INFINITY];
    let xs: Vec<f64> = (0..100_000)
        .flat_map(|_| [rng.random_range(-760.0..720.0), rng.random_range(-1.0..1.0)])
        .chain(edges)
        .collect();
    let mut got = xs.clone();
    exp_in_place(&mut got);
    for (x, got) in xs.into_iter().zip(got) {
        assert_close(got, x.exp(), x.exp().next_up() - x.exp(), x);
    }
    let mut unknown = [f64::NAN];
    exp_in_place(&mut unknown);
    assert!(unknown[0].is_nan());
}

#[test]
fn the_vector_logarithm_is_within_two_ulps_of_the_standard_one() {
    let mut rng = seeded(20);
    let edges = [1.0, 1f64.next_up(), 1f64.next_down(), FRAC_1_SQRT_2, SQRT_2, f64::MIN_POSITIVE, f64::MAX];
    let xs: Vec<f64> = (0..100_000)
        .flat_map(|_| [rng.random_range(-708.0..709.0f64).exp(), rng.random_range(0.5..2.0)])
        .chain(edges)
        .collect();
    let mut got = vec![0.0; xs.len()];
    map_lanes(&xs, &mut got, ln);
    for (x, got) in xs.into_iter().zip(got) {
        let size = x.ln().abs();
        assert_close(got, x.ln(), 2.0 * (size.next_up() - size), x);
        assert_eq!(got, ln(x), "a lane and a scalar differ at {x}");
    }
    for x in [0.0, -0.0, -1.0, f64::MIN_POSITIVE.next_down(), f64::INFINITY, -f64::INFINITY, f64::NAN] {
        assert!(ln(x).is_nan(), "{x}");
    }
}

#[test]
fn the_kernels_match_factorials_in_both_forms_and_in_lanes() {
    let mut rng = seeded(21);
    for _ in 0..500 {
        let a = rng.random_range(1..30);
        let b = rng.random_range(1..30);
        let x: f64 = rng.random_range(0.01..0.99);
        let ln_gamma = |n: u32| rising(1.0, n - 1).ln();
        let mut lane = [0.0];

        let beta = StandardBeta::new(a.into(), b.into());
        let ln_beta = ln_gamma(a) + ln_gamma(b) - ln_gamma(a + b);
        let want = f64::from(a - 1) * x.ln() + f64::from(b - 1) * (1.0 - x).ln() - ln_beta;
        beta.ln_pdf_vectorized(&[x], &mut lane);
        assert_close(lane[0], want, 1e-12, "a beta's lane");
        assert_close(beta.ln_kernel(Split::at(x.into()), -1.0), want, 1e-12, "a beta");

        let gamma = StandardGamma::new(a.into());
        let rate = f64::from(b);
        let want = f64::from(a - 1) * (rate * x).ln() - rate * x - ln_gamma(a);
        gamma.ln_pdf_vectorized(rate, &[x], &mut lane);
        assert_close(lane[0], want + rate.ln(), 1e-12, "a gamma's lane");
        assert_close(gamma.ln_kernel(Scaled::product(x.into(), rate), -1.0), want, 1e-12, "a gamma");
    }
}

#[test]
fn a_chebyshev_series_fits_a_smooth_function_and_reports_a_rough_one() {
    let mut rng = seeded(22);
    let polynomial = |x: f64| x.powi(13) - 3.0 * x.powi(4) + 1.0;
    let exact = Chebyshev::fit([0.0, 1.0], polynomial);
    let smooth = Chebyshev::fit([2.0, 3.0], f64::exp);
    for _ in 0..200 {
        let x = rng.random_range(0.0..1.0);
        assert_close(exact.at(x), polynomial(x), 1e-13, x);
        assert_close(smooth.at(2.0 + x), (2.0 + x).exp(), 1e-12, x);
    }
    assert!(smooth.error() < 1e-12);
    assert!(Chebyshev::fit([-1.0, 1.0], f64::abs).error() > 1e-3);
}

#[test]
fn the_gauss_rule_is_exact_to_degree_nineteen() {
    for degree in 0..20 {
        let want = (2f64.powi(degree + 1) - (-1f64).powi(degree + 1)) / f64::from(degree + 1);
        assert_close(gauss([-1.0, 2.0], |x| x.powi(degree)), want, 1e-14 * want, degree);
    }
}

#[test]
fn adaptive_quadrature_meets_its_tolerance_for_each_integrand() {
    let integrands = |x: f64, out: &mut [f64]| out.copy_from_slice(&[x.sqrt(), x.ln(), 1.0 / (1e-6 + x * x)]);
    let estimates = integrate(&[0.0, 0.5, 0.5, 1.0], 1e-11, &[0.0; 3], &Work::default(), integrands).unwrap();
    for (estimate, want) in estimates.iter().zip([2.0 / 3.0, -1.0, 1e3 * 1e3f64.atan()]) {
        assert!(estimate.is_within(1e-11, 0.0), "{estimate:?}");
        assert_close(estimate.value, want, 1e-11 * want.abs(), "an integral");
    }
    let bell = integrate_one(&[-10.0, 10.0], 1e-13, |x| (-x * x).exp());
    assert_close(bell, PI.sqrt(), 1e-13, "Gauss's integral");
}

#[test]
fn adaptive_quadrature_reports_an_integral_that_diverges() {
    let estimates = integrate(&[0.0, 1.0], 1e-9, &[0.0], &Work::default(), |x, out| out[0] = x.recip()).unwrap();
    assert!(!estimates[0].is_within(1e-9, 0.0));
}

#[test]
fn a_search_finds_roots_from_far_away() {
    let mut rng = seeded(23);
    for _ in 0..200 {
        let root = rng.random_range(-1e3..1e3);
        let search = Search::from(rng.random_range(-1e3..1e3), 1e-10);
        // Newton's method alone diverges on the arctangent.
        let newton = search.newton(|x| ((x - root).atan(), 1.0 / (1.0 + (x - root).powi(2))));
        assert_close(newton, root, 1e-10, "Newton");
        assert_close(search.secant(1.0, |x| (x - root).asinh()), root, 1e-10, "secants");
    }
}

#[test]
fn a_search_keeps_to_its_bracket_and_needs_no_slope() {
    let search = Search { start: -5.0, bracket: [0.0, 1e300], absolute: 0.0, relative: 1e-12 };
    let root = search.newton(|x| {
        assert!((0.0..=1e300).contains(&x));
        (x - 1e-200, f64::NAN)
    });
    assert_close(root, 1e-200, 1e-212, "bisection");
    assert!(search.newton(|_| (f64::NAN, 1.0)).is_nan());
}

#[test]
fn a_link_has_its_formula_its_slope_and_its_inverse() {
    let mut rng = seeded(24);
    let link = |support, centre: f64| Link::new(support, centre.into(), 2.0.into());
    let line = link([-f64::INFINITY, f64::INFINITY], 3.0);
    let positive = link([0.0, f64::INFINITY], 3.0);
    let unit = link([0.0, 1.0], 0.75);
    for _ in 0..200 {
        let t: f64 = rng.random_range(-20.0..20.0);
        let odds = 3.0 * t.exp();
        for (link, want, want_slope) in [
            (line, 3.0 + 2.0 * t.sinh(), 2.0 * t.cosh()),
            (positive, odds, odds),
            (unit, odds / (1.0 + odds), odds / (1.0 + odds).powi(2)),
        ] {
            let (point, slope) = link.at(t);
            assert_close(point.value(), want, 1e-14 * want.abs().max(want_slope), t);
            assert_close(slope.value(), want_slope, 1e-14 * want_slope, t);
            // Most of these points are beyond a double's range.
            assert_close(link.locate(link.at(100.0 * t).0), 100.0 * t, 1e-12, t);
        }
    }
    assert_eq!(positive.locate((-1.0).into()), -f64::INFINITY);
    assert_eq!(unit.locate(1.0.into()), f64::INFINITY);
}

#[test]
fn sums_agree_with_integer_arithmetic() {
    let mut rng = seeded(25);
    for length in 0..60 {
        // Huge terms that cancel, around small ones that a plain sum would lose.
        let huge: Vec<f64> = (0..length).map(|_| rng.random_range(1e18..1e20)).collect();
        let small = (0..length).map(|_| f64::from(rng.random_range(-99..99)));
        let values: Vec<f64> = huge.iter().copied().chain(small).chain(huge.iter().map(|x| -x)).collect();
        let want = values.iter().map(|&x| x as i128).sum::<i128>() as f64;
        assert_eq!(sum(values.iter().copied()), want);
        assert_eq!(sum_of(&values, |x| 2.0 * x), 2.0 * want);
        assert_eq!(largest(&huge, |x| -x), -huge.iter().copied().fold(f64::INFINITY, f64::min));
    }
    assert_eq!(sum_of(&[f64::INFINITY; 20], |x| x), f64::INFINITY);
    assert_eq!(span([[1.0, 2.0], [-3.0, 0.0], [0.5, 4.0]]), [-3.0, 4.0]);
    // n² − (n + 1)(n − 1) = 1.
    assert_eq!(cross(1e15, 1e15, 1e15 + 1.0, 1e15 - 1.0), 1.0);
}

#[test]
fn a_sum_of_exponentials_neither_overflows_nor_loses_small_terms() {
    for shift in [-1000.0, 0.0, 1000.0] {
        let terms = [2.0, 5.0, 0.0, 3.0].map(|x: f64| x.ln() + shift);
        assert_close(ln_sum_exp(terms), 10f64.ln() + shift, 1e-12, shift);
    }
    assert_close(ln_sum_exp([-50.0, 0.0]), (-50f64).exp(), 1e-36, "a small term");
    assert_eq!(ln_sum_exp([]), -f64::INFINITY);
    assert!(ln_sum_exp([0.0, f64::NAN]).is_nan());
}

#[test]
fn occam_factors_are_the_evidence_over_the_likelihoods_peak() {
    let mut rng = seeded(26);
    for _ in 0..500 {
        let [a, b, c, exposure]: [f64; 4] = std::array::from_fn(|_| rng.random_range(0.1..30.0));
        let [i, j, k]: [u32; 3] = std::array::from_fn(|_| rng.random_range(0..20));
        // count · ln(count/total), which is 0 for no count.
        let peak = |count: u32, total: f64| (f64::from(count) / total).powi(count as i32).ln();

        let evidence = (rising(a, k) / (b + exposure).powi(k as i32)).ln() + a * (b / (b + exposure)).ln();
        let want = evidence - (peak(k, exposure) - f64::from(k));
        assert_close(ln_gamma_occam_factor(a, b, k.into(), exposure), want, 1e-12, "gamma");

        let n = f64::from(i + j);
        let evidence = (rising(a, i) * rising(b, j) / rising(a + b, i + j)).ln();
        let want = evidence - peak(i, n) - peak(j, n);
        assert_close(ln_beta_occam_factor(a, b, i.into(), j.into()), want, 1e-12, "beta");

        let n = f64::from(i + j + k);
        let evidence = (rising(a, i) * rising(b, j) * rising(c, k) / rising(a + b + c, i + j + k)).ln();
        let want = evidence - peak(i, n) - peak(j, n) - peak(k, n);
        assert_close(ln_dirichlet_occam_factor(&[a, b, c], &[i, j, k].map(f64::from)), want, 1e-12, "Dirichlet");
    }
    // Data that double a huge prior halve its variance, and nothing else.
    assert_close(ln_gamma_occam_factor(1e15, 3.0, 1e15, 3.0), FRAC_1_SQRT_2.ln(), 1e-14, "a huge shape");
}

/// Γ(a + n) / Γ(a).
fn rising(a: f64, n: u32) -> f64 {
    (0..n).map(|i| a + f64::from(i)).product()
}

#[test]
fn beta_tails_in_lanes_match_the_general_method() {
    let mut rng = seeded(22);
    for _ in 0..300 {
        let [a, b] = [0.0, 4.0].map(|least| rng.random_range(least..9.0f64).exp());
        let kernel = StandardBeta::new(a, b);
        let draw = |index: usize| {
            let p = rng.random_range(-60.0..0.0f64).exp().powf(rng.random()).min(0.5);
            Split::odds(kernel.odds_quantile(p, Tail::lower_if(index.is_multiple_of(2)))).x.value()
        };
        let xs: Vec<f64> = (0..50).map(draw).filter(|x| *x < 1.0).chain([a / (a + b) - 1e-15]).collect();
        for tail in [Tail::Lower, Tail::Upper] {
            let mut got = vec![0.0; xs.len()];
            kernel.tail_vectorized(&xs, tail, &mut got);
            for (x, got) in xs.iter().zip(got) {
                let want = beta_tails(a, b, Split::at((*x).into())).get(tail);
                assert_close(got, want, 2e-12 * want, format!("{a} {b} {x}"));
            }
        }
    }
    let mut outside = [0.0; 4];
    StandardBeta::new(2.0, 30.0).tail_vectorized(&[-1.0, 0.0, 1.0, 2.0], Tail::Lower, &mut outside);
    assert!(outside.iter().all(|tail| tail.is_nan()));
}
