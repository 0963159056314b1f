//! The sum, and the best, over all segmentations of a series (Barry and Hartigan 1992; Fearnhead 2006).
//!
//! Going forward, each open run is a guess at where the current segment began. Going back, the chance
//! that a segment ends at a step is shared among the runs that were open there.

use crate::error::{Error, Result};
use crate::model::series::{Runs, retain};
use crate::numeric::sum::largest;
use crate::numeric::vector::exp_in_place;
use crate::work::Work;

/// Steps from one thinning to the next.
const THINNING_PERIOD: usize = 8;

/// Two runs stay apart while the gap between them, over their age, times the lighter one's probability is over this.
const TOLERANCE: f64 = 5e-5;

/// A run this far behind the newest, in log weight, does not come back.
const HOPELESS: f64 = 40.0;

/// When runs are thinned, a smaller share is not remembered.
const FAINTEST: f64 = 1e-6;

/// The shares that a thinned search may remember: so many a step, or so many in all if that is more.
const SHARES_A_STEP: f64 = 6.0;
const SHARES_IN_ALL: f64 = 2e6;

/// How a series is searched.
#[derive(Clone, Copy, Debug)]
pub(super) struct Search {
    pub steps: usize,
    /// The prior chance of a change at each step.
    pub hazard: f64,
    /// The widest gap between neighbouring runs that become one, over their age. At 0 every run stays
    /// open, which is exact and takes quadratic time.
    pub coarseness: f64,
}

/// What a search finds.
pub(super) struct Segmentation {
    /// Where the segments of the most probable segmentation start, and then the number of steps.
    pub bounds: Vec<usize>,
    /// The chance that a segment starts at each step.
    pub probability: Vec<f64>,
    pub ln_evidence: f64,
}

impl Segmentation {
    /// One segment, for certain.
    pub(super) fn unbroken(steps: usize) -> Self {
        Self { bounds: vec![0, steps], probability: vec![0.0; steps], ln_evidence: 0.0 }
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = std::ops::Range<usize>> {
        self.bounds.windows(2).map(|pair| pair[0]..pair[1])
    }
}

/// The open runs, oldest first.
#[derive(Default)]
struct Open {
    starts: Vec<u32>,
    /// The log probability of all before the run, over every segmentation.
    ln_before: Vec<f64>,
    /// The same, of the best segmentation.
    ln_best_before: Vec<f64>,
    ln_evidence: Vec<f64>,
    /// The chance that each is the current segment.
    shares: Vec<f64>,
    /// What that was when it was last remembered.
    remembered: Vec<f64>,
}

/// A run that was thinned out, and whose weight another took over.
struct Merger {
    step: u32,
    from: u32,
    into: u32,
    /// Its part of their joint weight.
    part: f32,
}

/// What the way back needs from the way forward.
#[derive(Default)]
struct Trail {
    /// For each step, where the last segment of the best segmentation up to it starts.
    best_starts: Vec<u32>,
    /// For each step, how many of the following are its own. With none, those of the step before stand.
    counts: Vec<u32>,
    starts: Vec<u32>,
    shares: Vec<f64>,
    mergers: Vec<Merger>,
}

impl Search {
    pub(super) fn is_exact(self) -> bool {
        self.coarseness == 0.0
    }

    /// The runs that are open at a step, about.
    pub(super) fn usual_runs(self) -> f64 {
        let all = 0.5 * self.steps as f64;
        if self.is_exact() {
            all
        } else {
            all.min(10.0 + (self.steps as f64 * self.coarseness).ln_1p() / self.coarseness)
        }
    }

    fn room(self) -> f64 {
        (SHARES_A_STEP * self.steps as f64).max(SHARES_IN_ALL)
    }

    /// The most shares that are remembered.
    pub(super) fn most_shares(self) -> f64 {
        let steps = self.steps as f64;
        let all = 0.5 * steps * (steps + 1.0);
        if self.is_exact() { all } else { all.min(2.0 * steps * self.usual_runs()).min(self.room()) }
    }

