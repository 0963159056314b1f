//! Runs of standardized values, each a level or a straight line under a Normal-Gamma prior.

use multiversion::multiversion;

use crate::error::Result;
use crate::model::series::{Runs, retain};
use crate::numeric::vector::{exp, ln};

/// The prior, in units of the values' scale: lambda ~ Gamma(1, RATE), and a level is worth LEVEL_WEIGHT values.
const RATE: f64 = 0.1;
const LEVEL_WEIGHT: f64 = 0.1;

/// A line's whole rise is worth this many values, whatever its length.
const RISE_WEIGHT: f64 = 0.003;

/// How values are scored.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scoring {
    /// The square of the scale against which a change is large or small.
    pub scale: f64,
    /// A variance that every value is taken to add.
    pub floor: f64,
    /// How much a value counts.
    pub weight: f64,
    /// Whether a run may be a line.
    pub has_lines: bool,
}

/// The least-squares line through equally spaced values.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub count: f64,
    pub mean: f64,
    pub slope: f64,
    /// The residuals' sum of squares.
    pub squares: f64,
}

impl Line {
    pub(super) fn through(values: &[f64]) -> Self {
        values.iter().fold(Self::before(values[0]), |line, &value| line.with(value))
    }

    /// Of no values, before one that is `first`.
    fn before(first: f64) -> Self {
        Self { count: 0.0, mean: first, slope: 0.0, squares: 0.0 }
    }

    /// Recursive least squares. It adds up forecast errors, so nothing cancels however well the line fits.
    #[inline(always)]
    fn with(self, value: f64) -> Self {
        let count = self.count + 1.0;
        let gain = (count * (count + 1.0)).recip();
        let deviation = value - self.mean;
        let error = deviation - 0.5 * count * self.slope;
        Self {
            count,
            mean: self.mean + deviation * gain * (count + 1.0),
            slope: self.slope + 6.0 * gain * error,
            squares: self.squares + error * error * gain * self.count * (self.count - 1.0),
        }
    }

    /// The sum of squares of the steps about their middle.
    #[inline(always)]
    pub(super) fn leverage(self) -> f64 {
        self.count * (self.count * self.count - 1.0) * (1.0 / 12.0)
    }

    /// The best level through the same values.
    pub(super) fn flattened(self) -> Self {
        Self { slope: 0.0, squares: self.squares + self.slope * self.slope * self.leverage(), ..self }
    }

    /// Its height at `step`, counted from its first.
    pub(super) fn at(self, step: usize) -> f64 {
        self.mean + self.slope * (step as f64 - 0.5 * (self.count - 1.0))
    }
}

impl Scoring {
    /// The terms of a level's and a line's log evidence that depend on the number of values alone.
    fn ln_constants(self, count: f64) -> [f64; 2] {
        let counted = self.weight * count;
        let of_level = xsf::gammaln(1.0 + 0.5 * counted) + (RATE * self.scale).ln()
            - 0.5 * (counted / (LEVEL_WEIGHT * self.scale)).ln_1p();
        let of_slope = self.weight * (count - count.recip()) / (12.0 * RISE_WEIGHT * self.scale);
        [of_level, of_level - 0.5 * of_slope.ln_1p()]
    }

    /// The log evidence for a level and for a line.
    #[inline(always)]
    fn ln_evidence(self, line: Line, [of_level, of_line]: [f64; 2]) -> [f64; 2] {
        // What a departure from the prior's centre adds to the squares, for each unit of its own square.
        let in_series = |data: f64, prior: f64| data * prior / (data + prior);
        let counted = self.weight * line.count;
        let leverage = self.weight * line.leverage();
        let off_centre = line.mean * line.mean * in_series(counted, LEVEL_WEIGHT * self.scale);
        let rate = RATE * self.scale + 0.5 * (self.weight * line.squares + counted * self.floor + off_centre);
        let tilt = 0.5 * line.slope * line.slope;
        let slope_weight = RISE_WEIGHT * self.scale * line.count * line.count;
        let shape = 1.0 + 0.5 * counted;
        [
            of_level - shape * ln(rate + tilt * leverage),
            of_line - shape * ln(rate + tilt * in_series(leverage, slope_weight)),
        ]
    }

    /// Whether these values are more probably a line than a level.
    pub(super) fn is_line(self, line: Line) -> bool {
        let [of_level, of_line] = self.ln_evidence(line, self.ln_constants(line.count));
        self.has_lines && line.count > 2.0 && of_line > of_level
    }
}

/// Each open run's [`Line`], a column a field, so that the vector unit takes several runs at once.
#[derive(Default)]
struct Columns {
    counts: Vec<f64>,
    means: Vec<f64>,
    slopes: Vec<f64>,
    squares: Vec<f64>,
    of_level: Vec<f64>,
    of_line: Vec<f64>,
}

pub(super) struct LineRuns<'a> {
    values: &'a [f64],
    scoring: Scoring,
    /// [`Scoring::ln_constants`] of 1, 2, … values.
    ln_constants: Vec<[f64; 2]>,
    open: Columns,
}

impl<'a> LineRuns<'a> {
    pub(super) fn new(values: &'a [f64], scoring: Scoring) -> Self {
        Self { values, scoring, ln_constants: Vec::new(), open: Columns::default() }
    }
}

impl Runs for LineRuns<'_> {
    fn advance(&mut self, step: usize, ln_evidence: &mut [f64]) -> Result<()> {
        let open = &mut self.open;
        let Line { count, mean, slope, squares } = Line::before(self.values[step]);
        open.counts.push(count);
        open.means.push(mean);
        open.slopes.push(slope);
        open.squares.push(squares);
        if open.counts[0] as usize == self.ln_constants.len() {
            self.ln_constants.push(self.scoring.ln_constants(open.counts[0] + 1.0));
        }
        open.of_level.resize(open.counts.len(), 0.0);
        open.of_line.resize(open.counts.len(), 0.0);
        for ((&count, of_level), of_line) in open.counts.iter().zip(&mut open.of_level).zip(&mut open.of_line) {
            [*of_level, *of_line] = self.ln_constants[count as u32 as usize];
        }
        extend(open, self.values[step], self.scoring, ln_evidence);
        Ok(())
    }

    fn retain(&mut self, kept: &[bool]) {
        let Columns { counts, means, slopes, squares, .. } = &mut self.open;
        [counts, means, slopes, squares].into_iter().for_each(|column| retain(column, kept));
    }
}

/// Adds `value` to every run, and writes the log evidence of an even mixture of level and line.
#[multiversion(targets("x86_64+avx512f+avx512dq+avx512vl", "x86_64+avx2+fma"))]
fn extend(open: &mut Columns, value: f64, scoring: Scoring, out: &mut [f64]) {
    let fields = open.counts.iter_mut().zip(&mut open.means).zip(open.slopes.iter_mut().zip(&mut open.squares));
    let constants = open.of_level.iter().zip(&open.of_line);
    for ((((count, mean), (slope, squares)), (&of_level, &of_line)), slot) in fields.zip(constants).zip(out) {
        let line = Line { count: *count, mean: *mean, slope: *slope, squares: *squares }.with(value);
        (*count, *mean, *slope, *squares) = (line.count, line.mean, line.slope, line.squares);
        let [level, sloped] = scoring.ln_evidence(line, [of_level, of_line]);
        let mixed = level.max(sloped) + ln(0.5 + 0.5 * exp(-(level - sloped).abs().min(40.0)));
        *slot = if scoring.has_lines { mixed } else { level };
    }
}
