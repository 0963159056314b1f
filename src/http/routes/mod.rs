//! The compute routes. Each reads its request and returns a [`Plan`].

mod arms;
mod compare;
mod evaluate;
mod grid;
mod groups;
mod moments;
mod posterior;
mod prior;
mod rank;
mod sample;

use super::negotiate::Format;
use super::plan::Plan;
use super::schema::{Field, GIVEN_DISTRIBUTION, Schema, field, optional};
use crate::distribution::Distribution;
use crate::error::Result;
use crate::json::{Domain, Fields};

/// Every compute route. The router, OpenAPI and the metrics read this.
pub(super) static ROUTES: &[&Route] = &[
    &posterior::ROUTE,
    &compare::ROUTE,
    &prior::ROUTE,
    &rank::ROUTE,
    &moments::ROUTE,
    &evaluate::PDF,
    &evaluate::LOGPDF,
    &evaluate::CDF,
    &evaluate::QUANTILE,
    &sample::ROUTE,
    &grid::ROUTE,
];

pub(super) struct Route {
    pub path: &'static str,
    pub summary: &'static str,
    pub request: &'static [Field],
    pub response: Schema,
    /// Named requests that work, as JSON.
    pub examples: &'static [(&'static str, &'static str)],
    /// Whether it also answers in Arrow and CSV.
    pub tabular: bool,
    pub plan: for<'a> fn(Fields<'a>, Format) -> Result<Plan<'a>>,
}

const DISTRIBUTION_FIELD: Field = field("distribution", GIVEN_DISTRIBUTION, "");
const LEVEL: Field =
    optional("level", Schema::Number(Domain::Fraction), "The probability that each interval holds. Default 0.95.");
const DISPERSION: Field = optional(
    "dispersion",
    Schema::Number(Domain::Ratio),
    "The data's variance over the likelihood's; the data counts 1/dispersion times. /compare estimates it if it is left out.",
);
const DIGITS: Field = optional(
    "digits",
    Schema::Integer(1, 17),
    "Rounds real results to this many significant digits, in JSON and CSV. Distributions stay exact.",
);

fn distribution(request: Fields) -> Result<Distribution> {
    Distribution::read(request.require("distribution")?)
}

fn level(request: Fields) -> Result<f64> {
    request.number_or("level", Domain::Fraction, 0.95)
}

pub(super) fn digits(request: Fields) -> Result<Option<u8>> {
    request.optional("digits", |digits| match digits.as_number() {
        Some(x) if (1.0..=17.0).contains(&x) && x.fract() == 0.0 => Ok(x as u8),
        _ => Err(digits.must_be("a whole number from 1 to 17")),
    })
}

/// The bytes that a parsed distribution holds.
fn held_by(distribution: &Distribution) -> f64 {
    160.0 * distribution.extent() as f64
}
