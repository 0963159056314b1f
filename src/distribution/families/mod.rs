//! The families, one file each, and their registry.

use super::{Distribution, Family, same_name};
use crate::error::{Error, Result, list};
use crate::json::Node;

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
pub mod negative_binomial;
pub mod normal;
pub mod normal_gamma;
pub mod normal_inverse_gamma;
pub mod pareto;
pub mod poisson;
pub mod student_t;
pub mod uniform;
pub mod weibull;

pub use categories::{Categories, MAX_CATEGORIES, MAX_LABEL_BYTES};
pub use exponentiated::{Exponent, Exponentiated};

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
}

/// The most values that one distribution object may hold.
pub const MAX_EXTENT: usize = 500_000;

/// The family that a string names.
pub fn find(name: Node) -> Result<&'static Family> {
    let given = name.as_text().unwrap_or("");
    let spelled = |family: &&&Family| [family.name].iter().chain(family.aliases).any(|name| same_name(given, name));
    let found = FAMILIES.iter().find(|family| family.name == given).or_else(|| FAMILIES.iter().find(spelled));
    found.copied().ok_or_else(|| name.must_be(&format!("one of {}", list(FAMILIES.iter().map(|family| family.name)))))
}

impl Distribution {
    /// Reads `{"family": NAME, …parameters}`.
    pub fn read(object: Node) -> Result<Self> {
        if !object.is_object() {
            return Err(object.must_be(r#"a distribution, such as {"family": "beta", "a": 1, "b": 1}"#));
        }
        if object.extent() > MAX_EXTENT {
            let detail = format!("a distribution may hold {MAX_EXTENT} values; use fewer components or categories");
            return Err(object.blame(Error::limit(detail)));
        }
        find(object.field("family").ok_or_else(|| object.missing("family"))?)?.read(object, None)
    }
}

/// What a family's file needs.
mod prelude {
    pub(super) use crate::distribution::continuous::ln_power_limit;
    pub(super) use crate::distribution::{
        Continuous, Discrete, Distribution, Family, Joint, Kind, Member, Moments, Operation, Parameter, Peak, Scalar,
        Spelling, map_into,
    };
    pub(super) use crate::error::Result;
    pub(super) use crate::json::{Domain, ToValue, Value};
    pub(super) use crate::numeric::random::{self, Rng};
    pub(super) use crate::numeric::{Point, Tail, Tails, Wide};

    pub(super) const REAL_LINE: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    pub(super) const HALF_LINE: [f64; 2] = [0.0, f64::INFINITY];

    /// Canonical arguments that are all real numbers.
    pub(super) fn reals<const N: usize>(numbers: [f64; N]) -> Vec<Value> {
        numbers.map(Value::Real).into()
    }

    /// The smallest mode of a count whose mass rises from k to k + 1 while k < `turn`. Within
    /// rounding of a whole number, `turn` is taken for a tie.
    pub(super) fn first_mode(turn: f64) -> f64 {
        let tied = (turn - turn.round()).abs() <= 4.0 * f64::EPSILON * (turn.abs() + 1.0) && turn < 1e12;
        if tied { turn.round() } else { turn.ceil() }.max(0.0) + 0.0
    }
}
