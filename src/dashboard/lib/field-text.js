/** Reads a setting's field. It takes plain numbers only, and questions every other spelling. Data goes to `/table`. */

import { formatQuotation } from './format.js';
import { splitList } from './typed-list.js';

export class Question extends Error {}

const PLAIN_NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Lists such as 1,5 and 1 200, which someone may have meant as one number. */
const LIKE_ONE_NUMBER = /^[+-]?([\d.]*,\d+|\d{1,3}(([, ]\d{2,3})*[, ]\d{3})([.,]\d+)?)$/;

/** @param {string} text */
const oneOrSeveral = (text) =>
  new Question(
    `Is ${formatQuotation(text)} one number or several? Write decimals with a point, leave out thousands ` +
      'separators, and put a comma and a space between values.',
  );

/** @param {string} text */
export function parseNumber(text) {
  const plain = text.trim().replaceAll('\u2212', '-');
  if (plain === '') throw new Question('A value is missing. Fill it in; a blank is not read as 0.');
  if (LIKE_ONE_NUMBER.test(plain)) throw oneOrSeveral(plain);
  if (!PLAIN_NUMBER.test(plain)) throw new Question(`${formatQuotation(plain)} is not a plain number, such as 1234.5.`);
  if (!Number.isFinite(Number(plain))) throw new Question(`${formatQuotation(plain)} is too large.`);
  return Number(plain);
}

/** @param {string} text */
export function parseNumbers(text) {
  if (LIKE_ONE_NUMBER.test(text.trim())) throw oneOrSeveral(text.trim());
  return splitList(text, 'numbers').items.map(parseNumber);
}

/** Numbers, or true and false for 1 and 0. @param {string} text */
export const parseOutcomes = (text) => parseNumbers(text.replace(/\btrue\b/gi, '1').replace(/\bfalse\b/gi, '0'));

/** Semicolons part the rows. One row of several numbers is a diagonal. @param {string} text */
export function parseMatrix(text) {
  const rows = text
    .split(';')
    .map(parseNumbers)
    .filter((row) => row.length > 0);
  return rows.length === 1 && rows[0].length > 1 ? rows[0] : rows;
}

/** @param {string} text */
export function parseLabels(text) {
  const { items } = splitList(text, 'labels');
  if (items.includes('')) throw new Question('A label is missing. Fill it in or remove the gap.');
  return items;
}
