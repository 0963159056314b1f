/** Turns the service's refusal of a table from the terms of a request to those of the form. */

import { Refusal } from '../lib/api.js';
import { capitalized } from '../lib/format.js';
import { inPageWords } from '../lib/wording.js';
import { LIST_COLUMN } from './typed-line.js';

const LIST_PLACE = new RegExp(`^the column "${LIST_COLUMN}" at line (\\d+)`);

/** @param {Refusal} refusal @param {Reading} reading @param {string} pointer the field that is to show it */
export function reworded({ message }, reading, pointer) {
  const offersLabels = Object.keys(reading.outcomes).length > 0;
  const advised = inPageWords(message)
    .replace(/send "missing": "drop" to leave such rows out$/, 'drop such rows below')
    .replace(/ with "decimal"(: "\." or ",")?$/, ' below')
    .replace(/, or count one label with "equals"$/, offersLabels ? ', or choose the label that counts below' : '');
  // A list's table has a header line that the user did not type.
  const placed = reading.isList ? advised.replace(LIST_PLACE, (_, line) => `value ${line - 1}`) : advised;
  return new Refusal(capitalized(placed), pointer);
}
