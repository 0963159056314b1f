/** A played sweep of one parameter, on a fixed scale. */

import { parametersOf } from '../lib/catalogue.js';
import { formatNumber } from '../lib/format.js';
import { clamp, linspace } from '../lib/numbers.js';
import { isDiscrete, isJoint } from '../lib/summary.js';
import { isUnread } from '../lib/unread.js';
import { fetchGrid, fetchPlane } from '../plots/grids.js';
import { group, numberField, selectField, setterFor, sliderRange } from '../ui/fields.js';

/** @typedef {{swept: string, sweepFrom: number, sweepTo: number, sweepFrame: number}} SweepState */

const FRAMES = 25;

/** Coarser than a still plot, since every frame comes in one answer. */
const PLANE_POINTS = 90;

/** @type {SweepState} */
export const NO_SWEEP = { swept: '', sweepFrom: 0, sweepTo: 1, sweepFrame: 0 };

/** @param {Distribution} distribution */
const sweepable = (distribution) => parametersOf(distribution).filter(({ type }) => type === 'number');

/** @param {SweepState} state @param {Distribution} distribution */
const sweptIn = (state, distribution) => sweepable(distribution).find(({ name }) => name === state.swept);

/** @param {Parameter} parameter @param {number} value */
function suggestedRange(parameter, value) {
  if (parameter.minimum === undefined) return [value - 1.5, value + 1.5];
  const { min, max } = sliderRange(parameter, value);
  return [Math.max(value / 2, min), Math.min(2 * value || max, max)].map((end) =>
    parameter.integer ? Math.round(end) : end,
  );
}

/** @param {SweepState} state @param {Distribution} distribution @param {Page} page */
export function sweepControls(state, distribution, page) {
  const names = sweepable(distribution).map(({ name }) => [name, name]);
  if (names.length === 0) return [];
  /** @param {string} name */
  const sweep = (name) => {
    Object.assign(state, NO_SWEEP, { swept: name });
    const parameter = sweptIn(state, distribution);
    const value = distribution[name] ?? parameter?.default;
    if (parameter && !isUnread(value)) [state.sweepFrom, state.sweepTo] = suggestedRange(parameter, value);
  };
  const choice = selectField({ label: 'Parameter to sweep' }, [['', 'None'], ...names], state.swept, (name) =>
    page.undoably('the change of sweep', () => sweep(name)),
  );
  const set = setterFor(state, page.redraw);
  const ends = [
    numberField({ label: 'From' }, state.sweepFrom, set('sweepFrom')),
    numberField({ label: 'To' }, state.sweepTo, set('sweepTo')),
  ];
  return [group({ label: 'Sweep', pointer: '/sweep' }, choice, ...(sweptIn(state, distribution) ? ends : []))];
}

/**
 * The sweep's current frame, or null if there is no sweep to show.
 * @param {SweepState} state
 * @param {Described} described
 * @param {Context<SweepState>} context
 * @returns {Promise<{distribution: Distribution, grid: Grid, call: Call, playback: Playback} | null>}
 */
export async function sweepFrame(state, described, { ask, change }) {
  const { distribution, summary } = described;
  const parameter = sweptIn(state, distribution);
  if (!parameter) return null;
  const plane = await fetchPlane(ask, described);
  if (isJoint(summary) && !plane) return null;
  const steps = linspace(state.sweepFrom, state.sweepTo, FRAMES);
  const values = [
    ...new Set(steps.map((step) => (parameter.integer ? Math.round(step) : Number(step.toPrecision(12))))),
  ];
  const coarse = isDiscrete(summary) ? [] : (plane?.grid.dims ?? []).map((name) => [name, { num: PLANE_POINTS }]);
  const { name } = parameter;
  const options = { axes: Object.fromEntries(coarse), sweep: { parameter: name, values } };
  const { grid, call } = await fetchGrid(ask, { [name]: parameter.default, ...distribution }, options);
  const index = clamp(Math.round(state.sweepFrame), 0, values.length - 1);
  return {
    distribution: { ...distribution, [name]: values[index] },
    grid: { ...grid, dims: grid.dims.slice(1), values: grid.values[index] },
    call,
    playback: {
      label: `Sweep of ${name}`,
      index,
      count: values.length,
      text: `${name} = ${formatNumber(values[index])}`,
      seek: (frame) => change({ sweepFrame: frame }),
    },
  };
}
