/** Several parameter sets of one family: their form, and their summaries. */

import { Refusal } from '../lib/api.js';
import { button } from '../lib/dom.js';
import { holdsUnread } from '../lib/unread.js';
import { seriesSwatch } from '../plots/colours.js';
import { messageOf } from '../ui/errors.js';
import { buttonRow, group } from '../ui/fields.js';

/** @typedef {import('./distribution.js').State} State */
/** @typedef {Described & {position: number, call: Call}} DescribedSet */

/** @type {Record<string, Values[] | undefined>} */
const PRESETS = {
  beta: [
    [1, 1],
    [1, 3],
    [3, 1],
    [5, 5],
    [10, 10],
  ].map(([a, b]) => ({ a, b })),
  gamma: [
    [1, 1],
    [2, 1],
    [5, 1],
    [10, 1],
    [2, 2],
  ].map(([shape, scale]) => ({ shape, scale })),
};

/** @param {State} state @param {Page} page */
export function setsGroup(state, page) {
  const { sets, selected } = state;
  const { family } = sets[selected];
  /** @param {Distribution[]} next @param {number} index */
  const show = (next, index) => {
    Object.assign(state, { sets: next, selected: index });
    page.rebuild();
  };
  /** @param {string} label @param {Distribution[]} next @param {number} index */
  const discardFor = (label, next, index) =>
    page.undoably(label, () => Object.assign(state, { sets: next, selected: index }));
  const remove = () => discardFor(`removing set ${selected + 1}`, sets.toSpliced(selected, 1), 0);
  const chips = sets.map((_, index) => {
    const chip = button(`Set ${index + 1}`, () => show(sets, index), { ariaPressed: String(index === selected) });
    chip.className = 'chip';
    chip.style.setProperty('--swatch', seriesSwatch(index));
    return chip;
  });
  const presets = PRESETS[family]?.map((parameters) => ({ family, ...parameters }));
  return group(
    { label: 'Overlay' },
    ...(sets.length > 1 ? [buttonRow(...chips)] : []),
    buttonRow(
      button('Add a set', () => show([...sets, structuredClone(sets[selected])], sets.length)),
      button('Remove', remove, { disabled: sets.length === 1 }),
      ...(presets ? [button('Presets', () => discardFor('the presets', presets, presets.length - 1))] : []),
    ),
  );
}

/**
 * @param {Distribution} distribution
 * @param {number} position
 * @param {number} level
 * @param {Ask} ask
 * @returns {Promise<DescribedSet>}
 */
export async function describeSet(distribution, position, level, ask) {
  const call = { route: 'moments', body: { distribution, level } };
  return { distribution, summary: await ask(call), position, call };
}

/**
 * The sets that are not selected. Their fields are not on show, so one that is refused is left out and named.
 * @param {State} state
 * @param {Ask} ask
 */
export async function describeOthers({ sets, selected, level }, ask) {
  const positions = [...sets.keys()].filter((position) => position !== selected);
  const outcomes = await Promise.allSettled(
    positions.map(async (position) => {
      if (holdsUnread(sets[position])) throw new Refusal('it has a value that cannot be read');
      return describeSet(sets[position], position, level, ask);
    }),
  );
  const omissions = outcomes.flatMap((outcome, index) => {
    if (outcome.status === 'fulfilled') return [];
    if (!(outcome.reason instanceof Refusal)) throw outcome.reason;
    return { detail: `Set ${positions[index] + 1} is not drawn: ${messageOf(outcome.reason)}.` };
  });
  return { others: outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : [])), omissions };
}
