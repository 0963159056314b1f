//! Student-t: f(x) ∝ (1 + z²/df)^(−(df + 1)/2), with z = (x − loc)/scale. z²/df is the odds of a
//! Beta(½, df/2) variable.

use std::cell::Cell;

use statrs::consts::LN_PI;

use super::prelude::*;
use crate::numeric::beta::{Split, StandardBeta, beta_tails, log_odds_entropy};
use crate::numeric::random::GammaDraws;
use crate::numeric::saddle::ln_gamma_ratio;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "student_t",
    aliases: &[],
    kind: Kind::Continuous,
    description: "A bell curve with power tails: loc + scale·T, where T has df degrees of freedom. scale is not the standard deviation.",
    parameters: PARAMETERS,
    example: r#"{"family": "student_t", "df": 5, "loc": 0, "scale": 1}"#,
    build: |given| Ok(StudentT::new(given.number(0), given.number(1), given.number(2))?.into()),
};

/// A Student-t distribution with location and scale.
#[derive(Clone, Debug)]
pub struct StudentT {
    pub(super) df: f64,
    pub(super) loc: f64,
    pub(super) scale: f64,
    /// scale · √df: the distance at which the odds are even.
    unit: Wide,
    ln_height: f64,
    kernel: StandardBeta,
    draws: GammaDraws,
}

impl StudentT {
    /// Checks the parameters.
    pub fn new(df: f64, loc: f64, scale: f64) -> Result<Self> {
        FAMILY.check(&[df, loc, scale])?;
        let half = 0.5 * df;
        let unit = Wide::from(scale) * df.sqrt();
        let ln_height = ln_gamma_ratio(half, 0.5) - 0.5 * LN_PI - unit.ln();
        Ok(Self { df, loc, scale, unit, ln_height, kernel: StandardBeta::new(0.5, half), draws: GammaDraws::new(half) })
    }

    #[inline]
    fn odds(&self, x: Point) -> Wide {
        (x.distance_from(self.loc) / self.unit).squared()
    }

    /// The odds beyond which both tails together hold `p`. The last are remembered: an interval asks
    /// twice, and the steps of a series ask again and again.
    fn odds_beyond(&self, p: f64) -> Wide {
        thread_local! {
            static LAST: Cell<Option<([f64; 2], Wide)>> = const { Cell::new(None) };
        }
        let asked = [self.df, p];
        let known = LAST.get().filter(|(last, _)| *last == asked);
        let odds = known.map_or_else(|| self.kernel.odds_quantile(p, Tail::Upper), |(_, odds)| odds);
        LAST.set(Some((asked, odds)));
        odds
    }
}

member!(StudentT: df, loc, scale);

pub(super) const PARAMETERS: &[Parameter] = &[
    Parameter::number("df", Domain::Shape, "the degrees of freedom"),
    Parameter::number("loc", Domain::Real, "the centre").or(0.0),
    Parameter::number("scale", Domain::Positive, "the stretch").or(1.0),
];

impl Scalar for StudentT {
    fn support(&self) -> [f64; 2] {
        REAL_LINE
    }

    fn moments(&self) -> Moments {
        let df = self.df;
        let variance = Wide::from(self.scale).squared() * (df / (df - 2.0));
        let one_sided = Moments::new(self.loc, variance, 0.0, 6.0 / (df - 4.0)).with_power_tail(df);
        // An odd moment that diverges does so both ways.
        Moments { mean: (df > 1.0).then_some(self.loc), skewness: (df > 3.0).then_some(0.0), ..one_sided }
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        let z = random::normal(rng);
        let chi_squared = self.draws.draw(rng) * 2.0;
        self.loc + (self.unit * z.abs() / chi_squared.sqrt()).value().copysign(z)
    }
}

impl Continuous for StudentT {
    #[inline]
    fn ln_pdf_inside(&self, x: Point) -> f64 {
        self.ln_height - 0.5 * (self.df + 1.0) * self.odds(x).ln_1p()
    }

    fn tails_inside(&self, x: Point) -> Tails {
        let farther = beta_tails(0.5, 0.5 * self.df, Split::odds(self.odds(x))).upper;
        Tails::from_small(Tail::lower_if(x.from_origin(self.loc).below), 0.5 * farther)
    }

    fn quantile_inside(&self, p: f64, tail: Tail) -> Point {
        let odds = if p == 0.5 { 0.0.into() } else { self.odds_beyond(2.0 * p) };
        Point { origin: self.loc, below: tail == Tail::Lower, distance: self.unit * odds.sqrt() }
    }

    fn peak(&self) -> Peak {
        Peak::Centre(self.loc)
    }

    fn entropy(&self) -> Option<f64> {
        let half = 0.5 * self.df;
        Some(log_odds_entropy(0.5, half) + 0.5 * (xsf::digamma(0.5) - xsf::digamma(half)) + self.unit.ln())
    }
}
