/** Arms that come from one table: a column of values, and a column that names each row's arm. */

import { Refusal } from '../lib/api.js';
import { valuesRole } from '../lib/data-entry.js';
import { fileChooser } from '../table/file-chooser.js';
import { labelOptions } from '../table/pick-fields.js';
import { tablePicker } from '../table/picker.js';
import { requireTable, tableCall } from '../table/read.js';
import { reworded } from '../table/wording.js';
import { group, selectField, setterFor } from '../ui/fields.js';
import { askComparison } from './compare-request.js';

/** @typedef {import('./compare.js').State} State */

const POINTER = '/arms';

const SOURCES = [
  ['entries', 'An entry for each arm'],
  ['table', 'One table of all arms'],
];

/** @param {State} state @returns {Role[]} */
const rolesFor = (state) => [valuesRole(state), { key: 'arms', label: 'Column of arms', kind: 'labels' }];

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** More than `/compare` takes, which it says itself. Sorting a million identifiers would stall the page. */
const MOST_ARMS_SORTED = 10_000;

/** @param {Reading} reading */
function armNames({ values }) {
  const names = [...new Set(/** @type {string[]} */ (values.arms?.[0] ?? []))];
  return names.length > MOST_ARMS_SORTED ? names : names.sort(byName);
}

/** @param {State} state @param {string[]} names */
const baselineAmong = (state, names) => (names.includes(state.tableBaseline) ? state.tableBaseline : names[0]);

/** @param {State} state @param {Page} page */
function tableFields(state, page) {
  /** @param {Reading} reading */
  const moreFields = (reading) => {
    const names = armNames(reading);
    if (names.length === 0) return [];
    const choose = setterFor(state, page.redraw)('tableBaseline');
    return [selectField({ label: 'Baseline' }, labelOptions(names), baselineAmong(state, names), choose)];
  };
  const placeholder = 'Paste columns from a spreadsheet, with their names';
  return tablePicker(state.table, rolesFor(state), { page, pointer: POINTER, label: 'Table', placeholder, moreFields });
}

/** @param {State} state @param {Page} page */
export function sourceGroup(state, page) {
  const isInUse = state.source === 'table';
  return group(
    { label: 'Data' },
    selectField({ label: 'Arms from' }, SOURCES, state.source, setterFor(state, page.rebuild)('source')),
    fileChooser(state.table, page, { isInUse, use: () => (state.source = 'table') }),
    ...(isInUse ? tableFields(state, page) : []),
  );
}

/** @param {State} state */
export const readArmsTable = (state) => requireTable(state.table, rolesFor(state), POINTER);

/** A plan's arms each carry their own assumption, so they are listed one by one. @param {Reading} reading @param {string[]} names */
export function listedArms({ values }, names) {
  const [[observed], [armOfRow]] = [values.values, values.arms];
  return names.map((name) => ({ name, data: observed.filter((_, row) => armOfRow[row] === name) }));
}

/** The service splits the table, so no row passes through the request. @param {State} state @param {Reading} reading @param {Ask} ask */
export async function fetchTableComparison(state, reading, ask) {
  const [by] = reading.picked.arms;
  const [data] = reading.picked.values;
  const baseline = baselineAmong(state, armNames(reading));
  const callFor = (/** @type {Values} */ body) => tableCall('compare', body, reading);
  try {
    return await askComparison(state, { arms: { by: by.column, data }, baseline }, callFor, ask);
  } catch (error) {
    const isAboutTable = error instanceof Refusal && error.pointer.startsWith(POINTER);
    throw isAboutTable ? reworded(error, reading, POINTER) : error;
  }
}
