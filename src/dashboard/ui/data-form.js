/** The entry of observations: pasted values, or the summary that the model accepts. */

import { Refusal } from '../lib/api.js';
import { el } from '../lib/dom.js';
import { formatCount } from '../lib/format.js';
import { Question, parseData } from '../lib/parse-data.js';
import { field, selectField } from './fields.js';
import { parameterFields } from './parameter-form.js';

/** @param {Distribution} prior @returns {string[]} */
const labelsOf = (prior) => (prior.components?.[0] ?? prior).labels ?? [];

/** A list of one is a total, and a blank form is no data. @param {Values} summary */
function readSummary(summary) {
  const given = Object.entries(summary).filter(([, value]) => value !== undefined);
  return given.length === 0
    ? []
    : Object.fromEntries(given.map(([name, value]) => [name, value.length === 1 ? value[0] : value]));
}

/**
 * The `data` of a request.
 * @param {DataEntry} entry
 * @param {Model} model
 * @param {Distribution} prior
 * @param {string} pointer
 */
export function readData({ text, summary }, model, prior, pointer) {
  if (summary) return readSummary(summary);
  try {
    return parseData(text, model.values, labelsOf(prior)).values;
  } catch (error) {
    throw error instanceof Question ? new Refusal(error.message, pointer) : error;
  }
}

/** @param {string} text @param {Model} model @param {Distribution} prior */
function describeReading(text, model, prior) {
  try {
    const { values, header } = parseData(text, model.values, labelsOf(prior));
    return `${formatCount(values.length, 'value')} read${header === null ? '' : `, under the header “${header}”`}`;
  } catch (error) {
    if (error instanceof Question) return 'No values read';
    throw error;
  }
}

/**
 * @param {DataEntry} entry
 * @param {Model} model
 * @param {Distribution} prior
 * @param {{page: Page, pointer: string}} place
 */
export function dataFields(entry, model, prior, { page, pointer }) {
  const forms = [
    ['values', 'Each value'],
    ['summary', `A summary: ${model.summary.map(({ name }) => name).join(', ')}`],
  ];
  const formChoice = selectField({ label: 'Given as' }, forms, entry.summary ? 'summary' : 'values', (form) => {
    entry.summary = form === 'summary' ? {} : null;
    page.rebuild();
  });
  if (entry.summary) {
    return [formChoice, ...parameterFields(model.summary, entry.summary, { page, pointer, plain: true })];
  }
  const placeholder = 'Type values, or paste a column from a spreadsheet';
  const input = el('textarea', { value: entry.text, rows: 4, spellcheck: false, placeholder });
  const reading = el('output', { className: 'reading' }, describeReading(entry.text, model, prior));
  input.oninput = () => {
    entry.text = input.value;
    reading.textContent = describeReading(entry.text, model, prior);
    page.redraw();
  };
  return [...(model.summary.length > 0 ? [formChoice] : []), field({ label: 'Values', pointer }, input, reading)];
}
