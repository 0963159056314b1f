//! The generator, and draws that stay right where `rand_distr`'s underflow or drift.

use std::hash::{BuildHasher, RandomState};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rand_distr::{Binomial, Exp1, Gamma, Poisson, StandardNormal};

use super::Wide;
use super::beta::Split;
use super::vector::{lanes, ln};

/// The generator is named, so that a seed's draws do not change with `rand`'s default.
pub type Rng = Xoshiro256PlusPlus;

/// The generator of stream `index` under `seed`.
pub fn stream(seed: u64, index: u64) -> Rng {
    // The seed is scrambled first, or neighbouring seeds would share streams.
    let scrambled: u64 = Rng::seed_from_u64(seed).random();
    Rng::seed_from_u64(scrambled.wrapping_add(index))
}

/// Bits that differ at each call. `rand`'s own source would need `/dev/urandom` in a static build.
pub fn fresh() -> u64 {
    RandomState::new().hash_one(0)
}

/// A uniform draw in [0, 1).
pub fn uniform(rng: &mut Rng) -> f64 {
    rng.random()
}

/// A standard normal draw.
pub fn normal(rng: &mut Rng) -> f64 {
    rng.sample(StandardNormal)
}

/// A standard exponential draw.
pub fn exponential(rng: &mut Rng) -> f64 {
    rng.sample(Exp1)
}

/// Draws made at once in vector lanes. A whole run is always drawn, so that the first k of n draws
/// do not depend on n.
pub const RUN: usize = 128;

/// Fills `out` with standard normal draws.
#[inline(never)]
pub fn fill_normal(rng: &mut Rng, out: &mut [f64]) {
    // Through a reference to a local generator, the ziggurat is inlined and its state stays in registers.
    let mut local = rng.clone();
    out.fill_with(|| RngExt::sample(&mut &mut local, StandardNormal));
    *rng = local;
}

/// Draws from Gamma(shape) at rate 1.
#[derive(Clone, Copy, Debug)]
pub struct GammaDraws {
    shape: f64,
    /// Gamma(shape), or Gamma(shape + 1) for a shape below 1; none for a huge shape.
    base: Option<Gamma<f64>>,
}

impl GammaDraws {
    /// Picks the algorithm for a positive shape.
    pub fn new(shape: f64) -> Self {
        let base = Gamma::new(if shape < 1.0 { shape + 1.0 } else { shape }, 1.0);
        Self { shape, base: base.ok().filter(|_| shape < 1e10) }
    }

    /// One draw.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> Wide {
        let shape = self.shape;
        match &self.base {
            // G(a) = G(a + 1) · U^(1/a), whose second factor underflows at small shapes.
            Some(base) if shape < 1.0 => Wide::from(rng.sample(base)) * Wide::from_ln(-exponential(rng) / shape),
            Some(base) => rng.sample(base).into(),
            // Marsaglia and Tsang's proposal. Its test would reject under one in 1e11, and cancels.
            None => ((shape - 1.0 / 3.0) * (1.0 + normal(rng) / (9.0 * shape - 3.0).sqrt()).powi(3)).into(),
        }
    }

    /// Whether [`run`](Self::run) applies: the draws neither underflow nor need the huge shapes' form.
    pub fn has_runs(&self) -> bool {
        self.shape >= 1.0 && self.base.is_some()
    }

    /// A run of draws by Marsaglia and Tsang's method (2000), with its test in vector lanes.
    pub fn run(&self, rng: &mut Rng) -> [f64; RUN] {
        let d = self.shape - 1.0 / 3.0;
        let c = (9.0 * d).sqrt().recip();
        let mut draws = [0.0; RUN];
        let mut normals = [0.0; RUN];
        let mut uniforms = [0.0; RUN];
        let mut filled = 0;
        while filled < RUN {
            let normals = &mut normals[filled..];
            let proposals = &mut uniforms[filled..];
            fill_normal(rng, normals);
            proposals.fill_with(|| uniform(rng));
            lanes!(normals, proposals, |z, u| {
                let cube = (1.0 + c * z) * (1.0 + c * z) * (1.0 + c * z);
                // A cube that is not positive has a NaN logarithm, and is rejected.
                let accepted = ln(1.0 - u) < 0.5 * z * z + d * (1.0 - cube + ln(cube));
                if accepted { d * cube } else { 0.0 }
            });
            // The next proposal overwrites a rejected one, which saves a branch.
            for &proposal in proposals.iter() {
                draws[filled] = proposal;
                filled += usize::from(proposal > 0.0);
            }
        }
        draws
    }
}

/// Draws from Beta(a, b), as two Gammas.
#[derive(Clone, Copy, Debug)]
pub struct BetaDraws([GammaDraws; 2]);

