/** Lays out one card for each variable of a distribution. */

import { variablesOf } from '../lib/summary.js';

/** A Dirichlet may have thousands of categories. */
const MOST_CARDS = 12;

/** The variables that get a card. @param {Described} described */
export const shownVariables = (described) => variablesOf(described).slice(0, MOST_CARDS);

/** Says so if some variables have no card. @param {Described} described */
export function omissionNote(described) {
  const { length } = variablesOf(described);
  return length > MOST_CARDS ? `The first ${MOST_CARDS} of ${length} variables are plotted` : undefined;
}

/** The size at which cards fill their rows. @param {number} count @returns {Panel['size']} */
export const sizeAmong = (count) => (count === 1 ? 'full' : count % 3 === 0 || count > 4 ? 'third' : 'half');
