/** A list on one line: where its items part. What they mean is decided elsewhere. */

/** The first that a line has is its separator, so an item may hold any of the later ones. */
const SEPARATORS = { numbers: ['\t', ';', ', ', ' ', ','], labels: ['\t', ', ', ','] };

const QUOTATION = /("[^"]*")/;

/** @param {string} text */
export const inQuotes = (text) => `"${text.replaceAll('"', '""')}"`;

/** @param {string} item */
const unquoted = (item) => (/^".*"$/.test(item) ? item.slice(1, -1).replaceAll('""', '"') : item);

/** @param {string} line @param {string} separator */
function splitOutsideQuotes(line, separator) {
  const items = [''];
  for (const [index, stretch] of line.split(QUOTATION).entries()) {
    const isQuotation = index % 2 === 1;
    const [continuation, ...following] = isQuotation ? [stretch] : stretch.split(separator);
    items[items.length - 1] += continuation;
    for (const item of following) items.push(item);
  }
  return items;
}

/**
 * @param {string} line
 * @param {keyof typeof SEPARATORS} kind
 * @returns {{items: string[], separator: string | undefined}}
 */
export function splitList(line, kind) {
  // A list that is still being typed ends with its separator. A tab at either end is an empty cell.
  const list = line.replace(/^ +/, '').replace(/[,;]? *$/, '');
  if (list.trim() === '') return { items: [], separator: undefined };
  const outsideQuotes = list.split(QUOTATION).filter((_, index) => index % 2 === 0);
  const separator = SEPARATORS[kind].find((mark) => outsideQuotes.some((stretch) => stretch.includes(mark)));
  const pieces = separator ? splitOutsideQuotes(list, separator) : [list];
  const items = separator === ' ' ? pieces.filter(Boolean) : pieces;
  return { items: items.map((item) => unquoted(item.trim())), separator };
}

/** The line that `splitList` reads back as `values`. @param {Datum[]} values */
export const formatList = (values) =>
  values.map((value) => (/[",;\t]/.test(String(value)) ? inQuotes(String(value)) : value)).join(', ');
