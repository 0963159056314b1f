/** Lays out one card for each variable of a distribution. */

import { MOST_VARIABLES_SHOWN, variablesOf } from '../lib/summary.js';

/** Says so if some variables have no card. @param {Described} described */
export function omissionNote(described) {
  const { length } = variablesOf(described);
  return length > MOST_VARIABLES_SHOWN
    ? `The first ${MOST_VARIABLES_SHOWN} of ${length} variables are plotted`
    : undefined;
}

/** The size at which cards fill their rows. @param {number} count @returns {Panel['size']} */
export const sizeAmong = (count) => (count === 1 ? 'full' : count % 3 === 0 || count > 4 ? 'third' : 'half');
