/** The region of practical equivalence: the gaps from the baseline that are too small to matter. */

import { unread } from '../lib/unread.js';
import { numberField, selectField, setterFor } from '../ui/fields.js';

/** @typedef {ReturnType<typeof noRegion>} RegionEntry */

const SCALES = [
  ['', 'Not set'],
  ['lift', 'A lift in this range'],
  ['difference', 'A difference in this range'],
];

export const noRegion = () => ({
  scale: /** @type {'' | Region['scale']} */ (''),
  /** In percent. @type {(number | Unread)[]} */
  lift: [-5, 5],
  /** In the data's units, so there is none to suggest. @type {(number | Unread)[]} */
  difference: [unread(''), unread('')],
});

/** @param {RegionEntry} entry edited in place @param {Page} page */
export function regionFields(entry, page) {
  const { scale } = entry;
  const choose = setterFor(entry, page.rebuild)('scale');
  const choice = selectField({ label: 'Too small to matter', pointer: '/rope' }, SCALES, scale, choose);
  if (!scale) return [choice];
  const unit = scale === 'lift' ? ' (%)' : '';
  const setEnd = setterFor(entry[scale], page.redraw);
  const ends = ['Lower end', 'Upper end'].map((name, end) =>
    numberField({ label: name + unit, pointer: `/rope/${scale}/${end}` }, entry[scale][end], setEnd(end)),
  );
  return [choice, ...ends];
}

/** @param {RegionEntry} entry @returns {Region | undefined} */
export function regionOf(entry) {
  const { scale } = entry;
  if (!scale) return undefined;
  const divisor = scale === 'lift' ? 100 : 1;
  return { scale, ends: entry[scale].map((end) => Number(end) / divisor) };
}
