//! The member of a family that holds a stated belief.

use super::quantile_fit::{Fitted, closest, in_order};
use crate::distribution::families::{Beta, Gamma, Normal, NormalGamma, StudentT};
use crate::distribution::{Distribution, Family, derived};
use crate::domain::Domain;
use crate::error::{Error, Result, show};
use crate::numeric::beta::beta_tails;
use crate::numeric::gamma::StandardGamma;
use crate::numeric::root::Search;
use crate::numeric::{Point, Tail, Wide};

/// The belief that P(X ≤ x) = p.
#[derive(Clone, Copy, Debug)]
pub struct Quantile {
    /// The probability.
    pub p: f64,
    /// The value.
    pub x: Point,
}

/// A family whose members can be found from beliefs.
#[derive(Debug)]
pub struct Elicitation {
    /// The family's name.
    pub family: &'static str,
    /// Where a mean or a quantile can lie.
    pub domain: Domain,
    /// The member with this mean and sd.
    pub from_moments: fn(f64, f64) -> Result<Distribution>,
    from_quantiles: fn(Quantile, Quantile) -> Result<Distribution>,
}

/// The families that `/prior` finds from beliefs.
pub static ELICITATIONS: [Elicitation; 3] = [
    Elicitation {
        family: "beta",
        domain: Domain::Fraction,
        from_moments: beta_from_moments,
        from_quantiles: beta_from_quantiles,
    },
    Elicitation {
        family: "gamma",
        domain: Domain::Positive,
        from_moments: |mean, sd| derived("the prior", Gamma::new((mean / sd).powi(2), mean / sd / sd)),
        from_quantiles: gamma_from_quantiles,
    },
    Elicitation {
        family: "normal",
        domain: Domain::Real,
        from_moments: |mean, sd| derived("the prior", Normal::new(mean, sd)),
        from_quantiles: |low, high| {
            let (mean, sd) = location_and_scale([low, high], |p| Tail::Lower.normal_quantile(p));
            derived("the prior", Normal::new(mean, sd))
        },
    },
];

/// The names of the families that can be found from beliefs.
pub fn families() -> impl Iterator<Item = &'static str> {
    ELICITATIONS.iter().map(|known| known.family).chain(["normal_gamma"])
}

/// The elicitation of a conjugate family that has groups.
pub fn of_family(family: &Family) -> &'static Elicitation {
    ELICITATIONS.iter().find(|known| known.family == family.name).unwrap_or(&ELICITATIONS[2])
}

impl Elicitation {
    /// The member that has two quantiles, or that comes closest to more.
    pub fn closest(&self, quantiles: &[Quantile]) -> Result<Fitted> {
        closest(quantiles, self.from_quantiles)
    }
}

/// The Normal-Gamma whose marginals come closest to beliefs about the mean and about the sd.
pub fn normal_gamma(mu: &[Quantile], sigma: &[Quantile]) -> Result<Fitted> {
    in_order(sigma).map_err(|error| error.within("quantiles").within("sigma"))?;
    let of_precision = |sd: &Quantile| Quantile { p: 1.0 - sd.p, x: (Wide::ONE / sd.x.distance.squared()).into() };
    let lambda = closest(&sigma.iter().map(of_precision).collect::<Vec<_>>(), gamma_from_quantiles);
    let lambda = lambda.map_err(|error| error.within("quantiles").within("sigma"))?;
    let precision: &Gamma = lambda.member.downcast().ok_or_else(Error::internal)?;
    let df = 2.0 * precision.shape;
    let standard = derived("the prior", StudentT::new(df, 0.0, 1.0))?;
    let mean = closest(mu, |low, high| {
        let (location, scale) = location_and_scale([low, high], |p| standard.quantile(p, Tail::Lower));
        derived("the prior", StudentT::new(df, location, scale))
    });
    let mean = mean.map_err(|error| error.within("quantiles").within("mu"))?;
    let marginal: &StudentT = mean.member.downcast().ok_or_else(Error::internal)?;
    let beta = Wide::ONE / precision.mean() / Wide::from(marginal.scale()).squared();
    let member = NormalGamma::new(marginal.loc(), beta.value(), precision.shape, precision.rate);
    Ok(Fitted { member: derived("the prior", member)?, miss: mean.miss.max(lambda.miss) })
}

