/** The form for a pasted or chosen table. A view says which roles its columns play, and reads it with `requireTable`. */

import { Unreachable } from '../lib/api.js';
import { el, replaceKeepingFocus } from '../lib/dom.js';
import { Retry } from '../lib/retry.js';
import { field } from '../ui/fields.js';
import { pickFields } from './pick-fields.js';
import { readTable } from './read.js';
import { describeReading } from './reading-line.js';

/**
 * @typedef {object} PickerSettings
 * @property {Page} page
 * @property {string} pointer where the table's columns go in the request
 * @property {string} label of the field for pasting
 * @property {string} placeholder
 * @property {(reading: Reading) => HTMLElement[]} [moreFields] the view's own controls that depend on what was read
 */

/** A rebuilt form starts with the controls it had, so the focus stays put. @type {WeakMap<TableEntry, Reading>} */
const lastReadings = new WeakMap();

/** @param {TableEntry} entry @param {PickerSettings} settings @param {HTMLElement} line @param {() => void} onEdit */
function sourceField(entry, { label, pointer, placeholder }, line, onEdit) {
  if (entry.file) {
    const name = el('input', { type: 'text', value: entry.file.name, readOnly: true });
    return field({ label: 'File', pointer }, name, line);
  }
  const input = el('textarea', { value: entry.text, rows: 4, spellcheck: false, placeholder });
  input.oninput = () => {
    entry.text = input.value;
    onEdit();
  };
  return field({ label, pointer }, input, line);
}

/**
 * @param {TableEntry} entry edited in place
 * @param {Role[]} roles
 * @param {PickerSettings} settings
 */
export function tablePicker(entry, roles, settings) {
  const { page, pointer, moreFields } = settings;
  const line = el('output', { className: 'reading' });
  const choices = el('div', { className: 'stack picks' });
  const retry = new Retry();
  let readsStarted = 0;

  function onEdit() {
    read();
    page.redraw();
  }

  /** @param {Reading} reading */
  function offerChoices(reading) {
    const picks = { ...entry.picks };
    /** @param {Picks} change */
    const pick = (change) => {
      entry.picks = { ...Object.assign(picks, change) };
      onEdit();
    };
    replaceKeepingFocus(choices, [...pickFields(reading, roles, picks, pick), ...(moreFields?.(reading) ?? [])]);
  }

  async function read() {
    const turn = ++readsStarted;
    const isLatest = () => turn === readsStarted && line.isConnected;
    line.textContent = 'Reading…';
    try {
      const reading = await readTable(structuredClone(entry), roles, pointer);
      if (!isLatest()) return;
      retry.cancel();
      lastReadings.set(entry, reading);
      line.textContent = describeReading(reading, roles[0]);
      offerChoices(reading);
    } catch (error) {
      // The view reads the same table, and tells the cause.
      if (!isLatest()) return;
      line.textContent = 'No values read';
      if (error instanceof Unreachable) retry.schedule(read);
    }
  }

  const lastReading = lastReadings.get(entry);
  if (lastReading) offerChoices(lastReading);
  read();
  return [sourceField(entry, settings, line, onEdit), choices];
}
