//! Conjugate Bayesian inference that stays right at every size, and the HTTP service around it.
//!
//! Imports point down this list: [`http`], [`api`], [`mod@format`]; then the compute layer, which is
//! synchronous and knows no wire format: [`analysis`], [`model`], [`distribution`], [`numeric`].
//!
//! ```
//! use bayesd::distribution::{Continuous, families::Gamma};
//! use bayesd::model::{Conjugate, Data, likelihoods::Poisson};
//!
//! let prior = Gamma::new(2.0, 1.0)?;
//! let posterior = Poisson.posterior(&prior, Data::Values(&[3.0, 5.0, 2.0]))?;
//! let [low, high] = posterior.interval(0.95);
//!
//! assert_eq!((posterior.shape(), posterior.rate()), (12.0, 4.0));
//! assert!((low - 1.55014).abs() < 1e-5 && (high - 4.92051).abs() < 1e-5);
//! # Ok::<(), bayesd::error::Error>(())
//! ```

#![warn(missing_docs)]

pub mod analysis;
pub mod api;
pub mod distribution;
pub mod domain;
pub mod error;
pub mod format;
pub mod http;
pub mod model;
pub mod numeric;
pub mod work;
