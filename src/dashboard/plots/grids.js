/** Asks `/grid` for the densities that plots draw. */

import { variablesOf } from '../lib/summary.js';

/** Finer than a pixel, and a third of the bytes. */
export const PLOT_DIGITS = 5;

/** The service has grids for two free variables, and three shares that sum to 1 are two. @param {Distribution} joint */
function mostGridVariables(joint) {
  const { family } = joint.components?.[0] ?? joint;
  return family === 'multivariate_normal_gamma' ? 2 : 3;
}

/** @param {Distribution} distribution @param {Values} [options] */
export const gridRequest = (distribution, options) => ({ distribution, ...options, digits: PLOT_DIGITS });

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

/**
 * A joint density over a plane, or null if it has fewer or more dimensions.
 * @param {Ask} ask
 * @param {Described} described
 * @param {Values} [options]
 */
export async function fetchPlane(ask, described, options) {
  const count = variablesOf(described).length;
  if (count < 2 || count > mostGridVariables(described.distribution)) return null;
  const fetched = await fetchGrid(ask, described.distribution, options);
  return fetched.grid.dims.length === 2 ? fetched : null;
}

/** The option that puts a one-variable grid on a range. @param {number[]} range */
export const over = ([start, stop]) => ({ axes: { x: { start, stop } } });
