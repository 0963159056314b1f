//! The numerical building blocks.

use bayesd::numeric::vector::exp_in_place;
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
