//! Mixture: f(x) = Σ weight_i · f_i(x), of components that are all continuous, all discrete, or
//! all joint over the same variables.

mod continuous;
mod discrete;
mod joint;
mod landscape;

use std::sync::{Arc, OnceLock};

use super::prelude::*;
use crate::distribution::Takes;
use crate::distribution::blend::Blend;
use crate::error::{Error, at_most, equally_many};
use crate::numeric::sum::{ln_sum_exp, span, sum};
use crate::work::checkpoint;

/// The most components of a mixture, after flattening.
pub const MAX_COMPONENTS: usize = 200;

/// The registry entry.
pub static FAMILY: Family = Family {
    name: "mixture",
    aliases: &[],
    kind: Kind::Mixture,
    description: "A weighted average of distributions of one kind. As a prior it says: one of these, with these odds.",
    parameters: &[
        Parameter::numbers("weights", Domain::NonNegative, "each component's weight; they are scaled to sum to 1"),
        Parameter::new("components", Takes::Distributions, "the distributions; nested mixtures are flattened"),
    ],
    example: r#"{"family": "mixture", "weights": [0.7, 0.3], "components": [{"family": "beta", "a": 4, "b": 16}, {"family": "beta", "a": 12, "b": 6}]}"#,
    build: |given| {
        let weights = given.vector(0);
        let components = given.distributions(1);
        let unequal = equally_many(("weights", weights.len()), ("components", components.len()));
        unequal.map_err(|error| Error { pointer: "/weights".to_owned(), ..error })?;
        mix(weights.iter().copied().zip(components.iter().cloned()).collect())
    },
};

/// The mixture of these weighted distributions.
pub fn mix(given: Vec<(f64, Distribution)>) -> Result<Distribution> {
    let total = sum(given.iter().map(|(weight, _)| *weight));
    if !Domain::Positive.contains(total) || given.iter().any(|(weight, _)| *weight < 0.0) {
        return Err(Error::invalid("weights must be 0 or more, with a finite sum above 0").within("weights"));
    }
    // Weights that already sum to 1 keep their bits, so that the canonical form round-trips.
    let total = if (total - 1.0).abs() < 1e-14 { 1.0 } else { total };
    let mut all: Vec<(f64, Distribution)> = Vec::new();
    for (index, (weight, part)) in given.iter().enumerate() {
        let inner = part.components().map_or_else(|| vec![(1.0, part.clone())], <[_]>::to_vec);
        if let Some(rule) = all.first().and_then(|(_, first)| mismatch(first, &inner[0].1)) {
            let detail = format!("components[{index}] does not match the first: {rule}");
            return Err(Error::invalid(detail).under(&format!("/components/{index}")));
        }
        all.extend(inner.into_iter().map(|(share, component)| (weight / total * share, component)));
    }
    at_most(MAX_COMPONENTS, all.len(), "components").map_err(|error| error.within("components"))?;
    Ok(match all[0].1 {
        Distribution::Continuous(_) => Distribution::Continuous(Mixture::of(all, |part| match part {
            Distribution::Continuous(inner) => Some(inner),
            _ => None,
        })),
        Distribution::Discrete(_) => Distribution::Discrete(Mixture::of(all, |part| match part {
            Distribution::Discrete(inner) => Some(inner),
            _ => None,
        })),
        Distribution::Joint(_) => Distribution::Joint(Mixture::of(all, |part| match part {
            Distribution::Joint(inner) => Some(inner),
            _ => None,
        })),
    })
}

fn mismatch(first: &Distribution, other: &Distribution) -> Option<&'static str> {
    match (first, other) {
        (Distribution::Joint(a), Distribution::Joint(b)) => {
            let same = a.family().name == b.family().name && a.variables() == b.variables() && a.total() == b.total();
            (!same).then_some("joint components must share their family, their labels in order, and n")
        }
        _ if std::mem::discriminant(first) == std::mem::discriminant(other) => None,
        _ => Some("components must be all continuous, all discrete or all joint"),
    }
}

/// Whether the density is unbounded at the lower end of its support.
fn starts_at_pole(density: &dyn Continuous) -> bool {
    density.ln_pdf(density.end(Tail::Lower).into()) == f64::INFINITY
}

#[derive(Debug)]
struct Mixture<T: ?Sized> {
    /// As given, with any weights of 0.
    all: Vec<(f64, Distribution)>,
    /// Those that have weight.
    parts: Vec<Part<T>>,
    /// The span of the scalar parts' supports.
    support: [f64; 2],
    /// Continuous parts as quantities.
    blend: OnceLock<Blend>,
}

#[derive(Debug)]
struct Part<T: ?Sized> {
    weight: f64,
    ln_weight: f64,
    /// The weights up to and including this one.
    cumulative: f64,
    inner: Arc<T>,
}

