//! Adaptive 21-point Gauss–Kronrod quadrature of several integrands that share their nodes.

use crate::error::Result;
use crate::work::Work;

/// The positive nodes, each with its Kronrod weight and its weight in the 10-point Gauss rule.
const NODES: [(f64, f64, f64); 10] = [
    (0.995_657_163_025_808_1, 0.011_694_638_867_371_874, 0.0),
    (0.973_906_528_517_171_7, 0.032_558_162_307_964_725, 0.066_671_344_308_688_14),
    (0.930_157_491_355_708_2, 0.054_755_896_574_351_995, 0.0),
    (0.865_063_366_688_984_5, 0.075_039_674_810_919_96, 0.149_451_349_150_580_6),
    (0.780_817_726_586_416_9, 0.093_125_454_583_697_6, 0.0),
    (0.679_409_568_299_024_4, 0.109_387_158_802_297_64, 0.219_086_362_515_982_04),
    (0.562_757_134_668_604_7, 0.123_491_976_262_065_84, 0.0),
    (0.433_395_394_129_247_2, 0.134_709_217_311_473_34, 0.269_266_719_309_996_35),
    (0.294_392_862_701_460_2, 0.142_775_938_577_060_09, 0.0),
    (0.148_874_338_981_631_22, 0.147_739_104_901_338_49, 0.295_524_224_714_752_87),
];
const CENTRE_WEIGHT: f64 = 0.149_445_554_002_916_9;

/// Panels that refinement may add before it gives up.
const MAX_SPLITS: usize = 600;

/// An integral and a cautious bound on its error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// The integral.
    pub value: f64,
    /// The bound.
    pub error: f64,
}

impl Estimate {
    /// Whether the error is within `relative` of the value, or within `absolute`.
    pub fn is_within(&self, relative: f64, absolute: f64) -> bool {
        self.value.is_finite() && self.error <= absolute.max(relative * self.value.abs())
    }
}

impl std::ops::AddAssign for Estimate {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.error += other.error;
    }
}

struct Panel {
    from: f64,
    to: f64,
    estimates: Vec<Estimate>,
}

impl Panel {
    fn new(from: f64, to: f64, count: usize, integrands: &mut impl FnMut(f64, &mut [f64])) -> Self {
        let centre = f64::midpoint(from, to);
        let half = 0.5 * to - 0.5 * from;
        let mut heights = vec![0.0; count];
        let mut sums = vec![[0.0; 3]; count];
        let both_sides = NODES.iter().flat_map(|&(x, kronrod, gauss)| [(-x, kronrod, gauss), (x, kronrod, gauss)]);
        for (x, kronrod, gauss) in both_sides.chain([(0.0, CENTRE_WEIGHT, 0.0)]) {
            integrands(centre + half * x, &mut heights);
            for ([fine, coarse, size], height) in sums.iter_mut().zip(&heights) {
                *fine += kronrod * height;
                *coarse += gauss * height;
                *size += kronrod * height.abs();
            }
        }
        // QUADPACK's estimate: the fine rule has about 1.5 times the digits of the coarse one.
        let estimate = |[fine, coarse, size]: [f64; 3]| {
            let relative = (200.0 * (fine - coarse).abs() / size).min(1.0);
            Estimate { value: fine * half, error: size * half * relative * relative.sqrt() }
        };
        Self { from, to, estimates: sums.into_iter().map(estimate).collect() }
    }
}

/// Integrates from the first of `breaks` to the last, until integral i is within `relative` of
/// itself or within `floors[i]`. The caller judges the errors that come back.
pub fn integrate(
    breaks: &[f64],
    relative: f64,
    floors: &[f64],
    work: &Work,
    mut integrands: impl FnMut(f64, &mut [f64]),
) -> Result<Vec<Estimate>> {
    let mut panel = |from: f64, to: f64| work.check().map(|()| Panel::new(from, to, floors.len(), &mut integrands));
    let spans = breaks.windows(2).filter(|span| span[0] < span[1]);
    let mut panels = spans.map(|span| panel(span[0], span[1])).collect::<Result<Vec<_>>>()?;
    let most = panels.len() + MAX_SPLITS;
    loop {
        let mut totals = vec![Estimate::default(); floors.len()];
        for (integral, part) in panels.iter().flat_map(|panel| panel.estimates.iter().enumerate()) {
            totals[integral] += *part;
        }
        // Split each panel that has more than its share of an error that is too large.
        let before = panels.len();
        let share = |(total, floor): (&Estimate, &f64)| {
            let allowed = floor.max(relative * total.value.abs());
            if total.error > allowed { allowed / before as f64 } else { f64::INFINITY }
        };
        let shares: Vec<f64> = totals.iter().zip(floors).map(share).collect();
        for index in 0..before {
            let Panel { from, to, ref estimates } = panels[index];
            let middle = f64::midpoint(from, to);
            let rough = estimates.iter().zip(&shares).any(|(part, share)| part.error > *share);
            if rough && from < middle && middle < to && panels.len() < most {
                panels[index] = panel(from, middle)?;
                panels.push(panel(middle, to)?);
            }
        }
        if panels.len() == before {
            return Ok(totals);
        }
    }
}

/// [`integrate`] for one integrand that is too quick to need a deadline.
pub fn integrate_one(breaks: &[f64], relative: f64, integrand: impl Fn(f64) -> f64) -> f64 {
    let totals = integrate(breaks, relative, &[1e-305], &Work::default(), |t, out| out[0] = integrand(t));
    totals.map_or(f64::NAN, |totals| totals[0].value)
}

/// The 10-point Gauss rule alone, for an integrand that is known to be smooth.
pub fn gauss([from, to]: [f64; 2], integrand: impl Fn(f64) -> f64) -> f64 {
    let centre = f64::midpoint(from, to);
    let half = 0.5 * (to - from);
    let pair = |x: f64| integrand(centre - half * x) + integrand(centre + half * x);
    let gauss_nodes = NODES.iter().skip(1).step_by(2);
    half * gauss_nodes.map(|&(x, _, weight)| weight * pair(x)).sum::<f64>()
}
