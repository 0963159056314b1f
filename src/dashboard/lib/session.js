/** Keeps every view's state for the life of the tab, through reloads and visits to other pages. */

/**
 * @typedef {object} Kept
 * @property {Values} state
 * @property {number} edition changes when a link replaces the state, which tells a new link from an old URL of this one
 */

/** Services behind different prefixes share one storage. */
const KEY = `bayesd:${location.pathname}`;

/** @returns {{lastView: string, views: Record<string, Kept | undefined>}} */
function load() {
  const empty = { lastView: '', views: {} };
  try {
    return { ...empty, ...JSON.parse(sessionStorage.getItem(KEY) ?? '{}') };
  } catch {
    return empty;
  }
}

export const session = load();

/** @returns {boolean} false if storage is full or forbidden */
function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(session));
    return true;
  } catch {
    return false;
  }
}

/** An older copy would win over the URL, which may be newer. */
function discardSaved() {
  try {
    sessionStorage.removeItem(KEY);
  } catch {
    // Forbidden storage holds no copy.
  }
}

/** States are edited in place, so they need saving only when the page may go. */
export function saveOnLeaving() {
  // Phones discard a hidden tab without unloading it.
  document.addEventListener('visibilitychange', () => save() || discardSaved());
  addEventListener('beforeunload', (event) => {
    if (save()) return;
    discardSaved();
    event.preventDefault();
  });
}