/// Of the family whose standard member has the quantile function `standard`.
fn location_and_scale(quantiles: [Quantile; 2], standard: impl Fn(f64) -> f64) -> (f64, f64) {
    let [low, high] = quantiles.map(|quantile| quantile.x.value());
    let [low_score, high_score] = quantiles.map(|quantile| standard(quantile.p));
    let scale = (high - low) / (high_score - low_score);
    (f64::midpoint(low - scale * low_score, high - scale * high_score), scale)
}

fn score(quantile: Quantile) -> f64 {
    Tail::Lower.normal_quantile(quantile.p)
}

fn beta_from_moments(mean: f64, sd: f64) -> Result<Distribution> {
    let size = (mean / sd) * ((1.0 - mean) / sd) - 1.0;
    if size <= 4.0 * f64::EPSILON {
        let [sd, most, mean] = [sd, (mean * (1.0 - mean)).sqrt(), mean].map(show);
        let detail = format!("sd is {sd}, but a beta with mean {mean} has an sd under √(mean·(1 − mean)) = {most}");
        return Err(Error::invalid(detail).within("sd"));
    }
    derived("the prior", Beta::new(mean * size, (1.0 - mean) * size))
}

/// The ratio of two quantiles falls with the shape and does not depend on the rate.
fn gamma_from_quantiles(low: Quantile, high: Quantile) -> Result<Distribution> {
    let spread = (high.x.distance / low.x.distance).ln();
    let quantile = |ln_shape: f64, p: f64| StandardGamma::new(ln_shape.exp()).quantile(p, Tail::Lower);
    let excess = |ln_shape: f64| {
        let own_spread = (quantile(ln_shape, high.p) / quantile(ln_shape, low.p)).ln();
        (spread / own_spread).ln()
    };
    // ln X is about normal, with variance 1/shape.
    let start = 2.0 * ((score(high) - score(low)) / spread).ln();
    let ln_shape = Search::from(start, 1e-10).within(-100.0, 100.0).secant(0.5, excess);
    let rate = quantile(ln_shape, high.p) / high.x.distance;
    derived("the prior", Gamma::new(ln_shape.exp(), rate.value()))
}

/// For each a, one b meets the lower quantile; a larger a then puts more mass below the upper.
fn beta_from_quantiles(low: Quantile, high: Quantile) -> Result<Distribution> {
    let surplus = |a: f64, b: f64, quantile: Quantile| {
        let (tail, _) = Tail::Lower.smaller(quantile.p);
        tail.normal_quantile(beta_tails(a, b, quantile.x.into()).get(tail)) - score(quantile)
    };
    let log_odds = |x: Point| (x.distance_from(0.0) / x.distance_from(1.0)).ln();
    let above_low = low.x.distance_from(1.0).value();
    let b_for = |a: f64| {
        let search = Search::from(a.ln() - log_odds(low.x), 1e-11).within(-690.0, 690.0);
        search.secant((a * above_low).sqrt(), |ln_b| surplus(a, ln_b.exp(), low)).exp()
    };
    let score_gap = score(high) - score(low);
    let precision = (score_gap / (log_odds(high.x) - log_odds(low.x))).powi(2);
    let search = Search::from((precision / above_low).ln(), 1e-10).within(-100.0, 100.0);
    let a = search.secant(0.5 * score_gap, |ln_a| surplus(ln_a.exp(), b_for(ln_a.exp()), high)).exp();
    derived("the prior", Beta::new(a, b_for(a)))
}
