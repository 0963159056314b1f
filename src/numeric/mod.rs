//! What the libraries lack: arithmetic that neither cancels nor underflows, the two kernels that
//! most families transform, root finding and quadrature.

pub mod anchors;
pub mod beta;
mod beta_fraction;
pub mod beta_order;
pub mod chebyshev;
pub mod evidence;
pub mod gamma;
pub mod gram;
mod inversion;
pub mod memo;
pub mod power_moments;
pub mod quadrature;
pub mod random;
pub mod root;
pub mod saddle;
pub mod sum;
pub mod triangle;
pub mod vector;

mod link;
mod point;
mod tails;
mod twofold;
mod wide;

pub use link::Link;
pub use point::Point;
pub use tails::{Tail, Tails};
pub use twofold::Twofold;
pub use wide::Wide;
