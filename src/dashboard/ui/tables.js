/** Tables of figures, and warnings. */

import { el } from '../lib/dom.js';
import { capitalized, formatInterval, formatLevel, formatNumber, formatWithin } from '../lib/format.js';
import { isJoint } from '../lib/summary.js';
import { inPageWords } from '../lib/wording.js';

/** The figures that are values of the variable. */
const PLACES = ['mean', 'median', 'mode'];

/** With more columns, a narrow card lists each row's cells under its name. */
const MOST_NARROW_COLUMNS = 4;

/** @param {string} text @param {string} [heading] */
function cell(text, heading = '') {
  const element = el('td', {}, text);
  element.dataset.heading = heading;
  return element;
}

/** @param {string[]} headings none for a list of names and values @param {string[][]} rows each led by its heading */
export function table(headings, rows) {
  const head = el('tr', {}, ...headings.map((text) => (text ? el('th', { scope: 'col' }, text) : el('td'))));
  const body = rows.map(([name, ...cells]) =>
    el('tr', {}, el('th', { scope: 'row' }, name), ...cells.map((text, index) => cell(text, headings[index + 1]))),
  );
  const parts = [...(headings.length > 0 ? [el('thead', {}, head)] : []), el('tbody', {}, ...body)];
  const className = headings.length > MOST_NARROW_COLUMNS ? 'table wide' : 'table';
  return el('div', { className }, el('table', {}, ...parts));
}

/** @param {ScalarSummary[]} summaries one a column @returns {string[][]} */
function figureRows(summaries) {
  const names = /** @type {const} */ ([
    'mean',
    'median',
    'mode',
    'sd',
    'variance',
    'skewness',
    'excess_kurtosis',
    'entropy',
  ]);
  const level = formatLevel(summaries[0].level);
  const rows = names
    .filter((name) => name in summaries[0])
    .map((name) => [
      capitalized(name.replace('_', ' ')),
      ...summaries.map((summary) =>
        PLACES.includes(name) ? formatWithin(summary[name], summary.interval) : formatNumber(summary[name]),
      ),
    ]);
  rows.push([`${level} interval`, ...summaries.map(({ interval }) => formatInterval(interval))]);
  if ('hdi' in summaries[0]) rows.push([`${level} HDI`, ...summaries.map(({ hdi }) => formatInterval(hdi))]);
  return rows;
}

/** Joint, marginal and conditional figures are kept apart, each under its own name. @param {Summary} summary */
export function summaryTables(summary) {
  if (!isJoint(summary)) return [table([], figureRows([summary]))];
  const names = Object.keys(summary.marginals);
  const rows = figureRows(names.map((name) => summary.marginals[name].summary));
  rows.push([
    'Joint mode',
    ...names.map((name) => formatWithin(summary.mode[name], summary.marginals[name].summary.interval)),
  ]);
  const others = Object.entries({
    'Joint entropy': summary.entropy,
    'Variance of mu given E[lambda]': summary.mu_given_mean_lambda?.summary.variance,
    'Mean of the data’s sd': summary.sigma?.mean,
  }).flatMap(([name, value]) => (value === undefined ? [] : [[name, formatNumber(value)]]));
  return [table(['Marginal', ...names], rows), ...(others.length > 0 ? [table([], others)] : [])];
}

/** @param {Warning[]} warnings */
export const warningNotices = (warnings) =>
  warnings.map(({ detail }) => el('p', { className: 'notice', role: 'status' }, capitalized(inPageWords(detail))));
