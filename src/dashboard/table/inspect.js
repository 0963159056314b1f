/** Asks `/table`. The picker and the view want the same answers at the same moment, so they share each request. */

import { post } from '../lib/api.js';
import { Recent } from '../lib/recent.js';

/** An answer may hold a million values. */
const ANSWERS_A_TABLE = 6;

/** @type {WeakMap<Table, Recent<Promise<TableAnswer>>>} */
const answersByTable = new WeakMap();

/** @param {Table} table @param {Values} body @returns {Promise<TableAnswer>} */
export function inspect(table, body) {
  const answers = answersByTable.get(table) ?? new Recent(ANSWERS_A_TABLE);
  answersByTable.set(table, answers);
  const key = JSON.stringify(body);
  const answer = answers.keep(key, answers.get(key) ?? post({ route: 'table', body, table }));
  answer.catch(() => answers.forget(key));
  return answer;
}

/** A column's different labels, sorted. @param {Table} table @param {TableOptions} options @param {string} column */
export async function distinctLabels(table, options, column) {
  const { labels } = await inspect(table, { ...options, missing: 'drop', labels: [{ column }] });
  return [...new Set(labels[0])].sort();
}
