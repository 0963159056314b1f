//! Where the points of an automatic axis go: across every frame and component, and clear of poles.

use super::Rows;
use super::axis::{Axis, AxisRequest};
use super::plot_range::{self, humps};
use crate::distribution::{Distribution, quantity};
use crate::error::{Error, Result};
use crate::numeric::sum::span;
use crate::work::Work;

/// The longest axis whose points are placed one by one.
const MOST_PLACED: usize = 100_000;

/// A hump that even steps would cross in fewer than this draws points toward itself.
const STEPS_A_HUMP: f64 = 12.0;

/// The share of the points that such humps take.
const NARROW_SHARE: f64 = 0.65;

/// The axis of one variable of `frames`, with what `request` leaves out filled in.
pub(super) fn automatic(
    frames: &[Distribution],
    variable: usize,
    name: &str,
    request: &AxisRequest,
    work: &Work,
) -> Result<Axis> {
    let survey = |frame: &Distribution| {
        let guide = match frame {
            Distribution::Joint(joint) => joint.plot_guide(variable)?,
            scalar => scalar.clone(),
        };
        Ok((humps(&guide), poles(&guide)))
    };
    let surveys = work.map_runs(frames, plot_range::cost(&frames[0]), survey)?;
    let (humps, poles): (Vec<_>, Vec<_>) = surveys.into_iter().unzip();
    let humps = humps.concat();
    let mut poles = poles.concat();
    poles.sort_by(f64::total_cmp);
    poles.dedup();
    let [low, high] = span(humps.iter().copied());
    if !(low.is_finite() && high.is_finite()) {
        return Err(Error::out_of_range("an automatic axis"));
    }

    let is_discrete = frames[0].is_discrete();
    let step = (high - low).max(1e-300) / request.most().max(2) as f64;
    // Insets that do not add up to a step keep every pair of shares from summing to 1.
    let insets = match frames.iter().any(has_pole_on_far_face) {
        true => [0.27, 0.73],
        false => [low, high].map(|end| if poles.contains(&end) { 0.5 } else { 0.0 }),
    };
    let even = request.resolve(name, is_discrete, [low + insets[0] * step, high - insets[1] * step]);
    let is_free = matches!(request, AxisRequest::Spaced { start: None, stop: None, .. });
    if !is_free || !(2..=MOST_PLACED).contains(&even.count()) {
        return Ok(even);
    }

    let is_narrow = |[from, to]: &[f64; 2]| to - from < (STEPS_A_HUMP * step).min(0.25 * (high - low));
    let narrow: Vec<[f64; 2]> = humps.into_iter().filter(is_narrow).collect();
    let mut points = if narrow.is_empty() || is_discrete && high - low < even.count() as f64 {
        even.to_vec()
    } else if is_discrete {
        whole(crowded([low, high], &narrow, even.count()))
    } else {
        crowded([low, high], &narrow, even.count())
    };
    poles.iter().for_each(|&pole| step_aside(&mut points, pole));
    Ok(AxisRequest::Listed(points.into()).resolve(name, is_discrete, [low, high]))
}

/// Where a density is unbounded.
fn poles(distribution: &Distribution) -> Vec<f64> {
    quantity::of(distribution).map(|density| density.poles()).unwrap_or_default()
}

/// Whether this is of three shares, and unbounded where the last is 0.
fn has_pole_on_far_face(frame: &Distribution) -> bool {
    let Distribution::Joint(joint) = frame else { return false };
    joint.total().is_some() && frame.width() == 3 && joint.marginal(2).is_ok_and(|last| poles(&last).contains(&0.0))
}

/// `count` points across `range` that crowd into the `narrow` ranges: evenly spaced ranks of many
/// candidates, of which each narrow range gives equally many.
fn crowded(range: [f64; 2], narrow: &[[f64; 2]], count: usize) -> Vec<f64> {
    let across = |[from, to]: [f64; 2], steps: usize| {
        (0..=steps).map(move |step| step as f64 / steps as f64).map(move |share| from * (1.0 - share) + to * share)
    };
    let each = (4 * count).div_ceil(narrow.len()).max(4);
    let background = ((each * narrow.len()) as f64 * (1.0 - NARROW_SHARE) / NARROW_SHARE) as usize;
    let mut candidates: Vec<f64> = narrow.iter().flat_map(|&hump| across(hump, each)).collect();
    candidates.extend(across(range, background));
    candidates.sort_by(f64::total_cmp);
    (0..count).map(|index| candidates[index * (candidates.len() - 1) / (count - 1)]).collect()
}

/// Rising points as whole numbers that all differ, with the same ends.
fn whole(mut points: Vec<f64>) -> Vec<f64> {
    let last = points[points.len() - 1].round();
    let mut previous = f64::NEG_INFINITY;
    let points_after = (0..points.len()).rev();
    for (point, later) in points.iter_mut().zip(points_after) {
        *point = point.round().max(previous + 1.0).min(last - later as f64);
        previous = *point;
    }
    points
}

/// A pole cannot be drawn: a point on or beside it moves halfway to its next neighbour.
fn step_aside(points: &mut [f64], pole: f64) {
    let above = points.partition_point(|&x| x < pole);
    for index in above.saturating_sub(1)..points.len().min(above + 1) {
        let is_upward = index == above && index + 1 < points.len() || index == 0;
        let neighbour = points[if is_upward { index + 1 } else { index - 1 }];
        if (points[index] - pole).abs() < 0.2 * (neighbour - pole).abs() {
            points[index] = f64::midpoint(pole, neighbour);
        }
    }
}
