/** The entry of observations: pasted values, or the summary that the model accepts. */

import { modelWithKey } from '../lib/catalogue.js';
import { giveAs, parseValues, summaryInUse } from '../lib/data-entry.js';
import { el } from '../lib/dom.js';
import { formatCount } from '../lib/format.js';
import { Question } from '../lib/parse-data.js';
import { field, selectField } from './fields.js';
import { parameterFields } from './parameter-form.js';

/** @param {string} text @param {ModelChoice} choice */
function describeReading(text, choice) {
  try {
    const { values, header } = parseValues(text, choice);
    return `${formatCount(values.length, 'value')} read${header === null ? '' : `, under the header “${header}”`}`;
  } catch (error) {
    if (error instanceof Question) return 'No values read';
    throw error;
  }
}

/**
 * @param {DataEntry} entry
 * @param {ModelChoice} choice
 * @param {{page: Page, pointer: string}} place
 */
export function dataFields(entry, choice, { page, pointer }) {
  const model = modelWithKey(choice.model);
  const summary = summaryInUse(entry, model);
  const forms = [
    ['values', 'Each value'],
    ['summary', `A summary: ${model.summary.map(({ name }) => name).join(', ')}`],
  ];
  const formChoice = selectField({ label: 'Given as' }, forms, summary ? 'summary' : 'values', (form) => {
    giveAs(entry, form === 'summary');
    page.rebuild();
  });
  if (summary) return [formChoice, ...parameterFields(model.summary, summary, { page, pointer, plain: true })];
  const placeholder = 'Type values, or paste a column from a spreadsheet';
  const input = el('textarea', { value: entry.text, rows: 4, spellcheck: false, placeholder });
  const reading = el('output', { className: 'reading' }, describeReading(entry.text, choice));
  input.oninput = () => {
    entry.text = input.value;
    reading.textContent = describeReading(entry.text, choice);
    page.redraw();
  };
  return [...(model.summary.length > 0 ? [formChoice] : []), field({ label: 'Values', pointer }, input, reading)];
}
