/** Fields with sliders: one for a number, and one for each entry of a list. */

import { el } from '../lib/dom.js';
import { extent, roundUp } from '../lib/numbers.js';
import { numberField, parsedField, showText } from './fields.js';

/** @typedef {import('./fields.js').Labelling} Labelling */
/** @typedef {import('./fields.js').NumberEntry} NumberEntry */

const MOST_SLIDERS = 12;

/**
 * A round range about a value, within what the parameter allows.
 * @param {Partial<Parameter>} parameter
 * @param {number} value
 */
export function sliderRange({ minimum, maximum = Infinity, integer }, value) {
  const reach = roundUp(minimum === undefined ? Math.max(2 * Math.abs(value), 5) : 3 * Math.abs(value) || 10);
  const max = maximum <= 1 ? maximum : Math.min(reach, maximum);
  const fineStep = 10 ** (Math.floor(Math.log10(max / 2)) - (max <= 1 ? 1 : 2));
  const step = integer ? Math.ceil(fineStep) : Number(fineStep.toPrecision(1));
  return { min: minimum === undefined ? -max : Math.ceil(minimum / step) * step || (minimum && step), max, step };
}

/**
 * @param {HTMLInputElement} slider
 * @param {Partial<Parameter>} parameter
 * @param {number} value
 * @param {number} [about] the value that sets the range
 */
const fit = (slider, parameter, value, about = value) =>
  Object.assign(slider, sliderRange(parameter, about), { value });

/**
 * @param {Labelling} labelling
 * @param {Partial<Parameter>} parameter
 * @param {NumberEntry} value
 * @param {(value: NumberEntry) => void} set
 */
export function sliderField(labelling, parameter, value, set) {
  const slider = el('input', { type: 'range', ariaLabel: `${labelling.label} slider` });
  fit(slider, parameter, typeof value === 'number' ? value : 1);
  /** @param {NumberEntry} typed */
  const setTyped = (typed) => {
    if (typeof typed === 'number') fit(slider, parameter, typed);
    set(typed);
  };
  const element = numberField(labelling, value, setTyped, slider);
  slider.oninput = () => {
    showText(element, slider.value);
    set(slider.valueAsNumber);
  };
  return element;
}

/**
 * @param {Labelling} labelling
 * @param {Partial<Parameter>} parameter
 * @param {{format(value: any): string, parse(text: string): unknown}} notation
 * @param {unknown} value
 * @param {(value: unknown) => void} set
 */
export function listSliderField(labelling, parameter, notation, value, set) {
  const sliders = el('div', { className: 'sliders' });
  /** @param {number[]} entries edited in place @param {number} index */
  function sliderRow(entries, index) {
    const slider = el('input', { type: 'range', ariaLabel: `${labelling.label} ${index + 1} slider` });
    slider.oninput = () => {
      entries[index] = slider.valueAsNumber;
      showText(element, notation.format(entries));
      set([...entries]);
    };
    // One range for all, so that the sliders' places compare as the entries do.
    const largest = extent(entries.map(Math.abs))[1];
    return [el('span', {}, String(index + 1)), fit(slider, parameter, entries[index], largest)];
  }
  /** @param {unknown} list */
  function offerSliders(list) {
    const entries = Array.isArray(list) ? [...list] : [];
    sliders.replaceChildren(...entries.slice(0, MOST_SLIDERS).flatMap((_, index) => sliderRow(entries, index)));
  }
  /** @param {unknown} typed */
  const setTyped = (typed) => {
    offerSliders(typed);
    set(typed);
  };
  const element = parsedField(labelling, notation, value, setTyped, sliders);
  offerSliders(value);
  return element;
}
