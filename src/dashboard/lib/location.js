/** Keeps a view's state in the URL's fragment, `#view?json`, which is never sent to a server. */

import { isUnread } from './unread.js';

/** Browsers refuse much longer URLs. */
const LONGEST_FRAGMENT = 1_000_000;

/** Browsers also limit how often the URL may change, and a slider would exceed that. */
const WRITE_DELAY_MS = 350;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pendingWrite;

export function readLocation() {
  const [name, ...rest] = location.hash.slice(1).split('?');
  const encoded = rest.join('?');
  return {
    name,
    /** Throws if the link is damaged. @type {(() => Values) | null} */
    readState: encoded ? () => JSON.parse(decodeURIComponent(encoded)) : null,
    /** Set only if this page has shown this entry of the history before. @type {number | undefined} */
    edition: history.state?.edition,
  };
}

/** Marks this entry of the history as showing one edition of a view's state. @param {number} edition */
export const claimLocation = (edition) => history.replaceState({ edition }, '');

/** @param {string} name @param {Values} state all of it, or what differs from the view's example */
export const fragmentFor = (name, state) => `#${name}?${encodeURIComponent(JSON.stringify(state))}`;

/** @param {string} name @param {Values} state @param {(fits: boolean) => void} report whether the URL holds the state */
export function writeLocation(name, state, report) {
  clearTimeout(pendingWrite);
  const { hash } = location;
  pendingWrite = setTimeout(() => {
    // A link was followed meanwhile.
    if (location.hash !== hash) return;
    const fragment = fragmentFor(name, state);
    const fits = fragment.length <= LONGEST_FRAGMENT;
    history.replaceState(history.state, '', fits ? fragment : `#${name}`);
    report(fits);
  }, WRITE_DELAY_MS);
}

/**
 * The initial state with linked or kept values in place. Throws if one is of the wrong type.
 * @param {Values} initial in which null stands for a number not yet chosen
 * @param {Values} values
 */
export function restore(initial, values) {
  const entries = Object.entries(initial).map(([key, fallback]) => {
    const value = values[key] ?? fallback;
    const type = fallback === null ? 'number' : typeof fallback;
    const isOfType = typeof value === type || (type === 'number' && isUnread(value));
    if (value !== fallback && !isOfType) throw new TypeError(`${key} must be a ${type}`);
    const isListLost = Array.isArray(fallback) && fallback.length > 0 && !(Array.isArray(value) && value.length > 0);
    if (isListLost) throw new TypeError(`${key} must be a list with entries`);
    return [key, value];
  });
  return Object.fromEntries(entries);
}
