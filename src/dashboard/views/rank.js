/** The Rank view: many groups in order, each estimate shrunk toward the rest. */

import { Refusal } from '../lib/api.js';
import { fileChooser } from '../table/file-chooser.js';
import { kindField } from '../table/kind-field.js';
import { tablePicker } from '../table/picker.js';
import { isBlank, requireTable } from '../table/read.js';
import { reworded } from '../table/wording.js';
import { group, levelField, selectField, setterFor } from '../ui/fields.js';
import { noRankingPanel, rankingPanels } from './rank-panels.js';
import { KINDS, exampleTable, rankCall, rawValues, rolesFor } from './rank-table.js';

/** @typedef {ReturnType<typeof initial>} State */

const POINTER = '/groups';
const MOST_LISTED = 200;

const ORDERS = [
  ['descending', 'Highest first'],
  ['ascending', 'Lowest first'],
];

const initial = () => ({ likelihood: 'binomial', table: exampleTable('binomial'), order: 'descending', level: 0.95 });

/** @param {State} state @param {Page} page */
function controls(state, page) {
  const placeholder = 'Paste columns from a spreadsheet, with their names';
  return [
    group(
      { label: 'Model' },
      kindField(state, page, { key: 'likelihood', label: 'Each group has', kinds: KINDS, exampleTable }),
    ),
    group(
      { label: 'Data' },
      fileChooser(state.table, page, { isInUse: true, use: () => {} }),
      ...tablePicker(state.table, rolesFor(state.likelihood), { page, pointer: POINTER, label: 'Table', placeholder }),
    ),
    group(
      { label: 'Options' },
      selectField({ label: 'Order', pointer: '/order' }, ORDERS, state.order, setterFor(state, page.redraw)('order')),
      levelField(state, page),
    ),
  ];
}

/** @param {State} state @param {Context<State>} context @returns {Promise<Panel[]>} */
async function panels({ likelihood, table, order, level }, { ask }) {
  if (isBlank(table)) return [noRankingPanel];
  const reading = await requireTable(table, rolesFor(likelihood), POINTER);
  const call = rankCall(likelihood, { order, level, top: MOST_LISTED }, reading);
  /** @type {Ranking} */
  const { items, overall, warnings } = await ask(call).catch((error) => {
    const isAboutTable = error instanceof Refusal && error.pointer.startsWith(POINTER);
    throw isAboutTable ? reworded(error, reading, POINTER) : error;
  });
  const raws = rawValues(likelihood, items, reading);
  const groups = items.name.map((name, place) => ({
    name,
    raw: raws[place],
    shrunk: items.mean[place],
    interval: [items.lower[place], items.upper[place]],
  }));
  const [names] = reading.values.names;
  const total = likelihood === 'normal' ? names.length : new Set(names).size;
  const first = order === 'ascending' ? 'lowest' : 'highest';
  return rankingPanels({ groups, total, overall, warnings, quantity: KINDS[likelihood].quantity, first, level, call });
}

/** @type {View<State>} */
export const rankView = { title: 'Rank', initial, controls, panels };
