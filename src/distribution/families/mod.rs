//! The families, one file each, and their registry.

use super::{Distribution, Family};

/// Gives a family a getter for each number among its parameters: a field of that name, or the one after `=`.
macro_rules! getters {
    ($family:ty: $($name:ident $(= $($field:ident).+)?),+) => {
        impl $family {
            $(
                #[doc = concat!("The parameter `", stringify!($name), "`.")]
                pub fn $name(&self) -> f64 {
                    getters!(@field self, $name $(, $($field).+)?)
                }
            )+
        }
    };
    (@field $this:ident, $name:ident) => { $this.$name };
    (@field $this:ident, $name:ident, $($field:ident).+) => { $this.$($field).+ };
}

/// Gives a family whose parameters are all numbers its getters, and makes it a member of the file's `FAMILY`.
macro_rules! member {
    ($family:ty: $($name:ident $(= $($field:ident).+)?),+ $(; $cost:item)?) => {
        getters!($family: $($name $(= $($field).+)?),+);

        impl Member for $family {
            fn family(&self) -> &'static Family {
                &FAMILY
            }

            fn arguments(&self) -> Vec<Argument> {
                vec![$(Argument::Number(self.$name())),+]
            }

            $($cost)?
        }
    };
}

/// Declares each family's module, exports its type, and lists it in [`FAMILIES`].
macro_rules! register {
    ($($module:ident::$name:ident as $kind:ident,)*) => {
        $(
            pub use $module::$name;

            impl From<$name> for Distribution {
                fn from(member: $name) -> Self {
                    Self::$kind(std::sync::Arc::new(member))
                }
            }
        )*

        /// Every family. Parsing, `/families`, OpenAPI, the dashboard and the generic tests read this.
        pub static FAMILIES: &[&Family] = &[$(&$module::FAMILY,)* &mixture::FAMILY];
    };
}

pub mod beta;
pub mod beta_binomial;
pub mod beta_negative_binomial;
pub mod beta_prime;
pub mod binomial;
mod categories;
pub mod dirichlet;
pub mod dirichlet_multinomial;
pub mod exponential;
mod exponentiated;
pub mod gamma;
pub mod inverse_gamma;
pub mod log_student_t;
pub mod lognormal;
pub mod mixture;
pub mod multivariate_normal_gamma;
pub mod negative_binomial;
pub mod normal;
pub mod normal_gamma;
pub mod normal_inverse_gamma;
pub mod pareto;
pub mod poisson;
pub mod student_t;
pub mod uniform;
pub mod weibull;

pub use categories::{Categories, MAX_CATEGORIES, MAX_LABEL_BYTES, check_labels, default_labels};
pub use exponentiated::{Exponent, Exponentiated};
pub use multivariate_normal_gamma::MAX_COEFFICIENTS;

register! {
    normal_gamma::NormalGamma as Joint,
    normal::Normal as Continuous,
    gamma::Gamma as Continuous,
    beta::Beta as Continuous,
    student_t::StudentT as Continuous,
    binomial::Binomial as Discrete,
    poisson::Poisson as Discrete,
    beta_binomial::BetaBinomial as Discrete,
    negative_binomial::NegativeBinomial as Discrete,
    exponential::Exponential as Continuous,
    inverse_gamma::InverseGamma as Continuous,
    lognormal::Lognormal as Continuous,
    log_student_t::LogStudentT as Continuous,
    weibull::Weibull as Continuous,
    beta_prime::BetaPrime as Continuous,
    uniform::Uniform as Continuous,
    pareto::Pareto as Continuous,
    beta_negative_binomial::BetaNegativeBinomial as Discrete,
    normal_inverse_gamma::NormalInverseGamma as Joint,
    dirichlet::Dirichlet as Joint,
    dirichlet_multinomial::DirichletMultinomial as Joint,
    multivariate_normal_gamma::MultivariateNormalGamma as Joint,
}

/// The family that has this name or alias.
pub fn find(name: &str) -> Option<&'static Family> {
    let exact = FAMILIES.iter().find(|family| family.name == name);
    exact.or_else(|| FAMILIES.iter().find(|family| family.is_named(name))).copied()
}

/// What a family's file needs.
mod prelude {
    pub(super) use crate::distribution::continuous::ln_power_limit;
    pub(super) use crate::distribution::{
        Argument, Continuous, Discrete, Distribution, Family, Joint, Kind, Member, Moments, Operation, Parameter, Peak,
        Scalar, Spelling, map_into,
    };
    pub(super) use crate::domain::Domain;
    pub(super) use crate::error::Result;
    pub(super) use crate::numeric::random::{self, Rng};
    pub(super) use crate::numeric::{Point, Tail, Tails, Wide};

    pub(super) const REAL_LINE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    pub(super) const HALF_LINE: [f64; 2] = [0.0, f64::INFINITY];

    /// The smallest mode of a count whose mass rises from k to k + 1 while k < `turn`. Within
    /// rounding of a whole number, `turn` is taken for a tie.
    pub(super) fn first_mode(turn: f64) -> f64 {
        let tied = (turn - turn.round()).abs() <= 4.0 * f64::EPSILON * (turn.abs() + 1.0) && turn < 1e12;
        if tied { turn.round() } else { turn.ceil() }.max(0.0) + 0.0
    }
}
