/** Builds elements. Strings only ever become text nodes, never markup. */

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

/** Replaces the children, leaving the keyboard where it was. @param {HTMLElement} parent @param {Node[]} children */
export function replaceKeepingFocus(parent, children) {
  const focusable = () => [...parent.querySelectorAll('a, button, input:not([hidden]), select, summary, textarea')];
  const position = focusable().findIndex((element) => element === document.activeElement);
  parent.replaceChildren(...children);
  if (position < 0) return;
  const successor = focusable()[position] ?? focusable().at(-1);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
