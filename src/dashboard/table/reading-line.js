/** The sentence that says what was read. */

import { formatCount, formatNumber, formatQuotation } from '../lib/format.js';

const VALUES_SHOWN = 4;

/** Enough to show where the decimal mark fell. */
const DIGITS_SHOWN = 10;

/** @param {Datum[]} values */
function firstValues(values) {
  const first = values
    .slice(0, VALUES_SHOWN)
    .map((value) => (typeof value === 'number' ? formatNumber(value, DIGITS_SHOWN) : formatQuotation(value)));
  return [...first, ...(values.length > first.length ? ['…'] : [])].join(', ');
}

/** @param {Reading} reading @param {Role} role the one whose values are counted */
export function describeReading({ refusal, values, picked, hasHeader, isList, dropped }, { key }) {
  if (refusal) return 'No values read';
  const read = values[key]?.[0] ?? [];
  const header = hasHeader && !isList ? `, under the header “${picked[key][0]?.column}”` : '';
  const preview = read.length > 0 ? `: ${firstValues(read)}` : '';
  const omission = dropped > 0 ? ` (${formatCount(dropped, 'row')} dropped)` : '';
  return `${formatCount(read.length, 'value')} read${header}${preview}${omission}`;
}
