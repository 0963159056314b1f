//! Conjugate Bayesian inference that stays right at every size, and the HTTP service around it.
//!
//! Everything below [`http`] is synchronous and stateless. Imports point down this list:
//! [`http`], [`analysis`], [`model`], [`distribution`], [`numeric`], [`json`], [`work`], [`error`].
//!
//! ```
//! use bayesd::distribution::{Continuous, families::Beta};
//! use bayesd::model::statistics::{Statistics, Trials};
//! use bayesd::numeric::Tail;
//!
//! // 2 successes and 1 failure turn a flat prior into Beta(3, 2).
//! let posterior = Trials::counted(2.0, 1.0).posterior(&Beta::new(1.0, 1.0)?)?;
//! assert_eq!(posterior.mode(), Some(2.0 / 3.0));
//!
//! // Its distribution function is 4x³ − 3x⁴.
//! assert!((posterior.tails(0.5.into()).lower - 0.3125).abs() < 1e-15);
//! assert!((posterior.quantile(0.3125, Tail::Lower).value() - 0.5).abs() < 1e-15);
//! # Ok::<(), bayesd::error::Error>(())
//! ```

#![warn(missing_docs)]

pub mod analysis;
pub mod distribution;
pub mod domain;
pub mod error;
pub mod http;
pub mod json;
pub mod model;
pub mod numeric;
pub mod work;
