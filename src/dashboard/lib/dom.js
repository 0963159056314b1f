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

/** @param {string} label @param {() => unknown} onclick @param {Partial<HTMLButtonElement>} [properties] */
export const button = (label, onclick, properties) => el('button', { type: 'button', onclick, ...properties }, label);

/** Replaces the children, leaving the keyboard where it was. @param {HTMLElement} parent @param {Node[]} children */
export function replaceKeepingFocus(parent, children) {
  const focusable = () => [...parent.querySelectorAll('a, button, input, select, summary, textarea')];
  const position = focusable().findIndex((element) => element === document.activeElement);
  parent.replaceChildren(...children);
  if (position < 0) return;
  const successor = focusable()[position] ?? focusable().at(-1);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
}
