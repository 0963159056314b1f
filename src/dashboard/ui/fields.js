/** Labelled inputs, each with a place for its error. */

import { el } from '../lib/dom.js';
import { Question, parseNumber } from '../lib/field-text.js';
import { formatExact } from '../lib/format.js';
import { isUnread, unread } from '../lib/unread.js';
import { setFieldError } from './errors.js';

/**
 * @typedef {object} Labelling
 * @property {string} label
 * @property {string} [pointer] where the value goes in the request, which is how errors find the field
 * @property {string} [hint]
 * @property {HTMLElement} [caption] shown in place of the label
 * @property {'stacked' | 'number' | 'list'} [layout] the input under its label, or beside it narrow or wide
 */

let fieldCount = 0;

/** @param {Labelling} labelling @param {HTMLElement} input @param {...Node} extras */
export function field({ label, pointer, hint, caption, layout = 'stacked' }, input, ...extras) {
  const id = `field-${++fieldCount}`;
  input.id = id;
  input.classList.add('entry');
  input.setAttribute('aria-describedby', `${id}-hint ${id}-error`);
  if (caption) input.ariaLabel = label;
  const element = el(
    'div',
    { className: `field ${layout}` },
    caption ?? el('label', { htmlFor: id }, label),
    input,
    ...extras,
    el('p', { className: 'hint', id: `${id}-hint` }, hint ?? ''),
    el('p', { className: 'error', id: `${id}-error`, role: 'alert' }),
  );
  element.dataset.label = label;
  if (pointer) element.dataset.pointer = pointer;
  return element;
}

/** @param {{label: string, pointer?: string}} labelling @param {...Node} children */
export function group({ label, pointer }, ...children) {
  const error = el('p', { className: 'error', role: 'alert' });
  const element = el('fieldset', {}, el('legend', {}, label), ...children, error);
  if (pointer) element.dataset.pointer = pointer;
  return element;
}

/** @param {HTMLElement} element @param {string} question */
function setQuestion(element, question) {
  element.dataset.question = question;
  setFieldError(element, question);
}

/**
 * A field whose text is read into a value. Text that raises a Question is stored as it is, as an `Unread`.
 * @template Value
 * @param {Labelling} labelling
 * @param {{format(value: Value): string, parse(text: string): Value}} notation
 * @param {Value | Unread} value
 * @param {(value: Value | Unread) => void} set
 * @param {...Node} extras
 */
export function parsedField(labelling, { format, parse }, value, set, ...extras) {
  const text = isUnread(value) ? value.unread : format(value);
  const input = el('input', { type: 'text', value: text, autocomplete: 'off', spellcheck: false });
  const element = field({ layout: 'list', ...labelling }, input, ...extras);
  const read = () => {
    try {
      const parsed = parse(input.value);
      setQuestion(element, '');
      return parsed;
    } catch (error) {
      if (!(error instanceof Question)) throw error;
      setQuestion(element, error.message);
      return unread(input.value);
    }
  };
  if (isUnread(value)) read();
  input.oninput = () => set(read());
  return element;
}

/** @param {Labelling} labelling @param {string} text @param {(text: string | Unread) => void} set */
export const textField = (labelling, text, set) => parsedField(labelling, { format: String, parse: String }, text, set);

/** @typedef {number | Unread | undefined} NumberEntry */

/** @param {number | undefined} value */
const numberText = (value) => (typeof value === 'number' ? formatExact(value) : String(value ?? ''));

/** @param {string} text */
const parseOptional = (text) => (text.trim() === '' ? undefined : parseNumber(text));

/**
 * As `numberField`, but a blank leaves the value out.
 * @param {Labelling} labelling
 * @param {NumberEntry | null} value
 * @param {(value: NumberEntry) => void} set
 */
export const optionalNumberField = (labelling, value, set) =>
  parsedField(
    { ...labelling, layout: 'number' },
    { format: numberText, parse: parseOptional },
    value ?? undefined,
    set,
  );

/**
 * A text input, since a number input would drop or reinterpret the comma in 1,5.
 * @param {Labelling} labelling
 * @param {NumberEntry} value
 * @param {(value: NumberEntry) => void} set
 * @param {...Node} extras
 */
export const numberField = (labelling, value, set, ...extras) =>
  parsedField({ ...labelling, layout: 'number' }, { format: numberText, parse: parseNumber }, value, set, ...extras);

/** Puts readable text in a field, for a value that was set another way. @param {HTMLElement} element @param {string} text */
export function showText(element, text) {
  /** @type {HTMLInputElement} */ (element.querySelector('.entry')).value = text;
  setQuestion(element, '');
}

/** A field whose value is set elsewhere. @param {Labelling} labelling @param {string} text */
export const lockedField = (labelling, text) =>
  field({ ...labelling, layout: 'number' }, el('input', { type: 'text', value: text, disabled: true }));

/** @param {string[][]} options values and their labels @param {string} value @param {(value: string) => void} set */
export function select(options, value, set) {
  const choices = options.map(([key, label]) => el('option', { value: key, selected: key === value }, label));
  const element = el('select', {}, ...choices);
  element.onchange = () => set(element.value);
  return element;
}

/**
 * @param {Labelling} labelling
 * @param {string[][]} options
 * @param {string} value
 * @param {(value: string) => void} set
 */
export const selectField = (labelling, options, value, set) => field(labelling, select(options, value, set));

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function checkbox(label, checked, set) {
  const input = el('input', { type: 'checkbox', checked });
  input.onchange = () => set(input.checked);
  return el('label', { className: 'checkbox' }, input, label);
}

/**
 * Makes the handlers that store a control's value.
 * @template {object} Target
 * @param {Target} target
 * @param {() => unknown} then
 * @returns {(key: keyof Target) => (value: any) => void}
 */
export const setterFor = (target, then) => (key) => (value) => {
  target[key] = value;
  then();
};

/** @param {{level: number}} state @param {Page} page @param {string} [pointer] */
export const levelField = (state, page, pointer = '/level') =>
  numberField({ label: 'Interval level', pointer }, state.level, setterFor(state, page.redraw)('level'));

/** @param {...Node} buttons */
export const buttonRow = (...buttons) => el('div', { className: 'buttons' }, ...buttons);
