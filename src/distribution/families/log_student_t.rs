//! Log-Student-t: exp(Y) for Y ~ Student-t(df, loc, scale).

use super::exponentiated::{Exponent, Exponentiated};
use super::prelude::*;
use super::student_t::{PARAMETERS, StudentT};

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "log_student_t",
    aliases: &[],
    kind: Kind::Continuous,
    description: "A positive quantity whose logarithm is Student-t; df, loc and scale describe the logarithm. It has a pole at 0 and an infinite mean.",
    parameters: PARAMETERS,
    example: r#"{"family": "log_student_t", "df": 12, "loc": 0, "scale": 0.4}"#,
    build: |given| {
        Ok(Exponentiated { logarithm: StudentT::new(given.number(0), given.number(1), given.number(2))? }.into())
    },
};

/// A log-Student-t distribution.
pub type LogStudentT = Exponentiated<StudentT>;

getters!(LogStudentT: df = logarithm.df, loc = logarithm.loc, scale = logarithm.scale);

impl Exponent for StudentT {
    const LN_PDF_AT_ZERO: f64 = f64::INFINITY;

    fn exp_family() -> &'static Family {
        &FAMILY
    }

    /// Its tail is heavier than any power.
    fn exp_moments(&self) -> Moments {
        self.moments().with_power_tail(0.0)
    }

    fn exp_peak(&self) -> Peak {
        Peak::None
    }
}
