/** A histogram that grows, on axes that hold. */

import { formatChance, formatCount } from '../lib/format.js';
import { colour, faded } from './colours.js';
import { bars } from './curves.js';

/** @typedef {ReturnType<typeof import('../lib/numbers.js').binsOver>} Bins */

/** @param {number[]} values @param {number} total @param {Bins} bins */
function heightsOf(values, total, { widths, indexOf }) {
  const counts = widths.map(() => 0);
  for (const index of values.map(indexOf)) if (index >= 0) counts[index] += 1;
  return counts.map((count, index) => count / (total * widths[index]));
}

/**
 * Shares of all the values per unit of x, so the bars fill a density as the values arrive.
 * @param {string} name
 * @param {number[]} values
 * @param {number} shown how many of them have arrived
 * @param {Bins} bins
 * @returns {{trace: Trace, top: number}} `top` is the tallest bar once all have arrived
 */
export function histogram(name, values, shown, bins) {
  const final = heightsOf(values, values.length, bins);
  const heights = shown < values.length ? heightsOf(values.slice(0, shown), values.length, bins) : final;
  const widths = bins.widths.map((width) => 0.92 * width);
  return { trace: bars(name, bins.centres, heights, faded(colour('neutral'), 0.45), widths), top: Math.max(...final) };
}

/** @param {number} shown @param {number} total @param {string} noun */
export const growthNote = (shown, total, noun) =>
  shown < total && `The bars are shares of all ${formatCount(total, noun)}, so they grow as more arrive`;

/** Tells of the draws that a plot leaves out. @param {number} count @param {number} total @param {string} where */
export const outsideNote = (count, total, where) =>
  count > 0 &&
  `${formatCount(count, 'draw')} (${formatChance(count / total)}) ${count === 1 ? 'lies' : 'lie'} ${where}`;
