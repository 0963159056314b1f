/** A click on a button may move another control under the pointer, which the rest of a double click must not hit. */

/** Firefox starts its count of clicks again on a new element, so a second click is also known by its time and place. */
export const SECOND_CLICK = { withinMs: 250, withinPixels: 4 };

/** @param {MouseEvent} event @param {MouseEvent} first */
function isSecondClick(event, first) {
  const distance = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY);
  const isSoon = event.timeStamp - first.timeStamp < SECOND_CLICK.withinMs;
  return event.detail === 2 || (event.detail === 1 && isSoon && distance < SECOND_CLICK.withinPixels);
}

export function guardDoubleClicks() {
  /** @type {MouseEvent | undefined} */
  let first;
  /** @param {MouseEvent} event */
  const guard = (event) => {
    if (!first || !isSecondClick(event, first)) {
      first = event;
    } else if (first.target instanceof HTMLButtonElement && event.target !== first.target) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', guard, { capture: true });
}
