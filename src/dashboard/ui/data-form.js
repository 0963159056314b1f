/** The entry of observations: a table of values, or the summary that the model accepts. */

import { modelWithKey } from '../lib/catalogue.js';
import { giveAs, summaryInUse, valuesRole } from '../lib/data-entry.js';
import { tablePicker } from '../table/picker.js';
import { selectField } from './fields.js';
import { parameterFields } from './parameter-form.js';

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
  const picker = tablePicker(entry, [valuesRole(choice)], { page, pointer, label: 'Values', placeholder });
  return [...(model.summary.length > 0 ? [formChoice] : []), ...picker];
}
