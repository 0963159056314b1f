//! Distributions of a figure of the data, such as its mean, that belong to no family.

mod exponential;
mod gamma_power;
mod normal_shift;
mod tabulated;

pub use exponential::Exp;
pub use gamma_power::GammaPower;
pub use normal_shift::{Shift, shifted_mean};
