/** Forms for any parameters and any distribution, built from the catalogue. They edit their values in place. */

import { exampleOf, families, familyNamed, spellingIn } from '../lib/catalogue.js';
import { button } from '../lib/dom.js';
import { parseLabels, parseMatrix, parseNumbers, parseOutcomes } from '../lib/field-text.js';
import { capitalized, familyTitle, formatExact } from '../lib/format.js';
import { isSynonym, respell } from '../lib/spellings.js';
import { formatList } from '../lib/typed-list.js';
import {
  buttonRow,
  checkbox,
  group,
  lockedField,
  optionalNumberField,
  parsedField,
  select,
  selectField,
} from './fields.js';
import { listSliderField, sliderField } from './sliders.js';

/**
 * @typedef {object} Place
 * @property {Page} page
 * @property {string} pointer where the values go in the request
 * @property {boolean} [plain] numbers have no sliders and may be left blank
 * @property {boolean} [fixedFamily] whether a mixture's components must keep their family
 * @property {string} [swept] the parameter that a sweep sets
 */

/** @param {Parameter[]} parameters @param {Values} values @param {Place} place @returns {HTMLElement[]} */
export const parameterFields = (parameters, values, place) =>
  parameters.flatMap((parameter) =>
    parameter.type === 'distributions'
      ? componentFields(parameter, parameters, values, place)
      : parameterField(parameter, values, place),
  );

/** @param {Parameter} parameter @param {Values} values @param {Place} place @returns {HTMLElement} */
function parameterField(parameter, values, { page, pointer, plain, swept }) {
  const spelling = spellingIn(parameter, values);
  const { name, type, description } = spelling;
  if (name === swept) return lockedField({ label: name, hint: 'The sweep sets it' }, 'swept');
  const caption = spellingChoice(parameter, values, page);
  const labelling = { label: name, pointer: `${pointer}/${name}`, hint: capitalized(description), caption };
  /** @param {unknown} value */
  const set = (value) => {
    values[name] = value;
    page.redraw();
  };
  if (type === 'number') {
    const value = values[name] ?? spelling.default;
    return plain ? optionalNumberField(labelling, value, set) : sliderField(labelling, spelling, value, set);
  }
  // The catalogue's only switch, a regression's intercept, is on unless it is turned off.
  if (type === 'boolean') return checkbox(capitalized(name), values[name] !== false, set);
  if (type === 'numbers' && !plain) return listSliderField(labelling, spelling, listNotation(type), values[name], set);
  const hint = type === 'matrix' ? `${labelling.hint}. Semicolons part the rows` : labelling.hint;
  return parsedField({ ...labelling, hint }, listNotation(type), values[name], set);
}

/** @type {Partial<Record<Parameter['type'], (text: string) => unknown[]>>} */
const LIST_PARSERS = { labels: parseLabels, matrix: parseMatrix, outcomes: parseOutcomes };

/** @param {Datum[]} entries */
const rowText = (entries) =>
  formatList(entries.map((entry) => (typeof entry === 'number' ? formatExact(entry) : entry)));

/** @param {any} list a value, a list, or a matrix's rows */
const listText = (list) => (Array.isArray(list?.[0]) ? list.map(rowText).join('; ') : rowText([list ?? []].flat()));

/** A blank leaves the list out. @param {Parameter['type']} type */
const listNotation = (type) => ({
  format: listText,
  /** @param {string} text */
  parse(text) {
    const entries = (LIST_PARSERS[type] ?? parseNumbers)(text);
    return entries.length > 0 ? entries : undefined;
  },
});

/**
 * A menu such as rate or scale. Mere synonyms are left out.
 * @param {Parameter} parameter
 * @param {Values} values
 * @param {Page} page
 */
function spellingChoice(parameter, values, page) {
  const used = spellingIn(parameter, values);
  const others = parameter.alternatives.filter((other) => !isSynonym(parameter, other) || other === used);
  if (others.length === 0) return undefined;
  const spellings = [parameter, ...others];
  const options = spellings.map(({ name }) => [name, name]);
  const menu = select(options, used.name, (chosen) => {
    respell(values, parameter, used, spellings.find(({ name }) => name === chosen) ?? used);
    page.rebuild();
  });
  return Object.assign(menu, { className: 'spelling', ariaLabel: `Give ${parameter.name} as` });
}

/** @param {Parameter} parameter @param {Parameter[]} siblings @param {Values} values @param {Place} place @returns {HTMLElement[]} */
function componentFields({ name }, siblings, values, place) {
  /** @type {Distribution[]} */
  const components = values[name];
  /** Every list, such as the weights, has an entry for each component. @param {(list: unknown[]) => unknown} edit */
  const editLists = (edit) => {
    for (const sibling of siblings) if (Array.isArray(values[sibling.name])) edit(values[sibling.name]);
  };
  const choices = families.filter(({ kind }) => kind !== 'mixture').map((family) => family.name);
  const forms = components.map((component, index) => {
    const inner = { ...place, pointer: `${place.pointer}/${name}/${index}` };
    /** @param {string} family */
    const choose = (family) => (components[index] = exampleOf(family));
    const remove = () => {
      place.page.undoably(`removing component ${index + 1}`, () => editLists((list) => list.splice(index, 1)));
      place.page.focusGroup(`Component ${Math.min(index + 1, components.length)}`);
    };
    return group(
      { label: `Component ${index + 1}`, pointer: inner.pointer },
      ...(place.fixedFamily ? [] : [familyField(component, choices, choose, place.page)]),
      ...distributionFields(component, inner),
      buttonRow(button('Remove component', remove, { disabled: components.length === 1 })),
    );
  });
  const add = () => {
    editLists((list) => list.push(structuredClone(list.at(-1))));
    place.page.rebuild();
    place.page.focusGroup(`Component ${components.length}`);
  };
  return [...forms, buttonRow(button('Add component', add))];
}

/** @param {Distribution} distribution @param {Place} place */
export const distributionFields = (distribution, place) =>
  parameterFields(familyNamed(distribution.family).parameters, distribution, place);

/**
 * @param {Distribution} distribution
 * @param {string[]} names
 * @param {(name: string) => unknown} choose
 * @param {Page} page
 */
export function familyField(distribution, names, choose, page) {
  const options = names.map((name) => [name, familyTitle(name)]);
  return selectField({ label: 'Family' }, options, distribution.family, (name) =>
    page.undoably('the change of family', () => choose(name)),
  );
}

/**
 * A choice among all families, and the chosen one's parameters.
 * @param {Distribution} distribution
 * @param {(example: Distribution) => unknown} replace
 * @param {Place} place
 */
export function distributionGroup(distribution, replace, place) {
  const names = families.map(({ name }) => name);
  return group(
    { label: 'Distribution', pointer: place.pointer },
    familyField(distribution, names, (name) => replace(exampleOf(name)), place.page),
    ...distributionFields(distribution, place),
  );
}