impl BetaDraws {
    /// Picks the algorithms for two positive shapes.
    pub fn new(a: f64, b: f64) -> Self {
        Self([a, b].map(GammaDraws::new))
    }

    /// The odds x / (1 − x) of one draw.
    #[inline]
    pub fn odds(&self, rng: &mut Rng) -> Wide {
        self.0[0].draw(rng) / self.0[1].draw(rng)
    }

    /// One draw.
    #[inline]
    pub fn share(&self, rng: &mut Rng) -> f64 {
        let part = self.0[0].draw(rng);
        (part / part.plus(self.0[1].draw(rng))).value()
    }

    /// Fills `out` with draws.
    pub fn fill(&self, rng: &mut Rng, out: &mut [f64]) {
        if !self.0.iter().all(GammaDraws::has_runs) {
            return out.fill_with(|| self.share(rng));
        }
        for run in out.chunks_mut(RUN) {
            let [first, second] = self.0.map(|gamma| gamma.run(rng));
            run.iter_mut().zip(first.iter().zip(&second)).for_each(|(slot, (a, b))| *slot = a / (a + b));
        }
    }

    /// One draw and its complement.
    #[inline]
    pub fn split(&self, rng: &mut Rng) -> Split {
        Split::ratio(self.0[0].draw(rng), self.0[1].draw(rng))
    }
}

/// Draws from Poisson(rate).
#[derive(Clone, Copy, Debug)]
pub struct PoissonDraws {
    rate: f64,
    exact: Option<Poisson<f64>>,
}

impl PoissonDraws {
    /// Picks the algorithm for a rate from 0 to infinity.
    pub fn new(rate: f64) -> Self {
        Self { rate, exact: Poisson::new(rate).ok().filter(|_| (1e-8..1e12).contains(&rate)) }
    }

    /// One draw.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> f64 {
        match &self.exact {
            Some(exact) => rng.sample(exact),
            None if self.rate < 1.0 => f64::from(exponential(rng) < self.rate),
            None if self.rate == f64::INFINITY => self.rate,
            // Cornish–Fisher, whose error in probability is about 1/rate.
            None => {
                let z = normal(rng);
                (self.rate + (z * self.rate.sqrt() + (z * z - 1.0) / 6.0)).round()
            }
        }
    }
}

/// Draws from Binomial(n, p).
#[derive(Clone, Copy, Debug)]
pub struct BinomialDraws {
    n: f64,
    /// The smaller of p and 1 − p.
    rare: f64,
    /// Whether the rare outcome is failure.
    flipped: bool,
    exact: Option<Binomial>,
}

impl BinomialDraws {
    /// Picks the algorithm for `n` trials.
    pub fn new(n: f64, chance: Split) -> Self {
        let (p, q) = (chance.x.value(), chance.y.value());
        let rare = p.min(q);
        // rand_distr is biased at n = 1e14, and at a small mean it raises a rounded 1 − p to the n.
        let most_trials = if n * rare < 10.0 { 1e6 } else { 1e12 };
        let exact = Binomial::new(n as u64, rare).ok().filter(|_| n <= most_trials);
        Self { n, rare, flipped: q < p, exact }
    }

    /// One draw.
    #[inline]
    pub fn draw(&self, rng: &mut Rng) -> f64 {
        let count = match &self.exact {
            Some(exact) => rng.sample(exact) as f64,
            None if self.n * self.rare < 10.0 => self.by_waiting(rng),
            None => self.by_halving(rng),
        };
        if self.flipped { self.n - count } else { count }
    }

    /// Counts the geometric waits between rare outcomes that fit in n trials.
    fn by_waiting(&self, rng: &mut Rng) -> f64 {
        let hazard = (-self.rare).ln_1p().abs();
        let mut wait = || (exponential(rng) / hazard).floor() + 1.0;
        let mut count = 0.0;
        let mut used = wait();
        while used <= self.n {
            count += 1.0;
            used += wait();
        }
        count
    }

    /// The median of n uniforms is a Beta draw, and settles half of them (Devroye 1986, X.4.3).
    fn by_halving(&self, rng: &mut Rng) -> f64 {
        let rank = (0.5 * self.n).ceil();
        let p = self.rare;
        let median = BetaDraws::new(rank, self.n - rank + 1.0).split(rng).x.value();
        let rest = |n: f64, p: f64| Self::new(n, Split::at(p.into()));
        if median <= p {
            rank + rest(self.n - rank, (p - median) / (1.0 - median)).draw(rng)
        } else {
            rest(rank - 1.0, p / median).draw(rng)
        }
    }
}
