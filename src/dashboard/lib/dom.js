/** Builds elements. Strings only ever become text nodes, never markup. */

const FOCUSABLE = ':is(a, button, input, select, summary, textarea):not([hidden], :disabled)';

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 */
export function el(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (element);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * It does nothing while `ariaDisabled`, which unlike `disabled` leaves it the keyboard's focus.
 * @param {string} label
 * @param {() => unknown} run
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, run, properties) {
  const element = el('button', { type: 'button', ...properties }, label);
  element.onclick = () => {
    if (element.ariaDisabled !== 'true') run();
  };
  return element;
}

/** @param {Element} element */
const groupLabel = (element) => element.closest('fieldset')?.querySelector('legend')?.textContent;

/** What a control is called, which outlives a rebuild. @param {Element} element */
function identityOf(element) {
  const label = /** @type {HTMLInputElement} */ (element).labels?.[0]?.textContent;
  return [groupLabel(element), element.ariaLabel ?? label ?? element.textContent].join('\n');
}

/**
 * Replaces the children, leaving the keyboard on the same control, or else in the same place.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function replaceKeepingFocus(parent, children) {
  const focusable = () => [...parent.querySelectorAll(FOCUSABLE)];
  const before = focusable();
  const position = before.findIndex((element) => element === document.activeElement);
  const identity = position < 0 ? undefined : identityOf(before[position]);
  parent.replaceChildren(...children);
  if (identity === undefined) return;
  const after = focusable();
  const successor = after.find((element) => identityOf(element) === identity) ?? after[position] ?? after.at(-1);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}

/** Moves the keyboard to a group's first control. @param {HTMLElement} scope @param {string} label */
export function focusGroup(scope, label) {
  const first = [...scope.querySelectorAll(FOCUSABLE)].find((element) => groupLabel(element) === label);
  if (first instanceof HTMLElement) first.focus();
}
