/** The controls that a reading calls for: its columns, a menu for each role, and the ways out of a refusal. */

import { el } from '../lib/dom.js';
import { formatCount } from '../lib/format.js';
import { checkbox, group, selectField } from '../ui/fields.js';
import { table } from '../ui/tables.js';
import { outcomeKey, takesOneColumn } from './read.js';

/** @typedef {(change: Picks) => void} Pick */

/** A column of identifiers has a label a row. */
const MOST_LABELS_OFFERED = 200;

const UNCHOSEN = ['', 'Choose…'];
const AUTOMATIC = ['', 'As the table shows'];
const DECIMAL_MARKS = [AUTOMATIC, ['.', 'A point: 1,234.5'], [',', 'A comma: 1.234,5']];
const FIRST_ROWS = [AUTOMATIC, ['true', 'Names'], ['false', 'Values']];
const LINE_READINGS = [UNCHOSEN, ['one', 'One number'], ['several', 'Several values']];

/** @param {string[]} labels */
export const labelOptions = (labels) => labels.slice(0, MOST_LABELS_OFFERED).map((label) => [label, label]);

/** @param {Reading} reading */
function columnList({ columns, rows }) {
  const cells = columns.map(({ name, type, missing }) => [name, type, missing.toLocaleString('en')]);
  const ariaLabel = `${formatCount(columns.length, 'column')} of ${formatCount(rows, 'row')}`;
  const list = table(['Column', 'Type', 'Missing'], cells);
  return el('section', { className: 'columns', ariaLabel, tabIndex: 0 }, list);
}

/** @param {Role} role @param {Reading} reading @param {Picks} picks @param {Pick} pick */
function columnField({ key, label, several, optional }, { columns, picked }, picks, pick) {
  const names = columns.map(({ name }) => name);
  const chosen = (picked[key] ?? []).map(({ column }) => column);
  /** @param {string[]} next */
  const choose = (next) => pick({ columns: { ...picks.columns, [key]: next } });
  if (!several) {
    const options = [optional ? ['', 'None'] : UNCHOSEN, ...names.map((name) => [name, name])];
    return selectField({ label }, options, chosen[0] ?? '', (name) => choose([name]));
  }
  /** @param {string} name */
  const box = (name) =>
    checkbox(name, chosen.includes(name), (isChecked) => {
      const others = (picks.columns?.[key] ?? []).filter((other) => other !== name);
      choose(isChecked ? [...others, name] : others);
    });
  return group({ label }, ...names.map(box));
}

/** @param {Role} role @param {Reading} reading @param {Picks} picks @param {Pick} pick */
function outcomeFields(role, { outcomes, picked }, picks, pick) {
  return (picked[role.key] ?? []).flatMap(({ column, equals = '' }) => {
    const key = outcomeKey(role, column);
    if (!outcomes[key]) return [];
    const label = role.several ? `Label that counts in ${column}` : 'Label that counts';
    const labelling = { label, hint: 'It is read as 1, and every other label as 0' };
    const choose = (/** @type {string} */ chosen) => pick({ equals: { ...picks.equals, [key]: chosen } });
    return [selectField(labelling, [UNCHOSEN, ...labelOptions(outcomes[key])], equals, choose)];
  });
}

/** @param {Reading} reading @param {Picks} picks @param {Pick} pick */
function missingFields({ columns, picked }, picks, pick) {
  const used = Object.values(picked).flatMap((references) => references.map(({ column }) => column));
  const hasGaps = columns.some(({ name, missing }) => missing > 0 && used.includes(name));
  const setDropping = (/** @type {boolean} */ drops) => pick({ missing: drops ? 'drop' : undefined });
  return hasGaps ? [checkbox('Drop rows with a missing cell', picks.missing === 'drop', setDropping)] : [];
}

/** @param {Reading} reading @param {Picks} picks @param {Pick} pick */
function spellingFields({ isList, isLineAmbiguous, line, table, refusal }, picks, pick) {
  const isMarkInQuestion = picks.decimal !== undefined || /decimal/.test(refusal?.message ?? '');
  const isRowInQuestion = !isList && (table !== undefined || picks.header !== undefined);
  const setLine = (/** @type {any} */ choice) => pick({ line: choice || undefined });
  const setMark = (/** @type {any} */ mark) => pick({ decimal: mark || undefined });
  const setRow = (/** @type {string} */ choice) => pick({ header: choice ? choice === 'true' : undefined });
  return [
    isLineAmbiguous && selectField({ label: 'The line is', layout: 'list' }, LINE_READINGS, line ?? '', setLine),
    isMarkInQuestion && selectField({ label: 'Decimal mark' }, DECIMAL_MARKS, picks.decimal ?? '', setMark),
    isRowInQuestion &&
      selectField({ label: 'First row', layout: 'list' }, FIRST_ROWS, String(picks.header ?? ''), setRow),
  ].filter((field) => field instanceof HTMLElement);
}

/** @param {Reading} reading @param {Role[]} roles @param {Picks} picks @param {Pick} pick */
export function pickFields(reading, roles, picks, pick) {
  const { columns, table } = reading;
  const offersColumns =
    table !== undefined && (table.fileName !== undefined || columns.length > 1 || !takesOneColumn(roles));
  return [
    ...(offersColumns ? [columnList(reading)] : []),
    ...roles.flatMap((role) => [
      ...(offersColumns ? [columnField(role, reading, picks, pick)] : []),
      ...outcomeFields(role, reading, picks, pick),
    ]),
    ...missingFields(reading, picks, pick),
    ...spellingFields(reading, picks, pick),
  ];
}
