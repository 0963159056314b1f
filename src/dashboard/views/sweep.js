/** A played sweep of one parameter, on a fixed scale. */

import { Refusal } from '../lib/api.js';
import { parametersOf } from '../lib/catalogue.js';
import { formatWithin } from '../lib/format.js';
import { clamp, linspace } from '../lib/numbers.js';
import { isUnread } from '../lib/unread.js';
import { group, numberField, selectField, setterFor } from '../ui/fields.js';
import { sliderRange } from '../ui/sliders.js';

/** @typedef {{swept: string, sweepFrom: number, sweepTo: number, sweepFrame: number}} SweepState */

const FRAMES = 25;

/** @type {SweepState} */
export const NO_SWEEP = { swept: '', sweepFrom: 0, sweepTo: 1, sweepFrame: 0 };

/** @param {Distribution} distribution */
const sweepable = (distribution) => parametersOf(distribution).filter(({ type }) => type === 'number');

/** @param {SweepState} state @param {Distribution} distribution */
export const sweptIn = (state, distribution) => sweepable(distribution).find(({ name }) => name === state.swept);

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
  const choice = selectField(
    { label: 'Parameter to sweep' },
    [['', 'None'], ...names],
    sweptIn(state, distribution)?.name ?? '',
    (name) => page.undoably('the change of sweep', () => sweep(name)),
  );
  const set = setterFor(state, page.redraw);
  const ends = [
    numberField({ label: 'From', pointer: '/sweep/from' }, state.sweepFrom, set('sweepFrom')),
    numberField({ label: 'To', pointer: '/sweep/to' }, state.sweepTo, set('sweepTo')),
  ];
  return [group({ label: 'Sweep', pointer: '/sweep' }, choice, ...(sweptIn(state, distribution) ? ends : []))];
}

/**
 * Points a refusal of one frame at the field to correct: an end of the sweep, or another parameter.
 * @param {unknown} error
 * @param {string} swept
 */
function placedInForm(error, swept) {
  if (!(error instanceof Refusal)) return error;
  const [, frame, ...steps] = error.pointer.split('/');
  const pointer = `/${steps.join('/')}`;
  if (pointer !== `/distribution/${swept}`) return new Refusal(error.message, pointer);
  return new Refusal(error.message, frame === '0' ? '/sweep/from' : '/sweep/to');
}

/**
 * The sweep's frames and its current one, or null if there is no sweep.
 * @param {SweepState} state
 * @param {Distribution} distribution
 * @param {Context<SweepState>} context
 * @returns {Promise<{distribution: Distribution, frames: Described[], playback: Playback} | null>}
 */
export async function fetchSweep(state, distribution, { ask, change }) {
  const parameter = sweptIn(state, distribution);
  if (!parameter) return null;
  const { name, integer } = parameter;
  const steps = linspace(state.sweepFrom, state.sweepTo, FRAMES);
  const values = [...new Set(steps.map((step) => (integer ? Math.round(step) : Number(step.toPrecision(12)))))];
  const body = values.map((value) => ({ distribution: { ...distribution, [name]: value } }));
  /** @type {Summary[]} */
  const summaries = await ask({ route: 'moments', body }).catch((error) => {
    throw placedInForm(error, name);
  });
  const index = clamp(Math.round(state.sweepFrame), 0, values.length - 1);
  return {
    distribution: body[index].distribution,
    frames: body.map((frame, place) => ({ ...frame, summary: summaries[place] })),
    playback: {
      label: `Sweep of ${name}`,
      index,
      count: values.length,
      text: `${name} = ${formatWithin(values[index], [0, Math.abs(steps[1] - steps[0])])}`,
      seek: (frame) => change({ sweepFrame: frame }),
    },
  };
}
