/** The choice of what kind of data a view's table holds. */

import { selectField } from '../ui/fields.js';

/**
 * The example follows the kind until the user changes it.
 * @template {string} Key
 * @param {Record<NoInfer<Key>, string> & { table: TableEntry }} state
 * @param {Page} page
 * @param {object} choice
 * @param {Key} choice.key where the state holds the kind
 * @param {string} choice.label
 * @param {Record<string, { title: string, hint: string }>} choice.kinds
 * @param {(kind: string) => TableEntry} choice.exampleTable
 */
export function kindField(state, page, { key, label, kinds, exampleTable }) {
  /** @type {Record<Key, string>} */
  const chosen = state;
  const options = Object.entries(kinds).map(([kind, { title }]) => [kind, title]);
  /** @param {string} kind */
  const choose = (kind) => {
    const isExample = !state.table.file && state.table.text === exampleTable(chosen[key]).text;
    chosen[key] = kind;
    if (!isExample) return page.rebuild();
    state.table = exampleTable(kind);
    return page.startAfresh();
  };
  return selectField({ label, pointer: '/likelihood', hint: kinds[chosen[key]].hint }, options, chosen[key], choose);
}