    /// How far the shares must have moved to be remembered again, with `stored` of them so far. That is
    /// next to nothing while there is room, and beyond any move before the room runs out.
    fn least_move(self, step: usize, stored: usize) -> f64 {
        let room = self.room() * (step + 1) as f64 / self.steps as f64;
        2.0 * (stored as f64 / room).powi(8)
    }

    pub(super) fn run(self, runs: &mut dyn Runs, work: &Work) -> Result<Segmentation> {
        let ln_stay = (-self.hazard).ln_1p();
        let ln_odds = self.hazard.ln() - ln_stay;
        let faintest = if self.is_exact() { 0.0 } else { FAINTEST };
        let mut open = Open::default();
        let most = self.most_shares() as usize;
        let mut trail =
            Trail { starts: Vec::with_capacity(most), shares: Vec::with_capacity(most), ..Trail::default() };
        // The first segment needs no change, so this cancels what every run pays for one.
        let mut ln_total = -ln_odds;
        let mut ln_best = -ln_odds;
        for step in 0..self.steps {
            open.begin(step, ln_total + ln_odds, ln_best + ln_odds);
            runs.advance(step, &mut open.ln_evidence)?;
            ln_total = open.weigh()?;
            let best = open.best();
            ln_best = open.ln_best(best);
            trail.best_starts.push(open.starts[best]);
            let must_remember = self.is_exact() || step + 1 == self.steps;
            let is_news = must_remember || open.moved() >= self.least_move(step, trail.shares.len());
            if is_news {
                trail.remember(&mut open, faintest)
            } else {
                trail.counts.push(0)
            }
            if step % THINNING_PERIOD == THINNING_PERIOD - 1 {
                work.check()?;
                if !self.is_exact() {
                    runs.retain(&open.thin(step, self.coarseness, &mut trail.mergers));
                }
            }
        }
        let ln_evidence = ln_total + (self.steps - 1) as f64 * ln_stay;
        Ok(Segmentation { bounds: trail.bounds(), probability: trail.probability(), ln_evidence })
    }
}

impl Open {
    fn begin(&mut self, step: usize, ln_before: f64, ln_best_before: f64) {
        self.starts.push(step as u32);
        self.ln_before.push(ln_before);
        self.ln_best_before.push(ln_best_before);
        self.remembered.push(0.0);
        self.ln_evidence.resize(self.starts.len(), 0.0);
    }

    fn ln_weight(&self, run: usize) -> f64 {
        self.ln_before[run] + self.ln_evidence[run]
    }

    fn ln_best(&self, run: usize) -> f64 {
        self.ln_best_before[run] + self.ln_evidence[run]
    }

    /// Sets the shares, and returns the log of the weights' sum.
    fn weigh(&mut self) -> Result<f64> {
        self.shares.clear();
        self.shares.extend(self.ln_before.iter().zip(&self.ln_evidence).map(|(before, own)| before + own));
        let top = largest(&self.shares, |ln_weight| ln_weight);
        // The floor keeps clear of subnormal numbers, which are slow.
        self.shares.iter_mut().for_each(|share| *share = (*share - top).clamp(-600.0, 0.0));
        exp_in_place(&mut self.shares);
        let total: f64 = self.shares.iter().sum();
        let per_total = total.recip();
        self.shares.iter_mut().for_each(|share| *share *= per_total);
        Some(top + total.ln()).filter(|sum| sum.is_finite()).ok_or_else(|| Error::out_of_range("the evidence"))
    }

    /// The probability that has moved between runs since they were last remembered.
    fn moved(&self) -> f64 {
        self.shares.iter().zip(&self.remembered).map(|(now, then)| (now - then).max(0.0)).sum()
    }

    /// The last run of the best segmentation; the oldest, of equals.
    fn best(&self) -> usize {
        let mut best = (0, f64::NEG_INFINITY);
        for (run, (before, own)) in self.ln_best_before.iter().zip(&self.ln_evidence).enumerate() {
            if before + own > best.1 {
                best = (run, before + own);
            }
        }
        best.0
    }

