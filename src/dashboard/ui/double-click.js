/** A click on a button may move another control under the pointer, which the rest of a double click must not hit. */

export function guardDoubleClicks() {
  /** @type {EventTarget | null} */
  let firstTarget = null;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (event.detail !== 2) {
      firstTarget = event.target;
    } else if (firstTarget instanceof HTMLButtonElement && event.target !== firstTarget) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', guard, { capture: true });
}
