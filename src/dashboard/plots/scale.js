/** Axes that stay put: over the frames of a play, or as the reader held them. */

import { extent } from '../lib/numbers.js';
import { isDiscrete, shownVariables } from '../lib/summary.js';
import { axesBy, fetchGrids, fetchPlane } from './grids.js';
import { curveTop, framingOf, planeTop } from './ranges.js';

/** Enough to find a peak's height to 1%. */
const PROBE_POINTS = 50;

/** Axes that follow the distribution. @type {Scale} */
export const FREE_SCALE = { variables: new Map(), joint: {} };

/** @param {Described[]} frames @param {Ask} ask */
async function jointScale(frames, ask) {
  const plane = await fetchPlane(ask, frames[frames.length - 1]);
  if (!plane) return {};
  const distributions = frames.map(({ distribution }) => distribution);
  const options = isDiscrete(frames[0].summary) ? {} : axesBy(plane.grid.dims, () => ({ num: PROBE_POINTS }));
  const { grids } = await fetchGrids(ask, distributions, options);
  const spans = plane.grid.dims.map((name) => [name, extent(grids.flatMap(({ axes }) => axes[name]))]);
  return { spans: Object.fromEntries(spans), top: Math.max(...grids.map(planeTop)) };
}

/**
 * One scale that shows every frame.
 * @param {Described[]} frames of the same variables
 * @param {Ask} ask
 * @returns {Promise<Scale>}
 */
export async function scaleOver(frames, ask) {
  const byFrame = frames.map(shownVariables);
  const marginals = byFrame.flat().map(({ distribution }) => distribution);
  const [{ grids }, joint] = await Promise.all([fetchGrids(ask, marginals), jointScale(frames, ask)]);
  const variables = new Map();
  for (const [index, { name, summary }] of byFrame[0].entries()) {
    const own = grids.filter((_, place) => place % byFrame[0].length === index);
    const top = isDiscrete(summary) ? undefined : Math.max(...own.map(curveTop));
    variables.set(name, framingOf(own, { top }));
  }
  return { variables, joint };
}

/** A scale as a view's state keeps it. @param {Scale} scale @returns {HeldAxes} */
export function heldFrom({ variables, joint }) {
  const axes = [...variables].map(([name, { span, top }]) => [name, { start: span[0], stop: span[1], top }]);
  return { held: Object.fromEntries(axes), heldJoint: { ...joint } };
}

/** @param {HeldAxes} state @param {Described} described @returns {Scale} */
export function heldScale({ held, heldJoint }, described) {
  // A held axis may belong to a category that has since been renamed.
  const names = shownVariables(described)
    .map(({ name }) => name)
    .filter((name) => Object.hasOwn(held, name));
  if (names.length === 0) return FREE_SCALE;
  /** @param {string} name @returns {[string, Framing]} */
  const framing = (name) => [name, { span: [held[name].start, held[name].stop], top: held[name].top }];
  return { variables: new Map(names.map(framing)), joint: heldJoint };
}