impl<T: ?Sized> Mixture<T> {
    fn of(all: Vec<(f64, Distribution)>, unwrap: fn(&Distribution) -> Option<&Arc<T>>) -> Arc<Self> {
        let weighted = || all.iter().filter(|(weight, _)| *weight > 0.0);
        let parts = weighted().scan(0.0, |cumulative, &(weight, ref component)| {
            *cumulative += weight;
            Some(Part { weight, ln_weight: weight.ln(), cumulative: *cumulative, inner: unwrap(component)?.clone() })
        });
        let support = span(weighted().filter_map(|(_, component)| Some(component.scalar()?.support())));
        Arc::new(Self { parts: parts.collect(), support, all, blend: OnceLock::new() })
    }

    fn pick(&self, rng: &mut Rng) -> &T {
        let u = random::uniform(rng);
        let index = self.parts.partition_point(|part| part.cumulative <= u);
        &self.parts[index.min(self.parts.len() - 1)].inner
    }

    /// ln Σ weight · exp(`ln_density` of the part).
    fn ln_mean(&self, ln_density: impl Fn(&T) -> f64) -> f64 {
        checkpoint(self.parts.len());
        ln_sum_exp(self.parts.iter().map(|part| part.ln_weight + ln_density(&part.inner)))
    }

    fn mean_tails(&self, tails: impl Fn(&T) -> Tails) -> Tails {
        checkpoint(self.parts.len());
        Tails::mix(self.parts.iter().map(|part| (part.weight, tails(&part.inner))))
    }
}

impl<T: Member + ?Sized> Member for Mixture<T> {
    fn family(&self) -> &'static Family {
        &FAMILY
    }

    fn arguments(&self) -> Vec<Argument> {
        let (weights, components): (Vec<f64>, _) = self.all.iter().cloned().unzip();
        vec![Argument::Numbers(weights.into()), Argument::Distributions(components)]
    }

    fn components(&self) -> Option<&[(f64, Distribution)]> {
        Some(&self.all)
    }

    fn cost(&self, operation: Operation, count: f64) -> f64 {
        let all = |operation, count| self.parts.iter().map(|part| part.inner.cost(operation, count)).sum::<f64>();
        let parts = self.parts.len() as f64;
        match operation {
            Operation::Density | Operation::Tail => all(operation, count),
            Operation::Draw => all(operation, count) / parts,
            Operation::Quantile => all(operation, 3.0 * count.min(6000.0)) + all(Operation::Tail, 3.0 * count),
            // The entropy and the mode weigh each part against all the others.
            Operation::Summary => all(operation, 20.0 * count) + all(Operation::Density, 400.0 * parts * count),
        }
    }
}

impl<T: Scalar + ?Sized> Scalar for Mixture<T> {
    fn support(&self) -> [f64; 2] {
        self.support
    }

    /// Each part's central moments, moved to the common mean and measured in the common sd.
    fn moments(&self) -> Moments {
        let parts: Vec<(f64, Moments)> = self.parts.iter().map(|part| (part.weight, part.inner.moments())).collect();
        let average = |of: &dyn Fn(&Moments) -> Option<f64>| {
            parts.iter().map(|(weight, part)| Some(weight * of(part)?)).collect::<Option<Vec<f64>>>().map(sum)
        };
        let mean = average(&|part| part.mean);
        let mut moments = Moments { mean, variance: None, skewness: None, excess_kurtosis: None };
        let Some(mean) = mean.filter(|mean| mean.is_finite()) else { return moments };
        let shift = |part: &Moments| part.mean.map(|own| own - mean);
        moments.variance = parts.iter().try_fold(Wide::from(0.0), |total, (weight, part)| {
            let about_mean = part.variance?.plus(Wide::from(shift(part)?.abs()).squared());
            Some(total.plus(about_mean * *weight))
        });
        let Some(sd) = moments.sd().filter(|&sd| Domain::Positive.contains(sd)) else { return moments };
        // A part's central moment of some order in the common sd, from its standardized one.
        let central = |part: &Moments, standardized: Option<f64>, order: i32| match part.sd()? / sd {
            0.0 => Some(0.0),
            _ if standardized == Some(f64::INFINITY) => standardized,
            ratio => Some(standardized? * ratio.powi(order)),
        };
        let fourth_of = |part: &Moments| central(part, part.excess_kurtosis.map(|excess| excess + 3.0), 4);
        // With d a part's shift and v its variance: μ₃ + 3dv + d³, and μ₄ + 4dμ₃ + 6d²v + d⁴.
        let shift_and_variance = |part: &Moments| Some((shift(part)? / sd, (part.sd()? / sd).powi(2)));
        moments.skewness = average(&|part| {
            let (d, v) = shift_and_variance(part)?;
            Some(central(part, part.skewness, 3)? + d * (3.0 * v + d * d))
        });
        let fourth = average(&|part| {
            let (d, v) = shift_and_variance(part)?;
            match fourth_of(part)? {
                f64::INFINITY => Some(f64::INFINITY),
                fourth => Some(fourth + d * (4.0 * central(part, part.skewness, 3)? + d * (6.0 * v + d * d))),
            }
        });
        Moments { excess_kurtosis: fourth.map(|fourth| fourth - 3.0), ..moments }
    }

    fn draw(&self, rng: &mut Rng) -> f64 {
        self.pick(rng).draw(rng)
    }
}
