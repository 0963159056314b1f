/** Reads typed or pasted data. Whatever could be read two ways raises a question instead. */

export class Question extends Error {}

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MISSING = /^(na|n\/a|nan|null|none|nil|missing|inf|infinity|#.*[!?]|#n\/a|[-.?]*)$/i;
/** 1,5 and 1.234,5; 1,234.5 and 1,234,567; 1,23,456. */
const COMMA_IN_NUMBER = /^[+-]?((\d*|\d{1,3}(\.\d{3})+),\d+(e[+-]?\d+)?|[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?)$/i;
/** Locales group thousands with no-break and thin spaces. */
const NARROW_GROUPING = /\d[\u00a0\u2009\u202f]\d{3}(?!\d)/;
const SPACED_GROUPING = /^[+-]?\d{1,3}( \d{3})+([.,]\d+)?$/;
const OUTCOMES = new Map(Object.entries({ true: 1, yes: 1, false: 0, no: 0 }));

/** @param {string} text */
const shown = (text) => `“${text.length > 30 ? `${text.slice(0, 30)}…` : text}”`;

/** @param {string} cell */
const unquoted = (cell) => (/^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"').trim() : cell);

/**
 * Splits at separators outside double quotes.
 * @param {string} line
 * @param {RegExp} separator matches one character
 */
function split(line, separator) {
  const cells = [''];
  let isQuoted = false;
  for (const character of line) {
    if (character === '"') isQuoted = !isQuoted;
    if (!isQuoted && separator.test(character)) cells.push('');
    else cells[cells.length - 1] += character;
  }
  return cells.map((cell) => cell.trim());
}

/** @param {string} text */
function questionCommas(text) {
  if (!COMMA_IN_NUMBER.test(text)) return;
  throw new Question(
    `Is ${shown(text)} one number or several? Write decimals with a point, leave out thousands separators, ` +
      'and put a space after a comma between values.',
  );
}

/** @param {string} text */
const withPlainMinus = (text) => text.replaceAll('\u2212', '-');

/** @param {string} text one number @returns {number} */
export function parseNumber(text) {
  const plain = withPlainMinus(text.trim());
  questionCommas(plain);
  if (plain === '') throw new Question('A value is missing. Fill it in; a blank is not read as 0.');
  if (MISSING.test(plain)) throw new Question(`${shown(plain)} is not a value. Remove it or fill it in.`);
  if (!NUMBER.test(plain)) throw new Question(`${shown(plain)} is not a number.`);
  if (!Number.isFinite(Number(plain))) throw new Question(`${shown(plain)} is too large.`);
  return Number(plain);
}

/** @param {string} line @param {boolean} isAlone whether it is the only line of values @returns {string[]} */
function numberCells(line, isAlone) {
  const plain = withPlainMinus(line);
  if (NARROW_GROUPING.test(plain) || (!isAlone && SPACED_GROUPING.test(plain.trim()))) throw spaceInNumber(line);
  // A list may go on after a comma at the end of a line.
  const row = plain.replace(/,\s*$/, '');
  for (const word of split(row, /[\s;]/)) questionCommas(word.replace(/,$/, ''));
  const cells = split(row, /[\t;,]/);
  if (!isAlone && /[\t;]|,\S/.test(row) && cells.length > 1) throw severalColumns();
  return cells.flatMap((cell) => (cell === '' ? [''] : split(cell, /\s/).filter(Boolean))).map(unquoted);
}

/** @param {string} text */
const spaceInNumber = (text) =>
  new Question(`Does the space in ${shown(text.trim())} separate thousands? Remove it, or use a comma and a space.`);

const severalColumns = () => new Question('This looks like several columns. Which is the data? Paste only that one.');

/** @param {string} line @param {boolean} isAlone @param {string[]} labels */
function labelCells(line, isAlone, labels) {
  if (labels.includes(line.trim())) return [line.trim()];
  if (!isAlone && split(line, /\t/).length > 1) throw severalColumns();
  const cells = split(line.replace(/,\s*$/, ''), /[\t,]/).map(unquoted);
  if (cells.includes('')) throw new Question('A label is missing. Fill it in or remove the gap.');
  return cells;
}

/** @param {string} line @param {Model['values']} kind @param {string[]} labels */
function isHeader(line, kind, labels) {
  const cells = split(line, /[\t;,]/).map(unquoted);
  if (kind === 'labels') return labels.length > 0 && ![line.trim(), ...cells].some((cell) => labels.includes(cell));
  const [firstWord] = cells[0].split(/\s/);
  const isOutcome = cells[0].split(/\s+/).every((word) => OUTCOMES.has(word.toLowerCase()));
  return /^[([%#_]? ?\p{L}/u.test(cells[0]) && !MISSING.test(firstWord) && !isOutcome;
}

/**
 * @param {string} text a column, a row or a list
 * @param {Model['values']} kind
 * @param {string[]} [labels] the possible labels, by which a header is told from a first value
 * @returns {{values: Datum[], header: string | null}}
 */
export function parseData(text, kind, labels = []) {
  const lines = text
    .replace(/^\ufeff/, '')
    .split(/\r\n|[\r\n]/)
    .map((line, index) => ({ line, number: index + 1 }))
    .filter(({ line }) => line.trim() !== '');
  const hasSeveralLines = lines.length > 1;
  const header = hasSeveralLines && isHeader(lines[0].line, kind, labels) ? lines.shift() : undefined;
  const isAlone = lines.length === 1 && !(header && /[\t;]/.test(header.line));

  /** @param {string} cell */
  const number = (cell) => (kind === 'binary' ? OUTCOMES.get(cell.toLowerCase()) : undefined) ?? parseNumber(cell);
  /** @param {string} line @returns {Datum[]} */
  const read = (line) =>
    kind === 'labels' ? labelCells(line, isAlone, labels) : numberCells(line, isAlone).map(number);

  const values = lines.flatMap(({ line, number }) => {
    try {
      return read(line);
    } catch (error) {
      throw error instanceof Question && hasSeveralLines ? new Question(`Line ${number}: ${error.message}`) : error;
    }
  });
  return { values, header: header ? unquoted(header.line.trim()) : null };
}

/** A field that most often holds one total, where 1 200 is as likely one number as two. @param {string} text */
export function parseTotals(text) {
  if (SPACED_GROUPING.test(text.trim())) throw spaceInNumber(text);
  return parseData(text, 'numbers').values;
}

/** The text that `parseData` reads back as `values`. @param {Datum[]} values */
export const formatList = (values) =>
  values.map((value) => (/[",\t]/.test(String(value)) ? `"${String(value).replaceAll('"', '""')}"` : value)).join(', ');
