/** Decides every plot's ranges. A view says what must be in sight, and Plotly is never left to choose. */

import { clamp, extent, weightedMedian } from '../lib/numbers.js';

/** The room beyond the outermost value, as a share of the range. */
const MARGIN = 0.05;

/** How many of a posterior's widths a wider distribution may add on each side. */
const REACH = 1.5;

/** How much of the values' span a band may add on each side. */
const BAND_REACH = 0.4;

/** How far a scale follows a pole, as a multiple of the density's median height. */
const POLE_REACH = 3;

/** A prime, so that the cells sampled fall in every column. */
const CELL_STRIDE = 13;

/** @param {unknown[]} values @returns {number[]} */
const drawable = (values) => /** @type {number[]} */ (values.filter(Number.isFinite));

/** @param {number[]} span @param {boolean} [discrete] counts have half a step of room */
export const rangeOver = ([start, stop], discrete) => (discrete ? [start - 0.5, stop + 0.5] : [start, stop]);

/** @param {number} top */
export const rangeUpTo = (top) => [0, (1 + MARGIN) * (top || 1)];

/** @param {number[]} span */
function withRoom([least, greatest]) {
  const room = MARGIN * (greatest - least || Math.abs(least) || 1);
  return [least - room, greatest + room];
}

/**
 * All the values, and the ends of their band that lie near. A band that rests on few values would flatten the rest.
 * @param {unknown[]} values
 * @param {unknown[]} bandEnds
 */
export function rangeWithBand(values, bandEnds) {
  const [least, greatest] = extent(drawable(values));
  if (least > greatest) return [0, 1];
  const reach = BAND_REACH * (greatest - least);
  const near = drawable(bandEnds).filter((end) => end >= least - reach && end <= greatest + reach);
  return withRoom(extent([least, greatest, ...near]));
}

/** @param {Trace[]} traces @param {'x' | 'y'} letter @param {Values} axis */
function fittedRange(traces, letter, { covers = [], rangemode, type }) {
  const own = traces.filter((trace) => trace[`${letter}axis`] === undefined);
  const values = own.flatMap((trace) => trace[letter]).concat(covers);
  if (type === 'category') return [-0.5, new Set(values).size - 0.5];
  const [least, greatest] = extent(drawable(values));
  if (least > greatest) return [0, 1];
  if (rangemode === 'tozero') return rangeUpTo(greatest);
  const isFlush = letter === 'x' && least < greatest && own.every(({ mode }) => mode === 'lines');
  return isFlush ? [least, greatest] : withRoom([least, greatest]);
}

/**
 * The layout with a range on both axes. One that has none shows its traces and whatever it `covers`, such as the
 * values of other frames.
 * @param {Trace[]} traces
 * @param {Values} layout
 */
export function withRanges(traces, layout) {
  if (layout.scene) return layout;
  /** @param {'x' | 'y'} letter */
  const ranged = (letter) => {
    const axis = layout[`${letter}axis`];
    const range = axis.range ?? fittedRange(traces, letter, axis);
    // The reader's zoom lasts as long as the range does.
    return { ...axis, covers: undefined, range, uirevision: String(range) };
  };
  return { ...layout, xaxis: ranged('x'), yaxis: ranged('y') };
}

/** The axes that show these curves whole, but for what is `fixed`. @param {Grid[]} grids @param {Partial<Framing>} [fixed] */
export const framingOf = (grids, fixed) => ({
  span: fixed?.span ?? extent(grids.flatMap(({ axes }) => axes.x)),
  top: fixed?.top ?? Math.max(...grids.map(({ max }) => max)),
});

/** The height of a density, short of a pole at either end that would flatten the rest. @param {Grid} grid */
export function curveTop({ axes: { x }, values, max }) {
  const heights = values.map((value) => (Number.isFinite(value) ? value : 0));
  const peak = heights.indexOf(extent(heights)[1]);
  if (peak > 1 && peak < x.length - 2) return max;
  const masses = heights.map((height, at) => height * ((x[at + 1] ?? x[at]) - (x[at - 1] ?? x[at])));
  return Math.min(max, POLE_REACH * weightedMedian(heights, masses));
}

/** Where the colours of a joint density end, short of a pole that would leave the rest blank. @param {Grid} grid */
export function planeTop({ values, max }) {
  const heights = [];
  const columns = values[0].length;
  for (let cell = 0; cell < values.length * columns; cell += CELL_STRIDE) {
    heights.push(values[Math.floor(cell / columns)][cell % columns]);
  }
  const finite = drawable(heights);
  return Math.min(max, POLE_REACH * weightedMedian(finite, finite) || max);
}

/** A span, widened toward a vaguer one as far as leaves it readable. @param {number[]} span @param {number[]} vague */
export function widenedToward([start, stop], vague) {
  const reach = REACH * (stop - start);
  return [clamp(vague[0], start - reach, start), clamp(vague[1], stop, stop + reach)];
}

/**
 * A span, widened to every frame's median and the nearer part of its interval. The first frames of arriving data are
 * so vague that all of theirs would leave the last a spike.
 * @param {number[]} span
 * @param {ScalarSummary[]} frames
 */
export function widenedToFrames(span, frames) {
  const reach = span[1] - span[0];
  const ends = frames.flatMap(({ median, interval }) =>
    interval.map((end) => clamp(Number(end), Number(median) - reach, Number(median) + reach)),
  );
  return extent([...span, ...drawable(ends)]);
}

/** The part of a span that is near a distribution, where a grid's points should go. @param {number[]} span @param {number[]} own */
export function partNear(span, own) {
  const [start, stop] = [Math.max(span[0], 2 * own[0] - own[1]), Math.min(span[1], 2 * own[1] - own[0])];
  return start < stop ? [start, stop] : span;
}
