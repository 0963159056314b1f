/** Reads a paste or a file through `/table`: its columns, and the values of those that were picked for each role. */

import { Refusal } from '../lib/api.js';
import { distinctLabels, inspect } from './inspect.js';
import { fileTable, textTable } from './sources.js';
import { LIST_COLUMN, onlyLine, tabulateLine } from './typed-line.js';
import { reworded } from './wording.js';

/** The list of a `/table` request that reads each kind. */
const LISTS = /** @type {const} */ ({ binary: 'numbers', numbers: 'numbers', counts: 'counts', labels: 'labels' });

/** @param {TableEntry} entry */
export const isBlank = ({ text, file }) => !file && text.trim() === '';

/** Whether one column is enough, which then plays the first role. @param {Role[]} roles */
export const takesOneColumn = (roles) => roles.slice(1).every(({ optional }) => optional);

/** @param {TableEntry} entry @param {Role[]} roles @param {Reading} reading */
function tableOf({ text, file, picks = {} }, roles, reading) {
  if (file) return fileTable(file);
  const line = takesOneColumn(roles) ? onlyLine(text) : undefined;
  return line === undefined ? textTable(text) : tabulateLine(reading, line, roles[0], picks);
}

/**
 * In a pasted column of words, nothing in the spelling tells a header from a first value.
 * @param {Table} table
 * @param {TableAnswer} outline
 * @param {Role} role
 */
async function isHeaderAValue(table, { header, columns }, { kind, labels = [] }) {
  const [{ name, type }] = columns;
  if (!header || columns.length > 1 || type !== 'text') return false;
  if (kind === 'labels') return labels.length === 0 || labels.includes(name);
  return (await distinctLabels(table, {}, name)).includes(name);
}

/** @param {TableColumn} column @param {Role} role */
const suits = ({ type }, { kind }) => (kind === 'labels' ? type === 'text' : type === 'number' || type === 'boolean');

/** The user's choice, or else the only column that could serve. @param {TableColumn[]} columns @param {Role} role @param {Picks} picks */
function pickedColumns(columns, role, picks) {
  const chosen = columns.filter(({ name }) => picks.columns?.[role.key]?.includes(name));
  const isDeclined = picks.columns?.[role.key]?.includes('');
  const mayStayOpen = role.several || (role.optional && (!role.guessed || isDeclined));
  if (chosen.length > 0 || mayStayOpen) return chosen;
  const suitable = columns.filter((column) => suits(column, role));
  return suitable.length === 1 ? suitable : [];
}

/** Each of a role's several columns has its own label that counts. @param {Role} role @param {string} column */
export const outcomeKey = ({ key, several }, column) => (several ? `${key}/${column}` : key);

/** @param {Reading} reading @param {Table} table @param {Role[]} roles @param {Picks} picks */
async function pickColumns(reading, table, roles, picks) {
  const { columns, options } = reading;
  const leavesNoChoice = columns.length === 1 && takesOneColumn(roles);
  for (const role of roles) {
    const unasked = role === roles[0] ? columns : [];
    const picked = leavesNoChoice ? unasked : pickedColumns(columns, role, picks);
    reading.picked[role.key] = picked.map(({ name }) => ({ column: name }));
    for (const [index, { name, type }] of picked.entries()) {
      if (role.kind !== 'binary' || type !== 'text') continue;
      const key = outcomeKey(role, name);
      reading.outcomes[key] = await distinctLabels(table, options, name);
      reading.picked[role.key][index].equals = reading.outcomes[key].find((label) => label === picks.equals?.[key]);
    }
  }
  const open = roles.find(({ key, optional }) => !optional && reading.picked[key].length === 0);
  if (open) throw new Refusal(`Choose the ${open.label.toLowerCase()} below.`);
}

/** @param {Reading} reading @param {Table} table @param {Role[]} roles */
async function fetchValues(reading, table, roles) {
  /** @type {Record<'numbers' | 'counts' | 'labels', ColumnReference[]>} */
  const lists = { numbers: [], counts: [], labels: [] };
  for (const { key, kind } of roles) lists[LISTS[kind]].push(...reading.picked[key]);
  const answer = await inspect(table, { ...reading.options, ...lists });
  for (const { key, kind } of roles) {
    const list = LISTS[kind];
    reading.values[key] = reading.picked[key].map((column) => answer[list][lists[list].indexOf(column)]);
  }
  reading.dropped = answer.rows - (Object.values(reading.values).flat()[0]?.length ?? answer.rows);
}

/** @param {Reading} reading filled in step by step @param {TableEntry} entry @param {Role[]} roles */
async function fillIn(reading, entry, roles) {
  const picks = entry.picks ?? {};
  const { options } = reading;
  const table = await tableOf(entry, roles, reading);
  // Naming a list's column says which line is its header, whatever the items look like.
  const named = reading.isList ? { labels: [{ column: LIST_COLUMN }], missing: 'drop' } : {};
  const fetchOutline = () => inspect(table, { decimal: options.decimal, header: options.header, ...named });
  let outline = await fetchOutline();
  if (!entry.file && options.header === undefined && (await isHeaderAValue(table, outline, roles[0]))) {
    options.header = false;
    outline = await fetchOutline();
  }
  Object.assign(reading, { table, columns: outline.columns, rows: outline.rows, hasHeader: outline.header });
  await pickColumns(reading, table, roles, picks);
  await fetchValues(reading, table, roles);
}

/**
 * A refusal is part of the result, since the columns found before it are how the user puts it right.
 * @param {TableEntry} entry
 * @param {Role[]} roles
 * @param {string} pointer the field that is to show a refusal
 * @returns {Promise<Reading>}
 */
export async function readTable(entry, roles, pointer) {
  const { decimal, header, missing } = entry.picks ?? {};
  const options = { decimal, header, missing };
  /** @type {Reading} */
  const reading = { options, columns: [], rows: 0, dropped: 0, picked: {}, outcomes: {}, values: {} };
  try {
    if (!isBlank(entry)) await fillIn(reading, entry, roles);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    reading.refusal = reworded(error, reading, pointer);
  }
  return reading;
}

/** As `readTable`, but throws its refusal. @param {TableEntry} entry @param {Role[]} roles @param {string} pointer */
export async function requireTable(entry, roles, pointer) {
  const reading = await readTable(entry, roles, pointer);
  if (reading.refusal) throw reading.refusal;
  return reading;
}

/** A request that sends the table. @param {string} route @param {Values} body @param {Reading} reading @returns {Call} */
export const tableCall = (route, body, { table, options }) => ({ route, body: { ...body, ...options }, table });
