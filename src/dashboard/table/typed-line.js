/** Makes a table of one typed line, such as `1, 2, 3`. The service says what is a number. */

import { Refusal } from '../lib/api.js';
import { formatQuotation } from '../lib/format.js';
import { inQuotes, splitList } from '../lib/typed-list.js';
import { inspect } from './inspect.js';
import { textTable } from './sources.js';

export const LIST_COLUMN = 'value';

/** As one number, a line of this many items would be a billion or more, so it is a list unless the user says not. */
const ITEMS_OF_A_LIKELY_LIST = 4;

/** No one writes a number in more groups than this. */
const MOST_GROUPS = 6;

/** @param {string} text @returns {string | undefined} its line, if it has just one */
export function onlyLine(text) {
  const lines = text.split(/[\r\n]/).filter((line) => line.trim() !== '');
  return lines.length === 1 ? lines[0] : undefined;
}

/** @param {string[]} items */
const columnOf = (items) => textTable([LIST_COLUMN, ...items.map(inQuotes)].join('\n'));

/** @param {string} line */
async function couldBeOneNumber(line) {
  const { columns } = await inspect(columnOf([line.trim()]), { header: true });
  return columns[0].type === 'number';
}

/**
 * @param {Reading} reading gains the table and its options, and whether the line can be read two ways
 * @param {string} line
 * @param {Role} role
 * @param {Picks} picks
 */
export async function tabulateLine(reading, line, role, picks) {
  const areLabels = role.kind === 'labels';
  const { items, separator } = splitList(line, areLabels ? 'labels' : 'numbers');
  const shown = formatQuotation(line.trim());
  reading.isList = true;
  reading.options.header = true;
  if (!areLabels && separator === ', ' && items.some((item) => /\d,\d/.test(item))) {
    throw new Refusal(`Which commas in ${shown} part the values? Put a space after each, or use semicolons instead.`);
  }
  const mayBeGroups = !areLabels && items.length > 1 && items.length <= MOST_GROUPS;
  reading.isLineAmbiguous = mayBeGroups && (await couldBeOneNumber(line));
  if (reading.isLineAmbiguous) {
    reading.line = picks.line ?? (items.length >= ITEMS_OF_A_LIKELY_LIST ? 'several' : undefined);
    if (!reading.line) throw new Refusal(`Is ${shown} one number or several? Say which below.`);
  }
  const isOneNumber = reading.line === 'one';
  // As in a CSV file, commas between the values leave the point as the decimal mark. But 1.000 is no way to count 1.
  if (!isOneNumber && separator?.includes(',') && role.kind !== 'counts') reading.options.decimal ??= '.';
  return columnOf(isOneNumber ? [line.trim()] : items);
}
