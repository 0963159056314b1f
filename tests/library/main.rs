//! Tests of the compute layer, through the library.

mod families;
mod fuzz;
mod models;
mod numeric;
mod work;

use bayesd::numeric::random::{Rng, stream};

/// The generator of a property test. `TEST_SEED` explores further.
fn seeded(index: u64) -> Rng {
    stream(std::env::var("TEST_SEED").map_or(0, |seed| seed.parse().unwrap()), index)
}

#[track_caller]
fn assert_close(got: f64, want: f64, tolerance: f64, context: impl std::fmt::Display) {
    assert!(got == want || (got - want).abs() <= tolerance, "got {got:e}, want {want:e}: {context}");
}
