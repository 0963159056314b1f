/** Asks `/grid` for the densities that plots draw. */

import { extent } from '../lib/numbers.js';
import { isSame } from '../lib/same.js';
import { isDiscrete, variablesOf } from '../lib/summary.js';
import { partNear, planeTop } from './ranges.js';

/** Finer than a pixel, and a third of the bytes. */
export const PLOT_DIGITS = 5;

/** Contours are smoothed, so more points would only slow the redraw. */
const SMOOTH_PLANE_POINTS = 101;

/** @param {Distribution} distribution */
const familyOf = (distribution) => (distribution.components?.[0] ?? distribution).family;

/** The service has grids for two free variables, and three shares that sum to 1 are two. @param {Distribution} joint */
const mostGridVariables = (joint) => (familyOf(joint) === 'multivariate_normal_gamma' ? 2 : 3);

/** Shares end at a diagonal, which a coarse grid would make a staircase. @param {Distribution} joint */
const isOfShares = (joint) => familyOf(joint).startsWith('dirichlet');

/** @param {Distribution} distribution @param {Values} [options] */
const gridRequest = (distribution, options) => ({ distribution, ...options, digits: PLOT_DIGITS });

/**
 * @param {Ask} ask
 * @param {Distribution} distribution
 * @param {Values} [options]
 * @returns {Promise<{grid: Grid, call: Call}>}
 */
export async function fetchGrid(ask, distribution, options) {
  const call = { route: 'grid', body: gridRequest(distribution, options) };
  return { grid: await ask(call), call };
}

/**
 * Several grids in one batch.
 * @param {Ask} ask
 * @param {Distribution[]} distributions
 * @param {Values} [options]
 * @returns {Promise<{grids: Grid[], call: Call}>}
 */
export async function fetchGrids(ask, distributions, options) {
  const call = { route: 'grid', body: distributions.map((distribution) => gridRequest(distribution, options)) };
  return { grids: await ask(call), call };
}

/** @param {number[]} span */
const axisOver = ([start, stop]) => ({ start, stop });

/** @param {string[]} names @param {(name: string) => Values} axisOf */
export const axesBy = (names, axisOf) => ({ axes: Object.fromEntries(names.map((name) => [name, axisOf(name)])) });

/** @param {Grid} own @param {Grid} even @returns {Grid} the points of both, over the second's span */
function merged(own, even) {
  const [start, stop] = extent(even.axes.x);
  const heights = new Map([own, even].flatMap(({ axes, values }) => axes.x.map((x, index) => [x, values[index]])));
  const x = [...heights.keys()].filter((at) => at >= start && at <= stop).sort((a, b) => a - b);
  const values = x.map((at) => heights.get(at));
  return { ...own, axes: { x }, values, max: extent([0, ...values.filter(Number.isFinite)])[1] };
}

/**
 * Densities of one variable. One that is given a span also keeps the points of its own range, since a narrow peak
 * would slip between even steps.
 * @param {Ask} ask
 * @param {{distribution: Distribution, span?: number[]}[]} wanted
 * @returns {Promise<{grids: Grid[], call: Call}>}
 */
export async function fetchCurves(ask, wanted) {
  const spanned = wanted.flatMap(({ distribution, span }) =>
    span ? [gridRequest(distribution, { axes: { x: axisOver(span) } })] : [],
  );
  const call = { route: 'grid', body: [...wanted.map(({ distribution }) => gridRequest(distribution)), ...spanned] };
  /** @type {Grid[]} */
  const answers = await ask(call);
  let next = wanted.length;
  return {
    grids: wanted.map(({ span }, index) => (span ? merged(answers[index], answers[next++]) : answers[index])),
    call,
  };
}

/**
 * A joint density over a plane, or null if it has fewer or more dimensions.
 * @param {Ask} ask
 * @param {Described} described
 * @param {Scale} [scale]
 * @returns {Promise<Plane | null>}
 */
export async function fetchPlane(ask, described, scale) {
  const { distribution, summary } = described;
  const names = variablesOf(described).map(({ name }) => name);
  if (names.length < 2 || names.length > mostGridVariables(distribution)) return null;
  const coarse = isOfShares(distribution) ? undefined : { num: SMOOTH_PLANE_POINTS };
  const own = await fetchGrid(ask, distribution, coarse && axesBy(names, () => coarse));
  const { dims, axes } = own.grid;
  if (dims.length !== 2) return null;
  const jointSpans = new Map(Object.entries(scale?.joint.spans ?? {}));
  /** @param {string} name */
  const spanOf = (name) => jointSpans.get(name) ?? scale?.variables.get(name)?.span ?? extent(axes[name]);
  const spans = Object.fromEntries(dims.map((name) => [name, spanOf(name)]));
  /** @param {string} name */
  const scaledAxis = (name) => axisOver(isDiscrete(summary) ? spans[name] : partNear(spans[name], extent(axes[name])));
  const isScaled = dims.some((name) => !isSame(spans[name], extent(axes[name])));
  const fetched = isScaled ? await fetchGrid(ask, distribution, axesBy(dims, scaledAxis)) : own;
  return { ...fetched, spans, top: scale?.joint.top ?? planeTop(own.grid) };
}
