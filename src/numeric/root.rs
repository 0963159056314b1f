//! The root of an increasing function: Newton or secant steps, kept inside a shrinking bracket.

/// Where to look for a root, and how closely.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    /// The first point tried.
    pub start: f64,
    /// Bounds on the root, which may be infinite.
    pub bracket: [f64; 2],
    /// A step shorter than `absolute` + `relative`·|x| is the last. The error left is far smaller.
    pub absolute: f64,
    /// See `absolute`.
    pub relative: f64,
}

impl Search {
    /// A search of the whole line for a variable whose natural scale is about 1.
    pub fn from(start: f64, absolute: f64) -> Self {
        Self { start, bracket: [f64::NEG_INFINITY, f64::INFINITY], absolute, relative: 0.0 }
    }

    /// The same search, between `low` and `high`.
    pub fn within(self, low: f64, high: f64) -> Self {
        Self { bracket: [low, high], ..self }
    }

    /// Finds the root by secants; `slope` is a guess for the first step.
    pub fn secant(self, slope: f64, mut f: impl FnMut(f64) -> f64) -> f64 {
        let mut previous: Option<(f64, f64)> = None;
        self.newton(|x| {
            let value = f(x);
            let slope = previous.map_or(slope, |(at, before)| (value - before) / (x - at));
            previous = Some((x, value));
            (value, slope)
        })
    }

    /// Finds the root of `f`, which returns its value and slope. A NaN value gives NaN.
    pub fn newton(self, mut f: impl FnMut(f64) -> (f64, f64)) -> f64 {
        let [mut low, mut high] = self.bracket;
        let start_is_usable = self.start.is_finite() && (low..=high).contains(&self.start);
        let mut x = if start_is_usable { self.start } else { split(low, high, false) };
        let mut recent_steps = [f64::INFINITY; 2];
        let mut splits = 0;
        for _ in 0..300 {
            let (value, slope) = f(x);
            if value == 0.0 || value.is_nan() {
                return if value.is_nan() { value } else { x };
            }
            [low, high] = if value < 0.0 { [x, high] } else { [low, x] };
            let tolerance = self.absolute + self.relative * x.abs();
            let mut next = x - value / slope;
            let step = (next - x).abs();
            let sound = slope > 0.0 && slope.is_finite() && (low..=high).contains(&next);
            // Beside a pole a step is short although the root is far: the value must be small too.
            if sound && step <= tolerance && value.abs() < 1e-3 {
                return next;
            }
            let is_inside = |x: f64| low < x && x < high;
            let converging = sound && is_inside(next) && step <= 0.5 * recent_steps[0];
            if !converging {
                splits += 1;
                next = split(low, high, splits > 2 && splits % 2 == 1);
                if !is_inside(next) || high - low <= 1e-4 * tolerance {
                    return next;
                }
            }
            recent_steps = [recent_steps[1], (next - x).abs()];
            x = next;
        }
        x
    }
}

/// A point inside the bracket. `by_rank` halves the number of doubles in it, not its length, which
/// bounds the search whatever the magnitudes.
fn split(low: f64, high: f64, by_rank: bool) -> f64 {
    let stride = |x: f64| (2.0 * x.abs()).max(x * x / 16.0).max(1.0);
    // Negative doubles count down from the sign bit; flipping them orders all doubles as integers.
    let flip = |bits: i64| if bits < 0 { i64::MIN - bits } else { bits };
    let rank = |x: f64| flip(x.to_bits() as i64);
    match (low.is_finite(), high.is_finite()) {
        (false, false) => 0.0,
        (true, false) if low < f64::MAX => (low + stride(low)).min(f64::MAX),
        (false, true) if high > f64::MIN => (high - stride(high)).max(f64::MIN),
        (true, true) if by_rank => f64::from_bits(flip(i64::midpoint(rank(low), rank(high))) as u64),
        _ => f64::midpoint(low, high),
    }
}