    /// Leaves runs spaced in proportion to their age, and closer where they are probable. Says which stay.
    fn thin(&mut self, step: usize, coarseness: f64, mergers: &mut Vec<Merger>) -> Vec<bool> {
        let newest = self.starts.len() - 1;
        let least = self.ln_weight(newest) - HOPELESS;
        let mut kept: Vec<bool> = (0..=newest).map(|run| self.ln_weight(run) >= least).collect();
        let mut earlier = None;
        for run in 0..=newest {
            if !kept[run] {
                continue;
            }
            let Some(older) = earlier.replace(run).filter(|&older| self.are_alike(older, run, step, coarseness)) else {
                continue;
            };
            let (from, into) = if self.ln_best(older) >= self.ln_best(run) { (run, older) } else { (older, run) };
            mergers.push(self.merge(from, into, step));
            kept[from] = false;
            earlier = Some(into);
        }
        retain(&mut self.starts, &kept);
        retain(&mut self.ln_before, &kept);
        retain(&mut self.ln_best_before, &kept);
        retain(&mut self.remembered, &kept);
        kept
    }

    /// Whether later data can change the odds between two runs only a little.
    fn are_alike(&self, older: usize, newer: usize, step: usize, coarseness: f64) -> bool {
        let gap = f64::from(self.starts[newer] - self.starts[older]);
        let age = (step + 1) as f64 - f64::from(self.starts[newer]);
        gap <= coarseness * age && gap * self.shares[older].min(self.shares[newer]) <= TOLERANCE * age
    }

    fn merge(&mut self, from: usize, into: usize, step: usize) -> Merger {
        let lead = self.ln_weight(from) - self.ln_weight(into);
        let ln_growth = lead.max(0.0) + (-lead.abs()).exp().ln_1p();
        self.ln_before[into] += ln_growth;
        self.shares[into] += self.shares[from];
        self.remembered[into] += self.remembered[from];
        let part = (lead - ln_growth).exp() as f32;
        Merger { step: step as u32, from: self.starts[from], into: self.starts[into], part }
    }
}

impl Trail {
    fn remember(&mut self, open: &mut Open, faintest: f64) {
        let before = self.starts.len();
        for (&start, &share) in open.starts.iter().zip(&open.shares).filter(|(_, share)| **share > faintest) {
            self.starts.push(start);
            self.shares.push(share);
        }
        self.counts.push((self.starts.len() - before) as u32);
        open.remembered.copy_from_slice(&open.shares);
    }

    fn bounds(&self) -> Vec<usize> {
        let start_of = |end: &usize| end.checked_sub(1).map(|last| self.best_starts[last] as usize);
        let mut bounds: Vec<usize> = std::iter::successors(Some(self.counts.len()), start_of).collect();
        bounds.reverse();
        bounds
    }

    fn probability(mut self) -> Vec<f64> {
        let steps = self.counts.len();
        let mut chances = vec![0.0; steps + 1];
        chances[steps] = 1.0;
        let mut shares = self.starts.iter().zip(&self.shares).rev();
        let mut ends_here = 0.0;
        for step in (0..steps).rev() {
            while let Some(Merger { from, into, part, .. }) = self.mergers.pop_if(|last| last.step as usize == step) {
                chances[from as usize] = chances[into as usize] * f64::from(part);
                chances[into as usize] -= chances[from as usize];
            }
            ends_here += chances[step + 1];
            for (&start, share) in shares.by_ref().take(self.counts[step] as usize) {
                chances[start as usize] += ends_here * share;
            }
            if self.counts[step] > 0 {
                ends_here = 0.0;
            }
        }
        chances.truncate(steps);
        chances[0] = 0.0;
        chances.iter_mut().for_each(|chance| *chance = chance.min(1.0));
        chances
    }
}
